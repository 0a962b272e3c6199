//! A puzzle's subcommand, built from what the puzzle declares, and what its verbs share.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use serde::Serialize;

use super::args::{Format, PackArgs};
use super::report::{BAD, Exit, Failure, Report, STRONG, UNSURE, printable};
use super::{pipeline, solve, verify};
use crate::design::{Evidence, Move, Puzzle, Route, replay};
use crate::grid::{Entry, Key, ReadError, Shape};
use crate::scene::{Piece, terminal};
use crate::search::{Limit, Verdict};

pub(super) fn command<P: Puzzle>() -> Command {
    let verb = |name: &'static str, about: &'static str| {
        Command::new(name).about(about).after_help(P::INFO.guide)
    };
    // Flags are added only to the verb that is run, which keeps start-up short.
    let solve = verb("solve", "Find a shortest solution, or prove that there is none")
        .defer(pack_flags::<P>);
    let verify = verb("verify", "Play some moves, and say whether they win and are shortest")
        .defer(|command| pack_flags::<P>(with::<verify::VerifyArgs>(command)));
    verb(P::INFO.name, P::INFO.about)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([solve, verify])
}

/// Adds flags without letting their struct's comment replace the command's own.
pub(super) fn with<A: Args>(command: Command) -> Command {
    let about = command.get_about().cloned().unwrap_or_default();
    A::augment_args(command).about(about).long_about(None).next_help_heading(None)
}

fn pack_flags<P: Puzzle>(command: Command) -> Command {
    with::<PackArgs>(command)
        .next_help_heading("For levels that do not set it themselves")
        .args(P::FORMAT.keys.iter().map(flag))
}

fn flag(key: &Key) -> Arg {
    let arg = Arg::new(key.name).long(key.name).help(key.help).allow_negative_numbers(true);
    match key.shape {
        Shape::Choice(words) => {
            arg.value_name("KIND").value_parser(words.to_vec()).ignore_case(true)
        }
        Shape::Numbers { count: 2.., .. } | Shape::Choices(_) => {
            arg.value_name(format!("'{}'", key.shape.pattern()))
        }
        _ => arg.value_name(key.shape.pattern()),
    }
}

pub(super) fn run<P: Puzzle>(matches: &ArgMatches) -> Result<Exit, Failure> {
    let (verb, matches) = matches.subcommand().expect("one is required");
    let mut args = PackArgs::from_arg_matches(matches).map_err(Failure::new)?;
    let given = |key: &Key| Some((key.name, matches.get_one::<String>(key.name)?.clone()));
    let options: Vec<_> = P::FORMAT.keys.iter().filter_map(given).collect();
    let style = Presentation::new(args.format);
    match verb {
        "solve" => pipeline::run::<P>(&args, &options, solve::Solve(style)),
        _ => {
            let own = verify::VerifyArgs::from_arg_matches(matches).map_err(Failure::new)?;
            let verify = verify::Verify::new(own, &mut args, style)?;
            pipeline::run::<P>(&args, &options, verify)
        }
    }
}

/// How results are to look.
#[derive(Clone, Copy)]
pub(super) struct Presentation {
    pub(super) format: Format,
    /// The columns and lines that a picture may take.
    room: (usize, usize),
}

impl Presentation {
    fn new(format: Format) -> Self {
        // A picture may be somewhat taller than the window, which scrolls, but never wider.
        const LINES: usize = 66;
        let window = terminal_size::terminal_size_of(std::io::stdout());
        let room = window
            .map_or((132, LINES), |(columns, lines)| (columns.0.into(), LINES.max(lines.0.into())));
        Self { format, room }
    }

    /// Draws a level with a route on it as far as that is legal, or says that it does not fit.
    /// The route's end is marked if it is `faulty`.
    pub(super) fn draw<P: Puzzle>(
        self,
        level: &P,
        route: &Route,
        evidence: Option<&Evidence>,
        faulty: bool,
        report: &mut Report,
    ) {
        const MOST_MOVES: usize = 1 << 16;
        let (width, height) = level.size();
        let (columns, lines) = terminal::extent(width, height);
        if columns > self.room.0 || lines > self.room.1 {
            return report.line(format_args!("It is too large to draw here."));
        }
        let (mut scene, mut stops) = (level.scene(), Vec::new());
        replay(level, &route.beginning(MOST_MOVES), |position| stops.push(level.cell(position)));
        let is_whole = stops.len() <= MOST_MOVES && !stops.contains(&None);
        let stops: Vec<_> = stops.into_iter().map_while(|cell| cell).collect();
        if let Some((_, Some(start), route)) = evidence.and_then(|evidence| evidence.rival.as_ref())
        {
            let steps = route.moves().scan(*start, |at, step| {
                if let Move::Go(dir) = step {
                    *at = at.step(dir, width, height)?;
                }
                Some(*at)
            });
            scene.routes.push(std::iter::once(*start).chain(steps).collect());
        }
        scene
            .pieces
            .extend(stops.last().filter(|_| faulty && is_whole).map(|&cell| (cell, Piece::Fault)));
        scene.routes.insert(0, stops);
        report.line(format_args!("{}", terminal::draw(&scene).trim_end_matches('\n')));
    }
}

