//! Stores: they remember states, and number them from 0 in the order in which they are found.

mod arena;
mod dense;
mod hashed;
mod index;
mod packed;
mod set;

pub(crate) use arena::Arena;
pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use index::hash;
pub use packed::{Packed, Padded};

use crate::{BatchRules, Limit, Meter};

pub(crate) type ArenaOf<R> =
    <<R as BatchRules>::Store as Numbering<<R as BatchRules>::State>>::Arena;
pub(crate) type KeyOf<R> = <ArenaOf<R> as Arena<<R as BatchRules>::State>>::Key;

/// The most states that a store can number.
const MAX_STATES: usize = 1 << 31;

/// Whether states of a type fit a register, and so are cheap to keep a second copy of.
pub(crate) const fn is_small<T>() -> bool {
    size_of::<T>() <= 8 && !std::mem::needs_drop::<T>()
}

/// The slots of a hash table that has room for this many states.
fn table_size(states: usize) -> usize {
    (states + states / 3 + 1).next_power_of_two().max(256)
}

/// How many states a hash table of this size holds: three quarters.
fn table_room(size: usize) -> usize {
    (size / 4 * 3).min(MAX_STATES)
}

/// A place to keep visited states of type `T`.
///
/// | store | state | suits |
/// |---|---|---|
/// | [`Dense`] | `u32` | small numbers, such as cell × orientation |
/// | [`Hashed<T>`] | any `T: Clone + Eq + Hash` | everything else of a fixed size |
/// | [`Packed`] | `Vec<u8>` | bytes whose length is known only at run time |
/// | [`Padded`] | `Vec<u8>` | bytes of which a search comes to need more as it goes on |
///
/// The trait is sealed.
pub trait Store<T>: Numbering<T> + Default {}

impl<T, S: Numbering<T> + Default> Store<T> for S {}

/// What the algorithms need of a store. Not exported, which seals [`Store`].
pub trait Numbering<T> {
    type Arena: Arena<T>;

    /// Forgets every state, in time proportional to how many there were, and numbers `start` 0.
    /// Until the next restart, states are added by [`commit`](Self::commit) if `recall` is set,
    /// and by [`admit`](Self::admit) if not.
    fn restart(&mut self, start: &T, recall: bool, meter: &mut Meter) -> Result<(), Limit>;

    fn states(&self) -> &Self::Arena;

    #[inline(always)]
    fn count(&self) -> u32 {
        self.states().count() as u32
    }

    /// The bytes allocated.
    fn bytes(&self) -> usize;

    /// Queues a state for the next [`commit`](Self::commit).
    fn stage_key(&mut self, key: &<Self::Arena as Arena<T>>::Key);

    #[inline(always)]
    fn stage(&mut self, state: &T) {
        self.stage_key(Self::Arena::key_of(state));
    }

    /// Numbers the staged states, and calls `each` with a state's place among them, its number,
    /// and whether it is new. New states are numbered, and reported, in the order of staging.
    fn commit(
        &mut self,
        meter: &mut Meter,
        each: impl FnMut(usize, u32, bool),
    ) -> Result<(), Limit>;

    /// As [`commit`](Self::commit), but reports only the new states, which can be quicker.
    #[inline(always)]
    fn admit(&mut self, meter: &mut Meter, each: impl FnMut(usize, u32)) -> Result<(), Limit> {
        self.commit(meter, only_new(each))
    }
}

#[inline(always)]
fn only_new(mut each: impl FnMut(usize, u32)) -> impl FnMut(usize, u32, bool) {
    move |place, id, fresh| {
        if fresh {
            each(place, id);
        }
    }
}
