//! A level a step at a time, for its analysis.

use super::distances::{Distances, Measure, Sense, Sides};
use super::floor;
use super::warehouse::{Metric, Warehouse};
use super::yard::Yard;
use kletka_core::design::{self, Analysis, Answer, Ask, Extra, Frame, Move, Playable, Sight};
use kletka_core::grid::Cell;
use kletka_search::tuned::{Meter, Watch};
use kletka_search::{BatchRules, Budget, Expansion, Limit, Packed, Progress};

struct Steps<'a> {
    level: &'a Warehouse,
    /// For each square, whether a box there can reach no goal. Empty unless an extra is asked for.
    is_dead: Vec<bool>,
    /// Where dead ends need not be told apart, this stands for all that are plainly lost. Its player
    /// is in the wall, and so has no move.
    lost: Option<Vec<u8>>,
}

pub(super) fn survey(level: &Warehouse, ask: Ask, budget: &Budget) -> Analysis {
    let within = |mut meter: Meter| {
        let is_dead = match ask.extra {
            Extra::Assessment | Extra::WinningMoves => dead_squares(level, &mut meter)?,
            _ => Vec::new(),
        };
        let is_pruned = !(is_dead.is_empty() || ask.traps || ask.map);
        let lost = is_pruned.then(|| level.floor.position(level.floor.wall(), []));
        let steps = Steps { level, is_dead, lost };
        Ok(design::survey_within(&steps, &steps, Frame::of(level), ask, &mut meter))
    };
    Meter::new(budget)
        .and_then(within)
        .unwrap_or_else(|by| Analysis::bare(Answer::stopped(Progress::default(), by)))
}

fn dead_squares(level: &Warehouse, meter: &mut Meter) -> Result<Vec<bool>, Limit> {
    let (memory, floor) = (meter.memory_left(), &level.floor);
    let (sides, goals) = (Sides::new(floor, meter)?, Vec::from_iter(floor.goals()));
    let distances =
        Distances::new(floor, &sides, (Sense::Forward, Measure::Nearest), &goals, meter)?;
    meter.refund(memory - meter.memory_left());
    Ok(distances.is_dead)
}

impl BatchRules for Steps<'_> {
    type State = Vec<u8>;
    type Move = Move;
    type Store = Packed;
    /// With the position before a move.
    type Scratch<'a>
        = (Yard<'a>, Vec<u8>)
    where
        Self: 'a;
    const BATCH: usize = 1;

    fn initial(&self) -> Vec<u8> {
        self.level.start()
    }

    fn is_goal(&self, position: &Vec<u8>) -> bool {
        self.level.is_won(position)
    }

    fn scratch(&self, _: Watch) -> (Yard<'_>, Vec<u8>) {
        (Yard::new(&self.level.floor), Vec::new())
    }

    fn expand(
        &self,
        (yard, before): &mut (Yard, Vec<u8>),
        positions: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, Move, &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        for (place, position) in positions.iter_mut().enumerate() {
            before.clone_from(position);
            for step in Move::DIRECTIONS {
                let Ok(is_push) = self.level.step(position, step) else { continue };
                let lost = self
                    .lost
                    .as_ref()
                    .filter(|_| is_push && yard.is_plainly_lost(position, &self.is_dead));
                visit(
                    place,
                    step,
                    lost.unwrap_or(position),
                    u32::from(is_push || self.level.metric == Metric::Moves),
                );
                position.copy_from_slice(before);
            }
        }
        Ok(Expansion::Complete)
    }
}

impl Sight<Vec<u8>> for Steps<'_> {
    const HAS_WALKING: bool = true;

    fn cell(&self, position: &Vec<u8>) -> Option<Cell> {
        self.level.floor.places.get(usize::from(floor::player(position))).copied()
    }

    fn differ_only_in_player(&self, one: &Vec<u8>, other: &Vec<u8>) -> bool {
        self.level.differ_only_in_player(one, other)
    }

    fn plainly_lost(&self, positions: &[Vec<u8>]) -> Vec<bool> {
        let mut yard = Yard::new(&self.level.floor);
        let is_lost = |position| {
            self.lost.as_ref() == Some(position) || yard.is_plainly_lost(position, &self.is_dead)
        };
        positions.iter().map(is_lost).collect()
    }
}
