//! Ice golf: get the ball into the hole in the fewest strokes.
//!
//! ```text
//! ######     # wall    ~ water    . sand    space or _ ice
//! #@  .#     @ ball    o hole
//! #~~  #
//! #o   #     Right, down, left.
//! ######
//! ```
//!
//! A stroke sends the ball up, down, left or right. It slides until it is before a wall, on
//! sand or in the hole. A stroke into water is illegal. The ball's own cell is ice.

mod course;
mod export;
mod green;
mod lanes;
mod outline;
mod sketch;
mod slides;
mod small;
mod survey;
#[cfg(test)]
mod tests;
mod tile;
mod wave;

use std::fmt;

pub use course::Course;
use course::{Ground, Terrain};

use kletka_core::design::{
    Analysis, Answer, Ask, Described, Drawable, Gridded, Info, Live, Move, Optimality, Playable,
    Searchable, ShortAnswer, Verifiable, Want, counted, resume_plainly,
};
use kletka_core::grid::{Cell, Dir, Entry, Planes};
use kletka_core::scene::{Piece, Scene, Tile};
use kletka_search::{Budget, Meter, Metered, Verdict};

const SAND: &str = "sand";

/// Why a stroke is illegal.
#[derive(Debug)]
#[doc(hidden)]
pub enum Fault {
    Blocked { by: &'static str, ball: Cell },
    Water(Option<Cell>),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked { by, ball } => {
                write!(f, "the ball at {ball} is against {by} and would not move")
            }
            Self::Water(Some(cell)) => write!(f, "the ball would slide into the water at {cell}"),
            Self::Water(None) => f.write_str("the ball would slide over the edge into the water"),
        }
    }
}

impl Course {
    /// Where a stroke ends.
    fn stroke(&self, from: Cell, dir: Dir) -> Result<Cell, Fault> {
        let (mut ball, (width, height)) = (from, self.size());
        loop {
            let next = ball.step(dir, width, height);
            match (next, next.map(|cell| self.ground(cell)).or(self.edge())) {
                (Some(cell), Some(Ground::Ice)) => ball = cell,
                (Some(cell), Some(Ground::Sand)) => return Ok(cell),
                (_, Some(Ground::Water)) => return Err(Fault::Water(next)),
                _ if ball != from => return Ok(ball),
                (Some(_), _) => return Err(Fault::Blocked { by: "a wall", ball }),
                (None, _) => return Err(Fault::Blocked { by: "the edge", ball }),
            }
        }
    }
}

/// Every cell from which a stroke ends on `end`, with that stroke. The border must be closed.
#[inline(always)]
fn origins(ground: impl Fn(Cell) -> Ground + Copy, end: Cell, mut visit: impl FnMut(Cell, Dir)) {
    let ahead = |cell: Cell, dir: Dir| {
        let (dx, dy) = dir.delta();
        Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
    };
    for dir in Dir::ALL {
        if ground(end) == Ground::Ice && ground(ahead(end, dir)) != Ground::Wall {
            continue;
        }
        let mut cell = ahead(end, dir.opposite());
        while ground(cell) == Ground::Ice {
            visit(cell, dir);
            cell = ahead(cell, dir.opposite());
        }
        if ground(cell) == Ground::Sand {
            visit(cell, dir);
        }
    }
}

/// A course whose border is all wall or water, so that no slide needs a bounds test.
#[derive(Clone, Copy)]
struct Rink<'a> {
    planes: &'a Planes,
    ball: Cell,
    hole: Cell,
}

impl Rink<'_> {
    fn search(self, want: Want, meter: &mut Meter) -> Metered<Dir> {
        if let Some(grid) = self.planes.to_small() {
            return small::search(&grid, [&self.ball, &self.hole], want, meter);
        }
        match self.density() {
            density if self.is_plainly_walled_off(density) => Ok(Verdict::Unsolvable),
            Density::Sparse | Density::Corridors => slides::search(self, want, meter),
            Density::Dense => wave::search(self, want, meter),
        }
    }

    /// It judges by a sample of rows, and affects only speed.
    fn density(self) -> Density {
        let (mut cells, mut walls, mut stops) = (0, 0, 0);
        for y in (1..self.planes.height() - 1).step_by(self.planes.height().div_ceil(64) | 1) {
            cells += self.planes.width() as u32;
            for [barriers, soft] in self.planes.words_of(y) {
                walls += barriers.count_ones();
                stops += (barriers ^ soft).count_ones();
            }
        }
        if walls * 5 >= cells * 2 {
            Density::Corridors
        } else if stops * 32 > cells {
            Density::Dense
        } else {
            Density::Sparse
        }
    }
}

/// How much is in a ball's way.
#[derive(Clone, Copy)]
enum Density {
    /// Stops lie far apart, so the front of a search is thin.
    Sparse,
    /// The front is thick, so moving whole tiles of it at once pays.
    Dense,
    /// There are so many walls that the front is thin again.
    Corridors,
}

