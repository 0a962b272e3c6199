//! The answers of small levels, and their text.
//!
//! Making an [`Answer`](super::Answer) and writing that would take longer than such a search does.

use super::Move;

/// A finished search of a small level, with nothing on the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortAnswer {
    /// The number of moves in a shortest solution, if there is one: at most [`LONGEST`](Self::LONGEST).
    pub cost: Option<u8>,
    /// How many states were reached.
    pub states: u16,
    /// If they were wanted, the moves: two bits each, as in [`Move::DIRECTIONS`], and the first lowest.
    pub moves: u64,
}

impl ShortAnswer {
    /// The most moves that it can hold.
    pub const LONGEST: usize = 32;

    /// Adds a letter for each move: eight at a time, so that a usual route takes no guess at its end.
    #[inline(always)]
    fn write_moves(self, out: &mut Vec<u8>) {
        let letters = Move::DIRECTIONS.map(|step| step.letter() as u8);
        let (end, mut moves) = (out.len() + usize::from(self.cost.unwrap_or(0)), self.moves);
        while out.len() < end {
            let eight: [u8; 8] =
                std::array::from_fn(|nth| letters[(moves >> (2 * nth)) as usize % 4]);
            out.extend_from_slice(&eight);
            moves >>= 16;
        }
        out.truncate(end);
    }
}

/// The line for each cost from -1 up, and its length.
const LINES_OF_COSTS: [([u8; 3], usize); ShortAnswer::LONGEST + 2] = {
    let (mut lines, mut cost) = ([(*b"-1\n", 3); _], 0);
    while cost <= ShortAnswer::LONGEST {
        let [tens, units] = [b'0' + cost as u8 / 10, b'0' + cost as u8 % 10];
        lines[cost + 1] =
            if cost < 10 { ([units, b'\n', 0], 2) } else { ([tens, units, b'\n'], 3) };
        cost += 1;
    }
    lines
};

/// The answers to some levels in a row, none of which has a title.
#[derive(Clone, Copy, Debug)]
pub struct ShortAnswers<'a> {
    /// The number of the first level.
    pub first: usize,
    /// In order, as [`take_answered`](super::Searchable::take_answered) gives them. All must be there.
    pub answers: &'a [Option<ShortAnswer>],
}

impl ShortAnswers<'_> {
    #[inline(always)]
    fn each(self) -> impl Iterator<Item = ShortAnswer> {
        self.answers.iter().map(|answer| answer.expect("a stretch has no gaps"))
    }

    /// Adds a line for each, with its cost or -1.
    #[inline(never)]
    pub fn write_costs(self, out: &mut Vec<u8>) {
        for answer in self.each() {
            // A line of two characters or three is written as three, and cut with no branch.
            let (line, length) =
                LINES_OF_COSTS[answer.cost.map_or(0, |cost| usize::from(cost) + 1)];
            out.extend_from_slice(&line);
            out.truncate(out.len() - line.len() + length);
        }
    }

    /// Adds a line for each, with the JSON of the reply to `solve`.
    #[inline(never)]
    pub fn write_json(self, out: &mut Vec<u8>) {
        const USUAL_LINE: usize = 80;
        let mut digits = itoa::Buffer::new();
        out.reserve(USUAL_LINE * self.answers.len());
        for (level, answer) in (self.first..).zip(self.each()) {
            out.extend_from_slice(br#"{"level":"#);
            out.extend_from_slice(digits.format(level).as_bytes());
            if let Some(cost) = answer.cost {
                out.extend_from_slice(br#","title":null,"status":"solved","cost":"#);
                out.extend_from_slice(digits.format(cost).as_bytes());
                out.extend_from_slice(br#","moves":""#);
                answer.write_moves(out);
                out.extend_from_slice(br#"","states":"#);
            } else {
                out.extend_from_slice(br#","title":null,"status":"unsolvable","states":"#);
            }
            out.extend_from_slice(digits.format(answer.states).as_bytes());
            out.extend_from_slice(b"}\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cost_is_written_in_decimal() {
        let costs = Vec::from_iter((0..=ShortAnswer::LONGEST as u8).map(Some).chain([None]));
        let answers = costs.iter().map(|&cost| Some(ShortAnswer { cost, states: 1, moves: 0 }));
        let mut out = Vec::new();
        ShortAnswers { first: 1, answers: &Vec::from_iter(answers) }.write_costs(&mut out);
        let plain = costs.iter().map(|cost| format!("{}\n", cost.map_or(-1, i16::from)));
        assert_eq!(String::from_utf8(out).unwrap(), String::from_iter(plain));
    }
}
