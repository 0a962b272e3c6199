//! One thread's use of the rules, on states that it knows by number.

use std::ops::Range;

use crate::store::{Arena, ArenaOf};
use crate::{BatchRules, Estimate, Expansion, Limit, Meter, Watch};

pub(crate) struct Expander<'a, R: BatchRules> {
    pub(crate) rules: &'a R,
    scratch: R::Scratch<'a>,
    /// The first `loaded` are the next batch. The rest are kept for what they have allocated.
    states: Vec<R::State>,
    loaded: usize,
}

impl<'a, R: BatchRules> Expander<'a, R> {
    /// The work to report for a batch beyond its states. A thin batch takes nearly as long as a
    /// full one, and a wide one long enough to be worth a look at the clock.
    pub(crate) const OVERHEAD: u64 = 8 * (R::BATCH as u64 - 1);

    pub(crate) fn new(rules: &'a R, watch: Watch) -> Self {
        let states = vec![rules.initial(); R::BATCH];
        Self { rules, scratch: rules.scratch(watch), states, loaded: 0 }
    }

    /// Adds a state to the batch, which must not be full.
    #[inline(always)]
    pub(crate) fn load(&mut self, arena: &ArenaOf<R>, id: u32) -> &R::State {
        let state = &mut self.states[self.loaded];
        self.loaded += 1;
        arena.load(id, state);
        state
    }

    /// Makes some states the batch, which must be empty.
    #[inline(always)]
    pub(crate) fn load_all(&mut self, arena: &ArenaOf<R>, ids: Range<u32>) {
        self.loaded = ids.len().min(R::BATCH);
        for (state, id) in self.states[..self.loaded].iter_mut().zip(ids) {
            arena.load(id, state);
        }
    }

    /// Shows `visit` the successors of the batch, and empties it. Sets `left_out` if the rules
    /// leave a move out.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        left_out: &mut bool,
        visit: impl FnMut(usize, R::Move, &R::State, u32),
    ) -> Result<(), Limit> {
        let loaded = std::mem::take(&mut self.loaded).min(R::BATCH);
        if loaded > 0 {
            let expansion = self.rules.expand(&mut self.scratch, &mut self.states[..loaded], visit);
            *left_out |= expansion? == Expansion::Incomplete;
        }
        Ok(())
    }

    /// As [`expand`](Self::expand), with estimates if it `is_guided`.
    #[inline(always)]
    pub(crate) fn expand_with(
        &mut self,
        is_guided: bool,
        left_out: &mut bool,
        mut visit: impl FnMut(usize, R::Move, &R::State, u32, Estimate),
    ) -> Result<(), Limit> {
        if !is_guided {
            let none = Estimate::default();
            return self
                .expand(left_out, |place, step, next, cost| visit(place, step, next, cost, none));
        }
        let states = &mut self.states[..std::mem::take(&mut self.loaded).min(R::BATCH)];
        *left_out |=
            self.rules.expand_guided(&mut self.scratch, states, visit)? == Expansion::Incomplete;
        Ok(())
    }

    /// Whether a state wins. The batch must be empty.
    #[inline(always)]
    pub(crate) fn is_win(&mut self, arena: &ArenaOf<R>, id: u32) -> bool {
        self.first_win(arena, id..id + 1).is_some()
    }

    /// The first of these states that wins. The batch must be empty.
    #[inline(always)]
    pub(crate) fn first_win(&mut self, arena: &ArenaOf<R>, ids: Range<u32>) -> Option<u32> {
        let state = &mut self.states[0];
        for id in ids {
            arena.load(id, state);
            if self.rules.is_goal(state) {
                return Some(id);
            }
        }
        None
    }

    /// The moves along a chain of states, given from the win back to the start. Where several
    /// moves join two states, the first of the cheapest is taken.
    pub(crate) fn moves_along(
        &mut self,
        arena: &ArenaOf<R>,
        mut chain: impl Iterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<Vec<R::Move>, Limit> {
        let mut child = chain.next().expect("a chain holds at least the win");
        // For each state of the batch: its child, and the best move to that so far.
        let mut links: Vec<(u32, Option<(_, u32)>)> = Vec::new();
        let mut moves = Vec::new();
        self.loaded = 0;
        loop {
            for parent in chain.by_ref().take(R::BATCH) {
                self.load(arena, parent);
                links.push((std::mem::replace(&mut child, parent), None));
            }
            if links.is_empty() {
                moves.reverse();
                return Ok(moves);
            }
            self.expand(&mut meter.left_out, |place, step, next, cost| {
                let (child, best) = &mut links[place];
                let is_cheaper = best.as_ref().is_none_or(|&(_, least)| cost < least);
                if is_cheaper && arena.holds(*child, next) {
                    *best = Some((step, cost));
                }
            })?;
            meter.reserve(&mut moves, links.len())?;
            for (_, best) in links.drain(..) {
                moves.push(best.expect("the rules must give the same moves every time").0);
            }
        }
    }
}
