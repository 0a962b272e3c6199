//! How many fleets fit the shots so far, and how many of them cover each cell.
//!
//! There are two exact methods, [`placing`] and [`sweep`], and each is quick where the other is
//! hopeless. Both start from the same placements and give the same numbers.

mod candidates;
mod clearance;
mod count;
mod deal;
mod effort;
mod estimate;
mod placing;
mod sweep;
mod symmetry;

#[cfg(test)]
mod tests;

pub use count::Count;
pub(crate) use effort::move_budget;
pub use estimate::Estimate;

use super::{Reply, Rules};
use candidates::{Candidates, Totals};
use effort::{Effort, MOVE_MEMORY};
use estimate::Sampler;
use kletka_core::grid::Cell;
use kletka_search::{Budget, Limit};

/// Up to this [`placing::cost`], placing is so quick that a sweep is not worth a try.
const CHEAP_TO_PLACE: u64 = 5_000_000;

/// A sweep across more columns than this is too much work for one move.
const QUICK_TO_SWEEP: usize = 10;

/// Attempts to find a fleet at random before counting is used to tell whether there is one.
const LUCKY_TRIES: usize = 300;

/// Why there are no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// No fleet fits.
    #[error("{}", match shot {
        Some(index) => format!("no fleet fits shot {} and those before it", index + 1),
        None => "these ships cannot all be placed on this board".to_owned(),
    })]
    Impossible {
        /// The first shot after which none did, counted from 0; `None` if the rules allow none.
        shot: Option<usize>,
    },
    /// The budget ran out.
    #[error("there are too many fleets to count within the budget")]
    Stopped(Limit),
    /// Fleets fit, but fewer than two of an estimate's samples found one.
    #[error("too few of the samples gave a fleet")]
    TooFewSamples,
}

impl From<Limit> for OddsError {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

/// Exact odds: every fleet that fits a log is taken to be as likely as any other.
///
/// ```
/// use kletka_core::grid::Cell;
/// use kletka_battleship::{Odds, Reply, Rules};
/// use kletka_search::Budget;
///
/// let odds = Odds::count(&Rules::classic(), &[], &Budget::default())?;
/// assert_eq!(odds.fleets().to_string(), "15046987768");
///
/// let shots = [(Cell::new(0, 0), Reply::Hit), (Cell::new(0, 1), Reply::Miss)];
/// let odds = Odds::count(&Rules::classic(), &shots, &Budget::default())?;
/// assert_eq!(odds.best_shot(), Some(Cell::new(1, 0)));
/// assert_eq!(odds.chance(Cell::new(1, 0)), 1.0);
/// # Ok::<(), kletka_battleship::OddsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    rules: Rules,
    tried: Vec<Cell>,
    fleets: Count,
    covering: Vec<Count>,
}

impl Odds {
    /// Counts the fleets that would have given these replies to these shots, in this order.
    /// Ships of equal length are interchangeable.
    ///
    /// A second shot at a cell adds nothing, provided that its reply is the same or is `hit` on
    /// a known ship. The budget's states are steps of a few nanoseconds each.
    ///
    /// # Errors
    ///
    /// If no fleet fits, or the budget runs out.
    pub fn count(
        rules: &Rules,
        shots: &[(Cell, Reply)],
        budget: &Budget,
    ) -> Result<Self, OddsError> {
        let mut effort = Effort::new(budget)?;
        let totals = totals(&Candidates::new(rules, shots), &mut effort)?;
        if totals.fleets.is_zero() {
            return Err(first_impossible(rules, shots, &mut effort));
        }
        Ok(Self {
            rules: rules.clone(),
            tried: shots.iter().map(|&(cell, _)| cell).collect(),
            fleets: Count(totals.fleets),
            covering: totals.covering.into_iter().map(Count).collect(),
        })
    }

    /// The odds, if about this much work gives them. A plainly hopeless count is not begun.
    pub(crate) fn at_once(rules: &Rules, shots: &[(Cell, Reply)], work: u64) -> Option<Self> {
        Self::at_once_within(rules, shots, work, &Budget::default()).ok().flatten()
    }

    /// The same, or the limit of the caller's own that kept it from finding out.
    pub(crate) fn at_once_within(
        rules: &Rules,
        shots: &[(Cell, Reply)],
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        // On a wide board the tables are large, and a step takes many times as long.
        let is_hopeless = rules.width().min(rules.height()) > QUICK_TO_SWEEP
            && placing::cost(&Candidates::new(rules, shots)).is_none_or(|cost| cost > work / 64);
        if is_hopeless {
            return Ok(None);
        }
        let memory = budget.memory().min(MOVE_MEMORY);
        match Self::count(rules, shots, &budget.clone().max_states(work).max_memory(memory)) {
            Err(OddsError::Stopped(Limit::Memory)) if memory < MOVE_MEMORY => Err(Limit::Memory),
            Err(OddsError::Stopped(limit @ (Limit::Time | Limit::Cancelled))) => Err(limit),
            counted => Ok(counted.ok()),
        }
    }

