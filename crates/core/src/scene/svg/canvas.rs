//! SVG text under construction. Words get into it only through [`Canvas::text`] and
//! [`Canvas::tooltip`].

use std::fmt::{self, Write};

use super::Picture;
use crate::grid::reorders;

/// The colour of lines and words.
pub const INK: &str = "#1d2733";
/// The colour of captions.
pub const MUTED: &str = "#566270";
pub(super) const PAPER: &str = "#fdfcf9";
pub(super) const WHITE: &str = "#fff";
pub(super) const RED: &str = "#b3261e";
pub(super) const VIOLET: &str = "#5b3a9b";

/// The side of a cell, in the units in which boards are drawn before they are scaled.
pub(super) const CELL: f64 = 48.0;

/// Across and down.
pub type Point = (f64, f64);

/// Adds formatted markup to a canvas.
macro_rules! put {
    ($canvas:expr, $($markup:tt)*) => { $canvas.put(format_args!($($markup)*)) };
}
pub(super) use put;

/// A way to write.
#[derive(Clone, Copy)]
pub struct Pen {
    size: f64,
    colour: &'static str,
    is_bold: bool,
    is_centred: bool,
}

impl Pen {
    /// Plain letters of this height and colour.
    pub const fn new(size: f64, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false, is_centred: false }
    }

    /// The same in bold.
    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// The same, with text centred on its point.
    pub const fn centred(self) -> Self {
        Self { is_centred: true, ..self }
    }

    /// A generous guess, since a viewer may use any font.
    pub(super) fn width(self, text: &str) -> f64 {
        let ems = |c| match c {
            ' ' | 'i' | 'l' | 'j' | '.' | ',' | ':' | ';' | '\'' => 0.33,
            'f' | 'r' | 't' | '(' | ')' | '-' => 0.42,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | 'ж' | 'ш' | 'щ' | 'ю' | 'ф' | 'ы' => 0.98,
            'Ж' | 'Ш' | 'Щ' | 'Ю' | '\u{2000}'.. => 1.1,
            _ if c.is_uppercase() || "#&+<=>^~".contains(c) => 0.8,
            _ => 0.64,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.is_bold { 1.12 } else { 1.0 }
    }

    /// A pen small enough to write the text in `room`.
    pub fn shrunk(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// A text cut to fit a width, with an ellipsis if it is cut.
    pub fn shorten(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut left = room - self.width("…");
        let fits = |c: &char| {
            left -= self.width(c.encode_utf8(&mut [0; 4]));
            left >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    /// The text in lines that fit in `room`.
    pub(super) fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.size / 3.0 + self.width(word) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(self.shorten(word, room)),
            }
        }
        lines
    }
}

/// SVG elements. It prints as their markup.
#[derive(Clone, Debug, Default)]
pub struct Canvas(String);

impl fmt::Display for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Canvas {
    /// Adds markup, which must hold none of a user's text.
    pub fn put(&mut self, markup: fmt::Arguments) {
        let _ = self.0.write_fmt(markup);
    }

    /// Draws with the origin moved, and at a scale.
    pub fn at(&mut self, (x, y): Point, scale: f64, draw: impl FnOnce(&mut Self)) {
        put!(self, "<g transform='translate({x:.1} {y:.1})");
        if scale != 1.0 {
            put!(self, " scale({scale:.6})");
        }
        put!(self, "'>");
        draw(self);
        put!(self, "</g>\n");
    }

    /// Writes a line whose middle is at the height `y`.
    pub fn text(&mut self, (x, y): Point, pen: Pen, text: &str) {
        let Pen { size, colour, .. } = pen;
        let baseline = y + 0.36 * size;
        let weight = if pen.is_bold { " font-weight='bold'" } else { "" };
        let anchor = if pen.is_centred { " text-anchor='middle'" } else { "" };
        put!(self, "<text x='{x:.1}' y='{baseline:.1}' font-size='{size:.1}' fill='{colour}'");
        put!(self, "{weight}{anchor}>{}</text>\n", escaped(text));
    }

    /// Names the element that is open, for a pointer that rests on it.
    pub(super) fn tooltip(&mut self, text: &str) {
        put!(self, "<title>{}</title>", escaped(text));
    }

    /// Fills some squares of a grid with one path, made of their runs along the rows.
    pub(super) fn runs<'a, T: 'a>(
        &mut self,
        fill: &str,
        rows: impl Iterator<Item = &'a [T]>,
        side: f64,
        is_filled: impl Fn(&T) -> bool,
    ) {
        put!(self, "<path shape-rendering='crispEdges' fill='{fill}' d='");
        for (y, row) in rows.enumerate() {
            let mut left = 0.0;
            for run in row.chunk_by(|a, b| is_filled(a) == is_filled(b)) {
                let length = run.len() as f64 * side;
                if is_filled(&run[0]) {
                    put!(self, "M{left} {}h{length}v{side}h-{length}z", y as f64 * side);
                }
                left += length;
            }
        }
        put!(self, "'/>\n");
    }

    /// The whole document, on paper of a size.
    pub(super) fn finish(self, title: &str, (width, height): Point) -> Picture {
        let (width, height) = (width.ceil() as u32, height.ceil() as u32);
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' role='img' stroke-linejoin='round' \
             font-family='DejaVu Sans, Verdana, sans-serif'>\n<title>{}</title>\n\
             <rect width='{width}' height='{height}' fill='{PAPER}'/>\n{}</svg>\n",
            escaped(title),
            self.0,
        );
        Picture { svg, width, height }
    }
}

/// Text with no markup in it, nothing that XML forbids, and nothing that reorders a line.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\t' => out.push(' '),
            '\u{fffe}' | '\u{ffff}' => out.push('\u{fffd}'),
            _ if c.is_control() || reorders(c) => out.push('\u{fffd}'),
            _ => out.push(c),
        }
    }
    out
}
