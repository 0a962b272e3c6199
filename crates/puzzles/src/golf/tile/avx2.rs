//! A tile in one AVX2 register.

use std::arch::x86_64::__m256i;
use std::ops::{BitAnd, BitOr, Not};

use bytemuck::{Zeroable, cast};
use pulp::x86::V3;

use super::{Cell, Cells, Dir, Lines, Tile, shadow_by_doubling, sweep_by_doubling};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(V3, __m256i);

impl Avx2 {
    #[inline(always)]
    pub fn empty(simd: V3) -> Self {
        Self(simd, __m256i::zeroed())
    }

    /// Moves rows up or down by 1, 2 or 4, with each half of the register on its own.
    #[inline(always)]
    fn shift_halves(self, dir: Dir, rows: usize) -> Self {
        let Self(V3 { avx2, .. }, halves) = self;
        let shifted = match (dir, rows) {
            (Dir::Up, 1) => avx2._mm256_srli_si256::<2>(halves),
            (Dir::Up, 2) => avx2._mm256_srli_si256::<4>(halves),
            (Dir::Up, _) => avx2._mm256_srli_si256::<8>(halves),
            (_, 1) => avx2._mm256_slli_si256::<2>(halves),
            (_, 2) => avx2._mm256_slli_si256::<4>(halves),
            (_, _) => avx2._mm256_slli_si256::<8>(halves),
        };
        Self(self.0, shifted)
    }

    /// The row by which balls leave the first half, in every row of the second.
    #[inline(always)]
    fn cross_halves(self, dir: Dir) -> Self {
        let Self(V3 { avx2, .. }, halves) = self;
        let last_row: [u8; 2] = if dir == Dir::Up { [0, 1] } else { [14, 15] };
        Self(self.0, avx2._mm256_shuffle_epi8(halves, cast([last_row; 16]))).shift(dir, 8)
    }
}

impl BitAnd for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0, self.0.avx2._mm256_and_si256(self.1, other.1))
    }
}

impl BitOr for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0, self.0.avx2._mm256_or_si256(self.1, other.1))
    }
}

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0, self.0.avx2._mm256_xor_si256(self.1, cast([u64::MAX; 4])))
    }
}

impl Cells for Avx2 {
    #[inline(always)]
    fn load(self, tile: Tile) -> Self {
        Self(self.0, cast(tile))
    }

    #[inline(always)]
    fn store(self) -> Tile {
        cast(self.1)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let zeros = self.0.avx2._mm256_cmpeq_epi8(self.1, __m256i::zeroed());
        self.0.avx2._mm256_movemask_epi8(zeros) == -1
    }

    #[inline(always)]
    fn only(self, cell: Cell) -> Self {
        let avx2 = self.0.avx2;
        let rows: [u16; 16] = const { [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] };
        let row = avx2._mm256_cmpeq_epi16(cast(rows), cast([cell.y as u16; 16]));
        Self(self.0, avx2._mm256_and_si256(row, cast([1_u16 << (cell.x % 16); 16])))
    }

    #[inline(always)]
    fn sweep(self, dir: Dir, halts: Self) -> Self {
        match dir {
            Dir::Left => sweep_by_doubling(self, dir, halts),
            // Adding a ball to a run of open cells carries it to the end of the run.
            Dir::Right => {
                let carried = self.0.avx2._mm256_add_epi16((!halts).1, (self & !halts).1);
                self | Self(self.0, self.0.avx2._mm256_xor_si256(carried, (!halts).1))
            }
            // Crossing between the halves is slow, so it is done just once, at the end.
            Dir::Up | Dir::Down => {
                let (mut covered, mut cut) = (self, halts.shift(dir, 1));
                for rows in [1, 2, 4] {
                    covered = covered | !cut & covered.shift_halves(dir, rows);
                    cut = cut | cut.shift_halves(dir, rows);
                }
                covered | !cut & covered.cross_halves(dir)
            }
        }
    }

    #[inline(always)]
    fn shadow(self, dir: Dir) -> Self {
        match dir {
            Dir::Left => shadow_by_doubling(self, dir),
            // Negating a row turns over every cell after its first.
            Dir::Right => {
                let negated = self.0.avx2._mm256_sub_epi16(__m256i::zeroed(), self.1);
                Self(self.0, self.0.avx2._mm256_xor_si256(self.1, negated))
            }
            Dir::Up | Dir::Down => {
                let mut within = self;
                for rows in [1, 2, 4] {
                    within = within | within.shift_halves(dir, rows);
                }
                within.shift_halves(dir, 1) | within.cross_halves(dir)
            }
        }
    }

    /// A row has a bit for each of its two bytes.
    #[inline(always)]
    fn lines_ending(self, dir: Dir) -> Lines {
        let avx2 = self.0.avx2;
        let last_column = match dir {
            Dir::Up => return self.store().0[0].into(),
            Dir::Down => return self.store().0[15].into(),
            Dir::Left => avx2._mm256_slli_epi16::<15>(self.1),
            Dir::Right => self.1,
        };
        avx2._mm256_movemask_epi8(avx2._mm256_srai_epi16::<15>(last_column)) as u32
    }

    #[inline(always)]
    fn along(self, lines: Lines, dir: Dir) -> Self {
        if matches!(dir, Dir::Up | Dir::Down) {
            return Self(self.0, cast([lines as u16; 16]));
        }
        let avx2 = self.0.avx2;
        let (sources, bits) =
            ([[0_u8; 8], [1; 8], [2; 8], [3; 8]], [[1_u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
        let spread = avx2._mm256_shuffle_epi8(cast([lines; 8]), cast(sources));
        Self(self.0, avx2._mm256_cmpeq_epi8(avx2._mm256_and_si256(spread, cast(bits)), cast(bits)))
    }

    #[inline(always)]
    fn shift(self, dir: Dir, places: usize) -> Self {
        let Self(V3 { avx2, .. }, rows) = self;
        // Byte shifts stay within a half of the register, so rows cross by way of these.
        let eight_up = avx2._mm256_permute2x128_si256::<0x81>(rows, rows);
        let eight_down = avx2._mm256_permute2x128_si256::<0x08>(rows, rows);
        let count = cast([places as u64, 0]);
        let shifted = match (dir, places) {
            (Dir::Left, _) => avx2._mm256_srl_epi16(rows, count),
            (Dir::Right, _) => avx2._mm256_sll_epi16(rows, count),
            (Dir::Up, 1) => avx2._mm256_alignr_epi8::<2>(eight_up, rows),
            (Dir::Up, 8) => eight_up,
            (Dir::Up, 15) => avx2._mm256_srli_si256::<14>(eight_up),
            (Dir::Down, 1) => avx2._mm256_alignr_epi8::<14>(rows, eight_down),
            (Dir::Down, 8) => eight_down,
            (Dir::Down, 15) => avx2._mm256_slli_si256::<14>(eight_down),
            _ => unreachable!("only the portable sweep moves rows by 2 or 4"),
        };
        Self(self.0, shifted)
    }
}
