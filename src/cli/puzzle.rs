//! A puzzle's subcommand, built from its entry in the registry.

use std::num::NonZeroUsize;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use kletka_core::grid::{Key, NO_GOAL, Shape};
use kletka_service::{self as service, Grade, Limits, Registered};

use super::args::PackArgs;
use super::input::Input;
use super::report::Failure;
use super::{analyze, check, export, generate, play, render, simplify, solve, tiled, verify};

const SEED: &str = "seed";
const STRICT: &str = "strict";

/// A verb's puzzle and arguments.
#[derive(Clone, Copy)]
pub(super) struct Invocation<'a> {
    pub(super) puzzle: &'a Registered,
    pub(super) matches: &'a ArgMatches,
    /// The seed to take if none is given.
    pub(super) usual_seed: Option<&'a str>,
    /// Whether a level may lack its goal.
    pub(super) needs_no_goal: bool,
}

/// A verb's name and help, what adds its flags, and what runs it.
type Verb = (
    &'static str,
    &'static str,
    fn(Command, &Registered) -> Command,
    fn(Invocation) -> Result<Grade, Failure>,
);

fn verbs(puzzle: &Registered) -> impl Iterator<Item = Verb> {
    let always: [Verb; _] = [
        (
            "solve",
            "Find a shortest solution, or prove that there is none",
            pack_flags::<solve::SolveArgs>,
            solve::run,
        ),
        (
            "verify",
            "Play some moves, and say whether they win and are shortest",
            pack_flags::<verify::VerifyArgs>,
            verify::run,
        ),
        (
            "analyze",
            "Find how hard a level is, what it teaches, and where a player can get stuck",
            analyze::flags,
            analyze::run,
        ),
        (
            "check",
            "Fail if a level is unsolvable, has a wrong par, or has changed its answer",
            check::flags,
            check::run,
        ),
        (
            "simplify",
            "Take out whatever a level can do without, and keep its par",
            pack_flags::<simplify::SimplifyArgs>,
            simplify::run,
        ),
        ("play", "Play in the terminal, with undo and hints", flags::<play::PlayArgs>, play::run),
        (
            "render",
            "Draw a level, or a sheet of a pack, as SVG or PNG, or a solution as a GIF",
            pack_flags::<render::RenderArgs>,
            render::run,
        ),
    ];
    let generate = puzzle.generator.map(|generator| -> Verb {
        if generator.fills_regions {
            let about = "Make levels of a given par, by filling a region of one level with objects";
            return ("generate", about, generate::region::flags, generate::region::run);
        }
        let about = "Make levels of a given par, from nothing or from a sketch";
        ("generate", about, generate::flags, generate::run)
    });
    let export = puzzle.exporter.map(|_| -> Verb {
        let about = "Write a pack as a PuzzleScript game, to which rules can be added";
        ("export", about, flags::<export::ExportArgs>, export::run)
    });
    always.into_iter().chain(generate).chain(export)
}

pub(super) fn command(puzzle: &Registered, is_named: &dyn Fn(&str) -> bool) -> Command {
    let info = puzzle.info;
    let bare = |name, about| Command::new(name).about(about).after_help(info.guide);
    let verb = |(name, about, flags, _): Verb| match is_named(name) {
        true => flags(bare(name, about), puzzle),
        false => bare(name, about),
    };
    bare(info.name, info.about)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(verbs(puzzle).map(verb))
}

pub(super) fn run(puzzle: &Registered, matches: &ArgMatches) -> Result<Grade, Failure> {
    let (name, matches) = matches.subcommand().expect("one is required");
    let (.., run) = verbs(puzzle).find(|verb| verb.0 == name).expect("it was parsed");
    run(Invocation { puzzle, matches, usual_seed: None, needs_no_goal: false })
}

/// Adds flags without letting their struct's comment replace the command's own.
pub(super) fn with<A: Args>(command: Command) -> Command {
    let about = command.get_about().cloned().unwrap_or_default();
    A::augment_args(command).about(about).long_about(None).next_help_heading(None)
}

pub(super) fn pack_flags<A: Args>(command: Command, puzzle: &Registered) -> Command {
    flags::<PackArgs>(with::<A>(command), puzzle)
}

pub(super) fn flags<A: Args>(command: Command, puzzle: &Registered) -> Command {
    level_flags(with::<A>(command), puzzle)
}

/// Adds a flag for each of the puzzle's options.
pub(super) fn level_flags(command: Command, puzzle: &Registered) -> Command {
    let seed = Arg::new(SEED).long(SEED).value_name("TEXT").allow_negative_numbers(true);
    command
        .args(strict_flag(puzzle))
        .args(puzzle.is_seeded.then(|| seed.help("Where random rules draw from [default: 0]")))
        .next_help_heading("For levels that do not set it themselves")
        .args(puzzle.keys.iter().map(flag))
        .args(tiled::legend_flag(puzzle))
}

pub(super) fn strict_flag(puzzle: &Registered) -> Option<Arg> {
    let flag = Arg::new(STRICT).long(STRICT).action(ArgAction::SetTrue);
    puzzle.forgives.then(|| flag.help("Refuse a game that has any error"))
}

impl Invocation<'_> {
    /// The options that were given through [`level_flags`].
    pub(super) fn level_options(self) -> Vec<(String, String)> {
        let given =
            |name: &str| Some((name.to_owned(), self.matches.get_one::<String>(name)?.clone()));
        let names = self.puzzle.keys.iter().map(|key| key.name);
        let usual = self.usual_seed.map(|seed| (SEED.to_owned(), seed.to_owned()));
        let seed = self.puzzle.is_seeded.then(|| given(SEED).or(usual)).flatten();
        let no_goal = self.needs_no_goal.then(|| (NO_GOAL.to_owned(), String::new()));
        names.filter_map(given).chain(seed).chain(no_goal).collect()
    }

    /// One `level` of an input or all, with the options that were given as flags.
    pub(super) fn levels_in(
        self,
        input: Input,
        level: Option<NonZeroUsize>,
        limits: &Limits,
    ) -> Result<service::Input, Failure> {
        let map = input.path.clone().filter(|path| tiled::is_map(path));
        let (mut input, legend) =
            (input.for_service(), self.matches.try_get_one::<String>(tiled::LEGEND).ok().flatten());
        (input.options, input.level, input.is_strict) =
            (self.level_options(), level.map(usize::from), self.is_strict());
        match map {
            Some(path) => tiled::as_level(
                &path,
                self.puzzle,
                legend.map_or("", String::as_str),
                input,
                limits,
            ),
            None if legend.is_some() && tiled::legend_flag(self.puzzle).is_some() => {
                Err(Failure::new(
                    "this puzzle takes --legend only for a Tiled map, ending in .tmx or .tmj",
                ))
            }
            None => Ok(input),
        }
    }

    /// Whether `--strict` was given.
    pub(super) fn is_strict(self) -> bool {
        matches!(self.matches.try_get_one(STRICT), Ok(Some(&true)))
    }
}

pub(super) fn parsed<A: FromArgMatches>(matches: &ArgMatches) -> Result<A, Failure> {
    A::from_arg_matches(matches).map_err(Failure::new)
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
