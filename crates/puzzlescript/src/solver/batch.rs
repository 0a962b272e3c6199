//! From the keys of some states to the keys of their successors.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::bound::Gauge;
use super::columns::{Columns, Known};
use super::deadlock::Deadlocks;
use super::dice::{read_places, write_places};
use super::engine::Engine;
use super::lanes::{LANES, Lanes, transpose};
use super::planes::Plane;
use super::program::Program;
use super::terrain::Terrain;
use crate::rule::Push;
use kletka_core::design::Move;
use kletka_search::tuned::{Watch, cpu};
use kletka_search::{BatchRules, Expansion, Limit, Packed, Padded, Store};

/// A level ready to be searched, with its keys in a store of type `S`.
pub(super) struct LevelRules<'a, S> {
    pub(super) program: &'a Program,
    deadlocks: &'a Deadlocks,
    columns: Columns,
    pub(super) start: Vec<u8>,
    /// If it is set, it gathers [`Engine::fired`] from every thread.
    pub(super) fired: Option<Mutex<BTreeSet<usize>>>,
    /// The work that may still be done, in steps of a matcher. A thin batch counts for less, since
    /// those of a long search are full. Past this, the rules stop a search with [`Limit::States`].
    pub(super) allowance: AtomicI64,
    store: PhantomData<S>,
}

/// What one thread needs.
pub(super) struct Batch<'a> {
    pub(super) program: &'a Program,
    deadlocks: &'a Deadlocks,
    pub(super) engine: Engine<'a>,
    /// If it is set, it follows the parents, and each successor gets a bound.
    pub(super) gauge: Option<Box<Gauge<'a>>>,
    columns: Known<'a>,
    /// A row for each bit of the full keys: of the parents, and after the move in hand.
    parents: Vec<Lanes>,
    moved: Vec<Lanes>,
    /// The parents' keys as they are stored.
    stored: Vec<Lanes>,
    /// The first `played` are this batch's.
    rounds: Vec<Round>,
    played: usize,
    expansion: Expansion,
    /// How many lanes it has.
    size: usize,
    /// For finding deadlocks.
    frozen: Vec<Lanes>,
    /// The key that is being handed over.
    key: Vec<u8>,
}

/// One move, made in some lanes.
pub(super) struct Round {
    pub(super) step: Move,
    /// The keys after it, and the lanes for which that is a successor.
    stored: Vec<Lanes>,
    reached: Lanes,
    /// For the lanes that are not won.
    pub(super) bounds: [u32; LANES],
}

/// What a round, and each successor of it, count for against an allowance.
const ROUND_WORK: usize = 150;
const SUCCESSOR_WORK: usize = 2;

/// With no player, rules may match as they never do in play. Past this much work, that turn is
/// given up with [`Limit::Endless`].
const SURVEY_WORK: usize = 1 << 19;

impl<'a, S> LevelRules<'a, S> {
    fn new(
        program: &'a Program,
        deadlocks: &'a Deadlocks,
        columns: Columns,
        start: Vec<u8>,
    ) -> Self {
        let allowance = AtomicI64::new(i64::MAX);
        Self { program, deadlocks, columns, start, fired: None, allowance, store: PhantomData }
    }

    /// What has come of a batch's rounds.
    pub(super) fn outcome(&self, batch: &mut Batch) -> Result<Expansion, Limit> {
        if let Some(fired) = &self.fired {
            fired.lock().expect("no worker panics").extend(batch.engine.fired.iter().flatten());
        }
        batch.engine.stopped_by().map_or(Ok(()), Err)?;
        if let Some(doubt) = batch.engine.doubt() {
            self.program.doubt.get_or_init(|| doubt);
            return Err(Limit::Cancelled);
        }
        let rounds = &batch.rounds[..batch.played];
        let successors: usize = rounds.iter().map(|round| round.reached.count()).sum();
        let played = std::mem::take(&mut batch.engine.matcher.work)
            + rounds.len() * (ROUND_WORK + self.start.len());
        let work = played * (batch.size + 32) / (LANES + 32) + SUCCESSOR_WORK * successors;
        match self.allowance.fetch_sub(work as i64, Relaxed) {
            ..0 => Err(Limit::States),
            _ => Ok(batch.expansion),
        }
    }
}

