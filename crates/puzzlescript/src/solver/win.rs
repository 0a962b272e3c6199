//! Searching for a win, with everything left out that cannot bear on one.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::Ordering::Relaxed;

use super::batch::LevelRules;
use super::bound::Bounds;
use super::deadlock::Deadlocks;
use super::frontier::Queues;
use super::heuristic::Heuristic;
use super::model::{Detail, Model, Models, Start};
use super::needs::Needs;
use super::small_game::SmallGame;
use super::strides::{Stride, StrideRules};
use super::walker::Walker;
use kletka_core::design::{Move, Optimality};
use kletka_search::tuned::{self, Anytime, Best, Meter, Metered};
use kletka_search::{Limit, Packed, Verdict, Watch};

/// The work that each method of proof is given to show what it can do: some ten milliseconds.
const TRIAL: i64 = 350_000;

/// With less memory than this, it is better spent on states than on patterns. They are learned for
/// only so many sorts of object.
const MEMORY_TO_LEARN: usize = 32 << 20;
const MOST_SMALL_GAMES: usize = 4;

/// How a search ended, short of a limit.
pub(super) enum Finding {
    Win(Best<Move>),
    /// Every state was tried.
    Exhausted,
    /// None needed to be: the win condition on this line can never hold, or there is none.
    Hopeless(Option<usize>),
}

/// Searches from a position that is not won, until there is a win or no state is left.
pub(super) fn find(
    start: Start,
    models: &mut Models,
    optimality: Optimality,
    meter: &mut Meter,
) -> Result<Finding, Limit> {
    meter.report(1, 1);
    let details = [Detail::Win, Detail::Agains, Detail::AllButChance];
    models.search(&details, meter, &mut |model, meter| {
        let (found, reading) = (search(model, optimality, meter)?, &model.program.reading);
        let is_true = match &found {
            _ if reading.omits == Default::default() => true,
            _ if reading.is_hopeful && meter.left_out => false,
            Finding::Win(Best { moves, .. }) => {
                // A search for any win may have used up its time, and must still give that win.
                let watch =
                    if optimality == Optimality::Any { Watch::default() } else { meter.watch() };
                model.confirms(start, moves, &watch)?
            }
            _ => true,
        };
        Ok(is_true.then_some(found))
    })
}

fn search(model: &Model, optimality: Optimality, meter: &mut Meter) -> Result<Finding, Limit> {
    let Model { foresight, program, board, .. } = model;
    if foresight.script.conditions.is_empty() && !foresight.can_command_a_win() {
        return Ok(Finding::Hopeless(None));
    }
    let searches = Searches::new(model);
    if let line @ Some(_) = searches.deadlocks.broken_line(board, foresight, &program.table) {
        return Ok(Finding::Hopeless(line));
    }
    let best = match optimality {
        Optimality::Shortest => Best::of_proof(searches.prove(u64::MAX, meter)?),
        Optimality::Any => tuned::anytime(&searches, meter)?,
    };
    // A search that has a win takes a doubt for one more limit.
    if program.doubt.get().is_some() {
        return Err(Limit::Cancelled);
    }
    Ok(best.map_or(Finding::Exhausted, |Best { moves, is_proved }| {
        Finding::Win(Best { moves: searches.moves(&moves), is_proved })
    }))
}

fn has_walks(strides: &[Stride]) -> bool {
    strides.iter().any(|stride| stride.cost() > 1)
}

/// A way to prove a win shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    BreadthFirst,
    /// A*, a move at a time.
    Bounded,
    /// A*, with walking merged.
    InStrides,
}

/// The searches of one model. What only a long search needs is worked out when it is asked for.
pub(super) struct Searches<'a> {
    model: &'a Model<'a>,
    needs: Vec<Needs>,
    deadlocks: Deadlocks,
    bounds: OnceCell<Bounds>,
    walker: OnceCell<Option<Walker>>,
    small_games: OnceCell<Vec<SmallGame>>,
    method: Cell<Option<Method>>,
}

impl<'a> Searches<'a> {
    pub(super) fn new(model: &'a Model<'a>) -> Self {
        let needs = Needs::all(model.foresight);
        let deadlocks = Deadlocks::new(&needs, model.foresight, &model.program.table);
        let (bounds, walker, small_games, method) = Default::default();
        Self { model, needs, deadlocks, bounds, walker, small_games, method }
    }

    fn walker(&self) -> Option<&Walker> {
        self.walker.get_or_init(|| Walker::new(self.model.foresight, &self.model.program)).as_ref()
    }

    pub(super) fn small_games(&self, meter: &mut Meter) -> Result<&[SmallGame], Limit> {
        let Model { foresight, program, .. } = self.model;
        if let Some(known) = self.small_games.get() {
            return Ok(known);
        }
        let most = if meter.memory_left() < MEMORY_TO_LEARN { 0 } else { MOST_SMALL_GAMES };
        let sorts = self.needs.iter().flat_map(|needs| needs.confined(foresight));
        let game = |(objects, safe)| SmallGame::new(objects, safe, foresight, &program.table);
        let games = Vec::from_iter(sorts.filter_map(game).take(most));
        meter.keep(|meter| meter.claim(games.iter().map(SmallGame::bytes).sum()))?;
        Ok(self.small_games.get_or_init(|| games))
    }

