//! A level of any puzzle, so that each verb is compiled once. A call through it does a whole
//! search or picture, never one step.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use kletka_core::design::saved::Fingerprint;
use kletka_core::design::{
    self, Analysis, Answer, Ask, Demands, Described, Evidence, Gridded, Illustration, Inspection,
    Live, Move, MovesError, Optimality, Playable, Puzzle, Question, RemainderError, Route,
    Searchable, Session, Storyboard, Usage, Usages, Verification, View, Want,
};
use kletka_core::grid::Cell;
use kletka_core::scene::Scene;
use kletka_search::{Budget, Limit};

/// Declares [`Level`], and gives it to every [`Puzzle`] with these bodies.
macro_rules! level_methods {
    ($(fn $name:ident($self:ident: $kind:ty $(, $argument:ident: $type:ty)*) -> $result:ty $body:block)*) => {
        /// A level of any registered puzzle. Each method is that of the same name among a puzzle's
        /// abilities, or in [`design`].
        #[expect(missing_docs, reason = "each is documented where it leads")]
        pub trait Level: Any + Send + Sync {
            $(fn $name($self: $kind $(, $argument: $type)*) -> $result;)*
        }

        impl<P: Puzzle> Level for P {
            $(fn $name($self: $kind $(, $argument: $type)*) -> $result $body)*
        }
    };
}

level_methods! {
    fn size(self: &Self) -> (usize, usize) { Gridded::size(self) }
    fn memory(self: &Self) -> usize { Gridded::memory(self) }
    fn memory_in_play(self: &Self) -> usize { Live::memory_in_play(self) }
    fn moves(self: &Self) -> &'static [Move] { P::MOVES }
    fn offers(self: &Self, step: Move) -> bool { Playable::offers(self, step) }
    fn fingerprint(self: &Self) -> Fingerprint { Fingerprint::of(self) }
    fn prepare(self: &Self, budget: &Budget) -> Result<(), Limit> { Searchable::prepare(self, budget) }
    fn declines(self: &Self, question: Question) -> Option<String> { Searchable::declines(self, question) }
    fn unsearchable(self: &Self) -> Option<String> { Searchable::unsearchable(self) }

    fn search(self: &Self, want: Want, budget: &Budget) -> Answer { Searchable::search(self, want, budget) }
    fn search_any(self: &Self, budget: &Budget) -> Answer { Searchable::search_any(self, budget) }
    fn survey(self: &Self, ask: Ask, budget: &Budget) -> Analysis { Searchable::survey(self, ask, budget) }
    fn verify(self: &Self, moves: &str, budget: &Budget) -> Result<Verification, MovesError> {
        Puzzle::verify(self, moves, budget)
    }
    fn inspect(self: &Self, demands: Demands, budget: &Budget) -> Result<Inspection, String> {
        demands.inspect(self, budget)
    }
    fn redundant_cells(self: &Self, best: &mut Answer, budget: &Budget) -> (Vec<Cell>, Option<Limit>) {
        design::redundant_cells(self, best, budget)
    }
    fn solve_remainder(self: &Self, after: Option<&str>, never: &[String], optimality: Optimality, budget: &Budget) -> Result<(Route, Answer), RemainderError> {
        design::solve_remainder(self, after, never, optimality, budget)
    }
    fn prunes_dead_ends(self: &Self) -> bool { P::PRUNES_DEAD_ENDS }
    fn mechanics(self: &Self) -> Vec<&str> { Searchable::mechanics(self) }
    fn usages(self: &Self, names: &[&str], answer: &mut Answer, winning_moves: Option<Result<u64, Limit>>, budget: &Budget) -> (Vec<Option<Usage>>, Option<Limit>) {
        let mut usages = Usages::new(self, answer, winning_moves, budget);
        (names.iter().map(|name| usages.of(name)).collect(), usages.stopped_by)
    }
    fn session(self: Arc<Self>, par: Option<u64>) -> Result<Session, String> { Session::new(self, par) }

    fn game_title(self: &Self) -> Option<&str> { Described::game_title(self) }
    fn cost_in_words(self: &Self, cost: u128) -> String { Described::cost_in_words(self, cost) }
    fn move_in_words(self: &Self, step: Move) -> String {
        let named = P::MOVE_NAMES.iter().find(|(own, _)| *own == step);
        named.map_or_else(|| step.to_string(), |&(_, name)| name.to_owned())
    }
    fn route_in_words(self: &Self, route: &Route) -> String { Described::route_in_words(self, route) }
    fn write_answer(self: &Self, answer: &Answer, out: &mut dyn fmt::Write) -> fmt::Result {
        Described::write_answer(self, answer, &mut { out })
    }

    fn start_scene(self: &Self) -> Scene { self.scene(&self.start()) }
    fn picture(self: &Self, route: &Route, evidence: Option<&Evidence>, faulty: bool) -> Scene {
        design::picture(self, route, evidence, faulty)
    }
    fn rows_after(self: &Self, made: &Route) -> Option<Vec<String>> {
        Some(design::scene_after(self, made)?.rows(P::CELLS))
    }
    fn picture_after(self: &Self, made: &Route, faulty: bool) -> Scene { design::picture_after(self, made, faulty) }
    fn picture_onward(self: &Self, made: &Route, rest: &Route) -> Option<Scene> {
        design::picture_onward(self, made, rest)
    }
    fn storyboard(self: &Self, route: &Route, budget: &Budget) -> Result<Storyboard, Limit> {
        design::storyboard(self, route, budget)
    }
    fn illustrate(self: &Self, title: String, par: Option<u64>, view: View, budget: &Budget)
        -> Result<Illustration, MovesError> {
        design::illustrate(self, title, par, view, budget)
    }
}

impl dyn Level {
    /// The level as the type that the registry read it as.
    pub(crate) fn as_type<P: Puzzle>(&self) -> &P {
        (self as &dyn Any).downcast_ref().expect("a puzzle is given only its own levels")
    }
}