impl<'a> LevelRules<'a, Packed> {
    /// With keys that the program's layout can read.
    pub(super) fn with_full_keys(program: &'a Program, deadlocks: &'a Deadlocks) -> Self {
        let start = program.layout.start.clone();
        Self::new(program, deadlocks, Columns::all(start.len()), start)
    }
}

impl<'a> LevelRules<'a, Padded> {
    /// With keys that are as short as they can be, and grow.
    pub(super) fn with_short_keys(program: &'a Program, deadlocks: &'a Deadlocks) -> Self {
        let start = vec![0; program.layout.width()];
        Self::new(program, deadlocks, Columns::growing(&program.layout.start), start)
    }
}

impl<S: Store<Vec<u8>>> BatchRules for LevelRules<'_, S> {
    type State = Vec<u8>;
    type Move = Move;
    type Store = S;
    type Scratch<'a>
        = Batch<'a>
    where
        Self: 'a;

    const BATCH: usize = LANES;

    fn initial(&self) -> Vec<u8> {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, key: &Vec<u8>) -> bool {
        super::key::is_won(key)
    }

    fn scratch(&self, watch: Watch) -> Batch<'_> {
        let rows = vec![Lanes::NONE; 8 * self.start.len()];
        let mut engine = Engine::new(self.program, watch);
        engine.fired = self.fired.as_ref().map(|_| BTreeSet::new());
        Batch {
            program: self.program,
            deadlocks: self.deadlocks,
            engine,
            columns: self.columns.known(),
            parents: rows.clone(),
            moved: rows,
            stored: Vec::new(),
            gauge: None,
            rounds: Vec::new(),
            played: 0,
            expansion: Expansion::Complete,
            size: 0,
            frozen: Vec::new(),
            key: Vec::new(),
        }
    }

    fn scratch_bytes(&self) -> usize {
        let words = self.program.table.planes * self.program.shape.cells();
        size_of::<Lanes>() * (4 * words + 80 * self.start.len())
    }

    #[inline(always)]
    fn expand(
        &self,
        batch: &mut Batch,
        keys: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, Move, &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        let lanes = batch.load(keys);
        batch.play_each_input(lanes);
        let expansion = self.outcome(batch)?;
        batch.deliver(|lane, _, round, key| visit(lane, round.step, key, 1));
        Ok(expansion)
    }
}

impl<'a> Batch<'a> {
    /// Begins a batch, and returns its lanes.
    pub(super) fn load(&mut self, keys: &[Vec<u8>]) -> Lanes {
        self.columns.adopt(&[]);
        (self.played, self.expansion, self.size) = (0, Expansion::Complete, keys.len());
        let lanes = cpu::accelerated(
            #[inline(always)]
            || self.unpack(keys),
        );
        self.gauge.iter_mut().for_each(|gauge| gauge.read(&self.engine.planes, lanes));
        lanes
    }

    pub(super) fn play_each_input(&mut self, lanes: Lanes) {
        self.program.inputs.iter().for_each(|&input| self.play(input, lanes));
    }

    /// Makes a move as the next round, notes the keys after it, and takes it back. It is not
    /// generic, so the engine is compiled once.
    #[inline(never)]
    pub(super) fn play(&mut self, input: Option<Push>, lanes: Lanes) {
        cpu::accelerated(
            #[inline(always)]
            || self.play_round(input, lanes),
        );
    }

