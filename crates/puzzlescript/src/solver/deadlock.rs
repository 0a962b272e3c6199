//! Signs that a state can never win, derived from the rules and the win conditions.

use super::family::Family;
use super::foresight::Foresight;
use super::frozen::Freezing;
use super::lanes::{Lanes, Tally};
use super::needs::{Needs, Quota};
use super::planes::{Plane, Planes};
use super::program::Table;
use crate::board::Board;

pub(super) struct Deadlocks(Vec<Signs>);

/// The signs that one win condition can never hold.
#[derive(Default)]
struct Signs {
    line: usize,
    /// Whether that is so of every state.
    is_certain: bool,
    /// An object that stands here breaks a condition for ever: a crate in a corner.
    stranded: Vec<(Plane, usize)>,
    shortages: Vec<Shortage>,
    frozen: Vec<Freezing>,
}

/// A win needs this many objects of a kind that nothing makes more of. They count only in the
/// cells from which they can still get to where they are wanted.
struct Shortage {
    planes: Vec<Plane>,
    cells: Vec<usize>,
    needed: usize,
}

impl Deadlocks {
    pub(super) const NONE: Self = Self(Vec::new());

    pub(super) fn new(needs: &[Needs], foresight: &Foresight, table: &Table) -> Self {
        Self(needs.iter().map(|needs| Signs::new(needs, foresight, table)).collect())
    }

    /// The lanes that show a sign.
    #[inline(always)]
    pub(super) fn lanes(&self, planes: &Planes, scratch: &mut Vec<Lanes>) -> Lanes {
        let mut lost = Lanes::NONE;
        for signs in &self.0 {
            lost |= signs.lanes(planes);
            for freezing in &signs.frozen {
                lost |= freezing.lanes(planes, scratch);
            }
        }
        lost
    }

    /// The line of a win condition that can never hold, from a board on.
    pub(super) fn broken_line(
        &self,
        board: &Board,
        foresight: &Foresight,
        table: &Table,
    ) -> Option<usize> {
        let shape = &foresight.shape;
        let mut planes = Planes::new(shape, table.object_planes, 0);
        for cell in 0..shape.cells() {
            let objects = board.objects(shape.by_rows(cell));
            objects
                .filter_map(|it| table.objects[it])
                .for_each(|it| planes.put(it, cell, Lanes::ALL));
        }
        self.0.iter().find(|signs| signs.is_certain || signs.lanes(&planes).any()).map(|it| it.line)
    }
}

impl Signs {
    fn new(needs: &Needs, foresight: &Foresight, table: &Table) -> Self {
        let mut signs =
            Self { line: needs.line, is_certain: needs.is_impossible, ..Self::default() };
        for &subject in &needs.subjects {
            let refuge = needs.refuge(subject, foresight);
            let hopeful = Family::alone(subject).travel(foresight).reaching(&refuge);
            let lost = foresight.of_object(subject).clone().without(&hopeful);
            signs
                .stranded
                .extend(lost.cells().filter_map(|cell| Some((table.objects[subject]?, cell))));
        }
        for (objects, safe) in needs.confined(foresight) {
            signs.frozen.extend(Freezing::new(objects, safe, foresight, table));
        }
        for Quota { family, wanted, count } in &needs.quotas {
            signs.shortages.push(Shortage {
                planes: table.planes_of(&family.objects),
                cells: family.travel(foresight).reaching(wanted).cells().collect(),
                needed: Tally::MOST.min(*count),
            });
        }
        signs
    }

    #[inline(always)]
    fn lanes(&self, planes: &Planes) -> Lanes {
        let mut lost = Lanes::NONE;
        for &(plane, cell) in &self.stranded {
            lost |= planes.get(plane, cell);
        }
        for shortage in &self.shortages {
            let mut tally = Tally::default();
            for &cell in &shortage.cells {
                tally.count(planes.any_of(&shortage.planes, cell));
            }
            lost |= tally.below(shortage.needed);
        }
        lost
    }
}
