//! Options by the names of the command line's flags.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use kletka_core::grid::{Shape, names_in, quoted};
use kletka_core::spelling::nearest;
use serde_json::{Map, Value};

use crate::values::{parse_bytes, parse_seconds};
use crate::{Error, Input, Limits, Registered};

const USUAL_MEMORY: usize = 2 << 30;

/// Each is taken out as it is asked for, so that any left over is known to be a mistake.
pub(super) struct Options {
    given: Map<String, Value>,
    asked: Vec<&'static str>,
}

/// `no-dead-ends`, `no_dead_ends` and `noDeadEnds` are one name.
fn plain(name: &str) -> String {
    name.replace(['-', '_'], "").to_lowercase()
}

/// A value as it would be typed after a flag.
fn typed(value: &Value, between: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => Vec::from_iter(parts.iter().map(|it| typed(it, ","))).join(between),
        Value::Object(pairs) => {
            let pair = |(key, value): (&String, &Value)| format!("{key}={}", typed(value, "-"));
            Vec::from_iter(pairs.iter().map(pair)).join(",")
        }
        other => other.to_string(),
    }
}

impl Options {
    pub(super) fn new(mut given: Map<String, Value>) -> Self {
        given.retain(|_, value| !value.is_null());
        Self { given, asked: Vec::new() }
    }

    /// The parts of a list are joined with `between`.
    pub(super) fn joined(&mut self, name: &'static str, between: &str) -> Option<String> {
        self.take(name).map(|value| typed(&value, between))
    }

    fn take(&mut self, name: &'static str) -> Option<Value> {
        self.asked.push(name);
        let key = self.given.keys().find(|key| plain(key) == plain(name))?.clone();
        self.given.remove(&key)
    }

    pub(super) fn text(&mut self, name: &'static str) -> Option<String> {
        self.joined(name, ",")
    }

    pub(super) fn read<T, E: Display>(
        &mut self,
        (name, between): (&'static str, &str),
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let refuse =
            |text: &str, why| Error::new(format!("`{name}` cannot be {}: {why}", quoted(text)));
        self.joined(name, between)
            .map(|text| parse(&text).map_err(|why| refuse(&text, why)))
            .transpose()
    }

    pub(super) fn number<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Error> {
        self.read((name, ","), str::parse)
    }

    pub(super) fn positive(&mut self, name: &'static str) -> Result<Option<usize>, Error> {
        Ok(self.number::<NonZeroUsize>(name)?.map(usize::from))
    }

    pub(super) fn switch(&mut self, name: &'static str) -> Result<bool, Error> {
        Ok(self.number(name)?.unwrap_or(false))
    }

    pub(super) fn names(&mut self, name: &'static str) -> Vec<String> {
        names_in(&self.text(name).unwrap_or_default())
    }

    /// Those that are asked for, as far as they are within `most`.
    pub(super) fn limits(&mut self, most: &Limits) -> Result<Limits, Error> {
        let timeout = self.read(("timeout", ","), parse_seconds)?;
        Ok(Limits {
            timeout: timeout.into_iter().chain(most.timeout).min(),
            max_states: self.number("max_states")?.into_iter().chain(most.max_states).min(),
            memory: self
                .read(("max_memory", ","), parse_bytes)?
                .unwrap_or(USUAL_MEMORY)
                .min(most.memory),
            threads: self.positive("threads")?.unwrap_or(usize::MAX).min(most.threads),
            ..most.clone()
        })
    }

    /// A text, with the options that say how a puzzle reads it.
    pub(super) fn input(&mut self, puzzle: &Registered, text: String) -> Result<Input, Error> {
        let mut options = Vec::new();
        for key in puzzle.keys {
            let text = self.take(key.name).map(|value| match key.shape {
                // With its brackets, a pair gets the warning that it may mean a row and a column.
                Shape::Point if value.is_array() => value.to_string(),
                _ => typed(&value, ","),
            });
            options.extend(text.map(|text| (key.name.to_owned(), text)));
        }
        if puzzle.is_seeded {
            options.extend(self.text("seed").map(|seed| ("seed".to_owned(), seed)));
        }
        let is_strict = puzzle.forgives && self.switch("strict")?;
        Ok(Input { options, level: self.positive("level")?, is_strict, ..Input::text(text) })
    }

    /// Refuses any option that has not been asked for.
    pub(super) fn finish(&self) -> Result<(), Error> {
        let Some(unknown) = self.given.keys().next() else { return Ok(()) };
        let (_, meant) = nearest(unknown, &self.asked).expect("the limits are always asked for");
        Err(Error::new(format!(
            "there is no option {} here; the nearest is `{meant}`",
            quoted(unknown)
        )))
    }
}
