//! A breadth-first wave over the open cells of a grid, 8×8 cells to a word.
//!
//! The wave keeps no parents. With one source, neighbours differ in depth by exactly one, so one bit a
//! cell, `depth / 2 % 2`, tells the shallower neighbour from the deeper.

use crate::grid::{Cell, Dir, Planes, transpose_bytes};
use kletka_search::{Limit, Meter};

/// The cells of a tile's first column. A row is a byte.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// Plane 0 of the grid holds its walls, and plane 1 marks cells of interest.
pub struct Flood<'a> {
    planes: &'a Planes,
    /// Tiles in a row. A ring of tiles with no open cell lies around the grid.
    stride: usize,
    /// For each tile, the open cells not yet reached.
    dry: Vec<u64>,
    marked: Vec<u64>,
    /// Cells whose depth is 2 or 3 more than a multiple of 4.
    phase: Vec<u64>,
    /// Cells that the front has touched, and the tiles that they lie in.
    touched: Vec<u64>,
    queue: Vec<u32>,
    queued: usize,
    /// The newest layer: tiles and their cells.
    front: Vec<(u32, u64)>,
    layers: u64,
    reached: u64,
}

/// Cells one step from `cells` within their tile.
#[inline(always)]
fn spread(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !LAST_COLUMN) << 1 | (cells & !FIRST_COLUMN) >> 1
}

/// Cells one step from `cells` in the tiles above, below, left and right.
#[inline(always)]
fn spills(cells: u64, tile: usize, stride: usize) -> [(usize, u64); 4] {
    [
        (tile - stride, cells << 56),
        (tile + stride, cells >> 56),
        (tile - 1, (cells & FIRST_COLUMN) << 7),
        (tile + 1, (cells & LAST_COLUMN) >> 7),
    ]
}

impl<'a> Flood<'a> {
    /// A wave that will start from `source`, or else from every marked cell.
    pub fn new(planes: &'a Planes, source: Option<Cell>, meter: &mut Meter) -> Result<Self, Limit> {
        // Twice an odd number, so that a diagonal of tiles spreads over the cache sets.
        let stride = 8 * planes.words() + 2;
        let tiles = stride * (planes.height().div_ceil(8) + 2);
        let [dry, marked, phase, touched] = [(); 4].map(|()| meter.zeros(tiles));
        let (dry, marked, phase, touched) = (dry?, marked?, phase?, touched?);
        let (queue, front) = Default::default();
        let mut flood = Self {
            planes,
            stride,
            dry,
            marked,
            phase,
            touched,
            queue,
            queued: 0,
            front,
            layers: 0,
            reached: 0,
        };
        flood.cut_tiles();
        let sources = match source.map(|cell| flood.locate(cell)) {
            Some(one) => &mut std::iter::once(one) as &mut dyn Iterator<Item = (usize, u64)>,
            None => &mut flood.marked.iter().copied().enumerate().filter(|&(_, cells)| cells != 0),
        };
        for (tile, cells) in sources {
            meter.reserve(&mut flood.queue, 1)?;
            flood.queue.push(tile as u32);
            flood.touched[tile] = cells;
        }
        flood.queued = flood.queue.len();
        Ok(flood)
    }

    fn cut_tiles(&mut self) {
        let planes = self.planes;
        for top in (0..planes.height()).step_by(8) {
            for word in 0..planes.words() {
                let (mut open, mut marked) = ([0; 8], [0; 8]);
                for (row, y) in (top..planes.height().min(top + 8)).enumerate() {
                    let [walls, marks] = planes.word(word, y);
                    (open[row], marked[row]) = (!walls & planes.columns_in(word), marks);
                }
                let first = (top / 8 + 1) * self.stride + 1 + 8 * word;
                self.dry[first..][..8].copy_from_slice(&transpose_bytes(open));
                // Marks are few, and pages that are never written cost nothing.
                if marked != [0; 8] {
                    self.marked[first..][..8].copy_from_slice(&transpose_bytes(marked));
                }
            }
        }
    }

    #[inline]
    fn locate(&self, Cell { x, y }: Cell) -> (usize, u64) {
        ((y as usize / 8 + 1) * self.stride + x as usize / 8 + 1, 1 << (y % 8 * 8 + x % 8))
    }

    /// The depth of the newest layer. The sources are at depth 0.
    pub fn depth(&self) -> u64 {
        self.layers - 1
    }

    /// How many cells the layers so far hold.
    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// Whether a cell is in one of the layers so far.
    #[inline]
    pub fn has_reached(&self, cell: Cell) -> bool {
        let (tile, bit) = self.locate(cell);
        self.dry[tile] & bit == 0 && self.planes.get(cell) & 1 == 0
    }

