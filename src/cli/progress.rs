//! A progress bar on standard error, shown only on a terminal and only once work has run long.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::input::Input;
use kletka_search::Progress;
use kletka_service::Limits;

const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

pub(super) struct Display {
    /// `None` off a terminal.
    bar: Option<ProgressBar>,
    latest: Arc<Mutex<Option<Progress>>>,
    /// Whether the work is a search for levels, whose progress is counted in drafts.
    counts_drafts: bool,
}

impl Display {
    /// A bar that follows the reading of `input`.
    pub(super) fn new(input: &mut Input) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            let template = match input.length {
                Some(_) => "{spinner} {elapsed:>3} [{bar:20}] {wide_msg}",
                None => "{spinner} {elapsed:>3} {wide_msg}",
            };
            let style = ProgressStyle::with_template(template).expect("a valid template");
            let bar = ProgressBar::with_draw_target(input.length, ProgressDrawTarget::hidden());
            let reader = std::mem::replace(&mut input.reader, Box::new(io::empty()));
            input.reader = Box::new(bar.wrap_read(reader)) as Box<dyn Read + Send>;
            bar.with_style(style.progress_chars("=> "))
        });
        Self { bar, latest: Arc::default(), counts_drafts: false }
    }

    /// A spinner for `generate`.
    pub(super) fn of_drafts() -> Self {
        let mut nothing =
            Input { path: None, name: String::new(), length: None, reader: Box::new(io::empty()) };
        Self { counts_drafts: true, ..Self::new(&mut nothing) }
    }

    /// Has searches under these limits report to the bar.
    pub(super) fn follow(&self, limits: Limits) -> Limits {
        let latest = Arc::clone(&self.latest);
        let report = move |progress| {
            if let Ok(mut latest) = latest.try_lock() {
                *latest = Some(progress);
            }
        };
        Limits { on_progress: self.bar.as_ref().map(|_| Arc::new(report) as _), ..limits }
    }

    /// Shows the bar while `work` runs. `done` counts the levels finished, or is `None` while
    /// the program is only waiting for input.
    pub(super) fn during<T>(
        &self,
        done: impl Fn() -> Option<usize> + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let Some(bar) = &self.bar else { return work() };
        let (running, finished) = mpsc::channel::<()>();
        let result = std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut wait = PATIENCE;
                while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    wait = REDRAW;
                    self.redraw(bar, done());
                }
            });
            let result = work();
            drop(running);
            result
        });
        bar.finish_and_clear();
        result
    }

    fn redraw(&self, bar: &ProgressBar, done: Option<usize>) {
        let Some(done) = done else { return };
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if self.counts_drafts {
            let so_far = self.latest.lock().ok().and_then(|latest| *latest).unwrap_or_default();
            let (drafts, par) = (HumanCount(so_far.states), so_far.at_least);
            bar.set_message(format!("{drafts} drafts, highest par {par}"));
            return bar.tick();
        }
        let mut message = format!("level {}", HumanCount(done as u64 + 1));
        if let Some(Progress { states, at_least, .. }) =
            self.latest.lock().ok().and_then(|mut latest| latest.take())
        {
            message +=
                &format!(": {} states, at least {}", HumanCount(states), HumanCount(at_least));
        }
        bar.set_message(message);
        bar.tick();
    }

    /// Takes the bar off the screen while something is printed.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
