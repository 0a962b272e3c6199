//! Levels written into a game's text.

use std::collections::BTreeSet;

use super::board::Board;
use super::level::Level;
use super::script::{Id, Script};
use super::text::{self, Marks};
use kletka_core::design::{Placement, Titled, Written};
use kletka_core::grid::reorders;
use kletka_core::ordering::tree_of;

/// A level as it stands in the levels section, after an empty line.
pub fn entry(title: &str, par: Option<u64>, needs: &[String], rows: &str) -> String {
    let needs =
        if needs.is_empty() { String::new() } else { format!("(needs: {})\n", needs.join(", ")) };
    let par = par.map(|par| format!("(par: {par})\n")).unwrap_or_default();
    format!("\n({})\n{par}{needs}{rows}", comment(title))
}

/// Text that stays inside a comment on one line, and cannot be taken for a par.
pub(super) fn comment(text: &str) -> String {
    let is_blank = |c: char| c.is_control() || c.is_whitespace();
    let (mut plain, mut open) = (Vec::new(), Vec::new());
    for c in text.trim_matches(is_blank).chars() {
        open.extend((c == '(').then_some(plain.len()));
        plain.push(match c {
            ')' if open.pop().is_none() => ']',
            _ if reorders(c) => '\u{fffd}',
            _ if is_blank(c) || c == '\u{feff}' => ' ',
            _ => c,
        });
    }
    open.into_iter().for_each(|place| plain[place] = '[');
    let plain = String::from_iter(plain);
    let is_par = text::claimed_par(plain.trim()).is_some()
        || text::says_unwinnable(plain.trim())
        || text::labelled(plain.trim(), "needs").is_some();
    if is_par { format!("\"{plain}\"") } else { plain }
}

/// The game whose text is `source`, with these levels.
pub(crate) fn with_levels(
    source: &str,
    levels: &[Titled<Level>],
    placement: Placement,
) -> Result<Written, &'static str> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let compile = |text: &str| text::compile_as(text, Marks::Free).0;
    let script = &compile(&source).ok_or("the game to write the levels into does not load")?;
    let new = || levels.iter().map(|it| &it.level.board);
    let in_place_of = |line| levels.iter().position(|it| it.level.first_line() == Some(line));
    let expected: Vec<_> = match placement {
        Placement::Instead => new().collect(),
        Placement::After => script.maps().map(|map| &map.board).chain(new()).collect(),
        Placement::InPlace => script
            .maps()
            .map(|map| in_place_of(map.line).map_or(&map.board, |it| &levels[it].level.board))
            .collect(),
    };
    let reads_back = |rewritten: &Written| {
        compile(&rewritten.whole)
            .is_some_and(|it| it.maps().map(|map| &map.board).eq(expected.iter().copied()))
    };
    // A character may leave the background out only where the reader would fill in the same one.
    let attempts = [true, false].into_iter().filter_map(|implies_background| {
        let mut legend = Legend::new(script, implies_background);
        let maps = new().map(|board| legend.rows(board)).collect::<Option<Vec<_>>>()?;
        let outline = text::outline(&source)?;
        let mut lines = Vec::from_iter(source.lines().map(|line| format!("{line}\n")));
        lines[outline.legend_end - 1] += &legend.additions();
        if placement == Placement::Instead {
            lines.truncate(outline.before_levels);
        }
        for (Titled { title, par, needs, level }, rows) in levels.iter().zip(&maps) {
            match level.map().filter(|_| placement == Placement::InPlace) {
                Some(map) => {
                    lines[map.line - 1..map.last_line].fill(String::new());
                    lines[map.line - 1].clone_from(rows);
                }
                None => lines.push(entry(title.as_deref().unwrap_or_default(), *par, needs, rows)),
            }
        }
        Some(Written { whole: lines.concat(), each: maps })
    });
    attempts.into_iter().find(reads_back).ok_or(
        "the game does not load with the new levels; ask for fewer, and let no comment run on \
         from the legend's last line or from the LEVELS heading",
    )
}

/// A game's characters, and those that had to be added.
struct Legend<'a> {
    script: &'a Script,
    implies_background: bool,
    added: Vec<(char, Vec<Id>)>,
}

impl<'a> Legend<'a> {
    fn new(script: &'a Script, implies_background: bool) -> Self {
        Self { script, implies_background, added: Vec::new() }
    }

    fn rows(&mut self, board: &Board) -> Option<String> {
        let mut rows = String::new();
        for cell in 0..board.cells() {
            rows.push(self.glyph(board.objects(cell).collect())?);
            rows.extend((cell + 1).is_multiple_of(board.size().0).then_some('\n'));
        }
        Some(rows)
    }

    fn glyph(&mut self, stack: Vec<Id>) -> Option<char> {
        let script = self.script;
        let is_implied = |id: Id| self.implies_background && script.is_background(id);
        let fits = |named: &[Id]| {
            named.iter().all(|id| stack.contains(id))
                && stack.iter().all(|&id| named.contains(&id) || is_implied(id))
        };
        let known = script.glyphs.iter().chain(&self.added).filter(|(_, named)| fits(named));
        // A row of nothing but `=` is a ruler.
        let known = known.filter(|(glyph, _)| *glyph != '=');
        if let Some((glyph, _)) = known.rev().max_by_key(|(_, named)| named.len()) {
            return Some(*glyph);
        }
        let taken: BTreeSet<_> = tree_of(self.added.iter().map(|(glyph, _)| *glyph));
        // These mean nothing in rules, as `v` does, and have no upper case.
        let spare = ('a'..='u').chain('w'..='z').chain('0'..='9').chain("!$%&*?@~".chars());
        let mut spare = spare.chain('α'..='ρ').chain('а'..='я').chain('─'..='╿');
        let glyph =
            spare.find(|c| !taken.contains(c) && !script.names.contains_key(&c.to_string()))?;
        self.added.push((glyph, stack));
        Some(glyph)
    }

    /// The lines of the legend that define the added characters.
    fn additions(&self) -> String {
        let line = |(glyph, stack): &(char, Vec<Id>)| {
            let names = stack.iter().map(|&id| self.script.objects[id].name.as_str());
            format!("{glyph} = {}\n", Vec::from_iter(names).join(" and "))
        };
        self.added.iter().map(line).collect()
    }
}
