//! The lines of a board, and the cells that they draw.

use super::run_lengths::{self, Fault};
use super::warehouse::{KINDS, Metric, Warehouse};
use kletka_core::design::Rows;
use kletka_core::grid::{Cell, Place, ReadError, is_blank, quoted};

/// The most cells along a side.
pub(super) const MOST_SIDE: usize = 255;

/// In a sketch, a cell that is to be filled in.
pub(super) const FREE: u8 = 16;

/// A line of a file, with its number.
pub(super) type Line = (usize, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Surely one or more rows.
    Row,
    /// A row if it is next to one: it has no wall, or a stray character between its walls.
    Fringe,
    /// A row if it is between others: it has only floor.
    Rule,
    Other,
}

fn bits_of(symbol: char) -> Option<u8> {
    let known = KINDS.iter().find(|kind| kind.symbols.contains(symbol));
    known.map(|kind| kind.code).or((symbol == '?').then_some(FREE))
}

fn is_floor(c: char) -> bool {
    is_blank(c) || bits_of(c) == Some(0)
}

pub(super) fn kind(line: &str) -> Kind {
    let is_coding = |c: char| c.is_ascii_digit() || "()|".contains(c);
    let strays =
        line.chars().filter(|&c| !is_blank(c) && bits_of(c).is_none() && !is_coding(c)).count();
    let core = line.trim_matches(is_floor);
    let is_edged =
        |edges: &[char]| core.len() > 2 && core.starts_with(edges) && core.ends_with(edges);
    match core {
        "" if line.chars().all(is_blank) => Kind::Other,
        "" => Kind::Rule,
        // Not a title such as `#1` or `#1 (b)`.
        _ if strays == 0 && core.contains('#') && !is_numbered(core) => Kind::Row,
        _ if core.split('|').filter(|row| row.contains('#')).count() > 2 => Kind::Row,
        _ if strays == 0 && is_edged(&['*', 'B']) => Kind::Fringe,
        _ if strays <= 2 && is_edged(&['#']) => Kind::Fringe,
        _ if core.chars().all(|c| is_floor(c) || "$*.".contains(c)) => Kind::Fringe,
        _ => Kind::Other,
    }
}

fn is_numbered(line: &str) -> bool {
    let rest = line.trim_start_matches('#').trim_start();
    rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains(['#', '*', 'B', '|'])
}

/// A rectangle of cells, as it was written.
pub(super) struct Drawing {
    pub(super) size: (usize, usize),
    pub(super) cells: Vec<u8>,
    /// Where each row begins.
    starts: Vec<Place>,
    /// Whether each character is a cell, and each line a row.
    is_plain: bool,
}

impl Drawing {
    pub(super) fn new(lines: &[Line]) -> Result<Self, ReadError> {
        let too_large = |line| {
            let remedy = format!("it may have {MOST_SIDE} cells a side");
            Place::new(line, 1).error("the level is too large", remedy)
        };
        let (mut rows, mut is_plain) = (Vec::new(), true);
        for &(number, ref line) in lines {
            let line = line.trim_end_matches(is_blank);
            let plain =
                run_lengths::expand(line, 8 * MOST_SIDE * MOST_SIDE).map_err(
                    |fault| match fault {
                        Fault::TooLong(_) => too_large(number),
                        _ => Place::new(number, 1)
                            .error(format!("in this row, {fault}"), "write `3#` for `###`"),
                    },
                )?;
            is_plain &= plain == line && !plain.contains('|');
            for row in plain.strip_suffix('|').unwrap_or(&plain).split('|').take(MOST_SIDE + 1) {
                rows.push((number, row.trim_end_matches(is_floor).to_owned()));
            }
            if rows.len() > MOST_SIDE || rows.iter().any(|(_, row)| row.len() > 8 * MOST_SIDE) {
                return Err(too_large(number));
            }
        }
        let drawn = || rows.iter().map(|(_, row)| row).filter(|row| !row.is_empty());
        let indent =
            drawn().map(|row| row.chars().take_while(|&c| is_floor(c)).count()).min().unwrap_or(0);
        let width = drawn().map(|row| row.chars().count() - indent).max().unwrap_or(1);
        if width > MOST_SIDE {
            return Err(too_large(lines[0].0));
        }
        let tabs = |row: &String| Vec::from_iter(row.chars().take(indent).map(|c| c == '\t'));
        let margin = drawn().next().map(tabs);
        let mut cells = vec![0; width * rows.len()];
        for ((number, row), cells) in rows.iter().zip(cells.chunks_mut(width)) {
            let skipped = if margin.as_ref() == Some(&tabs(row)) { indent } else { 0 };
            if let Some((x, c)) =
                row.chars().enumerate().skip(skipped).find(|&(_, c)| bits_of(c).is_none())
            {
                let place = Place::new(*number, if is_plain { x + 1 } else { 1 });
                return Err(match c {
                    '\t' => place
                        .error("a tab does not say how many cells it is", "write spaces or `-`"),
                    _ => place.error(
                        format!("{} is not a cell", quoted(c.encode_utf8(&mut [0; 4]))),
                        "write `#`, `$`, `.`, `*`, `@`, `+` or a space",
                    ),
                });
            }
            cells
                .iter_mut()
                .zip(row.chars().skip(indent).filter_map(bits_of))
                .for_each(|(cell, bits)| *cell = bits);
        }
        let starts = rows.iter().map(|&(number, _)| Place::new(number, indent + 1)).collect();
        Ok(Self { size: (width, rows.len()), cells, starts, is_plain })
    }

    pub(super) fn place(&self, cell: Cell) -> Place {
        let Place { line, column } = self.starts[cell.y as usize];
        Place::new(line, if self.is_plain { column + cell.x as usize } else { 1 })
    }

    /// Its lines, if they can be painted on.
    pub(super) fn rows(&self) -> Option<Rows> {
        let Place { line, column } = self.starts[0];
        self.is_plain.then_some(Rows { first: line - 1, count: self.size.1, indent: column - 1 })
    }

    pub(super) fn level(&self, metric: Metric) -> Result<Warehouse, ReadError> {
        if let Some(free) =
            Cell::all(self.size).find(|it| self.cells[it.index(self.size.0)] == FREE)
        {
            return Err(self
                .place(free)
                .error("`?` is a cell of a sketch", "give it to `generate --from`"));
        }
        let level = Warehouse::new(self.size, self.cells.clone(), metric);
        level.map_err(|(cell, cause, remedy)| self.place(cell).error(cause, remedy))
    }
}
