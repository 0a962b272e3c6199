//! The ground of a board. Each kind has a texture, so that none depends on its colour.

use super::Figure;
use super::canvas::{CELL, Canvas, put};
use crate::ordering::sort_by_key;
use crate::scene::{Scene, Tile};

/// Defines the textures that some figures use.
pub(super) fn define_textures<'a>(canvas: &mut Canvas, figures: impl Iterator<Item = &'a Figure>) {
    let used = figures.flat_map(|figure| {
        figure.scene.kinds_of_tile().into_iter().chain(figure.stamp_tiles.clone())
    });
    let mut tiles = Vec::from_iter(used.chain([&Tile::FLOOR]));
    sort_by_key(&mut tiles, |tile| tile.name);
    tiles.dedup();
    put!(canvas, "<defs>\n{}</defs>\n", String::from_iter(tiles.into_iter().map(Tile::pattern)));
}

impl Tile {
    fn id(&self) -> String {
        format!("kletka-{}", self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
    }

    /// The SVG pattern of its colour and texture.
    pub fn pattern(&self) -> String {
        let (id, Self { colour, texture, .. }) = (self.id(), self);
        format!(
            "<pattern id='{id}' width='48' height='48' patternUnits='userSpaceOnUse'>\
             <path d='M0 0h48v48H0z' fill='{colour}'/>{texture}</pattern>\n"
        )
    }

    /// The value of a `fill` that refers to that pattern.
    pub fn fill(&self) -> String {
        format!("url(#{})", self.id())
    }
}

/// Draws one path for each kind of tile, made of its runs along the rows.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, is_detailed: bool) {
    for tile in scene.kinds_of_tile() {
        let fill = if is_detailed { tile.fill() } else { tile.colour.to_owned() };
        let is_tile = |&kind: &u8| scene.kinds[usize::from(kind)] == tile;
        canvas.runs(&fill, scene.cells.chunks(scene.width), CELL, is_tile);
    }
}

/// Draws the edge of a board, and perhaps the lines between its cells.
pub(super) fn rule(canvas: &mut Canvas, (columns, rows): (usize, usize), is_detailed: bool) {
    let (width, height) = (columns as f64 * CELL, rows as f64 * CELL);
    put!(canvas, "<path fill='none' stroke='#3d4856' stroke-opacity='.16' d='M0 0");
    if is_detailed {
        (1..columns).for_each(|x| put!(canvas, "M{} 0v{height}", x as f64 * CELL));
        (1..rows).for_each(|y| put!(canvas, "M0 {}h{width}", y as f64 * CELL));
    }
    let edge = (width.max(height) / 600.0).max(2.0);
    put!(canvas, "'/>\n<rect width='{width}' height='{height}' fill='none' stroke='#3d4856' ");
    put!(canvas, "stroke-width='{edge:.1}'/>\n");
}
