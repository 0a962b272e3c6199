//! The layers of a map, laid over each other.

use std::collections::{BTreeMap, HashMap};

use kletka_core::grid::{Cell, Kind, quoted};
use tiled::{
    ChunkData, Layer, LayerTile, LayerType, Map, Object, ObjectAlignment, ObjectShape, TileLayer,
    Tileset,
};

use super::meanings::{Meaning, Meanings};
use super::sizes::{MOST_LAYERS, most_cells};

/// The most things with no meaning that are listed.
const MOST_LISTED: usize = 20;

/// A column and a row. Those of an infinite map may be negative.
type Place = (i64, i64);

/// The uppermost ground of a cell, and what stands on it.
type Stack = (Option<&'static Kind>, Option<&'static Kind>);

pub(super) struct Board<'a> {
    map: &'a Map,
    first_numbers: &'a [u32],
    meanings: Meanings,
    cells: HashMap<Place, Stack>,
    most_cells: i64,
    /// How many things have been put in cells.
    laid: i64,
    /// What has no meaning, and where it is first.
    unknown: BTreeMap<String, Place>,
}

impl<'a> Board<'a> {
    /// The rows of a map's level. A cell with nothing in it is empty.
    pub(super) fn rows(
        map: &'a Map,
        first_numbers: &'a [u32],
        meanings: Meanings,
        memory: usize,
    ) -> Result<String, String> {
        let mut board = Self {
            map,
            first_numbers,
            meanings,
            cells: HashMap::new(),
            most_cells: most_cells(memory) as i64,
            laid: 0,
            unknown: BTreeMap::new(),
        };
        map.layers().try_for_each(|layer| board.lay(layer, (0.0, 0.0)))?;
        if !board.unknown.is_empty() {
            let listed = board
                .unknown
                .iter()
                .take(MOST_LISTED)
                .map(|(what, (x, y))| format!("{what} at {x},{y}"));
            let more = board
                .unknown
                .len()
                .checked_sub(MOST_LISTED + 1)
                .map(|it| format!("and {} more", it + 1));
            return Err(format!(
                "these have no meaning: {}. Give each a class, or name it in --legend, as in `wall=17`. The meanings are {}",
                Vec::from_iter(listed.chain(more)).join("; "),
                board.meanings.names(),
            ));
        }
        let ((left, top), (width, height)) = board.bounds()?;
        let mut rows = String::new();
        for y in top..top + height {
            for x in left..left + width {
                rows.push(board.kind((x, y))?.symbol());
            }
            rows.push('\n');
        }
        Ok(rows)
    }

    /// Its top left cell and its size.
    fn bounds(&self) -> Result<(Place, Place), String> {
        let span = |axis: fn(&Place) -> i64| {
            let least = self.cells.keys().map(axis).min().unwrap_or(0);
            (least, self.cells.keys().map(axis).max().unwrap_or(0) + 1 - least)
        };
        let ((left, width), (top, height)) = match self.map.infinite() {
            true => (span(|it| it.0), span(|it| it.1)),
            false => ((0, self.map.width.into()), (0, self.map.height.into())),
        };
        if let Some((x, y)) = self
            .cells
            .keys()
            .filter(|(x, y)| !(left..left + width).contains(x) || !(top..top + height).contains(y))
            .min()
        {
            return Err(format!("there is something at {x},{y}, which is outside the map"));
        }
        match width.saturating_mul(height) {
            cells if (1..=self.most_cells).contains(&cells) => Ok(((left, top), (width, height))),
            _ => Err(format!("a map must have 1 to {} cells", self.most_cells)),
        }
    }

