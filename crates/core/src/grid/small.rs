//! The short way through a small level with a closed border and nothing around it.
//!
//! Such a level is solved in well under a hundred nanoseconds, and the general reader takes several
//! times that. This one takes it whole, with no allocation, or else leaves it untouched.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::alphabet::Alphabet;
use super::classify::{Classifier, Portable};
use super::{Cell, Text};

/// A set of cells on 16×16: a row to each element, column 0 in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Tile(pub [u16; Tile::SIDE]);

impl Tile {
    /// Its columns, and its rows.
    pub const SIDE: usize = 16;

    /// Whether it holds a cell. On a larger grid, the cell is taken to lie in this tile.
    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell.y as usize % Self::SIDE] >> (cell.x as usize % Self::SIDE) & 1 != 0
    }

    /// Puts a cell in, or takes it out.
    #[inline(always)]
    pub fn flip(&mut self, cell: Cell) {
        self.0[cell.y as usize % Self::SIDE] ^= 1 << (cell.x as usize % Self::SIDE);
    }

    /// How many cells it holds.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(*self);
        u64::from(a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones())
    }
}

/// A grid of at most 16×16 whose rim is all barriers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SmallGrid {
    /// As in [`Planes`](super::Planes).
    pub planes: [Tile; 2],
    /// Its columns.
    pub width: u8,
    /// Its rows.
    pub height: u8,
}

impl SmallGrid {
    /// A cell's two bits, plane 0 lowest.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> u8 {
        u8::from(self.planes[0].has(cell)) | u8::from(self.planes[1].has(cell)) << 1
    }

    /// Gives a cell its two bits.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, code: u8) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if plane.has(cell) != (code >> bit & 1 != 0) {
                plane.flip(cell);
            }
        }
    }
}

/// A small grid, with its start and its goal.
pub type SmallLevel = (SmallGrid, [Cell; 2]);

/// The longest line, with its ending.
const LINE: usize = Tile::SIDE + 2;

/// The most that is looked at: the rows, and a load from the line after them.
const WINDOW: usize = (Tile::SIDE + 2) * LINE;

/// Rows are classified two at a time.
const PAIRS: usize = Tile::SIDE / 2;

/// Takes small levels, each with one empty line before it and one after, for as long as they come
/// and there is room in `levels`. Returns how many.
#[inline(never)]
pub(super) fn take(text: &mut Text, alphabet: &Alphabet, levels: &mut [SmallLevel]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = kletka_search::cpu::avx2() {
        return kletka_search::cpu::with_avx2(
            simd,
            #[inline(always)]
            || take_with(simd, text, alphabet, levels),
        );
    }
    take_with(Portable, text, alphabet, levels)
}

#[inline(always)]
fn take_with(
    classifier: impl Classifier,
    text: &mut Text,
    alphabet: &Alphabet,
    levels: &mut [SmallLevel],
) -> usize {
    let mut rest = &text.buffered()[..text.at_hand()];
    let Some(ending) = Ending::at_start_of(rest) else { return 0 };
    let (mut taken, mut lines) = (0, 0);
    while let Some(rows) = rest[ending.length..].first_chunk()
        && let Some(shape) = Shape::measure(classifier, alphabet, rows, ending)
    {
        // Taking a level to be as large as the last lets the processor begin it before that one ends.
        let before = taken;
        while let Some(level) = levels.get_mut(taken)
            && let Some(rows) = rest[ending.length..].first_chunk()
            && shape.read(classifier, alphabet, rows, level)
        {
            (taken, rest) = (taken + 1, &rest[ending.length + shape.height * shape.stride..]);
        }
        lines += (taken - before) * (1 + shape.height);
        if taken == before || taken == levels.len() {
            break;
        }
    }
    text.skip(lines, text.at_hand() - rest.len());
    taken
}

/// How every line ends: with LF, or with CRLF.
#[derive(Clone, Copy)]
struct Ending {
    length: usize,
    /// Its bytes, the first lowest.
    bytes: u16,
}

impl Ending {
    #[inline(always)]
    fn at_start_of(text: &[u8]) -> Option<Self> {
        match text {
            [b'\n', ..] => Some(Self { length: 1, bytes: b'\n'.into() }),
            [b'\r', b'\n', ..] => Some(Self { length: 2, bytes: u16::from_le_bytes(*b"\r\n") }),
            _ => None,
        }
    }

    /// The bits in which the next two bytes differ from it. Several of these may be joined.
    #[inline(always)]
    fn difference(self, text: &[u8]) -> u16 {
        u16::from_le_bytes(*text.first_chunk().expect("inside the window")) ^ self.bytes
    }

