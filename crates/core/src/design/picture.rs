//! A level with a route drawn on it.

use super::{Evidence, Move, Puzzle, Route, replay};
use crate::scene::{Piece, Scene};

pub(super) const MOST_MOVES: usize = 1 << 16;

/// The start of a level, with a route as far as that is legal, and with any opponent's route.
/// The route's end is marked if it is `faulty`.
pub fn picture<G: Puzzle>(
    level: &G,
    route: &Route,
    evidence: Option<&Evidence>,
    faulty: bool,
) -> Scene {
    let (width, height) = level.size();
    let mut scene = with_route(level, level.scene(&level.start()), route, 0, faulty);
    if let Some((_, Some(start), route)) = evidence.and_then(|evidence| evidence.rival.as_ref()) {
        let steps = route.moves().scan(*start, |at, step| {
            if let Move::Go(dir) = step {
                *at = at.step(dir, width, height)?;
            }
            Some(*at)
        });
        scene.routes.push(std::iter::once(*start).chain(steps).collect());
    }
    scene
}

/// The board after the legal ones of some moves, unless they are too many to play for a picture.
pub fn scene_after<G: Puzzle>(level: &G, made: &Route) -> Option<Scene> {
    let mut position = (made.len() <= MOST_MOVES as u128).then(|| level.start())?;
    replay(level, made, |at| position.clone_from(at));
    let mut scene = level.scene(&position);
    scene.is_under_way = true;
    Some(scene)
}

/// That board, with the way that led to it. Its end is marked if it is `faulty`.
pub fn picture_after<G: Puzzle>(level: &G, made: &Route, faulty: bool) -> Scene {
    match scene_after(level, made) {
        Some(scene) => with_route(level, scene, made, 0, faulty),
        None => picture(level, made, None, faulty),
    }
}

/// That board, with the way on from it.
pub fn picture_onward<G: Puzzle>(level: &G, made: &Route, rest: &Route) -> Option<Scene> {
    let scene = scene_after(level, made)?;
    let whole =
        Route::from_steps(Vec::from_iter(made.moves().chain(rest.moves()).take(MOST_MOVES + 1)));
    Some(with_route(level, scene, &whole, made.len() as usize, false))
}

/// Draws a route from the start, but for its first moves, which are `skipped`.
fn with_route<G: Puzzle>(
    level: &G,
    mut scene: Scene,
    route: &Route,
    skipped: usize,
    faulty: bool,
) -> Scene {
    let mut stops = Vec::new();
    replay(level, &route.beginning(MOST_MOVES), |position| stops.push(level.cell(position)));
    let is_whole = stops.len() <= MOST_MOVES && !stops.contains(&None);
    let stops: Vec<_> = stops.into_iter().skip(skipped).map_while(|cell| cell).collect();
    let end = stops.last().filter(|_| faulty && is_whole);
    scene.pieces.extend(end.map(|&cell| (cell, &Piece::FAULT)));
    scene.routes.insert(0, stops);
    scene
}
