//! A level as a graph of pushes, or of pulls. Each includes the walk to it.

use super::corrals::Corrals;
use super::distances::{Distances, NEVER, Sense, Shift};
use super::floor::{self, Floor, Square};
use super::symmetries::{Images, Symmetries};
use super::warehouse::Metric;
use super::yard::Yard;
use kletka_core::grid::Dir;
use kletka_search::tuned::{Assignment, Watch};
use kletka_search::{BatchRules, Estimate, Expansion, Limit, Packed};

/// The player's square before the first pull, when it may be anywhere.
pub(super) const ANYWHERE: Square = Square::MAX;
/// Its square after the last, once it has walked to where it starts.
const HOME: Square = Square::MAX - 1;

/// The squares that are gone over between two looks at the clock.
const BETWEEN_LOOKS: usize = 1 << 18;

/// A push of the box on a square. A pull is given as the push that undoes it, and the walk that ends
/// a backward search as `None`.
pub(super) type Push = Option<(Square, Dir)>;

#[derive(Clone, Copy)]
pub(super) struct Pushes<'a> {
    pub(super) floor: &'a Floor,
    pub(super) start: &'a [u8],
    /// A position with every box on a goal.
    pub(super) finish: &'a [u8],
    pub(super) sense: Sense,
    pub(super) distances: &'a Distances<'a>,
    pub(super) metric: Metric,
    /// For a search that settles for any win: the targets in the order in which to fill them.
    pub(super) order: Option<&'a [Vec<Square>]>,
    /// If there are any, a successor is the image that stands for it. See [`Pushes::unfolded`].
    pub(super) symmetries: Option<&'a Symmetries>,
}

pub(super) struct Scratch<'a> {
    yard: Yard<'a>,
    /// For the position after a push.
    after: Yard<'a>,
    corrals: Corrals<'a>,
    shifts: Vec<(usize, Dir, Shift)>,
    distances: &'a Distances<'a>,
    /// For each box, its distances to the targets.
    costs: Vec<&'a [u16]>,
    matched: [Assignment; 2],
    /// Of the boxes.
    images: Images,
    /// The successor that is being made.
    next: Vec<u8>,
    /// The first square of the player's area, and how many other areas there are, if that is known.
    area: Square,
    others: Option<u32>,
    /// The squares that have been gone over since the last look at the clock.
    work: usize,
    watch: Watch,
}

impl BatchRules for Pushes<'_> {
    type State = Vec<u8>;
    type Move = Push;
    type Store = Packed;
    type Scratch<'a>
        = Scratch<'a>
    where
        Self: 'a;

    const BATCH: usize = 1;

    fn initial(&self) -> Vec<u8> {
        match self.sense {
            Sense::Forward => self.start.to_vec(),
            Sense::Backward => self.floor.position(ANYWHERE, self.floor.goals()),
        }
    }

    #[inline(always)]
    fn is_goal(&self, position: &Vec<u8>) -> bool {
        match self.sense {
            Sense::Forward => floor::have_same_boxes(position, self.finish),
            Sense::Backward => floor::player(position) == HOME,
        }
    }

    fn scratch(&self, watch: Watch) -> Scratch<'_> {
        let (yard, (shifts, costs, matched)) = (Yard::new(self.floor), Default::default());
        let corrals = Corrals::new(&yard, &self.distances.is_dead);
        Scratch {
            after: yard.clone(),
            yard,
            corrals,
            shifts,
            distances: self.distances,
            costs,
            matched,
            images: Images::default(),
            next: self.start.to_vec(),
            area: 0,
            others: None,
            work: 0,
            watch,
        }
    }

    /// With room for the successors that wait to be stored.
    fn scratch_bytes(&self) -> usize {
        32 * self.floor.places.len() + 200 * floor::boxes(self.start).len() * self.start.len()
    }

    fn expand(
        &self,
        scratch: &mut Scratch,
        positions: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, Push, &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        for (place, position) in positions.iter().enumerate() {
            let visit = &mut |push, next: &_, cost, _| visit(place, push, next, cost);
            self.successors(scratch, position, false, visit)?;
        }
        Ok(Expansion::Complete)
    }

    #[inline(always)]
    fn expand_guided(
        &self,
        scratch: &mut Scratch,
        positions: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, Push, &Vec<u8>, u32, Estimate),
    ) -> Result<Expansion, Limit> {
        for (place, position) in positions.iter().enumerate() {
            let visit =
                &mut |push, next: &_, cost, estimate| visit(place, push, next, cost, estimate);
            self.successors(scratch, position, true, visit)?;
        }
        Ok(Expansion::Complete)
    }
}

/// Is shown a successor, with its cost.
type Visit<'a> = dyn FnMut(Push, &Vec<u8>, u32, Estimate) + 'a;

