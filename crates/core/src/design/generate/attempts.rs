//! Many attempts, on any number of threads, with the outcome of making them one by one.
//!
//! A round's attempts are planned from what earlier rounds found. Threads make them in any order,
//! but their outcomes are taken in the order of the plan, and the effort is counted only then.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::climb::{Outcome, Plan, attempt};
use super::finds::{Finds, PATIENCE};
use super::{Fillable, Job, Shortfall};
use crate::dice::Dice;
use kletka_search::Progress;

/// The account of the outcomes that have been taken.
struct Ledger<'a, P> {
    finds: &'a mut Finds<P>,
    /// For progress reports alone: unlike the work, it depends on how the threads ran.
    drafts: u64,
    work: u64,
    end: Option<Shortfall>,
    /// Outcomes that came before their turn, by their place in the round.
    early: BTreeMap<usize, Outcome<P>>,
    taken: usize,
}

/// Fills the finds, and says what would explain any empty slots.
pub(super) fn run<P: Fillable>(job: &Job<P>, finds: &mut Finds<P>) -> Shortfall {
    let mut dice = Dice::new(job.order.seed);
    let mut ledger =
        Ledger { finds, drafts: 0, work: 0, end: None, early: BTreeMap::new(), taken: 0 };
    loop {
        let round = plan_round(job, ledger.finds, &mut dice);
        ledger.taken = 0;
        play_round(job, &round, &mut ledger);
        if let Some(end) = ledger.end {
            return end;
        }
    }
}

/// Attempts for the open slots, each with its slot.
fn plan_round<P: Fillable>(job: &Job<P>, finds: &Finds<P>, dice: &mut Dice) -> Vec<(usize, Plan)> {
    const SHORTEST_ROUND: usize = 16;
    let (order, free) = (job.order, job.template.free.len() as u64);
    let plan = |(place, &slot): (usize, &usize)| {
        let state = &finds.slots[slot];
        let attempts = state.attempts + (place / finds.open.len()) as u32;
        // A slot whose own par yields nothing new tries the others.
        let par = match order.measures() {
            _ if order.hardest || attempts < PATIENCE => state.par,
            Some(_) => finds.pars.start() + dice.below(finds.pars.end() - finds.pars.start() + 1),
            None => 1 + dice.below(2 * state.par),
        };
        let (most_drafts, shares) = match order.hardest {
            true => (4000 * free, 6 + 2 * order.count as u64),
            false => ((250 * free) << attempts.min(4), 3 + order.count as u64),
        };
        let most_work = order.work() / shares;
        (slot, Plan { seed: dice.roll(), par, most_drafts, most_work })
    };
    let length = finds.open.len().max(SHORTEST_ROUND);
    finds.open.iter().cycle().take(length).enumerate().map(plan).collect()
}

fn play_round<P: Fillable>(job: &Job<P>, round: &[(usize, Plan)], ledger: &mut Ledger<P>) {
    // A slot that has closed never opens again, so its later attempts can be dropped unseen.
    let closed: Vec<_> = round.iter().map(|_| AtomicBool::new(false)).collect();
    let slots = ledger.finds.open.len();
    let (next, ended, ledger) = (AtomicUsize::new(0), AtomicBool::new(false), Mutex::new(ledger));
    let work = || {
        while !ended.load(Relaxed) {
            let place = next.fetch_add(1, Relaxed);
            let Some(&(_, plan)) = round.get(place) else { break };
            let wanted = |drafts| {
                ledger.lock().expect("no attempt panics").report(job, drafts);
                !ended.load(Relaxed) && !closed[place % slots].load(Relaxed)
            };
            let outcome = attempt(job, plan, wanted);
            let ledger = &mut **ledger.lock().expect("no attempt panics");
            ledger.early.insert(place, outcome);
            while let Some(outcome) = ledger.early.remove(&ledger.taken) {
                let (slot, _) = round[ledger.taken];
                ledger.take(job, slot, outcome);
                closed[ledger.taken % slots].store(!ledger.finds.open.contains(&slot), Relaxed);
                ledger.taken += 1;
            }
            ended.store(ledger.end.is_some(), Relaxed);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..job.workers.min(round.len()) {
            // Where no thread can be had, this one does the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

impl<P: Fillable> Ledger<'_, P> {
    fn report(&mut self, job: &Job<P>, more_drafts: u64) {
        self.drafts += more_drafts;
        job.budget.tell(Progress::new(self.drafts, self.finds.highest_par));
    }

    fn take(&mut self, job: &Job<P>, slot: usize, outcome: Outcome<P>) {
        if self.end.is_some() || !self.finds.open.contains(&slot) {
            return;
        }
        self.finds.record(slot, outcome.find);
        self.finds.rejections.absorb(&outcome.rejections);
        self.work += outcome.work;
        self.report(job, 0);
        let is_over = self.finds.open.is_empty() || self.work >= job.order.work();
        self.end =
            outcome.stopped_by.map(Shortfall::Stopped).or(is_over.then_some(Shortfall::Effort));
    }
}
