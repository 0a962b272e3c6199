//! Errors and warnings about a game's text.

use std::collections::BTreeSet;

use kletka_core::ordering::tree_of;
/// How wrong a game's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// It is legal, but probably not what was meant.
    Warning,
    /// It is not legal.
    Error,
}

/// Something that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How wrong.
    pub severity: Severity,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The cause and, where there is one, the remedy. It holds no control characters.
    pub message: String,
    /// Whether it keeps the game from being run. PuzzleScript's editor forgives most errors.
    pub is_fatal: bool,
}

/// What has been found so far.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    pub found: Vec<Diagnostic>,
}

impl Diagnostics {
    /// A flood is dropped, but never the fact that there was an error.
    pub(crate) const KEPT: usize = 10_000;

    /// The most errors with which the editor plays a game.
    pub(crate) const FORGIVEN: usize = 5;

    /// An error that the editor does not play past, or does so in a way that is not followed here.
    pub fn error(&mut self, line: usize, column: usize, message: impl Into<String>) {
        let message = message.into();
        self.add(Diagnostic { severity: Severity::Error, line, column, message, is_fatal: true });
    }

    /// An error that the editor forgives. The caller must go on just as the editor does.
    pub fn slip(&mut self, line: usize, column: usize, message: impl Into<String>) {
        let message = message.into();
        self.add(Diagnostic { severity: Severity::Error, line, column, message, is_fatal: false });
    }

    /// Makes the slip at a place fatal.
    pub fn escalate(&mut self, line: usize, column: usize) {
        let mut errors = self.found.iter_mut().filter(|one| one.severity == Severity::Error);
        if let Some(slip) = errors.find(|one| (one.line, one.column) == (line, column)) {
            slip.is_fatal = true;
        }
    }

    pub fn warning(&mut self, line: usize, column: usize, message: impl Into<String>) {
        let message = message.into();
        self.add(Diagnostic {
            severity: Severity::Warning,
            line,
            column,
            message,
            is_fatal: false,
        });
    }

    fn add(&mut self, new: Diagnostic) {
        let weight = |one: &Diagnostic| (one.severity, one.is_fatal);
        if self.found.len() < Self::KEPT || self.found.last().map(weight) < Some(weight(&new)) {
            self.found.push(new);
        }
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.found.iter().filter(|one| one.severity == Severity::Error)
    }

    /// Whether the game can be run. An error that a line repeats counts once.
    pub(crate) fn are_forgiven(&self) -> bool {
        let errors: BTreeSet<_> = tree_of(self.errors().map(|one| (one.line, &one.message)));
        errors.len() <= Self::FORGIVEN && !self.errors().any(|one| one.is_fatal)
    }
}
