//! Cuts a rule's line into words, and knows the keywords outside brackets.

use std::collections::BTreeSet;

use super::super::rule::Command;
use super::Fault;
use kletka_core::grid::Dir;
use kletka_core::ordering::tree_of;
use kletka_core::spelling::nearest;

#[derive(Debug)]
pub(super) struct Word<'a> {
    /// In lower case.
    pub(super) text: String,
    /// In characters, from 1.
    pub(super) column: usize,
    /// The rest of the line, as it was typed.
    pub(super) after: &'a str,
}

impl Word<'_> {
    /// This word, quoted, followed by what is wrong with it.
    pub(super) fn fault(&self, problem: &str) -> Fault {
        Fault::new(self.column, format!("{} {problem}", quote(&self.text)))
    }
}

/// Brackets, bars, the arrow and a leading `+` need no spaces round them.
pub(super) fn split(line: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let (mut rest, mut column) = (line, 1);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '[' | ']' | '|' => 1,
            '+' if words.is_empty() => 1,
            _ if rest.starts_with("->") => 2,
            _ if first.is_whitespace() => first.len_utf8(),
            _ => rest.find(|c: char| c.is_whitespace() || "[]|".contains(c)).unwrap_or(rest.len()),
        };
        let (text, after) = rest.split_at(length);
        if !first.is_whitespace() {
            words.push(Word { text: text.to_lowercase(), column, after });
        }
        column += text.chars().count();
        rest = after;
    }
    words
}

/// A user's word, cut short and made safe to print.
pub(super) fn quote(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown = word.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let cut = if word.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("`{}{cut}`", shown.collect::<String>())
}

/// What a word does in the forks of PuzzleScript that have it.
pub(super) fn fork_feature(word: &str) -> Option<&'static str> {
    Some(match word {
        "goto" | "link" => "jumps between levels",
        "gosub" | "subroutine" | "return" => "subroutines",
        "global" => "rules that reach beyond a local radius",
        "once" => "rules that apply only once",
        "undo" | "nosave" => "commands that control undo",
        "quit" => "a command that leaves the game",
        "status" | "log" | "border" => "extra commands for output",
        "lclick" | "rclick" | "mclick" | "reaction" => "mouse clicks and extra keys",
        "again_interval"
        | "realtime_interval"
        | "key_repeat_interval"
        | "background_color"
        | "text_color"
        | "flickscreen"
        | "zoomscreen"
        | "smoothscreen"
        | "noundo"
        | "norestart" => "settings changed by rules",
        _ if word.len() > 1 && word.contains(':') => "tags and mappings",
        _ => return None,
    })
}

pub(crate) fn directions(word: &str) -> Option<&'static [Dir]> {
    Some(match word {
        "up" => &[Dir::Up],
        "down" => &[Dir::Down],
        "left" => &[Dir::Left],
        "right" => &[Dir::Right],
        "vertical" => &[Dir::Up, Dir::Down],
        "horizontal" => &[Dir::Left, Dir::Right],
        "orthogonal" => &Dir::ALL,
        _ => return None,
    })
}

pub(super) fn plain_command(word: &str) -> Option<Command> {
    Some(match word {
        "again" => Command::Again,
        "cancel" => Command::Cancel,
        "checkpoint" => Command::Checkpoint,
        "restart" => Command::Restart,
        "win" => Command::Win,
        _ => return None,
    })
}

pub(super) fn is_command(word: &str) -> bool {
    let sound = matches!(word.strip_prefix("sfx").map(str::as_bytes), Some([b'0'..=b'9'] | b"10"));
    sound || word == "message" || plain_command(word).is_some()
}

/// The keywords that a slip outside brackets may have been meant for.
pub(super) const OUTER_WORDS: &str = "up down left right horizontal vertical orthogonal late \
    rigid random again cancel checkpoint restart win message startloop endloop";

/// And those for a slip inside brackets.
pub(super) const INNER_WORDS: &str = "up down left right horizontal vertical orthogonal \
    perpendicular parallel moving stationary action random randomdir";

/// The end of a message about an unknown word: what to write in its place, if that is clear.
pub(super) fn advice<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let meant = match word {
        _ if word.starts_with("//") => return "; a comment goes in parentheses".to_owned(),
        "not" => Some("no"),
        ".." | "…" | "...." => Some("..."),
        "=>" | "→" | "-->" => Some("->"),
        _ => {
            let slips = (word.chars().count() / 3).min(2);
            let alike = known.filter(|it| it.len().abs_diff(word.len()) <= 2 && word.len() <= 40);
            let nearest = nearest(word, tree_of::<_, BTreeSet<_>>(alike));
            nearest.filter(|&(distance, _)| distance <= slips).map(|(_, it)| it)
        }
    };
    meant.map_or_else(String::new, |meant| format!("; did you mean {}?", quote(meant)))
}
