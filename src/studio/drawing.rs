//! Scenes as JSON, for the page to draw.

use serde_json::{Value, json};

use crate::grid::Cell;
use crate::scene::{Piece, Scene, Sprites, Stack, Tile};

pub(super) fn cells(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.x, cell.y])).collect()
}

pub(super) fn scene(scene: &Scene) -> Value {
    let pieces = scene
        .pieces
        .iter()
        .map(|&(cell, kind)| json!({ "cell": [cell.x, cell.y], "piece": piece(kind) }));
    let notes = scene.notes.iter().map(|note| json!({ "distance": note.distance, "deadEnd": note.dead_end, "touched": note.touched }));
    let cube = scene.cube.map(|faces| {
        faces.map(
            |face| json!({ "number": face.number, "glued": face.glued, "painted": face.painted }),
        )
    });
    let sprites = scene.sprites.as_ref().map(|sprites| {
        json!({ "stacks": Vec::from_iter(sprites.stacks.iter().map(|it| stack(sprites, it))), "cells": sprites.cells })
    });
    json!({
        "width": scene.width,
        "height": scene.tiles.len() / scene.width,
        "tiles": Vec::from_iter(scene.tiles.iter().map(|&kind| tile(kind))),
        "pieces": Vec::from_iter(pieces),
        "routes": Vec::from_iter(scene.routes.iter().map(|route| cells(route))),
        "cube": cube,
        "notes": Vec::from_iter(notes),
        "sprites": sprites,
    })
}

/// It is named after what lies on its background, or else after that.
pub(super) fn stack(sprites: &Sprites, stack: &Stack) -> Value {
    let shown = stack.sprites.iter().skip(usize::from(stack.sprites.len() > 1));
    let names = Vec::from_iter(shown.map(|&kind| sprites.kinds[kind].name.as_str()));
    let pixels = sprites
        .flatten(stack)
        .concat()
        .into_iter()
        .map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
    json!({ "name": names.join(" and "), "pixels": Vec::from_iter(pixels) })
}

fn tile(tile: Tile) -> &'static str {
    match tile {
        Tile::Floor => "floor",
        Tile::Ice => "ice",
        Tile::Sand => "sand",
        Tile::Water => "water",
        Tile::Wall => "wall",
        Tile::Safe => "safe",
        Tile::Paint => "paint",
        Tile::Sticky => "sticky",
    }
}

fn piece(piece: Piece) -> &'static str {
    match piece {
        Piece::Player => "player",
        Piece::Goal => "goal",
        Piece::Ghost => "ghost",
        Piece::Fault => "fault",
    }
}
