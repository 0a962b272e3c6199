//! A level's answer.

use super::{Evidence, Move, Playable, Route};
use kletka_search::tuned::{Best, Meter};
use kletka_search::{Budget, Limit, Outcome, Progress, Search, SharedRules, Verdict};

/// What [`Puzzle::solve`](super::Puzzle::solve) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A shortest solution, a proof that there is none, or a lower bound.
    pub verdict: Verdict<Route, u128>,
    /// How many states were reached. It may change from one version to the next.
    pub states: u64,
    /// From a search for any win that stopped short of a proof: a win not known to be shortest.
    pub found: Option<Box<Route>>,
    found_cost: u64,
    /// What the puzzle adds to the verdict.
    pub evidence: Option<Box<Evidence>>,
}

impl Answer {
    /// A verdict that was reached through so many states.
    #[inline]
    pub fn of(verdict: Verdict<Route, u128>, states: u64) -> Self {
        Self { verdict, states, found: None, found_cost: 0, evidence: None }
    }

    /// The answer that a search of the level's graph gives.
    #[inline]
    pub fn new<M: Into<Move>>(outcome: Outcome<Vec<M>>) -> Self {
        let verdict = outcome.verdict.map(Route::from_steps);
        Self::of(verdict.map_cost(u128::from), outcome.states)
    }

    /// The answer that an anytime search gives. A win comes with its cost.
    pub fn of_best(best: Result<Option<(u64, Best<Move>)>, Limit>, meter: &Meter) -> Self {
        let (so_far, states) = (meter.so_far(), meter.so_far().states);
        match best {
            Ok(Some((cost, Best { moves, is_proved: true }))) => Self::of(
                Verdict::Solved { cost: cost.into(), moves: Route::from_steps(moves) },
                states,
            ),
            Ok(Some((found_cost, Best { moves, .. }))) => {
                let found = Some(Route::from_steps(moves).into());
                Self { found, found_cost, ..Self::stopped(so_far, Limit::States) }
            }
            Ok(None) if meter.left_out => Self::stopped(so_far, Limit::Endless),
            Ok(None) => Self::of(Verdict::Unsolvable, states),
            Err(by) => Self::stopped(so_far, by),
        }
    }

    /// The cost of the solution, or of the win that was found.
    #[inline]
    pub fn cost(&self) -> Option<u128> {
        self.verdict.cost().or(self.found.as_ref().map(|_| self.found_cost.into()))
    }

    /// The solution or the win that was found, or no moves if there is none.
    pub fn route(&self) -> &Route {
        static NONE: Route = Route::NONE;
        if let Verdict::Solved { moves, .. } = &self.verdict {
            moves
        } else {
            self.found.as_deref().unwrap_or(&NONE)
        }
    }

    /// The seed whose draws were followed, if it holds for that one alone.
    pub fn seed(&self) -> Option<&str> {
        self.evidence.as_ref()?.seed.as_deref()
    }

    /// Makes it name the seed of some other search that is reported with it, if that has one.
    pub fn take_seed_of(&mut self, other: Option<&Evidence>) {
        let Some(other) = other.filter(|_| self.seed().is_none()) else { return };
        let Some(seed) = &other.seed else { return };
        let own = self.evidence.get_or_insert_default();
        let words = format!("{} What goes with this holds for the seed {seed:?} alone.", own.words);
        (own.seed, own.words) = (Some(seed.clone()), words.trim_start().to_owned());
        own.random_line = other.random_line;
    }

    /// Why a player may not get what it says, as a clause.
    #[inline]
    pub fn warning(&self) -> Option<&str> {
        self.evidence.as_ref()?.warning.as_deref()
    }

    /// For a search that a limit ended after this much.
    pub fn stopped(so_far: Progress, by: Limit) -> Self {
        Self::of(Verdict::Stopped { at_least: so_far.at_least.into(), by }, so_far.states)
    }

    /// Searches by moves, or by cost if there is an opening cost to add.
    pub fn of_general_search<R>(rules: &R, opening_cost: Option<u32>, budget: &Budget) -> Self
    where
        R: SharedRules<Move: Into<Move>>,
    {
        match opening_cost {
            None => Self::new(Search::new().par_bfs(rules, budget)),
            Some(opening) => {
                Self::new(Search::new().par_astar(rules, budget)).costing_more(opening)
            }
        }
    }

    /// For a search from the middle of a game that was made as if from the start of this level.
    #[must_use]
    pub fn without_opening(self, level: &impl Playable) -> Self {
        let opening = level.opening_cost().map_or(0, u128::from);
        Self { verdict: self.verdict.map_cost(|cost| cost.saturating_sub(opening)), ..self }
    }

    pub(super) fn costing_more(self, opening: u32) -> Self {
        Self { verdict: self.verdict.map_cost(|cost| cost + u128::from(opening)), ..self }
    }
}
