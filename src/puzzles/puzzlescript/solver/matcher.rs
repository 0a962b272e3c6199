//! Applying one rule in every lane at once.
//!
//! The matches of all the lanes are collected in the language's order, each with the lanes that
//! have it. Any one lane then meets its own matches in that same order.

use super::lanes::Lanes;
use super::pattern::Run;
use super::planes::Planes;
use super::program::Rule;
use super::region::{Ones, Shape};

/// A bracket has at most two ellipses.
const MOST_RUNS: usize = 3;

#[derive(Clone, Copy)]
struct Match {
    lanes: Lanes,
    starts: [usize; MOST_RUNS],
}

#[derive(Default)]
pub(super) struct Matcher {
    /// For each bracket.
    found: Vec<Vec<Match>>,
    /// For each bracket of the tuple in hand: how many of its matches have been taken, and the
    /// lanes that have the matches of all the later brackets.
    odometer: Vec<(usize, Lanes)>,
    /// How many more matches and tuples may be looked at.
    pub(super) fuel: usize,
}

impl Matcher {
    /// Returns the lanes in which the rule matched, and those in which it changed something.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        rule: &Rule,
        shape: &Shape,
        planes: &mut Planes,
        mut lanes: Lanes,
    ) -> (Lanes, Lanes) {
        if self.found.len() < rule.brackets.len() {
            self.found.resize(rule.brackets.len(), Vec::new());
        }
        for (runs, found) in rule.brackets.iter().zip(&mut self.found) {
            lanes = collect(runs, rule, shape, planes, lanes, found);
            self.fuel = self.fuel.saturating_sub(found.len());
            if found.is_empty() {
                return (Lanes::NONE, Lanes::NONE);
            }
        }
        let mut changed = Lanes::NONE;
        if !rule.has_edits {
            return (lanes, changed);
        }
        // The first bracket's matches vary the fastest.
        self.odometer.clear();
        self.odometer.resize(rule.brackets.len(), (0, lanes));
        let mut bracket = rule.brackets.len() - 1;
        while let Some((taken, shared)) = self.odometer.get_mut(bracket).filter(|_| self.fuel > 0) {
            let Some(next) = self.found[bracket].get(*taken) else {
                bracket += 1;
                continue;
            };
            let shared = *shared & next.lanes;
            (*taken, self.fuel) = (*taken + 1, self.fuel - 1);
            if shared.any() && bracket > 0 {
                bracket -= 1;
                self.odometer[bracket] = (0, shared);
            } else if shared.any() {
                changed |= self.apply_tuple(rule, planes, shared, (shared & changed).any());
            }
        }
        (lanes, changed)
    }

    /// A tuple is `stale` if earlier ones may have undone its matches.
    #[inline(always)]
    fn apply_tuple(
        &self,
        rule: &Rule,
        planes: &mut Planes,
        mut lanes: Lanes,
        is_stale: bool,
    ) -> Lanes {
        let starts = |bracket: usize| self.found[bracket][self.odometer[bracket].0 - 1].starts;
        for (bracket, runs) in rule.brackets.iter().enumerate().filter(|_| is_stale) {
            for (run, start) in runs.iter().zip(starts(bracket)) {
                lanes = run.matches(planes, start, lanes);
            }
        }
        let mut changed = Lanes::NONE;
        for (bracket, runs) in rule.brackets.iter().enumerate().filter(|_| lanes.any()) {
            for (run, start) in runs.iter().zip(starts(bracket)) {
                changed |= run.apply(planes, start, lanes);
            }
        }
        changed
    }
}

/// Lists a bracket's matches, and returns the lanes that have one.
#[inline(always)]
fn collect(
    runs: &[Run],
    rule: &Rule,
    shape: &Shape,
    planes: &Planes,
    lanes: Lanes,
    found: &mut Vec<Match>,
) -> Lanes {
    found.clear();
    let anchor = &runs[0].anchor;
    for (word, &places) in anchor.places.words().iter().enumerate() {
        let spots = if anchor.planes.is_empty() {
            !0
        } else {
            planes.spots(&anchor.planes, rule.scan, word)
        };
        for bit in Ones(places & spots) {
            let start =
                planes.cell_at(rule.scan, 64 * word + bit).wrapping_add_signed(-anchor.distance);
            let lanes = runs[0].matches(planes, start, lanes);
            if lanes.any() {
                found.push(Match { lanes, starts: [start; MOST_RUNS] });
            }
        }
    }
    // Each ellipsis turns a match into those that go on from it, nearest first.
    for later in 1..runs.len() {
        let (run, before, heads) = (&runs[later], runs[later - 1].length, found.len());
        for head in 0..heads {
            let Match { lanes, mut starts } = found[head];
            for steps in before..=shape.room(starts[later - 1], rule.dir) {
                let start =
                    starts[later - 1].wrapping_add_signed(steps as isize * shape.stride(rule.dir));
                let lanes = if run.starts.has(start) {
                    run.matches(planes, start, lanes)
                } else {
                    Lanes::NONE
                };
                if lanes.any() {
                    starts[later] = start;
                    found.push(Match { lanes, starts });
                }
            }
        }
        found.drain(..heads);
    }
    let mut matched = Lanes::NONE;
    for each in found {
        matched |= each.lanes;
    }
    matched
}
