//! `kletka calc`: its verbs, and the program that each of them loads.

mod panel;
mod play;
mod run;

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, ValueHint};
use kletka_service::Grade;
use kletka_service::calculator::{self, ListReply};

use super::args::Format;
use super::choices::with_verbs;
use super::input::Input;
use super::report::{Failure, Report};

const GUIDE: &str = "\
Keys go by their Russian legends or by Latin names:
  0-9 . + - * /   /-/ NEG   ВП EXP   Cx CX   ↑ ENT   XY   F   K   A B C D
  С/П RUN   В/О RTN   БП GTO   ПП GSB   П STO   ИП RCL   FWD BACK   RAD DEG GRD

Examples:
  kletka calc run --hex '' --keys '2 ENT 3 /'
  echo '00.Fx² 01.С/П' | kletka calc run --keys '12 В/О С/П' --trace
  kletka calc run --hex '22 50' --keys '12 RTN RUN' --format json
  kletka calc list --hex '22 50 51 00'
  kletka calc play --period";

#[derive(Debug, Subcommand)]
enum Verb {
    /// Load a program, press keys, and print the calculator's state
    Run(run::RunArgs),
    /// Use the calculator in the terminal, or a line of keys at a time over a pipe
    Play(play::PlayArgs),
    /// Print a program as a clean listing
    List {
        #[command(flatten)]
        source: Source,
        /// How to print it; `answer` is the hex codes
        #[arg(long, short, value_enum, ignore_case = true, default_value_t = Format::Human)]
        format: Format,
    },
}

#[derive(Args, Debug)]
struct Source {
    /// The program: magazine text, a step a line, bare mnemonics or hex; `-` is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    listing: Option<PathBuf>,

    /// The program's codes, such as '4B 01 50'
    #[arg(long, value_name = "CODES", conflicts_with = "listing")]
    hex: Option<String>,
}

impl Source {
    fn is_given(&self) -> bool {
        self.listing.is_some() || self.hex.is_some()
    }

    /// Reads the program and prints any warnings. Only `--hex` may be empty unless `optional`.
    fn load(&self, optional: bool) -> Result<ListReply, Failure> {
        let (name, source) = match &self.hex {
            Some(hex) => ("--hex".to_owned(), calculator::Source::Hex(hex.clone())),
            None => {
                let input = Input::open(self.listing.as_deref())?;
                (input.name.clone(), calculator::Source::Listing(read(input)?))
            }
        };
        let reply =
            calculator::list(&source).map_err(|why| Failure::new(format!("{name}: {why}")))?;
        if reply.program.is_empty() && self.hex.is_none() && !optional {
            return Err(Failure::new(format!("{name} has no steps; give a listing, or --hex")));
        }
        let mut report = Report::default();
        for warning in reply.listing.warnings() {
            report.remark(format_args!("warning: {name}: {warning}"));
        }
        report.print(false)?;
        Ok(reply)
    }
}

fn read(input: Input) -> Result<String, Failure> {
    const LONGEST: usize = 1 << 20;
    input.read_text(LONGEST).map_err(|failure| match failure {
        // No listing is that long, so there is no flag to raise.
        Failure::Message(text) => Failure::new(text.trim_end_matches("; raise --max-memory")),
        closed => closed,
    })
}

pub(super) const ABOUT: &str = "Run programs on an Elektronika B3-34 calculator";

pub(super) fn command() -> Command {
    with_verbs::<Verb>("calc", GUIDE)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Grade, Failure> {
    match Verb::from_arg_matches(matches).map_err(Failure::new)? {
        Verb::Run(args) => run::run(&args),
        Verb::Play(args) => play::run(&args),
        Verb::List { source, format } => list(&source.load(false)?, format),
    }
}

fn list(reply: &ListReply, format: Format) -> Result<Grade, Failure> {
    let mut report = Report::default();
    match format {
        Format::Human => report = Report::of(reply.listing.to_string()),
        Format::Answer => report.line(format_args!("{}", reply.program.join(" "))),
        Format::Json => report.json(reply),
    }
    report.print(false)
}
