use std::hash::Hash;

use super::Numbering;
use super::index::{Arena, Index, hash};
use crate::cpu;
use crate::search::{Limit, Meter, bytes_of};

/// Keeps states of any hashable type.
///
/// A state takes its own size and 5 to 11 bytes more. The memory budget does not see what a
/// state owns on the heap, so prefer arrays to vectors, or use [`Packed`](super::Packed).
#[derive(Debug)]
pub struct Hashed<T> {
    index: Index,
    states: Vec<T>,
    staged: Vec<T>,
}

impl<T> Default for Hashed<T> {
    fn default() -> Self {
        Self { index: Index::default(), states: Vec::new(), staged: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Arena for Vec<T> {
    type Key = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn key(&self, id: usize) -> &T {
        &self[id]
    }

    #[inline(always)]
    fn append(&mut self, key: &T) {
        self.push(key.clone());
    }

    #[inline(always)]
    fn prefetch(&self, id: usize) {
        cpu::prefetch(self, id);
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> for Hashed<T> {
    fn clear(&mut self) {
        self.index.clear();
        self.states.clear();
        self.staged.clear();
    }

    #[inline]
    fn count(&self) -> u32 {
        self.states.len() as u32
    }

    fn bytes(&self) -> usize {
        self.index.bytes() + bytes_of(&self.states)
    }

    #[inline]
    fn load(&self, id: u32, into: &mut T) {
        into.clone_from(&self.states[id as usize]);
    }

    fn holds(&self, id: u32, state: &T) -> bool {
        self.states[id as usize] == *state
    }

    #[inline(always)]
    fn stage(&mut self, state: &T) {
        self.index.stage(hash(state));
        self.staged.push(state.clone());
    }

    #[inline(always)]
    fn commit(
        &mut self,
        meter: &mut Meter,
        each: impl FnMut(usize, u32, bool),
    ) -> Result<(), Limit> {
        meter.reserve(&mut self.states, self.staged.len())?;
        self.index.commit(&self.staged, &mut self.states, meter, each)?;
        self.staged.clear();
        Ok(())
    }
}
