//! Choosing a shot when no ship is wounded.

use super::belief::Prospect;
use super::patch::{Field, Sums};
use super::sea::Sea;
use super::weights::Weights;
use kletka_core::grid::Cell;

/// What is known of a cell.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// Whether some placement covers it.
    open: bool,
    /// The chance of a ship longer than one cell.
    long: f64,
}

/// The open cell of the greatest worth.
pub(super) fn aim(sea: &Sea, prospects: &[Prospect], weights: &Weights) -> Option<Cell> {
    let board = sea.board;
    let mut outlook = Field::<Outlook>::new(board);
    for &Prospect { placement, length, chance } in prospects {
        for cell in placement.hull.cells() {
            outlook[cell].open = true;
            outlook[cell].long += if length > 1 { chance } else { 0.0 };
        }
    }
    let open_cells: Vec<_> = board.cells().filter(|&cell| outlook[cell].open).collect();
    let open = Sums::new(board, open_cells.iter().map(|&cell| (cell, 1.0)));
    let mut worth = worth_of_placements(sea, prospects, &open, weights);

    let colour = |cell: Cell| (cell.x + cell.y) as usize % 2;
    let roomy = || open_cells.iter().copied().filter(|&cell| outlook[cell].long > 0.0);
    let mut colours = [0.0; 2];
    roomy().for_each(|cell| colours[colour(cell)] += 1.0);
    for cell in roomy() {
        let majority = colours[colour(cell)] / (colours[0] + colours[1]) - 0.5;
        worth[cell] += weights.colour * majority * outlook[cell].long;
    }
    open_cells.into_iter().max_by(|&a, &b| worth[a].total_cmp(&worth[b]))
}

/// The weighted terms for every cell. `open` counts the open cells.
fn worth_of_placements(
    sea: &Sea,
    prospects: &[Prospect],
    open: &Sums,
    weights: &Weights,
) -> Field<f64> {
    let singles = sea.classes.iter().find(|s| s.length == 1).map_or(0, |s| s.ships);
    let urgency = 1.0 / (singles + 1) as f64;
    let sweeping = sea.classes.iter().all(|class| class.length == 1);
    let mut worth = Field::new(sea.board);
    for &Prospect { placement, length, chance } in prospects {
        let terms = match length {
            1 if sweeping => &weights.sweep,
            1 => &weights.single,
            2 => &weights.double,
            _ => &weights.long,
        };
        let cleared = open.over(placement.zone) - length as f64;
        let hit = terms.hit + terms.haste * urgency + terms.clearing * cleared;
        let waste = terms.waste + terms.late_waste * urgency;
        for cell in placement.zone.cells() {
            worth[cell] += chance * if placement.hull.covers(cell) { hit } else { waste };
        }
    }
    worth
}
