//! Counts of fleets against known answers and the plain profile count.

use kletka::grid::Cell;
use kletka::puzzles::battleship::{Odds, OddsError, Rules, Touch};
use kletka::search::Budget;

use crate::program::kletka;
use crate::{corpus, plain_profile};

#[test]
fn the_known_counts_fit_the_default_budget() {
    for case in corpus::cases("fleets.jsonl") {
        let size = format!("{}x{}", case["width"], case["height"]);
        let fleet = case["fleet"].to_string().replace(['[', ']'], "");
        let touch = case["touch"].as_str().unwrap();
        let args = format!("battleship odds --size {size} --fleet {fleet} --touch {touch} -f json");
        assert_eq!(kletka(&args, "").json()[0]["fleets"], case["expected"], "{case}");
    }
}

#[test]
fn a_corner_and_the_centre_of_the_classic_board() {
    let odds = Odds::count(&Rules::classic(), &[], &Budget::default()).unwrap();
    assert_eq!(odds.covering(Cell::new(9, 0)).to_u128(), Some(1_203_741_932));
    assert_eq!(odds.covering(Cell::new(4, 5)).to_u128(), Some(3_214_027_020));
}

#[test]
fn counts_equal_the_plain_profile_count() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let ships: Vec<_> = (0..rng.usize(2..=8)).map(|_| rng.usize(1..=4)).collect();
        let touch = [Touch::Yes, Touch::Corners, Touch::No][rng.usize(..3)];
        let Ok(rules) = Rules::new(rng.usize(3..=7), rng.usize(4..=9), &ships, touch) else {
            continue;
        };
        let fleets = match Odds::count(&rules, &[], &Budget::default()) {
            Ok(odds) => odds.fleets().to_u128(),
            Err(OddsError::Impossible { shot: None }) => Some(0),
            Err(_) => None,
        };
        assert_eq!(fleets, Some(plain_profile::count(&rules).into()), "{rules:?}");
    }
}
