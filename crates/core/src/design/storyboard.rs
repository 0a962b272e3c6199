//! A route as a row of panels, one for each event.

use kletka_search::{Budget, Limit, Meter};

use super::walking::is_walking;
use super::{Move, Puzzle, Route, refusal};
use crate::scene::svg::{Card, Figure, MOST_CARDS, MOST_SHEET_CELLS};

/// The panels of a route.
pub struct Storyboard {
    /// The start, and then the board after each event, with the way to it. Any walking after the last
    /// event has a panel too.
    pub panels: Vec<Card>,
    /// Whether more follow than a picture holds.
    pub is_cut_short: bool,
}

/// Draws a route as far as it is legal.
///
/// # Errors
///
/// With the limit that came first.
pub fn storyboard<P: Puzzle>(
    level: &P,
    route: &Route,
    budget: &Budget,
) -> Result<Storyboard, Limit> {
    const MOST_WALKED: usize = 1 << 16;
    let (meter, mut at) = (&mut Meter::new(budget)?, level.start());
    let most = MOST_CARDS.min(MOST_SHEET_CELLS / (level.size().0 * level.size().1).max(1)).max(2);
    let panel = |title: String, at: &P::Position, stops: Vec<_>, made: usize, steps: &[Move]| {
        let mut scene = level.live_scene(at);
        scene.moves_before = made - steps.len();
        let caption = Vec::from_iter((!steps.is_empty()).then(|| in_words(made, steps)));
        (scene.routes, scene.is_under_way) =
            (vec![stops.into_iter().map_while(|it| it).collect()], true);
        Card { title, caption, figure: Some(Figure::new(scene)) }
    };
    let mut panels = vec![panel("Start".to_owned(), &at, Vec::new(), 0, &[])];
    let (mut moves, mut made) = (route.moves().peekable(), 0);
    let (mut stops, mut steps) = (vec![level.cell(&at)], Vec::new());
    while panels.len() < most
        && steps.len() < MOST_WALKED
        && let Some(step) = moves.next()
    {
        let played = refusal::<P>(level.is_won(&at) && !level.plays_on_after_win(), step)
            .is_none()
            .then(|| level.play(&at, step).ok());
        let Some((next, _)) = played.flatten() else {
            panels.extend(
                (!steps.is_empty()).then(|| panel("Walking".to_owned(), &at, stops, made, &steps)),
            );
            return Ok(Storyboard { panels, is_cut_short: false });
        };
        let is_event = !is_walking(level, &at, &next, meter)?;
        stops.push(level.cell(&next));
        steps.push(step);
        (at, made) = (next, made + 1);
        if is_event || moves.peek().is_none() {
            let title = match is_event {
                true if level.is_won(&at) => format!("Event {}: won", panels.len()),
                true => format!("Event {}", panels.len()),
                false => "Walking".to_owned(),
            };
            let way = std::mem::replace(&mut stops, vec![level.cell(&at)]);
            panels.push(panel(title, &at, way, made, &std::mem::take(&mut steps)));
        }
    }
    Ok(Storyboard { panels, is_cut_short: moves.peek().is_some() })
}

/// The last of so many moves.
fn in_words(made: usize, steps: &[Move]) -> String {
    const MOST_SPELLED: usize = 20;
    let spelled = Vec::from_iter(
        steps.iter().rev().take(MOST_SPELLED).rev().map(|it| it.letter().to_string()),
    )
    .join(" ");
    match steps.len() {
        1 => format!("Move {made}: {spelled}"),
        count => format!(
            "Moves {}–{made}: {}{spelled}",
            made + 1 - count,
            if count > MOST_SPELLED { "… " } else { "" }
        ),
    }
}
