//! Threads that make successors while the search numbers them.
//!
//! Jobs come back in the order in which they were given. The search's own thread takes on a job
//! whenever it would otherwise wait, so that two cores are kept busy by two threads.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;

use crate::expander::Expander;
use crate::job::{Edges, Job, JobOf, Origin, Task};
use crate::recent::Recent;
use crate::store::{Arena, ArenaOf};
use crate::{BatchRules, Limit, Meter, SharedRules, Watch, bytes_of};

/// Starts a thread, if the system allows. Only its maker needs to know that the rules are `Sync`.
/// The `K` that it is given only ties the thread's [`Task`] to the search's.
pub(crate) type Spawn<'a, R, K = Edges> = &'a dyn Fn(Arc<Board<JobOf<R>>>, K, Watch) -> bool;

/// Where the threads find their jobs, and leave them done.
pub(crate) struct Board<J> {
    lists: Mutex<Lists<J>>,
    posted: Condvar,
    finished: Condvar,
}

/// Each job comes with its number.
struct Lists<J> {
    waiting: VecDeque<(usize, J)>,
    done: Vec<(usize, Result<J, Limit>)>,
    is_closed: bool,
}

/// Runs a search, with a way to start threads if its budget has any.
pub(crate) fn with_threads<R: SharedRules, K: Task, T>(
    rules: &R,
    meter: &mut Meter,
    search: impl FnOnce(Option<Spawn<R, K>>, &mut Meter) -> T,
) -> T {
    if meter.threads() == 1 {
        return search(None, meter);
    }
    thread::scope(|scope| {
        let spawn = |board: Arc<Board<JobOf<R>>>, _: K, watch: Watch| {
            start(scope, Box::new(move || serve::<R, K>(&board, rules, &watch)))
        };
        search(Some(&spawn), meter)
    })
}

/// It knows no rules, so it is compiled once.
fn start<'a>(scope: &'a thread::Scope<'a, '_>, work: Box<dyn FnOnce() + Send + 'a>) -> bool {
    thread::Builder::new().spawn_scoped(scope, work).is_ok()
}

impl<J> Board<J> {
    fn lists(&self) -> MutexGuard<'_, Lists<J>> {
        self.lists.lock().expect("no worker panics")
    }
}

fn serve<R: BatchRules, K: Task>(board: &Board<JobOf<R>>, rules: &R, watch: &Watch) {
    let (expander, recent) = (&mut Expander::new(rules, watch.clone()), &mut Recent::default());
    loop {
        let is_idle = |lists: &mut Lists<_>| lists.waiting.is_empty() && !lists.is_closed;
        let mut lists = board.posted.wait_while(board.lists(), is_idle).expect("no worker panics");
        let Some((number, mut job)) = lists.waiting.pop_front() else { return };
        drop(lists);
        let done = K::run(&mut job, expander, recent, watch).map(|()| job);
        board.lists().done.push((number, done));
        board.finished.notify_one();
    }
}

/// The search's side of the threads. They end when it is dropped.
pub(crate) struct Workers<'a, R: BatchRules, K = Edges> {
    spawn: Spawn<'a, R, K>,
    board: Arc<Board<JobOf<R>>>,
    /// How many are running, and whether starting them has been tried.
    count: usize,
    has_hired: bool,
    /// The numbers of the jobs that are out.
    out: Range<usize>,
    spare: Vec<JobOf<R>>,
    /// For the jobs that the search takes on itself.
    recent: Recent<R::State>,
}

impl<'a, R: BatchRules, K: Task> Workers<'a, R, K> {
    /// The states of a job: enough to be worth the handing over, in whole batches.
    pub(crate) const JOB: usize = 256_usize.next_multiple_of(R::BATCH);

    pub(crate) fn new(spawn: Spawn<'a, R, K>) -> Self {
        let lists = Lists { waiting: VecDeque::new(), done: Vec::new(), is_closed: false };
        let board =
            Board { lists: Mutex::new(lists), posted: Condvar::new(), finished: Condvar::new() };
        Self {
            spawn,
            board: Arc::new(board),
            count: 0,
            has_hired: false,
            out: 0..0,
            spare: Vec::new(),
            recent: Recent::default(),
        }
    }

