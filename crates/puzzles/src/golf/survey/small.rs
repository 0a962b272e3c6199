//! The counts of a course that fits one tile, with whole sets of balls in registers.
//!
//! Strokes forward give the reachable cells, layer by layer. Strokes backward from the hole give
//! those that can still win. Only the few cells of the shortest solutions are then taken singly.

use arrayvec::ArrayVec;

use crate::golf::green::{Green, every_way, union};
use crate::golf::tile::{Cells, with_cells};
use kletka_core::design::{Analysis, Answer, Move, Route, Solutions, Traps};
use kletka_core::grid::{Cell, Dir, SmallGrid, Tile};
use kletka_search::Verdict;

/// The cells inside the border of a tile.
pub(super) const STATES: u64 = (Tile::SIDE as u64 - 2).pow(2);

/// Disjoint sets of cells, so no more of them than there are states.
type Sets<T> = ArrayVec<T, { STATES as usize }>;

#[inline(always)]
pub(super) fn survey(grid: &SmallGrid, ball: Cell, hole: Cell) -> Analysis {
    with_cells!(none => survey_with(none, grid, ball, hole))
}

#[inline(always)]
pub(in crate::golf) fn survey_with<C: Cells>(
    none: C,
    grid: &SmallGrid,
    ball: Cell,
    hole: Cell,
) -> Analysis {
    let (green, goal) = (Green::new(none, grid), none.only(hole));
    let mut layers = Sets::new();
    let mut front = none.only(ball);
    let (mut seen, mut par) = (green.barriers | front, None);
    while !front.is_empty() {
        layers.push(front);
        front = union(every_way!(dir => green.ends(front, dir))) & !seen;
        seen = seen | front;
        if !(front & goal).is_empty() {
            (par, front) = (Some(layers.len()), front & !goal);
        }
    }
    let reachable = seen & !green.barriers & !goal;

    let dead = if par.is_some() { green.stranded(reachable, goal) } else { reachable };
    let first_trap = layers.iter().position(|&layer| !(layer & dead).is_empty());
    let traps = Traps::new(
        reachable.store().count(),
        dead.store().count(),
        first_trap.map(
            #[inline(always)]
            |depth| route_to(green, layers[depth] & dead, &layers[..depth]).0,
        ),
    );

    let mut answer = Answer::of(Verdict::Unsolvable, traps.reachable);
    let mut solutions = 0;
    if let Some(par) = par {
        let (moves, is_unique) = route_to(green, goal, &layers[..par]);
        solutions = if is_unique { 1 } else { count(green, hole, &layers[..par]) };
        answer.states += 1;
        answer.verdict = Verdict::Solved { cost: par as u128, moves };
    }
    let mut analysis = Analysis::bare(answer);
    (analysis.optimal_solutions, analysis.traps) = (Some(Solutions::new(solutions)), Some(traps));
    analysis
}

/// Strokes through the layers to one of `ends`, and whether there was never a choice.
#[inline(always)]
fn route_to<C: Cells>(green: Green<C>, mut ends: C, layers: &[C]) -> (Route, bool) {
    let (mut steps, mut is_unique) = (vec![Move::Wait; layers.len()], true);
    let mut visited = ends & !ends;
    for (&layer, step) in layers.iter().zip(&mut steps).rev() {
        let origins = every_way!(dir => green.origins(ends, dir) & layer);
        let mut ways = 0_u32;
        for (bit, origins) in origins.iter().enumerate() {
            ways |= u32::from(!origins.is_empty()) << bit;
        }
        let first = ways.trailing_zeros() as usize % 4;
        (ends, *step) = (origins[first], Move::Go(Dir::ALL[first]));
        is_unique &= ways.is_power_of_two();
        visited = visited | ends;
    }
    (Route::from_steps(steps), is_unique && visited.store().count() == layers.len() as u64)
}

/// The ways through the layers to the hole. Cells with equally many ways on move as one set.
/// The layers' sizes sum to at most 196, so the count is below 3^(196/3), about 2^104.
#[inline(always)]
fn count<C: Cells>(green: Green<C>, hole: Cell, layers: &[C]) -> u128 {
    let (mut front, mut next) = (&mut Sets::new(), &mut Sets::new());
    front.push((green.soft.only(hole), 1_u128));
    for &layer in layers.iter().rev() {
        for &(ends, ways) in front.iter() {
            for origins in every_way!(dir => green.origins(ends, dir) & layer) {
                add(next, origins, ways);
            }
        }
        std::mem::swap(&mut front, &mut next);
        next.clear();
    }
    front[0].1
}

/// Adds `ways` to each of `cells`, among disjoint sets that each have a number.
#[inline(always)]
fn add<C: Cells>(sets: &mut Sets<(C, u128)>, mut cells: C, ways: u128) {
    let (mut index, known) = (0, sets.len());
    while !cells.is_empty() {
        if index == known {
            return sets.push((cells, ways));
        }
        let (set, number) = sets[index];
        let (both, rest) = (set & cells, set & !cells);
        if !both.is_empty() {
            sets[index] = (both, number + ways);
            sets.extend((!rest.is_empty()).then_some((rest, number)));
        }
        (cells, index) = (cells & !set, index + 1);
    }
}
