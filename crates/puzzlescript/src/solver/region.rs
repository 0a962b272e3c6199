//! Sets of a level's cells. The solver numbers cells column by column, the order of movement.

use std::ops::{BitAnd, BitOr};

use kletka_core::grid::{Cell, Dir};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region(Vec<u64>);

impl Region {
    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    /// Whether it has every cell that two others share.
    pub(super) fn covers_both(&self, one: &Self, other: &Self) -> bool {
        self.0.iter().zip(one.0.iter().zip(&other.0)).all(|(own, (a, b))| a & b & !own == 0)
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Adds the cells of another, and says whether any was new.
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        let mut new = 0;
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            new |= other & !*word;
            *word |= other;
        }
        new != 0
    }

    pub(super) fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
        self
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| Ones(word).map(move |bit| 64 * at + bit))
    }

    /// Adds to the number of each cell. Those that leave its words are lost.
    fn shifted(mut self, by: isize) -> Self {
        let (whole, bits) = ((by.unsigned_abs() / 64).min(self.0.len()), by.unsigned_abs() % 64);
        // Two shifts make each carry, since one of 64 would overflow.
        let mut carry = 0;
        if by > 0 {
            if whole > 0 {
                self.0.rotate_right(whole);
                self.0[..whole].fill(0);
            }
            for word in &mut self.0 {
                (*word, carry) = (*word << bits | carry, *word >> 1 >> (63 - bits));
            }
        } else {
            if whole > 0 {
                self.0[..whole].fill(0);
                self.0.rotate_left(whole);
            }
            for word in self.0.iter_mut().rev() {
                (*word, carry) = (*word >> bits | carry, *word << 1 << (63 - bits));
            }
        }
        self
    }
}

impl BitAnd<&Region> for Region {
    type Output = Self;

    fn bitand(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self
    }
}

impl BitOr<&Region> for Region {
    type Output = Self;

    fn bitor(mut self, other: &Self) -> Self {
        self.absorb(other);
        self
    }
}

/// The places of a word's set bits, from the lowest.
pub(super) struct Ones(pub(super) u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(bit)
    }
}

/// The shape of a level.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
    /// For each direction, the cells that have a neighbour there.
    inner: Vec<Region>,
}

impl Shape {
    pub(super) fn new((width, height): (usize, usize)) -> Self {
        let mut shape = Self { width, height, inner: Vec::new() };
        for dir in Dir::ALL {
            shape.inner.push(shape.region(|cell| shape.room(cell, dir) > 0));
        }
        shape
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> usize {
        self.width * self.height
    }

    pub(super) fn place(&self, cell: usize) -> Cell {
        Cell::new((cell / self.height) as u32, (cell % self.height) as u32)
    }

    /// A cell's number if they were counted row by row, as on a board.
    pub(super) fn by_rows(&self, cell: usize) -> usize {
        self.place(cell).index(self.width)
    }

    /// What a step adds to a cell's number.
    #[inline(always)]
    pub(super) fn stride(&self, dir: Dir) -> isize {
        let (dx, dy) = dir.delta();
        dx as isize * self.height as isize + dy as isize
    }

    #[inline(always)]
    pub(super) fn neighbour(&self, cell: usize, dir: Dir) -> Option<usize> {
        self.inner[dir as usize].has(cell).then(|| cell.wrapping_add_signed(self.stride(dir)))
    }

    /// How many cells lie beyond one in a direction.
    #[inline(always)]
    pub(super) fn room(&self, cell: usize, dir: Dir) -> usize {
        match dir {
            Dir::Up => cell % self.height,
            Dir::Down => self.height - 1 - cell % self.height,
            Dir::Left => cell / self.height,
            Dir::Right => self.width - 1 - cell / self.height,
        }
    }

    pub(super) fn nothing(&self) -> Region {
        Region(vec![0; self.cells().div_ceil(64)])
    }

    pub(super) fn region(&self, holds: impl Fn(usize) -> bool) -> Region {
        let mut region = self.nothing();
        (0..self.cells()).filter(|&cell| holds(cell)).for_each(|cell| region.insert(cell));
        region
    }

    /// Every cell moved one step. Those that leave the level are lost.
    pub(super) fn step(&self, region: &Region, dir: Dir) -> Region {
        (region.clone() & &self.inner[dir as usize]).shifted(self.stride(dir))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_moves_each_cell_to_its_neighbour() {
        let mut rng = fastrand::Rng::with_seed(1);
        for height in [1, 2, 7, 63, 64, 65, 128, 150] {
            for (width, dir) in (1..5).flat_map(|width| Dir::ALL.map(|dir| (width, dir))) {
                let shape = Shape::new((width, height));
                let cells = Vec::from_iter((0..shape.cells()).filter(|_| rng.bool()));
                let stepped = shape.step(&shape.region(|cell| cells.contains(&cell)), dir);
                assert!(
                    stepped.cells().eq(cells.iter().filter_map(|&it| shape.neighbour(it, dir)))
                );
            }
        }
    }
}
