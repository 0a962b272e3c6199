//! `analyze --rules`: the rules that never fire, and each level solved without each rule.

use std::collections::BTreeMap;

use kletka_core::design::{Necessity, Question, RuleBased, Trial, Usage};
use kletka_search::{Budget, Limit, Verdict};
use serde::{Serialize, Serializer};
use web_time::Instant;

use crate::reply::{Stop, status};
use crate::solve::AnswerJson;
use crate::{Claims, Finding, Level, Obstacle, Registered, Verb};

/// The request to try each level without each rule.
#[derive(Clone, Copy, Debug)]
pub struct TryRules(pub(crate) fn(&dyn Level) -> &dyn RuleBased);

/// The request to find how the wins of each level use each rule, with the rules as they are.
#[derive(Clone, Copy, Debug)]
pub struct TraceRules(pub TryRules);

/// What [`TraceRules`] found.
#[derive(Clone, Debug)]
pub struct RulesTraced {
    /// The level's answer, and the rules that fire.
    pub firings: Necessity,
    /// Each mechanic, and each rule that is of none, with its usage where that is known.
    pub usages: Vec<(String, Option<Usage>)>,
    stopped_by: Option<Limit>,
}

impl Verb for TraceRules {
    type Finding = RulesTraced;

    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<RulesTraced, Obstacle> {
        Obstacle::unless(level.declines(Question::Analyze))?;
        let (rules, began) = (self.0.0(level), Instant::now());
        let (mut firings, mechanics) = (rules.watch_rules(budget), rules.rules_as_mechanics());
        let may_fire = |line: &usize| {
            firings.trials.iter().any(|it| it.line == *line && it.fires != Some(false))
        };
        let open = mechanics.iter().filter(|(_, lines)| lines.iter().any(may_fire));
        let (open, is_won) = (
            Vec::from_iter(open.map(|(name, _)| name.as_str())),
            firings.answer.verdict.cost().is_some(),
        );
        let (found, stopped_by) = match budget.less(began.elapsed(), 0) {
            Ok(left) if is_won => {
                level.usages(&open, &mut firings.answer, firings.unseen.map(Err), &left)
            }
            left => (vec![None; open.len()], left.err()),
        };
        let usage = |name: &str| {
            open.iter()
                .position(|&it| it == name)
                .map_or(is_won.then_some(Usage::CannotUse), |it| found[it])
        };
        let usages = mechanics.iter().map(|(name, _)| (name.clone(), usage(name))).collect();
        Ok(RulesTraced { stopped_by: firings.stopped_by().or(stopped_by), firings, usages })
    }
}

impl Finding for RulesTraced {
    fn status(&self) -> &'static str {
        status(&self.firings.answer.verdict)
    }

    fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }
}

impl Registered {
    /// The request for this puzzle's levels, if their rules can be taken out.
    pub fn try_rules(&self) -> Option<TryRules> {
        self.try_rules
    }
}

/// What [`TryRules`] found.
#[derive(Clone, Debug)]
pub struct RulesTried(pub Necessity);

impl Verb for TryRules {
    type Finding = RulesTried;

    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<RulesTried, Obstacle> {
        Obstacle::unless(level.declines(Question::Analyze))?;
        Ok(RulesTried(self.0(level).try_rules(budget)))
    }
}

impl Finding for RulesTried {
    fn status(&self) -> &'static str {
        status(&self.0.answer.verdict)
    }

    fn stopped_by(&self) -> Option<Limit> {
        self.0.stopped_by()
    }
}

impl Serialize for RulesTried {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.0.trials.iter().map(TrialJson::new).collect();
        Json { answer: AnswerJson::new(&self.0.answer), rules }.serialize(serializer)
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    answer: AnswerJson<'a>,
    rules: Vec<TrialJson<'a>>,
}

#[derive(Serialize)]
struct TrialJson<'a> {
    line: usize,
    text: &'a str,
    fires: Option<bool>,
    without: Without,
    wins_real_game: Option<bool>,
}

#[derive(Serialize)]
struct Without {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(flatten)]
    stop: Option<Stop>,
}

impl<'a> TrialJson<'a> {
    fn new(trial: &'a Trial) -> Self {
        let Trial { line, ref text, fires, ref without, wins_real_game } = *trial;
        let moves = match without {
            Verdict::Solved { moves, .. } => Some(moves.to_string()),
            _ => None,
        };
        let without = Without {
            status: status(without),
            cost: without.cost(),
            moves,
            stop: Stop::of(without),
        };
        Self { line, text, fires, without, wins_real_game }
    }
}

/// What all the levels so far have made of the rules. As JSON, it is the last line of a report.
#[derive(Clone, Debug, Default)]
pub struct RuleTally {
    /// How many levels were searched.
    pub levels: usize,
    /// Whether some level was not.
    pub has_gaps: bool,
    /// What kept some reachable states from being seen.
    pub unseen: Option<Limit>,
    /// The seed that was followed, if others may fire more rules.
    pub seed: Option<String>,
    /// The text of each line, and whether it has fired.
    lines: BTreeMap<usize, (String, bool)>,
}

impl RuleTally {
    /// Counts a level, by what was found of it if it could be searched.
    pub fn add(&mut self, found: Option<&Necessity>) {
        let Some(found) = found else { return self.has_gaps = true };
        self.levels += 1;
        self.unseen = self.unseen.or(found.unseen);
        if found.is_seeded {
            self.seed = found.answer.seed().map(str::to_owned);
        }
        for Trial { line, text, fires, .. } in &found.trials {
            let (_, has_fired) = self.lines.entry(*line).or_insert_with(|| (text.clone(), false));
            *has_fired |= *fires == Some(true);
        }
    }

    /// The number and text of each line that was not seen to fire.
    pub fn never_fired(&self) -> impl Iterator<Item = (usize, &str)> {
        let idle = self.lines.iter().filter(|(_, (_, has_fired))| !has_fired);
        idle.map(|(&line, (text, _))| (line, text.as_str()))
    }
}

impl Serialize for RuleTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            line: usize,
            text: &'a str,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            never_fired: Vec<Line<'a>>,
            proved: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            seed: Option<&'a str>,
        }
        let never_fired =
            Vec::from_iter(self.never_fired().map(|(line, text)| Line { line, text }));
        let seed = self.seed.as_deref().filter(|_| !never_fired.is_empty());
        let is_whole = !self.has_gaps && self.unseen.is_none() && seed.is_none();
        Json { proved: never_fired.is_empty() || is_whole, never_fired, seed }.serialize(serializer)
    }
}
