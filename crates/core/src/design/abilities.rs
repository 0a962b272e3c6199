//! What a puzzle says about itself, one ability to a trait. A type that has them all is a
//! [`Puzzle`](super::Puzzle). The last three need no method, so an empty `impl` will do.

use std::fmt::{self, Display};
use std::hash::Hash;
use std::time::Duration;

use kletka_search::{Budget, Limit, Verdict};

use super::simplify::{Line, reread_without};
use super::{
    Analysis, Answer, Ask, Attempt, Move, MovesError, Replay, Route, ShortAnswer, resume_plainly,
    search_plainly, survey_plainly, write_number,
};
use crate::grid::{Cell, Entry, Source};
use crate::scene::{Scene, Screen};

/// A checked level, with its rules in their plainest form.
pub trait Playable: Sized + Send + Sync + 'static {
    /// The moves that [`play`](Self::play) is given.
    const MOVES: &'static [Move] = &Move::DIRECTIONS;

    /// Whether some moves are only walking, as [`differ_only_in_player`](Self::differ_only_in_player)
    /// tells. If none are, every move is an event.
    const HAS_WALKING: bool = false;

    /// Everything that changes in play.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Why a move is illegal, as a clause. Searches make many, so it is only put into words
    /// when shown.
    type Fault: Display;

    /// Where play begins.
    fn start(&self) -> Self::Position;

    /// Whether this level's rules have one of the [`MOVES`](Self::MOVES) at all.
    fn offers(&self, _step: Move) -> bool {
        true
    }

    /// The position after a move, and the move's cost. That must be 1 unless there is an
    /// [`opening_cost`](Self::opening_cost).
    ///
    /// # Errors
    ///
    /// If the move is illegal. So is one that changes nothing.
    fn play(&self, from: &Self::Position, step: Move)
    -> Result<(Self::Position, u32), Self::Fault>;

    /// Whether play has ended in a win.
    fn is_won(&self, position: &Self::Position) -> bool;

    /// `None` if a solution costs its number of moves. Otherwise what it costs before any move.
    fn opening_cost(&self) -> Option<u32> {
        None
    }

    /// Whether a position, though legal, can plainly never be won. It lets a search end where
    /// play could go on for ever.
    fn is_hopeless(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether two positions are the same but for the player and where it stands.
    fn differ_only_in_player(&self, _one: &Self::Position, _other: &Self::Position) -> bool {
        false
    }

    /// A cost that no win from here is below. If the start has one, the general search is A*.
    fn estimate(&self, _position: &Self::Position) -> Option<u64> {
        None
    }
}

/// A level that is laid out on a grid.
pub trait Gridded: Sized {
    /// Its columns and rows.
    fn size(&self) -> (usize, usize);

    /// The bytes that it holds on the heap.
    fn memory(&self) -> usize;

    /// The level with the obstacle or hazard taken out of a cell, if it has one that can be.
    fn cleared(&self, cell: Cell) -> Option<Self>;
}

/// A level whose positions can be seen.
pub trait Drawable: Playable + Gridded {
    /// Whether a move passes over the cells between its ends, where those are in line.
    const SLIDES: bool = false;

    /// What a position looks like.
    fn scene(&self, position: &Self::Position) -> Scene;

    /// Where the player is in the scene, unless out of the picture.
    fn cell(&self, position: &Self::Position) -> Option<Cell>;
}

/// A puzzle's name and help.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// Its subcommand.
    pub name: &'static str,
    /// Its name in a menu.
    pub title: &'static str,
    /// One line of help.
    pub about: &'static str,
    /// What the studio says to someone who has just opened it.
    pub welcome: &'static str,
    /// Its rules and format in brief, with examples.
    pub guide: &'static str,
}

impl Info {
    /// A name and one line, which stand in for the rest.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, title: name, about, welcome: about, guide: "" }
    }
}

/// A puzzle that can be spoken of.
pub trait Described: Playable + Display {
    /// Its name and help.
    const INFO: Info;

    /// What the studio says of the marks on a board, after the numbers of its route.
    const LEGEND: &str = "× marks a dead end, and dashes lead into the nearest.";

    /// What hints and buttons call its own moves.
    const MOVE_NAMES: &[(Move, &str)] = &[];

    /// A cost with its unit: `8 strokes`.
    fn cost_in_words(&self, cost: u128) -> String {
        self.opening_cost().map_or_else(|| counted(cost, "move"), |_| format!("a cost of {cost}"))
    }

    /// A legal route as people would write it for this level.
    fn route_in_words(&self, route: &Route) -> String {
        route.to_string()
    }

    /// The name of the game that the level is from, if its file gives one.
    fn game_title(&self) -> Option<&str> {
        None
    }

    /// Whether its author says that it has no way to win, as an ending screen has none.
    fn is_meant_unwinnable(&self) -> bool {
        false
    }

    /// Writes the answer of a finished search as the original problem prints it.
    #[inline]
    fn write_answer(&self, answer: &Answer, out: &mut impl fmt::Write) -> fmt::Result {
        match answer.verdict {
            Verdict::Solved { cost, .. } => write_number(cost, out),
            _ => out.write_str("-1"),
        }
    }

    /// The level with a row or a column taken out, if it is still one. Unless the puzzle has another
    /// way, the line is taken out of the text that it prints as.
    fn without_line(&self, line: Line) -> Option<Self>
    where
        Self: Source + Gridded,
    {
        reread_without(self, line)
    }

    /// Writes what makes this the same level from one `check` to the next.
    fn write_identity(&self, out: &mut impl fmt::Write) -> fmt::Result {
        write!(out, "{self}")
    }
}

