//! Routes, as numbered arrows. Arrows that share a stretch run side by side, in lanes.

use super::Figure;
use super::board::centre;
use super::canvas::{CELL, Canvas, INK, Pen, Point, RED, VIOLET, WHITE, put};
use crate::grid::Cell;

/// With more moves than this, routes are plain lines.
const MOST_ARROWS: usize = 200;

/// Whose route it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Player,
    Rival,
    Trap,
}

impl Line {
    fn colour(self) -> &'static str {
        match self {
            Self::Player => INK,
            Self::Rival => VIOLET,
            Self::Trap => RED,
        }
    }

    fn dashes(self) -> &'static str {
        match self {
            Self::Player => "none",
            Self::Rival => "3 4",
            Self::Trap => "8 4",
        }
    }
}

/// The routes of a figure that have a move in them.
pub(super) fn lines(figure: &Figure) -> impl Iterator<Item = (Line, &[Cell])> {
    let whose = std::iter::once(Line::Player).chain(std::iter::repeat(Line::Rival));
    let routes = whose.zip(&figure.scene.routes).chain([(Line::Trap, &figure.trap)]);
    routes.filter(|(_, stops)| stops.len() > 1).map(|(line, stops)| (line, &stops[..]))
}

struct Stroke {
    line: Line,
    number: usize,
    from: Cell,
    to: Cell,
    lane: usize,
}

impl Stroke {
    fn is_level(&self) -> bool {
        self.from.y == self.to.y
    }

    /// How far its lane is from the middle of the cells. All lanes stay inside them.
    fn shift(&self, all: &[Self]) -> Point {
        let beside = all.iter().filter(|other| other.shares_stretch(self));
        let last_lane = beside.map(|other| other.lane).max().unwrap_or(0) as f64;
        let aside = (self.lane as f64 - last_lane / 2.0) * (34.0 / last_lane.max(2.0));
        if self.is_level() { (0.0, aside) } else { (aside, 0.0) }
    }

    fn shares_stretch(&self, other: &Self) -> bool {
        let ends = [self.from, self.to, other.from, other.to];
        let overlap = |[a, b, c, d]: [u32; 4]| a.min(b).max(c.min(d)) < a.max(b).min(c.max(d));
        let (xs, ys) = (ends.map(|cell| cell.x), ends.map(|cell| cell.y));
        xs == [xs[0]; 4] && overlap(ys) || ys == [ys[0]; 4] && overlap(xs)
    }
}

/// Every move, in the first lane that is free. A rival's steps in one direction are one stroke.
fn in_lanes(figure: &Figure) -> Vec<Stroke> {
    let mut strokes: Vec<Stroke> = Vec::new();
    for (line, stops) in lines(figure) {
        let stops = if line == Line::Rival { corners(stops) } else { stops.to_vec() };
        for (number, ends) in (figure.scene.moves_before + 1..).zip(stops.windows(2)) {
            let mut stroke = Stroke { line, number, from: ends[0], to: ends[1], lane: 0 };
            while strokes.iter().any(|old| old.lane == stroke.lane && old.shares_stretch(&stroke)) {
                stroke.lane += 1;
            }
            strokes.push(stroke);
        }
    }
    strokes
}

/// The ends of a route, and the stops at which it turns.
pub(super) fn corners(stops: &[Cell]) -> Vec<Cell> {
    let turns =
        stops.windows(3).filter(|three| three[0].toward(three[1]) != three[1].toward(three[2]));
    let turns = turns.map(|three| three[1]);
    stops.first().copied().into_iter().chain(turns).chain(stops.last().copied()).collect()
}

/// Whether the routes are few and short enough for arrows.
pub(super) fn suit_arrows(figure: &Figure) -> bool {
    lines(figure).map(|(_, stops)| stops.len() - 1).sum::<usize>() <= MOST_ARROWS
}

