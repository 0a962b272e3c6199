//! `verify`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueHint};
use kletka_search::Verdict;
use kletka_service::{Finding, Grade, Judgement, Level, Verify};

use super::args::{Format, PackArgs};
use super::input::Input;
use super::pack;
use super::present::{Space, in_words, write_heading, write_unless_worded};
use super::puzzle::{Invocation, parsed};
use super::report::{BAD, Failure, GOOD, Report, UNSURE};

/// The most memory that a byte of moves can take, as text, as a route and in a picture.
const BYTES_PER_LETTER: usize = 32;

#[derive(Args, Debug)]
#[command(group(ArgGroup::new("attempt").required(true)))]
pub(super) struct VerifyArgs {
    /// The moves: letters, each with an optional count, as in RRRU or R3U
    #[arg(long, short, group = "attempt")]
    moves: Option<String>,

    /// Read the moves from a file, or from standard input with `-`
    #[arg(long, value_name = "FILE", group = "attempt", value_hint = ValueHint::FilePath)]
    moves_file: Option<PathBuf>,

    /// Fail unless the moves are a shortest solution
    #[arg(long)]
    optimal: bool,
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let mut args: PackArgs = parsed(call.matches)?;
    let (verify, format) = (request(parsed(call.matches)?, &mut args)?, args.format);
    let space = Space::of_terminal();
    pack::stream(call, &args, &verify, |reply, level, file, report| {
        let Some((judged, level)) = write_unless_worded(&reply, format, file, report).zip(level)
        else {
            return;
        };
        match (format, judged.grade()) {
            (Format::Answer, Grade::Stopped) => report.line(format_args!("?")),
            (Format::Answer, grade) => report.line(format_args!("{}", grade == Grade::Answered)),
            _ => {
                let found = &judged.found;
                write_heading(&reply, report);
                let is_faulty = found.judged && found.illegal.is_some();
                space.draw_scene(
                    level,
                    || Some(level.picture_after(found.played(), is_faulty)),
                    report,
                );
                write_in_words(level, judged, report);
            }
        }
    })
}

fn request(own: VerifyArgs, pack: &mut PackArgs) -> Result<Verify, Failure> {
    let file = own.moves_file.as_deref();
    let moves = match own.moves {
        Some(moves) => moves,
        None if Input::is_stdin(file) && Input::is_stdin(pack.file.as_deref()) => {
            return Err(Failure::new(
                "the level and the moves cannot both come from standard input",
            ));
        }
        None => Input::open(file)?.read_text(pack.limits.memory() / BYTES_PER_LETTER)?,
    };
    if moves.len() > 4096 {
        pack.limits.set_aside(moves.len() * BYTES_PER_LETTER);
    }
    Ok(Verify { moves, optimal: own.optimal })
}

fn write_in_words(level: &dyn Level, judged: &Judgement, report: &mut Report) {
    let found = &judged.found;
    match judged.why_not_a_win() {
        Some(reason) => report.line(format_args!("{BAD}Does not win:{BAD:#} {reason}.")),
        None if !found.judged => {
            report.line(format_args!("The moves could not be played within the limits."))
        }
        None => {
            report.line(format_args!("{GOOD}Wins:{GOOD:#} {}.", level.cost_in_words(found.cost)))
        }
    }
    if let Some(why) = &judged.not_searched {
        return report.line(format_args!("No best solution was looked for: {why}."));
    }
    if let Some(seed) = &found.seed {
        report.line(format_args!("This holds for the seed {seed:?} alone."));
    }
    match found.shortest {
        _ if found.optimal() == Some(true) => {
            report.line(format_args!("{GOOD}Optimal:{GOOD:#} no solution does better."))
        }
        Verdict::Solved { cost, .. } => {
            let label = if found.wins {
                format!("{UNSURE}Not optimal:{UNSURE:#} the")
            } else {
                "The".to_owned()
            };
            report.line(format_args!("{label} best solution takes {}.", level.cost_in_words(cost)));
        }
        Verdict::Unsolvable => report.line(format_args!("The level is unsolvable.")),
        Verdict::Stopped { at_least, by } => report.line(format_args!(
            "{UNSURE}Stopped{UNSURE:#} by {}: the best solution takes at least {}.",
            in_words(by),
            level.cost_in_words(at_least),
        )),
    }
}
