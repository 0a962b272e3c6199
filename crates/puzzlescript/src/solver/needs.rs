//! What the win conditions ask of single objects. Deadlocks and bounds both follow from that.

use super::family::Family;
use super::foresight::Foresight;
use super::region::Region;
use super::relevance::is_on_anything;
use crate::script::{Condition, Id, Quantifier, Selector};

/// Of one condition.
pub(super) struct Needs {
    pub(super) line: usize,
    /// Whether no state meets it.
    pub(super) is_impossible: bool,
    /// Each of these objects must come to rest in `safe`, or else be changed by a rule.
    pub(super) subjects: Vec<Id>,
    pub(super) safe: Region,
    /// Each of these cells must come to hold one of these objects.
    pub(super) to_fill: Region,
    pub(super) fillers: Vec<Id>,
    pub(super) quotas: Vec<Quota>,
}

/// So many cells of a region must come to hold a member of a family.
pub(super) struct Quota {
    pub(super) family: Family,
    pub(super) wanted: Region,
    pub(super) count: usize,
}

impl Needs {
    /// There are none if a rule can give the win.
    pub(super) fn all(foresight: &Foresight) -> Vec<Self> {
        let is_by_conditions = !foresight.can_command_a_win();
        let conditions = foresight.script.conditions.iter().filter(|_| is_by_conditions);
        conditions.map(|condition| Self::new(condition, foresight)).collect()
    }

    fn new(condition: &Condition, foresight: &Foresight) -> Self {
        let Condition { line, quantifier, subject, on } = condition;
        let is_bound = !subject.all && *quantifier != Quantifier::Some;
        let can_occur = |object: &Id| is_bound && foresight.has(*object);
        let mut needs = Self {
            line: *line,
            is_impossible: false,
            subjects: subject.objects.iter().copied().filter(can_occur).collect(),
            safe: foresight.shape.nothing(),
            to_fill: foresight.shape.nothing(),
            fillers: Vec::new(),
            quotas: Vec::new(),
        };
        match quantifier {
            Quantifier::All => {
                let wanted = certain(subject, foresight);
                needs.safe = possible(on, foresight);
                needs.is_impossible = !wanted.clone().without(&needs.safe).is_empty();
                needs.require(on, wanted.count(), &wanted, foresight);
                let can_fill = |object: &Id| !on.all && foresight.has(*object);
                (needs.to_fill, needs.fillers) =
                    (wanted, on.objects.iter().copied().filter(can_fill).collect());
                // As many subjects as safe cells, if none can be lost, must fill them all.
                let number: usize = needs.subjects.iter().map(|&it| foresight.at_start(it)).sum();
                if number == needs.safe.count() && needs.are_kept(foresight) {
                    needs.require(subject, number, &needs.safe.clone(), foresight);
                }
            }
            Quantifier::No if is_on_anything(condition) => {}
            Quantifier::No => {
                needs.safe = foresight.shape.region(|_| true).without(&certain(on, foresight));
            }
            Quantifier::Some => {
                let wanted = possible(subject, foresight) & &possible(on, foresight);
                needs.is_impossible = wanted.is_empty();
                for selector in [subject, on] {
                    needs.require(selector, 1, &wanted, foresight);
                }
            }
        }
        needs
    }

    /// Whether no rule turns a subject into anything else.
    fn are_kept(&self, foresight: &Foresight) -> bool {
        let mut changes = foresight.numbered().flat_map(|(_, firing)| firing.changes());
        changes.all(|(from, to)| !from.is_among(&self.subjects) || to.is_among(&self.subjects))
    }

    fn require(
        &mut self,
        selector: &Selector,
        count: usize,
        wanted: &Region,
        foresight: &Foresight,
    ) {
        let sorts =
            selector.objects.chunks(if selector.all { 1 } else { selector.objects.len().max(1) });
        let is_fixed = |&it: &Id| *foresight.of_object(it) == foresight.fixed(it);
        for family in sorts.filter_map(|objects| Family::around(objects, foresight)) {
            if count > 0 && !family.objects.iter().all(is_fixed) {
                self.quotas.push(Quota { family, wanted: wanted.clone(), count });
            }
        }
    }

    /// The sorts of object of which none may stay outside of some region, each with that region.
    pub(super) fn confined(&self, foresight: &Foresight) -> impl Iterator<Item = (&[Id], &Region)> {
        let has_none_to_spare = |Quota { family, count, .. }: &&Quota| {
            family.at_start(foresight) == *count && family.objects != self.subjects
        };
        let others = self.quotas.iter().filter(has_none_to_spare);
        let others = others.map(|quota| (&quota.family.objects[..], &quota.wanted));
        others.chain([(&self.subjects[..], &self.safe)])
    }

    /// Where a subject is safe, or may be changed.
    pub(super) fn refuge(&self, subject: Id, foresight: &Foresight) -> Region {
        foresight.where_taken(&[subject]) | &self.safe
    }
}

/// Where a selector may ever hold.
fn possible(selector: &Selector, foresight: &Foresight) -> Region {
    select(selector, foresight, |object| foresight.of_object(object).clone())
}

/// Where it always holds.
fn certain(selector: &Selector, foresight: &Foresight) -> Region {
    select(selector, foresight, |object| foresight.fixed(object))
}

fn select(selector: &Selector, foresight: &Foresight, of: impl Fn(Id) -> Region) -> Region {
    let join = |a: Region, b: Region| if selector.all { a & &b } else { a | &b };
    let regions = selector.objects.iter().copied().map(of);
    regions.reduce(join).unwrap_or_else(|| foresight.shape.nothing())
}
