//! The pushes of a level in reverse, where moves count.
//!
//! A search by pulls leaves the player where a pull ends, which is never where a push does. This one
//! goes on to walk to the next pull, so its positions are those of the search by pushes, and the
//! two can meet.

use super::distances::{Sense, Shift};
use super::floor::{self, Floor};
use super::pushes::ANYWHERE;
use super::symmetries::Symmetries;
use super::yard::Yard;
use kletka_core::grid::Dir;
use kletka_search::tuned::Watch;
use kletka_search::{BatchRules, Expansion, Limit, Packed};

pub(super) struct Predecessors<'a> {
    pub(super) floor: &'a Floor,
    /// For each square and the wall, whether no box can get there from the start.
    pub(super) is_dead: &'a [bool],
    pub(super) symmetries: Option<&'a Symmetries>,
}

impl BatchRules for Predecessors<'_> {
    type State = Vec<u8>;
    type Move = ();
    type Store = Packed;
    type Scratch<'a>
        = (Yard<'a>, Vec<u8>)
    where
        Self: 'a;

    const BATCH: usize = 1;

    fn initial(&self) -> Vec<u8> {
        self.floor.position(ANYWHERE, self.floor.goals())
    }

    /// The search ends where it meets the other.
    fn is_goal(&self, _: &Vec<u8>) -> bool {
        false
    }

    fn scratch(&self, _: Watch) -> Self::Scratch<'_> {
        (Yard::new(self.floor), self.initial())
    }

    /// With room for the successors that wait to be stored. A position has up to four times as many
    /// as it has pushes.
    fn scratch_bytes(&self) -> usize {
        16 * self.floor.places.len() + 800 * self.floor.goals().count() * self.initial().len()
    }

    fn expand(
        &self,
        (yard, next): &mut (Yard, Vec<u8>),
        positions: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, (), &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        for (place, position) in positions.iter_mut().enumerate() {
            let player = floor::player(position);
            if player == ANYWHERE {
                yard.lay_out(position);
                yard.walk_elsewhere();
                self.walk_to_pulls(yard, position, next, |next, _| visit(place, (), next, 0));
                continue;
            }
            for dir in Dir::ALL {
                let (from, end) =
                    (self.floor.next(player, dir.opposite()), self.floor.next(player, dir));
                if !floor::has_box(position, from)
                    || end == self.floor.wall()
                    || floor::has_box(position, end)
                {
                    continue;
                }
                [from, player].into_iter().for_each(|square| floor::toggle_box(position, square));
                yard.lay_out(position);
                yard.walk_from(end);
                self.walk_to_pulls(yard, position, next, |next, steps| {
                    visit(place, (), next, 1 + steps)
                });
                [from, player].into_iter().for_each(|square| floor::toggle_box(position, square));
            }
        }
        Ok(Expansion::Complete)
    }
}

impl Predecessors<'_> {
    /// Shows `visit` the position with the player wherever it can pull, and the steps to there.
    fn walk_to_pulls(
        &self,
        yard: &Yard,
        position: &[u8],
        next: &mut Vec<u8>,
        mut visit: impl FnMut(&Vec<u8>, u32),
    ) {
        next.copy_from_slice(position);
        let folding = self.symmetries.map(|all| (all, all.images(&yard.boxes)));
        for &from in &yard.boxes {
            for Shift { stand, end, .. } in
                Dir::ALL.map(|dir| Sense::Backward.shift(self.floor, from, dir))
            {
                let can_pull = yard.is_free(end) & !self.is_dead[usize::from(stand)];
                if let Some(steps) = yard.steps_to(stand).filter(|_| can_pull) {
                    floor::set_player(next, stand);
                    folding.iter().for_each(|(all, images)| _ = all.fold(images, next));
                    visit(next, steps.into());
                }
            }
        }
    }
}
