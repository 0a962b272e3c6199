//! The short way through a small level with a closed border and nothing around it.
//!
//! Such a level is solved in a hundred nanoseconds or so, and the general reader takes several
//! times that. This one takes it whole, with no allocation, or else leaves it untouched.

use bytemuck::{Pod, Zeroable};

use super::alphabet::Alphabet;
use super::classify::{Classifier, Portable};
use super::text::SLACK;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The most that is looked at: an empty line, the rows, and a load from the line after them.
const WINDOW: usize = 2 + (Tile::SIDE + 2) * (Tile::SIDE + 2);

/// Takes a small level and one empty line before it, if that is what comes next and an empty
/// line follows. Returns the grid with its start and goal.
#[inline(never)]
pub(super) fn take(text: &mut Text, alphabet: &Alphabet) -> Option<(SmallGrid, [Cell; 2])> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = kletka_search::cpu::avx2() {
        return kletka_search::cpu::with_avx2(
            simd,
            #[inline(always)]
            || take_with(simd, text, alphabet),
        );
    }
    take_with(Portable, text, alphabet)
}

#[inline(always)]
fn take_with(
    classifier: impl Classifier,
    text: &mut Text,
    alphabet: &Alphabet,
) -> Option<(SmallGrid, [Cell; 2])> {
    let window = text.buffered().first_chunk::<{ WINDOW + SLACK }>()?;
    match window {
        [b'\n', ..] => take_lines::<1>(classifier, text, alphabet),
        [b'\r', b'\n', ..] => take_lines::<2>(classifier, text, alphabet),
        _ => None,
    }
}

/// `ENDING` is the length of every line's ending: LF, or CRLF.
#[inline(always)]
fn take_lines<const ENDING: usize>(
    classifier: impl Classifier,
    text: &mut Text,
    alphabet: &Alphabet,
) -> Option<(SmallGrid, [Cell; 2])> {
    let rows = text.buffered()[ENDING..].first_chunk::<WINDOW>()?;
    let ending = &b"\r\n"[2 - ENDING..];
    // The first row is all barriers, so it ends at the first byte that is none.
    let first_row = classifier.classify(&alphabet.tables, rows.first_chunk()?);
    let width = first_row.planes[0].trailing_ones() as usize;
    if !(1..=Tile::SIDE).contains(&width) {
        return None;
    }
    let stride = width + ENDING;
    let ends_line = |at: usize| rows[at..][..ENDING] == *ending;
    let mut height = 0;
    while ends_line(height * stride + width) && rows[height * stride] != ending[0] {
        height += 1;
        if height > Tile::SIDE {
            return None;
        }
    }
    // Words further down may say where its start and goal are.
    if !ends_line(height * stride) || rows[height * stride + ENDING].is_ascii_alphabetic() {
        return None;
    }

    // Two rows at a time. Outside the grid, cells count as plain and empty.
    let columns = u16::MAX >> (Tile::SIDE - width);
    let [mut low, mut high, mut odd_ones] = [[0; Tile::SIDE / 2]; 3];
    let (mut pairs_with_marks, mut marks) = (0_u32, 0);
    for pair in 0..height.div_ceil(2).min(Tile::SIDE / 2) {
        let row = |y: usize| *rows[y * stride..].first_chunk::<16>().expect("inside the window");
        let found = classifier
            .classify(&alphabet.tables, &bytemuck::cast([row(2 * pair), row(2 * pair + 1)]));
        let inside = u32::from(columns) * if 2 * pair + 1 < height { 0x1_0001 } else { 1 };
        let unusual = found.unusual & inside;
        low[pair] = found.planes[0] & inside;
        high[pair] = found.planes[1] & inside;
        odd_ones[pair] = unusual;
        pairs_with_marks |= u32::from(unusual != 0) << pair;
        marks += unusual.count_ones();
    }
    let tile = |pairs: [u32; 8]| {
        Tile(bytemuck::cast(pairs.map(|pair| [pair as u16, (pair >> 16) as u16])))
    };
    let planes = [tile(low), tile(high)];

    let (barriers, sides) = (&planes[0].0, 1 | 1 << (width - 1));
    let closed_rows: u8 = barriers.iter().map(|&row| u8::from(row & sides == sides)).sum();
    if marks != 2 || usize::from(closed_rows) != height || barriers[height - 1] != columns {
        return None;
    }
    let (first, last) = (pairs_with_marks.trailing_zeros(), pairs_with_marks.ilog2());
    let cell = |pair: u32, bit: u32| Cell::new(bit % 16, 2 * pair + bit / 16);
    let cells = [
        cell(first, odd_ones[first as usize].trailing_zeros()),
        cell(last, odd_ones[last as usize].ilog2()),
    ];
    let symbol = |cell: Cell| rows[cell.y as usize * stride + cell.x as usize];
    let kinds = [alphabet.byte(symbol(cells[0]))?.mark?, alphabet.byte(symbol(cells[1]))?.mark?];
    if kinds[0] == kinds[1] {
        return None;
    }
    text.skip(1 + height, ENDING + height * stride);
    Some((
        SmallGrid { planes, width: width as u8, height: height as u8 },
        [cells[kinds[0] as usize], cells[kinds[1] as usize]],
    ))
}
