//! What a puzzle declares about its text, and what it is handed to read a level from.

use super::alphabet::Alphabet;
use super::error::{Place, ReadError};
use super::header::keep_first;
use super::layout::{Layout, not_a_cell};
use super::options::{Key, Options};
use super::{Entry, Kind, Notice, SmallLevel, Text, check_idle, footer, json, lines, rows};

/// How a puzzle's levels are written.
pub struct Format {
    /// The kinds of cell, the empty one first.
    pub kinds: &'static [Kind],
    /// The options that a level may have.
    pub keys: &'static [Key],
    /// What the start of a line is in a form of the puzzle's own, which is no grid.
    pub own_form: fn(&str) -> Claim,
    /// Whether `?` is a cell too.
    pub is_sketch: bool,
}

impl Format {
    /// Grids of these kinds of cell, with these options.
    pub const fn new(kinds: &'static [Kind], keys: &'static [Key]) -> Self {
        Self { kinds, keys, own_form: |_| Claim::None, is_sketch: false }
    }

    /// Its kinds of cell, with `?` in a sketch.
    pub(crate) fn all_kinds(&self) -> impl Iterator<Item = &'static Kind> + use<> {
        self.kinds.iter().chain(self.is_sketch.then_some(&Kind::FREE))
    }
}

/// What a line is to a puzzle that has a form of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Nothing special.
    None,
    /// It begins a level.
    Level,
    /// It is to be passed over.
    Remark,
}

/// A level that can be read from a pack.
pub trait Readable: Sized {
    /// How its text is written.
    const FORMAT: Format;

    /// Reads one level, from its first line to its last.
    fn read(body: Body) -> Result<Self, ReadError>;

    /// If the puzzle has one, a quick way to the levels that [`read`](Self::read) would make of
    /// small grids with no options set.
    const FROM_SMALL: Option<FromSmall<Self>> = None;
}

/// How a puzzle makes its levels of small grids.
pub struct FromSmall<L> {
    /// Makes one.
    pub level: fn(SmallLevel) -> L,
    /// Adds an entry for each of many, of which the first has this number.
    pub add_entries: fn(&[SmallLevel], usize, &mut Vec<Entry<L>>),
}

/// A level's text, after its title and options.
pub struct Body<'a, 'text> {
    /// Those of its own lines, and the pack's defaults.
    pub options: &'a Options,
    /// The input, for a level in the puzzle's own form.
    pub text: &'a mut Text<'text>,
    pub(super) form: Form,
    pub(super) keys: &'static [Key],
    pub(super) warnings: &'a mut Vec<Notice>,
    pub(super) alphabet: &'a Alphabet,
    /// The most bytes that the level may take.
    pub memory: usize,
    pub(super) title: &'a mut Option<String>,
    /// A title on the line right above, which may yet turn out to be a mistyped row.
    pub(super) words_above: Option<(String, Place)>,
    /// Set once the level's last line has been taken.
    pub(super) finished: &'a mut bool,
    pub(super) needs_no_goal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Rows,
    Json,
    Own,
}

impl<'a> Body<'a, '_> {
    /// Whether [`Format::own_form`] claimed the first line. Its reader must take that line,
    /// and on an error, all that belongs to the level.
    #[inline]
    pub fn is_own_form(&self) -> bool {
        self.form == Form::Own
    }

    /// Takes the first line of a level in the puzzle's own form, where only a grid will do.
    pub fn refuse_own_form(self, cause: &str, remedy: &str) -> ReadError {
        let place = self.text.place();
        self.text.advance();
        place.error(cause, remedy)
    }

    /// Reads the level as a grid, drawn or written as a matrix.
    #[inline]
    pub fn grid(self) -> Result<Layout<'a>, ReadError> {
        let mut remarks = 0;
        let mut layout = match self.form {
            Form::Json => json::read(self.text, self.alphabet, self.memory)?,
            _ => rows::read(self.text, self.alphabet, self.memory, |remark, place| {
                keep_first(self.title, remark);
                remarks += remark.len() as u64 + 2;
                check_idle(remarks, place)
            })?,
        };
        (*self.finished, layout.needs_no_goal) = (true, self.needs_no_goal);
        if let Some((words, place)) = self.words_above
            && lines::resembles_row(&words, layout.planes.width(), self.alphabet)
            && let Some((x, c)) =
                words.chars().enumerate().find(|&(_, c)| self.alphabet.character(c).is_none())
        {
            let fault =
                not_a_cell(&c.to_string(), Place::new(place.line, place.column + x), self.alphabet);
            let remedy = format!("{}; if this line is a title, start it with `;`", fault.remedy());
            return Err(Place::new(fault.line(), fault.column()).error(fault.cause(), remedy));
        }
        layout.footer = footer::read(self.text, self.keys)?;
        self.warnings.extend(layout.footer.doubts());
        Ok(layout)
    }
}
