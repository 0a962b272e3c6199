//! A thread's memory of the successors that it has lately passed on.
//!
//! Moves that commute lead from neighbours in the queue to the same state, so many repeats come
//! close together. Dropping them here spares the one thread that stores states a cache miss each.

use crate::store::{Arena, hash, is_small};

const SLOTS: usize = 1 << 16;

pub(crate) struct Recent<T> {
    /// Each state has one slot, and takes it from whichever was there.
    slots: Vec<T>,
    /// The successors that have yet to be looked for, each with its parent's number.
    noted: Vec<(T, u32)>,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), noted: Vec::new() }
    }
}

impl<T: Clone> Recent<T> {
    /// Larger states are not remembered: their rules take longer than their store.
    pub(crate) const SUITS: bool = is_small::<T>();

    pub(crate) const BYTES: usize = if Self::SUITS { SLOTS * size_of::<T>() } else { 0 };

    /// Fills its slots with the start, which every search has seen.
    pub(crate) fn prepare(&mut self, start: impl FnOnce() -> T) {
        if Self::SUITS && self.slots.is_empty() {
            self.slots = vec![start(); SLOTS];
        }
    }

    /// Takes a successor for later. In a loop of their own, many slots are waited for at once.
    #[inline(always)]
    pub(crate) fn note(&mut self, state: &T, parent: u32) {
        self.noted.push((state.clone(), parent));
    }

    /// Appends the noted states that are not remembered to one list, and their parents to another.
    #[inline(always)]
    pub(crate) fn pass_on<A: Arena<T>>(&mut self, children: &mut A, parents: &mut Vec<u32>) {
        let Some(slots) = self.slots.first_chunk_mut::<SLOTS>() else { return };
        let (noted, mut kept) = (&mut self.noted[..], 0);
        for place in 0..noted.len() {
            let (state, parent) = noted[place].clone();
            let key = A::key_of(&state);
            let before = std::mem::replace(&mut slots[hash(key) as usize % SLOTS], state.clone());
            let is_new = !A::are_equal(A::key_of(&before), key);
            noted[kept] = (state, parent);
            kept += usize::from(is_new);
        }
        children.extend_with(noted[..kept].iter().map(|(state, _)| A::key_of(state)));
        parents.extend(noted[..kept].iter().map(|&(_, parent)| parent));
        self.noted.clear();
    }
}
