//! Telling walking from events, by the plain rules.

use std::collections::{HashSet, VecDeque};

use kletka_search::{Limit, Meter};

use super::{Gridded, Playable};

/// Whether a move between two positions is walking: it changes only the player, and other such
/// moves can undo it.
pub(crate) fn is_walking<P: Playable + Gridded>(
    level: &P,
    from: &P::Position,
    to: &P::Position,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let is_quiet = |at: &P::Position| {
        P::HAS_WALKING && !level.is_won(at) && level.differ_only_in_player(from, at)
    };
    let (mut seen, mut waiting) =
        (HashSet::new(), VecDeque::from_iter(is_quiet(to).then(|| to.clone())));
    while let Some(at) = waiting.pop_front() {
        if at == *from {
            return Ok(true);
        }
        meter.watch().check()?;
        // A position is no larger than its level.
        if (seen.len() + waiting.len()).saturating_mul(level.memory()) > meter.memory_left() {
            return Err(Limit::Memory);
        }
        let moves = P::MOVES.iter().filter_map(|&step| level.play(&at, step).ok());
        waiting.extend(
            moves.map(|(next, _)| next).filter(|next| is_quiet(next) && seen.insert(next.clone())),
        );
    }
    Ok(false)
}
