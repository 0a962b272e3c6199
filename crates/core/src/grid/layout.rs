//! A grid as it was read, before a puzzle has checked it, and the building of it.

use super::alphabet::Alphabet;
use super::error::{Place, ReadError, quoted};
use super::{Cell, Kind, MAX_SIDE, Mark, Options, Planes};

/// A rectangle of known cells, with at most one start and one goal.
pub struct Layout<'a> {
    /// The low two bits of each cell's code.
    pub planes: Planes,
    /// Each cell's whole code, row by row, if some code needs more than two bits.
    codes: Vec<u8>,
    pub(super) marks: [Option<Cell>; 2],
    /// The `?` cells of a sketch, row by row.
    pub free: Vec<Cell>,
    /// The points that the lines under it give.
    pub footer: Options,
    /// The first cell that was drawn as a space.
    pub(super) first_space: Option<Cell>,
    /// Where the first row's first cell stands.
    pub(super) origin: Place,
    /// The line of each row that is not on the line after the row before it.
    jumps: Vec<(u32, usize)>,
    pub(super) alphabet: &'a Alphabet,
    /// The most rows that fit the limit on sides and the memory allowed.
    pub(super) max_height: usize,
    pub(super) needs_no_goal: bool,
}

/// A row's cells, and the line that they were on.
pub(super) struct Row {
    pub(super) start: Place,
    pub(super) cells: Vec<&'static Kind>,
}

impl Row {
    pub(super) fn new(start: Place) -> Self {
        Self { start, cells: Vec::new() }
    }

    /// Adds the cell that `symbol` was found to be.
    #[inline]
    pub(super) fn push(
        &mut self,
        symbol: &str,
        kind: Option<&'static Kind>,
        alphabet: &Alphabet,
        place: impl FnOnce() -> Place,
    ) -> Result<(), ReadError> {
        match kind {
            _ if self.cells.len() == MAX_SIDE => Err(too_large(place(), "columns")),
            Some(kind) => {
                self.cells.push(kind);
                Ok(())
            }
            None => Err(not_a_cell(symbol, place(), alphabet)),
        }
    }
}

fn too_large(place: Place, what: &str) -> ReadError {
    place.error(
        format!("the grid has more than 32,768 {what}, which is the limit"),
        "make it smaller, and put an empty line between levels",
    )
}

pub(super) fn not_a_cell(symbol: &str, place: Place, alphabet: &Alphabet) -> ReadError {
    let write_empty = format!("write an empty cell as {}", alphabet.describe_empty());
    match symbol {
        "" => place.error("this field is empty", write_empty),
        "\t" => place.error("there is a tab in this row", write_empty),
        _ if symbol.trim().is_empty() => place.error("a space is not a cell here", write_empty),
        "\u{fffd}" | "\0" => place.error("this is not UTF-8 text", "save the file as UTF-8"),
        _ => {
            let code = match symbol.chars().find(|c| !c.is_ascii()) {
                Some(c) => format!(" (U+{:04X})", u32::from(c)),
                None => String::new(),
            };
            let mut remedy = format!("the cells are {}", alphabet.describe_all());
            if symbol == "?" {
                remedy += ". A sketch with `?` cells is for `generate --from`";
            }
            if symbol.parse::<f64>().is_ok() {
                remedy += ". A number is a cell only under a legend, where the puzzle takes one";
            }
            place.error(format!("{}{code} is not a cell", quoted(symbol)), remedy)
        }
    }
}

impl<'a> Layout<'a> {
    #[inline]
    pub(super) fn new(width: usize, origin: Place, alphabet: &'a Alphabet, memory: usize) -> Self {
        let wide_bytes = if alphabet.is_wide { 2 * width } else { 0 };
        let max_height = match memory >= Planes::bytes_for(width, MAX_SIDE) + wide_bytes * MAX_SIDE
        {
            true => MAX_SIDE,
            false => memory / (Planes::bytes_for(width, 1) + wide_bytes),
        };
        let (planes, jumps) = (Planes::with_width(width, max_height), Vec::new());
        let (marks, free, codes) = ([None; 2], Vec::new(), Vec::new());
        let (footer, first_space) = Default::default();
        Self {
            planes,
            codes,
            marks,
            free,
            footer,
            first_space,
            origin,
            jumps,
            alphabet,
            max_height,
            needs_no_goal: false,
        }
    }

