//! What an editor opens with, and the file that it may write back.

use kletka_core::design::Question;
use serde::{Deserialize, Serialize};

use super::Editor;
use crate::Registry;

/// The puzzles, packs to begin with, and perhaps a file.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    puzzles: Vec<Puzzle>,
    examples: Vec<Pack>,
    /// The file, if there is one that can be read.
    pub file: Option<OpenFile>,
    /// What unsaved work on the file is kept under.
    pub key: Option<String>,
    /// Why the file cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub error: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Puzzle {
    name: &'static str,
    title: &'static str,
    welcome: &'static str,
    legend: &'static str,
    is_one_game: bool,
    is_seeded: bool,
    /// This and the avatar's SVG are those of its first example, for a grid that is no level yet.
    has_dead_ends: bool,
    avatar: Option<String>,
}

/// A text of levels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pack {
    /// The puzzle that it is for.
    pub puzzle: String,
    /// Its name in a menu.
    pub name: String,
    /// With `\n` for line ends.
    pub text: String,
}

/// A pack that can be written back.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenFile {
    /// What it holds.
    #[serde(flatten)]
    pub pack: Pack,
    /// Changes whenever the file does.
    pub stamp: String,
}

/// A text to write back.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SaveRequest {
    /// All of it.
    pub text: String,
    /// That of the file which it was made from.
    pub stamp: String,
    /// That file's key. With another file open, the text is refused.
    #[cfg_attr(test, ts(optional))]
    pub key: Option<String>,
}

/// A file that has been written.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved {
    /// Its new stamp.
    pub stamp: String,
}

/// Lists the puzzles that can be edited, each with its own examples and those of `more`, which are
/// a puzzle, a name and a text. A puzzle with neither gets a blank level.
pub fn start(registry: &Registry, more: &[(&str, &str, &str)]) -> Start {
    let mut start = Start::default();
    for (puzzle, editor) in super::editors(registry) {
        let (info, blank) = (&puzzle.info, blank_level(editor));
        let more = more.iter().filter(|it| it.0 == info.name).map(|&(_, name, text)| (name, text));
        let mut examples = Vec::from_iter(puzzle.examples.iter().copied().chain(more));
        if examples.is_empty() {
            examples.push(("New pack", &blank));
        }
        let level = (editor.outline)(examples[0].1, None)
            .levels
            .into_iter()
            .find_map(|it| it.entry.level.ok());
        start.puzzles.push(Puzzle {
            name: info.name,
            title: info.title,
            welcome: info.welcome,
            legend: editor.legend,
            is_one_game: editor.is_one_game,
            is_seeded: puzzle.is_seeded,
            has_dead_ends: level
                .as_ref()
                .is_none_or(|it| it.declines(Question::DeadEnds).is_none()),
            avatar: level.and_then(|it| it.start_scene().avatar).map(|it| it.symbol.to_string()),
        });
        let pack = |(name, text): (&str, &str)| Pack {
            puzzle: info.name.into(),
            name: name.into(),
            text: text.into(),
        };
        start.examples.extend(examples.into_iter().map(pack));
    }
    start
}

/// Empty cells with one of each thing that a level has only once, walled in if that is needed.
pub(super) fn blank_level(editor: &Editor) -> String {
    let palette = (editor.outline)("", None).palette;
    let [empty, wall, ..] = &palette[..] else { return String::new() };
    let singles = palette.iter().filter(|brush| brush.is_single);
    let marks = String::from_iter(
        singles
            .flat_map(|brush| [brush.symbol, empty.symbol, empty.symbol])
            .chain([empty.symbol; 2]),
    );
    let edged_with = |edge: char| {
        let row = |cell: char| cell.to_string().repeat(marks.chars().count());
        let rows = [
            row(edge),
            marks.clone(),
            row(empty.symbol),
            row(empty.symbol),
            row(empty.symbol),
            row(edge),
        ];
        rows.map(|row| format!("{edge}{row}{edge}\n")).concat()
    };
    let is_legal =
        |text: &String| (editor.outline)(text, None).levels.iter().all(|it| it.entry.level.is_ok());
    Some(edged_with(empty.symbol)).filter(is_legal).unwrap_or_else(|| edged_with(wall.symbol))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_with_no_example_opens_on_a_legal_level() {
        let registry = Registry::builtin();
        let start = start(&registry, &[]);
        assert_eq!(start.examples.len(), start.puzzles.len());
        for ((_, editor), pack) in crate::editor::editors(&registry).zip(&start.examples) {
            let levels = (editor.outline)(&pack.text, None).levels;
            assert!(editor.is_one_game || levels[0].entry.level.is_ok(), "{}", pack.text);
        }
    }
}
