//! A level with nothing in it but the player and a few objects of one sort.
//!
//! Suppose that such objects move only by a push that a rule gives in line with the one player, one
//! object a turn, and that they bar its way. Mark some, and forget all else that could bar either.
//! Whatever the marked ones can do in the level, they can then do here. So if a small search cannot
//! get them to safety here, every state that has them so, with the player in the same area, is lost.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::family::Family;
use super::foresight::Foresight;
use super::pace::{Pace, Shove};
use super::planes::Plane;
use super::program::Table;
use super::region::Region;
use crate::script::Id;
use kletka_core::grid::Dir;

/// The most cells of a level that is looked at for this, and the most positions of a search.
const MOST_CELLS: usize = 1024;
const MOST_POSITIONS: usize = 48;

pub(super) struct SmallGame {
    pub(super) objects: Vec<Plane>,
    pub(super) players: Vec<Plane>,
    /// Where the player or an object may be.
    pub(super) floor: Vec<usize>,
    /// For each cell, its neighbours on that floor, with itself in place of those that it lacks.
    neighbours: Vec<[usize; 4]>,
    /// For each cell, the ways in which an object leaves it for one where there is hope for it.
    shifts: Vec<Vec<Shift>>,
    safe: Region,
    /// Where a rule may take an object away.
    exits: Region,
}

struct Shift {
    to: usize,
    /// Where the player stands, and where its input takes it if it can.
    stand: usize,
    step: usize,
}

/// The cells that the player can walk to.
#[derive(Default)]
pub(super) struct Area {
    pub(super) cells: Vec<usize>,
    /// For each cell of the level.
    holds: Vec<bool>,
}

impl SmallGame {
    /// For objects that must not stay outside of a region. None unless they move as is supposed.
    pub(super) fn new(
        objects: &[Id],
        safe: &Region,
        foresight: &Foresight,
        table: &Table,
    ) -> Option<Self> {
        let (shape, players) = (&foresight.shape, &foresight.script.player.objects);
        let layer = foresight.resting(*objects.first()?).layer;
        let mut all = objects.iter().chain(players).filter(|&&it| foresight.has(it));
        let steps_once =
            |&it: &Id| Family::alone(it).extra_steps(foresight, None).iter().all(Region::is_empty);
        let suits = shape.cells() <= MOST_CELLS
            && all.clone().all(|it| foresight.resting(*it).layer == layer && steps_once(it));
        let shoves = suits.then(|| Pace::new(foresight)?.shoves(objects))??;
        let floor = all.by_ref().fold(shape.nothing(), |all, &it| all | foresight.of_object(it));
        let exits = foresight.where_taken(objects);
        let travel = Family::unconserved(objects).travel(foresight);
        let hopeful = travel.reaching(&(safe.clone() | &exits));
        let next =
            |cell, dir| shape.neighbour(cell, dir).filter(|&it| floor.has(it)).unwrap_or(cell);
        let shifts = |cell: usize| {
            let shift = |Shove { cells, dir, to_player, input }: &Shove| {
                let (to, stand) = (next(cell, *dir), cell.wrapping_add_signed(*to_player));
                (cells.has(cell) && to != cell && hopeful.has(to)).then(|| Shift {
                    to,
                    stand,
                    step: next(stand, *input),
                })
            };
            shoves.iter().filter_map(shift).collect()
        };
        Some(Self {
            objects: table.planes_of(objects),
            players: table.planes_of(players),
            floor: floor.cells().collect(),
            neighbours: (0..shape.cells()).map(|it| Dir::ALL.map(|dir| next(it, dir))).collect(),
            shifts: (0..shape.cells()).map(shifts).collect(),
            safe: safe.clone(),
            exits,
        })
    }

    /// Walks from a cell, with objects in some others.
    pub(super) fn walk(&self, player: usize, objects: &[usize], area: &mut Area) {
        area.holds.clear();
        area.holds.resize(self.neighbours.len(), false);
        objects.iter().for_each(|&cell| area.holds[cell] = true);
        self.spread(player, area);
        objects.iter().for_each(|&cell| area.holds[cell] = false);
    }

    /// Lists the cells that a cell is joined to, through those that the area does not hold yet.
    fn spread(&self, first: usize, Area { cells, holds }: &mut Area) {
        cells.clear();
        cells.push(first);
        holds[first] = true;
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            let around = self.neighbours[cell].into_iter();
            cells.extend(around.filter(|&it| !std::mem::replace(&mut holds[it], true)));
            next += 1;
        }
    }

    /// The objects in groups that may be lost together: those of each part of the floor that the
    /// player cannot walk on, if that has more than one cell and an object that is not safe.
    pub(super) fn groups(
        &self,
        player: usize,
        objects: &[usize],
        area: &mut Area,
    ) -> Vec<Vec<usize>> {
        self.walk(player, objects, area);
        let mut groups = Vec::new();
        for &cell in objects {
            if !area.holds[cell] && !self.safe.has(cell) {
                self.spread(cell, area);
                let group = objects.iter().copied().filter(|it| area.cells.contains(it));
                groups.extend((area.cells.len() > 1).then(|| group.collect()));
            }
        }
        groups
    }

    /// Whether some objects are proved lost. Depth first, and counting its `walks`. An object that
    /// comes out into the player's first area is forgotten.
    pub(super) fn is_lost(
        &self,
        player: usize,
        objects: &[usize],
        area: &mut Area,
        walks: &mut usize,
    ) -> bool {
        self.walk(player, objects, area);
        let first_area = area.holds.clone();
        let mut waiting = vec![(Some(player), objects.to_vec())];
        let (mut seen, last_walk) =
            (HashSet::with_hasher(FixedState::default()), *walks + MOST_POSITIONS);
        while let Some((player, mut objects)) = waiting.pop() {
            objects.retain(|&cell| !first_area[cell] && !self.exits.has(cell));
            *walks += 1;
            if objects.iter().all(|&cell| self.safe.has(cell)) || *walks > last_walk {
                return false;
            }
            let Some(player) = player else { continue };
            objects.sort_unstable();
            self.walk(player, &objects, area);
            if !seen.insert((area.cells.iter().copied().min(), objects.clone())) {
                continue;
            }
            let siblings = waiting.len();
            for (place, &from) in objects.iter().enumerate() {
                for &Shift { to, stand, step } in &self.shifts[from] {
                    if area.holds[stand] && !objects.contains(&to) {
                        let mut after = objects.clone();
                        after[place] = to;
                        // With no cell left for the player, a rule may yet have taken it away.
                        let player = [stand, step].into_iter().find(|it| !after.contains(it));
                        // Those that come out are tried first.
                        let rank = if first_area[to] { waiting.len() } else { siblings };
                        waiting.insert(rank, (player, after));
                    }
                }
            }
        }
        true
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let shifts =
            self.shifts.iter().map(|it| size_of_val(it) + it.capacity() * size_of::<Shift>());
        shifts.sum::<usize>() + size_of_val(&self.neighbours[..]) + size_of_val(&self.floor[..])
    }
}
