//! The baseline for ghost mazes: a flat-array search from the target, on the text itself.
//!
//! It stops as soon as it can say `true`, `caught` or `unreachable`. Input is assumed to be well
//! formed, with a border of wall and `\n` line ends.

use std::collections::VecDeque;

pub fn with_array(text: &str) -> Option<&'static str> {
    let (stride, target) = (text.find('\n')? + 1, text.find('o')?);
    let grid = text.as_bytes();
    let mut seen = vec![false; grid.len()];
    seen[target] = true;
    let mut queue = VecDeque::from([(target as u32, 0_u32)]);
    let (mut runner, mut ghost) = (None, None);
    while let Some((at, distance)) = queue.pop_front() {
        let at = at as usize;
        match grid[at] {
            _ if runner.is_some_and(|runner| runner < distance) => break,
            b'@' => runner = Some(distance),
            b'G' => ghost = ghost.or(Some(distance)),
            _ => {}
        }
        for to in [at + 1, at - 1, at + stride, at - stride] {
            if grid[to] != b'#' && !seen[to] {
                seen[to] = true;
                queue.push_back((to as u32, distance + 1));
            }
        }
    }
    Some(match (runner, ghost) {
        (None, _) => "unreachable",
        (_, Some(_)) => "caught",
        (_, None) => "true",
    })
}
