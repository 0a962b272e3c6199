//! Every state of a level, with nothing left out but chance and ticks that cannot affect a win.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::batch::LevelRules;
use super::deadlock::Deadlocks;
use super::foresight::Foresight;
use super::model::{Detail, Model, Models, Start};
use super::sight::KeySight;
use crate::remarks::Remarks;
use crate::script::Script;
use crate::turn::Position;
use kletka_core::design::{self, Analysis, Answer, Ask, Frame};
use kletka_core::ordering::tree_of;
use kletka_search::graph::{Graph, Reach};
use kletka_search::tuned::Meter;
use kletka_search::{Budget, Limit, Packed, Progress};

/// The states that are tried under a seed, to see random scenery fire.
const SCENERY_STATES: u64 = 20_000;

/// A model's rules, with no pruning.
fn unpruned<'a>(model: &'a Model, start: Start) -> LevelRules<'a, Packed> {
    static NONE: Deadlocks = Deadlocks::NONE;
    let mut rules = LevelRules::with_full_keys(&model.program, &NONE);
    rules.start[0] |= u8::from(start.position.won);
    rules
}

/// Whether a tick of the clock may ever do more than change scenery.
fn ticks_matter(start: Start, models: &mut Models, meter: &mut Meter) -> Result<bool, Limit> {
    if start.script.prelude.realtime_interval.is_none() {
        return Ok(false);
    }
    let memory = meter.memory_left();
    let matter = models.search(&[Detail::WinWithoutTicks], meter, &mut |model, meter| {
        if model.is_reduced {
            Graph::explore(&unpruned(model, start), Reach::All, meter)?;
        }
        Ok(Some(!model.is_reduced || meter.left_out))
    });
    meter.refund(memory - meter.memory_left());
    meter.left_out = false;
    matter
}

/// Analyzes from a position that [`suits`](super::suits).
pub(crate) fn survey(start: Start, frame: Frame, ask: Ask, budget: &Budget) -> (Analysis, Remarks) {
    let stopped = |so_far, by| Analysis::bare(Answer::stopped(so_far, by));
    let meter = &mut match Meter::new(budget) {
        Ok(meter) => meter,
        Err(by) => return (stopped(Progress::default(), by), Remarks::default()),
    };
    let moves = |analysis: &Analysis| Vec::from_iter(analysis.answer.route().moves());
    let mut models = Models::new(start);
    let analysis = ticks_matter(start, &mut models, meter).and_then(|has_ticks| {
        models = Models::new(start);
        models.has_ticks = has_ticks;
        let details = [Detail::AllButChance, Detail::WinWithoutChance];
        models.search(&details, meter, &mut |model, meter| {
            let (rules, sight) = (unpruned(model, start), KeySight::new(model));
            let analysis = design::survey_within(&rules, &sight, frame, ask, meter);
            analysis.answer.verdict.stopped_by().map_or(Ok(()), Err)?;
            let is_true = analysis.answer.verdict.cost().is_none()
                || model.confirms(start, &moves(&analysis), &meter.watch())?;
            Ok(is_true.then_some(analysis))
        })
    });
    let analysis = analysis.unwrap_or_else(|by| stopped(meter.so_far(), by));
    let remarks = models.remarks(&moves(&analysis), meter);
    (analysis, remarks)
}

/// The rules that change something or give a command in some move from some state that play can
/// reach.
#[derive(Default)]
pub(crate) struct Fired {
    pub(crate) lines: BTreeSet<usize>,
    /// The limit that kept states from being tried, if one did.
    pub(crate) unseen: Option<Limit>,
    /// The line of a random rule, if other seeds may fire more.
    pub(crate) seed_line: Option<usize>,
}

impl Fired {
    /// Adds what fires in a level. It may stop once all the `wanted` lines have.
    pub(crate) fn explore(&mut self, start: Start, wanted: &BTreeSet<usize>, budget: &Budget) {
        let explored = Meter::new(budget).and_then(|mut meter| {
            let mut walk = |details: &[Detail], states| match wanted.is_subset(&self.lines) {
                true => Ok(false),
                false => meter.try_part(1, states, |meter| self.walk(start, details, meter)),
            };
            let is_reduced = match walk(&[Detail::AllButChance], SCENERY_STATES) {
                Err(Limit::States) => walk(&[Detail::AllButChance], u64::MAX),
                settled => settled,
            };
            if is_reduced? { walk(&[], SCENERY_STATES) } else { Ok(false) }
        });
        let is_open = !wanted.is_subset(&self.lines);
        self.unseen = explored.err().filter(|_| is_open);
        self.seed_line = self.seed_line.filter(|_| is_open);
    }

    /// Tries every state of the first model that will do, and says whether it is a reduced one.
    fn walk(&mut self, start: Start, details: &[Detail], meter: &mut Meter) -> Result<bool, Limit> {
        let mut models = Models::new(start);
        let is_reduced = models.search(details, meter, &mut |model, meter| {
            let mut rules = unpruned(model, start);
            rules.fired = Some(Mutex::default());
            let explored = Graph::explore(&rules, Reach::All, meter);
            let explored = explored.map(|_| Some(model.is_reduced));
            // After a doubt, rules were applied to states that may not be real.
            if model.program.doubt.get().is_none() {
                let fired = rules.fired.and_then(|it| it.into_inner().ok());
                self.lines.extend(fired.unwrap_or_default());
            }
            explored
        });
        self.seed_line = models.seed_line;
        is_reduced
    }
}

/// The lines of the rules that may ever match, from a position or with any of them taken out.
pub(crate) fn possible_lines(
    script: &Script,
    from: &Position,
    budget: &Budget,
) -> Option<BTreeSet<usize>> {
    let meter = &mut Meter::new(budget).ok().filter(|_| super::suits(script, from))?;
    let foresight = Foresight::new(script, &from.board, meter).ok()?;
    Some(tree_of(foresight.firings.iter().flatten().map(|firing| firing.rule.line)))
}
