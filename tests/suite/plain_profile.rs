//! The textbook count of fleets on an empty board: an oracle for the tests, and the baseline of
//! the benchmark. It shares no code with the library.
//!
//! Cells are visited in reading order. A profile has a bit for each cell ahead that ships already
//! placed have barred, and holds one count for each combination of ships used.

use foldhash::HashMap;
use kletka::puzzles::battleship::{Rules, Touch};

#[derive(Default)]
struct Layer {
    places: HashMap<u128, usize>,
    counts: Vec<u64>,
}

impl Layer {
    fn counts_of(&mut self, profile: u128, combinations: usize) -> &mut [u64] {
        let at = *self.places.entry(profile).or_insert(self.counts.len());
        if at == self.counts.len() {
            self.counts.resize(at + combinations, 0);
        }
        &mut self.counts[at..at + combinations]
    }
}

/// A ship's cells and the cells that it bars, as bits from its first cell on.
fn masks(rules: &Rules, (x, y): (i32, i32), (across, down): (i32, i32)) -> Option<(u128, u128)> {
    let (width, height) = (rules.width() as i32, rules.height() as i32);
    if x + across > width || y + down > height {
        return None;
    }
    let (mut own, mut barred) = (0, 0);
    for (dx, dy) in (-1..=across).flat_map(|dx| (0..=down).map(move |dy| (dx, dy))) {
        let ahead = dy * width + dx;
        if ahead >= 0 && (0..width).contains(&(x + dx)) && y + dy < height {
            let sides_out = u8::from(dx < 0 || dx == across) + u8::from(dy == down);
            let reach = match rules.touch() {
                Touch::Yes => 0,
                Touch::Corners => 1,
                Touch::No => 2,
            };
            own |= u128::from(sides_out == 0) << ahead;
            barred |= u128::from(sides_out <= reach) << ahead;
        }
    }
    Some((own, barred))
}

/// The number of fleets, which must fit 64 bits.
pub fn count(rules: &Rules) -> u64 {
    let classes: Vec<_> = rules.ships().chunk_by(|a, b| a == b).collect();
    let combinations: usize = classes.iter().map(|class| class.len() + 1).product();
    let (mut layer, mut next) = (Layer::default(), Layer::default());
    layer.counts_of(0, combinations)[0] = 1;
    for cell in rules.cells() {
        // Each ship that can start here, its step in the combinations, and those that can take it.
        let mut ships = Vec::new();
        let mut stride = 1;
        for class in &classes {
            let (length, digits) = (class[0] as i32, class.len() + 1);
            let spare: Vec<_> =
                (0..combinations).filter(|c| c / stride % digits < class.len()).collect();
            for shape in [(length, 1), (1, length)].into_iter().take(class[0].min(2)) {
                let masks = masks(rules, (cell.x as i32, cell.y as i32), shape);
                ships.extend(masks.map(|(own, barred)| (own, barred, stride, spare.clone())));
            }
            stride *= digits;
        }
        for (&profile, &at) in &layer.places {
            let counts = &layer.counts[at..at + combinations];
            let sums = next.counts_of(profile >> 1, combinations);
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            for (own, barred, stride, spare) in &ships {
                if profile & own == 0 && spare.iter().any(|&c| counts[c] != 0) {
                    let sums = next.counts_of((profile | barred) >> 1, combinations);
                    spare.iter().for_each(|&c| sums[c + stride] += counts[c]);
                }
            }
        }
        std::mem::swap(&mut layer, &mut next);
        next.places.clear();
        next.counts.clear();
    }
    layer.counts[combinations - 1]
}
