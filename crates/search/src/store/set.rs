//! A hash set that holds small states themselves, a cache line of them to a bucket.
//!
//! Breadth-first search asks only whether a state is new, never for an old one's number. Here
//! that costs one cache miss, where the [`Index`](super::index::Index) takes two.

use std::hash::Hash;

use super::MAX_STATES;
use super::index::hash;
use crate::cpu;
use crate::{Limit, Meter, bytes_of};

/// How many states before its turn a bucket is fetched.
pub(super) const AHEAD: usize = 32;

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
    pub(super) fn prefetch(&self, state: &T) {
        cpu::prefetch(&self.slots, self.origin + Self::home(state, self.bucket_mask));
    }

    /// Where the first bucket that a state may lie in starts.
    #[inline(always)]
    fn home(state: &T, bucket_mask: usize) -> usize {
        (hash(state) as usize & bucket_mask) * Self::SLOTS
    }

    /// Appends the staged states that are new to `states`, and gives `each` their places. The buckets of
    /// the first [`AHEAD`] should have been prefetched.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        staged: &[T],
        states: &mut Vec<T>,
        meter: &mut Meter,
        mut each: impl FnMut(usize, u32),
    ) -> Result<(), Limit> {
        const AT_ONCE: usize = 1 << u8::BITS;
        if states.len() + staged.len() > self.room {
            self.rebuild(states, states.len() + staged.len(), meter)?;
        }
        let (mut table, mut is_old, mut rest) = (self.table(), [false; AT_ONCE], [0; AT_ONCE]);
        let empty = states[0].clone();
        for (first, some) in (0..).step_by(AT_ONCE).zip(staged.chunks(AT_ONCE)) {
            // Most are old, but which cannot be guessed. So they are sifted out with no branch, and with
            // no store that has to wait for a bucket.
            for (nth, (state, is_old)) in some.iter().zip(&mut is_old).enumerate() {
                if let Some(soon) = staged.get(first + nth + AHEAD) {
                    table.prefetch(soon);
                }
                *is_old = table.bucket_has(table.home(state), state);
            }
            let mut count = 0;
            for (nth, &is_old) in is_old[..some.len()].iter().enumerate() {
                rest[count % AT_ONCE] = nth as u8;
                count += usize::from(!is_old);
            }
            for place in rest[..count].iter().map(|&nth| first + usize::from(nth)) {
                let state = &staged[place];
                if *state != empty && table.insert(state, &empty) {
                    each(place, states.len() as u32);
                    states.push(state.clone());
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn table(&mut self) -> Table<'_, T> {
        Table { slots: &mut self.slots[self.origin..], bucket_mask: self.bucket_mask }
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
                let (mut table, empty) = (self.table(), states[0].clone());
                for (id, state) in states.iter().enumerate().skip(1) {
                    table.prefetch(states.get(id + AHEAD).unwrap_or(state));
                    table.insert(state, &empty);
                    meter.proceed(u64::from(id % 8 == 0))?;
                }
                Ok(())
            },
        )
    }
}

/// A set's buckets, in a form that stays in registers.
struct Table<'a, T> {
    slots: &'a mut [T],
    bucket_mask: usize,
}

impl<T: Clone + Eq + Hash> Table<'_, T> {
    const SLOTS: usize = Set::<T>::SLOTS;

    #[inline(always)]
    fn home(&self, state: &T) -> usize {
        Set::home(state, self.bucket_mask)
    }

    #[inline(always)]
    fn prefetch(&self, state: &T) {
        cpu::prefetch(self.slots, self.home(state));
    }

    /// A fold, and not a search, so that it is a few vector instructions.
    #[inline(always)]
    fn bucket_has(&self, start: usize, state: &T) -> bool {
        let bucket = &self.slots[start..start + Self::SLOTS];
        bucket.iter().fold(false, |found, slot| found | (slot == state))
    }

    /// Whether the state is new.
    #[inline(always)]
    fn insert(&mut self, state: &T, empty: &T) -> bool {
        let mut start = self.home(state);
        while !self.bucket_has(start, state) {
            let bucket = &mut self.slots[start..start + Self::SLOTS];
            let taken: u32 = bucket.iter().map(|slot| u32::from(slot != empty)).sum();
            if let Some(slot) = bucket.get_mut(taken as usize) {
                slot.clone_from(state);
                return true;
            }
            start = (start + Self::SLOTS) & (self.bucket_mask * Self::SLOTS);
        }
        false
    }
}
