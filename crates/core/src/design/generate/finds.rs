//! The levels found so far: a slot for each that was ordered, with the par that it is to have.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::order::OUT_OF_REACH;
use super::{Draft, Fillable, Generated, Job, Order, Rejections, Symmetry};
use crate::design::{Ask, Extra, Want};
use crate::ordering::sort_by_key;
use kletka_search::Verdict;

/// After this many attempts, a slot makes do with another par of the range.
pub(super) const PATIENCE: u32 = 4;

/// A level that meets the order.
pub(super) struct Find<P> {
    generated: Generated<P>,
    /// As in [`Order::measures`].
    measure: u64,
    /// The least of its images, which is the same for all its repeats.
    likeness: Draft,
}

impl<P: Fillable> Find<P> {
    /// Solves a draft that a scorer has passed.
    pub(super) fn new(job: &Job<P>, draft: &Draft) -> Self {
        let level = P::build(job.setting, draft);
        // Its search has been seen to end within the limits, and a find outlives the clock.
        let Verdict::Solved { cost, moves } =
            level.search(Want::Moves, &Default::default()).verdict
        else {
            unreachable!("a scorer passes only drafts that can be won")
        };
        let turns = Symmetry::all().filter(|&turn| P::is_symmetric(job.setting, turn));
        let likeness = turns.map(|turn| turn.draft(draft)).min().expect("one turn changes nothing");
        let assess = |_| {
            level.survey(Ask::only(Extra::Assessment), &Default::default()).assessment()?.difficulty
        };
        let difficulty = job.order.difficulty.as_ref().and_then(assess);
        let measure = difficulty.map_or(cost as u64, |it| it.0.into());
        Self {
            generated: Generated { level, par: cost as u64, moves, difficulty },
            measure,
            likeness,
        }
    }
}

pub(super) struct Slot<P> {
    pub(super) par: u64,
    pub(super) attempts: u32,
    find: Option<Find<P>>,
}

impl<P> Slot<P> {
    /// How far its level is from its par.
    fn gap(&self) -> u64 {
        self.find.as_ref().map_or(u64::MAX, |find| find.measure.abs_diff(self.par))
    }
}

pub(super) struct Finds<P> {
    pub(super) slots: Vec<Slot<P>>,
    /// The slots that still want a level, or a better one.
    pub(super) open: BTreeSet<usize>,
    /// The pars that the slots are spread over.
    pub(super) pars: RangeInclusive<u64>,
    pub(super) highest_par: u64,
    /// The slots by their gaps, if all of them want the hardest level.
    ranking: Option<BTreeSet<(u64, usize)>>,
    taken: HashSet<Draft>,
    /// A slot closes once its level is this near.
    tolerance: u64,
    pub(super) rejections: Rejections,
}

impl<P: Fillable> Finds<P> {
    /// Slots spread evenly over the order's pars, up to the `highest` that is possible.
    pub(super) fn new(order: &Order, usual: u64, highest: Option<u64>) -> Self {
        let (low, high) = match order.measures() {
            Some(pars) => (*pars.start(), highest.unwrap_or(u64::MAX).min(*pars.end())),
            None if order.hardest => (OUT_OF_REACH, OUT_OF_REACH),
            None => (usual, usual),
        };
        let (span, steps) = (u128::from(high - low), order.count as u128 - 1);
        let par = |slot: u128| {
            low + (span * slot + steps / 2).checked_div(steps).unwrap_or(span / 2) as u64
        };
        let all = 0..order.count;
        Self {
            slots: (0..=steps)
                .map(|slot| Slot { par: par(slot), attempts: 0, find: None })
                .collect(),
            open: all.clone().collect(),
            pars: low..=high,
            highest_par: 0,
            ranking: order.hardest.then(|| all.map(|slot| (u64::MAX, slot)).collect()),
            taken: HashSet::new(),
            tolerance: order.tolerance(),
            rejections: Rejections::default(),
        }
    }

    /// Takes the outcome of an attempt for a slot.
    pub(super) fn record(&mut self, slot: usize, find: Option<Find<P>>) {
        if let Some(ranking) = &self.ranking {
            let &(_, easiest) = ranking.last().expect("an order is for at least one level");
            find.into_iter().for_each(|find| self.offer(easiest, find));
        } else if self.open.contains(&slot) {
            find.into_iter().for_each(|find| self.offer(slot, find));
            let state = &mut self.slots[slot];
            state.attempts += 1;
            if state.gap() <= self.tolerance || state.find.is_some() && state.attempts >= PATIENCE {
                self.open.remove(&slot);
            }
        }
    }

    pub(super) fn holds(&self, find: &Find<P>) -> bool {
        self.taken.contains(&find.likeness)
    }

    /// Puts a level in a slot, unless it is a repeat or no nearer the par than what is there.
    pub(super) fn offer(&mut self, slot: usize, find: Find<P>) {
        let (par, old_gap) = (find.generated.par, self.slots[slot].gap());
        let gap = find.measure.abs_diff(self.slots[slot].par);
        if gap >= old_gap || !self.taken.insert(find.likeness.clone()) {
            return;
        }
        self.highest_par = self.highest_par.max(par);
        if let Some(old) = self.slots[slot].find.replace(find) {
            self.taken.remove(&old.likeness);
        }
        if let Some(ranking) = &mut self.ranking {
            ranking.remove(&(old_gap, slot));
            ranking.insert((gap, slot));
        }
    }

    pub(super) fn into_levels(self) -> Vec<Generated<P>> {
        let mut levels: Vec<_> =
            self.slots.into_iter().filter_map(|slot| Some(slot.find?.generated)).collect();
        sort_by_key(&mut levels, |level| (level.difficulty, level.par));
        levels
    }
}
