//! One bit for each of many states, so that one instruction asks a question of them all.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use bytemuck::Zeroable;

use super::region::Ones;
use super::words;

pub(super) const LANES: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [u64; LANES / 64]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; LANES / 64]);
    pub(super) const ALL: Self = Self([u64::MAX; LANES / 64]);

    pub(super) fn first(count: usize) -> Self {
        let ones = |word: usize| count.saturating_sub(64 * word).min(64);
        Self(std::array::from_fn(|word| ((1_u128 << ones(word)) - 1) as u64))
    }

    #[inline(always)]
    pub(super) fn only(lane: usize) -> Self {
        let mut only = Self::NONE;
        only.0[lane / 64] = 1 << (lane % 64);
        only
    }

    /// The numbers of those that are set.
    #[inline(always)]
    pub(super) fn ones(self) -> impl Iterator<Item = usize> {
        (0..LANES / 64).flat_map(move |word| Ones(self.0[word]).map(move |bit| 64 * word + bit))
    }

    pub(super) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        words::any(self.0)
    }

    #[inline(always)]
    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 != 0
    }
}

macro_rules! lane_by_lane {
    ($($op:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl $op for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(words::$method(self.0, other.0))
            }
        }

        impl $assign for Lanes {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

lane_by_lane!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign
);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// Transposes four squares of 64×64 bits side by side: from a key's word in each lane's row to
/// a row for each bit of that word, or back.
/// It swaps the off-diagonal quarters of ever smaller squares.
#[inline(always)]
pub(super) fn transpose(rows: &mut [Lanes; 64]) {
    swap_quarters::<32>(rows);
    swap_quarters::<16>(rows);
    swap_quarters::<8>(rows);
    swap_quarters::<4>(rows);
    swap_quarters::<2>(rows);
    swap_quarters::<1>(rows);
}

#[inline(always)]
fn swap_quarters<const HALF: usize>(rows: &mut [Lanes; 64]) {
    let low_halves = Lanes([u64::MAX / ((1 << HALF) + 1); LANES / 64]);
    for square in rows.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = square.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (Lanes(words::shr(upper.0, HALF as u32)) ^ *lower) & low_halves;
            *upper ^= Lanes(words::shl(differing.0, HALF as u32));
            *lower ^= differing;
        }
    }
}

/// A number in each lane, a row for each binary digit. It stays at its greatest value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally([Lanes; 12]);

impl Tally {
    pub(super) const MOST: usize = (1 << 12) - 1;

    /// Adds one in some lanes.
    #[inline(always)]
    pub(super) fn count(&mut self, mut carry: Lanes) {
        for digit in &mut self.0 {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
            if !carry.any() {
                return;
            }
        }
        self.0.iter_mut().for_each(|digit| *digit |= carry);
    }

    /// The lanes whose number is less than `bound`, which is at most [`MOST`](Self::MOST).
    #[inline(always)]
    pub(super) fn below(&self, bound: usize) -> Lanes {
        let mut below = Lanes::NONE;
        for (place, &digit) in self.0.iter().enumerate() {
            below = if bound >> place & 1 != 0 { !digit | below } else { !digit & below };
        }
        below
    }
}