    /// Adds a row under the others.
    pub(super) fn push(&mut self, row: &Row) -> Result<(), ReadError> {
        let y = self.planes.height();
        if row.cells.len() != self.planes.width() {
            return Err(self.ragged(row));
        } else if y == MAX_SIDE {
            return Err(too_large(row.start, "rows"));
        } else if y == self.max_height {
            return Err(row.start.over_budget());
        }
        self.note_line(row.start.line);
        self.planes.set_height(y + 1);
        if self.alphabet.is_wide {
            self.codes.extend(row.cells.iter().map(|kind| kind.code));
        }
        for (word, kinds) in row.cells.chunks(64).enumerate() {
            let mut bits = [0; 2];
            for (bit, kind) in kinds.iter().enumerate() {
                bits[0] |= u64::from(kind.code & 1) << bit;
                bits[1] |= u64::from(kind.code >> 1 & 1) << bit;
                if let Some(mark) = kind.mark {
                    self.set_mark(mark, Cell::new((64 * word + bit) as u32, y as u32))?;
                }
            }
            self.planes.set_word(word, y, bits);
        }
        Ok(())
    }

    /// Records the line that the next row is on.
    #[inline]
    pub(super) fn note_line(&mut self, line: usize) {
        let y = self.planes.height() as u32;
        if self.place(Cell::new(0, y)).line != line {
            self.jumps.push((y, line));
        }
    }

    fn set_mark(&mut self, mark: Mark, cell: Cell) -> Result<(), ReadError> {
        if mark == Mark::Free {
            // No sketch with more is accepted, and a vast grid must not fill the memory.
            self.free.extend((self.free.len() < 1 << 16).then_some(cell));
            return Ok(());
        }
        let Some(first) = self.marks[mark as usize].replace(cell) else {
            return Ok(());
        };
        let (what, Place { line, column }) = (self.alphabet.describe_mark(mark), self.place(first));
        Err(self.place(cell).error(
            format!("a second {what}: the first is at line {line}, column {column}"),
            "keep one, and put an empty line between levels",
        ))
    }

    fn ragged(&self, row: &Row) -> ReadError {
        let (width, length) = (self.planes.width(), row.cells.len());
        let cause = format!(
            "the grid is ragged: row {} has {length} cells, but row 1 (line {}) has {width}",
            self.planes.height() + 1,
            self.origin.line,
        );
        let remedy = format!(
            "make every row the same length. Web pages collapse runs of spaces, so if this was \
             copied from one, restore the empty cells, best as {}",
            self.alphabet.describe_empty(),
        );
        Place::new(row.start.line, row.start.column + length.min(width)).error(cause, remedy)
    }

    /// Where a cell was written. In a matrix, only the line is exact.
    #[inline]
    pub fn place(&self, cell: Cell) -> Place {
        let jump = self.jumps.iter().rev().find(|&&(y, _)| y <= cell.y);
        let (y, line) = jump.copied().unwrap_or((0, self.origin.line));
        Place::new(line + (cell.y - y) as usize, self.origin.column + cell.x as usize)
    }

    /// Each cell's code, row by row.
    pub fn codes(&self) -> Vec<u8> {
        match self.alphabet.is_wide {
            true => self.codes.clone(),
            false => Cell::all(self.planes.size()).map(|cell| self.planes.get(cell)).collect(),
        }
    }

    /// Where the grid shows a mark, if it does.
    #[inline]
    pub fn mark(&self, mark: Mark) -> Option<Cell> {
        self.marks[mark as usize]
    }

    /// Where the grid shows a mark that it must have.
    pub fn require(&self, mark: Mark) -> Result<Cell, ReadError> {
        self.mark(mark).map_or_else(|| self.missing(mark, ""), Ok)
    }

    /// The error for a mark that the grid must show, with `otherwise` added to the remedy. A goal
    /// that is not needed is [`Cell::NOWHERE`].
    pub fn missing(&self, mark: Mark, otherwise: &str) -> Result<Cell, ReadError> {
        if mark == Mark::Goal && self.needs_no_goal {
            return Ok(Cell::NOWHERE);
        }
        let what = self.alphabet.describe_mark(mark);
        Err(self.origin.error(format!("this level has no {what}"), format!("add one{otherwise}")))
    }

    /// What to write for an empty cell, in words and by symbol.
    pub fn empty_cell(&self) -> String {
        self.alphabet.describe_empty()
    }

    /// For a grid whose border is not complete: refuses spaces, which are too easily trimmed
    /// or added to be trusted as cells there.
    pub fn refuse_spaces(&self) -> Result<(), ReadError> {
        let Some(space) = self.first_space else { return Ok(()) };
        Err(self.place(space).error(
            "a space is a cell only inside a complete border, and this grid has none",
            format!("write it as {}", self.empty_cell()),
        ))
    }
}
