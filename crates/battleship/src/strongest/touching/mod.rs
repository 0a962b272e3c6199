//! The strongest shooter for rules where ships may touch.
//!
//! Firing at the likeliest cell is not best. A game lasts until the last ship is found, which is
//! usually the shortest, and greedy shots leave its placements scattered so that each needs a shot
//! of its own. So a cell is scored twice:
//!
//! - `wounds` lists the ways to explain the hits, in the order that they came, and gives the
//!   chance that a shot hits or sinks a wounded ship.
//! - `hunt` plans a small set of cells that meets every placement of the unseen ships, minding most
//!   the ship that will be slowest to find, and gives each cell its part in that plan.
//!
//! The shot is the cell with the best weighted sum, so of two ways to probe a wounded ship it takes
//! the one whose miss would also serve the hunt. The weights were tuned on seeded games of
//! [`Rules::classic`].

mod board;
mod field;
mod hunt;
mod weights;
mod wounds;

#[cfg(test)]
mod tests;

use crate::{Reply, Rules, Touch};
use board::{Board, members};
use hunt::{Hunt, HuntTables};
use kletka_core::grid::Cell;
use weights::{TUNED, Weights};
use wounds::Wounds;

/// The tables for one set of rules.
#[derive(Clone, Debug)]
pub(super) struct Planner {
    board: Board,
    /// One for each of the board's classes.
    hunt_tables: Vec<HuntTables>,
    pub(super) weights: Weights,
}

impl Planner {
    /// None unless ships may touch, sinkings are announced, and there are at most 128 cells and
    /// ten ships.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        if rules.touch() != Touch::Yes || !rules.announces_sinking() {
            return None;
        }
        let board = Board::new(rules)?;
        let hunt_tables =
            board.classes.iter().map(|class| HuntTables::new(&board, class)).collect();
        Some(Self { board, hunt_tables, weights: TUNED })
    }

    /// An untried cell, which depends on nothing but these shots, whoever chose them. None if
    /// every ship is sunk, nothing explains the replies, or there are too many explanations.
    ///
    /// A shot is no proof that a fleet fits: the unseen ships may have room only one at a time.
    pub(super) fn aim(&self, shots: &[(Cell, Reply)]) -> Option<Cell> {
        let wounds = Wounds::read(&self.board, shots)?;
        let weights = &self.weights;
        let hunt = Hunt::new(&self.hunt_tables, &wounds, weights);
        let mut score = wounds.hit.map(|chance| chance * (weights.wounded + weights.sure * chance));
        score.add(weights.sink, &wounds.sink);
        score.add(weights.shortest, &wounds.shortest);
        score.add(weights.unseen, &hunt.hit);
        score.add(1.0, &hunt.worth);
        members(wounds.untried)
            .filter(|&cell| wounds.hit.0[cell] + hunt.hit.0[cell] > 0.0)
            .reduce(|best, cell| if score.0[cell] > score.0[best] { cell } else { best })
            .map(|cell| self.board.cell(cell))
    }
}
