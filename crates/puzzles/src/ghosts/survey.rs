//! The analysis of a maze: the cells from which a runner escapes, and the shortest ways out.
//!
//! A runner who escapes at all is safe on every shortest way to the target, so those are the
//! shortest solutions, and the ghosts need be no part of a state.

use web_time::Instant;

use super::maze::{Maze, WALL};
use kletka_core::design::{self, Analysis, Answer, Ask, Extra, Frame, Move, Solutions};
use kletka_core::grid::Cell;
use kletka_core::grid::Flood;
use kletka_search::{Budget, Dense, Limit, Meter, Progress, Rules};

/// Walks from the runner over the safe cells.
struct Escape<'a> {
    maze: &'a Maze,
    safe: Flood<'a>,
}

pub(super) fn survey(maze: &Maze, answer: Answer, ask: Ask, budget: &Budget) -> Analysis {
    if answer.verdict.stopped_by().is_some() {
        return Analysis::bare(answer);
    }
    let at_least = answer.verdict.cost().unwrap_or(0) as u64;
    let so_far = Progress::new(answer.states, at_least);
    map_and_count(maze, answer, ask, budget)
        .unwrap_or_else(|by| Analysis::bare(Answer::stopped(so_far, by)))
}

fn map_and_count(
    maze: &Maze,
    answer: Answer,
    ask: Ask,
    budget: &Budget,
) -> Result<Analysis, Limit> {
    let (began, mut meter) = (Instant::now(), Meter::new(budget)?);
    let escape = Escape { maze, safe: maze.safe_cells(&mut meter)? };
    let size @ (width, height) = maze.planes.size();
    meter.claim(2 * width * height)?;
    let symbol = |cell| match maze.planes.get(cell) {
        WALL => '#',
        _ if escape.safe.has_reached(cell) => '+',
        _ => '.',
    };
    let row = |y| (0..width as u32).map(|x| symbol(Cell::new(x, y))).collect();
    let escape_map = Some((0..height as u32).map(row).collect());

    let mut analysis = Analysis::bare(answer.clone());
    analysis.optimal_solutions = Some(Solutions::new(0));
    if answer.verdict.cost().is_some() {
        let left = budget.less(began.elapsed(), 0)?.max_memory(meter.memory_left());
        let (frame, ask) = (
            Frame { size, opening_cost: None, slides: false },
            Ask { traps: false, extra: Extra::Nothing, ..ask },
        );
        analysis = design::survey(&escape, &|&at: &u32| Some(escape.cell(at)), frame, ask, &left);
        analysis.answer.verdict.stopped_by().map_or(Ok(()), Err)?;
    }
    (analysis.answer, analysis.escape_map) = (answer, escape_map);
    Ok(analysis)
}

impl Escape<'_> {
    fn state(&self, cell: Cell) -> u32 {
        cell.index(self.maze.planes.width()) as u32
    }

    fn cell(&self, state: u32) -> Cell {
        let width = self.maze.planes.width() as u32;
        Cell::new(state % width, state / width)
    }
}

impl Rules for Escape<'_> {
    type State = u32;
    type Move = Move;
    type Store = Dense;

    fn start(&self) -> u32 {
        self.state(self.maze.runner)
    }

    fn successors(&self, &mut from: &mut u32, mut visit: impl FnMut(Move, &u32, u32)) {
        for step in Move::DIRECTIONS {
            if let Ok(to) = self.maze.step(self.cell(from), step)
                && self.safe.has_reached(to)
            {
                visit(step, &self.state(to), 1);
            }
        }
    }

    fn is_win(&self, &state: &u32) -> bool {
        state == self.state(self.maze.target)
    }
}
