//! Making levels that differ from a given one in only a few cells.

use super::{Amount, Draft, Fillable, Template, inside_walls};
use crate::grid::Cell;

/// A level that drafts are to be near.
pub struct Original {
    draft: Draft,
    most_changes: usize,
}

impl Original {
    /// The level that a template's tiles draw, from which a draft may differ in so many cells.
    pub fn new(template: &Template, most_changes: usize) -> Self {
        Self { draft: template.filled(&[]), most_changes }
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    fn tile(&self, cell: Cell) -> u8 {
        self.draft.tiles[cell.index(self.draft.size.0)]
    }

    /// How many more cells of a filling differ than may.
    pub(super) fn excess(&self, filling: &[(Cell, u8)]) -> usize {
        let changes = filling.iter().filter(|&&(cell, tile)| self.tile(cell) != tile);
        changes.count().saturating_sub(self.most_changes)
    }

    /// Makes a filling as like it as its first tiles, the `pieces`, and the `choices` for the rest allow.
    pub(super) fn imitate(&self, filling: &mut [(Cell, u8)], pieces: usize, choices: &[u8]) {
        let is_empty = |cell| self.tile(cell) == 0;
        for piece in 0..pieces {
            let cells = || (piece..filling.len()).map(|place| (place, filling[place].0));
            let own = cells().find(|&(_, cell)| self.tile(cell) == filling[piece].1);
            if let Some((place, cell)) = own.or_else(|| cells().find(|&(_, cell)| is_empty(cell))) {
                filling[place].0 = std::mem::replace(&mut filling[piece].0, cell);
            }
        }
        for (cell, tile) in &mut filling[pieces..] {
            *tile = Some(self.tile(*cell)).filter(|tile| choices.contains(tile)).unwrap_or(0);
        }
    }
}

impl Template {
    /// Frees every cell of a level inside its walls, for drafts that differ in at most so many. Its
    /// terrain may come and go, and all else only move.
    pub fn loosen<P: Fillable>(&mut self, setting: &P::Setting, most_changes: usize) {
        let original = Original::new(self, most_changes);
        let kind = |tile| P::COUNTABLE.iter().find(|kind| kind.tile == tile);
        self.free = match self.is_bordered {
            true => inside_walls(
                self.size,
                |cell| kind(original.tile(cell)).is_some_and(|it| it.is_barrier),
                &[],
            ),
            false => Cell::all(self.size).collect(),
        };
        let is_terrain = |tile| {
            tile == 0
                || kind(tile).is_some_and(|it| matches!(P::amount(setting, it), Amount::Share(_)))
        };
        self.missing.extend(
            self.free.iter().map(|&cell| original.tile(cell)).filter(|&tile| !is_terrain(tile)),
        );
        self.missing.sort_unstable();
        self.free.iter().for_each(|cell| self.tiles[cell.index(self.size.0)] = 0);
        self.original = Some(original);
    }
}
