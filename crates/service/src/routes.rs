//! The studio's requests by their names, for the server and for the page that has none.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::call::Call;
use crate::editor::{self, Games, Refusal};
use crate::{Error, Limits, Registry, battleship, calculator, spiral};

/// Answers every request that needs no file.
pub struct Routes {
    /// The puzzles.
    pub registry: Registry,
    games: Games,
}

/// Why a request gets no reply at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    /// No route has its name.
    #[error("there is no such request")]
    NoRoute,
    /// It has the wrong shape, or names an unknown puzzle.
    #[error("{0}")]
    Malformed(String),
}

impl Routes {
    /// For these puzzles.
    pub fn new(registry: Registry) -> Self {
        Self { registry, games: Games::default() }
    }

    /// A request as its type.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn read<R: DeserializeOwned>(&self, body: Value) -> Result<R, Misfit> {
        if let Some(Err(error)) = body["puzzle"].as_str().map(|name| self.registry.get(name)) {
            return Err(Misfit::Malformed(error.to_string()));
        }
        serde_json::from_value(body).map_err(|error| Misfit::Malformed(error.to_string()))
    }

    /// The reply in JSON. A failure that a user can bring about is a reply with an `error`.
    ///
    /// # Errors
    ///
    /// If it is no request.
    pub fn answer(&self, route: &str, body: Value, limits: &Limits) -> Result<String, Misfit> {
        let (registry, budget) = (&self.registry, &limits.budget(limits.memory));
        Ok(match route {
            "kind" => reply(editor::kind(registry, self.read(body)?, budget)),
            "level" => reply(editor::report(registry, self.read(body)?, budget)),
            "what-if" => reply(editor::what_if(registry, self.read(body)?, budget)),
            "bench" => reply(editor::bench(registry, self.read(body)?, budget)),
            "simplify" => reply(editor::simplify(registry, self.read(body)?, budget)),
            "pack" => reply(editor::pack(registry, self.read(body)?, budget)),
            "arrange" => reply(editor::arrange(registry, self.read(body)?, budget)),
            "generate" => reply(editor::generate(registry, self.read(body)?, budget)),
            "play" => reply(self.games.play(registry, self.read(body)?, budget)),
            "spiral" => reply(spiral::view(self.read(body)?, budget)),
            "battleship" => reply(battleship::view(self.read(body)?, budget)),
            "calculator" => reply(calculator::view(self.read(body)?, budget)),
            "call" => match self.read::<Call>(body)?.answer(registry, limits) {
                Ok(answers) => answers.to_json(),
                Err(error) => reply::<()>(Err(error)),
            },
            _ => return Err(Misfit::NoRoute),
        })
    }
}

/// An outcome in JSON, in which an error is a [`Refusal`].
pub fn reply<T: Serialize>(outcome: Result<T, Error>) -> String {
    let json = match outcome {
        Ok(reply) => serde_json::to_string(&reply),
        Err(error) => serde_json::to_string(&Refusal { error: error.to_string() }),
    };
    json.expect("replies have string keys")
}
