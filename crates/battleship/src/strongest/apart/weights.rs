//! The numbers that weigh a shot when no ship is wounded. They are tuned together on seeded games
//! of the Russian rules. Only their ratios matter, and several stand in for each other, so none
//! means much alone.

use bytemuck::{Pod, Zeroable};

/// The worth of a cell is a sum over the placements that cover it or have it in their halo, each by
/// its chance. These are the terms for placements of one class of ship.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::strongest) struct Terms {
    /// For a hit.
    pub hit: f64,
    /// Added to `hit` as the single ships run out, and with them the sweep that makes misses cheap.
    pub haste: f64,
    /// For each open cell in the halo that a hit would clear.
    pub clearing: f64,
    /// For a miss in the halo, which finding the ship first would have saved.
    pub waste: f64,
    /// Added to `waste` as the single ships run out.
    pub late_waste: f64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::strongest) struct Weights {
    /// Ships of one cell, when no others are afloat.
    pub sweep: Terms,
    /// Ships of one cell, while a longer one is afloat.
    pub single: Terms,
    /// Ships of two cells.
    pub double: Terms,
    /// Ships of three cells or more.
    pub long: Terms,
    /// For a hit on a ship longer than one cell, by how far the cell's chessboard colour is in the
    /// majority among the cells where such a ship may lie.
    pub colour: f64,
}

pub(super) const TUNED: Weights = Weights {
    sweep: Terms { hit: 7.8, haste: 26.9, clearing: 2.2, waste: -7.3, late_waste: 12.0 },
    single: Terms { hit: -24.5, haste: 166.2, clearing: 4.0, waste: -10.4, late_waste: 22.2 },
    double: Terms { hit: 14.1, haste: 107.0, clearing: 3.1, waste: -3.5, late_waste: -2.1 },
    long: Terms { hit: 26.1, haste: 136.1, clearing: 2.8, waste: -19.4, late_waste: 41.8 },
    colour: 31.4,
};
