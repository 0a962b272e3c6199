//! What a board looks like: in the game's sprites, and in its legend's characters.

use std::collections::BTreeMap;

use super::board::Board;
use super::rule::Edit;
use super::script::{Id, Script};
use crate::scene::{Scene, Sprite, Sprites, Stack, Tile};

impl Script {
    pub(super) fn is_background(&self, object: Id) -> bool {
        self.objects[object].layer == self.objects[self.background].layer
    }

    /// The character that stands for the most of a cell's objects, and for no other object.
    pub(super) fn glyph(&self, objects: &[Id]) -> char {
        let fitting = self.glyphs.iter().filter(|(_, own)| own.iter().all(|o| objects.contains(o)));
        let best = fitting.rev().max_by_key(|(_, own)| {
            let shown = own.iter().filter(|&&object| object != self.background);
            (shown.clone().count(), shown.max())
        });
        best.map_or('?', |&(glyph, _)| glyph)
    }

    /// For each object, whether it is in the player's way and no rule rewrites a cell for it.
    fn walls(&self) -> Vec<bool> {
        let players = &self.player.objects;
        let blocks = |layer| players.iter().any(|&player| self.objects[player].layer == layer);
        let mut walls: Vec<_> = self.objects.iter().map(|object| blocks(object.layer)).collect();
        let slots = self.early.rules().chain(self.late.rules()).flat_map(|rule| rule.slots());
        let rewritten = slots
            .filter(|slot| slot.edit != Edit::default())
            .flat_map(|slot| slot.test.present.iter().chain(slot.test.any_of.iter().flatten()));
        rewritten.chain(players).for_each(|&object| walls[object] = false);
        walls
    }

    pub(super) fn scene(&self, board: &Board) -> Scene {
        let (walls, (width, _)) = (self.walls(), board.size());
        let mut scene = Scene::new(board.size(), |cell| {
            let is_wall = board.objects(cell.index(width)).any(|object| walls[object]);
            if is_wall { Tile::Wall } else { Tile::Floor }
        });
        let (mut stacks, mut known) = (Vec::new(), BTreeMap::new());
        let stack_of = |cell| {
            *known.entry(Vec::from_iter(board.objects(cell))).or_insert_with_key(|objects| {
                let is_bare = objects.iter().all(|&object| object == self.background);
                stacks.push(Stack { sprites: objects.clone(), glyph: self.glyph(objects), is_bare });
                stacks.len() - 1
            })
        };
        let cells = (0..board.cells()).map(stack_of).collect();
        let kinds = self.objects.iter().map(|it| Sprite { name: it.name.clone(), pixels: it.sprite });
        let background = self.prelude.background_colour;
        scene.sprites = Some(Sprites { background, kinds: kinds.collect(), stacks, cells });
        scene
    }
}
