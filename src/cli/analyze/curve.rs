//! The table of a pack's levels, with a bar for each one's difficulty, or else its par.

use std::collections::BTreeMap;
use std::sync::Mutex;

use indicatif::HumanCount;

use super::words::as_percent;
use crate::cli::report::{Report, STRONG, printable};
use crate::search::Verdict;
use kletka_core::design::{Difficulty, Solutions, out_of_order};
use kletka_service::{Analyzed, Reply};

/// It keeps the table's memory bounded.
const MOST_ROWS: usize = 10_000;
const TITLE_COLUMNS: usize = 20;
const LONGEST_BAR: u128 = 12;
const HEADINGS: [&str; 9] =
    ["level", "par", "solutions", "states", "dead ends", "trap in", "events", "luck", "difficulty"];
/// The columns that a table has without an assessment.
const BRIEF: usize = 6;

/// Rows come in from all the workers, in any order.
#[derive(Default)]
pub(super) struct Curve(Mutex<BTreeMap<usize, Row>>);

struct Row {
    figures: [String; HEADINGS.len()],
    par: u128,
    difficulty: Option<Difficulty>,
    is_assessed: bool,
    title: String,
}

impl Curve {
    pub(super) fn add<F>(&self, reply: &Reply<F>, found: &Analyzed) {
        let (analysis, assessment) = (found.best(), found.assessment());
        let (traps, difficulty) =
            (analysis.traps.as_ref(), assessment.and_then(|it| it.difficulty));
        let figures = [
            Some(reply.level.to_string()),
            Some(match analysis.answer.verdict {
                Verdict::Solved { cost, .. } => cost.to_string(),
                Verdict::Unsolvable => "none".to_owned(),
                Verdict::Stopped { at_least, .. } => format!("≥{at_least}"),
            }),
            analysis.optimal_solutions.as_ref().map(brief),
            traps.map(|traps| HumanCount(traps.reachable).to_string()),
            traps.map(|traps| format!("{}%", percent(traps.dead_ends, traps.reachable))),
            traps.and_then(|traps| Some(traps.first_trap.as_ref()?.len().to_string())),
            assessment.and_then(|it| Some(it.events?.to_string())),
            assessment.and_then(|it| it.luck.map(as_percent)),
            difficulty.map(|it| it.to_string()),
        ];
        let mut title: Vec<_> =
            reply.title.iter().flat_map(|title| title.chars()).take(TITLE_COLUMNS + 1).collect();
        if title.len() > TITLE_COLUMNS {
            title.splice(TITLE_COLUMNS - 1.., ['…']);
        }
        title.extend(
            analysis.answer.seed().map(|it| format!(" (seed {it:?})")).unwrap_or_default().chars(),
        );
        let row = Row {
            figures: figures.map(|figure| figure.unwrap_or_else(|| "-".to_owned())),
            par: analysis.answer.verdict.cost().unwrap_or(0),
            difficulty,
            is_assessed: assessment.is_some(),
            title: printable(String::from_iter(title).trim_start()),
        };
        let mut rows = self.0.lock().expect("no worker panics");
        rows.insert(reply.level, row);
        if rows.len() > MOST_ROWS + 1 {
            rows.pop_last();
        }
    }

    /// The table. Unless it stands `alone`, one level does not need it.
    pub(super) fn report(&self, alone: bool) -> Report {
        let (all, mut report) = (self.0.lock().expect("no worker panics"), Report::default());
        let rows = || all.values().take(MOST_ROWS);
        if all.len() < if alone { 1 } else { 2 } {
            return report;
        }
        let widths: [usize; HEADINGS.len()] = std::array::from_fn(|column| {
            rows()
                .map(|row| row.figures[column].chars().count())
                .fold(HEADINGS[column].len(), usize::max)
        });
        let is_assessed = rows().any(|row| row.is_assessed);
        let columns = if is_assessed { HEADINGS.len() } else { BRIEF };
        let aligned = |cells: [&str; HEADINGS.len()]| -> String {
            cells[..columns]
                .iter()
                .zip(widths)
                .map(|(cell, width)| format!("{cell:>width$}  "))
                .collect()
        };
        let gap = if alone { "" } else { "\n" };
        report.line(format_args!("{gap}{STRONG}{}{STRONG:#}", aligned(HEADINGS).trim_end()));
        let height = |row: &Row| {
            if is_assessed { row.difficulty.map_or(0, |it| it.0.into()) } else { row.par }
        };
        let highest = rows().map(height).fold(1, u128::max);
        let out_of_order = out_of_order(&Vec::from_iter(rows().map(|row| row.difficulty)));
        for (row, is_out_of_order) in rows().zip(&out_of_order) {
            let figures = aligned(row.figures.each_ref().map(String::as_str));
            let bar = "█".repeat((height(row) * LONGEST_BAR).div_ceil(highest) as usize);
            let mark = if *is_out_of_order { '!' } else { ' ' };
            let line =
                format!("{figures}{bar:width$} {mark} {}", row.title, width = LONGEST_BAR as usize);
            report.line(format_args!("{}", line.trim_end()));
        }
        if out_of_order.contains(&true) {
            report.line(format_args!(
                "! is out of order: without the marked levels, the difficulty would rise."
            ));
        }
        if all.len() > MOST_ROWS {
            report
                .line(format_args!("The table ends at {MOST_ROWS} levels; --format json has all."));
        }
        report
    }
}

/// Rounded up, but 100 only for the whole.
fn percent(part: u64, whole: u64) -> u64 {
    (100 * part).div_ceil(whole.max(1)).min(if part < whole { 99 } else { 100 })
}

/// A long number as its first digits and its power of ten.
fn brief(solutions: &Solutions) -> String {
    let digits = solutions.to_string();
    match digits.len() {
        ..=9 => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}
