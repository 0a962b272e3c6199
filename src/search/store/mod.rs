//! Stores: they remember states, and number them from 0 in the order in which they are found.

mod dense;
mod hashed;
mod index;
mod packed;

pub use dense::Dense;
pub use hashed::Hashed;
pub use packed::Packed;

use super::{Limit, Meter};

/// The most states that a store can number.
const MAX_STATES: usize = 1 << 31;

/// A place to keep visited states of type `T`.
///
/// | store | state | suits |
/// |---|---|---|
/// | [`Dense`] | `u32` | small numbers, such as cell × orientation |
/// | [`Hashed<T>`] | any `T: Clone + Eq + Hash` | everything else of a fixed size |
/// | [`Packed`] | `Vec<u8>` | bytes whose length is known only at run time |
///
/// The trait is sealed.
pub trait Store<T>: Numbering<T> + Default {}

impl<T, S: Numbering<T> + Default> Store<T> for S {}

/// What the algorithms need of a store. Not exported, which seals [`Store`].
pub trait Numbering<T> {
    /// Forgets every state, in time proportional to how many there were.
    fn clear(&mut self);

    fn count(&self) -> u32;

    /// The bytes allocated.
    fn bytes(&self) -> usize;

    fn load(&self, id: u32, into: &mut T);

    /// Whether `state` is the one numbered `id`.
    fn holds(&self, id: u32, state: &T) -> bool;

    /// Queues a state for the next [`commit`](Self::commit).
    fn stage(&mut self, state: &T);

    /// Numbers the staged states, and calls `each` with a state's place among them, its number,
    /// and whether it is new. New states are numbered, and reported, in the order of staging.
    fn commit(
        &mut self,
        meter: &mut Meter,
        each: impl FnMut(usize, u32, bool),
    ) -> Result<(), Limit>;
}
