//! A level searched on the plain engine, one move at a time. It takes any game.

use kletka_core::design::{self, Analysis, Answer, Ask, Frame, Move, Playable, Sight};
use kletka_core::grid::Cell;
use kletka_search::{BatchRules, Budget, Expansion, Limit, Packed, Search, Watch};

use super::level::Level;
use super::turn::{Fault, Position};

pub(super) struct Stepwise<'a> {
    level: &'a Level,
    start: &'a Position,
}

impl<'a> Stepwise<'a> {
    pub(super) fn new(level: &'a Level, start: &'a Position) -> Self {
        Self { level, start }
    }

    pub(super) fn solve(&self, budget: &Budget) -> Answer {
        Answer::new(Search::new().par_bfs(self, budget))
    }

    pub(super) fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        design::survey(self, self, Frame::of(self.level), ask, budget)
    }
}

impl Sight<Vec<u8>> for Stepwise<'_> {
    const HAS_WALKING: bool = true;

    fn cell(&self, key: &Vec<u8>) -> Option<Cell> {
        self.level.script.first_player(&self.start.like(key).board)
    }

    fn differ_only_in_player(&self, one: &Vec<u8>, other: &Vec<u8>) -> bool {
        self.level.script.differ_only_in_player(&self.start.like(one), &self.start.like(other))
    }
}

impl BatchRules for Stepwise<'_> {
    type State = Vec<u8>;
    type Move = Move;
    type Store = Packed;
    type Scratch<'a>
        = Watch
    where
        Self: 'a;

    const BATCH: usize = 1;

    fn initial(&self) -> Vec<u8> {
        self.start.to_bytes()
    }

    fn is_goal(&self, key: &Vec<u8>) -> bool {
        key[0] != 0
    }

    fn scratch(&self, watch: Watch) -> Watch {
        watch
    }

    fn scratch_bytes(&self) -> usize {
        // The successors that wait to be looked up.
        256 * self.start.board.memory()
    }

    fn expand(
        &self,
        watch: &mut Watch,
        keys: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, Move, &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        let (from, mut expansion) = (self.start.like(&keys[0]), Expansion::Complete);
        for &step in Level::MOVES {
            let Ok(outcome) = self.level.perform(&from, step, watch) else { continue };
            match outcome.fault {
                None => visit(0, step, &outcome.position.to_bytes(), 1),
                Some(Fault::Stopped(by)) => return Err(by),
                Some(Fault::Endless | Fault::Overworked) => expansion = Expansion::Incomplete,
                Some(Fault::Unchanged | Fault::Cancelled | Fault::Restart) => {}
            }
        }
        Ok(expansion)
    }
}
