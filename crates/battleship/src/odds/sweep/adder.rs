//! Arithmetic on a line of counts: a vector of 64-bit ones, or a wider one by itself.

use std::marker::PhantomData;
use std::num::Wrapping;

use bytemuck::Zeroable;
use pulp::Simd;

use crate::odds::count::Tally;
use kletka_search::{Limit, Meter};

pub(super) trait Adder: Copy + 'static {
    type Count: Tally;
    type Line: Copy + Zeroable;

    /// The counts in a line.
    const LINE: usize = size_of::<Self::Line>() / size_of::<Self::Count>();

    fn as_lines(counts: &[Self::Count]) -> &[Self::Line];

    fn as_lines_mut(counts: &mut [Self::Count]) -> &mut [Self::Line];

    fn as_counts(lines: &mut [Self::Line]) -> &mut [Self::Count];

    fn add(self, one: Self::Line, other: Self::Line) -> Self::Line;

    fn multiply(self, one: Self::Line, other: Self::Line) -> Self::Line;

    fn mask(self, line: Self::Line, mask: Self::Line) -> Self::Line;

    /// Runs `work` compiled for its instructions. Only code that is inlined into `work` benefits.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn double(self, mut line: Self::Line, times: usize) -> Self::Line {
        if times > 0 {
            std::hint::cold_path();
            for _ in 0..times {
                line = self.add(line, line);
            }
        }
        line
    }

    /// Lines of zeros for so many counts, kept in `room`. No vector of them straddles two cache lines.
    fn aligned_lines<'a>(
        room: &'a mut Vec<Self::Count>,
        counts: usize,
        meter: &mut Meter,
    ) -> Result<&'a mut [Self::Line], Limit> {
        let length = counts.next_multiple_of(Self::LINE);
        *room = meter.zeros(length + Self::LINE - 1)?;
        let lead = room.as_ptr().addr().wrapping_neg() / size_of::<Self::Count>() % Self::LINE;
        Ok(Self::as_lines_mut(&mut room[lead..][..length]))
    }

    /// The mask that keeps a whole line.
    #[inline(always)]
    fn ones() -> Self::Line {
        let mut line = [Self::Line::zeroed()];
        Self::as_counts(&mut line).fill(!Self::Count::ZERO);
        line[0]
    }

    /// So many lines of a table, from a place on.
    #[inline(always)]
    fn lines(table: &[Self::Count], start: usize, count: usize) -> &[Self::Line] {
        Self::as_lines(&table[start..start + count * Self::LINE])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vectors<S>(pub(super) S);

impl<S: Simd> Adder for Vectors<S> {
    type Count = Wrapping<u64>;
    type Line = S::u64s;

    #[inline(always)]
    fn as_lines(counts: &[Self::Count]) -> &[S::u64s] {
        bytemuck::cast_slice(counts)
    }

    #[inline(always)]
    fn as_lines_mut(counts: &mut [Self::Count]) -> &mut [S::u64s] {
        bytemuck::cast_slice_mut(counts)
    }

    #[inline(always)]
    fn as_counts(lines: &mut [S::u64s]) -> &mut [Self::Count] {
        bytemuck::cast_slice_mut(lines)
    }

    #[inline(always)]
    fn add(self, one: S::u64s, other: S::u64s) -> S::u64s {
        self.0.add_u64s(one, other)
    }

    #[inline(always)]
    fn multiply(self, one: S::u64s, other: S::u64s) -> S::u64s {
        self.0.mul_u64s(one, other)
    }

    #[inline(always)]
    fn mask(self, line: S::u64s, mask: S::u64s) -> S::u64s {
        self.0.and_u64s(line, mask)
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Singly<T>(pub(super) PhantomData<T>);

impl<C: Tally> Adder for Singly<C> {
    type Count = C;
    type Line = C;

    #[inline(always)]
    fn as_lines(counts: &[C]) -> &[C] {
        counts
    }

    #[inline(always)]
    fn as_lines_mut(counts: &mut [C]) -> &mut [C] {
        counts
    }

    #[inline(always)]
    fn as_counts(lines: &mut [C]) -> &mut [C] {
        lines
    }

    #[inline]
    fn add(self, one: C, other: C) -> C {
        one + other
    }

    #[inline]
    fn multiply(self, one: C, other: C) -> C {
        one * other
    }

    #[inline(always)]
    fn mask(self, line: C, mask: C) -> C {
        line & mask
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
