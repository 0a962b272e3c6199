//! `kletka battleship`: its verbs and their flags.

mod calculators;
mod console;
mod placing;
mod play;
mod screen;

use std::time::{SystemTime, UNIX_EPOCH};

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, ValueEnum};
use serde_json::json;

use super::args::Format;
use super::report::{Exit, Failure, Report};
use crate::puzzles::battleship::{Chart, Fleet};
use play::{Opponent, Side};
use screen::Board;

const GUIDE: &str = "\
Under the rules of 1986 a cell is 00 to 99, row first, and a hit earns another
shot. In play, type a cell, hint, board, help or quit.

Examples:
  kletka battleship play --rules b3-34
  kletka battleship play --rules b3-34 --first opponent --ships paper --keys
  kletka battleship play --rules b3-21 --ships '5 17 23 38 44 60 72'
  kletka battleship deal --rules b3-34 --seed 123 --format answer";

#[derive(Debug, Subcommand)]
enum Verb {
    /// Play a game, on a terminal or line by line over a pipe
    Play(PlayArgs),
    /// Print the fleet that a seed deals
    Deal(Setup),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Preset {
    /// Eight single cells; the program of 1986 on an emulated calculator
    #[value(name = "b3-34")]
    B334,
    /// Seven single cells; written from the same article's rules
    #[value(name = "b3-21")]
    B321,
}

#[derive(Args, Debug)]
struct Setup {
    /// Which game
    #[arg(long, value_enum, ignore_case = true, default_value_t = Preset::B334)]
    rules: Preset,

    /// What the deal starts from [default: taken from the clock]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
}

#[derive(Args, Debug)]
struct PlayArgs {
    #[command(flatten)]
    setup: Setup,

    /// Who shoots first
    #[arg(long, value_enum, ignore_case = true, default_value_t = Side::You)]
    first: Side,

    /// Your fleet: its ships, `ask` to place them at a prompt, `deal`, or `paper` to keep it
    /// to yourself and answer each shot
    #[arg(long, value_name = "SHIPS", default_value = "deal")]
    ships: String,

    /// Show each key press and the calculator's display
    #[arg(long)]
    keys: bool,
}

pub(super) fn command() -> Command {
    let format = clap::Arg::new("format")
        .long("format")
        .short('f')
        .value_name("FORMAT")
        .help("How to print the results")
        .value_parser(clap::value_parser!(Format))
        .ignore_case(true)
        .default_value("human")
        .global(true);
    Verb::augment_subcommands(Command::new("battleship"))
        .about("Play Battleship against a calculator of 1986")
        .after_help(GUIDE)
        .arg(format)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .mut_subcommands(|verb| verb.after_help(GUIDE))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit, Failure> {
    let format = *matches.get_one::<Format>("format").expect("it has a default");
    match Verb::from_arg_matches(matches).map_err(Failure::new)? {
        Verb::Deal(setup) => {
            let seed = setup.seed();
            print_deal(setup.opponent(&seed, false)?.fleet(), &setup, &seed, format)
        }
        Verb::Play(args) => args.run(format),
    }
}

impl Setup {
    fn seed(&self) -> String {
        self.seed.clone().unwrap_or_else(|| {
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            // Small enough for eight-digit arithmetic, and never a multiple of 101.
            let ticks = now.as_micros() % 900_000;
            (ticks / 100 * 101 + ticks % 100 + 1).to_string()
        })
    }

    fn opponent(&self, seed: &str, keys: bool) -> Result<Box<dyn Opponent>, Failure> {
        match self.rules {
            Preset::B334 => calculators::b3_34(seed, keys),
            Preset::B321 if keys => Err(Failure::new(
                "--keys needs --rules b3-34; the b3-21 game is written from the rules, and has \
                 no calculator behind it",
            )),
            Preset::B321 => calculators::b3_21(seed),
        }
    }
}

impl PlayArgs {
    fn run(&self, format: Format) -> Result<Exit, Failure> {
        if format == Format::Json {
            return Err(Failure::new("play has no JSON; --format answer leaves the boards out"));
        }
        let seed = self.setup.seed();
        let mut opponent = self.setup.opponent(&seed, self.keys)?;
        let rules = opponent.fleet().rules().clone();
        let options = play::Options {
            seed: &seed,
            first: self.first,
            ships: &self.ships,
            deal: &|| placing::scatter_singles(&rules, &seed),
            boards: format == Format::Human,
        };
        play::run(opponent.as_mut(), &options)
    }
}

fn print_deal(fleet: &Fleet, setup: &Setup, seed: &str, format: Format) -> Result<Exit, Failure> {
    let mut report = Report::default();
    match format {
        Format::Answer => {
            if setup.seed.is_none() {
                report.remark(format_args!("seed {seed}"));
            }
            report.line(format_args!("{fleet}"));
        }
        Format::Json => {
            let rules = setup.rules.to_possible_value().expect("none is hidden");
            let text = fleet.to_string();
            let ships: Vec<_> = text.split(' ').collect();
            report.json(&json!({ "rules": rules.get_name(), "seed": seed, "ships": ships }));
        }
        Format::Human => {
            let chart = Chart::new(fleet.rules());
            let board = Board { title: "", fleet: Some(fleet), chart: &chart };
            report.line(format_args!("Seed {seed} deals {fleet}"));
            report.line(format_args!("{}", screen::draw(fleet.rules(), &[board])));
        }
    }
    report.print(format == Format::Human)
}
