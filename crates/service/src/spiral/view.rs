//! The studio's view: the cells of a walk, in order.

use kletka_core::grid::Cell;
use kletka_puzzles::spiral::{Corner, Room, Spiral, Turn};
use kletka_search::Budget;
use serde::{Deserialize, Serialize};

use super::Heading;
use super::matrix::{Rows, Source};
use crate::Error;

/// Beyond this the cells are too small to see.
const MAX_SIDE: u32 = 40;

/// A rectangle and a way through it. A cell is `[x, y]`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SpiralRequest"))]
pub struct ViewRequest {
    width: u32,
    height: u32,
    course: Course,
    #[cfg_attr(test, ts(type = "`${'top' | 'bottom'}-${'left' | 'right'}`"))]
    corner: Corner,
    #[cfg_attr(test, ts(type = "'clockwise' | 'counterclockwise'"))]
    turn: Turn,
    heading: Heading,
    start: [u32; 2],
    obstacles: Vec<[u32; 2]>,
    /// As it was pasted. Its size takes the place of the width and the height.
    #[cfg_attr(test, ts(optional))]
    matrix: Option<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SpiralCourse"))]
#[serde(rename_all = "lowercase")]
enum Course {
    Inward,
    Outward,
    Around,
    Room,
}

/// The cells that are visited, in order, and those that are not.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SpiralReply"))]
pub struct ViewReply {
    route: Vec<[u32; 2]>,
    missed: Vec<[u32; 2]>,
    size: [u32; 2],
    /// The cells of a matrix, row by row, each as JSON spells it.
    values: Option<Vec<String>>,
    /// A doubt about how the matrix was read.
    warning: Option<String>,
}

/// Walks the rectangle.
pub fn view(mut request: ViewRequest, _: &Budget) -> Result<ViewReply, Error> {
    let matrix = request
        .matrix
        .take()
        .map(|text| Source { name: None, text, separator: None }.parse(Rows::Equal))
        .transpose()?;
    if let Some(matrix) = &matrix {
        [request.width, request.height] = [matrix.cols(), matrix.rows()].map(|side| side as u32);
        let is_inside =
            |&[x, y]: &[u32; 2]| (x as usize) < matrix.cols() && (y as usize) < matrix.rows();
        request.obstacles.retain(is_inside);
        request.start = Some(request.start).filter(is_inside).unwrap_or_default();
    }
    let ViewRequest { width, height, corner, turn, heading, start: [x, y], .. } = request;
    let reply = |route, missed| ViewReply {
        route,
        missed,
        size: [width, height],
        values: matrix
            .as_ref()
            .map(|it| (0..it.len()).map(|index| it.get(index).to_owned()).collect()),
        warning: matrix.as_ref().and_then(|it| it.warning.clone().or(it.oddity())),
    };
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(Error::new(format!(
            "a side is 1 to {MAX_SIDE} cells here, not {width}×{height}"
        )));
    }
    let plain = Spiral::new(height.into(), width.into()).map_err(Error::new)?;
    let spiral = match request.course {
        Course::Inward => plain.inward(corner, turn),
        Course::Outward => plain.outward(corner, turn),
        Course::Around => {
            plain.around(Cell::new(x, y), heading.into(), turn).map_err(Error::new)?
        }
        Course::Room => {
            let walk = request.room()?.walk();
            return Ok(reply(pairs(walk.route()), pairs(walk.missed())));
        }
    };
    Ok(reply(pairs(spiral.cells()), Vec::new()))
}

impl ViewRequest {
    fn room(&self) -> Result<Room, Error> {
        let mut rows = vec![vec!['.'; self.width as usize]; self.height as usize];
        let obstacles = self.obstacles.iter().map(|&cell| (cell, '#'));
        for ([x, y], symbol) in obstacles.chain([(self.start, '@')]) {
            let tile = rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize));
            *tile.ok_or_else(|| Error::new(format!("the cell {x},{y} is outside the room")))? =
                symbol;
        }
        rows.join(&'\n').iter().collect::<String>().parse::<Room>().map_err(Error::new)
    }
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<[u32; 2]> {
    cells.map(|cell| [cell.x, cell.y]).collect()
}
