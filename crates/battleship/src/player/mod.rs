//! The computer's players, from blind to the strongest.

mod density;
mod hunt;

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::strongest::Strongest;
use super::{Odds, Reply, Rules, Shooter};
use kletka_core::dice::Dice;
use kletka_core::grid::Cell;
use kletka_search::{Budget, Limit};

/// What the exact player may spend on a move.
const EXACT_WORK: u64 = 300_000_000;

/// Games share their first moves, which cost the most. Later positions seldom come twice.
const OPENING_SHOTS: usize = 12;

/// An opening takes up to 400 bytes, and all together may take a tenth as much as a count.
const MEMORY_PER_OPENING: usize = 4000;

/// How a [`Player`] chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Any untried cell.
    Random,
    /// At random on a lattice that every ship must cross, and then around a hit.
    Hunt,
    /// The cell that the most placements of single ships cover.
    Density,
    /// The cell that the most whole fleets cover; as `Density` while they are too many to count.
    Exact,
    /// The best play that kletka has for the rules.
    #[default]
    Strongest,
}

impl Strategy {
    /// Its name in requests and replies.
    pub fn name(self) -> &'static str {
        ["random", "hunt", "density", "exact", "strongest"][self as usize]
    }
}

/// A [`Shooter`] made of rules, a strategy and a seed. It has no way to see a fleet.
///
/// Its shot depends only on those three and the replies so far, never on the clock.
///
/// ```
/// use kletka_battleship::{Player, Reply, Rules, Shooter, Strategy};
///
/// let mut player = Player::new(&Rules::classic(), Strategy::Density, 1);
/// let first = player.aim();
/// player.learn(first, Reply::Miss);
/// assert_ne!(player.aim(), first);
/// player.undo();
/// assert_eq!(player.aim(), first);
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    shared: Arc<Shared>,
    seed: u64,
    /// How it sees the board: a bit each for mirroring the columns, mirroring the rows and exchanging them.
    view: u64,
    shots: Vec<(Cell, Reply)>,
}

/// What all the games of one player share.
#[derive(Debug)]
struct Shared {
    rules: Rules,
    method: Method,
    openings: Mutex<Openings>,
}

type Openings = HashMap<Vec<(Cell, Reply)>, Option<Cell>>;

#[derive(Debug)]
enum Method {
    Random,
    Hunt,
    Density,
    Exact,
    Strongest(Box<Strongest>),
}

impl Player {
    /// A player before its first shot. The seed decides among equally good cells.
    pub fn new(rules: &Rules, strategy: Strategy, seed: u64) -> Self {
        let method = match strategy {
            Strategy::Random => Method::Random,
            Strategy::Hunt => Method::Hunt,
            Strategy::Density => Method::Density,
            Strategy::Exact => Method::Exact,
            Strategy::Strongest => Method::Strongest(Box::new(Strongest::new(rules))),
        };
        let shared = Shared { rules: rules.clone(), method, openings: Mutex::default() };
        Self { shared: Arc::new(shared), seed, view: 0, shots: Vec::new() }
    }

    /// The same player at the start of another game. It plays as a [`new`](Self::new) one
    /// would, but shares the tables and openings that this one has worked out.
    #[must_use]
    pub fn new_game(&self, seed: u64) -> Self {
        Self { shared: Arc::clone(&self.shared), seed, view: 0, shots: Vec::new() }
    }

    /// The player as it would be if it saw the board turned or mirrored, in a way that its seed chooses.
    /// Every image of a fleet is as likely as the fleet, so it is just as strong, and less predictable.
    #[must_use]
    pub(crate) fn facing_any_way(self) -> Self {
        let is_square = self.shared.rules.width() == self.shared.rules.height();
        Self { view: Dice::new(self.seed).below(if is_square { 8 } else { 4 }), ..self }
    }

