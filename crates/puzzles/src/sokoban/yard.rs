//! One position, laid out so that the player's walks and the boxes that are stuck can be found.

use super::floor::{self, Floor, Square};
use kletka_core::grid::Dir;

/// In place of a number of steps.
const UNREACHED: u16 = u16::MAX - 2;
const BOX: u16 = u16::MAX - 1;
const WALL: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Yard<'a> {
    pub(super) floor: &'a Floor,
    pub(super) boxes: Vec<Square>,
    /// For each square, what is on it or how far the player must walk to it.
    steps: Vec<u16>,
    /// The first `reached` are the squares that have been walked to, nearest first.
    queue: Vec<Square>,
    reached: usize,
    cluster: Vec<Square>,
}

impl<'a> Yard<'a> {
    pub(super) fn new(floor: &'a Floor) -> Self {
        let squares = floor.neighbours.len();
        let mut steps = vec![UNREACHED; squares];
        steps[squares - 1] = WALL;
        Self {
            floor,
            boxes: Vec::new(),
            steps,
            queue: vec![0; squares + 1],
            reached: 0,
            cluster: Vec::new(),
        }
    }

    /// Sets out the boxes of a position.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, position: &[u8]) {
        let (steps, boxes) = (&mut self.steps, &mut self.boxes);
        steps[..self.floor.places.len()].fill(UNREACHED);
        floor::list_boxes(position, boxes);
        boxes.iter().for_each(|&square| steps[usize::from(square)] = BOX);
        self.reached = 0;
    }

    /// Walks from a free square that has not been reached, and returns the first of its area.
    #[inline(always)]
    pub(super) fn walk_from(&mut self, start: Square) -> Square {
        let (steps, queue) = (&mut self.steps[..], &mut self.queue[..]);
        let (mut next, mut end, mut first) = (self.reached, self.reached + 1, start);
        (steps[usize::from(start)], queue[next]) = (0, start);
        while next < end {
            let square = queue[next];
            let farther = steps[usize::from(square)] + 1;
            for neighbour in self.floor.neighbours[usize::from(square)] {
                // Written with no branch, since none could be predicted.
                let known = &mut steps[usize::from(neighbour)];
                let is_new = *known == UNREACHED;
                *known = std::hint::select_unpredictable(is_new, farther, *known);
                queue[end] = neighbour;
                end += usize::from(is_new);
            }
            (next, first) = (next + 1, first.min(square));
        }
        self.reached = end;
        first
    }

    /// Walks through every area that has not been reached, and counts those.
    pub(super) fn walk_elsewhere(&mut self) -> u32 {
        let (mut areas, free) = (0, self.floor.places.len() - self.boxes.len());
        for square in 0..self.floor.wall() {
            if self.reached == free {
                break;
            } else if self.is_shut_off(square) {
                self.walk_from(square);
                areas += 1;
            }
        }
        areas
    }

    /// Whether the player can walk to every free square.
    #[inline(always)]
    pub(super) fn is_one_area(&self) -> bool {
        self.reached + self.boxes.len() == self.floor.places.len()
    }

    #[inline(always)]
    pub(super) fn steps_to(&self, square: Square) -> Option<u16> {
        Some(self.steps[usize::from(square)]).filter(|&steps| steps < UNREACHED)
    }

    /// Whether a square is free, and has not been walked to.
    #[inline(always)]
    pub(super) fn is_shut_off(&self, square: Square) -> bool {
        self.steps[usize::from(square)] == UNREACHED
    }

    #[inline(always)]
    pub(super) fn is_free(&self, square: Square) -> bool {
        self.steps[usize::from(square)] < BOX
    }

    #[inline(always)]
    pub(super) fn has_box(&self, square: Square) -> bool {
        self.steps[usize::from(square)] == BOX
    }

    /// A shortest walk to a square that has been reached.
    pub(super) fn way_to(&self, mut square: Square) -> Vec<Dir> {
        let mut way = Vec::new();
        while let Some(nearer) = self.steps_to(square).and_then(|steps| steps.checked_sub(1)) {
            let before = |dir: &Dir| self.floor.next(square, dir.opposite());
            let last = Dir::ALL.into_iter().find(|dir| self.steps_to(before(dir)) == Some(nearer));
            way.extend(last);
            square = last.as_ref().map_or(square, before);
        }
        way.reverse();
        way
    }

    /// Whether moving a box leaves the areas as they are, but for the two squares. The player has
    /// walked, and no other area has been.
    #[inline(always)]
    pub(super) fn keeps_areas(&self, from: Square, to: Square) -> bool {
        let opens = self.floor.neighbours[usize::from(from)].iter().any(|&it| self.is_shut_off(it));
        !opens && self.floor.has_way_round(to, |square| square == from || self.is_free(square))
    }

    /// Whether a position has a box on a dead square, or one that is frozen off the goals.
    pub(super) fn is_plainly_lost(&mut self, position: &[u8], is_dead: &[bool]) -> bool {
        self.lay_out(position);
        (0..self.boxes.len()).any(|number| {
            let square = self.boxes[number];
            is_dead[usize::from(square)]
                || self.is_held(square, is_dead) && self.is_cluster_lost(square, is_dead)
        })
    }

    /// Whether a push would leave some box off the goals for ever.
    ///
    /// A box cannot move along a line that has a wall or a box on either side of it, or a dead square
    /// on both. If each box of a group is so held both ways, by walls and by others of the group, none
    /// can be the first to move.
    #[inline(always)]
    pub(super) fn freezes(&mut self, from: Square, to: Square, is_dead: &[bool]) -> bool {
        let (from, to) = (usize::from(from), usize::from(to));
        let before = std::mem::replace(&mut self.steps[to], BOX);
        self.steps[from] = UNREACHED;
        let freezes =
            self.is_held(to as Square, is_dead) && self.is_cluster_lost(to as Square, is_dead);
        (self.steps[from], self.steps[to]) = (BOX, before);
        freezes
    }

    #[inline(always)]
    fn is_held(&self, square: Square, is_dead: &[bool]) -> bool {
        let [up, down, left, right] = self.floor.neighbours[usize::from(square)];
        let holds = |one: Square, other: Square| {
            !self.is_free(one)
                | !self.is_free(other)
                | is_dead[usize::from(one)] & is_dead[usize::from(other)]
        };
        holds(up, down) & holds(left, right)
    }

    /// Takes away, one by one, the boxes in touch with one that are not held.
    fn is_cluster_lost(&mut self, first: Square, is_dead: &[bool]) -> bool {
        let mut cluster = std::mem::take(&mut self.cluster);
        cluster.clear();
        cluster.push(first);
        self.steps[usize::from(first)] = WALL;
        let mut next = 0;
        while let Some(&square) = cluster.get(next) {
            for neighbour in self.floor.neighbours[usize::from(square)] {
                if self.has_box(neighbour) {
                    self.steps[usize::from(neighbour)] = WALL;
                    cluster.push(neighbour);
                }
            }
            next += 1;
        }
        let mut has_loosened = true;
        while std::mem::take(&mut has_loosened) && !self.is_free(first) {
            for &square in cluster.iter().rev() {
                if !self.is_free(square) && !self.is_held(square, is_dead) {
                    (self.steps[usize::from(square)], has_loosened) = (UNREACHED, true);
                }
            }
        }
        let is_stray =
            |&square: &Square| !self.is_free(square) && !self.floor.is_goal[usize::from(square)];
        let is_lost = !self.is_free(first) && cluster.iter().any(is_stray);
        cluster.iter().for_each(|&square| self.steps[usize::from(square)] = BOX);
        self.cluster = cluster;
        is_lost
    }
}
