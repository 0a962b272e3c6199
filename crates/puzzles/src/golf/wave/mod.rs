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

use field::{Field, Patches};
use retrace::Trail;

use super::Rink;
use super::tile::{Cells, with_cells};
use kletka_core::design::Want;
use kletka_core::grid::Dir;
use kletka_search::{Meter, Metered, Verdict};

pub(super) fn search(rink: Rink, want: Want, meter: &mut Meter) -> Metered<Dir> {
    // The same code, for which the compiler then has three-way logic and twice the registers.
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = kletka_search::cpu::avx512() {
        return kletka_search::cpu::with_avx512(
            simd,
            #[inline(always)]
            || search_with(super::tile::Avx2::empty(*simd), rink, want, meter),
        );
    }
    with_cells!(none => search_with(none, rink, want, meter))
}

#[inline(always)]
pub(super) fn search_with(
    none: impl Cells,
    rink: Rink,
    want: Want,
    meter: &mut Meter,
) -> Metered<Dir> {
    let mut patches = Patches::new(rink, meter)?;
    let mut field = Field::new(none, rink, &mut patches);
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
