//! A course, and its text.

use std::fmt;

use kletka_core::design::Gridded;
use kletka_core::grid::{
    Body, Cell, Entry, Format, FromSmall, Key, Kind, Layout, Mark, Options, Planes, ReadError,
    Readable, Shape, SmallGrid, SmallLevel, write_rows,
};
use kletka_core::scene;

/// What is in a cell, numbered as in the planes: bit 0 is set where the ball cannot rest, and
/// bit 1 where a slide ends in the cell and not before it. The hole is sand that wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Ice,
    Wall,
    Sand,
    Water,
}

impl Ground {
    #[inline]
    pub(super) fn from_code(code: u8) -> Self {
        [Self::Ice, Self::Wall, Self::Sand, Self::Water][usize::from(code & 3)]
    }
}

/// In the order of [`Ground`], and then the marks.
const KINDS: &[Kind] = &[
    Kind::terrain("ice", "_ ", Ground::Ice as u8).drawn(&scene::Tile::ICE),
    Kind::terrain("wall", "#", Ground::Wall as u8).drawn(&scene::Tile::WALL),
    Kind::terrain("sand", ".", Ground::Sand as u8).drawn(&scene::Tile::SAND),
    Kind::terrain("water", "~", Ground::Water as u8).drawn(&scene::Tile::WATER),
    Kind::terrain("ball", "@", Ground::Ice as u8).marked(Mark::Start),
    Kind::terrain("hole", "oO", Ground::Sand as u8).marked(Mark::Goal),
];

const KEYS: &[Key] = &[
    Key {
        name: "edge",
        shape: Shape::Choice(&["wall", "water"]),
        help: "What lies around a course that has no complete border",
    },
    Key {
        name: "legend",
        shape: Shape::Legend(KINDS),
        help: "Other symbols for the cells, such as 'ice=0,wall=1,sand=2,hole=3,water=4'",
    },
    Key {
        name: "ball",
        shape: Shape::Point,
        help: "The ball's column and row, from 0, or `row=R,column=C`, on a course that does not show it",
    },
    Key {
        name: "hole",
        shape: Shape::Point,
        help: "The hole's column and row, from 0, or `row=R,column=C`, on a course that does not show it",
    },
];

/// A legal course: a rectangle with one ball, one hole, and a border or a stated edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub(super) terrain: Terrain,
    pub(super) ball: Cell,
    pub(super) hole: Cell,
}

/// A course's cells, in the first of these forms that fits them.
///
/// With a whole word for its tag, a small grid is copied into it in whole words too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u64)]
pub(super) enum Terrain {
    /// With no border, and with this beyond the edge.
    Open(Planes, Ground),
    Small(SmallGrid),
    Large(Planes),
}

impl Terrain {
    #[inline]
    pub(super) fn new(planes: Planes, edge: Option<Ground>) -> Self {
        match edge {
            Some(edge) => Self::Open(planes, edge),
            None => planes.to_small().map_or(Self::Large(planes), Self::Small),
        }
    }
}

impl Course {
    /// Where the ball starts.
    pub fn ball(&self) -> Cell {
        self.ball
    }

    /// Where the hole is.
    pub fn hole(&self) -> Cell {
        self.hole
    }

    #[inline]
    pub(super) fn ground(&self, cell: Cell) -> Ground {
        Ground::from_code(match &self.terrain {
            Terrain::Small(grid) => grid.get(cell),
            Terrain::Open(planes, _) | Terrain::Large(planes) => planes.get(cell),
        })
    }

    /// The course with other ground in a cell, which must leave its border as it is.
    pub(super) fn with(&self, cell: Cell, ground: Ground) -> Self {
        let mut course = self.clone();
        match &mut course.terrain {
            Terrain::Open(planes, _) | Terrain::Large(planes) => planes.set(cell, ground as u8),
            Terrain::Small(grid) => grid.set(cell, ground as u8),
        }
        course
    }

    /// The course with water in place of its sand, so that no stroke may stop there.
    pub(super) fn without_sand(&self) -> Self {
        let flood = |[barriers, soft]: [u64; 2]| [barriers | soft, soft];
        let mut course = self.clone();
        match &mut course.terrain {
            Terrain::Small(grid) => {
                let [barriers, soft] = &mut grid.planes;
                barriers.0.iter_mut().zip(soft.0).for_each(|(row, soft)| *row |= soft);
                grid.set(self.hole, Ground::Sand as u8);
            }
            Terrain::Open(planes, _) | Terrain::Large(planes) => {
                for Cell { x: word, y } in Cell::all((planes.words(), planes.height())) {
                    planes.set_word(
                        word as usize,
                        y as usize,
                        flood(planes.word(word as usize, y as usize)),
                    );
                }
                planes.set(self.hole, Ground::Sand as u8);
                // The sand may have been the only gap in the border.
                let edge = self.edge().filter(|_| planes.gap_in_border().is_some());
                course.terrain = Terrain::new(planes.clone(), edge);
            }
        }
        course
    }

    /// What lies outside, if the ball could get there.
    pub(super) fn edge(&self) -> Option<Ground> {
        match self.terrain {
            Terrain::Open(_, edge) => Some(edge),
            _ => None,
        }
    }
}

