//! A level with cells left open, and one way to fill them.

use std::io::Cursor;
use std::str::FromStr;

use super::Original;
use crate::design::GridPuzzle;
use crate::grid::{Body, Cell, Format, Layout, Mark, Pack, Place, Planes, ReadError, Readable};

/// Tiles that stand for the start and the goal. All others are the puzzle's own codes.
pub const START: u8 = u8::MAX - 1;
/// See [`START`].
pub const GOAL: u8 = u8::MAX;

/// The most cells along a side. Each step of the search solves the whole level.
const MAX_SIDE: usize = 256;

/// A level in which `?` marks the cells to fill in, and the start and the goal may be missing.
///
/// It is read as a level is, with [`str::parse`] or from a [`Pack`].
pub struct Sketch<P: GridPuzzle> {
    pub(super) template: Template,
    pub(super) setting: P::Setting,
}

impl<P: GridPuzzle> Sketch<P> {
    /// A sketch of this width and height in which every cell is free, but for a border if the
    /// puzzle needs one. The options are as for [`Pack::option`].
    ///
    /// # Errors
    ///
    /// If the size is past the limits, or an option is wrong.
    pub fn blank(size: (usize, usize), options: &[(&str, &str)]) -> Result<Self, ReadError> {
        let text = blank_sketch(size, P::border(options))?;
        // A legend says how a user's text is written, and this text is not theirs.
        let mut options = options.iter().filter(|(key, _)| *key != "legend");
        let pack = Pack::<Self>::new(Cursor::new(text));
        let mut pack = options.try_fold(pack, |pack, (key, value)| pack.option(key, value))?;
        pack.next().expect("even an empty pack has an entry").level
    }
}

impl<P: GridPuzzle> Readable for Sketch<P> {
    const FORMAT: Format = Format { is_sketch: true, ..P::FORMAT };

    fn read(body: Body) -> Result<Self, ReadError> {
        P::read_sketch(body).map(|(template, setting)| Self { template, setting })
    }
}

impl<P: GridPuzzle> FromStr for Sketch<P> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Pack::single(text)
    }
}

/// The text of a sketch in which every cell is free, but for any border.
///
/// # Errors
///
/// If the size is past the limits.
pub fn blank_sketch(size: (usize, usize), border: Option<char>) -> Result<String, ReadError> {
    check_size(size, if border.is_some() { 3 } else { 1 }, Place::default())?;
    let mut text = String::new();
    for cell in Cell::all(size) {
        text.push(border.filter(|_| is_on_rim(cell, size)).unwrap_or('?'));
        text.extend((cell.x as usize + 1 == size.0).then_some('\n'));
    }
    Ok(text)
}

fn check_size(
    (width, height): (usize, usize),
    least: usize,
    place: Place,
) -> Result<(), ReadError> {
    if [width, height].iter().all(|side| (least..=MAX_SIDE).contains(side)) {
        return Ok(());
    }
    let cause = format!("a level of {width}x{height} cannot be generated");
    Err(place.error(cause, format!("give each side {least} to {MAX_SIDE} cells")))
}

pub(super) fn is_on_rim(cell: Cell, (width, height): (usize, usize)) -> bool {
    let (x, y) = (cell.x as usize, cell.y as usize);
    x == 0 || y == 0 || x + 1 == width || y + 1 == height
}

/// The cells of a sketch.
#[derive(Default)]
pub struct Template {
    /// Its columns and rows.
    pub size: (usize, usize),
    /// Row by row. A free cell is empty.
    pub tiles: Vec<u8>,
    /// The cells to fill in.
    pub free: Vec<Cell>,
    /// Tiles that each go into one free cell, with equal ones together: in a sketch that was
    /// read, those of [`START`] and [`GOAL`] that a level needs and it lacks.
    pub missing: Vec<u8>,
    /// Tiles of which any number may go into free cells too, with equal ones together.
    pub spare: Vec<u8>,
    /// The level that all drafts are to be near, if there is one.
    pub original: Option<Original>,
    /// Whether the rim is a border, which counts of cells leave out.
    pub is_bordered: bool,
}

impl Template {
    /// A grid as it was read, with the start and the goal that it shows.
    pub fn new(layout: &Layout) -> Result<Self, ReadError> {
        let size = layout.planes.size();
        check_size(size, 1, layout.place(Cell::default()))?;
        let mut template = Self {
            size,
            tiles: layout.codes(),
            free: layout.free.clone(),
            missing: vec![START, GOAL],
            ..Self::default()
        };
        for (mark, tile) in [(Mark::Start, START), (Mark::Goal, GOAL)] {
            layout.mark(mark).into_iter().for_each(|cell| template.fix(cell, tile));
        }
        Ok(template)
    }

    /// Settles where the start or the goal is.
    pub fn fix(&mut self, cell: Cell, tile: u8) {
        self.tiles[cell.index(self.size.0)] = tile;
        self.free.retain(|&free| free != cell);
        self.missing.retain(|&missing| missing != tile);
    }

    /// How many of a tile are drawn inside the border.
    pub(super) fn drawn(&self, tile: u8) -> usize {
        let is_inside = |cell| !self.is_bordered || !is_on_rim(cell, self.size);
        Cell::all(self.size)
            .zip(&self.tiles)
            .filter(|&(at, &it)| it == tile && is_inside(at))
            .count()
    }

    pub(super) fn filled(&self, filling: &[(Cell, u8)]) -> Draft {
        let mut draft = Draft { size: self.size, tiles: self.tiles.clone() };
        filling.iter().for_each(|&(cell, tile)| draft.paint(cell, tile));
        draft
    }
}

/// A tile for every cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Draft {
    pub(crate) size: (usize, usize),
    pub(super) tiles: Vec<u8>,
}

impl Draft {
    pub(super) fn paint(&mut self, cell: Cell, tile: u8) {
        self.tiles[cell.index(self.size.0)] = tile;
    }

    /// Its columns and rows.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Where the start or the goal is. The draft must have it.
    pub fn find(&self, tile: u8) -> Cell {
        let at = memchr::memchr(tile, &self.tiles).expect("a filling has all that was missing");
        Cell::new((at % self.size.0) as u32, (at / self.size.0) as u32)
    }

    /// The terrain, with the start and the goal on empty cells.
    pub fn planes(&self) -> Planes {
        let mut planes = Planes::new(self.size.0, self.size.1);
        for (y, row) in self.tiles.chunks(self.size.0).enumerate() {
            for (word, tiles) in row.chunks(64).enumerate() {
                let bits = tiles.iter().rev().fold([0, 0], |[low, high], &tile| {
                    let code = if tile < START { u64::from(tile) } else { 0 };
                    [low << 1 | code & 1, high << 1 | code >> 1]
                });
                planes.set_word(word, y, bits);
            }
        }
        planes
    }
}
