//! The design bench for the level in the editor. It can take longer than a stroke may wait.

use kletka_core::design::saved::Fingerprint;
use kletka_core::design::{self, Demands, Editable, KeyMoment, Simplified, Usage};
use kletka_search::Budget;
use serde::Serialize;

use super::{Subject, outline_under};
use crate::{Analyze, Claims, Error, Registry, Verb};

/// How a level plays for a person.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Bench {
    difficulty: Option<f64>,
    events: Option<u64>,
    luck: Option<f64>,
    key_moments: Vec<Moment>,
    #[cfg_attr(
        test,
        ts(type = "[string, 'needs' | 'may_use' | 'cannot_use' | 'does_not_need' | null][]")
    )]
    mechanics: Vec<(String, Option<Usage>)>,
}

/// A key moment, in the cell where the player makes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Moment {
    cell: [u32; 2],
    choices: u32,
    losing: u32,
}

/// Analyzes the level.
///
/// # Errors
///
/// If there is no such level.
pub fn bench(registry: &Registry, subject: Subject, budget: &Budget) -> Result<Bench, Error> {
    let outline = subject.outline(registry)?;
    let (_, level) = subject.legal(&outline, |level| level.size())?;
    let Ok(found) = Analyze::default().ask(&**level, Claims::default(), budget) else {
        return Ok(Bench::default());
    };
    let assessment = found.assessment().cloned().unwrap_or_default();
    let stops = level.picture(found.best().answer.route(), None, false).routes.swap_remove(0);
    let placed = |KeyMoment { number, choices, losing }| {
        let cell = stops.get(number as usize - 1)?;
        Some(Moment { cell: [cell.x, cell.y], choices, losing })
    };
    Ok(Bench {
        difficulty: assessment.difficulty.map(|it| it.points()),
        events: assessment.events,
        luck: assessment.luck,
        key_moments: assessment.key_moments.into_iter().flatten().filter_map(placed).collect(),
        mechanics: found.mechanics,
    })
}

/// A level with the same par and less in it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Smaller {
    /// None if nothing could be taken out.
    rows: Option<Vec<String>>,
    /// False if the time ran out first.
    is_complete: bool,
}

/// Simplifies the level, which keeps the mechanics that it claims to need.
///
/// # Errors
///
/// If it has no par, or does not need one of those.
pub fn simplify(registry: &Registry, subject: Subject, budget: &Budget) -> Result<Smaller, Error> {
    (subject.editor(registry)?.simplify)(&subject, budget)
}

pub(super) fn smaller<P: Editable>(subject: &Subject, budget: &Budget) -> Result<Smaller, Error> {
    let outline = outline_under::<P>(&subject.text, subject.seed.as_deref());
    let (placed, level) = subject.legal(&outline, P::size)?;
    let demands = Demands { needs: &placed.entry.needs, ..Demands::default() };
    let Simplified { level, inspection, .. } = design::simplify(level, demands, budget)?;
    if !inspection.flaws(None).is_empty() {
        return Err(Error::new(
            "only a level that can be won, and needs what it claims to, is simplified",
        ));
    }
    let rows = level.as_ref().map(|level| level.rows_in(&subject.text)).transpose()?;
    // An option that names a cell, or that the rows came to rely on, would no longer be true.
    if let Some(((level, rows), old)) = level.zip(rows.as_ref()).zip(placed.rows) {
        let mut lines = Vec::from_iter(subject.text.split('\n'));
        lines.splice(old.first..old.first + old.count, rows.iter().map(String::as_str));
        let reread = P::outline(&lines.join("\n")).levels.into_iter().nth(subject.level);
        if reread.and_then(|it| Some(Fingerprint::of(&it.entry.level.ok()?)))
            != Some(Fingerprint::of(&level))
        {
            return Err(Error::new(
                "the level's options would not suit its smaller form; the command line writes them anew",
            ));
        }
    }
    Ok(Smaller { rows, is_complete: inspection.stopped_by.is_none() })
}
