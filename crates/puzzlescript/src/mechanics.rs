//! A game in which some rules may not be used.
//!
//! A rule is used when it changes something or gives a command. Before each such rule go *guards*:
//! copies of its left side that match exactly where it would do that, and give `restart`, which
//! makes a move illegal. The result is a game like any other, so every search and pruning holds for it.

use super::rule::{Command, Edit, Group, Push, Repush, Rule, Slot, Test};
use super::script::Script;
use kletka_core::grid::Dir;

/// What stands before its number in the name of a line's rules.
const LINE: &str = "line ";

impl Script {
    /// The lines of a mechanic. Any rule is one too, as `line 12`.
    pub(super) fn lines_of(&self, mechanic: &str) -> Option<Vec<usize>> {
        let named = self.mechanics.iter().find(|(name, _)| name == mechanic);
        named.map(|(_, lines)| lines.clone()).or_else(|| {
            let line = mechanic.strip_prefix(LINE)?.parse().ok()?;
            self.rule_lines.iter().any(|&(number, _)| number == line).then(|| vec![line])
        })
    }

    /// The named mechanics, and then the other lines whose rules can act.
    pub(super) fn rules_as_mechanics(&self) -> Vec<(String, Vec<usize>)> {
        let is_unnamed =
            |line: &usize| !self.mechanics.iter().any(|(_, lines)| lines.contains(line));
        let others = self
            .acting_lines()
            .into_iter()
            .filter(is_unnamed)
            .map(|line| (format!("{LINE}{line}"), vec![line]));
        self.mechanics.iter().cloned().chain(others).collect()
    }

    /// The game with guards on these lines, and with none of its levels.
    pub(super) fn forbidding(&self, lines: &[usize]) -> Self {
        let mut script = self.keeping(|_| true);
        for Group { rules, random } in script.early.groups.iter_mut().chain(&mut script.late.groups)
        {
            let guarded = |mut rule: Rule| {
                let is_forbidden = lines.contains(&rule.line);
                // A guard must not be one more thing to draw from, and cannot know what is drawn.
                if is_forbidden && (*random || rule.draws() || !rule.commands.is_empty()) {
                    rule.commands.push(Command::Restart);
                    return vec![rule];
                }
                let guards = if is_forbidden { guards(&rule) } else { Vec::new() };
                guards.into_iter().chain([rule]).collect()
            };
            *rules = rules.drain(..).flat_map(guarded).collect();
        }
        script
    }
}

fn guards(rule: &Rule) -> Vec<Rule> {
    let guard = |stricter: Option<(usize, Test)>| {
        let mut guard = Rule { rigid: false, commands: vec![Command::Restart], ..rule.clone() };
        let slots = guard.brackets.iter_mut().flat_map(|bracket| bracket.runs.iter_mut().flatten());
        for (place, slot) in slots.enumerate() {
            slot.edit = Edit::default();
            if let Some((_, test)) = stricter.as_ref().filter(|&&(own, _)| own == place) {
                slot.test.clone_from(test);
            }
        }
        guard
    };
    if rule.slots().any(|slot| changing(slot).contains(&slot.test)) {
        return vec![guard(None)];
    }
    let tests = rule
        .slots()
        .enumerate()
        .flat_map(|(place, slot)| changing(slot).into_iter().map(move |test| (place, test)));
    tests.map(Some).map(guard).collect()
}

/// A slot's test, made stricter for each way in which its edit can change a cell.
fn changing(Slot { test, edit }: &Slot) -> Vec<Test> {
    let stricter = |add: &dyn Fn(&mut Test)| {
        let mut stricter = test.clone();
        add(&mut stricter);
        for objects in [&mut stricter.present, &mut stricter.absent] {
            objects.sort_unstable();
            objects.dedup();
        }
        stricter
    };
    let new = edit.place.iter().filter(|object| !test.present.contains(object));
    let mut tests = Vec::from_iter(new.map(|&object| stricter(&|it| it.absent.push(object))));
    let lost =
        edit.remove.iter().filter(|it| !edit.place.contains(it) && !test.absent.contains(it));
    match Vec::from_iter(lost.copied()) {
        lost if lost.is_empty() => {}
        lost if lost.iter().any(|object| test.present.contains(object)) => tests.push(test.clone()),
        lost => tests.push(stricter(&|it| it.any_of.push(lost.clone()))),
    }
    for &(layer, repush) in &edit.pushes {
        let changes = |old: &Option<Push>| match repush {
            Repush::Set(new) => *old != Some(new),
            Repush::Clear => old.is_some(),
            Repush::Drop(push) => *old == Some(push),
            Repush::Random => true,
        };
        let pushed =
            test.pushed.iter().find(|&&(own, _)| own == layer).map(|&(_, push)| Some(push));
        if let Some(known) = pushed.or(test.still.contains(&layer).then_some(None)) {
            tests.extend(changes(&known).then(|| test.clone()));
            continue;
        }
        let pushes =
            Dir::ALL.map(Push::Go).into_iter().chain([Push::Action]).map(Some).chain([None]);
        tests.extend(pushes.filter(changes).map(|old| {
            stricter(&|it| match old {
                Some(push) => it.pushed.push((layer, push)),
                None => it.still.push(layer),
            })
        }));
    }
    tests
}
