//! Four sliding robots on 16×16, with the same move generator for both entrants.
//!
//! A state is four cells in a `u32`. The goal is the ten-millionth state in breadth-first
//! order, so that every seed gives a search of the same size.

use std::cell::Cell;

use kletka::search::{Budget, Hashed, Rules, Search, Verdict};

const STATES: u64 = 10_000_000;
const STEPS: [i32; 4] = [-16, 16, -1, 1];

struct Board {
    /// Where a lone robot stops, by cell and direction.
    stops: [[u8; 4]; 256],
    start: u32,
}

impl Board {
    /// Like the printed boards: seventeen corners of two walls, and eight walls on the rim.
    fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut walls: [[bool; 4]; 256] =
            std::array::from_fn(|cell| [cell < 16, cell >= 240, cell % 16 == 0, cell % 16 == 15]);
        let mut build = |cell: usize, dir: usize| {
            walls[cell][dir] = true;
            walls[(cell as i32 + STEPS[dir]) as usize][dir ^ 1] = true;
        };
        for _ in 0..17 {
            let cell = 16 * rng.usize(1..15) + rng.usize(1..15);
            build(cell, rng.usize(0..2));
            build(cell, rng.usize(2..4));
        }
        for half in [1..7, 8..14] {
            for rim in [0, 15] {
                build(16 * rim + rng.usize(half.clone()), 3);
                build(16 * rng.usize(half.clone()) + rim, 1);
            }
        }
        let stop = |mut cell: usize, dir: usize| {
            while !walls[cell][dir] {
                cell = (cell as i32 + STEPS[dir]) as usize;
            }
            cell as u8
        };
        let stops = std::array::from_fn(|cell| std::array::from_fn(|dir| stop(cell, dir)));
        let start = [0, 64, 128, 192].map(|quarter| quarter + rng.u8(..64));
        Self { stops, start: u32::from_le_bytes(start) }
    }

    /// The state after each of the 16 moves, and how many of them change anything. Those
    /// come first.
    #[inline]
    fn moves(&self, state: u32) -> ([u32; 16], usize) {
        let robots = state.to_le_bytes();
        let mut ends = robots.map(|cell| self.stops[usize::from(cell)]);
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let apart = robots[a] ^ robots[b];
            if (apart < 16) | (apart & 15 == 0) {
                let (first, second) = if robots[a] < robots[b] { (a, b) } else { (b, a) };
                let (back, on, step) = if apart < 16 { (2, 3, 1) } else { (0, 1, 16) };
                ends[first][on] = ends[first][on].min(robots[second] - step);
                ends[second][back] = ends[second][back].max(robots[first] + step);
            }
        }
        let (mut moves, mut count) = ([0; 16], 0);
        for (robot, (from, ends)) in robots.into_iter().zip(ends).enumerate() {
            for to in ends {
                moves[count % 16] = state ^ u32::from(from ^ to) << (8 * robot);
                count += usize::from(to != from);
            }
        }
        (moves, count)
    }
}

struct Puzzle<F>(Board, F);

impl<F: Fn(u32) -> bool> Rules for Puzzle<F> {
    type State = u32;
    type Move = u32;
    type Store = Hashed<u32>;

    fn start(&self) -> u32 {
        self.0.start
    }

    #[inline]
    fn successors(&self, &mut state: &mut u32, mut visit: impl FnMut(u32, &u32, u32)) {
        let (moves, count) = self.0.moves(state);
        for next in &moves[..count] {
            visit(*next, next, 1);
        }
    }

    fn is_win(&self, &state: &u32) -> bool {
        self.1(state)
    }
}

/// Prints the goal for a seed, and the number of states up to it.
pub fn survey(seed: u64) {
    let (count, last) = (Cell::new(0), Cell::new(0));
    let is_far_enough = |state| {
        last.set(state);
        count.replace(count.get() + 1) + 1 == STATES
    };
    Search::new().bfs(&Puzzle(Board::random(seed), is_far_enough), &Budget::default());
    println!("{} {}", last.get(), count.get());
}

pub fn with_kletka(seed: u64, goal: u32, threads: usize) {
    let puzzle = Puzzle(Board::random(seed), |state| state == goal);
    let budget = Budget::default().threads(threads);
    if let Verdict::Solved { moves, .. } = Search::new().par_bfs(&puzzle, &budget).verdict {
        println!("{moves:?}");
    }
}

pub fn with_pathfinding(seed: u64, goal: u32) {
    let board = Board::random(seed);
    let successors = |&state: &u32| {
        let (moves, count) = board.moves(state);
        moves.into_iter().take(count)
    };
    if let Some(path) = pathfinding::prelude::bfs(&board.start, successors, |&state| state == goal)
    {
        println!("{:?}", &path[1..]);
    }
}
