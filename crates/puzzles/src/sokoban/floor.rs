//! The cells that matter in a level, numbered, and positions on them.

use kletka_core::grid::{Cell, Dir};

/// A cell of the floor, by its number.
pub(super) type Square = u16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Floor {
    pub(super) places: Vec<Cell>,
    /// For each square and then for the [`wall`](Self::wall), in the order of [`Dir::ALL`].
    pub(super) neighbours: Vec<[Square; 4]>,
    pub(super) is_goal: Vec<bool>,
}

impl Floor {
    /// The places are in reading order.
    pub(super) fn new(
        places: Vec<Cell>,
        size: (usize, usize),
        is_goal: impl Fn(Cell) -> bool,
    ) -> Self {
        let wall = places.len() as Square;
        let mut squares = vec![wall; size.0 * size.1];
        (0..).zip(&places).for_each(|(square, cell)| squares[cell.index(size.0)] = square);
        let around = |cell: &Cell| {
            Dir::ALL.map(|dir| {
                cell.step(dir, size.0, size.1).map_or(wall, |it| squares[it.index(size.0)])
            })
        };
        let neighbours = places.iter().map(around).chain([[wall; 4]]).collect();
        let is_goal = places.iter().copied().map(is_goal).chain([false]).collect();
        Self { places, neighbours, is_goal }
    }

    /// The one square that stands for all that is not floor. It is the number of the others.
    #[inline(always)]
    pub(super) fn wall(&self) -> Square {
        self.places.len() as Square
    }

    #[inline(always)]
    pub(super) fn next(&self, square: Square, dir: Dir) -> Square {
        self.neighbours[usize::from(square)][dir as usize]
    }

    /// Whether the open neighbours of a square are joined by the eight squares around it.
    #[inline(always)]
    pub(super) fn has_way_round(&self, square: Square, is_open: impl Fn(Square) -> bool) -> bool {
        let (mut sides, mut joins) = (0, 0);
        for &[one, other] in [Dir::Up, Dir::Right, Dir::Down, Dir::Left, Dir::Up].array_windows() {
            let side = self.next(square, one);
            sides += u8::from(is_open(side));
            joins += u8::from(
                is_open(side) & is_open(self.next(side, other)) & is_open(self.next(square, other)),
            );
        }
        joins + 1 >= sides
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = Square> {
        (0..self.wall()).filter(|&square| self.is_goal[usize::from(square)])
    }

    /// A position as bytes: two for the player's square, and a bit for each square's box.
    pub(super) fn position(
        &self,
        player: Square,
        boxes: impl IntoIterator<Item = Square>,
    ) -> Vec<u8> {
        let mut position = vec![0; PLAYER_BYTES + self.places.len() / 8 + 1];
        set_player(&mut position, player);
        boxes.into_iter().for_each(|square| toggle_box(&mut position, square));
        position
    }
}

const PLAYER_BYTES: usize = size_of::<Square>();

#[inline(always)]
pub(super) fn player(position: &[u8]) -> Square {
    Square::from_le_bytes([position[0], position[1]])
}

#[inline(always)]
pub(super) fn set_player(position: &mut [u8], square: Square) {
    position[..PLAYER_BYTES].copy_from_slice(&square.to_le_bytes());
}

#[inline(always)]
pub(super) fn has_box(position: &[u8], square: Square) -> bool {
    position[PLAYER_BYTES + usize::from(square / 8)] >> (square % 8) & 1 != 0
}

#[inline(always)]
pub(super) fn toggle_box(position: &mut [u8], square: Square) {
    position[PLAYER_BYTES + usize::from(square / 8)] ^= 1 << (square % 8);
}

/// For a floor of at most 128 squares.
#[inline(always)]
pub(super) fn set_boxes(position: &mut [u8], boxes: u128) {
    position[PLAYER_BYTES..].iter_mut().zip(boxes.to_le_bytes()).for_each(|(old, new)| *old = new);
}

#[inline(always)]
pub(super) fn have_same_boxes(one: &[u8], other: &[u8]) -> bool {
    one[PLAYER_BYTES..] == other[PLAYER_BYTES..]
}

/// In rising order.
pub(super) fn boxes(position: &[u8]) -> Vec<Square> {
    let mut boxes = Vec::new();
    list_boxes(position, &mut boxes);
    boxes
}

/// The same, into a vector that is reused.
#[inline(always)]
pub(super) fn list_boxes(position: &[u8], boxes: &mut Vec<Square>) {
    let (words, rest) = position[PLAYER_BYTES..].as_chunks::<8>();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    boxes.clear();
    for place in 0..=words.len() {
        let mut word = words.get(place).map_or(last, |&word| u64::from_le_bytes(word));
        while word != 0 {
            boxes.push(64 * place as Square + word.trailing_zeros() as Square);
            word &= word - 1;
        }
    }
}
