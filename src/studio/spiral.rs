//! The Spiral view: the cells of a walk, in order.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::grid::{Cell, Dir};
use crate::puzzles::spiral::{Corner, Room, Spiral, Turn};
use crate::search::Budget;

/// Beyond this the cells are too small to see.
const MAX_SIDE: u32 = 40;

#[derive(Deserialize)]
pub(super) struct Request {
    width: u32,
    height: u32,
    course: Course,
    #[serde(with = "CornerName")]
    corner: Corner,
    #[serde(with = "TurnName")]
    turn: Turn,
    #[serde(with = "DirName")]
    heading: Dir,
    start: [u32; 2],
    obstacles: Vec<[u32; 2]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Course {
    Inward,
    Outward,
    Around,
    Room,
}

#[derive(Deserialize)]
#[serde(remote = "Corner", rename_all = "kebab-case")]
enum CornerName {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Deserialize)]
#[serde(remote = "Turn", rename_all = "lowercase")]
enum TurnName {
    Clockwise,
    Counterclockwise,
}

#[derive(Deserialize)]
#[serde(remote = "Dir", rename_all = "lowercase")]
enum DirName {
    Up,
    Down,
    Left,
    Right,
}

pub(super) fn answer(request: Request, _: &Budget) -> Result<Value, String> {
    let Request { width, height, corner, turn, heading, start: [x, y], .. } = request;
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(format!("a side is 1 to {MAX_SIDE} cells here, not {width}×{height}"));
    }
    let plain = Spiral::new(height.into(), width.into()).map_err(|why| why.to_string())?;
    let spiral = match request.course {
        Course::Inward => plain.inward(corner, turn),
        Course::Outward => plain.outward(corner, turn),
        Course::Around => {
            plain.around(Cell::new(x, y), heading, turn).map_err(|why| why.to_string())?
        }
        Course::Room => {
            let walk = request.room()?.walk();
            return Ok(json!({ "route": pairs(walk.route()), "missed": pairs(walk.missed()) }));
        }
    };
    Ok(json!({ "route": pairs(spiral.cells()), "missed": [] }))
}

impl Request {
    fn room(&self) -> Result<Room, String> {
        let mut rows = vec![vec!['.'; self.width as usize]; self.height as usize];
        let obstacles = self.obstacles.iter().map(|&cell| (cell, '#'));
        for ([x, y], symbol) in obstacles.chain([(self.start, '@')]) {
            let tile = rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize));
            *tile.ok_or_else(|| format!("the cell {x},{y} is outside the room"))? = symbol;
        }
        rows.join(&'\n').iter().collect::<String>().parse::<Room>().map_err(|why| why.to_string())
    }
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<[u32; 2]> {
    cells.map(|cell| [cell.x, cell.y]).collect()
}