/// The fields that every JSON object starts with.
#[derive(Serialize)]
pub(super) struct Head<'a> {
    level: usize,
    title: Option<&'a str>,
    status: &'static str,
}

impl<'a> Head<'a> {
    pub(super) fn new<P>(entry: &'a Entry<P>, status: &'static str) -> Self {
        Self { level: entry.number, title: entry.title.as_deref(), status }
    }
}

/// The JSON fields of a search that stopped.
#[derive(Serialize)]
pub(super) struct Stop {
    at_least: u128,
    stopped_by: &'static str,
}

impl Stop {
    pub(super) fn of<M>(verdict: &Verdict<M, u128>) -> Option<Self> {
        let &Verdict::Stopped { at_least, by } = verdict else { return None };
        Some(Self { at_least, stopped_by: flag_of(by) })
    }
}

pub(super) fn status<M>(verdict: &Verdict<M, u128>) -> &'static str {
    match verdict {
        Verdict::Solved { .. } => "solved",
        Verdict::Unsolvable => "unsolvable",
        Verdict::Stopped { .. } => "stopped",
    }
}

/// The flag that sets a limit, without its dashes.
pub(super) fn flag_of(limit: Limit) -> &'static str {
    match limit {
        Limit::Time | Limit::Cancelled => "timeout",
        Limit::States => "max-states",
        Limit::Memory => "max-memory",
    }
}

pub(super) fn write_heading<P>(entry: &Entry<P>, report: &mut Report) {
    let gap = if entry.number > 1 { "\n" } else { "" };
    let title =
        entry.title.as_ref().map(|title| format!(": {}", printable(title))).unwrap_or_default();
    report.line(format_args!("{gap}{STRONG}Level {}{title}{STRONG:#}", entry.number));
}

/// Reports a level that could not be read.
pub(super) fn write_unread<P>(
    entry: &Entry<P>,
    error: &ReadError,
    file: &str,
    format: Format,
    report: &mut Report,
) {
    if !error.is_over_budget() {
        write_invalid(
            entry,
            &format!("{}; {}", error.cause(), error.remedy()),
            Some(error),
            format,
            report,
        );
        return report.read_error(file, error);
    }
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(flatten)]
        head: Head<'a>,
        #[serde(flatten)]
        stop: Stop,
        states: u64,
    }
    report.exit_with(Exit::Stopped);
    let stop = Stop { at_least: 0, stopped_by: flag_of(Limit::Memory) };
    match format {
        Format::Answer => report.line(format_args!("?")),
        Format::Json => report.json(&Json { head: Head::new(entry, "stopped"), stop, states: 0 }),
        Format::Human => {
            write_heading(entry, report);
            report.line(format_args!(
                "{UNSURE}Stopped{UNSURE:#} by --max-memory: the level itself does not fit."
            ));
        }
    }
}

/// Writes what stands in the output for a level with no answer. The caller explains it on
/// standard error.
pub(super) fn write_invalid<P>(
    entry: &Entry<P>,
    error: &str,
    at: Option<&ReadError>,
    format: Format,
    report: &mut Report,
) {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(flatten)]
        head: Head<'a>,
        error: &'a str,
        line: Option<usize>,
        column: Option<usize>,
    }
    report.exit_with(Exit::BadInput);
    let (line, column) = (at.map(ReadError::line), at.map(ReadError::column));
    match format {
        Format::Answer => report.line(format_args!("invalid")),
        Format::Json => {
            report.json(&Json { head: Head::new(entry, "invalid"), error, line, column })
        }
        Format::Human => {
            write_heading(entry, report);
            report.line(format_args!("{BAD}Invalid.{BAD:#}"));
        }
    }
}
