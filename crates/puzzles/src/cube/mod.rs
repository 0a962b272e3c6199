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
//!
//! Two variants give `*` cells a meaning. With `glue:`, a roll that puts a sticky face down on
//! one is illegal. With `rules: paint`, they hold paint, each roll swaps the colours of the
//! bottom face and its cell, and six painted faces win.

mod board;
mod bound;
mod guided;
mod judge;
mod paint;
mod picture;
mod pose;
mod resume;
mod rolls;
mod sketch;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

pub use board::Board;
use board::{FLOOR, Objective, STAR};
use picture::{Face, GLUE, PAINT};
use pose::{Pose, Side};

use kletka_core::design::{
    Analysis, Answer, Ask, Attempt, Described, Drawable, Gridded, Info, Live, Move, MovesError,
    Optimality, Playable, Route, Searchable, Verifiable, Want, counted,
};
use kletka_core::grid::Flood;
use kletka_core::grid::{Cell, Dir};
use kletka_core::scene::{Piece, Scene, Tile};
use kletka_search::{Budget, Limit, Meter, Metered, Verdict};

/// Why a roll is illegal.
#[derive(Debug)]
#[doc(hidden)]
pub enum Fault {
    Edge,
    Wall(Cell),
    Stuck(Side, Cell),
}

/// A bit for each of the six faces.
const ALL_PAINTED: u8 = 0b11_1111;

/// A cube in play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Cube {
    cell: Cell,
    pose: Pose,
    /// A bit for each painted face.
    painted: u8,
    /// The cells, as row and column, whose colour is not the one they began with.
    recoloured: BTreeSet<(u32, u32)>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edge => f.write_str("the cube would roll over the edge of the board"),
            Self::Wall(cell) => write!(f, "the cube would roll into the wall at {cell}"),
            Self::Stuck(face, cell) => write!(
                f,
                "the glued face that began as the {} one would stick at {cell}",
                Side::NAMES[*face as usize]
            ),
        }
    }
}

impl Board {
    /// What it costs to come to rest with this face down.
    fn toll(&self, face: Side) -> u32 {
        self.faces.map_or(1, |faces| faces[face as usize])
    }

    fn sticks(&self, face: Side, on_star: bool) -> bool {
        self.glue.is_some_and(|glue| glue.faces[face as usize] && (on_star || glue.everywhere))
    }

    /// Where a roll leaves the cube, if it is legal.
    #[inline]
    fn tipped(&self, from: Cell, pose: Pose, dir: Dir) -> Option<(Cell, Pose)> {
        let (cell, pose) = (self.planes.step(from, dir)?, pose.rolled(dir));
        let is_stuck = self.sticks(pose.bottom(), self.planes.get(cell) == STAR);
        (!self.is_wall(cell) && !is_stuck).then_some((cell, pose))
    }

    fn roll(&self, cube: &Cube, dir: Dir) -> Result<Cube, Fault> {
        let cell = self.planes.step(cube.cell, dir).ok_or(Fault::Edge)?;
        let (pose, on_star) = (cube.pose.rolled(dir), self.planes.get(cell) == STAR);
        if self.is_wall(cell) {
            return Err(Fault::Wall(cell));
        } else if self.sticks(pose.bottom(), on_star) {
            return Err(Fault::Stuck(pose.bottom(), cell));
        }
        let mut cube = Cube { cell, pose, ..cube.clone() };
        let (face, key) = (1 << pose.bottom() as u8, (cell.y, cell.x));
        let cell_has_paint = on_star != cube.recoloured.contains(&key);
        if self.objective == Objective::Paint && cell_has_paint != (cube.painted & face != 0) {
            cube.painted ^= face;
            if !cube.recoloured.remove(&key) {
                cube.recoloured.insert(key);
            }
        }
        Ok(cube)
    }

    /// A* is quicker by far where its bound is exact, and slower for each state. So on a large
    /// board it has a short try first.
    fn cheapest_rolls(&self, goal: Cell, want: Want, meter: &mut Meter) -> Metered<Dir> {
        const LARGE: u64 = 1 << 15;
        const CELLS_PER_STATE: u64 = 32;
        let cells = (self.planes.width() * self.planes.height()) as u64;
        if cells < LARGE || goal == Cell::NOWHERE {
            return rolls::search(self, goal, want, meter);
        }
        match meter.try_part(8, cells / CELLS_PER_STATE, |it| guided::search(self, goal, it)) {
            Err(Limit::States | Limit::Time | Limit::Memory) => {
                meter.try_part(1, u64::MAX, |meter| rolls::search(self, goal, want, meter))
            }
            ended => ended,
        }
    }

