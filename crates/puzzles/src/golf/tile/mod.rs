//! Sixteen rows of sixteen cells in one vector register, and a stroke of every ball in it.

#[cfg(target_arch = "x86_64")]
mod avx2;

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

use std::ops::{BitAnd, BitOr, Not};

use kletka_core::grid::{Cell, Dir, Tile};

const SIDE: usize = Tile::SIDE;

/// Evaluates an expression with `$none` bound to an empty set of the fastest kind of [`Cells`].
macro_rules! with_cells {
    ($none:ident => $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = kletka_search::cpu::avx2() {
                let $none = $crate::golf::tile::Avx2::empty(simd);
                break 'chosen kletka_search::cpu::with_avx2(
                    simd,
                    #[inline(always)]
                    || $work,
                );
            }
            let $none = $crate::golf::tile::Portable::default();
            break 'chosen kletka_search::cpu::aside(|| $work);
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

    /// Every cell that these balls pass or come to rest on, if they halt on `halts`.
    fn sweep(self, dir: Dir, halts: Self) -> Self;

    /// Every cell that lies beyond one of these.
    fn shadow(self, dir: Dir) -> Self;

    /// The lines along `dir` whose last cell is in the set.
    fn lines_ending(self, dir: Dir) -> Lines;

    /// All the cells of those lines. `self` is only the proof that the processor can do this.
    fn along(self, lines: Lines, dir: Dir) -> Self;

    /// Strikes balls at rest. `blocked` holds the cells with a wall next in this direction, and
    /// `soft` those that stop a ball in them. Returns where they rest, and where others leave the tile.
    #[inline(always)]
    fn strike(self, dir: Dir, blocked: Self, soft: Self) -> (Self, Lines) {
        let (struck, halts) = (self & !blocked, blocked | soft);
        let covered = struck.shift(dir, 1).sweep(dir, halts);
        (covered & halts, (covered & !halts | struck).lines_ending(dir))
    }

    /// The same for balls that slide in from the last tile, and halt on these cells.
    #[inline(always)]
    fn catch(self, balls: Lines, dir: Dir) -> (Self, Lines) {
        let covered = self.along(balls, dir) & !self.shadow(dir);
        (covered & self, (covered & !self).lines_ending(dir))
    }
}

/// Some of a tile's rows, or some of its columns, in a form that suits the kind of [`Cells`].
pub(super) type Lines = u32;

#[inline(always)]
fn shadow_by_doubling<C: Cells>(cells: C, dir: Dir) -> C {
    let mut shadow = cells.shift(dir, 1);
    for places in [1, 2, 4, 8] {
        shadow = shadow | shadow.shift(dir, places);
    }
    shadow
}

/// Each round doubles the distance covered. `cut` holds the cells that no ball can reach from
/// that far back.
#[inline(always)]
fn sweep_by_doubling<C: Cells>(balls: C, dir: Dir, halts: C) -> C {
    let (mut covered, mut cut) = (balls, halts.shift(dir, 1));
    for places in [1, 2, 4, 8] {
        covered = covered | !cut & covered.shift(dir, places);
        cut = cut | cut.shift(dir, places);
    }
    covered
}

/// Four rows to a word, for any processor.
#[derive(Clone, Copy, Default)]
pub(super) struct Portable([u64; 4]);

const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a & e, b & f, c & g, d & h])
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
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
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

    /// A page must load every copy of it, so there it has only one.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sweep(self, dir: Dir, halts: Self) -> Self {
        match dir {
            Dir::Up => sweep_by_doubling(self, Dir::Up, halts),
            Dir::Down => sweep_by_doubling(self, Dir::Down, halts),
            Dir::Left => sweep_by_doubling(self, Dir::Left, halts),
            Dir::Right => sweep_by_doubling(self, Dir::Right, halts),
        }
    }

    #[inline(always)]
    fn shadow(self, dir: Dir) -> Self {
        shadow_by_doubling(self, dir)
    }

    /// The words' columns are laid side by side, and the lower half beside the upper.
    #[inline(always)]
    fn lines_ending(self, dir: Dir) -> Lines {
        let column = match dir {
            Dir::Up => return (self.0[0] as u16).into(),
            Dir::Down => return (self.0[3] >> (3 * SIDE)) as u32,
            Dir::Left => 0,
            Dir::Right => SIDE - 1,
        };
        let rows =
            (0..4).fold(0, |rows, word| rows | (self.0[word] >> column & FIRST_COLUMN) << word);
        (rows | rows >> 28) as u32 & 0x00ff_00ff
    }

    #[inline(always)]
    fn along(self, lines: Lines, dir: Dir) -> Self {
        let lines = u64::from(lines);
        match dir {
            Dir::Up | Dir::Down => Self([lines * FIRST_COLUMN; 4]),
            Dir::Left | Dir::Right => Self(
                [0, 1, 2, 3].map(|word| ((lines | lines << 28) >> word & FIRST_COLUMN) * 0xffff),
            ),
        }
    }

    #[inline(always)]
    fn shift(self, dir: Dir, places: usize) -> Self {
        let kept_columns = u64::from(u16::MAX >> places) * FIRST_COLUMN;
        let [a, b, c, d] = self.0;
        let bits = places % 4 * SIDE;
        // The rows of one word that move into the next. Two shifts, since one of 64 would overflow.
        let up = |own: u64, next: u64| own >> bits | next << 1 << (63 - bits);
        let down = |own: u64, next: u64| own << bits | next >> 1 >> (63 - bits);
        let left = |word: u64| word >> places & kept_columns;
        let right = |word: u64| (word & kept_columns) << places;
        Self(match (dir, places / 4) {
            (Dir::Left, _) => [left(a), left(b), left(c), left(d)],
            (Dir::Right, _) => [right(a), right(b), right(c), right(d)],
            (Dir::Up, 0) => [up(a, b), up(b, c), up(c, d), up(d, 0)],
            (Dir::Up, 1) => [b, c, d, 0],
            (Dir::Up, 2) => [c, d, 0, 0],
            (Dir::Up, _) => [up(d, 0), 0, 0, 0],
            (Dir::Down, 0) => [down(a, 0), down(b, a), down(c, b), down(d, c)],
            (Dir::Down, 1) => [0, a, b, c],
            (Dir::Down, 2) => [0, 0, a, b],
            (Dir::Down, _) => [0, 0, 0, down(a, 0)],
        })
    }
}
