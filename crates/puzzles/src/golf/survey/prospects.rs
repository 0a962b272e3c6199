//! What a course that fits one tile is like to play, with no general graph built for it.

use arrayvec::ArrayVec;

use super::small::{STATES, survey_with};
use crate::golf::green::{Green, every_way, union};
use crate::golf::tile::{Cells, with_cells};
use kletka_core::design::{Analysis, Assessment, Extra, Move, Prospect};
use kletka_core::grid::{Cell, Dir, SmallGrid, Tile};

/// For each cell that can win, something about it.
type List<T> = ArrayVec<T, { STATES as usize }>;

/// In place of a cell's number: it is a dead end.
const LOST: u8 = u8::MAX;

/// The counts and the winning moves, with the assessment if that is the extra. `None` if the course
/// has too many states for this way.
pub(super) fn survey(grid: &SmallGrid, ball: Cell, hole: Cell, extra: Extra) -> Option<Analysis> {
    with_cells!(none => survey_more(none, grid, [ball, hole], extra))
}

#[inline(always)]
fn survey_more<C: Cells>(
    none: C,
    grid: &SmallGrid,
    [ball, hole]: [Cell; 2],
    extra: Extra,
) -> Option<Analysis> {
    let mut analysis = survey_with(none, grid, ball, hole);
    let (green, goal) = (Green::new(none, grid), none.only(hole));
    let (mut front, mut reachable) = (none.only(ball), none);
    while !front.is_empty() {
        reachable = reachable | front;
        front =
            union(every_way!(dir => green.ends(front, dir))) & !(reachable | green.barriers | goal);
    }
    let live = reachable & !green.stranded(reachable, goal);
    let winning = every_way!(dir => (green.origins(live | goal, dir) & live).store().count());
    let assessment = match analysis.optimal_solutions.clone() {
        _ if extra != Extra::Assessment => None,
        Some(solutions) if !live.is_empty() => {
            let (states, numbers) = prospects(none, green, live, hole);
            let (mut solution, mut at) = (List::new(), none.only(ball));
            for step in analysis.answer.route().moves() {
                let Move::Go(dir) = step else { unreachable!("a stroke has a direction") };
                solution.push(numbers[first(at.store())]);
                at = green.ends(at, dir);
            }
            Some(Assessment::of_few(&states, &solution, solutions)?)
        }
        _ => Some(Assessment::hopeless()),
    };
    let details = analysis.details.get_or_insert_default();
    (details.winning_moves, details.assessment) = (Some(winning.iter().sum()), assessment);
    Some(analysis)
}

/// The cells that can win, the farthest first; and each cell's place among them.
#[inline(always)]
fn prospects<C: Cells>(
    none: C,
    green: Green<C>,
    live: C,
    hole: Cell,
) -> (List<Prospect>, [u8; 257]) {
    let (mut cells, mut numbers) = (List::new(), [LOST; 257]);
    let (mut front, mut left, mut count) = (none.only(hole), live, live.store().count() as u8);
    numbers[hole.index(Tile::SIDE)] = count;
    for to_win in 1.. {
        front = union(every_way!(dir => green.origins(front, dir))) & left;
        if front.is_empty() {
            break;
        }
        left = left & !front;
        let mut rest = front;
        while !rest.is_empty() {
            let index = first(rest.store());
            let cell = Cell::new((index % Tile::SIDE) as u32, (index / Tile::SIDE) as u32);
            (count, rest) = (count - 1, rest & !none.only(cell));
            numbers[index] = count;
            cells.push((cell, to_win));
        }
    }
    let mut states = List::new();
    for &(cell, to_win) in cells.iter().rev() {
        let (ball, mut state) = (none.only(cell), Prospect { to_win, ..Prospect::default() });
        for end in
            every_way!(dir => first((green.ends(ball, dir) & !(green.barriers | ball)).store()))
        {
            state.targets[usize::from(state.winning) % 4] = numbers[end];
            state.winning += u8::from(numbers[end] != LOST);
            state.losing += u8::from((numbers[end] == LOST) & (end < 256));
        }
        states.push(state);
    }
    (states, numbers)
}

/// The index of the first cell in reading order, or 256 if there is none.
#[inline(always)]
fn first(tile: Tile) -> usize {
    let word = |rows: &[u16]| rows.iter().rev().fold(0, |word, &row| word << 16 | u128::from(row));
    let [upper, lower] = [word(&tile.0[..8]), word(&tile.0[8..])].map(u128::trailing_zeros);
    (upper + if upper == 128 { lower } else { 0 }) as usize
}
