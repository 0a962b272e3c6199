//! Moves, and strings of them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::grid::{Dir, is_blank, quoted};

/// One turn of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `U`, `D`, `L` or `R`.
    Go(Dir),
    /// `X`.
    Action,
    /// `W`: stand still for a turn.
    Wait,
    /// A move of the puzzle's own, by its letter: an ASCII capital that no other move has.
    Own(u8),
}

impl Move {
    /// `U`.
    pub const UP: Self = Self::Go(Dir::Up);
    /// `D`.
    pub const DOWN: Self = Self::Go(Dir::Down);
    /// `L`.
    pub const LEFT: Self = Self::Go(Dir::Left);
    /// `R`.
    pub const RIGHT: Self = Self::Go(Dir::Right);
    /// The moves of a puzzle that has only the four directions.
    pub const DIRECTIONS: [Self; 4] = [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT];

    /// The letter that stands for it.
    pub const fn letter(self) -> char {
        match self {
            Self::Go(dir) => dir.letter(),
            Self::Action => 'X',
            Self::Wait => 'W',
            Self::Own(letter) => letter as char,
        }
    }

    fn of_letter(letter: u8) -> Self {
        match letter {
            b'U' => Self::UP,
            b'D' => Self::DOWN,
            b'L' => Self::LEFT,
            b'R' => Self::RIGHT,
            b'X' => Self::Action,
            b'W' => Self::Wait,
            own => Self::Own(own),
        }
    }

    /// The usual or `own` move that an arrow, or a letter in either case, stands for.
    fn typed(letter: char, own: &[Self]) -> Option<Self> {
        if let Some(dir) = "↑↓←→".chars().position(|arrow| arrow == letter) {
            return Some(Self::DIRECTIONS[dir]);
        }
        let step = Self::of_letter(u8::try_from(letter).ok()?.to_ascii_uppercase());
        (!matches!(step, Self::Own(_)) || own.contains(&step)).then_some(step)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(dir) => dir.fmt(f),
            Self::Action => f.write_str("act"),
            Self::Wait => f.write_str("wait"),
            Self::Own(_) => f.write_char(self.letter()),
        }
    }
}

impl From<Dir> for Move {
    fn from(dir: Dir) -> Self {
        Self::Go(dir)
    }
}

/// Moves in order. It prints as letters, `RRU`, or, if it was made with counts, as `R2U1`.
///
/// ```
/// use kletka_core::design::Route;
///
/// let route: Route = "r2 u".parse()?;
/// assert_eq!(route.moves().map(|step| step.letter()).collect::<String>(), "RRU");
/// # Ok::<(), kletka_core::design::MovesError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// Each move by its letter.
    steps: Vec<u8>,
    /// How often each step is taken, or empty if each is taken once.
    counts: Vec<u128>,
}

impl Route {
    pub(crate) const NONE: Self = Self { steps: Vec::new(), counts: Vec::new() };

    /// A route that prints a letter for each move.
    #[inline]
    pub fn from_steps<M: Into<Move>>(steps: Vec<M>) -> Self {
        let steps = steps.into_iter().map(|step| step.into().letter() as u8).collect();
        Self { steps, counts: Vec::new() }
    }

    /// A route that prints with its counts. Runs of no moves are left out.
    pub fn from_runs(runs: impl IntoIterator<Item = (Dir, u128)>) -> Self {
        let runs = runs.into_iter().filter(|&(_, count)| count > 0);
        let (steps, counts) = runs.map(|(dir, count)| (dir.letter() as u8, count)).unzip();
        Self { steps, counts }
    }

    /// Its first `most` moves.
    pub(crate) fn beginning(&self, most: usize) -> Self {
        Self::from_steps(Vec::from_iter(self.moves().take(most)))
    }

    /// Each move with the number of times that it is made in a row.
    pub fn runs(&self) -> impl Iterator<Item = (Move, u128)> + '_ {
        let counts = self.counts.iter().copied().chain(std::iter::repeat(1));
        let mut runs = self.steps.iter().copied().map(Move::of_letter).zip(counts).peekable();
        std::iter::from_fn(move || {
            let (step, mut count) = runs.next()?;
            while let Some((_, more)) = runs.next_if(|&(next, _)| next == step) {
                count += more;
            }
            Some((step, count))
        })
    }

    /// The moves one by one.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.runs().flat_map(|(step, count)| (0..count).map(move |_| step))
    }

    /// How many moves there are.
    pub fn len(&self) -> u128 {
        self.runs().map(|(_, count)| count).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.runs().eq(other.runs())
    }
}

impl Eq for Route {}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.counts.is_empty() {
            return f.write_str(str::from_utf8(&self.steps).expect("letters are ASCII"));
        }
        self.runs().try_for_each(|(step, count)| write!(f, "{}{count}", step.letter()))
    }
}

/// Why a text could not be read as moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MovesError(pub String);

/// No walk between two points with 64-bit coordinates is longer, and sums stay far from overflow.
const MAX_COUNT: u128 = 1 << 70;

impl FromStr for Route {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        Self::read(text, &[])
    }
}

impl Route {
    /// Reads letters in either case, or arrows, each with an optional count right after it.
    /// White space and commas between moves are ignored. The letters of a puzzle's `own` moves
    /// are known too.
    ///
    /// # Errors
    ///
    /// With the place of the first thing that is no move.
    pub fn read(text: &str, own: &[Move]) -> Result<Self, MovesError> {
        let mut route = Self::default();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(|c| is_blank(c) || c == ',');
            let Some(letter) = rest.chars().next() else { return Ok(route) };
            let fault = |what: String| {
                let column = text[..text.len() - rest.len()].chars().count() + 1;
                MovesError(format!("character {column} of the moves: {what}"))
            };
            let step = Move::typed(letter, own).ok_or_else(|| {
                let letter = quoted(letter.encode_utf8(&mut [0; 4]));
                fault(format!("{letter} is not a move; write letters such as U, D, L and R, as in `RRRU` or `R3U`"))
            })?;
            let after = &rest[letter.len_utf8()..];
            let (digits, after) =
                after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            if !digits.is_empty() {
                let count = digits.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count));
                let count = count.ok_or_else(|| {
                    fault(format!("{} is not a count from 1 to 2^70", quoted(digits)))
                })?;
                route.counts.resize(route.steps.len(), 1);
                route.counts.push(count);
            }
            route.steps.push(step.letter() as u8);
            rest = after;
        }
    }
}
