//! Holding a search to its budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::Zeroable;
use web_time::Instant;

use crate::{Budget, Limit, Outcome, Progress, Verdict, cpu};

/// A verdict with moves of type `M`, or the limit that came first.
pub type Metered<M> = Result<Verdict<Vec<M>>, Limit>;

/// Work, in states expanded, between two looks at the clock.
const POLL_EVERY: u64 = 2048;

/// One search's running account against a [`Budget`].
pub struct Meter<'a> {
    budget: &'a Budget,
    deadline: Option<Instant>,
    max_states: u64,
    memory_left: usize,
    threads: usize,
    /// The claims that outlast a part.
    kept: usize,
    so_far: Progress,
    /// Of the searches before this one in a series.
    earlier: Progress,
    work_until_poll: u64,
    /// Whether the rules have left out a move, so that finding no win proves nothing.
    pub left_out: bool,
}

impl<'a> Meter<'a> {
    /// Starts the clock, unless the work has been cancelled already.
    #[inline]
    pub fn new(budget: &'a Budget) -> Result<Self, Limit> {
        let meter = Self::start(budget);
        meter.check_cancel().map(|()| meter)
    }

    #[inline(always)]
    fn start(budget: &'a Budget) -> Self {
        Self {
            budget,
            deadline: budget.timeout.and_then(|time| Instant::now().checked_add(time)),
            max_states: budget.max_states.unwrap_or(u64::MAX),
            memory_left: budget.memory(),
            threads: budget.threads.max(1),
            kept: 0,
            so_far: Progress::default(),
            earlier: Progress::default(),
            work_until_poll: POLL_EVERY,
            left_out: false,
        }
    }

    /// Runs a search, and turns a limit that it hits into a verdict with the last bound reported.
    #[inline(always)]
    pub fn run<M>(
        budget: &'a Budget,
        search: impl FnOnce(&mut Self) -> Result<Verdict<M>, Limit>,
    ) -> Outcome<M> {
        let mut meter = Self::start(budget);
        let result = meter.check_cancel().and_then(|()| search(&mut meter));
        let Progress { states, at_least } = meter.so_far;
        let verdict = match result {
            Ok(Verdict::Unsolvable) if meter.left_out => {
                Verdict::Stopped { at_least, by: Limit::Endless }
            }
            Ok(verdict) => verdict,
            Err(by) => Verdict::Stopped { at_least, by },
        };
        Outcome { verdict, states }
    }

    /// Runs one of a series of searches, with one of so many `parts` of the time and the states
    /// that are left, and at most `states` of those. Afterwards its states are added to the others',
    /// the higher bound stands, and the memory that it took is returned.
    pub fn try_part<T>(
        &mut self,
        parts: u32,
        states: u64,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let kept = self.kept;
        let whole = (self.deadline, self.max_states, self.memory_left, self.earlier);
        let (now, before) = (self.deadline.map(|_| Instant::now()), self.so_far);
        self.deadline = now
            .zip(self.deadline)
            .map(|(now, end)| now + end.saturating_duration_since(now) / parts);
        self.max_states =
            states.min(self.max_states.saturating_sub(before.states) / u64::from(parts));
        (self.earlier, self.so_far) = (self.earlier.and(before), Progress::new(0, before.at_least));
        let result = search(self);
        (self.deadline, self.max_states, self.memory_left, self.earlier) = whole;
        self.memory_left = self.memory_left.saturating_sub(self.kept - kept);
        self.so_far = before.and(self.so_far);
        result
    }

