//! What `check` found, for people to read.

use std::collections::BTreeMap;

use kletka_core::design::saved::{Change, Record, Standing};
use kletka_core::design::{Flaw, Route, counted};
use kletka_core::grid::quoted;
use kletka_search::Verdict;
use kletka_service::{CheckedLevel, Grade, Inspected, Level, MissingLevel};

use crate::cli::present::{before_search, in_words};
use crate::cli::report::{BAD, GOOD, Report, STRONG, UNSURE, printable};
use crate::cli::solve::abridged;

/// What can be said only while the level itself is at hand.
pub(super) struct Words {
    summary: String,
    flaws: Vec<String>,
}

impl Words {
    pub(super) fn new(
        level: &dyn Level,
        Inspected { inspection: found, flaws }: &Inspected,
    ) -> Self {
        let mut summary = match found.answer.verdict {
            Verdict::Unsolvable if found.is_meant_unwinnable && flaws.is_empty() => {
                "unwinnable, as meant".to_owned()
            }
            Verdict::Solved { cost, .. } => level.cost_in_words(cost),
            Verdict::Unsolvable => "unsolvable".to_owned(),
            Verdict::Stopped { at_least, .. } => {
                format!("at least {}", level.cost_in_words(at_least))
            }
        };
        if let Some(seed) = found.answer.seed() {
            summary += &format!(" under the seed {seed:?}");
        }
        let moves = |route: &Route| abridged(level.route_in_words(route));
        let in_words = |flaw: &Flaw| match flaw {
            Flaw::Unsolvable => {
                match found.answer.evidence.as_deref().filter(|it| !it.words.is_empty()) {
                    None => "No sequence of moves wins.".to_owned(),
                    Some(evidence) => match &evidence.rival {
                        Some((_, _, route)) => {
                            format!("{} Its moves: {}", evidence.words, moves(route))
                        }
                        None => evidence.words.clone(),
                    },
                }
            }
            Flaw::Winnable if found.answer.verdict.cost().is_some() => {
                format!(
                    "It is marked as unwinnable, but these moves win: {}",
                    moves(found.answer.route())
                )
            }
            Flaw::Winnable => "It is marked as unwinnable, but another seed has a win.".to_owned(),
            Flaw::LosingSeeds(seeds) => {
                let (count, seeds) = (counted(seeds.len() as u128, "other seed"), seeds.join(", "));
                format!("No moves win under {count}: {}", abridged(seeds))
            }
            Flaw::WrongPar(par) if found.answer.verdict.cost().is_some() => {
                let moves = moves(found.answer.route());
                format!("Wrong par: the file says {par}, but the best is {summary}: {moves}")
            }
            Flaw::WrongPar(par) => {
                format!("Wrong par: the file says {par}, but it takes {summary}.")
            }
            Flaw::NotNeeded { mechanic, moves: route } => {
                format!(
                    "Not needed: it can be won without {}, by {}",
                    quoted(mechanic),
                    moves(route)
                )
            }
            Flaw::NotUnique { solutions, two } => {
                let many = if solutions.is_infinite() { "ly many" } else { "" };
                let two = two.iter().map(moves).collect::<Vec<_>>().join(" and ");
                format!("Not unique: {solutions}{many} shortest solutions, such as {two}")
            }
            Flaw::DeadEnds { dead_ends, first_trap } => {
                let count = counted((*dead_ends).into(), "dead end");
                format!("{count}: it cannot be won after {}", moves(first_trap))
            }
        };
        let costs = found.other_seeds.iter().filter_map(|(_, verdict)| verdict.cost());
        let others = costs.clone().min().zip(costs.clone().max()).map(|(least, most)| {
            let (won, all) =
                (costs.count(), counted(found.other_seeds.len() as u128, "other seed"));
            let from = if least < most { format!("{least} to ") } else { String::new() };
            format!("Won under {won} of {all}, in {from}{}.", level.cost_in_words(most))
        });
        let flaws = flaws.iter().map(in_words).chain(others).collect();
        Self { summary, flaws }
    }
}

