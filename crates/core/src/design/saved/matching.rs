//! Finding each level among the saved ones: by its cells, then by its title, then by its place.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::{Comparison, Saved};

const OLD: usize = 0;
const NEW: usize = 1;

/// For each item of the old list and of the new, its partner in the other.
struct Pairs([Vec<Option<usize>>; 2]);

impl Pairs {
    fn new(lengths: [usize; 2]) -> Self {
        Self(lengths.map(|length| vec![None; length]))
    }

    fn single(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.0[side].len()).filter(move |&at| self.0[side][at].is_none())
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.0[OLD][old], self.0[NEW][new]) = (Some(new), Some(old));
    }

    /// The single items of both lists, grouped by a key of their side and place.
    fn groups<K: Eq + Hash>(
        &self,
        key: impl Fn(usize, usize) -> Option<K>,
    ) -> Vec<[Vec<usize>; 2]> {
        let mut groups = HashMap::<K, [Vec<usize>; 2]>::new();
        for side in [OLD, NEW] {
            for (key, at) in self.single(side).filter_map(|at| Some((key(side, at)?, at))) {
                groups.entry(key).or_default()[side].push(at);
            }
        }
        groups.into_values().collect()
    }

    /// Pairs items with equal keys, in their order.
    fn by<K: Eq + Hash>(&mut self, key: impl Fn(usize, usize) -> Option<K>) {
        for [old, new] in self.groups(key) {
            old.into_iter().zip(new).for_each(|(old, new)| self.join(old, new));
        }
    }

    /// Pairs items whose key no other single item has.
    fn by_unique<K: Eq + Hash>(&mut self, key: impl Fn(usize, usize) -> Option<K>) {
        for [old, new] in self.groups(key) {
            if (old.len(), new.len()) == (1, 1) {
                self.join(old[0], new[0]);
            }
        }
    }

    /// The place in the old list of an item or of its partner.
    fn as_old(&self, side: usize, at: usize) -> Option<usize> {
        self.0[side][at].map(|partner| if side == OLD { at } else { partner })
    }
}

/// Pairs files by path, then by ever less of its end, and then by a level that they share.
fn pair_files(sides: [&Saved; 2]) -> Pairs {
    let mut files = Pairs::new(sides.map(|saved| saved.files.len()));
    files.by(|side, at| Some(&sides[side].files[at]));
    let paths = sides.iter().flat_map(|saved| &saved.files);
    for parts in (1..=paths.map(|path| path.split('/').count()).max().unwrap_or(0)).rev() {
        files.by_unique(|side, at| {
            Some(sides[side].files[at].rsplit('/').take(parts).collect::<Vec<_>>())
        });
    }
    let single: HashSet<_> = files.single(OLD).collect();
    let unclaimed = sides[OLD].levels.iter().filter(|level| single.contains(&level.file));
    let homes: HashMap<_, _> = unclaimed.map(|level| (level.fingerprint, level.file)).collect();
    for level in &sides[NEW].levels {
        if let Some(&home) = homes.get(&level.fingerprint)
            && files.0[OLD][home].or(files.0[NEW][level.file]).is_none()
        {
            files.join(home, level.file);
        }
    }
    files.by_unique(|_, _| Some(()));
    files
}

/// For each level, the last paired one above it in its file, and how far above that is. Unlike a
/// level's number, this survives the adding and removing of levels elsewhere.
fn places(sides: [&Saved; 2], levels: &Pairs) -> [Vec<(Option<usize>, usize)>; 2] {
    [OLD, NEW].map(|side| {
        let mut place = (None, 0);
        let each = sides[side].levels.iter().enumerate().map(|(at, level)| {
            place = match levels.as_old(side, at) {
                Some(anchor) => (Some(anchor), 0),
                None if level.number == 1 => (None, 1),
                None => (place.0, place.1 + 1),
            };
            place
        });
        each.collect()
    })
}

impl Saved {
    /// The seed under which they were found, if any answer depends on it.
    pub fn seed(&self) -> Option<&str> {
        self.levels.iter().find_map(|level| level.seed.as_deref())
    }

    /// Finds today's levels among these.
    pub fn compare(&self, today: &Self) -> Comparison<'_> {
        let sides = [self, today];
        let files = pair_files(sides);
        let level = |side: usize, at: usize| &sides[side].levels[at];
        let file = |side, at| files.as_old(side, level(side, at).file);
        let cells = |side, at| level(side, at).fingerprint;
        let title = |side, at| level(side, at).title.as_deref();

        let mut levels = Pairs::new(sides.map(|saved| saved.levels.len()));
        levels.by(|side, at| Some((file(side, at)?, cells(side, at)?, title(side, at))));
        levels.by(|side, at| Some((file(side, at)?, cells(side, at)?)));
        levels.by(cells);

        levels.by_unique(|side, at| Some((file(side, at)?, title(side, at)?)));
        let place = places(sides, &levels);
        levels.by(|side, at| Some((file(side, at)?, title(side, at)?, place[side][at])));
        levels.by(|side, at| Some((file(side, at)?, title(side, at)?)));

        let place = places(sides, &levels);
        levels.by(|side, at| Some((file(side, at)?, place[side][at])));
        levels.by(|side, at| Some((file(side, at)?, level(side, at).number)));

        Comparison {
            earlier: levels.0[NEW].iter().map(|old| old.map(|old| &self.levels[old])).collect(),
            missing: levels.single(OLD).map(|old| &self.levels[old]).collect(),
        }
    }
}
