//! Counting by placing ships, which suits a few ships on any board.
//!
//! First the wounds are covered in every way. The ships that are left are then placed one by
//! one, except the last two. If those have `a` and `b` placements left, they can lie in `a × b`
//! ways, less the pairs of placements that clash. Such pairs are few, so they are listed once and
//! kept as a bit set like the placements themselves, and the whole pair costs three bit counts.

use std::collections::BTreeMap;

use super::Effort;
use super::candidates::{Candidates, Totals};
use super::clearance::{Clearance, members};
use super::count::Widest;
use super::symmetry::Symmetry;
use kletka_search::Limit;
use kletka_search::cpu;

/// The most ships afloat for which the sums here fit 128 bits.
const MOST_AFLOAT: usize = 9;

/// Roughly the most work that [`totals`] would take, if it can be used at all.
pub(super) fn cost(candidates: &Candidates) -> Option<u64> {
    let afloat = candidates.groups.iter().filter(|group| !group.sunk);
    let choices = afloat.flat_map(|group| vec![group.placements.len() as u64; group.ships]);
    let choices: Vec<_> = choices.collect();
    let placed = choices.iter().rev().skip(2).fold(1, |product: u64, &n| product.saturating_mul(n));
    (choices.len() <= MOST_AFLOAT).then_some(placed)
}

pub(super) fn totals(candidates: &Candidates, effort: &mut Effort) -> Result<Totals, Limit> {
    let mut placer = Placer {
        candidates,
        clear: Clearance::of_afloat(candidates, &mut effort.meter)?,
        clashes: BTreeMap::new(),
        symmetry: Symmetry::of(candidates, |number| number),
        uses: vec![0; candidates.placements.len()],
    };
    let fleets = placer.cover(&mut Vec::new(), &mut candidates.ships(), effort)?;
    let uses: Vec<_> = placer.uses.iter().map(|&uses| Widest::from(uses)).collect();
    let covering = placer.symmetry.average(&candidates.covering(&uses));
    Ok(Totals { fleets: Widest::from(fleets), covering })
}

struct Placer<'a> {
    candidates: &'a Candidates<'a>,
    /// For each group afloat.
    clear: Vec<Clearance>,
    /// For each pair of groups that has come last so far.
    clashes: BTreeMap<[usize; 2], Clearance>,
    symmetry: Symmetry,
    /// The fleets found so far that use each placement.
    uses: Vec<u128>,
}

impl Placer<'_> {
    /// The fleets that contain `placed`, with `left` more ships of each group.
    fn cover(
        &mut self,
        placed: &mut Vec<usize>,
        left: &mut [usize],
        effort: &mut Effort,
    ) -> Result<u128, Limit> {
        effort.spend(self.candidates.wounds.len() as u64 + 16)?;
        let Some(placements) = self.candidates.next_cover(placed, left) else {
            return self.scatter(placed, left, effort);
        };
        let mut fleets = 0;
        for placement in placements {
            let group = self.candidates.group_of[placement];
            left[group] -= 1;
            placed.push(placement);
            let with_it = self.cover(placed, left, effort)?;
            placed.pop();
            left[group] += 1;
            self.uses[placement] += with_it;
            fleets += with_it;
        }
        Ok(fleets)
    }

    /// As [`cover`](Self::cover), once every wound is covered.
    ///
    /// Equal ships are told apart here, and the sums divided by their orderings. Only a ship
    /// that is placed, and not merely counted, shows where it lies, so there are as many runs
    /// as it takes for one ship of each group to have been placed.
    fn scatter(
        &mut self,
        placed: &[usize],
        left: &[usize],
        effort: &mut Effort,
    ) -> Result<u128, Limit> {
        let groups: Vec<_> = (0..left.len()).filter(|&group| left[group] > 0).collect();
        let orderings: u128 = left.iter().flat_map(|&ships| 1..=ships as u128).product();
        let ships: usize = left.iter().sum();
        let mut fleets = 1;
        for watched in groups.chunks(ships.saturating_sub(2).max(1)) {
            let mut order = watched.to_vec();
            for &group in &groups {
                order.extend(vec![group; left[group] - usize::from(watched.contains(&group))]);
            }
            let mut lanes: Vec<_> = order.iter().map(|&group| &self.clear[group]).collect();
            if let [_, .., first, second] = order[..] {
                let pair = [first, second];
                if !self.clashes.contains_key(&pair) {
                    let (clear, meter) = (&self.clear[second], &mut effort.meter);
                    let clashes = Clearance::of_clashes(self.candidates, pair, clear, meter)?;
                    self.clashes.insert(pair, clashes);
                }
                lanes.push(&self.clashes[&pair]);
            }
            let mut run = Run::new(self.candidates, &order, lanes, placed);
            fleets = run.start(&self.symmetry, effort)? / orderings;
            for (&group, uses) in watched.iter().zip(&run.uses) {
                let placements = self.candidates.groups[group].placements.clone();
                for (placement, uses) in placements.zip(uses) {
                    self.uses[placement] += uses * left[group] as u128 / orderings;
                }
            }
        }
        Ok(fleets)
    }
}

