//! Going back from the holes of a group's courses to their balls, all in step.

use pulp::Simd;

use super::group::{Ends, Group, Spots};
use super::rows::Rows;
use kletka_core::design::ShortAnswer;

/// Strokes in a lane, at two bits each.
const PER_LANE: usize = 8;

/// The strokes of each course, as in a [`ShortAnswer`].
pub(super) struct Moves<S: Simd>([Rows<S>; ShortAnswer::LONGEST / PER_LANE]);

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub(super) fn of(&self, lane: usize) -> u64 {
        self.0.iter().rev().fold(0, |moves, eight| moves << 16 | u64::from(eight.lane(lane)))
    }
}

/// A row or a column of each course, through the cell at which a stroke ended.
#[derive(Clone, Copy)]
struct Line<S: Simd> {
    ice: Rows<S>,
    /// Of the layer before.
    balls: Rows<S>,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub(super) fn retrace(&self, ends: &Ends<S>) -> Moves<S> {
        let (mut moves, mut at) = (Moves([self.none; _]), self.holes);
        let costs = ends.strokes & !ends.holed.where_empty();
        let longest = (0..S::U16_LANES).fold(0, |most, lane| costs.lane(lane).max(most));
        for strokes in (1..=longest).rev() {
            let depth = self.none.all(strokes);
            let has_begun = costs.min(depth).where_equal(depth);
            let (made, Spots { column, row }) = self.step_back(strokes.into(), at);
            at = Spots {
                column: has_begun.choose(column, at.column),
                row: has_begun.choose(row, at.row),
            };
            let later = &mut moves.0[usize::from(strokes - 1) / PER_LANE];
            *later = (*later + *later) + (*later + *later) + (made & has_begun);
        }
        moves
    }

    /// The numbers of the strokes that ended on some cells of a layer, and where they began.
    #[inline(always)]
    fn step_back(&self, depth: usize, end: Spots<S>) -> (Rows<S>, Spots<S>) {
        let (before, strokes) = (&self.layers[depth - 1].balls, &self.layers[depth].strokes);
        let [mut row, mut column] = [Line { ice: self.none, balls: self.none }; 2];
        let [mut odd, mut sideways] = [self.none; 2];
        for y in self.inner_rows().rev() {
            let (here, ice) = (end.lie_in(y), self.ground[y].ice[0]);
            (odd, sideways) = (odd | here & strokes[y][0], sideways | here & strokes[y][1]);
            row = Line { ice: row.ice | here & ice, balls: row.balls | here & before[y] };
            column.ice = column.ice | (ice & end.column).any();
            column.balls = column.balls | (before[y] & end.column).any();
            column = Line { ice: column.ice + column.ice, balls: column.balls + column.balls };
        }
        let (odd, sideways) = ((odd & end.column).any(), (sideways & end.column).any());
        let is_upright = sideways.where_empty();
        let line = Line {
            ice: is_upright.choose(column.ice, row.ice),
            balls: is_upright.choose(column.balls, row.balls),
        };
        let place = is_upright.choose(end.row, end.column);
        let began =
            odd.where_empty().choose(line.farthest_after(place), line.farthest_before(place));
        let (column, row) =
            (is_upright.choose(end.column, began), is_upright.choose(began, end.row));
        (sideways + sideways + odd, Spots { column, row })
    }
}

/// A stroke began at the farthest ball that lies over ice behind its end.
impl<S: Simd> Line<S> {
    #[inline(always)]
    fn farthest_after(self, end: Rows<S>) -> Rows<S> {
        let balls = self.balls & ((self.ice + end + end) ^ self.ice);
        balls & !balls.before_last()
    }

    #[inline(always)]
    fn farthest_before(self, end: Rows<S>) -> Rows<S> {
        let balls =
            self.balls & end.before_first() & !(!self.ice & end.before_first()).before_last();
        balls.before_first() + balls.all(1)
    }
}
