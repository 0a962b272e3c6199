//! The fast search of a level: 256 states at a time, one in each bit of a vector.
//!
//! ```text
//!                 state 0 1 2 3 … 255
//! crate at cell 17      1 0 1 1 … 0        A rule at one place on the board is a few ANDs of
//! crate at cell 18      0 1 0 0 … 1        such words. It settles that place for every state,
//! player going right    1 1 0 0 … 0        and the cost of reading the rule is shared by all.
//! ```
//!
//! Before a search, [`foresight`] bounds what can ever happen in the level. From that come the
//! differences that can affect a win ([`relevance`]) and a game with only those ([`reduced`]), the
//! rules worth running ([`program`]), the bits worth storing ([`key`]) and the states that cannot
//! reach a win ([`deadlock`]). [`model`] chooses how much of the game a search must see. A long search
//! also gets bounds ([`bound`]), merges walking ([`walker`]) and learns lost patterns ([`learning`]);
//! [`win`] chooses among the methods.

mod batch;
mod bound;
mod columns;
mod content;
mod deadlock;
mod dice;
mod engine;
mod family;
mod foresight;
mod frontier;
mod frozen;
mod heuristic;
mod idle;
mod key;
mod lanes;
mod learning;
mod matcher;
mod model;
mod needs;
mod pace;
mod pattern;
mod planes;
mod program;
mod reduced;
mod region;
mod relevance;
mod scenery;
mod sight;
mod small_game;
mod strides;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod walker;
mod win;
mod words;

pub(super) use model::Start;
pub(super) use survey::{Fired, possible_lines, survey};

use super::remarks::Remarks;
use super::rule::Slot;
use super::script::{Id, Script};
use super::turn::Position;
use kletka_core::design::{Answer, Optimality, Route};
use kletka_search::tuned::Meter;
use kletka_search::{Budget, Progress, Verdict};
use model::Models;
use win::Finding;

/// Whether the solver can take a position: a layer of a cell never holds two objects.
pub(super) fn suits(script: &Script, from: &Position) -> bool {
    let layer = |object: &Id| script.objects[*object].layer;
    // Objects are numbered layer by layer.
    let is_single = |objects: &[Id]| objects.array_windows().all(|[a, b]| layer(a) != layer(b));
    let keeps_single = |Slot { edit, .. }: &Slot| {
        let is_free = |drawn| edit.place.iter().all(|placed| layer(placed) != layer(drawn));
        is_single(&edit.place) && edit.spawn.iter().all(is_free)
    };
    let rules = script.early.rules().chain(script.late.rules());
    (0..from.board.cells()).all(|cell| is_single(&Vec::from_iter(from.board.objects(cell))))
        && rules.flat_map(|rule| rule.slots()).all(keeps_single)
}

/// Searches from a position that [`suits`].
pub(super) fn solve(start: Start, optimality: Optimality, budget: &Budget) -> (Answer, Remarks) {
    let meter = &mut match Meter::new(budget) {
        Ok(meter) => meter,
        Err(by) => return (Answer::stopped(Progress::default(), by), Remarks::default()),
    };
    if start.position.won {
        let seed_line = start.before_draws.map(|(_, line)| line);
        let verdict = Verdict::Solved { cost: 0, moves: Route::default() };
        return (Answer::of(verdict, 0), Remarks { seed_line, ..Remarks::default() });
    }
    let (mut models, mut no_way_to_win) = (Models::new(start), None);
    let best = win::find(start, &mut models, optimality, meter).map(|finding| match finding {
        Finding::Win(best) => Some((best.moves.len() as u64, best)),
        Finding::Exhausted => None,
        Finding::Hopeless(line) => {
            no_way_to_win = Some(line);
            None
        }
    });
    let answer = Answer::of_best(best, meter);
    let remarks = models.remarks(&Vec::from_iter(answer.route().moves()), meter);
    (answer, Remarks { no_way_to_win, ..remarks })
}
