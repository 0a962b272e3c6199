//! A level in strides: a walk, and the event that ends it. Only the states after events are stored.

use super::batch::{Batch, LevelRules};
use super::bound::{Bounds, Gauge};
use super::lanes::{LANES, Lanes};
use super::learning::Learner;
use super::small_game::SmallGame;
use super::terrain::{MOST_EVENTS, Terrain};
use super::walker::Walker;
use kletka_core::design::Move;
use kletka_search::tuned::{Watch, cpu};
use kletka_search::{BatchRules, Estimate, Expansion, Limit, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stride {
    /// The cell that is walked to, if there are any steps.
    to: u16,
    steps: u16,
    last: Move,
}

impl Stride {
    pub(super) fn cost(self) -> u32 {
        u32::from(self.steps) + 1
    }
}

impl From<Move> for Stride {
    fn from(last: Move) -> Self {
        Self { to: 0, steps: 0, last }
    }
}

/// With no walker, every move is a stride.
pub(super) struct StrideRules<'a, S> {
    pub(super) level: LevelRules<'a, S>,
    pub(super) walker: Option<&'a Walker>,
    pub(super) bounds: Option<&'a Bounds>,
    /// A guided search learns lost patterns in each.
    pub(super) small_games: &'a [SmallGame],
}

pub(super) struct Scratch<'a> {
    batch: Batch<'a>,
    terrain: Option<Box<Terrain<'a>>>,
    learners: Vec<Learner<'a>>,
    /// The lanes in which walking is merged, and for each round the cell that each has walked to.
    walking: Lanes,
    cells: Vec<[u16; LANES]>,
}

impl<S: Store<Vec<u8>>> BatchRules for StrideRules<'_, S> {
    type State = Vec<u8>;
    type Move = Stride;
    type Store = S;
    type Scratch<'a>
        = Scratch<'a>
    where
        Self: 'a;

    const BATCH: usize = LANES;

    fn initial(&self) -> Vec<u8> {
        self.level.initial()
    }

    #[inline(always)]
    fn is_goal(&self, key: &Vec<u8>) -> bool {
        self.level.is_goal(key)
    }

    fn scratch(&self, watch: Watch) -> Scratch<'_> {
        let mut batch = self.level.scratch(watch);
        batch.gauge = self.bounds.map(|bounds| Box::new(Gauge::new(bounds)));
        let terrain = self.walker.map(|walker| Box::new(Terrain::new(walker, self.level.program)));
        let learners = self.small_games.iter().map(Learner::new).collect();
        Scratch { batch, terrain, learners, walking: Lanes::NONE, cells: Vec::new() }
    }

    fn scratch_bytes(&self) -> usize {
        let program = self.level.program;
        let rounds = program.inputs.len() * MOST_EVENTS * LANES * (self.level.start.len() + 16);
        let learned: usize = self.small_games.iter().map(Learner::bytes).sum();
        self.level.scratch_bytes()
            + learned
            + self.walker.map_or(0, |_| Terrain::bytes(program) + rounds)
    }

    fn expand(
        &self,
        scratch: &mut Scratch,
        keys: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, Stride, &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        let lanes = scratch.batch.load(keys);
        self.stride(scratch, lanes, |lane, stride, key, cost, _| visit(lane, stride, key, cost))
    }

    #[inline(always)]
    fn expand_guided(
        &self,
        scratch: &mut Scratch,
        keys: &mut [Vec<u8>],
        visit: impl FnMut(usize, Stride, &Vec<u8>, u32, Estimate),
    ) -> Result<Expansion, Limit> {
        let mut lanes = scratch.batch.load(keys);
        for learner in &mut scratch.learners {
            lanes &= !learner.lost(&scratch.batch.engine.planes, lanes);
        }
        self.stride(scratch, lanes, visit)
    }
}

