//! One suite of property tests for any puzzle, built in or not.
//!
//! [`contract_tests!`](crate::contract_tests) makes a `#[test]` of each check. They all panic on a
//! fault, with the level that shows it.

mod brute_force;
mod events;
mod reading;

pub use brute_force::assert_matches_brute_force;
pub use fastrand::Rng;
use kletka_search::{Budget, Verdict};
pub use reading::*;

pub use crate::design::generate::twin::assert_scorer_matches_plain;
use crate::design::{
    Answer, Ask, Extra, Optimality, Puzzle, Question, Route, Want, replay, search_plainly,
};
use crate::design::{Demands, Simplified, redundant_cells, simplify};

/// Gives the text of a random legal level, small enough for the plain search.
pub type Sample = fn(&mut Rng) -> String;

/// Makes a `#[test]` of each check in [`contract`](crate::contract), given the type of a level
/// and a [`Sample`](crate::contract::Sample). With `rules of` before the type, the checks on
/// reading packs are left out.
#[macro_export]
macro_rules! contract_tests {
    (rules of $level:ty, $sample:expr) => {
        $crate::contract_tests!(@ $level, $sample,
            the_tuned_search_equals_the_plain_one
            a_search_from_any_position_equals_the_plain_one
            hints_win_from_wherever_play_has_strayed
            a_stopped_search_gives_a_true_bound
            the_analysis_equals_brute_force
            a_simplified_level_has_its_par_and_nothing_redundant);
    };
    (@ $level:ty, $sample:expr, $($check:ident)*) => {$(
        #[test]
        fn $check() {
            $crate::contract::$check::<$level>($sample);
        }
    )*};
    ($level:ty, $sample:expr) => {
        $crate::contract_tests!(rules of $level, $sample);
        $crate::contract_tests!(@ $level, $sample,
            a_level_reads_back_from_its_own_text
            the_way_a_file_is_saved_changes_nothing
            damaged_text_is_answered_or_refused);
    };
}

fn for_levels<P: Puzzle>(rounds: u64, sample: Sample, check: impl Fn(&mut Rng, String, P)) {
    let rng = &mut Rng::with_seed(rounds);
    for _ in 0..rounds {
        let text = sample(rng);
        let level = read(&text);
        check(rng, text, level);
    }
}

/// A width or height: tiny, or next to a size at which words, tiles or vectors fill up.
pub fn awkward_length(rng: &mut Rng) -> usize {
    rng.choice([3, 5, 7, 7, 11, 15, 15, 31, 63, 127]).unwrap() + rng.usize(..4)
}

/// Rows of cells drawn from `cells` by weight, with each of `marks` put on an inner cell of its own.
pub fn random_grid(
    rng: &mut Rng,
    (width, height): (usize, usize),
    cells: &[(char, usize)],
    border: Option<&str>,
    marks: &str,
) -> String {
    let bag: Vec<char> = cells.iter().flat_map(|&(cell, weight)| vec![cell; weight]).collect();
    let mut grid: Vec<Vec<char>> =
        (0..height).map(|_| (0..width).map(|_| bag[rng.usize(..bag.len())]).collect()).collect();
    let mut places: Vec<_> = (0..width * height).map(|at| (at % width, at / width)).collect();
    rng.shuffle(&mut places);
    for ((x, y), mark) in places.into_iter().zip(marks.chars()) {
        grid[y][x] = mark;
    }
    if let Some(border) = border {
        let mut rim = || char::from(border.as_bytes()[rng.usize(..border.len())]);
        grid = grid.into_iter().map(|row| [vec![rim()], row, vec![rim()]].concat()).collect();
        grid.insert(0, (0..width + 2).map(|_| rim()).collect());
        grid.push((0..width + 2).map(|_| rim()).collect());
    }
    grid.iter().map(|row| String::from_iter(row) + "\n").collect()
}

/// Asserts that a search gave the cost that the plain search gives, with moves that earn it.
pub fn assert_matches_plain<G: Puzzle>(level: &G, found: &Verdict<Route, u128>) {
    let plain = search_plainly(level, &Budget::default()).verdict;
    assert_eq!(found.clone().map(drop), plain.clone().map(drop), "\n{level}");
    for verdict in [found, &plain] {
        if let Verdict::Solved { cost, moves } = verdict {
            let replayed = replay(level, moves, |_| {});
            assert!(replayed.won && replayed.cost == *cost, "{moves} on\n{level}");
        }
    }
}

fn cost<G: Puzzle>(level: &G) -> Verdict<(), u128> {
    level.search(Want::Cost, &Budget::default()).verdict.map(drop)
}

