//! `render`: a level on a page, or a pack on a sheet.

use std::sync::Arc;

use kletka_core::design::{Illustration, Question, Storyboard, View, counted};
use kletka_core::scene::svg::{
    self, Card, MOST_CARDS, MOST_SHEET_CELLS, MOST_SIDE, MUTED, Pen, Picture,
};
use kletka_search::{Budget, Limit};

use crate::{Error, Level, Levels, Limits, Obstacle, Reply};

/// The request for a picture.
#[derive(Clone, Debug)]
pub struct Render<'a> {
    /// What is drawn on each level.
    pub view: View<'a>,
    /// The words at the top, if not those that the levels suggest.
    pub title: Option<String>,
    /// The words at the top of a sheet for which nothing else suggests any.
    pub pack_name: String,
    /// Whether to draw the view's moves an event at a time. Those of an analysis are its first trap.
    pub steps: Option<Steps>,
}

/// How the events of a route are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steps {
    /// Side by side on one sheet.
    Panels,
    /// Each on a page of its own, to be shown in turn.
    Frames,
}

/// The reply to [`Render`].
pub struct Rendered {
    /// One picture, or the frames of one. There is none if no level could be drawn.
    pub pictures: Vec<Picture>,
    /// For each level, the limit that stopped its search, if one did.
    pub levels: Vec<Reply<Option<Limit>>>,
}

/// Why a board is not drawn, as a clause.
pub(crate) fn too_large_to_draw() -> String {
    format!("it is too large to draw; a picture has at most {MOST_SIDE} cells on a side")
}

/// Why a view makes no sense for a level, as a clause.
pub(crate) fn declined(level: &dyn Level, view: View) -> Option<String> {
    let why = match view {
        View::Analysis => level.declines(Question::Analyze),
        _ => level.declines(Question::Solve).filter(|_| level.unsearchable().is_none()),
    };
    why.or_else(|| (!svg::fits(level.size())).then(too_large_to_draw))
}

impl Levels {
    /// Searches the levels, and draws them.
    ///
    /// # Errors
    ///
    /// If there are too many or none, or the view's moves are not moves.
    pub fn render(self, request: Render, limits: &Limits) -> Result<Rendered, Error> {
        let budget = limits.budget(self.leaving(limits).memory / 4 * 3);
        let chosen = self.choose(&request, &budget)?;
        let is_sheet = chosen.len() > 1;
        let game =
            chosen.iter().find_map(|it| it.outcome.as_ref().ok()?.game_title().map(str::to_owned));
        let (mut cards, mut levels, mut storyboard) = (Vec::new(), Vec::new(), None);
        for Reply { level: number, title, par, outcome } in chosen {
            let heading = match &title {
                Some(title) if is_sheet => format!("{number}. {title}"),
                Some(title) => title.clone(),
                None => format!("Level {number}"),
            };
            let (card, outcome) = match outcome {
                Ok(level) => {
                    let drawn = level.illustrate(heading, par, request.view, &budget);
                    let Illustration { card, mut stopped_by, route } =
                        drawn.map_err(|error| format!("--moves: {error}"))?;
                    if request.steps.is_some() {
                        let drawn = level.storyboard(&route, &budget);
                        stopped_by = stopped_by.or(drawn.as_ref().err().copied());
                        storyboard = drawn.ok();
                    }
                    (card, Ok(stopped_by))
                }
                Err(obstacle) => (
                    Card { title: heading, caption: vec![caption(&obstacle)], figure: None },
                    Err(obstacle),
                ),
            };
            cards.push(card);
            levels.push(Reply { level: number, title, par, outcome });
        }
        if let Some(storyboard) = storyboard {
            return Ok(Rendered {
                pictures: draw_steps(storyboard, cards.remove(0), request),
                levels,
            });
        }
        let picture = cards.iter().any(|card| card.figure.is_some()).then(|| {
            if is_sheet {
                let title = request.title.or(game).unwrap_or(request.pack_name);
                return svg::sheet(&title, &[counted(cards.len() as u128, "level")], &cards);
            }
            let card = cards.remove(0);
            svg::page(&Card { title: request.title.unwrap_or(card.title), ..card })
        });
        Ok(Rendered { pictures: Vec::from_iter(picture), levels })
    }

    /// Reads the levels that are wanted, so that too many are refused before any search.
    fn choose(
        mut self,
        &Render { view, steps, .. }: &Render,
        budget: &Budget,
    ) -> Result<Vec<Reply<Arc<dyn Level>>>, Error> {
        let (mut chosen, mut cells, file) = (Vec::new(), 0, self.name.clone());
        for entry in &mut self {
            let outcome = entry
                .level
                .map_err(Obstacle::Unread)
                .and_then(|level| level.prepare(budget).map_err(Obstacle::Stopped).map(|()| level))
                .and_then(|level| Obstacle::unless(declined(&*level, view)).map(|()| level));
            cells += outcome.as_ref().map_or(0, |level| level.size().0 * level.size().1);
            chosen.push(Reply { level: entry.number, title: entry.title, par: entry.par, outcome });
            if chosen.len() > 1 && matches!(view, View::Attempt(_)) {
                return Err(Error::new(format!(
                    "{file} has several levels; say which the moves are for with --level"
                )));
            }
            if chosen.len() > 1 && steps.is_some() {
                return Err(Error::new(format!(
                    "{file} has several levels; say whose steps to draw with --level"
                )));
            }
            if chosen.len() > MOST_CARDS || cells > MOST_SHEET_CELLS {
                return Err(Error::new(format!(
                    "{file} is too large for a sheet, which holds {MOST_CARDS} levels and \
                     {MOST_SHEET_CELLS} cells; split it, or choose a level with --level"
                )));
            }
        }
        if chosen.is_empty() {
            self.check_wanted_was_there()?;
        }
        Ok(chosen)
    }
}

/// `whole` is the picture of the level that the storyboard takes the place of.
pub(crate) fn draw_steps(
    Storyboard { panels, is_cut_short }: Storyboard,
    whole: Card,
    request: Render,
) -> Vec<Picture> {
    let (title, mut caption) = (request.title.unwrap_or(whole.title), whole.caption);
    if request.steps == Some(Steps::Frames) {
        let frame = |panel: Card| {
            let words =
                [panel.title].into_iter().chain(panel.caption).collect::<Vec<_>>().join(". ");
            let words = Pen::new(14.0, MUTED).shorten(&words, 380.0);
            svg::page(&Card { title: title.clone(), caption: vec![words], figure: panel.figure })
        };
        return panels.into_iter().map(frame).collect();
    }
    caption.retain(|sentence| !sentence.starts_with("Moves:"));
    if request.view == View::Analysis && panels.len() > 1 {
        caption.push("These are the fewest moves into a dead end.".to_owned());
    }
    caption.extend(is_cut_short.then(|| {
        format!("Only the first {} are drawn.", counted(panels.len() as u128 - 1, "event"))
    }));
    vec![svg::sheet(&title, &caption, &panels)]
}

fn caption(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Unread(error) if error.is_over_budget() => {
            "Stopped: the level does not fit in memory.".to_owned()
        }
        Obstacle::Stopped(_) => "Stopped before the first move.".to_owned(),
        Obstacle::Unread(error) => format!("Invalid: {}.", error.cause()),
        Obstacle::BadMoves(error) => format!("Not drawn: {error}."),
        Obstacle::Unsupported(why) => format!("Not drawn: {why}."),
    }
}
