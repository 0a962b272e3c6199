//! Lists of states.

use std::hash::Hash;

use crate::cpu;

/// States of type `T` by number, with no allocation for each that can be avoided.
pub trait Arena<T>: Default {
    /// A state as it lies in the list.
    type Key: ?Sized + Eq + Hash;

    #[inline(always)]
    fn are_equal(one: &Self::Key, other: &Self::Key) -> bool {
        one == other
    }

    fn key_of(state: &T) -> &Self::Key;
    fn count(&self) -> usize;
    /// The bytes that each state takes.
    fn width(&self) -> usize;
    fn key(&self, id: usize) -> &Self::Key;
    fn load(&self, id: u32, into: &mut T);
    fn append(&mut self, key: &Self::Key);
    fn prefetch(&self, id: usize);
    /// Empties the list, for states such as `other` holds.
    fn clear_like(&mut self, other: &Self);

    #[inline(always)]
    fn extend_with<'a>(&mut self, keys: impl Iterator<Item = &'a Self::Key>)
    where
        Self::Key: 'a,
    {
        keys.for_each(|key| self.append(key));
    }

    /// Whether `state` is the one numbered `id`.
    fn holds(&self, id: u32, state: &T) -> bool {
        self.key(id as usize) == Self::key_of(state)
    }
}

impl<T: Clone + Eq + Hash> Arena<T> for Vec<T> {
    type Key = T;

    #[inline(always)]
    fn key_of(state: &T) -> &T {
        state
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    fn width(&self) -> usize {
        size_of::<T>()
    }

    #[inline(always)]
    fn key(&self, id: usize) -> &T {
        &self[id]
    }

    #[inline(always)]
    fn load(&self, id: u32, into: &mut T) {
        into.clone_from(&self[id as usize]);
    }

    #[inline(always)]
    fn append(&mut self, key: &T) {
        self.push(key.clone());
    }

    #[inline(always)]
    fn extend_with<'a>(&mut self, keys: impl Iterator<Item = &'a T>)
    where
        T: 'a,
    {
        self.extend(keys.cloned());
    }

    #[inline(always)]
    fn prefetch(&self, id: usize) {
        cpu::prefetch(self, id);
    }

    fn clear_like(&mut self, _: &Self) {
        self.clear();
    }
}
