//! The searches of a level, from its start and from its goals.

use std::cell::{Cell, OnceCell};

use super::distances::{Distances, Measure, Sense, Sides, filling_order};
use super::floor::{self, Square};
use super::predecessors::Predecessors;
use super::pushes::{Push, Pushes};
use super::symmetries::Symmetries;
use super::warehouse::{Metric, Warehouse};
use super::yard::Yard;
use kletka_core::design::{Answer, Move};
use kletka_search::tuned::{self, Anytime, Best, Classes, Meter, Metered};
use kletka_search::{Budget, Limit, Progress};

/// The states that each method is given to show what it can do.
const TRIAL: u64 = 20_000;

/// On a larger floor, listing a position's predecessors could take too long between two looks at the
/// clock.
const MOST_SQUARES_FROM_BOTH_ENDS: usize = 1024;

/// A way to prove a win shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Only where moves count.
    BothEnds,
    OneEnd(Sense),
}

/// Searches from a position, for a shortest win or for any.
pub(super) fn solve(level: &Warehouse, start: &[u8], is_any: bool, budget: &Budget) -> Answer {
    let meter = &mut match Meter::new(budget) {
        Ok(meter) => meter,
        Err(by) => return Answer::stopped(Progress::default(), by),
    };
    let best = Sides::new(&level.floor, meter).and_then(|sides| {
        let searches = Searches::new(level, start, &sides);
        let best = match is_any {
            true => tuned::anytime(&searches, meter)?,
            false => Best::of_proof(searches.prove(u64::MAX, meter)?),
        };
        Ok(best.map(|Best { moves, is_proved }| {
            (searches.cost(&moves), Best { moves: searches.moves(&moves), is_proved })
        }))
    });
    Answer::of_best(best, meter)
}

pub(super) struct Searches<'a> {
    level: &'a Warehouse,
    start: &'a [u8],
    sides: &'a Sides,
    /// For each sense and measure.
    distances: [[OnceCell<Distances<'a>>; 3]; 2],
    /// The method that did best in its trial, once that is known.
    method: Cell<Option<Method>>,
}

impl<'a> Searches<'a> {
    pub(super) fn new(level: &'a Warehouse, start: &'a [u8], sides: &'a Sides) -> Self {
        Self { level, start, sides, distances: Default::default(), method: Cell::new(None) }
    }

    fn rules(
        &self,
        sense: Sense,
        measure: Measure,
        meter: &mut Meter,
    ) -> Result<Pushes<'_>, Limit> {
        let Warehouse { floor, finish, metric, .. } = self.level;
        let kept = &self.distances[sense as usize][measure as usize];
        let distances = match kept.get() {
            Some(known) => known,
            None => {
                let last = if sense == Sense::Forward { finish } else { self.start };
                let targets = floor::boxes(last);
                let distances = meter.keep(|meter| {
                    Distances::new(floor, self.sides, (sense, measure), &targets, meter)
                })?;
                kept.get_or_init(|| distances)
            }
        };
        Ok(Pushes {
            floor,
            start: self.start,
            finish,
            sense,
            distances,
            metric: *metric,
            order: None,
            symmetries: None,
        })
    }

    /// The rules for a proof. Charging pushes for walking is left out where it lowers the bound.
    fn proving(&self, sense: Sense, meter: &mut Meter) -> Result<Pushes<'_>, Limit> {
        let plain = self.rules(sense, Measure::Pushes, meter)?;
        if plain.metric == Metric::Pushes {
            return Ok(plain);
        }
        let charged = self.rules(sense, Measure::Moves, meter)?;
        let [plain_bound, charged_bound] =
            [plain, charged].map(|rules| rules.first_bound(meter.watch()));
        Ok(if plain_bound > charged_bound { plain } else { charged })
    }

    /// Each push with the walk before it, as far as the first win.
    fn strides(&self, pushes: &[Push]) -> Vec<Vec<Move>> {
        let (ground, mut position) = (&self.level.floor, self.start.to_vec());
        let mut yard = Yard::new(ground);
        let stride = |&(from, dir): &(Square, _)| {
            if floor::have_same_boxes(&position, &self.level.finish) {
                return None;
            }
            yard.lay_out(&position);
            yard.walk_from(floor::player(&position));
            let shift = Sense::Forward.shift(ground, from, dir);
            floor::set_player(&mut position, from);
            [from, shift.to]
                .into_iter()
                .for_each(|square| floor::toggle_box(&mut position, square));
            Some(yard.way_to(shift.stand).into_iter().chain([dir]).map(Move::Go).collect())
        };
        pushes.iter().flatten().map_while(stride).collect()
    }

    pub(super) fn moves(&self, pushes: &[Push]) -> Vec<Move> {
        self.strides(pushes).concat()
    }

    pub(super) fn prove_by(
        &self,
        method: Method,
        ceiling: u64,
        meter: &mut Meter,
    ) -> Metered<Push> {
        let kept = (method != Method::OneEnd(Sense::Forward)).then_some(self.start);
        let symmetries = Symmetries::of(&self.level.floor, kept);
        let symmetries = symmetries.as_ref();
        if let Method::OneEnd(sense) = method {
            let rules = Pushes { symmetries, ..self.proving(sense, meter)? };
            let verdict = tuned::par_astar(&rules, ceiling, meter)?;
            return Ok(verdict.map(|pushes| in_order(sense, rules.unfolded(pushes))));
        }
        let forward = Pushes { symmetries, ..self.rules(Sense::Forward, Measure::Nearest, meter)? };
        let from_start = self.rules(Sense::Backward, Measure::Nearest, meter)?.distances;
        let backward =
            Predecessors { floor: forward.floor, is_dead: &from_start.is_dead, symmetries };
        let mut boxes = Vec::new();
        let bounds = |position: &Vec<u8>| {
            floor::list_boxes(position, &mut boxes);
            let total = |distances: &Distances| distances.total(&boxes, floor::player(position));
            Some([total(forward.distances)?, total(from_start)?])
        };
        let verdict = tuned::from_both_ends((&forward, &backward), bounds, ceiling, meter)?;
        Ok(verdict.map(|pushes| forward.unfolded(pushes)))
    }

    /// The methods that suit the level.
    pub(super) fn methods(&self) -> impl Iterator<Item = Method> {
        let Warehouse { floor, metric, .. } = self.level;
        let can_meet =
            *metric == Metric::Moves && floor.places.len() <= MOST_SQUARES_FROM_BOTH_ENDS;
        let one_end = [Sense::Forward, Sense::Backward].map(Method::OneEnd);
        can_meet.then_some(Method::BothEnds).into_iter().chain(one_end)
    }

    pub(super) fn win_in(
        &self,
        sense: Sense,
        counts_filled: bool,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let order = match sense {
            _ if !counts_filled => Vec::new(),
            Sense::Forward => filling_order(&self.level.floor, self.start),
            Sense::Backward => vec![floor::boxes(self.start)],
        };
        let rules = self.rules(sense, Measure::Pushes, meter)?;
        let rules = Pushes { order: Some(&order), metric: Metric::Pushes, ..rules };
        let pushes = tuned::best_first(&rules, &mut Classes::default(), meter)?;
        Ok(pushes.map(|pushes| in_order(sense, pushes)))
    }
}

