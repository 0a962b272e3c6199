//! How far a draft is from what was ordered.

use super::order::OUT_OF_REACH;
use super::{Draft, Fillable, Job, Rejection};
use crate::design::{Answer, Ask, Extra, Solutions, Usage, Usages, Want, forbid};
use crate::grid::Cell;
use kletka_search::Limit;

/// About the memory that the survey of a draft with [`Fillable::MOST_STATES`] takes.
pub(super) const MOST_BYTES: usize = 500 << 20;

/// What one attempt is after.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The par that is wanted. A scorer that is not tuned may be given a difficulty in its place.
    pub par: u64,
    /// Whether only one solution may be shortest.
    pub unique: bool,
    /// Whether there may be no dead end.
    pub no_dead_ends: bool,
    /// About what one move costs, which is the scale of all penalties.
    pub grain: u64,
}

impl Target {
    /// The penalty for being one move off the par.
    pub(super) const MOVE: u64 = 16;

    /// The penalty for having this par.
    pub fn off_par(self, par: u64) -> u64 {
        Self::MOVE * self.par.abs_diff(par)
    }

    /// It grows slowly with the number of shortest solutions, which can be vast.
    pub fn ambiguity(self, solutions: u128) -> u64 {
        match self.unique && solutions > 1 {
            true => self.grain * (16 + 8 * u64::from(solutions.ilog2())),
            false => 0,
        }
    }

    /// The penalty for having so many dead ends.
    pub fn trapping(self, dead_ends: u64) -> u64 {
        match self.no_dead_ends && dead_ends > 0 {
            true => self.grain * (16 + 8 * dead_ends.isqrt()),
            false => 0,
        }
    }
}

/// The verdict on a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// 0 for a draft that is just what was aimed at.
    pub penalty: u64,
    /// The par or the difficulty that is aimed at, if the draft is known to meet the order in every other way.
    pub par: Option<u64>,
    /// What is wrong with the draft, should it not be kept.
    pub rejection: Rejection,
    /// Where the goal goes, from a scorer that chooses.
    pub goal: Option<Cell>,
    /// What it took to find out, in units of roughly ten nanoseconds, counted and never timed.
    pub work: u64,
}

impl Score {
    /// For a draft that cannot be won. All are equally bad, so the search wanders among them.
    pub const fn lost(work: u64) -> Self {
        Self { penalty: 1 << 62, par: None, rejection: Rejection::Unsolvable, goal: None, work }
    }
}

/// Keeps a draft, which begins as the sketch, and scores it.
pub trait Scorer {
    /// Whether it finds the best free and empty cell for a missing goal, so that none is painted.
    fn chooses_goal(&self) -> bool;

    /// Changes one cell of the draft.
    fn paint(&mut self, cell: Cell, tile: u8);

    /// It may stop as soon as the penalty is known to be above `bound`.
    fn score(&mut self, target: Target, bound: u64) -> Result<Score, Limit>;
}

/// The scorer for any puzzle: it builds the level, and asks.
pub(super) struct Surveyor<'a, P: Fillable> {
    job: &'a Job<'a, P>,
    draft: Draft,
    /// The limit on states, if it has left a draft unjudged.
    pub(super) doubt: Option<Limit>,
}

impl<'a, P: Fillable> Surveyor<'a, P> {
    pub(super) fn new(job: &'a Job<'a, P>) -> Self {
        Self { job, draft: job.template.filled(&[]), doubt: None }
    }

