//! A shooter for rules under which ships may not touch, even at a corner.
//!
//! A sunk ship clears its halo, the ring of cells around it, and the game ends in a sweep for the
//! smallest ships over whatever is left. So a miss on a cell that the sweep would reach anyway
//! costs little, while a miss in the halo of a ship that is found later is wasted.
//!
//! Each shot is worked out afresh. [`sea`] lists the placements left to each ship, and [`belief`]
//! estimates their chances. If a ship is wounded, [`finish`] searches for the way to sink it with
//! the fewest misses. Otherwise [`hunt`] weighs what a hit on each cell would clear against the
//! risk of waste. Its weights were tuned on seeded games under the Russian rules.

mod belief;
mod finish;
mod hunt;
mod patch;
mod sea;
mod weights;

#[cfg(test)]
mod tests;

use crate::{Reply, Rules, Touch};
use kletka_core::grid::Cell;
use patch::Patch;
use sea::{Class, Sea};
use weights::{TUNED, Weights};

/// Chooses shots under one set of rules.
#[derive(Clone, Debug)]
pub(super) struct Planner {
    board: Patch,
    fleet: Vec<Class>,
    pub(super) weights: Weights,
}

impl Planner {
    /// Returns `None` if ships may touch, or sinkings are not announced.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        if rules.touch() != Touch::No || !rules.announces_sinking() {
            return None;
        }
        let board = Patch::at(Cell::new(0, 0), rules.width() as u32, rules.height() as u32);
        let alike = rules.ships().chunk_by(|a, b| a == b);
        let fleet = alike.map(|ships| Class::new(board, ships[0], ships.len())).collect();
        Some(Self { board, fleet, weights: TUNED })
    }

    /// An untried cell to follow these shots, whoever chose them, or `None` if it sees no cell
    /// that can hold a ship. It uses only basic arithmetic, so every platform gives the same cell.
    pub(super) fn aim(&self, shots: &[(Cell, Reply)]) -> Option<Cell> {
        let sea = Sea::after(self.board, &self.fleet, shots)?;
        let prospects = belief::prospects(&sea);
        if sea.wounds.is_empty() {
            hunt::aim(&sea, &prospects, &self.weights)
        } else {
            finish::aim(&sea, prospects)
        }
    }
}
