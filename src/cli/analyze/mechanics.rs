//! The table of which level needs, may use or cannot use which mechanic.

use std::collections::BTreeMap;
use std::sync::Mutex;

use kletka_core::design::Usage;

use crate::cli::report::{FAINT, Report, STRONG, printable};

/// The levels that the table has, and those that stand side by side.
const MOST_LEVELS: usize = 200;
const ABREAST: usize = 20;
const NAME_COLUMNS: usize = 56;

/// Each usage's mark and words.
const USAGES: [(Option<Usage>, char, &str); 5] = [
    (Some(Usage::Needs), '●', "needs"),
    (Some(Usage::MayUse), '○', "may use"),
    (Some(Usage::CannotUse), '·', "cannot use"),
    (Some(Usage::DoesNotNeed), '-', "does not need"),
    (None, '?', "may or may not need"),
];

type Usages = Vec<(String, Option<Usage>)>;

/// Levels come in from all the workers, in any order.
#[derive(Default)]
pub(super) struct Mechanics(Mutex<BTreeMap<usize, Usages>>);

fn is_used(usage: Option<Usage>) -> bool {
    usage.is_some_and(|it| it != Usage::CannotUse)
}

/// One level's line, unless it uses nothing.
pub(super) fn write_level(usages: &Usages, report: &mut Report) {
    let clause = |&(usage, _, words): &(Option<Usage>, char, &str)| {
        let names = usages.iter().filter(|(_, own)| *own == usage).map(|(name, _)| printable(name));
        Some(Vec::from_iter(names).join(", "))
            .filter(|it| !it.is_empty())
            .map(|names| format!("{words} {names}"))
    };
    if usages.iter().any(|&(_, usage)| is_used(usage)) {
        report.line(format_args!(
            "Mechanics: it {}.",
            Vec::from_iter(USAGES.iter().filter_map(clause)).join("; ")
        ));
    }
}

impl Mechanics {
    pub(super) fn add(&self, level: usize, usages: &Usages) {
        if !usages.is_empty() {
            let mut levels = self.0.lock().expect("no worker panics");
            levels.insert(level, usages.clone());
            if levels.len() > MOST_LEVELS + 1 {
                levels.pop_last();
            }
        }
    }

    /// The table, if it has so many levels and one of them uses something.
    pub(super) fn write(&self, least_levels: usize, report: &mut Report) {
        let all = self.0.lock().expect("no worker panics");
        let levels = Vec::from_iter(all.iter().take(MOST_LEVELS));
        let usages = || levels.iter().flat_map(|(_, usages)| *usages).map(|&(_, usage)| usage);
        if levels.len() < least_levels || !usages().any(is_used) {
            return;
        }
        let names = levels[0]
            .1
            .iter()
            .map(|(name, _)| String::from_iter(printable(name).chars().take(NAME_COLUMNS)));
        let names = Vec::from_iter(names);
        let width = names.iter().map(|name| name.chars().count()).fold("level".len(), usize::max);
        for block in levels.chunks(ABREAST) {
            let pitch = block[block.len() - 1].0.to_string().len() + 1;
            let numbers =
                String::from_iter(block.iter().map(|(number, _)| format!("{number:>pitch$}")));
            report.line(format_args!("\n{STRONG}{:width$} {numbers}{STRONG:#}", "level"));
            for (row, name) in names.iter().enumerate() {
                let mark = |usages: &Usages| {
                    USAGES.iter().find(|(usage, ..)| *usage == usages[row].1).map_or('?', |it| it.1)
                };
                let marks = String::from_iter(
                    block.iter().map(|(_, usages)| format!("{:>pitch$}", mark(usages))),
                );
                report.line(format_args!("{name:width$} {marks}"));
            }
        }
        let key = USAGES.iter().filter(|(usage, ..)| usages().any(|it| it == *usage));
        let key = Vec::from_iter(key.map(|(usage, mark, words)| {
            format!("{mark} {}", usage.map_or("not known", |_| words))
        }));
        report.line(format_args!("{FAINT}{}{FAINT:#}", key.join("   ")));
        if all.len() > MOST_LEVELS {
            report.line(format_args!("This table ends at {MOST_LEVELS} levels."));
        }
    }
}
