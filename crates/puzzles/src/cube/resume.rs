//! A search from the middle of a game, as one from the start of another board.

use super::board::{FLOOR, Glue, Objective, STAR};
use super::{Board, Cube, paint};
use kletka_core::design::{Answer, Searchable, Want};
use kletka_core::grid::Cell;
use kletka_search::Budget;

pub(super) fn search(board: &Board, cube: &Cube, budget: &Budget) -> Answer {
    // Faces are named by the side that they start on, so each takes the name of its present side.
    let on_side = cube.pose.faces().map(|face| face as usize);
    let mut rest = Board {
        start: cube.cell,
        faces: board.faces.map(|faces| on_side.map(|face| faces[face])),
        glue: board.glue.map(|glue| Glue { faces: on_side.map(|face| glue.faces[face]), ..glue }),
        ..board.clone()
    };
    if board.objective != Objective::Paint {
        return rest.search(Want::Moves, budget).without_opening(&rest);
    }
    for cell in cube.recoloured.iter().map(|&(y, x)| Cell::new(x, y)) {
        rest.planes.set(cell, if board.planes.get(cell) == STAR { FLOOR } else { STAR });
    }
    let sides = (0..6).map(|side| (cube.painted >> on_side[side] & 1) << side).sum();
    paint::search(&rest, sides, budget).without_opening(&rest)
}
