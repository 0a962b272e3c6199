//! Cells in a game's own sprites.
//!
//! Each stack of sprites is flattened into one opaque square, defined once and placed wherever
//! it occurs. Its commonest colour fills it first, so nothing shows between its pixels.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::Figure;
use super::canvas::{CELL, Canvas, put};
use crate::grid::Cell;
use crate::ordering::tree_of;
use crate::scene::sprites::{Rgb, SPRITE_SIDE, Sprites, Stack};

/// The largest side of a cell up to `pixels` at which all pixels of a sprite are the same size.
pub(super) fn even(pixels: f64) -> f64 {
    let side = SPRITE_SIDE as f64;
    if pixels < side { pixels } else { pixels - pixels % side }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn names(sprites: &Sprites, stack: &Stack) -> String {
    let names = stack.sprites.iter().rev().map(|&kind| sprites.kinds[kind].name.as_str());
    names.collect::<Vec<_>>().join(", ")
}

/// It depends only on the content, so that pictures can share a web page.
fn id(sprites: &Sprites, stack: &Stack) -> String {
    let content = (sprites.flatten(stack), names(sprites, stack));
    format!("k{:x}", FixedState::default().hash_one(content))
}

/// Defines what [`draw`] refers to.
pub(super) fn define<'a>(canvas: &mut Canvas, figures: impl Iterator<Item = &'a Figure>) {
    let mut defined = BTreeSet::new();
    for sprites in figures.flat_map(|figure| &figure.scene.sprites) {
        for stack in &sprites.stacks {
            let id = id(sprites, stack);
            if !defined.contains(&id) {
                put!(canvas, "<defs><g id='{id}' shape-rendering='crispEdges'>");
                canvas.tooltip(&names(sprites, stack));
                paint(canvas, sprites, stack);
                put!(canvas, "</g></defs>\n");
                defined.insert(id);
            }
        }
    }
}

fn paint(canvas: &mut Canvas, sprites: &Sprites, stack: &Stack) {
    let (pixels, colours) = (sprites.flatten(stack), sprites.colours(stack));
    put!(canvas, "<path fill='{}' d='M0 0h5v5H0z'/>", hex(colours[0]));
    for &colour in &colours[1..] {
        canvas.runs(&hex(colour), pixels.iter().map(|row| &row[..]), 1.0, |&it| it == colour);
    }
}

/// Where cells have too few `pixels` for a sprite, each is its commonest colour.
pub(super) fn draw(canvas: &mut Canvas, sprites: &Sprites, size: (usize, usize), pixels: f64) {
    if pixels < SPRITE_SIDE as f64 {
        let colours: Vec<_> = sprites.stacks.iter().map(|it| sprites.colours(it)[0]).collect();
        for &colour in tree_of::<_, BTreeSet<_>>(&colours) {
            let rows = sprites.cells.chunks(size.0);
            canvas.runs(&hex(colour), rows, CELL, |&stack| colours[stack] == colour);
        }
        return;
    }
    let ids: Vec<_> = sprites.stacks.iter().map(|stack| id(sprites, stack)).collect();
    canvas.at((0.0, 0.0), CELL / SPRITE_SIDE as f64, |canvas| {
        for (cell, &stack) in Cell::all(size).zip(&sprites.cells) {
            let [x, y] = [cell.x, cell.y].map(|place| place as usize * SPRITE_SIDE);
            put!(canvas, "<use href='#{}' x='{x}' y='{y}'/>\n", ids[stack]);
        }
    });
}
