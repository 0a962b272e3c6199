//! The levels section: maps, with blank lines or messages between them.

use std::collections::BTreeMap;

use super::super::board::Board;
use super::super::diagnostic::Diagnostics;
use super::super::script::{Id, Map, Object, Stage};
use super::cursor::{Cursor, Word, after, in_name};
use super::lines::Line;
use super::sections::{Section, Sections};
use super::vocabulary::{Vocabulary, glyph};
use super::{forks, labelled, limits};
use kletka_core::grid::{Cell, Place};
use kletka_core::ordering::tree_of;

/// What the characters of a map stand for.
pub(super) struct Key<'a> {
    vocabulary: &'a Vocabulary<'a>,
    tiles: BTreeMap<char, Tile<'a>>,
    objects: usize,
    background: Option<Id>,
    /// In a game that names none, `(needs: a bigger room)` is only a remark.
    pub(super) has_mechanics: bool,
}

#[derive(Clone, Copy, Default)]
struct Tile<'a> {
    objects: &'a [Id],
    /// The one on the background's layer.
    floor: Option<Id>,
    is_free: bool,
}

/// A map as it is written.
#[derive(Default)]
struct Draft<'a> {
    rows: Vec<Word<'a>>,
    title: Option<String>,
    par: Option<u64>,
    is_meant_unwinnable: bool,
    needs: Vec<String>,
}

enum Entry<'a> {
    Message(&'a str),
    Map(Draft<'a>),
}

/// `None` past a limit.
pub(super) fn read(
    sections: &Sections,
    key: &Key,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Stage>> {
    let entries = entries(sections.lines(Section::Levels), key, diagnostics);
    if entries.is_empty() {
        diagnostics.error(sections.start(Section::Levels), 1, "a game needs at least one level");
    }
    let mut total = 0;
    for entry in &entries {
        let Entry::Map(draft) = entry else { continue };
        let (cells, line) = (draft.width().saturating_mul(draft.rows.len()), draft.rows[0].line);
        limits::check(cells, limits::LEVEL_CELLS, "cells in this level", line, diagnostics)?;
        total += cells;
        limits::check(total, limits::GAME_CELLS, "cells in all the levels", line, diagnostics)?;
    }
    let stages = entries.into_iter().map(|entry| match entry {
        Entry::Message(text) => Stage::Message(text.to_owned()),
        Entry::Map(draft) => Stage::Map(key.map(draft, diagnostics)),
    });
    Some(stages.collect())
}

/// Every map that it gives has a row.
fn entries<'a>(lines: &'a [Line], key: &Key, diagnostics: &mut Diagnostics) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let (mut is_open, mut name) = (false, None);
    for (index, line) in lines.iter().enumerate() {
        is_open &= !line.is_gap;
        let Some(row) = Cursor::new(line.head(diagnostics), line.number).rest() else { continue };
        if let Some(text) = after(row.text, "message") {
            if text.starts_with(in_name) {
                row.warning("is read as a message; put a space after `message`", diagnostics);
            }
            entries.push(Entry::Message(text.trim()));
        } else if let Some(given) = forks::level_name(row).filter(|_| !key.draws(row)) {
            (is_open, name) = (false, Some((index, given.to_owned())));
        } else if let Some(feature) = forks::level(row).filter(|_| !key.draws(row)) {
            row.error(&feature, diagnostics);
        } else if is_open && let Some(Entry::Map(draft)) = entries.last_mut() {
            draft.rows.push(row);
        } else {
            let mut draft = Draft { rows: vec![row], ..Draft::default() };
            draft.read_notes(&lines[..index], key, diagnostics);
            if let Some((index, name)) = name.take() {
                draft.title.get_or_insert(name);
                draft.read_notes(&lines[..index], key, diagnostics);
            }
            entries.push(Entry::Map(draft));
            is_open = true;
        }
    }
    entries
}

/// Whether a comment says that its level has no way to win.
pub(crate) fn says_unwinnable(note: &str) -> bool {
    let is_none = |par: &str| par.trim().eq_ignore_ascii_case("none");
    let last = note.rsplit(',').next().unwrap_or(note).trim();
    let par = claimed_par(last).or(after(last, "par"));
    last.eq_ignore_ascii_case("unwinnable") || par.is_some_and(is_none)
}

/// What stands for the number in `par: 3`, `par = 3` or `par 3`. `Parade` and `Par for the
/// course` are titles.
pub(crate) fn claimed_par(note: &str) -> Option<&str> {
    let rest = after(note, "par")?.trim_start();
    let is_number = rest.trim().parse::<f64>().is_ok();
    rest.strip_prefix([':', '=']).or(is_number.then_some(rest))
}

/// In a game that names no mechanic, `(needs: more work)` is a remark.
fn is_plainly_a_name(name: &str) -> bool {
    !name.contains(' ') || name.strip_prefix("line ").is_some_and(|it| it.parse::<usize>().is_ok())
}

