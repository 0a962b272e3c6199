//! The turns and reflections that leave a search's task as it is.
//!
//! A position and its image under one of them cost the same to finish, so a search stores just one of
//! the two: the one whose boxes, as the bits of a number, make the least.

use super::floor::{self, Floor, Square};
use kletka_core::design::Symmetry;
use kletka_core::grid::Cell;

/// Some boxes under each symmetry, a bit for each square.
pub(super) type Images = [u128; 8];

pub(super) struct Symmetries {
    /// For each, where it takes each square. The first moves none.
    maps: Vec<Vec<Square>>,
}

impl Symmetries {
    /// Those of a floor and its goals that leave a position as it is, if one is given. None if only
    /// leaving everything in place does that, or if the floor is too large.
    pub(super) fn of(floor: &Floor, kept: Option<&[u8]>) -> Option<Self> {
        let places = Some(&floor.places).filter(|it| it.len() <= u128::BITS as usize)?;
        let (left, right) = (places.iter().min()?.x, places.iter().max()?.x);
        let (top, bottom) = (places.first()?.y, places.last()?.y);
        let size = ((right - left + 1) as usize, (bottom - top + 1) as usize);
        let map = |symmetry: Symmetry| {
            let image = |(square, &Cell { x, y }): (Square, &Cell)| {
                let Cell { x, y } = symmetry.cell(Cell::new(x - left, y - top), size);
                let found = places.binary_search_by_key(&(y + top, x + left), |it| (it.y, it.x));
                let look = |it: Square| {
                    let holds = |kept| (floor::has_box(kept, it), floor::player(kept) == it);
                    (floor.is_goal[usize::from(it)], kept.map(holds))
                };
                found.ok().map(|it| it as Square).filter(|&it| look(it) == look(square))
            };
            (0..).zip(places).map(image).collect::<Option<Vec<_>>>()
        };
        let mut maps = Vec::from_iter(Symmetry::all().filter_map(map));
        maps.sort_unstable();
        maps.dedup();
        (maps.len() > 1).then_some(Self { maps })
    }

    #[inline(always)]
    pub(super) fn images(&self, boxes: &[Square]) -> Images {
        self.toggled(Images::default(), boxes)
    }

    /// The images with a box more or less on each of some squares.
    #[inline(always)]
    pub(super) fn toggled(&self, mut images: Images, squares: &[Square]) -> Images {
        for (image, map) in images.iter_mut().zip(&self.maps) {
            squares.iter().for_each(|&square| *image ^= 1 << map[usize::from(square)]);
        }
        images
    }

    /// Turns a position, whose boxes have these images, into the one that stands for it. Returns the
    /// map to that, unless it is the same position.
    #[inline(always)]
    pub(super) fn fold(&self, images: &Images, position: &mut [u8]) -> Option<&[Square]> {
        let player = usize::from(floor::player(position));
        let all = images.iter().zip(&self.maps).enumerate();
        let (boxes, player, nth) =
            all.map(|(nth, (&boxes, map))| (boxes, map[player], nth)).min()?;
        floor::set_player(position, player);
        floor::set_boxes(position, boxes);
        (nth > 0).then(|| &self.maps[nth][..])
    }
}
