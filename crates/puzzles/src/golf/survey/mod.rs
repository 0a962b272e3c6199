//! A course as a dense graph for analysis, with a short way for one that fits a tile.

mod prospects;
pub(super) mod small;

use super::course::{Course, Ground, Terrain};
use super::slides::slide_both_ways;
use kletka_core::design::{self, Analysis, Answer, Ask, Extra, Frame, Gridded, survey_plainly};
use kletka_core::grid::{Cell, Dir, Planes};
use kletka_search::{Budget, Dense, Limit, Progress, Rules};

#[inline(always)]
pub(super) fn survey(course: &Course, ask: Ask, budget: &Budget) -> Analysis {
    match &course.terrain {
        Terrain::Small(grid) if ask == Ask::COUNTS && budget.allows(small::STATES) => {
            small::survey(grid, course.ball, course.hole)
        }
        Terrain::Small(grid)
            if matches!(ask.extra, Extra::WinningMoves | Extra::Assessment)
                && (!ask.map && ask.list == 0 && budget.allows(small::STATES))
                && let Some(mut analysis) =
                    prospects::survey(grid, course.ball, course.hole, ask.extra) =>
        {
            analysis.traps = analysis.traps.filter(|_| ask.traps);
            analysis
        }
        Terrain::Small(_) => survey_plainly(course, ask, budget),
        Terrain::Open(planes, _) | Terrain::Large(planes) => large(course, planes, ask, budget),
    }
}

/// The course inside a fence, by rows and by columns, so that a slide takes a step a word.
struct Slides<'a> {
    course: &'a Course,
    rows: Planes,
    columns: Planes,
    hole: Option<u32>,
}

fn large(course: &Course, planes: &Planes, ask: Ask, budget: &Budget) -> Analysis {
    let (width, height) = (planes.width() + 2, planes.height() + 2);
    let copies = Planes::bytes_for(width, height) + Planes::bytes_for(height, width);
    let Some(memory) = budget.memory().checked_sub(copies) else {
        return Analysis::bare(Answer::stopped(Progress::default(), Limit::Memory));
    };
    let rows = planes.fenced(course.edge().unwrap_or(Ground::Wall) as u8);
    let hole = (course.hole != Cell::NOWHERE).then(|| course.hole.index(planes.width()) as u32);
    let slides = Slides { course, columns: rows.transposed(), rows, hole };
    let budget = budget.clone().max_memory(memory);
    design::survey(&slides, &|&ball: &u32| Some(slides.cell(ball)), Frame::of(course), ask, &budget)
}

impl Slides<'_> {
    fn state(&self, cell: Cell) -> u32 {
        cell.index(self.course.size().0) as u32
    }

    fn cell(&self, state: u32) -> Cell {
        let width = self.course.size().0 as u32;
        Cell::new(state % width, state / width)
    }
}

impl Rules for Slides<'_> {
    type State = u32;
    type Move = Dir;
    type Store = Dense;

    fn start(&self) -> u32 {
        self.state(self.course.ball)
    }

    fn successors(&self, &mut ball: &mut u32, mut visit: impl FnMut(Dir, &u32, u32)) {
        let from = self.cell(ball);
        let (x, y) = (from.x as usize + 1, from.y as usize + 1);
        let (up, down) = slide_both_ways(&self.columns, y, x);
        let (left, right) = slide_both_ways(&self.rows, x, y);
        for (dir, end) in Dir::ALL.into_iter().zip([(x, up), (x, down), (left, y), (right, y)]) {
            let fenced = Cell::new(end.0 as u32, end.1 as u32);
            if end != (x, y) && self.rows.get(fenced) != Ground::Water as u8 {
                visit(dir, &self.state(Cell::new(fenced.x - 1, fenced.y - 1)), 1);
            }
        }
    }

    fn is_win(&self, &ball: &u32) -> bool {
        Some(ball) == self.hole
    }
}
