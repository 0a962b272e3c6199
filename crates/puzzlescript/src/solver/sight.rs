//! What an analysis sees in the full keys of a model.

use std::cell::OnceCell;

use super::batch::LevelRules;
use super::deadlock::Deadlocks;
use super::key::Field;
use super::lanes::LANES;
use super::model::Model;
use super::needs::Needs;
use super::planes::Plane;
use super::program::Program;
use kletka_core::design::Sight;
use kletka_core::grid::Cell;
use kletka_search::{BatchRules, Watch};

pub(super) struct KeySight<'a> {
    model: &'a Model<'a>,
    /// The fields that can hold a player, and the cells of players that never change.
    fields: Vec<&'a Field>,
    fixed: Vec<usize>,
    deadlocks: OnceCell<Deadlocks>,
}

impl<'a> KeySight<'a> {
    pub(super) fn new(model: &'a Model<'a>) -> Self {
        let Program { layout, player, .. } = &model.program;
        let is_player = |plane: &Plane| player.planes.contains(plane);
        let fields =
            layout.fields.iter().filter(|field| field.occupants.iter().flatten().any(is_player));
        let fixed =
            layout.fixtures.iter().filter(|(plane, _)| is_player(plane)).map(|&(_, cell)| cell);
        Self { model, fields: fields.collect(), fixed: fixed.collect(), deadlocks: OnceCell::new() }
    }

    fn is_player(&self, plane: Plane) -> bool {
        self.model.program.player.planes.contains(&plane)
    }
}

impl Sight<Vec<u8>> for KeySight<'_> {
    const HAS_WALKING: bool = true;

    /// That of the first player in reading order.
    fn cell(&self, key: &Vec<u8>) -> Option<Cell> {
        let Program { player, shape, .. } = &self.model.program;
        let held = self
            .fields
            .iter()
            .filter(|field| field.occupant(key).is_some_and(|it| self.is_player(it)));
        let mut cells: Vec<_> =
            held.map(|field| field.cell).chain(self.fixed.iter().copied()).collect();
        cells.sort_unstable_by_key(|&cell| shape.by_rows(cell));
        let whole = cells.chunk_by(|a, b| a == b).find(|parts| parts.len() >= player.parts())?;
        Some(shape.place(whole[0]))
    }

    fn differ_only_in_player(&self, one: &Vec<u8>, other: &Vec<u8>) -> bool {
        let layout = &self.model.program.layout;
        let has_no_other =
            |field: &Field, key| field.occupant(key).is_none_or(|it| self.is_player(it));
        layout.differing_bits(one, other).all(|(bit, field)| match field {
            Some(field) => {
                has_no_other(&layout.fields[field], one)
                    && has_no_other(&layout.fields[field], other)
            }
            None => !layout.draws.contains(&bit),
        })
    }

    /// A player sees what the solver's signs of a deadlock see: a stranded or frozen object, or too few left.
    fn plainly_lost(&self, keys: &[Vec<u8>]) -> Vec<bool> {
        let Model { foresight, program, .. } = self.model;
        let deadlocks = self
            .deadlocks
            .get_or_init(|| Deadlocks::new(&Needs::all(foresight), foresight, &program.table));
        let rules = LevelRules::with_full_keys(program, deadlocks);
        let (mut batch, mut scratch) = (rules.scratch(Watch::default()), Vec::new());
        let judge = |keys: &[Vec<u8>]| {
            batch.load(keys);
            let lost = deadlocks.lanes(&batch.engine.planes, &mut scratch);
            (0..keys.len()).map(move |lane| lost.has(lane))
        };
        keys.chunks(LANES).flat_map(judge).collect()
    }
}
