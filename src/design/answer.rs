//! A level's answer.

use super::{Move, Route};
use crate::search::{Outcome, Verdict};

/// What [`Puzzle::solve`](super::Puzzle::solve) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A shortest solution, a proof that there is none, or a lower bound.
    pub verdict: Verdict<Route, u128>,
    /// How many states were reached. It may change from one version to the next.
    pub states: u64,
}

impl Answer {
    #[inline]
    pub(crate) fn new<M: Into<Move>>(outcome: Outcome<Vec<M>>) -> Self {
        let verdict = outcome
            .verdict
            .map(|moves| Route::from_steps(moves.into_iter().map(M::into).collect()));
        Self { verdict: verdict.map_cost(u128::from), states: outcome.states }
    }
}
