//! The painted cube on the general search, with a state packed into a few bytes.
//!
//! A state is the painted sides (6 bits), the cube's floor cell (12) and its pose (5), and then
//! a bit for each floor cell. Paint is kept by side, not by face, so that without `faces:` the
//! pose can be left out of a search, which makes twelve times fewer states.

use std::marker::PhantomData;

use super::board::STAR;
use super::pose::{Pose, Side};
use super::{ALL_PAINTED, Board};
use kletka_core::design::{self, Analysis, Answer, Ask, Extra, Frame, Gridded, Playable};
use kletka_core::grid::{Cell, Dir};
use kletka_search::{Budget, Hashed, Packed, Rules, Store};

/// The most cells that a painted board may have.
pub(super) const MAX_CELLS: usize = 1 << 12;

const HEAD: usize = 3;

/// `T` holds a state's bytes, and `S` is the store for it.
struct Painting<'a, T, S> {
    board: &'a Board,
    /// For each floor cell, the floor cell in each direction.
    neighbours: Vec<[Option<u16>; 4]>,
    /// For each direction, the painted sides after a roll.
    rolled: [[u8; 64]; 4],
    /// Whether a state keeps the cube's pose.
    posed: bool,
    start: T,
    store: PhantomData<S>,
}

/// `sides` has a bit for each side that is painted from the start.
pub(super) fn search(board: &Board, sides: u8, budget: &Budget) -> Answer {
    let (floor, posed) = (floor(board), board.faces.is_some());
    match HEAD + floor.len().div_ceil(8) {
        ..=8 => Painting::<_, Hashed<_>>::new(board, &floor, posed, [0; 8]).solve(sides, budget),
        bytes => {
            Painting::<_, Packed>::new(board, &floor, posed, vec![0; bytes]).solve(sides, budget)
        }
    }
}

pub(super) fn survey(board: &Board, ask: Ask, budget: &Budget) -> Analysis {
    // States that differ only in pose are counted apart, but have the same solutions.
    let (floor, posed) =
        (floor(board), board.faces.is_some() || ask.traps || ask.extra != Extra::Nothing);
    match HEAD + floor.len().div_ceil(8) {
        ..=8 => {
            Painting::<_, Hashed<_>>::new(board, &floor, posed, [0; 8]).survey(&floor, ask, budget)
        }
        bytes => Painting::<_, Packed>::new(board, &floor, posed, vec![0; bytes])
            .survey(&floor, ask, budget),
    }
}

fn floor(board: &Board) -> Vec<Cell> {
    Cell::all(board.size()).filter(|&cell| !board.is_wall(cell)).collect()
}

#[inline(always)]
fn read_head(state: &[u8]) -> (usize, usize, Pose) {
    let head = state[..HEAD].iter().rev().fold(0, |head, &byte| head << 8 | usize::from(byte));
    (head & 63, head >> 6 & (MAX_CELLS - 1), Pose::numbered((head >> 18) as u8))
}

fn write_head(state: &mut [u8], sides: u8, cell: usize, pose: Pose) {
    let head = u32::from(sides) | (cell as u32) << 6 | u32::from(pose.number()) << 18;
    state[..HEAD].copy_from_slice(&head.to_le_bytes()[..HEAD]);
}

impl<'a, T, S> Painting<'a, T, S>
where
    T: Clone + AsRef<[u8]> + AsMut<[u8]> + Sync,
    S: Store<T, Arena: Send> + Sync,
{
    fn new(board: &'a Board, floor: &[Cell], posed: bool, mut start: T) -> Self {
        let number = |cell: Cell| {
            floor.binary_search_by_key(&(cell.y, cell.x), |cell| (cell.y, cell.x)).ok()
        };
        let around =
            |&cell| Dir::ALL.map(|dir| Some(number(board.planes.step(cell, dir)?)? as u16));
        write_head(
            start.as_mut(),
            0,
            number(board.start).expect("the start is floor"),
            Pose::START,
        );
        for (at, &cell) in floor.iter().enumerate() {
            start.as_mut()[HEAD + at / 8] |= u8::from(board.planes.get(cell) == STAR) << (at % 8);
        }
        let rolled = Dir::ALL.map(|dir| {
            let came_from = Pose::START.rolled(dir).faces();
            std::array::from_fn(|sides| {
                (0..6).map(|side| (sides as u8 >> came_from[side] as u8 & 1) << side).sum()
            })
        });
        Self {
            board,
            neighbours: floor.iter().map(around).collect(),
            rolled,
            posed,
            start,
            store: PhantomData,
        }
    }

    fn survey(&self, floor: &[Cell], ask: Ask, budget: &Budget) -> Analysis {
        let locate = |state: &T| Some(floor[read_head(state.as_ref()).1]);
        design::survey(self, &locate, Frame::of(self.board), ask, budget)
    }

    fn solve(mut self, sides: u8, budget: &Budget) -> Answer {
        self.start.as_mut()[0] |= sides;
        // Paint is only ever moved, so there must be enough of it from the start.
        let on_floor: u32 = self.start.as_ref()[HEAD..].iter().map(|byte| byte.count_ones()).sum();
        if on_floor + sides.count_ones() < 6 {
            return Answer::of(kletka_search::Verdict::Unsolvable, 0);
        }
        Answer::of_general_search(&self, self.board.opening_cost(), budget)
    }
}

impl<T: Clone + AsRef<[u8]> + AsMut<[u8]>, S: Store<T>> Rules for Painting<'_, T, S> {
    type State = T;
    type Move = Dir;
    type Store = S;

    fn start(&self) -> T {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &mut T, mut visit: impl FnMut(Dir, &T, u32)) {
        const BOTTOM: u8 = Side::Bottom as u8;
        let (sides, cell, pose) = read_head(state.as_ref());
        for dir in Dir::ALL {
            let Some(to) = self.neighbours[cell][dir as usize].map(usize::from) else { continue };
            let (sides, pose) = (self.rolled[dir as usize][sides], pose.rolled(dir));
            let (byte, bit) = (HEAD + to / 8, to % 8);
            let differ = (sides >> BOTTOM ^ state.as_ref()[byte] >> bit) & 1;
            let kept_pose = if self.posed { pose } else { Pose::START };
            write_head(state.as_mut(), sides ^ differ << BOTTOM, to, kept_pose);
            state.as_mut()[byte] ^= differ << bit;
            visit(dir, state, self.board.toll(pose.bottom()));
            state.as_mut()[byte] ^= differ << bit;
        }
    }

    fn is_win(&self, state: &T) -> bool {
        state.as_ref()[0] & ALL_PAINTED == ALL_PAINTED
    }
}
