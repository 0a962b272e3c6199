//! Workers that expand a breadth-first queue ahead of the search.
//!
//! The search takes their successors in the order, and in the portions, in which it would have
//! made them itself. So its outcome is the same for any number of threads.

use crate::bfs::Portion;
use crate::expander::Expander;
use crate::job::{JobOf, Novelties};
use crate::recent::Recent;
use crate::store::{Arena, ArenaOf, KeyOf};
use crate::workers::{Spawn, Workers};
use crate::{BatchRules, Limit, Meter};

/// How many children before its turn a child is prefetched.
const AHEAD: usize = 128;

pub(crate) struct Pool<'a, R: BatchRules> {
    workers: Workers<'a, R, Novelties>,
    /// The first state that has not been handed out.
    pub(crate) end: u32,
    /// The job that is being read, and how many of its children have been.
    current: Option<(JobOf<R>, usize)>,
}

impl<'a, R: BatchRules> Pool<'a, R> {
    pub(crate) fn new(spawn: Spawn<'a, R, Novelties>) -> Self {
        Self { workers: Workers::new(spawn), end: 0, current: None }
    }

    /// Hands out states from `next` on, in whole jobs.
    pub(crate) fn feed(&mut self, rules: &R, arena: &ArenaOf<R>, next: u32, meter: &mut Meter) {
        self.workers.hire(rules, arena, meter);
        self.end = self.end.max(next);
        while self.workers.have_room() {
            // A long queue is cut into larger jobs.
            let most = if Recent::<R::State>::SUITS { 8 } else { 2 };
            let jobs = (arena.count() - self.end as usize) / Workers::<R>::JOB;
            let ids = self.end..self.end + (jobs.div_ceil(16).min(most) * Workers::<R>::JOB) as u32;
            if ids.is_empty() {
                return;
            }
            self.end = ids.end;
            self.workers.give(arena, ids, false);
        }
    }

    /// Takes as much of a portion as the next job has. Shows `visit` each successor that may be new, and
    /// adds its parent to `origins`.
    #[inline(always)]
    pub(crate) fn take(
        &mut self,
        portion: &mut Portion,
        (expander, meter): (&mut Expander<R>, &mut Meter),
        origins: &mut Vec<u32>,
        mut visit: impl FnMut(&KeyOf<R>),
    ) -> Result<(), Limit> {
        if let Some((job, _)) =
            self.current.take_if(|(job, _)| job.ids.last() < Some(&portion.next))
        {
            self.workers.recycle(job);
        }
        let (job, read) = match &mut self.current {
            Some(current) => current,
            none => none.insert((self.workers.take(expander, meter)?, 0)),
        };
        let mut fanouts = job.fanouts[(portion.next - job.ids[0]) as usize..].chunks(R::BATCH);
        while portion.has_room()
            && let Some(batch) = fanouts.next()
        {
            portion.add(batch.len() as u32, batch.iter().sum::<u32>() as usize);
        }
        let parents = &job.parent_ids[*read..];
        let count =
            parents.iter().position(|&parent| parent >= portion.next).unwrap_or(parents.len());
        origins.extend_from_slice(&parents[..count]);
        for child in *read..*read + count {
            // They were written on another core.
            job.children.prefetch(child + AHEAD);
            visit(job.children.key(child));
        }
        *read += count;
        Ok(())
    }
}
