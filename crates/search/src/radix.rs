//! A radix heap: a priority queue for keys that seldom fall below the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Limit, Meter, bytes_of};

/// State numbers by key. Bucket `b` holds the keys whose highest bit that differs from `least`
/// is bit `b`, so an entry moves down at most 64 times, and usually two or three.
#[derive(Debug)]
pub(super) struct RadixQueue {
    least: u64,
    /// The states whose key is `least`.
    ready: Vec<u32>,
    buckets: [Vec<(u64, u32)>; 64],
    /// Bit `b` is set when bucket `b` is not empty.
    occupied: u64,
    /// The entries that came with a key below `least`.
    late: BinaryHeap<(Reverse<u64>, u32)>,
}

impl Default for RadixQueue {
    fn default() -> Self {
        Self {
            least: 0,
            ready: Vec::new(),
            buckets: [const { Vec::new() }; 64],
            occupied: 0,
            late: BinaryHeap::new(),
        }
    }
}

impl RadixQueue {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.least = 0;
        self.occupied = 0;
        self.ready.clear();
        self.late.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub(super) fn push(&mut self, key: u64, id: u32, meter: &mut Meter) -> Result<(), Limit> {
        if key < self.least {
            if self.late.len() == self.late.capacity() {
                meter.claim(self.late.len().max(4) * size_of::<(u64, u32)>())?;
            }
            self.late.push((Reverse(key), id));
        } else if let Some(bit) = (key ^ self.least).checked_ilog2() {
            let bucket = &mut self.buckets[bit as usize];
            meter.reserve(bucket, 1)?;
            bucket.push((key, id));
            self.occupied |= 1 << bit;
        } else {
            meter.reserve(&mut self.ready, 1)?;
            self.ready.push(id);
        }
        Ok(())
    }

    /// Makes the entries with the least key ready, and returns that key.
    #[inline]
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<Option<u64>, Limit> {
        if let Some(&(Reverse(key), _)) = self.late.peek() {
            return Ok(Some(key));
        }
        if self.ready.is_empty() {
            if self.occupied == 0 {
                return Ok(None);
            }
            let lowest = self.occupied.trailing_zeros() as usize;
            self.occupied &= self.occupied - 1;
            let mut bucket = std::mem::take(&mut self.buckets[lowest]);
            self.least = bucket.iter().map(|&(key, _)| key).min().expect("it was occupied");
            for (key, id) in bucket.drain(..) {
                self.push(key, id, meter)?;
            }
            self.buckets[lowest] = bucket;
        }
        Ok(Some(self.least))
    }

    /// A key that none in the queue is below, unless it is empty.
    #[inline]
    pub(super) fn least_key(&self) -> Option<u64> {
        let on_time = (!self.ready.is_empty() || self.occupied != 0).then_some(self.least);
        self.late.peek().map(|&(Reverse(key), _)| key).or(on_time)
    }

    /// The newest ready entry. Newest first sends A* deep when many keys tie.
    #[inline]
    pub(super) fn pop_least(&mut self) -> Option<u32> {
        self.late.pop().map(|(_, id)| id).or_else(|| self.ready.pop())
    }

    /// An entry whose turn is a little way off, if no other comes first.
    #[inline]
    pub(super) fn soon_popped(&self) -> Option<u32> {
        self.ready.iter().nth_back(16).copied()
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.ready) + self.buckets.iter().map(bytes_of).sum::<usize>()
    }
}
