//! How much one turn can do, in a game whose rules act only where its one player is.

use std::collections::BTreeSet;

use super::content::{Content, PUSHES, place_of};
use super::family::Family;
use super::foresight::{Firing, Foresight, Site};
use super::region::Region;
use crate::rule::{Push, Slot};
use crate::script::Id;
use kletka_core::grid::Dir;
use kletka_core::ordering::tree_of;

pub(super) struct Pace<'a> {
    foresight: &'a Foresight<'a>,
    players: &'a [Id],
    /// Whether a rule may give the player a push, and whether one may put it in another cell.
    is_steered: bool,
    is_carried: bool,
}

/// A push that a rule gives to an object in one of some cells, after an input.
pub(super) struct Shove {
    pub(super) cells: Region,
    pub(super) dir: Dir,
    /// What must be added to the object's cell to get the player's.
    pub(super) to_player: isize,
    pub(super) input: Dir,
}

/// The directions in which a slot may set one of these objects going.
fn pushes_given(site: &Site, objects: &[Id]) -> impl Iterator<Item = Dir> {
    site.changes.iter().filter_map(|&(from, to)| {
        let Some(Push::Go(dir)) = to.push else { return None };
        let had_it = from.is_among(objects) && from.push == to.push;
        (to.is_among(objects) && !had_it).then_some(dir)
    })
}

fn gives_a_push(site: &Site, objects: &[Id]) -> bool {
    pushes_given(site, objects).next().is_some()
}

impl<'a> Pace<'a> {
    /// None if there may be several players.
    pub(super) fn new(foresight: &'a Foresight<'a>) -> Option<Self> {
        let players = &foresight.script.player.objects[..];
        let sites = || foresight.numbered().flat_map(|(_, firing)| &firing.sites);
        let brings_one =
            |&(from, to): &(Content, Content)| !from.is_among(players) && to.is_among(players);
        (Family::around(players, foresight)?.at_start(foresight) == 1).then(|| Self {
            foresight,
            players,
            is_steered: sites().any(|site| gives_a_push(site, players)),
            is_carried: sites().flat_map(|site| &site.changes).any(brings_one),
        })
    }

    /// The most of these objects that can be pushed in a turn.
    pub(super) fn pushed(&self, objects: &[Id]) -> Option<usize> {
        if self.is_steered
            || !self.are_one_layer(objects)
            || objects.iter().any(|it| self.players.contains(it))
        {
            return None;
        }
        let mut pushed = [0; PUSHES.len()];
        for (_, firing) in self.foresight.numbered() {
            let count = firing.sites.iter().filter(|site| gives_a_push(site, objects)).count();
            if count > 0 {
                let (_, push) = self.anchor(firing)?;
                pushed[place_of(push.filter(|&push| push != Push::Action)?)] += count;
            }
        }
        pushed.into_iter().max()
    }

    /// Every way in which these objects are pushed, if that happens to one a turn and the player moves
    /// only by its input.
    pub(super) fn shoves(&self, objects: &[Id]) -> Option<Vec<Shove>> {
        self.pushed(objects).filter(|&most| most == 1 && !self.is_carried)?;
        let mut shoves = Vec::new();
        for (_, firing) in self.foresight.numbered() {
            for (place, site) in (0..).zip(&firing.sites) {
                for dir in tree_of::<_, BTreeSet<_>>(pushes_given(site, objects)) {
                    let (own, Some(Push::Go(input))) = self.anchor(firing)? else { return None };
                    let to_player =
                        (own as isize - place) * self.foresight.shape.stride(firing.rule.dir);
                    shoves.push(Shove { cells: site.cells.clone(), dir, to_player, input });
                }
            }
        }
        Some(shoves)
    }

    /// The most cells in which rules can put one of these objects in a turn, or else take one away.
    pub(super) fn edited(&self, objects: &[Id], puts: bool) -> Option<usize> {
        if self.is_carried || !self.are_one_layer(objects) {
            return None;
        }
        let early = self.foresight.script.early.rules().count();
        let counts = |&(from, to): &(Content, Content)| {
            to.is_among(objects) == puts && from.is_among(objects) != puts
        };
        // For each input: the cells, by their distance from the player before or after it moves.
        let mut cells: [BTreeSet<(bool, isize)>; PUSHES.len()] = Default::default();
        for (number, firing) in self.foresight.numbered() {
            for (place, _) in
                (0..).zip(&firing.sites).filter(|(_, site)| site.changes.iter().any(counts))
            {
                let (own, push) = self.anchor(firing)?;
                let distance =
                    (place - own as isize) * self.foresight.shape.stride(firing.rule.dir);
                for (input, cells) in PUSHES.into_iter().zip(&mut cells) {
                    if self.is_steered
                        || push.is_none_or(|push| push == input || push == Push::Action)
                    {
                        cells.insert((number < early, distance));
                    }
                }
            }
        }
        cells.iter().map(BTreeSet::len).max()
    }

    /// A slot changes one object on each layer.
    fn are_one_layer(&self, objects: &[Id]) -> bool {
        let layer = |object: &Id| self.foresight.resting(*object).layer;
        objects.array_windows().all(|[a, b]| layer(a) == layer(b))
    }

    /// In a rule that is one run of slots: the slot that needs the player, and the push that it needs.
    fn anchor(&self, firing: &Firing) -> Option<(usize, Option<Push>)> {
        let runs: usize = firing.rule.brackets.iter().map(|bracket| bracket.runs.len()).sum();
        let of_player = |(place, Slot { test, .. }): (usize, &Slot)| {
            let mut needs = test.present.chunks(1).chain(test.any_of.iter().map(Vec::as_slice));
            let player =
                needs.find(|some| some.iter().all(|it| self.players.contains(it)))?.first()?;
            let layer = self.foresight.resting(*player).layer;
            Some((place, test.pushed.iter().find(|(own, _)| *own == layer).map(|&(_, push)| push)))
        };
        firing.rule.slots().enumerate().find_map(of_player).filter(|_| runs == 1)
    }
}
