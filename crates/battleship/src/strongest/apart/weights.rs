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
    sweep: Terms { hit: 4.32, haste: 27.94, clearing: 0.85, waste: -5.13, late_waste: 8.42 },
    single: Terms { hit: -14.91, haste: 181.06, clearing: 5.00, waste: -14.18, late_waste: 19.87 },
    double: Terms { hit: 11.30, haste: 105.14, clearing: 2.55, waste: -3.99, late_waste: -3.40 },
    long: Terms { hit: 23.50, haste: 130.36, clearing: 1.03, waste: -26.06, late_waste: 42.23 },
    colour: 29.03,
};
