//! `solve`.

use std::fmt::Write;

use indicatif::HumanCount;
use serde::Serialize;

use super::args::Format;
use super::pipeline::Verb;
use super::puzzle::{Head, Presentation, Stop, flag_of, status, write_heading};
use super::report::{BAD, Exit, FAINT, GOOD, Report, UNSURE};
use crate::design::{Answer, Evidence, Puzzle, Route, Want};
use crate::grid::Entry;
use crate::search::{Budget, Limit, Verdict};

pub(super) struct Solve(pub(super) Presentation);

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    head: Head<'a>,
    #[serde(flatten)]
    solution: Option<Solution<'a>>,
    #[serde(flatten)]
    stop: Option<Stop>,
    #[serde(flatten)]
    evidence: Option<&'a Evidence>,
    states: u64,
}

#[derive(Serialize)]
struct Solution<'a> {
    cost: u128,
    #[serde(serialize_with = "as_text")]
    moves: &'a Route,
}

/// Straight into the output, since a route may be many megabytes long.
fn as_text<S: serde::Serializer>(route: &Route, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(route)
}

impl<P: Puzzle> Verb<P> for Solve {
    type Finding = Answer;

    #[inline]
    fn run(&self, level: &P, budget: &Budget) -> Answer {
        level.search(if self.0.format == Format::Answer { Want::Cost } else { Want::Moves }, budget)
    }

    fn stopped_by(answer: &Answer) -> Option<Limit> {
        answer.verdict.stopped_by()
    }

    fn write(&self, entry: &Entry<P>, level: &P, answer: Answer, report: &mut Report) {
        let stop = Stop::of(&answer.verdict);
        if stop.is_some() {
            report.exit_with(Exit::Stopped);
        }
        match self.0.format {
            Format::Answer if stop.is_some() => report.line(format_args!("?")),
            Format::Answer => {
                let _ = level.write_answer(&answer, report).and_then(|()| report.write_char('\n'));
            }
            Format::Json => {
                let solution = match &answer.verdict {
                    Verdict::Solved { cost, moves } => Some(Solution { cost: *cost, moves }),
                    _ => None,
                };
                report.json(&Json {
                    head: Head::new(entry, status(&answer.verdict)),
                    solution,
                    stop,
                    evidence: answer.evidence.as_deref(),
                    states: answer.states,
                });
            }
            Format::Human => self.write_in_words(entry, level, &answer, report),
        }
    }
}

impl Solve {
    fn write_in_words<P: Puzzle>(
        &self,
        entry: &Entry<P>,
        level: &P,
        answer: &Answer,
        report: &mut Report,
    ) {
        write_heading(entry, report);
        let no_moves = Route::default();
        let route =
            if let Verdict::Solved { moves, .. } = &answer.verdict { moves } else { &no_moves };
        self.0.draw(level, route, answer.evidence.as_deref(), false, report);
        let plural = if answer.states == 1 { "" } else { "s" };
        let states = match answer.states {
            0 => String::new(),
            _ => format!(" {FAINT}({} state{plural}){FAINT:#}", HumanCount(answer.states)),
        };
        match answer.verdict {
            Verdict::Solved { cost, .. } => {
                let cost = level.cost_in_words(cost);
                report.line(format_args!("{GOOD}Solved:{GOOD:#} {cost}, and no solution does better.{states}"));
                report.line(format_args!("Moves: {}", abridged(level.route_in_words(route))));
            }
            Verdict::Unsolvable => {
                report.line(format_args!("{BAD}Unsolvable:{BAD:#} no sequence of moves wins.{states}"));
            }
            Verdict::Stopped { at_least, by } => report.line(format_args!(
                "{UNSURE}Stopped{UNSURE:#} by --{}: a solution, if there is one, takes at least {}.{states}",
                flag_of(by),
                level.cost_in_words(at_least),
            )),
        }
        if let Some(evidence) = &answer.evidence {
            report.line(format_args!("{}", evidence.words));
            if let Some((_, _, route)) = &evidence.rival {
                report.line(format_args!("Its moves: {}", abridged(route.to_string())));
            }
        }
        if let Some(par) = entry.par
            && answer.verdict.stopped_by().is_none()
            && answer.verdict.cost() != Some(par.into())
        {
            report.line(format_args!("{UNSURE}Note:{UNSURE:#} the file says that par is {par}."));
        }
    }
}

/// A route cut to about a screenful.
fn abridged(mut route: String) -> String {
    const LONGEST: usize = 2000;
    if route.is_empty() {
        route.push_str("none needed");
    } else if route.len() > LONGEST {
        route.truncate(route.floor_char_boundary(LONGEST));
        route.push_str("… (--format json gives them all)");
    }
    route
}
