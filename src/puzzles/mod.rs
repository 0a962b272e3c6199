//! The built-in puzzles.

pub mod cube;
pub mod golf;

#[cfg(test)]
mod contract;

use crate::design::Puzzle;

/// Something to be done for each puzzle.
pub(crate) trait Visitor {
    fn visit<P: Puzzle>(&mut self);
}

/// The registry. A line here gives a puzzle its subcommand and the contract suite.
pub(crate) fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<golf::Course>();
    visitor.visit::<cube::Board>();
}
