//! PuzzleScript: any game written in that language.
//!
//! A game's file has its objects, rules, win conditions and levels. A move pushes the player, and
//! the rules then rewrite the cells that they match:
//!
//! ```text
//! [ > Player | Crate ] -> [ > Player | > Crate ]        P*.O    R    .P*O
//! ```
//!
//! [`GameFile::compile`] reads a game, and each of its [`Level`]s is a
//! [`Puzzle`](kletka_core::design::Puzzle).
//!
//! ```
//! use kletka_core::design::Puzzle;
//! use kletka_puzzlescript::GameFile;
//! use kletka_search::Budget;
//!
//! let game = GameFile::compile(
//!     "OBJECTS\n\nBackground .\nblack\n\nPlayer P\nwhite\n\nFlag F\nred\n\nLEGEND\n\nSOUNDS\n\n\
//!      COLLISIONLAYERS\n\nBackground\nFlag\nPlayer\n\nRULES\n\n\
//!      WINCONDITIONS\n\nall Player on Flag\n\nLEVELS\n\nP..F\n",
//! );
//! assert_eq!(game.diagnostics(), []);
//! assert_eq!(game.levels()[0].solve(&Budget::default()).verdict.cost(), Some(3));
//! ```

mod board;
#[cfg(test)]
mod corpus;
mod diagnostic;
mod editing;
mod file;
mod level;
mod mechanics;
mod names;
mod necessity;
mod picture;
mod remarks;
mod rule;
mod rules;
#[cfg(test)]
mod sample;
mod script;
mod sketch;
mod solver;
mod stepwise;
mod text;
mod turn;
mod writing;

pub use diagnostic::{Diagnostic, Severity};
pub use file::GameFile;
pub use level::Level;
pub use text::{GAME_CELLS, LEVEL_CELLS};
pub use writing::entry;
