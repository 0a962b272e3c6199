//! Who the player is up against, and what a seed deals.

use serde::Deserialize;

use super::{B321, B334, Error, Fleet, Player, Preset, Referee, Rules, Setup};
use super::{Ship, Shooter, Strategy, Target};
use kletka_core::dice::Dice;
use kletka_search::Budget;

/// How well the computer shoots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// [`Strategy::Hunt`].
    Easy,
    /// [`Strategy::Density`].
    Medium,
    /// [`Strategy::Strongest`].
    #[default]
    Hard,
}

pub(super) enum Opponent {
    /// `adviser` gives the hints, at full strength whatever that of `player`.
    Computer {
        referee: Referee,
        player: Player,
        adviser: Player,
    },
    B334(Box<B334>),
    B321(B321),
}

impl Setup {
    /// The fleet that the opponent hides under a seed. That is text, since a B3-34 takes fractions.
    pub fn deal(&self, seed: &str, budget: &Budget) -> Result<Fleet, Error> {
        let rules = self.rules()?;
        match Opponent::calculator(self.preset, seed)? {
            Some(calculator) => Ok(calculator.fleet().clone()),
            None => Ok(Fleet::uniform(&rules, whole_seed(seed)?, budget)?),
        }
    }
}

/// A seed as the computer takes it, or why it is none.
pub fn whole_seed(seed: &str) -> Result<u64, Error> {
    let why = |_| Error::new(format!("{seed:?} is not a seed; give a whole number, such as 123"));
    seed.parse().map_err(why)
}

impl Opponent {
    /// The opponent with the seed's fleet, and another fleet for the player.
    pub(super) fn deal(
        setup: &Setup,
        strength: Strength,
        seed: &str,
        budget: &Budget,
    ) -> Result<(Self, Fleet), Error> {
        let rules = setup.rules()?;
        if let Some(calculator) = Self::calculator(setup.preset, seed)? {
            return Ok((calculator, scatter_singles(&rules, seed)));
        }
        let referee = Referee::new(setup.deal(seed, budget)?);
        let mut dice = Dice::new(whole_seed(seed)?);
        let yours = Fleet::uniform(&rules, dice.roll(), budget)?;
        let seed = dice.roll();
        let adviser = Player::new(&rules, Strategy::Strongest, seed);
        let player = match strength {
            Strength::Easy => Player::new(&rules, Strategy::Hunt, seed),
            Strength::Medium => Player::new(&rules, Strategy::Density, seed),
            Strength::Hard => adviser.clone().facing_any_way(),
        };
        Ok((Self::Computer { referee, player, adviser }, yours))
    }

    /// The calculator of a preset that has one.
    fn calculator(preset: Preset, seed: &str) -> Result<Option<Self>, Error> {
        let no_seed = |_| {
            Error::new(format!("{seed:?} is not a seed; give a whole number from 1, such as 123"))
        };
        Ok(match preset {
            Preset::B334 => Some(Self::B334(Box::new(B334::deal(seed)?))),
            Preset::B321 => Some(Self::B321(B321::deal(seed.parse().map_err(no_seed)?)?)),
            Preset::Classic | Preset::Russian => None,
        })
    }

    pub(super) fn shooter(&mut self) -> &mut dyn Shooter {
        match self {
            Self::Computer { player, .. } => player,
            Self::B334(machine) => machine.as_mut(),
            Self::B321(machine) => machine,
        }
    }

    pub(super) fn target(&mut self) -> &mut dyn Target {
        match self {
            Self::Computer { referee, .. } => referee,
            Self::B334(machine) => machine.as_mut(),
            Self::B321(machine) => machine,
        }
    }

    pub(super) fn fleet(&self) -> &Fleet {
        match self {
            Self::Computer { referee, .. } => referee.fleet(),
            Self::B334(machine) => machine.fleet(),
            Self::B321(machine) => machine.fleet(),
        }
    }
}

/// Single cells, uniformly at random. The calculator's own generator would not do: it would
/// deal a run of its cycle, which the calculator then sinks in one turn.
fn scatter_singles(rules: &Rules, seed: &str) -> Fleet {
    // A calculator's seed need not be a whole number, so it is its text that counts.
    let seed = seed.bytes().fold(0, |mixed, byte| Dice::new(mixed ^ u64::from(byte)).roll());
    let mut dice = Dice::new(seed);
    let mut free: Vec<_> = rules.cells().collect();
    let draw = |_| Ship::single(free.swap_remove(dice.below(free.len() as u64) as usize));
    let ships = rules.ships().iter().map(draw).collect();
    Fleet::new(rules, ships).expect("the ships of 1986 are single cells that may touch")
}
