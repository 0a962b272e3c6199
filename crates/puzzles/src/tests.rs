//! Generating and analyzing, tried on each puzzle.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use kletka_core::contract::{assert_matches_brute_force, assert_scorer_matches_plain};
use kletka_core::design::*;
use kletka_core::grid::ReadError;
use kletka_search::{Budget, Limit, Verdict};

use crate::cube::Board;
use crate::ghosts::Chase;
use crate::golf::Course;

/// The rows of a level's text, without its options.
fn rows(level: &impl GridPuzzle) -> Vec<Vec<u8>> {
    level.to_string().lines().filter(|line| !line.contains(':')).map(Vec::from).collect()
}

/// The least of a grid's eight images.
fn least_image(mut rows: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let mut images = Vec::new();
    for _ in 0..4 {
        rows = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
        images.push(rows.clone());
        rows.reverse();
        images.push(rows.clone());
    }
    images.into_iter().min().unwrap()
}

/// Places random orders for a sketch, and holds every level to its order by the plain search.
/// `counted` names kinds of cell, each with its symbol and the fewest to ask for.
fn check_orders<P: GridPuzzle + std::str::FromStr<Err = ReadError>>(
    text: &str,
    pars: std::ops::Range<u64>,
    counted: &[(&str, u8, usize)],
) {
    let (sketch, budget) = (text.parse::<Sketch<P>>().unwrap(), Budget::default());
    let drawn: Vec<u8> = text.lines().filter(|it| !it.contains(':')).flat_map(str::bytes).collect();
    let (mut rng, mut made) = (fastrand::Rng::with_seed(text.len() as u64), 0);
    for seed in 0..8 {
        let low = rng.u64(pars.clone());
        let mut cells = Vec::new();
        for &(name, symbol, least) in counted {
            if rng.bool() {
                cells.push((name, symbol, least + rng.usize(..2)));
            }
        }
        let mut order = Order::default();
        (order.par, order.hardest) = ((seed > 0).then(|| low..=low + rng.u64(..3)), seed == 0);
        (order.unique, order.no_dead_ends) = (rng.bool(), rng.bool() && P::INFO.name != "ghosts");
        order.cells = cells.iter().map(|&(name, _, count)| (name.to_owned(), count)).collect();
        (order.count, order.seed, order.effort) = (3, seed, Some(1));
        let batch = sketch.generate(&order, &budget);
        assert_eq!(batch, sketch.generate(&with(order.clone(), |it| it.threads = 3), &budget));
        let levels = batch.map_or(Vec::new(), |batch| batch.levels);
        assert!(levels.is_sorted_by_key(|level| level.par));
        for Generated { level, par, moves, .. } in &levels {
            assert_eq!(level.to_string().parse().as_ref(), Ok(level));
            assert_eq!(search_plainly(level, &budget).verdict.cost(), Some((*par).into()));
            assert!(order.par.as_ref().is_none_or(|pars| pars.contains(par)));
            let replay = replay(level, moves, |_| {});
            assert!(replay.won && replay.cost == u128::from(*par));
            let analysis = survey_plainly(level, Ask::COUNTS, &budget);
            assert!(!order.unique || analysis.optimal_solutions.unwrap().to_u128() == Some(1));
            assert!(!order.no_dead_ends || analysis.traps.unwrap().dead_ends == 0, "{level}");
            let (tiles, mut filled) = (rows(level).concat(), Vec::new());
            for (&before, &after) in drawn.iter().zip(&tiles) {
                assert!(before == b'?' || before == after, "{level}");
                filled.extend((before == b'?').then_some(after));
            }
            for &(_, symbol, count) in &cells {
                assert_eq!(filled.iter().filter(|&&tile| tile == symbol).count(), count);
            }
        }
        let distinct: HashSet<_> = levels.iter().map(|it| least_image(rows(&it.level))).collect();
        assert!(text.contains("faces") || text.contains("glue") || distinct.len() == levels.len());
        made += levels.len();
    }
    assert!(made >= 8, "only {made} levels from\n{text}");
}

