//! An analysis for people to read.

use indicatif::HumanCount;

use crate::cli::present::{Space, in_words, write_heading};
use crate::cli::report::{BAD, GOOD, Report, UNSURE};
use crate::cli::solve::{abridged, write_in_words};
use crate::search::Limit;
use kletka_core::design::{Analysis, Assessment, KeyMoment, Solutions, Traps, counted};
use kletka_core::grid::Cell;
use kletka_core::scene::terminal;
use kletka_service::{Analyzed, Level, Reply};

pub(super) fn write(
    space: Space,
    reply: &Reply<Analyzed>,
    level: &dyn Level,
    found: &Analyzed,
    report: &mut Report,
) {
    let Analyzed { analysis, untouched, redundant, .. } = found;
    let (Analysis { optimal_solutions, traps, listed, notes, .. }, answer) =
        (analysis, &found.best().answer);
    write_heading(reply, report);
    space.draw(level, answer.route(), answer.evidence.as_deref(), false, report);
    write_in_words(reply.par, level, answer, report);
    if let Some(by) = analysis.answer.verdict.stopped_by().filter(|_| found.partial.is_some()) {
        report.line(format_args!(
            "{UNSURE}Stopped{UNSURE:#} by {} before every state was counted.",
            in_words(by)
        ));
    }
    if answer.verdict.cost().is_none() {
        if let Some(traps) = traps {
            let states = counted(traps.reachable.into(), "state");
            report.line(format_args!("The player can reach {states}, and all are dead ends."));
        }
        return;
    }
    if let Some(solutions) = optimal_solutions {
        let why =
            if solutions.is_infinite() { ", since a cycle of moves costs nothing" } else { "" };
        report.line(format_args!("Shortest solutions: {}{why}", abridged(solutions.to_string())));
    }
    for route in listed {
        report.line(format_args!("  {}", abridged(route.to_string())));
    }
    if let Some(traps) = traps {
        write_traps(level, traps, report);
    }
    if let Some(assessment) = found.assessment() {
        write_assessment(assessment, optimal_solutions.as_ref(), report);
    }
    super::mechanics::write_level(&found.mechanics, report);
    if let Some((cells, stopped)) = redundant {
        write_redundant(cells, *stopped, report);
    }
    if notes.is_empty() {
        return;
    }
    let mut scene = level.start_scene();
    let untouched = untouched.len() as u128;
    report.line(format_args!("Untouched by any shortest solution: {}", counted(untouched, "cell")));
    analysis.annotate(&mut scene);
    for cell in redundant.iter().flat_map(|(cells, _)| cells) {
        scene.notes[cell.index(scene.width)].redundant = true;
    }
    match terminal::draw_map(&scene, space.0) {
        Some(map) => report.line(format_args!("\n{map}")),
        None => report.line(format_args!("The map of distances is too wide to draw here.")),
    }
}

fn write_assessment(assessment: &Assessment, solutions: Option<&Solutions>, report: &mut Report) {
    const MOST_MOMENTS: usize = 8;
    let Assessment { events: Some(events), luck, difficulty, distinct_solutions, key_moments } =
        assessment
    else {
        return;
    };
    if let Some(distinct) = distinct_solutions.as_ref().filter(|&it| Some(it) != solutions) {
        report.line(format_args!(
            "Shortest solutions that differ in more than walking: {}",
            abridged(distinct.to_string())
        ));
    }
    let difficulty = difficulty.map_or("not known".to_owned(), |it| it.to_string());
    let luck = luck
        .map(|luck| format!(", and aimless play wins {} of the time", as_percent(luck)))
        .unwrap_or_default();
    report.line(format_args!(
        "Difficulty: {difficulty}. A win takes {}{luck}.",
        counted((*events).into(), "event")
    ));
    let moments = key_moments.as_deref().unwrap_or_default();
    let in_words =
        |it: &KeyMoment| format!("move {} ({} of {} lose)", it.number, it.losing, it.choices);
    let mut listed = Vec::from_iter(moments.iter().take(MOST_MOMENTS).map(in_words));
    listed.extend(
        (moments.len() > MOST_MOMENTS)
            .then(|| format!("and {} more", moments.len() - MOST_MOMENTS)),
    );
    if !listed.is_empty() {
        report.line(format_args!("Key moments: {}.", listed.join(", ")));
    }
}

/// A chance, with about two digits that mean something.
pub(super) fn as_percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".to_owned(),
        ..0.001 => "<0.001%".to_owned(),
        percent @ ..0.1 => format!("{percent:.3}%"),
        percent @ ..10.0 => format!("{percent:.1}%"),
        99.5..100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn write_traps(level: &dyn Level, traps: &Traps, report: &mut Report) {
    let (reachable, dead_ends) = (HumanCount(traps.reachable), HumanCount(traps.dead_ends));
    let Some(trap) = &traps.first_trap else {
        return report.line(format_args!(
            "{GOOD}No dead ends:{GOOD:#} every reachable state can still win, of {reachable} in all."
        ));
    };
    report
        .line(format_args!("{BAD}Dead ends:{BAD:#} {dead_ends} of {reachable} reachable states."));
    let moves = abridged(level.route_in_words(trap));
    report.line(format_args!("First trap, after {}: {moves}", counted(trap.len(), "move")));
}

fn write_redundant(cells: &[Cell], stopped: Option<Limit>, report: &mut Report) {
    let names: Vec<_> = cells.iter().map(Cell::to_string).collect();
    let list = if cells.is_empty() { "none".to_owned() } else { abridged(names.join("  ")) };
    report.line(format_args!("Cells of which any one could go without changing the par: {list}"));
    if cells.len() > 1 {
        report.line(format_args!("They may not all go together; `simplify` finds some that do."));
    }
    if let Some(by) = stopped {
        let limit = in_words(by);
        report.line(format_args!("{UNSURE}Stopped{UNSURE:#} by {limit} before all were tried."));
    }
}
