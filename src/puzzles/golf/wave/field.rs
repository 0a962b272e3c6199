//! A course cut into tiles, and one layer of the search across it.

use bytemuck::{Pod, Zeroable};

use crate::grid::{Cell, Dir, Tile};
use crate::puzzles::golf::Rink;
use crate::puzzles::golf::tile::Cells;
use crate::search::{Limit, Meter};

const SIDE: usize = Tile::SIDE;

/// All that is known of one tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Patch {
    walls: Tile,
    /// Sand, water and the hole.
    soft: Tile,
    /// Walls and water start out as seen, so a stroke into water is dropped like any repeat.
    seen: Tile,
    /// Cells first reached in the layer being built.
    next: Tile,
}

/// Some balls, and the index of the tile that they are in.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Balls {
    pub(super) cells: Tile,
    pub(super) tile: u32,
}

/// A list that is written past its end and then perhaps lengthened, in place of a branch.
#[derive(Default)]
struct List<T> {
    items: Vec<T>,
    len: usize,
}

pub(super) struct Field<C> {
    none: C,
    /// Row by row, with an empty row above and below, so that every tile has four neighbours.
    patches: Vec<Patch>,
    stride: usize,
    front: Vec<Balls>,
    /// The tiles whose `next` is not empty.
    reached: List<u32>,
    /// For each direction, balls that have just entered a tile.
    in_flight: [Vec<Balls>; 4],
}

impl<C: Cells> Field<C> {
    #[inline(always)]
    pub(super) fn new(none: C, rink: Rink, meter: &mut Meter) -> Result<Self, Limit> {
        let planes = rink.planes;
        let stride = planes.width().div_ceil(SIDE) | 1;
        let mut patches: Vec<Patch> = meter.zeros(stride * (planes.height().div_ceil(SIDE) + 2))?;
        for (top, patches) in
            (0..planes.height()).step_by(SIDE).zip(patches.chunks_mut(stride).skip(1))
        {
            for (word, patches) in patches.chunks_mut(4).enumerate().take(planes.words()) {
                // Sixteen rows of 64 columns make four tiles.
                let mut block = [[0; SIDE]; 2];
                for (row, y) in (top..planes.height()).take(SIDE).enumerate() {
                    [block[0][row], block[1][row]] = planes.word(word, y);
                }
                for (quarter, patch) in patches.iter_mut().enumerate() {
                    let cut =
                        |rows: &[u64; SIDE]| Tile(rows.map(|row| (row >> (SIDE * quarter)) as u16));
                    (patch.seen, patch.soft) = (cut(&block[0]), cut(&block[1]));
                    patch.walls = (none.load(patch.seen) & !none.load(patch.soft)).store();
                }
            }
        }
        let (front, reached, in_flight) = Default::default();
        let mut field = Self { none, patches, stride, front, reached, in_flight };
        let tile = field.tile_of(rink.ball);
        field.patches[tile].seen.flip(rink.ball);
        field.patches[tile].next.flip(rink.ball);
        field.reached = List { items: vec![tile as u32], len: 1 };
        Ok(field)
    }

    #[inline(always)]
    pub(super) fn tile_of(&self, cell: Cell) -> usize {
        (cell.y as usize / SIDE + 1) * self.stride + cell.x as usize / SIDE
    }

    #[inline(always)]
    pub(super) fn has_seen(&self, cell: Cell) -> bool {
        self.patches[self.tile_of(cell)].seen.has(cell)
    }

    /// Takes a cell out of those seen, and says whether it was among them.
    pub(super) fn forget(&mut self, cell: Cell) -> bool {
        let (tile, seen) = (self.tile_of(cell), self.has_seen(cell));
        if seen {
            self.patches[tile].seen.flip(cell);
        }
        seen
    }

    /// Those of some balls that have been forgotten.
    pub(super) fn forgotten(&self, balls: &Balls) -> Tile {
        let seen = &self.patches[balls.tile as usize].seen;
        Tile(std::array::from_fn(|row| balls.cells.0[row] & !seen.0[row]))
    }

    #[inline(always)]
    pub(super) fn front(&self) -> &[Balls] {
        &self.front
    }

    /// Makes the cells reached in the last layer the front, and counts them.
    #[inline(always)]
    pub(super) fn take_front(&mut self, meter: &mut Meter) -> Result<u64, Limit> {
        let mut count = 0;
        meter.lengthen(&mut self.front, self.reached.len)?;
        self.front.truncate(std::mem::take(&mut self.reached.len));
        for (balls, &tile) in self.front.iter_mut().zip(&self.reached.items) {
            let next = &mut self.patches[tile as usize].next;
            count += next.count();
            *balls = Balls { cells: std::mem::take(next), tile };
        }
        Ok(count)
    }

