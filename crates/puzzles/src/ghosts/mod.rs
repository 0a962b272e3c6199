//! The ghost chase: reach the target before any ghost can touch you.
//!
//! ```text
//! @..#.G      . or space floor    # wall    @ runner    o target    G ghost
//! .#.#..
//! .#o...      The runner needs 4 moves and the ghost 5, so the runner escapes.
//! ```
//!
//! Each turn the runner and every ghost step up, down, left or right, or stand still, all at
//! once. A ghost that reaches the runner wins, on the target too. The chase is in a maze, or on
//! the open plane, where the runner starts at the origin and up is +y.
//!
//! The runner escapes exactly when it is nearer the target than every ghost. `docs/ghosts.md`
//! has the proof.

mod ending;
mod live;
mod maze;
mod picture;
mod plane;
mod sketch;
mod survey;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;

pub use ending::Ending;
use maze::Maze;
use plane::Plane;

use kletka_core::design::{
    Analysis, Answer, Ask, Described, Drawable, Gridded, Info, Live, Move, Optimality, Playable,
    Question, Replay, Route, Searchable, Verifiable, Want,
};
use kletka_core::grid::{Cell, Dir};
use kletka_core::scene::{Piece, Scene};
use kletka_search::{Budget, Limit, Meter, Progress};

/// A chase on the open plane or in a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase(Arena);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Arena {
    Plane(Plane),
    Maze(Maze),
}

/// `[x, y]` on the plane, where a runner may stray past 64 bits, or column and row in a maze.
type Point = [i128; 2];

/// Where the runner is, and how many turns the ghosts have had. They need no positions: a
/// route is safe only if it is safe wherever they can have got to by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Position {
    runner: Point,
    turn: u128,
}

/// Why a move loses.
#[derive(Debug)]
#[doc(hidden)]
pub enum Fault {
    Edge,
    Wall(Cell),
    Caught { by: Point, at: Point, turn: u128 },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edge => f.write_str("the runner would step over the edge of the maze"),
            Self::Wall(cell) => write!(f, "the runner would step into the wall at {cell}"),
            Self::Caught { by: [gx, gy], at: [x, y], turn } => {
                write!(f, "the ghost from {gx},{gy} can catch the runner at {x},{y} on turn {turn}")
            }
        }
    }
}

impl Chase {
    /// A chase on the open plane, with points as `[x, y]`.
    pub fn on_plane(ghosts: Vec<[i64; 2]>, target: [i64; 2]) -> Self {
        Self(Arena::Plane(Plane { ghosts, target }))
    }

    /// Settles the chase, with the evidence.
    ///
    /// ```
    /// use kletka_puzzles::ghosts::{Chase, Ending};
    /// use kletka_search::Budget;
    ///
    /// let chase: Chase = "ghosts = [[1,0],[0,3]], target = [0,1]".parse()?;
    /// let Ok(Ending::Escape { route, lead, .. }) = chase.settle(&Budget::default()) else {
    ///     panic!("one step up escapes");
    /// };
    /// assert_eq!((route.to_string().as_str(), lead), ("U1", Some(1)));
    /// # Ok::<(), kletka_core::grid::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the limit that stopped the search of a maze.
    pub fn settle(&self, budget: &Budget) -> Result<Ending, Limit> {
        match &self.0 {
            Arena::Plane(plane) => Ok(plane.settle()),
            Arena::Maze(maze) => {
                Meter::new(budget).and_then(|mut meter| maze.settle(&mut None, &mut meter))
            }
        }
    }

    fn target(&self) -> Point {
        match &self.0 {
            Arena::Plane(plane) => plane.target.map(i128::from),
            Arena::Maze(maze) => maze::point(maze.target),
        }
    }

    /// The ghost nearest a point, and how many turns it needs to get there.
    fn nearest_ghost(&self, point: Point) -> Option<(Point, u128)> {
        match &self.0 {
            Arena::Plane(plane) => plane.nearest_ghost(point),
            Arena::Maze(maze) => maze.nearest_ghost(maze::cell(point)),
        }
    }

    fn stepped(&self, from: Point, step: Move) -> Result<Point, Fault> {
        match &self.0 {
            Arena::Plane(_) => Ok(plane::moved(from, step, 1)),
            Arena::Maze(maze) => maze.step(maze::cell(from), step).map(maze::point),
        }
    }

    fn check_safe(&self, Position { runner, turn }: Position) -> Result<(), Fault> {
        match self.nearest_ghost(runner) {
            Some((by, distance)) if distance <= turn => Err(Fault::Caught { by, at: runner, turn }),
            _ => Ok(()),
        }
    }
}

kletka_core::parse_as_pack!(Chase);

impl Playable for Chase {
    const MOVES: &'static [Move] = &[Move::UP, Move::DOWN, Move::LEFT, Move::RIGHT, Move::Wait];

    type Position = Position;

    type Fault = Fault;

    fn start(&self) -> Position {
        let runner = match &self.0 {
            Arena::Plane(_) => [0, 0],
            Arena::Maze(maze) => maze::point(maze.runner),
        };
        Position { runner, turn: 0 }
    }

    fn play(&self, &from: &Position, step: Move) -> Result<(Position, u32), Fault> {
        self.check_safe(from)?;
        let runner = self.stepped(from.runner, step)?;
        // Where no ghost can ever come, time means nothing, and must not make positions endless.
        let to = Position { runner, turn: self.nearest_ghost(runner).map_or(0, |_| from.turn + 1) };
        self.check_safe(to).map(|()| (to, 1))
    }

