//! Objects that hold each other fast, as two crates do against a wall.
//!
//! A cell loses its object only by a rule that changes it, or by a push that a rule gives it and a
//! free cell ahead. Each such way is barred while another object of the sort stands in the cell
//! ahead, or where the rule needs something else. If every way out for each object of a group is
//! barred by others of the group, none can be the first to go.

use std::collections::BTreeMap;

use super::content::any_push;
use super::foresight::Foresight;
use super::lanes::Lanes;
use super::planes::{Plane, Planes};
use super::program::Table;
use super::region::Region;
use crate::rule::{Push, Slot};
use crate::script::Id;
use kletka_core::ordering::tree_of;

/// The most cells of a level that is looked at for this.
const MOST_CELLS: usize = 4096;

/// For each way to leave a cell, the cells whose objects bar it.
type Ways = Vec<Vec<usize>>;

pub(super) struct Freezing {
    planes: Vec<Plane>,
    /// The cells in which an object can freeze. Their ways name cells by their places here.
    cells: Vec<(usize, Ways)>,
    /// The places of those in which that loses the level.
    fatal: Vec<usize>,
}

impl Freezing {
    /// For objects that must not stay outside of a region. None if no group of them can freeze.
    pub(super) fn new(
        objects: &[Id],
        safe: &Region,
        foresight: &Foresight,
        table: &Table,
    ) -> Option<Self> {
        let layer = foresight.resting(*objects.first()?).layer;
        let is_plain = |object: &Id| {
            foresight.resting(*object).layer == layer
                && !foresight.script.player.objects.contains(object)
        };
        if foresight.shape.cells() > MOST_CELLS || !objects.iter().all(is_plain) {
            return None;
        }
        let mut ways = ways_out(objects, foresight);
        let mut known = 0;
        while std::mem::replace(&mut known, ways.len()) != ways.len() {
            let cells = Vec::from_iter(ways.keys().copied());
            let is_kept = |cell: &usize| cells.binary_search(cell).is_ok();
            ways.values_mut().flatten().for_each(|bars| bars.retain(is_kept));
            ways.retain(|_, ways| ways.iter().all(|bars| !bars.is_empty()));
        }
        let cells = Vec::from_iter(ways.keys().copied());
        for own in ways.values_mut() {
            own.iter_mut().flatten().for_each(|bar| *bar = cells.partition_point(|it| it < bar));
            own.sort_unstable();
            own.dedup();
        }
        let fatal = Vec::from_iter((0..cells.len()).filter(|&place| !safe.has(cells[place])));
        let cells = Vec::from_iter(ways);
        // An object that has no way out at all is found as a stranded one.
        let is_of_use = fatal.iter().any(|&place| !cells[place].1.is_empty());
        is_of_use.then(|| Self { planes: table.planes_of(objects), cells, fatal })
    }

    /// The lanes that are lost. It takes every object as frozen, and lets go those that are not.
    #[inline(always)]
    pub(super) fn lanes(&self, planes: &Planes, frozen: &mut Vec<Lanes>) -> Lanes {
        frozen.clear();
        for (cell, _) in &self.cells {
            frozen.push(planes.any_of(&self.planes, *cell));
        }
        loop {
            let (mut freed, mut lost) = (Lanes::NONE, Lanes::NONE);
            for (place, (_, ways)) in self.cells.iter().enumerate() {
                let mut held = frozen[place];
                for bars in ways {
                    if !held.any() {
                        break;
                    }
                    let mut barred = Lanes::NONE;
                    for &bar in bars {
                        barred |= frozen[bar];
                    }
                    held &= barred;
                }
                freed |= std::mem::replace(&mut frozen[place], held) ^ held;
            }
            for &place in &self.fatal {
                lost |= frozen[place];
            }
            if !(freed & lost).any() {
                return lost;
            }
        }
    }
}

/// For each cell that may hold one of the objects.
fn ways_out(objects: &[Id], foresight: &Foresight) -> BTreeMap<usize, Ways> {
    let (script, shape) = (foresight.script, &foresight.shape);
    let cells = objects.iter().flat_map(|&object| foresight.of_object(object).cells());
    let mut ways: BTreeMap<_, _> = tree_of(cells.map(|cell| (cell, Ways::new())));
    let needs_another = |slot: &Slot| {
        let rests = objects.iter().map(|&object| foresight.resting(object));
        !rests
            .flat_map(|it| any_push().map(move |push| it.with(push)))
            .any(|it| it.passes(&slot.test, script))
    };
    for (_, firing) in foresight.numbered() {
        let (mut sites, stride) = (firing.sites.iter(), shape.stride(firing.rule.dir));
        for run in firing.rule.brackets.iter().flat_map(|bracket| &bracket.runs) {
            for (own, site) in (0..run.len()).zip(sites.by_ref()) {
                for &(from, to) in site.changes.iter().filter(|(from, _)| from.is_among(objects)) {
                    let (cells, ahead) = match to.push {
                        _ if !to.is_among(objects) => (site.cells.clone(), None),
                        Some(Push::Go(dir)) if from.push != to.push => {
                            let leaving = |&it: &Id| foresight.leaving(foresight.resting(it), dir);
                            let all =
                                objects.iter().fold(shape.nothing(), |all, it| all | &leaving(it));
                            (all & &site.cells, Some(shape.stride(dir)))
                        }
                        _ => continue,
                    };
                    let others = (0..run.len()).filter(|&it| it != own && needs_another(&run[it]));
                    let bars = others.map(|it| (it as isize - own as isize) * stride).chain(ahead);
                    let bars = Vec::from_iter(bars);
                    for cell in cells.cells() {
                        let way =
                            Vec::from_iter(bars.iter().map(|&it| cell.wrapping_add_signed(it)));
                        if let Some(known) = ways.get_mut(&cell).filter(|it| !it.contains(&way)) {
                            known.push(way);
                        }
                    }
                }
            }
        }
    }
    ways
}
