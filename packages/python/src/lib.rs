//! The native half of the Python package. JSON goes in and comes out.

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, TryLockError, mpsc};
use std::thread;
use std::time::Duration;

use kletka::service::routes::reply;
use kletka::service::{Error, Limits, Registry, call};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

/// It holds the command to `--max-memory`, and sets no limit on a library call.
#[global_allocator]
static ALLOCATOR: kletka::cli::CappedAllocator = kletka::cli::CappedAllocator;

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::builtin);
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// As much as the command has on its main thread.
const STACK: usize = 8 << 20;

const BETWEEN_LOOKS: Duration = Duration::from_millis(30);

pyo3::create_exception!(
    kletka,
    KletkaError,
    PyException,
    "A request that kletka cannot carry out."
);

fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    let outcome =
        outcome.unwrap_or_else(|_| Err(Error::new("kletka has a bug; please report this input")));
    outcome.map_err(|error| KletkaError::new_err(error.to_string()))
}

/// Does some work without the GIL, while this thread watches for Ctrl-C, which sets the flag.
fn interruptibly<T: Send>(
    python: Python,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let cancel = Arc::<AtomicBool>::default();
    python.detach(|| {
        thread::scope(|scope| {
            let ((done, outcome), flag) = (mpsc::channel(), Arc::clone(&cancel));
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, move || done.send(guarded(|| work(flag))).is_ok())?;
            loop {
                if let Ok(outcome) = outcome.recv_timeout(BETWEEN_LOOKS) {
                    return outcome;
                }
                Python::attach(|python| python.check_signals())
                    .inspect_err(|_| cancel.store(true, Relaxed))?;
            }
        })
    })
}

fn limits(cancel: Arc<AtomicBool>) -> Limits {
    Limits { threads: *CORES, cancel, ..Limits::default() }
}

fn read_call(
    verb: String,
    puzzle: String,
    text: String,
    options: &str,
) -> Result<call::Call, Error> {
    Ok(call::Call {
        verb,
        puzzle,
        text,
        options: serde_json::from_str(options).map_err(Error::new)?,
    })
}

/// A line of JSON for each level, any file that the verb makes, and the warnings.
#[pyfunction]
fn answer_call(
    python: Python,
    verb: String,
    puzzle: String,
    text: String,
    options: &str,
) -> PyResult<(String, Option<String>, Vec<String>)> {
    interruptibly(python, |cancel| {
        let answers = read_call(verb, puzzle, text, options)?.answer(&REGISTRY, &limits(cancel))?;
        Ok((answers.lines, answers.text, answers.warnings))
    })
}

/// Runs the `kletka` command, and returns its exit code.
#[pyfunction]
fn run_command(python: Python, arguments: Vec<OsString>) -> PyResult<u8> {
    python.detach(|| guarded(|| Ok(kletka::cli::run_on(Registry::builtin(), arguments))))
}

/// A level in play.
#[pyclass(frozen)]
struct Game(Mutex<call::Game>);

impl Game {
    fn with<T>(&self, work: impl FnOnce(&mut call::Game) -> Result<T, Error>) -> Result<T, Error> {
        match self.0.try_lock() {
            Ok(mut game) => work(&mut game),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new("the session is in use by another thread"))
            }
            Err(TryLockError::Poisoned(_)) => {
                Err(Error::new("the session has met a bug; open another"))
            }
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(python: Python, puzzle: String, text: String, options: &str) -> PyResult<Self> {
        interruptibly(python, |cancel| {
            let call = read_call(String::new(), puzzle, text, options)?;
            Ok(Self(Mutex::new(call::Game::new(&REGISTRY, call, &limits(cancel))?)))
        })
    }

    fn step(&self, letter: &str) -> PyResult<bool> {
        guarded(|| self.with(|game| game.step(letter)))
    }

    fn undo(&self) -> PyResult<bool> {
        guarded(|| self.with(|game| Ok(game.undo())))
    }

    fn winnable(&self, python: Python) -> PyResult<Option<bool>> {
        interruptibly(python, |cancel| self.with(|game| Ok(game.is_winnable(cancel))))
    }

    fn hint(&self) -> PyResult<Option<char>> {
        guarded(|| self.with(|game| Ok(game.hint())))
    }

    fn state(&self) -> PyResult<String> {
        guarded(|| self.with(|game| Ok(reply(Ok(game.state())))))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Game, KletkaError, answer_call, run_command};
}