/// Whether a caller will look at the moves of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// The route of the answer may be left empty.
    Cost,
    /// A shortest solution in full.
    Moves,
}

/// What a win must be for a search to end at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimality {
    /// Proved to be shortest.
    Shortest,
    /// The best that is found, if a proof is out of reach.
    Any,
}

/// Something that may make no sense for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Finding a shortest solution.
    Solve,
    /// Counting shortest solutions, and mapping cells.
    Analyze,
    /// Finding where a player can get stuck.
    DeadEnds,
}

/// A level that can be searched. Each search is the general one unless the puzzle has a faster,
/// and the [`contract`](crate::contract) suite holds the two equal.
pub trait Searchable: Drawable {
    /// Whether a survey that counts no dead ends can finish where one that does is stopped.
    const PRUNES_DEAD_ENDS: bool = false;

    /// Finds a shortest solution, or proves that there is none.
    fn search(&self, _want: Want, budget: &Budget) -> Answer {
        search_plainly(self, budget)
    }

    /// Takes out the entries with no title whose levels are quicker searched side by side. Returns, for
    /// each entry that there was, the answer that [`search`](Self::search) would give if it was taken. The
    /// list may end early. It is only for a puzzle that writes an answer as its cost.
    fn take_answered(_: &mut Vec<Entry<Self>>, _: Want, _: &Budget) -> Vec<Option<ShortAnswer>> {
        Vec::new()
    }

    /// A search that may settle for a win that is not known to be shortest.
    fn search_any(&self, budget: &Budget) -> Answer {
        self.search(Want::Moves, budget)
    }

    /// A way to win from a position of live play that is neither won nor lost. Its cost is that of
    /// its moves alone.
    fn search_from(&self, from: &Self::Position, _: Optimality, budget: &Budget) -> Answer {
        resume_plainly(self, from, budget)
    }

    /// Explores every reachable state.
    fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        survey_plainly(self, ask, budget)
    }

    /// The names of its mechanics: the things that a move may use, and a level may be meant to teach.
    fn mechanics(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The level in which every move that uses one of these mechanics is illegal. It has the same
    /// positions. `None` if some name is unknown.
    fn forbidding(&self, _mechanics: &[&str]) -> Option<Self> {
        None
    }

    /// The level with other draws, if it has chance.
    fn under_seed(&self, _seed: &str) -> Option<Self> {
        None
    }

    /// Does within a budget what must be done before the first move, where that can take long.
    ///
    /// # Errors
    ///
    /// With the limit that came first.
    #[inline]
    fn prepare(&self, _budget: &Budget) -> Result<(), Limit> {
        Ok(())
    }

    /// Why a question makes no sense for this level, as a clause.
    fn declines(&self, _question: Question) -> Option<String> {
        None
    }

    /// Why the level is only played, replayed and drawn, with no search beside that, as a clause.
    fn unsearchable(&self) -> Option<String> {
        None
    }
}

/// A level on which someone's moves can be judged.
pub trait Verifiable: Playable {
    /// Reads what a player says they did.
    ///
    /// # Errors
    ///
    /// If the text is not moves.
    fn read_attempt(&self, moves: &str) -> Result<Attempt, MovesError> {
        Route::read(moves, Self::MOVES).map(Attempt::new)
    }

    /// Plays a route up to its first illegal move. A puzzle in which one move can be repeated
    /// without end must replace this, since a route's counts may be vast.
    ///
    /// # Errors
    ///
    /// With the limit that kept it from being played.
    fn replay(&self, route: &Route, _budget: &Budget) -> Result<Replay, Limit> {
        Ok(super::replay(self, route, |_| {}))
    }

    /// Whether an attempt may pass through a win and go on, as some judges allow.
    fn plays_on_after_win(&self) -> bool {
        false
    }
}

/// A level that a person can play. That may have more in it than the rules that are searched:
/// opponents who really move, messages, checkpoints and a clock.
pub trait Live: Drawable {
    /// Whether a move can bring back an earlier position, and so leave a dead end.
    const REWINDS: bool = false;

    /// The bytes that it holds once it has been played.
    fn memory_in_play(&self) -> usize {
        self.memory()
    }

    /// Where live play begins.
    fn start_live(&self) -> Self::Position {
        self.start()
    }

    /// A move of live play. The same positions must be winnable as under [`Playable::play`].
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    fn play_live(
        &self,
        from: &Self::Position,
        step: Move,
    ) -> Result<(Self::Position, u32), Self::Fault> {
        self.play(from, step)
    }

    /// What a position of live play looks like.
    fn live_scene(&self, position: &Self::Position) -> Scene {
        self.scene(position)
    }

    /// How play has ended in a loss at this position, if it has, as a clause.
    fn loss(&self, _position: &Self::Position) -> Option<String> {
        None
    }

    /// Where a restart leads from a position, if not to the start.
    fn checkpoint(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// What the game says to the player at a position.
    fn messages<'a>(&self, _position: &'a Self::Position) -> &'a [String] {
        &[]
    }

    /// What the game says to a move that is refused only because it changes nothing.
    fn messages_of_refusal(_fault: Self::Fault) -> Vec<String> {
        Vec::new()
    }

    /// The part of the level that is shown in play, if not all.
    fn screen(&self) -> Option<Screen> {
        None
    }

    /// In a real-time game, how often the move [`Move::Wait`] is made by itself.
    fn tick(&self) -> Option<Duration> {
        None
    }
}

/// A count with its noun: `1 roll`, `2 rolls`.
pub fn counted(count: u128, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
