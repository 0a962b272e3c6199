//! A board as a dense graph for analysis: a state is a cell and one of the 24 poses.

use super::Board;
use super::pose::Pose;
use kletka_core::design::{self, Analysis, Answer, Ask, Frame, Gridded};
use kletka_core::grid::{Cell, Dir};
use kletka_search::{Budget, Dense, Limit, Progress, Rules};

const POSES: u32 = 24;

struct Rolling<'a> {
    board: &'a Board,
    goal: Cell,
}

pub(super) fn survey(board: &Board, goal: Cell, ask: Ask, budget: &Budget) -> Analysis {
    let (width, height) = board.size();
    if u32::try_from(width * height * POSES as usize).is_err() {
        return Analysis::bare(Answer::stopped(Progress::default(), Limit::States));
    }
    let rolling = Rolling { board, goal };
    design::survey(
        &rolling,
        &|&state: &u32| Some(rolling.cell(state)),
        Frame::of(board),
        ask,
        budget,
    )
}

impl Rolling<'_> {
    fn state(&self, cell: Cell, pose: Pose) -> u32 {
        cell.index(self.board.planes.width()) as u32 * POSES + u32::from(pose.number())
    }

    fn cell(&self, state: u32) -> Cell {
        let width = self.board.planes.width() as u32;
        Cell::new(state / POSES % width, state / POSES / width)
    }
}

impl Rules for Rolling<'_> {
    type State = u32;
    type Move = Dir;
    type Store = Dense;

    fn start(&self) -> u32 {
        self.state(self.board.start, Pose::START)
    }

    fn successors(&self, &mut state: &mut u32, mut visit: impl FnMut(Dir, &u32, u32)) {
        let (cell, pose) = (self.cell(state), Pose::numbered((state % POSES) as u8));
        for dir in Dir::ALL {
            if let Some((to, pose)) = self.board.tipped(cell, pose, dir) {
                visit(dir, &self.state(to, pose), self.board.toll(pose.bottom()));
            }
        }
    }

    fn is_win(&self, &state: &u32) -> bool {
        self.cell(state) == self.goal
    }
}
