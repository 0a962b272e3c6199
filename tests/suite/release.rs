//! Scripts and files from kletka 0.1.0 keep working. That version wrote the fixtures in
//! `tests/release`, and they must never be written again.
//!
//! A transcript has an empty line between commands. `$` marks the arguments, `<` the input, `>` the
//! JSON or bare answers, and `?` the exit code. Output for people is left out, as it may change.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::program::{kletka, kletka_in};

/// The fields that `docs/reference.md` lets change: two counts, and those that choose among
/// equally short routes.
const MAY_CHANGE: [&str; 6] =
    ["states", "at_least", "moves", "solutions", "first_trap", "ghost_moves"];

/// Whether `now` has every field of `released`, with its value. It may have more.
fn keeps(released: &Value, now: &Value, may_change: bool) -> bool {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => released.iter().all(|(name, value)| {
            now.get(name).is_some_and(|now| keeps(value, now, MAY_CHANGE.contains(&name.as_str())))
        }),
        (Value::Array(released), Value::Array(now)) => {
            released.len() == now.len()
                && released.iter().zip(now).all(|(value, now)| keeps(value, now, may_change))
        }
        (Value::Number(_), Value::Number(_)) | (Value::String(_), Value::String(_))
            if may_change =>
        {
            true
        }
        _ => released == now,
    }
}

fn line_keeps(released: &str, now: &str) -> bool {
    if released.starts_with('{') {
        let released = serde_json::from_str(released).unwrap();
        return serde_json::from_str(now).is_ok_and(|now| keeps(&released, &now, false));
    }
    match released.split_once(" e2 ") {
        // The cube's judge follows the cost with any one of the cheapest routes.
        Some((cost, _)) => now.starts_with(&format!("{cost} e2 ")),
        None => released == now.trim_end(),
    }
}

/// Runs a transcript's commands in order, in a copy of the stored files.
fn replay(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir("tests/release/stored").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let transcript = fs::read_to_string(format!("tests/release/commands/{name}.txt")).unwrap();
    let broken: String =
        transcript.split("\n\n").filter_map(|command| fault(command, folder.path())).collect();
    assert!(broken.is_empty(), "{broken}");
}

/// What a command does now, if that breaks what it did.
fn fault(command: &str, folder: &Path) -> Option<String> {
    let marked = |mark: char| -> Vec<&str> {
        let lines = command.lines().filter_map(|line| line.strip_prefix(mark));
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect()
    };
    let (args, released) = (marked('$')[0], marked('>'));
    let input: String = marked('<').iter().map(|line| format!("{line}\n")).collect();
    let run = kletka_in(folder, words(args), input);
    let now: Vec<&str> = run.out.lines().collect();
    let is_for_people = !args.contains(" -f ");
    // A `generate` that found no level printed nothing. It now says why, in JSON too.
    let was_unanswered = released.is_empty() && args.contains(" generate ");
    let answers_hold = (released.len() == now.len() || was_unanswered)
        && released.iter().zip(now).all(|(released, now)| line_keeps(released, now));
    // A GIF was refused, and is now drawn.
    let code = if args.ends_with(".gif") { "0" } else { marked('?')[0] };
    let holds = run.code.to_string() == code && (is_for_people || answers_hold);
    (!holds).then(|| format!("\n{command}\nnow exits {} with\n{}{}", run.code, run.out, run.err))
}

/// Splits at spaces, except between single quotes.
fn words(args: &str) -> impl Iterator<Item = &str> {
    args.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    })
}

#[test]
fn golf_commands_answer_as_released() {
    replay("golf");
}

#[test]
fn cube_commands_answer_as_released() {
    replay("cube");
}

#[test]
fn ghosts_commands_answer_as_released() {
    replay("ghosts");
}

#[test]
fn puzzlescript_commands_answer_as_released() {
    replay("puzzlescript");
}

#[test]
fn battleship_commands_answer_as_released() {
    replay("battleship");
}

#[test]
fn calc_commands_answer_as_released() {
    replay("calc");
}

#[test]
fn spiral_commands_answer_as_released() {
    replay("spiral");
}

#[test]
fn a_field_may_be_added_but_not_dropped_or_changed() {
    let released = r#"{"cost":2,"states":3,"faults":[{"par":3}]}"#;
    assert!(line_keeps(released, r#"{"cost":2,"states":9,"faults":[{"par":3,"new":1}],"new":1}"#));
    for broken in [
        r#"{"cost":3,"states":3,"faults":[{"par":3}]}"#,
        r#"{"cost":2,"faults":[{"par":3}]}"#,
        r#"{"cost":2,"states":"3","faults":[{"par":3}]}"#,
        r#"{"cost":2,"states":3,"faults":[]}"#,
    ] {
        assert!(!line_keeps(released, broken), "{broken}");
    }
}

#[test]
fn saved_answers_are_read_and_their_fingerprints_hold() {
    let folder = tempfile::tempdir().unwrap();
    for puzzle in ["golf", "cube", "ghosts", "puzzlescript"] {
        let pack = format!("tests/release/stored/{puzzle}.txt");
        let saved = fs::read_to_string(format!("tests/release/stored/{puzzle}.answers")).unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join(puzzle));
        fs::write(&old, format!("\u{feff}{}", saved.lines().collect::<Vec<_>>().join("\r\n")))
            .unwrap();
        let (old, name) = (old.display(), new.display());
        let run =
            kletka(&format!("{puzzle} check ./{pack} --against {old} --save {name} -f json"), "");
        assert!(run.code < 2 && !run.out.is_empty(), "{}", run.err);
        assert!(run.json().iter().all(|level| level["change"] == "same"));
        assert!(fs::read_to_string(&new).unwrap().lines().eq(saved.lines()));
    }
}
