//! A hash set that holds small states themselves, a cache line of them to a bucket.
//!
//! Breadth-first search asks only whether a state is new, never for an old one's number. Here
//! that costs one cache miss, where the [`Index`](super::index::Index) takes two.

use std::hash::Hash;

use super::MAX_STATES;
use super::index::hash;
use crate::cpu;
use crate::{Limit, Meter, bytes_of};

/// The first state stands for an empty slot, so it is never entered itself.
#[derive(Debug)]
pub(super) struct Set<T> {
    /// One bucket longer than the table, so that buckets can start on cache lines.
    slots: Vec<T>,
    origin: usize,
    bucket_mask: usize,
    /// How many states fit before the table must grow.
    room: usize,
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), origin: 0, bucket_mask: 0, room: 0 }
    }
}

impl<T: Clone + Eq + Hash> Set<T> {
    /// Whether states of this type are small enough to be worth keeping twice.
    pub(super) const SUITS: bool = super::is_small::<T>();

    const SLOTS: usize = if size_of::<T>() <= 4 { 16 } else { 8 };

    pub(super) fn clear(&mut self) {
        self.room = 0;
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }

    #[inline(always)]
    fn home(&self, state: &T) -> usize {
        hash(state) as usize & self.bucket_mask
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, state: &T) {
        cpu::prefetch(&self.slots, self.origin + self.home(state) * Self::SLOTS);
    }

    /// Appends the staged states that are new to `states`, and gives `each` their places.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        staged: &[T],
        states: &mut Vec<T>,
        meter: &mut Meter,
        mut each: impl FnMut(usize, u32),
    ) -> Result<(), Limit> {
        let empty = states[0].clone();
        if states.len() + staged.len() > self.room {
            self.rebuild(states, states.len() + staged.len(), meter)?;
        }
        for (place, state) in staged.iter().enumerate() {
            if *state != empty && self.insert(state, &empty) {
                each(place, states.len() as u32);
                states.push(state.clone());
            }
        }
        Ok(())
    }

    /// Whether the state is new.
    #[inline(always)]
    fn insert(&mut self, state: &T, empty: &T) -> bool {
        let mut at = self.home(state);
        loop {
            // Folds, not searches, so that each is a few vector instructions.
            let bucket = &mut self.slots[self.origin + at * Self::SLOTS..][..Self::SLOTS];
            if bucket.iter().fold(false, |found, slot| found | (slot == state)) {
                return false;
            }
            let taken: u32 = bucket.iter().map(|slot| u32::from(slot != empty)).sum();
            if let Some(slot) = bucket.get_mut(taken as usize) {
                slot.clone_from(state);
                return true;
            }
            at = (at + 1) & self.bucket_mask;
        }
    }

    #[cold]
    fn rebuild(&mut self, states: &[T], most: usize, meter: &mut Meter) -> Result<(), Limit> {
        if most > MAX_STATES {
            return Err(Limit::States);
        }
        let size = super::table_size(most);
        self.room = 0;
        if self.slots.capacity() < size + Self::SLOTS {
            meter.release(std::mem::take(&mut self.slots));
        }
        self.slots.clear();
        meter.reserve(&mut self.slots, size + Self::SLOTS)?;
        self.slots.resize(size + Self::SLOTS, states[0].clone());
        self.origin = self.slots.as_ptr().align_offset(64) % Self::SLOTS;
        self.bucket_mask = size / Self::SLOTS - 1;
        self.room = super::table_room(size);
        cpu::accelerated(
            #[inline(always)]
            || {
                const AHEAD: usize = 32;
                for (id, state) in states.iter().enumerate().skip(1) {
                    self.prefetch(states.get(id + AHEAD).unwrap_or(state));
                    self.insert(state, &states[0]);
                    meter.proceed(u64::from(id % 8 == 0))?;
                }
                Ok(())
            },
        )
    }
}
