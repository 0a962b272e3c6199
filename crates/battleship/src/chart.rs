//! What the shots at one board have shown.

use super::odds::move_budget;
use super::{Error, Odds, OddsError, Reply, Rules, Ship};
use kletka_core::grid::Cell;

/// What the search for a fleet may cost between two moves of a game.
const CHECK_WORK: u64 = 100_000_000;

/// The shots at one board and their replies, in order. It knows when a fleet is sunk without
/// seeing it, so it serves as well for a fleet kept on paper or inside a calculator.
#[derive(Clone, Debug)]
pub struct Chart {
    rules: Rules,
    shots: Vec<(Cell, Reply)>,
}

impl Chart {
    /// A board that has not been shot at.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), shots: Vec::new() }
    }

    /// The rules of the board.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shots, in order.
    pub fn shots(&self) -> &[(Cell, Reply)] {
        &self.shots
    }

    /// The reply that a cell has had.
    pub fn reply_at(&self, cell: Cell) -> Option<Reply> {
        self.shots.iter().find(|(shot, _)| *shot == cell).map(|&(_, reply)| reply)
    }

    /// The ships' cells that are still to be hit.
    pub fn cells_afloat(&self) -> usize {
        let misses = self.count(Reply::Miss);
        self.rules.ships().iter().sum::<usize>() - (self.shots.len() - misses)
    }

    fn count(&self, wanted: Reply) -> usize {
        self.shots.iter().filter(|(_, reply)| *reply == wanted).count()
    }

    pub(super) fn check_untried(&self, shot: Cell) -> Result<(), Error> {
        if !self.rules.contains(shot) {
            return Err(Error::new(format!("{shot} is off the board")));
        }
        if self.reply_at(shot).is_some() {
            let name = self.rules.notation().name(shot);
            return Err(Error::new(format!("{name} has been shot at already")));
        }
        Ok(())
    }

    /// Adds a shot, unless mere counting shows its reply to be false. That catches less than a
    /// search for a fleet would, but is enough to make every game end.
    pub fn record(&mut self, shot: Cell, reply: Reply) -> Result<(), Error> {
        self.check_untried(shot)?;
        if let Some(objection) = self.objection(reply) {
            return Err(Error::new(format!("it cannot be `{reply}`: {objection}")));
        }
        self.shots.push((shot, reply));
        Ok(())
    }

    /// As [`record`](Self::record), for a reply from outside: it must also leave some fleet.
    pub fn record_checked(&mut self, shot: Cell, reply: Reply) -> Result<(), Error> {
        self.record(shot, reply)?;
        if self.is_impossible() {
            self.undo();
            return Err(Error::new(format!(
                "it cannot be `{reply}`: no fleet fits that and the replies before it"
            )));
        }
        Ok(())
    }

    /// Whether a short search proves that no fleet fits.
    pub fn is_impossible(&self) -> bool {
        let outcome = Odds::check(&self.rules, &self.shots, &move_budget(CHECK_WORK));
        matches!(outcome, Err(OddsError::Impossible { .. }))
    }

    pub(crate) fn undo(&mut self) {
        self.shots.pop();
    }

    /// The lengths of the ships that have not been announced as sunk, longest first.
    pub fn ships_afloat(&self) -> Vec<usize> {
        let classes = self.rules.ships().chunk_by(|a, b| a == b);
        classes.flat_map(|class| &class[self.count(Reply::Sunk(class[0]))..]).copied().collect()
    }

    /// The sunk ships whose places the replies alone settle. Where ships may touch, a sinking can
    /// leave open which of the hits were that ship's.
    pub fn located_ships(&self) -> Vec<Ship> {
        let mut located: Vec<Ship> = Vec::new();
        loop {
            let next = self.shots.iter().enumerate().find_map(|(number, &(last, reply))| {
                let is_taken = |cell| located.iter().any(|ship| ship.covers(cell));
                let length = match reply {
                    _ if is_taken(last) => return None,
                    Reply::Sunk(length) => length as u32,
                    Reply::Hit if !self.rules.announces_sinking() => 1,
                    _ => return None,
                };
                let was_hit = |cell| {
                    cell == last
                        || !is_taken(cell) && self.shots[..number].contains(&(cell, Reply::Hit))
                };
                let placed = |(back, (dx, dy)): (u32, (u32, u32))| {
                    let first =
                        Cell::new(last.x.checked_sub(back * dx)?, last.y.checked_sub(back * dy)?);
                    Ship::between(
                        first,
                        Cell::new(first.x + (length - 1) * dx, first.y + (length - 1) * dy),
                    )
                };
                let places = (0..length)
                    .flat_map(|back| [(back, (1, 0)), (back, (0, 1))])
                    .filter_map(placed);
                let mut places = places.filter(|ship| ship.cells().all(was_hit));
                places.next().filter(|&ship| places.all(|other| other == ship))
            });
            let Some(ship) = next else { return located };
            located.push(ship);
        }
    }

    /// The replies to the next shot that mere counting has nothing against.
    pub fn possible_replies(&self) -> impl Iterator<Item = Reply> {
        let mut lengths = self.ships_afloat();
        lengths.dedup();
        let sinkings = lengths.into_iter().map(Reply::Sunk);
        let replies = [Reply::Miss, Reply::Hit].into_iter().chain(sinkings);
        replies.filter(|&reply| self.objection(reply).is_none())
    }

    /// What mere counting has against this reply to a shot at an untried cell.
    pub(crate) fn objection(&self, reply: Reply) -> Option<&'static str> {
        let ships = self.rules.ships();
        let untried = self.rules.width() * self.rules.height() - self.shots.len();
        let announced = self.rules.announces_sinking();
        let hits = self.count(Reply::Hit);
        // A ship of N cells takes N - 1 hits and a sinking.
        let hits_on_sunk_ships = self.shots.iter().map(|(_, reply)| match reply {
            Reply::Sunk(length) => length - 1,
            _ => 0,
        });
        match reply {
            _ if self.cells_afloat() == 0 => Some("the fleet is sunk"),
            Reply::Miss if untried <= self.cells_afloat() => {
                Some("every cell that is left must hold a ship")
            }
            Reply::Hit if announced && hits + ships.len() == ships.iter().sum::<usize>() => {
                Some("any hit now sinks a ship")
            }
            Reply::Sunk(_) if !announced => Some("these rules have only miss and hit"),
            Reply::Sunk(length)
                if self.count(reply) == ships.iter().filter(|&&ship| ship == length).count() =>
            {
                Some("no ship of that length is afloat")
            }
            Reply::Sunk(length) if hits_on_sunk_ships.sum::<usize>() + length - 1 > hits => {
                Some("there have been too few hits for that")
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sunk_ship_is_located_once_no_other_hits_could_be_its_own() {
        let mut chart = Chart::new(&Rules::classic());
        for (x, reply) in [(0, Reply::Hit), (2, Reply::Hit), (1, Reply::Sunk(2))] {
            chart.record(Cell::new(x, 0), reply).unwrap();
        }
        assert_eq!(chart.located_ships(), []);
        chart.record(Cell::new(2, 1), Reply::Hit).unwrap();
        chart.record(Cell::new(2, 2), Reply::Sunk(3)).unwrap();
        let ends = Vec::from_iter(chart.located_ships().iter().map(|ship| ship.ends()));
        assert_eq!(ends, [[Cell::new(2, 0), Cell::new(2, 2)], [Cell::new(0, 0), Cell::new(1, 0)]]);
    }
}
