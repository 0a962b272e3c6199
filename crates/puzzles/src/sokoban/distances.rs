//! What it costs to bring one box to each of its targets, if it is alone in the level. That depends
//! on the side of the box that the player is on, where the box parts the floor in two.
//!
//! Where moves count, a push is charged for walking too. Call a square's distance from the goals its
//! *height*. A step changes the player's height by at most 1, and a win ends at height 1. So whatever
//! height the pushes lose, beyond what the player has now, must be climbed again by walking. A push
//! then costs 2 if it takes the player down, and 0 if it takes the player up.

use std::collections::VecDeque;

use super::floor::{Floor, Square};
use super::yard::Yard;
use kletka_core::grid::Dir;
use kletka_search::Limit;
use kletka_search::tuned::Meter;

/// The distance to a target that cannot be reached.
pub(super) const NEVER: u16 = u16::MAX;

/// Past these, the sides of a box are not told apart, and it goes to the nearest target.
const MOST_SQUARES_WITH_SIDES: usize = 1024;
const MOST_MATCHED: usize = 128;

/// The way in which time runs in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// From the start, by pushes.
    Forward,
    /// From the goals, by pulls.
    Backward,
}

/// What a table of distances holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The pushes to the nearest target.
    Nearest,
    /// The pushes to each target.
    Pushes,
    /// The same, with each push charged for walking.
    Moves,
}

/// The squares of one push or pull.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// Where the player stands before it and after it, and where the box goes.
    pub(super) stand: Square,
    pub(super) end: Square,
    pub(super) to: Square,
}

impl Sense {
    #[inline(always)]
    pub(super) fn shift(self, floor: &Floor, from: Square, dir: Dir) -> Shift {
        let to = floor.next(from, dir);
        match self {
            Self::Forward => Shift { stand: floor.next(from, dir.opposite()), end: from, to },
            Self::Backward => Shift { stand: to, end: floor.next(to, dir), to },
        }
    }
}

/// For each square of a box and each of the player, the side that the player is on.
pub(super) struct Sides(Vec<Vec<u8>>);

impl Sides {
    pub(super) fn new(floor: &Floor, meter: &mut Meter) -> Result<Self, Limit> {
        let squares = floor.places.len();
        let (mut sides, mut yard) = (vec![Vec::new(); squares], Yard::new(floor));
        meter.claim(size_of_val(&sides[..]))?;
        for square in (0..floor.wall()).filter(|_| squares <= MOST_SQUARES_WITH_SIDES) {
            if floor.has_way_round(square, |it| it != floor.wall()) {
                continue;
            }
            let mut own = meter.zeros(squares)?;
            yard.lay_out(&floor.position(square, [square]));
            for neighbour in floor.neighbours[usize::from(square)] {
                if yard.is_shut_off(neighbour) {
                    yard.walk_from(neighbour);
                    // Each walk adds one to the squares that are still shut off.
                    (0..)
                        .zip(&mut own)
                        .for_each(|(it, side)| *side += u8::from(yard.is_shut_off(it)));
                }
            }
            own.iter_mut().for_each(|side| *side %= 4);
            sides[usize::from(square)] = own;
        }
        Ok(Self(sides))
    }

    /// A number for a box with the player on one side of it.
    #[inline(always)]
    fn stance(&self, square: Square, player: Square) -> usize {
        let side = self.0[usize::from(square)].get(usize::from(player));
        4 * usize::from(square) + usize::from(side.copied().unwrap_or(0))
    }
}

pub(super) struct Distances<'a> {
    sides: &'a Sides,
    /// How many distances each stance has: one for each target, or just the least.
    pub(super) columns: usize,
    table: Vec<u16>,
    /// For each square. They are all 1 if only pushes count.
    pub(super) heights: Vec<u16>,
    /// The highest, short of [`NEVER`].
    pub(super) longest: usize,
    /// For each square and the wall, whether a box there can reach no target.
    pub(super) is_dead: Vec<bool>,
}

