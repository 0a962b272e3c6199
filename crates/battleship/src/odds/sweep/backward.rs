//! The pass back, in which each node's paths give way to its ways to finish.
//!
//! The ways for a tally that no path has are never used: they are multiplied by zero, or passed back to
//! other such tallies. So ways may be read past their ends, whatever lies there. They are stored a line
//! further on than the paths were, which leaves room for zeros after the paths of the node before.

use bytemuck::Zeroable;

use super::adder::Adder;
use super::{AHEAD, Effect, Sweep};
use crate::odds::Effort;
use crate::odds::count::Tally;
use kletka_search::Limit;

impl<A: Adder> Sweep<'_, A> {
    /// The fleets that take each step that places a ship. There must be some fleet.
    #[inline(always)]
    pub(super) fn backward(&mut self, effort: &mut Effort) -> Result<Vec<A::Count>, Limit> {
        let mut uses = vec![A::Line::zeroed(); self.front.steps.len()];
        let mut room = Vec::new();
        let sum = A::aligned_lines(&mut room, self.tallies, &mut effort.meter)?;
        let (adder, stored) = (self.adder, self.counts.len());
        effort.meter.lengthen(&mut self.counts, stored + 2 * (self.tallies + A::LINE))?;
        let (end, nodes) = self.nodes.split_last().expect("the fleets end there");
        self.counts[end.at..].fill(A::Count::ZERO);
        self.counts[A::LINE + end.place_of(self.tallies - 1)] = A::Count::ONE;

        let mut edges = self.edges.iter().rev().peekable();
        let mut edges_soon = self.edges.iter().rev().skip(AHEAD);
        for (number, &node) in nodes.iter().enumerate().rev() {
            let (lowest, sum) =
                (node.lowest as usize, &mut sum[..(node.len as usize).div_ceil(A::LINE)]);
            self.prefetch(number.wrapping_sub(AHEAD) as u32);
            let (paths, mut work) = (A::lines(&self.counts, node.at, sum.len()), 0);
            while let Some(edge) = edges.next_if(|edge| edge.source as usize == number) {
                if let Some(soon) = edges_soon.next() {
                    self.prefetch(soon.target);
                }
                let target = self.nodes[edge.target as usize];
                let Effect { shift, spare, doublings } = self.effects[edge.step as usize];
                work += 4 + (node.len as usize * size_of::<A::Count>() / 64) as u64;
                let onward = A::LINE + target.place_of(lowest + shift);
                let ways = A::lines(&self.counts, onward, sum.len());
                let spare = A::lines(&self.spare, spare + lowest, sum.len());
                if self.front.steps[edge.step as usize].placement.is_none() {
                    for (sum, &ways) in sum.iter_mut().zip(ways) {
                        *sum = adder.add(*sum, ways);
                    }
                    continue;
                }
                let through = &mut uses[edge.step as usize];
                // Each gets a loop of its own, so that the usual one has no test.
                *through = match doublings {
                    0 => pass_back(adder, sum, [paths, ways, spare], 0, *through),
                    _ => pass_back(adder, sum, [paths, ways, spare], doublings, *through),
                };
            }
            effort.spend(work)?;
            let (zeros, ways) = self.counts[node.at..].split_at_mut(A::LINE);
            zeros.fill(A::Count::ZERO);
            ways[..node.len as usize].copy_from_slice(&A::as_counts(sum)[..node.len as usize]);
            sum.fill(A::Line::zeroed());
        }
        Ok(A::as_counts(&mut uses)
            .chunks(A::LINE)
            .map(|line| line.iter().fold(A::Count::ZERO, |all, &some| all + some))
            .collect())
    }
}

/// Adds the ways along an edge to `sum`, and the fleets that take it to `through`.
#[inline(always)]
fn pass_back<A: Adder>(
    adder: A,
    sum: &mut [A::Line],
    [paths, ways, spare]: [&[A::Line]; 3],
    doublings: usize,
    mut through: A::Line,
) -> A::Line {
    for (((sum, &paths), &ways), &spare) in sum.iter_mut().zip(paths).zip(ways).zip(spare) {
        let ways = adder.double(adder.mask(ways, spare), doublings);
        (*sum, through) = (adder.add(*sum, ways), adder.add(through, adder.multiply(paths, ways)));
    }
    through
}
