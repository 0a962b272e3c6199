//! Holds a tuned scorer equal to the plain one.

use kletka_search::Budget;
use web_time::Instant;

use super::score::Surveyor;
use super::{GOAL, Job, Order, Palette, START, Scorer, Sketch, Target};
use crate::design::GridPuzzle;

/// Fills a blank sketch at random, and asserts that the tuned scorer finds a cell for the goal
/// exactly when trying each would. Returns whether it did.
pub fn assert_scorer_matches_plain<P: GridPuzzle>(
    sketch: &Sketch<P>,
    rng: &mut fastrand::Rng,
) -> bool {
    let budget = Budget::default();
    let order = Order { unique: rng.bool(), ..Order::default() };
    let (template, setting) = (&sketch.template, &sketch.setting);
    let palette = Palette::new::<P>(template, setting, &order).expect("it is a legal order");
    let mut filling: Vec<_> =
        template.free.iter().map(|&cell| (cell, palette.lottery[rng.usize(..100)])).collect();
    filling[rng.usize(..template.free.len())].1 = START;
    let job = Job {
        template,
        setting,
        order: &order,
        measures: order.pars(),
        palette,
        budget: &budget,
        began: Instant::now(),
        workers: 1,
    };
    let (mut tuned, mut plain) =
        (P::tuned_scorer(setting, template).unwrap(), Surveyor::<P>::new(&job));
    for &(cell, tile) in &filling {
        tuned.paint(cell, tile);
        plain.paint(cell, tile);
    }
    let target = job.target(rng.u64(1..7));
    let mut is_hit = |hole, target| {
        plain.paint(hole, GOAL);
        let penalty = plain.score(target, 0).unwrap().penalty;
        plain.paint(hole, 0);
        penalty == 0
    };
    let exists = filling.iter().any(|&(hole, tile)| tile == 0 && is_hit(hole, target));
    let score = tuned.score(target, 0).unwrap();
    assert_eq!(score.penalty == 0, exists);
    if exists {
        let (target, hole) = (Target { no_dead_ends: true, ..target }, score.goal.unwrap());
        assert_eq!(tuned.score(target, 0).unwrap().penalty == 0, is_hit(hole, target));
    }
    exists
}
