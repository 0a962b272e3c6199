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
    sweep: Terms { hit: 3.61, haste: 47.35, clearing: 1.25, waste: -4.05, late_waste: 8.19 },
    single: Terms { hit: -12.83, haste: 129.98, clearing: 2.97, waste: -14.54, late_waste: 21.07 },
    double: Terms { hit: 9.63, haste: 100.77, clearing: 2.81, waste: -4.26, late_waste: -3.49 },
    long: Terms { hit: 25.72, haste: 93.34, clearing: -0.19, waste: -37.03, late_waste: 38.82 },
    colour: 23.41,
};
