//! Breadth-first search a ball at a time, for courses where the front is thin.

mod lists;
mod strips;

use lists::Lists;
use strips::{CellSet, Spot};
pub(super) use strips::{Layout, Strips};

use super::Rink;
use kletka_core::design::Want;
use kletka_core::grid::Dir;
use kletka_search::cpu;
use kletka_search::{Meter, Metered, Verdict};

/// A form of a closed course in which slides are quick to follow.
pub(super) trait Slider {
    /// Where each stroke ends, in the order of [`Dir::ALL`]. That may be in water, or where the
    /// ball is.
    fn ends(&self, ball: Spot) -> [Spot; 4];
}

pub(super) fn search(rink: Rink, want: Want, meter: &mut Meter) -> Metered<Dir> {
    cpu::accelerated(
        #[inline(always)]
        || match Lists::new(rink.planes, meter)? {
            Some(lists) => breadth_first(&lists, rink, want, meter),
            None => breadth_first(&Strips::new(rink.planes, meter)?, rink, want, meter),
        },
    )
}

/// The most balls that are struck between two looks at the limits.
const BLOCK: usize = 256;

#[inline(always)]
fn breadth_first(slider: &impl Slider, rink: Rink, want: Want, meter: &mut Meter) -> Metered<Dir> {
    let [ball, hole] = [rink.ball, rink.hole].map(|cell| Layout::of(rink.planes).spot(cell));
    // Water starts out as seen, so a stroke into it is dropped like any other repeat.
    let mut seen = CellSet::of(rink.planes, |[barriers, soft]| barriers & soft, meter)?;
    seen.insert(ball);
    // The balls from number `dropped` on. Those from `head` to `tail` have yet to be struck.
    let (mut queue, mut dropped) = (vec![ball], 0);
    let (mut head, mut tail, mut layer_end, mut strokes) = (0, 1, 0, 0);
    // For each ball in the order of the search, a bit for each stroke that found a new cell.
    let mut finds: Vec<u8> = Vec::new();
    let mut ends = [[0; 4]; BLOCK];
    'search: loop {
        if 2 * head >= tail {
            queue.copy_within(head..tail, 0);
            (dropped, tail, layer_end, head) = (dropped + head, tail - head, layer_end - head, 0);
        }
        let states = (dropped + tail) as u64;
        let block = (meter.max_states().saturating_sub(states) / 4).clamp(1, BLOCK as u64) as usize;
        meter.report(states, strokes.max(1));
        meter.proceed(block as u64)?;
        let kept = if want == Want::Moves { dropped + head } else { 0 };
        meter.lengthen(&mut queue, tail + 4 * block)?;
        meter.lengthen(&mut finds, kept + block)?;
        let (queue, mut finds) = (queue.as_mut_slice(), &mut finds[kept..][..block]);
        while !finds.is_empty() {
            if head == layer_end {
                if head == tail || seen.has(hole) {
                    break 'search;
                }
                (strokes, layer_end) = (strokes + 1, tail);
            }
            let count = finds.len().min(layer_end - head);
            // Two short loops overlap more cache misses than one long one.
            for (ends, &ball) in ends.iter_mut().zip(&queue[head..head + count]) {
                *ends = slider.ends(ball);
                ends.iter().for_each(|&end| seen.prefetch(end));
            }
            for (finds, ends) in finds.split_off_mut(..count).into_iter().flatten().zip(&ends) {
                let mut fresh = 0;
                for (dir, &end) in ends.iter().enumerate() {
                    fresh |= u8::from(seen.insert(end)) << dir;
                }
                for (dir, &end) in ends.iter().enumerate() {
                    queue[tail] = end;
                    tail += usize::from(fresh >> dir & 1);
                }
                *finds = fresh;
            }
            head += count;
        }
    }
    meter.report((dropped + tail) as u64, strokes);
    let Some(place) = queue[head..tail].iter().position(|&ball| ball == hole) else {
        return Ok(Verdict::Unsolvable);
    };
    let (mut moves, struck) = (Vec::new(), dropped + head);
    if want == Want::Moves {
        meter.reserve(&mut moves, strokes as usize)?;
        retrace(&finds[..struck], dropped + tail, struck + place, &mut moves);
    }
    Ok(Verdict::Solved { cost: strokes, moves })
}

/// The strokes that led to the ball numbered `target`, out of `states`.
///
/// Balls are numbered as they are found, so the n-th set bit of `finds` is the stroke that
/// found ball n, and the byte that holds that bit is the number of its parent.
#[inline(always)]
fn retrace(finds: &[u8], states: usize, mut target: usize, moves: &mut Vec<Dir>) {
    let (mut end, mut first_found) = (finds.len(), states);
    let mut word = 0;
    while target != 0 {
        // Eight parents at a time, from the last.
        while first_found > target {
            let start = (end - 1) / 8 * 8;
            word = match finds[start..].first_chunk() {
                Some(&eight) => u64::from_le_bytes(eight),
                None => {
                    finds[start..].iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
                }
            };
            first_found -= word.count_ones() as usize;
            end = start;
        }
        let mut bits = word;
        for _ in first_found..target {
            bits &= bits - 1;
        }
        moves.push(Dir::ALL[bits.trailing_zeros() as usize % 4]);
        target = end + bits.trailing_zeros() as usize / 8;
    }
    moves.reverse();
}
