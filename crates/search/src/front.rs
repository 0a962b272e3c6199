//! The front of a search for the cheapest ways from one state: what A* and a search from both ends
//! are made of.

use std::collections::VecDeque;

use crate::crew::Crew;
use crate::radix::RadixQueue;
use crate::store::Numbering;
use crate::{BatchRules, Limit, Meter, bytes_of, cpu};

/// The cheapest way known to a state.
#[derive(Clone, Copy, Debug)]
struct Label {
    cost: u64,
    parent: u32,
    /// Whether the state has been expanded at this cost.
    expanded: bool,
}

const UNREACHED: Label = Label { cost: u64::MAX, parent: 0, expanded: false };

/// What a front has found, in buffers that can serve another search.
#[derive(Debug, Default)]
pub(crate) struct Ways {
    labels: Vec<Label>,
    queue: RadixQueue,
}

impl Ways {
    /// The cost of the cheapest way known to a state, or `u64::MAX`.
    #[inline(always)]
    pub(crate) fn cost(&self, id: u32) -> u64 {
        self.labels.get(id as usize).unwrap_or(&UNREACHED).cost
    }

    /// The states of that way, from the last back to the root.
    pub(crate) fn back_from(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(id), |&id| {
            Some(self.labels[id as usize].parent).filter(|&it| it != id)
        })
    }

    #[inline(always)]
    pub(crate) fn enqueue(&mut self, key: u64, id: u32, meter: &mut Meter) -> Result<(), Limit> {
        self.queue.push(key, id, meter)
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.labels) + self.queue.bytes()
    }
}

pub(crate) struct Front<'a, R: BatchRules> {
    pub(crate) crew: Crew<'a, R>,
    pub(crate) ways: &'a mut Ways,
    /// The states with a new label, each with its bound. The search gives them keys.
    pub(crate) improved: Vec<(u32, u32)>,
    /// The least key of each list that is out.
    out: VecDeque<u64>,
    list: Vec<u32>,
    /// For each staged successor, its label and its bound; and its number, once it has one.
    staged: Vec<(Label, u32)>,
    numbered: Vec<(usize, u32)>,
}

impl<'a, R: BatchRules> Front<'a, R> {
    #[inline(always)]
    pub(crate) fn new(
        crew: Crew<'a, R>,
        ways: &'a mut Ways,
        root: u32,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        ways.queue.clear();
        ways.labels.clear();
        meter.reserve(&mut ways.labels, root as usize + 1)?;
        ways.labels.resize(root as usize, UNREACHED);
        ways.labels.push(Label { cost: 0, parent: root, expanded: false });
        let (out, list, staged, numbered) = Default::default();
        Ok(Self { crew, ways, improved: vec![(root, 0)], out, list, staged, numbered })
    }

    /// Hands out the states with the least keys, up to `last`. False if no list is out then.
    #[inline(always)]
    pub(crate) fn hand_out(
        &mut self,
        store: &R::Store,
        last: Option<u64>,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let Self { crew, ways: Ways { labels, queue }, out, list, .. } = self;
        let is_wanted = |key: &u64| Some(*key) <= last;
        while let room @ 1.. = crew.room(store.states(), meter)
            && let Some(first) = queue.advance(meter)?.filter(is_wanted)
        {
            while list.len() < room
                && let Some(key) = queue.advance(meter)?.filter(is_wanted)
                && (key == first || crew.likes_full_lists())
                && let Some(id) = queue.pop_least()
            {
                queue.soon_popped().into_iter().for_each(|id| cpu::prefetch(labels, id as usize));
                if !std::mem::replace(&mut labels[id as usize].expanded, true) {
                    list.push(id);
                }
            }
            if !list.is_empty() {
                crew.send(store.states(), list);
                out.push_back(first);
            }
        }
        Ok(self.is_waiting())
    }

    /// Whether a list is out.
    #[inline(always)]
    pub(crate) fn is_waiting(&self) -> bool {
        !self.out.is_empty()
    }

    /// A key that no state is below, of those that are queued or out.
    #[inline(always)]
    pub(crate) fn least_key(&self) -> Option<u64> {
        self.out.iter().copied().chain(self.ways.queue.least_key()).min()
    }

    /// Labels the successors of the oldest list, but for those whose bound reaches the ceiling.
    #[inline(always)]
    pub(crate) fn take_in(
        &mut self,
        store: &mut R::Store,
        ceiling: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Self { crew, ways: Ways { labels, .. }, improved, out, staged, numbered, .. } = self;
        out.pop_front();
        staged.clear();
        crew.receive(store, meter, |origin| {
            let cost = labels[origin.parent as usize].cost + u64::from(origin.cost);
            let is_kept = cost + u64::from(origin.estimate.bound) < ceiling;
            if is_kept {
                let label = Label { cost, parent: origin.parent, expanded: false };
                staged.push((label, origin.estimate.bound));
            }
            is_kept
        })?;
        store.commit(meter, |place, id, _| {
            cpu::prefetch(labels, id as usize);
            numbered.push((place, id));
        })?;
        meter.reserve(labels, store.count() as usize - labels.len())?;
        labels.resize(store.count() as usize, UNREACHED);
        for (place, id) in numbered.drain(..) {
            let (label, bound) = staged[place];
            if label.cost < labels[id as usize].cost {
                labels[id as usize] = label;
                improved.push((id, bound));
            }
        }
        Ok(())
    }
}
