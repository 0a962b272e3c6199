//! What is put on cells, each drawn about the origin, and the legend that explains it.

use super::Figure;
use super::board::is_lost;
use super::canvas::{Canvas, INK, MUTED, Pen, Point, RED, WHITE, put};
use super::strokes::{self, Line};
use crate::ordering::sort_by_key;
use crate::scene::{Piece, Tile};

#[derive(Clone, Copy)]
pub(super) enum Sign<'a> {
    Ground(&'a Tile),
    Piece(&'a Piece),
    Avatar(&'a Canvas),
    /// With the name of the opponent, whose route it may be.
    Line(Line, &'a str),
    /// Whether it is of the states with the objects as they are drawn.
    Distance(bool),
    Touched,
    DeadEnd,
    /// A cell that is a dead end in some states and not in others.
    Risk,
}

impl Sign<'_> {
    pub(super) fn draw(self, canvas: &mut Canvas) {
        match self {
            Self::Ground(tile) => canvas.at((-24.0, -24.0), 1.0, |canvas| {
                let fill = tile.fill();
                put!(
                    canvas,
                    "<rect width='48' height='48' rx='6' fill='{fill}' stroke='{MUTED}'/>"
                );
            }),
            Self::Piece(piece) => put!(canvas, "{}", piece.art),
            Self::Avatar(art) => put!(canvas, "{art}"),
            Self::Line(line, _) => strokes::point(canvas, &[((-26.0, 0.0), (26.0, 0.0), line)]),
            Self::Distance(_) => canvas.text((0.0, 0.0), Pen::new(30.0, INK).bold().centred(), "3"),
            Self::Touched => {
                put!(canvas, "<rect x='-21' y='-21' width='42' height='42' rx='7' fill='none' ");
                put!(canvas, "stroke='#1c7c54' stroke-width='2.5'/>");
            }
            Self::DeadEnd => {
                put!(canvas, "<path d='M-24-24h48v48h-48z' fill='{RED}' fill-opacity='.16'/>");
                cross(canvas, (0.0, 0.0), 8.0, RED);
            }
            Self::Risk => cross(canvas, (14.0, -14.0), 4.0, RED),
        }
    }

    fn meaning(self, player: &str) -> String {
        let words = match self {
            Self::Ground(tile) => tile.meaning.unwrap_or(tile.name),
            Self::Piece(piece) if *piece != Piece::PLAYER => piece.meaning,
            Self::Piece(_) | Self::Avatar(_) => player,
            Self::Line(Line::Player, _) => "moves",
            Self::Line(Line::Rival, rival) => return format!("the {rival}'s route"),
            Self::Line(Line::Trap, _) => "the first trap",
            Self::Distance(false) => "least cost to win from here",
            Self::Distance(true) => "cost to win from here, with the objects as drawn",
            Self::Touched => "on a shortest solution; unframed cells are on none",
            Self::DeadEnd => "dead end",
            Self::Risk => "a dead end in some states",
        };
        words.to_owned()
    }
}

fn cross(canvas: &mut Canvas, (x, y): Point, arm: f64, colour: &str) {
    let (left, top, span) = (x - arm, y - arm, 2.0 * arm);
    put!(
        canvas,
        "<path d='M{left} {top}l{span} {span}m0-{span}l-{span} {span}' stroke='{colour}' "
    );
    put!(canvas, "stroke-width='3' stroke-linecap='round'/>");
}

/// The signs that a figure has in it.
fn signs_in(figure: &Figure) -> Vec<Sign<'_>> {
    let scene = &figure.scene;
    let mut pieces = Vec::from_iter(scene.pieces.iter().map(|&(_, piece)| piece));
    sort_by_key(&mut pieces, |piece| (piece.rank(), piece.name));
    pieces.dedup();
    let mut signs = Vec::from_iter(pieces.iter().map(|&piece| match &scene.avatar {
        Some(avatar) if *piece == Piece::PLAYER => Sign::Avatar(&avatar.symbol),
        _ => Sign::Piece(piece),
    }));
    if scene.sprites.is_none() {
        let tiles = scene.kinds_of_tile().into_iter().filter(|&tile| *tile != Tile::FLOOR);
        signs.extend(tiles.map(Sign::Ground));
    }
    let rival = pieces.iter().find(|piece| piece.rank() == 2).map_or("opponent", |it| it.meaning);
    signs.extend(strokes::lines(figure).map(|(line, _)| Sign::Line(line, rival)));
    let notes = || scene.notes.iter();
    let noted = [
        (Sign::Distance(scene.notes_fix_objects), notes().any(|note| note.distance.is_some())),
        (Sign::DeadEnd, notes().any(is_lost)),
        (Sign::Risk, notes().any(|note| note.dead_end && note.distance.is_some())),
        (Sign::Touched, notes().any(|note| note.touched)),
    ];
    signs.extend(noted.into_iter().filter_map(|(sign, is_there)| is_there.then_some(sign)));
    signs
}

/// Explains the signs of some figures in rows from `top`, and returns where the rows end.
pub(super) fn legend<'a>(
    canvas: &mut Canvas,
    figures: impl Iterator<Item = &'a Figure>,
    (left, top): Point,
    room: f64,
) -> f64 {
    const ROW: f64 = 28.0;
    let pen = Pen::new(12.0, MUTED);
    let (mut x, mut y, mut explained) = (0.0, top + ROW / 2.0, Vec::new());
    let figures = Vec::from_iter(figures);
    let is_under_way = figures.iter().any(|figure| figure.scene.is_under_way);
    for sign in figures.into_iter().flat_map(signs_in) {
        let meaning = sign.meaning(if is_under_way { "player" } else { Piece::PLAYER.meaning });
        if explained.contains(&meaning) {
            continue;
        }
        let width = 28.0 + pen.width(&meaning);
        if x + width > room {
            (x, y) = (0.0, y + ROW);
        }
        canvas.at((left + x + 10.0, y), 0.44, |canvas| {
            if matches!(sign, Sign::Risk) {
                Sign::Ground(&Tile::FLOOR).draw(canvas);
            }
            sign.draw(canvas);
        });
        canvas.text((left + x + 28.0, y), pen, &meaning);
        explained.push(meaning);
        x += width + 16.0;
    }
    y + ROW / 2.0
}

/// An avatar's stamp at each stop of a route, in rows from `top`. Returns where the rows end.
pub(super) fn stamps(
    canvas: &mut Canvas,
    caption: &str,
    stamps: &[Option<Canvas>],
    (left, top): Point,
    room: f64,
) -> f64 {
    const PITCH: Point = (36.0, 52.0);
    canvas.text((left, top + 6.0), Pen::new(12.0, MUTED), caption);
    let columns = (room / PITCH.0) as usize;
    for (stop, stamp) in stamps.iter().enumerate() {
        let (x, y) = ((stop % columns) as f64 * PITCH.0, (stop / columns) as f64 * PITCH.1);
        canvas.at((left + x, top + 20.0 + y), 1.0, |canvas| {
            match stamp {
                Some(stamp) => put!(canvas, "{stamp}"),
                None => put!(
                    canvas,
                    "<path d='M0 0h30v30H0z' fill='{WHITE}' stroke='{INK}' stroke-width='1.3'/>"
                ),
            }
            let label = if stop == 0 { "start".to_owned() } else { stop.to_string() };
            canvas.text((15.0, 39.0), Pen::new(10.0, MUTED).centred(), &label);
        });
    }
    top + 20.0 + stamps.len().div_ceil(columns) as f64 * PITCH.1
}
