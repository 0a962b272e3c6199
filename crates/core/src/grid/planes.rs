//! A grid of two bits a cell, kept as two bit planes.

use super::{Cell, Dir, SmallGrid, Tile};
use kletka_search::cpu;

/// Two bits for each cell. Plane 0 marks barriers; the puzzle gives plane 1 its meaning.
///
/// A row is the words of plane 0 and then those of plane 1, lowest column in the lowest bit.
/// Bits past the last column are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planes {
    width: usize,
    height: usize,
    /// Bytes in one plane of one row.
    span: usize,
    /// Bytes from one row to the next.
    stride: usize,
    bytes: Vec<u8>,
}

impl Planes {
    /// A grid with no rows yet, and room for as many as make it square.
    #[inline]
    pub(crate) fn with_width(width: usize, max_height: usize) -> Self {
        let mut planes = Self::unallocated(width);
        // Only a guess, so it does not matter if the system refuses it.
        let guess = Self::bytes_for(width, max_height.min(width + 4));
        let room = cpu::aligned_capacity::<u8>(guess).min(Self::bytes_for(width, max_height));
        let _ = planes.bytes.try_reserve_exact(room);
        planes
    }

    /// A grid of zeros.
    pub fn new(width: usize, height: usize) -> Self {
        let mut bytes = vec![0; Self::bytes_for(width, height)];
        cpu::prefer_huge_pages(&mut bytes);
        Self { height, bytes, ..Self::unallocated(width) }
    }

    #[inline]
    fn unallocated(width: usize) -> Self {
        let span = width.div_ceil(64) * 8;
        // Rows a large power of two apart would all fall into the same few cache sets.
        let stride = 2 * span + if span.is_multiple_of(128) { 64 } else { 0 };
        Self { width, height: 0, span, stride, bytes: Vec::new() }
    }

    /// The memory that a grid of this size takes.
    #[inline]
    pub fn bytes_for(width: usize, height: usize) -> usize {
        Self::unallocated(width).stride * height
    }

    /// The memory that this grid takes.
    #[inline]
    pub fn memory(&self) -> usize {
        self.bytes.len()
    }

    /// Its columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Its columns and rows.
    #[inline]
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Words in one plane of one row.
    #[inline]
    pub fn words(&self) -> usize {
        self.span / 8
    }

    /// Adds rows of zeros, or drops rows, which need not be zero.
    #[inline(always)]
    pub(super) fn set_height(&mut self, height: usize) {
        // A huge page would cost a wide and short grid more than all of its reading.
        const TALL: usize = 1 << 17;
        if self.bytes.len() < TALL && self.stride * height >= TALL {
            cpu::prefer_huge_pages_for(&mut self.bytes, self.stride * (self.width + 4));
        }
        self.bytes.resize(self.stride * height, 0);
        self.height = height;
    }

    /// Gives back the room that [`with_width`](Self::with_width) guessed at, if it is large.
    #[inline]
    pub(super) fn trim(&mut self) {
        if self.bytes.capacity() - self.bytes.len() > 1 << 14 {
            self.bytes.shrink_to_fit();
        }
    }

    /// Both planes of a row, as bytes.
    #[inline(always)]
    pub(super) fn row_mut(&mut self, y: usize) -> [&mut [u8]; 2] {
        let row = &mut self.bytes[y * self.stride..][..2 * self.span];
        row.split_at_mut(self.span).into()
    }

    /// Both planes of a row, as bytes.
    #[inline(always)]
    pub fn row(&self, y: usize) -> [&[u8]; 2] {
        self.bytes[y * self.stride..][..2 * self.span].split_at(self.span).into()
    }

    /// The words of a row, as [`word`](Self::word) gives them.
    #[inline(always)]
    pub fn words_of(&self, y: usize) -> impl Iterator<Item = [u64; 2]> {
        let [low, high] = self.row(y).map(|plane| plane.as_chunks::<8>().0);
        low.iter()
            .zip(high)
            .map(|(&low, &high)| [u64::from_le_bytes(low), u64::from_le_bytes(high)])
    }

    #[inline(always)]
    fn load(&self, at: usize) -> u64 {
        u64::from_le_bytes(*self.bytes[at..].first_chunk().expect("a whole word"))
    }

    /// Columns `64 * word` and up of a row, in both planes.
    #[inline(always)]
    pub fn word(&self, word: usize, y: usize) -> [u64; 2] {
        let at = y * self.stride + word * 8;
        [self.load(at), self.load(at + self.span)]
    }

