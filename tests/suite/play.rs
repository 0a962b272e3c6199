//! `play`, with its keys from a pipe.

use crate::program::{Run, kletka};

fn play(command: &str, pack: &str, keys: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pack).unwrap();
    kletka(&format!("{command} {}", file.path().display()), keys)
}

/// Asserts that the frame at the start, and the one after each key, has its words.
#[track_caller]
fn assert_frames(out: &str, expected: &[&str]) {
    let frames: Vec<_> = out.split("Level ").skip(1).collect();
    assert_eq!(frames.len(), expected.len(), "{out}");
    for (frame, words) in frames.iter().zip(expected) {
        assert!(frame.contains(words), "no {words:?} in\n{frame}");
    }
}

const PACK: &str =
    "; Trap\x1b[2J\n######\n##@o##\n#    #\n######\n\n; Pond\n####\n# @#\n#o~#\n####\n";

#[test]
fn a_dead_end_is_noticed_and_undone() {
    let out = play("golf play", PACK, "s a h u\r\nW\x1b[C n s x r p q d").ok();
    let expected = [
        "Trap\u{fffd}[2J",
        "It can still be won",
        "It can no longer be won",
        "Hint: undo 1 move",
        "Moves: 1   Par: 1",
        "Moves: 2",
        "Won with 3 strokes, 2 over par",
        "2 of 2: Pond",
        "Not allowed: the ball would slide into the water at 2,2",
        "the moves of this puzzle are UDLR",
        "Moves: 0",
        "1 of 2",
    ];
    assert_frames(&out, &expected);
}

#[test]
fn ghosts_move_and_a_capture_can_be_undone() {
    let out = play("ghosts play", "@.o...G", "xxxduduuuu").ok();
    let expected = [
        "@ · O · · · G",
        "@ · O · · G ·",
        "It can no longer be won",
        "@ · O G · · ·",
        "· @ G · · · ·",
        "Moves: 3",
        "Moves: 4",
        "Moves: 3",
        "Moves: 2",
        "It can still be won",
        "Moves: 0",
    ];
    assert_frames(&out, &expected);
    let out = play("ghosts play", "@.Go", "ddu").ok();
    assert_frames(&out, &["cannot be won", "Lost: a ghost caught", "already lost", "@ · G O"]);
    let out = play("ghosts play", "ghosts = [[1,0],[0,3]], target = [0,1]", "hw").ok();
    assert_frames(&out, &["Par: 1", "Hint: up", "which is par"]);
}

#[test]
fn a_stopped_search_is_unknown() {
    let out = kletka("cube play levels/cube/paint.txt -l 2 --max-states 5", "h").ok();
    assert_frames(&out, &["It is unknown", "No hint"]);
}

#[test]
fn a_wide_level_follows_the_player() {
    let out = play("golf play --edge wall", &format!("@{}.o", "_".repeat(200)), "d").ok();
    assert_frames(&out, &["Part of 203×1, from 0,0", "Part of 203×1, from 137,0"]);
    assert_eq!(out.matches('@').count(), 2);
}

#[test]
fn what_cannot_be_played_is_explained() {
    for (run, cause) in [
        (kletka("golf play", PACK), "needs a terminal"),
        (play("golf play", PACK, "s\nL"), "line 2 of the keys"),
        (play("golf play --level 3", PACK, ""), "there is no level 3"),
        (play("ghosts play", "ghosts = [], target = [9999999,9]", ""), "too large to play"),
    ] {
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}
