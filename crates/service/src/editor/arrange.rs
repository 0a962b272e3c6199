//! Adding, removing, renaming and moving the levels of a text, with every other line left as it is.
//!
//! Which lines belong to a level depends on how a file is laid out. So a change is read back, and
//! refused unless every level is still what it was.

use std::ops::Range;
use std::sync::Arc;

use kletka_core::design::saved::Fingerprint;
use kletka_core::design::{Outline, Placed, Want};
use kletka_core::grid::is_fence;
use kletka_search::Budget;
use serde::{Deserialize, Serialize};

use super::start::blank_level;
use super::{Editor, Subject, plain_spaces};
use crate::{Error, Level, Registry};

/// A level of a text, and what is to be done with it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArrangeRequest {
    puzzle: String,
    text: String,
    /// From 0.
    level: usize,
    change: PackChange,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum PackChange {
    /// An empty level goes after it.
    New,
    Duplicate,
    Delete,
    Rename(String),
    /// It goes to this place, from 0.
    Move(usize),
    /// These options and rows go after the last level, under the par that they have there.
    Add(Vec<String>),
}

/// The text after a change.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arranged {
    text: String,
    /// The level to go on with, from 0.
    level: usize,
    /// That of a level that was added.
    par: Option<u64>,
}

type Levels = Outline<Arc<dyn Level>>;

/// A level's lines, and which of the text's levels it must read back as, if any.
#[derive(Clone)]
struct Block {
    lines: Vec<String>,
    was: Option<usize>,
    new_title: Option<String>,
}

impl Block {
    fn new(lines: Vec<String>) -> Self {
        Self { lines, was: None, new_title: None }
    }
}

/// Makes one change to the list of a text's levels.
///
/// # Errors
///
/// If there is no such level, or the change would alter another.
pub fn arrange(
    registry: &Registry,
    ArrangeRequest { puzzle, text: typed, level, change }: ArrangeRequest,
    budget: &Budget,
) -> Result<Arranged, Error> {
    // A text stores no seed, so a par that is written into it must be for the usual one.
    let subject = Subject { puzzle, text: plain_spaces(&typed), level, seed: None };
    let (editor, outline) = (subject.editor(registry)?, subject.outline(registry)?);
    if subject.text.trim().is_empty() && matches!(change, PackChange::New | PackChange::Duplicate) {
        return Ok(Arranged { text: blank_level(editor), level: 0, par: None });
    }
    subject.within(&outline)?;
    let pack =
        Pack { editor, subject: &subject, outline: &outline, lines: typed.split('\n').collect() };
    let (text, level) = pack.changed(&change)?;
    let PackChange::Add(lines) = change else { return Ok(Arranged { text, level, par: None }) };
    let added = pack
        .read(&text)
        .levels
        .swap_remove(level)
        .entry
        .level
        .map_err(|error| error.explanation())?;
    let par = added.search(Want::Cost, budget).verdict.cost().map(|cost| cost as u64);
    let (text, level) = pack
        .changed(&PackChange::Add(par.map(editor.par_line).into_iter().chain(lines).collect()))?;
    Ok(Arranged { text, level, par })
}

struct Pack<'a> {
    editor: &'a Editor,
    subject: &'a Subject,
    outline: &'a Levels,
    lines: Vec<&'a str>,
}

