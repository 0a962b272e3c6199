//! A level in play, for any front end: moves, undo, hints, and whether it can still be won.

mod position;

use std::sync::Arc;
use std::time::Duration;

use kletka_search::{Budget, Verdict};
pub use position::Refused;
use position::{InLevel, Position};
use web_time::Instant;

use super::{Move, Puzzle};
use crate::scene::{Scene, Screen, Window};

/// The most cells that a level in play may have, since each turn makes a scene of all of them.
const MAX_CELLS: usize = 2048 * 2048;

/// What is known of the position in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// Play has ended in a win.
    Won,
    /// A way to win is known.
    Winnable,
    /// Play can go on, but never to a win.
    DeadEnd,
    /// Play is over, for the reason in this clause.
    Lost(String),
    /// No search from here has finished.
    Unknown,
}

struct Turn {
    position: Box<dyn Position>,
    /// Of all the moves so far, with any opening cost.
    cost: u128,
    outlook: Outlook,
    /// If it is winnable: a cheapest solution from this or an earlier turn, and how much of it
    /// has been played.
    plan: Option<(Arc<[Move]>, usize)>,
}

/// A level and the moves made in it. Only [`look_ahead`](Self::look_ahead) searches, so a front end
/// decides when to wait and for how long.
pub struct Session {
    /// The start, and then one for each move.
    turns: Vec<Turn>,
    par: Option<u128>,
    opening_cost: Option<u32>,
    tick: Option<Duration>,
    screen: Option<Screen>,
    rewinds: bool,
}

impl Session {
    /// Begins a level that claims this par.
    ///
    /// # Errors
    ///
    /// With a clause that says why it cannot be played.
    pub fn new<P: Puzzle>(level: Arc<P>, par: Option<u64>) -> Result<Self, String> {
        let (width, height) = level.size();
        if width.saturating_mul(height) > MAX_CELLS {
            return Err("it is too large to play, with more cells than 2048×2048".to_owned());
        }
        let (par, opening_cost, tick) = (par.map(u128::from), level.opening_cost(), level.tick());
        let mut session = Self {
            turns: Vec::new(),
            par,
            opening_cost,
            tick,
            screen: level.screen(),
            rewinds: P::REWINDS,
        };
        session.begin(Box::new(InLevel(Arc::clone(&level), level.start_live())));
        let unready = |_| "its opening takes more time or memory than is allowed".to_owned();
        level.prepare(&Budget::default()).map(|()| session).map_err(unready)
    }

    fn begin(&mut self, start: Box<dyn Position>) {
        self.turns.clear();
        self.arrive(start, self.opening_cost.map_or(0, u128::from), Outlook::Unknown, None);
    }

    fn turn(&self) -> &Turn {
        self.turns.last().expect("the start is never undone")
    }

    fn arrive(
        &mut self,
        position: Box<dyn Position>,
        cost: u128,
        inherited: Outlook,
        plan: Option<(Arc<[Move]>, usize)>,
    ) {
        let outlook = position.ending().unwrap_or(inherited);
        self.turns.push(Turn { position, cost, outlook, plan });
    }

    /// Makes a move, unless it is illegal.
    pub fn play(&mut self, step: Move) -> Result<(), Refused> {
        let turn = self.turn();
        if let Outlook::Lost(_) = turn.outlook {
            return Err("the level was already lost".to_owned().into());
        }
        let (position, paid) = turn.position.play(step)?;
        // The rest of a cheapest solution is one too, and no move leads out of a dead end.
        let (outlook, plan) = match &turn.plan {
            Some((moves, made)) if moves.get(*made) == Some(&step) => {
                (Outlook::Winnable, Some((Arc::clone(moves), made + 1)))
            }
            _ if turn.outlook == Outlook::DeadEnd && !self.rewinds => (Outlook::DeadEnd, None),
            _ => (Outlook::Unknown, None),
        };
        self.arrive(position, turn.cost + u128::from(paid), outlook, plan);
        Ok(())
    }

