//! Turns each cell of an expanded rule into a test and an edit, and drops impossible rules.

use std::collections::{BTreeMap, HashSet};

use super::super::rule::{Bracket, Edit, Push, Repush, Rule, Slot, Test};
use super::super::script::{Id, Layer, distinct};
use super::expand::Variant;
use super::pattern::{Cell, Modifier, Subject, Term, Written};
use super::vocabulary::Vocabulary;
use super::{Fault, Notes};
use kletka_core::grid::Dir;
use kletka_core::ordering::tree_of;

/// Variants that can never match are dropped, and are reported only if no other is left.
pub(super) fn rules<'a>(
    written: &Written<'_>,
    variants: impl Iterator<Item = &'a Variant<'a>>,
    vocabulary: Vocabulary<'_>,
    notes: &mut Notes<'_>,
) -> Result<Vec<Rule>, Fault> {
    let mut rules = Vec::new();
    let (mut contradicted, mut crowded, mut overfull) = (None, None, None);
    'variants: for Variant { dir, pattern } in variants {
        if let Some(term) = pattern.cells().find_map(|cell| contradiction(&cell.left)) {
            contradicted.get_or_insert(term);
            continue;
        }
        for cell in pattern.cells() {
            if let Some(fault) = clash(&cell.left, vocabulary) {
                crowded.get_or_insert(fault);
                continue 'variants;
            }
            if let Some(fault) = clash(&cell.right, vocabulary) {
                // The editor puts both there. Two pushes on one layer would be mixed, and one
                // object twice may come of other errors.
                let is_pushed = |term: &&Term| {
                    term.is_there()
                        && !matches!(term.modifier, Modifier::Plain | Modifier::Stationary)
                };
                let mut subjects = HashSet::new();
                let mut placed = cell.right.iter().filter(|term| term.is_there());
                let is_repeated = !placed.all(|term| subjects.insert(term.subject));
                if is_repeated || cell.right.iter().filter(is_pushed).count() > 1 {
                    return Err(fault);
                }
                overfull.get_or_insert(fault);
            }
        }
        let slot = |cell: &Cell<'_>| Slot {
            test: test(&cell.left, vocabulary),
            edit: if written.rewrites { edit(cell, vocabulary) } else { Edit::default() },
        };
        let bracket = |cells: &Vec<Cell<'_>>| {
            let runs = cells.split(|cell| cell.ellipsis).filter(|run| !run.is_empty());
            Bracket { runs: runs.map(|run| run.iter().map(slot).collect()).collect() }
        };
        rules.push(Rule {
            line: notes.line,
            dir: *dir,
            brackets: pattern.0.iter().map(bracket).collect(),
            rigid: written.rigid,
            commands: written.commands.clone(),
        });
    }
    if let Some(fault) = overfull {
        notes.error(fault.forgiven());
    }
    if rules.is_empty() {
        if let Some(fault) = crowded {
            return Err(fault.forgiven());
        }
        if let Some(term) = contradicted {
            let name = vocabulary.quote(term.subject);
            notes.warning(
                term.column,
                format!("this rule never matches, since it asks for {name} and rules it out"),
            );
        }
    }
    Ok(rules)
}

/// A `no` on an object that the same cell asks for.
fn contradiction<'t, 'a>(terms: &'t [Term<'a>]) -> Option<&'t Term<'a>> {
    let mut wanted = terms.iter().filter(|term| term.is_there());
    wanted.find_map(|wanted| {
        terms.iter().find(|term| term.modifier == Modifier::No && term.subject == wanted.subject)
    })
}

/// Two terms that need the same layer of a cell.
fn clash(terms: &[Term<'_>], vocabulary: Vocabulary<'_>) -> Option<Fault> {
    let mut taken = BTreeMap::new();
    for term in terms {
        if term.modifier == Modifier::Random {
            for &id in term.subject.members() {
                taken.entry(vocabulary.layer_of(id)).or_insert(Subject::Object(id));
            }
        } else if term.is_there()
            && let Some(layer) = vocabulary.sole_layer(term.subject)
            && let Some(other) = taken.insert(layer, term.subject)
        {
            let [first, second] = [other, term.subject].map(|subject| vocabulary.quote(subject));
            return Some(Fault::new(
                term.column,
                format!("{first} and {second} are on one layer, so a cell cannot hold both"),
            ));
        }
    }
    None
}

/// The terms that say what is in the cell, each with its layer.
fn occupants<'t, 'a>(
    terms: &'t [Term<'a>],
    vocabulary: Vocabulary<'t>,
) -> impl Iterator<Item = (Layer, &'t Term<'a>)> {
    let there = terms.iter().filter(|term| term.is_there());
    there.filter_map(move |term| Some((vocabulary.sole_layer(term.subject)?, term)))
}

fn objects_with(modifier: Modifier, terms: &[Term<'_>]) -> Vec<Id> {
    let terms = terms.iter().filter(|term| term.modifier == modifier);
    distinct(terms.flat_map(|term| term.subject.members()).copied().collect())
}

fn test(terms: &[Term<'_>], vocabulary: Vocabulary<'_>) -> Test {
    let mut test = Test { absent: objects_with(Modifier::No, terms), ..Test::default() };
    for (layer, term) in occupants(terms, vocabulary) {
        match term.subject {
            Subject::Object(id) => test.present.push(id),
            Subject::Property { members, .. } => test.any_of.push(distinct(members.to_vec())),
        }
        match term.modifier {
            Modifier::Pushed(push) => test.pushed.push((layer, push)),
            Modifier::Stationary => test.still.push(layer),
            // No layer has two pushes, so this never matches.
            Modifier::RandomDir => {
                test.pushed.extend([Dir::Up, Dir::Left].map(|dir| (layer, Push::Go(dir))))
            }
            _ => {}
        }
    }
    test.present.sort_unstable();
    test
}

/// Only what the left side mentions is taken away, be it an object or a push.
fn edit(cell: &Cell<'_>, vocabulary: Vocabulary<'_>) -> Edit {
    let mut remove = objects_with(Modifier::No, &cell.right);
    let (mut place, mut claims) = (Vec::new(), Vec::new());
    let mut pushes = BTreeMap::new();
    let after: BTreeMap<_, _> = tree_of(occupants(&cell.right, vocabulary));
    for (layer, term) in occupants(&cell.left, vocabulary) {
        if !after.contains_key(&layer) {
            remove.extend(vocabulary.occupants(layer));
            pushes.insert(layer, Repush::Clear);
            claims.push(layer);
        } else if let Modifier::Pushed(push) = term.modifier {
            pushes.insert(layer, Repush::Drop(push));
        }
    }
    for (layer, term) in occupants(&cell.right, vocabulary) {
        if let Subject::Object(id) = term.subject {
            remove.extend(vocabulary.occupants(layer));
            place.push(id);
        }
        let repush = match term.modifier {
            Modifier::Pushed(push) => Repush::Set(push),
            Modifier::Stationary if matches!(pushes.get(&layer), Some(Repush::Set(_))) => continue,
            Modifier::Stationary => Repush::Clear,
            Modifier::RandomDir => Repush::Random,
            _ => continue,
        };
        pushes.insert(layer, repush);
        claims.push(layer);
    }
    Edit {
        remove: distinct(remove),
        place: distinct(place),
        spawn: objects_with(Modifier::Random, &cell.right),
        pushes: pushes.into_iter().collect(),
        claims: distinct(claims),
    }
}
