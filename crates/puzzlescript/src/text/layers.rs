//! The collision layers, which also give the objects their numbers.

use std::collections::BTreeSet;

use super::super::diagnostic::Diagnostics;
use super::super::names::{Meaning, Name};
use super::super::script::{Id, Object};
use super::cursor::Word;
use super::lines::Line;
use super::vocabulary::{Vocabulary, members};
use super::{forks, limits};
use kletka_core::grid::quoted;
use kletka_core::ordering::sort_by_key;

/// Gives the objects in the order of their last listing, and the members of each layer. The
/// vocabulary is renumbered to match. An object on no layer is left out. `None` past a limit, or
/// if that leaves none.
pub(super) fn read(
    lines: &[Line],
    drawn: Vec<(Word, Object)>,
    vocabulary: &mut Vocabulary,
    diagnostics: &mut Diagnostics,
) -> Option<(Vec<Object>, Vec<Vec<Id>>)> {
    let mut layers: Vec<Vec<Id>> = Vec::new();
    // For each object, its last layer and the count of mentions at that point.
    let mut listings = vec![None; drawn.len()];
    let mut mentions = 0;
    for line in lines.iter().filter(|line| line.words().rest().is_some()) {
        if line.is_run_on && layers.is_empty() {
            diagnostics.error(line.number, 1, "the first layer cannot start with `)`");
        }
        let mut layer = line.is_run_on.then(|| layers.pop()).flatten().unwrap_or_default();
        for (word, name) in entries(line, vocabulary, diagnostics) {
            let mut moved = None;
            for &object in members(&name.meaning) {
                mentions += 1;
                let before = listings[object].replace((layers.len(), mentions));
                if before.is_none_or(|(other, _)| other != layers.len()) {
                    layer.push(object);
                    moved = moved.or(before.map(|_| &drawn[object].1.name));
                }
            }
            if let Some(name) = moved {
                let message = format!("{} is on an earlier layer too", quoted(name));
                diagnostics.warning(word.line, word.column, message);
            }
            limits::check(mentions, limits::MENTIONS, "objects in layers", word.line, diagnostics)?;
        }
        layers.push(layer);
        limits::check(layers.len(), limits::LAYERS, "layers", line.number, diagnostics)?;
    }

    let (mut ranked, mut ids) = (Vec::new(), vec![None; drawn.len()]);
    // The editor takes an object on no layer for the first that is listed, at its first place.
    let any_is_listed = listings.iter().any(Option::is_some);
    let has_first = listings.contains(&Some((0, 1)));
    for (old, (word, object)) in drawn.into_iter().enumerate() {
        match listings[old] {
            Some((layer, rank)) => ranked.push((rank, old, Object { layer, ..object })),
            None if has_first => word.slip("is not on any collision layer", diagnostics),
            None => word.error("is not on any collision layer", diagnostics),
        }
    }
    if ids.is_empty() {
        diagnostics.error(lines.first().map_or(1, |line| line.number), 1, "a game needs objects");
    }
    sort_by_key(&mut ranked, |(rank, _, object)| (object.layer, *rank));
    for (id, &(_, old, _)) in ranked.iter().enumerate() {
        ids[old] = Some(id);
    }
    let objects = Vec::from_iter(ranked.into_iter().map(|(_, _, object)| object));
    for (layer, members) in layers.iter_mut().enumerate() {
        let renumbered = members.iter().filter_map(|&old| ids[old]);
        *members = renumbered.filter(|&id| objects[id].layer == layer).collect();
    }
    vocabulary.renumber(&ids, &objects, diagnostics);
    any_is_listed.then_some((objects, layers))
}

/// The names of one layer, which spaces or commas keep apart.
fn entries<'a>(
    line: &'a Line,
    vocabulary: &'a Vocabulary,
    diagnostics: &mut Diagnostics,
) -> Vec<(Word<'a>, &'a Name)> {
    let mut entries = Vec::new();
    let mut written = BTreeSet::new();
    let mut words = line.words();
    while let (Some(rest), Some(word)) = (words.rest(), words.next()) {
        if let Some(feature) = forks::layer(rest) {
            rest.error(&feature, diagnostics);
            break;
        }
        if word.is(",") {
            continue;
        }
        match vocabulary.resolve(word, diagnostics).map(|definition| &definition.name) {
            Some(Name { meaning: Meaning::Aggregate(_), .. }) => {
                word.slip("is defined with `and`, so its parts need separate layers", diagnostics);
            }
            Some(name) => {
                if !written.insert(word.folded()) {
                    word.warning("is on this layer twice", diagnostics);
                }
                entries.push((word, name));
            }
            None => {}
        }
    }
    if entries.len() > 1
        && let Some((word, _)) = entries.iter().find(|(word, _)| word.is("background"))
    {
        word.slip("must have a layer to itself", diagnostics);
    }
    entries
}
