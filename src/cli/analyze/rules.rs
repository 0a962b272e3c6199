//! `puzzlescript analyze --rules`.

use std::sync::Mutex;

use clap::{Arg, ArgAction};
use kletka_core::design::{Necessity, Trial, Usage};
use kletka_search::Verdict;
use kletka_service::{
    Finding, Grade, Level, RuleTally, RulesTraced, RulesTried, TraceRules, TryRules,
};

use super::mechanics::Mechanics;

use crate::cli::args::{Format, PackArgs};
use crate::cli::pack;
use crate::cli::present::{in_words, write_obstacle, write_unless_worded};
use crate::cli::puzzle::Invocation;
use crate::cli::report::{FAINT, Failure, Report, STRONG, UNSURE, printable};

pub(super) const FLAG: &str = "rules";

pub(super) fn flag() -> Arg {
    let flag = Arg::new(FLAG).long(FLAG).action(ArgAction::SetTrue).help_heading(None);
    let flag = flag.help(
        "Find which rules each level needs, may use or cannot use, and those that never fire",
    );
    flag.conflicts_with_all(["solutions", "redundant", "map", "table", "roam", "dot", "brief"])
}

pub(super) fn run(call: Invocation, args: &PackArgs, request: TryRules) -> Result<Grade, Failure> {
    if args.format == Format::Answer {
        return Err(Failure::new("--format answer has no room for --rules; use human or json"));
    }
    let (tally, mechanics) = (Mutex::new(RuleTally::default()), Mechanics::default());
    let count = |found: Option<&Necessity>| tally.lock().expect("no worker panics").add(found);
    let grade = if args.format == Format::Json {
        pack::stream(call, args, &request, |reply, _, file, report| {
            count(reply.outcome.as_ref().ok().map(|RulesTried(found)| found));
            write_unless_worded(&reply, Format::Json, file, report);
        })
    } else {
        pack::stream(call, args, &TraceRules(request), |reply, level, file, report| {
            count(reply.outcome.as_ref().ok().map(|found| &found.firings));
            match reply.outcome.as_ref().map(|found| (found, level)) {
                Ok((found, Some(level))) => {
                    report.exit_with(found.grade());
                    report.line(format_args!("Level {}: {}", reply.level, summary(level, found)));
                    mechanics.add(reply.level, &labelled(found));
                }
                Ok((_, None)) => {}
                Err(obstacle) => write_obstacle(&reply, obstacle, args.format, file, report),
            }
        })
    }?;
    let (tally, mut report) = (tally.into_inner().expect("no worker panics"), Report::default());
    match args.format {
        _ if tally.levels == 0 => {}
        Format::Json => report.json(&tally),
        _ => {
            mechanics.write(1, &mut report);
            write_tally(&tally, args.level.is_some(), &mut report);
        }
    }
    report.print(args.format == Format::Human)?;
    Ok(grade)
}

fn summary(level: &dyn Level, found: &RulesTraced) -> String {
    let answer = &found.firings.answer;
    let mut words = match answer.verdict {
        Verdict::Solved { cost, .. } => level.cost_in_words(cost),
        Verdict::Unsolvable => "unsolvable".to_owned(),
        Verdict::Stopped { at_least, .. } => format!("at least {}", level.cost_in_words(at_least)),
    };
    words.extend(answer.seed().map(|seed| format!(" under the seed {seed:?}")));
    words.extend(
        found.stopped_by().map(|by| format!("; {UNSURE}stopped{UNSURE:#} by {}", in_words(by))),
    );
    words
}

/// The usages, with the text of its line after the name of a rule that has no other.
fn labelled(found: &RulesTraced) -> Vec<(String, Option<Usage>)> {
    let label = |name: &String| match found
        .firings
        .trials
        .iter()
        .find(|it| *name == format!("line {}", it.line))
    {
        Some(Trial { line, text, .. }) => {
            format!("{line:>4} {}", Vec::from_iter(text.split_whitespace()).join(" "))
        }
        None => name.clone(),
    };
    found.usages.iter().map(|(name, usage)| (label(name), *usage)).collect()
}

fn write_rule(line: usize, text: &str, report: &mut Report) {
    report.line(format_args!("{FAINT}{line:>5}{FAINT:#}  {}", printable(text)));
}

fn write_tally(tally: &RuleTally, is_of_one_level: bool, report: &mut Report) {
    let scope = if is_of_one_level { "this level" } else { "any level" };
    let heading = match tally.unseen {
        _ if tally.never_fired().next().is_none() => "Every rule fires.".to_owned(),
        Some(by) => format!("Not seen to fire before {} stopped a search:", in_words(by)),
        None if let Some(seed) = &tally.seed => {
            format!("Not seen to fire under the seed {seed:?}:")
        }
        None if tally.has_gaps => "Never fired in the levels that could be searched:".to_owned(),
        None => format!("Never fired in any state of {scope}:"),
    };
    report.line(format_args!("\n{STRONG}{heading}{STRONG:#}"));
    tally.never_fired().for_each(|(line, text)| write_rule(line, text, report));
}
