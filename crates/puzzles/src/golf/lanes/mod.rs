//! Breadth-first search of many small courses at once, each in its own lane of the vectors.
//!
//! ```text
//!              course 0   course 1   course 2
//!   vector 1   #@  .#     #  o#      # ~ @ #      A stroke up or down is a pass over the vectors.
//!   vector 2   #~~  #     #@# #      #o    #      A stroke to the side stays within a lane.
//! ```
//!
//! The search of one course waits on its own last step, and guesses wrong where it ends. Here 8, 16 or
//! 32 courses share each step and each guess. Their answers are those of [`small`](super::small).

mod group;
mod retrace;
mod rows;

use group::Group;
use pulp::{Simd, WithSimd};

use super::course::Terrain;
use super::{Course, small};
use kletka_core::design::{ShortAnswer, Want};
use kletka_search::{Budget, cpu};

/// What the layers take with the widest vectors, and some more.
const MEMORY: usize = 256 << 10;

/// An answer for each course that is small, and whose search has few enough layers.
pub(super) fn search(
    courses: &[Option<&Course>],
    want: Want,
    budget: &Budget,
) -> Vec<Option<ShortAnswer>> {
    match budget.allows(small::CELLS) && budget.memory() >= MEMORY {
        true => cpu::with_widest_vectors(Together { courses, want }).unwrap_or_default(),
        false => Vec::new(),
    }
}

pub(super) struct Together<'a> {
    pub(super) courses: &'a [Option<&'a Course>],
    pub(super) want: Want,
}

impl WithSimd for Together<'_> {
    type Output = Vec<Option<ShortAnswer>>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let (mut answers, mut group) = (Vec::with_capacity(self.courses.len()), Group::new(simd));
        for courses in self.courses.chunks(S::U16_LANES) {
            group.load(courses);
            let (ends, states) = (group.search(self.want), group.states());
            let moves = if self.want == Want::Moves { Some(group.retrace(&ends)) } else { None };
            answers.extend(courses.iter().enumerate().map(|(lane, course)| {
                let is_small = matches!(course, Some(Course { terrain: Terrain::Small(_), .. }));
                (is_small & (ends.unfinished.lane(lane) == 0)).then_some(ShortAnswer {
                    cost: (ends.holed.lane(lane) != 0).then_some(ends.strokes.lane(lane) as u8),
                    states: states.lane(lane),
                    moves: moves.as_ref().map_or(0, |moves| moves.of(lane)),
                })
            }));
        }
        answers
    }
}
