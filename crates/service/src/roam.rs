//! `analyze --roam` and `analyze --dot`: the surveys that ask for one thing in place of the counts.

use kletka_core::design::{Analysis, Ask, EventGraph, Extra, MOST_AREAS, Question};
use kletka_search::{Budget, Limit};
use serde::{Serialize, Serializer};

use crate::analyze::Traps;
use crate::reply::Stop;
use crate::{Claims, Finding, Level, Obstacle, Verb};

/// The request to find where a player can no longer get back to the start. Its levels may be read
/// with the option [`NO_GOAL`](kletka_core::grid::NO_GOAL).
#[derive(Clone, Copy, Debug)]
pub struct Roam;

/// The request for each level's graph of events.
#[derive(Clone, Copy, Debug)]
pub struct GraphEvents;

/// What [`Roam`] or [`GraphEvents`] found.
#[derive(Clone, Debug)]
pub struct Explored(pub Analysis);

fn explore(level: &dyn Level, ask: Ask, budget: &Budget) -> Result<Explored, Obstacle> {
    Obstacle::unless(level.declines(Question::DeadEnds))?;
    Ok(Explored(level.survey(ask, budget)))
}

impl Verb for Roam {
    type Finding = Explored;

    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<Explored, Obstacle> {
        explore(level, Ask { extra: Extra::Roaming, ..Ask::COUNTS }, budget)
    }
}

impl Verb for GraphEvents {
    type Finding = Explored;

    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<Explored, Obstacle> {
        let found = explore(level, Ask::only(Extra::EventGraph), budget)?;
        let is_too_large = found.stopped_by().is_none() && found.event_graph().is_none();
        Obstacle::unless(
            is_too_large.then(|| format!("its graph of events has more than {MOST_AREAS} nodes")),
        )?;
        Ok(found)
    }
}

impl Explored {
    /// The graph of events, if it was asked for and no limit came first.
    pub fn event_graph(&self) -> Option<&EventGraph> {
        self.0.details.as_ref()?.event_graph.as_ref()
    }
}

impl Finding for Explored {
    fn status(&self) -> &'static str {
        if self.stopped_by().is_some() { "stopped" } else { "explored" }
    }

    fn stopped_by(&self) -> Option<Limit> {
        self.0.answer.verdict.stopped_by()
    }
}

impl Serialize for Explored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            traps: Option<Traps<'a>>,
            #[serde(flatten)]
            stop: Option<Stop>,
            #[serde(skip_serializing_if = "Option::is_none")]
            seed: Option<&'a str>,
            states: u64,
        }
        let answer = &self.0.answer;
        Json {
            traps: Traps::of(&self.0),
            stop: Stop::of(&answer.verdict),
            seed: answer.seed(),
            states: answer.states,
        }
        .serialize(serializer)
    }
}
