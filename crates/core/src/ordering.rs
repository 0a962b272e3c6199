//! Putting a few items in order, where speed does not matter.
//!
//! The standard stable sort is compiled anew for each type and key, and so for each `BTreeSet` or
//! `BTreeMap` that is collected. These share one, which shortens a release build.

use std::cmp::Ordering;

/// As [`slice::sort_by_key`].
pub fn sort_by_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let order = stable_order(items.len(), &|one, other| key(&items[one]).cmp(&key(&items[other])));
    let mut unsorted = Vec::from_iter(items.drain(..).map(Some));
    items.extend(order.into_iter().filter_map(|place| unsorted[place].take()));
}

#[inline(never)]
fn stable_order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&one, &other| compare(one, other));
    order
}

/// Collects a `BTreeSet` or a `BTreeMap` by inserting each item.
pub fn tree_of<T, Tree: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..60 {
            let mut items = Vec::from_iter((0..count).map(|place| (rng.u8(..6), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
