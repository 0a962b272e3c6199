//! Play, through the same session as in the terminal. The page sends all its orders, so it loses
//! nothing if the server does. A game that is kept has only the new ones played.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use kletka_core::design::{Move, Outlook, Refused, Session};
use kletka_search::Budget;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::Subject;
use super::scene::Scene;
use crate::{Error, Level, Registry};

const MOST_MOVES: usize = 10_000;
/// With the ticks of a clock.
const MOST_ORDERS: usize = 500_000;
const MOST_GAMES: usize = 4;

/// Short enough for the next key to feel instant.
const GLANCE: Duration = Duration::from_millis(120);
/// For a game with a clock, or one in which the last glance showed nothing.
const BLINK: Duration = Duration::from_millis(8);

const TICK: char = 't';
const UNDO: char = 'z';
const RESTART: char = 'r';

/// A level, and all that has been done in it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayRequest {
    #[serde(flatten)]
    subject: Subject,
    /// Moves by their capital letters, among [`TICK`], [`UNDO`] and [`RESTART`].
    orders: String,
    /// Whether the search from the last position may take all the request's time, for a hint.
    #[serde(default)]
    patient: bool,
}

/// Where play has got to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Position {
    scene: Scene,
    /// Those that still count.
    orders: String,
    cost: u64,
    par: Option<u64>,
    outlook: &'static str,
    hint: Option<char>,
    /// How many would leave a dead end.
    undos: Option<usize>,
    unsearchable: Option<String>,
    messages: Vec<String>,
    /// Why the last order was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    illegal: Option<String>,
    /// The letters of the moves.
    keys: String,
    /// The letter and name of each move that is the puzzle's own.
    own_moves: Vec<(char, String)>,
    /// In seconds.
    tick: Option<f64>,
}

/// The games that were last played.
#[derive(Default)]
pub struct Games(Mutex<Vec<Game>>);

impl Games {
    /// Plays those of the orders that have not been played yet.
    ///
    /// # Errors
    ///
    /// If there is no such level, or there are too many orders to play in time.
    pub fn play(
        &self,
        registry: &Registry,
        request: PlayRequest,
        budget: &Budget,
    ) -> Result<Position, Error> {
        let (PlayRequest { subject, orders, patient }, began) = (request, Instant::now());
        let too_long = || {
            Error::new(format!(
                "a game here has at most {MOST_MOVES} moves and {MOST_ORDERS} ticks; restart it"
            ))
        };
        let time_left = || {
            let left = budget.less(began.elapsed(), 0).ok().filter(|left| left.allows(0));
            left.ok_or_else(|| {
                Error::new("these moves take too long to play again; restart the level")
            })
        };
        let games = || self.0.lock().expect("no one panics with the lock");
        let leads_here =
            |game: &mut Game| game.subject == subject && orders.starts_with(&game.orders);
        let kept = games().extract_if(.., leads_here).next();
        let mut game = kept.map_or_else(|| Game::new(registry, subject, budget), Ok)?;
        let (mut outcome, was_unknown) = (Ok(()), *game.session.outlook() == Outlook::Unknown);
        for order in orders[game.orders.len()..].chars() {
            time_left()?;
            outcome = game.obey(order);
            if game.session.moves() > MOST_MOVES || game.orders.len() > MOST_ORDERS {
                return Err(too_long());
            }
        }
        let is_hurried = was_unknown || game.session.tick_interval().is_some();
        let glance = budget.clone().timeout(if is_hurried { BLINK } else { GLANCE });
        game.session.look_ahead(&if patient { time_left()? } else { glance.clone() });
        let mut position = position(&game.session, &*game.level, game.orders.clone());
        match outcome {
            Err(Refused { messages, .. }) if !messages.is_empty() => position.messages = messages,
            Err(Refused { reason, .. }) => position.illegal = Some(reason),
            Ok(()) => {}
        }
        position.undos = game.session.look_back(&glance);
        let mut games = games();
        games.insert(0, game);
        games.truncate(MOST_GAMES);
        Ok(position)
    }
}

/// A session, and the orders that still count in it.
struct Game {
    subject: Subject,
    level: Arc<dyn Level>,
    session: Session,
    /// What was refused or undone is left out.
    orders: String,
    /// For each move, where it stands among them. The ticks after it are part of it.
    moves: Vec<usize>,
}

impl Game {
    fn new(registry: &Registry, subject: Subject, budget: &Budget) -> Result<Self, Error> {
        let outline = subject.outline(registry)?;
        let (placed, level) = subject.legal(&outline, |level| level.size())?;
        let mut session = Arc::clone(level).session(placed.entry.par)?;
        session.look_ahead(&budget.clone().timeout(GLANCE));
        Ok(Self {
            level: Arc::clone(level),
            subject,
            session,
            orders: String::new(),
            moves: Vec::new(),
        })
    }