    fn is_won(&self, &position: &Position) -> bool {
        position.runner == self.target() && self.check_safe(position).is_ok()
    }

    fn is_hopeless(&self, position: &Position) -> bool {
        self.check_safe(Position { runner: self.target(), ..*position }).is_err()
    }
}

impl Gridded for Chase {
    fn size(&self) -> (usize, usize) {
        match &self.0 {
            Arena::Plane(plane) => plane.size(),
            Arena::Maze(maze) => maze.planes.size(),
        }
    }

    fn memory(&self) -> usize {
        match &self.0 {
            Arena::Plane(plane) => size_of_val(plane.ghosts.as_slice()),
            Arena::Maze(maze) => maze.planes.memory(),
        }
    }

    fn cleared(&self, cell: Cell) -> Option<Self> {
        let Arena::Maze(maze) = &self.0 else { return None };
        (maze.planes.get(cell) != maze::FLOOR).then(|| {
            let mut planes = maze.planes.clone();
            planes.set(cell, maze::FLOOR);
            Self(Arena::Maze(Maze { planes, threats: Default::default(), ..*maze }))
        })
    }
}

impl Drawable for Chase {
    fn scene(&self, position: &Position) -> Scene {
        let mut scene = match &self.0 {
            Arena::Plane(plane) => plane.scene(),
            Arena::Maze(maze) => maze.scene(),
        };
        scene.pieces.splice(1..1, self.cell(position).map(|cell| (cell, &Piece::PLAYER)));
        scene
    }

    fn cell(&self, position: &Position) -> Option<Cell> {
        match &self.0 {
            Arena::Plane(plane) => plane.cell(position.runner),
            Arena::Maze(_) => Some(maze::cell(position.runner)),
        }
    }
}

impl Described for Chase {
    const INFO: Info = Info {
        name: "ghosts",
        title: "Ghost maze",
        welcome: "The runner must reach the flag before any ghost can. \
                  Paint a wall and see who gets there first.",
        about: "Ghost chase: reach the target before any ghost can touch you",
        guide: include_str!("guide.txt"),
    };
    const LEGEND: &str = "A runner who started on a cell marked + would escape.";

    fn write_answer(&self, answer: &Answer, out: &mut impl fmt::Write) -> fmt::Result {
        write!(out, "{}", answer.verdict.cost().is_some())
    }
}

impl Searchable for Chase {
    fn search(&self, want: Want, budget: &Budget) -> Answer {
        let maze = match &self.0 {
            Arena::Plane(plane) => return plane.settle().into_answer(0, |point| plane.cell(point)),
            Arena::Maze(maze) => maze,
        };
        if want == Want::Cost {
            return Answer::new::<Dir>(Meter::run(budget, |meter| maze.race(meter)));
        }
        let mut meter = match Meter::new(budget) {
            Ok(meter) => meter,
            Err(by) => return Answer::stopped(Progress::default(), by),
        };
        let mut proven = None;
        match maze.settle(&mut proven, &mut meter) {
            Ok(ending) => {
                ending.into_answer(meter.so_far().states, |point| Some(maze::cell(point)))
            }
            // The verdict stands even if the budget ran out on the evidence.
            Err(by) => match proven {
                Some(verdict) => Answer::of(verdict, meter.so_far().states),
                None => Answer::stopped(meter.so_far(), by),
            },
        }
    }

    fn search_from(&self, from: &Position, _: Optimality, _: &Budget) -> Answer {
        Answer::of(self.escape_from(from), 0)
    }

    fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        let answer = self.search(Want::Moves, budget);
        match &self.0 {
            Arena::Plane(_) => Analysis::bare(answer),
            Arena::Maze(maze) => survey::survey(maze, answer, ask, budget),
        }
    }

    fn declines(&self, question: Question) -> Option<String> {
        let why = match (question, &self.0) {
            (Question::DeadEnds, _) => {
                "ghosts are adversaries, so a chase has no dead ends to count: a runner who \
                 dawdles is caught anywhere"
            }
            (Question::Analyze, Arena::Plane(_)) => {
                "the open plane has no grid to map or count routes on; draw the chase as a maze"
            }
            _ => return None,
        };
        Some(why.to_owned())
    }
}

impl Verifiable for Chase {
    fn replay(&self, route: &Route, budget: &Budget) -> Result<Replay, Limit> {
        match &self.0 {
            Arena::Plane(plane) => Ok(plane.replay(route)),
            Arena::Maze(maze) => maze.replay(route, &mut Meter::new(budget)?),
        }
    }
}

impl Live for Chase {
    /// The ghosts of a maze follow each cell's distance to the target.
    fn memory_in_play(&self) -> usize {
        let Arena::Maze(maze) = &self.0 else { return self.memory() };
        self.memory() + size_of::<u32>() * maze.planes.width() * maze.planes.height()
    }

    fn play_live(&self, from: &Position, step: Move) -> Result<(Position, u32), Fault> {
        Ok((Position { runner: self.stepped(from.runner, step)?, turn: from.turn + 1 }, 1))
    }

    fn live_scene(&self, position: &Position) -> Scene {
        self.scene_in_play(position)
    }

    fn loss(&self, position: &Position) -> Option<String> {
        let [x, y] = position.runner;
        self.captor(position).map(|_| format!("a ghost caught the runner at {x},{y}"))
    }
}
