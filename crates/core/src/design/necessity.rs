//! Which of a game's rules a level uses, and which it could do without.

use kletka_search::{Budget, Limit, Verdict};

use super::{Answer, Route};

/// A level whose rules are lines of a text, and can be taken out one at a time.
pub trait RuleBased {
    /// Solves it without each rule. The searches share the budget's time.
    fn try_rules(&self, budget: &Budget) -> Necessity;

    /// Solves it, and finds only which rules ever fire. A trial's `without` then means nothing.
    fn watch_rules(&self, budget: &Budget) -> Necessity;

    /// Each of its mechanics with the lines of its rules, and each other rule as a mechanic of its own.
    fn rules_as_mechanics(&self) -> Vec<(String, Vec<usize>)>;
}

/// What a level makes of the rules of its game.
#[derive(Clone, Debug)]
pub struct Necessity {
    /// With every rule.
    pub answer: Answer,
    /// In the order of their lines.
    pub trials: Vec<Trial>,
    /// What kept some reachable states from being seen.
    pub unseen: Option<Limit>,
    /// Whether a rule that did not fire may do so under another seed.
    pub is_seeded: bool,
}

/// A level without the rules of one line.
#[derive(Clone, Debug)]
pub struct Trial {
    /// From 1.
    pub line: usize,
    /// What the line says.
    pub text: String,
    /// `None` if it had not when the search stopped.
    pub fires: Option<bool>,
    /// The answer without it.
    pub without: Verdict<Route, u128>,
    /// Whether the solution without it, if there is one, also wins with every rule.
    pub wins_real_game: Option<bool>,
}

impl Necessity {
    /// The limit that left something undecided.
    pub fn stopped_by(&self) -> Option<Limit> {
        let verdicts = self.trials.iter().map(|trial| &trial.without);
        let is_open = self.trials.iter().any(|trial| trial.fires.is_none());
        let stopped = verdicts.chain([&self.answer.verdict]).find_map(Verdict::stopped_by);
        stopped.or(self.unseen.filter(|_| is_open))
    }
}
