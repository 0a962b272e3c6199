//! An analysis as JSON.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::{AnalyzeArgs, Finding};
use crate::cli::present::flag_of;
use crate::cli::report::Report;
use crate::cli::solve;
use crate::design::{Puzzle, Route, Solutions, untouched_cells};
use crate::grid::{Cell, Entry};
use crate::scene::Note;

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    answer: solve::Json<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_solutions: Option<Text<&'a Solutions>>,
    #[serde(flatten)]
    traps: Option<Traps<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    escape_map: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Text<&'a Route>>>,
    #[serde(flatten)]
    map: Option<Map<'a>>,
    #[serde(flatten)]
    redundant: Option<Redundant>,
}

#[derive(Serialize)]
struct Traps<'a> {
    reachable: u64,
    dead_ends: u64,
    first_trap: Option<Text<&'a Route>>,
}

#[derive(Serialize)]
struct Map<'a> {
    distances: Vec<Distances<'a>>,
    dead_end_cells: Vec<[u32; 2]>,
    untouched_cells: Vec<[u32; 2]>,
}

#[derive(Serialize)]
struct Redundant {
    redundant_cells: Vec<[u32; 2]>,
    redundant_stopped_by: Option<&'static str>,
}

struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

struct Distances<'a>(&'a [Note]);

impl Serialize for Distances<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|note| note.distance))
    }
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<[u32; 2]> {
    cells.map(|cell| [cell.x, cell.y]).collect()
}

#[inline]
pub(super) fn write<P: Puzzle>(
    own: &AnalyzeArgs,
    entry: &Entry<P>,
    level: &P,
    Finding { analysis, redundant }: &Finding,
    report: &mut Report,
) {
    let (size @ (width, _), notes) = (level.size(), &analysis.notes);
    let map = (!notes.is_empty()).then(|| Map {
        distances: notes.chunks(width).map(Distances).collect(),
        dead_end_cells: pairs(Cell::all(size).filter(|cell| notes[cell.index(width)].dead_end)),
        untouched_cells: pairs(untouched_cells(&level.scene(&level.start()), notes)),
    });
    let is_listed = own.solutions.is_some() && analysis.optimal_solutions.is_some();
    report.json(&Json {
        answer: solve::Json::new(entry, &analysis.answer),
        optimal_solutions: analysis.optimal_solutions.as_ref().map(Text),
        traps: analysis.traps.as_ref().map(|traps| Traps {
            reachable: traps.reachable,
            dead_ends: traps.dead_ends,
            first_trap: traps.first_trap.as_ref().map(Text),
        }),
        escape_map: analysis.escape_map.as_deref(),
        solutions: is_listed.then(|| analysis.listed.iter().map(Text).collect()),
        map,
        redundant: redundant.as_ref().map(|(cells, stopped)| Redundant {
            redundant_cells: pairs(cells.iter().copied()),
            redundant_stopped_by: stopped.map(flag_of),
        }),
    });
}
