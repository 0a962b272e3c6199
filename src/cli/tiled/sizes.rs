//! Holding a map's layers to the sizes that they state, which the `tiled` crate takes on trust.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::{Document, Node};

/// The most times that each cell may be laid over, on average in the largest map.
pub(super) const MOST_LAYERS: u64 = 8;

/// The most cells of a map that is read in so much memory.
pub(super) fn most_cells(memory: usize) -> u64 {
    /// What a cell takes, with the room that its table keeps to grow.
    const CELL_BYTES: usize = 256;
    (memory / CELL_BYTES).min(1 << 20) as u64
}

/// Refuses a layer or a chunk that is too large, or has not one tile for each of its cells.
pub(super) fn check(document: &Document, most_cells: u64) -> Result<(), String> {
    let mut all_cells = 0;
    let is_infinite = document.root_element().attribute("infinite") == Some("1");
    for data in document.descendants().filter(|it| it.has_tag_name("data")) {
        let Some(layer) = data.parent().filter(|it| it.has_tag_name("layer")) else { continue };
        let name = kletka_core::grid::quoted(layer.attribute("name").unwrap_or_default());
        let chunks = data.children().filter(|it| it.has_tag_name("chunk")).map(|it| (it, it));
        for (sized, tiles) in chunks.chain((!is_infinite).then_some((layer, data))) {
            let side = |key| sized.attribute(key).and_then(|it| it.parse::<u32>().ok());
            let (Some(width), Some(height)) = (side("width"), side("height")) else { continue };
            let cells = u64::from(width) * u64::from(height);
            all_cells += cells.min(most_cells);
            if cells > most_cells {
                return Err(format!(
                    "the layer {name} is too large: a map may have {most_cells} cells"
                ));
            } else if all_cells > MOST_LAYERS * most_cells {
                return Err(format!(
                    "its layers may have {} cells in all",
                    MOST_LAYERS * most_cells
                ));
            } else if data.has_attribute("encoding") && is_broken_up(tiles) {
                return Err(format!(
                    "the tiles of the layer {name} have something else among them"
                ));
            }
            if let Some(count) = count_tiles(data, tiles, cells).filter(|&count| count != cells) {
                let fault = if count < cells { "too few" } else { "too many" };
                return Err(format!(
                    "the layer {name} has {fault} tiles for {width}×{height} cells"
                ));
            }
        }
    }
    Ok(())
}

/// The crate reads tiles only up to the first comment, entity or tag.
fn is_broken_up(tiles: Node) -> bool {
    let source = &tiles.document().input_text()[tiles.range()];
    let inside = source.split_once('>').map_or("", |(_, inside)| inside);
    let is_one_block = inside.starts_with("<![CDATA[") && inside.contains("]]></");
    inside.contains('&') || inside.matches('<').count() > 1 + usize::from(is_one_block)
}

/// Counts no further than just past `expected`. Tiles that cannot be decoded are for the crate to
/// refuse.
fn count_tiles(data: Node, tiles: Node, expected: u64) -> Option<u64> {
    const TILE_BYTES: u64 = 4;
    let text = tiles.text().unwrap_or_default();
    if data.attribute("encoding")? == "csv" {
        return Some(text.split(',').count() as u64);
    }
    let bytes = BASE64_STANDARD.decode(text.trim()).ok()?;
    let plain: Box<dyn Read> = match data.attribute("compression") {
        None => Box::new(&bytes[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&bytes[..])),
        Some("gzip") => Box::new(GzDecoder::new(&bytes[..])),
        Some(_) => return None,
    };
    let length = std::io::copy(&mut plain.take((expected + 1) * TILE_BYTES), &mut std::io::sink());
    Some(length.ok()? / TILE_BYTES)
}
