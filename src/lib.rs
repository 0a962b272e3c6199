//! An exact solver and design bench for turn-based grid puzzles.
//!
//! An answer is a shortest solution, a proof that there is none, or "stopped, and it takes at
//! least N".
//!
//! - To search a puzzle of your own, start at [`search`].
//! - To give it every verb and the studio, start at [`author`].
//! - For every verb of every puzzle as a request and a reply, see [`service`].
//! - To solve the built-in ones, parse a level from [`puzzles`] and use [`design::Puzzle`]:
//!
//! ```
//! use kletka::design::Puzzle;
//! use kletka::puzzles::golf::Course;
//! use kletka::search::{Budget, Verdict};
//!
//! let course: Course = "####\n# @#\n#o~#\n####".parse()?;
//! let Verdict::Solved { cost, moves } = course.solve(&Budget::default()).verdict else {
//!     panic!("it takes two strokes");
//! };
//! assert_eq!((cost, moves.to_string().as_str()), (2, "LD"));
//! # Ok::<(), kletka::grid::ReadError>(())
//! ```
//!
//! The `cli` and `studio` features, on by default, add the `kletka` program and its web page.
//! Without them the library needs no terminal, file or socket.

pub mod author;

pub use kletka_battleship::calc;
pub use kletka_core::{contract, contract_tests};
pub use kletka_search as search;
pub use kletka_service as service;

/// What can be asked of a level, written once for every puzzle.
pub mod design {
    pub use kletka_core::design::{
        Analysis, Answer, Assessment, Batch, Difficulty, Generated, GridPuzzle, Illegal, KeyMoment,
        Move, MovesError, Order, OrderError, Puzzle, Rejection, Rejections, Route, Shortfall,
        Sketch, Solutions, Traps, Verification,
    };
}

/// Cells, directions, and the packs that levels are written in.
pub mod grid {
    pub use kletka_core::grid::{Cell, Dir, Entry, MAX_SIDE, Pack, ReadError};
}

/// The built-in puzzles.
pub mod puzzles {
    pub use kletka_battleship as battleship;
    pub use kletka_puzzles::{cube, ghosts, golf, sokoban, spiral};
    pub use kletka_puzzlescript as puzzlescript;
}

mod examples;
#[doc(hidden)]
pub use examples::EXAMPLES;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod raster;
#[cfg(feature = "cli")]
mod signals;
#[cfg(feature = "studio")]
mod studio;
