//! A game's own pictures of what stands in its cells.

use crate::ordering::sort_by_key;

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// The pixels along a sprite's side.
pub(crate) const SPRITE_SIDE: usize = 5;

/// Row by row, with `None` where it is transparent.
pub(crate) type Pixels = [[Option<Rgb>; SPRITE_SIDE]; SPRITE_SIDE];

/// One kind of object.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// Its name in the game.
    pub name: String,
    /// Its picture.
    pub pixels: Pixels,
}

/// What a cell holds.
#[derive(Clone, Debug)]
pub struct Stack {
    /// Places in [`Sprites::kinds`], from the bottom up.
    pub sprites: Vec<usize>,
    /// The character that stands for it in a level, or for as much of it as one does.
    pub glyph: char,
    /// Whether there is nothing here but background.
    pub is_bare: bool,
}

/// The pictures of a whole board.
#[derive(Clone, Debug)]
pub struct Sprites {
    /// What shows where every sprite is transparent.
    pub background: Rgb,
    /// Every kind of object.
    pub kinds: Vec<Sprite>,
    /// No two are the same.
    pub stacks: Vec<Stack>,
    /// Row by row, the place of each cell's stack.
    pub cells: Vec<usize>,
}

impl Sprites {
    /// A stack is named after what lies on its background, or else after that.
    pub fn name(&self, stack: &Stack) -> String {
        let shown = stack.sprites.iter().skip(usize::from(stack.sprites.len() > 1));
        Vec::from_iter(shown.map(|&kind| self.kinds[kind].name.as_str())).join(" and ")
    }

    /// How a stack looks on the background.
    pub fn flatten(&self, stack: &Stack) -> [[Rgb; SPRITE_SIDE]; SPRITE_SIDE] {
        let pixel = |x: usize, y: usize| {
            let top = stack.sprites.iter().rev().find_map(|&kind| self.kinds[kind].pixels[y][x]);
            top.unwrap_or(self.background)
        };
        std::array::from_fn(|y| std::array::from_fn(|x| pixel(x, y)))
    }

    /// The colours that show in a stack, the commonest first.
    pub(super) fn colours(&self, stack: &Stack) -> Vec<Rgb> {
        let mut pixels = self.flatten(stack).concat();
        pixels.sort_unstable();
        let mut patches: Vec<_> = pixels.chunk_by(Rgb::eq).collect();
        sort_by_key(&mut patches, |patch| std::cmp::Reverse(patch.len()));
        patches.into_iter().map(|patch| patch[0]).collect()
    }
}
