//! A check as JSON.

use kletka_core::design::saved::{Change, Record, Standing};
use kletka_core::design::{Flaw, Route};
use kletka_search::Verdict;
use serde::{Serialize, Serializer};

use super::{CheckedLevel, Inspected, MissingLevel};
use crate::reply::{Text, status};
use crate::{Grade, Obstacle, limit_name};

#[derive(Default, Serialize)]
struct Json<'a> {
    file: &'a str,
    level: Option<usize>,
    title: Option<&'a str>,
    status: &'static str,
    passed: bool,
    faults: Vec<Fault<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Text<&'a Route>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_seeds: Vec<UnderSeed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<&'a str>,
    #[serde(flatten)]
    error: Option<&'a Obstacle>,
    #[serde(rename = "error", skip_serializing_if = "Option::is_none")]
    unsupported: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    was: Option<Was<'a>>,
}

#[derive(Serialize)]
struct UnderSeed<'a> {
    seed: &'a str,
    status: &'static str,
    cost: Option<u128>,
}

#[derive(Serialize)]
struct Was<'a> {
    level: usize,
    title: Option<&'a str>,
    status: &'static str,
    cost: Option<u128>,
}

impl<'a> Was<'a> {
    fn new(record: &'a Record) -> Self {
        let (status, cost) = match record.standing {
            Standing::Cost(cost) => ("solved", Some(cost)),
            Standing::Unsolvable => ("unsolvable", None),
            Standing::Unknown => ("stopped", None),
        };
        Self { level: record.number, title: record.title.as_deref(), status, cost }
    }
}

/// The fields are in the order of the alphabet.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Fault<'a> {
    Unsolvable { fault: &'static str },
    Winnable { fault: &'static str, moves: Option<Text<&'a Route>> },
    LosingSeeds { fault: &'static str, seeds: &'a [String] },
    WrongPar { fault: &'static str, moves: Option<Text<&'a Route>>, par: u64 },
    NotNeeded { fault: &'static str, mechanic: &'a str, moves: Text<&'a Route> },
    NotUnique { fault: &'static str, optimal_solutions: String, solutions: Vec<Text<&'a Route>> },
    DeadEnds { dead_ends: u64, fault: &'static str, first_trap: Text<&'a Route> },
}

impl<'a> Fault<'a> {
    pub(crate) fn new(flaw: &'a Flaw, solution: Option<&'a Route>) -> Self {
        match flaw {
            Flaw::Unsolvable => Self::Unsolvable { fault: "unsolvable" },
            Flaw::Winnable => Self::Winnable { fault: "winnable", moves: solution.map(Text) },
            Flaw::LosingSeeds(seeds) => Self::LosingSeeds { fault: "losing_seeds", seeds },
            &Flaw::WrongPar(par) => {
                Self::WrongPar { fault: "wrong_par", moves: solution.map(Text), par }
            }
            Flaw::NotNeeded { mechanic, moves } => {
                Self::NotNeeded { fault: "not_needed", mechanic, moves: Text(moves) }
            }
            Flaw::NotUnique { solutions, two } => Self::NotUnique {
                fault: "not_unique",
                optimal_solutions: solutions.to_string(),
                solutions: two.iter().map(Text).collect(),
            },
            &Flaw::DeadEnds { dead_ends, ref first_trap } => {
                Self::DeadEnds { dead_ends, fault: "dead_ends", first_trap: Text(first_trap) }
            }
        }
    }
}

impl Serialize for CheckedLevel<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = Json {
            file: self.file,
            level: Some(self.record.number),
            title: self.record.title.as_deref(),
            status: self.status(),
            passed: self.grade() == Grade::Answered,
            stopped_by: self.stopped_by().map(limit_name),
            change: self.change.map(name_of),
            was: self.earlier.map(Was::new),
            ..Json::default()
        };
        match self.reply.outcome.as_ref().map(|checked| &checked.inspected) {
            Ok(Ok(Inspected { inspection, flaws })) => {
                let verdict = &inspection.answer.verdict;
                let solution = verdict.cost().map(|_| inspection.answer.route());
                (json.par, json.cost, json.moves) =
                    (self.reply.par, verdict.cost(), solution.map(Text));
                json.faults = flaws.iter().map(|flaw| Fault::new(flaw, solution)).collect();
                json.seed = inspection.answer.seed();
                json.warning = inspection.answer.warning();
                let other_seeds = inspection.other_seeds.iter();
                json.other_seeds = other_seeds
                    .map(|(seed, it)| UnderSeed { seed, status: status(it), cost: it.cost() })
                    .collect();
                json.at_least = match verdict {
                    Verdict::Stopped { at_least, .. } => Some(*at_least),
                    _ => inspection.stopped_by.and(verdict.cost()),
                };
            }
            Ok(Err(why)) => json.unsupported = Some(why),
            Err(_) if json.stopped_by.is_some() => json.at_least = Some(0),
            Err(obstacle) => json.error = Some(obstacle),
        }
        json.serialize(serializer)
    }
}

impl Serialize for MissingLevel<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            file: self.file,
            title: self.record.title.as_deref(),
            status: "missing",
            passed: true,
            change: Some("missing"),
            was: Some(Was::new(self.record)),
            ..Json::default()
        };
        json.serialize(serializer)
    }
}

fn name_of(change: Change) -> &'static str {
    match change {
        Change::Same => "same",
        Change::Broke => "broke",
        Change::Shorter => "shorter",
        Change::Longer => "longer",
        Change::Unknown => "unknown",
        Change::Fixed => "fixed",
        Change::Settled => "known",
        Change::OtherSeed => "other_seed",
        Change::New => "new",
    }
}