impl<S: Store<Vec<u8>>> StrideRules<'_, S> {
    /// Makes every stride in some of the lanes that have been loaded.
    #[inline(always)]
    fn stride(
        &self,
        scratch: &mut Scratch,
        lanes: Lanes,
        mut visit: impl FnMut(usize, Stride, &Vec<u8>, u32, Estimate),
    ) -> Result<Expansion, Limit> {
        scratch.play_all(lanes);
        let Scratch { batch, terrain, walking, cells, .. } = scratch;
        let expansion = self.level.outcome(batch)?;
        batch.deliver(|lane, number, round, key| {
            let mut stride = Stride::from(round.step);
            if let Some(terrain) = terrain.as_ref().filter(|_| walking.has(lane)) {
                let to = cells[number][lane];
                stride.steps = terrain.steps[usize::from(to)][lane];
                stride.to = if stride.steps > 0 { to } else { 0 };
            }
            let bound = if self.level.is_goal(key) { 0 } else { round.bounds[lane] };
            let estimate = Estimate { bound, ..Estimate::default() };
            visit(lane, stride, key, stride.cost(), estimate);
        });
        Ok(expansion)
    }

    /// The moves of strides that these rules gave.
    pub(super) fn moves(&self, strides: &[Stride]) -> Vec<Move> {
        if self.walker.is_none() {
            return strides.iter().map(|stride| stride.last).collect();
        }
        let (scratch, mut moves) = (&mut self.scratch(Watch::default()), Vec::new());
        let mut key = self.initial();
        for &stride in strides {
            let played = self.expand(scratch, &mut [key.clone()], |_, other, next, _| {
                if other == stride {
                    key.clone_from(next);
                }
            });
            played.expect("it has been played before");
            let terrain = scratch.terrain.as_ref().filter(|_| stride.steps > 0);
            let walk = terrain.into_iter().flat_map(|terrain| terrain.way_to(stride.to.into()));
            moves.extend(walk.map(Move::Go).chain([stride.last]));
        }
        moves
    }
}

impl Scratch<'_> {
    /// Each round makes, for one input, the next event in every lane that still has one.
    fn play_all(&mut self, lanes: Lanes) {
        let batch = &mut self.batch;
        let Some(mut terrain) = self.terrain.take() else { return batch.play_each_input(lanes) };
        let single = terrain.find_players(&batch.engine.planes, lanes);
        toggle_players(batch, &terrain, &terrain.homes, single);
        terrain = batch.survey(terrain, single);
        let calm = single & !terrain.restless;
        self.walking = cpu::accelerated(
            #[inline(always)]
            || terrain.flood(calm),
        );
        toggle_players(batch, &terrain, &terrain.homes, single & !self.walking);

        let (mut places, mut round) = (Vec::new(), 0);
        for (number, &input) in batch.program.inputs.iter().enumerate() {
            let mut plain = lanes & !self.walking;
            loop {
                self.cells.resize(self.cells.len().max(round + 1), [0; LANES]);
                let mut waiting = self.walking;
                places.clear();
                for (cell, events) in &mut terrain.events[number] {
                    let here = *events & waiting;
                    if here.any() {
                        (*events, waiting) = (*events ^ here, waiting ^ here);
                        here.ones().for_each(|lane| self.cells[round][lane] = *cell as u16);
                        places.push((*cell, here));
                    }
                }
                let playing = std::mem::take(&mut plain) | (self.walking ^ waiting);
                if !playing.any() {
                    break;
                }
                toggle_players(batch, &terrain, &places, Lanes::ALL);
                batch.play(input, playing);
                toggle_players(batch, &terrain, &places, Lanes::ALL);
                round += 1;
            }
        }
        toggle_players(batch, &terrain, &terrain.homes, self.walking);
        self.terrain = Some(terrain);
    }
}

/// Puts the player of some lanes into a cell for each, or takes it out.
fn toggle_players(batch: &mut Batch, terrain: &Terrain, places: &[(usize, Lanes)], lanes: Lanes) {
    for &(cell, here) in places {
        for (&form, &has_form) in terrain.walker.forms.iter().zip(&terrain.forms) {
            batch.toggle(form, cell, here & has_form & lanes);
        }
    }
}
