//! Full exploration. Moves need not be reversible, so the edges are recorded as they are found,
//! and questions about the way back are put to those.

use std::ops::{Deref, Range};

use crate::crew::Crew;
pub use crate::edges::{Distances, Edges};
use crate::store::{Arena, Numbering};
use crate::workers::{Spawn, with_threads};
use crate::{BatchRules, LOOKUPS, Limit, Meter, Search, SharedRules};

/// How much of a puzzle to explore, and what its moves cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Every state, at one a move.
    All,
    /// Every state, at the costs that the rules give.
    AllByCost,
    /// As far from the start as the nearest win, at one a move.
    NearestWins,
}

/// The states that can be reached without passing a win, numbered in breadth-first order.
pub struct Graph<R: BatchRules> {
    store: R::Store,
    edges: Edges,
    moves: Vec<R::Move>,
}

impl<R: SharedRules> Graph<R> {
    /// Finds the states and the moves between them. The start is state 0. The graph is the same for
    /// any number of threads.
    pub fn explore(rules: &R, reach: Reach, meter: &mut Meter) -> Result<Self, Limit> {
        with_threads(rules, meter, |spawn, meter| {
            let (mut graph, mut crew) = Self::begin(rules, spawn, meter)?;
            let (mut layer, mut depth, mut nearest_win) = (0..1, 0, None);
            while !layer.is_empty() {
                if nearest_win.is_none() {
                    let win = crew.expander.first_win(graph.store.states(), layer.clone());
                    nearest_win = win.map(|_| depth);
                }
                let at_least =
                    if reach == Reach::AllByCost { 0 } else { nearest_win.unwrap_or(depth) };
                let is_last = reach == Reach::NearestWins && nearest_win.is_some();
                meter.report(graph.states().into(), at_least);
                graph.expand(
                    layer.clone(),
                    if is_last { 0 } else { layer.end },
                    reach,
                    &mut crew,
                    meter,
                )?;
                (layer, depth) = (layer.end..graph.states(), depth + 1);
            }
            Ok(graph)
        })
    }

    /// The states along some moves, and those nearest to them, until there are about `states`.
    /// Its edges have the rules' costs. Only its distances to a win have a meaning.
    pub(crate) fn around(
        rules: &R,
        moves: &[R::Move],
        states: u32,
        meter: &mut Meter,
    ) -> Result<Self, Limit>
    where
        R::Move: PartialEq,
    {
        with_threads(rules, meter, |spawn, meter| {
            let (mut graph, mut crew) = Self::begin(rules, spawn, meter)?;
            let mut at = 0;
            for wanted in moves {
                crew.expander.load(graph.store.states(), at);
                crew.expander.expand(&mut false, |_, step, next, _| {
                    if step == *wanted {
                        graph.store.stage(next);
                    }
                })?;
                graph.store.commit(meter, |_, id, _| at = id)?;
                meter.proceed(R::BATCH as u64)?;
            }
            let mut next = 0;
            while next < graph.states() {
                // Expanding a state adds a few more.
                let room = states.saturating_sub(graph.states()) / 4;
                let is_last = room < states / 32 && next > 0;
                let ids = next..if is_last || next == 0 {
                    graph.states()
                } else {
                    graph.states().min(next + room + 1)
                };
                next = ids.end;
                graph.expand(
                    ids,
                    if is_last { 0 } else { next },
                    Reach::AllByCost,
                    &mut crew,
                    meter,
                )?;
            }
            Ok(graph)
        })
    }
}

impl<R: BatchRules> Graph<R> {
    fn begin<'a>(
        rules: &'a R,
        spawn: Option<Spawn<'a, R>>,
        meter: &mut Meter,
    ) -> Result<(Self, Crew<'a, R>), Limit> {
        let mut search = Search::new();
        let crew = Crew::new(search.restart(rules, true, meter)?, spawn, false);
        Ok((Self { store: search.store, edges: Edges::default(), moves: Vec::new() }, crew))
    }

    /// Takes in the next states: notes those that win, and the edges of the others before `end`.
    #[inline(never)]
    fn expand(
        &mut self,
        ids: Range<u32>,
        end: u32,
        reach: Reach,
        crew: &mut Crew<R>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // Each entry counts its state's edges, and is then summed with those before it.
        meter.lengthen(&mut self.edges.first, ids.end as usize + 1)?;
        let (mut waiting, mut list, mut staged) = (ids.clone(), Vec::new(), Vec::new());
        while !waiting.is_empty() || !crew.is_idle() {
            while let room @ 1.. = crew.room(self.store.states(), meter)
                && !waiting.is_empty()
            {
                while list.len() < room.max(LOOKUPS / 4)
                    && let Some(id) = waiting.next()
                {
                    if crew.expander.is_win(self.store.states(), id) {
                        meter.reserve(&mut self.edges.wins, 1)?;
                        self.edges.wins.push(id);
                    } else if id < end {
                        list.push(id);
                    }
                }
                if !list.is_empty() {
                    crew.send(self.store.states(), &mut list);
                }
            }
            if !crew.is_idle() {
                crew.receive(&mut self.store, meter, |origin| {
                    self.edges.first[origin.parent as usize + 1] += 1;
                    staged.push((origin.step, origin.cost));
                    true
                })?;
                self.record(&mut staged, reach, meter)?;
                meter.report(self.states().into(), meter.so_far().at_least);
            }
        }
        for id in ids.start as usize..ids.end as usize {
            self.edges.first[id + 1] =
                self.edges.first[id + 1].checked_add(self.edges.first[id]).ok_or(Limit::States)?;
        }
        meter.proceed(0)
    }

    /// Numbers the staged states, and keeps the edges to them.
    fn record(
        &mut self,
        staged: &mut Vec<(R::Move, u32)>,
        reach: Reach,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let known = self.edges.targets.len();
        meter.lengthen(&mut self.edges.targets, known + staged.len())?;
        self.store.commit(meter, |place, id, _| self.edges.targets[known + place] = id)?;
        if reach == Reach::AllByCost {
            meter.reserve(&mut self.edges.costs, staged.len())?;
            self.edges.costs.extend(staged.iter().map(|&(_, cost)| cost));
        }
        meter.reserve(&mut self.moves, staged.len())?;
        self.moves.extend(staged.drain(..).map(|(step, _)| step));
        Ok(())
    }

    /// How many states there are.
    pub fn states(&self) -> u32 {
        self.store.count()
    }

    /// Copies out the state with this number.
    pub fn load(&self, id: u32, into: &mut R::State) {
        self.store.states().load(id, into);
    }

    /// The move that an edge stands for.
    pub fn step(&self, edge: usize) -> &R::Move {
        &self.moves[edge]
    }
}

impl<R: BatchRules> Deref for Graph<R> {
    type Target = Edges;

    fn deref(&self) -> &Edges {
        &self.edges
    }
}
