//! A lower bound on the cost to the goal: what it would be on a plane with no walls.
//!
//! Take any price for a step east and for a step south such that no round of rolls that ends in
//! the pose it began in costs less than the price of its displacement. Then the cost to the goal is
//! at least the price of the way there, plus the least that rolls can cost over their prices. That
//! second part has a least value, since no round lowers it, and it is worked out on a small torus:
//! every route on the board is also one there. The prices are the highest for the whole journey,
//! which is a linear programme in two unknowns with a constraint for each round.

use std::collections::VecDeque;

use super::pose::Pose;
use kletka_core::grid::{Cell, Dir};

/// The side of the torus. Cheap rounds move the cube by a few cells, so the cells that they can
/// bring it to repeat with a period that divides this.
const PERIOD: usize = 12;

const POSES: usize = 24;

/// What it costs to come to rest in each pose.
type Tolls = [i64; POSES];

/// The prices of a step east and a step south, as fractions over `scale`.
#[derive(Clone, Copy)]
struct Prices {
    east: i64,
    south: i64,
    scale: i64,
}

/// Rolls that end in the pose that they began in.
#[derive(Clone, Copy)]
struct Round {
    shift: (i64, i64),
    cost: i64,
}

pub(super) struct Bound {
    goal: Cell,
    prices: Prices,
    /// For each cell of the torus and each pose, the least cost to the goal over its price, scaled.
    excess: Vec<[i64; POSES]>,
}

impl Bound {
    pub(super) fn new(start: Cell, goal: Cell, toll: impl Fn(Pose) -> u32) -> Self {
        let tolls = std::array::from_fn(|number| toll(Pose::numbered(number as u8)).into());
        let prices = Prices::highest_for(way(start, goal), &tolls);
        let mut excess = vec![[i64::MAX / 2; POSES]; PERIOD * PERIOD];
        excess[place(goal)] = [0; POSES];
        let mut improved: VecDeque<_> = Pose::all().map(|pose| (goal, pose, 0)).collect();
        while let Some((cell, pose, onward)) = improved.pop_front() {
            if onward > excess[place(cell)][usize::from(pose.number())] {
                continue;
            }
            for dir in Dir::ALL {
                let (dx, dy) = dir.opposite().delta();
                let around = |at: u32, by: i32| (at as i32 + by).rem_euclid(PERIOD as i32) as u32;
                let from = Cell::new(around(cell.x, dx), around(cell.y, dy));
                let before = pose.rolled(dir.opposite());
                let total = onward + prices.excess(tolls[usize::from(pose.number())], shift(dir));
                let least = &mut excess[place(from)][usize::from(before.number())];
                if total < *least {
                    *least = total;
                    improved.push_back((from, before, total));
                }
            }
        }
        Self { goal, prices, excess }
    }

    /// No rolls from here to the goal cost less.
    pub(super) fn at(&self, cell: Cell, pose: Pose) -> u64 {
        let excess = self.excess[place(cell)][usize::from(pose.number())];
        let scaled = self.prices.of(way(cell, self.goal)) + excess;
        u64::try_from(scaled).unwrap_or(0).div_ceil(self.prices.scale as u64)
    }
}

fn place(cell: Cell) -> usize {
    cell.y as usize % PERIOD * PERIOD + cell.x as usize % PERIOD
}

fn way(from: Cell, to: Cell) -> (i64, i64) {
    (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
}

fn shift(dir: Dir) -> (i64, i64) {
    (dir.delta().0.into(), dir.delta().1.into())
}

impl Prices {
    fn of(self, (dx, dy): (i64, i64)) -> i64 {
        self.east * dx + self.south * dy
    }

    /// How far a cost lies over the price of a shift, scaled.
    fn excess(self, cost: i64, shift: (i64, i64)) -> i64 {
        cost * self.scale - self.of(shift)
    }

    /// Solves the programme for the rounds known so far, and adds one that undercuts the solution,
    /// until none does.
    fn highest_for(journey: (i64, i64), tolls: &Tolls) -> Self {
        let dearest = tolls.iter().copied().max().unwrap_or(0);
        let straight = |dir| Round { shift: shift(dir), cost: dearest };
        let mut rounds = Dir::ALL.map(straight).to_vec();
        loop {
            let pairs = rounds.iter().flat_map(|&a| rounds.iter().map(move |&b| (a, b)));
            let worth = |prices: &Self| prices.of(journey) as f64 / prices.scale as f64;
            let prices = pairs
                .filter_map(|(a, b)| Self::exact_for(a, b))
                .filter(|it| rounds.iter().all(|round| it.excess(round.cost, round.shift) >= 0))
                .max_by(|a, b| worth(a).total_cmp(&worth(b)))
                .expect("a bounded region that holds the origin has a corner");
            match prices.undercutting_round(tolls) {
                Some(round) => rounds.push(round),
                None => return prices,
            }
        }
    }

    /// The prices at which two rounds cost just their price, if `b` turns one way from `a`.
    fn exact_for(a: Round, b: Round) -> Option<Self> {
        let scale = a.shift.0 * b.shift.1 - a.shift.1 * b.shift.0;
        (scale > 0).then_some(Self {
            east: a.cost * b.shift.1 - b.cost * a.shift.1,
            south: b.cost * a.shift.0 - a.cost * b.shift.0,
            scale,
        })
    }

    /// A round that costs less than its price, by the method of Bellman and Ford.
    fn undercutting_round(self, tolls: &Tolls) -> Option<Round> {
        let index = |pose: Pose| usize::from(pose.number());
        let (mut least, mut onward, mut last) = ([0; POSES], [Dir::Up; POSES], None);
        for _ in 0..POSES {
            last = None;
            for (pose, dir) in Pose::all().flat_map(|pose| Dir::ALL.map(|dir| (pose, dir))) {
                let next = index(pose.rolled(dir));
                let total = least[next] + self.excess(tolls[next], shift(dir));
                if total < least[index(pose)] {
                    (least[index(pose)], onward[index(pose)], last) = (total, dir, Some(pose));
                }
            }
            last?;
        }
        let follow = |pose: Pose| pose.rolled(onward[index(pose)]);
        let first = (0..POSES).fold(last?, |pose, _| follow(pose));
        let (mut round, mut pose) = (Round { shift: (0, 0), cost: 0 }, first);
        loop {
            let (dx, dy) = shift(onward[index(pose)]);
            pose = follow(pose);
            round.shift = (round.shift.0 + dx, round.shift.1 + dy);
            round.cost += tolls[index(pose)];
            if pose == first {
                return Some(round);
            }
        }
    }
}