    /// Tells only whether some fleet fits, which is far quicker than counting when one does.
    ///
    /// # Errors
    ///
    /// As [`count`](Self::count).
    pub fn check(rules: &Rules, shots: &[(Cell, Reply)], budget: &Budget) -> Result<(), OddsError> {
        check(rules, shots, &mut Effort::new(budget)?)
    }

    /// The number of fleets that fit: at least one.
    pub fn fleets(&self) -> &Count {
        &self.fleets
    }

    /// How many of them have a ship on a cell.
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
    pub fn covering(&self, cell: Cell) -> &Count {
        &self.covering[self.rules.index(cell)]
    }

    /// [`covering`](Self::covering) as a share of all the fleets, rounded.
    pub fn chance(&self, cell: Cell) -> f64 {
        self.covering(cell).share_of(&self.fleets)
    }

    /// The untried cell that is likeliest to hold a ship, the first in reading order among
    /// equals; `None` once all are sunk.
    pub fn best_shot(&self) -> Option<Cell> {
        likeliest(&self.rules, &self.tried, &Count::default(), |cell| self.covering(cell))
    }
}

/// The first untried cell with the greatest odds, if those are above `never`.
fn likeliest<T: PartialOrd>(
    rules: &Rules,
    tried: &[Cell],
    never: T,
    odds: impl Fn(Cell) -> T,
) -> Option<Cell> {
    let mut best = (None, never);
    for cell in rules.cells().filter(|cell| !tried.contains(cell)) {
        if odds(cell) > best.1 {
            best = (Some(cell), odds(cell));
        }
    }
    best.0
}

/// Counts by the method that suits. A sweep's size is hard to foresee, so it is given about as
/// much work as placing would take, and dropped if that was not enough.
fn totals(candidates: &Candidates, effort: &mut Effort) -> Result<Totals, Limit> {
    if candidates.is_hopeless() {
        return Ok(Totals { fleets: count::Widest::ZERO, covering: Vec::new() });
    }
    let by_sweep = |effort: &mut Effort| sweep::totals(candidates, effort);
    let Some(cost) = placing::cost(candidates) else { return by_sweep(effort) };
    let mut lacked = Limit::States;
    if cost > CHEAP_TO_PLACE {
        match effort.within(cost / 2, by_sweep) {
            Err(limit @ (Limit::States | Limit::Memory)) => lacked = limit,
            finished => return finished,
        }
    }
    // With more memory the sweep might have finished within the work.
    let placed = effort.within(u64::MAX, |effort| placing::totals(candidates, effort));
    placed.map_err(|limit| if limit == Limit::States { lacked } else { limit })
}

fn check(rules: &Rules, shots: &[(Cell, Reply)], effort: &mut Effort) -> Result<(), OddsError> {
    match some_fleet_fits(rules, shots, effort)? {
        true => Ok(()),
        false => Err(first_impossible(rules, shots, effort)),
    }
}

fn some_fleet_fits(
    rules: &Rules,
    shots: &[(Cell, Reply)],
    effort: &mut Effort,
) -> Result<bool, Limit> {
    let candidates = Candidates::new(rules, shots);
    if candidates.is_hopeless() {
        return Ok(false);
    }
    effort.within(u64::MAX, |effort| {
        let mut sampler = Sampler::new(&candidates, 0, effort)?;
        for _ in 0..LUCKY_TRIES {
            if sampler.attempt(effort)?.is_some() {
                return Ok(true);
            }
        }
        Ok(!totals(&candidates, effort)?.fleets.is_zero())
    })
}

/// Finds where a log that no fleet fits went wrong. Shots only ever rule fleets out, so halving
/// works.
fn first_impossible(rules: &Rules, shots: &[(Cell, Reply)], effort: &mut Effort) -> OddsError {
    let (mut low, mut impossible) = (0, shots.len());
    while low < impossible {
        let middle = low.midpoint(impossible);
        match some_fleet_fits(rules, &shots[..middle], effort) {
            Ok(true) => low = middle + 1,
            Ok(false) => impossible = middle,
            Err(limit) => return limit.into(),
        }
    }
    OddsError::Impossible { shot: impossible.checked_sub(1) }
}
