//! All that the editor shows after a stroke.

use std::ops::Range;
use std::time::Duration;

use kletka_core::design::{self, Ask, Move, Placed, Question, Want};
use kletka_core::grid::{self, Key, Shape};
use kletka_core::scene::Tile;
use kletka_search::{Budget, Verdict};
use serde::Serialize;

use super::Subject;
use super::scene::{Art, Scene, colours, pairs};
use crate::reply::status;
use crate::{Error, Level, Registry};

/// The counts may take far longer than the par, which waits at most this long for them.
const SURVEY_TIME: Duration = Duration::from_millis(700);

/// A text's levels and tools, and the picture and figures of one level.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    levels: Vec<Listed>,
    notices: Vec<Notice>,
    palette: Vec<Brush>,
    /// For sketches in a game, whose palette has only what its text defines.
    #[serde(rename = "freeBrush")]
    free_brush: Option<Brush>,
    /// That of the palette.
    art: Art,
    options: Vec<LevelOption>,
    /// The kinds of cell whose number an order may set.
    counts: Vec<String>,
    /// Those that the text itself defines.
    objects: Vec<String>,
    scene: Option<Scene>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    result: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    error: Option<String>,
}

/// A level's place in the text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Listed {
    title: Option<String>,
    /// What the text claims.
    par: Option<u64>,
    /// Those that would make it a text of its own.
    lines: Range<usize>,
    /// Those of them that speak of it alone.
    own_lines: Range<usize>,
    rows: Option<Span>,
    /// Whether it has free cells, and so is no level yet.
    is_sketch: bool,
}

/// The lines that hold a grid.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Span {
    first: usize,
    count: usize,
    indent: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Notice {
    line: usize,
    column: usize,
    error: bool,
    message: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Brush {
    symbol: char,
    aliases: String,
    name: String,
    single: bool,
    /// Whether a border may be made of it.
    barrier: bool,
    tile: Option<&'static str>,
    piece: Option<&'static str>,
    pixels: Option<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LevelOption {
    name: &'static str,
    help: &'static str,
    pattern: String,
    choices: Option<&'static [&'static str]>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Figures {
    status: &'static str,
    cost: Option<u64>,
    at_least: Option<u64>,
    moves: Option<String>,
    words: Option<String>,
    /// Whether counting ran out of time or memory.
    uncounted: bool,
    /// Whether it makes sense to ask for them.
    has_dead_ends: bool,
    solutions: Option<String>,
    reachable: Option<u64>,
    dead_ends: Option<u64>,
    trap: Option<Vec<[u32; 2]>>,
    trap_moves: Option<String>,
}

/// Reads a text, and solves and surveys one of its levels. What is wrong with that level is part
/// of the report.
///
/// # Errors
///
/// If the puzzle is not one that can be edited.
pub fn report(registry: &Registry, subject: Subject, budget: &Budget) -> Result<Report, Error> {
    let (puzzle, outline) = (registry.get(&subject.puzzle)?, subject.outline(registry)?);
    let solved =
        subject.legal(&outline, |level| level.size()).map(|(_, level)| solve(&**level, budget));
    let error = solved.as_ref().err().map(Error::to_string);
    let (scene, result) = solved.ok().unzip();
    let text = Vec::from_iter(subject.text.split('\n'));
    let listed = |Placed { entry, lines, own_lines, rows }| {
        let rows = rows.map(|design::Rows { first, count, indent }| Span { first, count, indent });
        let has_free_cells = |rows: &Span| {
            text.iter().skip(rows.first).take(rows.count).any(|row| row.contains('?'))
        };
        let is_sketch = entry.level.is_err() && rows.as_ref().is_some_and(has_free_cells);
        Listed { title: entry.title, par: entry.par, lines, own_lines, rows, is_sketch }
    };
    let notice = |grid::Notice { place, is_error, message }| Notice {
        line: place.line,
        column: place.column,
        error: is_error,
        message,
    };
    let tiles = outline.palette.iter().filter_map(|brush| brush.tile).chain([&Tile::FLOOR]);
    let art = Art::of(tiles, outline.palette.iter().filter_map(|brush| brush.piece));
    let (is_one_game, mut palette) = (subject.editor(registry)?.is_one_game, outline.palette);
    let free_brush = palette.pop_if(|last| is_one_game && last.pixels.is_none()).map(brush);
    Ok(Report {
        art,
        free_brush,
        levels: outline.levels.into_iter().map(listed).collect(),
        notices: outline.notices.into_iter().map(notice).collect(),
        palette: palette.into_iter().map(brush).collect(),
        options: puzzle.keys.iter().map(option).collect(),
        counts: puzzle.countable.iter().map(|kind| kind.name.to_owned()).collect(),
        objects: outline.counts,
        scene,
        result,
        error,
    })
}

fn brush(brush: design::Brush) -> Brush {
    let design::Brush { symbol, aliases, name, is_single, tile, piece, pixels } = brush;
    let (barrier, pixels) =
        (tile.is_some_and(|tile| !tile.is_ground), pixels.as_deref().map(colours));
    let (tile, piece) = (tile.map(|tile| tile.name), piece.map(|piece| piece.name));
    Brush { symbol, aliases, name, single: is_single, barrier, tile, piece, pixels }
}

fn option(key: &Key) -> LevelOption {
    let choices = if let Shape::Choice(words) = key.shape { Some(words) } else { None };
    LevelOption { name: key.name, help: key.help, pattern: key.shape.pattern(), choices }
}

fn solve(level: &dyn Level, budget: &Budget) -> (Scene, Figures) {
    if let words @ Some(_) = level.declines(Question::Solve) {
        return (
            level.start_scene().into(),
            Figures { status: "unsupported", words, ..Figures::default() },
        );
    }
    let answer = level.search(Want::Moves, budget);
    let mut scene = level.picture(answer.route(), answer.evidence.as_deref(), false);
    let has_dead_ends = level.declines(Question::DeadEnds).is_none();
    let mut figures =
        Figures { status: status(&answer.verdict), has_dead_ends, ..Figures::default() };
    match &answer.verdict {
        Verdict::Solved { cost, moves } => {
            figures.moves = Some(moves.moves().map(Move::letter).collect());
            let seed = answer.seed().map(|seed| format!(" under the seed {seed:?}"));
            figures.words = Some(level.cost_in_words(*cost) + &seed.unwrap_or_default());
            figures.cost = Some(*cost as u64);
        }
        Verdict::Unsolvable => figures.words = answer.evidence.map(|evidence| evidence.words),
        Verdict::Stopped { at_least, .. } => figures.at_least = Some(*at_least as u64),
    }
    let mut notes = Vec::new();
    if figures.at_least.is_none() && level.declines(Question::Analyze).is_none() {
        let ask = Ask { map: true, ..Ask::COUNTS };
        let analysis = level.survey(ask, &budget.clone().timeout(SURVEY_TIME));
        analysis.annotate(&mut scene);
        notes = analysis.notes;
        figures.uncounted = analysis.answer.verdict.stopped_by().is_some();
        figures.solutions = analysis.optimal_solutions.map(|count| count.to_string());
        if let Some(traps) = analysis.traps {
            (figures.reachable, figures.dead_ends) = (Some(traps.reachable), Some(traps.dead_ends));
            let trap = traps.first_trap.as_ref();
            figures.trap = trap.map(|trap| pairs(&level.picture(trap, None, false).routes[0]));
            figures.trap_moves = trap.map(ToString::to_string);
        }
    }
    (Scene::from(scene).with_notes_of_all_states(&notes), figures)
}
