//! `analyze --roam` and `analyze --dot`.

use indicatif::HumanCount;
use kletka_core::design::{Traps, counted};
use kletka_service::{Explored, Finding, Grade, GraphEvents, Level, Roam};

use crate::cli::args::{Format, PackArgs};
use crate::cli::pack;
use crate::cli::present::{Space, explain, in_words, write_heading, write_unless_worded};
use crate::cli::puzzle::Invocation;
use crate::cli::report::{BAD, Failure, GOOD, Report, UNSURE};
use crate::cli::solve::abridged;

pub(super) fn roam(call: Invocation, args: &PackArgs) -> Result<Grade, Failure> {
    let space = Space::of_terminal();
    pack::stream(
        Invocation { needs_no_goal: true, ..call },
        args,
        &Roam,
        |reply, level, file, report| {
            let Some((found, level)) =
                write_unless_worded(&reply, args.format, file, report).zip(level)
            else {
                return;
            };
            match (args.format, &found.0.traps) {
                (Format::Answer, Some(traps)) => report.line(format_args!("{}", traps.dead_ends)),
                (Format::Answer, None) => report.line(format_args!("?")),
                _ => {
                    write_heading(&reply, report);
                    write_roaming(space, level, found, report);
                }
            }
        },
    )
}

fn write_roaming(space: Space, level: &dyn Level, found: &Explored, report: &mut Report) {
    let Some(Traps { reachable, dead_ends, first_trap, .. }) = &found.0.traps else {
        let limit = found.stopped_by().map(in_words).unwrap_or_default();
        return report.line(format_args!(
            "{UNSURE}Stopped{UNSURE:#} by {limit} before every state was seen."
        ));
    };
    space.draw(level, &first_trap.clone().unwrap_or_default(), None, first_trap.is_some(), report);
    let (reachable, dead_ends) = (HumanCount(*reachable), HumanCount(*dead_ends));
    match first_trap {
        None => report.line(format_args!("{GOOD}No dead ends:{GOOD:#} every reachable state leads back to the start, of {reachable} in all.")),
        Some(trap) => {
            report.line(format_args!("{BAD}Dead ends:{BAD:#} {dead_ends} of {reachable} reachable states have no way back to the start."));
            report.line(format_args!("First trap, after {}: {}", counted(trap.len(), "move"), abridged(level.route_in_words(trap))));
        }
    }
    if let Some(seed) = found.0.answer.seed() {
        report.line(format_args!("This holds for the seed {seed:?} alone."));
    }
}

pub(super) fn dot(call: Invocation, args: &PackArgs) -> Result<Grade, Failure> {
    pack::stream(call, args, &GraphEvents, |reply, _, file, report| {
        report.exit_with(reply.grade());
        let stopped_by = match &reply.outcome {
            Ok(found) => {
                let title = reply.title.clone().unwrap_or_else(|| format!("Level {}", reply.level));
                found.event_graph().iter().for_each(|graph| {
                    report.line(format_args!("{}", graph.dot(&title).trim_end()))
                });
                found.stopped_by()
            }
            Err(obstacle) => {
                explain(reply.level, obstacle, file, report);
                obstacle.stopped_by()
            }
        };
        if let Some(by) = stopped_by {
            report.remark(format_args!(
                "Level {}: {UNSURE}stopped{UNSURE:#} by {}.",
                reply.level,
                in_words(by)
            ));
        }
    })
}
