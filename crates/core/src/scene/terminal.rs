//! A scene as text with ANSI colours. It reads as well with the colours stripped.

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Style};
use unicode_width::UnicodeWidthChar;

use super::{Note, Scene, Stack, Tile, tint};
use crate::grid::Dir;

/// A cell is two characters wide, so that it looks square.
const CELL_COLUMNS: usize = 2;

/// The columns and rows of the largest scene that fits so many columns and lines, with labels.
pub fn largest_board(columns: usize, lines: usize) -> (usize, usize) {
    ((columns / CELL_COLUMNS).saturating_sub(1), lines.saturating_sub(1))
}

const fn colour(index: u8) -> Option<Color> {
    Some(Color::Ansi256(Ansi256Color(index)))
}

/// A cell's two characters, their colour, and the colour behind them.
type Look = ([char; 2], u8, u8);

/// The look of each cell, and whether it shows a thing that no route may hide.
fn looks(scene: &Scene) -> Vec<(Look, bool)> {
    let Some(sprites) = &scene.sprites else {
        return scene.tiles().map(|tile| (tile.terminal, false)).collect();
    };
    let look = |stack: &Stack| {
        let (front, back) = tint::of(sprites, stack);
        let glyph = if matches!(stack.glyph.width(), Some(1 | 2)) { stack.glyph } else { '?' };
        (([glyph, ' '], front, back), !stack.is_bare)
    };
    let looks: Vec<_> = sprites.stacks.iter().map(look).collect();
    sprites.cells.iter().map(|&stack| looks[stack]).collect()
}

/// The colour of the first route, and of any others.
const ROUTE_COLOURS: [u8; 2] = [161, 91];

/// Lines through a cell, indexed by a bit for each direction in which one leaves it.
const LINES: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];

/// What is drawn over a tile.
#[derive(Clone, Copy, Default)]
struct Ink {
    links: usize,
    line_colour: u8,
    sign: Option<(char, u8)>,
}

fn ink(scene: &Scene) -> Vec<Ink> {
    let mut ink = vec![Ink::default(); scene.cells.len()];
    for (number, route) in scene.routes.iter().enumerate().rev() {
        let colour = ROUTE_COLOURS[number.min(1)];
        for leg in route.windows(2) {
            let Some(dir) = leg[0].toward(leg[1]) else { continue };
            let (mut at, end) = (scene.index(leg[0]), scene.index(leg[1]));
            ink[at].sign = Some((['↑', '↓', '←', '→'][dir as usize], colour));
            while at != end {
                let next = at.wrapping_add_signed(dir.offset(scene.width));
                for (cell, side) in [(at, dir), (next, dir.opposite())] {
                    ink[cell].links |= 1 << side as usize;
                    ink[cell].line_colour = colour;
                }
                at = next;
            }
        }
    }
    for &(cell, piece) in &scene.pieces {
        ink[scene.index(cell)].sign = Some(piece.terminal);
    }
    ink
}

/// The lines of the picture, each with its newline.
pub fn draw(scene: &Scene) -> String {
    let (looks, ink) = (looks(scene), ink(scene));
    let mut out = String::new();
    for (y, (looks, ink)) in looks.chunks(scene.width).zip(ink.chunks(scene.width)).enumerate() {
        if scene.chess_labels {
            let _ = write!(out, "{} ", scene.size().1 - y);
        }
        let mut current = Style::new();
        for (&((glyphs, front, back), is_thing), ink) in looks.iter().zip(ink) {
            let line = |glyph, drawn: bool| drawn.then_some((glyph, ink.line_colour));
            let left = ink.sign.or(line(LINES[ink.links], ink.links != 0));
            let right = line('─', ink.links & 1 << Dir::Right as usize != 0);
            let overs = if is_thing { [None, ink.sign.or(right).or(left)] } else { [left, right] };
            let is_wide = overs[0].is_none() && glyphs[0].width() == Some(CELL_COLUMNS);
            for (over, under) in overs.into_iter().zip(glyphs).take(if is_wide { 1 } else { 2 }) {
                let (glyph, front) = over.unwrap_or((under, front));
                // A game's own colours may be any, and those of routes need a light ground.
                let back = if over.is_some() && scene.sprites.is_some() { 254 } else { back };
                let style = Style::new().fg_color(colour(front)).bg_color(colour(back));
                let style = if over.is_some() { style.bold() } else { style };
                if style != current {
                    let _ = write!(out, "{current:#}{style}");
                    current = style;
                }
                out.push(glyph);
            }
        }
        let _ = writeln!(out, "{current:#}");
    }
    if scene.chess_labels {
        out.push(' ');
        out.extend(('a'..).take(scene.width).flat_map(|file| [' ', file]));
        out.push('\n');
    }
    out.extend(scene.avatar.as_ref().map(|avatar| avatar.text.as_str()));
    out.extend(scene.kinds.iter().filter_map(|tile| tile.hint).flat_map(|hint| [hint, "\n"]));
    out
}

/// A scene's notes, with a key to their marks, unless that takes more than `columns`.
pub fn draw_map(scene: &Scene, columns: usize) -> Option<String> {
    let farthest = scene.notes.iter().filter_map(|note| note.distance).max().unwrap_or(0);
    let digits = farthest.to_string().len().max(2);
    if scene.width * (digits + 1) > columns {
        return None;
    }
    let (mut out, mut used) = (String::new(), Vec::new());
    let cells: Vec<_> = scene.tiles().zip(looks(scene)).collect();
    for (cells, notes) in cells.chunks(scene.width).zip(scene.notes.chunks(scene.width)) {
        for (&(tile, (([glyph, _], front, back), is_thing)), &note) in cells.iter().zip(notes) {
            let is_open = tile.is_ground && *tile != Tile::SAND && !is_thing;
            let narrow = if glyph.width() == Some(1) { glyph } else { '▒' };
            let filler = if is_open { ' ' } else { narrow };
            let mark = mark(tile, note);
            let (figure, front) = match note.distance {
                Some(distance) => (distance.to_string(), 16),
                None if note.dead_end => ("X".to_owned(), 160),
                None if note.redundant => (String::new(), 214),
                None => (String::new(), front),
            };
            used.extend(mark.into_iter().chain((figure == "X").then_some('X')));
            let filler = if figure.is_empty() { filler } else { ' ' };
            let is_plain = figure.is_empty() && !note.redundant;
            let back = if scene.sprites.is_some() && !is_plain { 254 } else { back };
            let padding = filler.to_string().repeat(digits - figure.len());
            let style = Style::new().fg_color(colour(front)).bg_color(colour(back));
            let _ = write!(out, "{style}{padding}{figure}{}{style:#}", mark.unwrap_or(filler));
        }
        out.push('\n');
    }
    out.push_str(match scene.notes_fix_objects {
        true => "A number is what a win costs from that cell, with every object as it starts.",
        false => "A number is the least that a win still costs from that cell.",
    });
    for (mark, meaning) in MARKS.into_iter().filter(|(mark, _)| used.contains(mark)) {
        let _ = write!(out, "\n{mark} {meaning}");
    }
    Some(out)
}

const MARKS: [(char, &str); 4] = [
    ('X', "dead end"),
    ('!', "dead end in some of its states"),
    ('?', "could go, if no other did, without changing the par"),
    ('·', "touched by no shortest solution"),
];

fn mark(tile: &Tile, note: Note) -> Option<char> {
    match note {
        Note { redundant: true, .. } => Some('?'),
        Note { dead_end: true, distance: Some(_), .. } => Some('!'),
        Note { dead_end: false, touched: false, .. } if tile.is_ground => Some('·'),
        _ => None,
    }
}
