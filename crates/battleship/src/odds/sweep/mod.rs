//! Counting by sweeping the board, which suits many ships on a narrow or crowded one.
//!
//! Each [`Skyline`] that the sweep meets is a node, and each way to decide its next cell is an
//! edge, so a fleet is a path. A node holds a vector: the number of paths to it for each *tally*,
//! that is, each combination of how many ships of each length they have used. A tally is a number
//! with a digit for each length, so placing a ship shifts the vector.
//!
//! The pass forward gives the number of fleets. The pass back finds the ways to finish from each
//! node, and ways to an edge times ways on from it are the fleets that use its placement.
//!
//! On a board with no shots, one ship is placed only up to symmetry. Laid along the front, it adds
//! few skylines, and kept to the far half, it leaves the vectors of the near half half as long.

mod adder;
mod arrivals;
mod backward;
mod forward;
mod skyline;

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::Wrapping;
use std::ops::Range;

use bytemuck::Zeroable;
use pulp::{Simd, WithSimd};
use ruint::aliases::U256;

use super::Effort;
use super::candidates::{Candidates, Totals};
use super::count::{Tally, Widest};
use super::symmetry::Symmetry;
use adder::{Adder, Singly, Vectors};
use kletka_core::dice::Dice;
use kletka_search::Limit;
use kletka_search::cpu;
use skyline::Front;

const NONE: u32 = u32::MAX;

/// How many edges or nodes before its turn a vector is fetched.
const AHEAD: usize = 8;

/// A finished pass forward.
pub(super) trait Swept {
    fn fleets(&self) -> Widest;

    /// Makes the pass back.
    fn totals(self: Box<Self>, effort: &mut Effort) -> Result<Totals, Limit>;

    /// The placements of a fleet drawn uniformly. There must be one.
    fn draw(&self, dice: &mut Dice) -> Vec<usize>;
}

/// Makes both passes.
pub(super) fn totals(candidates: &Candidates, effort: &mut Effort) -> Result<Totals, Limit> {
    let lone = candidates.groups.iter().find(|group| group.ships == 1);
    let Some(lone) = lone.filter(|_| candidates.untouched) else {
        return sweep(candidates, effort)?.totals(effort);
    };
    let symmetry = Symmetry::of(candidates, |number| {
        let [first, last] = candidates.placements[number].ends();
        (last.y - first.y, Reverse((first.x + first.y, first.y)))
    });
    let weight =
        |number| if lone.placements.contains(&number) { symmetry.images(number) } else { 1 };
    let Totals { fleets, covering } = weighted(candidates, &weight, effort)?.totals(effort)?;
    Ok(Totals { fleets, covering: symmetry.average(&covering) })
}

/// Makes the pass forward, with a path for each fleet.
pub(super) fn sweep<'a>(
    candidates: &'a Candidates,
    effort: &mut Effort,
) -> Result<Box<dyn Swept + 'a>, Limit> {
    weighted(candidates, &|_| 1, effort)
}

/// How many placements each one counts for: none, or a power of two.
type Weight<'a> = &'a dyn Fn(usize) -> u128;

/// Makes the pass forward, in the narrowest integers that are sure to suffice. With no vectors, those
/// have at least 128 bits.
fn weighted<'a>(
    candidates: &'a Candidates,
    weight: Weight,
    effort: &mut Effort,
) -> Result<Box<dyn Swept + 'a>, Limit> {
    // No count, even of part of a fleet, passes the ways to choose placements with no regard to
    // clashes.
    let bits = candidates.groups.iter().flat_map(|group| {
        let placements = group.placements.len();
        (0..group.ships.min(placements / 2))
            .map(move |k| ((placements - k) as f64 / (k + 1) as f64).log2())
    });
    let bits: f64 = bits.sum();
    if bits < 63.9
        && let Some(swept) = cpu::with_widest_vectors(InVectors { candidates, weight, effort })
    {
        return swept;
    }
    match bits {
        ..127.9 => {
            Sweep::forward(Singly::<Wrapping<u128>>(PhantomData), candidates, weight, effort)
        }
        ..255.9 => Sweep::forward(Singly::<U256>(PhantomData), candidates, weight, effort),
        _ => Sweep::forward(Singly::<Widest>(PhantomData), candidates, weight, effort),
    }
}

/// The pass forward in 64-bit counts.
struct InVectors<'a, 'b, 'c> {
    candidates: &'a Candidates<'a>,
    weight: Weight<'b>,
    effort: &'b mut Effort<'c>,
}

