//! Telling that the hole is walled off, by following the outlines of what lies in the way.
//!
//! A ball passes only over ice and sand, from each cell to one beside it. Take a line from the ball to
//! the hole: along the row, and then along the column. Where a barrier is on it, go round that, with
//! a hand on it, to a later cell of the line. If the hole can be walked to, the line leaves that
//! barrier for the last time on the side that is followed. So a walk that comes back to where it
//! began proves that no stroke leads there. It takes as long as the outlines are, not the area.

use super::course::Ground;
use super::{Density, Rink};
use kletka_core::grid::{Cell, Dir};

/// The most steps that are taken, for each row and column of a course, before the question is left open.
const STEPS_PER_LINE: usize = 8;

/// A maze gets about so many in all, since most of its outlines are as long as the corridors themselves.
const STEPS_IN_A_MAZE: usize = 8192;

/// On a narrower course, the walk would take about as long as a search.
const LEAST_SIDE: usize = 64;

impl Rink<'_> {
    /// Whether a short walk proves the hole walled off.
    pub(super) fn is_plainly_walled_off(self, density: Density) -> bool {
        let (width, height) = self.planes.size();
        let steps_per_line = match density {
            Density::Sparse | Density::Dense => STEPS_PER_LINE,
            Density::Corridors => (STEPS_IN_A_MAZE / (width + height)).clamp(1, STEPS_PER_LINE),
        };
        width.min(height) >= LEAST_SIDE && self.is_walled_off(steps_per_line)
    }

    /// The same for a walk of so many steps for each row and column.
    pub(super) fn is_walled_off(self, steps_per_line: usize) -> bool {
        let (mut at, mut steps) =
            (self.ball, 0..steps_per_line * (self.planes.width() + self.planes.height()));
        let corner = Cell::new(self.hole.x, self.ball.y);
        while let Some(mut dir) =
            at.toward(corner).filter(|_| at.x != corner.x).or(at.toward(self.hole))
        {
            if let Some(next) = self.open_beside(at, dir) {
                at = next;
                continue;
            }
            // The barrier is toward `dir`. Each step turns a corner of it, or goes along it.
            let first = (at, dir);
            while self.place_on_line(at) <= self.place_on_line(first.0) {
                let along = clockwise(dir);
                (at, dir) = match self.open_beside(at, along) {
                    None => (at, along),
                    Some(next) => self
                        .open_beside(next, dir)
                        .map_or((next, dir), |round| (round, along.opposite())),
                };
                if (at, dir) == first {
                    return true;
                } else if steps.next().is_none() {
                    return false;
                }
            }
        }
        false
    }

    #[inline]
    fn open_beside(self, cell: Cell, dir: Dir) -> Option<Cell> {
        let is_open = |&next: &Cell| {
            matches!(Ground::from_code(self.planes.get(next)), Ground::Ice | Ground::Sand)
        };
        self.planes.step(cell, dir).filter(is_open)
    }

    /// How far along the line a cell is, if it is on it.
    #[inline]
    fn place_on_line(self, Cell { x, y }: Cell) -> Option<u32> {
        let Self { ball, hole, .. } = self;
        let is_between =
            |it: u32, one: u32, other: u32| (one.min(other)..=one.max(other)).contains(&it);
        let is_on = y == ball.y && is_between(x, ball.x, hole.x)
            || x == hole.x && is_between(y, ball.y, hole.y);
        is_on.then(|| x.abs_diff(ball.x) + y.abs_diff(ball.y))
    }
}

fn clockwise(dir: Dir) -> Dir {
    match dir {
        Dir::Up => Dir::Right,
        Dir::Right => Dir::Down,
        Dir::Down => Dir::Left,
        Dir::Left => Dir::Up,
    }
}
