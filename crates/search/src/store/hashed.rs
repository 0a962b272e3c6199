use std::hash::Hash;

use super::index::{Index, hash};
use super::set::{AHEAD, Set};
use super::{Numbering, only_new};
use crate::{Limit, Meter, bytes_of};

/// Keeps states of any hashable type.
///
/// A state takes its own size and 5 to 11 bytes more, or up to 22 if it has 5 to 8 bytes.
/// The memory budget does not see what a state owns on the heap, so prefer arrays to vectors, or
/// use [`Packed`](super::Packed).
#[derive(Debug)]
pub struct Hashed<T> {
    index: Index,
    set: Set<T>,
    /// Whether the set stands in for the index, where it suits `T`.
    uses_set: bool,
    states: Vec<T>,
    staged: Vec<T>,
}

impl<T> Default for Hashed<T> {
    fn default() -> Self {
        Self {
            index: Index::default(),
            set: Set::default(),
            uses_set: false,
            states: Vec::new(),
            staged: Vec::new(),
        }
    }
}

impl<T: Clone + Eq + Hash> Hashed<T> {
    /// A bucket of the set is fetched only if it `is_due`.
    #[inline(always)]
    fn stage_and_fetch(&mut self, state: &T, is_due: bool) {
        if !(Set::<T>::SUITS && self.uses_set) {
            self.index.stage(hash(state));
        } else if is_due {
            self.set.prefetch(state);
        }
        self.staged.push(state.clone());
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> for Hashed<T> {
    type Arena = Vec<T>;

    fn restart(&mut self, start: &T, recall: bool, meter: &mut Meter) -> Result<(), Limit> {
        self.index.clear();
        self.states.clear();
        self.staged.clear();
        self.set.clear();
        self.uses_set = false;
        self.stage(start);
        self.commit(meter, |_, _, _| {})?;
        self.uses_set = !recall;
        Ok(())
    }

    #[inline(always)]
    fn states(&self) -> &Vec<T> {
        &self.states
    }

    fn bytes(&self) -> usize {
        self.index.bytes() + self.set.bytes() + bytes_of(&self.states)
    }

    /// Its bucket is fetched while the rules make the next one.
    #[inline(always)]
    fn stage(&mut self, state: &T) {
        self.stage_and_fetch(state, true);
    }

    /// Keys come in quick runs, so most buckets are better fetched while earlier ones are read.
    #[inline(always)]
    fn stage_key(&mut self, state: &T) {
        self.stage_and_fetch(state, self.staged.len() < AHEAD);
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

    #[inline(always)]
    fn admit(&mut self, meter: &mut Meter, each: impl FnMut(usize, u32)) -> Result<(), Limit> {
        if !Set::<T>::SUITS {
            return self.commit(meter, only_new(each));
        }
        meter.reserve(&mut self.states, self.staged.len())?;
        self.set.admit(&self.staged, &mut self.states, meter, each)?;
        self.staged.clear();
        Ok(())
    }
}
