//! What an editor asks. It owns the text and sends it with each request, so only games in play are kept here.
//! Requests and replies are the JSON of the studio's routes, which is all that can be seen of them.

mod arrange;
mod bench;
mod generate;
mod pack;
mod play;
mod report;
mod scene;
mod start;
mod what_if;

use std::sync::Arc;

pub use arrange::{ArrangeRequest, Arranged, arrange};
pub use bench::{Bench, Smaller, bench, simplify};
pub use generate::{GenerateRequest, Generating, Job, Replacements, generate};
use kletka_core::design::{Editable, Illustration, Outline, Placed, View};
use kletka_core::scene::svg::{self, Picture};
use kletka_search::Budget;
pub use pack::{PackRequest, PackSummary, pack};
pub use play::{Games, PlayRequest, Position};
pub use report::{Report, report};
use serde::{Deserialize, Deserializer, Serialize};
pub use start::{OpenFile, Pack, SaveRequest, Saved, Start, start};
pub use what_if::{WhatIf, WhatIfRequest, what_if};

use crate::{Error, Level, Registered, Registry, Render, Steps, render};

/// The most cells that a level in the page may have on a side.
const MOST_SIDE: usize = 256;

/// Outlines a text, under a seed.
type Outliner = fn(&str, Option<&str>) -> Outline<Arc<dyn Level>>;

/// A puzzle's answers to the requests that need its own type.
pub(crate) struct Editor {
    is_one_game: bool,
    legend: &'static str,
    recognises: fn(&str) -> bool,
    outline: Outliner,
    title_line: fn(&str) -> String,
    par_line: fn(u64) -> String,
    simplify: fn(&Subject, &Budget) -> Result<Smaller, Error>,
    what_if: fn(&WhatIfRequest, &Budget) -> Result<WhatIf, Error>,
    generate: fn(GenerateRequest, &Budget) -> Result<Replacements, Error>,
}

impl Editor {
    pub(crate) fn of<P: Editable>() -> Self {
        Self {
            is_one_game: P::IS_ONE_GAME,
            legend: P::LEGEND,
            recognises: P::recognises,
            outline: |text, seed| outline_under::<P>(text, seed).map(|level| Arc::new(level) as _),
            title_line: P::title_line,
            par_line: P::par_line,
            simplify: bench::smaller::<P>,
            what_if: what_if::pars::<P>,
            generate: generate::find::<P>,
        }
    }
}

fn outline_under<P: Editable>(text: &str, seed: Option<&str>) -> Outline<P> {
    P::outline(text).map(|level| seed.and_then(|seed| level.under_seed(seed)).unwrap_or(level))
}

/// The puzzles that can be edited.
pub fn puzzles(registry: &Registry) -> impl DoubleEndedIterator<Item = &Registered> {
    editors(registry).map(|(puzzle, _)| puzzle)
}

fn editors(registry: &Registry) -> impl DoubleEndedIterator<Item = (&Registered, &Editor)> {
    registry.puzzles().iter().filter_map(|puzzle| Some((puzzle, puzzle.editor.as_ref()?)))
}

/// The puzzle that a text is for: one that recognises it, or else the first of those that read
/// the most of its levels.
///
/// # Errors
///
/// If no puzzle can be edited.
pub fn puzzle_of<'a>(registry: &'a Registry, text: &str) -> Result<&'a Registered, Error> {
    let fit = |(_, editor): &(_, &Editor)| match (editor.recognises)(text) {
        true => usize::MAX,
        false => {
            (editor.outline)(text, None).levels.iter().filter(|it| it.entry.level.is_ok()).count()
        }
    };
    let best = editors(registry).rev().max_by_key(fit).map(|(puzzle, _)| puzzle);
    best.ok_or_else(|| Error::new("no puzzle here can be edited"))
}

/// A pasted text.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KindRequest {
    text: String,
}

/// The puzzle that it is for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kind {
    puzzle: &'static str,
}

/// Answers with [`puzzle_of`], and fails as that does.
pub fn kind(registry: &Registry, request: KindRequest, _: &Budget) -> Result<Kind, Error> {
    Ok(Kind { puzzle: puzzle_of(registry, &request.text)?.info.name })
}

