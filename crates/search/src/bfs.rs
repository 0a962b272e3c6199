//! Breadth-first search.
//!
//! A store numbers states in the order in which they are found, and that is the order in
//! which they must be expanded. So the store is the queue, and a layer is a range of numbers.

use crate::job::Novelties;
use crate::pool::Pool;
use crate::workers::{Spawn, with_threads};
use crate::{BatchRules, Budget, Expander, LOOKUPS, Limit, Meter, Metered, Outcome};
use crate::{Search, SharedRules, Store, Verdict, bytes_of, cpu};

/// [`Search::par_bfs`] as one part of the work that a meter counts.
pub fn par_bfs<R: SharedRules>(rules: &R, meter: &mut Meter) -> Metered<R::Move> {
    with_threads(rules, meter, |spawn, meter| Search::new().fewest_moves(rules, spawn, meter))
}

impl<S> Search<S> {
    /// Finds a solution with the fewest moves. The costs that the rules give are ignored.
    ///
    /// Beyond the store, it needs two bits a state.
    pub fn bfs<R: BatchRules<Store = S>>(
        &mut self,
        rules: &R,
        budget: &Budget,
    ) -> Outcome<Vec<R::Move>>
    where
        S: Store<R::State>,
    {
        self.run(budget, |search, meter| search.fewest_moves(rules, None, meter))
    }

    /// As [`bfs`](Self::bfs), with [`Budget::threads`] threads making the successors. That pays
    /// where the rules take longer than the store, or states have at most 8 bytes. States and moves
    /// must be `Send`.
    ///
    /// The outcome is the same for any number of threads, unless time or memory runs out.
    pub fn par_bfs<R: SharedRules<Store = S>>(
        &mut self,
        rules: &R,
        budget: &Budget,
    ) -> Outcome<Vec<R::Move>>
    where
        S: Store<R::State>,
    {
        self.run(budget, |search, meter| {
            with_threads(rules, meter, |spawn, meter| search.fewest_moves(rules, spawn, meter))
        })
    }

    #[inline(never)]
    fn fewest_moves<R: BatchRules<Store = S>>(
        &mut self,
        rules: &R,
        spawn: Option<Spawn<R, Novelties>>,
        meter: &mut Meter,
    ) -> Metered<R::Move>
    where
        S: Store<R::State>,
    {
        let mut expander = self.restart(rules, false, meter)?;
        let pool = spawn.map(Pool::new);
        let found = cpu::accelerated(
            #[inline(always)]
            || self.nearest_win(&mut expander, pool, meter),
        )?;
        let Some(win) = found else { return Ok(Verdict::Unsolvable) };
        let moves = expander.moves_along(self.store.states(), self.parents.ancestry(win), meter)?;
        Ok(Verdict::Solved { cost: moves.len() as u64, moves })
    }

    #[inline(always)]
    fn nearest_win<R: BatchRules<Store = S>>(
        &mut self,
        expander: &mut Expander<R>,
        mut pool: Option<Pool<R>>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Limit>
    where
        S: Store<R::State>,
    {
        let Self { store, origins, parents, .. } = self;
        parents.bits.clear();
        // The layer that `next` lies in, and the end of what is known of the one after it.
        let (mut next, mut depth, mut layer_end, mut children_end) = (0, 0, 1, 1);
        let (mut known, mut at_least, mut work) = (0, 0, 0);
        loop {
            meter.report(store.count().into(), at_least);
            let win = expander.first_win(store.states(), known..store.count());
            known = store.count();
            if win.is_some() || next == known {
                return Ok(win);
            }
            while next >= layer_end {
                (depth, layer_end, children_end) = (depth + 1, children_end, known);
            }
            // Wins are seen as they are found, so none lies in this layer or before it.
            // Wide batches overlap layers, and claim only the depth that some state has reached.
            at_least = (depth + u64::from(R::BATCH == 1 || children_end > layer_end)).max(1);
            meter.report(known.into(), at_least);
            meter.proceed(work + Expander::<R>::OVERHEAD)?;

            if let Some(pool) = &mut pool {
                pool.feed(expander.rules, store.states(), next, meter);
            }
            origins.clear();
            let mut portion = Portion { next, layer_end, parents: 0, successors: 0 };
            while portion.has_room() {
                if let Some(pool) = pool.as_mut().filter(|pool| portion.next < pool.end) {
                    pool.take(&mut portion, (expander, meter), origins, |key| {
                        store.stage_key(key)
                    })?;
                    continue;
                }
                // A batch is filled from the next layer, if this one ends first.
                let (first, mut successors) = (portion.next, 0);
                let size = (known - first).clamp(1, R::BATCH as u32);
                expander.load_all(store.states(), first..first + size);
                expander.expand(&mut meter.left_out, |place, _, child, _| {
                    store.stage(child);
                    origins.push(first + place as u32);
                    successors += 1;
                })?;
                portion.add(size, successors);
            }
            (next, work) = (portion.next, portion.parents as u64);

            parents.make_room(known as usize + origins.len(), next, meter)?;
            store.admit(meter, |staged, id| {
                let parent = origins[staged];
                parents.record(id, parent);
                if R::BATCH == 1 || parent < layer_end {
                    children_end = id + 1;
                }
            })?;
        }
    }
}

/// The states of the queue whose successors are looked up together.
pub(crate) struct Portion {
    /// The first state after them.
    pub(crate) next: u32,
    layer_end: u32,
    parents: usize,
    /// With the repeats that workers drop, so that the portions are the same without workers.
    successors: usize,
}

impl Portion {
    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        self.next < self.layer_end && self.successors.max(self.parents) < LOOKUPS
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, parents: u32, successors: usize) {
        self.next += parents;
        self.parents += parents as usize;
        self.successors += successors;
    }
}

/// Each state's parent, in two bits a state.
///
/// In breadth-first order a later state never has an earlier parent, so `child + parent`
/// strictly grows and can be kept as a set of bits: the n-th one stands at `n + parent(n)`.
#[derive(Debug, Default)]
pub(super) struct Parents {
    bits: Vec<u64>,
}

impl Parents {
    /// Makes room for this many states, of which the first `expanded` may be parents.
    #[inline(always)]
    fn make_room(&mut self, states: usize, expanded: u32, meter: &mut Meter) -> Result<(), Limit> {
        meter.lengthen(&mut self.bits, (states + expanded as usize) / 64 + 1)
    }

    #[inline(always)]
    fn record(&mut self, child: u32, parent: u32) {
        let at = child as usize + parent as usize;
        self.bits[at / 64] |= 1 << (at % 64);
    }

    /// A state, its parent, and so on to state 0, in one backward pass over the bits.
    fn ancestry(&self, of: u32) -> impl Iterator<Item = u32> {
        let mut word = self.bits.len();
        let mut ones_before_word: u32 = self.bits.iter().map(|bits| bits.count_ones()).sum();
        std::iter::successors(Some(of), move |&child| {
            if child == 0 {
                return None;
            }
            while ones_before_word >= child {
                word -= 1;
                ones_before_word -= self.bits[word].count_ones();
            }
            let mut bits = self.bits[word];
            for _ in ones_before_word + 1..child {
                bits &= bits - 1;
            }
            let at = word * 64 + bits.trailing_zeros() as usize;
            Some((at - child as usize) as u32)
        })
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.bits)
    }
}
