//! Why drafts did not meet an order.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::ordering::sort_by_key;

/// The first thing that was found wrong with a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// Its goal is met before any move.
    AlreadyWon,
    /// No moves win.
    Unsolvable,
    /// It has too many states to judge.
    TooLarge,
    /// It has another par.
    Par,
    /// It has another difficulty.
    Difficulty,
    /// Several solutions are shortest.
    NotUnique,
    /// A player can get stuck.
    DeadEnds,
    /// It can be won without a mechanic that it should need.
    NotNeeded,
    /// Some win uses a mechanic that none should.
    Used,
    /// It is a level that is there already.
    Repeat,
}

/// For each [`Rejection`], its name in JSON and what is said of such drafts.
const WORDS: [(&str, &str); 10] = [
    ("already_won", "started won, or were no legal level"),
    ("unsolvable", "could not be won"),
    ("too_large", "had too many states to judge"),
    ("par", "had another par"),
    ("difficulty", "had another difficulty"),
    ("not_unique", "had several shortest solutions"),
    ("dead_ends", "had dead ends"),
    ("not_needed", "could be won without a needed mechanic"),
    ("used", "could be won with a mechanic that is ruled out"),
    ("repeat", "were there already"),
];

/// How many drafts were turned down for each reason. It prints as a clause, the commonest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rejections([u64; WORDS.len()]);

impl Rejections {
    pub(super) fn add(&mut self, why: Rejection) {
        self.0[why as usize] += 1;
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }

    /// How many there were in all.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    fn reasons(&self) -> impl Iterator<Item = ((&str, &str), u64)> {
        WORDS.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }
}

impl fmt::Display for Rejections {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reasons = Vec::from_iter(self.reasons());
        sort_by_key(&mut reasons, |&(_, count)| std::cmp::Reverse(count));
        let reasons =
            Vec::from_iter(reasons.iter().map(|((_, words), count)| format!("{count} {words}")));
        f.write_str(&reasons.join(", "))
    }
}

impl Serialize for Rejections {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.reasons().map(|((name, _), count)| (name, count)))
    }
}