/// Draws the routes as lines, thickened by `boost`.
pub(super) fn draw_lines(canvas: &mut Canvas, figure: &Figure, boost: f64) {
    for (line, stops) in lines(figure) {
        for (colour, dashes, width) in [(WHITE, "none", 13), (line.colour(), line.dashes(), 7)] {
            put!(canvas, "<polyline transform='scale({boost:.4})' fill='none' stroke='{colour}' ");
            put!(canvas, "stroke-width='{width}' stroke-dasharray='{dashes}' points='");
            for (x, y) in corners(stops).into_iter().map(centre) {
                put!(canvas, "{:.1},{:.1} ", x / boost, y / boost);
            }
            put!(canvas, "'/>\n");
        }
    }
}

/// Draws the routes as arrows, then the `pieces`, and the numbers over them all.
pub(super) fn draw_arrows(canvas: &mut Canvas, figure: &Figure, pieces: impl FnOnce(&mut Canvas)) {
    let strokes = in_lanes(figure);
    let shifts: Vec<_> = strokes.iter().map(|stroke| stroke.shift(&strokes)).collect();
    // Where a route turns, both strokes end at the crossing of their lanes.
    let end = |own: usize, joined: Option<usize>, cell: Cell| {
        let (stroke, (x, y)) = (&strokes[own], centre(cell));
        let turns = |&other: &usize| {
            let is_across = |other: &Stroke| other.is_level() != stroke.is_level();
            strokes.get(other).is_some_and(|other| other.line == stroke.line && is_across(other))
        };
        let (dx, dy) = joined.filter(turns).map_or((0.0, 0.0), |other| shifts[other]);
        (x + shifts[own].0 + dx, y + shifts[own].1 + dy)
    };
    let (mut arrows, mut badges) = (Vec::new(), Vec::new());
    for (own, stroke) in strokes.iter().enumerate() {
        let (x0, y0) = end(own, own.checked_sub(1), stroke.from);
        let (x1, y1) = end(own, Some(own + 1), stroke.to);
        if stroke.from == stroke.to {
            badges.push((stroke, (x0 + 15.0, y0 + 15.0)));
            continue;
        }
        let length = (x1 - x0).hypot(y1 - y0);
        let along = |far: f64| (x0 + (x1 - x0) * far / length, y0 + (y1 - y0) * far / length);
        arrows.push((along(2.0), along(length - 3.0), stroke.line));
        if stroke.line != Line::Rival {
            // Other routes cross in the middles of cells, so the edge of one is free.
            badges.push((stroke, along((CELL / 2.0).min(length - 22.0))));
        }
    }
    point(canvas, &arrows);
    pieces(canvas);
    for (stroke, at @ (x, y)) in badges {
        let (colour, number) = (stroke.line.colour(), stroke.number.to_string());
        put!(canvas, "<circle cx='{x:.1}' cy='{y:.1}' r='8.5' fill='{colour}' stroke='{WHITE}'/>");
        canvas.text(at, Pen::new(11.0, WHITE).bold().centred().shrunk(&number, 13.5), &number);
    }
}

/// Draws arrows from one point to another. The heads come last, so that no shaft hides one.
pub(super) fn point(canvas: &mut Canvas, arrows: &[(Point, Point, Line)]) {
    let neck = |(x0, y0): Point, (x1, y1): Point| {
        let share = 9.0 / (x1 - x0).hypot(y1 - y0);
        (x1 - (x1 - x0) * share, y1 - (y1 - y0) * share)
    };
    for &(from @ (x0, y0), to, line) in arrows {
        let (x, y) = neck(from, to);
        for (colour, dashes, width) in [(WHITE, "none", 6.0), (line.colour(), line.dashes(), 3.4)] {
            put!(canvas, "<path d='M{x:.1} {y:.1}L{x0:.1} {y0:.1}' stroke='{colour}' ");
            put!(canvas, "stroke-width='{width}' stroke-dasharray='{dashes}'/>\n");
        }
    }
    for &((x0, y0), (x, y), line) in arrows {
        let (angle, colour) = ((y - y0).atan2(x - x0).to_degrees(), line.colour());
        put!(canvas, "<path transform='translate({x:.1} {y:.1}) rotate({angle:.1})' ");
        put!(
            canvas,
            "d='M-10-7l11 7-11 7z' fill='{colour}' stroke='{WHITE}' stroke-width='.8'/>\n"
        );
    }
}