    #[inline(always)]
    fn allows(self, difference: u16) -> bool {
        difference << (16 - 8 * self.length) == 0
    }
}

/// The size of a level, and what follows from it.
struct Shape {
    width: usize,
    height: usize,
    stride: usize,
    ending: Ending,
    /// The cells of each pair of rows.
    inside: [u32; PAIRS],
    /// Those of them that must be barriers.
    rim: [u32; PAIRS],
}

impl Shape {
    /// What the first row and the first column suggest.
    #[inline(always)]
    fn measure(
        classifier: impl Classifier,
        alphabet: &Alphabet,
        rows: &[u8; WINDOW],
        ending: Ending,
    ) -> Option<Self> {
        // The first row is all barriers, so it ends at the first byte that is none.
        let first_row = classifier.classify(&alphabet.tables, rows.first_chunk()?);
        let width = first_row.planes[0].trailing_ones() as usize;
        if !(1..=Tile::SIDE).contains(&width) {
            return None;
        }
        let stride = width + ending.length;
        let height = (1..=Tile::SIDE).find(|y| rows[y * stride] == ending.bytes as u8)?;
        let (columns, sides) = (u16::MAX >> (Tile::SIDE - width), 1 | 1 << (width - 1));
        let pairs = |between: u16| {
            let last = height as u16 - 1;
            let row = |y: u16| {
                if y == 0 || y == last {
                    columns
                } else if y < last {
                    between
                } else {
                    0
                }
            };
            let rows: [u16; Tile::SIDE] = std::array::from_fn(|y| row(y as u16).to_le());
            bytemuck::cast::<_, [u32; PAIRS]>(rows).map(u32::from_le)
        };
        let (inside, rim) = (pairs(columns), pairs(sides));
        Some(Self { width, height, stride, ending, inside, rim })
    }

    /// False unless the rows have this shape and are all cells, with a closed rim, one start and one
    /// goal.
    #[inline(always)]
    fn read(
        &self,
        classifier: impl Classifier,
        alphabet: &Alphabet,
        rows: &[u8; WINDOW],
        (grid, marks): &mut SmallLevel,
    ) -> bool {
        // Saying again what is known spares every test of bounds.
        let (width, stride) = (self.width.min(Tile::SIDE), self.stride.min(LINE));
        let after = &rows[self.height.min(Tile::SIDE) * stride..];
        // Words further down may say where its start and goal are.
        if after[self.ending.length.min(2)].is_ascii_alphabetic() {
            return false;
        }
        *grid = SmallGrid { width: width as u8, height: self.height as u8, ..SmallGrid::default() };
        let (mut endings, mut gaps, mut count) = (self.ending.difference(after), 0, 0);
        // The last two pairs with something unusual, each as its number and then those cells.
        let (mut earlier, mut later) = (0, 0);
        for pair in 0..self.height.div_ceil(2).min(PAIRS) {
            let upper = &rows[2 * pair * stride..];
            let lower = if 2 * pair + 1 < self.height { &upper[stride..] } else { upper };
            endings |=
                self.ending.difference(&upper[width..]) | self.ending.difference(&lower[width..]);
            let cells = |row: &[u8]| *row.first_chunk::<16>().expect("inside the window");
            let found = classifier
                .classify(&alphabet.tables, &bytemuck::cast([cells(upper), cells(lower)]));
            for (plane, cells) in grid.planes.iter_mut().zip(found.planes) {
                let both: [u16; 2] = bytemuck::cast((cells & self.inside[pair]).to_le());
                plane.0[2 * pair..][..2].copy_from_slice(&both.map(u16::from_le));
            }
            gaps |= self.rim[pair] & !found.planes[0];
            let unusual = found.unusual & self.inside[pair];
            count += unusual.count_ones();
            earlier = select_unpredictable(unusual != 0, later, earlier);
            later =
                select_unpredictable(unusual != 0, (pair as u64) << 32 | u64::from(unusual), later);
        }
        if !self.ending.allows(endings) || gaps != 0 || count != 2 {
            return false;
        }
        let earlier = select_unpredictable(earlier == 0, later, earlier);
        let cell = |pair: u64, bit: u32| Cell::new(bit % 16, 2 * (pair >> 32) as u32 + bit / 16);
        let one = cell(earlier, earlier.trailing_zeros());
        let other = cell(later, (later as u32 | 1).ilog2());
        let mark = |cell: Cell| alphabet.byte(rows[cell.index(stride)])?.mark;
        let (Some(one_mark), Some(other_mark)) = (mark(one), mark(other)) else { return false };
        (marks[one_mark as usize], marks[other_mark as usize]) = (one, other);
        one_mark != other_mark
    }
}
