//! Sorting the edges that lead to one cell by the skyline that they make.

use bytemuck::Zeroable;

use super::skyline::{Front, Skyline};
use super::{AHEAD, Edge, NONE};
use kletka_search::{Limit, Meter, cpu};

/// The edges to the skylines whose next cell is the same. Until they are sorted, each has the one
/// before it in place of its target.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    oldest: u32,
    newest: u32,
    count: u32,
}

impl Waiting {
    pub(super) const EMPTY: Self = Self { oldest: NONE, newest: NONE, count: 0 };

    /// Adds an edge by its number, and returns what stands in for its target.
    #[inline(always)]
    pub(super) fn add(&mut self, edge: u32) -> u32 {
        (self.oldest, self.count) = (self.oldest.min(edge), self.count + 1);
        std::mem::replace(&mut self.newest, edge)
    }

    /// The first node that any of them comes from.
    pub(super) fn oldest(&self, edges: &[Edge]) -> Option<usize> {
        edges.get(self.oldest as usize).map(|edge| edge.source as usize)
    }
}

/// The skylines of the newest nodes. One is needed until all the edges from it have been sorted.
#[derive(Default)]
pub(super) struct Skylines {
    /// The node that has the first of them.
    pub(super) first: usize,
    pub(super) kept: Vec<Skyline>,
}

impl Skylines {
    pub(super) fn forget_before(&mut self, node: usize) {
        self.kept.drain(..node - self.first);
        self.first = node;
    }
}

/// The same small tables serve each cell in turn, so they stay in the cache.
#[derive(Default)]
pub(super) struct Arrivals {
    /// The edges, by target.
    pub(super) edges: Vec<Edge>,
    /// The edges from the newest, and the skyline that each makes.
    unsorted: Vec<Unsorted>,
    skylines: Vec<Skyline>,
    /// For each target, the first of those that leads to it.
    newest: Vec<u32>,
    /// For each such first one, how many edges make its skyline, and then where the next of them goes.
    places: Vec<u32>,
    /// The first ones, by the hash of their skylines.
    table: Vec<u32>,
}

#[derive(Clone, Copy, Zeroable)]
struct Unsorted {
    edge: u32,
    /// The first in the list that makes the same skyline.
    first: u32,
}

impl Arrivals {
    /// Gives some edges their targets: new nodes, after those whose skylines are `known`, in the order of
    /// their newest edges.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        waiting: Waiting,
        edges: &mut [Edge],
        (known, front): (&Skylines, &Front),
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (count, mut next) = (waiting.count as usize, waiting.newest);
        let slots = (2 * count).next_power_of_two();
        meter.lengthen(&mut self.skylines, count)?;
        meter.lengthen(&mut self.edges, count)?;
        meter.lengthen(&mut self.unsorted, count)?;
        meter.lengthen(&mut self.places, count)?;
        meter.lengthen(&mut self.newest, count)?;
        meter.lengthen(&mut self.table, slots)?;
        let (skylines, table) = (&mut self.skylines[..count], &mut self.table[..slots]);
        let (unsorted, places) = (&mut self.unsorted[..count], &mut self.places[..count]);
        table.fill(NONE);
        places.fill(0);

        // Short loops, each with one kind of wait, overlap their waits better than one long loop.
        for (unsorted, skyline) in unsorted.iter_mut().zip(&mut *skylines) {
            let Edge { source, step, target: earlier } = edges[next as usize];
            // The list cannot be read ahead, but it runs down through both tables in short steps.
            cpu::prefetch(edges, (next as usize).wrapping_sub(8 * AHEAD));
            let source = source as usize - known.first;
            cpu::prefetch(&known.kept, source.wrapping_sub(2 * AHEAD));
            *skyline = known.kept[source].raised(&front.steps[step as usize].shadow);
            (unsorted.edge, next) = (next, earlier);
        }
        for (own, skyline) in skylines.iter().enumerate() {
            let mut slot = skyline.hash() & (slots - 1);
            // An empty slot leads to the skyline itself, so that one test serves new ones and old.
            let first = loop {
                let first = own.min(table[slot] as usize);
                if skylines[first] == *skyline {
                    break first as u32;
                }
                slot = (slot + 1) & (slots - 1);
            };
            (table[slot], unsorted[own].first) = (first, first);
        }
        for unsorted in &*unsorted {
            places[unsorted.first as usize] += 1;
        }

        // The table is free again, and takes the target of each edge that is the first with its skyline.
        let (nodes, mut before, mut made) = (known.first + known.kept.len(), 0, 0);
        for own in (0..count).rev() {
            let edges = std::mem::replace(&mut places[own], before);
            (table[own], self.newest[made]) = ((nodes + made) as u32, own as u32);
            (before, made) = (before + edges, made + usize::from(edges > 0));
        }
        for &Unsorted { edge, first } in &*unsorted {
            let (edge, place) = (&mut edges[edge as usize], &mut places[first as usize]);
            let target = table[first as usize];
            (self.edges[*place as usize], edge.target) = (Edge { target, ..*edge }, target);
            *place += 1;
        }
        self.newest.truncate(made);
        self.edges.truncate(count);
        Ok(())
    }

    /// The skylines of the targets, in order.
    #[inline(always)]
    pub(super) fn made(&self) -> impl ExactSizeIterator<Item = Skyline> {
        self.newest.iter().map(|&first| self.skylines[first as usize])
    }

    pub(super) fn release(self, meter: &mut Meter) {
        meter.release(self.skylines);
        meter.release(self.edges);
        meter.release(self.unsorted);
        meter.release(self.places);
        meter.release(self.newest);
        meter.release(self.table);
    }
}
