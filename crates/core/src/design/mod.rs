//! What can be asked of a level, written once for every puzzle.

mod abilities;
mod analysis;
mod answer;
mod check;
mod editing;
mod evidence;
mod export;
mod figure;
mod from_grid;
pub(crate) mod generate;
mod mechanics;
mod necessity;
mod picture;
mod plain;
mod redundant;
mod remainder;
mod route;
pub mod saved;
mod session;
mod short_answer;
mod simplify;
mod storyboard;
mod verify;
pub(crate) mod walking;

pub use abilities::{
    Described, Drawable, Gridded, Info, Live, Optimality, Playable, Question, Searchable,
    Verifiable, Want, counted,
};
pub use analysis::untouched_cells;
pub use analysis::{Analysis, Solutions, Traps};
pub use analysis::{Ask, Details, Extra, Frame, Sight, survey, survey_within};
pub use analysis::{
    Assessment, Difficulty, EventGraph, KeyMoment, MOST_AREAS, Prospect, out_of_order,
};
pub use answer::Answer;
pub use check::{Demands, Flaw, Inspection};
pub use editing::{Brush, Editable, MOST_LISTED, Outline, Placed, Rows};
pub use evidence::{Evidence, Fact, Facts};
pub use export::Exportable;
pub use figure::{Illustration, View, illustrate};
pub use from_grid::{FromGrid, Grid};
pub use generate::fill;
pub use generate::{
    Amount, Countable, Draft, Fillable, GOAL, START, Score, Scorer, Sketchable, Symmetry, Target,
    Template,
};
pub use generate::{Batch, Generated, Order, OrderError, Shortfall, Sketch};
pub use generate::{Original, OwnSketches, Placement, Refill, Refillable, Region, Titled, Written};
pub use generate::{Rejection, Rejections, blank_sketch, inside_walls};
pub use mechanics::{Usage, Usages, forbid};
pub use necessity::{Necessity, RuleBased, Trial};
pub use picture::{picture, picture_after, picture_onward, scene_after};
pub use plain::{resume_plainly, search_plainly, survey_plainly};
pub use redundant::redundant_cells;
pub use remainder::{RemainderError, solve_remainder};
pub use route::{Move, MovesError, Route};
pub use session::{Outlook, Refused, Session};
pub use short_answer::{ShortAnswer, ShortAnswers};
pub use simplify::{Line, Simplified, reread_without, simplify};
pub use storyboard::{Storyboard, storyboard};
pub use verify::{Attempt, Replay, refusal, replay, replay_with};
pub use verify::{Illegal, Verification};

use std::fmt::Debug;

use kletka_search::Budget;

use crate::grid::Source;

/// A level of a puzzle: any type that can be read from a file and has the seven abilities.
pub trait Puzzle: Source + Described + Searchable + Verifiable + Live + Debug + PartialEq {
    /// Finds a shortest solution, or proves that there is none.
    fn solve(&self, budget: &Budget) -> Answer {
        self.search(Want::Moves, budget)
    }

    /// Explores every reachable state, to count the shortest solutions and find the dead ends.
    ///
    /// ```
    /// use kletka_core::design::Puzzle;
    /// use kletka_puzzles::golf::Course;
    /// use kletka_search::Budget;
    ///
    /// let course: Course = "#####\n#@  #\n#  o#\n#####".parse()?;
    /// let analysis = course.analyze(&Budget::default());
    /// assert_eq!(analysis.optimal_solutions.unwrap().to_string(), "2");
    /// assert_eq!(analysis.traps.unwrap().dead_ends, 0);
    /// # Ok::<(), kletka_core::grid::ReadError>(())
    /// ```
    fn analyze(&self, budget: &Budget) -> Analysis {
        self.survey(Ask::COUNTS, budget)
    }

    /// Plays some moves, and compares them with a shortest solution.
    ///
    /// Moves are letters in either case, each with an optional count: `RRRU` or `R3 U`.
    ///
    /// ```
    /// use kletka_core::design::Puzzle;
    /// use kletka_puzzles::golf::Course;
    /// use kletka_search::Budget;
    ///
    /// let course: Course = "####\n# @#\n#o~#\n####".parse().unwrap();
    /// let wet = course.verify("D", &Budget::default())?;
    /// assert_eq!(wet.illegal.unwrap().reason, "the ball would slide into the water at 2,2");
    /// # Ok::<(), kletka_core::design::MovesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `moves` cannot be read as moves. An illegal move is no error, but a finding.
    fn verify(&self, moves: &str, budget: &Budget) -> Result<Verification, MovesError> {
        verify::verify(self, moves, budget)
    }
}

impl<P: Source + Described + Searchable + Verifiable + Live + Debug + PartialEq> Puzzle for P {}

/// A puzzle whose level is a grid that stands by itself, and can be made from a [`Sketch`].
///
/// A level is read with [`str::parse`] or from a [`Pack`](crate::grid::Pack), and prints as
/// text that reads back the same.
pub trait GridPuzzle: Puzzle + Sketchable {}

impl<P: Sketchable> GridPuzzle for P {}

/// Lets [`str::parse`] read a level of a puzzle that is read from packs.
#[macro_export]
macro_rules! parse_as_pack {
    ($level:ty) => {
        impl std::str::FromStr for $level {
            type Err = $crate::grid::ReadError;

            /// Reads a text that holds exactly one level.
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::grid::Pack::single(text)
            }
        }
    };
}

/// Writes a number in decimal, in a fraction of the time that `write!` takes.
#[inline]
pub fn write_number(number: u128, out: &mut impl std::fmt::Write) -> std::fmt::Result {
    let mut digits = itoa::Buffer::new();
    out.write_str(match u64::try_from(number) {
        Ok(small) => digits.format(small),
        Err(_) => digits.format(number),
    })
}
