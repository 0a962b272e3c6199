use std::collections::HashMap;

use super::*;
use crate::placements::all_placements;
use crate::{Fleet, Referee, Ship, Target, Touch};
use kletka_core::dice::Dice;

type Log = Vec<(Cell, Reply)>;

/// Every fleet, by trying every placement of every ship.
fn all_fleets(rules: &Rules) -> Vec<Fleet> {
    let mut partial: Vec<Vec<Ship>> = vec![Vec::new()];
    for &length in rules.ships() {
        let placements: Vec<_> = all_placements(rules, length).collect();
        let mut longer = Vec::new();
        for ships in &partial {
            let twin = placements.iter().position(|placement| ships.last() == Some(placement));
            for &ship in &placements[twin.map_or(0, |index| index + 1)..] {
                if ships.iter().all(|other| !other.clashes(ship, rules.touch())) {
                    longer.push([&ships[..], &[ship]].concat());
                }
            }
        }
        partial = longer;
    }
    partial.into_iter().map(|ships| Fleet::new(rules, ships).unwrap()).collect()
}

/// How many shots of a log a referee with this fleet agrees with.
fn agreed(fleet: &Fleet, log: &Log) -> usize {
    let mut referee = Referee::new(fleet.clone());
    log.iter().take_while(|&&(cell, reply)| referee.answer(cell) == reply).count()
}

fn random_rules(rng: &mut fastrand::Rng) -> Rules {
    loop {
        let ships: Vec<_> = (0..rng.usize(1..=5)).map(|_| rng.usize(1..=4)).collect();
        let touch = [Touch::Yes, Touch::Corners, Touch::No][rng.usize(..3)];
        let (width, height) = (rng.usize(1..=5), rng.usize(1..=5));
        let too_many = touch == Touch::Yes && ships.len() > 3 && width * height > 12;
        match Rules::new(width, height, &ships, touch) {
            Ok(rules) if !too_many => return rules,
            _ => {}
        }
    }
}

/// A true log of some fleet, now and then with one false reply.
fn random_log(rules: &Rules, fleets: &[Fleet], rng: &mut fastrand::Rng) -> Log {
    let Some(fleet) = rng.choice(fleets) else { return Vec::new() };
    let mut referee = Referee::new(fleet.clone());
    let mut cells: Vec<_> = rules.cells().collect();
    rng.shuffle(&mut cells);
    let most = rng.usize(..=cells.len());
    cells.truncate(rng.usize(..=most));
    let mut log: Log = cells.into_iter().map(|cell| (cell, referee.answer(cell))).collect();
    if !log.is_empty() && rng.u8(..3) == 0 {
        let slip = rng.usize(..log.len());
        log[slip].1 = [Reply::Miss, Reply::Hit, Reply::Sunk(rng.usize(1..=3))][rng.usize(..3)];
    }
    log
}

#[test]
fn both_methods_equal_brute_force() {
    let mut rng = fastrand::Rng::with_seed(5);
    let budget = Budget::default();
    let (mut possible, mut impossible) = (0, 0);
    for _ in 0..250 {
        let rules = random_rules(&mut rng);
        let fleets = all_fleets(&rules);
        for _ in 0..6 {
            let log = random_log(&rules, &fleets, &mut rng);
            let fitting: Vec<_> =
                fleets.iter().filter(|fleet| agreed(fleet, &log) == log.len()).collect();
            let counted = Odds::count(&rules, &log, &budget);
            assert_eq!(Odds::check(&rules, &log, &budget).err(), counted.as_ref().err().copied());
            if fitting.is_empty() {
                let shot = fleets.iter().map(|fleet| agreed(fleet, &log)).max();
                assert_eq!(
                    counted.err(),
                    Some(OddsError::Impossible { shot }),
                    "{rules:?} {log:?}"
                );
                impossible += 1;
                continue;
            }
            possible += 1;
            let on = |cell| fitting.iter().filter(|fleet| fleet.ship_at(cell).is_some()).count();
            let odds = counted.unwrap();
            assert_eq!(odds.fleets().to_u128(), Some(fitting.len() as u128));
            assert!(
                rules.cells().all(|cell| odds.covering(cell).to_u128() == Some(on(cell) as u128))
            );
            let untried = rules.cells().filter(|&cell| log.iter().all(|&(shot, _)| shot != cell));
            assert_eq!(odds.best_shot().map(on), untried.map(on).max().filter(|&most| most > 0));
            let covering: Vec<_> =
                rules.cells().map(|cell| count::Widest::from(on(cell))).collect();
            let (candidates, effort) =
                (Candidates::new(&rules, &log), &mut Effort::new(&budget).unwrap());
            let swept = sweep::sweep(&candidates, effort).unwrap().totals(effort).unwrap();
            for totals in [swept, placing::totals(&candidates, effort).unwrap()] {
                assert_eq!(totals.fleets, count::Widest::from(fitting.len()), "{rules:?} {log:?}");
                assert_eq!(totals.covering, covering, "{rules:?} {log:?}");
            }
        }
    }
    assert!(possible > 500 && impossible > 100, "{possible} {impossible}");
}

