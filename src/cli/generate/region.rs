//! `puzzlescript generate`, which fills a region of one of a game's levels.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Command, ValueHint};
use kletka_core::design::{Refill, Region};
use kletka_core::grid::SKETCHES;
use kletka_service::values::{parse_count, parse_region};
use kletka_service::{self as service, Grade, Registered, Start};

use super::{OrderArgs, order_flags};
use crate::cli::input::Input;
use crate::cli::pack::print_notices;
use crate::cli::puzzle::{Invocation, parsed, strict_flag, with};
use crate::cli::report::Failure;

#[derive(Args, Debug)]
struct RegionArgs {
    /// The game; `-` is standard input
    #[arg(long, value_name = "GAME", value_hint = ValueHint::FilePath)]
    from: PathBuf,

    /// The level to fill in, counted from 1
    #[arg(long, short, value_name = "N")]
    level: Option<NonZeroUsize>,

    /// Its first column and row, from 0, and its width and height [default: the `?` cells, or all inside the walls]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region)]
    region: Option<Region>,

    /// How many of each to put there, such as 'Wall=2-5,Crate=2,Target=2'; all else keeps its number
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', value_parser = parse_count)]
    objects: Vec<(String, RangeInclusive<usize>)>,
}

pub(in crate::cli) fn flags(command: Command, puzzle: &Registered) -> Command {
    order_flags(with::<RegionArgs>(command))
        .args(strict_flag(puzzle))
        .mut_arg("par", |flag| {
            flag.help("The par, or a range such as 8-12 [default: one that suits the size]")
        })
        .mut_arg("output", |flag| flag.help("Write the game to this file"))
}

pub(in crate::cli) fn run(call: Invocation) -> Result<Grade, Failure> {
    let (own, args): (RegionArgs, OrderArgs) = (parsed(call.matches)?, parsed(call.matches)?);
    let output = args.output(Some(&own.from))?;
    let input = Input::open(Some(&own.from))?;
    let (name, limits) = (input.name.clone(), args.limits.for_service());
    let source = input.read_text((limits.memory / 4).min(16 << 20))?;
    let options = vec![(SKETCHES.to_owned(), String::new())];
    print_notices(
        &name,
        &call
            .puzzle
            .open(service::Input { options, ..service::Input::text(source.clone()) }, &limits)?,
    )?;
    let mut game = service::Input::text(source);
    game.is_strict = call.is_strict();
    (game.name, game.level) = (name.clone(), own.level.map(usize::from));
    let refill = Refill { region: own.region, counts: own.objects, ..Refill::default() };
    args.carry_out(call, Start::Region(game, refill), &name, output)
}
