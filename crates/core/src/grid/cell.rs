//! Positions and directions on a grid.

use std::fmt;

/// A place on a grid, counted from 0 at the top left. It prints as `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The place of a goal that a level does not have.
    pub const NOWHERE: Self = Self::new(u32::MAX, u32::MAX);

    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The neighbour in a direction, if it lies on a grid of this size.
    ///
    /// ```
    /// use kletka_core::grid::{Cell, Dir};
    ///
    /// assert_eq!(Cell::new(0, 0).step(Dir::Down, 8, 8), Some(Cell::new(0, 1)));
    /// assert_eq!(Cell::new(0, 0).step(Dir::Up, 8, 8), None);
    /// ```
    #[inline]
    pub fn step(self, dir: Dir, width: usize, height: usize) -> Option<Self> {
        let (dx, dy) = dir.delta();
        let next = Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?);
        ((next.x as usize) < width && (next.y as usize) < height).then_some(next)
    }

    /// The cells of a grid of this width and height, row by row.
    pub fn all((width, height): (usize, usize)) -> impl Iterator<Item = Self> + Clone {
        (0..height as u32).flat_map(move |y| (0..width as u32).map(move |x| Self::new(x, y)))
    }

    /// Its place among [`all`](Self::all) the cells of a grid of this width.
    #[inline(always)]
    pub fn index(self, width: usize) -> usize {
        self.y as usize * width + self.x as usize
    }

    /// The direction in which `other` lies, if it is another cell of this row or column.
    pub fn toward(self, other: Self) -> Option<Dir> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (other.x.cmp(&self.x), other.y.cmp(&self.y)) {
            (Equal, Less) => Some(Dir::Up),
            (Equal, Greater) => Some(Dir::Down),
            (Less, Equal) => Some(Dir::Left),
            (Greater, Equal) => Some(Dir::Right),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A direction on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Dir {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Dir {
    /// All four, in the order that `dir as usize` numbers them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// What one step adds to the column and to the row.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// What one step adds to an index into rows of `stride` cells.
    #[inline]
    pub const fn offset(self, stride: usize) -> isize {
        let (dx, dy) = self.delta();
        dx as isize + dy as isize * stride as isize
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["up", "down", "left", "right"][*self as usize])
    }
}
