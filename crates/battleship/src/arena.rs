//! Many games against uniform fleets, and what they show.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::{Error, Fleet, OddsError, Player, Referee, Rules, Shooter, Target};
use kletka_core::dice::Dice;
use kletka_core::ordering::sort_by_key;
use kletka_search::{Budget, Limit};

/// A seeded series of fleets. Every player meets the same ones, on any number of threads.
///
/// ```
/// use kletka_battleship::{Arena, Player, Rules, Strategy};
///
/// let rules = Rules::classic();
/// let arena = Arena::new(&rules, 50, 1);
/// let score = |strategy| arena.score(|seed| Player::new(&rules, strategy, seed));
/// assert!(score(Strategy::Density)?.mean() < score(Strategy::Random)?.mean());
/// # Ok::<(), kletka_battleship::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    rules: Rules,
    games: u64,
    seed: u64,
    threads: usize,
    budget: Budget,
}

/// One game of an [`Arena`].
#[derive(Clone, Debug)]
pub struct ArenaGame {
    /// Counted from 1.
    pub number: u64,
    /// The fleet to sink.
    pub fleet: Fleet,
    /// A seed for the shooter, other than the one that dealt the fleet.
    pub seed: u64,
}

impl Arena {
    /// An arena that uses all cores.
    pub fn new(rules: &Rules, games: u64, seed: u64) -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Self { rules: rules.clone(), games, seed, threads, budget: Budget::default() }
    }

    /// Plays at most this many games at once.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Limits the dealing of each fleet.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Plays every game with a shooter that `new_shooter` makes from that game's seed.
    ///
    /// # Errors
    ///
    /// If a fleet cannot be dealt, or a shooter fires off the board or at a cell again.
    pub fn score<S: Shooter>(&self, new_shooter: impl Fn(u64) -> S + Sync) -> Result<Score, Error> {
        self.score_with(|game| game.play(new_shooter(game.seed)))
    }

    /// Has `play` play every game and say how many shots it took.
    ///
    /// # Errors
    ///
    /// That of the earliest game that could not be dealt or played. No game starts after it.
    pub fn score_with<E: From<OddsError> + Send>(
        &self,
        play: impl Fn(ArenaGame) -> Result<usize, E> + Sync,
    ) -> Result<Score, E> {
        let next = AtomicU64::new(0);
        let take_games = || {
            let mut score = Score::default();
            let claim = |game| (game < self.games).then(|| game + 1);
            while let Ok(game) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) {
                match self.deal(game).map_err(E::from).and_then(&play) {
                    Ok(shots) => score.add(shots, 1),
                    Err(error) => {
                        next.store(self.games, Ordering::Relaxed);
                        return Err((game, error));
                    }
                }
            }
            Ok(score)
        };
        let mut parts: Vec<_> = thread::scope(|scope| {
            // If the system refuses a thread, the others play its games.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_games).ok();
            let others: Vec<_> =
                (1..self.games.min(self.threads as u64)).map_while(spawn).collect();
            let own = take_games();
            let others = others.into_iter().map(|other| other.join().expect("a game panicked"));
            others.chain([own]).collect()
        });
        sort_by_key(&mut parts, |part| part.as_ref().err().map(|&(game, _)| game));
        let mut total = Score::default();
        for part in parts {
            let part = part.map_err(|(_, error)| error)?;
            part.histogram().for_each(|(shots, games)| total.add(shots, games));
        }
        Ok(total)
    }

    fn deal(&self, game: u64) -> Result<ArenaGame, OddsError> {
        // The seed is mixed first, so that neighbouring seeds share no games.
        let mut dice = Dice::new(Dice::new(self.seed).roll() ^ game);
        let fleet = Fleet::uniform(&self.rules, dice.roll(), &self.budget)?;
        Ok(ArenaGame { number: game + 1, fleet, seed: dice.roll() })
    }
}

impl ArenaGame {
    /// The shots that a shooter takes to sink the fleet.
    pub fn play(&self, mut shooter: impl Shooter) -> Result<usize, Error> {
        let (mut referee, mut tried) = (Referee::new(self.fleet.clone()), Vec::new());
        while !referee.all_sunk() {
            let shot = shooter.aim();
            if !self.fleet.rules().contains(shot) || tried.contains(&shot) {
                let game = self.number;
                return Err(Error::new(format!("game {game}: {shot} is no untried cell")));
            }
            tried.push(shot);
            shooter.learn(shot, referee.answer(shot));
        }
        Ok(tried.len())
    }

    /// As [`play`](Self::play), for a built-in player with a budget for each move.
    pub fn play_within(&self, mut player: Player, budget: &Budget) -> Result<usize, Limit> {
        let mut referee = Referee::new(self.fleet.clone());
        while !referee.all_sunk() {
            let shot = player.aim_within(budget)?;
            player.learn(shot, referee.answer(shot));
        }
        Ok(player.shots().len())
    }
}

/// How many shots the games took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Games, by their number of shots.
    games: Vec<u64>,
}

impl Score {
    fn add(&mut self, shots: usize, games: u64) {
        self.games.resize(self.games.len().max(shots + 1), 0);
        self.games[shots] += games;
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// Each number of shots that some game took, rising, and how many did.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, u64)> {
        self.games.iter().copied().enumerate().filter(|&(_, games)| games > 0)
    }

    /// The mean number of shots; NaN without a game.
    pub fn mean(&self) -> f64 {
        self.sum(|shots| shots) / self.games() as f64
    }

    /// Half the width of the mean's 95% interval: 1.96 standard errors. It takes two games.
    pub fn margin(&self) -> Option<f64> {
        let (games, mean) = (self.games() as f64, self.mean());
        let variance = self.sum(|shots| (shots - mean).powi(2)) / (games - 1.0);
        (games > 1.0).then(|| 1.96 * (variance / games).sqrt())
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.histogram().map(|(shots, games)| term(shots as f64) * games as f64).sum()
    }
}
