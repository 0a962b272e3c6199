//! Searches: a few at a time, each within a budget, and cancelled when no one waits for it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use kletka_service::Limits;

const MOST_RUNNING: usize = 4;
const MOST_WAITING: usize = 64;
const MEMORY_EACH: usize = 512 << 20;

/// For a search that someone is waiting on.
const BRIEF: Duration = Duration::from_secs(3);

pub(super) struct Jobs {
    running: Arc<Semaphore>,
    waiting: Semaphore,
    numbers: AtomicU64,
    flags: Mutex<HashMap<u64, Weak<AtomicBool>>>,
}

/// Dropping it cancels its search.
pub(super) struct Ticket {
    pub(super) number: u64,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Jobs {
    pub(super) fn new() -> Self {
        Self {
            running: Arc::new(Semaphore::new(MOST_RUNNING)),
            waiting: Semaphore::new(MOST_WAITING),
            numbers: AtomicU64::new(1),
            flags: Mutex::default(),
        }
    }

    /// Starts some work when there is room for it.
    pub(super) async fn start<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(Limits) -> T + Send + 'static,
    ) -> Result<(Ticket, JoinHandle<T>), StatusCode> {
        let _place = self.waiting.try_acquire().or(Err(StatusCode::SERVICE_UNAVAILABLE))?;
        let turn = Arc::clone(&self.running).acquire_owned().await.expect("it is never closed");
        let ticket = Ticket {
            number: self.numbers.fetch_add(1, Ordering::Relaxed),
            cancelled: Arc::default(),
        };
        let mut flags = self.flags.lock().expect("no one panics with the lock");
        flags.retain(|_, flag| flag.strong_count() > 0);
        flags.insert(ticket.number, Arc::downgrade(&ticket.cancelled));
        let cancel = Arc::clone(&ticket.cancelled);
        let limits =
            Limits { timeout: Some(time), memory: MEMORY_EACH, cancel, ..Limits::default() };
        let job = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(limits)
        });
        Ok((ticket, job))
    }

    /// Does some brief work. The server drops this future if the request is abandoned.
    pub(super) async fn finish<T: Send + 'static>(
        &self,
        work: impl FnOnce(Limits) -> T + Send + 'static,
    ) -> Result<T, StatusCode> {
        let (_ticket, job) = self.start(BRIEF, work).await?;
        job.await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))
    }

    pub(super) fn stop(&self, number: u64) {
        let flags = self.flags.lock().expect("no one panics with the lock");
        if let Some(flag) = flags.get(&number).and_then(Weak::upgrade) {
            flag.store(true, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn work_that_no_one_waits_for_is_cancelled() {
        let jobs = Jobs::new();
        let (began, has_begun) = tokio::sync::oneshot::channel();
        let (go_on, gate) = mpsc::channel();
        let (tell, told) = mpsc::channel();
        let mut request = Box::pin(jobs.finish(move |limits: Limits| {
            let budget = limits.budget(limits.memory);
            began.send(budget.allows(0)).unwrap();
            gate.recv().unwrap();
            tell.send(budget.allows(0)).unwrap();
        }));
        let allowed_at_first = tokio::select! {
            _ = &mut request => unreachable!("the work waits at the gate"),
            allowed = has_begun => allowed.unwrap(),
        };
        drop(request);
        go_on.send(()).unwrap();
        assert_eq!((allowed_at_first, told.recv().unwrap()), (true, false));
    }
}
