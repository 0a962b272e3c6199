//! Making 12x12 golf courses of one par, with one shortest solution and no dead ends.
//!
//! The baseline draws a course at random, with the shares of cells that the generator starts
//! from, and rejects it unless it will do. It solves on a flat array, stops at the hole or at the
//! par, and looks for dead ends only in a course that has passed everything else.

use std::time::{Duration, Instant};

use kletka::design::{Order, Puzzle, Sketch};
use kletka::puzzles::golf::Course;
use kletka::search::Budget;

const SIDE: usize = 12;

type Grid = [u8; SIDE * SIDE];

/// Draws a course over the last one, and returns where its ball is.
fn draw(grid: &mut Grid, lottery: &[u8; 256], rng: &mut fastrand::Rng) -> usize {
    let mut lots = [0; (SIDE - 2) * (SIDE - 2)];
    rng.fill(&mut lots);
    for (row, lots) in grid.chunks_mut(SIDE).skip(1).zip(lots.chunks(SIDE - 2)) {
        row[1..].iter_mut().zip(lots).for_each(|(cell, &lot)| *cell = lottery[usize::from(lot)]);
    }
    let mut inside = || rng.usize(1..SIDE - 1) * SIDE + rng.usize(1..SIDE - 1);
    let (hole, ball) = (inside(), inside());
    grid[hole] = b'o';
    grid[ball] = b'@';
    ball
}

/// Whether the course has this par, and one shortest solution.
fn is_unique_at(grid: &Grid, ball: usize, par: u8) -> bool {
    let (mut strokes, mut ways, mut queue) =
        ([u8::MAX; SIDE * SIDE], [0_u8; SIDE * SIDE], [0; 100]);
    (strokes[ball], ways[ball], queue[0]) = (0, 1, ball as u8);
    let (mut head, mut tail, mut solutions) = (0, 1, 0_u8);
    while head < tail && strokes[usize::from(queue[head])] < par {
        let from = usize::from(queue[head]);
        head += 1;
        for step in [1, -1, SIDE as isize, -(SIDE as isize)] {
            let mut at = from;
            while grid[at.wrapping_add_signed(step)] != b'#' {
                at = at.wrapping_add_signed(step);
                if !matches!(grid[at], b' ' | b'@') {
                    break;
                }
            }
            match grid[at] {
                b'~' => {}
                b'o' if strokes[from] + 1 < par => return false,
                b'o' => solutions = solutions.saturating_add(ways[from]),
                _ if strokes[at] == u8::MAX => {
                    (strokes[at], ways[at], queue[tail]) =
                        (strokes[from] + 1, ways[from], at as u8);
                    tail += 1;
                }
                _ if strokes[at] == strokes[from] + 1 => ways[at] = 2,
                _ => {}
            }
        }
    }
    solutions == 1
}

fn has_no_dead_ends(grid: &Grid) -> bool {
    let text = grid.chunks(SIDE).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n");
    let course: Course = text.parse().expect("it has a ball, a hole and a border");
    course.analyze(&Budget::default()).traps.is_some_and(|traps| traps.dead_ends == 0)
}

/// Prints how many courses the baseline finds in this time.
pub fn by_rejection(seed: u64, par: u8, seconds: u64) {
    let lottery = std::array::from_fn(|lot| match lot * 100 / 256 {
        0..14 => b'#',
        14..17 => b'.',
        17..20 => b'~',
        _ => b' ',
    });
    let (mut rng, mut grid) = (fastrand::Rng::with_seed(seed), [b'#'; SIDE * SIDE]);
    let (began, mut found) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_secs(seconds) {
        for _ in 0..10_000 {
            let ball = draw(&mut grid, &lottery, &mut rng);
            found += u32::from(is_unique_at(&grid, ball, par) && has_no_dead_ends(&grid));
        }
    }
    println!("{found}");
}

/// Prints how many of `count` courses the generator finds on one thread.
pub fn with_kletka(seed: u64, par: u64, count: usize) {
    let par = Some(par..=par);
    let mut order = Order::default();
    (order.par, order.count, order.seed) = (par, count, seed);
    (order.unique, order.no_dead_ends) = (true, true);
    let sketch = Sketch::<Course>::blank((SIDE, SIDE), &[]).expect("the size is allowed");
    let batch = sketch.generate(&order, &Budget::default()).expect("such courses exist");
    println!("{}", batch.levels.len());
}
