//! Ghosts that really move, for play.
//!
//! Each goes to the target by a shortest way and waits there, unless it can take the runner.
//! That wins whenever the ghosts can win at all, so the same positions can be won as under the
//! plain rules. And until a capture, where a ghost is depends on nothing but the turn.

use super::{Arena, Chase, Point, Position, maze, plane};
use kletka_core::design::{Move, Route};
use kletka_core::grid::{Cell, Dir};
use kletka_core::scene::{Piece, Scene, Tile};
use kletka_search::Verdict;

impl Chase {
    /// A shortest way to the target, with each point that it leads to. It is empty if there is none.
    fn way_to_target(&self, from: Point) -> impl Iterator<Item = (Move, Point)> {
        let mut at = from;
        std::iter::from_fn(move || {
            let nearer = self.distance_to_target(at)?.checked_sub(1)?;
            let (step, next) = Move::DIRECTIONS
                .into_iter()
                .filter_map(|step| Some((step, self.stepped(at, step).ok()?)))
                .find(|&(_, next)| self.distance_to_target(next) == Some(nearer))?;
            at = next;
            Some((step, next))
        })
    }

    fn distance_to_target(&self, from: Point) -> Option<u128> {
        match &self.0 {
            Arena::Plane(_) => Some(plane::distance(from, self.target())),
            Arena::Maze(maze) => maze.distance_to_target(maze::cell(from)).map(u128::from),
        }
    }

    /// Where each ghost is after so many turns with no capture.
    fn ghosts_after(&self, turns: u128) -> Vec<Point> {
        let starts: Vec<Point> = match &self.0 {
            Arena::Plane(plane) => plane.ghosts().collect(),
            Arena::Maze(maze) => maze.ghosts().map(maze::point).collect(),
        };
        let walk = |start| self.way_to_target(start).take(turns as usize).last();
        starts.into_iter().map(|start| walk(start).map_or(start, |(_, end)| end)).collect()
    }

    /// The ghost, if any, that takes the runner on this turn, and where it comes from.
    pub(super) fn captor(&self, &Position { runner, turn }: &Position) -> Option<(usize, Point)> {
        let before = self.ghosts_after(turn.saturating_sub(1));
        before.into_iter().enumerate().find(|&(_, at)| plane::distance(at, runner) <= turn.min(1))
    }

    /// The runner escapes if it can be at the target before the first ghost is.
    pub(super) fn escape_from(
        &self,
        &Position { runner, turn }: &Position,
    ) -> Verdict<Route, u128> {
        let chase = self.nearest_ghost(self.target()).map_or(u128::MAX, |(_, chase)| chase);
        if self.distance_to_target(runner).is_none_or(|run| turn + run >= chase) {
            return Verdict::Unsolvable;
        }
        let moves = match &self.0 {
            Arena::Plane(_) => {
                let [x, y] = [0, 1].map(|axis| self.target()[axis] - runner[axis]);
                let runs = [(Dir::Up, y), (Dir::Down, -y), (Dir::Left, -x), (Dir::Right, x)];
                Route::from_runs(runs.map(|(dir, length)| (dir, length.max(0).unsigned_abs())))
            }
            Arena::Maze(_) => {
                Route::from_steps(self.way_to_target(runner).map(|(step, _)| step).collect())
            }
        };
        Verdict::Solved { cost: moves.len(), moves }
    }

    pub(super) fn scene_in_play(&self, position: &Position) -> Scene {
        let (runner, mut ghosts) = (position.runner, self.ghosts_after(position.turn));
        let captor = self.captor(position);
        if let Some((ghost, _)) = captor {
            ghosts[ghost] = runner;
        }
        let pieces = [(self.target(), &Piece::GOAL), (runner, &Piece::PLAYER)]
            .into_iter()
            .chain(ghosts.into_iter().map(|ghost| (ghost, &super::picture::GHOST)))
            .chain(captor.map(|_| (runner, &Piece::FAULT)));
        match &self.0 {
            Arena::Maze(maze) => {
                let size = maze.planes.size();
                let is_wall = |cell| maze.planes.get(cell) == maze::WALL;
                let tile = |cell| if is_wall(cell) { &Tile::WALL } else { &Tile::FLOOR };
                let pieces = pieces.map(|(point, piece)| (maze::cell(point), piece));
                Scene::new(size, tile).with_pieces(pieces)
            }
            // The picture grows with a runner who strays.
            Arena::Plane(plane) => {
                let [low, high] = plane.bounds();
                let low = [0, 1].map(|axis| low[axis].min(runner[axis] - 1));
                let high = [0, 1].map(|axis| high[axis].max(runner[axis] + 1));
                let [width, height] = [0, 1].map(|axis| (high[axis] - low[axis] + 1) as usize);
                let cell = |[x, y]: Point| Cell::new((x - low[0]) as u32, (high[1] - y) as u32);
                let pieces = pieces.map(|(point, piece)| (cell(point), piece));
                Scene::new((width, height), |_| &Tile::FLOOR).with_pieces(pieces)
            }
        }
    }
}
