//! A graph whose states are only numbers, and the ways back through it.

use std::ops::Range;

use crate::radix::RadixQueue;
use crate::{Limit, Meter};

/// The edges between numbered states. The default has no state.
#[derive(Clone, Debug)]
pub struct Edges {
    /// For each state and one more, where its edges begin.
    pub(crate) first: Vec<u32>,
    pub(crate) targets: Vec<u32>,
    /// Empty if every move costs one.
    pub(crate) costs: Vec<u32>,
    pub(crate) wins: Vec<u32>,
}

/// The cheapest ways from every state to a win.
pub struct Distances {
    costs: Vec<u64>,
    /// The next state on one such way. Following these never loops, even among free moves.
    toward: Vec<u32>,
    /// The state from which each was first reached.
    parents: Vec<u32>,
}

const DEAD_END: u64 = u64::MAX;

impl Default for Edges {
    fn default() -> Self {
        Self { first: vec![0], targets: Vec::new(), costs: Vec::new(), wins: Vec::new() }
    }
}

impl Edges {
    /// Adds an edge, at a cost of one, out of the state that is added next.
    #[inline]
    pub fn add_edge(&mut self, target: u32, meter: &mut Meter) -> Result<(), Limit> {
        meter.reserve(&mut self.targets, 1).map(|()| self.targets.push(target))
    }

    /// Adds a state, with the edges that have been added since the last.
    #[inline]
    pub fn add_state(&mut self, is_win: bool, meter: &mut Meter) -> Result<(), Limit> {
        if is_win {
            meter.reserve(&mut self.wins, 1)?;
            self.wins.push(self.states());
        }
        meter.reserve(&mut self.first, 1)?;
        self.first.push(self.targets.len().try_into().map_err(|_| Limit::States)?);
        meter.proceed(1)
    }

    /// How many edges there are.
    pub fn edge_count(&self) -> usize {
        self.targets.len()
    }

    /// The states that the edges out of one lead to.
    #[inline]
    pub fn targets(&self, from: u32) -> &[u32] {
        &self.targets[self.edges(from)]
    }

    /// Whether a state wins.
    pub fn is_win(&self, state: u32) -> bool {
        self.edges(state).is_empty() && self.wins.binary_search(&state).is_ok()
    }

    /// How many states there are.
    pub fn states(&self) -> u32 {
        self.first.len() as u32 - 1
    }

    /// The states that win, in rising order.
    pub fn wins(&self) -> &[u32] {
        &self.wins
    }

    /// The edges out of a state, in the order in which the rules gave them.
    #[inline]
    pub fn edges(&self, from: u32) -> Range<usize> {
        self.first[from as usize] as usize..self.first[from as usize + 1] as usize
    }

    /// The state that an edge leads to.
    #[inline]
    pub fn target(&self, edge: usize) -> u32 {
        self.targets[edge]
    }

    /// What an edge costs.
    #[inline]
    pub fn cost(&self, edge: usize) -> u64 {
        self.costs.get(edge).map_or(1, |&cost| cost.into())
    }

    /// The cheapest ways to a win.
    pub fn distances(&self, meter: &mut Meter) -> Result<Distances, Limit> {
        self.distances_to(&self.wins, meter)
    }

    /// The ways to a win with the fewest edges, whatever those cost.
    pub fn steps_to_wins(&self, meter: &mut Meter) -> Result<Distances, Limit> {
        self.search_back(&self.wins, &[], meter)
    }

    /// The cheapest ways to any of some states.
    pub fn distances_to(&self, ends: &[u32], meter: &mut Meter) -> Result<Distances, Limit> {
        self.search_back(ends, &self.costs, meter)
    }

    /// Dijkstra's algorithm from all the `ends` at once, along the edges reversed.
    fn search_back(
        &self,
        ends: &[u32],
        costs: &[u32],
        meter: &mut Meter,
    ) -> Result<Distances, Limit> {
        let [first, sources, costs] = self.reversed(costs, meter)?;
        let states = self.states() as usize;
        let mut distances = Distances {
            costs: meter.zeros(states)?,
            toward: meter.zeros(states)?,
            parents: meter.zeros(states)?,
        };
        distances.costs.fill(DEAD_END);
        for (parent, &first) in distances.parents.iter_mut().zip(&first).skip(1) {
            *parent = sources.get(first as usize).copied().unwrap_or(0);
        }
        let mut queue = RadixQueue::default();
        for &win in ends {
            distances.costs[win as usize] = 0;
            queue.push(0, win, meter)?;
        }
        while let Some(cost) = queue.advance(meter)? {
            while let Some(id) = queue.pop_least() {
                meter.proceed(1)?;
                if distances.costs[id as usize] < cost {
                    continue;
                }
                let edges = first[id as usize] as usize..first[id as usize + 1] as usize;
                for (edge, &from) in edges.clone().zip(&sources[edges]) {
                    let through = cost + costs.get(edge).map_or(1, |&cost| u64::from(cost));
                    if through < distances.costs[from as usize] {
                        distances.costs[from as usize] = through;
                        distances.toward[from as usize] = id;
                        queue.push(through, from, meter)?;
                    }
                }
            }
        }
        meter.refund(queue.bytes());
        [first, sources, costs].into_iter().for_each(|table| meter.release(table));
        Ok(distances)
    }

    /// For each state where its incoming edges begin, their sources in rising order, and their
    /// costs.
    fn reversed(&self, forward_costs: &[u32], meter: &mut Meter) -> Result<[Vec<u32>; 3], Limit> {
        let mut first: Vec<u32> = meter.zeros(self.first.len())?;
        self.targets.iter().for_each(|&to| first[to as usize] += 1);
        let mut total = 0;
        for end in &mut first {
            total += *end;
            *end = total;
        }
        let mut sources: Vec<u32> = meter.zeros(self.targets.len())?;
        let mut costs: Vec<u32> = meter.zeros(forward_costs.len())?;
        for from in (0..self.states()).rev() {
            meter.proceed(1)?;
            for edge in self.edges(from) {
                let place = &mut first[self.targets[edge] as usize];
                *place -= 1;
                sources[*place as usize] = from;
                if let Some(&cost) = forward_costs.get(edge) {
                    costs[*place as usize] = cost;
                }
            }
        }
        Ok([first, sources, costs])
    }
}

impl Distances {
    /// The least that a win costs from a state, unless it is a dead end.
    #[inline]
    pub fn cost(&self, from: u32) -> Option<u64> {
        Some(self.costs[from as usize]).filter(|&cost| cost != DEAD_END)
    }

    /// The next state on a cheapest way to a win.
    #[inline]
    pub fn toward(&self, from: u32) -> u32 {
        self.toward[from as usize]
    }

    /// The state before this one on a way from the start with the fewest moves.
    pub fn parent(&self, of: u32) -> Option<u32> {
        (of != 0).then(|| self.parents[of as usize])
    }
}
