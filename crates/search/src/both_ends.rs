//! A cheapest solution by two searches that meet: one from the start, and one back from the wins.
//!
//! Each side gives a state the key `2 × cost + bound to its far end − bound to its near end`, so that
//! both lean toward the same route. The two keys of a state add up to twice the cost of the solution
//! through it, and keys never fall along a side's own way. So a solution that has not been met yet
//! costs at least half the sum of the least keys that wait.

use crate::crew::Crew;
use crate::expander::Expander;
use crate::front::{Front, Ways};
use crate::store::{Arena, Numbering};
use crate::workers::{Spawn, with_threads};
use crate::{BatchRules, Limit, Meter, Metered, SharedRules, Store, Verdict};

/// As [`par_astar`](crate::tuned::par_astar), from both ends.
///
/// `backward` has the moves of `forward` in reverse. Its initial state is none of the puzzle's, and
/// leads to each win at no cost. `bounds` gives the least that the way from a state to a win can
/// cost, and the way to it from the start, or `None` if there is no such way. A move must neither
/// lower the first nor raise the second by more than it costs.
pub fn from_both_ends<F: SharedRules, B: SharedRules<State = F::State, Store = F::Store>>(
    (forward, backward): (&F, &B),
    bounds: impl FnMut(&F::State) -> Option<[u32; 2]>,
    ceiling: u64,
    meter: &mut Meter,
) -> Metered<F::Move> {
    if forward.is_goal(&forward.initial()) && ceiling > 0 {
        return Ok(Verdict::Solved { cost: 0, moves: Vec::new() });
    }
    let mut store = F::Store::default();
    meter.claim(forward.scratch_bytes() + backward.scratch_bytes())?;
    store.restart(&forward.initial(), true, meter)?;
    store.stage(&backward.initial());
    store.commit(meter, |_, _, _| {})?;
    let mut meeting = Meeting { store, bounds, state: forward.initial(), ceiling, best: None };
    with_threads(forward, meter, |one, meter| {
        with_threads(backward, meter, |other, meter| {
            meeting.solve((forward, one), (backward, other), meter)
        })
    })
}

/// What the two sides share.
struct Meeting<T, S, Bounds> {
    store: S,
    bounds: Bounds,
    state: T,
    /// The cost of the best solution so far, and the state in which its halves meet.
    ceiling: u64,
    best: Option<u32>,
}

impl<T, S: Store<T>, Bounds: FnMut(&T) -> Option<[u32; 2]>> Meeting<T, S, Bounds> {
    #[inline(never)]
    fn solve<F: BatchRules<State = T, Store = S>, B: BatchRules<State = T, Store = S>>(
        &mut self,
        (forward, one): (&F, Option<Spawn<F>>),
        (backward, other): (&B, Option<Spawn<B>>),
        meter: &mut Meter,
    ) -> Metered<F::Move> {
        let (from_start, from_wins) = &mut Default::default();
        let crew = Crew::new(Expander::new(forward, meter.watch()), one, true);
        let from_start = &mut Front::new(crew, from_start, 0, meter)?;
        let crew = Crew::new(Expander::new(backward, meter.watch()), other, true);
        let from_wins = &mut Front::new(crew, from_wins, 1, meter)?;
        let Some(middle) = self.run(from_start, from_wins, meter)? else {
            return Ok(Verdict::Unsolvable);
        };
        let mut onward = Vec::from_iter(from_wins.ways.back_from(middle).skip(1));
        onward.pop();
        let chain = onward.into_iter().rev().chain(from_start.ways.back_from(middle));
        let moves = from_start.crew.expander.moves_along(self.store.states(), chain, meter)?;
        Ok(Verdict::Solved { cost: self.ceiling, moves })
    }

    /// A side goes on until it has reached an eighth more states than the other.
    ///
    /// The two roots must be expanded before all else. They have no true keys, and the way back
    /// need not lead to the start itself, only to its successors.
    fn run(
        &mut self,
        from_start: &mut Front<impl BatchRules<State = T, Store = S>>,
        from_wins: &mut Front<impl BatchRules<State = T, Store = S>>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Limit> {
        from_start.ways.enqueue(0, 0, meter)?;
        from_wins.ways.enqueue(0, 1, meter)?;
        let (mut side, mut reached, mut at_least) = (0, [0, 0], 0);
        while let Some((one, other)) = from_start.least_key().zip(from_wins.least_key()) {
            at_least = at_least.max((one + other).div_ceil(2).min(self.ceiling));
            meter.report(self.store.count().into(), at_least);
            // One side's lists all come back before the other's go out, so only its threads work.
            let is_turn_over = reached[side] > reached[1 - side] + reached[1 - side] / 8;
            if is_turn_over && !from_start.is_waiting() && !from_wins.is_waiting() {
                side = 1 - side;
                continue;
            }
            let more = match side {
                0 => {
                    self.advance(from_start, side, is_turn_over, (from_wins.ways, other), meter)?
                }
                _ => self.advance(from_wins, side, is_turn_over, (from_start.ways, one), meter)?,
            };
            let Some(more) = more else { break };
            reached[side] += more;
        }
        Ok(self.best)
    }

    /// Expands one list of a side, and counts the states that it reaches. `None` if that side has
    /// no state left that could be on a cheaper solution.
    #[inline(never)]
    fn advance(
        &mut self,
        front: &mut Front<impl BatchRules<State = T, Store = S>>,
        side: usize,
        is_turn_over: bool,
        (opposite, its_least): (&Ways, u64),
        meter: &mut Meter,
    ) -> Result<Option<usize>, Limit> {
        let last = self.ceiling.saturating_mul(2).checked_sub(2 + its_least);
        if !is_turn_over && !front.hand_out(&self.store, last, meter)? {
            return Ok(None);
        }
        front.improved.clear();
        front.take_in(&mut self.store, self.ceiling, meter)?;
        for &(id, _) in &front.improved {
            let cost = front.ways.cost(id);
            if cost.saturating_add(opposite.cost(id)) < self.ceiling {
                (self.ceiling, self.best) = (cost + opposite.cost(id), Some(id));
            }
            self.store.states().load(id, &mut self.state);
            if let Some(bounds) = (self.bounds)(&self.state) {
                let key = 2 * cost + u64::from(bounds[side]);
                front.ways.enqueue(key.saturating_sub(bounds[1 - side].into()), id, meter)?;
            }
        }
        Ok(Some(front.improved.len()))
    }
}