    fn obey(&mut self, order: char) -> Result<(), Refused> {
        match order {
            UNDO => drop(self.session.undo()),
            TICK => self.session.tick()?,
            RESTART => self.session.restart(),
            letter => {
                let step = self.level.moves().iter().find(|step| step.letter() == letter);
                self.session.play(*step.ok_or("the puzzle has no such move".to_owned())?)?;
            }
        }
        match order {
            UNDO => self.orders.truncate(self.moves.pop().unwrap_or(self.orders.len())),
            RESTART if self.session.moves() == 0 => (self.orders, self.moves) = Default::default(),
            _ => {
                self.moves.extend((order != TICK).then_some(self.orders.len()));
                self.orders.push(order);
            }
        }
        Ok(())
    }
}

fn position(session: &Session, level: &dyn Level, orders: String) -> Position {
    let outlook = match session.outlook() {
        Outlook::Won => "won",
        Outlook::Winnable => "winnable",
        Outlook::DeadEnd if session.is_unsolvable() => "unsolvable",
        Outlook::DeadEnd => "dead end",
        Outlook::Lost(_) => "lost",
        Outlook::Unknown => "unknown",
    };
    let tick = session.tick_interval();
    let has = |step: &&Move| {
        **step != Move::Wait || tick.is_some() || !level.moves().contains(&Move::Action)
    };
    let own = level.moves().iter().filter(|step| matches!(step, Move::Own(_)));
    Position {
        scene: session.view(level.size()).0.into(),
        orders,
        cost: session.cost() as u64,
        par: session.par().map(|par| par as u64),
        outlook,
        hint: session.hint().map(|(step, _)| step.letter()),
        undos: None,
        unsearchable: level.unsearchable(),
        messages: session.messages().to_vec(),
        illegal: None,
        keys: level.moves().iter().filter(has).map(|step| step.letter()).collect(),
        own_moves: own.map(|&step| (step.letter(), level.move_in_words(step))).collect(),
        tick: tick.map(|tick| tick.as_secs_f64()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    const GAME: &str = "OBJECTS\n\nBackground .\nwhite\n\nPlayer P\nblue\n\nCrate *\nred\n\n\
        Target O\ngreen\n\nLEGEND\n\nSOUNDS\n\nCOLLISIONLAYERS\n\nBackground\nTarget\nPlayer, Crate\n\n\
        RULES\n\n[ > Player | Crate ] -> [ > Player | > Crate ]\n\n\
        WINCONDITIONS\n\nall Target on Crate\n\nLEVELS\n\n.....\n.P*.O\n.....\n";

    fn after(text: &str, orders: &str) -> Value {
        after_in(&Games::default(), text, orders)
    }

    fn after_in(games: &Games, text: &str, orders: &str) -> Value {
        let request =
            json!({ "puzzle": "puzzlescript", "text": text, "level": 0, "orders": orders });
        let request = serde_json::from_value(request).unwrap();
        json!(games.play(&Registry::builtin(), request, &Budget::default()).unwrap())
    }

    #[test]
    fn a_dead_end_after_a_detour_is_left_by_the_fewest_undos() {
        let level = Arc::new(kletka_puzzlescript::GameFile::compile(GAME).levels().remove(0));
        let mut session = level.session(None).unwrap();
        "LRLRDRUL"
            .parse::<kletka_core::design::Route>()
            .unwrap()
            .moves()
            .for_each(|step| session.play(step).unwrap());
        session.look_ahead(&Budget::default());
        assert_eq!(session.look_back(&Budget::default()), Some(2));
    }

    #[test]
    fn a_game_that_is_kept_plays_as_one_that_is_begun_again() {
        let (rng, games, mut orders) =
            (&mut fastrand::Rng::with_seed(1), Games::default(), String::new());
        let game = GAME.replace("> Crate ]", "> Crate ] checkpoint");
        for _ in 0..80 {
            orders.push(rng.choice("UDLRUDLRzr".chars().collect::<Vec<_>>()).unwrap());
            let (kept, fresh) = (after_in(&games, &game, &orders), after(&game, &orders));
            assert!(
                ["scene", "orders", "cost", "illegal"].iter().all(|&it| kept[it] == fresh[it]),
                "{orders}"
            );
            orders = kept["orders"].as_str().unwrap().to_owned();
        }
    }

    #[test]
    fn what_is_undone_or_restarted_is_forgotten() {
        assert_eq!(after(GAME, "LUzR")["orders"], "LR");
        assert_eq!(after(GAME, "LUrzD")["orders"], "D");
    }

    #[test]
    fn restart_goes_to_the_checkpoint() {
        let game = GAME.replace("> Crate ]", "> Crate ] checkpoint");
        let restarted = after(&game, "RUr");
        assert_eq!(restarted["scene"], after(&game, "R")["scene"]);
        assert_eq!(restarted["orders"], "RUr");
    }

    #[test]
    fn a_tick_costs_nothing_and_is_undone_with_the_move_before_it() {
        let game = format!("realtime_interval 0.1\n\n{GAME}")
            .replace("RULES\n", "RULES\nright [ stationary Crate ] -> [ > Crate ]\n");
        assert_eq!(after(&game, "tU")["cost"], 1);
        assert_eq!(after(&game, "tUtz")["orders"], "t");
    }
}
