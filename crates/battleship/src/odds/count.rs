//! Exact numbers of fleets.

use std::fmt;
use std::num::Wrapping;
use std::ops::{Add, AddAssign, BitAnd, Mul, Not};

use bytemuck::Zeroable;
use ruint::Uint;

/// Wide enough for any board. A fleet is fixed by saying of each cell whether it is empty, starts
/// a ship, or continues the one to its left or above it: 2 bits for each of 26 × 26 cells.
pub(super) type Widest = Uint<1408, 22>;

/// An exact number of fleets, of any size. It prints in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) Widest);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.try_into().ok()
    }

    /// This number as a share of `whole`, rounded.
    pub(super) fn share_of(&self, whole: &Self) -> f64 {
        let excess = whole.0.bit_len().saturating_sub(64);
        let leading = |count: &Self| (count.0 >> excess).to::<u64>() as f64;
        leading(self) / leading(whole)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(true, "", &self.0.to_string())
    }
}

/// An integer to count in, chosen beforehand to be wide enough for any true count. Others wrap around.
pub(super) trait Tally:
    Copy
    + Eq
    + Zeroable
    + 'static
    + Add<Output = Self>
    + AddAssign
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn widen(self) -> Widest;
}

impl Tally for Wrapping<u64> {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn widen(self) -> Widest {
        Widest::from(self.0)
    }
}

impl Tally for Wrapping<u128> {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn widen(self) -> Widest {
        Widest::from(self.0)
    }
}

impl<const BITS: usize, const LIMBS: usize> Tally for Uint<BITS, LIMBS> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn widen(self) -> Widest {
        Widest::from_limbs_slice(self.as_limbs())
    }
}
