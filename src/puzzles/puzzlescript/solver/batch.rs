//! From the keys of some states to the keys of their successors.

use std::collections::BTreeSet;

use super::doom::Doom;
use super::engine::Engine;
use super::lanes::{LANES, Lanes, transpose};
use super::program::Program;
use crate::cpu;
use crate::search::{Birth, Brood, Crowd};

/// A level ready to be searched.
pub(super) struct Machine {
    pub(super) program: Program,
    pub(super) doom: Doom,
}

/// What one thread needs.
pub(super) struct Batch<'a> {
    machine: &'a Machine,
    engine: Engine<'a>,
    /// A row for each bit of the keys.
    parents: Vec<Lanes>,
    /// The same after each move, and the lanes for which that is a successor.
    children: Vec<(Vec<Lanes>, Lanes)>,
}

impl Machine {
    pub(super) fn batch(&self) -> Batch<'_> {
        let rows = vec![Lanes::NONE; 64 * self.program.layout.width().div_ceil(8)];
        let children = vec![(rows.clone(), Lanes::NONE); self.program.inputs.len()];
        Batch { machine: self, engine: Engine::new(&self.program), parents: rows, children }
    }
}

impl Crowd for Machine {
    const BATCH: usize = LANES;

    fn start(&self) -> &[u8] {
        &self.program.layout.start
    }

    fn is_win(&self, key: &[u8]) -> bool {
        super::key::is_won(key)
    }

    fn worker_bytes(&self) -> usize {
        let words = self.program.table.planes * self.program.shape.cells();
        size_of::<Lanes>() * (2 * words + 48 * self.program.layout.width())
    }

    fn worker(&self) -> impl FnMut(&[u8], &mut Brood) + Send {
        let mut batch = self.batch();
        move |keys: &[u8], brood: &mut Brood| batch.expand(keys, brood)
    }
}

impl Batch<'_> {
    /// Starts to gather the lines of the rules that fire.
    pub(super) fn watch(&mut self) {
        self.engine.fired = Some(BTreeSet::new());
    }

    pub(super) fn into_fired(self) -> BTreeSet<usize> {
        self.engine.fired.unwrap_or_default()
    }

    pub(super) fn expand(&mut self, keys: &[u8], brood: &mut Brood) {
        let width = self.machine.program.layout.width();
        for (first, keys) in (0..).step_by(LANES).zip(keys.chunks(LANES * width)) {
            cpu::accelerated(
                #[inline(always)]
                || {
                    let lanes = self.load(keys);
                    for step in 0..self.children.len() {
                        brood.is_partial |= self.play(step, lanes);
                    }
                    self.deliver(first, keys.len() / width, brood);
                },
            );
        }
    }

    #[inline(always)]
    fn load(&mut self, keys: &[u8]) -> Lanes {
        let layout = &self.machine.program.layout;
        self.parents.fill(Lanes::NONE);
        for (lane, key) in keys.chunks_exact(layout.width()).enumerate() {
            let (words, rest) = key.as_chunks::<8>();
            let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let words = words.iter().map(|&word| u64::from_le_bytes(word)).chain([last]);
            for (square, word) in self.parents.as_chunks_mut::<64>().0.iter_mut().zip(words) {
                square[lane % 64].0[lane / 64] = word;
            }
        }
        for square in self.parents.as_chunks_mut().0 {
            transpose(square);
        }
        let lanes = Lanes::first(keys.len() / layout.width());
        layout.unpack(&self.parents, lanes, &mut self.engine.planes);
        lanes
    }

    /// Makes a move, notes the keys after it, and takes it back. True if it was discarded in
    /// some lane.
    #[inline(always)]
    fn play(&mut self, step: usize, lanes: Lanes) -> bool {
        let (Machine { program, doom }, engine) = (self.machine, &mut self.engine);
        let (rows, born) = &mut self.children[step];
        let ending = engine.play(program.inputs[step], lanes);
        *born = lanes & !ending.void & (ending.won | !doom.lanes(&engine.planes));
        rows.copy_from_slice(&self.parents);
        rows[0] = ending.won;
        while let Some((plane, cell, old)) = engine.history.pop() {
            let flipped = old ^ engine.planes.get(plane, cell);
            for bit in program.layout.bits(plane, cell) {
                rows[bit] ^= flipped;
            }
            engine.planes.put(plane, cell, old);
        }
        let mut changed = Lanes::NONE;
        for (&before, &after) in self.parents.iter().zip(rows.iter()) {
            changed |= before ^ after;
        }
        *born &= changed;
        for square in rows.as_chunks_mut().0.iter_mut().filter(|_| born.any()) {
            transpose(square);
        }
        ending.is_discarded
    }

    /// Hands over the successors, parent by parent.
    #[inline(always)]
    fn deliver(&self, first: u32, parents: usize, brood: &mut Brood) {
        let width = self.machine.program.layout.width();
        for lane in 0..parents {
            for (step, (rows, _)) in
                self.children.iter().enumerate().filter(|(_, (_, born))| born.has(lane))
            {
                let end = brood.keys.len() + width;
                for square in rows.as_chunks::<64>().0 {
                    brood.keys.extend_from_slice(&square[lane % 64].0[lane / 64].to_le_bytes());
                }
                brood.keys.truncate(end);
                brood.births.push(Birth { parent: first + lane as u32, step: step as u8 });
            }
        }
    }
}
