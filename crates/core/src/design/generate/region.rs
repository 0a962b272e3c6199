//! Making levels by filling part of one afresh, for a puzzle whose levels are parts of a game.

use std::ops::RangeInclusive;

use super::sketch::is_on_rim;
use super::{Fillable, Template};
use crate::grid::{Cell, Dir};

/// A level of which a region can be filled afresh, and written back into its game.
pub trait Refillable: Fillable {
    /// Opens some of its cells.
    ///
    /// # Errors
    ///
    /// With a sentence, if a name, a count or the region does not suit the level.
    fn open(&self, refill: &Refill) -> Result<(Template, Self::Setting), String>;

    /// A game, whose text is `source`, with levels that have been made from its own.
    ///
    /// # Errors
    ///
    /// With a sentence, if that text would not read back.
    fn rewrite(
        source: &str,
        levels: &[Titled<Self>],
        placement: Placement,
    ) -> Result<Written, String>;
}

/// Which cells of a level to fill, and with what.
#[derive(Clone, Debug, Default)]
pub struct Refill {
    /// Without one: the `?` cells, or else all those inside the walls.
    pub region: Option<Region>,
    /// How many there are to be of the things that these name, each in a cell of its own. All else
    /// keeps its number.
    pub counts: Vec<(String, RangeInclusive<usize>)>,
    /// The most cells that may differ from the level, if there is a limit.
    pub most_changes: Option<usize>,
}

/// A level with what is written above it.
pub struct Titled<'a, P> {
    /// Its title.
    pub title: Option<String>,
    /// Its par.
    pub par: Option<u64>,
    /// The mechanics that it needs.
    pub needs: &'a [String],
    /// The level.
    pub level: &'a P,
}

/// Where new levels go in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In the place of all its levels.
    Instead,
    /// After them.
    After,
    /// Each in the place of the rows that it was made from.
    InPlace,
}

/// Levels as text.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// As a file that reads back.
    pub whole: String,
    /// The rows of each.
    pub each: Vec<String>,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its top left cell.
    pub corner: Cell,
    /// Its columns and rows.
    pub size: (usize, usize),
}

impl Region {
    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { corner, size } = self;
        Cell::all(size).map(move |cell| Cell::new(corner.x + cell.x, corner.y + cell.y))
    }

    /// Whether it has cells, and all lie within a level of this size.
    ///
    /// # Errors
    ///
    /// With a sentence, if not.
    pub fn check(self, (width, height): (usize, usize)) -> Result<(), String> {
        let fits =
            |first: u32, length, all: usize| length > 0 && length <= all - all.min(first as usize);
        match fits(self.corner.x, self.size.0, width) && fits(self.corner.y, self.size.1, height) {
            true => Ok(()),
            false => Err(format!(
                "the region must have cells and lie within the level's {width} columns and \
                 {height} rows, which are counted from 0"
            )),
        }
    }
}

/// The cells of a level, but for its outer ring, whatever lies outside its walls, and the walls that
/// touch that. Nothing is outside if one of the `players` could walk to the ring.
pub fn inside_walls(
    size: (usize, usize),
    is_wall: impl Fn(Cell) -> bool,
    players: &[Cell],
) -> Vec<Cell> {
    let (width, height) = size;
    let mut is_outside = vec![false; width * height];
    let mut waiting = Vec::from_iter(Cell::all(size).filter(|&cell| is_on_rim(cell, size)));
    while let Some(cell) = waiting.pop() {
        if !is_wall(cell) && !std::mem::replace(&mut is_outside[cell.index(width)], true) {
            waiting.extend(Dir::ALL.into_iter().filter_map(|dir| cell.step(dir, width, height)));
        }
    }
    if players.iter().any(|player| is_outside[player.index(width)]) {
        is_outside.fill(false);
    }
    let is_inside = |cell: &Cell| {
        let around = Region { corner: Cell::new(cell.x - 1, cell.y - 1), size: (3, 3) };
        let is_near_outside = around.cells().any(|it| is_outside[it.index(width)]);
        !(is_outside[cell.index(width)] || is_wall(*cell) && is_near_outside)
    };
    Cell::all(size).filter(|&cell| !is_on_rim(cell, size)).filter(is_inside).collect()
}