    /// With no faces and no glue the pose does not matter, and a wave over the cells will do.
    fn count_rolls(&self, goal: Cell, meter: &mut Meter) -> Metered<Dir> {
        let mut wave = Flood::new(&self.planes, Some(goal), meter)?;
        while wave.advance(meter)? {
            meter.report(wave.reached(), wave.depth());
            if wave.has_reached(self.start) {
                let moves = wave.way_back(self.start, wave.depth(), meter)?;
                return Ok(Verdict::Solved { cost: wave.depth(), moves });
            }
        }
        Ok(Verdict::Unsolvable)
    }
}

kletka_core::parse_as_pack!(Board);

impl Playable for Board {
    type Position = Cube;

    type Fault = Fault;

    fn start(&self) -> Cube {
        Cube { cell: self.start, pose: Pose::START, painted: 0, recoloured: BTreeSet::new() }
    }

    fn play(&self, from: &Cube, step: Move) -> Result<(Cube, u32), Fault> {
        let Move::Go(dir) = step else { unreachable!("a cube only rolls") };
        let cube = self.roll(from, dir)?;
        let toll = self.toll(cube.pose.bottom());
        Ok((cube, toll))
    }

    fn is_won(&self, cube: &Cube) -> bool {
        match self.objective {
            Objective::Reach(goal) => cube.cell == goal,
            Objective::Paint => cube.painted == ALL_PAINTED,
        }
    }

    fn opening_cost(&self) -> Option<u32> {
        self.faces.map(|_| self.toll(Side::Bottom))
    }
}

impl Gridded for Board {
    fn size(&self) -> (usize, usize) {
        self.planes.size()
    }

    fn memory(&self) -> usize {
        self.planes.memory()
    }

    fn cleared(&self, cell: Cell) -> Option<Self> {
        (self.planes.get(cell) != FLOOR).then(|| {
            let mut board = self.clone();
            board.planes.set(cell, FLOOR);
            board
        })
    }
}

impl Drawable for Board {
    fn scene(&self, cube: &Cube) -> Scene {
        let mut scene = Scene::new(self.size(), |cell| match self.planes.get(cell) {
            STAR if cube.recoloured.contains(&(cell.y, cell.x)) => &Tile::FLOOR,
            _ if cube.recoloured.contains(&(cell.y, cell.x)) => &PAINT,
            STAR if self.objective == Objective::Paint => &PAINT,
            STAR => &GLUE,
            _ if self.is_wall(cell) => &Tile::WALL,
            _ => &Tile::FLOOR,
        });
        if let Objective::Reach(goal) = self.objective
            && goal != Cell::NOWHERE
        {
            scene.pieces.push((goal, &Piece::GOAL));
        }
        scene.pieces.push((cube.cell, &Piece::PLAYER));
        let faces = cube.pose.faces().map(|face| Face {
            number: self.faces.map(|faces| faces[face as usize]),
            glued: self.sticks(face, true),
            painted: cube.painted >> face as u8 & 1 != 0,
        });
        scene.avatar = Some(picture::avatar(faces, self.objective == Objective::Paint));
        scene.chess_labels = self.is_judges;
        scene
    }

    fn cell(&self, cube: &Cube) -> Option<Cell> {
        Some(cube.cell)
    }
}

impl Described for Board {
    const INFO: Info = Info {
        name: "cube",
        title: "Rolling cube",
        welcome: "The cube tips from cell to cell, turning its faces. \
                  Paint a wall and watch the route change.",
        about: "Rolling cube: reach the goal for the least sum of bottom faces",
        guide: include_str!("guide.txt"),
    };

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

impl Searchable for Board {
    fn search(&self, want: Want, budget: &Budget) -> Answer {
        let Objective::Reach(goal) = self.objective else { return paint::search(self, 0, budget) };
        if self.faces.is_none() && self.glue.is_none() {
            return Answer::new(Meter::run(budget, |meter| self.count_rolls(goal, meter)));
        }
        // The judge's answer is a cost and a route.
        let want = if self.is_judges { Want::Moves } else { want };
        Answer::new(Meter::run(budget, |meter| self.cheapest_rolls(goal, want, meter)))
    }

    fn search_from(&self, cube: &Cube, _: Optimality, budget: &Budget) -> Answer {
        resume::search(self, cube, budget)
    }

    fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        match self.objective {
            Objective::Reach(goal) => survey::survey(self, goal, ask, budget),
            Objective::Paint => paint::survey(self, ask, budget),
        }
    }
}

impl Verifiable for Board {
    fn read_attempt(&self, moves: &str) -> Result<Attempt, MovesError> {
        if self.is_judges && judge::is_route(moves) {
            return judge::read_route(self.start, moves);
        }
        moves.parse().map(Attempt::new)
    }

    fn plays_on_after_win(&self) -> bool {
        self.is_judges
    }
}

impl Live for Board {}
