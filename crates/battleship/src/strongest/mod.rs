//! The strongest player: the best method that there is for the rules.

mod apart;
mod touching;
mod tunable;

pub use tunable::Tunable;

use super::{Odds, Reply, Rules};
use kletka_core::grid::Cell;
use kletka_search::{Budget, Limit};

/// Little enough for a move to feel instant when the count does not finish.
const WORK: u64 = 30_000_000;

#[derive(Debug)]
pub(super) struct Strongest {
    rules: Rules,
    plan: Option<Plan>,
}

/// A method made for one family of rules.
#[derive(Clone, Debug)]
enum Plan {
    Apart(apart::Planner),
    Touching(touching::Planner),
}

impl Plan {
    fn new(rules: &Rules) -> Option<Self> {
        let apart = apart::Planner::new(rules).map(Self::Apart);
        apart.or_else(|| touching::Planner::new(rules).map(Self::Touching))
    }

    fn aim(&self, shots: &[(Cell, Reply)]) -> Option<Cell> {
        match self {
            Self::Apart(planner) => planner.aim(shots),
            Self::Touching(planner) => planner.aim(shots),
        }
    }
}

impl Strongest {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), plan: Plan::new(rules) }
    }

    /// An untried cell, which depends on nothing but the shots. `None` leaves the move to
    /// placement density.
    pub(super) fn aim(
        &self,
        shots: &[(Cell, Reply)],
        budget: &Budget,
    ) -> Result<Option<Cell>, Limit> {
        let planned = self.plan.as_ref().and_then(|plan| plan.aim(shots));
        if planned.is_some() {
            return Ok(planned);
        }
        Ok(Odds::at_once_within(&self.rules, shots, WORK, budget)?
            .and_then(|odds| odds.best_shot()))
    }
}
