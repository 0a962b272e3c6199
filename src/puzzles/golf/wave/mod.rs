//! Breadth-first search a tile at a time, for courses where the front is thick.
//!
//! All the balls of a 16×16 tile are struck at once. Those that leave it are queued and slide
//! on through its neighbours, a direction at a time, so no loop branches on what it finds.
//!
//! ```text
//!   +--------+--------+--------+
//!   | @ @--->|--->#   |        |     one layer: strike the front's tiles,
//!   |  @---->|------->|-->.    |     then drain the four queues of balls in flight
//!   +--------+--------+--------+
//! ```

mod field;
mod retrace;

use field::Field;
use retrace::Trail;

use super::Rink;
use super::tile::{Cells, Portable, SIDE, Tile};
use crate::design::Want;
use crate::grid::Dir;
use crate::search::{Limit, Meter, Verdict};

#[inline]
pub(super) fn search(
    rink: Rink,
    want: Want,
    meter: &mut Meter,
) -> Result<Verdict<Vec<Dir>>, Limit> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        let none = super::tile::Avx2::empty(simd);
        return match fits_one_tile(rink) {
            true => crate::cpu::with_avx2(
                simd,
                #[inline(always)]
                || in_one_tile(none, rink, want, meter),
            ),
            false => crate::cpu::with_avx2(
                simd,
                #[inline(always)]
                || across_tiles(none, rink, want, meter),
            ),
        };
    }
    search_portably(rink, want, meter)
}

pub(super) fn search_portably(
    rink: Rink,
    want: Want,
    meter: &mut Meter,
) -> Result<Verdict<Vec<Dir>>, Limit> {
    match fits_one_tile(rink) {
        true => in_one_tile(Portable::default(), rink, want, meter),
        false => across_tiles(Portable::default(), rink, want, meter),
    }
}

fn fits_one_tile(rink: Rink) -> bool {
    rink.planes.width().max(rink.planes.height()) <= SIDE
}

/// The whole search in registers.
#[inline(always)]
fn in_one_tile<C: Cells>(
    none: C,
    rink: Rink,
    want: Want,
    meter: &mut Meter,
) -> Result<Verdict<Vec<Dir>>, Limit> {
    let [mut barriers, mut soft, mut ball, mut hole] = [Tile::default(); 4];
    for y in 0..rink.planes.height().min(SIDE) {
        let [low, high] = rink.planes.word(0, y);
        (barriers.0[y], soft.0[y]) = (low as u16, high as u16);
    }
    ball.flip(rink.ball);
    hole.flip(rink.hole);
    let (barriers, soft, hole) = (none.load(barriers), none.load(soft), none.load(hole));
    let walls = barriers & !soft;

    let mut front = none.load(ball);
    let mut seen = barriers | front;
    let mut layers = Vec::new();
    let (mut states, mut strokes) = (1, 0);
    while (front & hole).is_empty() {
        if front.is_empty() {
            return Ok(Verdict::Unsolvable);
        }
        strokes += 1;
        meter.proceed(1)?;
        if want == Want::Moves {
            meter.reserve(&mut layers, 1)?;
            layers.push(front.store());
        }
        let mut ends = none;
        for dir in Dir::ALL {
            ends = ends | front.strike(dir, walls.shift(dir.opposite(), 1), soft).0;
        }
        front = ends & !seen;
        seen = seen | front;
        states += front.store().count();
        meter.report(states, strokes + 1);
    }
    Ok(Verdict::Solved { cost: strokes, moves: retrace::through_layers(rink, &layers) })
}

#[inline(always)]
fn across_tiles<C: Cells>(
    none: C,
    rink: Rink,
    want: Want,
    meter: &mut Meter,
) -> Result<Verdict<Vec<Dir>>, Limit> {
    let mut field = Field::new(none, rink, meter)?;
    let mut trail = Trail::default();
    let (mut states, mut strokes) = (0, 0);
    loop {
        states += field.take_front(meter)?;
        meter.report(states, strokes + 1);
        if field.has_seen(rink.hole) {
            break;
        } else if field.front().is_empty() {
            return Ok(Verdict::Unsolvable);
        }
        if want == Want::Moves {
            trail.note(strokes, field.front(), meter)?;
        }
        field.strike_front(meter)?;
        strokes += 1;
    }
    meter.report(states, strokes);
    let moves = match want {
        Want::Moves => trail.retrace(rink, &mut field, strokes, meter)?,
        Want::Cost => Vec::new(),
    };
    Ok(Verdict::Solved { cost: strokes, moves })
}
