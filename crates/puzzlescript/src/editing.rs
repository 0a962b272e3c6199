//! What an editor needs to paint on a level.

use std::collections::BTreeSet;

use kletka_core::design::{
    Batch, Brush, Editable, MOST_LISTED, Order, Outline, Placed, Placement, Refill, Refillable,
    Rows, Searchable, Titled, fill,
};
use kletka_core::grid::{Cell, Entry, Kind, Place};
use kletka_core::ordering::{sort_by_key, tree_of};
use kletka_search::Budget;

use super::board::Board;
use super::file::GameFile;
use super::level::Level;
use super::picture;
use super::script::{Id, Map, Script};
use super::text::Marks;

impl Editable for Level {
    const IS_ONE_GAME: bool = true;

    fn recognises(text: &str) -> bool {
        text.lines().any(|line| line.trim().eq_ignore_ascii_case("collisionlayers"))
    }

    fn outline(text: &str) -> Outline<Self> {
        let (game, lines) = (compile(text), Vec::from_iter(text.split('\n')));
        let Some(script) = game.script() else {
            return Outline { notices: game.notices(), ..Outline::new(Vec::new()) };
        };
        let placed = |(mut entry, map): (Entry<Self>, &Map)| {
            if let Some(&Cell { x, y }) = map.free.first() {
                let place = Place::new(map.line + y as usize, x as usize + 1);
                entry.level = Err(place.error(
                    "this level has `?` cells",
                    "generate levels from it, or paint over them",
                ));
            }
            let is_note = |line: &&&str| line.trim().starts_with('(') && line.trim().ends_with(')');
            let notes = lines[..map.line - 1].iter().rev().take_while(is_note).count();
            Placed {
                entry,
                lines: 0..lines.len(),
                own_lines: map.line - 1 - notes..map.last_line,
                rows: find_rows(&lines, map),
            }
        };
        let levels =
            game.entries().into_iter().zip(script.maps()).take(MOST_LISTED).map(placed).collect();
        let drawn = script
            .glyphs
            .iter()
            .flat_map(|(_, objects)| objects)
            .filter(|&&it| !script.is_background(it));
        let counts = tree_of::<_, BTreeSet<_>>(drawn)
            .into_iter()
            .map(|&it| script.objects[it].name.clone())
            .collect();
        Outline { levels, notices: game.notices(), palette: palette(script), counts }
    }

    /// The cell keeps its background.
    fn painted(_: &[&str], level: &Placed<Self>, cell: Cell, symbol: char) -> Option<Self> {
        let level = level.entry.level.as_ref().ok()?;
        let (script, mut board) = (&level.script, level.board.clone());
        let (_, objects) =
            script.glyphs.iter().find(|(glyph, _)| symbol.to_lowercase().eq([*glyph]))?;
        let cell = cell.index(board.size().0);
        let ground = board.objects(cell).find(|&it| script.is_background(it));
        lay(script, &mut board, cell, objects, ground.unwrap_or(script.background));
        Some(level.altered(script.clone(), board))
    }

    fn replacements(
        text: &str,
        level: &Placed<Self>,
        mut order: Order,
        budget: &Budget,
    ) -> Result<Batch<Self>, String> {
        let entry = compile(text)
            .entries()
            .into_iter()
            .nth(level.entry.number - 1)
            .ok_or("there is no such level")?;
        let frame = entry.level.map_err(|error| error.explanation())?;
        frame.unsearchable().map_or(Ok(()), Err)?;
        let counts = order.cells.drain(..).map(|(name, count)| (name, count..=count)).collect();
        let (template, setting) = frame.open(&Refill { counts, ..Refill::default() })?;
        fill::<Self>(&template, &setting, &order, budget).map_err(|error| error.to_string())
    }

    fn rows_in(&self, text: &str) -> Result<Vec<String>, String> {
        let titled = Titled { title: None, par: None, needs: &[], level: self };
        let rows = Self::rewrite(text, &[titled], Placement::Instead)?.each.concat();
        match rows
            .chars()
            .all(|c| c == '\n' || self.script.glyphs.iter().any(|&(glyph, _)| glyph == c))
        {
            true => Ok(rows.lines().map(str::to_owned).collect()),
            false => {
                Err("that needs characters which the legend lacks; the command line adds them"
                    .to_owned())
            }
        }
    }

    fn title_line(title: &str) -> String {
        format!("({})", super::writing::comment(title))
    }

    fn par_line(par: u64) -> String {
        format!("(par: {par})")
    }
}

fn compile(text: &str) -> GameFile {
    GameFile::compile_as(text, Marks::Free, &Budget::default()).expect("the budget has no limit")
}

/// The characters that levels are written in, the bare ones first.
fn palette(script: &Script) -> Vec<Brush> {
    let mut glyphs = Vec::from_iter(&script.glyphs);
    sort_by_key(&mut glyphs, |(_, objects)| objects.iter().any(|&it| !script.is_background(it)));
    let mut board = Board::new((glyphs.len().max(1), 1), script.objects.len());
    for (cell, (_, objects)) in glyphs.iter().enumerate() {
        lay(script, &mut board, cell, objects, script.background);
    }
    let sprites = picture::scene(script, &board).sprites.expect("a game has sprites");
    let brush = |(&&(symbol, _), &stack): (&&(char, _), &usize)| Brush {
        symbol,
        aliases: symbol.to_uppercase().to_string(),
        name: sprites.name(&sprites.stacks[stack]),
        pixels: Some(sprites.flatten(&sprites.stacks[stack]).concat()),
        ..Brush::default()
    };
    let free = Brush::palette([&Kind::FREE])
        .into_iter()
        .filter(|free| glyphs.iter().all(|(glyph, _)| *glyph != free.symbol));
    glyphs.iter().zip(&sprites.cells).map(brush).chain(free).collect()
}

/// None if comments or short rows keep the text from being a plain rectangle.
fn find_rows(lines: &[&str], map: &Map) -> Option<Rows> {
    let (first, (width, count)) = (map.line - 1, map.board.size());
    let rows = lines.get(first..first + count)?;
    let indent_of = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let indent = indent_of(rows[0]);
    let is_plain = |line: &&str| {
        line.trim().chars().count() == width && indent_of(line) == indent && !line.contains('(')
    };
    rows.iter().all(is_plain).then_some(Rows { first, count, indent })
}

fn lay(script: &Script, board: &mut Board, cell: usize, objects: &[Id], ground: Id) {
    let has_ground = objects.iter().any(|&it| script.is_background(it));
    for object in 0..script.objects.len() {
        board.set(cell, object, objects.contains(&object) || object == ground && !has_ground);
    }
}
