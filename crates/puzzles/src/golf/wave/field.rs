//! A course cut into tiles, and one layer of the search across it.

use bytemuck::{Pod, Zeroable};

use crate::golf::Rink;
use crate::golf::green::{every_way, union};
use crate::golf::tile::{Cells, Lines};
use kletka_core::grid::{Cell, Dir, Tile};
use kletka_search::{Limit, Meter, cpu};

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

/// Some balls that are about to slide into a tile.
#[derive(Clone, Copy, Zeroable)]
struct Flight {
    lines: Lines,
    tile: u32,
}

/// Patches for a course, starting on a cache line, so that no vector load straddles two.
pub(super) struct Patches(Vec<u8>);

impl Patches {
    const LINE: usize = 64;

    pub(super) fn new(rink: Rink, meter: &mut Meter) -> Result<Self, Limit> {
        let count = stride(rink) * (rink.planes.height().div_ceil(SIDE) + 2);
        meter.zeros(count * size_of::<Patch>() + Self::LINE - 1).map(Self)
    }

    fn aligned(&mut self) -> &mut [Patch] {
        let (lead, length) =
            (self.0.as_ptr().addr().wrapping_neg() % Self::LINE, self.0.len() + 1 - Self::LINE);
        bytemuck::cast_slice_mut(&mut self.0[lead..][..length])
    }
}

/// Patches in a row. Twice an odd number, so that the patches along a diagonal or a column,
/// as a front tends to lie, fall into different cache sets.
fn stride(rink: Rink) -> usize {
    (rink.planes.width().div_ceil(SIDE) + 1) / 4 * 4 + 2
}

pub(super) struct Field<'a, C> {
    none: C,
    /// Row by row, with an empty row above and below, so that every tile has four neighbours.
    patches: &'a mut [Patch],
    stride: usize,
    front: Vec<Balls>,
    /// The first `landings` are the tiles whose `next` has been begun.
    reached: Vec<u32>,
    landings: usize,
    /// For each direction, the balls that have gone on from their own tile into another.
    in_flight: [Vec<Flight>; 4],
}

impl<'a, C: Cells> Field<'a, C> {
    #[inline(always)]
    pub(super) fn new(none: C, rink: Rink, patches: &'a mut Patches) -> Self {
        let (planes, stride, patches) = (rink.planes, stride(rink), patches.aligned());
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
        let mut field = Self { none, patches, stride, front, reached, landings: 1, in_flight };
        let tile = field.tile_of(rink.ball);
        field.patches[tile].seen.flip(rink.ball);
        field.patches[tile].next.flip(rink.ball);
        field.reached.push(tile as u32);
        field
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
        let tiles = self.landings;
        meter.lengthen(&mut self.front, tiles)?;
        self.front.truncate(tiles);
        for (balls, &tile) in self.front.iter_mut().zip(&self.reached) {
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
        meter.lengthen(&mut self.reached, tiles)?;
        for flight in &mut self.in_flight {
            meter.lengthen(flight, tiles)?;
        }
        let mut ground = Ground { none: self.none, patches: self.patches, stride: self.stride };
        let [mut up, mut down, mut left, mut right] =
            self.in_flight.each_mut().map(|it| Compactor::new(it));
        let mut reached = Compactor::new(&mut self.reached);
        for &Balls { cells, tile } in &self.front {
            let (balls, blocked) =
                (self.none.load(cells), every_way!(dir => ground.blocked(tile, dir)));
            let soft = ground.soft(tile);
            let strokes = every_way!(dir => balls.strike(dir, blocked[dir as usize], soft));
            for (dir, flights) in
                Dir::ALL.into_iter().zip([&mut up, &mut down, &mut left, &mut right])
            {
                let lines = strokes[dir as usize].1;
                flights.keep_if(lines != 0, Flight { lines, tile: ground.beyond(tile, dir) });
            }
            ground.land(union(every_way!(dir => strokes[dir as usize].0)), tile, &mut reached);
        }
        let [up, down, left, right] = [up.kept, down.kept, left.kept, right.kept];
        self.landings = reached.kept;
        self.drain(Dir::Up, up, meter)?;
        self.drain(Dir::Down, down, meter)?;
        self.drain(Dir::Left, left, meter)?;
        self.drain(Dir::Right, right, meter)
    }

    /// Slides so many balls in flight a tile at a time, until all are at rest.
    #[inline(always)]
    fn drain(&mut self, dir: Dir, mut flying: usize, meter: &mut Meter) -> Result<(), Limit> {
        let mut ground = Ground { none: self.none, patches: self.patches, stride: self.stride };
        while flying > 0 {
            meter.proceed(flying as u64)?;
            meter.lengthen(&mut self.reached, self.landings + flying)?;
            let mut reached = Compactor::new(&mut self.reached[self.landings..]);
            let mut flight = Compactor::new(&mut self.in_flight[dir as usize][..flying]);
            for at in 0..flying {
                let Flight { lines, tile } = flight.items[at];
                let (resting, lines) =
                    (ground.blocked(tile, dir) | ground.soft(tile)).catch(lines, dir);
                flight.keep_if(lines != 0, Flight { lines, tile: ground.beyond(tile, dir) });
                ground.prefetch(ground.beyond(ground.beyond(tile, dir), dir));
                ground.land(resting, tile, &mut reached);
            }
            (flying, self.landings) = (flight.kept, self.landings + reached.kept);
        }
        Ok(())
    }
}

/// Fills a slice from its start, with no branch on what is kept.
struct Compactor<'a, T> {
    items: &'a mut [T],
    kept: usize,
}

