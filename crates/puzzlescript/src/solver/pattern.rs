//! A run of slots as words to test and words to change, each at a fixed distance from its first
//! cell.

use std::collections::BTreeSet;

use super::content::PUSHES;
use super::dice::Dice;
use super::foresight::{Foresight, Site};
use super::lanes::Lanes;
use super::planes::{Plane, Planes, Scan};
use super::program::Table;
use super::region::Region;
use crate::rule::{Edit, Push, Repush, Slot};
use crate::script::{Id, Script};
use kletka_core::grid::Dir;
use kletka_core::ordering::tree_of;

pub(super) struct Run {
    pub(super) length: usize,
    /// Where it can begin.
    pub(super) starts: Region,
    pub(super) anchor: Anchor,
    /// Offsets for [`Planes::near`]: all of these, none of these, and one of each of these.
    present: Vec<isize>,
    absent: Vec<isize>,
    any_of: Vec<Vec<isize>>,
    /// Planes, each with the distance to its cell.
    takes: Vec<(Plane, isize)>,
    adds: Vec<(Plane, isize)>,
    claims: Vec<Claim>,
    /// In the order in which they are made.
    draws: Vec<Draw>,
    /// If it draws: each word that it may change.
    touched: Vec<(Plane, isize)>,
}

/// An edit of one cell by chance.
struct Draw {
    distance: isize,
    /// For each choice, the planes that it takes away and the one that it adds.
    choices: Vec<(Vec<Plane>, Option<Plane>)>,
}

/// The rarest thing that a run needs. Matches are looked for only where some lane has it.
pub(super) struct Anchor {
    /// One of these. With none, every cell is tried.
    pub(super) planes: Vec<Plane>,
    /// From the first cell to the anchor's.
    pub(super) distance: isize,
    /// Where that cell can be, numbered in the order of the scan.
    pub(super) places: Region,
}

/// A rigid group takes a layer's push as its own, unless a group already has.
struct Claim {
    own: Plane,
    all: Vec<Plane>,
    distance: isize,
}

impl Run {
    /// `rigid` is the rule's group, if the rule is rigid.
    pub(super) fn new(
        slots: &[Slot],
        sites: &[Site],
        (dir, scan): (Dir, Scan),
        rigid: Option<usize>,
        foresight: &Foresight,
        table: &Table,
    ) -> Self {
        let shape = &foresight.shape;
        let mut run = Self {
            length: slots.len(),
            starts: sites[0].cells.clone(),
            anchor: Anchor::new(slots, sites, (dir, scan), foresight, table),
            present: Vec::new(),
            absent: Vec::new(),
            any_of: Vec::new(),
            takes: Vec::new(),
            adds: Vec::new(),
            claims: Vec::new(),
            draws: Vec::new(),
            touched: Vec::new(),
        };
        for ((slot, site), steps) in slots.iter().zip(sites).zip(0..) {
            let distance = steps * shape.stride(dir);
            run.add_tests(slot, site, distance, foresight, table);
            run.add_edits(&slot.edit, site, distance, foresight.script, table);
            run.add_draws(&slot.edit, distance, foresight.script, table);
            for (group, &layer) in
                rigid.iter().flat_map(|group| slot.edit.claims.iter().map(move |it| (group, it)))
            {
                let claims = &table.claims[layer];
                let own = claims.iter().find(|(known, _)| known == group).expect("it was listed").1;
                run.claims.push(Claim {
                    own,
                    all: claims.iter().map(|&(_, plane)| plane).collect(),
                    distance,
                });
            }
        }
        if !run.draws.is_empty() {
            let drawn = run.draws.iter().flat_map(|Draw { distance, choices }| {
                let planes = choices.iter().flat_map(|(takes, add)| takes.iter().chain(add));
                planes.map(|&plane| (plane, *distance))
            });
            let claimed = run.claims.iter().map(|claim| (claim.own, claim.distance));
            let edited = run.takes.iter().chain(&run.adds).copied();
            run.touched =
                tree_of::<_, BTreeSet<_>>(drawn.chain(claimed).chain(edited)).into_iter().collect();
        }
        run
    }