    /// Writes both planes of 64 cells of a row.
    #[inline(always)]
    pub fn set_word(&mut self, word: usize, y: usize, bits: [u64; 2]) {
        for (plane, bits) in self.row_mut(y).into_iter().zip(bits) {
            plane[word * 8..][..8].copy_from_slice(&bits.to_le_bytes());
        }
    }

    /// A cell's two bits, plane 0 lowest.
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        let (at, bit) = (cell.y as usize * self.stride + cell.x as usize / 8, cell.x % 8);
        (self.bytes[at] >> bit & 1) | (self.bytes[at + self.span] >> bit & 1) << 1
    }

    /// Gives a cell its two bits.
    #[inline]
    pub fn set(&mut self, cell: Cell, code: u8) {
        let (at, bit) = (cell.x as usize / 8, cell.x % 8);
        for (plane, bytes) in self.row_mut(cell.y as usize).into_iter().enumerate() {
            bytes[at] = bytes[at] & !(1 << bit) | (code >> plane & 1) << bit;
        }
    }

    /// The neighbour of a cell, unless that is off the grid.
    #[inline]
    pub fn step(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        cell.step(dir, self.width, self.height)
    }

    /// Whether a cell lies on the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as usize) < self.width && (cell.y as usize) < self.height
    }

    /// The bits of a word that are cells of the grid.
    #[inline(always)]
    pub(crate) fn columns_in(&self, word: usize) -> u64 {
        u64::MAX >> (64 * (word + 1)).saturating_sub(self.width)
    }

    /// The first cell on the rim that is no barrier.
    #[inline]
    pub fn gap_in_border(&self) -> Option<Cell> {
        let gap = |word: usize, y: usize, needed: u64| {
            let open = needed & !self.word(word, y)[0];
            (open != 0).then(|| Cell::new(word as u32 * 64 + open.trailing_zeros(), y as u32))
        };
        let across = |y| (0..self.words()).find_map(|word| gap(word, y, self.columns_in(word)));
        let last = self.width - 1;
        let sides = |y| gap(0, y, 1).or_else(|| gap(last / 64, y, 1 << (last % 64)));
        across(0).or_else(|| (1..self.height).find_map(sides)).or_else(|| across(self.height - 1))
    }

    /// This grid in tiles, if it fits them. Its border must be closed.
    pub fn to_small(&self) -> Option<SmallGrid> {
        (self.width.max(self.height) <= Tile::SIDE).then(|| {
            let mut planes = [Tile::default(); 2];
            for y in 0..self.height {
                [planes[0].0[y], planes[1].0[y]] = self.word(0, y).map(|bits| bits as u16);
            }
            SmallGrid { planes, width: self.width as u8, height: self.height as u8 }
        })
    }

    /// This grid inside a ring of cells with the given code.
    pub fn fenced(&self, code: u8) -> Self {
        let mut fenced = Self::new(self.width + 2, self.height + 2);
        for y in 0..self.height {
            let mut before = [0; 2];
            for word in 0..fenced.words() {
                let bits = if word < self.words() { self.word(word, y) } else { [0; 2] };
                fenced.set_word(
                    word,
                    y + 1,
                    [0, 1].map(|plane| bits[plane] << 1 | before[plane] >> 63),
                );
                before = bits;
            }
        }
        let (right, bottom) = (self.width as u32 + 1, self.height as u32 + 1);
        let across = (0..=right).flat_map(|x| [Cell::new(x, 0), Cell::new(x, bottom)]);
        let down = (0..=bottom).flat_map(|y| [Cell::new(0, y), Cell::new(right, y)]);
        across.chain(down).for_each(|cell| fenced.set(cell, code));
        fenced
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_wise_copies_equal_cell_wise_ones() {
        let mut rng = fastrand::Rng::with_seed(3);
        for (width, height) in [(1, 1), (62, 3), (63, 65), (64, 64), (129, 70)] {
            let mut planes = Planes::new(width, height);
            let mut fenced = Planes::new(width, height).fenced(3);
            for (x, y) in (0..width as u32).flat_map(|x| (0..height as u32).map(move |y| (x, y))) {
                let code = rng.u8(..4);
                planes.set(Cell::new(x, y), code);
                fenced.set(Cell::new(x + 1, y + 1), code);
            }
            assert_eq!(planes.fenced(3), fenced);
            assert_eq!(fenced.gap_in_border(), None);
        }
    }
}
