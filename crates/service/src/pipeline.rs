//! Runs a verb over a pack: on all cores, in order, streamed, and within the memory limit.
//!
//! Workers take turns at the input. Each reads a batch of levels, answers them, and hands in
//! the replies, which are delivered when all earlier batches have been.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use kletka_core::design::ShortAnswers;
use web_time::Instant;

use crate::allowance::Allowance;
use crate::levels::Batch;
use crate::{Error, Level, Levels, Limits, Reply, Verb};

/// Takes replies as they are found, so that a pack of any length can be streamed.
pub trait Sink<F>: Sync {
    /// The replies to some levels in a row, in whatever form they are wanted.
    type Page: Default + Send;

    /// Adds a reply to a page, on any thread. The level is there if it could be read.
    fn write(&self, page: &mut Self::Page, reply: Reply<F>, level: Option<&dyn Level>);

    /// What may stand in for `write`, if the verb is [only a search](Verb::only_searches_for). Small levels
    /// are then searched many at a time.
    fn short_writer(&self) -> Option<fn(&mut Self::Page, ShortAnswers)> {
        None
    }

    /// The memory that a page holds.
    fn bytes(page: &Self::Page) -> usize;

    /// Takes each page in order, and says whether more are wanted.
    fn deliver(&self, page: Self::Page) -> ControlFlow<()>;
}

impl<F: Send> Sink<F> for Mutex<Vec<Reply<F>>> {
    type Page = Vec<Reply<F>>;

    fn write(&self, page: &mut Self::Page, reply: Reply<F>, _: Option<&dyn Level>) {
        page.push(reply);
    }

    fn bytes(page: &Self::Page) -> usize {
        size_of_val(&page[..])
    }

    fn deliver(&self, page: Self::Page) -> ControlFlow<()> {
        lock(self).extend(page);
        ControlFlow::Continue(())
    }
}

/// How far the work on a pack has come, for another thread to watch.
#[derive(Debug, Default)]
pub struct Activity {
    /// The batches that have been read and not yet answered.
    batches: AtomicUsize,
    answered: AtomicUsize,
}

impl Activity {
    /// How many levels have been answered.
    pub fn answered(&self) -> usize {
        self.answered.load(Relaxed)
    }

    /// Whether there are levels in hand, and not only a wait for input.
    pub fn is_searching(&self) -> bool {
        self.batches.load(Relaxed) > 0
    }
}

/// Batches grow while they take less than this, so that cheap levels share the cost of the
/// locks and the delivery, and dear ones are spread over the cores.
const BATCH_TIME: Duration = Duration::from_micros(500);
const MAX_BATCH: usize = 1024;

/// Where levels take about as long to read as to answer, more workers would only queue for the
/// input. All but one then rest this long between batches.
const REST: Duration = Duration::from_millis(10);

/// How many finished batches may wait behind a slow one.
const MAX_WAITING: usize = 256;

impl Levels {
    /// Puts a verb to each level, and gathers the replies.
    ///
    /// # Errors
    ///
    /// If the level that was asked for is not there.
    pub fn answer<V: Verb>(
        self,
        verb: &V,
        limits: &Limits,
    ) -> Result<Vec<Reply<V::Finding>>, Error> {
        let replies = Mutex::default();
        self.stream_to(verb, limits, &replies, &Activity::default())?;
        Ok(replies.into_inner().expect("no worker panics"))
    }

    /// As [`answer`](Self::answer), but it gives the replies to a sink as they come.
    ///
    /// # Errors
    ///
    /// If the level that was asked for is not there.
    pub fn stream_to<V: Verb, S: Sink<V::Finding>>(
        mut self,
        verb: &V,
        limits: &Limits,
        sink: &S,
        activity: &Activity,
    ) -> Result<(), Error> {
        if V::IS_STRICT {
            self.stream.refuse_errors();
        }
        let allowance = &Allowance::new(self.leaving(limits), Arc::clone(&self.gate));
        let answer = |batch: &mut dyn Batch, bytes, alone| {
            let page = allowance.answer((verb, sink), batch, bytes, alone);
            Page { bytes: S::bytes(&page), deliver: Box::new(|| sink.deliver(page)) }
        };
        self.run(&answer, allowance, activity)
    }

