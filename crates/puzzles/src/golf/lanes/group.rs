//! As many courses as there are lanes, and the layers of their searches.

use pulp::Simd;

use super::rows::Rows;
use crate::golf::Course;
use crate::golf::course::Terrain;
use kletka_core::design::{ShortAnswer, Want};
use kletka_core::grid::{Cell, Dir, Tile};

const SIDE: usize = Tile::SIDE;

/// A cell of each course, as one bit for its column and one for its row.
#[derive(Clone, Copy)]
pub(super) struct Spots<S: Simd> {
    pub(super) column: Rows<S>,
    pub(super) row: Rows<S>,
}

impl<S: Simd> Spots<S> {
    #[inline(always)]
    fn set_lane(&mut self, lane: usize, Cell { x, y }: Cell) {
        self.column.set_lane(lane, 1 << (x as usize % SIDE));
        self.row.set_lane(lane, 1 << (y as usize % SIDE));
    }

    /// A full row for each course whose cell is in row `y`.
    #[inline(always)]
    pub(super) fn lie_in(self, y: usize) -> Rows<S> {
        self.row.where_equal(self.row.all(1 << y))
    }
}

/// One row of the courses. Like a layer, it starts on a cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct GroundRow<S: Simd> {
    barriers: Rows<S>,
    soft: Rows<S>,
    /// Where a ball can rest, and has yet to.
    unseen: Rows<S>,
    hole: Rows<S>,
    /// The cells of ice that have 0, 1, 3 and 7 more to their right.
    pub(super) ice: [Rows<S>; 4],
    /// For each direction, the cells on which a ball that enters them stops.
    stops: [Rows<S>; 4],
}

/// The cells that so many strokes first reach.
#[repr(align(64))]
pub(super) struct Layer<S: Simd> {
    pub(super) balls: [Rows<S>; SIDE],
    /// The two bits of the number of the stroke that brought each: the last in [`Dir::ALL`] that does.
    pub(super) strokes: [[Rows<S>; 2]; SIDE],
}

/// How the search of each course ended.
pub(super) struct Ends<S: Simd> {
    pub(super) strokes: Rows<S>,
    /// Not empty if the last of those reached the hole.
    pub(super) holed: Rows<S>,
    /// Not empty if the search could have gone on.
    pub(super) unfinished: Rows<S>,
}

