//! Taking out of a level whatever its par and its designer's demands do not depend on.

use std::fmt::Display;

use kletka_search::{Budget, Limit};
use web_time::Instant;

use super::{Answer, Demands, Gridded, Inspection, Puzzle, Want};
use crate::grid::{Cell, Source};

/// A row or a column, by its number from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Line {
    Row(usize),
    Column(usize),
}

/// What became of a level.
#[derive(Debug)]
pub struct Simplified<P> {
    /// `None` if nothing could be taken out.
    pub level: Option<P>,
    /// Of the smaller level, or else of the first. Nothing is taken out of one that has a flaw.
    pub inspection: Inspection,
    /// How many cells were emptied, not counting those of lines that went whole.
    pub emptied: usize,
}

struct Reduction<'a, P> {
    first: &'a P,
    so_far: Simplified<P>,
    demands: Demands<'a>,
    budget: &'a Budget,
    began: Instant,
    states: u64,
}

/// Takes out rows, columns and what is in cells, one at a time, until nothing more can go. All the
/// searches share one budget. If it runs out, the level so far still has the par.
///
/// # Errors
///
/// With a clause, if the demands make no sense for the level.
pub fn simplify<P: Puzzle>(
    level: &P,
    demands: Demands,
    budget: &Budget,
) -> Result<Simplified<P>, String> {
    let (began, inspection) = (Instant::now(), demands.inspect(level, budget)?);
    let is_sound = inspection.answer.verdict.cost().is_some()
        && inspection.stopped_by.is_none()
        && inspection.flaws(None).is_empty();
    let (states, so_far) =
        (inspection.answer.states, Simplified { level: None, inspection, emptied: 0 });
    let mut reduction = Reduction { first: level, so_far, demands, budget, began, states };
    if is_sound {
        reduction.so_far.inspection.stopped_by = reduction.run().err();
    }
    Ok(reduction.so_far)
}

impl<P: Puzzle> Reduction<'_, P> {
    fn level(&self) -> &P {
        self.so_far.level.as_ref().unwrap_or(self.first)
    }

    /// One change can allow another that has been tried, so it ends only after a round with none.
    fn run(&mut self) -> Result<(), Limit> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let (width, height) = self.level().size();
            for line in (0..height).rev().map(Line::Row).chain((0..width).rev().map(Line::Column)) {
                has_changed |= self.adopt(self.level().without_line(line))?;
            }
            for cell in Cell::all(self.level().size()) {
                let (width, height) = self.level().size();
                let is_within = (cell.x as usize) < width && (cell.y as usize) < height;
                let is_emptied = is_within && self.adopt(self.level().cleared(cell))?;
                self.so_far.emptied += usize::from(is_emptied);
                has_changed |= is_emptied;
            }
        }
        Ok(())
    }

    fn left(&self, candidate: &P) -> Result<Budget, Limit> {
        let room = self.budget.memory().saturating_sub(2 * candidate.memory());
        Ok(self.budget.less(self.began.elapsed(), self.states)?.max_memory(room))
    }

    fn has_the_par(&mut self, answer: &Answer) -> Result<bool, Limit> {
        self.states += answer.states;
        answer.verdict.stopped_by().map_or(Ok(()), Err)?;
        Ok(answer.verdict.cost() == self.so_far.inspection.answer.verdict.cost())
    }

    /// Goes on from a smaller level if it will do, and says whether it does.
    fn adopt(&mut self, candidate: Option<P>) -> Result<bool, Limit> {
        let Some(candidate) = candidate else { return Ok(false) };
        candidate.prepare(&self.left(&candidate)?)?;
        if candidate.unsearchable().is_some()
            || !self.has_the_par(&candidate.search(Want::Cost, &self.left(&candidate)?))?
        {
            return Ok(false);
        }
        let Ok(inspection) = self.demands.inspect(&candidate, &self.left(&candidate)?) else {
            return Ok(false);
        };
        inspection.stopped_by.map_or(Ok(()), Err)?;
        let will_do = inspection.flaws(None).is_empty();
        if will_do {
            (self.so_far.level, self.so_far.inspection) = (Some(candidate), inspection);
        }
        Ok(will_do)
    }
}

/// The level with a line taken out of its text, if it prints as its options and then its rows, a character a cell.
pub fn reread_without<P: Source + Gridded + Display>(level: &P, line: Line) -> Option<P> {
    let (text, (width, height)) = (level.to_string(), level.size());
    let mut lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.chars())));
    let top = lines.len().checked_sub(height).filter(|_| height > 1 || width > 1)?;
    match line {
        Line::Row(y) if y < height => drop(lines.remove(top + y)),
        Line::Row(_) => return None,
        Line::Column(x) => {
            lines[top..].iter_mut().filter(|row| x < row.len()).for_each(|row| _ = row.remove(x))
        }
    }
    let text = String::from_iter(lines.iter().flat_map(|line| line.iter().chain(&['\n'])));
    let mut levels = P::levels(text.as_bytes(), &[], &Budget::default()).ok()?;
    let smaller = levels.next()?.level.ok().filter(|_| levels.next().is_none())?;
    (smaller.size().0 * smaller.size().1 < width * height).then_some(smaller)
}
