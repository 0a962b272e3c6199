//! `kletka studio`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{ArgMatches, Args, Command, ValueHint};
use kletka_service::{Grade, Registry, editor};

use super::puzzle::parsed;
use super::report::{Failure, Report};
use crate::studio::Server;

#[derive(Args, Debug)]
struct StudioArgs {
    /// A pack or a PuzzleScript game, which Save writes back
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// What the file holds [default: the puzzle that reads the most of it]
    #[arg(long, ignore_case = true, requires = "file")]
    puzzle: Option<String>,

    /// The port on 127.0.0.1; 0 picks a free one [default: 8634 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Leave the browser alone
    #[arg(long)]
    no_open: bool,
}

pub(super) const ABOUT: &str = "Draw levels in the browser, and watch them being solved";

pub(super) fn command(registry: &Registry) -> Command {
    let names = PossibleValuesParser::new(editor::puzzles(registry).map(|puzzle| puzzle.info.name));
    StudioArgs::augment_args(Command::new("studio"))
        .mut_arg("puzzle", |flag| flag.value_parser(names))
}

pub(super) fn run(registry: Registry, matches: &ArgMatches) -> Result<Grade, Failure> {
    let StudioArgs { file, puzzle, port, no_open } = parsed(matches)?;
    let server = Server::bind(registry, file.as_deref(), puzzle.as_deref(), port)?;
    let mut report = Report::of(format!("{}\n", server.url()));
    if !no_open && open::that_detached(server.url()).is_err() {
        report.remark(format_args!("No browser could be started; open that address in one."));
    }
    report.remark(format_args!("Ctrl-C stops the studio."));
    report.print(false)?;
    server.serve()?;
    Ok(Grade::Answered)
}
