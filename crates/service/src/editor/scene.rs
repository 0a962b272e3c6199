//! Scenes as data, for the page to draw.

use std::collections::BTreeMap;

use kletka_core::grid::Cell;
use kletka_core::scene;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    width: usize,
    height: usize,
    tiles: Vec<&'static str>,
    pieces: Vec<Piece>,
    routes: Vec<Vec<[u32; 2]>>,
    notes: Vec<Note>,
    sprites: Option<Sprites>,
    art: Art,
    /// Whether the player is an avatar, which tips over where a piece would slide.
    tips: bool,
    inset: Option<Inset>,
    /// What the puzzle's avatar says of itself.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    fields: serde_json::Map<String, serde_json::Value>,
}

/// SVG by name. A user's text is in it only escaped.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Art {
    /// A pattern, and the fill that refers to it.
    tiles: BTreeMap<&'static str, (String, String)>,
    pieces: BTreeMap<&'static str, String>,
}

impl Art {
    pub(super) fn of(
        tiles: impl IntoIterator<Item = &'static scene::Tile>,
        pieces: impl Iterator<Item = &'static scene::Piece>,
    ) -> Self {
        let tiles = tiles.into_iter().map(|tile| (tile.name, (tile.pattern(), tile.fill())));
        Self { tiles: tiles.collect(), pieces: pieces.map(|it| (it.name, it.art.into())).collect() }
    }
}

/// A closer look at the avatar.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Inset {
    art: String,
    size: (f64, f64),
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    cell: [u32; 2],
    piece: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Note {
    distance: Option<u64>,
    dead_end: bool,
    touched: bool,
    /// Whether the player cannot win from here, with the objects as they are drawn.
    is_lost: bool,
}

impl Scene {
    /// Gives `distance` and `deadEnd` their meaning over all the states of a cell.
    pub(super) fn with_notes_of_all_states(mut self, notes: &[scene::Note]) -> Self {
        for (own, note) in self.notes.iter_mut().zip(notes) {
            (own.distance, own.dead_end) = (note.distance, note.dead_end);
        }
        self
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Sprites {
    stacks: Vec<Stack>,
    cells: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stack {
    name: String,
    pixels: Vec<String>,
}

pub(super) fn pairs(cells: &[Cell]) -> Vec<[u32; 2]> {
    cells.iter().map(|cell| [cell.x, cell.y]).collect()
}

pub(super) fn colours(pixels: &[[u8; 3]]) -> Vec<String> {
    pixels.iter().map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).collect()
}

impl From<scene::Scene> for Scene {
    fn from(scene: scene::Scene) -> Self {
        let ((width, height), tiles) =
            (scene.size(), scene.tiles().map(|tile| tile.name).collect());
        let piece = |&(cell, piece): &(Cell, &scene::Piece)| Piece {
            cell: [cell.x, cell.y],
            piece: piece.name,
        };
        let note = |&scene::Note { distance, dead_end, touched, .. }| Note {
            distance,
            dead_end,
            touched,
            is_lost: dead_end && distance.is_none(),
        };
        let mut art = Art::of(scene.kinds_of_tile(), scene.pieces.iter().map(|&(_, piece)| piece));
        art.pieces.extend(
            scene.avatar.as_ref().map(|it| (scene::Piece::PLAYER.name, it.art.to_string())),
        );
        let sprites = scene.sprites.map(|all| {
            let stack =
                |it| Stack { name: all.name(it), pixels: colours(all.flatten(it).as_flattened()) };
            Sprites { stacks: all.stacks.iter().map(stack).collect(), cells: all.cells }
        });
        let tips = scene.avatar.is_some();
        let scene::Avatar { mut fields, inset, text, .. } = scene.avatar.unwrap_or_default();
        // The first release gave every scene this field.
        fields.entry("cube").or_insert(serde_json::Value::Null);
        Self {
            width,
            height,
            tiles,
            pieces: scene.pieces.iter().map(piece).collect(),
            routes: scene.routes.iter().map(|route| pairs(route)).collect(),
            notes: scene.notes.iter().map(note).collect(),
            sprites,
            art,
            tips,
            inset: inset.map(|(art, size)| Inset { art: art.to_string(), size, text }),
            fields,
        }
    }
}
