//! Which of a game's rules a level uses, and which it could do without.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use kletka_core::design::{Necessity, RuleBased, Searchable, Trial, Verifiable, Want};
use kletka_core::ordering::tree_of;
use kletka_search::{Budget, Limit, Meter, Verdict};
use web_time::Instant;

use super::level::Level;
use super::names::Names;
use super::remarks::Remarks;
use super::rule::{Edit, Group, Phase, Rule, Slot};
use super::script::Script;
use super::solver::{self, Fired};
use super::turn::{self, Fault};

impl RuleBased for Level {
    fn try_rules(&self, budget: &Budget) -> Necessity {
        self.necessity(true, budget)
    }

    fn watch_rules(&self, budget: &Budget) -> Necessity {
        self.necessity(false, budget)
    }

    fn rules_as_mechanics(&self) -> Vec<(String, Vec<usize>)> {
        self.script.rules_as_mechanics()
    }
}

impl Level {
    fn necessity(&self, solves_without: bool, budget: &Budget) -> Necessity {
        let (script, began) = (&self.script, Instant::now());
        let left = || budget.less(began.elapsed(), 0);
        let mut answer = self.search(Want::Moves, budget);
        let is_seeded = answer.seed().is_some();
        let possible =
            left().ok().and_then(|left| solver::possible_lines(script, &self.loaded(), &left));
        let is_possible = |line| possible.as_ref().is_none_or(|lines| lines.contains(&line));
        let acting = script.acting_lines();
        let wanted = acting.iter().copied().filter(|&line| is_possible(line)).collect();
        let Fired { lines: fired, unseen, seed_line } = match left() {
            Ok(left) => self.fired(&wanted, &left.time_over(2)),
            Err(by) => Fired { unseen: Some(by), ..Fired::default() },
        };
        let mut seeded = self.evidence(Remarks { seed_line, ..Remarks::default() });
        // Each trial copies the rules, so those that can never match are dropped first, and once.
        let live = OnceCell::new();
        let mut search_without = |line| {
            let (left, live) = (left()?, live.get_or_init(|| script.keeping(is_possible)));
            let left = left.max_memory(budget.memory().saturating_sub(2 * live.memory()));
            let script = Arc::new(live.keeping(|other| other != line));
            let without = self.altered(script, self.board.clone()).search(Want::Moves, &left);
            seeded = seeded.take().or(without.evidence.filter(|it| it.seed.is_some()));
            Ok(without.verdict)
        };
        let trial = |&(line, ref text): &(usize, String)| {
            let is_known = unseen.is_none() || !is_possible(line);
            let fires = Some(fired.contains(&line)).filter(|&fires| fires || is_known);
            let without = match fires {
                _ if !solves_without => Verdict::Unsolvable,
                // Every move from every state is then the same without it.
                Some(false) if !is_seeded => answer.verdict.clone(),
                _ => search_without(line).unwrap_or_else(|by| Verdict::Stopped { at_least: 0, by }),
            };
            let wins_real_game = match &without {
                Verdict::Solved { .. } if fires == Some(false) && !is_seeded => Some(true),
                Verdict::Solved { moves, .. } => self.replay(moves, budget).ok().map(|it| it.won),
                _ => None,
            };
            Trial { line, text: text.trim().to_owned(), fires, without, wins_real_game }
        };
        let lines = script.rule_lines.iter().filter(|(line, _)| acting.contains(line));
        let trials = lines.map(trial).collect();
        answer.take_seed_of(seeded.as_deref());
        Necessity { trials, answer, unseen, is_seeded: seed_line.is_some() }
    }

    /// With the rules of the level's start.
    fn fired(&self, wanted: &BTreeSet<usize>, budget: &Budget) -> Fired {
        let watch = Meter::new(budget).map(|meter| meter.watch()).unwrap_or_default();
        let opening = turn::open(&self.script, self.loaded(), &watch);
        let mut fired = Fired { lines: opening.fired, unseen: None, seed_line: opening.drew };
        match opening.fault {
            Some(Fault::Stopped(by)) => fired.unseen = Some(by),
            _ if opening.position.won => {}
            _ if !solver::suits(&self.script, &opening.position) => {
                fired.unseen = Some(Limit::States)
            }
            _ => fired.explore(self.search_start(), wanted, budget),
        }
        fired
    }
}

impl Script {
    /// The lines with a rule that could do more than play a sound.
    pub(super) fn acting_lines(&self) -> BTreeSet<usize> {
        let acting = self.early.rules().chain(self.late.rules()).filter(|rule| {
            !rule.commands.is_empty() || rule.slots().any(|slot| slot.edit != Edit::default())
        });
        tree_of(acting.map(|rule| rule.line))
    }

    /// The game with only some lines of its rules, and with none of its levels.
    pub(super) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let Self { prelude, objects, layers, player, background, conditions, .. } = self;
        Self {
            prelude: prelude.clone(),
            objects: objects.clone(),
            layers: layers.clone(),
            names: Names::new(),
            player: player.clone(),
            background: *background,
            glyphs: Vec::new(),
            early: self.early.keeping(&is_kept),
            late: self.late.keeping(&is_kept),
            conditions: conditions.clone(),
            stages: Vec::new(),
            rule_lines: Vec::new(),
            mechanics: Vec::new(),
        }
    }

    /// About the bytes that its rules hold.
    fn memory(&self) -> usize {
        let slots = self.early.rules().chain(self.late.rules()).flat_map(Rule::slots);
        2 * size_of::<Slot>() * slots.count()
    }
}

impl Phase {
    /// What is left of a group stays a group, and what is left of a loop a loop.
    fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let group = |Group { rules, random }: &Group| Group {
            rules: rules.iter().filter(|rule| is_kept(rule.line)).cloned().collect(),
            random: *random,
        };
        let mut groups = Vec::from_iter(self.groups.iter().map(group));
        let place = |old: usize| groups[..old].iter().filter(|it| !it.rules.is_empty()).count();
        let loops = self.loops.iter().map(|body| place(body.start)..place(body.end));
        let loops = loops.filter(|body| !body.is_empty()).collect();
        groups.retain(|group| !group.rules.is_empty());
        Self { groups, loops }
    }
}
