//! A course that fits one tile, with the strokes of whole sets of balls in registers.

use super::tile::Cells;
use kletka_core::grid::{Dir, SmallGrid};

/// A course in registers.
#[derive(Clone, Copy)]
pub(super) struct Green<C> {
    pub(super) barriers: C,
    /// Sand, water and the hole.
    pub(super) soft: C,
    /// For each direction, the cells with a wall next.
    pub(super) blocked: [C; 4],
}

impl<C: Cells> Green<C> {
    #[inline(always)]
    pub(super) fn new(none: C, grid: &SmallGrid) -> Self {
        let (barriers, soft) = (none.load(grid.planes[0]), none.load(grid.planes[1]));
        let walls = barriers & !soft;
        let blocked = [
            walls.shift(Dir::Down, 1),
            walls.shift(Dir::Up, 1),
            walls.shift(Dir::Right, 1),
            walls.shift(Dir::Left, 1),
        ];
        Self { barriers, soft, blocked }
    }

    /// Where strokes from these cells end, water included.
    #[inline(always)]
    pub(super) fn ends(self, balls: C, dir: Dir) -> C {
        balls.strike(dir, self.blocked[dir as usize], self.soft).0
    }

    /// The cells from which a stroke ends on one of these, and some barriers.
    #[inline(always)]
    pub(super) fn origins(self, ends: C, dir: Dir) -> C {
        let stops = ends & (self.blocked[dir as usize] | self.soft);
        stops.shift(dir.opposite(), 1).sweep(dir.opposite(), self.barriers | self.soft)
    }

    /// Those of `dead` from which no strokes lead to the goal. A way mostly turns at each stop, so
    /// taking the two axes in turn halves the rounds.
    #[inline(always)]
    pub(super) fn stranded(self, mut dead: C, goal: C) -> C {
        let (mut for_columns, mut for_rows) = (goal, goal);
        loop {
            let vertical =
                (self.origins(for_columns, Dir::Up) | self.origins(for_columns, Dir::Down)) & dead;
            (dead, for_rows) = (dead & !vertical, for_rows | vertical);
            let horizontal =
                (self.origins(for_rows, Dir::Left) | self.origins(for_rows, Dir::Right)) & dead;
            (dead, for_columns, for_rows) = (dead & !horizontal, vertical | horizontal, horizontal);
            if for_columns.is_empty() | dead.is_empty() {
                return dead;
            }
        }
    }
}

/// A set for each direction. Spelled out, since a loop is not always unrolled.
macro_rules! every_way {
    ($dir:ident => $cells:expr) => {{
        let up = {
            let $dir = Dir::Up;
            $cells
        };
        let down = {
            let $dir = Dir::Down;
            $cells
        };
        let left = {
            let $dir = Dir::Left;
            $cells
        };
        let right = {
            let $dir = Dir::Right;
            $cells
        };
        [up, down, left, right]
    }};
}
pub(super) use every_way;

#[inline(always)]
pub(super) fn union<C: Cells>([up, down, left, right]: [C; 4]) -> C {
    up | down | left | right
}
