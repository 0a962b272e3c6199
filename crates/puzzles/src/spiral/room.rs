//! A room with obstacles, and the walker who spirals through it.

use std::str::FromStr;

use kletka_core::grid::{Body, Cell, Dir, Format, Kind, Mark, Pack, Planes, ReadError, Readable};

const FLOOR: u8 = 0;
const OBSTACLE: u8 = 1;
const VISITED: u8 = 2;

const KINDS: &[Kind] = &[
    Kind::terrain("floor", ".", FLOOR),
    Kind::terrain("obstacle", "#", OBSTACLE),
    Kind::terrain("start", "@", FLOOR).marked(Mark::Start),
];

/// A room: `.` is floor, `#` an obstacle, and `@` the start. With no `@`, the start is the
/// first floor tile in reading order. Several rooms are read as a [`Pack`].
///
/// ```
/// use kletka_core::grid::Cell;
/// use kletka_puzzles::spiral::Room;
///
/// let walk = "..#.\n....".parse::<Room>()?.walk();
/// assert_eq!(walk.route().count(), 4);
/// assert_eq!(walk.missed().next(), Some(Cell::new(3, 0)));
/// # Ok::<(), kletka_core::grid::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    planes: Planes,
    start: Cell,
}

impl Readable for Room {
    const FORMAT: Format = Format::new(KINDS, &[]);

    fn read(body: Body) -> Result<Self, ReadError> {
        let layout = body.grid()?;
        let start = layout.mark(Mark::Start).or_else(|| floor(&layout.planes).next());
        let start = start.map_or_else(|| layout.missing(Mark::Start, ", or some floor"), Ok)?;
        Ok(Self { planes: layout.planes, start })
    }
}

impl FromStr for Room {
    type Err = ReadError;

    /// Reads a text that holds exactly one room.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Pack::single(text)
    }
}

impl Room {
    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.planes.width(), self.planes.height())
    }

    /// Whether an obstacle stands on a cell.
    pub fn is_obstacle(&self, cell: Cell) -> bool {
        self.planes.contains(cell) && self.planes.get(cell) == OBSTACLE
    }

    /// Sets off to the right, goes straight on, turns right at an obstacle, the edge or a
    /// visited tile, and stops when the way is blocked after that turn too.
    pub fn walk(&self) -> Walk {
        let mut tiles = self.planes.clone();
        let (mut at, mut dir) = (self.start, Dir::Right);
        let mut stops = vec![at];
        loop {
            tiles.set(at, VISITED);
            let free = |dir| tiles.step(at, dir).filter(|&next| tiles.get(next) == FLOOR);
            if let Some(next) = free(dir) {
                at = next;
                continue;
            }
            if at != self.start {
                stops.push(at);
            }
            dir = to_the_right(dir);
            let Some(next) = free(dir) else { return Walk { tiles, stops } };
            at = next;
        }
    }
}

/// Where the walker went in a [`Room`].
#[derive(Clone, Debug)]
pub struct Walk {
    tiles: Planes,
    stops: Vec<Cell>,
}

impl Walk {
    /// The start, each tile where the walker turned, and the end.
    pub fn stops(&self) -> &[Cell] {
        &self.stops
    }

    /// Every tile visited, in order.
    pub fn route(&self) -> impl Iterator<Item = Cell> {
        let (mut ahead, start) = (&self.stops[..], self.stops[0]);
        std::iter::successors(Some(start), move |&at| {
            if at == ahead[0] {
                ahead = &ahead[1..];
            }
            self.tiles.step(at, at.toward(*ahead.first()?)?)
        })
    }

    /// The floor tiles that were never visited, in reading order.
    pub fn missed(&self) -> impl Iterator<Item = Cell> {
        floor(&self.tiles)
    }
}

fn floor(planes: &Planes) -> impl Iterator<Item = Cell> {
    let row = |y| (0..planes.width() as u32).map(move |x| Cell::new(x, y));
    (0..planes.height() as u32).flat_map(row).filter(|&cell| planes.get(cell) == FLOOR)
}

pub(super) fn to_the_right(dir: Dir) -> Dir {
    match dir {
        Dir::Right => Dir::Down,
        Dir::Down => Dir::Left,
        Dir::Left => Dir::Up,
        Dir::Up => Dir::Right,
    }
}
