//! The reflections and turns of a board that has not been shot at.

use std::collections::HashMap;

use super::candidates::Candidates;
use super::count::Widest;
use crate::Ship;
use kletka_core::design;
use kletka_core::grid::{Cell, Dir};

/// Lets one placement stand for all its images. Sums made that way are lopsided, and
/// [`average`](Self::average) puts them right.
pub(super) struct Symmetry {
    /// Each symmetry, as the cell that it takes each cell to.
    maps: Vec<Vec<usize>>,
    /// For each placement, the number of its images if it is the first of them, and otherwise 0.
    images: Vec<u8>,
}

impl Symmetry {
    /// Of a placement and its images, the one whose number has the least `rank` stands for all.
    pub(super) fn of<K: Ord>(candidates: &Candidates, rank: impl Fn(usize) -> K) -> Self {
        let rules = candidates.rules;
        let size = (rules.width(), rules.height());
        let keeps_board =
            |kind: &design::Symmetry| size.0 == size.1 || kind.dir(Dir::Up).delta().0 == 0;
        let kinds = design::Symmetry::all().filter(keeps_board);
        let kinds = Vec::from_iter(kinds.take(if candidates.untouched { 8 } else { 1 }));
        let image = |kind: &design::Symmetry, cell: Cell| kind.cell(cell, size);
        let maps = kinds.iter().map(|kind| {
            rules.cells().map(|cell| rules.index(image(kind, cell))).collect::<Vec<_>>()
        });
        let mut images = vec![0; candidates.placements.len()];
        if candidates.untouched {
            let numbers: HashMap<Ship, usize, foldhash::fast::FixedState> =
                candidates.placements.iter().copied().zip(0..).collect();
            for ship in &candidates.placements {
                let [a, b] = ship.ends();
                let all =
                    kinds.iter().filter_map(|kind| Ship::between(image(kind, a), image(kind, b)));
                let first = all.map(|ship| numbers[&ship]).min_by_key(|&number| rank(number));
                images[first.expect("a ship is its own image")] += 1;
            }
        }
        Self { maps: maps.collect(), images }
    }

    pub(super) fn is_trivial(&self) -> bool {
        self.maps.len() == 1
    }

    /// How many placements this one stands for: none if another stands for it.
    pub(super) fn images(&self, placement: usize) -> u128 {
        self.images[placement].into()
    }

    /// For each cell, the mean over its images.
    pub(super) fn average(&self, cells: &[Widest]) -> Vec<Widest> {
        let sum = |cell: usize| self.maps.iter().map(|map| cells[map[cell]]).sum::<Widest>();
        (0..cells.len()).map(|cell| sum(cell) >> self.maps.len().ilog2()).collect()
    }
}
