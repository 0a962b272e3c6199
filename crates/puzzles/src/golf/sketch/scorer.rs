//! Scores a course that fits one tile for every place of the hole at once.
//!
//! The hole stops a sliding ball, and changes nothing until a ball gets there. So on a course
//! with no hole, a cell that is first passed over by the nth stroke is a hole of par n, even if
//! that stroke goes on into water.

use crate::golf::course::Ground;
use crate::golf::green::{Green, every_way, union};
use crate::golf::tile::{Cells, with_cells};
use kletka_core::design::{GOAL, Rejection, START, Score, Scorer, Target, Template};
use kletka_core::grid::{Cell, Dir, SmallGrid, Tile};
use kletka_search::Limit;

pub(super) struct SmallScorer {
    grid: SmallGrid,
    ball: Cell,
    /// The hole, if the sketch has one.
    hole: Option<Cell>,
    free: Tile,
}

impl SmallScorer {
    pub(super) fn new(template: &Template) -> Self {
        let (width, height) = (template.size.0 as u8, template.size.1 as u8);
        let grid = SmallGrid { planes: Default::default(), width, height };
        let mut scout = Self { grid, ball: Cell::default(), hole: None, free: Tile::default() };
        Cell::all(template.size)
            .zip(&template.tiles)
            .for_each(|(cell, &tile)| scout.paint(cell, tile));
        template.free.iter().for_each(|&cell| scout.free.flip(cell));
        scout
    }

    #[inline(always)]
    fn score_with<C: Cells>(&self, none: C, target: Target, bound: u64) -> Score {
        let (green, ball) = (Green::new(none, &self.grid), none.only(self.ball));
        let (mut sites, deepest) = match self.hole {
            Some(hole) => (none.only(hole), u64::MAX),
            None => (none.load(self.free) & !(green.barriers | green.soft | ball), target.par),
        };
        // `forked` holds the balls of the front that more than one shortest way leads to.
        let (mut front, mut forked, mut seen) = (ball, none, green.barriers | ball);
        let (mut score, mut holes, mut strokes) = (Score::lost(0), none, 0);
        while !front.is_empty() && !sites.is_empty() && strokes < deepest {
            strokes += 1;
            let paths = every_way!(dir => passed(green, front, dir));
            let ends = every_way!(dir => paths[dir as usize] & halts(green, dir));
            let fresh = union(paths) & sites;
            let mut sure = fresh;
            if target.unique {
                // Where one ball slides over another, the path from there on is shared.
                let shared = every_way!(dir => {
                    passed(green, forked | front & paths[dir as usize] & !green.soft, dir)
                });
                sure = fresh & !(union(shared) | overlap(paths));
                forked = union(every_way!(dir => shared[dir as usize] & halts(green, dir)));
                forked = (forked | overlap(ends)) & !seen;
            }
            let is_sure = !sure.is_empty();
            let penalty = target.off_par(strokes) + if is_sure { 0 } else { target.ambiguity(2) };
            if !fresh.is_empty() && penalty < score.penalty {
                (score.penalty, score.par) = (penalty, is_sure.then_some(strokes));
                (holes, score.rejection) =
                    if is_sure { (sure, Rejection::Par) } else { (fresh, Rejection::NotUnique) };
            }
            front = union(ends) & !seen;
            (seen, sites) = (seen | front, sites & !fresh);
        }
        score.work = 6 + strokes * (1 + u64::from(target.unique));
        if score.penalty > bound || holes.is_empty() {
            return Score { par: None, ..score };
        }
        let rows = holes.store().0;
        let y = rows.iter().position(|&row| row != 0).expect("there is a hole");
        let hole = Cell::new(rows[y].trailing_zeros(), y as u32);
        score.goal = Some(hole);
        if target.no_dead_ends {
            let goal = none.only(hole);
            let green = Green { soft: green.soft | goal, ..green };
            let penalty = target.trapping(dead_ends(green, ball, goal));
            (score.penalty, score.par) =
                (score.penalty + penalty, score.par.filter(|_| penalty == 0));
            score.work += 2 * strokes;
            if penalty > 0 {
                score.rejection = Rejection::DeadEnds;
            }
        }
        score
    }
}

impl Scorer for SmallScorer {
    fn chooses_goal(&self) -> bool {
        true
    }

    fn paint(&mut self, cell: Cell, tile: u8) {
        let code = match tile {
            START => {
                self.ball = cell;
                Ground::Ice as u8
            }
            GOAL => {
                self.hole = Some(cell);
                Ground::Sand as u8
            }
            code => code,
        };
        self.grid.set(cell, code);
    }

    fn score(&mut self, target: Target, bound: u64) -> Result<Score, Limit> {
        Ok(with_cells!(none => self.score_with(none, target, bound)))
    }
}

#[inline(always)]
fn halts<C: Cells>(green: Green<C>, dir: Dir) -> C {
    green.blocked[dir as usize] | green.soft
}

/// The cells that strokes from these pass over or end on.
#[inline(always)]
fn passed<C: Cells>(green: Green<C>, balls: C, dir: Dir) -> C {
    (balls & !green.blocked[dir as usize]).shift(dir, 1).sweep(dir, halts(green, dir))
}

/// The cells that are in at least two of the sets.
#[inline(always)]
fn overlap<C: Cells>([up, down, left, right]: [C; 4]) -> C {
    up & down | left & right | (up | down) & (left | right)
}

#[inline(always)]
fn dead_ends<C: Cells>(green: Green<C>, ball: C, goal: C) -> u64 {
    let closed = green.barriers | goal;
    let (mut front, mut reachable) = (ball, ball);
    while !front.is_empty() {
        front = union(every_way!(dir => green.ends(front, dir))) & !(reachable | closed);
        reachable = reachable | front;
    }
    green.stranded(reachable, goal).store().count()
}
