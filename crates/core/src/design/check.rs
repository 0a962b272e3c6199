//! Judging a level against what its designer demands of it.

use web_time::Instant;

use super::{Answer, Ask, Puzzle, Question, Route, Solutions, Want, forbid};
use kletka_search::{Budget, Limit, Progress, Verdict};

/// What is demanded of a level, besides that it can be won in its par.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands<'a> {
    /// Only one shortest solution.
    pub unique: bool,
    /// No way to get stuck.
    pub no_dead_ends: bool,
    /// A win under this many seeds, where the answer depends on one. The others are 0, 1, 2 and
    /// so on.
    pub seeds: usize,
    /// No win without each of these mechanics.
    pub needs: &'a [String],
}

/// A demand that a level is proven not to meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// No moves win.
    Unsolvable,
    /// It is meant to have no way to win, and the answer shows one.
    Winnable,
    /// No moves win under these other seeds.
    LosingSeeds(Vec<String>),
    /// The answer shows it: by a solution, or by a bound above the par.
    WrongPar(u64),
    /// It can be won without a mechanic that it is said to need.
    NotNeeded {
        /// Its name.
        mechanic: String,
        /// A shortest win without it.
        moves: Route,
    },
    /// Several solutions are shortest.
    NotUnique {
        /// How many.
        solutions: Solutions,
        /// Two of them.
        two: Vec<Route>,
    },
    /// A player can get stuck.
    DeadEnds {
        /// In how many states.
        dead_ends: u64,
        /// The fewest moves into one.
        first_trap: Route,
    },
}

/// What the searches of a level found.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// The level's answer.
    pub answer: Answer,
    /// The limit that left some demand undecided.
    pub stopped_by: Option<Limit>,
    /// The answer under each other seed that was tried.
    pub other_seeds: Vec<(String, Verdict<(), u128>)>,
    /// As [`Described::is_meant_unwinnable`](super::Described::is_meant_unwinnable).
    pub is_meant_unwinnable: bool,
    surveyed: Vec<Flaw>,
}

impl Demands<'_> {
    /// Why they make no sense for a level, as a clause.
    fn declined_by<G: Puzzle>(self, level: &G) -> Option<String> {
        [
            (true, Question::Solve),
            (self.no_dead_ends, Question::DeadEnds),
            (self.unique, Question::Analyze),
        ]
        .into_iter()
        .filter(|&(is_asked, _)| is_asked)
        .find_map(|(_, request)| level.declines(request))
    }

    /// Solves the level first, so that its par is judged even if a survey is too much for the budget.
    ///
    /// # Errors
    ///
    /// With a clause, if they make no sense for it.
    pub fn inspect<G: Puzzle>(self, level: &G, budget: &Budget) -> Result<Inspection, String> {
        self.declined_by(level).map_or(Ok(()), Err)?;
        let without = self.needs.iter().map(|name| forbid(level, &[name]));
        let (without, began) = (without.collect::<Result<Vec<_>, _>>()?, Instant::now());
        let mut answer = level.search(Want::Moves, budget);
        let surveyed = match answer.verdict {
            Verdict::Stopped { by, .. } => Err(by),
            Verdict::Solved { .. } if self.unique || self.no_dead_ends => budget
                .less(began.elapsed(), 0)
                .and_then(|left| self.survey(level, &mut answer, &left)),
            _ => Ok(Vec::new()),
        };
        let mut stopped_by = surveyed.as_ref().err().copied();
        let mut surveyed = surveyed.unwrap_or_default();
        let is_solved = answer.verdict.cost().is_some();
        for (name, without) in self.needs.iter().zip(&without).filter(|_| is_solved) {
            let left = budget.less(began.elapsed(), 0);
            let found = left.map_or_else(
                |by| Answer::stopped(Progress::default(), by),
                |left| without.search(Want::Moves, &left),
            );
            answer.take_seed_of(found.evidence.as_deref());
            stopped_by = stopped_by.or(found.verdict.stopped_by());
            if let Verdict::Solved { moves, .. } = found.verdict {
                surveyed.push(Flaw::NotNeeded { mechanic: name.clone(), moves });
            }
        }
        let other_seeds = self.try_other_seeds(level, &answer, began, budget);
        Ok(Inspection {
            stopped_by: stopped_by.or(other_seeds.iter().find_map(|(_, it)| it.stopped_by())),
            answer,
            other_seeds,
            is_meant_unwinnable: level.is_meant_unwinnable(),
            surveyed,
        })
    }

    /// Each has an even share of the time that is left.
    fn try_other_seeds<G: Puzzle>(
        self,
        level: &G,
        first: &Answer,
        began: Instant,
        budget: &Budget,
    ) -> Vec<(String, Verdict<(), u128>)> {
        let Some(own) = first.seed() else { return Vec::new() };
        let seeds = (0_u64..).map(|seed| seed.to_string()).filter(|seed| seed != own);
        let attempt = |(waiting, seed): (usize, String)| {
            let verdict = match budget.less(began.elapsed(), 0) {
                Ok(left) => {
                    level.under_seed(&seed)?.search(Want::Cost, &left.time_over(waiting)).verdict
                }
                Err(by) => Verdict::Stopped { at_least: 0, by },
            };
            Some((seed, verdict.map(drop)))
        };
        (1..self.seeds).rev().zip(seeds).map_while(attempt).collect()
    }

    fn survey<G: Puzzle>(
        self,
        level: &G,
        answer: &mut Answer,
        budget: &Budget,
    ) -> Result<Vec<Flaw>, Limit> {
        let list = if self.unique { 2 } else { 0 };
        let analysis = level.survey(Ask { traps: self.no_dead_ends, list, ..Ask::COUNTS }, budget);
        answer.take_seed_of(analysis.answer.evidence.as_deref());
        analysis.answer.verdict.stopped_by().map_or(Ok(()), Err)?;
        let not_unique = analysis
            .optimal_solutions
            .filter(|solutions| self.unique && solutions.to_u128() != Some(1))
            .map(|solutions| Flaw::NotUnique { solutions, two: analysis.listed });
        let dead_ends = analysis.traps.filter(|_| self.no_dead_ends).and_then(|traps| {
            Some(Flaw::DeadEnds { dead_ends: traps.dead_ends, first_trap: traps.first_trap? })
        });
        Ok(not_unique.into_iter().chain(dead_ends).collect())
    }
}

impl Inspection {
    /// The flaws of a level that claims this par.
    pub fn flaws(&self, par: Option<u64>) -> Vec<Flaw> {
        let answers = self.other_seeds.iter();
        if self.is_meant_unwinnable {
            let mut costs = answers.map(|(_, it)| it.cost()).chain([self.answer.verdict.cost()]);
            return Vec::from_iter(costs.any(|cost| cost.is_some()).then_some(Flaw::Winnable));
        }
        let own = match self.answer.verdict {
            Verdict::Unsolvable => Some(Flaw::Unsolvable),
            Verdict::Solved { cost, .. } => {
                par.filter(|&par| cost != par.into()).map(Flaw::WrongPar)
            }
            Verdict::Stopped { at_least, .. } => {
                par.filter(|&par| at_least > par.into()).map(Flaw::WrongPar)
            }
        };
        let losing = answers.filter(|(_, verdict)| *verdict == Verdict::Unsolvable);
        let losing = Vec::from_iter(losing.map(|(seed, _)| seed.clone()));
        let losing = (!losing.is_empty()).then_some(Flaw::LosingSeeds(losing));
        own.into_iter().chain(losing).chain(self.surveyed.iter().cloned()).collect()
    }
}
