//! What every verb that is put to each level has in common.

use std::fmt::Display;

use kletka_core::design::{MovesError, Want};
use kletka_core::grid::ReadError;
use kletka_search::{Budget, Limit, Verdict};
use serde::{Serialize, Serializer};

use crate::{Grade, Level, limit_name};

/// A request that is put to each level by itself.
pub trait Verb: Sync {
    /// What it finds out.
    type Finding: Finding;

    /// Whether it refuses a file with errors that its reader would forgive.
    const IS_STRICT: bool = false;

    /// Puts it to a level.
    ///
    /// # Errors
    ///
    /// If it makes no sense for that level.
    fn ask(
        &self,
        level: &dyn Level,
        claims: Claims,
        budget: &Budget,
    ) -> Result<Self::Finding, Obstacle>;

    /// What it wants of a search, if its finding is the answer of one search and no more.
    fn only_searches_for(&self) -> Option<Want> {
        None
    }
}

/// What a level's text says of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claims<'a> {
    /// The cost of a shortest solution.
    pub par: Option<u64>,
    /// The mechanics that every win uses.
    pub needs: &'a [String],
}

/// What was found out about a level.
pub trait Finding: Send {
    /// The `status` of its JSON.
    fn status(&self) -> &'static str;

    /// The limit that left some of it unknown.
    fn stopped_by(&self) -> Option<Limit>;

    /// Why a player may not get what it says, as a clause.
    fn warning(&self) -> Option<&str> {
        None
    }

    /// How it is to be taken.
    fn grade(&self) -> Grade {
        if self.stopped_by().is_some() { Grade::Stopped } else { Grade::Answered }
    }
}

/// The reply about one level. As JSON, it is what the command line prints.
#[derive(Clone, Debug)]
pub struct Reply<F> {
    /// Its place in its text, from 1.
    pub level: usize,
    /// Its title.
    pub title: Option<String>,
    /// What its text claims.
    pub par: Option<u64>,
    /// What was found, or why nothing was.
    pub outcome: Result<F, Obstacle>,
}

/// Why a level has no finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is not legal, or does not fit in memory.
    Unread(ReadError),
    /// A limit came before play could begin.
    Stopped(Limit),
    /// The moves that came with the request are not moves.
    BadMoves(MovesError),
    /// The request makes no sense for it, for the reason in this clause.
    Unsupported(String),
}

impl Obstacle {
    /// The `status` of its JSON.
    pub fn status(&self) -> &'static str {
        match self {
            _ if self.stopped_by().is_some() => "stopped",
            Self::Unsupported(_) => "unsupported",
            _ => "invalid",
        }
    }

    /// How it is to be taken.
    pub fn grade(&self) -> Grade {
        if self.stopped_by().is_some() { Grade::Stopped } else { Grade::BadInput }
    }

    /// The limit that is its only cause, if one is.
    pub fn stopped_by(&self) -> Option<Limit> {
        match self {
            Self::Unread(error) => error.stopped_by(),
            Self::Stopped(by) => Some(*by),
            Self::BadMoves(_) | Self::Unsupported(_) => None,
        }
    }

    /// An error if there is a reason to decline.
    #[inline]
    pub(crate) fn unless(declined: Option<String>) -> Result<(), Self> {
        declined.map_or(Ok(()), |why| Err(Self::Unsupported(why)))
    }
}

impl Serialize for Obstacle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Json<'a> {
            Stopped { at_least: u8, stopped_by: &'a str, states: u8 },
            Invalid { error: String, line: Option<usize>, column: Option<usize> },
            Unsupported { error: &'a str },
        }
        let stopped = |by| Json::Stopped { at_least: 0, stopped_by: limit_name(by), states: 0 };
        let json = match self {
            Self::Unread(error) if let Some(by) = error.stopped_by() => stopped(by),
            &Self::Stopped(by) => stopped(by),
            Self::Unread(error) => {
                let (line, column) = (Some(error.line()), Some(error.column()));
                Json::Invalid { error: error.explanation(), line, column }
            }
            Self::BadMoves(error) => {
                Json::Invalid { error: error.to_string(), line: None, column: None }
            }
            Self::Unsupported(why) => Json::Unsupported { error: why },
        };
        json.serialize(serializer)
    }
}

impl<F> Reply<F> {
    /// The fields that every level's JSON starts with, and then those of `body`.
    pub fn headed(&self, status: &'static str, body: impl Serialize) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a, B> {
            level: usize,
            title: Option<&'a str>,
            status: &'static str,
            #[serde(flatten)]
            body: B,
        }
        Json { level: self.level, title: self.title.as_deref(), status, body }
    }
}

impl<F: Finding> Reply<F> {
    /// How it is to be taken.
    pub fn grade(&self) -> Grade {
        self.outcome.as_ref().map_or_else(Obstacle::grade, F::grade)
    }
}

impl<F: Finding + Serialize> Serialize for Reply<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.outcome {
            Ok(finding) => self.headed(finding.status(), finding).serialize(serializer),
            Err(obstacle) => self.headed(obstacle.status(), obstacle).serialize(serializer),
        }
    }
}

/// The JSON fields of a search that stopped.
#[derive(Serialize)]
pub(crate) struct Stop {
    at_least: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stopped_by: Option<&'static str>,
}

impl Stop {
    pub(crate) fn of<M>(verdict: &Verdict<M, u128>) -> Option<Self> {
        let &Verdict::Stopped { at_least, by } = verdict else { return None };
        Some(Self { at_least, stopped_by: Some(limit_name(by)) })
    }
}

pub(crate) fn status<M>(verdict: &Verdict<M, u128>) -> &'static str {
    match verdict {
        Verdict::Solved { .. } => "solved",
        Verdict::Unsolvable => "unsolvable",
        Verdict::Stopped { .. } => "stopped",
    }
}

/// A string in JSON, written straight into the output, since a route may be megabytes long.
pub(crate) struct Text<T>(pub(crate) T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
