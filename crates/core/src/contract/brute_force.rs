//! Brute force: tables that are swept until nothing changes.

use std::collections::{HashMap, HashSet};

use crate::design::{Analysis, Ask, Extra, Puzzle, Route, replay};

pub(super) struct Everything<G: Puzzle> {
    pub(super) positions: Vec<G::Position>,
    /// The fewest moves to each.
    depths: Vec<u128>,
    pub(super) edges: Vec<(usize, usize, u128)>,
    /// The least cost from each to a win.
    pub(super) to_win: Vec<Option<u128>>,
}

fn everything<G: Puzzle>(level: &G) -> Everything<G> {
    let (mut positions, mut depths, mut edges) = (vec![level.start()], vec![0], Vec::new());
    let mut numbers = HashMap::from([(level.start(), 0)]);
    let mut from = 0;
    while let Some(position) = positions.get(from).cloned() {
        for &step in G::MOVES.iter().filter(|_| !level.is_won(&position)) {
            let Ok((next, cost)) = level.play(&position, step) else { continue };
            if !level.is_hopeless(&next) {
                let to = *numbers.entry(next.clone()).or_insert_with(|| {
                    positions.push(next);
                    depths.push(depths[from] + 1);
                    positions.len() - 1
                });
                edges.push((from, to, cost.into()));
            }
        }
        from += 1;
    }
    let mut to_win: Vec<_> = positions.iter().map(|at| level.is_won(at).then_some(0)).collect();
    loop {
        let before = to_win.clone();
        for &(from, to, cost) in edges.iter().rev() {
            to_win[from] = to_win[from].into_iter().chain(to_win[to].map(|rest| rest + cost)).min();
        }
        if to_win == before {
            return Everything { positions, depths, edges, to_win };
        }
    }
}

/// Counts the cheapest wins of each length in turn. One that is longer than there are states
/// has gone round a free cycle.
fn count_solutions<G: Puzzle>(level: &G, all: &Everything<G>) -> String {
    let (mut ways, mut total) = (vec![0_u128; all.positions.len()], 0_u128);
    ways[0] = all.to_win[0].is_some().into();
    for _ in 0..=all.positions.len() {
        if ways.iter().all(|&ways| ways == 0) {
            return total.to_string();
        }
        let wins = all.positions.iter().zip(&ways).filter(|(at, _)| level.is_won(at));
        total = wins.fold(total, |total, (_, &ways)| total.saturating_add(ways));
        let mut longer = vec![0_u128; ways.len()];
        for &(from, to, cost) in &all.edges {
            if all.to_win[to].map(|rest| rest + cost) == all.to_win[from] {
                longer[to] = longer[to].saturating_add(ways[from]);
            }
        }
        ways = longer;
    }
    "infinite".to_owned()
}

/// Asserts that an analysis has the figures that brute force gives.
pub fn assert_matches_brute_force<G: Puzzle>(level: &G, ask: Ask, found: &Analysis) {
    let is_chase = found.escape_map.is_some();
    if let Some(rows) = &found.escape_map {
        let scene = level.scene(&level.start());
        let safe = scene.tiles().map(|tile| tile.hint.is_some());
        assert!(rows.concat().chars().map(|cell| cell == '+').eq(safe), "\n{level}");
    }
    if is_chase && found.answer.states > 150 {
        // The plain rules make a state of every cell at every turn.
        return;
    }
    let all = everything(level);
    let par = all.to_win[0].map(|cost| cost + level.opening_cost().map_or(0, u128::from));
    assert_eq!(found.answer.verdict.cost(), par, "\n{level}");
    let solutions = found.optimal_solutions.as_ref().unwrap();
    if solutions.to_u128().is_some() || solutions.is_infinite() {
        assert_eq!(solutions.to_string(), count_solutions(level, &all), "\n{level}");
    }
    let listed: HashSet<_> = found.listed.iter().map(Route::to_string).collect();
    assert_eq!(
        listed.len() as u128,
        solutions.to_u128().unwrap_or(u128::MAX).min(ask.list as u128)
    );
    for route in found.listed.iter().chain(par.map(|_| found.answer.route())) {
        let replayed = replay(level, route, |_| {});
        assert!(replayed.won && Some(replayed.cost) == par, "{route} on\n{level}");
        if ask.map {
            replay(level, route, |at| {
                let note = level.cell(at).map(|cell| found.notes[cell.index(level.size().0)]);
                assert!(note.is_none_or(|note| note.touched));
            });
        }
    }
    assert_eq!(found.assessment().is_some(), ask.extra == Extra::Assessment && !is_chase);
    if let Some(assessment) = found.assessment() {
        super::events::assert_assessed(level, &all, found.answer.route(), assessment);
    }
    assert_eq!(found.traps.is_some(), ask.traps && !is_chase);
    let Some(traps) = &found.traps else { return };

    let dead = || (0..all.positions.len()).filter(|&id| all.to_win[id].is_none());
    let reachable = all.positions.iter().filter(|at| !level.is_won(at)).count();
    assert_eq!(
        (traps.reachable, traps.dead_ends),
        (reachable as u64, dead().count() as u64),
        "\n{level}"
    );
    assert_eq!(traps.first_trap.as_ref().map(Route::len), dead().map(|id| all.depths[id]).min());
    if let Some(trap) = &traps.first_trap {
        let mut end = level.start();
        assert!(replay(level, trap, |at| end = at.clone()).illegal.is_none());
        assert!(dead().any(|id| all.positions[id] == end), "{trap} on\n{level}");
    }
    let mut expected = vec![(None, false); found.notes.len()];
    for (at, &to_win) in all.positions.iter().zip(&all.to_win).filter(|_| ask.map) {
        let Some(cell) = level.cell(at) else { continue };
        let (least, dead) = &mut expected[cell.index(level.size().0)];
        *least = least.iter().copied().chain(to_win.map(|cost| cost as u64)).min();
        *dead |= to_win.is_none();
    }
    assert!(
        found.notes.iter().map(|note| (note.distance, note.dead_end)).eq(expected),
        "\n{level}"
    );
}
