//! For each cell, the par that a level would have with one symbol there.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::document::{Editable, Subject, for_kind};
use crate::design::Want;
use crate::grid::Cell;
use crate::search::{Budget, Verdict};

/// So that one hard cell does not take the time of all the others.
const STATES_EACH: u64 = 300_000;

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    subject: Subject,
    symbol: char,
}

pub(super) fn answer(request: Request, budget: &Budget) -> Result<Value, String> {
    for_kind!(request.subject.puzzle, pars(&request, budget))
}

/// All the searches share the budget's time.
fn pars<P: Editable>(
    Request { subject, symbol }: &Request,
    budget: &Budget,
) -> Result<Value, String> {
    let outline = P::outline(&subject.text);
    let leaf = outline.leaf(subject.level)?;
    let level = leaf.level()?;
    level.unsearchable().map_or(Ok(()), Err)?;
    let (began, lines) = (Instant::now(), Vec::from_iter(subject.text.split('\n')));
    let par = |cell| {
        let left = budget.less(began.elapsed(), 0).ok().filter(|left| left.allows(0));
        let Some(left) = left else { return json!("?") };
        let Some(level) = P::painted(&lines, leaf, cell, *symbol) else { return Value::Null };
        match level.search(Want::Cost, &left.max_states(STATES_EACH)).verdict {
            Verdict::Solved { cost, .. } => json!(cost as u64),
            Verdict::Unsolvable => json!("none"),
            Verdict::Stopped { .. } => json!("?"),
        }
    };
    Ok(json!({ "pars": Vec::from_iter(Cell::all(level.size()).map(par)) }))
}