/// One pass over the ways to place some ships in a given order.
struct Run<'a> {
    /// For each ship, the number of its first placement.
    offsets: Vec<usize>,
    /// A lane for each ship, and one for the clashes of the last two if there are three or more.
    lanes: Vec<&'a Clearance>,
    /// `open[depth][lane]` is what is left of a lane once `depth` ships are placed.
    open: Vec<Vec<Vec<u64>>>,
    /// For each ship that is placed, the ways that use each of its placements.
    uses: Vec<Vec<u128>>,
    /// How many mirror images the first ship's placement stands for.
    images: u128,
}

impl<'a> Run<'a> {
    fn new(
        candidates: &Candidates,
        order: &[usize],
        lanes: Vec<&'a Clearance>,
        placed: &[usize],
    ) -> Self {
        let placements = || order.iter().map(|&group| &candidates.groups[group].placements);
        let open: Vec<_> = lanes.iter().map(|lane| lane.left_by(placed)).collect();
        Self {
            offsets: placements().map(|placements| placements.start).collect(),
            open: vec![open; order.len().saturating_sub(2).max(1)],
            uses: placements().map(|placements| vec![0; placements.len()]).collect(),
            lanes,
            images: 1,
        }
    }

    fn start(&mut self, symmetry: &Symmetry, effort: &mut Effort) -> Result<u128, Limit> {
        if symmetry.is_trivial() {
            return self.place(0, effort);
        }
        let mut ways = 0;
        for item in members(&self.open[0][0].clone()) {
            self.images = symmetry.images(self.offsets[0] + item);
            if self.images > 0 {
                self.open[0][0].fill(0);
                self.open[0][0][item / 64] = 1 << (item % 64);
                ways += self.place(0, effort)?;
            }
        }
        Ok(ways)
    }

    fn place(&mut self, ship: usize, effort: &mut Effort) -> Result<u128, Limit> {
        if ship + 1 == self.open.len() {
            let (ways, work) = cpu::accelerated(
                #[inline(always)]
                || self.place_last(ship),
            );
            return effort.spend(work).map(|()| ways);
        }
        let mut ways = 0;
        for item in members(&self.open[ship][ship].clone()) {
            let (before, after) = self.open.split_at_mut(ship + 1);
            for (lane, clearance) in self.lanes.iter().enumerate().skip(ship + 1) {
                after[0][lane].copy_from_slice(&before[ship][lane]);
                clearance.narrow(&mut after[0][lane], self.offsets[ship] + item);
            }
            let with_it = self.place(ship + 1, effort)?;
            self.uses[ship][item] += with_it;
            ways += with_it;
        }
        Ok(ways)
    }

    /// Places one ship and counts the rest. Returns the ways and the work.
    #[inline(always)]
    fn place_last(&mut self, ship: usize) -> (u128, u64) {
        let (open, lanes) = (&self.open[ship][ship + 1..], &self.lanes[ship + 1..]);
        let work_each = 1 + open.iter().map(Vec::len).sum::<usize>() as u64 / 8;
        let (mut ways, mut work) = (0, 8);
        for item in members(&self.open[ship][ship]) {
            let placement = self.offsets[ship] + item;
            let with_it = match (lanes, open) {
                ([first, second, clashes], [a, b, pairs]) => {
                    first.survivors(a, placement) * second.survivors(b, placement)
                        - clashes.survivors(pairs, placement)
                }
                ([last], [a]) => last.survivors(a, placement),
                _ => 1,
            };
            let with_it = u128::from(with_it) * self.images;
            self.uses[ship][item] += with_it;
            ways += with_it;
            work += work_each;
        }
        (ways, work)
    }
}
