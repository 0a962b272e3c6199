//! The hash table behind [`Hashed`](super::Hashed) and [`Packed`](super::Packed).
//!
//! States lie in an arena, and the table holds only their numbers, sixteen to a cache line:
//!
//! ```text
//! slot:  [ hash bits | number + 1 ]     0 is an empty slot
//! ```
//!
//! A number needs no more bits than the table's size has, so the rest of a slot holds bits of
//! the hash, which rule out most unequal states without a look at the arena.
//!
//! A lookup costs two cache misses, the bucket and then the arena. Lookups go in batches and
//! in passes, so that the misses overlap: hash, and prefetch the bucket; guess the number from
//! the bucket, and prefetch that state; check the guess; and only then probe in full for the
//! few that are left, which are mostly new.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use super::{Arena, MAX_STATES};
use crate::cpu;
use crate::{Limit, Meter, bytes_of};

const SLOTS: usize = 16;

/// The seed is fixed because the library uses no global randomness.
#[inline(always)]
pub(crate) fn hash<K: ?Sized + Hash>(key: &K) -> u64 {
    foldhash::fast::FixedState::with_seed(0).hash_one(key)
}

#[derive(Debug, Default)]
pub(super) struct Index {
    /// One bucket longer than the table, so that buckets can start on cache lines.
    slots: Vec<u32>,
    /// Where the first bucket starts.
    origin: usize,
    /// The table's buckets less one. A reused table starts small again inside `slots`.
    bucket_mask: usize,
    /// The bits of a slot that hold its number.
    id_mask: u32,
    /// How many states fit before the table must grow.
    room: usize,
    hashes: Vec<u64>,
    /// For each staged state, the number that it most likely has.
    guesses: Vec<u32>,
}

impl Index {
    pub(super) fn clear(&mut self) {
        self.room = 0;
        self.hashes.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }

    #[inline(always)]
    pub(super) fn stage(&mut self, hash: u64) {
        cpu::prefetch(&self.slots, self.origin + self.home(hash) * SLOTS);
        self.hashes.push(hash);
    }

    #[inline(always)]
    pub(super) fn commit<T, A: Arena<T>>(
        &mut self,
        staged: &A,
        states: &mut A,
        meter: &mut Meter,
        mut each: impl FnMut(usize, u32, bool),
    ) -> Result<(), Limit> {
        let most = states.count() + staged.count();
        if most > self.room {
            self.rebuild(states, most, meter)?;
        }
        let (buckets, mask) = (self.slots[self.origin..].as_chunks::<SLOTS>().0, self.id_mask);
        self.guesses.resize(self.guesses.len().max(self.hashes.len()), 0);
        let guesses = &mut self.guesses[..self.hashes.len()];
        for (&hash, guess) in self.hashes.iter().zip(&mut *guesses) {
            let bucket = &buckets[hash as usize & self.bucket_mask];
            let alike = cpu::matches(bucket, !mask, (hash >> 32) as u32 & !mask);
            let slot = bucket[alike.trailing_zeros() as usize % SLOTS];
            *guess = select_unpredictable(alike != 0, slot & mask, 0).saturating_sub(1);
            states.prefetch(*guess as usize);
        }
        // Each guess gives way to its place plus one if it was wrong, and to 0 if it was right.
        for (place, guess) in guesses.iter_mut().enumerate() {
            let id = *guess as usize;
            let is_right = id < states.count() && A::are_equal(states.key(id), staged.key(place));
            if is_right {
                each(place, *guess, false);
            }
            *guess = select_unpredictable(is_right, 0, place as u32 + 1);
        }
        for at in 0..cpu::keep_nonzero(guesses) {
            let place = self.guesses[at] as usize - 1;
            let key = staged.key(place);
            match self.find_or_insert(self.hashes[place], states.count(), |id| {
                A::are_equal(states.key(id), key)
            }) {
                Some(id) => each(place, id, false),
                None => {
                    each(place, states.count() as u32, true);
                    states.append(key);
                }
            }
        }
        self.hashes.clear();
        Ok(())
    }

    /// The number of the state for which `is_it` holds, or `None` after entering `new_id`.
    #[inline(always)]
    fn find_or_insert(
        &mut self,
        hash: u64,
        new_id: usize,
        is_it: impl Fn(usize) -> bool,
    ) -> Option<u32> {
        let tag = self.tag(hash);
        let mut at = self.home(hash);
        loop {
            let bucket = self.bucket(at);
            let mut alike = cpu::matches(bucket, !self.id_mask, tag);
            while alike != 0 {
                let slot = bucket[alike.trailing_zeros() as usize % SLOTS];
                if let Some(id) = (slot & self.id_mask).checked_sub(1)
                    && is_it(id as usize)
                {
                    return Some(id);
                }
                alike &= alike - 1;
            }
            let empty = cpu::matches(bucket, u32::MAX, 0);
            if empty != 0 {
                let slot = self.origin + at * SLOTS + empty.trailing_zeros() as usize;
                self.slots[slot] = tag | (new_id as u32 + 1);
                return None;
            }
            at = (at + 1) & self.bucket_mask;
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        hash as usize & self.bucket_mask
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.id_mask
    }

    #[inline(always)]
    fn bucket(&self, at: usize) -> &[u32; SLOTS] {
        self.slots[self.origin + at * SLOTS..].first_chunk().expect("buckets are whole")
    }

    /// Makes a table in which `most` states fill at most three quarters. It is filled from
    /// the arena, so the old table is freed first and the two never count together.
    #[cold]
    fn rebuild<T, A: Arena<T>>(
        &mut self,
        states: &A,
        most: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if most > MAX_STATES {
            return Err(Limit::States);
        }
        let size = super::table_size(most);
        self.room = 0;
        if self.slots.len() < size + SLOTS {
            meter.release(std::mem::take(&mut self.slots));
            self.slots = meter.zeros(size + SLOTS)?;
            self.origin = self.slots.as_ptr().align_offset(size_of::<[u32; SLOTS]>()) % SLOTS;
        } else {
            self.slots[..size + SLOTS].fill(0);
        }
        self.bucket_mask = size / SLOTS - 1;
        self.id_mask = (size - 1) as u32;
        self.room = super::table_room(size);

        const AHEAD: usize = 64;
        let mut hashes = [0; AHEAD];
        for first in (0..states.count()).step_by(AHEAD) {
            let ids = first..states.count().min(first + AHEAD);
            for (id, slot) in ids.clone().zip(&mut hashes) {
                *slot = hash(states.key(id));
                cpu::prefetch(&self.slots, self.origin + self.home(*slot) * SLOTS);
            }
            for (id, &hash) in ids.zip(&hashes) {
                self.find_or_insert(hash, id, |_| false);
            }
            // Refilling a large table takes long enough for a timeout to matter.
            meter.proceed(AHEAD as u64 / 8)?;
        }
        Ok(())
    }
}
