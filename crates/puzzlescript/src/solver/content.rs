//! What one layer of one cell can hold, and what a slot of a rule does to that.

use crate::rule::{Edit, Push, Repush, Rule, Slot, Test};
use crate::script::{Id, Layer, Script, distinct};
use kletka_core::grid::Dir;

pub(super) const PUSHES: [Push; 5] = [
    Push::Go(Dir::Up),
    Push::Go(Dir::Down),
    Push::Go(Dir::Left),
    Push::Go(Dir::Right),
    Push::Action,
];

/// A push's place in [`PUSHES`].
#[inline(always)]
pub(super) fn place_of(push: Push) -> usize {
    match push {
        Push::Go(dir) => dir as usize,
        Push::Action => 4,
    }
}

/// A push, or none.
pub(super) fn any_push() -> impl Iterator<Item = Option<Push>> + Clone {
    [None].into_iter().chain(PUSHES.map(Some))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Content {
    pub(super) layer: Layer,
    pub(super) object: Option<Id>,
    /// It belongs to the layer, and can outlast the object.
    pub(super) push: Option<Push>,
}

impl Content {
    pub(super) fn at_rest(layer: Layer, object: Option<Id>) -> Self {
        Self { layer, object, push: None }
    }

    pub(super) fn with(self, push: Option<Push>) -> Self {
        Self { push, ..self }
    }

    pub(super) fn is_among(self, objects: &[Id]) -> bool {
        self.object.is_some_and(|object| objects.contains(&object))
    }

    /// How many there are in a game, which bounds [`number`](Self::number).
    pub(super) fn count(script: &Script) -> usize {
        6 * (script.layers.len() + script.objects.len())
    }

    pub(super) fn number(self, script: &Script) -> usize {
        let push = self.push.map_or(PUSHES.len(), place_of);
        6 * self.object.map_or(self.layer, |object| script.layers.len() + object) + push
    }

    /// Nothing, and then each member of a layer.
    pub(super) fn all_at_rest(script: &Script, layer: Layer) -> impl Iterator<Item = Self> {
        let objects = [None].into_iter().chain(script.layers[layer].iter().copied().map(Some));
        objects.map(move |object| Self::at_rest(layer, object))
    }

    /// Whether it passes the part of a test that concerns its layer alone.
    pub(super) fn passes(self, test: &Test, script: &Script) -> bool {
        self.has_right_object(test, script) && self.has_right_push(test)
    }

    fn has_right_object(self, test: &Test, script: &Script) -> bool {
        let is_here = |object: &Id| script.objects[*object].layer == self.layer;
        test.present.iter().filter(|object| is_here(object)).all(|&it| self.object == Some(it))
            && !self.is_among(&test.absent)
            && test.any_of.iter().all(|some| self.is_among(some) || !some.iter().all(is_here))
    }

    fn has_right_push(self, test: &Test) -> bool {
        test.pushed.iter().all(|&(layer, push)| layer != self.layer || self.push == Some(push))
            && (self.push.is_none() || !test.still.contains(&self.layer))
    }

    /// Whatever an edit can make of it.
    fn outcomes(self, edit: &Edit, script: &Script) -> Vec<Self> {
        let plain = self.edited(edit, script);
        let repush = edit.pushes.iter().find(|(layer, _)| *layer == self.layer).map(|it| it.1);
        let push = plain.push.filter(|_| matches!(repush, Some(Repush::Set(_))));
        let here = edit.spawn.iter().filter(|&&it| script.objects[it].layer == self.layer);
        let mut all = Vec::from_iter(here.map(|&it| Self { object: Some(it), push, ..self }));
        if all.is_empty() || all.len() < edit.spawn.len() {
            all.push(plain);
        }
        if repush == Some(Repush::Random) {
            let pushed = |it: Self| Dir::ALL.map(|dir| it.with(Some(Push::Go(dir))));
            return all.into_iter().flat_map(pushed).collect();
        }
        all
    }

    /// What an edit makes of it before any draw.
    pub(super) fn edited(self, edit: &Edit, script: &Script) -> Self {
        let placed = edit.place.iter().find(|&&object| script.objects[object].layer == self.layer);
        let push = match edit.pushes.iter().find(|(layer, _)| *layer == self.layer) {
            Some(&(_, Repush::Set(push))) => Some(push),
            Some(&(_, Repush::Drop(push))) => self.push.filter(|&own| own != push),
            Some((_, Repush::Clear | Repush::Random)) => None,
            None => self.push,
        };
        let object = placed.copied().or(self.object.filter(|own| !edit.remove.contains(own)));
        Self { layer: self.layer, object, push }
    }
}

/// A slot in terms of contents.
pub(super) struct Effect {
    /// The cell must have one content of each of these.
    pub(super) demands: Vec<Vec<Content>>,
    /// What a content becomes, for those that can be there and do change.
    pub(super) changes: Vec<(Content, Content)>,
    /// Whether an earlier bracket can have edited the cell since it was tested.
    pub(super) is_shared: bool,
}

impl Effect {
    /// The contents whose places decide where it can occur, and what it does there.
    pub(super) fn reads(&self) -> impl Iterator<Item = Content> {
        self.demands.iter().flatten().copied().chain(self.changes.iter().map(|&(from, _)| from))
    }

    /// How many contents it lists.
    pub(super) fn size(&self) -> usize {
        self.demands.iter().map(Vec::len).sum::<usize>() + self.changes.len()
    }
}

/// One for each of the rule's slots, in order.
pub(super) fn effects(rule: &Rule, script: &Script) -> Vec<Effect> {
    let mut done: Vec<(&Slot, Effect)> = Vec::new();
    for bracket in &rule.brackets {
        let earlier = done.len();
        for slot in bracket.runs.iter().flatten() {
            let rivals = done[..earlier].iter().filter(|(other, _)| may_meet(slot, other, script));
            let upset = rivals.flat_map(|(_, effect)| &effect.changes).map(|(from, _)| from.layer);
            let effect = effect(slot, &distinct(upset.collect()), script);
            done.push((slot, effect));
        }
    }
    done.into_iter().map(|(_, effect)| effect).collect()
}

/// False if the two slots can never match the same cell.
fn may_meet(a: &Slot, b: &Slot, script: &Script) -> bool {
    let layer = |object: Id| script.objects[object].layer;
    let clashes = |&x: &Id| b.test.present.iter().any(|&y| x != y && layer(x) == layer(y));
    !a.test.present.iter().any(clashes)
}

/// On the `upset` layers, the test says nothing of what the edit will find.
fn effect(Slot { test, edit }: &Slot, upset: &[Layer], script: &Script) -> Effect {
    let layer_of = |object: &Id| script.objects[*object].layer;
    // Those that pass the test, or all if it is ignored.
    let contents = |layer, ignores: bool| {
        let mut all = Vec::new();
        for rest in Content::all_at_rest(script, layer) {
            if ignores || rest.has_right_object(test, script) {
                let pushed = any_push().map(|push| rest.with(push));
                all.extend(pushed.filter(|it| ignores || it.has_right_push(test)));
            }
        }
        all
    };
    let named = test.present.iter().chain(&test.absent).chain(test.any_of.iter().flatten());
    let pushed = test.pushed.iter().map(|&(layer, _)| layer);
    let mut demands = Vec::new();
    for layer in distinct(named.map(layer_of).chain(pushed.clone()).collect()) {
        let mut passing = contents(layer, false);
        // Whatever can be there with a push can be there without, so one of the six will do.
        if pushed.clone().all(|it| it != layer) {
            passing.retain(|it| it.push.is_none());
        }
        passing.shrink_to_fit();
        demands.push(passing);
    }
    for some in &test.any_of {
        demands.push(some.iter().map(|it| Content::at_rest(layer_of(it), Some(*it))).collect());
    }

    let written = edit.remove.iter().chain(&edit.place).chain(&edit.spawn).map(layer_of);
    let mut changes = Vec::new();
    for layer in distinct(written.chain(edit.pushes.iter().map(|&(layer, _)| layer)).collect()) {
        for from in contents(layer, upset.contains(&layer)) {
            match edit.draws() {
                true => {
                    changes.extend(from.outcomes(edit, script).into_iter().map(|to| (from, to)))
                }
                false => changes.push((from, from.edited(edit, script))),
            }
        }
    }
    changes.retain(|(from, to)| from != to);
    changes.shrink_to_fit();
    Effect { demands, changes, is_shared: !upset.is_empty() }
}
