//! How ground and pieces look, in every kind of picture. A puzzle may add its own.
//!
//! SVG is in units of which a cell has 48 a side. Terminal colours are numbers among its 256.

use super::svg::{Canvas, Point};

/// A kind of ground. Two with one name are the same.
#[derive(Debug, Eq)]
pub struct Tile {
    /// Its name in JSON.
    pub name: &'static str,
    /// What a legend says of it, if not its name.
    pub meaning: Option<&'static str>,
    /// Whether the player could be on it.
    pub is_ground: bool,
    /// A CSS colour.
    pub colour: &'static str,
    /// SVG over that colour, from the cell's corner, so that nothing depends on colour alone.
    pub texture: &'static str,
    /// In a terminal: two characters, their colour, and the colour behind them.
    pub terminal: ([char; 2], u8, u8),
    /// If it gives the answer away, a line that explains it under a terminal's board.
    pub hint: Option<&'static str>,
    /// Another tile whose symbol it has in a level's text.
    pub written_as: Option<&'static Tile>,
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Tile {
    /// Plain ground.
    pub const FLOOR: Self = Self::new("floor", "#f3efe6", (['·', ' '], 246, 254));

    /// Ground to slide on.
    pub const ICE: Self = Self {
        texture: "<path d='M33 42l9-9M39 42l3-3' stroke='#c3dfee' stroke-width='1.5'/>",
        ..Self::new("ice", "#e9f5fb", ([' ', ' '], 152, 195))
    };

    /// Ground that stops a slide.
    pub const SAND: Self = Self {
        texture: "<path d='M8 9h.1M24 6h.1M39 11h.1M16 18h.1M32 21h.1M7 28h.1M42 29h.1M22 31h.1\
            M12 41h.1M33 40h.1' stroke='#b08a35' stroke-width='2.8' stroke-linecap='round'/>",
        ..Self::new("sand", "#f1dca4", (['░', '░'], 180, 223))
    };

    /// A hazard.
    pub const WATER: Self = Self {
        is_ground: false,
        texture: "<path d='M0 12q6-6 12 0t12 0 12 0 12 0M0 36q6-6 12 0t12 0 12 0 12 0' \
            fill='none' stroke='#cfe7fa' stroke-width='2'/>",
        ..Self::new("water", "#4a90cf", (['~', '~'], 153, 32))
    };

    /// An obstacle.
    pub const WALL: Self = Self {
        is_ground: false,
        texture: "<path d='M0 12h48M0 36h48M12 12v24M36 0v12M36 36v12' stroke='#566373' \
            stroke-width='1.5'/>",
        ..Self::new("wall", "#3d4856", (['█', '█'], 239, 239))
    };

    /// Ground with no texture.
    pub const fn new(
        name: &'static str,
        colour: &'static str,
        terminal: ([char; 2], u8, u8),
    ) -> Self {
        Self {
            name,
            meaning: None,
            is_ground: true,
            colour,
            texture: "",
            terminal,
            hint: None,
            written_as: None,
        }
    }

    /// This tile with a texture.
    pub const fn textured(self, texture: &'static str) -> Self {
        Self { texture, ..self }
    }

    /// Its place in a legend.
    pub(super) fn rank(&self) -> usize {
        let usual = [Self::FLOOR, Self::ICE, Self::SAND, Self::WATER, Self::WALL];
        usual.iter().position(|tile| tile == self).unwrap_or(usual.len())
    }
}

/// Something that stands on a cell.
#[derive(Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its name in JSON.
    pub name: &'static str,
    /// What a legend says of it.
    pub meaning: &'static str,
    /// SVG about the middle of its cell.
    pub art: &'static str,
    /// In a terminal: a character and its colour.
    pub terminal: (char, u8),
}

impl Piece {
    /// What the moves move.
    pub const PLAYER: Self = Self {
        name: "player",
        meaning: "start",
        art: "<circle r='12' fill='#fff' stroke='#1d2733' stroke-width='3'/>\
            <circle r='5' fill='#1d2733'/>",
        terminal: ('@', 16),
    };

    /// Where the player must get to.
    pub const GOAL: Self = Self {
        name: "goal",
        meaning: "goal",
        art: "<ellipse cy='11' rx='15' ry='6.5' fill='#1d2733'/>\
            <path d='M9 10v-30' stroke='#1d2733' stroke-width='2.5'/>\
            <path d='M10-20l13 6-13 6z' fill='#e2452f' stroke='#1d2733'/>",
        terminal: ('O', 22),
    };

    /// Where an attempt went wrong.
    pub const FAULT: Self = Self {
        name: "fault",
        meaning: "where it goes wrong",
        art: "<circle r='11' fill='#b3261e' stroke='#fff' stroke-width='2'/>\
            <path d='M-4.5 -4.5l9 9m0-9l-9 9' stroke='#fff' stroke-width='3' stroke-linecap='round'/>",
        terminal: ('X', 160),
    };

    /// Its place in a legend.
    pub(super) fn rank(&self) -> usize {
        [(Self::PLAYER, 0), (Self::GOAL, 1), (Self::FAULT, 3)]
            .into_iter()
            .find_map(|(piece, rank)| (piece == *self).then_some(rank))
            .unwrap_or(2)
    }
}

/// A player that has more to show than where it stands, as its puzzle draws it.
#[derive(Clone, Debug, Default)]
pub struct Avatar {
    /// About the middle of its cell.
    pub art: Canvas,
    /// The same, as a legend shows it.
    pub symbol: Canvas,
    /// A closer look for beside the board, and the room that it takes.
    pub inset: Option<(Canvas, Point)>,
    /// What a picture of a whole route writes along the top of that room.
    pub inset_caption: &'static str,
    /// The closer look as lines of text, each with its newline.
    pub text: String,
    /// A square of 30 units for this stop of a route, unless that would be blank.
    pub stamp: Option<Canvas>,
    /// What a row of stamps shows.
    pub stamps_caption: &'static str,
    /// What a map of distances must add, since the avatar may reach a cell in several states.
    pub map_caption: &'static str,
    /// The tiles whose textures it wears.
    pub tiles: Vec<&'static Tile>,
    /// Its state, as more fields of a scene's JSON.
    pub fields: serde_json::Map<String, serde_json::Value>,
}
