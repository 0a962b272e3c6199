//! The strongest player: the best method that there is for the rules.

mod touching;

use super::{Odds, Reply, Rules};
use crate::grid::Cell;

/// Little enough for a move to feel instant when the count does not finish.
const WORK: u64 = 30_000_000;

#[derive(Debug)]
pub(super) struct Admiral {
    rules: Rules,
    touching: Option<touching::Planner>,
}

impl Admiral {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), touching: touching::Planner::new(rules) }
    }

    /// An untried cell, which depends on nothing but the shots. `None` leaves the move to
    /// placement density.
    pub(super) fn aim(&self, shots: &[(Cell, Reply)]) -> Option<Cell> {
        let planned = self.touching.as_ref().and_then(|planner| planner.aim(shots));
        planned.or_else(|| Odds::at_once(&self.rules, shots, WORK)?.best_shot())
    }
}
