//! Lists and matrices, printed as they are worked out, so that their size costs no memory.

use std::borrow::Cow;
use std::fmt::Write;

use kletka_core::grid::Cell;
use kletka_service::Grade;
use kletka_service::spiral::{CellsReply, FillReply, ReadReply};

use crate::cli::args::Format;
use crate::cli::report::{Failure, Report, printable};

/// One long cell should not pad all the others to its width.
const WIDEST_COLUMN: usize = 40;

/// Standard output, written a batch at a time.
#[derive(Default)]
pub(super) struct Stream(Report);

impl Stream {
    #[inline(always)]
    pub(super) fn put(&mut self, text: &str) -> Result<(), Failure> {
        const BATCH: usize = 64 << 10;
        let _ = self.0.write_str(text);
        if self.0.bytes() >= BATCH {
            std::mem::take(&mut self.0).print(false)?;
        }
        Ok(())
    }

    /// Writes each item, with `between` between them.
    pub(super) fn join<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        between: &str,
        mut write: impl FnMut(&mut Self, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut gap = "";
        for item in items {
            self.put(std::mem::replace(&mut gap, between))?;
            write(self, item)?;
        }
        Ok(())
    }

    /// Writes a JSON array of `[row,col]`.
    pub(super) fn pairs(&mut self, cells: impl Iterator<Item = Cell>) -> Result<(), Failure> {
        self.put("[")?;
        self.join(cells, ",", |out, cell| out.put(&format!("[{},{}]", cell.y, cell.x)))?;
        self.put("]")
    }

    pub(super) fn end_line(mut self) -> Result<Grade, Failure> {
        self.put("\n")?;
        self.0.print(false)
    }
}

/// A cell for people: bare where it can be, and quoted as `read` expects where it cannot.
fn for_people(json: &str) -> Cow<'_, str> {
    if !json.starts_with('"') {
        return json.into();
    }
    let Ok(text) = serde_json::from_str::<String>(json) else { return printable(json).into() };
    if printable(&text) != text {
        format!("{text:?}").into()
    } else if text.is_empty() || text.contains(|c: char| c.is_whitespace() || "\",;[{".contains(c))
    {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

fn spelled(json: &str, format: Format) -> Cow<'_, str> {
    if format == Format::Human { for_people(json) } else { json.into() }
}

pub(super) fn print_read(reply: &ReadReply, format: Format) -> Result<Grade, Failure> {
    let mut out = Stream::default();
    if let Some(warning) = reply.warning() {
        out.0.remark(format_args!("warning: {warning}"));
    }
    let [open, between, close] =
        if format == Format::Human { ["", " ", ""] } else { ["[", ",", "]"] };
    out.put(open)?;
    out.join(reply.values(), between, |out, json| out.put(&spelled(json, format)))?;
    out.put(close)?;
    out.end_line()
}

pub(super) fn print_cells(
    CellsReply(spiral): &CellsReply,
    format: Format,
) -> Result<Grade, Failure> {
    let mut out = Stream::default();
    match format {
        Format::Human => {
            out.join(spiral.cells(), "\n", |out, cell| out.put(&format!("{} {}", cell.y, cell.x)))?
        }
        _ => out.pairs(spiral.cells())?,
    }
    out.end_line()
}

pub(super) fn print_filled(reply: &FillReply, format: Format) -> Result<Grade, Failure> {
    let widest = || reply.longest_values().map(|json| for_people(&json).chars().count()).max();
    let ([open, between_rows, between, close], width) = match format {
        Format::Human => (["", "\n", " ", ""], widest().unwrap_or(0).min(WIDEST_COLUMN)),
        _ => (["[", ",", ",", "]"], 0),
    };
    let blanks = " ".repeat(width);
    let mut out = Stream::default();
    if let Some(warning) = reply.warning() {
        out.0.remark(format_args!("warning: {warning}"));
    }
    out.put(open)?;
    out.join(reply.rows(), between_rows, |out, row| {
        out.put(open)?;
        out.join(row, between, |out, json| {
            let text = spelled(&json, format);
            if width > 0 {
                out.put(&blanks[text.chars().take(width).count()..])?;
            }
            out.put(&text)
        })?;
        out.put(close)
    })?;
    out.put(close)?;
    out.end_line()
}
