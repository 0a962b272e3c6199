//! Maps from the Tiled editor. A map becomes the text of one level, so every verb takes it.

mod board;
mod json;
mod meanings;
mod sizes;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use clap::Arg;
use kletka_core::grid::{Cell, printable};
use kletka_service::{self as service, Limits, Registered};
use tiled::{Loader, Map, Orientation, PropertyValue};

use super::input::Input;
use super::report::Failure;
use board::Board;
use meanings::Meanings;

pub(super) const LEGEND: &str = "legend";

pub(crate) fn is_map(path: &Path) -> bool {
    has_ending(path, &["tmx", "tmj"])
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The flag, for a puzzle that reads maps and has no legend of its own.
pub(super) fn legend_flag(puzzle: &Registered) -> Option<Arg> {
    let flag = Arg::new(LEGEND).long(LEGEND).value_name("KIND=TILE,…");
    let is_needed = !puzzle.cells.is_empty() && puzzle.keys.iter().all(|key| key.name != LEGEND);
    is_needed.then(|| flag.help("What the tiles of a Tiled map are, by their class or number"))
}

/// The input with the text of the map at a path in place of its bytes.
pub(super) fn as_level(
    path: &Path,
    puzzle: &Registered,
    legend: &str,
    mut input: service::Input,
    limits: &Limits,
) -> Result<service::Input, Failure> {
    let refuse = |why: String| Failure::new(format!("{}: {}", input.name, printable(&why)));
    if puzzle.cells.is_empty() {
        return Err(refuse(format!("{} does not read Tiled maps", puzzle.info.name)));
    }
    let (map, first_numbers) = load(path, limits.memory).map_err(refuse)?;
    let meanings = Meanings::new(puzzle.cells, legend)
        .map_err(|why| Failure::new(format!("--legend: {why}")))?;
    let rows = Board::rows(&map, &first_numbers, meanings, limits.memory).map_err(refuse)?;
    let header = header(&map, path, puzzle);
    let text = header.clone() + &rows;
    input.options.retain(|(key, _)| key != LEGEND);
    // An error must name a cell of the map, not a line of a text that no one has seen.
    let trial =
        service::Input { options: input.options.clone(), ..service::Input::text(text.clone()) };
    if let Some(Err(error)) = puzzle.open(trial, limits)?.next().map(|entry| entry.level)
        && error.stopped_by().is_none()
    {
        let cell = error
            .line()
            .checked_sub(header.lines().count() + 1)
            .map(|y| Cell::new(error.column() as u32 - 1, y as u32));
        let place = cell.filter(|&cell| cell != Cell::default()).map(|cell| format!("at {cell}, "));
        return Err(refuse(place.unwrap_or_default() + &error.explanation()));
    }
    Ok(service::Input { reader: Box::new(Cursor::new(text)), may_block: false, ..input })
}

/// A map, and the number that the first tile of each of its tilesets has in it.
fn load(path: &Path, memory: usize) -> Result<(Map, Vec<u32>), String> {
    let first_numbers = RefCell::new(Vec::new());
    let read = |file: &Path| {
        let text = Input::open(Some(file))
            .and_then(|it| it.read_text(memory / 64))
            .map_err(io::Error::other)?;
        let xml = if has_ending(file, &["tmj", "tsj", "tj", "json"]) {
            json::as_xml(&text)?
        } else {
            text
        };
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document =
            roxmltree::Document::parse_with_options(&xml, options).map_err(io::Error::other)?;
        sizes::check(&document, sizes::most_cells(memory)).map_err(io::Error::other)?;
        let tilesets = document.root_element().children().filter(|_| file == path);
        first_numbers
            .borrow_mut()
            .extend(tilesets.filter_map(|it| it.attribute("firstgid")?.parse::<u32>().ok()));
        io::Result::Ok(Cursor::new(with_empty_tags(&document)))
    };
    let map = Loader::with_reader(read).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path: file, err } if file == path => {
            format!("this cannot be read as a Tiled map: {err}")
        }
        tiled::Error::ResourceLoadingError { path: file, err } => {
            format!("it uses {}: {err}", file.display())
        }
        tiled::Error::InvalidEncodingFormat { .. } => {
            format!("{error}; save its layers as CSV, or with zlib or gzip")
        }
        _ => format!("this cannot be read as a Tiled map: {error}"),
    })?;
    match map.orientation {
        Orientation::Orthogonal if map.tile_width > 0 && map.tile_height > 0 => {
            Ok((map, first_numbers.take()))
        }
        _ => Err("only an orthogonal map is a grid of squares".to_owned()),
    }
}

/// The text with `<a></a>` as `<a/>`. The `tiled` crate takes the end tag of an outside tileset for
/// the end of the map.
fn with_empty_tags(document: &roxmltree::Document) -> String {
    let (xml, mut written, mut done) = (document.input_text(), String::new(), 0);
    let is_blank =
        |it: roxmltree::Node| !it.is_element() && it.text().is_none_or(|it| it.trim().is_empty());
    for element in
        document.descendants().filter(|it| it.is_element() && it.children().all(is_blank))
    {
        if let Some((head, _)) = xml[element.range()].rsplit_once("</")
            && let Some(tag) = head.trim_end().strip_suffix('>')
            && let Some(before) = xml.get(done..element.range().start)
        {
            written.extend([before, tag, "/>"]);
            done = element.range().end;
        }
    }
    written + &xml[done..]
}

/// The title and options of the level, from the map's own properties.
fn header(map: &Map, path: &Path, puzzle: &Registered) -> String {
    let property = |key: &str| {
        let (_, value) =
            map.properties.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
        Some(match value {
            PropertyValue::StringValue(text) => printable(text),
            PropertyValue::IntValue(number) => number.to_string(),
            PropertyValue::FloatValue(number) => number.to_string(),
            other => format!("{other:?}"),
        })
    };
    let title = property("title")
        .unwrap_or_else(|| printable(&path.file_stem().unwrap_or_default().to_string_lossy()));
    let keys = puzzle
        .keys
        .iter()
        .map(|key| key.name)
        .filter(|&name| name != LEGEND)
        .chain(["par", "needs"]);
    let options = keys.filter_map(|key| {
        property(key).filter(|it| !it.trim().is_empty()).map(|value| format!("{key}: {value}\n"))
    });
    format!("; {title}\n{}", String::from_iter(options))
}
