//! A cheapest solution by two searches that meet: one from the start, and one back from the wins.
//!
//! Each side gives a state the key `2 × cost + bound ahead − bound behind`, so that both lean
//! toward the same route. The two keys of a state add up to twice the cost of the solution through
//! it, and keys never fall along a side's own way. So a solution that has not been met yet costs at
//! least half the sum of the least keys that wait.

use crate::crew::Crew;
use crate::expander::Expander;
use crate::front::{Front, Ways};
use crate::store::{Arena, Numbering};
use crate::workers::with_threads;
use crate::{BatchRules, Limit, Meter, Metered, SharedRules, Verdict};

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
            let (ahead, behind) = &mut Default::default();
            let crew = Crew::new(Expander::new(forward, meter.watch()), one, true);
            let ahead = &mut Front::new(crew, ahead, 0, meter)?;
            let crew = Crew::new(Expander::new(backward, meter.watch()), other, true);
            let behind = &mut Front::new(crew, behind, 1, meter)?;
            let Some(middle) = meeting.run(ahead, behind, meter)? else {
                return Ok(Verdict::Unsolvable);
            };
            let mut onward = Vec::from_iter(behind.ways.back_from(middle).skip(1));
            onward.pop();
            let chain = onward.into_iter().rev().chain(ahead.ways.back_from(middle));
            let moves = ahead.crew.expander.moves_along(meeting.store.states(), chain, meter)?;
            Ok(Verdict::Solved { cost: meeting.ceiling, moves })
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

impl<T, S: Numbering<T>, Bounds: FnMut(&T) -> Option<[u32; 2]>> Meeting<T, S, Bounds> {
    /// The side that has reached fewer states goes on, so each root is expanded before all else.
    fn run(
        &mut self,
        ahead: &mut Front<impl BatchRules<State = T, Store = S>>,
        behind: &mut Front<impl BatchRules<State = T, Store = S>>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Limit> {
        ahead.ways.enqueue(0, 0, meter)?;
        behind.ways.enqueue(0, 1, meter)?;
        let (mut reached, mut at_least) = ([0, 0], 0);
        while let Some((one, other)) = ahead.least_key().zip(behind.least_key()) {
            at_least = at_least.max((one + other).div_ceil(2).min(self.ceiling));
            meter.report(self.store.count().into(), at_least);
            let side = usize::from(reached[1] < reached[0]);
            let more = match side {
                0 => self.advance(ahead, side, (behind.ways, other), meter)?,
                _ => self.advance(behind, side, (ahead.ways, one), meter)?,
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
        (opposite, its_least): (&Ways, u64),
        meter: &mut Meter,
    ) -> Result<Option<usize>, Limit> {
        let last = self.ceiling.saturating_mul(2).checked_sub(2 + its_least);
        if !front.hand_out(&self.store, last, meter)? {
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
