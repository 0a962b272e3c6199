//! States as bytes. Only a layer of a cell that can change is stored, in just enough bits to
//! tell its possible occupants apart. Bit 0 says that the level is won. In a search under a
//! seed, the last bits count the draws so far.

use std::ops::Range;

use super::content::Content;
use super::dice::DRAW_BITS;
use super::foresight::Foresight;
use super::lanes::Lanes;
use super::planes::{Plane, Planes};
use super::region::Ones;
use crate::board::Board;

/// One layer of one cell.
pub(super) struct Field {
    pub(super) cell: usize,
    first_bit: usize,
    bits: usize,
    /// By code. If the layer can be empty, that is code 0.
    pub(super) occupants: Vec<Option<Plane>>,
}

impl Field {
    #[inline]
    fn code(&self, key: &[u8]) -> usize {
        let bytes = &key[self.first_bit / 8..(self.first_bit + self.bits).div_ceil(8)];
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte));
        word >> (self.first_bit % 8) & ((1 << self.bits) - 1)
    }

    #[inline]
    pub(super) fn occupant(&self, key: &[u8]) -> Option<Plane> {
        self.occupants[self.code(key)]
    }
}

pub(super) struct Layout {
    pub(super) fields: Vec<Field>,
    /// The planes and cells that never change.
    pub(super) fixtures: Vec<(Plane, usize)>,
    /// For each object's plane and each cell: the first bit of its field, and its code there.
    codes: Vec<(u32, u32)>,
    /// For each bit, its field.
    owners: Vec<Option<usize>>,
    cells: usize,
    /// The bits that count draws.
    pub(super) draws: Range<usize>,
    pub(super) start: Vec<u8>,
}

#[inline]
pub(super) fn is_won(key: &[u8]) -> bool {
    key.first().is_some_and(|byte| byte & 1 != 0)
}

impl Layout {
    /// `planes` has the plane of each object that is kept.
    pub(super) fn new(
        foresight: &Foresight,
        planes: &[Option<Plane>],
        start: &Board,
        counts_draws: bool,
    ) -> Self {
        let (script, cells) = (foresight.script, foresight.shape.cells());
        let codes = vec![(0, 0); planes.iter().flatten().count() * cells];
        let mut layout = Self {
            fields: Vec::new(),
            fixtures: Vec::new(),
            codes,
            owners: vec![None],
            cells,
            draws: 0..0,
            start: vec![0],
        };
        let mut first_bit = 1;
        for (cell, layer) in
            (0..cells).flat_map(|cell| (0..script.layers.len()).map(move |layer| (cell, layer)))
        {
            let possible =
                Content::all_at_rest(script, layer).filter(|&it| foresight.of(it).has(cell));
            let mut occupants: Vec<_> = possible.map(|it| planes[it.object?]).collect();
            occupants.sort_unstable();
            occupants.dedup();
            if let [only] = occupants[..] {
                layout.fixtures.extend(only.map(|plane| (plane, cell)));
                continue;
            }
            let bits = occupants.len().next_power_of_two().ilog2() as usize;
            layout.start.resize((first_bit + bits).div_ceil(8), 0);
            for (code, plane) in (0..).zip(&occupants) {
                plane.iter().for_each(|plane| {
                    layout.codes[plane * cells + cell] = (first_bit as u32, code)
                });
            }
            let place = foresight.shape.by_rows(cell);
            let first = script.layers[layer].iter().find(|&&object| start.has(place, object));
            if let Some(plane) = first.and_then(|&object| planes[object]) {
                for bit in layout.bits(plane, cell) {
                    layout.start[bit / 8] |= 1 << (bit % 8);
                }
            }
            layout.owners.resize(first_bit + bits, Some(layout.fields.len()));
            layout.fields.push(Field { cell, first_bit, bits, occupants });
            first_bit += bits;
        }
        layout.draws = first_bit..first_bit + if counts_draws { DRAW_BITS } else { 0 };
        layout.start.resize(layout.draws.end.div_ceil(8), 0);
        layout.owners.resize(layout.draws.end, None);
        layout
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.start.len()
    }

    /// The bits that an object sets by being in a cell. So one change of occupant for another
    /// flips the bits of both.
    #[inline(always)]
    pub(super) fn bits(&self, plane: Plane, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (first, code) = self.codes[plane * self.cells + cell];
        Ones(code.into()).map(move |bit| first as usize + bit)
    }

    /// The bits in which two keys differ, each with its field if it has one.
    #[inline]
    pub(super) fn differing_bits(
        &self,
        one: &[u8],
        other: &[u8],
    ) -> impl Iterator<Item = (usize, Option<usize>)> {
        let bytes = one.iter().zip(other).enumerate().filter(|(_, (a, b))| a != b);
        let bits =
            bytes.flat_map(|(byte, (a, b))| Ones((a ^ b).into()).map(move |bit| 8 * byte + bit));
        bits.map(|bit| (bit, self.owners[bit]))
    }

    /// Lists a number for each field, with its new occupant, that differs between two keys.
    pub(super) fn changes(&self, before: &[u8], after: &[u8], changes: &mut Vec<usize>) {
        changes.clear();
        for field in self.differing_bits(before, after).filter_map(|(_, field)| field) {
            changes.push(field + self.fields.len() * self.fields[field].code(after));
        }
        changes.dedup();
    }

    /// Sets out the boards of some lanes, from a row for each bit of their keys.
    #[inline(always)]
    pub(super) fn unpack(&self, rows: &[Lanes], lanes: Lanes, planes: &mut Planes) {
        for field in &self.fields {
            let digits = &rows[field.first_bit..][..field.bits];
            for (code, &occupant) in field.occupants.iter().enumerate() {
                let Some(plane) = occupant else { continue };
                let mut holding = lanes;
                for (place, &digit) in digits.iter().enumerate() {
                    holding &= if code >> place & 1 != 0 { digit } else { !digit };
                }
                if holding != planes.get(plane, field.cell) {
                    planes.put(plane, field.cell, holding);
                }
            }
        }
    }
}
