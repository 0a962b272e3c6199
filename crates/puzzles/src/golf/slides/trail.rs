//! A byte for each ball that is struck, which is enough to find the way back.
//!
//! The balls of a queue are numbered as they join it, from 0 for the first. So the n-th bit that is set
//! for a queue is the stroke that found its ball n. The byte that holds that bit is its parent's, whose
//! number is that of the bytes before it from the same queue.

use bytemuck::{Pod, Zeroable};

use super::Axis;
use kletka_core::grid::Dir;

/// For each queue, two bits: whether each stroke across it added a ball. Then the ball's own queue.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Finds(u8);

const AXIS_BIT: u32 = 4;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Finds {
    #[inline(always)]
    pub(super) fn of_ball_in(queue: Axis) -> Self {
        Self((queue as u8) << AXIS_BIT)
    }

    /// With 1 for each stroke along an axis that found a new cell.
    #[inline(always)]
    pub(super) fn with(self, axis: Axis, [back, forth]: [u32; 2]) -> Self {
        Self(self.0 | ((back + 2 * forth) as u8) << (2 * axis.across() as u8))
    }
}

/// Eight bytes of a trail, and what comes before them.
#[derive(Default)]
struct Window {
    bytes: u64,
    start: usize,
    /// For each queue, the balls that had joined it.
    joined: [usize; 2],
    /// The balls that had been taken from the horizontal one.
    horizontal: usize,
}

impl Window {
    #[inline(always)]
    fn added_to(&self, queue: usize) -> u64 {
        self.bytes & (3 * EACH_BYTE) << (2 * queue)
    }

    #[inline(always)]
    fn horizontal_ones(&self) -> u64 {
        self.bytes & EACH_BYTE << AXIS_BIT
    }

    #[inline(always)]
    fn counts(&self) -> [usize; 3] {
        [self.added_to(0), self.added_to(1), self.horizontal_ones()]
            .map(|it| it.count_ones() as usize)
    }
}

/// Adds the strokes that led to the ball with some number in a queue.
#[inline(always)]
pub(super) fn retrace(trail: &[Finds], (queue, mut ball): (Axis, usize), moves: &mut Vec<Dir>) {
    let (words, rest) = bytemuck::cast_slice::<_, u8>(trail).as_chunks::<8>();
    let mut window = Window { joined: [1; 2], start: 8 * words.len(), ..Window::default() };
    for &word in words {
        window.bytes = u64::from_le_bytes(word);
        let [vertical, horizontal, struck] = window.counts();
        window.joined = [window.joined[0] + vertical, window.joined[1] + horizontal];
        window.horizontal += struck;
    }
    window.bytes = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let mut queue = queue as usize;
    while ball != 0 {
        while window.joined[queue] > ball {
            window.start -= 8;
            window.bytes = u64::from_le_bytes(words[window.start / 8]);
            let [vertical, horizontal, struck] = window.counts();
            window.joined = [window.joined[0] - vertical, window.joined[1] - horizontal];
            window.horizontal -= struck;
        }
        let mut strokes = window.added_to(queue);
        for _ in window.joined[queue]..ball {
            strokes &= strokes - 1;
        }
        let (byte, way) = (strokes.trailing_zeros() / 8 % 8, strokes.trailing_zeros() % 2);
        moves.push(Dir::ALL[2 * (1 - queue) + way as usize]);
        let horizontal = window.horizontal
            + (window.horizontal_ones() & !(u64::MAX << (8 * byte))).count_ones() as usize;
        queue = (window.bytes >> (8 * byte + AXIS_BIT)) as usize % 2;
        ball = [window.start + byte as usize - horizontal, horizontal][queue];
    }
    moves.reverse();
}