    /// Strikes every ball of the front in every direction.
    #[inline(always)]
    pub(super) fn strike_front(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let tiles = self.front.len();
        meter.proceed(4 * tiles as u64)?;
        meter.lengthen(&mut self.reached.items, tiles + 1)?;
        for queue in &mut self.in_flight {
            meter.lengthen(queue, tiles)?;
        }
        let mut ground = Ground {
            none: self.none,
            patches: &mut self.patches,
            stride: self.stride,
            reached: &mut self.reached.items,
            count: 0,
        };
        let [up, down, left, right] = &mut self.in_flight;
        let [mut up, mut down, mut left, mut right] =
            [Queue::new(up), Queue::new(down), Queue::new(left), Queue::new(right)];
        for balls in &self.front {
            let resting = ground.strike(balls, Dir::Up, &mut up)
                | ground.strike(balls, Dir::Down, &mut down)
                | ground.strike(balls, Dir::Left, &mut left)
                | ground.strike(balls, Dir::Right, &mut right);
            ground.land(resting, balls.tile);
        }
        ground.drain(Dir::Up, up, meter)?;
        ground.drain(Dir::Down, down, meter)?;
        ground.drain(Dir::Left, left, meter)?;
        ground.drain(Dir::Right, right, meter)?;
        self.reached.len = ground.count;
        Ok(())
    }
}

/// Balls in flight in one direction.
struct Queue<'a> {
    items: &'a mut [Balls],
    len: usize,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    fn new(items: &'a mut [Balls]) -> Self {
        Self { items, len: 0 }
    }

    #[inline(always)]
    fn push_unless_empty(&mut self, cells: impl Cells, tile: usize) {
        self.items[self.len] = Balls { cells: cells.store(), tile: tile as u32 };
        self.len += usize::from(!cells.is_empty());
    }
}

/// The parts of a field that a layer writes to, borrowed so that they can stay in registers.
struct Ground<'a, C> {
    none: C,
    patches: &'a mut [Patch],
    stride: usize,
    reached: &'a mut Vec<u32>,
    count: usize,
}

impl<C: Cells> Ground<'_, C> {
    /// A tile's cells with a wall next in this direction, its soft cells, and its neighbour.
    #[inline(always)]
    fn look(&self, tile: u32, dir: Dir) -> (C, C, usize) {
        let beyond = (tile as usize).wrapping_add_signed(dir.offset(self.stride));
        let (patch, back) = (&self.patches[tile as usize], dir.opposite());
        let walls_beyond = self.none.load(self.patches[beyond].walls).spill(back);
        (
            self.none.load(patch.walls).shift(back, 1) | walls_beyond,
            self.none.load(patch.soft),
            beyond,
        )
    }

    /// Returns the balls that come to rest in their own tile, and queues the others.
    #[inline(always)]
    fn strike(&self, balls: &Balls, dir: Dir, queue: &mut Queue) -> C {
        let (blocked, soft, beyond) = self.look(balls.tile, dir);
        let (resting, going_on) = self.none.load(balls.cells).strike(dir, blocked, soft);
        queue.push_unless_empty(going_on, beyond);
        resting
    }

    /// Slides queued balls a tile at a time until all are at rest.
    #[inline(always)]
    fn drain(&mut self, dir: Dir, mut queue: Queue, meter: &mut Meter) -> Result<(), Limit> {
        while queue.len > 0 {
            let flying = std::mem::take(&mut queue.len);
            meter.proceed(flying as u64)?;
            meter.lengthen(self.reached, self.count + flying + 1)?;
            for at in 0..flying {
                let Balls { cells, tile } = queue.items[at];
                let (blocked, soft, beyond) = self.look(tile, dir);
                let (resting, going_on) = self.none.load(cells).slide(dir, blocked | soft);
                queue.push_unless_empty(going_on, beyond);
                self.land(resting, tile);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn land(&mut self, resting: C, tile: u32) {
        let patch = &mut self.patches[tile as usize];
        let (seen, next) = (self.none.load(patch.seen), self.none.load(patch.next));
        let fresh = resting & !seen;
        (patch.seen, patch.next) = ((seen | fresh).store(), (next | fresh).store());
        self.reached[self.count] = tile;
        self.count += usize::from(next.is_empty() & !fresh.is_empty());
    }
}
