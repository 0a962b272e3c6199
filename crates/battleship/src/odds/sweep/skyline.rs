//! The front of a sweep over the board, and the steps that move it.
//!
//! Cells are decided in reading order: each is left empty, or starts a ship. All that the rest
//! of the board needs to know of the past is, for each column, the first row that is still
//! free, since what a ship bars below the front always hangs from it without a gap.

use std::hash::BuildHasher;

use bytemuck::Zeroable;

use crate::odds::candidates::Candidates;
use kletka_core::grid::Cell;

const COLUMNS: usize = 32;

/// For each column, the first row that is free. Columns past the board are full.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub(super) struct Skyline([u8; COLUMNS]);

impl Skyline {
    #[inline(always)]
    pub(super) fn hash(&self) -> usize {
        let [low, high]: [u128; 2] = bytemuck::cast(self.0);
        // Rows seldom need more than four bits.
        foldhash::quality::FixedState::default().hash_one(low ^ high.rotate_left(4)) as usize
    }

    #[inline(always)]
    pub(super) fn raised(self, shadow: &Self) -> Self {
        Self(std::array::from_fn(|x| self.0[x].max(shadow.0[x])))
    }

    /// Whether no column passes the same column of `ceiling`.
    #[inline(always)]
    pub(super) fn is_under(self, ceiling: &Self) -> bool {
        self.raised(ceiling) == *ceiling
    }
}

/// One way to decide a cell.
pub(super) struct Step {
    /// The ship that starts there, if any.
    pub(super) placement: Option<usize>,
    /// The highest skyline that has room for it.
    pub(super) ceiling: Skyline,
    /// The lowest skyline after it.
    pub(super) shadow: Skyline,
}

/// The board as the sweep sees it: turned if need be, so that the front is its shorter side.
pub(super) struct Front {
    width: usize,
    height: usize,
    pub(super) start: Skyline,
    /// The steps of all cells, cell by cell.
    pub(super) steps: Vec<Step>,
    /// Where each cell's steps start, and last where they all end.
    first_step: Vec<usize>,
}

impl Front {
    pub(super) fn new(candidates: &Candidates, is_used: impl Fn(usize) -> bool) -> Self {
        let rules = candidates.rules;
        let (width, height) =
            (rules.width().min(rules.height()), rules.width().max(rules.height()));
        let turned = width != rules.width();
        let turn = |cell: Cell| if turned { Cell::new(cell.y, cell.x) } else { cell };
        let through = |cell: Cell| &candidates.through[rules.index(turn(cell))];
        // Passing over cells that no ship can cover makes skylines equal that differ only there.
        let next_live = |x: u32, from: u32| {
            let live = (from..height as u32).find(|&y| !through(Cell::new(x, y)).is_empty());
            live.unwrap_or(height as u32) as u8
        };
        let shadow = |barred: &mut dyn Iterator<Item = Cell>| {
            let mut rows = [0; COLUMNS];
            for cell in barred {
                rows[cell.x as usize] = rows[cell.x as usize].max(next_live(cell.x, cell.y + 1));
            }
            Skyline(rows)
        };

        let (mut steps, mut first_step) = (Vec::new(), vec![0]);
        let open_sky = Skyline([u8::MAX; COLUMNS]);
        for index in 0..width * height {
            let cell = Cell::new((index % width) as u32, (index / width) as u32);
            if !candidates.wounds.contains(&turn(cell)) {
                let shadow = shadow(&mut [cell].into_iter());
                steps.push(Step { placement: None, ceiling: open_sky, shadow });
            }
            for &placement in through(cell) {
                let ship = candidates.placements[placement];
                if turn(ship.ends()[0]) == cell && is_used(placement) {
                    let mut ceiling = open_sky;
                    ship.cells().for_each(|own| ceiling.0[turn(own).x as usize] = cell.y as u8);
                    let barred = ship.barred(rules.touch()).filter(|&cell| rules.contains(cell));
                    steps.push(Step {
                        placement: Some(placement),
                        ceiling,
                        shadow: shadow(&mut barred.map(turn)),
                    });
                }
            }
            first_step.push(steps.len());
        }
        let start =
            std::array::from_fn(|x| if x < width { next_live(x as u32, 0) } else { height as u8 });
        Self { width, height, start: Skyline(start), steps, first_step }
    }

    pub(super) fn cells(&self) -> usize {
        self.width * self.height
    }

    /// The numbers of one cell's steps.
    pub(super) fn steps_at(&self, cell: usize) -> std::ops::Range<usize> {
        self.first_step[cell]..self.first_step[cell + 1]
    }

    /// The first cell that a skyline leaves free; [`cells`](Self::cells) if there is none.
    #[inline(always)]
    pub(super) fn next_cell(&self, skyline: &Skyline) -> usize {
        // Columns count from 1, since a 0 would make the compiler treat the first lane apart.
        let places: [u16; COLUMNS] =
            std::array::from_fn(|x| u16::from(skyline.0[x]) << 8 | (x as u16 + 1));
        let [y, x] = places.into_iter().fold(u16::MAX, u16::min).to_be_bytes();
        usize::from(y) * self.width + usize::from(x) - 1
    }
}