    /// Reaches the next layer, and says whether there was one.
    #[inline(always)]
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Limit> {
        meter.proceed(self.queued as u64)?;
        meter.lengthen(&mut self.front, self.queued)?;
        let (dry, touched, front) = (&mut self.dry[..], &mut self.touched[..], &mut self.front[..]);
        let mut wet = 0;
        for &tile in &self.queue[..self.queued] {
            let cells = std::mem::take(&mut touched[tile as usize]) & dry[tile as usize];
            dry[tile as usize] ^= cells;
            self.reached += u64::from(cells.count_ones());
            front[wet] = (tile, cells);
            wet += usize::from(cells != 0);
        }
        self.front.truncate(wet);
        if self.layers & 2 != 0 {
            for &(tile, cells) in &self.front {
                self.phase[tile as usize] |= cells;
            }
        }

        meter.lengthen(&mut self.queue, 5 * wet)?;
        let (queue, mut queued) = (&mut self.queue[..], 0);
        for &(tile, cells) in &self.front {
            let [a, b, c, d] = spills(cells, tile as usize, self.stride);
            for (tile, cells) in [(tile as usize, spread(cells)), a, b, c, d] {
                let before = touched[tile];
                touched[tile] = before | cells;
                queue[queued] = tile as u32;
                queued += usize::from((before == 0) & (cells != 0));
            }
        }
        self.queued = queued;
        self.layers += u64::from(wet > 0);
        Ok(wet > 0)
    }

    /// The first marked cell of the newest layer in reading order, and the layer's size.
    #[inline(always)]
    pub fn marked_in_front(&self) -> Option<(Cell, u64)> {
        let marked = self.front.iter().filter_map(|&(tile, cells)| {
            let found = cells & self.marked[tile as usize];
            (found != 0).then(|| {
                let (row, column, bit) =
                    (tile / self.stride as u32, tile % self.stride as u32, found.trailing_zeros());
                Cell::new((column - 1) * 8 + bit % 8, (row - 1) * 8 + bit / 8)
            })
        });
        let first = marked.min_by_key(|cell| (cell.y, cell.x))?;
        Some((first, self.front.iter().map(|(_, cells)| u64::from(cells.count_ones())).sum()))
    }

    /// A shortest way from a cell at this depth to the source, of which there must be just one.
    pub fn way_back(&self, from: Cell, depth: u64, meter: &mut Meter) -> Result<Vec<Dir>, Limit> {
        let (mut moves, mut at) = (Vec::new(), from);
        meter.reserve(&mut moves, depth as usize)?;
        for depth in (0..depth).rev() {
            let shallower = |dir| {
                let cell = self.planes.step(at, dir)?;
                let (tile, bit) = self.locate(cell);
                (self.has_reached(cell) && (self.phase[tile] & bit != 0) == (depth & 2 != 0))
                    .then_some((dir, cell))
            };
            let (dir, cell) =
                Dir::ALL.into_iter().find_map(shallower).expect("the wave came from a neighbour");
            moves.push(dir);
            at = cell;
        }
        Ok(moves)
    }

    /// Drops the wave, and returns its tables to the budget.
    pub fn release(self, meter: &mut Meter) {
        for table in [self.dry, self.marked, self.phase, self.touched] {
            meter.release(table);
        }
    }

    /// Whether the wave would ever reach a cell. With no depths to keep, each tile is filled
    /// to its edges at once, which is many times faster than going on layer by layer.
    pub fn would_reach(mut self, cell: Cell, meter: &mut Meter) -> Result<bool, Limit> {
        let (goal, goal_bit) = self.locate(cell);
        self.queue.truncate(self.queued);
        while self.dry[goal] & goal_bit != 0 {
            let Some(tile) = self.queue.pop().map(|tile| tile as usize) else { return Ok(false) };
            meter.proceed(1)?;
            let dry = self.dry[tile];
            let mut wet = std::mem::take(&mut self.touched[tile]) & dry;
            if wet == 0 {
                continue;
            }
            loop {
                let once = (wet | spread(wet)) & dry;
                let twice = (once | spread(once)) & dry;
                wet = (twice | spread(twice)) & dry;
                if wet == twice {
                    break;
                }
            }
            self.dry[tile] ^= wet;
            meter.reserve(&mut self.queue, 4)?;
            for (tile, cells) in spills(wet, tile, self.stride) {
                let cells = cells & self.dry[tile];
                if cells != 0 {
                    self.queue.extend((self.touched[tile] == 0).then_some(tile as u32));
                    self.touched[tile] |= cells;
                }
            }
        }
        Ok(true)
    }
}
