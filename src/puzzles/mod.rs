//! The built-in puzzles.

pub mod battleship;
pub mod cube;
pub mod ghosts;
pub mod golf;
pub mod puzzlescript;
pub mod spiral;

#[cfg(test)]
mod contract;

use crate::design::GridPuzzle;

#[cfg(test)]
pub(crate) use contract::Sample;

/// In tests, this asks every puzzle for random levels. Elsewhere it asks nothing.
#[cfg(not(test))]
pub(crate) trait Sample {}

#[cfg(not(test))]
impl<P> Sample for P {}

/// Something to be done for each puzzle.
pub(crate) trait Visitor {
    fn visit<P: GridPuzzle + Sample>(&mut self);

    /// Its levels come from a whole game, and not from a pack.
    fn visit_puzzlescript(&mut self);
}

/// The registry. A line here gives a puzzle its subcommand and the contract suite.
pub(crate) fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<golf::Course>();
    visitor.visit::<cube::Board>();
    visitor.visit::<ghosts::Chase>();
    visitor.visit_puzzlescript();
}
