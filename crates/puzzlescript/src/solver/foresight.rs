//! What can ever happen in a level, overestimated.
//!
//! For each [`Content`] it grows the region where that content may occur, until no input, rule
//! or movement adds a cell. Cells are taken to be independent, so it errs only by allowing too
//! much. The result says which rules can fire where, and which cells can change at all.

use std::ops::Range;

use super::content::{Content, Effect, PUSHES, any_push, effects};
use super::region::{Region, Shape};
use crate::board::Board;
use crate::rule::{Command, Push, Rule, Slot};
use crate::script::{Id, Layer, Script, distinct};
use kletka_core::grid::Dir;
use kletka_search::Limit;
use kletka_search::tuned::Meter;

pub(super) struct Foresight<'a> {
    pub(super) script: &'a Script,
    pub(super) shape: Shape,
    /// By [`Content::number`]. A content that may have a push may also be without.
    may: Vec<Region>,
    /// Counts the times that a region has grown, and has for each that count at its last growth, or 0
    /// while it is empty.
    clock: u32,
    grown: Vec<u32>,
    /// How many of each object there are at the start.
    numbers: Vec<usize>,
    /// For each early rule and then each late one, unless it can never match.
    pub(super) firings: Vec<Option<Firing<'a>>>,
}

/// Where a rule can match, and what it can change there.
pub(super) struct Firing<'a> {
    pub(super) rule: &'a Rule,
    /// One for each of the rule's slots.
    pub(super) sites: Vec<Site>,
    /// The places of its group's rules among the firings.
    pub(super) group: Range<usize>,
    /// Whether that group is random, and whether it is in a loop.
    pub(super) is_drawn: bool,
    pub(super) is_looped: bool,
}

pub(super) struct Site {
    /// The cells that the slot can lie on.
    pub(super) cells: Region,
    pub(super) changes: Vec<(Content, Content)>,
    /// As [`Effect::is_shared`].
    pub(super) is_shared: bool,
}

impl Firing<'_> {
    pub(super) fn gives_again(&self) -> bool {
        self.rule.commands.contains(&Command::Again)
    }

    pub(super) fn changes(&self) -> impl Iterator<Item = (Content, Content)> {
        self.sites.iter().flat_map(|site| site.changes.iter().copied())
    }
}

/// Every rule of a game, with no sites yet.
fn unsited(script: &Script) -> Vec<Firing<'_>> {
    let mut all = Vec::new();
    for phase in [&script.early, &script.late] {
        for (at, own) in phase.groups.iter().enumerate() {
            let group = all.len()..all.len() + own.rules.len();
            let (is_drawn, is_looped) = (own.random, phase.loops.iter().any(|it| it.contains(&at)));
            let firing = |rule| Firing {
                rule,
                sites: Vec::new(),
                group: group.clone(),
                is_drawn,
                is_looped,
            };
            all.extend(own.rules.iter().map(firing));
        }
    }
    all
}

/// The pushes that a player can give.
pub(super) fn inputs(script: &Script) -> &'static [Push] {
    &PUSHES[..if script.prelude.no_action { 4 } else { 5 }]
}

impl<'a> Foresight<'a> {
    /// No layer of a cell of `start` may hold two objects.
    pub(super) fn new(script: &'a Script, start: &Board, meter: &mut Meter) -> Result<Self, Limit> {
        let shape = Shape::new(start.size());
        let rules = unsited(script);
        let slots: usize = rules.iter().map(|it| it.rule.slots().count()).sum();
        let regions = Content::count(script) + 3 * slots;
        meter.claim(regions * (64 + shape.cells() / 8))?;
        let mut may = vec![shape.nothing(); Content::count(script)];
        for cell in 0..shape.cells() {
            for (layer, members) in script.layers.iter().enumerate() {
                let object = members.iter().find(|&&it| start.has(shape.by_rows(cell), it));
                may[Content::at_rest(layer, object.copied()).number(script)].insert(cell);
            }
        }
        let number = |object| (0..shape.cells()).filter(|&cell| start.has(cell, object)).count();
        let numbers = (0..script.objects.len()).map(number).collect();
        let grown = may.iter().map(|region| u32::from(!region.is_empty())).collect();
        let firings = rules.iter().map(|_| None).collect();
        let mut foresight = Self { script, shape, may, clock: 1, grown, numbers, firings };
        // For each rule, the clock when it was last tried.
        let mut tried = vec![0; rules.len()];
        // For each rule: its effects, and the numbers of the contents that they read.
        let mut known: Vec<Option<(Vec<Effect>, Vec<usize>)>> =
            rules.iter().map(|_| None).collect();
        let work = 1 + foresight.shape.cells() as u64 / 64;
        // The clock when the last round of inputs and movement began.
        let mut moved = 0;
        loop {
            while moved < foresight.clock {
                meter.proceed(work * script.objects.len() as u64)?;
                let since = std::mem::replace(&mut moved, foresight.clock);
                foresight.take_inputs(since);
                foresight.move_objects(since);
            }
            let mut grew = false;
            for (number, bare @ Firing { rule, .. }) in rules.iter().enumerate() {
                let known = &mut known[number];
                let needed = rule.slots().flat_map(|slot| &slot.test.present);
                // Effects can be long, so they wait until the rule's objects can occur.
                if known.is_none() && needed.into_iter().all(|&it| foresight.has(it)) {
                    let effects = effects(rule, script);
                    let size: usize = effects.iter().map(Effect::size).sum();
                    meter.claim(4 * size * size_of::<Content>())?;
                    let reads = effects.iter().flat_map(Effect::reads).map(|it| it.number(script));
                    let reads = distinct(reads.collect());
                    *known = Some((effects, reads));
                }
                let Some((effects, reads)) = known else { continue };
                if tried[number] == 0 || reads.iter().any(|&it| foresight.grown[it] > tried[number])
                {
                    meter.proceed(work * (1 + reads.len() as u64 / 4))?;
                    tried[number] = foresight.clock;
                    let firing = foresight.firing(bare, effects);
                    grew |= firing.as_ref().is_some_and(|firing| foresight.fire(firing));
                    foresight.firings[number] = firing;
                }
            }
            if !grew {
                return Ok(foresight);
            }
        }
    }

