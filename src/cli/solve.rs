//! `solve`.

use std::fmt::Write;

use clap::Args;
use indicatif::HumanCount;
use kletka_core::design::{Answer, Route, counted};
use kletka_core::grid::quoted;
use kletka_search::Verdict;
use kletka_service::{Grade, Level, Solution, Solve};

use super::args::{Format, PackArgs};
use super::pack::{self, Until};
use super::present::{Space, in_words, write_heading, write_unless_worded};
use super::puzzle::{Invocation, parsed};
use super::report::{BAD, FAINT, Failure, GOOD, Report, UNSURE};

#[derive(Args, Debug)]
pub(super) struct SolveArgs {
    /// Where a level is too large to prove, give the best win found by the limit or by Ctrl-C
    #[arg(long)]
    any: bool,
    /// Solve what remains after these moves
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// Find the shortest win that never uses these mechanics
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    never: Vec<String>,
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let (args, SolveArgs { any, after, never }): (PackArgs, _) =
        (parsed(call.matches)?, parsed(call.matches)?);
    let (format, space) = (args.format, Space::of_terminal());
    let solve = Solve { any, cost_only: format == Format::Answer, after, never };
    let until = if any { Until::Interrupt } else { Until::ReaderLeaves };
    pack::stream_until(until, call, &args, &solve, |reply, level, file, report| {
        match write_unless_worded(&reply, format, file, report).zip(level) {
            // The original problem's form of answer tells a whole route.
            Some((Solution { answer, made: Some(_) }, _))
                if format == Format::Answer && answer.verdict.stopped_by().is_none() =>
            {
                report.line(format_args!("{}", answer.cost().map_or(-1, |cost| cost as i128)));
            }
            Some((Solution { answer, .. }, level)) if format == Format::Answer => {
                write_bare(level, answer, report)
            }
            Some((Solution { answer, made }, level)) => {
                write_heading(&reply, report);
                let Some(made) = made else {
                    space.draw(level, answer.route(), answer.evidence.as_deref(), false, report);
                    write_conditions(None, &solve.never, report);
                    return write_in_words(
                        reply.par.filter(|_| solve.never.is_empty()),
                        level,
                        answer,
                        report,
                    );
                };
                space.draw_scene(level, || level.picture_onward(made, answer.route()), report);
                write_conditions(Some(made), &solve.never, report);
                write_answer(level, answer, &answer.route().to_string(), report);
            }
            None => {}
        }
    })
}

/// Says what the answer is to, if not the whole level.
fn write_conditions(made: Option<&Route>, never: &[String], report: &mut Report) {
    let names = Vec::from_iter(never.iter().map(|name| quoted(name))).join(" or ");
    match made.map(|made| counted(made.len(), "move")) {
        Some(made) if never.is_empty() => report.line(format_args!("What remains after {made}:")),
        Some(made) => report.line(format_args!("What remains after {made}, without {names}:")),
        None if never.is_empty() => {}
        None => report.line(format_args!("Without {names}:")),
    }
}

#[inline]
pub(super) fn write_bare(level: &dyn Level, answer: &Answer, report: &mut Report) {
    if let Some(cost) = answer.found.as_ref().and(answer.cost()) {
        return report.line(format_args!("<={cost}"));
    } else if answer.verdict.stopped_by().is_some() {
        return report.line(format_args!("?"));
    }
    let _ = level.write_answer(answer, report).and_then(|()| report.write_char('\n'));
}

pub(super) fn write_in_words(
    par: Option<u64>,
    level: &dyn Level,
    answer: &Answer,
    report: &mut Report,
) {
    write_answer(level, answer, &level.route_in_words(answer.route()), report);
    if let Some(par) = par
        && answer.verdict.stopped_by().is_none()
        && answer.verdict.cost() != Some(par.into())
    {
        report.line(format_args!("{UNSURE}Note:{UNSURE:#} the file says that par is {par}."));
    }
}

fn write_answer(level: &dyn Level, answer: &Answer, moves: &str, report: &mut Report) {
    let plural = if answer.states == 1 { "" } else { "s" };
    let states = match answer.states {
        0 => String::new(),
        _ => format!(" {FAINT}({} state{plural}){FAINT:#}", HumanCount(answer.states)),
    };
    match answer.verdict {
        Verdict::Solved { cost, .. } => {
            let cost = level.cost_in_words(cost);
            report.line(format_args!("{GOOD}Solved:{GOOD:#} {cost}, and no solution does better.{states}"));
            report.line(format_args!("Moves: {}", abridged(moves.to_owned())));
        }
        Verdict::Unsolvable => {
            report.line(format_args!("{BAD}Unsolvable:{BAD:#} no sequence of moves wins.{states}"));
        }
        Verdict::Stopped { at_least, .. } if let Some(cost) = answer.cost() => {
            let [cost, at_least] = [cost, at_least].map(|cost| level.cost_in_words(cost));
            report.line(format_args!(
                "{UNSURE}Found:{UNSURE:#} a win in {cost}, not known to be shortest. The shortest takes at least {at_least}.{states}"
            ));
            report.line(format_args!("Moves: {}", abridged(moves.to_owned())));
        }
        Verdict::Stopped { at_least, by } => report.line(format_args!(
            "{UNSURE}Stopped{UNSURE:#} by {}: a solution, if there is one, takes at least {}.{states}",
            in_words(by),
            level.cost_in_words(at_least),
        )),
    }
    if let Some(evidence) = answer.evidence.as_ref().filter(|it| !it.words.is_empty()) {
        report.line(format_args!("{}", evidence.words));
        if let Some((_, _, route)) = &evidence.rival {
            report.line(format_args!("Its moves: {}", abridged(route.to_string())));
        }
    }
}

/// A route cut to about a screenful.
pub(super) fn abridged(mut route: String) -> String {
    const LONGEST: usize = 2000;
    if route.is_empty() {
        route.push_str("none needed");
    } else if route.len() > LONGEST {
        route.truncate(route.floor_char_boundary(LONGEST));
        route.push_str("… (--format json gives them all)");
    }
    route
}
