//! The work that one thread does at a time.

use crate::expander::Expander;
use crate::recent::Recent;
use crate::store::{Arena, ArenaOf};
use crate::{BatchRules, Estimate, Limit, Watch};

pub(crate) type JobOf<R> = Job<ArenaOf<R>, <R as BatchRules>::Move>;

/// Some states, and their successors.
pub(crate) struct Job<A, M> {
    pub(crate) ids: Vec<u32>,
    pub(crate) parents: A,
    /// Whether [`Edges`] are to come with estimates.
    pub(crate) is_guided: bool,
    pub(crate) children: A,
    /// For each child, after [`Edges`].
    pub(crate) origins: Vec<Origin<M>>,
    /// For each child, after [`Novelties`]: its parent's number.
    pub(crate) parent_ids: Vec<u32>,
    /// For each parent, after the same: how many successors it had in all.
    pub(crate) fanouts: Vec<u32>,
    pub(crate) left_out: bool,
    /// The bytes that have been claimed for its successors.
    pub(crate) paid: usize,
}

/// How a successor was reached.
pub(crate) struct Origin<M> {
    pub(crate) parent: u32,
    pub(crate) step: M,
    pub(crate) cost: u32,
    pub(crate) estimate: Estimate,
}

/// What is wanted of the successors of a search's jobs. As a type, it keeps the other kind of work from
/// being compiled for that search.
pub(crate) trait Task: Default {
    fn run<R: BatchRules>(
        job: &mut JobOf<R>,
        expander: &mut Expander<R>,
        recent: &mut Recent<R::State>,
        watch: &Watch,
    ) -> Result<(), Limit>;
}

/// About how many states are expanded between two looks at the clock, unless a batch is larger.
const STINT: usize = 64;

/// All the successors, each with its origin.
#[derive(Default)]
pub(crate) struct Edges;

impl Task for Edges {
    #[inline(never)]
    fn run<R: BatchRules>(
        Job { ids, parents, is_guided, children, origins, left_out, .. }: &mut JobOf<R>,
        expander: &mut Expander<R>,
        _: &mut Recent<R::State>,
        watch: &Watch,
    ) -> Result<(), Limit> {
        origins.clear();
        for first in (0..ids.len()).step_by(R::BATCH) {
            if first % STINT < R::BATCH {
                watch.check()?;
            }
            expander.load_all(parents, first as u32..ids.len().min(first + R::BATCH) as u32);
            expander.expand_with(*is_guided, left_out, |place, step, child, cost, estimate| {
                children.append(ArenaOf::<R>::key_of(child));
                origins.push(Origin { parent: ids[first + place], step, cost, estimate });
            })?;
        }
        Ok(())
    }
}

/// Those that may be new. One that an earlier job gave may be left out. The states must be
/// numbered in a row.
#[derive(Default)]
pub(crate) struct Novelties;

impl Task for Novelties {
    #[inline(never)]
    fn run<R: BatchRules>(
        Job { ids, parents, children, parent_ids, fanouts, left_out, .. }: &mut JobOf<R>,
        expander: &mut Expander<R>,
        recent: &mut Recent<R::State>,
        watch: &Watch,
    ) -> Result<(), Limit> {
        parent_ids.clear();
        fanouts.clear();
        fanouts.resize(ids.len(), 0);
        recent.prepare(|| expander.rules.initial());
        for first in (0..ids.len()).step_by(R::BATCH) {
            if first % STINT < R::BATCH {
                recent.pass_on(children, parent_ids);
                watch.check()?;
            }
            expander.load_all(parents, first as u32..ids.len().min(first + R::BATCH) as u32);
            let (first_id, fanouts) = (ids[first], &mut fanouts[first..]);
            expander.expand(left_out, |place, _, child, _| {
                fanouts[place] += 1;
                if Recent::<R::State>::SUITS {
                    recent.note(child, first_id + place as u32);
                } else {
                    children.append(ArenaOf::<R>::key_of(child));
                    parent_ids.push(first_id + place as u32);
                }
            })?;
        }
        recent.pass_on(children, parent_ids);
        Ok(())
    }
}
