//! `solve`: a shortest solution, or a proof that there is none.

use std::fmt;

use kletka_core::design::{
    Answer, Evidence, Optimality, Question, RemainderError, Route, Want, write_number,
};
use kletka_search::{Budget, Limit, Verdict};
use serde::{Deserialize, Serialize, Serializer};

use crate::reply::{Stop, Text, status};
use crate::{Claims, Finding, Level, Obstacle, Reply, Verb};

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
        if self.after.is_none() && self.never.is_empty() && !self.any {
            let want = if self.cost_only { Want::Cost } else { Want::Moves };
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

impl Reply<Solution> {
    /// Writes its JSON, if it is of the commonest kind: finished, with no title and no evidence.
    /// Through `serde` that takes longer than solving a small level.
    #[inline]
    pub fn write_if_plain(&self, out: &mut impl fmt::Write) -> Option<fmt::Result> {
        let answer = &self.outcome.as_ref().ok()?.answer;
        let is_plain = self.title.is_none() && answer.evidence.is_none();
        (is_plain && answer.verdict.stopped_by().is_none()).then(|| {
            let mut digits = itoa::Buffer::new();
            out.write_str(r#"{"level":"#)?;
            out.write_str(digits.format(self.level))?;
            if let Verdict::Solved { cost, moves } = &answer.verdict {
                out.write_str(r#","title":null,"status":"solved","cost":"#)?;
                write_number(*cost, out)?;
                out.write_str(r#","moves":""#)?;
                moves.write_to(out)?;
                out.write_str(r#"","states":"#)?;
            } else {
                out.write_str(r#","title":null,"status":"unsolvable","states":"#)?;
            }
            out.write_str(digits.format(answer.states))?;
            out.write_str("}")
        })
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
    use kletka_core::grid::Dir;

    #[test]
    fn plain_replies_are_written_as_serde_writes_them() {
        let (mut rng, mut plain) = (fastrand::Rng::with_seed(1), 0);
        for level in 1..500 {
            let dirs = Vec::from_iter((0..rng.u8(..9)).map(|_| rng.choice(Dir::ALL).unwrap()));
            let cost = rng.u128(..) >> rng.u8(..128);
            let verdict = match rng.u8(..4) {
                0 => Verdict::Unsolvable,
                1 => Verdict::Stopped { at_least: cost, by: Limit::Time },
                2 => Verdict::Solved { cost, moves: Route::from_steps(dirs) },
                _ => Verdict::Solved { cost, moves: Route::from_runs(dirs.into_iter().zip(1..)) },
            };
            let outcome = Ok(Solution { answer: Answer::of(verdict, rng.u64(..)), made: None });
            let title = (level % 5 == 0).then(|| "\"A\"".to_owned());
            let (reply, mut json) = (Reply { level, title, par: None, outcome }, String::new());
            if reply.write_if_plain(&mut json).is_some() {
                assert_eq!(json, serde_json::to_string(&reply).unwrap());
                plain += 1;
            }
        }
        assert!(plain > 200, "{plain}");
    }
}