/// The first level of a file gets that file's name above it.
pub(super) fn write_level(
    level: &CheckedLevel,
    words: Option<&Words>,
    is_first: bool,
    report: &mut Report,
) {
    if is_first {
        report.line(format_args!("{STRONG}{}{STRONG:#}", printable(level.file)));
    }
    let (style, mark) = match level.grade() {
        Grade::Answered => (GOOD, "ok"),
        Grade::Stopped => (UNSURE, "unknown"),
        Grade::Fault => (BAD, "FAULT"),
        Grade::BadInput => (BAD, "error"),
    };
    let summary = match words {
        Some(words) => &words.summary,
        None => level.stopped_by().map_or(level.status(), before_search),
    };
    report.line(format_args!("  {style}{mark:<8}{style:#}{}: {summary}", label(level.record)));
    let flaws = words.into_iter().flat_map(|words| words.flaws.clone());
    let stop = level
        .stopped_by()
        .map(|by| format!("Stopped by {} before everything was checked.", in_words(by)));
    for detail in flaws.chain(stop).chain(change_in_words(level)) {
        report.line(format_args!("{:10}{detail}", ""));
    }
}

fn change_in_words(level: &CheckedLevel) -> Option<String> {
    let Some(earlier) = level.earlier else {
        return level.change.map(|_| "New: it has no saved answer.".to_owned());
    };
    let what = match level.change? {
        Change::Same | Change::New => return None,
        Change::Broke => "Broke",
        Change::Shorter => "Got shorter",
        Change::Longer => "Got longer",
        Change::Unknown => "Now unknown",
        Change::Fixed => "Fixed",
        Change::Settled => "Now known",
        Change::OtherSeed => "Not compared",
    };
    let is_in_place =
        (earlier.number, &earlier.title) == (level.record.number, &level.record.title);
    let place = if is_in_place { String::new() } else { format!(", as {}", label(earlier)) };
    let answer = level.reply.inspected().map(|found| &found.inspection.answer);
    let moves =
        answer.filter(|it| it.verdict.cost().is_some()).map(|it| abridged(it.route().to_string()));
    let moves = moves.map(|moves| format!(" A shortest solution: {moves}")).unwrap_or_default();
    Some(format!("{what}: its answer was {}{place}.{moves}", saved_answer(earlier)))
}

fn label(record: &Record) -> String {
    let title = record.title.as_ref().map(|title| format!(" ({})", printable(title)));
    format!("level {}{}", record.number, title.unwrap_or_default())
}

fn saved_answer(record: &Record) -> String {
    let answer = match record.standing {
        Standing::Cost(cost) => cost.to_string(),
        Standing::Unsolvable => "unsolvable".to_owned(),
        Standing::Unknown => "unknown".to_owned(),
    };
    answer
        + &record.seed.as_ref().map(|seed| format!(" under the seed {seed:?}")).unwrap_or_default()
}

/// How many levels have each grade.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<Grade, usize>);

impl Tally {
    pub(super) fn add(&mut self, grade: Grade) {
        *self.0.entry(grade).or_default() += 1;
    }
}

pub(super) fn write_end(Tally(counts): &Tally, missing: &[MissingLevel], report: &mut Report) {
    if counts.is_empty() {
        return;
    }
    for pack in missing.chunk_by(|a, b| a.file == b.file) {
        report.line(format_args!("{STRONG}Saved from {}{STRONG:#}", printable(pack[0].file)));
        for record in pack.iter().map(|level| level.record) {
            let (label, was) = (label(record), saved_answer(record));
            report.line(format_args!("  {UNSURE}missing {UNSURE:#}{label}: its answer was {was}"));
        }
    }
    let count = |grade| counts.get(&grade).copied().unwrap_or(0);
    let tally = [
        (count(Grade::Answered), "passed"),
        (count(Grade::Fault), "failed"),
        (count(Grade::Stopped), "unknown"),
        (count(Grade::BadInput), "could not be checked"),
    ];
    let tally = tally.iter().filter(|(count, _)| *count > 0);
    let tally: Vec<_> = tally.map(|(count, what)| format!("{count} {what}")).collect();
    let missing = match missing.len() {
        0 => String::new(),
        count => format!(" {} missing.", counted(count as u128, "saved level")),
    };
    let levels = counted(counts.values().sum::<usize>() as u128, "level");
    report.line(format_args!("\n{levels}: {}.{missing}", tally.join(", ")));
}
