//! Dijkstra's algorithm and A*, which is the same search with an estimate added to each key.

use crate::crew::Crew;
use crate::front::Front;
use crate::store::Arena;
use crate::workers::{Spawn, with_threads};
use crate::{BatchRules, Budget, Meter, Metered, Outcome, Search, SharedRules, Store, Verdict};

/// Who expands the states, and in what order.
enum Order<'a, R: BatchRules> {
    /// One at a time, in the very order of the queue.
    Strict,
    /// In lists, with threads if they can be started.
    Lists(Option<Spawn<'a, R>>),
}

/// [`Search::astar`] as one part of the work that a meter counts. It takes one state at a time, the
/// newest among equals, so under an exact estimate it follows a single route.
pub fn strict_astar<R: BatchRules>(
    rules: &R,
    estimate: impl Fn(&R::State) -> u64,
    meter: &mut Meter,
) -> Metered<R::Move> {
    Search::new().cheapest(rules, &estimate, u64::MAX, Order::Strict, meter)
}

/// [`Search::par_astar`] as one part of the work that a meter counts. It looks only for a solution
/// that costs less than `ceiling`, and is `Unsolvable` if there is none.
pub fn par_astar<R: SharedRules>(rules: &R, ceiling: u64, meter: &mut Meter) -> Metered<R::Move> {
    with_threads(rules, meter, |spawn, meter| {
        Search::new().cheapest(rules, &|_| 0, ceiling, Order::Lists(spawn), meter)
    })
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
        self.run(budget, |search, meter| {
            search.cheapest(rules, &estimate, u64::MAX, Order::Lists(None), meter)
        })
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
                search.cheapest(rules, &|_| 0, u64::MAX, Order::Lists(spawn), meter)
            })
        })
    }

    /// Each win that turns up lowers the ceiling, until no state is left under it.
    #[inline(never)]
    fn cheapest<R: BatchRules<Store = S>>(
        &mut self,
        rules: &R,
        estimate: &impl Fn(&R::State) -> u64,
        mut ceiling: u64,
        order: Order<R>,
        meter: &mut Meter,
    ) -> Metered<R::Move>
    where
        S: Store<R::State>,
    {
        let expander = self.restart(rules, true, meter)?;
        let crew = match order {
            Order::Strict => Crew::strict(expander),
            Order::Lists(spawn) => Crew::new(expander, spawn, true),
        };
        let (store, mut front) = (&mut self.store, Front::new(crew, &mut self.ways, 0, meter)?);
        let (mut state, mut best, mut at_least) = (rules.initial(), None, 0);
        // A key past all numbers is still tried, if there is no win yet.
        let last_key = |ceiling: u64| ceiling.checked_sub(u64::from(ceiling < u64::MAX));
        loop {
            for (id, bound) in front.improved.drain(..) {
                let cost = front.ways.cost(id);
                let mut key = cost + u64::from(bound);
                if bound == 0 {
                    store.states().load(id, &mut state);
                    if cost < ceiling && rules.is_goal(&state) {
                        (best, ceiling) = (Some(id), cost);
                    }
                    key = cost.saturating_add(estimate(&state));
                }
                if Some(key) <= last_key(ceiling) {
                    front.ways.enqueue(key, id, meter)?;
                }
            }
            let has_work = front.hand_out(store, last_key(ceiling), meter)?;
            // Some state on a cheapest solution is always queued or out, with a key no more than
            // that solution's cost.
            at_least = at_least.max(front.least_key().unwrap_or(0).min(ceiling));
            meter.report(store.count().into(), at_least);
            if !has_work {
                break;
            }
            front.take_in(store, ceiling, meter)?;
        }
        let Some(win) = best else { return Ok(Verdict::Unsolvable) };
        let chain = front.ways.back_from(win);
        let moves = front.crew.expander.moves_along(store.states(), chain, meter)?;
        Ok(Verdict::Solved { cost: front.ways.cost(win), moves })
    }
}