impl<'a> WithSimd for InVectors<'a, '_, '_> {
    type Output = Result<Box<dyn Swept + 'a>, Limit>;

    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        Sweep::forward(Vectors(simd), self.candidates, self.weight, self.effort)
    }
}

/// What a step does to the paths that take it.
#[derive(Clone, Copy)]
struct Effect {
    /// What it adds to their tally.
    shift: usize,
    /// Where in [`Sweep::spare`] it has an entry for the first tally.
    spare: usize,
    /// How many times it doubles them.
    doublings: usize,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where its vector is stored. Zeros at either end are left out.
    at: usize,
    lowest: u32,
    len: u32,
}

impl Node {
    #[inline(always)]
    fn tallies(self) -> Range<usize> {
        self.lowest as usize..(self.lowest + self.len) as usize
    }

    /// Where its count for a tally is stored, or would be.
    #[inline(always)]
    fn place_of(self, tally: usize) -> usize {
        self.at + tally - self.lowest as usize
    }
}

/// Edges are stored in the order of their sources.
#[derive(Clone, Copy, Zeroable)]
struct Edge {
    source: u32,
    target: u32,
    step: u32,
}

/// A node's vector is worked on in whole lines of the adder's, with no loop for what is left over. So a
/// line may run into a neighbour's counts, or into the zeros around the parts of `spare`.
struct Sweep<'a, A: Adder> {
    adder: A,
    candidates: &'a Candidates<'a>,
    front: Front,
    tallies: usize,
    /// For each step.
    effects: Vec<Effect>,
    /// For no ship and then for each group afloat, all ones for each tally that has such a ship to
    /// spare, and otherwise zero.
    spare: Vec<A::Count>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    counts: Vec<A::Count>,
    /// Paths that place the whole fleet. If there are any, the last node is their end.
    fleets: A::Count,
}

impl<'a, A: Adder> Sweep<'a, A> {
    fn new(
        adder: A,
        candidates: &'a Candidates,
        weight: Weight,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        let afloat: Vec<_> = candidates.groups.iter().take_while(|group| !group.sunk).collect();
        let tallies =
            afloat.iter().try_fold(1, |n: u32, group| n.checked_mul(group.ships as u32 + 1));
        let tallies = tallies.ok_or(Limit::Memory)? as usize;
        let mut spare = effort.meter.zeros(A::LINE + (afloat.len() + 1) * (tallies + A::LINE))?;
        let start_of = |digit: usize| A::LINE + digit * (tallies + A::LINE);
        spare[start_of(0)..][..tallies].fill(!A::Count::ZERO);
        let (mut shifts, mut shift) = (vec![0], tallies);
        for (digit, group) in (1..).zip(&afloat) {
            shift /= group.ships + 1;
            for block in spare[start_of(digit)..][..tallies].chunks_mut(shift * (group.ships + 1)) {
                block[..group.ships * shift].fill(!A::Count::ZERO);
            }
            shifts.push(shift);
        }
        let front = Front::new(candidates, |placement| weight(placement) > 0);
        let effects = front.steps.iter().map(|step| {
            // A sunk ship needs no digit: one placement or another must cover the cell that sank it.
            let group = step.placement.map(|placement| candidates.group_of[placement]);
            let digit = group.filter(|&group| group < afloat.len()).map_or(0, |group| group + 1);
            let doublings = step.placement.map_or(1, weight).ilog2() as usize;
            Effect { shift: shifts[digit], spare: start_of(digit), doublings }
        });
        let (effects, counts) = (effects.collect(), effort.meter.zeros(tallies + 2 * A::LINE)?);
        let (nodes, edges, fleets) = (Vec::new(), Vec::new(), A::Count::ZERO);
        Ok(Self { adder, candidates, front, tallies, effects, spare, nodes, edges, counts, fleets })
    }

