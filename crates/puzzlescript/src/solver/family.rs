//! Following single objects, as far as [`Foresight`] lets them move.

use super::content::Content;
use super::foresight::{Firing, Foresight, Site};
use super::idle::Idle;
use super::region::Region;
use crate::rule::Push;
use crate::script::Id;
use kletka_core::grid::Dir;

/// Objects that are followed as one sort of thing.
#[derive(Clone)]
pub(super) struct Family {
    pub(super) objects: Vec<Id>,
    /// Whether no rule raises their total number. One that takes a member from one cell and puts a
    /// member in another is then said to carry it.
    is_conserved: bool,
}

/// The ways in which the members of a family get from cell to cell.
pub(super) struct Travel<'a> {
    foresight: &'a Foresight<'a>,
    /// For each direction, the cells from which movement may take one.
    steps: [Region; 4],
    /// The rules that carry one, each from one of its slots to another.
    hops: Vec<(&'a Firing<'a>, usize, usize)>,
}

impl Family {
    /// One object, which is followed only as long as no rule changes it.
    pub(super) fn alone(object: Id) -> Self {
        Self::unconserved(&[object])
    }

    /// Objects that are followed only as long as no rule takes them from their cells.
    pub(super) fn unconserved(objects: &[Id]) -> Self {
        Self { objects: objects.to_vec(), is_conserved: false }
    }

    /// The given objects, with those that turn into them. None if they can come from nothing, or
    /// are on several layers.
    pub(super) fn around(objects: &[Id], foresight: &Foresight) -> Option<Self> {
        let can_occur = |object: &Id| foresight.has(*object);
        let objects = objects.iter().copied().filter(can_occur).collect();
        let mut family = Self { objects, is_conserved: true };
        let layer = foresight.resting(*family.objects.first()?).layer;
        let firings = || foresight.firings.iter().flatten();
        while let Some(firing) = firings()
            .find(|firing| family.gains(firing).count() > family.losses(firing, foresight).count())
        {
            let sources =
                firing.changes().filter(|&(from, to)| !family.holds(from) && family.holds(to));
            let source = sources.filter_map(|(from, _)| from.object).next()?;
            family.objects.push(source);
        }
        family.objects.iter().all(|&it| foresight.resting(it).layer == layer).then_some(family)
    }

    pub(super) fn at_start(&self, foresight: &Foresight) -> usize {
        self.objects.iter().map(|&object| foresight.at_start(object)).sum()
    }

    fn holds(&self, content: Content) -> bool {
        content.is_among(&self.objects)
    }

    /// The slots of a rule that may gain a member, by their places.
    fn gains<'a>(&'a self, firing: &'a Firing) -> impl Iterator<Item = usize> {
        let gains = |site: &Site| {
            site.changes.iter().any(|&(from, to)| !self.holds(from) && self.holds(to))
        };
        (0..firing.sites.len()).filter(move |&place| gains(&firing.sites[place]))
    }

    /// The slots that surely lose one.
    fn losses<'a>(
        &'a self,
        firing: &'a Firing,
        foresight: &'a Foresight,
    ) -> impl Iterator<Item = usize> {
        let is_member = |object: Id| self.objects.contains(&object);
        let slots = firing.rule.slots().zip(&firing.sites).enumerate();
        slots.filter_map(move |(place, (slot, site))| {
            let is_refilled =
                slot.edit.place.iter().chain(&slot.edit.spawn).any(|&it| is_member(it));
            let loses = foresight.surely_takes(slot, is_member) && !site.is_shared && !is_refilled;
            loses.then_some(place)
        })
    }

    pub(super) fn travel<'a>(&self, foresight: &'a Foresight<'a>) -> Travel<'a> {
        let mut hops = Vec::new();
        for firing in foresight.firings.iter().flatten().filter(|_| self.is_conserved) {
            for to in self.gains(firing) {
                hops.extend(self.losses(firing, foresight).map(|from| (firing, from, to)));
            }
        }
        Travel { foresight, steps: self.leaving(foresight, |_| true), hops }
    }

    /// As [`Travel::steps`], for the steps that need not be the only one of their move: those in a
    /// turn that `again` adds, and those by a push that was left behind in a cell.
    pub(super) fn extra_steps(&self, foresight: &Foresight, again: Option<&Idle>) -> [Region; 4] {
        let is_idle =
            |it: Content| again.is_some_and(|idle| idle.pushes[it.number(foresight.script)]);
        let mut steps = self.leaving(foresight, is_idle);
        for (dir, steps) in Dir::ALL.into_iter().zip(&mut steps) {
            for rest in self.objects.iter().map(|&object| foresight.resting(object)) {
                let left_behind = Content { object: None, ..rest }.with(Some(Push::Go(dir)));
                steps.absorb(&(foresight.leaving(rest, dir) & foresight.of(left_behind)));
            }
        }
        steps
    }

    fn leaving(&self, foresight: &Foresight, counts: impl Fn(Content) -> bool) -> [Region; 4] {
        Dir::ALL.map(|dir| {
            let members = self.objects.iter().map(|&object| foresight.resting(object));
            let members = members.filter(|rest| counts(rest.with(Some(Push::Go(dir)))));
            members.fold(foresight.shape.nothing(), |all, it| all | &foresight.leaving(it, dir))
        })
    }
}

impl Travel<'_> {
    /// The cells from which a member can get into a region.
    pub(super) fn reaching(&self, wanted: &Region) -> Region {
        self.spread(wanted.clone(), &self.steps)
    }

    /// For each cell, the fewest steps from it into a region, or `u16::MAX`. Hops and the `free`
    /// steps are not counted.
    pub(super) fn distances(&self, wanted: &Region, free: &[Region; 4]) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.foresight.shape.cells()];
        let (mut known, mut reached) = (self.foresight.shape.nothing(), wanted.clone());
        for distance in 0.. {
            reached = self.spread(reached, free);
            reached.clone().without(&known).cells().for_each(|cell| distances[cell] = distance);
            known.absorb(&reached);
            if !reached.absorb(&self.stepping_into(&known, &self.steps)) {
                break;
            }
        }
        distances
    }

    fn stepping_into(&self, region: &Region, steps: &[Region; 4]) -> Region {
        let shape = &self.foresight.shape;
        let ways = Dir::ALL.into_iter().zip(steps);
        ways.fold(shape.nothing(), |all, (dir, from)| {
            all | &(shape.step(region, dir.opposite()) & from)
        })
    }

    /// Adds the cells that lead into a region by these steps, and by hops.
    fn spread(&self, mut cells: Region, steps: &[Region; 4]) -> Region {
        loop {
            let mut grew = cells.absorb(&self.stepping_into(&cells, steps));
            for &(Firing { rule, sites, .. }, from, to) in &self.hops {
                if !sites[to].cells.meets(&cells) {
                    continue;
                }
                let mut sources = sites[from].cells.clone();
                if rule.brackets.iter().map(|bracket| bracket.runs.len()).sum::<usize>() == 1 {
                    let back = if from < to { rule.dir.opposite() } else { rule.dir };
                    sources = sites[to].cells.clone() & &cells;
                    for _ in 0..from.abs_diff(to) {
                        sources = self.foresight.shape.step(&sources, back);
                    }
                }
                grew |= cells.absorb(&sources);
            }
            if !grew {
                return cells;
            }
        }
    }
}
