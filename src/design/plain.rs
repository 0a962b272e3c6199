//! The general search over a puzzle's plain rules.

use super::{Analysis, Answer, Ask, Frame, Game, Move, Route, survey};
use crate::search::{Budget, Hashed, Rules, Verdict};

/// A level as a graph.
struct Plain<'a, G>(&'a G);

impl<G: Game> Rules for Plain<'_, G> {
    type State = G::Position;
    type Move = Move;
    type Store = Hashed<G::Position>;

    fn start(&self) -> G::Position {
        self.0.start()
    }

    #[inline(always)]
    fn successors(&self, from: &mut G::Position, mut visit: impl FnMut(Move, &G::Position, u32)) {
        for &step in G::MOVES {
            if let Ok((to, cost)) = self.0.play(from, step)
                && !self.0.is_hopeless(&to)
            {
                visit(step, &to, cost);
            }
        }
    }

    fn is_win(&self, position: &G::Position) -> bool {
        self.0.is_won(position)
    }
}

/// Solves a level with nothing but [`Game::play`].
pub(crate) fn search_plainly<G: Game>(level: &G, budget: &Budget) -> Answer {
    Answer::of_general_search(&Plain(level), level.opening_cost(), budget)
}

/// A level as a graph that starts at another position.
struct Resumed<'a, G: Game>(Plain<'a, G>, &'a G::Position);

impl<G: Game> Rules for Resumed<'_, G> {
    type State = G::Position;
    type Move = Move;
    type Store = Hashed<G::Position>;

    fn start(&self) -> G::Position {
        self.1.clone()
    }

    fn successors(&self, from: &mut G::Position, visit: impl FnMut(Move, &G::Position, u32)) {
        self.0.successors(from, visit);
    }

    fn is_win(&self, position: &G::Position) -> bool {
        self.0.is_win(position)
    }
}

/// Solves a level from a position with nothing but [`Game::play`].
pub(crate) fn resume_plainly<G: Game>(
    level: &G,
    from: &G::Position,
    budget: &Budget,
) -> Verdict<Route, ()> {
    let rules = Resumed(Plain(level), from);
    Answer::of_general_search(&rules, level.opening_cost(), budget).verdict.map_cost(drop)
}

/// Analyzes a level with nothing but [`Game::play`].
pub(crate) fn survey_plainly<G: Game>(level: &G, ask: Ask, budget: &Budget) -> Analysis {
    survey(&Plain(level), |position| level.cell(position), Frame::of(level), ask, budget)
}
