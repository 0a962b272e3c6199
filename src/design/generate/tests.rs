use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::score::Surveyor;
use super::*;
use crate::design::{Ask, search_plainly, survey_plainly};
use crate::grid::Dir;
use crate::puzzles::cube::Board;
use crate::puzzles::ghosts::Chase;
use crate::puzzles::golf::Course;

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
        let order = Order {
            par: (seed > 0).then(|| low..=low + rng.u64(..3)),
            hardest: seed == 0,
            unique: rng.bool(),
            no_dead_ends: rng.bool() && P::INFO.name != "ghosts",
            count: 3,
            cells: cells.iter().map(|&(name, _, count)| (name.to_owned(), count)).collect(),
            seed,
            effort: Some(1),
            threads: 1,
        };
        let batch = sketch.generate(&order, &budget);
        assert_eq!(batch, sketch.generate(&Order { threads: 3, ..order.clone() }, &budget));
        let levels = batch.map_or(Vec::new(), |batch| batch.levels);
        assert!(levels.is_sorted_by_key(|level| level.par));
        for Generated { level, par, moves } in &levels {
            assert_eq!(level.to_string().parse().as_ref(), Ok(level));
            assert_eq!(search_plainly(level, &budget).verdict.cost(), Some((*par).into()));
            assert!(order.pars().contains(par));
            let replay = crate::design::replay(level, moves, |_| {});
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
    let order = Order { hardest: true, count: 2, ..Order::default() };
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
fn the_tuned_scorer_finds_the_hole_that_trying_each_would() {
    let (mut rng, budget, mut hits) = (fastrand::Rng::with_seed(5), Budget::default(), 0);
    for _ in 0..600 {
        let sketch = Sketch::<Course>::blank((rng.usize(4..=16), rng.usize(4..9)), &[]).unwrap();
        let order = Order { unique: rng.bool(), ..Order::default() };
        let (canvas, setting) = (&sketch.canvas, &sketch.setting);
        let palette = Palette::new::<Course>(canvas, setting, &order).unwrap();
        let mut filling: Vec<_> =
            canvas.free.iter().map(|&cell| (cell, palette.lottery[rng.usize(..100)])).collect();
        filling[rng.usize(..canvas.free.len())].1 = START;
        let job = Job {
            canvas,
            setting,
            order: &order,
            palette,
            budget: &budget,
            began: Instant::now(),
            workers: 1,
        };
        let (mut tuned, mut plain) =
            (Course::tuned_scorer(setting, canvas).unwrap(), Surveyor::<Course>::new(&job));
        for &(cell, tile) in &filling {
            tuned.paint(cell, tile);
            plain.paint(cell, tile);
        }
        let aim = job.aim(rng.u64(1..7));
        let mut is_hit = |hole, aim| {
            plain.paint(hole, GOAL);
            let penalty = plain.score(aim, 0).unwrap().penalty;
            plain.paint(hole, 0);
            penalty == 0
        };
        let exists = filling.iter().any(|&(hole, tile)| tile == 0 && is_hit(hole, aim));
        let score = tuned.score(aim, 0).unwrap();
        assert_eq!(score.penalty == 0, exists);
        if exists {
            let (aim, hole) = (Aim { no_dead_ends: true, ..aim }, score.goal.unwrap());
            assert_eq!(tuned.score(aim, 0).unwrap().penalty == 0, is_hit(hole, aim));
            hits += 1;
        }
    }
    assert!((200..550).contains(&hits), "{hits}");
}

#[test]
fn a_cube_turns_with_its_board() {
    let count = |options: &[(&str, &str)]| {
        let order = Order { count: 99, cells: vec![("walls".to_owned(), 0)], ..Order::default() };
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
fn directions_turn_as_cells_do() {
    for (turn, dir) in Turn::all().flat_map(|turn| Dir::ALL.map(|dir| (turn, dir))) {
        let (mut draft, middle) =
            (Draft { size: (3, 3), tiles: vec![0; 9] }, crate::grid::Cell::new(1, 1));
        draft.paint(middle.step(dir, 3, 3).unwrap(), GOAL);
        assert_eq!(middle.toward(turn.draft(&draft).find(GOAL)), Some(turn.dir(dir)));
    }
}

#[test]
fn a_progress_report_can_cancel() {
    let flag = Arc::new(AtomicBool::new(false));
    let budget = Budget::default().cancel_on(flag.clone());
    let budget = budget.on_progress(move |so_far| flag.store(so_far.at_least > 0, Relaxed));
    let order = Order { hardest: true, count: 50, ..Order::default() };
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
    let order = Order { hardest: true, effort: Some(1), ..Order::default() };
    Sketch::<Course>::blank((9, 9), &[]).unwrap().generate(&order, &budget).unwrap();
    let reports = reports.lock().unwrap();
    assert!(reports.iter().any(|so_far| so_far.states > 0 && so_far.at_least == 0));
    assert!(reports.is_sorted_by_key(|so_far| so_far.states));
}
