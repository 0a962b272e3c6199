//! A board, and its text.

use std::fmt;

use super::pose::Side;
use super::{judge, paint};
use kletka_core::design::Gridded;
use kletka_core::grid::{
    Body, Cell, Format, Key, Kind, Layout, Mark, Options, Planes, ReadError, Readable, Shape,
    write_rows,
};
use kletka_core::scene;

pub(super) const MAX_FACE: u64 = 1_000_000;

pub(super) const FLOOR: u8 = 0;
pub(super) const WALL: u8 = 1;
pub(super) const STAR: u8 = 2;

const KINDS: &[Kind] = &[
    Kind::terrain("floor", ".", FLOOR).drawn(&scene::Tile::FLOOR),
    Kind::terrain("wall", "#", WALL).drawn(&scene::Tile::WALL),
    Kind::terrain("star", "*", STAR).drawn(&super::picture::GLUE),
    Kind::terrain("start", "@", FLOOR).marked(Mark::Start),
    Kind::terrain("goal", "oO", FLOOR).marked(Mark::Goal),
];

const KEYS: &[Key] = &[
    Key {
        name: "faces",
        shape: Shape::Numbers { count: 6, max: MAX_FACE },
        help: "The near, far, top, right, bottom and left faces at the start",
    },
    Key {
        name: "glue",
        shape: Shape::Choices(&Side::NAMES),
        help: "The sticky faces, named as they lie at the start",
    },
    Key {
        name: "sticks",
        shape: Shape::Choice(&["stars", "everywhere"]),
        help: "Where a sticky face may not be put down: on `*` cells, or on any",
    },
    Key {
        name: "rules",
        shape: Shape::Choice(&["goal", "paint"]),
        help: "Reach the goal, or paint all six faces from the `*` cells",
    },
];

/// A legal board with a cube on it, from either form of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) planes: Planes,
    pub(super) start: Cell,
    pub(super) objective: Objective,
    pub(super) glue: Option<Glue>,
    pub(super) faces: Option<[u32; 6]>,
    /// Whether it came in the judge's form, and so is answered in it.
    pub(super) is_judges: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Objective {
    Reach(Cell),
    Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glue {
    /// For each face, whether it is sticky.
    pub(super) faces: [bool; 6],
    /// Whether it sticks to plain floor as well as to stars.
    pub(super) everywhere: bool,
}

impl Board {
    #[inline]
    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.planes.get(cell) == WALL
    }
}

impl Readable for Board {
    const FORMAT: Format = Format { own_form: judge::claim, ..Format::new(KINDS, KEYS) };

    fn read(body: Body) -> Result<Self, ReadError> {
        if body.is_own_form() {
            return judge::read(body);
        }
        let options = body.options;
        let faces = faces(options);
        let layout = body.grid()?;
        let (start, objective, glue) =
            (layout.require(Mark::Start)?, objective(&layout, options)?, glue(options)?);
        Ok(Self { planes: layout.planes, start, objective, glue, faces, is_judges: false })
    }
}

pub(super) fn faces(options: &Options) -> Option<[u32; 6]> {
    options.numbers("faces").map(|faces| std::array::from_fn(|side| faces[side] as u32))
}

pub(super) fn paints(options: &Options) -> bool {
    options.choice("rules") == Some(1)
}

pub(super) fn objective(layout: &Layout, options: &Options) -> Result<Objective, ReadError> {
    let goal = layout.mark(Mark::Goal);
    if !paints(options) {
        return goal
            .map_or_else(|| layout.missing(Mark::Goal, ", or set `rules: paint`"), Ok)
            .map(Objective::Reach);
    }
    let place = |key| options.place(key).unwrap_or(layout.place(Cell::default()));
    if let Some(goal) = goal {
        Err(layout
            .place(goal)
            .error("a painted cube has no goal `o`", "take it out: six painted faces win"))
    } else if options.numbers("glue").is_some() {
        Err(place("glue").error("glue and paint cannot share the `*` cells", "keep one of them"))
    } else if layout.planes.width() * layout.planes.height() > paint::MAX_CELLS {
        Err(place("rules").error("a painted board has at most 4,096 cells", "make it smaller"))
    } else {
        Ok(Objective::Paint)
    }
}

pub(super) fn glue(options: &Options) -> Result<Option<Glue>, ReadError> {
    let everywhere = options.choice("sticks") == Some(1);
    match (options.numbers("glue"), options.place("sticks")) {
        (Some(sticky), _) => Ok(Some(Glue {
            faces: std::array::from_fn(|face| sticky.contains(&(face as u64))),
            everywhere,
        })),
        (None, Some(place)) => Err(place.error(
            "`sticks` is set, but no face has glue",
            "name the sticky faces, as in `glue: top left`",
        )),
        (None, None) => Ok(None),
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(faces) = self.faces {
            let faces = faces.map(|face| face.to_string()).join(" ");
            if let (true, Objective::Reach(goal)) = (self.is_judges, self.objective) {
                return writeln!(
                    f,
                    "{} {} {faces}",
                    judge::Square(self.start),
                    judge::Square(goal)
                );
            }
            writeln!(f, "faces: {faces}")?;
        }
        if let Some(Glue { faces, everywhere }) = self.glue {
            let sticky = Side::NAMES
                .into_iter()
                .zip(faces)
                .filter_map(|(name, sticky)| sticky.then_some(name));
            writeln!(f, "glue: {}", sticky.collect::<Vec<_>>().join(" "))?;
            if everywhere {
                writeln!(f, "sticks: everywhere")?;
            }
        }
        if self.objective == Objective::Paint {
            writeln!(f, "rules: paint")?;
        }
        write_rows(f, self.size(), |cell| match self.planes.get(cell) {
            _ if cell == self.start => '@',
            _ if self.objective == Objective::Reach(cell) => 'o',
            code => KINDS[usize::from(code)].symbol(),
        })
    }
}
