//! The comments that name rules, `(mechanic: push)`, and those by which a level claims to need them.

use super::super::diagnostic::Diagnostics;
use super::cursor::after;
use super::lines::Line;
use kletka_core::grid::names_in;

/// The names in a comment such as `needs: push, pull`, if it has this label.
pub(crate) fn labelled(note: &str, label: &str) -> Option<Vec<String>> {
    let list = after(note, label)?.trim_start().strip_prefix([':', '='])?;
    Some(names_in(list)).filter(|names| !names.is_empty())
}

/// Each name that a comment on a rule's line or just above it gives, with the lines of those rules.
pub(super) fn read(lines: &[Line], diagnostics: &mut Diagnostics) -> Vec<(String, Vec<usize>)> {
    let (mut mechanics, mut waiting) = (Vec::<(String, Vec<usize>)>::new(), Vec::new());
    for line in lines.iter().chain([&Line::default()]) {
        let names = line
            .notes
            .iter()
            .filter_map(|note| labelled(note, "mechanic").or(labelled(note, "mechanics")));
        waiting.extend(names.flatten().map(|name| (name, line.number)));
        if line.code.contains("->") {
            for (name, _) in waiting.drain(..) {
                match mechanics.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, lines)) => lines.push(line.number),
                    None => mechanics.push((name, vec![line.number])),
                }
            }
        } else if line.notes.is_empty() {
            for (_, number) in waiting.drain(..) {
                diagnostics.warning(
                    number,
                    1,
                    "this names no rule; put it on a rule's line or just above it",
                );
            }
        }
    }
    mechanics
}
