//! The strongest player with its weights laid open, for the tuner in `bench/`.

use std::fmt;

use bytemuck::{cast_slice, cast_slice_mut};

use super::Plan;
use crate::{Fleet, Referee, Rules, Target};

/// The plan for one set of rules. It prints its weights as they are written in the source.
#[derive(Clone, Debug)]
pub struct Tunable(Plan);

impl Tunable {
    /// With the built-in weights. `None` for rules that have no plan.
    pub fn new(rules: &Rules) -> Option<Self> {
        Plan::new(rules).map(Self)
    }

    /// Its weights, in the order of their fields.
    pub fn weights(&self) -> Vec<f64> {
        match &self.0 {
            Plan::Apart(it) => cast_slice(&[it.weights]).to_vec(),
            Plan::Touching(it) => {
                cast_slice::<_, f32>(&[it.weights]).iter().map(|&weight| weight.into()).collect()
            }
        }
    }

    /// The same plan with other weights, of which there must be as many.
    #[must_use]
    pub fn with_weights(&self, weights: &[f64]) -> Self {
        let mut plan = self.0.clone();
        match &mut plan {
            Plan::Apart(it) => {
                cast_slice_mut(std::slice::from_mut(&mut it.weights)).copy_from_slice(weights);
            }
            Plan::Touching(it) => {
                let narrow = Vec::from_iter(weights.iter().map(|&weight| weight as f32));
                cast_slice_mut(std::slice::from_mut(&mut it.weights)).copy_from_slice(&narrow);
            }
        }
        Self(plan)
    }

    /// The shots that it takes to sink a fleet, unless it finds no cell to fire at.
    pub fn shots_to_sink(&self, fleet: Fleet) -> Option<usize> {
        let (mut referee, mut shots) = (Referee::new(fleet), Vec::new());
        while !referee.all_sunk() {
            let shot = self.0.aim(&shots)?;
            shots.push((shot, referee.answer(shot)));
        }
        Some(shots.len())
    }
}

impl fmt::Display for Tunable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Plan::Apart(it) => write!(f, "{:.2?}", it.weights),
            Plan::Touching(it) => write!(f, "{:.2?}", it.weights),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arena, Error, Player, Strategy};

    #[test]
    fn with_its_own_weights_it_plays_as_the_strongest_player_does_and_with_others_not() {
        for rules in [Rules::classic(), Rules::russian()] {
            let (arena, own) = (Arena::new(&rules, 8, 1), Tunable::new(&rules).unwrap());
            let score = |weights: &[f64]| {
                let player = own.with_weights(weights);
                arena.score_with(|game| Ok::<_, Error>(player.shots_to_sink(game.fleet).unwrap()))
            };
            let strongest = arena.score(|seed| Player::new(&rules, Strategy::Strongest, seed));
            let strongest = strongest.unwrap();
            assert_eq!(score(&own.weights()).unwrap(), strongest);
            assert_ne!(score(&vec![1.0; own.weights().len()]).unwrap(), strongest);
        }
    }
}
