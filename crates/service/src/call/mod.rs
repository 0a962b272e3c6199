//! Every verb by its name, with the command line's options and its JSON, for other languages.
//!
//! ```
//! use kletka_service::{Limits, Registry, call::Call};
//!
//! let call: Call = serde_json::from_value(serde_json::json!({
//!     "verb": "solve", "puzzle": "golf", "text": "@_o", "options": { "edge": "wall" },
//! }))?;
//! let answers = call.answer(&Registry::builtin(), &Limits::default())?;
//! assert!(answers.lines.contains(r#""moves":"R""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod options;
mod order;
mod verbs;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use kletka_core::grid::{Notice, quoted};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    Activity, Error, Finding, Input, Level, Levels, Limits, Registered, Registry, Reply, Sink, Verb,
};
pub use game::{Game, GameState};
use options::Options;

/// A verb, and what it is put to.
#[derive(Clone, Debug, Deserialize)]
pub struct Call {
    /// As on the command line.
    pub verb: String,
    /// As on the command line.
    pub puzzle: String,
    /// A pack or a game. For `generate` it is a sketch, or empty.
    pub text: String,
    /// By the names of the flags, with `-`, `_` or capitals between their words.
    #[serde(default)]
    pub options: Map<String, Value>,
}

/// The reply to a [`Call`].
#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// A line of JSON for each level.
    pub lines: String,
    /// The file that the verb makes, if it makes one.
    pub text: Option<String>,
    /// What is doubtful in the text.
    pub warnings: Vec<String>,
}

impl Answers {
    fn add(&mut self, answer: impl Serialize) {
        self.lines += &serde_json::to_string(&answer).expect("answers have string keys");
        self.lines.push('\n');
    }

    /// One object, with a list of `answers`, the `text` and the `warnings`.
    pub fn to_json(&self) -> String {
        let answers = self.lines.trim_end().replace('\n', ",");
        format!(
            r#"{{"answers":[{answers}],"text":{},"warnings":{}}}"#,
            json!(self.text),
            json!(self.warnings)
        )
    }
}

impl Call {
    /// Carries it out. Its options can lower these limits, and memory is 2 GiB unless they say otherwise.
    ///
    /// # Errors
    ///
    /// If the verb, the puzzle or an option is wrong. A level that cannot be read is an answer.
    pub fn answer(self, registry: &Registry, most: &Limits) -> Result<Answers, Error> {
        let verb = match self.verb.as_str() {
            "solve" => verbs::solve,
            "verify" => verbs::verify,
            "analyze" => verbs::analyze,
            "check" => verbs::check,
            "simplify" => verbs::simplify,
            "generate" => order::generate,
            "render" => verbs::render,
            "export" => verbs::export,
            other => return Err(Error::new(format!("there is no verb {}", quoted(other)))),
        };
        let mut work = Work::new(registry, self, most)?;
        let answers = verb(&mut work)?;
        Ok(Answers {
            warnings: std::mem::take(&mut work.warnings.lock().expect(NO_PANIC)),
            ..answers
        })
    }
}

const NO_PANIC: &str = "no one panics with the lock";

/// A call that is being carried out.
struct Work<'a> {
    puzzle: &'a Registered,
    text: String,
    options: Options,
    limits: Limits,
    warnings: Arc<Mutex<Vec<String>>>,
}

fn worded(notice: &Notice) -> String {
    format!("line {}: {}", notice.place.line, notice.message)
}

impl<'a> Work<'a> {
    fn new(registry: &'a Registry, call: Call, most: &Limits) -> Result<Self, Error> {
        let (puzzle, mut options) = (registry.get(&call.puzzle)?, Options::new(call.options));
        Ok(Self {
            puzzle,
            text: call.text,
            limits: options.limits(most)?,
            options,
            warnings: Arc::default(),
        })
    }

    /// The verb must have taken its own options by now.
    fn input(&mut self) -> Result<Input, Error> {
        let input = self.options.input(self.puzzle, std::mem::take(&mut self.text))?;
        self.options.finish()?;
        let warnings = Arc::clone(&self.warnings);
        Ok(Input {
            warn: Box::new(move |it| warnings.lock().expect(NO_PANIC).push(worded(&it))),
            ..input
        })
    }

    fn warn(&self, notices: &[Notice]) {
        self.warnings.lock().expect(NO_PANIC).extend(notices.iter().map(worded));
    }

    fn open(&self, input: Input) -> Result<Levels, Error> {
        let levels = self.puzzle.open(input, &self.limits)?;
        self.warn(levels.notices());
        Ok(levels)
    }

    fn levels(&mut self) -> Result<Levels, Error> {
        let input = self.input()?;
        self.open(input)
    }

    fn ask<V: Verb<Finding: Serialize>>(&self, levels: Levels, verb: &V) -> Result<Answers, Error> {
        let lines = Lines::default();
        levels.stream_to(verb, &self.limits, &lines, &Activity::default())?;
        let lines = String::from_utf8(lines.0.into_inner().expect(NO_PANIC)).expect("JSON is text");
        Ok(Answers { lines, ..Answers::default() })
    }

    fn lacks(&self, what: &str) -> Error {
        Error::new(format!("{} has no {what}", self.puzzle.info.name))
    }
}

/// Writes JSON on the threads that find the replies.
#[derive(Default)]
struct Lines(Mutex<Vec<u8>>);

impl<F: Finding + Serialize> Sink<F> for Lines {
    type Page = Vec<u8>;

    fn write(&self, page: &mut Vec<u8>, reply: Reply<F>, _: Option<&dyn Level>) {
        serde_json::to_writer(&mut *page, &reply).expect("replies have string keys");
        page.push(b'\n');
    }

    fn bytes(page: &Vec<u8>) -> usize {
        page.len()
    }

    fn deliver(&self, page: Vec<u8>) -> ControlFlow<()> {
        self.0.lock().expect(NO_PANIC).extend(page);
        ControlFlow::Continue(())
    }
}