    /// Runs a search on one thread, so that how far it gets is the same on every run.
    pub fn on_one_thread<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let threads = std::mem::replace(&mut self.threads, 1);
        let result = search(self);
        self.threads = threads;
        result
    }

    /// Makes something that outlasts the part in which it is made, so its memory stays claimed.
    pub fn keep<T>(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let before = self.memory_left;
        let made = make(self)?;
        self.kept += before.saturating_sub(self.memory_left);
        Ok(made)
    }

    /// Whether its time is limited.
    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// What was last reported.
    #[inline]
    pub fn so_far(&self) -> Progress {
        self.so_far
    }

    /// Records the states reached and the bound proven so far.
    #[inline(always)]
    pub fn report(&mut self, states: u64, at_least: u64) {
        self.so_far = Progress { states, at_least };
    }

    /// Keeps a bound that an earlier search has proven.
    pub fn raise_bound(&mut self, at_least: u64) {
        self.so_far.at_least = self.so_far.at_least.max(at_least);
    }

    /// For a search too short to be worth a call to [`proceed`](Self::proceed).
    #[inline(always)]
    pub fn max_states(&self) -> u64 {
        self.max_states
    }

    /// Whether the search may go on, after `work` more states were expanded.
    #[inline(always)]
    pub fn proceed(&mut self, work: u64) -> Result<(), Limit> {
        if self.so_far.states > self.max_states {
            return Err(Limit::States);
        }
        match self.work_until_poll.checked_sub(work) {
            Some(left) => {
                self.work_until_poll = left;
                Ok(())
            }
            None => self.poll(),
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Limit> {
        self.work_until_poll = POLL_EVERY;
        if let Some(report) = &self.budget.progress {
            report(self.earlier.and(self.so_far));
        }
        self.watch().check()
    }

    #[inline]
    fn check_cancel(&self) -> Result<(), Limit> {
        if self.budget.allows(0) { Ok(()) } else { Err(Limit::Cancelled) }
    }

    /// Takes bytes out of the memory budget, before they are allocated.
    #[inline]
    pub fn claim(&mut self, bytes: usize) -> Result<(), Limit> {
        self.memory_left = self.memory_left.checked_sub(bytes).ok_or(Limit::Memory)?;
        Ok(())
    }

    /// Drops a vector and returns its bytes to the budget.
    pub fn release<T>(&mut self, items: Vec<T>) {
        self.refund(super::bytes_of(&items));
    }

    /// Returns bytes that were claimed and have been freed.
    #[inline]
    pub fn refund(&mut self, bytes: usize) {
        self.memory_left = self.memory_left.saturating_add(bytes);
    }

    /// The limits, in a form that another thread can keep.
    pub fn watch(&self) -> Watch {
        Watch {
            deadline: self.deadline,
            cancel: self.budget.cancel.clone(),
            scratch: self.memory_left / 8 / self.threads(),
        }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// The bytes that may still be claimed.
    #[inline]
    pub fn memory_left(&self) -> usize {
        self.memory_left
    }

    /// A table of `len` zeros, paid for from the budget.
    pub fn zeros<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Limit> {
        let is_plentiful = len.saturating_mul(size_of::<T>()) < self.memory_left / 32;
        let capacity = if is_plentiful { cpu::aligned_capacity::<T>(len) } else { len };
        self.claim(capacity.saturating_mul(size_of::<T>()))?;
        cpu::zeroed_table(len, capacity).ok_or(Limit::Memory)
    }

    /// Makes room for `more` items, paid for from the budget.
    #[inline(always)]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    /// Lengthens a table with zeros until it has `len` items, paid for from the budget.
    #[inline(always)]
    pub fn lengthen<T: Zeroable + Clone>(
        &mut self,
        items: &mut Vec<T>,
        len: usize,
    ) -> Result<(), Limit> {
        if items.len() < len {
            self.reserve(items, len - items.len())?;
            items.resize(len, T::zeroed());
        }
        Ok(())
    }

    /// Doubles while memory is plentiful, and takes smaller steps near the limit, so that one
    /// table's spare room does not stop a search that would have fitted.
    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        let size = size_of::<T>().max(1);
        let needed = more - (items.capacity() - items.len());
        let step = items.capacity().max(16).min(self.memory_left / 4 / size).max(needed);
        self.claim(step.saturating_mul(size))?;
        let spare = items.capacity() + step - items.len();
        items.try_reserve_exact(spare).map_err(|_| Limit::Memory)?;
        cpu::prefer_huge_pages(items);
        Ok(())
    }
}

/// A meter's limits, for a thread whose one step may take long.
#[derive(Clone, Debug)]
pub struct Watch {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    /// The bytes that the step may take for itself.
    pub scratch: usize,
}

impl Default for Watch {
    /// No limits.
    fn default() -> Self {
        Self { deadline: None, cancel: None, scratch: usize::MAX }
    }
}

impl Watch {
    /// Fails if the time is up or the search is cancelled.
    pub fn check(&self) -> Result<(), Limit> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Limit::Time);
        }
        match &self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Limit::Cancelled),
            _ => Ok(()),
        }
    }
}
