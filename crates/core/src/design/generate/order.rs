//! What is asked of the generator, and what it gives back.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::Rejections;
use super::{Draft, Fillable, Symmetry};
use crate::design::saved::Fingerprint;
use crate::design::{Difficulty, Puzzle, Route};
use kletka_search::Limit;

/// A par beyond that of any level, which still leaves room for the arithmetic of penalties.
pub(super) const OUT_OF_REACH: u64 = 1 << 56;

/// The difference in difficulty that weighs as much as a move does in a par.
pub(super) const DIFFICULTY_GRAIN: u64 = 30;

/// What the levels must be like, and how hard to look for them. Start from the default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The pars to spread the levels over. With none, the par suits the size.
    pub par: Option<RangeInclusive<u64>>,
    /// The difficulties to spread them over, in place of pars. Any `par` is then only a condition.
    pub difficulty: Option<RangeInclusive<Difficulty>>,
    /// Mechanics that every win must use.
    pub needs: Vec<String>,
    /// Mechanics that no win can use.
    pub never: Vec<String>,
    /// Levels that are not to be made again.
    pub(crate) known: HashSet<Fingerprint>,
    /// Spend all the effort, and keep the levels of the highest par.
    pub hardest: bool,
    /// Exactly one shortest solution.
    pub unique: bool,
    /// No way to get stuck.
    pub no_dead_ends: bool,
    /// How many levels.
    pub count: usize,
    /// Exact numbers of cells inside the border, by the name of their kind, such as `walls`.
    pub cells: Vec<(String, usize)>,
    /// Decides every choice.
    pub seed: u64,
    /// A bound on the work that is the same on every machine. The default grows with `count`.
    pub effort: Option<u64>,
    /// How many threads to use. It does not change the levels.
    pub threads: usize,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            par: None,
            difficulty: None,
            needs: Vec::new(),
            never: Vec::new(),
            known: HashSet::new(),
            hardest: false,
            unique: false,
            no_dead_ends: false,
            count: 1,
            cells: Vec::new(),
            seed: 0,
            effort: None,
            threads: 1,
        }
    }
}

impl Order {
    /// The effort that applies.
    pub fn effort(&self) -> u64 {
        self.effort.unwrap_or((self.count as u64).saturating_mul(20).saturating_add(280))
    }

    /// The effort in the units of [`Score::work`](super::Score::work).
    pub(super) fn work(&self) -> u64 {
        self.effort().saturating_mul(1_000_000)
    }

    pub(super) fn pars(&self) -> RangeInclusive<u64> {
        self.par.clone().unwrap_or(0..=OUT_OF_REACH)
    }

    /// Keeps a level from being made.
    pub fn exclude(&mut self, level: &impl Puzzle) {
        self.known.insert(Fingerprint::of(level));
    }

    /// Whether a draft is such a level, even turned or mirrored.
    pub(super) fn excludes<P: Fillable>(&self, setting: &P::Setting, draft: &Draft) -> bool {
        let mut turns = Symmetry::all().filter(|&turn| P::is_symmetric(setting, turn));
        let image = |turn: Symmetry| Fingerprint::of(&P::build(setting, &turn.draft(draft)));
        !self.known.is_empty() && turns.any(|turn| self.known.contains(&image(turn)))
    }

    /// What the levels are spread over, if it is given. That is their *measure*: the difficulty in
    /// hundredths, or else the par.
    pub(super) fn measures(&self) -> Option<RangeInclusive<u64>> {
        let difficulty = self.difficulty.as_ref().map(|it| it.start().0.into()..=it.end().0.into());
        difficulty.or_else(|| self.par.clone())
    }

    /// The difference in measure that no one would notice.
    pub(super) fn tolerance(&self) -> u64 {
        if self.difficulty.is_some() { DIFFICULTY_GRAIN / 2 } else { 0 }
    }

    /// How far a measure is from another, beyond that.
    pub(super) fn gap(&self, measure: u64, wanted: u64) -> u64 {
        measure.abs_diff(wanted).saturating_sub(self.tolerance())
    }

    /// Whether it asks for no more than a tuned scorer knows of.
    pub(super) fn is_plain(&self) -> bool {
        self.difficulty.is_none() && self.needs.is_empty() && self.never.is_empty()
    }

    /// Refuses what makes no sense for any puzzle with this many cells.
    pub(super) fn check(&self, cells: usize) -> Result<(), OrderError> {
        let why = if !(1..=100_000).contains(&self.count) {
            "the count must be from 1 to 100,000"
        } else if self.count * cells > 1 << 26 {
            "so many levels of this size would pass 67 million cells; ask for fewer at a time"
        } else if self.pars().is_empty() {
            "a range of pars goes from the lower to the higher"
        } else if *self.pars().end() > OUT_OF_REACH {
            "that par is too high to search for"
        } else if self.difficulty.as_ref().is_some_and(RangeInclusive::is_empty) {
            "a range of difficulties goes from the lower to the higher"
        } else if self.needs.iter().any(|name| self.never.contains(name)) {
            "a mechanic cannot be both needed and never used"
        } else if self.hardest && self.difficulty.is_some() {
            "ask for a difficulty or for the highest par, not both"
        } else if self.hardest && self.par.is_some() {
            "ask for a par or for the hardest level, not both"
        } else {
            return Ok(());
        };
        Err(OrderError::Senseless(why.to_owned()))
    }
}

/// Why an order gave no levels at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// It makes no sense for this puzzle, or is past a limit.
    #[error("{0}")]
    Senseless(String),
    /// It is proved that no level meets it.
    #[error("no such level exists: {0}")]
    Impossible(String),
}

/// A level that meets an order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated<P> {
    /// The level.
    pub level: P,
    /// The cost of a shortest solution.
    pub par: u64,
    /// One shortest solution.
    pub moves: Route,
    /// Its difficulty, if one was ordered.
    pub difficulty: Option<Difficulty>,
}

/// The levels that were found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch<P> {
    /// By rising par, or difficulty if that was ordered. None is a rotation or a reflection of another.
    pub levels: Vec<Generated<P>>,
    /// Why there are fewer than were asked for, if there are.
    pub shortfall: Option<Shortfall>,
    /// What was wrong with the other drafts.
    pub rejections: Rejections,
}

/// What ended a search for levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// The effort was spent.
    Effort,
    /// The budget ran out.
    Stopped(Limit),
    /// Every filling was tried.
    NoMore,
}