fn with(mut order: Order, change: impl FnOnce(&mut Order)) -> Order {
    change(&mut order);
    order
}

fn block(row: &str, height: usize) -> String {
    format!("{row}\n").repeat(height)
}

fn walled(rows: &str) -> String {
    let wall = "#".repeat(rows.find('\n').unwrap() + 2);
    let inside: String = rows.lines().map(|row| format!("#{row}#\n")).collect();
    format!("{wall}\n{inside}{wall}\n")
}

#[test]
fn courses_meet_their_orders() {
    let counted = [("walls", b'#', 5), ("sand", b'.', 0), ("water", b'~', 0)];
    for rows in [
        block("???????", 6),
        block("?????????????????", 3),
        format!("@ ????\n{}????o \n", block("??????", 3)),
        format!("????o?\n{}", block("??????", 4)),
    ] {
        check_orders::<Course>(&walled(&rows), 3..8, &counted);
    }
    check_orders::<Course>(&format!("edge: water\n{}", block("??????", 6)), 2..4, &counted);
}

#[test]
fn boards_meet_their_orders() {
    let (walls, rows) = (("walls", b'#', 3), block("?????", 4));
    check_orders::<Board>(&rows, 4..9, &[walls]);
    check_orders::<Board>(&format!("faces: 0 8 1 2 1 1\n{rows}"), 8..16, &[walls]);
    check_orders::<Board>(&format!("glue: top left\n{rows}"), 4..9, &[walls, ("stars", b'*', 4)]);
}

#[test]
fn painted_boards_meet_their_orders() {
    let sketch: Sketch<Board> = "rules: paint\n@***\n**??".parse().unwrap();
    let order = with(Order::default(), |it| (it.hardest, it.count) = (true, 2));
    let levels = sketch.generate(&order, &Budget::default()).unwrap().levels;
    assert_eq!(levels.len(), 2);
    for Generated { level, par, .. } in levels {
        assert_eq!(level.to_string().matches('*').count(), 6);
        assert_eq!(search_plainly(&level, &Budget::default()).verdict.cost(), Some(par.into()));
    }
}

#[test]
fn mazes_meet_their_orders() {
    check_orders::<Chase>(&block("??????", 5), 3..8, &[("walls", b'#', 6), ("ghosts", b'G', 1)]);
    check_orders::<Chase>("@??\n???\n.?o\n", 4..5, &[("walls", b'#', 2)]);
}

#[test]
fn a_cube_turns_with_its_board() {
    let count = |options: &[(&str, &str)]| {
        let order =
            with(Order::default(), |it| (it.count, it.cells) = (99, vec![("walls".to_owned(), 0)]));
        let batch =
            Sketch::<Board>::blank((2, 2), options).unwrap().generate(&order, &Budget::default());
        assert_eq!(batch.as_ref().unwrap().shortfall, Some(Shortfall::NoMore));
        batch.unwrap().levels.len()
    };
    // The goal is beside the start or across from it, in 12 ways in all.
    assert_eq!(count(&[]), 2);
    assert_eq!(count(&[("faces", "1 1 5 1 6 1")]), 2);
    assert_eq!(count(&[("faces", "1 2 5 3 6 3")]), 6);
    assert_eq!(count(&[("faces", "1 2 5 3 6 4")]), 12);
}

#[test]
fn a_progress_report_can_cancel() {
    let flag = Arc::new(AtomicBool::new(false));
    let budget = Budget::default().cancel_on(flag.clone());
    let budget = budget.on_progress(move |so_far| flag.store(so_far.at_least > 0, Relaxed));
    let order = with(Order::default(), |it| (it.hardest, it.count) = (true, 50));
    let batch = Sketch::<Course>::blank((7, 7), &[]).unwrap().generate(&order, &budget).unwrap();
    assert_eq!(
        (batch.levels.len(), batch.shortfall),
        (1, Some(Shortfall::Stopped(Limit::Cancelled)))
    );
}