    /// Takes a move back. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.moves() > 0 && self.turns.pop().is_some()
    }

    /// Goes back to the start or, as one more move, to the game's checkpoint.
    pub fn restart(&mut self) {
        match self.turn().position.checkpoint() {
            Some(position) => self.arrive(position, self.cost() + 1, Outlook::Unknown, None),
            // Time has passed in the first turn too.
            None if self.tick.is_some() => self.begin(self.turn().position.start()),
            None => self.turns.truncate(1),
        }
    }

    /// Lets a real-time game's clock tick. That is no move: it is undone with the move before it.
    pub fn tick(&mut self) -> Result<(), Refused> {
        let cost = self.cost();
        self.play(Move::Wait)?;
        let before = self.moves() - 1;
        self.turns.swap_remove(before);
        self.turns[before].cost = cost;
        Ok(())
    }

    /// What the game says to the player here.
    pub fn messages(&self) -> &[String] {
        self.turn().position.messages()
    }

    /// Searches from the position in play, if its outlook is unknown.
    pub fn look_ahead(&mut self, budget: &Budget) {
        self.search_turn(self.moves(), budget);
    }

    /// From a dead end or a loss, searches back through the earlier positions for one that can be won.
    /// Returns how many moves to undo to be there, if the budget is enough to tell.
    pub fn look_back(&mut self, budget: &Budget) -> Option<usize> {
        let (began, mut at) = (Instant::now(), self.moves());
        while matches!(self.turns[at].outlook, Outlook::DeadEnd | Outlook::Lost(_)) {
            at = at.checked_sub(1)?;
            self.search_turn(at, &budget.less(began.elapsed(), 0).ok()?);
        }
        (at < self.moves() && self.turns[at].outlook == Outlook::Winnable)
            .then(|| self.moves() - at)
    }

    fn search_turn(&mut self, number: usize, budget: &Budget) {
        let (turn, is_start) = (&mut self.turns[number], number == 0);
        if turn.outlook != Outlook::Unknown {
            return;
        }
        match turn.position.search(budget) {
            Verdict::Solved { moves, .. } => {
                (turn.outlook, turn.plan) = (Outlook::Winnable, Some((moves.moves().collect(), 0)));
                if is_start {
                    self.par = Some(turn.position.cost_from_start(&moves));
                }
            }
            Verdict::Unsolvable => {
                turn.outlook = Outlook::DeadEnd;
                self.par = self.par.filter(|_| !is_start);
            }
            Verdict::Stopped { .. } => {}
        }
    }

    /// Whether it is known that even the start cannot be won.
    pub fn is_unsolvable(&self) -> bool {
        self.turns[0].outlook == Outlook::DeadEnd
    }

    /// What is known of the position.
    pub fn outlook(&self) -> &Outlook {
        &self.turn().outlook
    }

    /// The first move of a cheapest way to win from here, and how many moves that way has.
    pub fn hint(&self) -> Option<(Move, usize)> {
        let (moves, made) = self.turn().plan.as_ref()?;
        Some((*moves.get(*made)?, moves.len() - made))
    }

    /// How many moves to undo to be in a position that is known to be winnable.
    pub fn undos_to_winnable(&self) -> Option<usize> {
        self.turns.iter().rev().position(|turn| turn.outlook == Outlook::Winnable)
    }

    /// In a real-time game, the time from one [`tick`](Self::tick) to the next.
    pub fn tick_interval(&self) -> Option<Duration> {
        self.tick
    }

    /// Whether the cost is something other than the number of moves.
    pub fn has_costs(&self) -> bool {
        self.opening_cost.is_some()
    }

    /// How many moves have been made and not undone.
    pub fn moves(&self) -> usize {
        self.turns.len() - 1
    }

    /// What those moves have cost.
    pub fn cost(&self) -> u128 {
        self.turn().cost
    }

    /// The least cost of a win, once a search has found it, and until then what the level claims.
    pub fn par(&self) -> Option<u128> {
        self.par
    }

    /// As many columns and rows of the position as there is room for, around the player.
    pub fn view(&self, room: (usize, usize)) -> (Scene, Window) {
        let (scene, focus) = self.turn().position.scene();
        let window = Window::on_screen(self.screen, focus.unwrap_or_default(), room, &scene);
        (window.crop(scene), window)
    }
}
