#![doc = include_str!("../README.md")]

mod anytime;
mod assignment;
mod best_first;
mod bfs;
mod both_ends;
mod budget;
mod classes;
mod crew;
mod dijkstra;
mod edges;
mod expander;
mod front;
pub mod graph;
mod job;
mod meter;
mod pool;
mod radix;
mod recent;
mod rules;
mod store;
#[cfg(test)]
mod tests;
mod verdict;
mod workers;

/// Parts for a search that is tuned to one puzzle, or made of several searches.
pub mod tuned {
    pub use crate::anytime::{Anytime, Best, anytime, shorten};
    pub use crate::assignment::Assignment;
    pub use crate::best_first::{Arrival, Frontier, best_first};
    pub use crate::bfs::par_bfs;
    pub use crate::both_ends::from_both_ends;
    pub use crate::classes::Classes;
    #[doc(inline)]
    pub use crate::cpu;
    pub use crate::dijkstra::{par_astar, strict_astar};
    pub use crate::meter::{Meter, Metered, Watch};
}

#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub use meter::{Meter, Metered, Watch};

pub use budget::{Budget, Limit, Progress};
pub use rules::{BatchRules, Estimate, Expansion, Rules, SharedRules};
pub use store::{Dense, Hashed, Packed, Padded, Store};
pub use verdict::{Outcome, Verdict};

use expander::Expander;

/// The search algorithms, and the buffers that they keep from one call to the next.
///
/// Reuse one `Search` for many small problems, so that only the first allocates.
#[derive(Debug, Default)]
pub struct Search<S> {
    store: S,
    /// For each staged successor, the state it came from.
    origins: Vec<u32>,
    parents: bfs::Parents,
    ways: front::Ways,
}

/// How many successors are staged before they are looked up. Looking up many at once lets
/// their cache misses overlap.
const LOOKUPS: usize = 192;

impl<S: Default> Search<S> {
    /// A search that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S> Search<S> {
    /// Runs one algorithm within a budget.
    fn run<T, M>(
        &mut self,
        budget: &Budget,
        algorithm: impl FnOnce(&mut Self, &mut Meter) -> Metered<M>,
    ) -> Outcome<Vec<M>>
    where
        S: Store<T>,
    {
        // What earlier searches left allocated counts against this one, so a large one's
        // buffers are dropped rather than left to starve its successor.
        if self.bytes() > budget.memory() / 2 {
            *self = Self::default();
        }
        Meter::run(budget, |meter| algorithm(self, meter))
    }

    /// Leaves the start alone in the store. `recall` says whether the algorithm needs the numbers
    /// of states that it meets again.
    fn restart<'a, R: BatchRules<Store = S>>(
        &mut self,
        rules: &'a R,
        recall: bool,
        meter: &mut Meter,
    ) -> Result<Expander<'a, R>, Limit>
    where
        S: Store<R::State>,
    {
        meter.claim(self.bytes() + rules.scratch_bytes())?;
        self.store.restart(&rules.initial(), recall, meter)?;
        Ok(Expander::new(rules, meter.watch()))
    }

    fn bytes<T>(&self) -> usize
    where
        S: Store<T>,
    {
        self.store.bytes() + self.parents.bytes() + self.ways.bytes()
    }
}

/// The bytes that a vector has allocated.
fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
