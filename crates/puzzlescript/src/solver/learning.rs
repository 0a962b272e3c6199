//! Patterns that lose a level, learned from the states that a search meets.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::lanes::{LANES, Lanes};
use super::planes::Planes;
use super::small_game::{Area, SmallGame};

/// The most patterns that are kept, the most groups that are remembered as tried, and the most
/// objects in either.
const MOST_PATTERNS: usize = 1024;
const MOST_GROUPS: usize = 4096;
const MOST_OBJECTS: usize = 8;

/// What a walk in a small game is charged, and what a lost state earns, where each state of the
/// search earns 1. So learning goes on as far as it pays.
const CHARGE: i64 = 24;
const REWARD: i64 = 12;

/// Objects in these cells, and the player in one of those.
struct Pattern {
    objects: Vec<usize>,
    area: Vec<u16>,
}

/// One thread's knowledge.
pub(super) struct Learner<'a> {
    game: &'a SmallGame,
    patterns: Vec<Pattern>,
    /// Each with the player's cell.
    tried: HashSet<(usize, Vec<usize>), FixedState>,
    pub(super) credit: i64,
    /// The lane that was last studied.
    lane: usize,
    area: Area,
}

impl<'a> Learner<'a> {
    pub(super) fn new(game: &'a SmallGame) -> Self {
        let (patterns, tried, area) = Default::default();
        Self { game, patterns, tried, credit: 0, lane: 0, area }
    }

    /// The most memory that one takes.
    pub(super) fn bytes(game: &SmallGame) -> usize {
        // Its cells, and its entry in a table that may have as much room to spare.
        let group = MOST_OBJECTS * size_of::<usize>() + 2 * size_of::<Pattern>();
        MOST_PATTERNS * size_of::<u16>() * game.floor.len() + (MOST_PATTERNS + MOST_GROUPS) * group
    }

    /// Those of some lanes that are known to be lost. It then studies a few of the others.
    pub(super) fn lost(&mut self, planes: &Planes, lanes: Lanes) -> Lanes {
        let (SmallGame { objects, players, .. }, mut lost) = (self.game, Lanes::NONE);
        for pattern in &self.patterns {
            let cells = pattern.objects.iter();
            let held = cells.fold(lanes & !lost, |held, &it| held & planes.any_of(objects, it));
            for &cell in pattern.area.iter().take_while(|_| held.any()) {
                lost |= held & planes.any_of(players, cell.into());
            }
        }
        self.credit += lanes.count() as i64 + REWARD * lost.count() as i64;
        for _ in 0..LANES {
            if self.credit <= 0 || self.patterns.len() >= MOST_PATTERNS {
                break;
            }
            // Neighbours are much alike, so it takes long steps. An odd one meets every lane.
            self.lane = (self.lane + 97) % LANES;
            if (lanes & !lost).has(self.lane) && self.study(planes) {
                return lost | Lanes::only(self.lane);
            }
        }
        lost
    }

    /// Whether the state in the lane gives a new pattern.
    fn study(&mut self, planes: &Planes) -> bool {
        let Self { game, lane, area, credit, tried, .. } = self;
        let (game, lane) = (*game, *lane);
        let cells =
            |sort| game.floor.iter().copied().filter(move |&it| planes.any_of(sort, it).has(lane));
        *credit -= 2 * CHARGE;
        let Some(player) = cells(&game.players).next() else { return false };
        for mut objects in game.groups(player, &Vec::from_iter(cells(&game.objects)), area) {
            if tried.len() == MOST_GROUPS {
                tried.clear();
            }
            let mut is_lost = |objects: &[usize]| {
                let mut walks = 0;
                let is_lost = game.is_lost(player, objects, area, &mut walks);
                *credit -= CHARGE * walks as i64;
                is_lost
            };
            if objects.len() > MOST_OBJECTS
                || !tried.insert((player, objects.clone()))
                || !is_lost(&objects)
            {
                continue;
            }
            // The fewer objects a pattern has, the more states have it.
            for place in (0..objects.len()).rev() {
                let fewer = [&objects[..place], &objects[place + 1..]].concat();
                if is_lost(&fewer) {
                    objects = fewer;
                }
            }
            game.walk(player, &objects, area);
            let area = area.cells.iter().map(|&cell| cell as u16).collect();
            self.patterns.push(Pattern { objects, area });
            return true;
        }
        false
    }
}
