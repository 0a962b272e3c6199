//! All the levels of a text at a glance. A large pack takes several requests.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use kletka_core::design::{Ask, Difficulty, Extra, Placed, Question, Want, out_of_order};
use kletka_search::Budget;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::scene::Scene;
use super::{MOST_SIDE, Subject};
use crate::reply::status;
use crate::{Error, Level, Registry};

/// No level is begun after this long, and each search of one has as long again.
const TIME: Duration = Duration::from_millis(400);
const MOST_AT_ONCE: usize = 40;

/// A text, and the levels that have been summed up already, by their keys, with their difficulties.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackRequest {
    #[serde(flatten)]
    subject: Subject,
    known: HashMap<String, Option<f64>>,
}

/// The levels, and some more of their summaries.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackSummary {
    levels: Vec<PackLevel>,
    /// Empty once all are known.
    summaries: HashMap<String, Summary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PackLevel {
    title: Option<String>,
    /// It is the same for equal levels under the same rules. One that cannot be read has none.
    key: Option<String>,
    is_out_of_order: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Summary {
    /// None for a level that is too large.
    scene: Option<Scene>,
    status: &'static str,
    par: Option<u64>,
    difficulty: Option<f64>,
}

/// Lists the levels, and sums up the next few.
///
/// # Errors
///
/// If the puzzle is not one that can be edited.
pub fn pack(
    registry: &Registry,
    PackRequest { subject, mut known }: PackRequest,
    budget: &Budget,
) -> Result<PackSummary, Error> {
    let (outline, began, mut summaries) =
        (subject.outline(registry)?, Instant::now(), HashMap::new());
    let (mut levels, mut difficulties) = (Vec::new(), Vec::new());
    for Placed { entry, .. } in outline.levels {
        let level = entry.level.ok().map(|level| (level.fingerprint().to_string(), level));
        if let Some((key, level)) = &level
            && !known.contains_key(key)
            && summaries.len() < MOST_AT_ONCE
            && began.elapsed() < TIME
        {
            let summary = summary(level, &budget.clone().timeout(TIME));
            known.insert(key.clone(), summary.difficulty);
            summaries.insert(key.clone(), summary);
        }
        let key = level.map(|(key, _)| key);
        difficulties.push(key.as_ref().and_then(|key| *known.get(key)?).map(Difficulty::new));
        levels.push(PackLevel { title: entry.title, key, is_out_of_order: false });
    }
    levels
        .iter_mut()
        .zip(out_of_order(&difficulties))
        .for_each(|(level, is_marked)| level.is_out_of_order = is_marked);
    Ok(PackSummary { levels, summaries })
}

fn summary(level: &Arc<dyn Level>, budget: &Budget) -> Summary {
    let is_ready = level.prepare(budget).is_ok();
    let scene = (is_ready && level.size().0.max(level.size().1) <= MOST_SIDE / 4)
        .then(|| level.start_scene().into());
    if !is_ready || level.declines(Question::Solve).is_some() {
        return Summary { scene, status: "stopped", par: None, difficulty: None };
    }
    let verdict = level.search(Want::Cost, budget).verdict;
    let is_assessed = verdict.cost().is_some() && level.declines(Question::DeadEnds).is_none();
    let difficulty = is_assessed
        .then(|| level.survey(Ask::only(Extra::Assessment), budget).assessment()?.difficulty)
        .flatten();
    Summary {
        scene,
        status: status(&verdict),
        par: verdict.cost().map(|cost| cost as u64),
        difficulty: difficulty.map(Difficulty::points),
    }
}
