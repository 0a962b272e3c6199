//! A text that is being edited, as its levels and their places in it.

mod pack;

use std::ops::Range;

use kletka_search::Budget;

use super::{Batch, Order, Puzzle};
use crate::grid::{Cell, Entry, Kind, Mark, Notice, Place, printable};
use crate::scene::{Piece, Tile};

/// The most levels that an outline lists. Any after them stay in the text.
pub const MOST_LISTED: usize = 2000;

/// A puzzle whose levels can be painted on. Every [`GridPuzzle`](super::GridPuzzle) is one.
pub trait Editable: Puzzle {
    /// Whether a text is one game, whose levels make no sense without the rest of it.
    const IS_ONE_GAME: bool = false;

    /// Whether a text is plainly meant for this puzzle, even if it cannot be read.
    fn recognises(_text: &str) -> bool {
        false
    }

    /// The levels of a text, and what can be painted on them.
    fn outline(text: &str) -> Outline<Self>;

    /// A level of these lines with a symbol in one cell, if that is legal.
    fn painted(lines: &[&str], level: &Placed<Self>, cell: Cell, symbol: char) -> Option<Self>;

    /// New levels that could stand in the place of one.
    ///
    /// # Errors
    ///
    /// With a sentence, if none can be made from it.
    fn replacements(
        text: &str,
        level: &Placed<Self>,
        order: Order,
        budget: &Budget,
    ) -> Result<Batch<Self>, String>;

    /// The rows that would draw a level in a text.
    ///
    /// # Errors
    ///
    /// With a sentence, if the text has no way to draw it.
    fn rows_in(&self, _text: &str) -> Result<Vec<String>, String> {
        let mut lines = Vec::from_iter(self.to_string().lines().map(str::to_owned));
        Ok(lines.split_off(lines.len().saturating_sub(self.size().1)))
    }

    /// The line above a level that gives its title.
    fn title_line(title: &str) -> String {
        format!("; {}", printable(title))
    }

    /// The line above a level that claims its par.
    fn par_line(par: u64) -> String {
        format!("par: {par}")
    }
}

/// What an editor shows of a text.
pub struct Outline<P> {
    /// In order.
    pub levels: Vec<Placed<P>>,
    /// What is wrong with the text.
    pub notices: Vec<Notice>,
    /// What can be painted, the empty cell first.
    pub palette: Vec<Brush>,
    /// The things whose number an order may set, if they depend on the text.
    pub counts: Vec<String>,
}

impl<P> Outline<P> {
    /// One with no level yet.
    pub fn new(palette: Vec<Brush>) -> Self {
        Self { levels: Vec::new(), notices: Vec::new(), palette, counts: Vec::new() }
    }

    /// The same with each level converted.
    pub fn map<Q>(self, convert: impl Fn(P) -> Q) -> Outline<Q> {
        let Self { levels, notices, palette, counts } = self;
        let placed = |Placed { entry, lines, own_lines, rows }| Placed {
            entry: entry.map(&convert),
            lines,
            own_lines,
            rows,
        };
        Outline { levels: levels.into_iter().map(placed).collect(), notices, palette, counts }
    }

    /// Whether it lists all the levels that it may. If so, it tells of the one on this line, from 0.
    pub fn turns_away(&mut self, line: usize) -> bool {
        let is_full = self.levels.len() == MOST_LISTED;
        if is_full {
            let message =
                format!("only the first {MOST_LISTED} levels are shown; a save keeps the rest");
            self.notices.push(Notice::warning(Place::new(line + 1, 1), message));
        }
        is_full
    }
}

/// A level, and where it stands.
pub struct Placed<P> {
    /// The level, or why it is none yet.
    pub entry: Entry<P>,
    /// The lines, from 0, that would make it a text of its own.
    pub lines: Range<usize>,
    /// Those of them that go with it when it is moved.
    pub own_lines: Range<usize>,
    /// `None` if it is written in a form that cannot be painted on.
    pub rows: Option<Rows>,
}

/// The lines of a text that are a level's grid, a character a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    /// From 0.
    pub first: usize,
    /// How many there are.
    pub count: usize,
    /// In characters.
    pub indent: usize,
}

/// Something that can be painted into a cell.
#[derive(Clone, Debug, Default)]
pub struct Brush {
    /// What is written for it.
    pub symbol: char,
    /// What else is read as it.
    pub aliases: String,
    /// Its name in the palette.
    pub name: String,
    /// Whether a level has only one.
    pub is_single: bool,
    /// Its ground.
    pub tile: Option<&'static Tile>,
    /// What stands on that.
    pub piece: Option<&'static Piece>,
    /// Its colours, row by row, in a game with sprites of its own.
    pub pixels: Option<Vec<[u8; 3]>>,
}

impl Brush {
    /// One for each kind of cell, of which the empty one is the first.
    pub fn palette(kinds: impl IntoIterator<Item = &'static Kind>) -> Vec<Self> {
        let mut kinds = kinds.into_iter().peekable();
        let ground = kinds.peek().and_then(|empty| empty.tile);
        let brush = |kind: &Kind| Self {
            symbol: kind.symbol(),
            aliases: kind.symbols[1..].to_owned(),
            name: kind.name.to_owned(),
            is_single: matches!(kind.mark, Some(Mark::Start | Mark::Goal)),
            tile: kind.tile.or(kind.piece.and(ground)),
            piece: kind.piece,
            pixels: None,
        };
        kinds.map(brush).collect()
    }
}
