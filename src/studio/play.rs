//! Play. The page sends all its moves, and they go through the same session as in the terminal.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::document::{Editable, Subject, for_kind};
use super::drawing;
use crate::design::{Move, Outlook, Route, Session};
use crate::search::Budget;

const MOST_MOVES: u128 = 10_000;

/// Short enough for the next key to feel instant.
const PONDER_TIME: Duration = Duration::from_millis(120);

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    subject: Subject,
    moves: String,
}

pub(super) fn answer(request: Request, budget: &Budget) -> Result<Value, String> {
    for_kind!(request.subject.puzzle, play(&request, budget))
}

fn play<P: Editable>(
    Request { subject, moves }: &Request,
    budget: &Budget,
) -> Result<Value, String> {
    let route = moves.parse::<Route>().map_err(|error| error.to_string())?;
    if route.len() > MOST_MOVES {
        return Err(format!("a game here has at most {MOST_MOVES} moves; restart it"));
    }
    let mut outline = P::outline(&subject.text);
    outline.leaf(subject.level)?.level()?;
    let entry = outline.leaves.swap_remove(subject.level).entry;
    let mut session =
        Session::new(Arc::new(entry.level.map_err(|error| error.to_string())?), entry.par)?;
    let (began, ponder) = (Instant::now(), budget.clone().timeout(PONDER_TIME));
    session.ponder(&ponder);
    let (mut legal, mut illegal) = (String::new(), None);
    for step in route.moves() {
        if !budget.less(began.elapsed(), 0).is_ok_and(|left| left.allows(0)) {
            return Err("these moves take too long to play again; restart the level".to_owned());
        }
        illegal = session.play(step).err();
        legal.extend(illegal.is_none().then(|| step.letter()));
    }
    session.ponder(&ponder);
    let outlook = match session.outlook() {
        Outlook::Won => "won",
        Outlook::Winnable => "winnable",
        Outlook::DeadEnd => "dead end",
        Outlook::Lost(_) => "lost",
        Outlook::Unknown => "unknown",
    };
    let tick = session.level().tick();
    let has =
        |step: &&Move| **step != Move::Wait || tick.is_some() || !P::MOVES.contains(&Move::Action);
    Ok(json!({
        "scene": drawing::scene(&session.view(session.level().size()).0),
        "moves": legal,
        "illegal": illegal,
        "cost": session.cost() as u64,
        "par": session.par().map(|par| par as u64),
        "outlook": outlook,
        "hint": session.hint().map(|(step, _)| step.letter()),
        "undos": session.undos_to_winnable(),
        "messages": session.messages(),
        "keys": String::from_iter(P::MOVES.iter().filter(has).map(|step| step.letter())),
        "tick": tick.map(|tick| tick.as_secs_f64()),
    }))
}
