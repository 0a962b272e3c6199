//! For each cell, the par that a level would have with one symbol there.

use kletka_core::design::{Editable, Want};
use kletka_core::grid::Cell;
use kletka_search::{Budget, Verdict};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::Subject;
use crate::{Error, Registry};

/// So that one hard cell does not take the time of all the others.
const STATES_EACH: u64 = 300_000;

/// A level and a symbol.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WhatIfRequest {
    #[serde(flatten)]
    subject: Subject,
    symbol: char,
}

/// A par for each cell, row by row, or null where the symbol would make the level illegal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WhatIf {
    pars: Vec<Option<Par>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Par {
    #[serde(rename = "none")]
    Unsolvable,
    #[serde(rename = "?")]
    Unknown,
    #[serde(untagged)]
    Cost(u64),
}

/// Tries the symbol in every cell. All the searches share the budget's time.
///
/// # Errors
///
/// If there is no such level, or it cannot be searched.
pub fn what_if(
    registry: &Registry,
    request: WhatIfRequest,
    budget: &Budget,
) -> Result<WhatIf, Error> {
    (request.subject.editor(registry)?.what_if)(&request, budget)
}

pub(super) fn pars<P: Editable>(
    WhatIfRequest { subject, symbol }: &WhatIfRequest,
    budget: &Budget,
) -> Result<WhatIf, Error> {
    let outline = super::outline_under::<P>(&subject.text, subject.seed.as_deref());
    let (placed, level) = subject.legal(&outline, P::size)?;
    level.unsearchable().map_or(Ok(()), Err)?;
    let (began, lines) = (Instant::now(), Vec::from_iter(subject.text.split('\n')));
    let par = |cell| {
        let left = budget.less(began.elapsed(), 0).ok().filter(|left| left.allows(0));
        let Some(left) = left else { return Some(Par::Unknown) };
        let level = P::painted(&lines, placed, cell, *symbol)?;
        Some(match level.search(Want::Cost, &left.max_states(STATES_EACH)).verdict {
            Verdict::Solved { cost, .. } => Par::Cost(cost as u64),
            Verdict::Unsolvable => Par::Unsolvable,
            Verdict::Stopped { .. } => Par::Unknown,
        })
    };
    Ok(WhatIf { pars: Cell::all(level.size()).map(par).collect() })
}