/// A lane with no small course has no ball. Only the [`inner_rows`](Self::inner_rows) mean anything.
pub(super) struct Group<S: Simd> {
    pub(super) none: Rows<S>,
    pub(super) ground: [GroundRow<S>; SIDE],
    pub(super) holes: Spots<S>,
    pub(super) layers: Vec<Layer<S>>,
    /// The last row of the tallest course.
    bottom: usize,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = Rows::empty(simd);
        let (barriers, soft, ice, stops) = (none, none, [none; 4], [none; 4]);
        let ground = [GroundRow { barriers, soft, unseen: none, hole: none, ice, stops }; SIDE];
        let holes = Spots { column: none, row: none };
        let mut group = Self {
            none,
            ground,
            holes,
            layers: Vec::with_capacity(ShortAnswer::LONGEST + 1),
            bottom: 0,
        };
        group.add_layer();
        group
    }

    #[inline(never)]
    fn add_layer(&mut self) {
        self.layers.push(Layer { balls: [self.none; SIDE], strokes: [[self.none; 2]; SIDE] });
    }

    /// The rows in which a ball may rest.
    #[inline(always)]
    pub(super) fn inner_rows(&self) -> std::ops::Range<usize> {
        1..self.bottom.min(SIDE - 1)
    }

    /// Takes the next courses, and puts their balls in the first layer.
    #[inline(always)]
    pub(super) fn load(&mut self, courses: &[Option<&Course>]) {
        let (mut balls, mut height) = (Spots { column: self.none, row: self.none }, 1);
        for (lane, course) in courses.iter().enumerate() {
            let Some(Course { terrain: Terrain::Small(grid), ball, hole }) = course else {
                continue;
            };
            for (y, ground) in self.ground.iter_mut().enumerate() {
                ground.barriers.set_lane(lane, grid.planes[0].0[y]);
                ground.soft.set_lane(lane, grid.planes[1].0[y]);
            }
            balls.set_lane(lane, *ball);
            self.holes.set_lane(lane, *hole);
            height = height.max(grid.height);
        }
        self.bottom = usize::from(height) - 1;
        for y in self.inner_rows() {
            let (above, below) = (self.ground[y - 1].walls(), self.ground[y + 1].walls());
            let (ground, balls) = (&mut self.ground[y], balls.column & balls.lie_in(y));
            let (walls, mut ice) = (ground.walls(), !(ground.barriers | ground.soft));
            ground.stops = [above | !ice, below | !ice, (walls + walls) | !ice, walls >> 1 | !ice];
            for (round, runs) in ground.ice.iter_mut().enumerate() {
                (*runs, ice) = (ice, ice & ice >> (1 << round));
            }
            ground.unseen = !(ground.barriers | balls);
            ground.hole = self.holes.column & self.holes.lie_in(y);
            self.layers[0].balls[y] = balls;
        }
    }

    /// Makes layers until each course has reached its hole or all that it can. For the cost alone, two
    /// are kept.
    #[inline(always)]
    pub(super) fn search(&mut self, want: Want) -> Ends<S> {
        let mut ends = Ends { strokes: self.none, holed: self.none, unfinished: self.none };
        for depth in 0..ShortAnswer::LONGEST {
            let layers =
                if want == Want::Moves { [depth, depth + 1] } else { [depth % 2, 1 - depth % 2] };
            if self.layers.len() == layers[1] {
                self.add_layer();
            }
            let (reached, holed) = self.strike(layers, ends.holed.where_empty());
            (ends.strokes, ends.holed) = (ends.strokes + reached.any(), ends.holed | holed);
            ends.unfinished = reached & ends.holed.where_empty();
            if ends.unfinished.is_empty() {
                break;
            }
        }
        ends
    }

    /// Makes one layer from another, in the courses that are `playing`. Returns the columns in which
    /// new cells were reached, and that of the hole if it is one of them.
    #[inline(always)]
    fn strike(&mut self, layers: [usize; 2], playing: Rows<S>) -> (Rows<S>, Rows<S>) {
        let (rows, mut falling) = (self.inner_rows(), self.none);
        let [last, next] = self.layers.get_disjoint_mut(layers).expect("both are there");
        for y in rows.clone() {
            // Where strokes down end, until the pass back up.
            next.balls[y] = falling & self.ground[y].stops[Dir::Down as usize];
            falling = falling & self.ground[y].ice[0] | last.balls[y];
        }
        let [mut rising, mut reached, mut holed] = [self.none; 3];
        for y in rows.rev() {
            let (ground, balls) = (&mut self.ground[y], last.balls[y]);
            let (up, down) = (rising & ground.stops[Dir::Up as usize], next.balls[y]);
            let (left, right) = (ground.ends_to_the_left(balls), ground.ends_to_the_right(balls));
            rising = rising & ground.ice[0] | balls;
            let fresh = (up | down | left | right) & ground.unseen & playing;
            ground.unseen = ground.unseen & !fresh;
            (next.balls[y], next.strokes[y]) = (fresh, [right | down & !left, left | right]);
            (reached, holed) = (reached | fresh, holed | fresh & ground.hole);
        }
        (reached, holed)
    }

    /// How many cells each search has reached.
    #[inline(always)]
    pub(super) fn states(&self) -> Rows<S> {
        let mut states = self.none;
        for y in self.inner_rows() {
            states = states + (!(self.ground[y].barriers | self.ground[y].unseen)).count();
        }
        states
    }
}

/// A ball that cannot move ends on the wall beside it, which is never unseen.
impl<S: Simd> GroundRow<S> {
    #[inline(always)]
    fn walls(&self) -> Rows<S> {
        self.barriers & !self.soft
    }

    /// Each round doubles the distance covered. No ball leaves its course, whose column 0 is no ice.
    #[inline(always)]
    fn ends_to_the_left(&self, mut balls: Rows<S>) -> Rows<S> {
        for (round, &ice) in self.ice.iter().enumerate() {
            balls = balls | ice & balls >> (1 << round);
        }
        balls >> 1 & self.stops[Dir::Left as usize]
    }

    /// Adding a ball to a run of cells that it passes carries it to the end of the run.
    #[inline(always)]
    fn ends_to_the_right(&self, balls: Rows<S>) -> Rows<S> {
        let (moved, stops) = (balls + balls, self.stops[Dir::Right as usize]);
        ((!stops + (moved & !stops)) | moved) & stops
    }
}