impl Draft<'_> {
    /// The first row decides it.
    fn width(&self) -> usize {
        self.rows[0].text.chars().count()
    }

    /// Takes the nearest title and par from the comments right above.
    fn read_notes(&mut self, above: &[Line], key: &Key, diagnostics: &mut Diagnostics) {
        let is_notes = |line: &&Line| !line.notes.is_empty() && line.words().rest().is_none();
        for line in above.iter().rev().take_while(is_notes) {
            for note in line.notes.iter().filter(|note| !note.is_empty()) {
                let is_claim = |names: &Vec<String>| {
                    key.has_mechanics || names.iter().all(|name| is_plainly_a_name(name))
                };
                match claimed_par(note).map(|number| number.trim().parse()) {
                    _ if let Some(names) = labelled(note, "needs").filter(is_claim) => {
                        drop(self.needs.splice(..0, names))
                    }
                    _ if says_unwinnable(note) => {
                        self.is_meant_unwinnable = true;
                        self.title = self.title.take().or(note.contains(',').then(|| note.clone()));
                    }
                    Some(Ok(par)) => self.par = self.par.or(Some(par)),
                    Some(Err(_)) => Word { text: note, line: line.number, column: 1 }.warning(
                        "is ignored: a par is a whole number, as in `(par: 12)`",
                        diagnostics,
                    ),
                    None if self.title.is_none() => self.title = Some(note.clone()),
                    None => {}
                }
            }
        }
        self.par = self.par.or_else(|| kletka_core::grid::par_in_title(self.title.as_ref()?));
    }
}

impl<'a> Key<'a> {
    pub(super) fn new(
        vocabulary: &'a Vocabulary<'a>,
        glyphs: &'a [(char, Vec<Id>)],
        objects: &[Object],
        background: Option<Id>,
    ) -> Self {
        let ground = background.map(|background| objects[background].layer);
        let tiles = glyphs.iter().map(|(c, ids)| {
            let floor = ids.iter().copied().find(|&id| Some(objects[id].layer) == ground);
            (*c, Tile { objects: ids, floor, is_free: false })
        });
        Self {
            vocabulary,
            tiles: tree_of(tiles),
            objects: objects.len(),
            background,
            has_mechanics: false,
        }
    }

    pub(super) fn allow_sketches(&mut self) {
        self.tiles.entry('?').or_insert(Tile { is_free: true, ..Tile::default() });
    }

    /// Whether all of a row but its spaces is in the key.
    fn draws(&self, row: Word) -> bool {
        row.text.chars().all(|c| c == ' ' || self.tiles.contains_key(&glyph(c)))
    }

    fn map(&self, draft: Draft, diagnostics: &mut Diagnostics) -> Map {
        let (width, mut fault) = (draft.width(), None);
        let rows: Vec<_> =
            draft.rows.iter().map(|&row| self.row(row, width, &mut fault, diagnostics)).collect();
        // A cell without a floor gets the first that the level has, column by column.
        let first = (0..width).find_map(|x| rows.iter().find_map(|row| row[x].floor));
        let fill = first.or(self.background);
        let mut board = Board::new((width, rows.len()), self.objects);
        for (cell, tile) in rows.iter().flatten().enumerate() {
            for object in tile.objects.iter().copied().chain(tile.floor.or(fill)) {
                board.set(cell, object, true);
            }
        }
        let cells = Cell::all(board.size()).zip(rows.iter().flatten());
        let free = cells.filter(|(_, tile)| tile.is_free).map(|(cell, _)| cell).collect();
        let Draft { rows, title, par, is_meant_unwinnable, needs } = draft;
        Map {
            board,
            line: rows[0].line,
            last_line: rows[rows.len() - 1].line,
            needs,
            free,
            title,
            par,
            is_meant_unwinnable,
            fault,
        }
    }

    /// A long row is cut, and a short one goes on with its last character.
    fn row(
        &self,
        row: Word,
        width: usize,
        fault: &mut Option<Place>,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Tile<'a>> {
        let mut tiles = Vec::new();
        let mut is_reported = false;
        for (x, (at, c)) in row.text.char_indices().enumerate() {
            let tile = self.tiles.get(&glyph(c));
            if tile.is_none() && !is_reported && (x < width || !matches!(c, ' ' | ')')) {
                let text = &row.text[at..at + c.len_utf8()];
                self.reject(Word { text, column: row.column + x, ..row }, diagnostics);
                *fault = fault.or((x < width).then(|| Place::new(row.line, row.column + x)));
                is_reported = true;
            }
            tiles.push(tile.copied().unwrap_or_default());
        }
        if tiles.len() != width {
            let cure = if tiles.len() < width { "its last cell is repeated" } else { "it is cut" };
            let message = format!(
                "this row is {} wide and the level's first is {width}, so {cure}",
                tiles.len()
            );
            diagnostics.warning(row.line, row.column, message);
        }
        tiles.resize(width, tiles.last().copied().unwrap_or_default());
        tiles
    }

    fn reject(&self, character: Word, diagnostics: &mut Diagnostics) {
        if character.is(" ") {
            diagnostics.slip(character.line, character.column, "a row cannot have a space in it");
        } else if self.vocabulary.get(&character.folded()).is_some() {
            character.slip("is defined with `or`, so it does not say what to place", diagnostics);
        } else if let Some(c) = character.text.chars().find(|c| !c.is_ascii()) {
            // It may look just like a character that is.
            character.slip(&format!("(U+{:04X}) is not in the legend", c as u32), diagnostics);
        } else if character.is("?") {
            character.slip("is not in the legend; a sketch is for `generate --from`", diagnostics);
        } else {
            character.slip("is not in the legend", diagnostics);
        }
    }
}
