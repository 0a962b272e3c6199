//! The pass forward, which finds the nodes and edges, and counts the paths to each node.

use super::adder::Adder;
use super::arrivals::{Arrivals, Skylines, Waiting};
use super::skyline::Skyline;
use super::{AHEAD, Edge, Effect, Node, Sweep};
use crate::odds::Effort;
use crate::odds::count::Tally;
use kletka_search::{Limit, Meter, cpu};

/// The work of finding a skyline among those met, in the units of [`Effort`].
const WORK_PER_EDGE: u64 = 16;

/// Makes room for `more` items. A table that has proved long gets `room` bytes at once. Doubling it
/// from there would copy it, and meet each of its small pages anew, which takes a quarter of a count's
/// time.
#[inline(always)]
fn reserve<T>(
    table: &mut Vec<T>,
    more: usize,
    room: usize,
    meter: &mut Meter,
) -> Result<(), Limit> {
    if table.capacity() - table.len() >= more {
        return Ok(());
    }
    let is_due =
        (room / 32..room).contains(&size_of_val(&table[..])) && meter.memory_left() > 8 * room;
    let whole = if is_due { cpu::aligned_capacity::<T>(room / size_of::<T>()) } else { 0 };
    meter.reserve(table, more.max(whole.saturating_sub(table.len())))
}

const ROOM_FOR_COUNTS: usize = 15 << 20;
const ROOM_FOR_EDGES: usize = 3 << 20;

