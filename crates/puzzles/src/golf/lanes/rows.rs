//! The same row of several courses, in one vector of any width.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shr};

use bytemuck::{Zeroable, cast, cast_slice, cast_slice_mut};
use pulp::Simd;

/// Sixteen bits for each course, with column 0 in the lowest.
#[derive(Clone, Copy)]
pub(super) struct Rows<S: Simd>(S, S::u16s);

impl<S: Simd> Rows<S> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        Self(simd, Zeroable::zeroed())
    }

    /// The same row for every course.
    #[inline(always)]
    pub(super) fn all(self, row: u16) -> Self {
        Self(self.0, self.0.splat_u16s(row))
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> u16 {
        cast_slice(std::slice::from_ref(&self.1))[lane % S::U16_LANES]
    }

    #[inline(always)]
    pub(super) fn set_lane(&mut self, lane: usize, row: u16) {
        cast_slice_mut(std::slice::from_mut(&mut self.1))[lane % S::U16_LANES] = row;
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        cast_slice::<_, u64>(&[self.1]).iter().fold(0, |any, word| any | word) == 0
    }

    /// 1 for each course whose row has a cell, and 0 for the others.
    #[inline(always)]
    pub(super) fn any(self) -> Self {
        self.min(self.all(1))
    }

    /// A full row for each course whose row is empty, and an empty one for the others.
    #[inline(always)]
    pub(super) fn where_empty(self) -> Self {
        self.any() + self.all(u16::MAX)
    }

    /// A full row for each course in which the two are equal, and an empty one for the others.
    #[inline(always)]
    pub(super) fn where_equal(self, other: Self) -> Self {
        (self ^ other).where_empty()
    }

    /// The lesser of the two, as numbers.
    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        Self(self.0, self.0.min_u16s(self.1, other.1))
    }

    /// The bits of `set` where this has one, and those of `clear` elsewhere.
    #[inline(always)]
    pub(super) fn choose(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }

    /// The columns before the first cell.
    #[inline(always)]
    pub(super) fn before_first(self) -> Self {
        (self + self.all(u16::MAX)) & !self
    }

    /// The columns before the last cell.
    #[inline(always)]
    pub(super) fn before_last(mut self) -> Self {
        self = self >> 1 & self.all(u16::MAX >> 1);
        for places in [1, 2, 4, 8] {
            self = self | self >> places & self.all(u16::MAX >> places);
        }
        self
    }

    /// How many cells each row has.
    #[inline(always)]
    pub(super) fn count(mut self) -> Self {
        for (places, halves) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
            self = (self & self.all(halves)) + (self >> places & self.all(halves));
        }
        self
    }
}

impl<S: Simd> BitAnd for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0, self.0.and_u16s(self.1, other.1))
    }
}

impl<S: Simd> BitOr for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0, self.0.or_u16s(self.1, other.1))
    }
}

impl<S: Simd> BitXor for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0, self.0.xor_u16s(self.1, other.1))
    }
}

impl<S: Simd> Not for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0, self.0.not_u16s(self.1))
    }
}

impl<S: Simd> Add for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0, self.0.add_u16s(self.1, other.1))
    }
}

/// Moves cells to the left. `pulp` shifts nothing narrower than two rows, so the cells that leave
/// one course may enter the last columns of another.
impl<S: Simd> Shr<u32> for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: u32) -> Self {
        Self(self.0, cast(self.0.wrapping_dyn_shr_u32s(cast(self.1), self.0.splat_u32s(places))))
    }
}
