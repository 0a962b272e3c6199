//! A board, and its text.

use std::fmt;

use super::judge;
use crate::design::Game;
use crate::grid::{
    Body, Cell, Format, Key, Kind, Mark, Planes, ReadError, Readable, Shape, write_rows,
};

pub(super) const MAX_FACE: u64 = 1_000_000;

const FLOOR: u8 = 0;
const WALL: u8 = 1;

const KINDS: &[Kind] = &[
    Kind::terrain("floor", ".", FLOOR),
    Kind::terrain("wall", "#", WALL),
    Kind::terrain("start", "@", FLOOR).marked(Mark::Start),
    Kind::terrain("goal", "oO", FLOOR).marked(Mark::Goal),
];

const KEYS: &[Key] = &[Key {
    name: "faces",
    shape: Shape::Numbers { count: 6, max: MAX_FACE },
    help: "The near, far, top, right, bottom and left faces at the start",
}];

/// A legal board with a cube on it, from either form of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) planes: Planes,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) faces: Option<[u32; 6]>,
    /// Whether it came in the judge's form, and so is answered in it.
    pub(super) is_judges: bool,
}

impl Board {
    #[inline]
    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.planes.get(cell) == WALL
    }
}

impl Readable for Board {
    const FORMAT: Format = Format { kinds: KINDS, keys: KEYS, own_form: judge::begins };

    fn read(body: Body) -> Result<Self, ReadError> {
        if body.is_own_form() {
            return judge::read(body);
        }
        let faces = body
            .options
            .numbers("faces")
            .map(|faces| std::array::from_fn(|side| faces[side] as u32));
        let layout = body.grid()?;
        let shown = |mark| layout.mark(mark).ok_or_else(|| layout.missing(mark, ""));
        let (start, goal) = (shown(Mark::Start)?, shown(Mark::Goal)?);
        Ok(Self { planes: layout.planes, start, goal, faces, is_judges: false })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(faces) = self.faces {
            let faces = faces.map(|face| face.to_string()).join(" ");
            if self.is_judges {
                return writeln!(
                    f,
                    "{} {} {faces}",
                    judge::Square(self.start),
                    judge::Square(self.goal)
                );
            }
            writeln!(f, "faces: {faces}")?;
        }
        write_rows(f, self.size(), |cell| match self.planes.get(cell) {
            _ if cell == self.start => '@',
            _ if cell == self.goal => 'o',
            code => KINDS[usize::from(code)].symbol(),
        })
    }
}
