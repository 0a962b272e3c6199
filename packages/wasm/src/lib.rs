//! The service as WebAssembly, for the npm package and the static studio. JSON goes in and comes out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use kletka::search::Progress;
use kletka::service::routes::{Routes, reply};
use kletka::service::{Limits, Registry, call, editor};
use wasm_bindgen::prelude::*;

static ROUTES: LazyLock<Routes> = LazyLock::new(|| Routes::new(Registry::builtin()));

/// A module's memory never shrinks, and browsers may refuse it much more.
const MOST_MEMORY: usize = 1 << 30;
const STUDIO_MEMORY: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    /// The studio's worker defines it. It says whether to stop.
    #[wasm_bindgen(js_name = reportDrafts)]
    fn report_drafts(drafts: f64, best: f64) -> bool;
}

fn package_limits() -> Limits {
    Limits { memory: MOST_MEMORY, ..Limits::default() }
}

/// Answers a verb that is called by its name.
#[wasm_bindgen(js_name = answerCall)]
pub fn answer_call(call: &str) -> Result<String, JsError> {
    Ok(ROUTES.answer("call", serde_json::from_str(call)?, &package_limits())?)
}

/// Answers one of the studio's requests within so many seconds. A picture is SVG, and all else JSON.
#[wasm_bindgen(js_name = answerRoute)]
pub fn answer_route(route: &str, body: &str, seconds: f64) -> Result<String, JsError> {
    let (body, timeout) = (serde_json::from_str(body)?, Duration::try_from_secs_f64(seconds).ok());
    let mut limits = Limits { timeout, memory: STUDIO_MEMORY, ..Limits::default() };
    if route == "generate" {
        let cancel = Arc::clone(&limits.cancel);
        limits.on_progress = Some(Arc::new(move |Progress { states, at_least, .. }| {
            cancel.fetch_or(report_drafts(states as f64, at_least as f64), Relaxed);
        }));
    }
    Ok(match route {
        "start" => reply(Ok(editor::start(&ROUTES.registry, kletka::EXAMPLES))),
        "picture" => {
            editor::picture(&ROUTES.registry, &ROUTES.read(body)?, &limits.budget(limits.memory))?
                .svg
        }
        _ => ROUTES.answer(route, body, &limits)?,
    })
}

/// A level in play; see [`call::Game`].
#[wasm_bindgen]
pub struct Game(call::Game);

#[wasm_bindgen]
impl Game {
    /// Begins the level of a call.
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str) -> Result<Self, JsError> {
        Ok(Self(call::Game::new(&ROUTES.registry, serde_json::from_str(call)?, &package_limits())?))
    }

    /// Makes a move, and says whether it was legal.
    pub fn step(&mut self, letter: &str) -> Result<bool, JsError> {
        Ok(self.0.step(letter)?)
    }

    /// Takes a move back, if there is one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Searches for a win.
    pub fn winnable(&mut self) -> Option<bool> {
        self.0.is_winnable(Arc::<AtomicBool>::default())
    }

    /// The first move of the win that has been found.
    pub fn hint(&self) -> Option<char> {
        self.0.hint()
    }

    /// Where it has got to, in JSON.
    pub fn state(&self) -> String {
        reply(Ok(self.0.state()))
    }
}
