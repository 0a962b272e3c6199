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

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use ruint::aliases::U256;

use super::Effort;
use super::candidates::{Candidates, Totals};
use super::count::{Tally, Widest};
use super::skyline::{Front, Skyline};
use super::symmetry::Symmetry;
use kletka_core::dice::Dice;
use kletka_search::Limit;
use kletka_search::cpu;

const NONE: u32 = u32::MAX;

/// How many edges before its turn a vector is prefetched.
const AHEAD: usize = 8;

/// The work of finding a skyline among those met, in the units of [`Effort`].
const WORK_PER_EDGE: u64 = 16;

/// The memory that a skyline takes while it waits, with the spare room of its table.
const BYTES_WAITING: usize = 3 * size_of::<(Skyline, u32)>();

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

/// Makes the pass forward, in the narrowest integers that are sure to suffice.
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
    Ok(match bits.sum::<f64>() {
        ..63.9 => Box::new(Sweep::<u64>::forward(candidates, weight, effort)?),
        ..127.9 => Box::new(Sweep::<u128>::forward(candidates, weight, effort)?),
        ..255.9 => Box::new(Sweep::<U256>::forward(candidates, weight, effort)?),
        _ => Box::new(Sweep::<Widest>::forward(candidates, weight, effort)?),
    })
}

/// The room to make at once, some 16 MiB, in a table that has proved long. Doubling it from there
/// would copy it, and meet each of its small pages anew, which takes a quarter of a count's time.
#[inline(always)]
fn extra_room<T>(table: &Vec<T>, memory_left: usize) -> usize {
    const LONG: usize = 1 << 19;
    const ROOM: usize = 15 << 20;
    let is_due = size_of_val(&table[..]) > LONG && table.capacity() * size_of::<T>() < ROOM;
    if is_due && memory_left > 8 * ROOM {
        cpu::aligned_capacity::<T>(ROOM / size_of::<T>()) - table.len()
    } else {
        0
    }
}

/// What a step does to a tally.
struct Shift<T> {
    by: usize,
    /// All ones for each tally that has such a ship to spare, and otherwise zero.
    spare: Vec<T>,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where its vector is stored. Zeros at either end are left out.
    at: usize,
    lowest: u32,
    len: u32,
    /// The newest edge that leads here.
    incoming: u32,
}

impl Node {
    /// The tallies of this node that a shift takes into those of `target`.
    #[inline(always)]
    fn reaching(self, by: usize, target: Range<usize>) -> Range<usize> {
        let start = self.tallies().start.max(target.start.saturating_sub(by));
        start..self.tallies().end.min(target.end.saturating_sub(by)).max(start)
    }

    #[inline(always)]
    fn tallies(self) -> Range<usize> {
        self.lowest as usize..(self.lowest + self.len) as usize
    }

    /// Where the counts for some of its tallies are stored.
    #[inline(always)]
    fn stored(self, tallies: &Range<usize>) -> Range<usize> {
        let start = self.at + tallies.start - self.lowest as usize;
        start..start + tallies.len()
    }
}

/// Edges are stored in the order of their sources.
#[derive(Clone, Copy)]
struct Edge {
    source: u32,
    /// [`NONE`] if no path gets through.
    target: u32,
    step: u32,
    /// The edge before it with the same target.
    sibling: u32,
}

struct Sweep<'a, T> {
    candidates: &'a Candidates<'a>,
    front: Front,
    tallies: usize,
    /// The first changes nothing; then one for each group afloat.
    shifts: Vec<Shift<T>>,
    /// For each step, which shift it makes.
    shift_of: Vec<usize>,
    /// For each step, how many times it doubles its paths.
    doublings: Vec<usize>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    counts: Vec<T>,
    /// Paths that place the whole fleet. If there are any, the last node is their end.
    fleets: T,
}

