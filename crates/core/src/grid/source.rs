//! Where a puzzle's levels come from: a pack, or a file of the puzzle's own kind.

use std::io::Read;

use kletka_search::Budget;

use super::{Entry, Key, Kind, Pack, Place, ReadError, Readable};

/// The key of an option that every [`Source`] takes: a level may lack its goal, as it is only roamed.
pub const NO_GOAL: &str = "no goal";
/// The key of one for a puzzle that fills regions: a `?` that means nothing else is a cell to fill.
pub const SKETCHES: &str = "sketches";

/// A level that can be read from a file.
pub trait Source: Sized {
    /// The options that may be given for a whole file.
    const KEYS: &'static [Key];
    /// The kinds of cell, the empty one first, if all its files have the same.
    const CELLS: &'static [Kind] = &[];

    /// Whether `seed` is an option too, whose value is any text.
    const SEEDED: bool = false;

    /// Whether it gives the levels of a file in spite of some errors, which are then notices.
    const FORGIVES: bool = false;

    /// Whether a file is read to its end before any level is given.
    const IS_READ_WHOLE: bool = false;

    /// What reads its files.
    type Levels<'a>: Levels<Self>;

    /// The levels of a text, read within a budget. Only a bad option is an error here.
    fn levels<'a>(
        text: impl Read + Send + 'a,
        options: &[(String, String)],
        budget: &Budget,
    ) -> Result<Self::Levels<'a>, ReadError>;
}

/// The levels of a file, in order. There is always at least one entry.
pub trait Levels<L>: Iterator<Item = Entry<L>> + Send {
    /// Adds up to `most` of the next entries, as long as their levels are at hand, are legal and hold
    /// no memory. It is only a quicker way than taking them one by one.
    fn take_small(&mut self, _entries: &mut Vec<Entry<L>>, _most: usize) {}

    /// Whether the next level has probably arrived, so that asking for it will not wait on
    /// a pipe.
    fn is_ready(&self) -> bool;

    /// Whether it is already known that no level follows.
    fn is_finished(&self) -> bool;

    /// What is wrong with the file as a whole.
    fn notices(&self) -> &[Notice] {
        &[]
    }

    /// Before any level is taken: if a notice is an error, gives that in place of the levels.
    fn refuse_errors(&mut self) {}

    /// The doubts about what has been read since the last call.
    fn take_warnings(&mut self) -> Vec<Notice> {
        Vec::new()
    }

    /// The bytes that its levels share, such as a game's rules.
    fn shared_memory(&self) -> usize {
        0
    }
}

/// An error or a warning that belongs to no one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// Where it is.
    pub place: Place,
    /// False for a warning.
    pub is_error: bool,
    /// What it says.
    pub message: String,
}

impl Notice {
    /// A warning at a place.
    pub fn warning(place: Place, message: impl Into<String>) -> Self {
        Self { place, is_error: false, message: message.into() }
    }

    /// A warning at the first character of a text that could not be decoded, if it has one. The
    /// text begins on line `first_line`.
    pub fn of_garbled(text: &str, first_line: usize) -> Option<Self> {
        let before = &text[..text.find(char::REPLACEMENT_CHARACTER)?];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let place = Place::new(first_line + before.matches('\n').count(), column);
        Some(Self::warning(place, "some characters here are not UTF-8; save the file as UTF-8"))
    }
}

impl From<&ReadError> for Notice {
    fn from(error: &ReadError) -> Self {
        let place = Place::new(error.line(), error.column());
        Self { place, is_error: true, message: error.explanation() }
    }
}

impl<L: Readable> Source for L {
    const KEYS: &'static [Key] = L::FORMAT.keys;
    const CELLS: &'static [Kind] = L::FORMAT.kinds;

    type Levels<'a> = Pack<'a, L>;

    fn levels<'a>(
        text: impl Read + Send + 'a,
        options: &[(String, String)],
        budget: &Budget,
    ) -> Result<Pack<'a, L>, ReadError> {
        let mut pack = Pack::new(text).max_memory(budget.memory());
        pack.needs_no_goal = options.iter().any(|(key, _)| key == NO_GOAL);
        options
            .iter()
            .filter(|(key, _)| key != NO_GOAL)
            .try_fold(pack, |pack, (key, value)| pack.option(key, value))
    }
}
