//! New levels from the one in the editor.

use std::collections::BTreeMap;

use kletka_core::design::{Difficulty, Editable, Order, Shortfall, picture};
use kletka_search::{Budget, Limit};
use serde::{Deserialize, Serialize};

use super::Subject;
use super::scene::Scene;
use crate::{Error, Registry};

const MOST_LEVELS: usize = 24;

/// A level, and an order.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GenerateRequest {
    #[serde(flatten)]
    subject: Subject,
    par: Option<[u64; 2]>,
    #[cfg_attr(test, ts(optional))]
    difficulty: Option<[f64; 2]>,
    #[serde(default)]
    hardest: bool,
    #[serde(default)]
    unique: bool,
    #[serde(default)]
    no_dead_ends: bool,
    count: usize,
    seed: u64,
    #[serde(default)]
    counts: BTreeMap<String, usize>,
}

/// A search that is under way, and so a request to stop it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Job {
    /// Its number.
    pub job: u64,
}

/// How far a search has got.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Generating {
    /// How many it has tried.
    pub drafts: u64,
    /// The best par among them.
    pub best: u64,
}

/// Levels that could stand in the place of the one in the editor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replacements {
    levels: Vec<Replacement>,
    /// Why there are fewer than were asked for.
    note: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Replacement {
    par: u64,
    rows: Vec<String>,
    scene: Scene,
}

/// Fills the level's `?` cells, or all that it has inside its border.
///
/// # Errors
///
/// If the order makes no sense for the level, or cannot be met.
pub fn generate(
    registry: &Registry,
    request: GenerateRequest,
    budget: &Budget,
) -> Result<Replacements, Error> {
    (request.subject.editor(registry)?.generate)(request, budget)
}

pub(super) fn find<P: Editable>(
    request: GenerateRequest,
    budget: &Budget,
) -> Result<Replacements, Error> {
    let GenerateRequest { subject, count, .. } = request;
    if count > MOST_LEVELS {
        return Err(format!("the studio finds at most {MOST_LEVELS} levels at a time").into());
    }
    let mut order = Order::default();
    order.par = request.par.map(|[low, high]| low..=high);
    order.difficulty =
        request.difficulty.map(|[low, high]| Difficulty::new(low)..=Difficulty::new(high));
    order.cells = request.counts.into_iter().collect();
    (order.hardest, order.unique) = (request.hardest, request.unique);
    (order.count, order.seed, order.no_dead_ends) = (count, request.seed, request.no_dead_ends);
    let outline = P::outline(&subject.text);
    // A sketch is no legal level, but a level must be small enough.
    let placed = subject.within(&outline)?;
    if placed.entry.level.is_ok() {
        subject.legal(&outline, P::size)?;
    }
    let batch = P::replacements(&subject.text, placed, order, budget)?;
    let levels = batch.levels.iter().map(|found| {
        let scene = picture(&found.level, &found.moves, None, false).into();
        Ok(Replacement { par: found.par, rows: found.level.rows_in(&subject.text)?, scene })
    });
    let levels = levels.collect::<Result<_, String>>()?;
    let note = batch.shortfall.map(|shortfall| {
        let why = match shortfall {
            Shortfall::NoMore => "there are no others",
            Shortfall::Stopped(Limit::Cancelled) => "the search was stopped",
            _ => "the search gave up; ask for less, or try another seed",
        };
        let reasons = (batch.rejections.total() > 0)
            .then(|| format!(" Of the other drafts, {}.", batch.rejections));
        format!("Found {} of {count}: {why}.{}", batch.levels.len(), reasons.unwrap_or_default())
    });
    Ok(Replacements { levels, note })
}