fn read<P: Puzzle>(text: &str) -> P {
    let mut entries = Vec::from_iter(P::levels(text.as_bytes(), &[], &Budget::default()).unwrap());
    assert_eq!(entries.len(), 1, "{text}");
    entries.remove(0).level.unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The puzzle's own search gives the plain search's cost, with moves that earn it.
pub fn the_tuned_search_equals_the_plain_one<P: Puzzle>(sample: Sample) {
    for_levels(400, sample, |_, _, level: P| {
        let answer = level.solve(&Budget::default());
        assert_matches_plain(&level, &answer.verdict);
        assert_eq!(cost(&level), answer.verdict.clone().map(drop));
        if let Verdict::Solved { moves, .. } = answer.verdict {
            let spelled: String = moves.moves().map(|step| step.letter()).collect();
            assert_eq!(level.verify(&spelled, &Budget::default()).unwrap().optimal(), Some(true));
        }
    });
}

/// So does its search from the middle of a game.
pub fn a_search_from_any_position_equals_the_plain_one<P: Puzzle>(sample: Sample) {
    for_levels(150, sample, |rng, text, level: P| {
        let mut at = level.start();
        for _ in 0..rng.usize(..12) {
            let next = level.play(&at, *rng.choice(P::MOVES).unwrap()).ok().map(|(next, _)| next);
            at = next.filter(|next| !level.is_won(next)).unwrap_or(at);
        }
        let cost_of = |answer: Answer| {
            let claimed = answer.verdict.cost();
            answer.verdict.map(|moves| {
                let (end, cost) = moves.moves().fold((at.clone(), 0), |(from, cost), step| {
                    let (to, paid) = level.play(&from, step).ok().expect("a solution is legal");
                    (to, cost + u128::from(paid))
                });
                assert!(level.is_won(&end) && Some(cost) == claimed, "{moves} on\n{text}");
            })
        };
        if !level.is_won(&at) {
            let plain = crate::design::resume_plainly(&level, &at, &Budget::default());
            assert_eq!(
                cost_of(level.search_from(&at, Optimality::Shortest, &Budget::default())),
                cost_of(plain),
                "{text}"
            );
        }
    });
}

/// Following the hints wins exactly when a win is possible.
pub fn hints_win_from_wherever_play_has_strayed<P: Puzzle>(sample: Sample) {
    for_levels(60, sample, |rng, text, level: P| {
        use crate::design::{Outlook, Session};
        let par = cost(&level).cost();
        let Ok(mut session) = Session::new(std::sync::Arc::new(level), None) else { return };
        for strays in [rng.usize(1..8), 0] {
            session.restart();
            session.look_ahead(&Budget::default());
            for _ in 0..strays {
                let _ = session.play(*rng.choice(P::MOVES).unwrap());
                session.look_ahead(&Budget::default());
            }
            let can_win = matches!(session.outlook(), Outlook::Winnable | Outlook::Won);
            while let Some((step, _)) = session.hint() {
                session.play(step).unwrap();
            }
            assert_eq!(*session.outlook() == Outlook::Won, can_win, "{text}");
        }
        assert_eq!((*session.outlook() == Outlook::Won).then(|| session.cost()), par, "{text}");
    });
}

/// A search that a limit stops claims no more than is true.
pub fn a_stopped_search_gives_a_true_bound<P: Puzzle>(sample: Sample) {
    for_levels(300, sample, |rng, _, level: P| {
        let truth = cost(&level);
        let states = Budget::default().max_states(rng.u64(..200));
        for budget in [states, Budget::default().max_memory(rng.usize(..20_000))] {
            match level.search(Want::Moves, &budget).verdict.map(drop) {
                Verdict::Stopped { at_least, .. } => {
                    assert!(truth.cost().is_none_or(|cost| at_least <= cost))
                }
                verdict => assert_eq!(verdict, truth),
            }
        }
    });
}

/// Every figure of an analysis is that of brute force.
pub fn the_analysis_equals_brute_force<P: Puzzle>(sample: Sample) {
    for_levels(150, sample, |_, _, level: P| {
        let budget = Budget::default().max_states(1500);
        for ask in [
            Ask::COUNTS,
            Ask { traps: true, map: true, list: 5, extra: Extra::Assessment },
            Ask::only(Extra::Assessment),
            Ask { traps: false, ..Ask::COUNTS },
        ] {
            let analysis = level.survey(ask, &budget);
            match analysis.answer.verdict {
                _ if level.declines(Question::Analyze).is_some() => {}
                Verdict::Stopped { at_least, .. } => {
                    assert!(cost(&level).cost().is_none_or(|cost| at_least <= cost));
                    assert_eq!((analysis.optimal_solutions, analysis.traps), (None, None));
                }
                _ => assert_matches_brute_force(&level, ask, &analysis),
            }
        }
    });
}

/// Simplifying keeps the par, and leaves no cell that could go.
pub fn a_simplified_level_has_its_par_and_nothing_redundant<P: Puzzle>(sample: Sample) {
    for_levels(40, sample, |_, text, level: P| {
        let budget = Budget::default().max_states(30_000);
        if level.size().0.max(level.size().1) > 20 {
            return;
        }
        let Ok(Simplified { level: smaller, mut inspection, .. }) =
            simplify(&level, Demands::default(), &budget)
        else {
            return;
        };
        if inspection.stopped_by.is_none() && inspection.answer.verdict.cost().is_some() {
            let smaller = smaller.as_ref().unwrap_or(&level);
            assert_eq!(cost(smaller), cost(&level), "{text}");
            assert_eq!(
                redundant_cells(smaller, &mut inspection.answer, &Budget::default()).0,
                [],
                "{text}"
            );
        }
    });
}
