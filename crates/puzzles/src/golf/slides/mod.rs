//! Breadth-first search a ball at a time, for courses where the front is thin.
//!
//! A ball that a wall has stopped need only be struck across the way that it came. It cannot go on, and
//! going back it would end where the opposite stroke from its last place does. So there is a queue for
//! each axis, and only a ball on sand is struck along the other too.

mod lists;
mod strips;
mod trail;

use lists::Lists;
use strips::{CellSet, Spot};
pub(super) use strips::{Layout, Strips};
use trail::Finds;

use super::Rink;
use kletka_core::design::Want;
use kletka_core::grid::Dir;
use kletka_search::cpu;
use kletka_search::{Meter, Metered, Verdict};

/// Two opposite directions, in the order of [`Dir::ALL`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    #[inline(always)]
    fn across(self) -> Self {
        if self == Self::Vertical { Self::Horizontal } else { Self::Vertical }
    }

    /// The first of them, or the second.
    #[inline(always)]
    fn dir(self, way: usize) -> Dir {
        Dir::ALL[2 * self as usize + way]
    }
}

/// A form of a closed course in which slides are quick to follow.
pub(super) trait Slider {
    /// Whether strokes mostly end far from the ball, on cells that are not in the cache.
    const REACHES_FAR: bool = false;

    /// Where the two strokes end. That may be in water, or where the ball is.
    #[inline(always)]
    fn ends(&self, ball: Spot, axis: Axis) -> [Spot; 2] {
        self.look(ball, axis).0
    }