impl<A: Adder> Sweep<'_, A> {
    #[inline(always)]
    pub(super) fn fill(&mut self, effort: &mut Effort) -> Result<(), Limit> {
        let (first, end) = (self.front.next_cell(&self.front.start), self.front.cells());
        let (mut arrivals, mut waiting) = (Arrivals::default(), vec![Waiting::EMPTY; end + 1]);
        let (mut skylines, mut room) = (Skylines::default(), Vec::new());
        let sum = A::aligned_lines(&mut room, self.tallies, &mut effort.meter)?;
        for cell in first..=end {
            let known = (&skylines, &self.front);
            arrivals.sort(waiting[cell], &mut self.edges, known, &mut effort.meter)?;
            let made = arrivals.made().len() + 1;
            if skylines.kept.capacity() - skylines.kept.len() < made {
                let oldest = waiting[cell + 1..].iter().filter_map(|it| it.oldest(&self.edges));
                skylines.forget_before(oldest.min().unwrap_or(self.nodes.len()));
                // With room to spare, it is a while until the next time.
                let more = made + skylines.kept.len() / 4;
                effort.meter.reserve(&mut skylines.kept, more)?;
            }
            effort.meter.reserve(&mut self.nodes, made)?;
            skylines.kept.extend(arrivals.made());
            skylines.kept.extend((cell == first).then_some(self.front.start));
            let mut incoming = &arrivals.edges[..];
            for skyline in &skylines.kept[self.nodes.len() - skylines.first..] {
                let node = self.gather(&mut incoming, sum, effort)?;
                self.nodes.push(node);
                if cell < end {
                    self.branch(cell, (node, skyline), &mut waiting, &mut effort.meter)?;
                } else if node.tallies().contains(&(self.tallies - 1)) {
                    self.fleets = self.counts[node.place_of(self.tallies - 1)];
                }
            }
        }
        arrivals.release(&mut effort.meter);
        effort.meter.release(skylines.kept);
        effort.meter.release(room);
        Ok(())
    }

    /// Adds an edge for each way to decide the next cell of the last node.
    #[inline(always)]
    fn branch(
        &mut self,
        cell: usize,
        (node, skyline): (Node, &Skyline),
        waiting: &mut [Waiting],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (steps, source) = (self.front.steps_at(cell), self.nodes.len() as u32 - 1);
        u32::try_from(self.edges.len() + steps.len()).map_err(|_| Limit::States)?;
        reserve(&mut self.edges, steps.len(), ROOM_FOR_EDGES, meter)?;
        let effects = self.front.steps[steps.clone()].iter().zip(&self.effects[steps.clone()]);
        for (number, (step, effect)) in steps.zip(effects) {
            let has_spare = || {
                self.spare[effect.spare..][node.tallies()].iter().any(|&it| it != A::Count::ZERO)
            };
            if skyline.is_under(&step.ceiling) && has_spare() {
                let next = self.front.next_cell(&skyline.raised(&step.shadow));
                let target = waiting[next].add(self.edges.len() as u32);
                self.edges.push(Edge { source, target, step: number as u32 });
            }
        }
        Ok(())
    }

    /// Takes the edges to the next node from the start of a list, and adds up the paths along them.
    /// `lines` is all zeros before and after.
    #[inline(always)]
    fn gather(
        &mut self,
        incoming: &mut &[Edge],
        lines: &mut [A::Line],
        effort: &mut Effort,
    ) -> Result<Node, Limit> {
        let (adder, mut low, mut high, mut work) = (self.adder, self.tallies, 0, 0);
        if self.nodes.is_empty() {
            (A::as_counts(lines)[0], low, high) = (A::Count::ONE, 0, 1);
        }
        while let [edge, later @ ..] = *incoming
            && edge.target as usize == self.nodes.len()
        {
            *incoming = later;
            if let Some(soon) = later.get(AHEAD) {
                self.prefetch(soon.source);
            }
            let source = self.nodes[edge.source as usize];
            let Effect { shift, spare, doublings } = self.effects[edge.step as usize];
            let to = source.tallies().start + shift..self.tallies.min(source.tallies().end + shift);
            (low, high) = (low.min(to.start), high.max(to.end));
            work += WORK_PER_EDGE + (to.len() * size_of::<A::Count>() / 64) as u64;
            // Each line of the sum is always written whole, so the processor can pass it straight on.
            let sum = &mut lines[to.start / A::LINE..to.end.div_ceil(A::LINE)];
            let first = to.start / A::LINE * A::LINE;
            let paths = A::lines(&self.counts, source.place_of(first) - shift, sum.len());
            let spare = A::lines(&self.spare, spare + first - shift, sum.len());
            let fringes = self.fringes(&to);
            // Each gets a loop of its own, so that the usual one has no test.
            match doublings {
                0 => pass_on(adder, sum, [paths, spare], fringes, 0),
                _ => pass_on(adder, sum, [paths, spare], fringes, doublings),
            }
        }
        effort.spend(work)?;

        let (sum, is_zero) =
            (&mut A::as_counts(lines)[low..high], |it: &&A::Count| **it == A::Count::ZERO);
        let leading = sum.iter().take_while(is_zero).count();
        let len = sum.len() - leading - sum[leading..].iter().rev().take_while(is_zero).count();
        // The table always ends in a line of zeros.
        let at = self.counts.len() - A::LINE;
        self.counts.truncate(at);
        reserve(&mut self.counts, len + A::LINE, ROOM_FOR_COUNTS, &mut effort.meter)?;
        self.counts.extend_from_slice(&sum[leading..][..len]);
        self.counts.extend((0..A::LINE).map(|_| A::Count::ZERO));
        sum.fill(A::Count::ZERO);
        Ok(Node { at, lowest: (low + leading) as u32, len: len as u32 })
    }
}

/// Adds the paths along an edge to `sum`, which is not empty.
#[inline(always)]
fn pass_on<A: Adder>(
    adder: A,
    sum: &mut [A::Line],
    [paths, spare]: [&[A::Line]; 2],
    [mut kept, kept_of_last]: [A::Line; 2],
    doublings: usize,
) {
    let last = sum.len() - 1;
    for ((sum, &paths), &spare) in sum[..last].iter_mut().zip(paths).zip(spare) {
        *sum = adder.add(*sum, adder.double(adder.mask(adder.mask(paths, spare), kept), doublings));
        kept = A::ones();
    }
    let paths = adder.mask(adder.mask(paths[last], spare[last]), adder.mask(kept, kept_of_last));
    sum[last] = adder.add(sum[last], adder.double(paths, doublings));
}