impl Pack<'_> {
    fn read(&self, text: &str) -> Levels {
        (self.editor.outline)(&plain_spaces(text), None)
    }

    /// A remark that an empty line parts from a level stays where it is, unless that level needs it,
    /// or it is a title and the pack keeps its titles apart.
    fn changed(&self, change: &PackChange) -> Result<(String, usize), Error> {
        let has_titles_apart = self.outline.levels.iter().skip(1).any(|level| {
            self.title_line(level).is_some_and(|at| at < self.place(level, false).start)
        });
        let with_title = |level, place: Range<usize>| {
            let title = self.title_line(level).filter(|_| has_titles_apart);
            title.map_or(place.start, |at| at.min(place.start))..place.end
        };
        for takes_remarks in [false, true] {
            let places = Vec::from_iter(
                self.outline
                    .levels
                    .iter()
                    .map(|level| with_title(level, self.place(level, takes_remarks))),
            );
            let block = |(number, place): (usize, &Range<usize>)| Block {
                was: Some(number),
                ..Block::new(
                    self.lines[place.clone()].iter().map(|&line| line.to_owned()).collect(),
                )
            };
            let mut slots = Vec::from_iter(places.iter().enumerate().map(|it| vec![block(it)]));
            let level = self.apply(change, &mut slots, places[self.subject.level].start)?;
            let text = self.write(&places, &slots);
            if self.reads_back(&text, &slots.concat()) {
                return Ok((text, level));
            }
        }
        Err(Error::new(match change {
            PackChange::Rename(_) => {
                "the level would not be read with that title; do it in the text"
            }
            _ => "that would change how other levels of this text are read; do it in the text",
        }))
    }

    /// The line that gives a level its title.
    fn title_line(&self, level: &Placed<Arc<dyn Level>>) -> Option<usize> {
        let title = level.entry.title.as_deref().filter(|title| !title.is_empty())?;
        let is_row = |at: usize| {
            level.rows.is_some_and(|rows| (rows.first..rows.first + rows.count).contains(&at))
        };
        let gives_title = |line: &str| {
            let words = line.trim_end().trim_end_matches([')', ':']).trim_end();
            words.strip_suffix(title.trim_end_matches([')', ':'])).is_some_and(|before| {
                let key = before.trim_matches([' ', '\t', ';', '(']);
                key.is_empty() || key.eq_ignore_ascii_case("title:")
            })
        };
        let mut own = level.own_lines.start..level.own_lines.end.min(self.lines.len());
        own.rfind(|&at| !is_row(at) && gives_title(self.lines[at]))
    }

    fn place(&self, level: &Placed<Arc<dyn Level>>, takes_remarks: bool) -> Range<usize> {
        let is_gap =
            |at: &usize| self.lines[*at].trim().is_empty() || is_fence(self.lines[*at].trim());
        let own = level.own_lines.start..level.own_lines.end.min(self.lines.len());
        let gap_above = level
            .rows
            .filter(|_| !takes_remarks)
            .and_then(|rows| (own.start..rows.first).rfind(is_gap));
        let first =
            (gap_above.unwrap_or(own.start)..own.end).find(|at| !is_gap(at)).unwrap_or(own.start);
        first..(first..own.end).rfind(|at| !is_gap(at)).map_or(first, |last| last + 1)
    }

    /// Each slot is the place of a level in the text. Returns the level to go on with.
    fn apply(
        &self,
        change: &PackChange,
        slots: &mut [Vec<Block>],
        first_line: usize,
    ) -> Result<usize, Error> {
        let (at, last) = (self.subject.level, slots.len() - 1);
        match change {
            PackChange::New => slots[at].push(Block::new(self.blank_rows())),
            PackChange::Duplicate => slots[at].extend_from_within(..),
            PackChange::Delete if last == 0 => {
                return Err(Error::new("a pack needs at least one level"));
            }
            PackChange::Delete => slots[at].clear(),
            PackChange::Rename(title) => self.rename(&mut slots[at][0], title.trim(), first_line),
            &PackChange::Move(to) if to < at => slots[to..=at].rotate_right(1),
            &PackChange::Move(to) => slots[at..=to.min(last)].rotate_left(1),
            PackChange::Add(lines) => slots[last].push(Block::new(lines.clone())),
        }
        Ok(match *change {
            PackChange::New | PackChange::Duplicate => at + 1,
            PackChange::Delete => at.min(last - 1),
            PackChange::Rename(_) => at,
            PackChange::Move(to) => to.min(last),
            PackChange::Add(_) => last + 1,
        })
    }

    /// For a game, the outer ring of the level with nothing in it.
    fn blank_rows(&self) -> Vec<String> {
        let (Some(empty), true) = (self.outline.palette.first(), self.editor.is_one_game) else {
            return blank_level(self.editor).lines().map(str::to_owned).collect();
        };
        let Some(rows) = self.outline.levels[self.subject.level].rows else {
            return vec![empty.symbol.to_string().repeat(7); 5];
        };
        let emptied = |(y, row): (usize, &&str)| {
            let is_inside = |x| {
                (1..rows.count - 1).contains(&y) && (1..row.trim().chars().count() - 1).contains(&x)
            };
            row.trim()
                .chars()
                .enumerate()
                .map(|(x, old)| if is_inside(x) { empty.symbol } else { old })
                .collect()
        };
        self.lines[rows.first..][..rows.count].iter().enumerate().map(emptied).collect()
    }

    fn rename(&self, block: &mut Block, title: &str, first_line: usize) {
        let old = self.title_line(&self.outline.levels[self.subject.level]);
        let place = old.and_then(|at| at.checked_sub(first_line));
        let line = match place
            .and_then(|at| block.lines[at].split_once(':'))
            .filter(|(key, _)| key.trim().eq_ignore_ascii_case("title"))
        {
            Some((key, _)) => format!("{key}: {}", kletka_core::grid::printable(title)),
            None => (self.editor.title_line)(title),
        };
        block
            .lines
            .splice(place.map_or(0..0, |at| at..at + 1), (!title.is_empty()).then_some(line));
        block.new_title = Some(title.to_owned());
    }

    fn write(&self, places: &[Range<usize>], slots: &[Vec<Block>]) -> String {
        let (mut lines, mut next) = (Vec::<&str>::new(), 0);
        let is_open = |lines: &[&str]| {
            lines.last().is_some_and(|last| !last.trim().is_empty() && !is_fence(last.trim()))
        };
        for (number, (place, blocks)) in places.iter().zip(slots).enumerate() {
            lines.extend(&self.lines[next.min(place.start)..place.start]);
            next = place.end;
            let is_in_place = matches!(&blocks[..], [only] if only.was == Some(number));
            for block in blocks {
                lines.extend((is_open(&lines) && !(is_in_place && number == 0)).then_some(""));
                lines.extend(block.lines.iter().map(String::as_str));
            }
            if blocks.is_empty() && lines.last() == Some(&"") {
                lines.pop();
            } else if blocks.is_empty() && self.lines.get(next) == Some(&"") {
                next += 1;
            }
        }
        lines.extend(&self.lines[next..]);
        lines.join("\n")
    }

    fn reads_back(&self, text: &str, blocks: &[Block]) -> bool {
        let identity = |level: &Placed<Arc<dyn Level>>| -> Option<Fingerprint> {
            Some(level.entry.level.as_ref().ok()?.fingerprint())
        };
        // Writing a title may change its punctuation.
        let letters =
            |title: &str| String::from_iter(title.chars().filter(|it| it.is_alphanumeric()));
        let is_as_meant = |(new, block): (&Placed<_>, &Block)| {
            let Some(old) = block.was.map(|was| &self.outline.levels[was]) else { return true };
            let has_its_words =
                (&new.entry.title, new.entry.par) == (&old.entry.title, old.entry.par);
            identity(new) == identity(old)
                && new.entry.needs == old.entry.needs
                && block.new_title.as_ref().map_or(has_its_words, |title| {
                    letters(title) == letters(new.entry.title.as_deref().unwrap_or_default())
                })
        };
        let levels = self.read(text).levels;
        levels.len() == blocks.len() && levels.iter().zip(blocks).all(is_as_meant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn after(puzzle: &str, text: &str, level: usize, change: Value) -> String {
        let request = serde_json::from_value(
            json!({ "puzzle": puzzle, "text": text, "level": level, "change": change }),
        );
        arrange(&Registry::builtin(), request.unwrap(), &Budget::default()).unwrap().text
    }

    #[test]
    fn a_pack_keeps_its_own_remarks_and_its_fence() {
        let [one, two] = ["; One\u{a0}a\npar: 1\n####\n#@o#\n####", "; Two\n####\n#o@#\n####"];
        let pack = |levels: &[&str]| format!("```\n; My pack\n\n{}\n```\n", levels.join("\n\n"));
        let whole = pack(&[one, two]);
        assert_eq!(after("golf", &whole, 0, json!({ "move": 1 })), pack(&[two, one]));
        assert_eq!(after("golf", &whole, 1, json!("duplicate")), pack(&[one, two, two]));
        assert_eq!(after("golf", &whole, 0, json!("delete")), pack(&[two]));
        assert_eq!(after("golf", &whole, 1, json!("delete")), pack(&[one]));
        assert_eq!(after("golf", &whole, 1, json!({ "rename": "2" })), whole.replace("Two", "2"));
    }

    #[test]
    fn titles_that_stand_apart_go_with_their_boards_and_the_notes_above_them_stay() {
        let [one, two] = ["; 1\n\n#####\n#@$.#\n#####", "; 2\n\n#####\n#.$@#\n#####"];
        let notes = "; A set\n\n; Copyright: its author\n; For beginners.\n;\n";
        let whole = format!("{notes}{one}\n\n{two}\n");
        let changed = |level, change| after("sokoban", &whole, level, change);
        assert_eq!(changed(0, json!({ "move": 1 })), format!("{notes}\n{two}\n\n{one}\n"));
        assert_eq!(changed(0, json!("delete")), format!("{notes}\n{two}\n"));
        assert_eq!(changed(1, json!("delete")), format!("{notes}{one}\n"));
        assert_eq!(changed(1, json!({ "rename": "Two" })), whole.replace("; 2", "; Two"));
        // Either would make the last line of the notes the title.
        for title in ["", "Author: me"] {
            let request = json!({ "puzzle": "sokoban", "text": whole, "level": 0, "change": { "rename": title } });
            let request = serde_json::from_value(request).unwrap();
            assert!(arrange(&Registry::builtin(), request, &Budget::default()).is_err());
        }
    }

    #[test]
    fn a_title_below_a_board_goes_with_it() {
        let [one, two] = ["#####\n#@$.#\n#####\nTitle: 1", "#####\n#.$@#\n#####\nTitle: 2"];
        let whole = format!("{one}\n\n{two}\n");
        assert_eq!(after("sokoban", &whole, 1, json!({ "move": 0 })), format!("{two}\n\n{one}\n"));
        assert_eq!(
            after("sokoban", &whole, 0, json!({ "rename": "A" })),
            whole.replace(": 1", ": A")
        );
    }

    #[test]
    fn a_game_keeps_its_messages_and_gives_a_new_level_its_par() {
        let head = "OBJECTS\n\nBackground .\nwhite\n\nPlayer P\nblue\n\nFlag F\nred\n\nLEGEND\n\nSOUNDS\n\n\
            COLLISIONLAYERS\n\nBackground\nFlag\nPlayer\n\nRULES\n\nWINCONDITIONS\n\nall Player on Flag\n\nLEVELS\n\n";
        let game = format!("{head}(One)\nPF\n\nmessage Next\n\nFP\n");
        assert_eq!(
            after("puzzlescript", &game, 0, json!({ "move": 1 })),
            format!("{head}FP\n\nmessage Next\n\n(One)\nPF\n")
        );
        assert_eq!(
            after("puzzlescript", &game, 0, json!({ "add": ["P.F"] })),
            format!("{game}\n(par: 2)\nP.F\n")
        );
    }
}
