//! What every puzzle of kletka shares: grids and packs, scenes, the traits of a puzzle, and the
//! verbs that are written once on them.

pub mod contract;
pub mod design;
pub mod dice;
pub mod grid;
pub mod ordering;
pub mod scene;
pub mod spelling;
