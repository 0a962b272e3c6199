//! A* for the cube, which crosses a large board along one route where the walls cost nothing.

use super::Board;
use super::bound::Bound;
use super::pose::Pose;
use kletka_core::design::Playable;
use kletka_core::grid::{Cell, Dir};
use kletka_search::{Hashed, Meter, Metered, Rules, tuned};

struct Journey<'a> {
    board: &'a Board,
    goal: Cell,
}

pub(super) fn search(board: &Board, goal: Cell, meter: &mut Meter) -> Metered<Dir> {
    let bound = Bound::new(board.start, goal, |pose| board.toll(pose.bottom()));
    let estimate = |&(cell, pose): &(Cell, Pose)| bound.at(cell, pose);
    let verdict = tuned::strict_astar(&Journey { board, goal }, estimate, meter);
    let opening = u64::from(board.opening_cost().unwrap_or(0));
    meter.raise_bound(opening + meter.so_far().at_least);
    Ok(verdict?.map_cost(|cost| opening + cost))
}

impl Rules for Journey<'_> {
    type State = (Cell, Pose);
    type Move = Dir;
    type Store = Hashed<(Cell, Pose)>;

    fn start(&self) -> (Cell, Pose) {
        (self.board.start, Pose::START)
    }

    /// Of equally good states the last is tried first, so the longer side of the way comes last.
    /// That keeps the route off the goal's row and column, where one wall would end it.
    fn successors(
        &self,
        &mut (cell, pose): &mut (Cell, Pose),
        mut visit: impl FnMut(Dir, &(Cell, Pose), u32),
    ) {
        let mut dirs = Dir::ALL;
        if cell.x.abs_diff(self.goal.x) < cell.y.abs_diff(self.goal.y) {
            dirs.reverse();
        }
        for dir in dirs {
            if let Some(next) = self.board.tipped(cell, pose, dir) {
                visit(dir, &next, self.board.toll(next.1.bottom()));
            }
        }
    }

    fn is_win(&self, &(cell, _): &(Cell, Pose)) -> bool {
        cell == self.goal
    }
}
