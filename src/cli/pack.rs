//! Putting a verb to the levels of a file, and printing the replies as they come.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use kletka_core::design::ShortAnswers;
use kletka_service::{Activity, Grade, Level, Levels, Limits, Reply, Sink, Verb};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::args::{Format, PackArgs};
use super::input::Input;
use super::progress::Display;
use super::puzzle::Invocation;
use super::report::{Failure, Report};

/// Begins to read one `level` of an input or all, with the options that were given as flags.
/// What is wrong with the file as a whole is printed at once.
pub(super) fn open(
    call: Invocation,
    input: Input,
    level: Option<NonZeroUsize>,
    limits: &Limits,
) -> Result<Levels, Failure> {
    let file = input.name.clone();
    let levels = call.puzzle.open(call.levels_in(input, level, limits)?, limits)?;
    print_notices(&file, &levels)?;
    Ok(levels)
}

pub(super) fn print_notices(file: &str, levels: &Levels) -> Result<Grade, Failure> {
    let mut report = Report::default();
    levels.notices().iter().for_each(|notice| report.notice(file, notice));
    report.print(false)
}

/// `write` is given each reply, with its level and the file's name.
pub(super) fn stream<V: Verb>(
    call: Invocation,
    args: &PackArgs,
    verb: &V,
    write: impl Fn(Reply<V::Finding>, Option<&dyn Level>, &str, &mut Report) + Sync,
) -> Result<Grade, Failure> {
    stream_until(Until::ReaderLeaves, call, args, verb, write)
}

/// How long the work on a pack goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    ReaderLeaves,
    /// For a verb whose exit code speaks of every level.
    LastLevel,
    /// As `ReaderLeaves`, or until Ctrl-C, after which what has been found is still printed.
    Interrupt,
}

pub(super) fn stream_until<V: Verb>(
    until: Until,
    call: Invocation,
    args: &PackArgs,
    verb: &V,
    write: impl Fn(Reply<V::Finding>, Option<&dyn Level>, &str, &mut Report) + Sync,
) -> Result<Grade, Failure> {
    let mut input = Input::open(args.file.as_deref())?;
    let display = &Display::new(&mut input);
    let mut limits = display.follow(args.limits.for_service());
    let (file, may_block) = (input.name.clone(), input.length.is_none());
    let levels = open(call, input, args.level, &limits)?;
    if until == Until::Interrupt {
        let flag = limits.interrupt.insert(Arc::default());
        // A second one ends the process, as is needed while it waits for input.
        flag::register_conditional_default(SIGINT, Arc::clone(flag)).map_err(Failure::new)?;
        flag::register(SIGINT, Arc::clone(flag)).map_err(Failure::new)?;
    }
    let outcome = Mutex::new(Ok(Grade::Answered));
    let printer = Printer { write, file, format: args.format, until, display, outcome };
    let activity = Activity::default();
    let streamed = display.during(
        || (!may_block || activity.is_searching()).then(|| activity.answered()),
        || levels.stream_to(verb, &limits, &printer, &activity),
    );
    let grade = printer.outcome.into_inner().expect("no worker panics")?;
    let is_cut_short = limits.interrupt.is_some() && limits.has_ended();
    Ok(streamed.map(|()| if is_cut_short { grade.max(Grade::Stopped) } else { grade })?)
}

struct Printer<'a, W> {
    write: W,
    file: String,
    format: Format,
    until: Until,
    display: &'a Display,
    /// Of all that has been printed.
    outcome: Mutex<Result<Grade, Failure>>,
}

impl<F, W: Fn(Reply<F>, Option<&dyn Level>, &str, &mut Report) + Sync> Sink<F> for Printer<'_, W> {
    type Page = Report;

    #[inline]
    fn write(&self, report: &mut Report, reply: Reply<F>, level: Option<&dyn Level>) {
        (self.write)(reply, level, &self.file, report);
    }

    fn short_writer(&self) -> Option<fn(&mut Report, ShortAnswers)> {
        match self.format {
            Format::Human => None,
            Format::Json => Some(|report, answers| answers.write_json(report.lines_in_bulk())),
            Format::Answer => Some(|report, answers| answers.write_costs(report.lines_in_bulk())),
        }
    }

    fn bytes(report: &Report) -> usize {
        report.bytes()
    }

    fn deliver(&self, report: Report) -> ControlFlow<()> {
        let is_styled = self.format == Format::Human;
        let printed = self.display.suspend(|| match self.until {
            Until::ReaderLeaves | Until::Interrupt => report.print(is_styled),
            Until::LastLevel => report.print_if_read(is_styled),
        });
        let mut outcome = self.outcome.lock().expect("no worker panics");
        *outcome = printed.map(|grade| outcome.as_ref().map_or(grade, |&before| before.max(grade)));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