    /// Fills in a terrain, for lanes whose player is off the board.
    pub(super) fn survey(&mut self, terrain: Box<Terrain<'a>>, lanes: Lanes) -> Box<Terrain<'a>> {
        self.engine.terrain = Some(terrain);
        let usual = std::mem::replace(&mut self.engine.matcher.most_work, SURVEY_WORK);
        self.play(None, lanes);
        self.engine.matcher.most_work = usual;
        self.engine.terrain.take().expect("the engine keeps it")
    }

    /// Puts an object into the parents of some lanes, or takes it out.
    #[inline(always)]
    pub(super) fn toggle(&mut self, plane: Plane, cell: usize, lanes: Lanes) {
        if lanes.any() {
            let old = self.engine.planes.get(plane, cell);
            self.engine.planes.put(plane, cell, old ^ lanes);
            self.program.layout.bits(plane, cell).for_each(|bit| self.parents[bit] ^= lanes);
            self.gauge.iter_mut().for_each(|gauge| gauge.note(plane, cell, old, old ^ lanes));
        }
    }

    /// The keys all have one length.
    #[inline(always)]
    fn unpack(&mut self, keys: &[Vec<u8>]) -> Lanes {
        self.stored.clear();
        self.stored.resize(64 * keys[0].len().div_ceil(8), Lanes::NONE);
        let squares = self.stored.as_chunks_mut::<64>().0;
        for (lane, key) in keys.iter().enumerate() {
            let (words, rest) = key.as_chunks::<8>();
            let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let words = words.iter().map(|&word| u64::from_le_bytes(word)).chain([last]);
            for (square, word) in squares.iter_mut().zip(words) {
                square[lane % 64].0[lane / 64] = word;
            }
        }
        for square in squares {
            transpose(square);
        }
        self.columns.spread(&self.stored, &mut self.parents);
        let lanes = Lanes::first(keys.len());
        self.program.layout.unpack(&self.parents, lanes, &mut self.engine.planes);
        lanes
    }

    #[inline(always)]
    fn play_round(&mut self, input: Option<Push>, lanes: Lanes) {
        let Self { program, deadlocks, engine, .. } = self;
        let draws = program.layout.draws.clone();
        if !draws.is_empty() {
            engine.matcher.dice.places = read_places(&self.parents[draws.clone()]);
        }
        let ending = engine.play(input, lanes);
        if engine.terrain.is_some() {
            while let Some((plane, cell, old)) = engine.planes.forget() {
                engine.planes.put(plane, cell, old);
            }
            return;
        } else if ending.is_discarded {
            self.expansion = Expansion::Incomplete;
        }
        let is_lost = deadlocks.lanes(&engine.planes, &mut self.frozen);
        let mut reached = lanes & !ending.void & (ending.won | !is_lost);
        self.moved.copy_from_slice(&self.parents);
        self.moved[0] = ending.won;
        if !draws.is_empty() {
            write_places(&engine.matcher.dice.places, &mut self.moved[draws]);
        }
        let mut gauge = self.gauge.as_deref().cloned();
        while let Some((plane, cell, old)) = engine.planes.forget() {
            let new = engine.planes.get(plane, cell);
            for bit in program.layout.bits(plane, cell) {
                self.moved[bit] ^= old ^ new;
            }
            if let Some(gauge) = &mut gauge {
                gauge.note(plane, cell, old & reached, new & reached);
            }
            engine.planes.put(plane, cell, old);
        }
        let mut changed = Lanes::NONE;
        for (&before, &after) in self.parents.iter().zip(&self.moved) {
            changed |= before ^ after;
        }
        reached &= changed;

        let step = input.map_or(Move::Wait, Move::from);
        if self.rounds.len() == self.played {
            self.rounds.push(Round { step, stored: Vec::new(), reached, bounds: [1; LANES] });
        }
        let round = &mut self.rounds[self.played];
        (round.step, round.reached, self.played) = (step, reached, self.played + 1);
        if reached.any() {
            engine.is_unsure |= input.is_none() && program.reading.doubts_ticks;
            self.columns.cover(&self.moved, reached);
            self.columns.gather(&self.moved, &mut round.stored);
            for square in round.stored.as_chunks_mut().0 {
                transpose(square);
            }
        }
        if let Some(gauge) = &gauge {
            reached.ones().for_each(|lane| round.bounds[lane] = gauge.bound(lane));
        }
    }

    /// Hands over the successors, parent by parent, each with its round and that round's number.
    #[inline(always)]
    pub(super) fn deliver(&mut self, mut visit: impl FnMut(usize, usize, &Round, &Vec<u8>)) {
        let (width, key) = (self.columns.width(), &mut self.key);
        for lane in 0..self.size {
            for (number, round) in self.rounds[..self.played].iter().enumerate() {
                if round.reached.has(lane) {
                    key.clear();
                    for square in round.stored.as_chunks::<64>().0 {
                        key.extend_from_slice(&square[lane % 64].0[lane / 64].to_le_bytes());
                    }
                    key.resize(width, 0);
                    visit(lane, number, round, key);
                }
            }
        }
    }
}
