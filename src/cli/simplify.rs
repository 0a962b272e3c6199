//! `simplify`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use kletka_core::design::{Flaw, counted};
use kletka_core::grid::{names_in, quoted};
use kletka_service::{Finding, Grade, Reply, Simplify, SmallerLevel};

use super::args::{Format, PackArgs};
use super::input::Input;
use super::present::{explain, in_words, write_obstacle};
use super::puzzle::{Invocation, parsed};
use super::report::{Failure, Report, UNSURE};
use crate::output::Output;

#[derive(Args, Debug)]
pub(super) struct SimplifyArgs {
    /// Keep to only one shortest solution
    #[arg(long)]
    unique: bool,
    /// Keep it impossible to get stuck
    #[arg(long)]
    no_dead_ends: bool,
    /// Keep these mechanics needed, beside those that a level claims
    #[arg(long, value_name = "NAME")]
    needs: Vec<String>,
    /// Write the levels to this file
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let (args, SimplifyArgs { unique, no_dead_ends, needs, output }): (PackArgs, _) =
        (parsed(call.matches)?, parsed(call.matches)?);
    let output = Output::for_text(output.as_deref(), [args.file.as_deref()])?;
    let (input, limits) = (Input::open(args.file.as_deref())?, args.limits.for_service());
    let (file, request) =
        (input.name.clone(), Simplify { unique, no_dead_ends, needs: names_in(&needs.join(",")) });
    let smaller = call.puzzle.simplifier.simplify(
        call.levels_in(input, args.level, &limits)?,
        &request,
        &limits,
    )?;
    let (mut report, mut lines) = (Report::default(), Report::default());
    smaller.notices.iter().for_each(|notice| report.notice(&file, notice));
    for reply in &smaller.levels {
        report.exit_with(reply.grade());
        match (&reply.outcome, args.format) {
            (Ok(_), Format::Json) => lines.json(reply),
            (Ok(level), Format::Answer) => lines.line(format_args!("{}", level.text)),
            (Ok(level), Format::Human) => tell(reply, level, &mut report),
            (Err(obstacle), Format::Human) => explain(reply.level, obstacle, &file, &mut report),
            (Err(obstacle), format) => write_obstacle(reply, obstacle, format, &file, &mut lines),
        }
    }
    if smaller.text.is_none() && (output.is_some() || args.format == Format::Human) {
        report.remark(format_args!("Nothing is written, since a level would be missing from it."));
    }
    let grade = report.print(false)?;
    match (output, smaller.text) {
        (Some(output), Some(text)) => output.write(text.as_bytes())?,
        (None, Some(text)) if args.format == Format::Human => lines = Report::of(text),
        _ => {}
    }
    Ok(grade.max(lines.print(false)?))
}

/// Says on standard error what became of a level.
fn tell<F>(reply: &Reply<F>, level: &SmallerLevel, report: &mut Report) {
    let [before, after] = level.sizes.map(|(width, height)| format!("{width}×{height}"));
    let what = match level.inspected.flaws.first() {
        Some(Flaw::NotNeeded { mechanic, .. }) => {
            format!("is left as it is, since it does not need {}", quoted(mechanic))
        }
        Some(Flaw::NotUnique { .. }) => {
            "is left as it is, since it has several shortest solutions".to_owned()
        }
        Some(Flaw::DeadEnds { .. }) => "is left as it is, since it has dead ends".to_owned(),
        Some(_) => "is left as it is, since it has no par to keep".to_owned(),
        None if before == after => {
            format!("has {} emptied", counted(level.emptied as u128, "cell"))
        }
        None => format!(
            "is cut from {before} to {after}, with {} emptied",
            counted(level.emptied as u128, "cell")
        ),
    };
    let stop =
        level.stopped_by().map(|by| format!("; {UNSURE}stopped{UNSURE:#} by {}", in_words(by)));
    report.remark(format_args!("Level {} {what}{}.", reply.level, stop.unwrap_or_default()));
}
