//! A text that is being edited, as its levels and their places in it.

use std::ops::Range;

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use crate::design::{Batch, Order, Puzzle};
use crate::grid::{Cell, Entry};
use crate::puzzles::{cube, ghosts, golf};
use crate::search::Budget;

/// The most levels that are listed. Any after them stay in the text.
pub(super) const MOST_LEVELS: usize = 2000;

/// The most cells that a level in the page may have on a side.
const MOST_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Golf,
    Cube,
    Ghosts,
    Puzzlescript,
}

/// Calls a function that is generic over [`Editable`] for one [`Kind`].
macro_rules! for_kind {
    ($kind:expr, $function:ident($($argument:expr),*)) => {{
        use $crate::puzzles::{cube, ghosts, golf, puzzlescript};
        use $crate::studio::document::Kind;
        match $kind {
            Kind::Golf => $function::<golf::Course>($($argument),*),
            Kind::Cube => $function::<cube::Board>($($argument),*),
            Kind::Ghosts => $function::<ghosts::Chase>($($argument),*),
            Kind::Puzzlescript => $function::<puzzlescript::Level>($($argument),*),
        }
    }};
}
pub(super) use for_kind;

impl Kind {
    /// The puzzle that reads the most levels of a text, the first among equals.
    pub(super) fn of(text: &str) -> Self {
        fn readable<P: Editable>(text: &str) -> usize {
            P::outline(text).leaves.iter().filter(|leaf| leaf.entry.level.is_ok()).count()
        }
        if text.lines().any(|line| line.trim().eq_ignore_ascii_case("collisionlayers")) {
            return Self::Puzzlescript;
        }
        let counts = [
            (Self::Ghosts, readable::<ghosts::Chase>(text)),
            (Self::Cube, readable::<cube::Board>(text)),
            (Self::Golf, readable::<golf::Course>(text)),
        ];
        counts.into_iter().max_by_key(|&(_, count)| count).map_or(Self::Golf, |(kind, _)| kind)
    }
}

#[derive(Deserialize)]
pub(super) struct Text {
    text: String,
}

/// Which puzzle a pasted text is for.
pub(super) fn kind(Text { text }: Text, _: &Budget) -> Result<Value, String> {
    Ok(json!({ "puzzle": Kind::of(&text) }))
}

/// The level that a request is about.
#[derive(Deserialize)]
pub(super) struct Subject {
    pub(super) puzzle: Kind,
    #[serde(deserialize_with = "with_plain_spaces")]
    pub(super) text: String,
    /// From 0.
    pub(super) level: usize,
}

/// Every reader takes a no-break space for a space. Replacing it moves no line or column, and
/// leaves a pack's rows a byte a cell.
fn with_plain_spaces<'de, D: Deserializer<'de>>(text: D) -> Result<String, D::Error> {
    Ok(String::deserialize(text)?.replace('\u{a0}', " "))
}

/// The lines of a text that are a level's grid, a character a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Rows {
    /// From 0.
    pub(super) first: usize,
    pub(super) count: usize,
    /// In characters.
    pub(super) indent: usize,
}

/// A level, and where it stands.
pub(super) struct Leaf<P> {
    pub(super) entry: Entry<P>,
    /// The lines, from 0, that would make it a text of its own.
    pub(super) lines: Range<usize>,
    /// None if it is written in a form that cannot be painted on.
    pub(super) rows: Option<Rows>,
}

#[derive(Serialize)]
pub(super) struct Notice {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) error: bool,
    pub(super) message: String,
}

pub(super) struct Outline<P> {
    pub(super) leaves: Vec<Leaf<P>>,
    pub(super) notices: Vec<Notice>,
}

impl<P> Outline<P> {
    pub(super) fn leaf(&self, level: usize) -> Result<&Leaf<P>, String> {
        self.leaves.get(level).ok_or_else(|| {
            match self.notices.iter().find(|notice| notice.error) {
                Some(Notice { line, message, .. }) => format!("line {line}: {message}"),
                None => format!("there is no level {}", level.saturating_add(1)),
            }
        })
    }
}

impl<P: Puzzle> Leaf<P> {
    /// The level, if it is legal and small enough for the page.
    pub(super) fn level(&self) -> Result<&P, String> {
        let level = self.entry.level.as_ref().map_err(|error| error.explanation())?;
        let (width, height) = level.size();
        match width.max(height) <= MOST_SIDE {
            true => Ok(level),
            false => Err(format!(
                "the studio shows at most {MOST_SIDE} cells on a side; the command line takes more"
            )),
        }
    }
}

/// New levels, and the rows of each.
pub(super) type Found<P> = (Batch<P>, Vec<String>);

/// What the editor needs of a puzzle besides its rules.
pub(super) trait Editable: Puzzle {
    fn outline(text: &str) -> Outline<Self>;

    /// What can be painted, the empty cell first.
    fn palette(outline: &Outline<Self>) -> Vec<Value>;

    /// The kinds of cell whose number an order may set.
    fn counts() -> Vec<&'static str>;

    /// The level with a symbol in one cell, if that is legal.
    fn painted(lines: &[&str], leaf: &Leaf<Self>, cell: Cell, symbol: char) -> Option<Self>;

    fn generate(
        text: &str,
        leaf: &Leaf<Self>,
        order: Order,
        budget: &Budget,
    ) -> Result<Found<Self>, String>;
}
