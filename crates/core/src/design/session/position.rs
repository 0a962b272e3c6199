//! A position of live play, with its puzzle's type put out of sight.

use std::sync::Arc;

use kletka_search::{Budget, Limit, Verdict};

use super::Outlook;
use crate::design::{Move, Optimality, Puzzle, Route, refusal, replay};
use crate::grid::Cell;
use crate::scene::{Piece, Scene};

/// Why a move was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    /// As a clause.
    pub reason: String,
    /// What the game says to it, if its only fault is that it changes nothing.
    pub messages: Vec<String>,
}

impl From<String> for Refused {
    fn from(reason: String) -> Self {
        Self { reason, messages: Vec::new() }
    }
}

/// A position of live play in any puzzle.
pub(super) trait Position: Send + Sync {
    fn play(&self, step: Move) -> Result<(Box<dyn Position>, u32), Refused>;
    fn start(&self) -> Box<dyn Position>;
    fn checkpoint(&self) -> Option<Box<dyn Position>>;
    fn ending(&self) -> Option<Outlook>;
    fn messages(&self) -> &[String];
    /// A cheapest way to win.
    fn search(&self, budget: &Budget) -> Verdict<Route, ()>;
    fn cost_from_start(&self, route: &Route) -> u128;
    /// What it looks like, and the cell to keep in view.
    fn scene(&self) -> (Scene, Option<Cell>);
}

pub(super) struct InLevel<P: Puzzle>(pub(super) Arc<P>, pub(super) P::Position);

impl<P: Puzzle> InLevel<P> {
    fn at(&self, position: P::Position) -> Box<dyn Position> {
        Box::new(Self(Arc::clone(&self.0), position))
    }
}

impl<P: Puzzle> Position for InLevel<P> {
    fn play(&self, step: Move) -> Result<(Box<dyn Position>, u32), Refused> {
        refusal::<P>(self.0.is_won(&self.1), step).map_or(Ok(()), Err)?;
        match self.0.play_live(&self.1, step) {
            Ok((position, cost)) => Ok((self.at(position), cost)),
            Err(fault) => {
                Err(Refused { reason: fault.to_string(), messages: P::messages_of_refusal(fault) })
            }
        }
    }

    fn start(&self) -> Box<dyn Position> {
        self.at(self.0.start_live())
    }

    fn checkpoint(&self) -> Option<Box<dyn Position>> {
        self.0.checkpoint(&self.1).map(|position| self.at(position))
    }

    fn ending(&self) -> Option<Outlook> {
        self.0.loss(&self.1).map(Outlook::Lost).or(self.0.is_won(&self.1).then_some(Outlook::Won))
    }

    fn messages(&self) -> &[String] {
        self.0.messages(&self.1)
    }

    fn search(&self, budget: &Budget) -> Verdict<Route, ()> {
        match self.0.unsearchable() {
            Some(_) => Verdict::Stopped { at_least: (), by: Limit::Cancelled },
            None => {
                self.0.search_from(&self.1, Optimality::Shortest, budget).verdict.map_cost(drop)
            }
        }
    }

    fn cost_from_start(&self, route: &Route) -> u128 {
        replay(&*self.0, route, |_| {}).cost
    }

    fn scene(&self) -> (Scene, Option<Cell>) {
        let scene = self.0.live_scene(&self.1);
        let player = scene.pieces.iter().find(|(_, piece)| **piece == Piece::PLAYER);
        let focus = player.map(|&(cell, _)| cell).or_else(|| self.0.cell(&self.1));
        (scene, focus)
    }
}