#[test]
fn the_methods_agree_in_the_middle_of_a_full_game() {
    let (rules, budget) = (Rules::classic(), Budget::default());
    let mut rng = fastrand::Rng::with_seed(6);
    for seed in 0..4 {
        let mut referee = Referee::new(Fleet::uniform(&rules, seed, &budget).unwrap());
        let shots = rng.choose_multiple(rules.cells(), 40);
        let log: Log = shots.into_iter().map(|cell| (cell, referee.answer(cell))).collect();
        let (candidates, effort) =
            (Candidates::new(&rules, &log), &mut Effort::new(&budget).unwrap());
        let swept = sweep::sweep(&candidates, effort).unwrap().totals(effort).unwrap();
        let placed = placing::totals(&candidates, effort).unwrap();
        assert_eq!((swept.fleets, swept.covering), (placed.fleets, placed.covering));
    }
}

#[test]
fn a_sweep_up_to_symmetry_equals_a_plain_one() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(7), Budget::default());
    let mut possible = 0;
    for _ in 0..150 {
        let width = rng.usize(2..7);
        let height = if rng.bool() { width } else { rng.usize(2..7) };
        let ships = Vec::from_iter((0..rng.usize(1..5)).map(|_| rng.usize(1..5)));
        let touch = rng.choice([Touch::Yes, Touch::Corners, Touch::No]).unwrap();
        let Ok(rules) = Rules::new(width, height, &ships, touch) else { continue };
        let (candidates, effort) =
            (Candidates::new(&rules, &[]), &mut Effort::new(&budget).unwrap());
        let plain = sweep::sweep(&candidates, effort).unwrap().totals(effort).unwrap();
        let quick = sweep::totals(&candidates, effort).unwrap();
        possible += usize::from(!plain.fleets.is_zero());
        assert_eq!((quick.fleets, quick.covering), (plain.fleets, plain.covering), "{rules:?}");
    }
    assert!(possible > 50, "{possible}");
}

#[test]
fn counts_pass_128_bits() {
    let rules = Rules::new(20, 20, &[1; 200], Touch::Yes).unwrap();
    let odds = Odds::count(&rules, &[], &Budget::default()).unwrap();
    let wide = count::Widest::from;
    let binomial = (0..200_u64).fold(wide(1), |ways, k| ways * wide(400 - k) / wide(k + 1));
    assert_eq!(odds.fleets().to_string(), binomial.to_string());
    assert_eq!((odds.fleets().to_u128(), odds.chance(Cell::new(3, 7))), (None, 0.5));
}

