//! The rolling cube: tip a numbered cube to the goal, for the least sum of the faces that
//! touch the board.
//!
//! ```text
//! faces: 0 8 1 2 1 1      near, far, top, right, bottom, left
//! @....                   . floor    # wall    @ start    o goal
//! .#...
//! ....o                   Near is toward the last row.
//! ```
//!
//! The bottom face counts at the start and after every roll. Without `faces:`, the cost is the
//! number of rolls. The judge's form, `e2 e3 0 8 1 2 1 1`, gives the start, the goal and the
//! faces on an empty chessboard.

mod board;
mod judge;
mod pose;
mod rolls;
#[cfg(test)]
mod tests;

use std::fmt;

pub use board::Board;
use pose::{Pose, Side};

use crate::design::{Answer, Attempt, Game, Info, Move, MovesError, Route, Want, counted, publish};
use crate::grid::{Cell, Dir};
use crate::scene::{Piece, Scene, Tile};
use crate::search::{Budget, Meter, Verdict};

/// Why a roll is illegal.
#[derive(Debug)]
pub(crate) enum Fault {
    Edge,
    Wall(Cell),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edge => f.write_str("the cube would roll over the edge of the board"),
            Self::Wall(cell) => write!(f, "the cube would roll into the wall at {cell}"),
        }
    }
}

impl Board {
    /// What it costs to come to rest with this face down.
    fn toll(&self, face: Side) -> u32 {
        self.faces.map_or(1, |faces| faces[face as usize])
    }

    fn roll(&self, (cell, pose): (Cell, Pose), dir: Dir) -> Result<(Cell, Pose), Fault> {
        let next = self.planes.step(cell, dir).ok_or(Fault::Edge)?;
        if self.is_wall(next) {
            return Err(Fault::Wall(next));
        }
        Ok((next, pose.rolled(dir)))
    }
}

publish!(Board);

impl Game for Board {
    const INFO: Info = Info {
        name: "cube",
        about: "Rolling cube: reach the goal for the least sum of bottom faces",
        guide: include_str!("guide.txt"),
    };

    type Position = (Cell, Pose);
    type Fault = Fault;

    fn start(&self) -> (Cell, Pose) {
        (self.start, Pose::START)
    }

    fn play(&self, &from: &(Cell, Pose), step: Move) -> Result<((Cell, Pose), u32), Fault> {
        let Move::Go(dir) = step else { unreachable!("a cube only rolls") };
        let (cell, pose) = self.roll(from, dir)?;
        Ok(((cell, pose), self.toll(pose.bottom())))
    }

    fn is_won(&self, &(cell, _): &(Cell, Pose)) -> bool {
        cell == self.goal
    }

    fn opening_cost(&self) -> Option<u32> {
        self.faces.map(|_| self.toll(Side::Bottom))
    }

    fn plays_on_after_win(&self) -> bool {
        self.is_judges
    }

    fn search(&self, want: Want, budget: &Budget) -> Answer {
        // The judge's answer is a cost and a route.
        let want = if self.is_judges { Want::Moves } else { want };
        Answer::new(Meter::run(budget, |meter| rolls::search(self, want, meter)))
    }

    fn read_attempt(&self, moves: &str) -> Result<Attempt, MovesError> {
        if self.is_judges && judge::is_route(moves) {
            return judge::read_route(self.start, moves);
        }
        moves.parse().map(Attempt::new)
    }

    fn memory(&self) -> usize {
        self.planes.memory()
    }

    fn size(&self) -> (usize, usize) {
        (self.planes.width(), self.planes.height())
    }

    fn scene(&self) -> Scene {
        let tile = |cell| if self.is_wall(cell) { Tile::Wall } else { Tile::Floor };
        let mut scene = Scene::new(self.size(), tile);
        scene.pieces = vec![(self.goal, Piece::Goal), (self.start, Piece::Player)];
        scene.chess_labels = self.is_judges;
        scene
    }

    fn cell(&self, &(cell, _): &(Cell, Pose)) -> Cell {
        cell
    }

    fn cost_in_words(&self, cost: u128) -> String {
        match self.faces {
            Some(_) => format!("a sum of {cost}"),
            None => counted(cost, "roll"),
        }
    }

    fn route_in_words(&self, route: &Route) -> String {
        match self.is_judges {
            true => format!("{route} ({})", judge::squares(self, route)),
            false => route.to_string(),
        }
    }

    fn write_answer(&self, answer: &Answer, out: &mut impl fmt::Write) -> fmt::Result {
        match &answer.verdict {
            Verdict::Solved { cost, moves } if self.is_judges => {
                write!(out, "{cost} {}", judge::squares(self, moves))
            }
            Verdict::Solved { cost, .. } => write!(out, "{cost}"),
            _ => out.write_str("-1"),
        }
    }
}
