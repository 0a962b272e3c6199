//! A course cut into upright strips eight cells wide, a byte to a row.
//!
//! The cells near a ball then lie in a few cache lines, whichever way it goes, and one load gives
//! the eight above it or the eight below.

use std::hint::select_unpredictable;

use super::{Axis, Slider};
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
        u32::from(self.0[spot as usize / 8]) >> (spot % 8) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, spot: Spot) {
        cpu::prefetch(&self.0, spot as usize / 8);
    }

    /// Adds two cells, and gives 1 for each that was not there before and otherwise 0.
    ///
    /// They often share a word. Reading the second after writing the first would make the processor
    /// guess at that, and start again when it is wrong.
    #[inline(always)]
    pub(super) fn insert(&mut self, spots: [Spot; 2]) -> [u32; 2] {
        let (words, [first, second]) =
            (self.0.as_chunks_mut().0, spots.map(|spot| spot as usize / 32));
        let before = [first, second].map(|at| u32::from_le_bytes(words[at]));
        let with_first = before[0] | 1 << (spots[0] % 32);
        let with_second =
            select_unpredictable(first == second, with_first, before[1]) | 1 << (spots[1] % 32);
        words[first] = with_first.to_le_bytes();
        words[second] = with_second.to_le_bytes();
        [0, 1].map(|nth| !before[nth] >> (spots[nth] % 32) & 1)
    }

    /// The cells above a spot and those below it, each in the lowest bit of a byte.
    #[inline(always)]
    fn column(&self, spot: Spot) -> [u64; 2] {
        let at = spot as usize / 8;
        let column: &[u8; 2 * SIGHT + 1] =
            self.0[at - SIGHT..at + SIGHT + 1].try_into().expect("as long");
        let cells = |rows: Option<&[u8; SIGHT]>| {
            rows.map_or(0, |&rows| u64::from_le_bytes(rows)) >> (spot % 8) & FIRST_COLUMN
        };
        [cells(column.first_chunk()), cells(column.last_chunk())]
    }

    /// A spot's row, in its own strip and those on either side.
    #[inline(always)]
    fn row(&self, spot: Spot, layout: Layout) -> u32 {
        let (at, stride) = (spot as usize / 8, layout.stride as usize);
        let row = &self.0[at - stride..=at + stride];
        u32::from_le_bytes([row[0], row[stride], row[2 * stride], 0])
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
    ///
    /// A soft cell is shifted to lie one further off than a wall, since the ball goes into it.
    #[inline(always)]
    fn lengths(&self, ball: Spot, axis: Axis) -> [u32; 2] {
        if axis == Axis::Vertical {
            let (walls, soft) = (self.walls.column(ball), self.soft.column(ball));
            let (above, below) = (walls[0] << 7 | soft[0] << 6, walls[1] | soft[1] << 1);
            let rounded_up = |zeros: u32| zeros.div_ceil(8) + zeros / 64 * UNSEEN;
            return [rounded_up(above.leading_zeros()), rounded_up(below.trailing_zeros())];
        }
        let (walls, soft) = (self.walls.row(ball, self.layout), self.soft.row(ball, self.layout));
        let (beyond, passed) = (24 - ball % 8, 9 + ball % 8);
        [
            (walls << beyond | soft << beyond >> 1).leading_zeros(),
            (walls >> passed | soft >> passed << 1).trailing_zeros(),
        ]
    }

    #[cold]
    fn long_slide(&self, mut ball: Spot, axis: Axis, way: usize) -> Spot {
        loop {
            match self.lengths(ball, axis)[way] {
                length @ ..UNSEEN => return self.layout.moved(ball, axis.dir(way), length),
                _ => ball = self.layout.moved(ball, axis.dir(way), SIGHT as u32),
            }
        }
    }

    #[inline(always)]
    fn end(&self, ball: Spot, axis: Axis, way: usize, length: u32) -> Spot {
        match length {
            ..UNSEEN => self.layout.moved(ball, axis.dir(way), length),
            _ => self.long_slide(ball, axis, way),
        }
    }
}

impl Slider for Strips {
    #[inline(always)]
    fn look(&self, ball: Spot, axis: Axis) -> ([Spot; 2], bool) {
        let ([back, forth], is_on_sand) = (self.lengths(ball, axis), self.soft.has(ball));
        ([self.end(ball, axis, 0, back), self.end(ball, axis, 1, forth)], is_on_sand)
    }
}
