//! A course cut into upright strips eight cells wide, a byte to a row.
//!
//! The cells near a ball then lie in a few cache lines, whichever way it goes, and one load gives
//! the eight above it or the eight below.

use super::Slider;
use kletka_core::grid::{Cell, Dir, Planes, transpose_bytes};
use kletka_search::{Limit, Meter, cpu};

/// A cell by the number of its bit in a [`CellSet`].
pub(in crate::golf) type Spot = u32;

/// The cells in each direction that one look takes in.
const SIGHT: usize = 8;

/// A length past any that one look gives.
const UNSEEN: u32 = 32;

/// The lowest bit of each byte.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Where cells lie: with an empty strip on either side, and eight empty rows above and below.
#[derive(Clone, Copy)]
pub(in crate::golf) struct Layout {
    /// Bytes from one strip to the next: an odd number of cache lines, so that the strips along a
    /// row fall into different cache sets.
    stride: u32,
}

impl Layout {
    pub(in crate::golf) fn of(planes: &Planes) -> Self {
        Self { stride: ((planes.height() as u32 + 24).div_ceil(64) | 1) * 64 }
    }

    #[inline(always)]
    pub(in crate::golf) fn spot(self, Cell { x, y }: Cell) -> Spot {
        ((x / 8 + 1) * self.stride + y + 8) * 8 + x % 8
    }

    #[inline(always)]
    pub(in crate::golf) fn cell(self, spot: Spot) -> Cell {
        Cell::new((spot / 8 / self.stride - 1) * 8 + spot % 8, spot / 8 % self.stride - 8)
    }

    #[inline(always)]
    fn moved(self, spot: Spot, dir: Dir, cells: u32) -> Spot {
        let strip = 8 * (self.stride - 1);
        match dir {
            Dir::Up => spot - 8 * cells,
            Dir::Down => spot + 8 * cells,
            Dir::Left => spot - cells - (7 - spot % 8 + cells) / 8 * strip,
            Dir::Right => spot + cells + (spot % 8 + cells) / 8 * strip,
        }
    }
}

pub(super) struct CellSet(Vec<u8>);

impl CellSet {
    /// The cells that `pick` takes from the two planes.
    #[inline(always)]
    pub(super) fn of(
        planes: &Planes,
        pick: impl Fn([u64; 2]) -> u64,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let ((width, height), layout) = (planes.size(), Layout::of(planes));
        let stride = layout.stride as usize;
        let mut bytes = meter.zeros((width.div_ceil(8) + 2) * stride)?;
        // Eight rows at a time, and for each word the eight of them side by side.
        let mut blocks = vec![[0; 8]; planes.words()];
        for top in (0..height).step_by(8) {
            blocks.fill([0; 8]);
            for (row, y) in (top..height).take(8).enumerate() {
                for (block, word) in blocks.iter_mut().zip(planes.words_of(y)) {
                    block[row] = pick(word);
                }
            }
            // Pages that are never written cost nothing.
            for (&rows, strips) in blocks.iter().zip(bytes[stride..].chunks_mut(8 * stride)) {
                if rows != [0; 8] {
                    for (block, strip) in
                        transpose_bytes(rows).iter().zip(strips.chunks_mut(stride))
                    {
                        strip[top + 8..][..8].copy_from_slice(&block.to_le_bytes());
                    }
                }
            }
        }
        Ok(Self(bytes))
    }

    #[inline(always)]
    pub(super) fn has(&self, spot: Spot) -> bool {
        self.0[spot as usize / 8] >> (spot % 8) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, spot: Spot) {
        cpu::prefetch(&self.0, spot as usize / 8);
    }

    /// Adds a cell, and says whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, spot: Spot) -> bool {
        let (byte, bit) = (&mut self.0[spot as usize / 8], 1 << (spot % 8));
        std::mem::replace(byte, *byte | bit) & bit == 0
    }

    /// The cells above a spot and those below it, each in the lowest bit of a byte; and its row in
    /// its own strip and those on either side.
    #[inline(always)]
    fn around(&self, spot: Spot, layout: Layout) -> (u64, u64, u32) {
        let (at, stride) = (spot as usize / 8, layout.stride as usize);
        let column: &[u8; 2 * SIGHT + 1] =
            self.0[at - SIGHT..at + SIGHT + 1].try_into().expect("as long");
        let cells = |rows: Option<&[u8; SIGHT]>| {
            rows.map_or(0, |&rows| u64::from_le_bytes(rows)) >> (spot % 8) & FIRST_COLUMN
        };
        let row = [self.0[at - stride], column[SIGHT], self.0[at + stride], 0];
        (cells(column.first_chunk()), cells(column.last_chunk()), u32::from_le_bytes(row))
    }
}

pub(in crate::golf) struct Strips {
    layout: Layout,
    walls: CellSet,
    /// Sand, water and the hole.
    soft: CellSet,
}

impl Strips {
    #[inline(always)]
    pub(in crate::golf) fn new(planes: &Planes, meter: &mut Meter) -> Result<Self, Limit> {
        let walls = CellSet::of(planes, |[barriers, soft]| barriers & !soft, meter)?;
        let soft = CellSet::of(planes, |[_, soft]| soft, meter)?;
        Ok(Self { layout: Layout::of(planes), walls, soft })
    }

    /// How far a ball would slide each way. With no obstacle in sight, it is [`UNSEEN`] or more.
    #[inline(always)]
    fn lengths(&self, ball: Spot) -> [u32; 4] {
        let (walls_above, walls_below, walls) = self.walls.around(ball, self.layout);
        let (soft_above, soft_below, soft) = self.soft.around(ball, self.layout);
        let (beyond, passed) = (24 - ball % 8, 9 + ball % 8);
        // A soft cell is shifted to lie one further off than a wall, since the ball goes into it.
        let (above, below) = (walls_above << 7 | soft_above << 6, walls_below | soft_below << 1);
        let rounded_up = |zeros: u32| zeros.div_ceil(8) + zeros / 64 * UNSEEN;
        [
            rounded_up(above.leading_zeros()),
            rounded_up(below.trailing_zeros()),
            (walls << beyond | soft << beyond >> 1).leading_zeros(),
            (walls >> passed | soft >> passed << 1).trailing_zeros(),
        ]
    }

    #[cold]
    fn long_slide(&self, mut ball: Spot, dir: Dir) -> Spot {
        loop {
            match self.lengths(ball)[dir as usize] {
                length @ ..UNSEEN => return self.layout.moved(ball, dir, length),
                _ => ball = self.layout.moved(ball, dir, SIGHT as u32),
            }
        }
    }
}

impl Slider for Strips {
    #[inline(always)]
    fn ends(&self, ball: Spot) -> [Spot; 4] {
        let [up, down, left, right] = self.lengths(ball);
        let end = |dir, length| match length {
            ..UNSEEN => self.layout.moved(ball, dir, length),
            _ => self.long_slide(ball, dir),
        };
        [end(Dir::Up, up), end(Dir::Down, down), end(Dir::Left, left), end(Dir::Right, right)]
    }
}