    fn forward(
        adder: A,
        candidates: &'a Candidates,
        weight: Weight,
        effort: &mut Effort,
    ) -> Result<Box<dyn Swept + 'a>, Limit> {
        let mut sweep = Self::new(adder, candidates, weight, effort)?;
        adder.run(
            #[inline(always)]
            || sweep.fill(effort),
        )?;
        Ok(Box::new(sweep))
    }

    /// Starts to fetch a node's vector, or as much of a long one as there is time for.
    #[inline(always)]
    fn prefetch(&self, node: u32) {
        const CACHE_LINES: usize = 6;
        if let Some(node) = self.nodes.get(node as usize) {
            let step = (64 / size_of::<A::Count>()).max(1);
            (0..CACHE_LINES).for_each(|nth| cpu::prefetch(&self.counts, node.at + nth * step));
        }
    }

    /// Masks for the first and the last of the lines that hold some tallies, which keep only those.
    #[inline(always)]
    fn fringes(&self, tallies: &Range<usize>) -> [A::Line; 2] {
        // The first part of `spare` is ones between zeros.
        let kept_of_last = (tallies.end - 1) % A::LINE + 1;
        let starts = [A::LINE - tallies.start % A::LINE, A::LINE + self.tallies - kept_of_last];
        [A::lines(&self.spare, starts[0], 1)[0], A::lines(&self.spare, starts[1], 1)[0]]
    }

    /// The paths to an edge's source that it takes to `tally`, and the tally that they have.
    fn paths_along(&self, edge: Edge, tally: usize) -> Option<(Widest, usize)> {
        let (source, effect) = (self.nodes[edge.source as usize], self.effects[edge.step as usize]);
        let before = tally.checked_sub(effect.shift).filter(|it| source.tallies().contains(it))?;
        let paths = self.counts[source.place_of(before)] & self.spare[effect.spare + before];
        Some((paths.widen(), before))
    }
}

impl<A: Adder> Swept for Sweep<'_, A> {
    fn fleets(&self) -> Widest {
        self.fleets.widen()
    }

    fn totals(mut self: Box<Self>, effort: &mut Effort) -> Result<Totals, Limit> {
        let mut uses = vec![Widest::ZERO; self.candidates.placements.len()];
        if self.fleets != A::Count::ZERO {
            let by_step = self.adder.run(
                #[inline(always)]
                || self.backward(effort),
            )?;
            for (step, fleets) in self.front.steps.iter().zip(by_step) {
                step.placement.into_iter().for_each(|placement| uses[placement] = fleets.widen());
            }
        }
        Ok(Totals { fleets: self.fleets(), covering: self.candidates.covering(&uses) })
    }

    fn draw(&self, dice: &mut Dice) -> Vec<usize> {
        let fleets = self.fleets();
        let unused_bits = Widest::BITS - fleets.bit_len();
        let rolls =
            std::iter::repeat_with(|| Widest::from_limbs(std::array::from_fn(|_| dice.roll())));
        let rank = rolls.map(|roll| roll >> unused_bits).find(|&rank| rank < fleets);
        let mut rank = rank.expect("the rolls never end");

        // Walks back along the path of that rank.
        let (mut node, mut tally) = (self.nodes.len() as u32 - 1, self.tallies - 1);
        let mut placements = Vec::new();
        for &edge in self.edges.iter().rev() {
            if edge.target != node {
                continue;
            }
            let (paths, before) = self.paths_along(edge, tally).unwrap_or_default();
            if rank < paths {
                placements.extend(self.front.steps[edge.step as usize].placement);
                (node, tally) = (edge.source, before);
            } else {
                rank -= paths;
            }
        }
        placements
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Reply, Rules, Touch};
    use kletka_search::Budget;

    #[test]
    fn lines_of_any_width_count_and_draw_as_single_counts_do() {
        fn outcome(adder: impl Adder, candidates: &Candidates) -> String {
            let budget = Budget::default();
            let effort = &mut Effort::new(&budget).unwrap();
            let swept = Sweep::forward(adder, candidates, &|_| 1, effort).unwrap();
            let drawn = (!swept.fleets().is_zero()).then(|| swept.draw(&mut Dice::new(1)));
            let Totals { fleets, covering } = swept.totals(effort).unwrap();
            format!("{fleets} {covering:?} {drawn:?}")
        }
        let mut rng = fastrand::Rng::with_seed(9);
        for _ in 0..60 {
            let ships = Vec::from_iter((0..rng.usize(1..8)).map(|_| rng.usize(1..4)));
            let touch = rng.choice([Touch::Yes, Touch::Corners, Touch::No]).unwrap();
            let Ok(rules) = Rules::new(rng.usize(3..6), rng.usize(3..9), &ships, touch) else {
                continue;
            };
            let misses = rules.cells().filter(|_| rng.u8(..8) == 0).map(|cell| (cell, Reply::Miss));
            let candidates = Candidates::new(&rules, &Vec::from_iter(misses));
            let plain = outcome(Singly::<Wrapping<u128>>(PhantomData), &candidates);
            assert_eq!(outcome(Vectors(pulp::Scalar), &candidates), plain, "{rules:?}");
            assert_eq!(outcome(Vectors(pulp::Scalar128b), &candidates), plain, "{rules:?}");
            assert_eq!(outcome(Vectors(pulp::Scalar256b), &candidates), plain, "{rules:?}");
            assert_eq!(outcome(Vectors(pulp::Scalar512b), &candidates), plain, "{rules:?}");
        }
    }
}
