//! The strongest player: the best method that there is for the rules.

use super::player::likeliest;
use super::{Reply, Rules};
use crate::grid::Cell;

/// Little enough for a move to feel instant when the count does not finish.
const WORK: u64 = 30_000_000;

#[derive(Debug)]
pub(super) struct Admiral {
    rules: Rules,
}

impl Admiral {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone() }
    }

    /// An untried cell, which depends on nothing but the shots. `None` leaves the move to
    /// placement density.
    pub(super) fn aim(&self, shots: &[(Cell, Reply)]) -> Option<Cell> {
        likeliest(&self.rules, shots, WORK)
    }
}
