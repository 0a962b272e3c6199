//! Packs in the editor.

use std::ops::Range;

use kletka_search::Budget;

use super::{Brush, Editable, Outline, Placed, Rows};
use crate::design::{Batch, GridPuzzle, Order, Sketch};
use crate::grid::{Cell, Kind, Levels, Notice, Pack, Readable};

const FREE: char = '?';

impl<P: GridPuzzle> Editable for P {
    fn outline(text: &str) -> Outline<Self> {
        let lines = Vec::from_iter(text.split('\n'));
        let (mut pack, mut top) = (Pack::<P>::new(text.as_bytes()), 0);
        let mut outline = Outline::new(Brush::palette(Sketch::<P>::FORMAT.all_kinds()));
        while let Some(entry) = pack.next() {
            if outline.turns_away(top) {
                break;
            }
            let end = if pack.is_finished() {
                lines.len()
            } else {
                (pack.line() - 1).clamp(top, lines.len())
            };
            let rows = find_rows::<P>(&lines, top..end);
            let is_whole = |rows: &Rows| match &entry.level {
                Ok(level) => level.size().1 == rows.count,
                Err(_) => stands_alone(&lines, *rows),
            };
            let rows = rows.filter(is_whole);
            // A sketch is no mistake here.
            let is_sketch =
                rows.is_some_and(|rows| lines[rows.first..][..rows.count].concat().contains(FREE));
            outline
                .notices
                .extend(entry.level.as_ref().err().filter(|_| !is_sketch).map(Notice::from));
            outline.levels.push(Placed { entry, lines: top..end, own_lines: top..end, rows });
            top = end;
        }
        outline
    }

    fn painted(lines: &[&str], level: &Placed<Self>, cell: Cell, symbol: char) -> Option<Self> {
        let (empty, kind) = (P::FORMAT.kinds[0].symbol(), kind_of::<P>(symbol)?);
        let paint = |at, old| match () {
            () if at == cell => symbol,
            // A space is a cell only inside a complete border, which the symbol may breach.
            () if old == ' ' => empty,
            () if kind.mark.is_some() && kind.symbols.contains(old) => empty,
            () => old,
        };
        Pack::single(&repainted(lines, level.lines.start, level.rows?, paint)).ok()
    }

    fn replacements(
        text: &str,
        level: &Placed<Self>,
        order: Order,
        budget: &Budget,
    ) -> Result<Batch<Self>, String> {
        let rows = level.rows.ok_or("only a level that can be painted here can be a sketch")?;
        let lines = Vec::from_iter(text.split('\n'));
        let grid = Vec::from_iter(
            lines[rows.first..][..rows.count].iter().map(|line| line[rows.indent..].trim_end()),
        );
        let is_rim = |Cell { x, y }| {
            x == 0
                || y == 0
                || y as usize + 1 == grid.len()
                || x as usize + 1 >= grid[y as usize].len()
        };
        let is_barrier = |cell: Cell| {
            grid[cell.y as usize].chars().nth(cell.x as usize).is_some_and(|c| {
                kind_of::<P>(c).and_then(|kind| kind.tile).is_some_and(|tile| !tile.is_ground)
            })
        };
        let has_border =
            Cell::all((grid[0].len(), grid.len())).filter(|&cell| is_rim(cell)).all(is_barrier);
        let is_sketch = grid.concat().contains(FREE);
        let open = |cell, old| if is_sketch || has_border && is_rim(cell) { old } else { FREE };
        let sketch = repainted(&lines, level.lines.start, rows, open).parse::<Sketch<P>>();
        let sketch = sketch.map_err(|error| error.explanation())?;
        sketch.generate(&order, budget).map_err(|error| error.to_string())
    }
}

fn kind_of<P: GridPuzzle>(symbol: char) -> Option<&'static Kind> {
    Sketch::<P>::FORMAT.all_kinds().find(|kind| kind.symbols.contains(symbol))
}

/// The last run of lines that hold nothing but the puzzle's usual symbols.
fn find_rows<P: GridPuzzle>(lines: &[&str], within: Range<usize>) -> Option<Rows> {
    let is_symbol = |c| c == ' ' || kind_of::<P>(c).is_some();
    let is_row = |at: &usize| {
        let cells = lines[*at].trim_matches([' ', '\t']);
        !cells.is_empty() && cells.chars().all(is_symbol)
    };
    let last = within.clone().rfind(is_row)?;
    let first = (within.start..=last).rev().take_while(is_row).last()?;
    let indent =
        lines[first..=last].iter().map(|line| line.len() - line.trim_start().len()).min()?;
    let is_legend = |line: &&str| line.trim_start().to_lowercase().starts_with("legend");
    (!lines[within.start..first].iter().any(is_legend)).then_some(Rows {
        first,
        count: last + 1 - first,
        indent,
    })
}

/// Whether a run of rows is a whole grid, and not the part of one beside a mistyped row.
fn stands_alone(lines: &[&str], rows: Rows) -> bool {
    let neighbours = [rows.first.checked_sub(1), Some(rows.first + rows.count)];
    let mut neighbours = neighbours.into_iter().filter_map(|at| Some(lines.get(at?)?.trim()));
    neighbours.all(|line| {
        line.is_empty()
            || line.starts_with(';')
            || line.contains(':')
            || line.starts_with(char::is_alphabetic) && line.contains(' ')
    })
}

/// One level's text, with each cell put through `paint`.
fn repainted(lines: &[&str], top: usize, rows: Rows, paint: impl Fn(Cell, char) -> char) -> String {
    let mut text: String = lines[top..rows.first].iter().flat_map(|line| [line, "\n"]).collect();
    for (y, line) in (0..).zip(&lines[rows.first..][..rows.count]) {
        text.extend(
            (0..)
                .zip(line[rows.indent..].trim_end().chars())
                .map(|(x, old)| paint(Cell::new(x, y), old)),
        );
        text.push('\n');
    }
    text
}
