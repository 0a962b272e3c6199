//! The numbers that weigh a shot. They are tuned together on seeded games of the classic rules, so
//! none means much alone.

use bytemuck::{Pod, Zeroable};

/// How to hunt one ship.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::strongest) struct Plan {
    /// A cell on this many placements counts as half a shot in the cost of a lattice.
    pub half_live: f32,
    /// How sharply the cheapest lattice is preferred to the rest.
    pub loyalty: f32,
    /// The extra claim of a lattice's cells when placements are first shared out.
    pub head_start: f32,
    /// The worth of each placement through a cell.
    pub cover: f32,
    /// Its further worth where the cell is on the lattice.
    pub lattice: f32,
    /// The worth of a cell's share of the placements after each round.
    pub rounds: [f32; 3],
    /// The worth of finding the ship when another is likely to be found last.
    pub early: f32,
}

/// How to weigh the hunt against the wounded ships.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::strongest) struct Weights {
    /// For ships of one or two cells.
    pub short: Plan,
    /// For the others.
    pub long: Plan,
    /// How hard unseen ships push each other away.
    pub crowding: f32,
    /// The worth to the hunt of finding any ship.
    pub any_ship: f32,
    /// On the chance of hitting a wounded ship. The hunt's best cell scores 1.
    pub wounded: f32,
    /// On the square of that chance.
    pub sure: f32,
    /// On the chance of sinking it, which spares a miss beyond its end.
    pub sink: f32,
    /// On the chance that it is of the shortest class.
    pub shortest: f32,
    /// On the chance of hitting an unseen ship.
    pub unseen: f32,
}

pub(super) const TUNED: Weights = Weights {
    short: Plan {
        half_live: 4.62,
        loyalty: 0.12,
        head_start: 0.9,
        cover: 0.19,
        lattice: 0.12,
        rounds: [-0.11, 0.66, 0.76],
        early: -0.16,
    },
    long: Plan {
        half_live: 1.55,
        loyalty: 0.14,
        head_start: 1.84,
        cover: 1.43,
        lattice: 0.87,
        rounds: [-0.88, -0.57, 1.34],
        early: 0.05,
    },
    crowding: 1.21,
    any_ship: 0.34,
    wounded: 2.97,
    sure: -0.83,
    sink: 0.96,
    shortest: 1.34,
    unseen: -0.05,
};
