//! What a position looks like, as data. Puzzles build scenes and know nothing of how they
//! are drawn.

mod art;
mod sprites;
pub mod svg;
pub mod terminal;
mod tint;
mod window;

pub use art::{Avatar, Piece, Tile};
pub use sprites::{Sprite, Sprites, Stack};
pub use window::{Screen, Window};

use crate::grid::{Cell, Kind};
use crate::ordering::sort_by_key;

/// What an analysis found out about a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The least that a win still costs, over the reachable states with the player here.
    pub distance: Option<u64>,
    /// Whether one of those states can no longer win. With no `distance`, none of them can.
    pub dead_end: bool,
    /// Whether some shortest solution rests on it or passes over it.
    pub touched: bool,
    /// Whether emptying it leaves the par as it is.
    pub redundant: bool,
}

/// A board, with what stands and is drawn on it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Its columns.
    pub width: usize,
    /// The kinds of ground that it has.
    kinds: Vec<&'static Tile>,
    /// Row by row, each cell's place among those.
    cells: Vec<u8>,
    /// Where two share a cell, the later is on top.
    pub pieces: Vec<(Cell, &'static Piece)>,
    /// Each is the cells in which a piece rests, in order, joined by straight lines.
    pub routes: Vec<Vec<Cell>>,
    /// The moves that were made before the routes begin, from which their arrows count on.
    pub moves_before: usize,
    /// Whether columns and rows are named as on a chessboard.
    pub chess_labels: bool,
    /// Drawn in place of [`Piece::PLAYER`].
    pub avatar: Option<Avatar>,
    /// Row by row, or empty.
    pub notes: Vec<Note>,
    /// Whether their distances and dead ends are of the states with the objects as they are drawn.
    pub notes_fix_objects: bool,
    /// Whether play has begun, so that the player is no longer at the start.
    pub is_under_way: bool,
    /// Drawn in place of the tiles, which then say only where the player could stand.
    pub sprites: Option<Sprites>,
}

impl Scene {
    /// Bare ground of so many columns and rows, with at most 256 kinds of tile.
    pub fn new(size: (usize, usize), tile: impl Fn(Cell) -> &'static Tile) -> Self {
        let mut kinds = Vec::new();
        let mut place = |tile| {
            kinds.iter().position(|&known| known == tile).unwrap_or_else(|| {
                kinds.push(tile);
                kinds.len() - 1
            })
        };
        let cells = Cell::all(size).map(|cell| place(tile(cell)) as u8).collect();
        let (pieces, routes, notes, avatar, sprites) = Default::default();
        Self {
            width: size.0,
            kinds,
            cells,
            pieces,
            routes,
            moves_before: 0,
            chess_labels: false,
            notes_fix_objects: false,
            is_under_way: false,
            avatar,
            notes,
            sprites,
        }
    }

    /// The scene with these pieces in place of its own.
    #[must_use]
    pub fn with_pieces(self, pieces: impl IntoIterator<Item = (Cell, &'static Piece)>) -> Self {
        Self {
            pieces: pieces.into_iter().filter(|&(cell, _)| cell != Cell::NOWHERE).collect(),
            ..self
        }
    }

    /// Its columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    /// Each cell's ground, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = &'static Tile> {
        self.cells.iter().map(|&kind| self.kinds[usize::from(kind)])
    }

    /// The kinds of ground that are seen on the board or on the avatar, the usual ones first.
    pub fn kinds_of_tile(&self) -> Vec<&'static Tile> {
        let worn = self.avatar.iter().flat_map(|avatar| &avatar.tiles);
        let mut kinds = Vec::from_iter(self.kinds.iter().chain(worn).copied());
        sort_by_key(&mut kinds, |tile| (tile.rank(), tile.name));
        kinds.dedup();
        kinds
    }

    /// Its rows in the symbols of some kinds of cell, or in a game's own characters.
    pub fn rows(&self, kinds: &[Kind]) -> Vec<String> {
        let mut tops = vec![None; self.cells.len()];
        self.pieces.iter().for_each(|&(cell, piece)| tops[self.index(cell)] = Some(piece));
        let symbol = |(tile, top): (&Tile, Option<&Piece>)| {
            let holding = || kinds.iter().filter(|kind| kind.piece == top);
            let kind = holding().find(|kind| kind.tile == Some(tile));
            let kind = kind.or_else(|| {
                holding().find(|kind| kind.tile.is_some_and(|it| Some(it) == tile.written_as))
            });
            kind.or(holding().next())
                .map_or(top.map_or(tile.terminal.0[0], |it| it.terminal.0), Kind::symbol)
        };
        let symbols: Vec<char> = match &self.sprites {
            Some(sprites) => {
                sprites.cells.iter().map(|&stack| sprites.stacks[stack].glyph).collect()
            }
            None => self.tiles().zip(tops).map(symbol).collect(),
        };
        symbols.chunks(self.width).map(String::from_iter).collect()
    }

    /// Turns into floor whatever ground gives the answer away.
    pub(crate) fn hide_hints(&mut self) {
        self.kinds
            .iter_mut()
            .filter(|tile| tile.hint.is_some())
            .for_each(|tile| *tile = &Tile::FLOOR);
    }

    fn index(&self, cell: Cell) -> usize {
        cell.index(self.width)
    }
}
