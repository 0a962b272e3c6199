//! Breadth-first search of a course that fits one tile, all in registers.

use super::course::Ground;
use super::green::{Green, every_way, union};
use super::tile::{Cells, with_cells};
use kletka_core::design::Want;
use kletka_core::grid::{Cell, Dir, SmallGrid, Tile};
use kletka_search::{Limit, Meter, Metered, Verdict};

/// No search has more states.
pub(super) const CELLS: u64 = (Tile::SIDE * Tile::SIDE) as u64;

#[inline(always)]
pub(super) fn search(
    grid: &SmallGrid,
    marks: [&Cell; 2],
    want: Want,
    meter: &mut Meter,
) -> Metered<Dir> {
    with_cells!(none => search_with(none, grid, marks, want, meter))
}

#[inline(always)]
pub(super) fn search_with(
    none: impl Cells,
    grid: &SmallGrid,
    [&ball, &hole]: [&Cell; 2],
    want: Want,
    meter: &mut Meter,
) -> Metered<Dir> {
    let (green, goal) = (Green::new(none, grid), none.only(hole));
    let barriers = green.barriers;
    let mut front = none.only(ball);
    let mut seen = barriers | front;
    // A whole search takes about as long as a look at the clock, so only states are watched.
    let limit = meter.max_states();
    if want == Want::Cost && limit >= CELLS {
        return Ok(from_both_ends(green, front, goal, meter));
    }
    let (mut first_layers, mut later_layers) = ([Layer::default(); USUAL_LAYERS], Vec::new());
    let mut strokes = 0;
    while (front & goal).is_empty() & !front.is_empty() {
        strokes += 1;
        if limit < CELLS && (seen & !barriers).store().count() > limit {
            meter.report((seen & !barriers).store().count(), strokes);
            return Err(Limit::States);
        }
        let [up, down, left, right] = every_way!(dir => green.ends(front, dir));
        let layer =
            Layer { front: front.store(), ends: [down.store(), left.store(), right.store()] };
        match first_layers.get_mut(strokes as usize - 1) {
            Some(place) => *place = layer,
            None => later_layers.push(layer),
        }
        front = (up | down | left | right) & !seen;
        seen = seen | front;
    }
    meter.report((seen & !barriers).store().count(), strokes);
    if front.is_empty() {
        return Ok(Verdict::Unsolvable);
    }
    let (mut moves, mut ball) = (Vec::with_capacity(strokes as usize), hole);
    for depth in (0..strokes as usize).rev() {
        let layer = first_layers.get(depth).unwrap_or_else(|| &later_layers[depth - USUAL_LAYERS]);
        moves.push(layer.step_back(grid, &mut ball));
    }
    moves.reverse();
    Ok(Verdict::Solved { cost: strokes, moves })
}

/// The cost alone. A layer is a long chain of steps that each wait for the last, so a second search
/// beside it, back from the hole, is nearly free, and the two meet after half the layers.
///
/// A route of `i + j` strokes has a cell in layer `i` of the one and layer `j` of the other.
#[inline(always)]
fn from_both_ends<C: Cells>(
    green: Green<C>,
    ball: C,
    hole: C,
    meter: &mut Meter,
) -> Verdict<Vec<Dir>> {
    let barriers = green.barriers;
    let (mut ahead, mut behind, mut strokes) = (ball, hole, 0);
    let (mut reached, mut winning) = (barriers | ball, barriers | hole);
    loop {
        let nearer = behind;
        ahead = union(every_way!(dir => green.ends(ahead, dir))) & !reached;
        behind = union(every_way!(dir => green.origins(behind, dir))) & !winning;
        (reached, winning, strokes) = (reached | ahead, winning | behind, strokes + 2);
        let have_met = !(ahead & winning).is_empty();
        if have_met | ahead.is_empty() | behind.is_empty() {
            let cost = strokes - u64::from(!(ahead & nearer).is_empty());
            meter.report((reached & !barriers).store().count(), cost);
            return match have_met {
                true => Verdict::Solved { cost, moves: Vec::new() },
                false => Verdict::Unsolvable,
            };
        }
    }
}

/// So many layers are kept with no allocation.
const USUAL_LAYERS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Layer {
    front: Tile,
    /// Where its strokes down, left and right end.
    ends: [Tile; 3],
}

impl Layer {
    /// Takes a ball of the next layer back to this one, and returns the stroke between.
    #[inline(always)]
    fn step_back(&self, grid: &SmallGrid, ball: &mut Cell) -> Dir {
        let arrives = |dir: usize| u32::from(self.ends[dir - 1].has(*ball)) << dir;
        let made = Dir::ALL[(1 | arrives(1) | arrives(2) | arrives(3)).ilog2() as usize];
        // The stroke began at the farthest cell of the layer that lies over ice behind the ball.
        let ((dx, dy), mut cell) = (made.opposite().delta(), *ball);
        loop {
            cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            *ball = if self.front.has(cell) { cell } else { *ball };
            if grid.get(cell) != Ground::Ice as u8 {
                return made;
            }
        }
    }
}
