//! A thread's memory of the successors that it has lately passed on.
//!
//! Moves that commute lead from neighbours in the queue to the same state, so many repeats come
//! close together. Dropping them here spares the one thread that stores states a cache miss each.

use crate::store::{Arena, hash, is_small};

const SLOTS: usize = 1 << 16;

/// Each state has one slot, and takes it from whichever was there.
pub(crate) struct Recent<T>(Vec<T>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Recent<T> {
    /// Larger states are not remembered: their rules take longer than their store.
    pub(crate) const SUITS: bool = is_small::<T>();

    pub(crate) const BYTES: usize = if Self::SUITS { SLOTS * size_of::<T>() } else { 0 };

    /// Fills its slots with the start, which every search has seen.
    pub(crate) fn prepare(&mut self, start: impl FnOnce() -> T) {
        if Self::SUITS && self.0.is_empty() {
            self.0 = vec![start(); SLOTS];
        }
    }

    /// Appends a state to a list unless it is remembered, and says whether it did.
    #[inline(always)]
    pub(crate) fn pass_on<A: Arena<T>>(&mut self, state: &T, list: &mut A) -> bool {
        let key = A::key_of(state);
        let is_new = !Self::SUITS || {
            let slot = &mut self.0[hash(key) as usize % SLOTS];
            !A::are_equal(A::key_of(&std::mem::replace(slot, state.clone())), key)
        };
        list.append_if(is_new, key);
        is_new
    }
}
