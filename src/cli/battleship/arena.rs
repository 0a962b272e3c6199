//! `arena`: players measured on the same fleets.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use kletka_battleship::{ArenaGame, Score, Strategy};
use kletka_service::battleship::{
    ArenaReply, ArenaRequest, DealError, arena, arena_of_program, stop_name,
};
use kletka_service::{Error, Grade};
use serde_json::json;

use super::deadline::budget_from_now;
use super::outside::OutsidePlayer;
use super::setup::{SetupArgs, players};
use crate::cli::args::{Format, Limits};
use crate::cli::report::{Failure, Report, STRONG, printable};
use kletka_service::values::parse_seconds;

const MOST_BARS: usize = 16;
const LONGEST_BAR: u64 = 40;

#[derive(Args, Debug)]
pub(super) struct ArenaArgs {
    /// The players, parted by commas [default: strongest, or none with --program]
    #[arg(long, value_parser = players(), ignore_case = true, value_delimiter = ',')]
    player: Vec<Strategy>,

    /// A shell command that plays one game as `shoot --format answer` does
    #[arg(long, value_name = "CMD")]
    program: Option<String>,

    /// How long that program may take over a shot
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    move_timeout: Duration,

    /// How many fleets each player must sink
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroU64,

    /// What the fleets are dealt from
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    setup: SetupArgs,

    #[command(flatten)]
    limits: Limits,
}

impl ArenaArgs {
    pub(super) fn run(self, format: Format) -> Result<Grade, Failure> {
        let Self { mut player, program, move_timeout, games, seed, setup, limits } = self;
        let (budget, threads) = (budget_from_now(&limits)?, NonZeroUsize::new(limits.threads()));
        let request = ArenaRequest { setup: setup.into(), games, seed, threads };
        let new_bar = || ProgressBar::new(games.get()).with_finish(ProgressFinish::AndClear);
        if player.is_empty() && program.is_none() {
            player.push(Strategy::default());
        }
        for strategy in player {
            let bar = new_bar();
            let outcome = arena(&request, strategy, &budget, move || bar.inc(1));
            let grade = print(strategy.name(), outcome, format)?;
            if grade != Grade::Answered {
                return Ok(grade);
            }
        }
        // Last, since it takes over the signals that would end the other players' games.
        let Some(command) = &program else { return Ok(Grade::Answered) };
        let (outsider, bar) = (OutsidePlayer::new(command, move_timeout, &budget)?, new_bar());
        let play = move |ArenaGame { number, fleet, .. }| {
            outsider.play(&fleet).inspect(|_| bar.inc(1)).map_err(|why| {
                Error::new(format!("game {number}, {}\n  its fleet: {fleet}", printable(&why)))
            })
        };
        print("program", arena_of_program(&request, &budget, play), format)
    }
}

fn print(
    player: &str,
    outcome: Result<ArenaReply, DealError>,
    format: Format,
) -> Result<Grade, Failure> {
    let reply @ ArenaReply { score, .. } = &match outcome {
        Ok(reply) => reply,
        Err(DealError::Stopped(limit)) => return print_stop(player, stop_name(limit), format),
        Err(error) => return Err(Failure::new(error)),
    };
    let (mut report, games, mean) = (Report::default(), score.games(), score.mean());
    match format {
        Format::Answer => report.line(format_args!("{mean:.3}")),
        Format::Json => report.json(reply),
        Format::Human => {
            let figure = match score.margin() {
                Some(margin) => format!("{mean:.2} ± {margin:.2} shots (95%) in {games} games"),
                None => format!("{mean} shots in one game"),
            };
            report.line(format_args!("{STRONG}{player}{STRONG:#}: {figure}"));
            draw_histogram(score, &mut report);
        }
    }
    report.print(format == Format::Human)
}

/// No mean is given, since the games that had ended would be the shorter ones.
fn print_stop(player: &str, limit: &str, format: Format) -> Result<Grade, Failure> {
    let mut report = Report::default();
    match format {
        Format::Answer => report.line(format_args!("?")),
        Format::Json => {
            report.json(&json!({ "player": player, "status": "stopped", "stopped_by": limit }))
        }
        Format::Human => {}
    }
    report.remark(format_args!(
        "Stopped by --{limit} before `{player}` had played every game. Raise it, or ask for less."
    ));
    report.exit_with(Grade::Stopped);
    report.print(false)
}

fn draw_histogram(score: &Score, report: &mut Report) {
    let counts: Vec<_> = score.histogram().collect();
    let (Some(&(fewest, _)), Some(&(most, _))) = (counts.first(), counts.last()) else { return };
    let step = (most - fewest + 1).div_ceil(MOST_BARS);
    let mut bars = vec![0; (most - fewest) / step + 1];
    for (shots, games) in counts {
        bars[(shots - fewest) / step] += games;
    }
    let tallest = bars.iter().copied().fold(1, u64::max);
    for (from, games) in (fewest..).step_by(step).zip(bars) {
        let to = most.min(from + step - 1);
        let shots = if from == to { from.to_string() } else { format!("{from}-{to}") };
        let bar = "█".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize);
        report.line(format_args!("{shots:>9} {bar} {games}"));
    }
}
