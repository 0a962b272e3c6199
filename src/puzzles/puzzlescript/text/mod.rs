//! From a game's text to a [`Script`]: every section but the rules, which are handed on.
//!
//! The text is cut into sections of lines without comments, and each section has its reader.
//! A reader reports a fault and carries on with its best guess, so one run finds several.

mod colour;
mod conditions;
mod cursor;
mod forks;
mod layers;
mod legend;
mod levels;
mod limits;
mod lines;
mod objects;
mod palettes;
mod prelude;
mod sections;
mod sounds;
#[cfg(test)]
mod tests;
mod vocabulary;

use super::diagnostic::{Diagnostic, Diagnostics, Severity};
use super::rules;
use super::script::Script;
#[cfg(feature = "cli")]
pub(crate) use limits::{GAME_CELLS, LEVEL_CELLS};
use sections::{Section, Sections};
use vocabulary::Vocabulary;

/// Gives a script exactly when there is no error, and the diagnostics in the order of the text.
pub(crate) fn compile(source: &str) -> (Option<Script>, Vec<Diagnostic>) {
    let mut diagnostics = Diagnostics::default();
    let script = read(source, &mut diagnostics);
    let sound = diagnostics.0.iter().all(|found| found.severity == Severity::Warning);
    (script.filter(|_| sound), shortlist(diagnostics.0))
}

/// Where in a game's text more can be written, as numbers of lines.
#[cfg(feature = "cli")]
pub(super) struct Outline {
    /// The legend's last entry, or else its heading.
    pub(super) legend_end: usize,
    /// The heading of the levels, or the ruler under it.
    pub(super) before_levels: usize,
}

#[cfg(feature = "cli")]
pub(super) fn outline(source: &str) -> Option<Outline> {
    let sections = Sections::read(source, &mut Diagnostics::default())?;
    let last = sections.lines(Section::Legend).iter().rfind(|line| line.words().rest().is_some());
    Some(Outline {
        legend_end: last.map_or(sections.start(Section::Legend), |line| line.number),
        before_levels: sections.lines(Section::Levels).first()?.number - 1,
    })
}

/// `None` only after an error.
fn read(source: &str, diagnostics: &mut Diagnostics) -> Option<Script> {
    let sections = Sections::read(source, diagnostics)?;
    let (prelude, palette) = prelude::read(sections.lines(Section::Prelude), diagnostics);

    let mut vocabulary = Vocabulary::default();
    let drawn =
        objects::read(sections.lines(Section::Objects), palette, &mut vocabulary, diagnostics)?;
    legend::read(sections.lines(Section::Legend), &mut vocabulary, diagnostics)?;
    sounds::check(sections.lines(Section::Sounds), &vocabulary, diagnostics);
    let (objects, layers) =
        layers::read(sections.lines(Section::Layers), drawn, &mut vocabulary, diagnostics)?;
    vocabulary.check_aggregates(&objects, diagnostics);
    let player = vocabulary.player(sections.start(Section::Objects), diagnostics);
    let background = vocabulary.background(&objects, sections.start(Section::Objects), diagnostics);

    let conditions = conditions::read(
        sections.lines(Section::Conditions),
        &vocabulary,
        objects.len(),
        diagnostics,
    );
    let glyphs = vocabulary.glyphs();
    let key = levels::Key::new(&vocabulary, &glyphs, &objects, background);
    let stages = levels::read(&sections, &key, diagnostics);

    let names = vocabulary.into_names();
    let lines = sections.rules(diagnostics);
    let [early, late] = rules::compile(&lines, &objects, &layers, &names, diagnostics);
    Some(Script {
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
    })
}

/// Sorts, and keeps no more than can be read. Warnings make room for errors.
fn shortlist(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    found.sort_by_key(|one| (one.severity == Severity::Warning, one.line, one.column));
    found.dedup();
    let rest = found.split_off(found.len().min(limits::DIAGNOSTICS));
    found.sort_by_key(|one| (one.line, one.column));
    if let (Some(next), Some(last)) = (rest.first(), found.last()) {
        let message = format!("there are more problems; only {} are listed", found.len());
        found.push(Diagnostic { severity: next.severity, message, ..*last });
    }
    found
}