/// The reply to a request that cannot be met.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    /// Why not.
    pub error: String,
}

/// The level that a request is about.
#[derive(Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Subject {
    puzzle: String,
    #[serde(deserialize_with = "with_plain_spaces")]
    text: String,
    /// From 0.
    level: usize,
    /// For a game with chance, if it is not 0.
    #[cfg_attr(test, ts(optional))]
    #[serde(rename = "chanceSeed")]
    seed: Option<String>,
}

/// Every reader takes a no-break space for a space. Replacing it moves no line or column, and
/// leaves a pack's rows a byte a cell.
fn plain_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}

fn with_plain_spaces<'de, D: Deserializer<'de>>(text: D) -> Result<String, D::Error> {
    Ok(plain_spaces(&String::deserialize(text)?))
}

impl Subject {
    fn editor<'a>(&self, registry: &'a Registry) -> Result<&'a Editor, Error> {
        let editor = registry.get(&self.puzzle)?.editor.as_ref();
        editor.ok_or_else(|| Error::new(format!("{} cannot be edited", self.puzzle)))
    }

    fn outline(&self, registry: &Registry) -> Result<Outline<Arc<dyn Level>>, Error> {
        Ok((self.editor(registry)?.outline)(&self.text, self.seed.as_deref()))
    }

    /// Its place in the outline of its text.
    fn within<'a, P>(&self, outline: &'a Outline<P>) -> Result<&'a Placed<P>, Error> {
        outline.levels.get(self.level).ok_or_else(|| {
            Error::new(match outline.notices.iter().find(|notice| notice.is_error) {
                Some(notice) => format!("line {}: {}", notice.place.line, notice.message),
                None => format!("there is no level {}", self.level.saturating_add(1)),
            })
        })
    }

    /// That place and its level, if the level is legal and small enough for the page.
    fn legal<'a, P>(
        &self,
        outline: &'a Outline<P>,
        size: impl Fn(&P) -> (usize, usize),
    ) -> Result<(&'a Placed<P>, &'a P), Error> {
        let placed = self.within(outline)?;
        let level = placed.entry.level.as_ref().map_err(|error| error.explanation())?;
        let (width, height) = size(level);
        match width.max(height) <= MOST_SIDE {
            true => Ok((placed, level)),
            false => Err(Error::new(format!(
                "the studio shows at most {MOST_SIDE} cells on a side; the command line takes more"
            ))),
        }
    }
}

/// A level, and the kind of picture.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PictureRequest {
    #[serde(flatten)]
    subject: Subject,
    analysis: bool,
    /// Whether it is a storyboard, of the solution or the first trap.
    #[serde(default)]
    steps: bool,
    /// Whether the front end is to turn the SVG into pixels.
    pub png: bool,
}

/// The same picture as `render` makes, of a solution or of the analysis.
///
/// # Errors
///
/// If there is no such level, or that makes no sense for it.
pub fn picture(
    registry: &Registry,
    PictureRequest { subject, analysis, steps, .. }: &PictureRequest,
    budget: &Budget,
) -> Result<Picture, Error> {
    let outline = subject.outline(registry)?;
    let (Placed { entry, .. }, level) = subject.legal(&outline, |level| level.size())?;
    let view = if *analysis { View::Analysis } else { View::Solution };
    render::declined(&**level, view).map_or(Ok(()), Err)?;
    let title = entry.title.clone().unwrap_or_else(|| format!("Level {}", entry.number));
    let Illustration { card, route, .. } =
        level.illustrate(title, entry.par, view, budget).map_err(Error::new)?;
    if !steps {
        return Ok(svg::page(&card));
    }
    let storyboard = level
        .storyboard(&route, budget)
        .map_err(|_| Error::new("the storyboard takes too long to draw"))?;
    let request =
        Render { view, title: None, pack_name: String::new(), steps: Some(Steps::Panels) };
    Ok(render::draw_steps(storyboard, card, request).swap_remove(0))
}
