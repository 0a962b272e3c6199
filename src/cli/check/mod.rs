//! `check`.

mod baseline;
mod words;

use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use clap::{Args, Command, ValueHint, value_parser};

use kletka_core::design::saved::Change;
use kletka_service::{
    Check, Checked, CheckedLevel, Checklist, Comparison, Grade, Level, Obstacle, Registered, Reply,
};

use super::args::{Format, Limits, PackArgs};
use super::input::Input;
use super::pack::{self, Until};
use super::present::{explain, warn};
use super::puzzle::{self, Invocation, parsed};
use super::report::{Failure, Report};
use words::{Tally, Words};

#[derive(Args)]
pub(super) struct CheckArgs {
    /// The packs; standard input if this is missing or `-`
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Demand that each level has only one shortest solution
    #[arg(long)]
    unique: bool,

    /// Demand that no moves leave a level that cannot be won
    #[arg(long)]
    no_dead_ends: bool,

    /// Where an answer depends on the seed, demand a win under this many seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=Check::MOST_SEEDS as i64))]
    seeds: u32,

    /// Record the answers in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Compare the answers with those that --save recorded in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Option<PathBuf>,

    /// How to print the results
    #[arg(long, short, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,

    /// Only this level of each pack, counted from 1
    #[arg(long, short, value_name = "N", conflicts_with_all = ["save", "against"])]
    level: Option<NonZeroUsize>,

    #[command(flatten)]
    limits: Limits,
}

pub(super) fn flags(command: Command, puzzle: &Registered) -> Command {
    puzzle::flags::<CheckArgs>(command, puzzle).mut_arg("seeds", |it| it.hide(!puzzle.is_seeded))
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let CheckArgs { mut files, unique, no_dead_ends, seeds, save, against, format, level, limits } =
        parsed(call.matches)?;
    if files.is_empty() {
        files.push("-".into());
    }
    let (puzzle, memory) = (call.puzzle.info.name, limits.memory());
    let (against, ledger) =
        baseline::open(against.as_deref(), save.as_deref(), &files, puzzle, memory)?;
    let (ledger, tally) = (Mutex::new(ledger), Mutex::new(Tally::default()));
    let mut args = PackArgs { file: None, format, level, limits };
    let check = Check { unique, no_dead_ends, seeds: seeds as usize };
    let saved_seed = against.as_ref().and_then(|saved| saved.seed());
    let call = Invocation { usual_seed: saved_seed, ..call };
    let (mut list, mut all_words, mut names) = (Checklist::new(puzzle), Vec::new(), Vec::new());
    let (mut grade, mut is_all_read) = (Grade::Answered, true);
    for path in files {
        let name = portable(&path);
        if names.contains(&name) {
            continue;
        }
        args.file = Some(path);
        lock(&ledger).begin_file(&name);
        // Only a comparison has to wait for every level.
        let held = Mutex::new(Vec::new());
        let take =
            |reply: Reply<Checked>, board: Option<&dyn Level>, file: &str, report: &mut Report| {
                explain_fault(&reply, file, report);
                warn(&reply, report);
                let inspected = board.zip(reply.inspected()).filter(|_| format == Format::Human);
                let words = inspected.map(|(board, inspected)| Words::new(board, inspected));
                let record = reply.record(names.len());
                lock(&ledger).add(&record, reply.inspected().is_some());
                if against.is_some() {
                    return lock(&held).push((reply, words));
                }
                let (change, earlier) = (None, None);
                let checked =
                    CheckedLevel { file: &name, record: &record, reply: &reply, change, earlier };
                lock(&tally).add(checked.grade());
                write(
                    &checked,
                    words.as_ref(),
                    reply.level == level.map_or(1, usize::from),
                    format,
                    report,
                );
            };
        let streamed = pack::stream_until(Until::LastLevel, call, &args, &check, take);
        is_all_read &= streamed.is_ok();
        grade = grade.max(streamed.unwrap_or_else(Failure::announce));
        let mut held = held.into_inner().expect("no worker panics");
        held.sort_by_key(|(reply, _)| reply.level);
        let (replies, words): (Vec<_>, Vec<_>) = held.into_iter().unzip();
        list.add(name.clone(), replies);
        all_words.extend(words);
        names.push(name);
    }

    let (mut report, mut tally) = (Report::default(), lock(&tally));
    let Comparison { levels, missing } =
        against.as_ref().map(|saved| list.compare(saved)).unwrap_or_default();
    for (checked, words) in levels.iter().zip(&all_words) {
        tally.add(checked.grade());
        write(checked, words.as_ref(), checked.record.number == 1, format, &mut report);
    }
    match format {
        Format::Answer => {}
        Format::Json => missing.iter().for_each(|level| report.json(level)),
        Format::Human => words::write_end(&tally, &missing, &mut report),
    }
    let loses_answer = levels.iter().any(|level| level.change.is_some_and(Change::loses_answer));
    lock(&ledger).save(is_all_read, loses_answer, !missing.is_empty(), &mut report);
    report.exit_with(grade);
    report.print_if_read(format == Format::Human)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no worker panics")
}

fn explain_fault(reply: &Reply<Checked>, file: &str, report: &mut Report) {
    match reply.outcome.as_ref().map(|checked| &checked.inspected) {
        Ok(Ok(_)) => {}
        Ok(Err(why)) => explain(reply.level, &Obstacle::Unsupported(why.clone()), file, report),
        Err(obstacle) => explain(reply.level, obstacle, file, report),
    }
}

fn write(
    level: &CheckedLevel,
    words: Option<&Words>,
    is_first: bool,
    format: Format,
    report: &mut Report,
) {
    report.exit_with(level.grade());
    match format {
        Format::Answer => report.line(format_args!("{}", bare(level))),
        Format::Json => report.json(level),
        Format::Human => words::write_level(level, words, is_first, report),
    }
}

fn bare(level: &CheckedLevel) -> &'static str {
    match level.grade() {
        Grade::Answered => "ok",
        Grade::Stopped => "?",
        Grade::Fault => "fault",
        Grade::BadInput => level.status(),
    }
}

/// A path as it is saved: from the working folder if it lies within, with `/` on every system.
fn portable(path: &Path) -> String {
    if Input::is_stdin(Some(path)) {
        return "<stdin>".to_owned();
    }
    let within = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let parts = within.unwrap_or(path).components().filter_map(|part| match part {
        Component::CurDir => None,
        Component::RootDir => Some("".into()),
        part => Some(part.as_os_str().to_string_lossy()),
    });
    parts.collect::<Vec<_>>().join("/")
}
