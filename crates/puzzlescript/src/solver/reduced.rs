//! A game with only what is relevant: one object for each kind, and the rules that matter.

use std::collections::BTreeMap;

use super::foresight::Foresight;
use super::relevance::{Omissions, Relevance, is_on_anything};
use crate::board::Board;
use crate::names::Names;
use crate::rule::{Bracket, Command, Edit, Group, Phase, Repush, Rule, Slot, Test};
use crate::script::{Condition, Id, Object, Script, Selector, distinct};
use kletka_core::ordering::tree_of;

pub(super) struct Reduced {
    pub(super) script: Script,
    pub(super) omits: Omissions,
    /// For each object of the whole game, the one that stands for it.
    stand_ins: Vec<Option<Id>>,
}

/// The way from a game's objects and rules to those of its reduction.
struct Reducer<'a> {
    whole: &'a Script,
    relevance: &'a Relevance<'a>,
    stand_ins: Vec<Option<Id>>,
    layers: Vec<Vec<Id>>,
}

impl Reduced {
    pub(super) fn new(foresight: &Foresight, relevance: &Relevance) -> Self {
        let whole = foresight.script;
        let (mut objects, mut ids) = (Vec::new(), BTreeMap::new());
        let mut layers = vec![Vec::new(); whole.layers.len()];
        let stand_in = |(id, object): (Id, &Object)| {
            Some(*ids.entry(relevance.kind(id)?).or_insert_with(|| {
                layers[object.layer].push(objects.len());
                objects.push(object.clone());
                objects.len() - 1
            }))
        };
        let stand_ins = whole.objects.iter().enumerate().map(stand_in).collect();
        let reducer = Reducer { whole, relevance, stand_ins, layers };

        let mut is_kept = foresight.firings.iter().zip(&relevance.rules);
        let mut is_kept =
            || is_kept.next().is_some_and(|(firing, &matters)| matters && firing.is_some());
        let [early, late] = [&whole.early, &whole.late].map(|it| reducer.phase(it, &mut is_kept));
        let script = Script {
            prelude: whole.prelude.clone(),
            objects,
            names: Names::new(),
            player: reducer.selector(&whole.player),
            background: 0,
            glyphs: Vec::new(),
            early,
            late,
            conditions: whole.conditions.iter().map(|it| reducer.condition(it)).collect(),
            stages: Vec::new(),
            rule_lines: Vec::new(),
            mechanics: Vec::new(),
            layers: reducer.layers,
        };
        Self { script, omits: relevance.omissions(), stand_ins: reducer.stand_ins }
    }

    /// A board of the whole game, as this one sees it.
    pub(super) fn board(&self, whole: &Board) -> Board {
        let mut board = Board::new(whole.size(), self.script.objects.len());
        for cell in 0..whole.cells() {
            for object in whole.objects(cell).filter_map(|object| self.stand_ins[object]) {
                board.set(cell, object, true);
            }
        }
        board
    }
}

impl Reducer<'_> {
    fn objects(&self, objects: &[Id]) -> Vec<Id> {
        distinct(objects.iter().filter_map(|&it| self.stand_ins[it]).collect())
    }

    fn selector(&self, Selector { objects, all }: &Selector) -> Selector {
        match self.objects(objects) {
            kept if *all && kept.len() < objects.len() => {
                Selector { objects: Vec::new(), all: false }
            }
            kept => Selector { objects: kept, all: *all },
        }
    }

    fn condition(&self, condition: &Condition) -> Condition {
        let subject = self.selector(&condition.subject);
        let on = match is_on_anything(condition) {
            true => Selector { all: false, ..subject.clone() },
            false => self.selector(&condition.on),
        };
        Condition { subject, on, ..*condition }
    }

    /// Groups keep their places, even where none of their rules is left.
    fn phase(&self, phase: &Phase, is_kept: &mut dyn FnMut() -> bool) -> Phase {
        let group = |Group { rules, random }: &Group| Group {
            rules: rules.iter().filter(|_| is_kept()).map(|rule| self.rule(rule)).collect(),
            random: *random,
        };
        Phase { groups: phase.groups.iter().map(group).collect(), loops: phase.loops.clone() }
    }

    fn rule(&self, rule: &Rule) -> Rule {
        let slot = |slot: &Slot| Slot { test: self.test(&slot.test), edit: self.edit(&slot.edit) };
        let bracket = |bracket: &Bracket| Bracket {
            runs: bracket.runs.iter().map(|run| run.iter().map(slot).collect()).collect(),
        };
        let steers =
            |command: &&Command| !matches!(command, Command::Message(_) | Command::Checkpoint);
        Rule {
            brackets: rule.brackets.iter().map(bracket).collect(),
            commands: rule.commands.iter().filter(steers).cloned().collect(),
            ..*rule
        }
    }

    fn test(&self, test: &Test) -> Test {
        let mut kept = Test {
            present: self.objects(&test.present),
            absent: self.objects(&test.absent),
            any_of: test.any_of.iter().map(|some| self.objects(some)).collect(),
            pushed: test.pushed.clone(),
            still: test.still.clone(),
        };
        kept.present.extend(kept.any_of.extract_if(.., |some| some.len() == 1).flatten());
        kept
    }

    fn edit(&self, edit: &Edit) -> Edit {
        let is_kept = |layer: usize| self.relevance.pushes[layer];
        let mut pushes: BTreeMap<_, _> = tree_of(edit.pushes.iter().copied());
        let (mut remove, mut place) = (self.objects(&edit.remove), self.objects(&edit.place));
        let mut spawn = Vec::new();
        if self.relevance.minds_spawn(edit) {
            spawn = self.objects(&edit.spawn);
        } else if let Some(&any) = edit.spawn.first() {
            let layer = self.whole.objects[any].layer;
            remove.extend(&self.layers[layer]);
            place.extend(self.stand_ins[any]);
            if !matches!(pushes.get(&layer), Some(Repush::Set(_) | Repush::Random)) {
                pushes.insert(layer, Repush::Clear);
            }
        }
        Edit {
            remove,
            place,
            spawn,
            pushes: pushes.into_iter().filter(|&(layer, _)| is_kept(layer)).collect(),
            claims: edit.claims.iter().copied().filter(|&layer| is_kept(layer)).collect(),
        }
    }
}
