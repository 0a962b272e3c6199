//! One attempt: a random filling, changed a little at a time.
//!
//! A change is kept unless it raises the penalty by more than a random tolerance, whose chance
//! halves with each further step of the attempt's heat. That is Metropolis's rule, in integers.
//! The tolerance is drawn first, so that a scorer can give up on most drafts early.

use super::finds::Find;
use super::score::Surveyor;
use super::{Draft, Fillable, GOAL, Job, Rejection, Rejections, Score, Scorer, Target};
use crate::dice::Dice;
use crate::grid::Cell;
use kletka_search::Limit;

/// What an attempt is given. Its outcome depends on nothing else.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) seed: u64,
    pub(super) par: u64,
    pub(super) most_drafts: u64,
    pub(super) most_work: u64,
}

pub(super) struct Outcome<P> {
    /// The level nearest the par, among those that meet the order.
    pub(super) find: Option<Find<P>>,
    pub(super) work: u64,
    pub(super) stopped_by: Option<Limit>,
    pub(super) rejections: Rejections,
}

/// Makes an attempt. Now and then it tells `wanted` how many more drafts it has tried, and gives
/// up if the answer is no.
pub(super) fn attempt<P: Fillable>(
    job: &Job<P>,
    plan: Plan,
    wanted: impl Fn(u64) -> bool,
) -> Outcome<P> {
    let (mut tuned, mut general) = (job.tuned_scorer(), Surveyor::new(job));
    let scorer: &mut dyn Scorer = match &mut tuned {
        Some(tuned) => tuned.as_mut(),
        None => &mut general,
    };
    let mut climb = Climb::new(job, plan, scorer);
    let stopped_by = climb.run(wanted).err();
    let find = climb.best.map(|best| Find::new(job, &best.draft));
    Outcome { find, work: climb.work, stopped_by, rejections: climb.rejections }
}

struct Best {
    /// Its distance from the par, and then its slack.
    rank: (u64, u64),
    draft: Draft,
}

struct Climb<'a, P: Fillable> {
    job: &'a Job<'a, P>,
    plan: Plan,
    scorer: &'a mut dyn Scorer,
    dice: Dice,
    /// The free cells with their tiles: first the palette's pieces, then those drawn by lot.
    filling: Vec<(Cell, u8)>,
    pieces: usize,
    best: Option<Best>,
    drafts: u64,
    work: u64,
    rejections: Rejections,
    /// As [`Original::excess`](super::Original::excess).
    excess: usize,
}

/// Two places in the filling, which may be one, and what they held before a change.
type Change = [(usize, (Cell, u8)); 2];

impl<'a, P: Fillable> Climb<'a, P> {
    fn new(job: &'a Job<'a, P>, plan: Plan, scorer: &'a mut dyn Scorer) -> Self {
        let (mut dice, palette) = (Dice::new(plan.seed), &job.palette);
        let mut tiles = palette.pieces.clone();
        tiles.retain(|&tile| tile != GOAL || !scorer.chooses_goal());
        for spare in job.template.spare.chunk_by(u8::eq) {
            let room = job.template.free.len() - tiles.len();
            tiles.extend(&spare[..dice.pick(spare.len().min(room) + 1)]);
        }
        let pieces = tiles.len();
        tiles.resize_with(job.template.free.len(), || palette.lottery[dice.pick(100)]);
        let mut cells = job.template.free.clone();
        dice.shuffle(&mut cells);
        let mut filling: Vec<_> = cells.into_iter().zip(tiles).collect();
        if let Some(original) = &job.template.original {
            original.imitate(&mut filling, pieces, &palette.choices);
        }
        filling.iter().for_each(|&(cell, tile)| scorer.paint(cell, tile));
        let work = 500 + 8 * job.template.tiles.len() as u64;
        let excess = job.template.original.as_ref().map_or(0, |it| it.excess(&filling));
        Self {
            excess,
            job,
            plan,
            scorer,
            dice,
            filling,
            pieces,
            best: None,
            drafts: 0,
            work,
            rejections: Rejections::default(),
        }
    }

