//! Which kind of cell a tile or an object of a map is.

use kletka_core::grid::{Kind, Mark, quoted};

/// What may be said of a tile, an object or a layer that is only decoration.
const IGNORE: &str = "ignore";
/// Other words for a kind, where the puzzle does not use them itself.
const STARTS: [&str; 4] = ["player", "start", "ball", "runner"];
const GOALS: [&str; 3] = ["goal", "hole", "target"];

/// `None` for decoration.
pub(super) type Meaning = Option<&'static Kind>;

pub(super) struct Meanings {
    pub(super) kinds: &'static [Kind],
    legend: Vec<(String, Meaning)>,
}

/// A name with its case, and the marks between its words, left out.
fn plain(name: &str) -> String {
    name.chars().filter(|c| !" _-".contains(*c)).flat_map(char::to_lowercase).collect()
}

impl Meanings {
    /// A legend is pairs such as `wall=Rock,wall=17,ignore=Grass`.
    pub(super) fn new(kinds: &'static [Kind], legend: &str) -> Result<Self, String> {
        let mut meanings = Self { kinds, legend: Vec::new() };
        for pair in legend.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (kind, tile) =
                pair.split_once('=').ok_or_else(|| format!("{} has no `=`", quoted(pair)))?;
            let meaning = meanings.usual(&plain(kind)).ok_or_else(|| {
                format!("{} is not one of {}", quoted(kind.trim()), meanings.names())
            })?;
            if meanings
                .legend
                .iter()
                .any(|(known, other)| *known == plain(tile) && *other != meaning)
            {
                return Err(format!("{} is given two meanings", quoted(tile.trim())));
            }
            meanings.legend.push((plain(tile), meaning));
        }
        Ok(meanings)
    }

    /// All that a thing can be said to be.
    pub(super) fn names(&self) -> String {
        Vec::from_iter(self.kinds.iter().map(|kind| kind.name).chain([IGNORE])).join(", ")
    }

    /// That of the first of a thing's names that the legend has, or else that is a kind's own.
    pub(super) fn of(&self, names: &[&str]) -> Option<Meaning> {
        let names = || names.iter().map(|name| plain(name)).filter(|name| !name.is_empty());
        let given =
            names().find_map(|name| Some(self.legend.iter().find(|(known, _)| *known == name)?.1));
        given.or_else(|| names().find_map(|name| self.usual(&name)))
    }

    fn usual(&self, name: &str) -> Option<Meaning> {
        let named = |name: &str| self.kinds.iter().find(|kind| plain(kind.name) == name);
        let marked = |mark| self.kinds.iter().find(|kind| kind.mark == Some(mark));
        let kind = named(name).or_else(|| match name {
            _ if STARTS.contains(&name) => marked(Mark::Start),
            _ if GOALS.contains(&name) => marked(Mark::Goal).or_else(|| named("goal")),
            "floor" => self.kinds.first(),
            "crate" => named("box"),
            _ => None,
        });
        if name == IGNORE { Some(None) } else { kind.map(Some) }
    }
}