    /// It knows no verb, so it is compiled once.
    fn run<'a>(
        self,
        answer: &'a AnswerBatch<'a>,
        allowance: &'a Allowance,
        activity: &'a Activity,
    ) -> Result<(), Error> {
        let limits = &allowance.limits;
        let pipeline = Pipeline {
            answer,
            allowance,
            activity,
            reader: Mutex::new((self, 0)),
            read_out: Condvar::new(),
            outbox: Mutex::new(Outbox { next: 0, waiting: BTreeMap::new() }),
            delivered: Condvar::new(),
        };
        std::thread::scope(|scope| {
            pipeline.work(false, &mut || {
                for _ in 1..limits.threads {
                    // Fewer threads than were asked for can still do the work.
                    let spare = || pipeline.work(true, &mut || {});
                    let _ = std::thread::Builder::new().spawn_scoped(scope, spare);
                }
            });
        });
        match limits.has_ended() {
            true => Ok(()),
            false => lock(&pipeline.reader).0.check_wanted_was_there(),
        }
    }
}

/// Answers a batch that holds so many bytes, and is told whether that is alone in memory.
type AnswerBatch<'a> = dyn Fn(&mut dyn Batch, usize, bool) -> Page<'a> + Sync + 'a;

/// A [`Sink::Page`] with the way to its sink.
struct Page<'a> {
    bytes: usize,
    deliver: Box<dyn FnOnce() -> ControlFlow<()> + Send + 'a>,
}

/// Pages that wait for earlier ones.
struct Outbox<'a> {
    next: usize,
    waiting: BTreeMap<usize, Page<'a>>,
}

struct Pipeline<'a> {
    answer: &'a AnswerBatch<'a>,
    allowance: &'a Allowance,
    activity: &'a Activity,
    /// With the number of the next batch.
    reader: Mutex<(Levels, usize)>,
    read_out: Condvar,
    outbox: Mutex<Outbox<'a>>,
    delivered: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panics")
}

/// Runs if its thread unwinds, so that no other waits for a page that will never come.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

impl<'a> Pipeline<'a> {
    /// One worker. It calls `recruit` when it first sees that there is work for others.
    fn work(&self, is_spare: bool, recruit: &mut dyn FnMut()) {
        let (mut recruit, mut size) = (Some(recruit), 1);
        let _guard = OnPanic(|| {
            self.allowance.limits.end();
            drop(self.outbox.lock());
            self.delivered.notify_all();
        });
        while !self.allowance.limits.has_ended() {
            let mut reader = lock(&self.reader);
            let (arrived, (levels, batches)) = (Instant::now(), &mut *reader);
            let Some((mut batch, bytes)) =
                levels.stream.batch(size, (self.allowance.share / 8).min(1 << 20))
            else {
                break;
            };
            self.activity.batches.fetch_add(1, Relaxed);
            self.allowance.held.fetch_add(bytes, Relaxed);
            self.allowance.gate.being_read.store(0, Relaxed);
            let number = std::mem::replace(batches, *batches + 1);
            let alone =
                levels.stream.has_ended() && number == 0 || bytes > self.allowance.share / 2;
            // No more is read while a large level is in memory.
            let reader = alone.then_some(reader);
            if !alone && let Some(recruit) = recruit.take() {
                recruit();
            }

            let (began, count) = (Instant::now(), batch.count());
            let page = (self.answer)(&mut *batch, bytes, alone);
            size = if began.elapsed() < BATCH_TIME {
                MAX_BATCH.min(2 * size)
            } else {
                size.div_ceil(4)
            };
            self.activity.answered.fetch_add(count, Relaxed);
            drop(batch);
            self.allowance.held.fetch_sub(bytes, Relaxed);
            self.activity.batches.fetch_sub(1, Relaxed);
            drop(reader);
            let is_mostly_reading = size > 64 && began.elapsed() < 2 * (began - arrived);
            self.hand_in(number, page);
            if is_spare && is_mostly_reading {
                let has_more = |(levels, _): &mut (Levels, _)| !levels.stream.has_ended();
                drop(self.read_out.wait_timeout_while(lock(&self.reader), REST, has_more));
            }
        }
        self.read_out.notify_all();
    }

    /// Delivers a page if it is next, and any that were waiting for it.
    fn hand_in(&self, number: usize, page: Page<'a>) {
        let too_far_ahead = |outbox: &mut Outbox| {
            let bytes: usize = outbox.waiting.values().map(|page| page.bytes).sum();
            let is_full = outbox.waiting.len() >= MAX_WAITING || bytes > self.allowance.share / 8;
            number > outbox.next && is_full && !self.allowance.limits.has_ended()
        };
        let mut guard =
            self.delivered.wait_while(lock(&self.outbox), too_far_ahead).expect("no worker panics");
        let outbox = &mut *guard;
        outbox.waiting.insert(number, page);
        while let Some(page) = outbox.waiting.remove(&outbox.next) {
            outbox.next += 1;
            if !self.allowance.limits.cancel.load(Relaxed) && (page.deliver)().is_break() {
                self.allowance.limits.end();
            }
        }
        self.delivered.notify_all();
    }
}
