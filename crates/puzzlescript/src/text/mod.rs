//! From a game's text to a [`Script`]: every section but the rules, which are handed on.
//!
//! The text is cut into sections of lines without comments, and each section has its reader.
//! A reader reports a fault and carries on, so one run finds several. Where PuzzleScript's editor
//! would play the game in spite of it, the reader carries on just as the editor does.

mod colour;
mod conditions;
mod cursor;
mod forks;
mod layers;
mod legend;
mod levels;
mod limits;
mod lines;
mod mechanics;
mod objects;
mod palettes;
mod prelude;
mod sections;
mod sounds;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::HashMap;

use super::diagnostic::{Diagnostic, Diagnostics, Severity};
use super::rule::Command;
use super::rules;
use super::script::{Script, Stage};
use kletka_core::ordering::sort_by_key;
use kletka_search::{Budget, Limit, Meter};
pub(super) use levels::{claimed_par, says_unwinnable};
pub(super) use limits::SOURCE_BYTES;
pub use limits::{GAME_CELLS, LEVEL_CELLS};
pub(super) use mechanics::labelled;
use sections::{Section, Sections};
use vocabulary::Vocabulary;

#[cfg(test)]
pub fn compile(source: &str) -> (Option<Script>, Vec<Diagnostic>) {
    compile_as(source, Marks::Wrong)
}

/// What a `?` in a level is, where the legend has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    /// An error.
    Wrong,
    /// A cell to fill.
    Free,
}

/// Gives a script unless its errors are past forgiving, and the diagnostics in the order of the text.
pub fn compile_as(source: &str, marks: Marks) -> (Option<Script>, Vec<Diagnostic>) {
    let compiled =
        Meter::new(&Budget::default()).and_then(|mut it| compile_within(source, marks, &mut it));
    compiled.expect("the budget has no limit")
}

/// As [`compile_as`], unless a limit comes first.
pub fn compile_within(
    source: &str,
    marks: Marks,
    meter: &mut Meter,
) -> Result<(Option<Script>, Vec<Diagnostic>), Limit> {
    // A few copies of the text, and what each line comes to.
    meter.claim(6 * source.len() + 256 * source.matches(['\n', '\r']).count())?;
    let mut diagnostics = Diagnostics::default();
    let script = read(source, marks, &mut diagnostics, meter).transpose()?;
    Ok((script.filter(|_| diagnostics.are_forgiven()), shortlist(diagnostics.found)))
}

/// Where in a game's text more can be written, as numbers of lines.
pub(super) struct Outline {
    /// The legend's last entry, or else its heading.
    pub(super) legend_end: usize,
    /// The heading of the levels, or the ruler under it.
    pub(super) before_levels: usize,
}

pub(super) fn outline(source: &str) -> Option<Outline> {
    let sections = Sections::read(source, &mut Diagnostics::default())?;
    let last = sections.lines(Section::Legend).iter().rfind(|line| line.words().rest().is_some());
    Some(Outline {
        legend_end: last.map_or(sections.start(Section::Legend), |line| line.number),
        before_levels: sections.lines(Section::Levels).first()?.number - 1,
    })
}

