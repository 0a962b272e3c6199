//! Telling when two drafts are one level, turned or mirrored.

use super::Draft;
use crate::grid::{Cell, Dir};

/// One of the eight symmetries of a square: rows and columns are exchanged, and then mirrored.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    transposes: bool,
    mirrors_x: bool,
    mirrors_y: bool,
}

impl Symmetry {
    /// All eight. The first moves nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self {
            transposes: n & 1 != 0,
            mirrors_x: n & 2 != 0,
            mirrors_y: n & 4 != 0,
        })
    }

    /// Where a direction points afterwards.
    pub fn dir(self, dir: Dir) -> Dir {
        let dir = if self.transposes { Dir::ALL[dir as usize ^ 2] } else { dir };
        let is_mirrored = if dir.delta().0 == 0 { self.mirrors_y } else { self.mirrors_x };
        if is_mirrored { dir.opposite() } else { dir }
    }

    /// Where a cell of a grid of this size lies afterwards.
    pub fn cell(self, Cell { x, y }: Cell, size: (usize, usize)) -> Cell {
        let ((x, y), (width, height)) = (self.exchange((x, y)), self.exchange(size));
        let x = if self.mirrors_x { width as u32 - 1 - x } else { x };
        let y = if self.mirrors_y { height as u32 - 1 - y } else { y };
        Cell::new(x, y)
    }

    fn exchange<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.transposes { (y, x) } else { (x, y) }
    }

    pub(super) fn draft(self, draft: &Draft) -> Draft {
        let mut image =
            Draft { size: self.exchange(draft.size), tiles: vec![0; draft.tiles.len()] };
        for (cell, &tile) in Cell::all(draft.size).zip(&draft.tiles) {
            image.paint(self.cell(cell, draft.size), tile);
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::super::GOAL;
    use super::*;

    #[test]
    fn directions_turn_as_cells_do() {
        for (turn, dir) in Symmetry::all().flat_map(|turn| Dir::ALL.map(|dir| (turn, dir))) {
            let (mut draft, middle) =
                (Draft { size: (3, 3), tiles: vec![0; 9] }, crate::grid::Cell::new(1, 1));
            draft.paint(middle.step(dir, 3, 3).unwrap(), GOAL);
            assert_eq!(middle.toward(turn.draft(&draft).find(GOAL)), Some(turn.dir(dir)));
        }
    }
}