impl Pushes<'_> {
    /// It is not generic, so it is compiled once for all the searches. Beside its flood, a call for
    /// each successor costs nothing that can be measured.
    #[inline(never)]
    fn successors(
        &self,
        scratch: &mut Scratch,
        position: &[u8],
        is_guided: bool,
        visit: &mut Visit,
    ) -> Result<(), Limit> {
        let player = floor::player(position);
        self.prepare(scratch, position, |push, next, cost| {
            visit(push, next, cost, Estimate::default())
        });
        if is_guided {
            self.prune(scratch, player);
        }
        for number in 0..scratch.shifts.len() {
            let bound = if is_guided { self.bound(scratch, number, player) } else { Some(0) };
            let Some(bound) = bound else { continue };
            self.make(scratch, number, position, |push, next, cost, class| {
                visit(push, next, cost, Estimate { bound, guess: bound, class });
            })?;
        }
        Ok(())
    }

    /// The least that the first shift, and all after it, can cost.
    pub(super) fn first_bound(&self, watch: Watch) -> Option<u32> {
        let (scratch, mut least) = (&mut self.scratch(watch), None);
        let expanded =
            self.expand_guided(scratch, &mut [self.initial()], |_, _, _, cost, estimate| {
                least = least.into_iter().chain([cost + estimate.bound]).min();
            });
        expanded.ok().and(least)
    }

    /// Lists the shifts that are not plainly lost. `go_home` is shown the end of a backward search.
    #[inline(always)]
    fn prepare(
        &self,
        scratch: &mut Scratch,
        position: &[u8],
        mut go_home: impl FnMut(Push, &Vec<u8>, u32),
    ) {
        let Scratch { yard, shifts, images, area, others, .. } = scratch;
        *others = None;
        let (player, is_dead) = (floor::player(position), &self.distances.is_dead);
        shifts.clear();
        yard.lay_out(position);
        match player {
            HOME => return,
            ANYWHERE => _ = yard.walk_elsewhere(),
            _ => *area = yard.walk_from(player),
        }
        if self.sense == Sense::Backward
            && floor::have_same_boxes(position, self.start)
            && let Some(steps) = yard.steps_to(floor::player(self.start))
        {
            let cost = if self.metric == Metric::Moves { steps.into() } else { 0 };
            go_home(None, &self.floor.position(HOME, []), cost);
        }
        if let Some(symmetries) = self.symmetries {
            *images = symmetries.images(&yard.boxes);
        }
        // Each is written down and then kept or not, since no branch on that could be predicted.
        shifts.resize(4 * yard.boxes.len(), (0, Dir::Up, Shift { stand: 0, end: 0, to: 0 }));
        let mut kept = 0;
        for (number, &from) in yard.boxes.iter().enumerate() {
            for dir in Dir::ALL {
                let shift @ Shift { stand, end, to } = self.sense.shift(self.floor, from, dir);
                let ahead = if self.sense == Sense::Forward { to } else { end };
                shifts[kept] = (number, dir, shift);
                kept += usize::from(
                    yard.steps_to(stand).is_some()
                        & yard.is_free(ahead)
                        & !is_dead[usize::from(to)],
                );
            }
        }
        shifts.truncate(kept);
        if self.sense == Sense::Forward {
            shifts
                .retain(|&(number, _, shift)| !yard.freezes(yard.boxes[number], shift.to, is_dead));
        }
    }

    /// The shifts of a solution as they are made in the level. As it was found, each was made in
    /// the image that stood for the position before it.
    pub(super) fn unfolded(&self, mut pushes: Vec<Push>) -> Vec<Push> {
        let Some(symmetries) = self.symmetries else { return pushes };
        let (ground, mut position) = (self.floor, self.initial());
        // For each square of the image, the one that it is in the level.
        let mut real = Vec::from_iter(0..ground.wall());
        for (from, dir) in pushes.iter_mut().flatten() {
            let Shift { stand, end, to } = Sense::Forward.shift(ground, *from, *dir);
            floor::set_player(
                &mut position,
                if self.sense == Sense::Forward { end } else { stand },
            );
            let [one, other] = [*from, to].map(|square| {
                floor::toggle_box(&mut position, square);
                real[usize::from(square)]
            });
            let leads_there = |dir: &Dir| ground.next(one, *dir) == other;
            (*from, *dir) =
                (one, Dir::ALL.into_iter().find(leads_there).expect("they are neighbours"));
            let images = symmetries.images(&floor::boxes(&position));
            if let Some(map) = symmetries.fold(&images, &mut position) {
                for (&image, square) in map.iter().zip(real.clone()) {
                    real[usize::from(image)] = square;
                }
            }
        }
        pushes
    }

    /// Drops the shifts that corrals rule out, and matches the boxes to their targets.
    fn prune(&self, scratch: &mut Scratch, player: Square) {
        let Scratch { yard, corrals, shifts, watch, .. } = scratch;
        if self.sense == Sense::Forward && !shifts.is_empty() {
            if corrals.is_lost(yard, watch.scratch) {
                shifts.clear();
            } else if self.metric == Metric::Pushes && !corrals.urgent.is_empty() {
                shifts.retain(|&(number, ..)| corrals.urgent.contains(&yard.boxes[number]));
            }
        }
        if player != ANYWHERE && !scratch.shifts.is_empty() {
            scratch.match_boxes(player);
        }
    }

    /// The least that is still to pay after a shift, unless some box would have no target.
    #[inline(always)]
    fn bound(&self, scratch: &mut Scratch, number: usize, player: Square) -> Option<u32> {
        let (moved, _, Shift { stand, end, to }) = scratch.shifts[number];
        if player == ANYWHERE {
            scratch.match_boxes(stand);
        }
        let (costs, [before, after]) = (&scratch.costs, &mut scratch.matched);
        let own = self.distances.of(to, end);
        let row = |number: usize| if number == moved { own } else { costs[number] };
        let total = match self.distances.columns == costs.len() {
            true => after.solve_like(before, moved, row),
            false => (0..costs.len()).map(|number| u32::from(row(number)[0])).sum(),
        };
        // In a vast level, so high a total may be a true one.
        let is_vast = || self.distances.longest * costs.len() >= NEVER.into();
        let height = |square: Square| u32::from(self.distances.heights[usize::from(square)]);
        let (first, last) = match self.sense {
            Sense::Forward => (height(end), 1),
            Sense::Backward => (height(floor::player(self.start)), height(end)),
        };
        (total < NEVER.into() || is_vast()).then_some((total + last).saturating_sub(first))
    }

    /// Shows `visit` the position after a shift, with its cost and its class.
    #[inline(always)]
    fn make(
        &self,
        scratch: &mut Scratch,
        number: usize,
        position: &[u8],
        mut visit: impl FnMut(Push, &Vec<u8>, u32, u32),
    ) -> Result<(), Limit> {
        let Scratch { yard, after, shifts, images, next, area, others, work, watch, .. } = scratch;
        *work += self.floor.places.len() + yard.boxes.len().pow(2);
        if *work > BETWEEN_LOOKS {
            *work = 0;
            watch.check()?;
        }
        let (moved, dir, Shift { stand, mut end, to }) = shifts[number];
        let (from, player) = (yard.boxes[moved], floor::player(position));
        next.copy_from_slice(position);
        floor::set_player(next, end);
        [from, to].into_iter().for_each(|square| floor::toggle_box(next, square));
        let map =
            self.symmetries.and_then(|all| all.fold(&all.toggled(*images, &[from, to]), next));
        end = floor::player(next);
        let (mut cost, mut areas) = (1, 0);
        if self.metric == Metric::Pushes {
            // The squares that the player can walk between are then as one.
            let is_quiet =
                map.is_none() && player != ANYWHERE && to != *area && yard.keeps_areas(from, to);
            if is_quiet && let Some(known) = *others {
                (end, areas) = (from.min(*area), known);
            } else {
                after.lay_out(next);
                end = after.walk_from(end);
                areas = self.order.map_or(0, |_| after.walk_elsewhere());
                *others = others.or(is_quiet.then_some(areas));
            }
        } else if player != ANYWHERE {
            cost += yard.steps_to(stand).map_or(0, u32::from);
        }
        let class = self.order.map_or(0, |order| filled(order, next) << 16 | areas);
        floor::set_player(next, end);
        let push = if self.sense == Sense::Forward { (from, dir) } else { (to, dir.opposite()) };
        visit(Some(push), next, cost, class);
        Ok(())
    }
}

impl Scratch<'_> {
    fn match_boxes(&mut self, player: Square) {
        let (distances, boxes) = (self.distances, self.yard.boxes.len());
        self.costs.clear();
        self.costs.extend(self.yard.boxes.iter().map(|&square| distances.of(square, player)));
        if distances.columns == boxes {
            self.matched[0].solve((boxes, boxes), |number| self.costs[number]);
        }
    }
}

/// How many targets have a box, as far as the first round that is not complete.
fn filled(order: &[Vec<Square>], position: &[u8]) -> u32 {
    let mut filled = 0;
    for round in order {
        let count = round.iter().filter(|&&square| floor::has_box(position, square)).count();
        filled += count as u32;
        if count < round.len() {
            break;
        }
    }
    filled
}