impl Readable for Course {
    const FORMAT: Format = Format::new(KINDS, KEYS);

    #[inline]
    fn read(body: Body) -> Result<Self, ReadError> {
        let options = body.options;
        let mut layout = body.grid()?;
        let edge = edge(&mut layout, options)?;
        let ball = locate(&mut layout, options, Mark::Start, "ball", Ground::Ice)?;
        let hole = locate(&mut layout, options, Mark::Goal, "hole", Ground::Sand)?;
        check_apart(&layout, ball, hole)?;
        Ok(Self { terrain: Terrain::new(layout.planes, edge), ball, hole })
    }

    const FROM_SMALL: Option<FromSmall<Self>> =
        Some(FromSmall { level: small_course, add_entries });
}

#[inline(always)]
fn small_course((grid, [ball, hole]): SmallLevel) -> Course {
    Course { terrain: Terrain::Small(grid), ball, hole }
}

/// It is not inlined, so that it is built for speed whoever reads.
#[inline(never)]
fn add_entries(levels: &[SmallLevel], first: usize, entries: &mut Vec<Entry<Course>>) {
    for (number, &level) in (first..).zip(levels) {
        entries.push(Entry::new(number, None, None, Ok(small_course(level))));
    }
}

/// What lies outside a course whose border has a gap.
pub(super) fn edge(layout: &mut Layout, options: &Options) -> Result<Option<Ground>, ReadError> {
    if layout.planes.gap_in_border().is_none() {
        return Ok(None);
    }
    let choice = options.choice("edge");
    let edge = [Ground::Wall, Ground::Water][choice.unwrap_or(0)];
    // The hole stops the ball, so no ball gets past it to learn what is outside.
    let hole = layout.mark(Mark::Goal).or(options.point("hole")).or(layout.footer.point("hole"));
    let hole = hole.filter(|&hole| layout.planes.contains(hole));
    let covered = hole.map(|hole| (hole, layout.planes.get(hole)));
    hole.into_iter().for_each(|hole| layout.planes.set(hole, Ground::Wall as u8));
    let gap = layout.planes.gap_in_border();
    covered.into_iter().for_each(|(hole, code)| layout.planes.set(hole, code));
    let Some(gap) = gap else { return Ok(Some(edge)) };
    if choice.is_none() {
        return Err(layout.place(gap).error(
            format!("the border is not all wall or water, so the ball could leave at {gap}"),
            format!(
                "close it, or say what lies beyond the edge with `edge: wall`, `edge: water` or \
                 --edge, and write {}",
                layout.empty_cell().replacen(' ', " as ", 1),
            ),
        ));
    }
    layout.refuse_spaces()?;
    Ok(Some(edge))
}

#[inline]
pub(super) fn check_apart(layout: &Layout, ball: Cell, hole: Cell) -> Result<(), ReadError> {
    if ball != hole {
        return Ok(());
    }
    let cause = format!("the ball and the hole are both at {ball}");
    Err(layout.place(ball).error(cause, "move one of them"))
}

/// Where the grid shows the ball or the hole, or else where the option of that name puts it.
#[inline]
pub(super) fn locate(
    layout: &mut Layout,
    options: &Options,
    mark: Mark,
    name: &str,
    ground: Ground,
) -> Result<Cell, ReadError> {
    let (mut found, footer) = (layout.mark(mark), &layout.footer);
    for options in [options, footer] {
        let Some(cell) = options.point(name) else { continue };
        if let Some(why) = objection(&layout.planes, cell, found) {
            let place = options.place(name).unwrap_or_else(|| layout.place(Cell::default()));
            let remedy = "X,Y is the column and then the row, both counted from 0";
            return Err(
                place.error(format!("the {name} cannot be placed at {cell}: {why}"), remedy)
            );
        }
        layout.planes.set(cell, ground as u8);
        found = Some(cell);
    }
    found.map_or_else(
        || layout.missing(mark, &format!(", or place it with `{name}: X,Y` or --{name}")),
        Ok,
    )
}

/// Why a ball or a hole that is `shown` somewhere, or nowhere, cannot be put in a cell.
fn objection(planes: &Planes, cell: Cell, shown: Option<Cell>) -> Option<String> {
    if !planes.contains(cell) {
        Some(format!("the course has {} columns and {} rows", planes.width(), planes.height()))
    } else if let Some(shown) = shown.filter(|&shown| shown != cell) {
        Some(format!("the course already shows it at {shown}"))
    } else if let under @ (Ground::Wall | Ground::Water) = Ground::from_code(planes.get(cell)) {
        Some(format!("that cell is {}", KINDS[under as usize].name))
    } else {
        None
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(edge) = self.edge() {
            writeln!(f, "edge: {}", KINDS[edge as usize].name)?;
        }
        write_rows(f, self.size(), |cell| match self.ground(cell) {
            _ if cell == self.ball => '@',
            _ if cell == self.hole => 'o',
            Ground::Ice if self.edge().is_none() => ' ',
            ground => KINDS[ground as usize].symbol(),
        })
    }
}