    /// The rules that can match, each with its place among all.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (usize, &Firing<'a>)> {
        self.firings.iter().enumerate().filter_map(|(number, it)| Some((number, it.as_ref()?)))
    }

    /// About the bytes that those rules hold.
    pub(super) fn rule_bytes(&self) -> usize {
        2 * size_of::<Slot>() * self.numbered().map(|(_, it)| it.sites.len()).sum::<usize>()
    }

    /// The first line of one that calls on chance.
    pub(super) fn chance_line(&self) -> Option<usize> {
        let drawing = self.numbered().filter(|(_, it)| it.is_drawn || it.rule.draws());
        drawing.map(|(_, firing)| firing.rule.line).min()
    }

    /// Whether one gives the `win` command.
    pub(super) fn can_command_a_win(&self) -> bool {
        self.numbered().any(|(_, firing)| firing.rule.commands.contains(&Command::Win))
    }

    /// Whether an object may ever try to move.
    pub(super) fn is_pushed(&self, object: Id) -> bool {
        let pushed = |dir| self.of(self.resting(object).with(Some(Push::Go(dir))));
        Dir::ALL.into_iter().any(|dir| !pushed(dir).is_empty())
    }

    /// Where a content may occur.
    pub(super) fn of(&self, content: Content) -> &Region {
        &self.may[content.number(self.script)]
    }

    /// Whether an object may ever be anywhere.
    pub(super) fn has(&self, object: Id) -> bool {
        self.can_occur(self.resting(object))
    }

    fn can_occur(&self, content: Content) -> bool {
        self.grown[content.number(self.script)] > 0
    }

    pub(super) fn resting(&self, object: Id) -> Content {
        Content::at_rest(self.script.objects[object].layer, Some(object))
    }

    /// Where an object may be.
    pub(super) fn of_object(&self, object: Id) -> &Region {
        self.of(self.resting(object))
    }

    pub(super) fn at_start(&self, object: Id) -> usize {
        self.numbers[object]
    }

    /// Where an object always is.
    pub(super) fn fixed(&self, object: Id) -> Region {
        let own = self.resting(object);
        let others = Content::all_at_rest(self.script, own.layer).filter(|&other| other != own);
        others.fold(self.of(own).clone(), |fixed, other| fixed.without(self.of(other)))
    }

    /// Where a layer may have a push.
    pub(super) fn of_push(&self, layer: Layer, push: Push) -> Region {
        let contents = Content::all_at_rest(self.script, layer);
        contents.fold(self.shape.nothing(), |all, rest| all | self.of(rest.with(Some(push))))
    }

    /// The cells from which movement may take an object one step.
    pub(super) fn leaving(&self, rest: Content, dir: Dir) -> Region {
        let free = self.of(Content::at_rest(rest.layer, None));
        self.shape.step(free, dir.opposite()) & self.of(rest.with(Some(Push::Go(dir))))
    }

    /// Where a rule may take one of these objects away, and leave none of them in its place.
    pub(super) fn where_taken(&self, objects: &[Id]) -> Region {
        let takes =
            |(from, to): &(Content, Content)| from.is_among(objects) && !to.is_among(objects);
        let sites = self.numbered().flat_map(|(_, firing)| &firing.sites);
        let sites = sites.filter(|site| site.changes.iter().any(takes));
        sites.fold(self.shape.nothing(), |all, site| all | &site.cells)
    }

    /// Whether a slot that matches always removes an object of some sort.
    pub(super) fn surely_takes(&self, slot: &Slot, is_of_sort: impl Fn(Id) -> bool) -> bool {
        let Slot { test, edit } = slot;
        let can_occur = |object: &&Id| self.has(**object);
        let is_taken = |object: &Id| is_of_sort(*object) && edit.remove.contains(object);
        let mut needs = test.present.chunks(1).chain(test.any_of.iter().map(Vec::as_slice));
        needs.any(|some| some.iter().filter(can_occur).all(is_taken))
    }

    fn allow(&mut self, content: Content, cells: &Region) -> bool {
        let before = self.clock;
        for number in [content, content.with(None)].map(|it| it.number(self.script)) {
            if self.may[number].absorb(cells) {
                self.clock += 1;
                self.grown[number] = self.clock;
            }
        }
        self.clock > before
    }

    fn has_grown(&self, content: Content, since: u32) -> bool {
        self.grown[content.number(self.script)] > since
    }

    fn take_inputs(&mut self, since: u32) {
        for &object in &self.script.player.objects {
            let rest = self.resting(object);
            if self.has_grown(rest, since) {
                let cells = self.of(rest).clone();
                for &push in inputs(self.script) {
                    self.allow(rest.with(Some(push)), &cells);
                }
            }
        }
    }

    /// Only where the object or the room for it has grown `since` then.
    fn move_objects(&mut self, since: u32) {
        for (object, dir) in
            (0..self.script.objects.len()).flat_map(|it| Dir::ALL.map(|dir| (it, dir)))
        {
            let rest = self.resting(object);
            let (going, empty) =
                (rest.with(Some(Push::Go(dir))), Content::at_rest(rest.layer, None));
            let mut reads = any_push().map(|push| empty.with(push)).chain([going]);
            if !self.can_occur(going) || !reads.any(|it| self.has_grown(it, since)) {
                continue;
            }
            let left = self.leaving(rest, dir);
            let entered = self.shape.step(&left, dir);
            self.allow(empty, &left);
            // It takes on any push that was left behind in the cell that it enters.
            for push in any_push() {
                if self.can_occur(empty.with(push)) {
                    self.allow(rest.with(push), &(entered.clone() & self.of(empty.with(push))));
                }
            }
        }
    }

    fn firing(&self, bare: &Firing<'a>, mut effects: &[Effect]) -> Option<Firing<'a>> {
        let (rule, mut sites) = (bare.rule, Vec::new());
        for run in rule.brackets.iter().flat_map(|bracket| &bracket.runs) {
            let own = effects.split_off(..run.len()).expect("each slot has an effect");
            let mut demands = own.iter().flat_map(|effect| &effect.demands);
            demands.all(|some| some.iter().any(|&it| self.can_occur(it))).then_some(())?;
            let mut cells = self.starts(own, rule.dir)?;
            for (place, effect) in own.iter().enumerate() {
                let can_occur = |&(from, _): &(Content, Content)| {
                    self.can_occur(from) && self.of(from).meets(&cells)
                };
                let changes = effect.changes.iter().copied().filter(can_occur).collect();
                let next = (place + 1 < own.len()).then(|| self.shape.step(&cells, rule.dir));
                sites.push(Site { cells, changes, is_shared: effect.is_shared });
                let Some(next) = next else { break };
                cells = next;
            }
        }
        Some(Firing { sites, group: bare.group.clone(), ..*bare })
    }

    /// Where a run of slots can begin, unless nowhere.
    fn starts(&self, run: &[Effect], dir: Dir) -> Option<Region> {
        let mut starts: Option<Region> = None;
        for effect in run.iter().rev() {
            let mut fits = starts.map(|later| self.shape.step(&later, dir.opposite()));
            for demand in &effect.demands {
                let occurring = demand.iter().filter(|&&it| self.can_occur(it));
                let met = occurring.fold(self.shape.nothing(), |met, &it| met | self.of(it));
                fits = Some(fits.into_iter().fold(met, |met, fits| met & &fits));
            }
            let fits = fits.unwrap_or_else(|| self.shape.region(|_| true));
            starts = Some(Some(fits).filter(|fits| !fits.is_empty())?);
        }
        starts
    }

    fn fire(&mut self, firing: &Firing) -> bool {
        let mut grew = false;
        for site in &firing.sites {
            for &(from, to) in &site.changes {
                if !self.of(to).covers_both(&site.cells, self.of(from)) {
                    grew |= self.allow(to, &(site.cells.clone() & self.of(from)));
                }
            }
        }
        grew
    }
}
