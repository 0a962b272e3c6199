//! Tiled's JSON as the XML that says the same, so that one reader takes both.
//!
//! Only what bears on a level is kept: layers, tilesets, objects, templates and properties.

use std::fmt::Write;
use std::io;

use serde_json::{Map, Value};

type Fields = Map<String, Value>;

/// The fields that are elements in XML, or attributes of one.
const NO_ATTRIBUTES: [&str; 5] = ["data", "encoding", "compression", "image", "transparentcolor"];

/// A map, a tileset or a template.
pub(super) fn as_xml(json: &str) -> io::Result<String> {
    let (root, mut xml) = (serde_json::from_str::<Fields>(json)?, String::new());
    let name = match () {
        () if root.contains_key("layers") => "map",
        () if root.contains_key("object") => "template",
        () => "tileset",
    };
    write_element(name, &root, &mut xml);
    Ok(xml)
}

fn text(value: &Value) -> String {
    let plain = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    plain
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
        .replace(char::is_control, " ")
}

fn members<'a>(fields: &'a Fields, key: &str) -> impl Iterator<Item = &'a Fields> + use<'a> {
    let values = fields
        .get(key)
        .map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    values.into_iter().flatten().filter_map(Value::as_object)
}

fn write_element(name: &str, fields: &Fields, xml: &mut String) {
    let _ = write!(xml, "<{name}");
    for (key, value) in fields {
        let is_kept = key.bytes().all(|it| it.is_ascii_lowercase())
            && !NO_ATTRIBUTES.contains(&key.as_str())
            && (key != "type" || matches!(name, "tile" | "object" | "property"));
        let _ = match value {
            _ if !is_kept => Ok(()),
            &Value::Bool(flag) if name != "property" => {
                write!(xml, " {key}=\"{}\"", u8::from(flag))
            }
            Value::Null | Value::Array(_) | Value::Object(_) => Ok(()),
            _ => write!(xml, " {key}=\"{}\"", text(value)),
        };
    }
    xml.push('>');
    if name == "map" {
        xml.push_str("<properties>");
        let is_plain =
            |it: &&Fields| it.get("value").is_some_and(|it| it.is_string() || it.is_number());
        members(fields, "properties")
            .filter(is_plain)
            .for_each(|it| write_element("property", it, xml));
        xml.push_str("</properties>");
    }
    for (key, inner) in [
        ("tilesets", "tileset"),
        ("tileset", "tileset"),
        ("tiles", "tile"),
        ("objects", "object"),
        ("object", "object"),
    ] {
        members(fields, key).for_each(|it| write_element(inner, it, xml));
    }
    for layer in members(fields, "layers") {
        match layer.get("type").and_then(Value::as_str) {
            Some("tilelayer") => write_element("layer", layer, xml),
            Some(kind @ ("objectgroup" | "group")) => write_element(kind, layer, xml),
            _ => {}
        }
    }
    match name {
        "layer" => write_data(fields, xml),
        "object" if fields.contains_key("text") => xml.push_str("<text>text</text>"),
        "object" if fields.contains_key("polygon") || fields.contains_key("polyline") => {
            xml.push_str("<polygon points=\"0,0\"/>")
        }
        _ => {}
    }
    let _ = write!(xml, "</{name}>");
}

fn write_data(layer: &Fields, xml: &mut String) {
    let tiles =
        |fields: &Fields| fields.get("data").map(text).unwrap_or_default().replace(['[', ']'], "");
    let setting = |key| layer.get(key).map(text).filter(|it| !it.is_empty());
    let compression =
        setting("compression").map(|it| format!(" compression=\"{it}\"")).unwrap_or_default();
    let _ = write!(
        xml,
        "<data encoding=\"{}\"{compression}>{}",
        setting("encoding").unwrap_or("csv".to_owned()),
        tiles(layer)
    );
    for chunk in members(layer, "chunks") {
        let place = ["x", "y", "width", "height"]
            .map(|key| format!(" {key}=\"{}\"", chunk.get(key).map(text).unwrap_or_default()));
        let _ = write!(xml, "<chunk{}>{}</chunk>", place.concat(), tiles(chunk));
    }
    xml.push_str("</data>");
}
