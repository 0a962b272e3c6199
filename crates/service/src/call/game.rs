//! One level in play, for a running game.

use std::sync::Arc;

use kletka_core::design::{Outlook, Session};
use kletka_core::grid::quoted;
use serde::Serialize;

use super::{Call, NO_PANIC, Work};
use crate::{Error, Level, Limits, Registry, limit_name};

/// A level, and the moves made in it. Only its two questions search.
pub struct Game {
    level: Arc<dyn Level>,
    session: Session,
    moves: String,
    limits: Limits,
    warnings: Vec<String>,
}

/// Where a [`Game`] has got to.
#[derive(Clone, Debug, Serialize)]
pub struct GameState {
    /// Those that have been made and not undone.
    pub moves: String,
    /// What they cost.
    pub cost: u128,
    /// Whether they win.
    pub won: bool,
    /// What the game says to the player here.
    pub messages: Vec<String>,
    /// What is doubtful in the text.
    pub warnings: Vec<String>,
}

impl Game {
    /// Begins the first level of a call's text, or the `level` that it names. Its verb is ignored, and its
    /// limits are for each search.
    ///
    /// # Errors
    ///
    /// If the level cannot be read or played.
    pub fn new(registry: &Registry, call: Call, most: &Limits) -> Result<Self, Error> {
        let mut work = Work::new(registry, call, most)?;
        let mut levels = work.levels()?;
        let Some(entry) = levels.next() else {
            levels.check_wanted_was_there()?;
            return Err(Error::new("the text has no level"));
        };
        let level = entry.level?;
        level.prepare(&work.limits.budget(work.limits.memory)).map_err(|limit| {
            Error::new(format!("the level could not be started within `{}`", limit_name(limit)))
        })?;
        let warnings = std::mem::take(&mut *work.warnings.lock().expect(NO_PANIC));
        let session = Arc::clone(&level).session(entry.par)?;
        Ok(Self { level, session, moves: String::new(), limits: work.limits, warnings })
    }

    /// Makes a move by its letter. False if it is illegal here, and then nothing changes.
    ///
    /// # Errors
    ///
    /// If the puzzle has no such move.
    pub fn step(&mut self, letter: &str) -> Result<bool, Error> {
        let mut all = self.level.moves().iter();
        let Some(&step) = all.find(|it| it.letter().to_string().eq_ignore_ascii_case(letter))
        else {
            let letters = String::from_iter(self.level.moves().iter().map(|it| it.letter()));
            return Err(Error::new(format!(
                "{} is no move; give one letter of {letters}",
                quoted(letter)
            )));
        };
        let is_legal = *self.session.outlook() != Outlook::Won && self.session.play(step).is_ok();
        self.moves.extend(is_legal.then(|| step.letter()));
        Ok(is_legal)
    }

    /// Takes a move back. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.moves.pop();
        self.session.undo()
    }

    /// Whether it can still be won, or `None` if a limit came first. `cancel` ends the search too.
    pub fn is_winnable(&mut self, cancel: Arc<std::sync::atomic::AtomicBool>) -> Option<bool> {
        let limits = Limits { cancel, ..self.limits.clone() };
        self.session.look_ahead(&limits.budget(limits.memory).threads(limits.threads));
        match self.session.outlook() {
            Outlook::Won | Outlook::Winnable => Some(true),
            Outlook::DeadEnd | Outlook::Lost(_) => Some(false),
            Outlook::Unknown => None,
        }
    }

    /// The first move of a cheapest win, once [`is_winnable`](Self::is_winnable) has found one.
    pub fn hint(&self) -> Option<char> {
        self.session.hint().map(|(step, _)| step.letter())
    }

    /// Where it has got to.
    pub fn state(&self) -> GameState {
        GameState {
            moves: self.moves.clone(),
            cost: self.session.cost(),
            won: *self.session.outlook() == Outlook::Won,
            messages: self.session.messages().to_vec(),
            warnings: self.warnings.clone(),
        }
    }
}
