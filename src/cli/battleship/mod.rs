//! `kletka battleship`: its verbs and their flags.

mod arena;
mod console;
mod deadline;
mod deal;
mod heat;
mod odds;
mod outside;
mod play;
mod screen;
mod setup;
mod shoot;

use clap::{Arg, ArgMatches, Command, FromArgMatches, Subcommand};
use kletka_service::battleship::{DealError, MAX_STATES};
use kletka_service::{Grade, limit_name};

use super::args::Format;
use super::choices::{format_flag, with_verbs};
use super::report::{Failure, Report};
use crate::search::Limit;

const GUIDE: &str = "\
A cell is a column's letter and a row's number, A1 to J10; under the rules of 1986
it is 00 to 99, row first. A shot is answered miss, hit or sunk N.

Examples:
  kletka battleship play --rules russian --strength medium
  kletka battleship play --rules b3-34 --first opponent --ships paper --keys
  printf 'B7 miss\\nC3 hit\\n' | kletka battleship odds
  kletka battleship shoot --size 8x8 --fleet 4,3,2 --touch no
  kletka battleship deal --seed 123 --format answer
  kletka battleship arena --player hunt,density --games 2000";

#[derive(Debug, Subcommand)]
enum Verb {
    /// Play a game, on a terminal or line by line over a pipe
    Play(play::PlayArgs),
    /// Print the fleet that a seed deals
    Deal(deal::DealArgs),
    /// Count the fleets that fit the shots so far, and each cell's chance
    Odds(odds::OddsArgs),
    /// Choose the shots of a game on paper, or over a pipe with --format answer
    Shoot(shoot::ShootArgs),
    /// Measure players against uniform fleets
    Arena(arena::ArenaArgs),
}

pub(super) const ABOUT: &str =
    "Battleship: exact odds, a strong opponent, and a calculator of 1986";

pub(super) fn command() -> Command {
    with_verbs::<Verb>("battleship", GUIDE)
        .arg(format_flag())
        .mut_subcommands(|verb| verb.mut_args(fit_limit))
}

/// The shared limits speak of levels and states, and by default put no end to the work.
fn fit_limit(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "timeout" => arg.help("Stop after this long"),
        "max_states" => {
            arg.help("Stop after this many units of work").default_value(MAX_STATES.to_string())
        }
        _ => arg,
    }
}

pub(super) fn run(matches: &ArgMatches) -> Result<Grade, Failure> {
    let format = *matches.get_one::<Format>("format").expect("it has a default");
    match Verb::from_arg_matches(matches).map_err(Failure::new)? {
        Verb::Play(args) => args.run(format),
        Verb::Deal(args) => args.run(format),
        Verb::Odds(args) => args.run(format),
        Verb::Shoot(args) => args.run(format),
        Verb::Arena(args) => args.run(format),
    }
}

/// Ends a command whose fleet could not be dealt.
fn undealt(error: DealError) -> Result<Grade, Failure> {
    let DealError::Stopped(limit) = error else { return Err(Failure::new(error)) };
    let mut report = Report::default();
    match limit {
        Limit::Time | Limit::Cancelled => report.remark(format_args!(
            "Stopped by timeout before every fleet was dealt. Raise it, or ask for less."
        )),
        _ => report.remark(format_args!(
            "Stopped by {}: {error}. Take a larger board or fewer ships, or give `deal` a higher limit.",
            limit_name(limit)
        )),
    }
    report.exit_with(error.grade());
    report.print(false)
}
