//! Whether the levels of a pack rise in difficulty.

use super::Difficulty;

/// A level may be this much easier than an earlier one, since no one would notice.
const SLACK: u32 = 30;

/// Marks as few levels as must be moved for the rest to rise. One with no difficulty is never marked.
pub fn out_of_order(levels: &[Option<Difficulty>]) -> Vec<bool> {
    // For each length, the run whose hardest level is easiest: that difficulty, and its last link.
    let mut runs: Vec<(u32, usize)> = Vec::new();
    // A level, and the link before it.
    let mut links: Vec<(usize, Option<usize>)> = Vec::new();
    for (level, difficulty) in
        levels.iter().enumerate().filter_map(|(level, it)| Some((level, it.as_ref()?.0)))
    {
        let shortest = runs.partition_point(|&(hardest, _)| hardest <= difficulty);
        let longest = runs.partition_point(|&(hardest, _)| hardest <= difficulty + SLACK);
        for length in (shortest..=longest).rev() {
            let before = length.checked_sub(1).map(|it| runs[it]);
            let run = (before.map_or(0, |(hardest, _)| hardest).max(difficulty), links.len());
            match runs.get_mut(length) {
                Some(known) if known.0 <= run.0 => continue,
                Some(known) => *known = run,
                None => runs.push(run),
            }
            links.push((level, before.map(|(_, link)| link)));
        }
    }
    let mut is_marked = Vec::from_iter(levels.iter().map(Option::is_some));
    for link in std::iter::successors(runs.last().map(|&(_, link)| link), |&link| links[link].1) {
        is_marked[links[link].0] = false;
    }
    is_marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fewest_levels_are_marked() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let levels = Vec::from_iter((0..8).map(|_| Some(Difficulty(10 * rng.u32(..12)))));
            let rises = |marks: &dyn Fn(usize) -> bool| {
                let kept =
                    Vec::from_iter((0..8).filter(|&it| !marks(it)).filter_map(|it| levels[it]));
                (0..kept.len())
                    .all(|it| kept[..it].iter().all(|earlier| earlier.0 <= kept[it].0 + SLACK))
            };
            let fewest = (0..256_u32)
                .filter(|set| rises(&|it| set >> it & 1 != 0))
                .map(u32::count_ones)
                .min();
            let marks = out_of_order(&levels);
            assert!(rises(&|it| marks[it]));
            assert_eq!(Some(marks.iter().filter(|&&it| it).count() as u32), fewest);
        }
    }
}
