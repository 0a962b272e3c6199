//! The cube: solid on its cell, unfolded beside the board, and face by face along a route.

use kletka_core::scene::svg::{Canvas, INK, Pen, Point};
use kletka_core::scene::{Avatar, Tile};
use serde::Serialize;

/// Floor with paint on it.
pub(super) const PAINT: Tile = Tile {
    texture: "<path d='M0 12L12 0M0 28L28 0M0 44L44 0M12 48l36-36M28 48l20-20M44 48l4-4' \
        stroke='#6d9be6' stroke-width='4' stroke-linecap='square'/>",
    written_as: Some(&GLUE),
    ..Tile::new("paint", "#a9c6f5", (['▒', '▒'], 69, 153))
};

/// Floor that a glued face would stick to.
pub(super) const GLUE: Tile = Tile {
    meaning: Some("glue"),
    texture: "<path d='M0 0l48 48M24 0l24 24M0 24l24 24M48 0L0 48M24 0L0 24M48 24L24 48' \
        stroke='#cf8a22' stroke-width='1.5'/>",
    ..Tile::new("sticky", "#f6c77c", (['*', '*'], 130, 222))
};

const CELL: f64 = 48.0;

/// One side of the cube that is in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Face {
    pub(super) number: Option<u32>,
    pub(super) glued: bool,
    pub(super) painted: bool,
}

impl Face {
    fn tile(self) -> Option<&'static Tile> {
        self.glued.then_some(&GLUE).or(self.painted.then_some(&PAINT))
    }
}

/// A cube with these near, far, top, right, bottom and left sides, which `may_be_painted`.
pub(super) fn avatar(faces: [Face; 6], may_be_painted: bool) -> Avatar {
    let ([.., bottom, _], blank) = (faces, [Face::default(); 6]);
    let drawn = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = Canvas::default();
        draw(&mut canvas);
        canvas
    };
    let net = || (drawn(&|canvas| draw_net(canvas, &faces)), (4.0 * CELL, 3.0 * CELL + 24.0));
    let stamp = || drawn(&|canvas| draw_face(canvas, bottom, "M0 0h30v30H0z", (15.0, 15.0), 15.0));
    Avatar {
        art: drawn(&|canvas| draw_solid(canvas, &faces)),
        symbol: drawn(&|canvas| draw_solid(canvas, &blank)),
        inset: (faces != blank).then(net),
        inset_caption: "The cube at the start",
        text: if faces != blank || may_be_painted { net_as_text(faces) } else { String::new() },
        stamp: (bottom != Face::default()).then(stamp),
        stamps_caption: "The bottom face, at the start and after each roll",
        map_caption: "A cell's number is for the best way to arrive there, and the start's for \
            the cube as it lies.",
        tiles: faces.into_iter().filter_map(Face::tile).collect(),
        fields: [("cube".to_owned(), serde_json::json!(faces))].into_iter().collect(),
    }
}

/// Fills an outline as a face, with its number at `middle`.
fn draw_face(canvas: &mut Canvas, face: Face, outline: &str, middle: Point, size: f64) {
    let fill = face.tile().map_or("#fff".to_owned(), Tile::fill);
    canvas
        .put(format_args!("<path d='{outline}' fill='{fill}' stroke='{INK}' stroke-width='1.3'/>"));
    if let Some(number) = face.number.map(|number| number.to_string()) {
        let pen = Pen::new(size, INK).bold().centred().shrunk(&number, 1.7 * size);
        canvas.text(middle, pen, &number);
    }
}

/// The near, top and right faces, about the origin.
fn draw_solid(canvas: &mut Canvas, &[near, _, top, right, ..]: &[Face; 6]) {
    const NEAR: &str = "M-16-5h21v21h-21z";
    const RIGHT: &str = "M5-5l11-11v21l-11 11z";
    draw_face(canvas, top, "M-16-5l11-11h21l-11 11z", (0.0, -10.5), 8.0);
    draw_face(canvas, near, NEAR, (-5.5, 5.5), 11.0);
    draw_face(canvas, right, RIGHT, (10.5, 0.0), 6.5);
    canvas.put(format_args!("<path d='{NEAR}' opacity='.08'/><path d='{RIGHT}' opacity='.22'/>"));
}

/// All six faces, as if the cube were opened out from above.
fn draw_net(canvas: &mut Canvas, faces: &[Face; 6]) {
    let places = [
        ("near", 1, 2),
        ("far", 1, 0),
        ("top", 1, 1),
        ("right", 2, 1),
        ("bottom", 3, 1),
        ("left", 0, 1),
    ];
    for (&face, (side, x, y)) in faces.iter().zip(places) {
        canvas.at((f64::from(x) * CELL, 24.0 + f64::from(y) * CELL), 1.0, |canvas| {
            draw_face(canvas, face, "M0 0h48v48H0z", (24.0, 19.0), 20.0);
            canvas.text((24.0, 39.0), Pen::new(10.0, INK).centred(), side);
        });
    }
}

/// The cube from above, with its sides folded out.
fn net_as_text(faces: [Face; 6]) -> String {
    let labels = faces.map(|Face { number, glued, painted }| {
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        number + if glued { "*" } else { "" } + if painted { "▒" } else { "" }
    });
    let width = labels.iter().map(|label| label.chars().count()).fold(1, usize::max);
    let [near, far, top, right, bottom, left] = labels.map(|label| format!("[{label:^width$}]"));
    let indent = " ".repeat(width + 2);
    format!("{indent}{far}\n{left}{top}{right}  underneath {bottom}\n{indent}{near}\n")
}
