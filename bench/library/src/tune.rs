//! The tuner of the strongest Battleship player's weights.
//!
//! Each round nudges every weight up or down at random, and plays the same fleets with that nudge
//! and with its opposite. The weights then move toward the better side, by how much better it was.
//! One round says little, so the result is the mean of the weights over the second half of them.

use kletka::puzzles::battleship::{Arena, Error, Rules, Score, Tunable};

/// A nudge, as a share of a weight's size.
const NUDGE: f64 = 0.15;

/// The nudges that the weights move for each shot a game that one side saves.
const RATE: f64 = 0.06;

const GAMES_A_SIDE: u64 = 100;

/// The seed and the games of the figures in the docs, which no round plays.
const TRIAL: (u64, u64) = (20_261_225, 50_000);

fn score(player: &Tunable, rules: &Rules, seed: u64, games: u64) -> Score {
    let every_cell = rules.width() * rules.height();
    let arena = Arena::new(rules, games, seed);
    let score = arena
        .score_with(|game| Ok::<_, Error>(player.shots_to_sink(game.fleet).unwrap_or(every_cell)));
    score.expect("these rules have fleets")
}

/// Prints the mean shots before and after, and the new weights. With `scatter` above 0, each weight
/// first moves at random by up to that share of its size.
pub fn run(rules: &Rules, seed: u64, rounds: u32, scatter: f64) {
    let built_in = Tunable::new(rules).expect("these rules have a plan");
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut weights = built_in.weights();
    // A weight near 0 must be free to move too.
    let least = weights.iter().map(|it| it.abs()).sum::<f64>() / weights.len() as f64 / 8.0;
    let sizes = Vec::from_iter(weights.iter().map(|it| it.abs().max(least)));
    let moved = |weights: &[f64], way: &[f64], far: f64| {
        let steps = way.iter().zip(&sizes).map(|(way, size)| way * size * far);
        Vec::from_iter(weights.iter().zip(steps).map(|(weight, step)| weight + step))
    };
    let report = |name: &str, weights: &[f64]| {
        let score = score(&built_in.with_weights(weights), rules, TRIAL.0, TRIAL.1);
        println!("{name}: {:.2} ± {:.2}", score.mean(), score.margin().unwrap_or(0.0));
    };
    weights =
        moved(&weights, &Vec::from_iter(sizes.iter().map(|_| 2.0 * rng.f64() - 1.0)), scatter);
    report("before", &weights);

    let mut mean = weights.clone();
    for round in 0..rounds {
        let way = Vec::from_iter(sizes.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }));
        let fleets = rng.u64(..);
        let [ahead, behind] = [NUDGE, -NUDGE].map(|far| {
            let player = built_in.with_weights(&moved(&weights, &way, far));
            score(&player, rules, fleets, GAMES_A_SIDE).mean()
        });
        weights = moved(&weights, &way, NUDGE * RATE * (behind - ahead).clamp(-3.0, 3.0));
        let counted = f64::from(round.saturating_sub(rounds / 2) + 1);
        mean.iter_mut().zip(&weights).for_each(|(mean, it)| *mean += (it - *mean) / counted);
    }
    // As they would be written in the source.
    let tuned = Vec::from_iter(mean.iter().map(|it| (it * 100.0).round() / 100.0));
    report("after", &tuned);
    println!("{}", built_in.with_weights(&tuned));
}
