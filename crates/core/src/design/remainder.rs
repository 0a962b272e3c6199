//! Solving what is left of a level after some moves, or with some mechanics forbidden.

use kletka_search::{Budget, Limit, Progress, Verdict};
use web_time::Instant;

use super::{Answer, Illegal, MovesError, Optimality, Puzzle, Route, Want, forbid, replay};

/// The most moves that may have been made.
const MOST_MADE: u128 = 1 << 24;

/// Why a search of a remainder cannot begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RemainderError {
    /// The moves are not moves, or one is illegal.
    Moves(MovesError),
    /// There is no such mechanic, as this clause says.
    Mechanic(String),
}

/// Plays the moves `after`, which may use anything, and searches on from there without the mechanics
/// `never`. It gives the moves as they were read, and the answer for what remains.
///
/// # Errors
///
/// If a move or a name is wrong.
pub fn solve_remainder<P: Puzzle>(
    level: &P,
    after: Option<&str>,
    never: &[String],
    optimality: Optimality,
    budget: &Budget,
) -> Result<(Route, Answer), RemainderError> {
    let restricted = (!never.is_empty()).then(|| forbid(level, never));
    let restricted = restricted.transpose().map_err(RemainderError::Mechanic)?;
    let (searched, began) = (restricted.as_ref().unwrap_or(level), Instant::now());
    let Some(after) = after else {
        return Ok(match optimality {
            Optimality::Shortest => (Route::NONE, searched.search(Want::Moves, budget)),
            Optimality::Any => (Route::NONE, searched.search_any(budget)),
        });
    };
    let refuse = |why: String| Err(RemainderError::Moves(MovesError(why)));
    let stopped = |by: Limit| Answer::stopped(Progress::default(), by);
    let attempt = level.read_attempt(after).map_err(RemainderError::Moves)?;
    if attempt.route.len() > MOST_MADE {
        return refuse(format!("at most {MOST_MADE} moves may have been made"));
    }
    let played = match level.replay(&attempt.route, budget) {
        Ok(played) => played,
        Err(by) => return Ok((Route::NONE, stopped(by))),
    };
    if let Some(Illegal { number, step, reason }) = played.illegal.or(attempt.break_off) {
        return refuse(format!("move {number} ({step}) fails: {reason}"));
    }
    let mut position = level.start();
    replay(level, &attempt.route, |at| position.clone_from(at));
    let answer = match budget.less(began.elapsed(), 0) {
        _ if played.won => Answer::of(Verdict::Solved { cost: 0, moves: Route::NONE }, 0),
        Ok(left) => searched.search_from(&position, optimality, &left),
        Err(by) => stopped(by),
    };
    Ok((attempt.route, answer))
}