fn in_order(sense: Sense, mut pushes: Vec<Push>) -> Vec<Push> {
    if sense == Sense::Backward {
        pushes.retain(Option::is_some);
        pushes.reverse();
    }
    pushes
}

impl Anytime for Searches<'_> {
    type Move = Push;

    /// Each method has a trial, and the one that proves the highest bound in it begins again. A
    /// bound from both ends starts lower and rises faster, so it counts for half as much again.
    fn prove(&self, ceiling: u64, meter: &mut Meter) -> Metered<Push> {
        let mut best = (0, Method::OneEnd(Sense::Forward));
        for method in self.methods().filter(|_| self.method.get().is_none()) {
            let trial = |meter: &mut Meter| {
                (self.prove_by(method, ceiling, meter), meter.so_far().at_least)
            };
            let (verdict, at_least) = meter.on_one_thread(|meter| meter.try_part(1, TRIAL, trial));
            if verdict != Err(Limit::States) {
                return verdict;
            }
            let score = at_least * if method == Method::BothEnds { 3 } else { 2 };
            if score > best.0 {
                best = (score, method);
            }
        }
        let method = self.method.get().unwrap_or(best.1);
        self.method.set(Some(method));
        meter.try_part(1, u64::MAX, |meter| self.prove_by(method, ceiling, meter))
    }

    /// The senses take turns, with more states each time. Against the clock, the second turns share it.
    /// The first turn backward goes by the areas alone, which suits a crowded level.
    fn first_win(&self, meter: &mut Meter) -> Result<Option<Vec<Push>>, Limit> {
        let mut states = TRIAL;
        loop {
            for (sense, parts) in [(Sense::Backward, 2), (Sense::Forward, 1)] {
                match meter.try_part(parts, states, |meter| {
                    self.win_in(sense, sense == Sense::Forward || states > TRIAL, meter)
                }) {
                    Err(Limit::States | Limit::Time | Limit::Memory) if parts > 1 => {}
                    Err(Limit::States) => meter.proceed(0)?,
                    settled => return settled,
                }
            }
            states = if meter.has_deadline() { u64::MAX } else { states.saturating_mul(8) };
        }
    }

    fn shorten(&self, pushes: &[Push], states: u32, meter: &mut Meter) -> Result<Vec<Push>, Limit> {
        tuned::shorten(&self.rules(Sense::Forward, Measure::Nearest, meter)?, pushes, states, meter)
    }

    fn cost(&self, pushes: &[Push]) -> u64 {
        let strides = self.strides(pushes);
        match self.level.metric {
            Metric::Moves => strides.iter().map(|stride| stride.len() as u64).sum(),
            Metric::Pushes => strides.len() as u64,
        }
    }
}