impl<'a, T> Compactor<'a, T> {
    #[inline(always)]
    fn new(items: &'a mut [T]) -> Self {
        Self { items, kept: 0 }
    }

    #[inline(always)]
    fn keep_if(&mut self, is_kept: bool, item: T) {
        self.items[self.kept] = item;
        self.kept += usize::from(is_kept);
    }
}

/// The parts of a field that a layer writes to, borrowed so that they can stay in registers.
struct Ground<'a, C> {
    none: C,
    patches: &'a mut [Patch],
    stride: usize,
}

impl<C: Cells> Ground<'_, C> {
    #[inline(always)]
    fn beyond(&self, tile: u32, dir: Dir) -> u32 {
        tile.wrapping_add_signed(dir.offset(self.stride) as i32)
    }

    /// Starts to fetch both cache lines of a patch, which the front will come to in a few layers.
    #[inline(always)]
    fn prefetch(&self, tile: u32) {
        let tiles: &[Tile] = bytemuck::cast_slice(self.patches);
        cpu::prefetch(tiles, 4 * tile as usize);
        cpu::prefetch(tiles, 4 * tile as usize + 2);
    }

    /// A tile's cells with a wall next in this direction.
    #[inline(always)]
    fn blocked(&self, tile: u32, dir: Dir) -> C {
        let [own, next] =
            [&self.patches[tile as usize], &self.patches[self.beyond(tile, dir) as usize]];
        self.none.load(own.walls).shift(dir.opposite(), 1)
            | self.none.load(next.walls).spill(dir.opposite())
    }

    #[inline(always)]
    fn soft(&self, tile: u32) -> C {
        self.none.load(self.patches[tile as usize].soft)
    }

    /// Notes the tile as reached if these are the first new cells in it for this layer.
    #[inline(always)]
    fn land(&mut self, resting: C, tile: u32, reached: &mut Compactor<u32>) {
        let patch = &mut self.patches[tile as usize];
        let (seen, next) = (self.none.load(patch.seen), self.none.load(patch.next));
        let fresh = resting & !seen;
        (patch.seen, patch.next) = ((seen | fresh).store(), (next | fresh).store());
        reached.keep_if(next.is_empty() & !fresh.is_empty(), tile);
    }
}
