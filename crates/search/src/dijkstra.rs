//! Dijkstra's algorithm and A*, which is the same search with an estimate added to each key.

use std::collections::VecDeque;

use crate::crew::Crew;
use crate::store::Arena;
use crate::workers::{Spawn, with_threads};
use crate::{
    BatchRules, Budget, Limit, Meter, Metered, Outcome, Search, SharedRules, Store, Verdict,
};

/// [`Search::astar`] as one part of the work that a meter counts. It takes one state at a time, the
/// newest among equals, so under an exact estimate it follows a single route.
pub fn strict_astar<R: BatchRules>(
    rules: &R,
    estimate: impl Fn(&R::State) -> u64,
    meter: &mut Meter,
) -> Metered<R::Move> {
    Search { is_strict: true, ..Search::new() }.cheapest(rules, &estimate, u64::MAX, None, meter)
}

/// [`Search::par_astar`] as one part of the work that a meter counts. It looks only for a solution
/// that costs less than `ceiling`, and is `Unsolvable` if there is none.
pub fn par_astar<R: SharedRules>(rules: &R, ceiling: u64, meter: &mut Meter) -> Metered<R::Move> {
    with_threads(rules, meter, |spawn, meter| {
        Search::new().cheapest(rules, &|_| 0, ceiling, spawn, meter)
    })
}

/// The cheapest way known to a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    cost: u64,
    parent: u32,
    /// Whether the state has been expanded at this cost.
    expanded: bool,
}

impl<S> Search<S> {
    /// Finds a cheapest solution. Moves may cost anything, zero included.
    pub fn dijkstra<R: BatchRules<Store = S>>(
        &mut self,
        rules: &R,
        budget: &Budget,
    ) -> Outcome<Vec<R::Move>>
    where
        S: Store<R::State>,
    {
        self.astar(rules, |_| 0, budget)
    }

    /// Finds a cheapest solution, trying first the states that `estimate` puts nearest a win.
    ///
    /// The estimate must never exceed the true cost from a state to a win. It need not be
    /// consistent: a state is expanded again when a cheaper way to it turns up.
    pub fn astar<R: BatchRules<Store = S>>(
        &mut self,
        rules: &R,
        estimate: impl Fn(&R::State) -> u64,
        budget: &Budget,
    ) -> Outcome<Vec<R::Move>>
    where
        S: Store<R::State>,
    {
        self.run(budget, |search, meter| search.cheapest(rules, &estimate, u64::MAX, None, meter))
    }

    /// As [`astar`](Self::astar), by the bounds of [`BatchRules::expand_guided`], and with
    /// [`Budget::threads`] threads making the successors. The cost is the same for any number.
    pub fn par_astar<R: SharedRules<Store = S>>(
        &mut self,
        rules: &R,
        budget: &Budget,
    ) -> Outcome<Vec<R::Move>>
    where
        S: Store<R::State>,
    {
        self.run(budget, |search, meter| {
            with_threads(rules, meter, |spawn, meter| {
                search.cheapest(rules, &|_| 0, u64::MAX, spawn, meter)
            })
        })
    }

    #[inline(never)]
    fn cheapest<R: BatchRules<Store = S>>(
        &mut self,
        rules: &R,
        estimate: &impl Fn(&R::State) -> u64,
        ceiling: u64,
        spawn: Option<Spawn<R>>,
        meter: &mut Meter,
    ) -> Metered<R::Move>
    where
        S: Store<R::State>,
    {
        let mut crew = Crew::new(self.restart(rules, true, meter)?, spawn, true);
        if self.is_strict {
            crew.longest_list = 1;
        }
        let Some(win) = self.cheapest_win(&mut crew, estimate, ceiling, meter)? else {
            return Ok(Verdict::Unsolvable);
        };
        let parent = |&id: &u32| (id != 0).then(|| self.labels[id as usize].parent);
        let chain = std::iter::successors(Some(win), parent);
        let moves = crew.expander.moves_along(self.store.states(), chain, meter)?;
        Ok(Verdict::Solved { cost: self.labels[win as usize].cost, moves })
    }

    /// Each win that turns up lowers the ceiling, until no state is left under it.
    #[inline(always)]
    fn cheapest_win<R: BatchRules<Store = S>>(
        &mut self,
        crew: &mut Crew<R>,
        estimate: &impl Fn(&R::State) -> u64,
        mut ceiling: u64,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Limit>
    where
        S: Store<R::State>,
    {
        let Self { store, labels, queue, .. } = self;
        let (rules, mut best, mut at_least) = (crew.expander.rules, None, 0);
        let (mut state, mut list, mut staged) = (rules.initial(), Vec::new(), Vec::new());
        // The states with a new label, each with its bound; and the least key of each list that is out.
        let (mut improved, mut out) = (vec![(0, 0)], VecDeque::new());
        labels.clear();
        meter.reserve(labels, 1)?;
        labels.push(Label { cost: 0, parent: 0, expanded: false });
        queue.clear();
        loop {
            for (id, bound) in improved.drain(..) {
                let cost = labels[id as usize].cost;
                let mut key = cost + u64::from(bound);
                if bound == 0 {
                    store.states().load(id, &mut state);
                    if cost < ceiling && rules.is_goal(&state) {
                        (best, ceiling) = (Some(id), cost);
                    }
                    key = cost.saturating_add(estimate(&state));
                }
                // A key past all numbers is still tried, if there is no win yet.
                if key < ceiling || ceiling == u64::MAX {
                    queue.push(key, id, meter)?;
                }
            }
            let is_wanted = |key: &u64| *key < ceiling || ceiling == u64::MAX;
            while let room @ 1.. = crew.room(store.states(), meter)
                && let Some(first) = queue.advance(meter)?.filter(is_wanted)
            {
                while list.len() < room
                    && queue
                        .advance(meter)?
                        .filter(is_wanted)
                        .is_some_and(|key| key == first || crew.likes_full_lists())
                    && let Some(id) = queue.pop_least()
                {
                    if !std::mem::replace(&mut labels[id as usize].expanded, true) {
                        list.push(id);
                    }
                }
                if !list.is_empty() {
                    crew.send(store.states(), &mut list);
                    out.push_back(first);
                }
            }
            // Some state on a cheapest solution is always queued or out, with a key no more than
            // that solution's cost.
            let least = out.iter().copied().chain(queue.least_key()).min().unwrap_or(0);
            at_least = at_least.max(least.min(ceiling));
            meter.report(store.count().into(), at_least);
            if out.pop_front().is_none() {
                return Ok(best);
            }

            staged.clear();
            crew.receive(store, meter, |origin| {
                let cost = labels[origin.parent as usize].cost + u64::from(origin.cost);
                let is_kept = cost + u64::from(origin.estimate.bound) < ceiling;
                if is_kept {
                    staged.push((cost, origin.parent, origin.estimate.bound));
                }
                is_kept
            })?;
            meter.reserve(labels, staged.len())?;
            store.commit(meter, |place, id, fresh| {
                let (cost, parent, bound) = staged[place];
                let label = Label { cost, parent, expanded: false };
                if fresh {
                    labels.push(label);
                } else if cost < labels[id as usize].cost {
                    labels[id as usize] = label;
                } else {
                    return;
                }
                improved.push((id, bound));
            })?;
        }
    }
}
