//! The shortest solutions of a level, all at once.
//!
//! An edge is *tight* if it uses up exactly as much of the cost to a win as it costs itself.
//! The shortest solutions are the paths of tight edges from the start. A cycle of tight edges
//! is free, and can be gone round any number of times.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use num_bigint::BigUint;

use crate::design::{Move, Route};
use kletka_search::Limit;
use kletka_search::graph::{Distances, Edges};
use kletka_search::tuned::Meter;

/// A number of solutions, of any size. It prints in decimal, or as `infinite`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions(Number);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Number {
    Small(u128),
    /// Past `u128`.
    Large(BigUint),
    Infinite,
}

impl Solutions {
    /// Exactly this many.
    #[inline]
    pub fn new(count: u128) -> Self {
        Self(Number::Small(count))
    }

    /// The number, unless it is infinite or does not fit.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        if let Number::Small(count) = self.0 { Some(count) } else { None }
    }

    /// Whether a shortest solution can go round a cycle that costs nothing.
    pub fn is_infinite(&self) -> bool {
        self.0 == Number::Infinite
    }
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Number::Small(count) => count.fmt(f),
            Number::Large(count) => count.fmt(f),
            Number::Infinite => f.pad("infinite"),
        }
    }
}

/// The tight edges of a level that can be won.
pub(super) struct Tight<'a> {
    pub(super) graph: &'a Edges,
    /// Without them, every edge is tight.
    pub(super) distances: Option<&'a Distances>,
}

impl Tight<'_> {
    fn edges(&self, from: u32) -> impl Iterator<Item = usize> {
        let graph = self.graph;
        let rest =
            move |it: &Distances, edge| Some(it.cost(graph.target(edge))? + graph.cost(edge));
        graph
            .edges(from)
            .filter(move |&edge| self.distances.is_none_or(|it| rest(it, edge) == it.cost(from)))
    }

    pub(super) fn targets(&self, from: u32) -> impl Iterator<Item = u32> {
        self.edges(from).map(|edge| self.graph.target(edge))
    }

    /// Shows `visit` each edge of a shortest solution once, as its two states. Returns how many
    /// of them enter each state.
    pub(super) fn walk(
        &self,
        meter: &mut Meter,
        visit: &mut dyn FnMut(u32, u32) -> u64,
    ) -> Result<Vec<u32>, Limit> {
        let mut entering: Vec<u32> = meter.zeros(self.graph.states() as usize)?;
        let mut pending = vec![0];
        while let Some(from) = pending.pop() {
            for to in self.targets(from) {
                meter.proceed(1 + visit(from, to))?;
                entering[to as usize] += 1;
                if entering[to as usize] == 1 && to != 0 {
                    meter.reserve(&mut pending, 1)?;
                    pending.push(to);
                }
            }
        }
        Ok(entering)
    }

    /// Counts paths in topological order. Only the states on the front hold a number, which
    /// matters when each has thousands of digits.
    pub(super) fn count(
        &self,
        mut entering: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<Solutions, Limit> {
        // A number's digits, and its places in the table and the queue.
        let bytes = |paths: &BigUint| 96 + 2 * (paths.bits() / 8) as usize;
        let mut front = HashMap::<u32, BigUint, foldhash::fast::FixedState>::default();
        let (mut ready, mut total) = (VecDeque::new(), BigUint::ZERO);
        if entering[0] == 0 {
            ready.push_back((0, BigUint::from(1_u8)));
            meter.claim(bytes(&ready[0].1))?;
        }
        while let Some((from, paths)) = ready.pop_front() {
            meter.proceed(1 + paths.bits() / 512)?;
            // Any other state that can win has a move.
            if self.graph.edges(from).is_empty() {
                total += &paths;
            }
            for to in self.targets(from) {
                let sum = match front.remove(&to) {
                    Some(sum) => {
                        meter.refund(bytes(&sum));
                        sum + &paths
                    }
                    None => paths.clone(),
                };
                meter.claim(bytes(&sum))?;
                entering[to as usize] -= 1;
                match entering[to as usize] {
                    0 => ready.push_back((to, sum)),
                    _ => drop(front.insert(to, sum)),
                }
            }
            meter.refund(bytes(&paths));
        }
        let has_cycle = entering.iter().any(|&left| left > 0);
        meter.release(entering);
        Ok(Solutions(match u128::try_from(&total) {
            _ if has_cycle => Number::Infinite,
            Ok(count) => Number::Small(count),
            Err(_) => Number::Large(total),
        }))
    }

    /// Up to `most` different solutions, by depth-first search. Each state's first choice leads
    /// straight to a win, so the search never circles, and still comes to every cycle in turn.
    pub(super) fn list(
        &self,
        most: usize,
        step: &dyn Fn(usize) -> Move,
        meter: &mut Meter,
    ) -> Result<Vec<Route>, Limit> {
        let choice = |from: u32, nth: usize| {
            let direct = |&edge: &usize| {
                self.distances.is_some_and(|it| self.graph.target(edge) == it.toward(from))
            };
            let others = self.edges(from).filter(|edge| !direct(edge));
            self.edges(from).filter(direct).chain(others).nth(nth)
        };
        // Each state on the way, and which of its choices was taken.
        let mut path: Vec<(u32, usize)> = Vec::new();
        let (mut at, mut nth, mut found) = (0, 0, Vec::new());
        while found.len() < most {
            meter.proceed(1)?;
            if let Some(edge) = choice(at, nth) {
                meter.reserve(&mut path, 1)?;
                path.push((at, nth));
                (at, nth) = (self.graph.target(edge), 0);
                continue;
            }
            if self.graph.edges(at).is_empty() {
                // A caller will want it as text too.
                meter.claim(3 * path.len())?;
                meter.proceed(path.len() as u64)?;
                meter.reserve(&mut found, 1)?;
                let edges = path.iter().filter_map(|&(from, nth)| choice(from, nth));
                found.push(Route::from_steps(edges.map(step).collect()));
            }
            let Some((before, taken)) = path.pop() else { break };
            (at, nth) = (before, taken + 1);
        }
        meter.release(path);
        Ok(found)
    }
}
