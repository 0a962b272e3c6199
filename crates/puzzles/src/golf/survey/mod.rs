//! A course as a dense graph for analysis, with a short way for one that fits a tile.

mod prospects;
pub(super) mod small;

use super::course::{Course, Ground, Terrain};
use super::slides::{Axis, Layout, Slider, Strips};
use kletka_core::design::{self, Analysis, Answer, Ask, Extra, Frame, Gridded, survey_plainly};
use kletka_core::grid::{Cell, Dir, Planes};
use kletka_search::{Budget, Dense, Limit, Meter, Progress, Rules};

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

/// The course inside a fence.
struct Slides<'a> {
    course: &'a Course,
    rows: Planes,
    strips: Strips,
    hole: Option<u32>,
}

fn large(course: &Course, planes: &Planes, ask: Ask, budget: &Budget) -> Analysis {
    let copy = || {
        let mut meter = Meter::new(budget)?;
        meter.claim(Planes::bytes_for(planes.width() + 2, planes.height() + 2))?;
        let rows = planes.fenced(course.edge().unwrap_or(Ground::Wall) as u8);
        Ok::<_, Limit>((Strips::new(&rows, &mut meter)?, rows, meter.memory_left()))
    };
    let (strips, rows, memory) = match copy() {
        Ok(copies) => copies,
        Err(limit) => return Analysis::bare(Answer::stopped(Progress::default(), limit)),
    };
    let hole = (course.hole != Cell::NOWHERE).then(|| course.hole.index(planes.width()) as u32);
    let slides = Slides { course, rows, strips, hole };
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
        let (from, layout) = (Cell::new(from.x + 1, from.y + 1), Layout::of(&self.rows));
        let [up, down] = self.strips.ends(layout.spot(from), Axis::Vertical);
        let [left, right] = self.strips.ends(layout.spot(from), Axis::Horizontal);
        for (dir, end) in Dir::ALL.into_iter().zip([up, down, left, right]) {
            let fenced = layout.cell(end);
            if fenced != from && self.rows.get(fenced) != Ground::Water as u8 {
                visit(dir, &self.state(Cell::new(fenced.x - 1, fenced.y - 1)), 1);
            }
        }
    }

    fn is_win(&self, &ball: &u32) -> bool {
        Some(ball) == self.hole
    }
}
