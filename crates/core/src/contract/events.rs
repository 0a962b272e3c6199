//! The figures of an [`Assessment`] by brute force, straight from their definitions.

use std::collections::{BTreeSet, HashMap};

use kletka_search::{Budget, Meter};

use super::brute_force::Everything;
use crate::design::walking::is_walking;
use crate::design::{Assessment, KeyMoment, Puzzle, Route, replay};

/// The most states for which luck is solved as equations, and the most events that are followed.
const MOST_UNKNOWNS: usize = 250;
const MOST_FOLLOWED: usize = 3000;

struct Events<'a, G: Puzzle> {
    level: &'a G,
    all: &'a Everything<G>,
    /// For each state, its edges by their numbers, each with whether it is an event.
    moves: Vec<Vec<(usize, bool)>>,
}

pub(super) fn assert_assessed<G: Puzzle>(
    level: &G,
    all: &Everything<G>,
    solution: &Route,
    found: &Assessment,
) {
    let (budget, mut moves) = (Budget::default(), vec![Vec::new(); all.positions.len()]);
    let meter = &mut Meter::new(&budget).expect("it has no limit");
    for (edge, &(from, to, _)) in all.edges.iter().enumerate() {
        moves[from].push((
            edge,
            is_walking(level, &all.positions[from], &all.positions[to], meter) == Ok(false),
        ));
    }
    let events = Events { level, all, moves };
    assert_eq!(found.events, events.fewest(), "\n{level}");
    assert_eq!(found.difficulty.is_some(), found.events.is_some(), "\n{level}");
    assert_eq!(found.key_moments, Some(events.key_moments(solution)), "\n{level}");
    if let Some(luck) = events.luck() {
        assert!(
            found.luck.is_some_and(|it| (it - luck).abs() < 1e-6),
            "{:?} is not {luck} on\n{level}",
            found.luck
        );
    }
    if let Some(count) = events.distinct_solutions() {
        assert_eq!(
            found.distinct_solutions.as_ref().and_then(|it| it.to_u128()),
            Some(count),
            "\n{level}"
        );
    }
}

impl<G: Puzzle> Events<'_, G> {
    fn target(&self, edge: usize) -> usize {
        self.all.edges[edge].1
    }

    fn is_won(&self, state: usize) -> bool {
        self.level.is_won(&self.all.positions[state])
    }

    /// The events that can be walked to, with only the moves that are `allowed`.
    fn choices(&self, state: usize, allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut seen, mut waiting, mut events) =
            (BTreeSet::from([state]), vec![state], Vec::new());
        while let Some(at) = waiting.pop() {
            for &(edge, is_event) in self.moves[at].iter().filter(|&&(edge, _)| allowed(edge)) {
                if is_event {
                    events.push(edge);
                } else if seen.insert(self.target(edge)) {
                    waiting.push(self.target(edge));
                }
            }
        }
        events
    }

    fn fewest(&self) -> Option<u64> {
        let mut fewest =
            Vec::from_iter((0..self.moves.len()).map(|state| self.is_won(state).then_some(0)));
        loop {
            let before = fewest.clone();
            for (state, moves) in self.moves.iter().enumerate().rev() {
                let through = moves.iter().filter_map(|&(edge, is_event)| {
                    Some(fewest[self.target(edge)]? + u64::from(is_event))
                });
                fewest[state] = through.chain(fewest[state]).min();
            }
            if fewest == before {
                return fewest[0];
            }
        }
    }

    fn key_moments(&self, solution: &Route) -> Vec<KeyMoment> {
        let (numbers, mut states) =
            (HashMap::<_, _>::from_iter(self.all.positions.iter().zip(0..)), Vec::new());
        replay(self.level, solution, |at| states.push(numbers[at]));
        let moment = |(number, &[from, to]): (u64, &[usize; 2])| {
            self.moves[from]
                .iter()
                .find(|&&(edge, is_event)| is_event && self.target(edge) == to)?;
            let choices = self.choices(from, |_| true);
            let losing = choices
                .iter()
                .filter(|&&edge| self.all.to_win[self.target(edge)].is_none())
                .count();
            (2 * losing > choices.len()).then_some(KeyMoment {
                number,
                choices: choices.len() as u32,
                losing: losing as u32,
            })
        };
        (1..).zip(states.array_windows()).filter_map(moment).collect()
    }

    /// Gauss-Jordan elimination of an equation for each state that can win.
    fn luck(&self) -> Option<f64> {
        let live =
            Vec::from_iter((0..self.moves.len()).filter(|&state| self.all.to_win[state].is_some()));
        if live.is_empty() || live.len() > MOST_UNKNOWNS {
            return live.is_empty().then_some(0.0);
        }
        let equation = |(own, &state): (usize, &usize)| {
            let (mut row, choices) = (vec![0.0; live.len() + 1], self.choices(state, |_| true));
            (row[own], row[live.len()]) = (1.0, f64::from(self.is_won(state)));
            let targets =
                choices.iter().filter_map(|&edge| live.binary_search(&self.target(edge)).ok());
            targets.for_each(|target| row[target] -= 1.0 / choices.len() as f64);
            row
        };
        let mut rows = Vec::from_iter(live.iter().enumerate().map(equation));
        for own in 0..live.len() {
            let pivot = Vec::from_iter(rows[own].iter().map(|it| it / rows[own][own]));
            for row in rows.iter_mut().filter(|row| row[own] != 0.0) {
                let times = row[own];
                row.iter_mut().zip(&pivot).for_each(|(it, pivot)| *it -= times * pivot);
            }
            rows[own] = pivot;
        }
        Some(rows[0][live.len()])
    }

    /// Follows every sequence of events that a shortest solution can have, unless there are too many.
    fn distinct_solutions(&self) -> Option<u128> {
        let is_tight = |edge: usize| {
            let (from, to, cost) = self.all.edges[edge];
            self.all.to_win[to].is_some_and(|rest| Some(rest + cost) == self.all.to_win[from])
        };
        let (mut waiting, mut count) = (vec![0], 0);
        for _ in 0..MOST_FOLLOWED {
            let Some(state) = waiting.pop() else { return Some(count) };
            count += u128::from(self.is_won(state));
            waiting.extend(self.choices(state, is_tight).into_iter().map(|edge| self.target(edge)));
        }
        None
    }
}