    fn run(&mut self, wanted: impl Fn(u64) -> bool) -> Result<(), Limit> {
        /// Drafts spent on lowering the slack of a level that is otherwise right.
        const POLISH: u64 = 2000;
        const WORK_BETWEEN_POLLS: u64 = 20_000;
        let target = self.job.target(self.plan.par);
        let heat = target.grain * (Target::MOVE / 8 + self.dice.pick(4) as u64);
        let (mut penalty, mut next_poll) = (Score::lost(0).penalty, 0);
        let (mut most_drafts, mut told) = (self.plan.most_drafts, 0);
        while self.drafts < most_drafts && self.work < self.plan.most_work {
            if self.work >= next_poll {
                self.job.left()?;
                if !wanted(self.drafts - told) {
                    break;
                }
                (next_poll, told) = (self.work + WORK_BETWEEN_POLLS, self.drafts);
            }
            let change = self.change();
            // A variant that has strayed too far may still come back.
            let excess =
                self.job.template.original.as_ref().map_or(0, |it| it.excess(&self.filling));
            if excess > self.excess {
                (self.drafts, self.work) = (self.drafts + 1, self.work + self.filling.len() as u64);
                self.undo(change);
                continue;
            }
            let roll = self.dice.roll();
            let tolerance = heat * u64::from(roll.trailing_zeros()) + ((heat * (roll >> 48)) >> 16);
            let bound = if penalty == 0 { 0 } else { penalty + tolerance };
            let score = self.scorer.score(target, bound)?;
            (self.drafts, self.work) = (self.drafts + 1, self.work + score.work);
            let is_as_good = excess == 0 && self.consider(score)?;
            if score.penalty > bound || penalty == 0 && !is_as_good {
                self.undo(change);
                continue;
            }
            // A draft that is just right but was not kept, as a repeat is not, must be left again.
            (penalty, self.excess) = (score.penalty.max(u64::from(self.best.is_none())), excess);
            match self.best {
                Some(Best { rank: (0, 0), .. }) => break,
                Some(Best { rank: (0, _), .. }) => {
                    most_drafts = most_drafts.min(self.drafts + POLISH)
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Keeps the draft if it is the best yet, and says whether it is at least as good.
    fn consider(&mut self, score: Score) -> Result<bool, Limit> {
        let Some(par) = score.par.filter(|par| self.job.measures.contains(par)) else {
            self.rejections.add(score.rejection);
            return Ok(false);
        };
        let gap = self.job.order.gap(par, self.plan.par);
        let to_beat = self.best.as_ref().map_or((u64::MAX, 0), |best| best.rank);
        if (gap, 0) >= to_beat {
            return Ok(false);
        }
        let mut draft = self.job.template.filled(&self.filling);
        score.goal.into_iter().for_each(|goal| draft.paint(goal, GOAL));
        let level = P::build(self.job.setting, &draft);
        if self.job.order.excludes::<P>(self.job.setting, &draft) {
            self.rejections.add(Rejection::Repeat);
            return Ok(false);
        }
        let rank = (
            gap,
            if self.job.order.difficulty.is_some() {
                0
            } else {
                level.slack(par, &self.job.left()?)
            },
        );
        self.work += score.work + draft.tiles.len() as u64;
        if rank < to_beat {
            self.best = Some(Best { rank, draft });
        }
        Ok(rank <= to_beat)
    }

    /// Moves a piece, exchanges two other cells, or draws one of them again.
    ///
    /// A proposal that would change nothing is dropped whole, which keeps the tiles to the shares
    /// of the lottery. Some proposal does change something, or there would be only one filling.
    fn change(&mut self) -> Change {
        let (all, pieces, palette) = (self.filling.len(), self.pieces, &self.job.palette);
        let drawn = if palette.choices.len() > 1 { all - pieces } else { 0 };
        loop {
            let is_piece = self.dice.pick(4 * pieces + drawn) < 4 * pieces;
            let (first, second) = match is_piece {
                true => (self.dice.pick(pieces), self.dice.pick(all)),
                false => (pieces + self.dice.pick(drawn), pieces + self.dice.pick(drawn)),
            };
            let [(here, this), (there, that)] = [self.filling[first], self.filling[second]];
            if is_piece || self.dice.pick(2) == 0 {
                if this == that {
                    continue;
                }
                self.put(first, (there, this));
                self.put(second, (here, that));
            } else {
                let tile = palette.lottery[self.dice.pick(100)];
                if tile == this {
                    continue;
                }
                self.put(first, (here, tile));
            }
            return [(first, (here, this)), (second, (there, that))];
        }
    }

    fn undo(&mut self, change: Change) {
        change.into_iter().for_each(|(place, before)| self.put(place, before));
    }

    fn put(&mut self, place: usize, (cell, tile): (Cell, u8)) {
        self.filling[place] = (cell, tile);
        self.scorer.paint(cell, tile);
    }
}
