//! The odds of every cell, against a plain profile count of the fleets alone.

#[path = "../../../tests/suite/plain_profile.rs"]
mod plain_profile;

use std::time::Instant;

use kletka::puzzles::battleship::{Odds, Rules};
use kletka::search::Budget;

/// Prints the seconds of the plain count and of the odds, a line for each run.
pub fn race(rules: &Rules, runs: usize) {
    for _ in 0..runs {
        let start = Instant::now();
        let fleets = plain_profile::count(rules);
        let plain = start.elapsed();
        let odds = Odds::count(rules, &[], &Budget::default()).unwrap();
        let both = start.elapsed();
        assert_eq!(odds.fleets().to_u128(), Some(fleets.into()));
        println!("{} {}", plain.as_secs_f64(), (both - plain).as_secs_f64());
    }
}