    /// Takes a cell to where the player sees it, or `back`.
    fn seen(&self, cell: Cell, back: bool) -> Cell {
        let (rules, has) = (&self.shared.rules, |bit: u64| self.view & bit != 0);
        let exchanged =
            |cell: Cell, now: bool| if has(4) && now { Cell::new(cell.y, cell.x) } else { cell };
        let mirrored = |at: u32, side: usize, bit| if has(bit) { side as u32 - 1 - at } else { at };
        let Cell { x, y } = exchanged(cell, back);
        exchanged(Cell::new(mirrored(x, rules.width(), 1), mirrored(y, rules.height(), 2)), !back)
    }

    /// The shots that it has learnt of, in order.
    pub fn shots(&self) -> &[(Cell, Reply)] {
        &self.shots
    }

    /// Forgets the last shot, and returns it.
    pub fn undo(&mut self) -> Option<(Cell, Reply)> {
        self.shots.pop()
    }

    /// The shot that [`aim`](Shooter::aim) gives, unless the budget's time or memory runs out
    /// first. A limit never changes the shot.
    pub fn aim_within(&self, budget: &Budget) -> Result<Cell, Limit> {
        if !budget.allows(0) {
            return Err(Limit::Cancelled);
        }
        let shots =
            Vec::from_iter(self.shots.iter().map(|&(shot, reply)| (self.seen(shot, false), reply)));
        let (shared, shots) = (&self.shared, shots.as_slice());
        let rules = &shared.rules;
        // Fresh dice for each move, so that an undone move comes again.
        let dice = &mut Dice::new(Dice::new(self.seed).roll() ^ shots.len() as u64);
        let densest = |dice| pick(&density::densest(rules, shots), dice);
        let exact = || {
            let odds = Odds::at_once_within(rules, shots, EXACT_WORK, budget)?;
            Ok(odds.and_then(|odds| odds.best_shot()))
        };
        let shot = match &shared.method {
            Method::Random => None,
            Method::Hunt => pick(&hunt::candidates(rules, shots), dice),
            Method::Density => densest(dice),
            Method::Exact => shared.recall(shots, budget, exact)?.or_else(|| densest(dice)),
            Method::Strongest(strongest) => shared
                .recall(shots, budget, || strongest.aim(shots, budget))?
                .or_else(|| densest(dice)),
        };
        // Replies that no fleet fits leave a method without a shot, and the game must go on.
        let shot = shot.or_else(|| pick(&untried(rules, shots), dice));
        Ok(self.seen(shot.expect("a cell is left to try"), true))
    }
}

impl Shooter for Player {
    fn aim(&mut self) -> Cell {
        self.aim_within(&Budget::default()).expect("there is no limit to reach")
    }

    /// A cell off the board is ignored.
    fn learn(&mut self, shot: Cell, reply: Reply) {
        if self.shared.rules.contains(shot) {
            self.shots.push((shot, reply));
        }
    }
}

impl Shared {
    /// The result of `think`, which must depend on nothing but the shots.
    fn recall(
        &self,
        shots: &[(Cell, Reply)],
        budget: &Budget,
        think: impl FnOnce() -> Result<Option<Cell>, Limit>,
    ) -> Result<Option<Cell>, Limit> {
        if shots.len() > OPENING_SHOTS {
            return think();
        }
        let openings = || self.openings.lock().expect("no one panics with the lock");
        if let Some(&shot) = openings().get(shots) {
            return Ok(shot);
        }
        let shot = think()?;
        let mut openings = openings();
        if openings.len() < budget.memory() / MEMORY_PER_OPENING {
            openings.insert(shots.to_vec(), shot);
        }
        Ok(shot)
    }
}

fn untried(rules: &Rules, shots: &[(Cell, Reply)]) -> Vec<Cell> {
    rules.cells().filter(|&cell| shots.iter().all(|&(shot, _)| shot != cell)).collect()
}

fn pick(cells: &[Cell], dice: &mut Dice) -> Option<Cell> {
    (!cells.is_empty()).then(|| cells[dice.below(cells.len() as u64) as usize])
}
