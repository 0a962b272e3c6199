//! What a position looks like, as data. Puzzles build scenes and know nothing of how they
//! are drawn.

pub(crate) mod terminal;

use crate::grid::Cell;

/// The ground in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Ice,
    Sand,
    Water,
    Wall,
    /// Floor from which the player would win.
    Safe,
    /// Floor with paint on it.
    Paint,
    /// Floor that a glued face would stick to.
    Sticky,
}

/// Something that stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Player,
    Goal,
    Ghost,
    /// Where an attempt went wrong.
    Fault,
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) width: usize,
    /// Row by row.
    pub(crate) tiles: Vec<Tile>,
    /// Where two share a cell, the later is on top.
    pub(crate) pieces: Vec<(Cell, Piece)>,
    /// Each is the cells in which a piece rests, in order, joined by straight lines.
    pub(crate) routes: Vec<Vec<Cell>>,
    /// Whether columns and rows are named as on a chessboard.
    pub(crate) chess_labels: bool,
}

impl Scene {
    pub(crate) fn new((width, height): (usize, usize), tile: impl Fn(Cell) -> Tile) -> Self {
        let cells =
            (0..height as u32).flat_map(|y| (0..width as u32).map(move |x| Cell::new(x, y)));
        let tiles = cells.map(tile).collect();
        Self { width, tiles, pieces: Vec::new(), routes: Vec::new(), chess_labels: false }
    }

    fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }
}
