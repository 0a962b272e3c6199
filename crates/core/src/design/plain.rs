//! The general search over a puzzle's plain rules.

use super::{Analysis, Answer, Ask, Drawable, Frame, Move, Playable, Sight, survey};
use crate::grid::Cell;
use kletka_search::{Budget, Hashed, Rules, Search};

/// A level as a graph, from one of its positions.
struct Plain<'a, G: Playable> {
    level: &'a G,
    start: G::Position,
}

impl<G: Playable> Plain<'_, G> {
    fn search(&self, budget: &Budget) -> Answer {
        let opening_cost = self.level.opening_cost();
        if self.level.estimate(&self.start).is_none() {
            return Answer::of_general_search(self, opening_cost, budget);
        }
        let estimate = |position: &G::Position| self.level.estimate(position).unwrap_or(0);
        Answer::new(Search::new().astar(self, estimate, budget))
            .costing_more(opening_cost.unwrap_or(0))
    }
}

impl<G: Playable> Rules for Plain<'_, G> {
    type State = G::Position;
    type Move = Move;
    type Store = Hashed<G::Position>;

    fn start(&self) -> G::Position {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, from: &mut G::Position, mut visit: impl FnMut(Move, &G::Position, u32)) {
        for &step in G::MOVES {
            if let Ok((to, cost)) = self.level.play(from, step)
                && !self.level.is_hopeless(&to)
            {
                let is_declared = cost == 1 || self.level.opening_cost().is_some();
                assert!(is_declared, "a puzzle with a move that costs {cost} needs `opening_cost`");
                visit(step, &to, cost);
            }
        }
    }

    fn is_win(&self, position: &G::Position) -> bool {
        self.level.is_won(position)
    }
}

impl<G: Drawable> Sight<G::Position> for Plain<'_, G> {
    const HAS_WALKING: bool = G::HAS_WALKING;

    fn cell(&self, position: &G::Position) -> Option<Cell> {
        self.level.cell(position)
    }

    fn differ_only_in_player(&self, one: &G::Position, other: &G::Position) -> bool {
        self.level.differ_only_in_player(one, other)
    }
}

/// Solves a level with nothing but [`Playable::play`].
pub fn search_plainly<G: Playable>(level: &G, budget: &Budget) -> Answer {
    Plain { level, start: level.start() }.search(budget)
}

/// Solves a level from a position with nothing but [`Playable::play`].
pub fn resume_plainly<G: Playable>(level: &G, from: &G::Position, budget: &Budget) -> Answer {
    Plain { level, start: from.clone() }.search(budget).without_opening(level)
}

/// Analyzes a level with nothing but [`Playable::play`].
pub fn survey_plainly<G: Drawable>(level: &G, ask: Ask, budget: &Budget) -> Analysis {
    let rules = Plain { level, start: level.start() };
    survey(&rules, &rules, Frame::of(level), ask, budget)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A walk over an open plane to 9,9, with or without an estimate.
    struct Walk(bool);

    impl Playable for Walk {
        type Position = (i64, i64);
        type Fault = &'static str;

        fn start(&self) -> (i64, i64) {
            (0, 0)
        }

        fn play(&self, &(x, y): &(i64, i64), step: Move) -> Result<((i64, i64), u32), Self::Fault> {
            let Move::Go(dir) = step else { return Err("it is no step") };
            Ok(((x + dir.delta().0 as i64, y + dir.delta().1 as i64), 1))
        }

        fn is_won(&self, &at: &(i64, i64)) -> bool {
            at == (9, 9)
        }

        fn estimate(&self, &(x, y): &(i64, i64)) -> Option<u64> {
            self.0.then(|| x.abs_diff(9) + y.abs_diff(9))
        }
    }

    #[test]
    fn an_estimate_saves_states_and_changes_no_cost() {
        let [blind, guided] = [false, true].map(|it| search_plainly(&Walk(it), &Budget::default()));
        assert_eq!([blind.verdict.cost(), guided.verdict.cost()], [Some(18); 2]);
        assert!(guided.states < blind.states / 2);
    }
}