    /// What the successors of a job usually take. Hiring pays for that much.
    fn usual_bytes(arena: &ArenaOf<R>) -> usize {
        16 * Self::JOB * (arena.width() + size_of::<Origin<R::Move>>())
    }

    /// Starts the threads, once a search has proved long, and as far as there is memory to spare.
    pub(crate) fn hire(&mut self, rules: &R, arena: &ArenaOf<R>, meter: &mut Meter) {
        const LONG: usize = 4096;
        if self.has_hired || arena.count() < LONG {
            return;
        }
        self.has_hired = true;
        let jobs = 8 * Self::usual_bytes(arena);
        let bytes = rules.scratch_bytes() + jobs + 4 * Recent::<R::State>::BYTES;
        for _ in 1..meter.threads() {
            if meter.memory_left() / 16 > bytes && meter.claim(bytes).is_ok() {
                self.count +=
                    usize::from((self.spawn)(Arc::clone(&self.board), K::default(), meter.watch()));
            }
        }
    }

    pub(crate) fn are_hired(&self) -> bool {
        self.count > 0
    }

    /// Whether another job should be given before one is taken back.
    pub(crate) fn have_room(&self) -> bool {
        self.out.len() < 6 * self.count
    }

    pub(crate) fn are_idle(&self) -> bool {
        self.out.is_empty()
    }

    pub(crate) fn give(
        &mut self,
        arena: &ArenaOf<R>,
        ids: impl Iterator<Item = u32>,
        is_guided: bool,
    ) {
        let mut job = self.spare.pop().unwrap_or_else(|| {
            let (ids, parents, children, origins, parent_ids, fanouts) = Default::default();
            let (left_out, paid) = (false, Self::usual_bytes(arena));
            Job { ids, parents, is_guided, children, origins, parent_ids, fanouts, left_out, paid }
        });
        job.is_guided = is_guided;
        job.children.clear_like(arena);
        job.ids.clear();
        job.ids.extend(ids);
        job.parents.clear_like(arena);
        job.ids.iter().for_each(|&id| arena.prefetch(id as usize));
        job.ids.iter().for_each(|&id| job.parents.append(arena.key(id as usize)));
        self.board.lists().waiting.push_back((self.out.end, job));
        self.board.posted.notify_one();
        self.out.end += 1;
    }

    /// The oldest job that is out, done.
    pub(crate) fn take(
        &mut self,
        expander: &mut Expander<R>,
        meter: &mut Meter,
    ) -> Result<JobOf<R>, Limit> {
        let oldest = self.out.next().expect("a job is out");
        let mut lists = self.board.lists();
        loop {
            if let Some(place) = lists.done.iter().position(|&(number, _)| number == oldest) {
                let mut job = lists.done.swap_remove(place).1?;
                meter.left_out |= job.left_out;
                let children = job.children.count() * job.children.width();
                let bytes = children + bytes_of(&job.origins) + bytes_of(&job.parent_ids);
                meter.claim(bytes.saturating_sub(job.paid))?;
                job.paid = job.paid.max(bytes);
                return Ok(job);
            }
            lists = match lists.waiting.pop_front() {
                Some((number, mut job)) => {
                    drop(lists);
                    let done =
                        K::run(&mut job, expander, &mut self.recent, &meter.watch()).map(|()| job);
                    let mut lists = self.board.lists();
                    lists.done.push((number, done));
                    lists
                }
                None => self.board.finished.wait(lists).expect("no worker panics"),
            };
        }
    }

    /// Keeps a job's buffers for another.
    pub(crate) fn recycle(&mut self, job: JobOf<R>) {
        self.spare.push(job);
    }
}

impl<R: BatchRules, K> Drop for Workers<'_, R, K> {
    fn drop(&mut self) {
        let mut lists = self.board.lists();
        lists.is_closed = true;
        lists.waiting.clear();
        self.board.posted.notify_all();
    }
}
