//! Trying every filling of a sketch that has few.

use std::collections::BTreeMap;

use super::finds::{Find, Finds};
use super::palette::Palette;
use super::rejections::Rejection;
use super::score::Surveyor;
use super::{Fillable, Job, Scorer, Shortfall};
use crate::dice::Dice;
use crate::grid::Cell;
use kletka_search::Progress;

const MOST_FILLINGS: u64 = 100_000;
const MOST_TILES: u64 = 1 << 23;

/// Every way to give tiles to `free` cells, unless there are too many.
pub(super) fn fillings(palette: &Palette, free: usize) -> Option<Vec<Vec<u8>>> {
    let most = MOST_FILLINGS.min(MOST_TILES / free.max(1) as u64);
    let mut all = vec![vec![None; free]];
    let mut room = free;
    for equal in palette.pieces.chunk_by(u8::eq) {
        let mut ways = all.len() as u64;
        for taken in 0..equal.len().min(room - equal.len()) {
            ways =
                Some(ways * (room - taken) as u64 / (taken as u64 + 1)).filter(|&n| n <= most)?;
        }
        all = all.iter().flat_map(|filling| placings(filling, equal)).collect();
        room -= equal.len();
    }
    let choices = palette.choices.len() as u64;
    let draws = choices.checked_pow(room as u32)?;
    draws.checked_mul(all.len() as u64).filter(|&ways| ways <= most)?;
    let complete = |filling: &[Option<u8>], mut draw: u64| {
        let mut next = || {
            let tile = palette.choices[(draw % choices) as usize];
            draw /= choices;
            tile
        };
        filling.iter().map(|tile| tile.unwrap_or_else(&mut next)).collect()
    };
    Some(all.iter().flat_map(|it| (0..draws).map(move |draw| complete(it, draw))).collect())
}

/// Every way to put some equal pieces into the gaps of a filling.
fn placings(filling: &[Option<u8>], pieces: &[u8]) -> Vec<Vec<Option<u8>>> {
    let gaps: Vec<_> = (0..filling.len()).filter(|&at| filling[at].is_none()).collect();
    let (mut chosen, mut all) = (Vec::from_iter(0..pieces.len()), Vec::new());
    loop {
        let mut placed = filling.to_vec();
        chosen.iter().for_each(|&gap| placed[gaps[gap]] = Some(pieces[0]));
        all.push(placed);
        let can_advance = |&piece: &usize| chosen[piece] + pieces.len() - piece < gaps.len();
        let Some(piece) = (0..pieces.len()).rfind(can_advance) else { return all };
        let first = chosen[piece] + 1;
        chosen.splice(piece.., first..first + pieces.len() - piece);
    }
}

/// Fills the finds from the fillings, taken in a seeded order.
pub(super) fn try_all<P: Fillable>(
    job: &Job<P>,
    mut fillings: Vec<Vec<u8>>,
    finds: &mut Finds<P>,
) -> Shortfall {
    Dice::new(job.order.seed).shuffle(&mut fillings);
    let with_cells = |tiles: &[u8]| -> Vec<(Cell, u8)> {
        job.template.free.iter().copied().zip(tiles.iter().copied()).collect()
    };
    let (mut surveyor, mut work, mut end) = (Surveyor::new(job), 0, None);
    let mut by_par = BTreeMap::<u64, Vec<&[u8]>>::new();
    // Only a single par lets a draft be dropped for its par alone.
    let (low, high) = job.measures.clone().into_inner();
    let (target, bound) = (job.target(low), if low == high { 0 } else { u64::MAX });
    for (tried, tiles) in (0..).zip(&fillings) {
        with_cells(tiles).into_iter().for_each(|(cell, tile)| surveyor.paint(cell, tile));
        let score = match surveyor.score(target, bound) {
            _ if work >= job.order.work() => Err(Shortfall::Effort),
            score => score.map_err(Shortfall::Stopped),
        };
        let Ok(score) = score.inspect_err(|&why| end = Some(why)) else { break };
        work += score.work;
        if let Some(par) = score.par.filter(|par| (low..=high).contains(par)) {
            by_par.entry(par).or_default().push(tiles);
        } else {
            finds.rejections.add(score.rejection);
        }
        if tried % 1024 == 0 {
            let at_least = by_par.last_key_value().map_or(0, |(&par, _)| par);
            job.budget.tell(Progress::new(tried, at_least));
        }
    }
    for slot in 0..finds.slots.len() {
        let wanted = finds.slots[slot].par;
        while let Some(tiles) = take_nearest(&mut by_par, wanted) {
            let draft = job.template.filled(&with_cells(tiles));
            let find = Find::new(job, &draft);
            if job.order.excludes::<P>(job.setting, &draft) {
                finds.rejections.add(Rejection::Repeat);
            } else if !finds.holds(&find) {
                finds.offer(slot, find);
                break;
            }
        }
    }
    end.or(surveyor.doubt.map(Shortfall::Stopped)).unwrap_or(Shortfall::NoMore)
}

fn take_nearest<T>(by_par: &mut BTreeMap<u64, Vec<T>>, wanted: u64) -> Option<T> {
    let around = [by_par.range(..wanted).next_back(), by_par.range(wanted..).next()];
    let par =
        around.into_iter().flatten().map(|(&par, _)| par).min_by_key(|par| par.abs_diff(wanted))?;
    let mut rest = by_par.remove(&par)?;
    let nearest = rest.pop();
    by_par.extend((!rest.is_empty()).then_some((par, rest)));
    nearest
}