    /// The one kind that says all that a cell holds.
    fn kind(&self, (x, y): Place) -> Result<&'static Kind, String> {
        let kinds = self.meanings.kinds;
        match self.cells.get(&(x, y)).copied().unwrap_or_default() {
            (Some(ground), Some(piece)) if ground.code != 0 && ground.code != piece.code => {
                let is_both = |kind: &&Kind| {
                    kind.code == ground.code | piece.code
                        && kind.tile == ground.tile
                        && kind.piece.is_some()
                };
                kinds.iter().find(is_both).ok_or_else(|| {
                    format!("the {} at {x},{y} cannot stand on {}", piece.name, ground.name)
                })
            }
            (ground, piece) => Ok(piece.or(ground).unwrap_or(&kinds[0])),
        }
    }

    /// `offset` is that of the groups around it, in pixels.
    fn lay(&mut self, layer: Layer, offset: (f32, f32)) -> Result<(), String> {
        let offset = (offset.0 + layer.offset_x, offset.1 + layer.offset_y);
        match layer.layer_type() {
            _ if self.meanings.of(&[&layer.user_type, &layer.name]) == Some(None) => Ok(()),
            LayerType::Group(group) => group.layers().try_for_each(|inner| self.lay(inner, offset)),
            LayerType::Objects(objects) => {
                objects.objects().try_for_each(|object| self.lay_object(object, offset))
            }
            LayerType::Tiles(tiles) => self.lay_tiles(tiles, offset),
            LayerType::Image(_) => Ok(()),
        }
    }

    fn lay_tiles(&mut self, tiles: TileLayer, offset: (f32, f32)) -> Result<(), String> {
        let (corners, size): (Vec<_>, _) = match &tiles {
            TileLayer::Finite(all) => (vec![(0, 0)], (all.width(), all.height())),
            TileLayer::Infinite(all) => (
                all.chunks().map(|(place, _)| place).collect(),
                (ChunkData::WIDTH, ChunkData::HEIGHT),
            ),
        };
        let (right, down) = self.place((
            offset.0 + self.map.tile_width as f32 / 2.0,
            offset.1 + self.map.tile_height as f32 / 2.0,
        ));
        let mut known = HashMap::new();
        for ((column, row), cell) in corners.into_iter().flat_map(|corner| {
            Cell::all((size.0 as usize, size.1 as usize)).map(move |cell| (corner, cell))
        }) {
            let (x, y) =
                (column * size.0 as i32 + cell.x as i32, row * size.1 as i32 + cell.y as i32);
            let Some(tile): Option<LayerTile> = tiles.get_tile(x, y) else { continue };
            let place = (i64::from(x) + right, i64::from(y) + down);
            let meaning = *known
                .entry((tile.tileset_index(), tile.id()))
                .or_insert_with(|| self.meaning(&[], Some((tile.get_tileset(), tile.id())), place));
            self.put(place, meaning)?;
        }
        Ok(())
    }

    /// An object is in the cell of its middle, and in every other whose middle it covers.
    fn lay_object(&mut self, object: Object, offset: (f32, f32)) -> Result<(), String> {
        let tile = object.get_tile().map(|tile| (tile.get_tileset(), tile.id()));
        let (width, height) = match object.shape {
            ObjectShape::Text { .. } => return Ok(()),
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height } => (width, height),
            _ => (0.0, 0.0),
        };
        let (width, height) = match tile {
            Some((tileset, _)) if width == 0.0 => {
                (tileset.tile_width as f32, tileset.tile_height as f32)
            }
            _ => (width, height),
        };
        let anchor = tile.map_or((0.0, 0.0), |(tileset, _)| anchor(tileset.object_alignment));
        let (sine, cosine) = object.rotation.to_radians().sin_cos();
        // A point of the object, by its parts of the width and height.
        let point = |across: f32, down: f32| {
            let (x, y) = ((across - anchor.0) * width, (down - anchor.1) * height);
            (
                offset.0 + object.x + x * cosine - y * sine,
                offset.1 + object.y + x * sine + y * cosine,
            )
        };
        let middle = self.place(point(0.5, 0.5));
        let meaning = self.meaning(&[&object.user_type, &object.name], tile, middle);
        if meaning.is_some()
            && matches!(object.shape, ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. })
        {
            return Err(format!(
                "the polygon at {},{} is no cell; draw it as rectangles or tiles",
                middle.0, middle.1
            ));
        } else if meaning.is_none_or(|kind| kind.piece.is_some()) {
            return self.put(middle, meaning);
        }
        let (one, other) = (point(0.0, 0.0), point(1.0, 1.0));
        let covered = |one: f32, other: f32, side: u32| {
            (one.min(other) / side as f32).round() as i64
                ..(one.max(other) / side as f32).round() as i64
        };
        let (columns, rows) = (
            covered(one.0, other.0, self.map.tile_width),
            covered(one.1, other.1, self.map.tile_height),
        );
        if columns
            .end
            .saturating_sub(columns.start)
            .saturating_mul(rows.end.saturating_sub(rows.start))
            > self.most_cells
        {
            return Err(format!("the object at {},{} is larger than any map", middle.0, middle.1));
        }
        rows.flat_map(|y| columns.clone().map(move |x| (x, y)))
            .chain([middle])
            .try_for_each(|place| self.put(place, meaning))
    }

    fn place(&self, (x, y): (f32, f32)) -> Place {
        let cell = |pixels: f32, side: u32| i64::from((pixels / side as f32).floor() as i32);
        (cell(x, self.map.tile_width), cell(y, self.map.tile_height))
    }

    /// That of a thing with these names of its own, and perhaps a tile. One that has none is noted.
    fn meaning(&mut self, names: &[&str], tile: Option<(&Tileset, u32)>, place: Place) -> Meaning {
        let class = tile
            .and_then(|(tileset, id)| Some(tileset.get_tile(id)?.user_type.clone()))
            .unwrap_or_default();
        let number = tile.and_then(|(tileset, id)| {
            let own = self.map.tilesets().iter().position(|it| std::ptr::eq(&**it, tileset))?;
            Some((self.first_numbers.get(own)? + id).to_string())
        });
        let all = [names, &[number.as_deref().unwrap_or_default(), &class]].concat();
        self.meanings.of(&all).unwrap_or_else(|| {
            let name = names.iter().copied().chain([class.as_str()]).find(|name| !name.is_empty());
            let what = match (number, name) {
                (Some(number), Some(name)) => format!("tile {number} ({})", quoted(name)),
                (Some(number), None) => format!("tile {number}"),
                (None, Some(name)) => format!("the object {}", quoted(name)),
                (None, None) => "an object with no name".to_owned(),
            };
            self.unknown.entry(what).or_insert(place);
            None
        })
    }

    fn put(&mut self, place: Place, meaning: Meaning) -> Result<(), String> {
        let Some(kind) = meaning else { return Ok(()) };
        self.laid += 1;
        if self.cells.len() as i64 > self.most_cells
            || self.laid > MOST_LAYERS as i64 * self.most_cells
        {
            return Err(format!(
                "a map may have {} cells, with {MOST_LAYERS} things in each",
                self.most_cells
            ));
        }
        let (ground, piece) = self.cells.entry(place).or_default();
        match (kind.piece, *piece) {
            (None, _) => *ground = Some(kind),
            (Some(_), Some(other)) if other != kind => {
                return Err(format!(
                    "the {} and the {} are both at {},{}",
                    other.name, kind.name, place.0, place.1
                ));
            }
            (Some(_), _) => *piece = Some(kind),
        }
        Ok(())
    }
}

/// The point of a tile that is at its object's place, by its parts of the width and height.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}
