//! `check`: whether levels meet what their designer demands, and have kept their answers.

mod json;

pub(crate) use json::Fault;

use kletka_core::design::saved::{Change, Fingerprint, Record, Saved, Standing};
use kletka_core::design::{Demands, Flaw, Inspection};
use kletka_search::{Budget, Limit};
use serde::Deserialize;

use crate::reply::status;
use crate::{Claims, Finding, Grade, Level, Obstacle, Reply, Verb};

/// The request to hold each level to its par and the mechanics that it needs, and to these demands.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Check {
    /// Only one shortest solution.
    pub unique: bool,
    /// No way to get stuck.
    pub no_dead_ends: bool,
    /// A win under this many seeds, where the answer depends on one.
    pub seeds: usize,
}

impl Check {
    /// The most that a front end takes for `seeds`.
    pub const MOST_SEEDS: usize = 10_000;
}

/// What [`Check`] found.
#[derive(Clone, Debug)]
pub struct Checked {
    fingerprint: Fingerprint,
    /// Or why the demands make no sense, as a clause.
    pub inspected: Result<Inspected, String>,
}

/// What the searches of a level showed.
#[derive(Clone, Debug)]
pub struct Inspected {
    /// Its answer, and any limit that left a demand undecided.
    pub inspection: Inspection,
    /// The demands that it is proven not to meet.
    pub flaws: Vec<Flaw>,
}

impl Verb for Check {
    type Finding = Checked;

    const IS_STRICT: bool = true;

    fn ask(
        &self,
        level: &dyn Level,
        Claims { par, needs }: Claims,
        budget: &Budget,
    ) -> Result<Checked, Obstacle> {
        let demands = Demands {
            unique: self.unique,
            no_dead_ends: self.no_dead_ends,
            seeds: self.seeds,
            needs,
        };
        let inspected =
            |inspection: Inspection| Inspected { flaws: inspection.flaws(par), inspection };
        Ok(Checked {
            fingerprint: level.fingerprint(),
            inspected: level.inspect(demands, budget).map(inspected),
        })
    }
}

impl Finding for Checked {
    #[inline]
    fn warning(&self) -> Option<&str> {
        self.inspected.as_ref().ok()?.inspection.answer.warning()
    }

    fn status(&self) -> &'static str {
        match &self.inspected {
            Ok(_) if self.stopped_by().is_some() => "stopped",
            Ok(found) => status(&found.inspection.answer.verdict),
            Err(_) => "unsupported",
        }
    }

    fn stopped_by(&self) -> Option<Limit> {
        self.inspected.as_ref().ok()?.inspection.stopped_by
    }

    fn grade(&self) -> Grade {
        match &self.inspected {
            Ok(found) if !found.flaws.is_empty() => Grade::Fault,
            Ok(_) if self.stopped_by().is_some() => Grade::Stopped,
            Ok(_) => Grade::Answered,
            Err(_) => Grade::BadInput,
        }
    }
}

/// The replies to [`Check`] for all the files of one puzzle. Nothing is compared until every
/// level is known, since any of them may be the better match for a saved one.
#[derive(Debug)]
pub struct Checklist {
    today: Saved,
    /// For each of today's levels.
    replies: Vec<Reply<Checked>>,
}

impl Checklist {
    /// An empty list, for the puzzle with this name.
    pub fn new(puzzle: &str) -> Self {
        let today = Saved { puzzle: puzzle.to_owned(), files: Vec::new(), levels: Vec::new() };
        Self { today, replies: Vec::new() }
    }

    /// Adds a file, with its replies in order.
    pub fn add(&mut self, file: String, replies: impl IntoIterator<Item = Reply<Checked>>) {
        for reply in replies {
            self.today.levels.push(reply.record(self.today.files.len()));
            self.replies.push(reply);
        }
        self.today.files.push(file);
    }

    /// Its answers, as they are saved.
    pub fn today(&self) -> &Saved {
        &self.today
    }

    /// The levels, with nothing to compare them with.
    pub fn alone(&self) -> Comparison<'_> {
        let levels =
            self.today.levels.iter().zip(&self.replies).map(|(record, reply)| CheckedLevel {
                file: &self.today.files[record.file],
                record,
                reply,
                change: None,
                earlier: None,
            });
        Comparison { levels: levels.collect(), missing: Vec::new() }
    }

    /// The levels, each beside its earlier answer.
    pub fn compare<'a>(&'a self, saved: &'a Saved) -> Comparison<'a> {
        let matched = saved.compare(&self.today);
        let levels = self.today.levels.iter().zip(&self.replies).zip(matched.earlier);
        let levels = levels.map(|((record, reply), earlier)| {
            let change =
                (reply.grade() != Grade::BadInput).then(|| Change::between(earlier, record));
            CheckedLevel { file: &self.today.files[record.file], record, reply, change, earlier }
        });
        let missing = matched.missing.into_iter();
        let missing =
            missing.map(|record| MissingLevel { file: &saved.files[record.file], record });
        Comparison { levels: levels.collect(), missing: missing.collect() }
    }
}

impl Reply<Checked> {
    /// The answer as it is saved, for a level of the pack with this number.
    pub fn record(&self, file: usize) -> Record {
        let answer = self.inspected().map(|found| &found.inspection.answer);
        Record {
            file,
            number: self.level,
            fingerprint: self.outcome.as_ref().ok().map(|checked| checked.fingerprint),
            standing: answer.map_or(Standing::Unknown, |it| Standing::of(&it.verdict)),
            seed: answer.and_then(|it| it.seed()).map(str::to_owned),
            title: self.title.clone(),
        }
    }

    /// What the searches showed, if there were any.
    pub fn inspected(&self) -> Option<&Inspected> {
        self.outcome.as_ref().ok()?.inspected.as_ref().ok()
    }
}

/// The reply to a whole check. As JSON, each of its levels is a line of what `check` prints.
#[derive(Debug, Default)]
pub struct Comparison<'a> {
    /// Today's levels.
    pub levels: Vec<CheckedLevel<'a>>,
    /// The saved levels that are none of today's.
    pub missing: Vec<MissingLevel<'a>>,
}

/// One of today's levels.
#[derive(Debug)]
pub struct CheckedLevel<'a> {
    /// The name of its file.
    pub file: &'a str,
    /// Its place, title and answer.
    pub record: &'a Record,
    /// What was found.
    pub reply: &'a Reply<Checked>,
    /// How that differs from the saved answer.
    pub change: Option<Change>,
    /// The saved level that it is taken for.
    pub earlier: Option<&'a Record>,
}

/// A saved level that is gone.
#[derive(Debug)]
pub struct MissingLevel<'a> {
    /// The file that it was in.
    pub file: &'a str,
    /// Its place, title and answer.
    pub record: &'a Record,
}

impl CheckedLevel<'_> {
    /// How it is to be taken.
    pub fn grade(&self) -> Grade {
        let is_changed = self.change.is_some_and(Change::is_fault);
        self.reply.grade().max(if is_changed { Grade::Fault } else { Grade::Answered })
    }

    /// The `status` of its JSON.
    pub fn status(&self) -> &'static str {
        self.reply.outcome.as_ref().map_or_else(Obstacle::status, Checked::status)
    }

    /// The limit that kept some of it from being checked.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.reply.outcome.as_ref().map_or_else(Obstacle::stopped_by, Checked::stopped_by)
    }
}
