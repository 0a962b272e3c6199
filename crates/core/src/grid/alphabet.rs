//! Which symbol stands for which kind of cell.

use super::Format;
use super::classify::Tables;
use super::error::quoted;
use crate::scene::{Piece, Tile};

/// A kind of cell whose place is noted. A grid may hold just one start and one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Where the player begins.
    Start,
    /// Where the player must get to.
    Goal,
    /// A cell of a sketch that is yet to be filled in.
    Free,
}

/// A kind of cell, as a puzzle declares it.
#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    /// Its name in messages and legends.
    pub name: &'static str,
    /// The characters that stand for it. The first is the one to write, and is never a space.
    pub symbols: &'static str,
    /// What a grid holds for it. Codes 0 to 3 are read fastest, into [`Planes`](super::Planes).
    pub code: u8,
    /// Whether its place is noted.
    pub mark: Option<Mark>,
    /// Its ground in a picture, unless that is an empty cell's.
    pub tile: Option<&'static Tile>,
    /// What stands on it in a picture.
    pub piece: Option<&'static Piece>,
}

impl Kind {
    /// One more kind that a sketch has. Its code is that of an empty cell.
    pub const FREE: Self = Self::terrain("free cell", "?", 0).marked(Mark::Free);

    /// A kind with this name, these symbols and this code.
    pub const fn terrain(name: &'static str, symbols: &'static str, code: u8) -> Self {
        Self { name, symbols, code, mark: None, tile: None, piece: None }
    }

    /// The symbol to write.
    pub fn symbol(&self) -> char {
        char::from(self.symbols.as_bytes()[0])
    }

    /// This kind, drawn as a tile.
    pub const fn drawn(self, tile: &'static Tile) -> Self {
        Self { tile: Some(tile), ..self }
    }

    /// This kind, drawn as a piece on an empty cell.
    pub const fn holding(self, piece: &'static Piece) -> Self {
        Self { piece: Some(piece), ..self }
    }

    /// This kind, with its place noted.
    pub const fn marked(self, mark: Mark) -> Self {
        let piece = match mark {
            Mark::Start => Some(&Piece::PLAYER),
            Mark::Goal => Some(&Piece::GOAL),
            Mark::Free => None,
        };
        Self { mark: Some(mark), piece, ..self }
    }
}

/// Kinds of cell, each with a symbol that a user chose for it.
pub(super) type Legend = Vec<(&'static Kind, String)>;

/// A puzzle's kinds of cell under a legend.
#[derive(Debug)]
pub(super) struct Alphabet {
    kinds: Vec<&'static Kind>,
    /// Whether some code needs more than two bits.
    pub(super) is_wide: bool,
    symbols: Legend,
    ascii: [Option<&'static Kind>; 128],
    pub(super) tables: Tables,
}

impl Alphabet {
    /// A kind that the legend names loses its usual symbols. Other kinds keep those that the
    /// legend has not taken.
    pub(super) fn new(format: &Format, legend: &[(&'static Kind, String)]) -> Self {
        let kinds = Vec::from_iter(format.all_kinds());
        let is_wide = kinds.iter().any(|kind| kind.code > 3);
        let mut symbols = legend.to_vec();
        for kind in
            kinds.iter().copied().filter(|&kind| legend.iter().all(|(named, _)| *named != kind))
        {
            let usual = kind.symbols.chars().map(String::from);
            let free = usual.filter(|symbol| legend.iter().all(|(_, taken)| taken != symbol));
            symbols.extend(free.map(|symbol| (kind, symbol)));
        }
        let mut ascii = [None; 128];
        for (kind, symbol) in &symbols {
            if let &[byte] = symbol.as_bytes() {
                ascii[usize::from(byte)] = Some(*kind);
            }
        }
        Self { kinds, is_wide, symbols, tables: Tables::new(&ascii), ascii }
    }

    #[inline(always)]
    pub(super) fn byte(&self, byte: u8) -> Option<&'static Kind> {
        *self.ascii.get(usize::from(byte))?
    }

    /// The kind that a character of a drawn row stands for. No-break spaces are spaces.
    #[inline]
    pub(super) fn character(&self, c: char) -> Option<&'static Kind> {
        match c {
            _ if c.is_ascii() => self.byte(c as u8),
            _ if c.is_whitespace() => self.byte(b' '),
            _ => self.word(c.encode_utf8(&mut [0; 4])),
        }
    }

    /// The kind that a field of a matrix stands for. `1.0` is `1`, as NumPy writes it.
    pub(super) fn word(&self, word: &str) -> Option<&'static Kind> {
        if let &[byte] = word.as_bytes() {
            return self.byte(byte);
        }
        let exact = self.symbols.iter().find(|(_, symbol)| symbol == word);
        let equal_number = || {
            let number: f64 = word.parse().ok()?;
            self.symbols.iter().find(|(_, symbol)| symbol.parse() == Ok(number))
        };
        exact.or_else(equal_number).map(|&(kind, _)| kind)
    }

    /// A symbol for a kind that can be seen.
    pub(super) fn visible(&self, kind: &Kind) -> Option<&str> {
        let found = self.symbols.iter().find(|(named, symbol)| *named == kind && symbol != " ");
        found.map(|(_, symbol)| symbol.as_str())
    }

    /// A kind in words and by symbol: ``ball `@` ``.
    pub(super) fn describe(&self, kind: &Kind) -> String {
        match self.visible(kind) {
            Some(symbol) => format!("{} {}", kind.name, quoted(symbol)),
            None => kind.name.to_owned(),
        }
    }

    pub(super) fn describe_mark(&self, mark: Mark) -> String {
        let kind = self.kinds.iter().find(|kind| kind.mark == Some(mark));
        self.describe(kind.expect("the puzzle declares the marks that it asks for"))
    }

    /// What to write for an empty cell. A puzzle declares that kind first.
    pub(super) fn describe_empty(&self) -> String {
        self.describe(self.kinds[0])
    }

    pub(super) fn describe_all(&self) -> String {
        self.kinds.iter().map(|kind| self.describe(kind)).collect::<Vec<_>>().join(", ")
    }
}
