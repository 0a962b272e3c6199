//! A course with few obstacles, as a sorted list of them for each row and each column.

use super::{Axis, Layout, Slider, Spot};
use kletka_core::grid::{Cell, Planes};
use kletka_search::{Limit, Meter};

/// With fewer cells than this to each obstacle, the lists would be larger than the planes.
const CELLS_PER_OBSTACLE: usize = 32;

/// A line with no more obstacles than this is searched all at once, with no load waiting for another.
const GLANCE: usize = 32;

pub(super) struct Lists {
    layout: Layout,
    rows: Lines,
    columns: Lines,
}

struct Lines {
    /// Where each line's obstacles start, and last where they all end.
    starts: Vec<u32>,
    /// `place on the line << 1 | whether it is a wall`, and then room for a glance.
    obstacles: Vec<u32>,
}

impl Lists {
    /// `None` if the obstacles are too many.
    #[inline(always)]
    pub(super) fn new(planes: &Planes, meter: &mut Meter) -> Result<Option<Self>, Limit> {
        let (width, height) = planes.size();
        let mut count = 0;
        for y in 0..height {
            for [barriers, soft] in planes.words_of(y) {
                count += (barriers | soft).count_ones();
            }
            if count as usize > width * height / CELLS_PER_OBSTACLE {
                return Ok(None);
            }
        }
        let mut lines = |lines: usize| {
            Ok(Lines {
                starts: meter.zeros(lines + 2)?,
                obstacles: meter.zeros(count as usize + GLANCE)?,
            })
        };
        let (mut rows, mut columns) = (lines(height)?, lines(width)?);
        let (mut filled, mut occupied) = (0, vec![0; planes.words()]);
        for y in 0..height {
            // Most words are empty, and a branch on each would be guessed wrong too often.
            let mut kept = 0;
            for (word, [barriers, soft]) in planes.words_of(y).enumerate() {
                occupied[kept] = word;
                kept += usize::from(barriers | soft != 0);
            }
            for &word in &occupied[..kept] {
                let [barriers, soft] = planes.word(word, y);
                let mut rest = barriers | soft;
                while rest != 0 {
                    let (bit, x) =
                        (rest.trailing_zeros(), 64 * word + rest.trailing_zeros() as usize);
                    rows.obstacles[filled] = (x as u32) << 1 | (!soft >> bit & 1) as u32;
                    columns.starts[x + 2] += 1;
                    (filled, rest) = (filled + 1, rest & (rest - 1));
                }
            }
            rows.starts[y + 1] = filled as u32;
        }

        // A counting sort, in which each column's start moves on to be the next one's.
        for x in 0..width {
            columns.starts[x + 2] += columns.starts[x + 1];
        }
        for y in 0..height {
            for &obstacle in rows.line(y) {
                let next = &mut columns.starts[obstacle as usize / 2 + 1];
                columns.obstacles[*next as usize] = (y as u32) << 1 | obstacle & 1;
                *next += 1;
            }
        }
        Ok(Some(Self { layout: Layout::of(planes), rows, columns }))
    }
}

impl Lines {
    #[inline(always)]
    fn line(&self, line: usize) -> &[u32] {
        &self.obstacles[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    /// The nearest obstacles before and after place `at` of a line, and whether one is there.
    #[inline(always)]
    fn obstacles_around(&self, at: u32, line: u32) -> ([u32; 2], bool) {
        let (start, line) = (self.starts[line as usize] as usize, self.line(line as usize));
        let next = match self.obstacles[start..].first_chunk::<GLANCE>() {
            Some(window) if line.len() <= GLANCE => {
                let is_before = |(place, &obstacle): (u32, _)| {
                    (place < line.len() as u32) & (obstacle < at << 1)
                };
                (0..).zip(window).map(|it| u32::from(is_before(it))).sum::<u32>() as usize
            }
            _ => line.partition_point(|&obstacle| obstacle < at << 1),
        };
        let is_on_sand = line[next] == at << 1;
        ([line[next - 1], line[next + usize::from(is_on_sand)]], is_on_sand)
    }
}

impl Slider for Lists {
    const REACHES_FAR: bool = true;

    #[inline(always)]
    fn look(&self, ball: Spot, axis: Axis) -> ([Spot; 2], bool) {
        let Cell { x, y } = self.layout.cell(ball);
        let ([behind, ahead], is_on_sand) = match axis {
            Axis::Vertical => self.columns.obstacles_around(y, x),
            Axis::Horizontal => self.rows.obstacles_around(x, y),
        };
        let spot = |place: u32| {
            self.layout.spot(if axis == Axis::Vertical {
                Cell::new(x, place)
            } else {
                Cell::new(place, y)
            })
        };
        ([spot(behind / 2 + behind % 2), spot(ahead / 2 - ahead % 2)], is_on_sand)
    }
}