impl<'a, T: Tally> Sweep<'a, T> {
    fn new(candidates: &'a Candidates, weight: Weight, effort: &mut Effort) -> Result<Self, Limit> {
        let afloat: Vec<_> = candidates.groups.iter().take_while(|group| !group.sunk).collect();
        let tallies =
            afloat.iter().try_fold(1, |n: u32, group| n.checked_mul(group.ships as u32 + 1));
        let tallies = tallies.ok_or(Limit::Memory)? as usize;
        effort.meter.claim(tallies.saturating_mul(size_of::<T>() * (afloat.len() + 2)))?;
        let mut shifts = vec![Shift { by: 0, spare: vec![!T::ZERO; tallies] }];
        let mut by = tallies;
        for group in &afloat {
            by /= group.ships + 1;
            let used = (0..tallies).map(|tally| tally / by % (group.ships + 1));
            let spare = used.map(|used| if used < group.ships { !T::ZERO } else { T::ZERO });
            shifts.push(Shift { by, spare: spare.collect() });
        }
        let front = Front::new(candidates, |placement| weight(placement) > 0);
        // A sunk ship needs no digit: one placement or another must cover the cell that sank it.
        let shift_of = front.steps.iter().map(|step| {
            let group = step.placement.map(|placement| candidates.group_of[placement]);
            group.filter(|&group| group < afloat.len()).map_or(0, |group| group + 1)
        });
        let shift_of = shift_of.collect();
        let doublings =
            front.steps.iter().map(|step| step.placement.map_or(1, weight).ilog2() as usize);
        let doublings = doublings.collect();
        let (nodes, edges, counts) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Self {
            candidates,
            front,
            tallies,
            shifts,
            shift_of,
            doublings,
            nodes,
            edges,
            counts,
            fleets: T::ZERO,
        })
    }

    fn forward(
        candidates: &'a Candidates,
        weight: Weight,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        let mut sweep = Self::new(candidates, weight, effort)?;
        cpu::accelerated(
            #[inline(always)]
            || sweep.fill(effort),
        )?;
        Ok(sweep)
    }

    #[inline(always)]
    fn fill(&mut self, effort: &mut Effort) -> Result<(), Limit> {
        let end = self.front.cells();
        // For each cell, the skylines whose next cell it is, each with the newest edge to it.
        let mut waiting: Vec<HashMap<Skyline, u32, foldhash::fast::FixedState>> =
            vec![HashMap::default(); end + 1];
        waiting[self.front.next_cell(&self.front.start)].insert(self.front.start, NONE);
        let mut sum = vec![T::ZERO; self.tallies];
        for cell in 0..=end {
            // In the order of their edges, so that memory is read nearly in order.
            let mut skylines: Vec<_> = std::mem::take(&mut waiting[cell]).into_iter().collect();
            skylines.sort_unstable_by_key(|&(_, incoming)| incoming);
            // A list of edges cannot be read ahead, so they are all followed here first.
            let mut lists = Vec::from_iter(skylines.iter().map(|&(_, incoming)| incoming));
            while !lists.is_empty() {
                lists.retain_mut(|next| {
                    let Some(edge) = self.edges.get(*next as usize) else { return false };
                    self.prefetch(edge.source);
                    *next = edge.sibling;
                    true
                });
            }
            for &(skyline, incoming) in &skylines {
                let Some(node) = self.gather(incoming, &mut sum, effort)? else { continue };
                if cell == end {
                    if node.tallies().end == self.tallies {
                        self.fleets = self.counts[self.counts.len() - 1];
                    }
                    break;
                }
                effort.meter.reserve(&mut self.edges, self.front.steps_at(cell).len())?;
                for number in self.front.steps_at(cell) {
                    let (step, shift) =
                        (&self.front.steps[number], &self.shifts[self.shift_of[number]]);
                    let spare = &shift.spare[node.tallies()];
                    if !skyline.is_under(&step.ceiling) || spare.iter().all(|&s| s == T::ZERO) {
                        continue;
                    }
                    let next = skyline.raised(&step.shadow);
                    let edge = u32::try_from(self.edges.len() + 1).map_err(|_| Limit::States)? - 1;
                    let sibling = waiting[self.front.next_cell(&next)].insert(next, edge);
                    if sibling.is_none() {
                        effort.meter.claim(BYTES_WAITING)?;
                    }
                    self.edges.push(Edge {
                        source: self.nodes.len() as u32 - 1,
                        target: NONE,
                        step: number as u32,
                        sibling: sibling.unwrap_or(NONE),
                    });
                }
            }
            effort.meter.refund(skylines.len() * BYTES_WAITING);
        }
        Ok(())
    }

    /// Adds up the paths along a list of edges, and makes a node of them if there are any.
    /// `sum` is all zeros before and after.
    #[inline(always)]
    fn gather(
        &mut self,
        incoming: u32,
        sum: &mut [T],
        effort: &mut Effort,
    ) -> Result<Option<Node>, Limit> {
        let (mut low, mut high, mut work) = (self.tallies, 0, 0);
        if incoming == NONE {
            (sum[0], low, high) = (T::ONE, 0, 1);
        }
        let mut next = incoming;
        while let Some(edge) = self.edges.get_mut(next as usize) {
            edge.target = self.nodes.len() as u32;
            next = edge.sibling;
            let (source, shift) =
                (self.nodes[edge.source as usize], &self.shifts[self.shift_of[edge.step as usize]]);
            let from = source.reaching(shift.by, 0..self.tallies);
            let to = from.start + shift.by..from.end + shift.by;
            (low, high) = (low.min(to.start), high.max(to.end));
            work += WORK_PER_EDGE + (from.len() * size_of::<T>() / 64) as u64;
            let paths = self.counts[source.stored(&from)].iter().zip(&shift.spare[from]);
            let doublings = self.doublings[edge.step as usize];
            for (sum, (&paths, &spare)) in sum[to].iter_mut().zip(paths) {
                *sum += (paths & spare) << doublings;
            }
        }
        effort.spend(work)?;

        let Some(leading) = sum[low..high].iter().position(|&paths| paths != T::ZERO) else {
            let mut next = incoming;
            while let Some(edge) = self.edges.get_mut(next as usize) {
                (edge.target, next) = (NONE, edge.sibling);
            }
            return Ok(None);
        };
        let trailing = sum[low..high].iter().rev().take_while(|&&paths| paths == T::ZERO).count();
        let kept = &mut sum[low + leading..high - trailing];
        let (lowest, len) = ((low + leading) as u32, kept.len() as u32);
        let node = Node { at: self.counts.len(), lowest, len, incoming };
        let room = extra_room(&self.counts, effort.meter.memory_left());
        effort.meter.reserve(&mut self.counts, kept.len().max(room))?;
        effort.meter.reserve(&mut self.nodes, 1)?;
        self.counts.extend_from_slice(kept);
        self.nodes.push(node);
        kept.fill(T::ZERO);
        Ok(Some(node))
    }

    /// Starts to fetch a node's vector.
    #[inline(always)]
    fn prefetch(&self, node: u32) {
        const LINES: usize = 8;
        if let Some(node) = self.nodes.get(node as usize) {
            let line = (64 / size_of::<T>()).max(1);
            let last = node.len as usize - 1;
            (0..LINES).for_each(|nth| cpu::prefetch(&self.counts, node.at + last.min(nth * line)));
        }
    }

    /// The fleets that take each step that places a ship. Each node's paths give way to its ways
    /// to finish.
    #[inline(always)]
    fn backward(&mut self, effort: &mut Effort) -> Result<Vec<T>, Limit> {
        let mut uses = vec![T::ZERO; self.front.steps.len()];
        let mut sum = vec![T::ZERO; self.tallies];
        sum[self.tallies - 1] = T::ONE;
        let mut edges = self.edges.iter().rev().peekable();
        let mut edges_soon = self.edges.iter().rev().skip(AHEAD);
        for (number, &node) in self.nodes.iter().enumerate().rev() {
            let mut work = 0;
            while let Some(edge) = edges.next_if(|edge| edge.source as usize == number) {
                if let Some(soon) = edges_soon.next() {
                    self.prefetch(soon.target);
                }
                let Some(&target) = self.nodes.get(edge.target as usize) else { continue };
                let shift = &self.shifts[self.shift_of[edge.step as usize]];
                let from = node.reaching(shift.by, target.tallies());
                if from.is_empty() {
                    continue;
                }
                let to = from.start + shift.by..from.end + shift.by;
                work += 4 + (from.len() * size_of::<T>() / 32) as u64;
                let onward = self.counts[target.stored(&to)].iter().zip(&shift.spare[from.clone()]);
                let doublings = self.doublings[edge.step as usize];
                let onward = onward.map(|(&ways, &spare)| (ways & spare) << doublings);
                if self.front.steps[edge.step as usize].placement.is_none() {
                    sum[from.clone()].iter_mut().zip(onward).for_each(|(sum, ways)| *sum += ways);
                    continue;
                }
                let here = sum[from.clone()].iter_mut().zip(&self.counts[node.stored(&from)]);
                let mut through = T::ZERO;
                for ((sum, &paths), ways) in here.zip(onward) {
                    *sum += ways;
                    through += paths * ways;
                }
                uses[edge.step as usize] += through;
            }
            effort.spend(work)?;
            self.counts[node.stored(&node.tallies())].copy_from_slice(&sum[node.tallies()]);
            sum[node.tallies()].fill(T::ZERO);
        }
        Ok(uses)
    }

    /// The paths to an edge's source that it takes to `tally`, and the tally that they have.
    fn paths_along(&self, edge: Edge, tally: usize) -> Option<(Widest, usize)> {
        let (source, shift) =
            (self.nodes[edge.source as usize], &self.shifts[self.shift_of[edge.step as usize]]);
        let from = source.reaching(shift.by, tally..tally + 1);
        let before = from.clone().next()?;
        Some(((self.counts[source.stored(&from).start] & shift.spare[before]).widen(), before))
    }
}

impl<T: Tally> Swept for Sweep<'_, T> {
    fn fleets(&self) -> Widest {
        self.fleets.widen()
    }

    fn totals(mut self: Box<Self>, effort: &mut Effort) -> Result<Totals, Limit> {
        let mut uses = vec![Widest::ZERO; self.candidates.placements.len()];
        if self.fleets != T::ZERO {
            let by_step = cpu::accelerated(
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
        let (mut next, mut tally) = (self.nodes[self.nodes.len() - 1].incoming, self.tallies - 1);
        let mut placements = Vec::new();
        while let Some(&edge) = self.edges.get(next as usize) {
            let (paths, before) = self.paths_along(edge, tally).unwrap_or_default();
            if rank < paths {
                placements.extend(self.front.steps[edge.step as usize].placement);
                (next, tally) = (self.nodes[edge.source as usize].incoming, before);
            } else {
                rank -= paths;
                next = edge.sibling;
            }
        }
        placements
    }
}
