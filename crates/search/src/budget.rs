//! How much a search may spend.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Limits on one search. The default has none.
///
/// ```
/// use std::time::Duration;
/// use kletka_search::Budget;
///
/// let budget = Budget::default()
///     .timeout(Duration::from_secs(5))
///     .max_memory(1 << 30)
///     .on_progress(|so_far| eprintln!("{} states", so_far.states));
/// ```
#[derive(Clone, Default)]
pub struct Budget {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_states: Option<u64>,
    max_memory: Option<usize>,
    pub(crate) threads: usize,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Budget {
    /// Stops each search this long after it began.
    #[must_use]
    pub fn timeout(self, time: Duration) -> Self {
        Self { timeout: Some(time), ..self }
    }

    /// Stops once more than this many states have been reached. States are counted a batch
    /// at a time, so a search may pass the number before it notices.
    #[must_use]
    pub fn max_states(self, states: u64) -> Self {
        Self { max_states: Some(states), ..self }
    }

    /// Stops rather than let the search's own tables pass this many bytes.
    #[must_use]
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Lets a search that can share its work, such as [`par_bfs`](crate::Search::par_bfs), use
    /// this many threads. The default is one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops soon after another thread sets `flag`.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` on the searching thread after every few thousand states.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }
}

/// For work that is made of several searches.
impl Budget {
    /// What is left for one more search of a series, after the others took this much.
    pub fn less(&self, time: Duration, states: u64) -> Result<Self, Limit> {
        let timeout = self.timeout.map(|all| all.checked_sub(time).ok_or(Limit::Time));
        let max_states = self.max_states.map(|all| all.checked_sub(states).ok_or(Limit::States));
        Ok(Self {
            timeout: timeout.transpose()?,
            max_states: max_states.transpose()?,
            ..self.clone()
        })
    }

    /// For the first of `searches` that run one after another, with an even share of the time.
    #[must_use]
    pub fn time_over(self, searches: usize) -> Self {
        Self { timeout: self.timeout.map(|all| all.div_f64(searches.max(1) as f64)), ..self }
    }

    /// For one of `searches` that run at once, with at most `states` and no reports of its own.
    pub fn for_one_of(self, searches: usize, states: u64) -> Self {
        Self {
            max_states: Some(self.max_states.map_or(states, |most| most.min(states))),
            max_memory: self.max_memory.map(|all| all / searches.max(1)),
            progress: None,
            ..self
        }
    }

    /// Reports the progress of work that has no [`Meter`](crate::tuned::Meter).
    pub fn tell(&self, so_far: Progress) {
        self.progress.iter().for_each(|report| report(so_far));
    }

    /// Whether work that is too short to watch may reach this many states.
    #[inline(always)]
    pub fn allows(&self, states: u64) -> bool {
        self.max_states.is_none_or(|most| states <= most)
            && self.cancel.as_ref().is_none_or(|flag| !flag.load(Ordering::Relaxed))
    }

    /// Whether its time is limited.
    #[inline]
    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    /// The limit on memory, in bytes.
    #[inline]
    pub fn memory(&self) -> usize {
        self.max_memory.unwrap_or(usize::MAX)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("timeout", &self.timeout)
            .field("max_states", &self.max_states)
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}

/// The part of a [`Budget`] that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Budget::timeout`].
    Time,
    /// [`Budget::max_states`], or the 2³¹ states that a store can number.
    States,
    /// [`Budget::max_memory`].
    Memory,
    /// [`Budget::cancel_on`].
    Cancelled,
    /// No part of the budget: the rules could not finish some move, such as one that sets off
    /// others without end. It was left out, and no other way wins.
    Endless,
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Distinct states reached.
    pub states: u64,
    /// Proven so far: no solution costs less than this.
    pub at_least: u64,
}

impl Progress {
    /// So many states reached, and this bound proven.
    pub fn new(states: u64, at_least: u64) -> Self {
        Self { states, at_least }
    }

    /// That of two searches of one level together.
    pub(crate) fn and(self, other: Self) -> Self {
        Self::new(self.states + other.states, self.at_least.max(other.at_least))
    }
}