    fn add_tests(
        &mut self,
        slot: &Slot,
        site: &Site,
        distance: isize,
        foresight: &Foresight,
        table: &Table,
    ) {
        let test = &slot.test;
        let offset = |plane: Plane| (plane * foresight.shape.cells()) as isize + distance;
        let can_be = |object: &&Id| foresight.of_object(**object).meets(&site.cells);
        let can_lack =
            |object: &&Id| !site.cells.clone().without(&foresight.fixed(**object)).is_empty();
        let word = |&object: &Id| table.objects[object].map(offset);
        self.present.extend(
            test.pushed.iter().filter_map(|&(layer, push)| table.push(layer, push)).map(offset),
        );
        self.present.extend(test.present.iter().filter(can_lack).filter_map(word));
        self.absent.extend(test.absent.iter().filter(can_be).filter_map(word));
        let pushes =
            test.still.iter().flat_map(|&layer| PUSHES.map(|push| table.push(layer, push)));
        self.absent.extend(pushes.flatten().map(offset));
        self.any_of.extend(
            test.any_of.iter().map(|some| some.iter().filter(can_be).filter_map(word).collect()),
        );
    }

    fn add_edits(
        &mut self,
        edit: &Edit,
        site: &Site,
        distance: isize,
        script: &Script,
        table: &Table,
    ) {
        let draws = edit.draws();
        for &(from, to) in &site.changes {
            let to = if draws { from.edited(edit, script) } else { to };
            for (content, other, edits) in [(from, to, &mut self.takes), (to, from, &mut self.adds)]
            {
                let object = content.object.filter(|_| content.object != other.object);
                let push = content.push.filter(|_| content.push != other.push);
                let planes = [
                    object.and_then(|it| table.objects[it]),
                    push.and_then(|it| table.push(content.layer, it)),
                ];
                edits.extend(planes.into_iter().flatten().map(|plane| (plane, distance)));
            }
        }
        for edits in [&mut self.takes, &mut self.adds] {
            edits.sort_unstable();
            edits.dedup();
        }
    }

    fn add_draws(&mut self, edit: &Edit, distance: isize, script: &Script, table: &Table) {
        let pushes = |layer: usize| table.pushes[layer].into_iter().flatten();
        let spawning = |&object: &Id| {
            let layer = script.objects[object].layer;
            let is_set = |&(own, repush): &(_, _)| own == layer && matches!(repush, Repush::Set(_));
            let stilled = pushes(layer).filter(|_| !edit.pushes.iter().any(is_set));
            let takes = table.planes_of(&script.layers[layer]).into_iter().chain(stilled);
            (takes.collect(), table.objects[object])
        };
        if !edit.spawn.is_empty() {
            self.draws.push(Draw { distance, choices: edit.spawn.iter().map(spawning).collect() });
        }
        for &(layer, _) in edit.pushes.iter().filter(|(_, repush)| *repush == Repush::Random) {
            let going = |dir| (pushes(layer).collect(), table.push(layer, Push::Go(dir)));
            self.draws.push(Draw { distance, choices: Dir::ALL.map(going).into() });
        }
    }

    pub(super) fn has_edits(&self) -> bool {
        !(self.takes.is_empty()
            && self.adds.is_empty()
            && self.claims.is_empty()
            && self.draws.is_empty())
    }

    /// Those of the lanes in which it matches from a cell of its [`starts`](Self::starts).
    #[inline(always)]
    pub(super) fn matches(&self, planes: &Planes, start: usize, mut lanes: Lanes) -> Lanes {
        for &offset in &self.present {
            lanes &= planes.near(start, offset);
        }
        if !lanes.any() {
            return lanes;
        }
        for &offset in &self.absent {
            lanes &= !planes.near(start, offset);
        }
        for offsets in &self.any_of {
            let mut some = Lanes::NONE;
            for &offset in offsets {
                some |= planes.near(start, offset);
            }
            lanes &= some;
        }
        lanes
    }

