//! Everything about a level that takes more than one solution to know.

mod areas;
mod assessment;
mod curve;
mod event_graph;
mod findings;
mod player;
mod solutions;
mod survey;

pub use assessment::{Assessment, Difficulty, KeyMoment, Prospect};
pub use curve::out_of_order;
pub use event_graph::{EventGraph, MOST_AREAS};
pub use solutions::Solutions;
pub use survey::{Sight, survey, survey_within};

use super::{Answer, Drawable, Route};
use crate::grid::Cell;
use crate::scene::{Note, Scene};

/// What [`Puzzle::analyze`](super::Puzzle::analyze) found. If the budget ran out, the answer
/// says so and the rest is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// As from [`solve`](super::Puzzle::solve).
    pub answer: Answer,
    /// How many different strings of moves are shortest solutions. `None` for a ghost chase on
    /// the open plane.
    pub optimal_solutions: Option<Solutions>,
    /// Where a player can get stuck. `None` against adversaries.
    pub traps: Option<Traps>,
    /// Against adversaries, the rows of the level: `+` where a player who started there would
    /// win, `.` where not, and `#` for a wall.
    pub escape_map: Option<Vec<String>>,
    /// As many shortest solutions as were asked for.
    pub listed: Vec<Route>,
    /// For each cell, if a map was asked for.
    pub notes: Vec<Note>,
    /// What else was asked for.
    pub details: Option<Box<Details>>,
}

/// The findings that most surveys do without.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// For [`Extra::Assessment`].
    pub assessment: Option<Assessment>,
    /// For that or [`Extra::WinningMoves`].
    pub winning_moves: Option<u64>,
    /// For [`Extra::EventGraph`], unless it has more than [`MOST_AREAS`].
    pub event_graph: Option<EventGraph>,
    /// For a map of a level in which objects move: of the states with every object as it starts.
    notes_at_start: Vec<Note>,
}

/// The states of a level that are not yet won, and those of them that never can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traps {
    /// The states not yet won that play can reach, the start included.
    pub reachable: u64,
    /// Those of them that can no longer win.
    pub dead_ends: u64,
    /// The fewest moves into a dead end. They are none at all if the level is unsolvable.
    pub first_trap: Option<Route>,
}

impl Traps {
    /// The figures, in the order of their fields.
    #[inline]
    pub fn new(reachable: u64, dead_ends: u64, first_trap: Option<Route>) -> Self {
        Self { reachable, dead_ends, first_trap }
    }
}

impl Analysis {
    /// An analysis that holds nothing but an answer.
    #[inline]
    pub fn bare(answer: Answer) -> Self {
        Self {
            answer,
            optimal_solutions: None,
            traps: None,
            escape_map: None,
            listed: Vec::new(),
            notes: Vec::new(),
            details: None,
        }
    }

    /// How it plays for a person, if that was asked for.
    pub fn assessment(&self) -> Option<&Assessment> {
        self.details.as_ref()?.assessment.as_ref()
    }

    /// Puts the map on a scene of the start. Where objects move, a cell's least distance may be that
    /// of a level nearly won, so only what is true with the objects as they are drawn is shown.
    pub fn annotate(&self, scene: &mut Scene) {
        scene.notes.clone_from(&self.notes);
        let at_start = self.details.as_ref().map_or(&[][..], |it| &it.notes_at_start);
        scene.notes_fix_objects = !at_start.is_empty();
        for (note, &Note { distance, dead_end, .. }) in scene.notes.iter_mut().zip(at_start) {
            (note.distance, note.dead_end) = (distance, dead_end);
        }
    }
}

/// The open cells that no shortest solution rests on or passes over.
pub fn untouched_cells(scene: &Scene, notes: &[Note]) -> impl Iterator<Item = Cell> {
    let cells = Cell::all(scene.size()).zip(scene.tiles()).zip(notes);
    cells.filter(|((_, tile), note)| tile.is_ground && !note.touched).map(|((cell, _), _)| cell)
}

/// What is wanted of a survey besides the answer and the number of shortest solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    /// Without this, a survey may end at the depth of the nearest win.
    pub traps: bool,
    /// A [`Note`] for each cell.
    pub map: bool,
    /// How many shortest solutions to list.
    pub list: usize,
    /// One thing more.
    pub extra: Extra,
}

/// What a survey can find besides its counts. A puzzle with adversaries finds none of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// No more.
    Nothing,
    /// How many moves from reachable states are part of some win, however long.
    WinningMoves,
    /// That, and an [`Assessment`].
    Assessment,
    /// An [`EventGraph`].
    EventGraph,
    /// Only the traps, of a place with no goal: a dead end is a state that has no way back to the
    /// start. The answer then means nothing, unless it was stopped.
    Roaming,
}

impl Ask {
    /// The counts of solutions and of dead ends.
    pub const COUNTS: Self = Self { traps: true, map: false, list: 0, extra: Extra::Nothing };

    /// One extra, with no dead ends counted, so that those need not be explored.
    pub const fn only(extra: Extra) -> Self {
        Self { traps: false, extra, ..Self::COUNTS }
    }
}

/// What a survey must know of a level besides its graph.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Its columns and rows.
    pub size: (usize, usize),
    /// As [`Playable::opening_cost`](crate::design::Playable::opening_cost).
    pub opening_cost: Option<u32>,
    /// As [`Drawable::SLIDES`].
    pub slides: bool,
}

impl Frame {
    /// That of a level.
    pub fn of<G: Drawable>(level: &G) -> Self {
        Self { size: level.size(), opening_cost: level.opening_cost(), slides: G::SLIDES }
    }
}
