//! Expanding states in any order, on the search's own thread or with workers.

use crate::expander::Expander;
use crate::job::Origin;
use crate::store::{Arena, ArenaOf, Numbering};
use crate::workers::{Spawn, Workers};
use crate::{BatchRules, LOOKUPS, Limit, Meter};

/// Takes lists of states, and stages their successors list by list.
pub(crate) struct Crew<'a, R: BatchRules> {
    pub(crate) expander: Expander<'a, R>,
    workers: Option<Workers<'a, R>>,
    /// The list that waits, while there are no workers.
    own: Vec<u32>,
    is_guided: bool,
    /// The most states in a list that the search expands itself.
    longest_list: usize,
}

impl<'a, R: BatchRules> Crew<'a, R> {
    pub(crate) fn new(
        expander: Expander<'a, R>,
        spawn: Option<Spawn<'a, R>>,
        is_guided: bool,
    ) -> Self {
        let workers = spawn.map(Workers::new);
        Self { expander, workers, own: Vec::new(), is_guided, longest_list: LOOKUPS / 4 }
    }

    /// One that expands a state at a time.
    pub(crate) fn strict(expander: Expander<'a, R>) -> Self {
        Self { longest_list: 1, ..Self::new(expander, None, true) }
    }

    fn hired(&self) -> Option<&Workers<'a, R>> {
        self.workers.as_ref().filter(|workers| workers.are_hired())
    }

    /// How many states the next list should have. It is 0 if one must be received first.
    #[inline(always)]
    pub(crate) fn room(&mut self, arena: &ArenaOf<R>, meter: &mut Meter) -> usize {
        if !self.own.is_empty() {
            return 0;
        }
        if let Some(workers) = &mut self.workers {
            workers.hire(self.expander.rules, arena, meter);
        }
        match self.hired() {
            Some(workers) => usize::from(workers.have_room()) * Workers::<R>::JOB,
            // A short search gains more from a strict order than from overlapping its lookups.
            None => (arena.count() / 64).clamp(1, self.longest_list).next_multiple_of(R::BATCH),
        }
    }

    /// Whether a list is worth filling with states that may turn out not to be needed.
    #[inline(always)]
    pub(crate) fn likes_full_lists(&self) -> bool {
        R::BATCH > 1 || self.hired().is_some()
    }

    #[inline(always)]
    pub(crate) fn is_idle(&self) -> bool {
        self.own.is_empty() && self.hired().is_none_or(Workers::are_idle)
    }

    /// Takes the states out of a list that is not empty.
    #[inline(always)]
    pub(crate) fn send(&mut self, arena: &ArenaOf<R>, ids: &mut Vec<u32>) {
        match self.workers.as_mut().filter(|workers| workers.are_hired()) {
            Some(workers) => workers.give(arena, ids.drain(..), self.is_guided),
            None => std::mem::swap(&mut self.own, ids),
        }
    }

    /// Shows `keep` each successor of the oldest list, and stages those that it keeps.
    #[inline(always)]
    pub(crate) fn receive(
        &mut self,
        store: &mut R::Store,
        meter: &mut Meter,
        mut keep: impl FnMut(Origin<R::Move>) -> bool,
    ) -> Result<(), Limit> {
        let Self { expander, workers, own, is_guided, .. } = self;
        let mut work = own.len();
        if let Some(workers) = workers.as_mut().filter(|_| own.is_empty()) {
            let mut job = workers.take(expander, meter)?;
            for (place, origin) in job.origins.drain(..).enumerate() {
                if keep(origin) {
                    store.stage_key(job.children.key(place));
                }
            }
            work = job.ids.len();
            workers.recycle(job);
        }
        own.iter().for_each(|&id| store.states().prefetch(id as usize));
        for batch in own.chunks(R::BATCH) {
            batch.iter().for_each(|&id| _ = expander.load(store.states(), id));
            expander.expand_with(
                *is_guided,
                &mut meter.left_out,
                |place, step, next, cost, estimate| {
                    if keep(Origin { parent: batch[place], step, cost, estimate }) {
                        store.stage(next);
                    }
                },
            )?;
        }
        own.clear();
        // A guided state may take a hundred times as long as another.
        meter.proceed(work as u64 * if *is_guided { 16 } else { 1 } + Expander::<R>::OVERHEAD)
    }
}