#[test]
fn progress_is_reported_before_the_first_attempt_ends() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let kept = Arc::clone(&reports);
    let budget = Budget::default().on_progress(move |so_far| kept.lock().unwrap().push(so_far));
    let order = with(Order::default(), |it| (it.hardest, it.effort) = (true, Some(1)));
    Sketch::<Course>::blank((9, 9), &[]).unwrap().generate(&order, &budget).unwrap();
    let reports = reports.lock().unwrap();
    assert!(reports.iter().any(|so_far| so_far.states > 0 && so_far.at_least == 0));
    assert!(reports.is_sorted_by_key(|so_far| so_far.states));
}

#[test]
fn the_tuned_scorer_finds_the_hole_that_trying_each_would() {
    let rng = &mut fastrand::Rng::with_seed(5);
    let hits = (0..600).filter(|_| {
        let sketch = Sketch::<Course>::blank((rng.usize(4..=16), rng.usize(4..9)), &[]).unwrap();
        assert_scorer_matches_plain(&sketch, rng)
    });
    let hits = hits.count();
    assert!((200..550).contains(&hits), "{hits}");
}

#[test]
fn free_cycles_make_solutions_infinite_only_on_a_shortest_way() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut finite, mut infinite) = (0, 0);
    for _ in 0..300 {
        let faces: String =
            (0..6).map(|_| *rng.choice(&["0 ", "0 ", "1 ", "3 "]).unwrap()).collect();
        let mut cells: Vec<_> = "@o#*.....".chars().collect();
        rng.shuffle(&mut cells);
        let rows: Vec<_> = cells.chunks(3).map(String::from_iter).collect();
        let board: Board =
            format!("faces: {faces}\nglue: top\n{}", rows.join("\n")).parse().unwrap();
        let ask = Ask { traps: true, map: true, list: 20, ..Ask::COUNTS };
        let analysis = board.survey(ask, &Budget::default());
        assert_matches_brute_force(&board, ask, &analysis);
        match analysis.optimal_solutions.unwrap().is_infinite() {
            true => infinite += 1,
            false => finite += 1,
        }
    }
    assert!(finite > 50 && infinite > 50, "{finite} {infinite}");
}

#[test]
fn a_count_is_exact_past_128_bits() {
    let rows =
        format!("@{0}\n{1}{0}o", ".".repeat(100), format!("{}\n", ".".repeat(101)).repeat(99));
    let course: Course = format!("edge: wall\n{rows}").parse().unwrap();
    let analysis = course.analyze(&Budget::default());
    assert!(matches!(analysis.answer.verdict, Verdict::Solved { cost: 200, .. }));
    // Two hundred strokes, any hundred of which go right.
    let choices = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(analysis.optimal_solutions.unwrap().to_string(), choices);
}

#[test]
fn every_level_is_found_in_its_lines_even_if_it_is_not_legal() {
    let text = "; One\n####\n#@o#\n####\n\n; A sketch\n  ####\n  #??#\n  ####\n\n[\"####\",\"#@o#\",\"####\"]\n\n####\n#o@#\n####";
    let rows = Course::outline(text)
        .levels
        .into_iter()
        .map(|leaf| leaf.rows.map(|it| (it.first, it.count, it.indent)));
    assert_eq!(Vec::from_iter(rows), [Some((1, 3, 0)), Some((6, 3, 2)), None, Some((12, 3, 0))]);
}

#[test]
fn a_grid_with_a_mistyped_row_is_not_taken_for_a_smaller_one() {
    let outline = Course::outline("#####\n#@__#\n#_x_#\n#__o#\n#####\n");
    assert_eq!((outline.levels[0].rows, outline.notices[0].place.line), (None, 3));
}
