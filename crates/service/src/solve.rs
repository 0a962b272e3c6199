//! `solve`: a shortest solution, or a proof that there is none.

use kletka_core::design::{Answer, Evidence, Optimality, Question, RemainderError, Route, Want};
use kletka_search::{Budget, Limit};
use serde::{Deserialize, Serialize, Serializer};

use crate::reply::{Stop, Text, status};
use crate::{Claims, Finding, Level, Obstacle, Verb};

/// The request to solve each level.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Solve {
    /// Settle for any win where a level is too large to prove the shortest.
    pub any: bool,
    /// The moves may be left out, which can be faster.
    pub cost_only: bool,
    /// Moves that have been made. The answer is for what remains.
    pub after: Option<String>,
    /// Mechanics that the win may not use.
    pub never: Vec<String>,
}

/// What [`Solve`] found.
#[derive(Clone, Debug)]
pub struct Solution {
    /// For what remains.
    pub answer: Answer,
    /// The moves that had been made, if any were given.
    pub made: Option<Box<Route>>,
}

impl Verb for Solve {
    type Finding = Solution;

    #[inline]
    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<Solution, Obstacle> {
        Obstacle::unless(level.declines(Question::Solve))?;
        if let Some(want) = self.only_searches_for() {
            return Ok(Solution { answer: level.search(want, budget), made: None });
        }
        let optimality = if self.any { Optimality::Any } else { Optimality::Shortest };
        match level.solve_remainder(self.after.as_deref(), &self.never, optimality, budget) {
            Ok((made, answer)) => {
                Ok(Solution { answer, made: self.after.as_ref().map(|_| made.into()) })
            }
            Err(RemainderError::Moves(error)) => Err(Obstacle::BadMoves(error)),
            Err(RemainderError::Mechanic(why)) => Err(Obstacle::Unsupported(why)),
        }
    }

    #[inline]
    fn only_searches_for(&self) -> Option<Want> {
        let want = if self.cost_only { Want::Cost } else { Want::Moves };
        (self.after.is_none() && self.never.is_empty() && !self.any).then_some(want)
    }
}

impl Finding for Solution {
    #[inline]
    fn warning(&self) -> Option<&str> {
        self.answer.warning()
    }

    fn status(&self) -> &'static str {
        if self.answer.found.is_some() { "found" } else { status(&self.answer.verdict) }
    }

    #[inline]
    fn stopped_by(&self) -> Option<Limit> {
        self.answer.verdict.stopped_by().filter(|_| self.answer.found.is_none())
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AnswerJson::new(&self.answer).serialize(serializer)
    }
}

#[derive(Serialize)]
pub(crate) struct AnswerJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Text<&'a Route>>,
    #[serde(flatten)]
    stop: Option<Stop>,
    #[serde(flatten)]
    evidence: Option<&'a Evidence>,
    states: u64,
}

impl<'a> AnswerJson<'a> {
    #[inline]
    pub(crate) fn new(answer: &'a Answer) -> Self {
        let cost = answer.cost();
        let mut stop = Stop::of(&answer.verdict);
        // No limit stopped a search that settled for less than a proof.
        stop.iter_mut()
            .for_each(|stop| stop.stopped_by = stop.stopped_by.filter(|_| cost.is_none()));
        let (moves, evidence) = (cost.map(|_| Text(answer.route())), answer.evidence.as_deref());
        Self { cost, moves, stop, evidence, states: answer.states }
    }

    /// For an answer that stands, though some other work on its level was stopped.
    pub(crate) fn beside(answer: &'a Answer, stopped: &Answer) -> Self {
        let known = stopped.verdict.clone().map_cost(|at_least| answer.cost().unwrap_or(at_least));
        Self { stop: Stop::of(&known), states: stopped.states, ..Self::new(answer) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reply;
    use kletka_core::design::{ShortAnswer, ShortAnswers};
    use kletka_core::grid::Dir;
    use kletka_search::Verdict;

    #[test]
    fn short_replies_are_written_as_serde_writes_whole_ones() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (level, states, moves) =
                (rng.usize(1..usize::MAX) >> rng.u8(..32), rng.u16(..), rng.u64(..));
            let cost = rng.bool().then(|| rng.u8(..=ShortAnswer::LONGEST as u8));
            let verdict = cost.map_or(Verdict::Unsolvable, |cost| {
                let dirs = (0..cost).map(|nth| Dir::ALL[(moves >> (2 * nth)) as usize % 4]);
                Verdict::Solved { cost: cost.into(), moves: Route::from_steps(dirs.collect()) }
            });
            let outcome = Ok(Solution { answer: Answer::of(verdict, states.into()), made: None });
            let whole = serde_json::to_string(&Reply { level, title: None, par: None, outcome });
            let mut json = Vec::new();
            ShortAnswers { first: level, answers: &[Some(ShortAnswer { cost, states, moves })] }
                .write_json(&mut json);
            assert_eq!(String::from_utf8(json).unwrap(), whole.unwrap() + "\n");
        }
    }
}