    /// Fills in the score of a draft that can be won.
    fn judge(&self, level: &P, target: Target, bound: u64, score: &mut Score) -> Result<(), Limit> {
        let (order, budget) = (self.job.order, &self.job.left()?);
        let mut answer =
            level.search(if order.never.is_empty() { Want::Cost } else { Want::Moves }, budget);
        score.work += P::WEIGHT * 3 * answer.states;
        let Some(par) = settled(&answer)? else { return Ok(()) };
        let (mut measure, mut faults) = (par, Faults::default());
        let mut off_aim = target.off_par(par);
        if order.difficulty.is_some() {
            let off_par = par.abs_diff(par.clamp(*order.pars().start(), *order.pars().end()));
            faults.add(
                Target::MOVE
                    * off_par
                        .saturating_mul(target.grain)
                        .div_ceil(P::grain(self.job.setting))
                        .min(OUT_OF_REACH),
                Rejection::Par,
            );
            off_aim = 0;
        }
        let needs_survey = target.unique || target.no_dead_ends || order.difficulty.is_some();
        if off_aim + faults.penalty > bound && (needs_survey || !order.is_plain()) {
            (score.penalty, score.rejection) = (off_aim + faults.penalty, Rejection::Par);
            return Ok(());
        }
        if needs_survey {
            let extra = if order.difficulty.is_some() { Extra::Assessment } else { Extra::Nothing };
            let analysis =
                level.survey(Ask { traps: target.no_dead_ends, extra, ..Ask::COUNTS }, budget);
            score.work += P::WEIGHT
                * (200 + 12 * analysis.answer.states)
                * (1 + u64::from(order.difficulty.is_some()));
            if settled(&analysis.answer)?.is_none() {
                return Ok(());
            } else if order.difficulty.is_some() {
                let difficulty = analysis.assessment().and_then(|it| it.difficulty);
                measure = difficulty.ok_or(Limit::States)?.0.into();
                off_aim = Target::MOVE * order.gap(measure, target.par);
            }
            let solutions = analysis.optimal_solutions.as_ref().and_then(Solutions::to_u128);
            faults.add(target.ambiguity(solutions.unwrap_or(u128::MAX)), Rejection::NotUnique);
            faults.add(
                target.trapping(analysis.traps.map_or(0, |traps| traps.dead_ends)),
                Rejection::DeadEnds,
            );
        }
        for name in &order.needs {
            let without = forbid(level, &[name])
                .expect("the order has been checked")
                .search(Want::Cost, budget);
            score.work += P::WEIGHT * (80 + 3 * without.states);
            // The longer the way round it is, the nearer the mechanic is to being needed.
            let detour = settled(&without)?
                .map(|cost| cost.saturating_sub(par) / P::grain(self.job.setting));
            faults.add(
                detour.map_or(0, |moves| target.grain * (48 - 8 * moves.min(4))),
                Rejection::NotNeeded,
            );
        }
        let mut usages = Usages::new(level, &mut answer, None, budget);
        for name in &order.never {
            faults.add(
                target.grain * 32 * u64::from(usages.of(name) != Some(Usage::CannotUse)),
                Rejection::Used,
            );
        }
        score.work += P::WEIGHT * 12 * usages.states;
        usages.stopped_by.map_or(Ok(()), Err)?;
        let off_measure =
            if order.difficulty.is_some() { Rejection::Difficulty } else { Rejection::Par };
        (score.penalty, score.rejection) =
            (off_aim + faults.penalty, faults.first.unwrap_or(off_measure));
        score.par = faults.first.is_none().then_some(measure);
        Ok(())
    }
}

/// The cost of an answer's solution, if it has one.
fn settled(answer: &Answer) -> Result<Option<u64>, Limit> {
    answer.verdict.stopped_by().map_or(Ok(answer.verdict.cost().map(|cost| cost as u64)), Err)
}

/// The demands that a draft does not meet.
#[derive(Default)]
struct Faults {
    penalty: u64,
    first: Option<Rejection>,
}

impl Faults {
    fn add(&mut self, penalty: u64, why: Rejection) {
        self.penalty += penalty;
        self.first = self.first.or((penalty > 0).then_some(why));
    }
}

impl<P: Fillable> Scorer for Surveyor<'_, P> {
    fn chooses_goal(&self) -> bool {
        false
    }

    fn paint(&mut self, cell: Cell, tile: u8) {
        self.draft.paint(cell, tile);
    }

    fn score(&mut self, target: Target, bound: u64) -> Result<Score, Limit> {
        let level = P::build(self.job.setting, &self.draft);
        let mut score = Score::lost(P::WEIGHT * (80 + self.draft.tiles.len() as u64 / 4));
        if level.is_already_met() {
            return Ok(Score { rejection: Rejection::AlreadyWon, ..score });
        }
        match self.judge(&level, target, bound, &mut score) {
            Err(Limit::States) => {
                self.doubt = Some(Limit::States);
                Ok(Score { rejection: Rejection::TooLarge, ..score })
            }
            judged => judged.map(|()| score),
        }
    }
}
