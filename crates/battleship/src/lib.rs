//! Battleship. Each side hides a fleet of straight ships on a board, and they take turns to
//! name a cell of the other's. A shot is answered `miss` or `hit`, and under some [`Rules`]
//! `sunk N` when it finishes a ship of N cells. Whoever first hits every ship's cell wins.
//!
//! ```text
//!    A B C D E
//! 1  # # # . .     The fleet A1-C1 E2-E3.
//! 2  . o . . X     B2 was a miss, E2 a hit, and E3 will be `sunk 2`.
//! 3  . . . . #
//! ```
//!
//! A side is two things: a [`Target`], which knows its fleet and answers shots, and a
//! [`Shooter`], which sees nothing but answers. [`B334`] is both, by running the program that
//! Техника — молодёжи printed in October 1986 on an emulated calculator.
//!
//! ```
//! use kletka_core::grid::Cell;
//! use kletka_battleship::{B334, Reply, Target};
//!
//! let mut calculator = B334::deal("123")?;
//! assert_eq!(calculator.fleet().to_string(), "11 79 61 42 50 36 10 5");
//! assert_eq!(calculator.answer(Cell::new(9, 7)), Reply::Hit);
//! # Ok::<(), kletka_battleship::Error>(())
//! ```

mod adviser;
mod arena;
mod b3_21;
mod b3_34;
pub mod calc;
mod chart;
mod fleet;
mod game;
mod generator;
mod listing;
mod log;
mod notation;
mod numbering;
mod odds;
mod opponent;
mod placements;
mod player;
mod referee;
mod reply;
mod rules;
mod setup;
mod strongest;
mod suspects;

#[cfg(test)]
mod tests;

pub use adviser::Adviser;
pub use arena::{Arena, ArenaGame, Score};
pub use b3_21::B321;
pub use b3_34::{B334, Exchange};
pub use chart::Chart;
pub use fleet::{Fleet, Ship};
pub use game::{Game, Side};
pub use generator::{Generator, full_period_multiplier};
pub use log::{LogError, ShotLog};
pub use notation::{CellReader, Notation};
pub use odds::{Count, Estimate, Odds, OddsError};
pub use opponent::{Strength, whole_seed};
pub use player::{Player, Strategy};
pub use referee::{Referee, Shooter, Target};
pub use reply::Reply;
pub use rules::{Rules, Touch};
pub use setup::{Preset, Setup};
#[doc(hidden)]
pub use strongest::Tunable;
pub use suspects::Suspects;

/// Why some rules, a cell, a fleet, a reply or a seed were refused, in a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct Error {
    sentence: String,
    odds: Option<OddsError>,
}

impl Error {
    fn new(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), odds: None }
    }

    /// The cause, if it is that no fleet could be dealt.
    pub fn odds(&self) -> Option<OddsError> {
        self.odds
    }
}

impl From<OddsError> for Error {
    fn from(error: OddsError) -> Self {
        Self { sentence: error.to_string(), odds: Some(error) }
    }
}
