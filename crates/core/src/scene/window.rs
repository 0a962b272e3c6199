//! The part of a scene that there is room to show.

use super::Scene;
use crate::grid::Cell;

/// A rectangle of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its top left cell.
    pub corner: Cell,
    /// Its columns and rows.
    pub size: (usize, usize),
    /// The size of the whole scene.
    pub whole: (usize, usize),
}

/// How a game shows a level that is larger than so many columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The level is cut into pages, and the player's is shown.
    Pages((usize, usize)),
    /// The player is kept in the middle.
    Following((usize, usize)),
}

impl Window {
    /// What a game's screen shows, or as much of that as there is room for.
    pub fn on_screen(
        screen: Option<Screen>,
        focus: Cell,
        room: (usize, usize),
        scene: &Scene,
    ) -> Self {
        let whole = scene.size();
        match screen {
            Some(Screen::Pages((width, height)))
                if width.min(whole.0) <= room.0 && height.min(whole.1) <= room.1 =>
            {
                let (left, top) =
                    (focus.x as usize / width * width, focus.y as usize / height * height);
                let size = (width.min(whole.0 - left), height.min(whole.1 - top));
                Self { corner: Cell::new(left as u32, top as u32), size, whole }
            }
            Some(Screen::Pages(size) | Screen::Following(size)) => {
                Self::around(focus, (room.0.min(size.0), room.1.min(size.1)), scene)
            }
            None => Self::around(focus, room, scene),
        }
    }

    /// With `focus` as near its middle as the scene's edges allow.
    pub fn around(focus: Cell, room: (usize, usize), scene: &Scene) -> Self {
        let whole = scene.size();
        let size = (room.0.clamp(1, whole.0), room.1.clamp(1, whole.1));
        let first = |focus: u32, shown: usize, all: usize| {
            focus.saturating_sub(shown as u32 / 2).min((all - shown) as u32)
        };
        let corner = Cell::new(first(focus.x, size.0, whole.0), first(focus.y, size.1, whole.1));
        Self { corner, size, whole }
    }

    /// The tiles and pieces that it shows, of a scene with no routes or notes.
    pub(crate) fn crop(self, mut scene: Scene) -> Scene {
        let Self { corner, size: size @ (width, height), whole } = self;
        let beneath = |cell: Cell| Cell::new(cell.x + corner.x, cell.y + corner.y).index(whole.0);
        let Scene { kinds, cells, .. } =
            Scene::new(size, |cell| scene.kinds[usize::from(scene.cells[beneath(cell)])]);
        (scene.kinds, scene.cells) = (kinds, cells);
        if let Some(sprites) = &mut scene.sprites {
            sprites.cells = Cell::all(size).map(|cell| sprites.cells[beneath(cell)]).collect();
        }
        scene.width = width;
        scene.pieces.retain_mut(|(cell, _)| {
            *cell = Cell::new(cell.x.wrapping_sub(corner.x), cell.y.wrapping_sub(corner.y));
            (cell.x as usize) < width && (cell.y as usize) < height
        });
        scene.chess_labels &= size == whole;
        scene
    }
}