    /// Makes its edits in some lanes, and returns those in which they changed something. The dice
    /// come with the rule's line.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        planes: &mut Planes,
        start: usize,
        lanes: Lanes,
        dice: (&mut Dice, usize),
    ) -> Lanes {
        match self.draws.is_empty() {
            true => self.edit(planes, start, lanes),
            false => self.edit_and_draw(planes, start, lanes, dice),
        }
    }

    /// A draw may put back what was there, so a change is known only at the end.
    #[inline(never)]
    fn edit_and_draw(
        &self,
        planes: &mut Planes,
        start: usize,
        lanes: Lanes,
        (dice, line): (&mut Dice, usize),
    ) -> Lanes {
        let word = |planes: &Planes, &(plane, distance): &(Plane, isize)| {
            planes.get(plane, start.wrapping_add_signed(distance))
        };
        let before = Vec::from_iter(self.touched.iter().map(|it| word(planes, it)));
        self.edit(planes, start, lanes);
        for Draw { distance, choices } in &self.draws {
            let (cell, mut dealt) =
                (start.wrapping_add_signed(*distance), vec![lanes; choices.len()]);
            dice.deal(lanes, &mut dealt, line);
            for ((takes, add), &lanes) in choices.iter().zip(&dealt).filter(|(_, it)| it.any()) {
                takes.iter().for_each(|&plane| _ = planes.take(plane, cell, lanes));
                add.iter().for_each(|&plane| _ = planes.add(plane, cell, lanes));
            }
        }
        let changes = self.touched.iter().zip(before).map(|(it, old)| word(planes, it) ^ old);
        changes.fold(Lanes::NONE, |all, one| all | one)
    }

    #[inline(always)]
    fn edit(&self, planes: &mut Planes, start: usize, lanes: Lanes) -> Lanes {
        let mut changed = Lanes::NONE;
        for &(plane, distance) in &self.takes {
            changed |= planes.take(plane, start.wrapping_add_signed(distance), lanes);
        }
        for &(plane, distance) in &self.adds {
            changed |= planes.add(plane, start.wrapping_add_signed(distance), lanes);
        }
        for claim in &self.claims {
            let cell = start.wrapping_add_signed(claim.distance);
            changed |= planes.add(claim.own, cell, lanes & !planes.any_of(&claim.all, cell));
        }
        changed
    }
}

impl Anchor {
    fn new(
        slots: &[Slot],
        sites: &[Site],
        (dir, scan): (Dir, Scan),
        foresight: &Foresight,
        table: &Table,
    ) -> Self {
        // A push is the rarest: it lasts only part of a turn, and a batch makes one move at a time.
        let mut best = (usize::MAX, Vec::new(), 0);
        for (steps, slot) in slots.iter().enumerate() {
            let spread = |objects: &[Id]| -> usize {
                objects.iter().map(|&it| 1 + foresight.at_start(it)).sum()
            };
            let pushes = slot
                .test
                .pushed
                .iter()
                .map(|&(layer, push)| (0, Vec::from_iter(table.push(layer, push))));
            let objects =
                slot.test.present.chunks(1).chain(slot.test.any_of.iter().map(Vec::as_slice));
            for (spread, planes) in
                pushes.chain(objects.map(|it| (spread(it), table.planes_of(it))))
            {
                if spread < best.0 {
                    best = (spread, planes, steps);
                }
            }
        }
        let ((_, planes, steps), shape) = (best, &foresight.shape);
        let mut places = shape.nothing();
        for cell in sites[steps].cells.cells() {
            places.insert(if scan == Scan::Rows { shape.by_rows(cell) } else { cell });
        }
        Self { planes, distance: steps as isize * shape.stride(dir), places }
    }
}