kletka_core::parse_as_pack!(Course);

impl Playable for Course {
    type Position = Cell;

    type Fault = Fault;

    fn start(&self) -> Cell {
        self.ball
    }

    fn play(&self, &from: &Cell, step: Move) -> Result<(Cell, u32), Fault> {
        let Move::Go(dir) = step else { unreachable!("golf has only strokes") };
        Ok((self.stroke(from, dir)?, 1))
    }

    fn is_won(&self, &ball: &Cell) -> bool {
        ball == self.hole
    }
}

impl Gridded for Course {
    #[inline]
    fn size(&self) -> (usize, usize) {
        match &self.terrain {
            Terrain::Small(grid) => (grid.width.into(), grid.height.into()),
            Terrain::Open(planes, _) | Terrain::Large(planes) => planes.size(),
        }
    }

    #[inline]
    fn memory(&self) -> usize {
        match &self.terrain {
            Terrain::Small(_) => 0,
            Terrain::Open(planes, _) | Terrain::Large(planes) => planes.memory(),
        }
    }

    fn cleared(&self, cell: Cell) -> Option<Self> {
        let (width, height) = self.size();
        let is_rim = Dir::ALL.into_iter().any(|dir| cell.step(dir, width, height).is_none());
        let is_fixed = cell == self.hole || is_rim && self.edge().is_none();
        (!is_fixed && self.ground(cell) != Ground::Ice).then(|| self.with(cell, Ground::Ice))
    }
}

impl Drawable for Course {
    const SLIDES: bool = true;

    fn scene(&self, &ball: &Cell) -> Scene {
        let scene = Scene::new(self.size(), |cell| match self.ground(cell) {
            Ground::Sand if cell != self.hole => &Tile::SAND,
            Ground::Ice | Ground::Sand => &Tile::ICE,
            Ground::Wall => &Tile::WALL,
            Ground::Water => &Tile::WATER,
        });
        scene.with_pieces([(self.hole, &Piece::GOAL), (ball, &Piece::PLAYER)])
    }

    fn cell(&self, &ball: &Cell) -> Option<Cell> {
        Some(ball)
    }
}

impl Described for Course {
    const INFO: Info = Info {
        name: "golf",
        title: "Golf",
        welcome: "The ball slides until something stops it. \
                  Paint a wall and watch the shortest route change.",
        about: "Ice golf: slide the ball into the hole in the fewest strokes",
        guide: include_str!("guide.txt"),
    };

    fn cost_in_words(&self, cost: u128) -> String {
        counted(cost, "stroke")
    }
}

impl Searchable for Course {
    #[inline(never)]
    fn search(&self, want: Want, budget: &Budget) -> Answer {
        let Self { ball, hole, .. } = *self;
        Answer::new(Meter::run(budget, |meter| {
            meter.report(1, 1);
            match &self.terrain {
                Terrain::Small(grid) => small::search(grid, [&self.ball, &self.hole], want, meter),
                Terrain::Large(planes) => Rink { planes, ball, hole }.search(want, meter),
                Terrain::Open(planes, edge) => {
                    meter.claim(Planes::bytes_for(planes.width() + 2, planes.height() + 2))?;
                    let [ball, hole] = [ball, hole].map(|cell| Cell::new(cell.x + 1, cell.y + 1));
                    Rink { planes: &planes.fenced(*edge as u8), ball, hole }.search(want, meter)
                }
            }
        }))
    }

    #[inline(never)]
    fn take_answered(
        entries: &mut Vec<Entry<Self>>,
        want: Want,
        budget: &Budget,
    ) -> Vec<Option<ShortAnswer>> {
        let courses =
            entries.iter().map(|it| it.level.as_ref().ok().filter(|_| it.title.is_none()));
        let answers = lanes::search(&Vec::from_iter(courses), want, budget);
        let mut are_answered = answers.iter().map(Option::is_some);
        entries.retain(|_| are_answered.next() != Some(true));
        answers
    }

    fn search_from(&self, &ball: &Cell, _: Optimality, budget: &Budget) -> Answer {
        match self.ground(ball) {
            // The ball was on sand before that was forbidden.
            Ground::Water => resume_plainly(self, &ball, budget),
            _ => Self { ball, ..self.clone() }.search(Want::Moves, budget),
        }
    }

    /// A stroke uses sand if it stops on it.
    fn mechanics(&self) -> Vec<&str> {
        vec![SAND]
    }

    fn forbidding(&self, mechanics: &[&str]) -> Option<Self> {
        mechanics.iter().all(|&name| name == SAND).then(|| self.without_sand())
    }

    #[inline(never)]
    fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        survey::survey(self, ask, budget)
    }
}

impl Verifiable for Course {}

impl Live for Course {}
