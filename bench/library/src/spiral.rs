//! A 4096×4096 matrix of `u32`, read in spiral order.

use std::hint::black_box;
use std::time::Instant;

use kletka::puzzles::spiral::Spiral;

const SIDE: usize = 4096;

/// The source's walker, with a flat visited array in place of its set of strings.
fn walk(matrix: &[u32], side: usize, visited: &mut [bool], list: &mut [u32]) {
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let step = |(x, y): (usize, usize), dir: usize| {
        (x.wrapping_add_signed(STEPS[dir].0), y.wrapping_add_signed(STEPS[dir].1))
    };
    visited.fill(false);
    let (mut at, mut dir) = ((0, 0), 0);
    for item in list {
        let (x, y) = step(at, dir);
        if x >= side || y >= side || visited[y * side + x] {
            dir = (dir + 1) % 4;
        }
        *item = matrix[at.1 * side + at.0];
        visited[at.1 * side + at.0] = true;
        at = step(at, dir);
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Prints a line a run: the seconds that the walker, kletka and a plain copy took. They are timed
/// here because making the matrix takes longer than reading it. All reuse their buffers.
pub fn race(seed: u64, runs: usize) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let matrix: Vec<u32> = (0..SIDE * SIDE).map(|_| rng.u32(..)).collect();
    let (mut walked, mut read, mut copied) = (matrix.clone(), matrix.clone(), matrix.clone());
    let mut visited = vec![true; matrix.len()];
    let spiral = Spiral::new(SIDE as u64, SIDE as u64).unwrap();
    for _ in 0..runs {
        let walker =
            seconds(|| walk(&matrix, black_box(SIDE), &mut visited, black_box(&mut walked)));
        let kletka = seconds(|| spiral.read_into(&matrix, black_box(&mut read)).unwrap());
        let copy = seconds(|| black_box(&mut copied).copy_from_slice(&matrix));
        assert!(walked == read, "the entrants disagree");
        println!("{walker} {kletka} {copy}");
    }
}
