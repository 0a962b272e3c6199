//! Solving, counting solutions and finding dead ends, over a pack of small courses.

use std::time::Instant;

use kletka::design::Puzzle;
use kletka::grid::Pack;
use kletka::puzzles::golf::Course;
use kletka::search::Budget;

/// Par or 0, shortest solutions, reachable states and dead ends.
type Figures = [u64; 4];

/// A search over the text itself. Its tables are reused from course to course.
#[derive(Default)]
struct Flat {
    depth: Vec<u16>,
    ways: Vec<u64>,
    /// For each cell, its latest incoming edge plus one.
    incoming: Vec<u16>,
    /// A source, and the edge into the same cell before this one.
    edges: Vec<(u16, u16)>,
    queue: Vec<u16>,
}

impl Flat {
    fn analyze(&mut self, text: &str) -> Option<Figures> {
        let (grid, stride) = (text.as_bytes(), text.find('\n')? as isize + 1);
        let (ball, hole) = (text.find('@')?, text.find('o')?);
        for table in [&mut self.depth, &mut self.incoming] {
            table.clear();
            table.resize(grid.len(), 0);
        }
        self.ways.resize(grid.len(), 0);
        self.edges.clear();
        self.queue.clear();
        self.queue.push(ball as u16);
        (self.depth[ball], self.ways[ball], self.ways[hole]) = (1, 1, 0);
        let mut next = 0;
        while let Some(from) = self.queue.get(next).map(|&from| usize::from(from)) {
            next += 1;
            for step in [1, -1, stride, -stride] {
                let Some(to) = slide(grid, from, step).filter(|&to| to != from) else { continue };
                self.edges.push((from as u16, self.incoming[to]));
                self.incoming[to] = self.edges.len() as u16;
                if self.depth[to] == 0 {
                    (self.depth[to], self.ways[to]) = (self.depth[from] + 1, self.ways[from]);
                    self.queue.extend((to != hole).then_some(to as u16));
                } else if self.depth[to] == self.depth[from] + 1 {
                    self.ways[to] += self.ways[from];
                }
            }
        }
        let (par, reachable) = (self.depth[hole].saturating_sub(1), self.queue.len() as u64);
        let dead_ends = reachable - self.rescue(hole);
        Some([par.into(), self.ways[hole], reachable, dead_ends])
    }

    /// How many cells can reach the hole.
    fn rescue(&mut self, hole: usize) -> u64 {
        self.queue.clear();
        self.queue.push(hole as u16);
        let mut rescued = 0;
        while let Some(to) = self.queue.pop() {
            let mut edge = self.incoming[usize::from(to)];
            while let Some(index) = edge.checked_sub(1) {
                let (from, earlier) = self.edges[usize::from(index)];
                if std::mem::take(&mut self.depth[usize::from(from)]) != 0 {
                    self.queue.push(from);
                    rescued += 1;
                }
                edge = earlier;
            }
        }
        rescued
    }
}

fn slide(grid: &[u8], mut at: usize, step: isize) -> Option<usize> {
    loop {
        let next = at.wrapping_add_signed(step);
        match grid[next] {
            b' ' | b'@' => at = next,
            b'#' => return Some(at),
            b'~' => return None,
            _ => return Some(next),
        }
    }
}

fn with_kletka(course: &Course, budget: &Budget) -> Option<Figures> {
    let analysis = course.analyze(budget);
    let (par, traps) = (analysis.answer.verdict.cost().unwrap_or(0), analysis.traps?);
    let solutions = analysis.optimal_solutions?.to_u128()?;
    Some([par as u64, solutions as u64, traps.reachable, traps.dead_ends])
}

/// Prints the seconds of each entrant, a line for each run. Both start from the pack's text.
pub fn race(pack: &str, runs: usize) {
    let (mut flat, budget) = (Flat::default(), Budget::default());
    for _ in 0..runs {
        let start = Instant::now();
        let theirs: Vec<_> = pack.split("\n\n").map(|text| flat.analyze(text)).collect();
        let plain = start.elapsed();
        let courses = Pack::<Course>::new(pack.as_bytes());
        let ours: Vec<_> = courses.map(|entry| with_kletka(&entry.level.ok()?, &budget)).collect();
        let both = start.elapsed();
        assert!(ours == theirs, "the entrants disagree");
        println!("{} {}", plain.as_secs_f64(), (both - plain).as_secs_f64());
    }
}