impl<'a> Distances<'a> {
    pub(super) fn new(
        floor: &Floor,
        sides: &'a Sides,
        (sense, measure): (Sense, Measure),
        targets: &[Square],
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let stances = 4 * floor.places.len();
        meter.claim(stances * size_of::<[u64; 8]>())?;
        let heights = match measure {
            Measure::Moves => heights(floor),
            _ => vec![1; floor.places.len()],
        };
        // For each stance and direction, the stance from which a shift leads to it, and its cost.
        let mut sources = vec![[None; 4]; stances];
        for (from, dir) in (0..floor.wall()).flat_map(|it| Dir::ALL.map(|dir| (it, dir))) {
            let Shift { stand, end, to } = sense.shift(floor, from, dir);
            if ![stand, end, to].contains(&floor.wall()) {
                let [before, after] =
                    if sense == Sense::Forward { [stand, end] } else { [end, stand] };
                let cost = 1 + heights[usize::from(before)] - heights[usize::from(after)];
                sources[sides.stance(to, end)][dir as usize] =
                    Some((sides.stance(from, stand) as u32, cost));
            }
        }
        let is_matched = measure != Measure::Nearest && targets.len() <= MOST_MATCHED;
        let groups = targets.chunks(if is_matched { 1 } else { targets.len().max(1) });
        let (columns, mut queue) = (groups.len(), VecDeque::new());
        let mut table: Vec<u16> = meter.zeros(stances * columns)?;
        table.fill(NEVER);
        let mut is_dead = vec![true; floor.neighbours.len()];
        for (column, group) in groups.enumerate() {
            meter.proceed(stances as u64 / 64)?;
            queue.extend(group.iter().flat_map(|&it| 4 * usize::from(it)..4 * usize::from(it) + 4));
            queue.iter().for_each(|stance| table[stance * columns + column] = 0);
            while let Some(stance) = queue.pop_front() {
                for &(source, cost) in sources[stance].iter().flatten() {
                    let farther =
                        table[stance * columns + column].saturating_add(cost).min(NEVER - 1);
                    if farther < table[source as usize * columns + column] {
                        table[source as usize * columns + column] = farther;
                        queue.push_back(source as usize);
                    }
                }
                is_dead[stance / 4] = false;
            }
        }
        let longest = table.iter().filter(|&&it| it != NEVER).max().map_or(0, |&it| it.into());
        Ok(Self { sides, columns, table, heights, longest, is_dead })
    }

    #[inline(always)]
    pub(super) fn of(&self, square: Square, player: Square) -> &[u16] {
        &self.table[self.sides.stance(square, player) * self.columns..][..self.columns]
    }

    /// The sum over some boxes, in a table of [`Measure::Nearest`], unless one has no way.
    #[inline(always)]
    pub(super) fn total(&self, boxes: &[Square], player: Square) -> Option<u32> {
        let distance =
            |&square: &Square| Some(self.of(square, player)[0]).filter(|&it| it != NEVER);
        boxes.iter().map(|square| distance(square).map(u32::from)).sum()
    }
}

fn heights(floor: &Floor) -> Vec<u16> {
    let mut heights = vec![None; floor.places.len()];
    let mut queue = VecDeque::from_iter(floor.goals().map(|goal| (goal, 0)));
    while let Some((square, height)) = queue.pop_front() {
        if let Some(unknown @ None) = heights.get_mut(usize::from(square)) {
            *unknown = Some(height);
            queue.extend(floor.neighbours[usize::from(square)].map(|next| (next, height + 1)));
        }
    }
    heights.into_iter().map(|height| height.unwrap_or(0)).collect()
}

/// The goals in rounds, in an order in which they can be filled: a box can be pulled from each to
/// where some box starts, while those of its own and earlier rounds are in place.
pub(super) fn filling_order(floor: &Floor, start: &[u8]) -> Vec<Vec<Square>> {
    let (mut rest, mut rounds, mut yard) =
        (Vec::from_iter(floor.goals()), Vec::new(), Yard::new(floor));
    while !rest.is_empty()
        && rest.len() <= MOST_MATCHED
        && floor.places.len() <= MOST_SQUARES_WITH_SIDES
    {
        yard.lay_out(&floor.position(0, rest.iter().copied()));
        let can_leave = |&mut goal: &mut Square| {
            let (mut waiting, mut is_seen) = (vec![goal], vec![false; floor.neighbours.len()]);
            while let Some(from) = waiting.pop() {
                for Shift { to, end, .. } in
                    Dir::ALL.map(|dir| Sense::Backward.shift(floor, from, dir))
                {
                    let is_open = yard.is_free(to) && (yard.is_free(end) || end == goal);
                    if is_open && !std::mem::replace(&mut is_seen[usize::from(to)], true) {
                        waiting.push(to);
                    }
                }
            }
            super::floor::boxes(start).into_iter().any(|square| is_seen[usize::from(square)])
        };
        match Vec::from_iter(rest.extract_if(.., can_leave)) {
            round if round.is_empty() => break,
            round => rounds.push(round),
        }
    }
    rounds.push(rest);
    rounds.reverse();
    rounds
}
