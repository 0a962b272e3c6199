//! The last guard of `--max-memory`. Searches and readers keep to their budgets and say what they
//! know when those run out. This ends the process if anything else would pass the limit.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;
use std::sync::Once;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// The system's allocator, held to the limit that the command line gives. A program that calls
/// [`run`](super::run) can make it its `#[global_allocator]`.
pub struct CappedAllocator;

static CAP: AtomicIsize = AtomicIsize::new(isize::MAX);
static IN_USE: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    /// What this thread has not yet added to `IN_USE`, so that small blocks touch nothing shared.
    static UNCOUNTED: Cell<isize> = const { Cell::new(0) };
}

/// What the system adds to a block.
const HEADER: isize = 16;

/// What the process takes beside its heap: code, stacks and fonts.
pub(super) const PROGRAM: usize = 8 << 20;

/// Sets the most bytes that the whole process may take.
pub(super) fn cap(process: usize) {
    // A limit below what the program needs still leaves room for a small request.
    const LEAST: usize = 4 << 20;
    CAP.store(process.saturating_sub(PROGRAM).clamp(LEAST, isize::MAX as usize) as isize, Relaxed);
    // Left to itself, glibc keeps tens of megabytes of freed blocks for each thread.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if process < 1 << 30 {
        // SAFETY: it only sets a number of the allocator's, before any other thread exists.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 64 << 10) };
    }
}

/// glibc gives back the free end of its heap whenever that passes twice the largest block that it has
/// mapped and freed. One such block saves each batch of small levels from meeting its pages anew.
pub(super) fn keep_heap_for_batches() {
    static DONE: Once = Once::new();
    DONE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(384 << 10))));
}

#[inline]
fn count(bytes: isize) {
    let uncounted = UNCOUNTED.get().saturating_add(bytes);
    UNCOUNTED.set(uncounted);
    if uncounted.unsigned_abs() > 16 << 10 {
        settle(UNCOUNTED.replace(0));
    }
}

#[cold]
fn settle(bytes: isize) {
    let in_use = IN_USE.fetch_add(bytes, Relaxed).saturating_add(bytes);
    if bytes > 0 && in_use > CAP.load(Relaxed) {
        CAP.store(isize::MAX, Relaxed);
        super::screen::restore();
        let _ = std::io::stderr().write_all(b"Stopped by --max-memory: this request needs more.\n");
        std::process::exit(super::report::STOPPED.into());
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator, and counting never unwinds.
unsafe impl GlobalAlloc for CappedAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as isize).saturating_add(HEADER));
        // SAFETY: the caller's promises are the system's conditions.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as isize).saturating_add(HEADER));
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - HEADER);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
