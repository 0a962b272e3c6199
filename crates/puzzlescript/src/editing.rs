//! What an editor needs to paint on a level.

use kletka_core::design::{
    Batch, Brush, Editable, Gridded, MOST_LISTED, Order, Outline, Placed, Placement, Refill,
    Refillable, Rows, Searchable, Titled, fill,
};
use kletka_core::grid::Cell;
use kletka_search::Budget;

use super::board::Board;
use super::file::GameFile;
use super::level::Level;
use super::picture;
use super::script::{Id, Script};

impl Editable for Level {
    const IS_ONE_GAME: bool = true;

    fn recognises(text: &str) -> bool {
        text.lines().any(|line| line.trim().eq_ignore_ascii_case("collisionlayers"))
    }

    fn outline(text: &str) -> Outline<Self> {
        let (game, lines) = (GameFile::compile(text), Vec::from_iter(text.split('\n')));
        let levels = game.entries().into_iter().take(MOST_LISTED).map(|entry| {
            let rows = entry.level.as_ref().ok().and_then(|level| find_rows(&lines, level));
            Placed { entry, lines: 0..lines.len(), rows }
        });
        let levels = Vec::from_iter(levels);
        let first = levels.first().and_then(|first| first.entry.level.as_ref().ok());
        let palette = first.map(|level| palette(&level.script)).unwrap_or_default();
        Outline { levels, notices: game.notices(), palette }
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
    ) -> Result<(Batch<Self>, Vec<String>), String> {
        let frame = level.entry.level.as_ref().map_err(|error| error.explanation())?;
        frame.unsearchable().map_or(Ok(()), Err)?;
        let counts = order.cells.drain(..).map(|(name, count)| (name, count..=count)).collect();
        let (template, setting) = frame.open(&Refill { counts, ..Refill::default() })?;
        let batch =
            fill::<Self>(&template, &setting, &order, budget).map_err(|error| error.to_string())?;
        let titled = Vec::from_iter(batch.levels.iter().map(|it| Titled {
            title: None,
            par: None,
            needs: &[],
            level: &it.level,
        }));
        let maps = if titled.is_empty() {
            Vec::new()
        } else {
            Self::rewrite(text, &titled, Placement::Instead)?.each
        };
        let is_known = |c| c == '\n' || frame.script.glyphs.iter().any(|&(glyph, _)| glyph == c);
        match maps.concat().chars().all(is_known) {
            true => Ok((batch, maps)),
            false => Err(
                "these levels need characters that the legend lacks; the command line adds them"
                    .to_owned(),
            ),
        }
    }
}

/// The characters that levels are written in, the bare ones first.
fn palette(script: &Script) -> Vec<Brush> {
    let mut glyphs = Vec::from_iter(&script.glyphs);
    glyphs.sort_by_key(|(_, objects)| objects.iter().any(|&it| !script.is_background(it)));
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
    glyphs.iter().zip(&sprites.cells).map(brush).collect()
}

/// None if comments or short rows keep the text from being a plain rectangle.
fn find_rows(lines: &[&str], level: &Level) -> Option<Rows> {
    let (first, (width, count)) = (level.first_line()? - 1, level.size());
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