    /// The same, and whether the ball lies on sand.
    fn look(&self, ball: Spot, axis: Axis) -> ([Spot; 2], bool);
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

/// About so many balls are struck between two looks at the limits.
const BLOCK: usize = 256;

#[inline(always)]
fn breadth_first(slider: &impl Slider, rink: Rink, want: Want, meter: &mut Meter) -> Metered<Dir> {
    let [ball, hole] = [rink.ball, rink.hole].map(|cell| Layout::of(rink.planes).spot(cell));
    // Water starts out as seen, so a stroke into it is dropped like any other repeat.
    let mut seen = CellSet::of(rink.planes, |[barriers, soft]| barriers & soft, meter)?;
    seen.insert([ball; 2]);
    let [mut vertical, mut horizontal] = [vec![ball], vec![ball]];
    let mut places = [Places { head: 0, layer_end: 0, tail: 1, dropped: 0 }; 2];
    let (mut trail, mut struck, mut strokes) = (Vec::<Finds>::new(), 0, 0);
    // The first ball is in both queues.
    let states = |places: [Places; 2]| {
        places.map(|it| (it.dropped + it.tail) as u64).iter().sum::<u64>() - 1
    };
    let (mut is_over, mut looks) = (false, [([0; 2], false); BLOCK]);
    while !is_over {
        let block =
            (meter.max_states().saturating_sub(states(places)) / 8).clamp(1, BLOCK as u64) as usize;
        meter.report(states(places), strokes.max(1));
        meter.proceed(block as u64)?;
        // With the block all but done, another may still be taken from each queue.
        let (most, kept) = (3 * block, if want == Want::Moves { struck } else { 0 });
        for (queue, places) in [&mut vertical, &mut horizontal].into_iter().zip(&mut places) {
            places.compact(queue);
            meter.lengthen(queue, places.tail + 2 * most + 2)?;
        }
        meter.lengthen(&mut trail, kept + most)?;
        let queues = [vertical.as_mut_slice(), horizontal.as_mut_slice()];
        let mut round = Round {
            queues,
            places,
            seen: &mut seen,
            trail: &mut trail[kept..],
            looks: &mut looks,
            struck: 0,
        };
        while round.struck < block {
            let [vertical, horizontal] = &mut round.places;
            if (vertical.head == vertical.layer_end) & (horizontal.head == horizontal.layer_end) {
                is_over = round.seen.has(hole)
                    | (vertical.head == vertical.tail) & (horizontal.head == horizontal.tail);
                if is_over {
                    break;
                }
                (vertical.layer_end, horizontal.layer_end) = (vertical.tail, horizontal.tail);
                strokes += 1;
            }
            round.strike(slider, Axis::Vertical, block);
            round.strike(slider, Axis::Horizontal, block);
        }
        (places, struck) = (round.places, struck + round.struck);
    }
    meter.report(states(places), strokes);
    let find = |queue: &[Spot], axis: Axis| {
        let Places { head, tail, dropped, .. } = places[axis as usize];
        Some((axis, dropped + head + queue[head..tail].iter().position(|&ball| ball == hole)?))
    };
    let Some(last) =
        find(&vertical, Axis::Vertical).or_else(|| find(&horizontal, Axis::Horizontal))
    else {
        return Ok(Verdict::Unsolvable);
    };
    let mut moves = Vec::new();
    if want == Want::Moves {
        meter.reserve(&mut moves, strokes as usize)?;
        trail::retrace(&trail[..struck], last, &mut moves);
    }
    Ok(Verdict::Solved { cost: strokes, moves })
}

/// Where a search stands in a queue. The balls from `head` to `tail` have yet to be struck.
#[derive(Clone, Copy)]
struct Places {
    head: usize,
    layer_end: usize,
    tail: usize,
    /// How many came before the first that is still kept.
    dropped: usize,
}

impl Places {
    /// Drops the balls that have been struck, if they are the greater part.
    #[inline(always)]
    fn compact(&mut self, queue: &mut [Spot]) {
        let Self { head, layer_end, tail, dropped } = *self;
        if 2 * head >= tail {
            queue.copy_within(head..tail, 0);
            *self = Self {
                head: 0,
                layer_end: layer_end - head,
                tail: tail - head,
                dropped: dropped + head,
            };
        }
    }
}

/// The work between two looks at the limits, for which there is room in every table.
struct Round<'a> {
    queues: [&'a mut [Spot]; 2],
    places: [Places; 2],
    seen: &'a mut CellSet,
    trail: &'a mut [Finds],
    /// Room for what is seen from the balls that are about to be struck.
    looks: &'a mut [([Spot; 2], bool); BLOCK],
    struck: usize,
}

impl Round<'_> {
    /// Strikes up to `most` of the layer's balls from one queue.
    #[inline(always)]
    fn strike<S: Slider>(&mut self, slider: &S, axis: Axis, most: usize) {
        let Places { head, layer_end, .. } = self.places[axis as usize];
        let count = most.min(layer_end - head);
        if S::REACHES_FAR {
            let balls = &self.queues[axis as usize][head..head + count];
            for (look, &ball) in self.looks.iter_mut().zip(balls) {
                *look = slider.look(ball, axis);
                look.0.into_iter().for_each(|end| self.seen.prefetch(end));
            }
        }
        for nth in 0..count {
            let ball = self.queues[axis as usize][head + nth];
            let (ends, is_on_sand) =
                if S::REACHES_FAR { self.looks[nth] } else { slider.look(ball, axis) };
            let mut finds = Finds::of_ball_in(axis).with(axis, self.land(ends, axis));
            if is_on_sand {
                let ends = slider.ends(ball, axis.across());
                finds = finds.with(axis.across(), self.land(ends, axis.across()));
            }
            self.trail[self.struck + nth] = finds;
        }
        (self.places[axis as usize].head, self.struck) = (head + count, self.struck + count);
    }

    /// Queues those ends of strokes along an axis that are new, and says which they are.
    #[inline(always)]
    fn land(&mut self, [back, forth]: [Spot; 2], axis: Axis) -> [u32; 2] {
        let (queue, are_new) = (axis.across() as usize, self.seen.insert([back, forth]));
        let tail = &mut self.places[queue].tail;
        let room = &mut self.queues[queue][*tail..*tail + 2];
        room[0] = back;
        room[are_new[0] as usize] = forth;
        *tail += (are_new[0] + are_new[1]) as usize;
        are_new
    }
}