#[test]
fn a_second_shot_adds_nothing_unless_it_contradicts_the_first() {
    let (rules, budget) = (Rules::new(4, 4, &[2, 1], Touch::Yes).unwrap(), Budget::default());
    let cell = Cell::new(1, 1);
    let fleets = |log: &[Reply]| {
        let log: Log = log.iter().map(|&reply| (cell, reply)).collect();
        Odds::count(&rules, &log, &budget).map(|odds| odds.fleets().to_string())
    };
    assert_eq!(fleets(&[Reply::Miss, Reply::Miss]), fleets(&[Reply::Miss]));
    assert_eq!(fleets(&[Reply::Sunk(1), Reply::Hit]), fleets(&[Reply::Sunk(1)]));
    for log in [[Reply::Miss, Reply::Hit], [Reply::Hit, Reply::Miss], [Reply::Hit, Reply::Sunk(2)]]
    {
        assert_eq!(fleets(&log), Err(OddsError::Impossible { shot: Some(1) }));
    }
}

#[test]
fn under_the_rules_of_1986_a_hit_says_nothing_of_sinking() {
    let log = [(Cell::new(0, 0), Reply::Hit), (Cell::new(1, 0), Reply::Miss)];
    let odds = Odds::count(&Rules::b3_34(), &log, &Budget::default()).unwrap();
    let seven_of_98 = (0..7).fold(1, |ways, k| ways * (98 - k) / (k + 1));
    assert_eq!(odds.fleets().to_u128(), Some(seven_of_98));
}

#[test]
fn large_rules_stop_at_the_budget() {
    let rules = Rules::new(26, 26, &[6, 5, 5, 4, 4, 4, 3, 3, 3, 3], Touch::Yes).unwrap();
    let stop = |budget| Odds::count(&rules, &[], &budget).err();
    assert_eq!(
        stop(Budget::default().max_states(100_000)),
        Some(OddsError::Stopped(Limit::States))
    );
    assert_eq!(
        stop(Budget::default().max_memory(4 << 20)),
        Some(OddsError::Stopped(Limit::Memory))
    );
}

#[test]
fn both_ways_of_dealing_are_uniform() {
    let budget = Budget::default();
    // Placing these one by one, and moving only a ship that clashes, is far from uniform.
    let rules = Rules::new(5, 3, &[3, 2, 1], Touch::No).unwrap();
    let fleets = all_fleets(&rules).len();
    assert!(fleets > 50);
    let thrown = |seed| Fleet::uniform(&rules, seed, &budget).unwrap().ships().to_vec();
    let ranked = |seed| {
        deal::by_rank(&rules, &mut Dice::new(seed), &mut Effort::new(&budget).unwrap()).unwrap()
    };
    for deal in [&thrown as &dyn Fn(u64) -> Vec<Ship>, &ranked] {
        const EACH: usize = 30;
        let mut seen = HashMap::new();
        for seed in 0..(fleets * EACH) as u64 {
            let fleet = Fleet::new(&rules, deal(seed)).unwrap();
            let mut cells: Vec<_> = fleet.cells().map(|cell| rules.index(cell)).collect();
            cells.sort_unstable();
            *seen.entry(cells).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len(), fleets);
        let expected = EACH as f64;
        let chi_squared: f64 =
            seen.values().map(|n| (n - expected) * (n - expected) / expected).sum();
        let freedom = fleets as f64 - 1.0;
        assert!(
            (chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} on {freedom}"
        );
    }
}

#[test]
fn an_estimate_lies_within_its_error() {
    let (rules, budget) =
        (Rules::new(7, 7, &[4, 3, 3, 2], Touch::Corners).unwrap(), Budget::default());
    let log = [(Cell::new(3, 3), Reply::Hit), (Cell::new(1, 5), Reply::Miss)];
    let odds = Odds::count(&rules, &log, &budget).unwrap();
    let estimate = Estimate::sample(&rules, &log, 20_000, 1, &budget).unwrap();
    let truth = odds.fleets().to_u128().unwrap() as f64;
    assert!(
        estimate.error() < 0.02 && (estimate.fleets() / truth - 1.0).abs() < 4.0 * estimate.error()
    );
    assert!(rules.cells().all(|cell| (estimate.chance(cell) - odds.chance(cell)).abs() < 0.03));
}
