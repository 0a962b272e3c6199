//! The `kletka` program: arguments in, reports out. It is the only code that prints.

mod allocator;
mod analyze;
mod args;
mod battleship;
mod calc;
mod check;
mod choices;
mod export;
mod generate;
mod input;
mod pack;
mod picture_file;
mod play;
mod present;
mod progress;
mod puzzle;
mod render;
mod report;
mod screen;
mod simplify;
mod solve;
mod spiral;
#[cfg(feature = "studio")]
mod studio;
mod tiled;
mod verify;

pub(crate) use tiled::is_map as is_tiled_map;

pub use allocator::CappedAllocator;

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use kletka_service::Grade;
use kletka_service::Registry;
use report::{Failure, Report};

const GUIDE: &str = "\
An answer is a shortest solution, a proof that there is none, or \"stopped, and
it takes at least N\".

Examples:
  kletka golf solve levels/golf/example.txt
  echo 'e2 e3 0 8 1 2 1 1' | kletka cube solve --format answer
  kletka golf --help

Exit codes:
  0  answered; \"unsolvable\" is an answer     2  bad input or usage
  1  the moves or the level have a fault     3  stopped by a limit";

/// All the subcommands. One gets its verbs and flags only if `is_named` holds for it, which keeps
/// start-up short.
fn root(registry: &Registry, is_named: &dyn Fn(&str) -> bool) -> Command {
    let outlined = |name, about, whole: &dyn Fn() -> Command| {
        if is_named(name) { whole() } else { Command::new(name) }.about(about)
    };
    let puzzles = registry.puzzles().iter().map(|puzzle| {
        outlined(puzzle.info.name, puzzle.info.about, &|| puzzle::command(puzzle, is_named))
    });
    let completions = Command::new("completions")
        .about("Print a completion script for a shell")
        .after_help("Example:\n  source <(kletka completions bash)")
        .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell)));
    let root = Command::new("kletka")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(GUIDE)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(puzzles)
        .subcommand(outlined("spiral", spiral::ABOUT, &spiral::command))
        .subcommand(outlined("calc", calc::ABOUT, &calc::command))
        .subcommand(outlined("battleship", battleship::ABOUT, &battleship::command));
    #[cfg(feature = "studio")]
    let root = root.subcommand(outlined("studio", studio::ABOUT, &|| studio::command(registry)));
    let notices = Command::new("notices").about("Print the licences of others' work in kletka");
    root.subcommands([completions, notices])
}

fn dispatch(registry: Registry, matches: &ArgMatches) -> Result<Grade, Failure> {
    match matches.subcommand().expect("one is required") {
        ("spiral", matches) => spiral::run(matches),
        ("calc", matches) => calc::run(matches),
        ("battleship", matches) => battleship::run(matches),
        #[cfg(feature = "studio")]
        ("studio", matches) => studio::run(registry, matches),
        ("completions", matches) => {
            let shell = *matches.get_one::<Shell>("SHELL").expect("it is required");
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut root(&registry, &|_| true), "kletka", &mut script);
            Report::of(String::from_utf8_lossy(&script).into_owned()).print(false)
        }
        ("notices", _) => Report::of(include_str!("../../NOTICES.md").to_owned()).print(false),
        (name, matches) => puzzle::run(registry.get(name)?, matches),
    }
}

/// Runs the program on the process's arguments and standard streams.
pub fn main() -> ExitCode {
    run(Registry::builtin())
}

/// As [`main`], with the puzzles of any registry.
pub fn run(registry: Registry) -> ExitCode {
    run_on(registry, std::env::args_os().collect()).into()
}

/// As [`run`], on these arguments, of which the first is the program's name. Returns the exit code.
pub fn run_on(registry: Registry, arguments: Vec<std::ffi::OsString>) -> u8 {
    if std::env::var_os("KLETKA_PORTABLE").is_some_and(|value| !value.is_empty()) {
        kletka_search::cpu::keep_to_portable_code();
    }
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let result = match root(&registry, &is_named).try_get_matches_from(&arguments) {
        Ok(matches) => {
            let verbs = std::iter::successors(Some(&matches), |outer| Some(outer.subcommand()?.1));
            let mut limits = verbs.filter_map(|verb| verb.try_get_one("max_memory").ok()?);
            limits.next().copied().into_iter().for_each(allocator::cap);
            dispatch(registry, &matches)
        }
        Err(usage) => {
            // Help that cannot be printed has no one to complain to.
            let _ = usage.print();
            Ok(if usage.use_stderr() { Grade::BadInput } else { Grade::Answered })
        }
    };
    report::exit_code(result.unwrap_or_else(Failure::announce))
}
