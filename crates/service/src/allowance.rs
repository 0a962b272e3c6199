//! The time and memory that each level of a pack may take, while others are being answered.
//!
//! Half of the memory is split among the workers, and half is for the level being read.
//! A level that needs more than its worker's share is run again alone, with all of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kletka_core::design::ShortAnswers;
use kletka_core::grid::ReadError;
use kletka_search::{Budget, Limit};
use web_time::Instant;

use crate::levels::{Batch, Gate, Heading};
use crate::{Claims, Finding, Level, Limits, Obstacle, Reply, Sink, Verb};

pub(crate) struct Allowance {
    pub(crate) limits: Limits,
    /// Each worker's part of the memory.
    pub(crate) share: usize,
    pub(crate) gate: Arc<Gate>,
    /// The bytes of the levels that have been read and not yet answered.
    pub(crate) held: AtomicUsize,
}

impl Allowance {
    pub(crate) fn new(limits: Limits, gate: Arc<Gate>) -> Self {
        let share = limits.memory / 2 / limits.threads.max(1);
        Self { limits, share, gate, held: AtomicUsize::new(0) }
    }

    /// Puts a verb to each level of a batch that holds so many bytes.
    pub(crate) fn answer<V: Verb, S: Sink<V::Finding>>(
        &self,
        (verb, sink): (&V, &S),
        batch: &mut dyn Batch,
        bytes: usize,
        alone: bool,
    ) -> S::Page {
        let budget = self.limits.budget(self.share.saturating_sub(bytes));
        let (mut page, mut sharing) = (S::Page::default(), None);
        let mut answer =
            |page: &mut S::Page, heading: Heading, level: Result<&dyn Level, &ReadError>| {
                let claims = Claims { par: heading.par, needs: heading.needs };
                let began = self.limits.timeout.map(|_| Instant::now());
                // The finding is made in its place, which spares a small level several copies.
                let mut reply = Reply {
                    level: heading.number,
                    title: heading.title.take(),
                    par: heading.par,
                    outcome: match level {
                        Err(error) => Err(Obstacle::Unread(error.clone())),
                        Ok(level) if alone => self.ask_alone(verb, level, claims, began),
                        Ok(level) => {
                            sharing.get_or_insert_with(|| self.gate.turn.read());
                            self.ask(verb, level, claims, &budget, began)
                        }
                    },
                };
                let stopped_by =
                    reply.outcome.as_ref().map_or_else(Obstacle::stopped_by, Finding::stopped_by);
                if let (Ok(level), Some(Limit::Memory), false) = (level, stopped_by, alone) {
                    sharing = None;
                    reply.outcome = self.ask_alone(verb, level, claims, began);
                }
                sink.write(page, reply, level.ok());
            };
        let mut done = 0;
        if let Some((want, write)) = verb.only_searches_for().zip(sink.short_writer())
            && !alone
        {
            let mut first = batch.first_number();
            let short = batch.take_answered(want, &budget);
            for answers in short.chunk_by(|one, next| one.is_some() == next.is_some()) {
                if answers[0].is_some() {
                    write(&mut page, ShortAnswers { first, answers });
                } else {
                    let places = done..done + answers.len();
                    batch.for_each(places, &mut |heading, level| answer(&mut page, heading, level));
                    done += answers.len();
                }
                first += answers.len();
            }
        }
        batch
            .for_each(done..batch.count(), &mut |heading, level| answer(&mut page, heading, level));
        page
    }

    /// Puts the verb to a level whose time `began` to run then.
    #[inline(always)]
    fn ask<V: Verb>(
        &self,
        verb: &V,
        level: &dyn Level,
        claims: Claims,
        budget: &Budget,
        began: Option<Instant>,
    ) -> Result<V::Finding, Obstacle> {
        let left = || {
            let time = self.limits.timeout?.saturating_sub(began?.elapsed());
            Some(budget.clone().timeout(time))
        };
        level.prepare(left().as_ref().unwrap_or(budget)).map_err(Obstacle::Stopped)?;
        verb.ask(level, claims, left().as_ref().unwrap_or(budget))
    }

    /// The same, once no other search runs, and with all the memory.
    #[inline(never)]
    fn ask_alone<V: Verb>(
        &self,
        verb: &V,
        level: &dyn Level,
        claims: Claims,
        began: Option<Instant>,
    ) -> Result<V::Finding, Obstacle> {
        let _alone = self.gate.turn.write();
        // A level takes two bits for each byte of its text.
        let reserved = self.held.load(Relaxed) + self.gate.being_read.load(Relaxed) / 4;
        let budget = self.limits.budget(self.limits.memory.saturating_sub(reserved));
        self.ask(verb, level, claims, &budget.threads(self.limits.threads), began)
    }
}
