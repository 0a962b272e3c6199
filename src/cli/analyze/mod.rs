//! `analyze`.

mod curve;
mod explore;
mod mechanics;
mod rules;
mod words;

use clap::{Args, Command};
use kletka_service::{Analyze, Grade, Registered};

use super::args::{Format, PackArgs};
use super::pack;
use super::present::{Space, write_unless_worded};
use super::puzzle::{Invocation, pack_flags, parsed};
use super::report::Failure;
use super::solve::write_bare;
use curve::Curve;
use mechanics::Mechanics;

const MOST_LISTED: i64 = Analyze::MOST_SOLUTIONS as i64;

#[derive(Args, Debug)]
pub(super) struct AnalyzeArgs {
    /// Leave out events, luck, difficulty and mechanics, which can take longer than the counts
    #[arg(long)]
    brief: bool,
    /// List up to this many shortest solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_LISTED))]
    solutions: Option<u32>,

    /// Find the cells whose removal leaves the par as it is, at one search each
    #[arg(long)]
    redundant: bool,

    /// Add each cell's distance to the goal to the JSON, and the dead and the untouched cells
    #[arg(long)]
    map: bool,

    /// Print only the table of the pack's levels
    #[arg(long, conflicts_with_all = ["solutions", "redundant", "map"])]
    table: bool,
    /// For a place with no goal: find where the player can no longer get back to the start
    #[arg(long, conflicts_with_all = ["solutions", "redundant", "map", "table"])]
    roam: bool,
    /// Print the graph of events, in Graphviz's DOT
    #[arg(long, conflicts_with_all = ["solutions", "redundant", "map", "table", "roam", "format"])]
    dot: bool,
}

pub(super) fn flags(command: Command, puzzle: &Registered) -> Command {
    pack_flags::<AnalyzeArgs>(command, puzzle).args(puzzle.try_rules().map(|_| rules::flag()))
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let (args, own): (PackArgs, AnalyzeArgs) = (parsed(call.matches)?, parsed(call.matches)?);
    if let Some(request) = call.puzzle.try_rules().filter(|_| call.matches.get_flag(rules::FLAG)) {
        return rules::run(call, &args, request);
    }
    if own.roam {
        return explore::roam(call, &args);
    } else if own.dot {
        return explore::dot(call, &args);
    } else if own.table && args.format != Format::Human {
        return Err(Failure::new("--table is for reading; --format json has all its figures"));
    } else if args.format == Format::Answer && (own.solutions.is_some() || own.redundant || own.map)
    {
        return Err(Failure::new(
            "--format answer has no room for --solutions, --redundant or --map; use human or json",
        ));
    }
    let AnalyzeArgs { brief, solutions, redundant, map, table, .. } = own;
    let (brief, mechanics) = (brief || args.format == Format::Answer, Mechanics::default());
    let (format, space, curve) = (args.format, Space::of_terminal(), Curve::default());
    let is_drawn = format == Format::Human && !table;
    let map_up_to = if is_drawn { space.board() } else { (0, 0) };
    let analyze =
        Analyze { brief, solutions, redundant, map: map && format != Format::Human, map_up_to };
    let grade = pack::stream(call, &args, &analyze, |reply, level, file, report| {
        let Some((found, level)) = write_unless_worded(&reply, format, file, report).zip(level)
        else {
            return;
        };
        if format == Format::Answer {
            return write_bare(level, &found.best().answer, report);
        }
        curve.add(&reply, found);
        mechanics.add(reply.level, &found.mechanics);
        if is_drawn {
            words::write(space, &reply, level, found, report);
        }
    })?;
    let mut report = curve.report(table);
    mechanics.write(if table { 1 } else { 2 }, &mut report);
    report.print(true)?;
    Ok(grade)
}