    fn bounds(&self, meter: &mut Meter) -> Result<&Bounds, Limit> {
        if let Some(known) = self.bounds.get() {
            return Ok(known);
        }
        let bounds = meter.keep(|meter| Bounds::new(&self.needs, self.model, meter))?;
        Ok(self.bounds.get_or_init(|| bounds))
    }

    /// The rules for a win that need not be shortest.
    fn unbounded(&self, has_strides: bool) -> StrideRules<'_, Packed> {
        let level = LevelRules::with_full_keys(&self.model.program, &self.deadlocks);
        let walker = has_strides.then(|| self.walker()).flatten();
        StrideRules { level, walker, bounds: None, small_games: &[] }
    }

    pub(super) fn moves(&self, strides: &[Stride]) -> Vec<Move> {
        self.unbounded(has_walks(strides)).moves(strides)
    }

    /// `None` if the allowance runs out.
    pub(super) fn prove_by(
        &self,
        method: Method,
        allowance: i64,
        ceiling: u64,
        meter: &mut Meter,
    ) -> Result<Option<Verdict<Vec<Stride>>>, Limit> {
        let mut level = LevelRules::with_short_keys(&self.model.program, &self.deadlocks);
        level.allowance = allowance.into();
        let (verdict, level) = match method {
            Method::BreadthFirst => {
                let strides = |moves: Vec<Move>| moves.into_iter().map(Stride::from).collect();
                (tuned::par_bfs(&level, meter).map(|verdict| verdict.map(strides)), level)
            }
            _ => {
                let walker = self.walker().filter(|_| method == Method::InStrides);
                let bounds = Some(self.bounds(meter)?).filter(|bounds| !bounds.is_empty());
                let rules =
                    StrideRules { level, walker, bounds, small_games: self.small_games(meter)? };
                (tuned::par_astar(&rules, ceiling, meter), rules.level)
            }
        };
        match verdict {
            Err(Limit::States) if level.allowance.load(Relaxed) < 0 => Ok(None),
            verdict => verdict.map(Some),
        }
    }
}

impl Anytime for Searches<'_> {
    type Move = Stride;

    /// Each method that suits the game has a trial, and the one that proves the highest bound in it
    /// begins again. A small level ends in the first trial.
    fn prove(&self, ceiling: u64, meter: &mut Meter) -> Metered<Stride> {
        let (mut best, mut at_least) = ((0, Method::BreadthFirst), meter.so_far().at_least);
        for method in [Method::BreadthFirst, Method::InStrides, Method::Bounded] {
            let is_worth_trying = match method {
                _ if self.method.get().is_some() => false,
                Method::BreadthFirst => true,
                Method::InStrides => self.walker().is_some(),
                Method::Bounded => best.1 != Method::InStrides && !self.bounds(meter)?.is_empty(),
            };
            if !is_worth_trying {
                continue;
            }
            if method != Method::BreadthFirst {
                // These outlast the trial, so their memory must not be given back with its own.
                self.small_games(meter)?;
            }
            let memory = meter.memory_left();
            // A* has costs of its own that grow with its queue, so it must be well ahead.
            let allowance = if method == Method::BreadthFirst { TRIAL } else { TRIAL * 2 / 3 };
            match meter.on_one_thread(|meter| self.prove_by(method, allowance, ceiling, meter)) {
                Ok(Some(verdict)) => return Ok(verdict),
                Ok(None) if meter.so_far().at_least > best.0 => {
                    best = (meter.so_far().at_least, method)
                }
                Ok(None) => {}
                Err(Limit::Memory | Limit::Endless) if method != Method::BreadthFirst => {}
                Err(by) => {
                    meter.raise_bound(at_least);
                    return Err(by);
                }
            }
            at_least = at_least.max(meter.so_far().at_least);
            meter.refund(memory - meter.memory_left());
        }
        let method = self.method.get().unwrap_or(best.1);
        self.method.set(Some(method));
        let memory = meter.memory_left();
        let mut verdict = self.prove_by(method, i64::MAX, ceiling, meter);
        if method == Method::InStrides && verdict == Err(Limit::Endless) {
            meter.refund(memory - meter.memory_left());
            verdict = self.prove_by(Method::BreadthFirst, i64::MAX, ceiling, meter);
        }
        meter.raise_bound(at_least);
        verdict?.ok_or(Limit::States)
    }

    fn first_win(&self, meter: &mut Meter) -> Result<Option<Vec<Stride>>, Limit> {
        let Model { foresight, program, .. } = self.model;
        let search = |has_strides, meter: &mut Meter| {
            let heuristic = Heuristic::new(foresight, program);
            meter.claim(heuristic.bytes())?;
            let queues = &mut Queues::new(&program.layout, heuristic);
            let rules = StrideRules {
                small_games: self.small_games(meter)?,
                ..self.unbounded(has_strides)
            };
            tuned::best_first(&rules, queues, meter)
        };
        match meter.try_part(1, u64::MAX, |meter| search(true, meter)) {
            Err(Limit::Endless | Limit::Memory) if self.walker().is_some() => search(false, meter),
            found => found,
        }
    }

    fn shorten(
        &self,
        moves: &[Stride],
        states: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Stride>, Limit> {
        tuned::shorten(&self.unbounded(has_walks(moves)), moves, states, meter)
    }

    fn cost(&self, moves: &[Stride]) -> u64 {
        moves.iter().map(|stride| u64::from(stride.cost())).sum()
    }
}
