//! What a level makes of the mechanics that its puzzle or game names.

use kletka_search::{Budget, Limit, Verdict};
use serde::Serialize;
use web_time::Instant;

use super::{Answer, Ask, Extra, Puzzle, Want};
use crate::grid::{names_in, quoted};

/// How the wins of a level, however long, stand to a mechanic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    /// Every win uses it.
    Needs,
    /// Some do, and some do not.
    MayUse,
    /// None does.
    CannotUse,
    /// Some win does not, and a limit kept it from being known whether any does.
    DoesNotNeed,
}

/// The level in which these mechanics may not be used.
///
/// # Errors
///
/// With a clause, if one of them has no such name.
pub fn forbid<P: Puzzle>(level: &P, names: &[impl AsRef<str>]) -> Result<P, String> {
    let names = Vec::from_iter(names.iter().flat_map(|name| names_in(name.as_ref())));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    level.forbidding(&names).ok_or_else(|| {
        let unknown = names.iter().find(|name| level.forbidding(&[name]).is_none());
        let known = match &level.mechanics()[..] {
            [] => "none is named here".to_owned(),
            all => format!(
                "the mechanics are {}",
                Vec::from_iter(all.iter().map(|it| quoted(it))).join(", ")
            ),
        };
        format!("there is no mechanic {}; {known}", quoted(unknown.unwrap_or(&"")))
    })
}

/// Finds how a level that has been solved uses one mechanic after another, within one budget's time.
pub struct Usages<'a, P> {
    level: &'a P,
    answer: &'a mut Answer,
    /// As [`Extra::WinningMoves`], once that has been asked for.
    winning_moves: Option<Result<u64, Limit>>,
    budget: &'a Budget,
    began: Instant,
    /// The states of all its searches.
    pub states: u64,
    /// The first limit that left some usage open.
    pub stopped_by: Option<Limit>,
}

impl<'a, P: Puzzle> Usages<'a, P> {
    /// The answer has a solution. It comes to name any seed that these searches depend on.
    pub fn new(
        level: &'a P,
        answer: &'a mut Answer,
        winning_moves: Option<Result<u64, Limit>>,
        budget: &'a Budget,
    ) -> Self {
        Self {
            level,
            answer,
            winning_moves,
            budget,
            began: Instant::now(),
            states: 0,
            stopped_by: None,
        }
    }

    /// `None` if the name is unknown, or a limit came before anything was known.
    pub fn of(&mut self, name: &str) -> Option<Usage> {
        let without = self.level.forbidding(&[name])?;
        if without == *self.level {
            return Some(Usage::CannotUse);
        }
        let usage = match self.solution_survives(&without) {
            Ok(true) => self.is_ever_used(&without).map_err(|by| (by, Some(Usage::DoesNotNeed))),
            Ok(false) => self.is_needed(&without).map_err(|by| (by, None)),
            Err(by) => Err((by, None)),
        };
        self.stopped_by = self.stopped_by.or(usage.err().map(|(by, _)| by));
        usage.map_or_else(|(_, known)| known, Some)
    }

    fn left(&self) -> Result<Budget, Limit> {
        self.budget.less(self.began.elapsed(), 0)
    }

    fn solution_survives(&self, without: &P) -> Result<bool, Limit> {
        let replay = without.replay(self.answer.route(), &self.left()?)?;
        Ok(replay.won && replay.illegal.is_none())
    }

    fn is_needed(&mut self, without: &P) -> Result<Usage, Limit> {
        let answer = without.search(Want::Cost, &self.left()?);
        self.note(&answer)?;
        Ok(if answer.verdict == Verdict::Unsolvable { Usage::Needs } else { Usage::MayUse })
    }

    /// Forbidding takes moves away and adds none, so the same number of moves are part of a win
    /// exactly if no win used it.
    fn is_ever_used(&mut self, without: &P) -> Result<Usage, Limit> {
        let all = self.winning_moves.unwrap_or_else(|| self.count(self.level));
        self.winning_moves = Some(all);
        Ok(if all? == self.count(without)? { Usage::CannotUse } else { Usage::MayUse })
    }

    fn count(&mut self, level: &P) -> Result<u64, Limit> {
        let analysis = level.survey(Ask::only(Extra::WinningMoves), &self.left()?);
        self.note(&analysis.answer)?;
        Ok(analysis.details.and_then(|it| it.winning_moves).unwrap_or(0))
    }

    fn note(&mut self, other: &Answer) -> Result<(), Limit> {
        self.states += other.states;
        self.answer.take_seed_of(other.evidence.as_deref());
        other.verdict.stopped_by().map_or(Ok(()), Err)
    }
}
