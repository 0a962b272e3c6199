//! Reading a line word by word, with the place of each.

use std::collections::BTreeSet;

use super::super::diagnostic::Diagnostics;
use kletka_core::grid::quoted;
use kletka_core::ordering::tree_of;
use kletka_core::spelling::nearest;

pub(super) fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A piece of a line, as it was typed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
    pub(super) column: usize,
}

impl Word<'_> {
    pub(super) fn folded(self) -> String {
        self.text.to_lowercase()
    }

    pub(super) fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub(super) fn is_one_of(self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }

    pub(super) fn is_name(self) -> bool {
        self.text.chars().all(in_name)
    }

    pub(super) fn quoted(self) -> String {
        quoted(self.text)
    }

    /// Reports this word, quoted, followed by what is wrong with it.
    pub(super) fn error(self, fault: &str, diagnostics: &mut Diagnostics) {
        diagnostics.error(self.line, self.column, format!("{} {fault}", self.quoted()));
    }

    /// As [`error`](Self::error), for one that the editor forgives.
    pub(super) fn slip(self, fault: &str, diagnostics: &mut Diagnostics) {
        diagnostics.slip(self.line, self.column, format!("{} {fault}", self.quoted()));
    }

    pub(super) fn warning(self, fault: &str, diagnostics: &mut Diagnostics) {
        diagnostics.warning(self.line, self.column, format!("{} {fault}", self.quoted()));
    }

    /// The end of a message that offers the nearest known word, if one is near.
    pub(super) fn hint<'k>(
        self,
        known: impl IntoIterator<Item = &'k str>,
        diagnostics: &Diagnostics,
    ) -> String {
        const LONGEST: usize = 40;
        let typed = self.folded();
        // Each search reads every name, so a flood of errors goes without.
        if typed.len() > LONGEST || diagnostics.found.len() > super::limits::DIAGNOSTICS {
            return String::new();
        }
        let slips = typed.chars().count().div_ceil(3).min(3);
        let is_alike = |word: &&str| word.len() > 1 && word.len().abs_diff(typed.len()) <= slips;
        // Of equally near words, the first in the alphabet.
        nearest(&typed, tree_of::<_, BTreeSet<_>>(known.into_iter().filter(is_alike)))
            .filter(|&(distance, _)| distance <= slips)
            .map_or_else(String::new, |(_, word)| format!("; did you mean {}?", quoted(word)))
    }
}

/// What is left of a line. As an iterator it gives names, and any other character by itself.
#[derive(Clone, Debug)]
pub(super) struct Cursor<'a>(Word<'a>);

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, line: usize) -> Self {
        let mut cursor = Self(Word { text: text.trim_end(), line, column: 1 });
        cursor.skip_spaces();
        cursor
    }

    /// All that is left, if anything is.
    pub(super) fn rest(&self) -> Option<Word<'a>> {
        (!self.0.text.is_empty()).then_some(self.0)
    }

    pub(super) fn starts(&self, fits: impl Fn(char) -> bool) -> bool {
        self.0.text.starts_with(fits)
    }

    /// The next so many bytes, and then past any spaces.
    pub(super) fn bytes(&mut self, count: usize) -> Word<'a> {
        let (text, rest) = self.0.text.split_at(count);
        let word = Word { text, ..self.0 };
        self.0 = Word { text: rest, column: word.column + text.chars().count(), ..word };
        self.skip_spaces();
        word
    }

    /// The longest run of such characters, if there is one.
    pub(super) fn run(&mut self, belongs: impl Fn(char) -> bool) -> Option<Word<'a>> {
        let count = self.0.text.find(|c| !belongs(c)).unwrap_or(self.0.text.len());
        (count > 0).then(|| self.bytes(count))
    }

    pub(super) fn character(&mut self) -> Option<Word<'a>> {
        self.0.text.chars().next().map(|c| self.bytes(c.len_utf8()))
    }

    fn skip_spaces(&mut self) {
        let rest = self.0.text.trim_start_matches(' ');
        self.0.column += self.0.text.len() - rest.len();
        self.0.text = rest;
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        self.run(in_name).or_else(|| self.character())
    }
}

/// What follows `prefix`, whatever its letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
