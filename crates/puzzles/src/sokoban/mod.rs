//! Sokoban: push every box onto a goal.
//!
//! ```
//! use kletka_core::design::Puzzle;
//! use kletka_puzzles::sokoban::Warehouse;
//! use kletka_search::Budget;
//!
//! let level: Warehouse = "######\n#@ $.#\n######".parse()?;
//! assert_eq!(level.solve(&Budget::default()).verdict.cost(), Some(2));
//! # Ok::<(), kletka_core::grid::ReadError>(())
//! ```

mod collection;
mod corrals;
mod distances;
mod editing;
mod export;
mod floor;
mod notes;
mod predecessors;
mod pushes;
mod rows;
mod run_lengths;
mod search;
mod sketch;
mod steps;
mod symmetries;
#[cfg(test)]
mod tests;
mod warehouse;
mod yard;

pub use warehouse::{Metric, Warehouse};
