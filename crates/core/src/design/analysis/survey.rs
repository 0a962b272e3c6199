//! The analysis of any graph of states. Only the exploring is compiled for each puzzle.

use std::cell::RefCell;

use super::findings::{States, Survey};
use super::{Analysis, Ask, Extra, Frame};
use crate::design::{Answer, Move};
use crate::grid::Cell;
use kletka_search::graph::{Graph, Reach};
use kletka_search::tuned::Meter;
use kletka_search::{BatchRules, Budget, Progress, SharedRules};

/// What a survey must see in a state of type `S`. For a puzzle with no walking, a closure that gives
/// the player's cell will do.
pub trait Sight<S> {
    /// As [`Playable::HAS_WALKING`](crate::design::Playable::HAS_WALKING).
    const HAS_WALKING: bool = false;

    /// Where the player is.
    fn cell(&self, state: &S) -> Option<Cell>;

    /// As [`Playable::differ_only_in_player`](crate::design::Playable::differ_only_in_player).
    fn differ_only_in_player(&self, _one: &S, _other: &S) -> bool {
        false
    }

    /// For each of some dead ends, whether a player would see at a glance that it is one.
    fn plainly_lost(&self, states: &[S]) -> Vec<bool> {
        vec![false; states.len()]
    }
}

impl<S, F: Fn(&S) -> Option<Cell>> Sight<S> for F {
    fn cell(&self, state: &S) -> Option<Cell> {
        self(state)
    }
}

/// Analyzes a level that is given as rules.
pub fn survey<R: SharedRules<Move: Into<Move> + Copy>>(
    rules: &R,
    sight: &impl Sight<R::State>,
    frame: Frame,
    ask: Ask,
    budget: &Budget,
) -> Analysis {
    match Meter::new(budget) {
        Ok(mut meter) => survey_within(rules, sight, frame, ask, &mut meter),
        Err(by) => Analysis::bare(Answer::stopped(Progress::default(), by)),
    }
}

/// As [`survey`], as one part of the work that a meter counts.
pub fn survey_within<R: SharedRules<Move: Into<Move> + Copy>, V: Sight<R::State>>(
    rules: &R,
    sight: &V,
    frame: Frame,
    ask: Ask,
    meter: &mut Meter,
) -> Analysis {
    let reach = match frame.opening_cost {
        Some(_) => Reach::AllByCost,
        None if ask.traps || ask.map || ask.extra != Extra::Nothing => Reach::All,
        None => Reach::NearestWins,
    };
    let analysis = Graph::explore(rules, reach, meter).and_then(|graph| {
        let states = &Loader {
            graph: &graph,
            sight,
            loaded: RefCell::new([rules.initial(), rules.initial()]),
        };
        Survey { graph: &graph, states, has_walking: V::HAS_WALKING, frame, ask }.analyze(meter)
    });
    analysis.unwrap_or_else(|by| Analysis::bare(Answer::stopped(meter.so_far(), by)))
}

struct Loader<'a, R: BatchRules, V> {
    graph: &'a Graph<R>,
    sight: &'a V,
    loaded: RefCell<[R::State; 2]>,
}

impl<R: BatchRules<Move: Into<Move> + Copy>, V: Sight<R::State>> States for Loader<'_, R, V> {
    fn step(&self, edge: usize) -> Move {
        (*self.graph.step(edge)).into()
    }

    fn cell(&self, id: u32) -> Option<Cell> {
        let [state, _] = &mut *self.loaded.borrow_mut();
        self.graph.load(id, state);
        self.sight.cell(state)
    }

    fn differ_only_in_player(&self, one: u32, others: &[u32], answers: &mut [bool]) {
        let [first, second] = &mut *self.loaded.borrow_mut();
        self.graph.load(one, first);
        for (&other, answer) in others.iter().zip(answers) {
            self.graph.load(other, second);
            *answer = self.sight.differ_only_in_player(first, second);
        }
    }

    fn plainly_lost(&self, ids: &[u32]) -> Vec<bool> {
        let mut states = vec![self.loaded.borrow()[0].clone(); ids.len()];
        ids.iter().zip(&mut states).for_each(|(&id, state)| self.graph.load(id, state));
        self.sight.plainly_lost(&states)
    }
}
