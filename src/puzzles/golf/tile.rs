//! Sixteen rows of sixteen cells in one vector register, and a stroke of every ball in it.

use std::ops::{BitAnd, BitOr, Not};

use crate::grid::{Cell, Dir, Tile};

const SIDE: usize = Tile::SIDE;

/// Evaluates an expression with `$none` bound to an empty set of the fastest kind of [`Cells`].
macro_rules! with_cells {
    ($none:ident => $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = pulp::x86::V3::try_new() {
                let $none = $crate::puzzles::golf::tile::Avx2::empty(simd);
                break 'chosen $crate::cpu::with_avx2(
                    simd,
                    #[inline(always)]
                    || $work,
                );
            }
            let $none = $crate::puzzles::golf::tile::Portable::default();
            break 'chosen $crate::cpu::aside(|| $work);
        }
    };
}
pub(super) use with_cells;

/// A set of cells in a register.
pub(super) trait Cells:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Loads a tile. `self` is only the proof that the processor can do this.
    fn load(self, tile: Tile) -> Self;

    fn store(self) -> Tile;

    fn is_empty(self) -> bool;

    /// One cell.
    #[inline(always)]
    fn only(self, cell: Cell) -> Self {
        let (row, bit) = (cell.y as u16, 1 << (cell.x as usize % SIDE));
        self.load(Tile(std::array::from_fn(|y| if y as u16 == row { bit } else { 0 })))
    }

    /// Every cell moved 1, 2, 4, 8 or 15 places. Those that leave the tile are lost.
    fn shift(self, dir: Dir, places: usize) -> Self;

    /// The cells that one step would take out of this tile, as cells of the next.
    #[inline(always)]
    fn spill(self, dir: Dir) -> Self {
        self.shift(dir.opposite(), SIDE - 1)
    }

    /// Slides balls until they are on a cell of `halts`. Returns where they rest, and those
    /// that go on, as cells of the next tile.
    #[inline(always)]
    fn slide(self, dir: Dir, halts: Self) -> (Self, Self) {
        // Each round doubles the distance covered. `clear` holds the cells that a ball reaches
        // from that far back.
        let (mut covered, mut clear) = (self, (!halts).shift(dir, 1));
        covered = covered | clear & covered.shift(dir, 1);
        clear = clear & clear.shift(dir, 1);
        covered = covered | clear & covered.shift(dir, 2);
        clear = clear & clear.shift(dir, 2);
        covered = covered | clear & covered.shift(dir, 4);
        clear = clear & clear.shift(dir, 4);
        covered = covered | clear & covered.shift(dir, 8);
        (covered & halts, (covered & !halts).spill(dir))
    }

    /// Strikes balls at rest, as [`slide`](Self::slide) does moving ones. `blocked` holds the
    /// cells with a wall next in this direction, and `soft` those that stop a ball in them.
    #[inline(always)]
    fn strike(self, dir: Dir, blocked: Self, soft: Self) -> (Self, Self) {
        let struck = self & !blocked;
        let (resting, going_on) = struck.shift(dir, 1).slide(dir, blocked | soft);
        (resting, going_on | struck.spill(dir))
    }
}

/// Four rows to a word, for any processor.
#[derive(Clone, Copy, Default)]
pub(super) struct Portable([u64; 4]);

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl Cells for Portable {
    #[inline(always)]
    fn load(self, tile: Tile) -> Self {
        Self(bytemuck::cast::<_, [u64; 4]>(tile.0.map(u16::to_le)).map(u64::from_le))
    }

    #[inline(always)]
    fn store(self) -> Tile {
        Tile(bytemuck::cast::<_, [u16; SIDE]>(self.0.map(u64::to_le)).map(u16::from_le))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    #[inline(always)]
    fn shift(self, dir: Dir, places: usize) -> Self {
        let kept_columns = u64::from(u16::MAX >> places) * 0x0001_0001_0001_0001;
        let word = |i: usize| u128::from(self.0.get(i).copied().unwrap_or(0));
        let (words, bits) = (places / 4, places % 4 * SIDE);
        Self(std::array::from_fn(|i| match dir {
            Dir::Left => self.0[i] >> places & kept_columns,
            Dir::Right => (self.0[i] & kept_columns) << places,
            Dir::Up => ((word(i + words + 1) << 64 | word(i + words)) >> bits) as u64,
            Dir::Down => {
                let pair = word(i.wrapping_sub(words)) << 64 | word(i.wrapping_sub(words + 1));
                (pair << bits >> 64) as u64
            }
        }))
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;
    use std::ops::{BitAnd, BitOr, Not};

    use bytemuck::{Zeroable, cast};
    use pulp::x86::V3;

    use super::{Cells, Dir, Tile};

    #[derive(Clone, Copy)]
    pub(in super::super) struct Avx2(V3, __m256i);

    impl Avx2 {
        #[inline(always)]
        pub(in super::super) fn empty(simd: V3) -> Self {
            Self(simd, __m256i::zeroed())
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
            self.0.avx._mm256_testz_si256(self.1, self.1) != 0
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
                (Dir::Up, 2) => avx2._mm256_alignr_epi8::<4>(eight_up, rows),
                (Dir::Up, 4) => avx2._mm256_alignr_epi8::<8>(eight_up, rows),
                (Dir::Up, 8) => eight_up,
                (Dir::Up, _) => avx2._mm256_srli_si256::<14>(eight_up),
                (Dir::Down, 1) => avx2._mm256_alignr_epi8::<14>(rows, eight_down),
                (Dir::Down, 2) => avx2._mm256_alignr_epi8::<12>(rows, eight_down),
                (Dir::Down, 4) => avx2._mm256_alignr_epi8::<8>(rows, eight_down),
                (Dir::Down, 8) => eight_down,
                (Dir::Down, _) => avx2._mm256_slli_si256::<14>(eight_down),
            };
            Self(self.0, shifted)
        }
    }
}