/// `None` only after an error.
fn read(
    source: &str,
    marks: Marks,
    diagnostics: &mut Diagnostics,
    meter: &mut Meter,
) -> Option<Result<Script, Limit>> {
    let sections = Sections::read(source, diagnostics)?;
    let (prelude, style) = prelude::read(sections.lines(Section::Prelude), diagnostics);

    let mut vocabulary = Vocabulary::default();
    let drawn =
        objects::read(sections.lines(Section::Objects), style, &mut vocabulary, diagnostics)?;
    legend::read(sections.lines(Section::Legend), &mut vocabulary, diagnostics)?;
    sounds::check(sections.lines(Section::Sounds), &vocabulary, diagnostics);
    let (objects, layers) =
        layers::read(sections.lines(Section::Layers), drawn, &mut vocabulary, diagnostics)?;
    let player = vocabulary.player(sections.start(Section::Objects), diagnostics);
    let background = vocabulary.background(&objects, sections.start(Section::Objects), diagnostics);

    let conditions = conditions::read(
        sections.lines(Section::Conditions),
        &vocabulary,
        objects.len(),
        diagnostics,
    );
    let cells =
        sections.lines(Section::Levels).iter().map(|line| line.code.trim().len()).sum::<usize>();
    // Each level is held as it is drawn, and again for play.
    if let Err(by) = meter.claim(2 * cells.min(GAME_CELLS) * objects.len().next_multiple_of(64) / 4)
    {
        return Some(Err(by));
    }
    let glyphs = vocabulary.glyphs();
    let mechanics = mechanics::read(sections.lines(Section::Rules), diagnostics);
    let mut key = levels::Key::new(&vocabulary, &glyphs, &objects, background);
    key.has_mechanics = !mechanics.is_empty();
    if marks == Marks::Free {
        key.allow_sketches();
    }
    let stages = levels::read(&sections, &key, diagnostics);

    let names = vocabulary.for_rules(diagnostics);
    let lines = sections.rules(diagnostics);
    for section in [Section::Rules, Section::Conditions] {
        vocabulary.refuse_doubted(sections.lines(section), section == Section::Rules, diagnostics);
    }
    let [early, late] = match rules::compile(&lines, &objects, &layers, &names, diagnostics, meter)
    {
        Ok(phases) => phases,
        Err(by) => return Some(Err(by)),
    };
    let script = Script {
        prelude,
        objects,
        layers,
        names,
        player: player?,
        background: background?,
        glyphs,
        early,
        late,
        conditions: conditions?,
        stages: stages?,
        rule_lines: lines,
        mechanics,
    };
    // After an error, what is missing may only have been misread.
    if diagnostics.errors().next().is_none() {
        check_playable(&script, sections.start(Section::Conditions), diagnostics);
    }
    Some(Ok(script))
}

pub(super) const WIN_UNDER_MESSAGE: &str = "PuzzleScript's player tests no win in a turn that shows \
    a message; put the message between the levels";

/// Warns of a game that nothing wins, of a win that a message hides, and of a level with nothing
/// to move.
fn check_playable(script: &Script, conditions_line: usize, diagnostics: &mut Diagnostics) {
    let mut commands = script.early.rules().chain(script.late.rules()).flat_map(|it| &it.commands);
    if script.conditions.is_empty() && !commands.any(|command| matches!(command, Command::Win)) {
        let message = "there is no win condition and no `win` command, so no level can be won";
        diagnostics.warning(conditions_line, 1, message);
    }
    for rule in script.early.rules().chain(script.late.rules()) {
        let speaks = rule.commands.iter().any(|command| matches!(command, Command::Message(_)));
        if speaks && rule.commands.contains(&Command::Win) {
            diagnostics.warning(rule.line, 1, WIN_UNDER_MESSAGE);
        }
    }
    for stage in &script.stages {
        let Stage::Map(map) = stage else { continue };
        let has_player = |board| (0..map.board.cells()).any(|at| script.player.selects(board, at));
        // The rules of a level's start may place one.
        let needs_player = !script.prelude.run_rules_on_level_start
            && !map.is_meant_unwinnable
            && map.free.is_empty();
        if needs_player && !has_player(&map.board) {
            diagnostics.warning(map.line, 1, "this level has no player");
        }
    }
}

/// Keeps the first few of the warnings that say the same, and counts the rest in the next.
fn fold_repeats(found: &mut Vec<Diagnostic>) {
    const LISTED: usize = 3;
    let bound = if found.len() >= Diagnostics::KEPT { "at least " } else { "" };
    let mut counts = HashMap::<String, (usize, usize)>::new();
    found.iter().for_each(|one| counts.entry(one.message.clone()).or_default().0 += 1);
    found.retain_mut(|one| {
        let (all, seen) = counts.entry(one.message.clone()).or_default();
        *seen += 1;
        if one.severity == Severity::Error || *seen <= LISTED || *all == LISTED + 1 {
            return true;
        }
        one.message += &format!(" ({bound}{} more times from here on)", *all - LISTED);
        *seen == LISTED + 1
    });
}

/// Sorts, and keeps no more than can be read. Warnings make room for errors.
fn shortlist(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    sort_by_key(&mut found, |one| {
        (one.severity == Severity::Warning, !one.is_fatal, one.line, one.column)
    });
    found.dedup();
    fold_repeats(&mut found);
    let rest = found.split_off(found.len().min(limits::DIAGNOSTICS));
    sort_by_key(&mut found, |one| (one.line, one.column));
    if let (Some(next), Some(last)) = (rest.first(), found.last()) {
        let message = format!("there are more problems; only {} are listed", found.len());
        found.push(Diagnostic {
            severity: next.severity,
            is_fatal: next.is_fatal,
            message,
            ..*last
        });
    }
    found
}
