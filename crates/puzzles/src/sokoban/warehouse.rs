//! A level, with its rules in their plainest form.

use std::fmt;

use super::floor::{self, Floor};
use super::{run_lengths, search, steps};
use kletka_core::design::{
    Analysis, Answer, Ask, Attempt, Described, Drawable, Fact, Gridded, Info, Line, Live, Move,
    MovesError, Optimality, Playable, Route, Searchable, Verifiable, Want, counted, reread_without,
};
use kletka_core::grid::{Cell, Dir, Kind, Mark, is_blank};
use kletka_core::scene::{Piece, Scene, Tile};
use kletka_search::Budget;

/// What is in a cell, as bits.
pub(super) const WALL: u8 = 1;
pub(super) const BOX: u8 = 2;
pub(super) const GOAL: u8 = 4;
pub(super) const PLAYER: u8 = 8;

/// A space at the end of a row would be lost, so the floor is painted with another symbol.
pub(super) const KINDS: &[Kind] = &[
    Kind::terrain("floor", "- _\u{a0}", 0).drawn(&Tile::FLOOR),
    Kind::terrain("wall", "#", WALL).drawn(&Tile::WALL),
    Kind::terrain("box", "$b", BOX).holding(&LOOSE_BOX),
    Kind::terrain("goal", ".", GOAL).drawn(&GOAL_TILE),
    Kind::terrain("box on goal", "*B", BOX | GOAL).drawn(&GOAL_TILE).holding(&STORED_BOX),
    Kind::terrain("player", "@p", PLAYER).marked(Mark::Start),
    Kind::terrain("player on goal", "+P", PLAYER | GOAL).drawn(&GOAL_TILE).holding(&Piece::PLAYER),
];

pub(super) const MOST_BOXES: usize = 1000;

/// The most moves that run lengths may stand for.
const MOST_MOVES: usize = 1 << 20;

const GOAL_TILE: Tile = Tile {
    meaning: Some("goal"),
    texture: "<circle cx='24' cy='24' r='7' fill='none' stroke='#b3591e' stroke-width='3'/>",
    ..Tile::new("storage", "#f6dfb4", (['.', ' '], 130, 223))
};
const OUTSIDE: Tile =
    Tile { is_ground: false, ..Tile::new("outside", "#fdfcf9", ([' ', ' '], 231, 231)) };

const LOOSE_BOX: Piece = Piece {
    name: "box",
    meaning: "box",
    art: "<rect x='-16' y='-16' width='32' height='32' rx='3' fill='#d9a152' stroke='#6b4413' \
        stroke-width='3'/><path d='M-14-14l28 28m0-28l-28 28' stroke='#6b4413' stroke-width='2'/>",
    terminal: ('$', 94),
};
const STORED_BOX: Piece = Piece {
    name: "stored",
    meaning: "box on a goal",
    art: "<rect x='-16' y='-16' width='32' height='32' rx='3' fill='#7cc08a' stroke='#1f5a2e' \
        stroke-width='3'/><path d='M-8 0l6 7 11-14' fill='none' stroke='#1f5a2e' stroke-width='3.5'/>",
    terminal: ('*', 22),
};

/// What the cost of a solution counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Every step.
    #[default]
    Moves,
    /// Only the steps that push a box.
    Pushes,
}

/// A Sokoban level. It prints as text that reads back the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warehouse {
    pub(super) size: (usize, usize),
    /// Row by row, with the decoration outside the walls.
    pub(super) cells: Vec<u8>,
    pub(super) metric: Metric,
    pub(super) floor: Floor,
    pub(super) start: Vec<u8>,
    pub(super) finish: Vec<u8>,
}

/// The cells that are joined to some others through cells without these bits.
fn joined(cells: &[u8], size: (usize, usize), mut waiting: Vec<Cell>, barriers: u8) -> Vec<bool> {
    let mut is_joined = vec![false; cells.len()];
    while let Some(cell) = waiting.pop() {
        let at = cell.index(size.0);
        if cells[at] & barriers == 0 && !std::mem::replace(&mut is_joined[at], true) {
            waiting.extend(Dir::ALL.into_iter().filter_map(|dir| cell.step(dir, size.0, size.1)));
        }
    }
    is_joined
}

fn is_on_rim(cell: Cell, (width, height): (usize, usize)) -> bool {
    Dir::ALL.iter().any(|&dir| cell.step(dir, width, height).is_none())
}

/// Why some cells are no level: where that shows, a cause and a remedy.
pub(super) type Fault = (Cell, String, &'static str);

impl Warehouse {
    pub(super) fn new(size: (usize, usize), cells: Vec<u8>, metric: Metric) -> Result<Self, Fault> {
        let has = |cell: &Cell, bit: u8| cells[cell.index(size.0)] & bit != 0;
        let player = match Vec::from_iter(Cell::all(size).filter(|it| has(it, PLAYER)))[..] {
            [player] => player,
            [] => return Err((Cell::default(), "the level has no player".into(), "draw one `@`")),
            [_, second, ..] => return Err((second, "this is a second player".into(), "keep one")),
        };
        let rim = Vec::from_iter(Cell::all(size).filter(|&cell| is_on_rim(cell, size)));
        let walked = joined(&cells, size, vec![player], WALL | BOX);
        if let Some(&gap) = rim.iter().find(|cell| walked[cell.index(size.0)]) {
            return Err((
                gap,
                "the player can walk out of the level here".into(),
                "close the wall with `#`",
            ));
        }
        let [inside, outside] = [vec![player], rim].map(|first| joined(&cells, size, first, WALL));
        let is_floor = |cell: &Cell| {
            let at = cell.index(size.0);
            inside[at] || !outside[at] && !has(cell, WALL)
        };
        let floor =
            Floor::new(Cell::all(size).filter(is_floor).collect(), size, |it| has(&it, GOAL));
        let squares =
            |bit| (0..).zip(&floor.places).filter(move |(_, it)| has(it, bit)).map(|it| it.0);
        let [boxes, goals] = [BOX, GOAL].map(|bit| squares(bit).count());
        if boxes != goals {
            let boxes = if boxes == 1 { "1 box".to_owned() } else { format!("{boxes} boxes") };
            let cause = format!("the level has {boxes} and {}", counted(goals as u128, "goal"));
            return Err((Cell::default(), cause, "give each box one goal"));
        } else if boxes > MOST_BOXES {
            return Err((
                Cell::default(),
                format!("the level has {boxes} boxes"),
                "at most 1,000 are allowed",
            ));
        }
        let player = squares(PLAYER).next().expect("the player is on the floor");
        let (start, finish) =
            (floor.position(player, squares(BOX)), floor.position(player, squares(GOAL)));
        Ok(Self { size, cells, metric, floor, start, finish })
    }

    /// The same level, with another measure of cost.
    #[must_use]
    pub fn counting(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Moves in Sokoban's own notation, with capitals for pushes, as far as they are legal.
    pub fn lurd(&self, route: &Route) -> String {
        self.lurd_from(&self.start, route)
    }

    fn lurd_from(&self, from: &[u8], route: &Route) -> String {
        let mut position = from.to_vec();
        let letter = |step: Move| {
            let is_push = self.step(&mut position, step).ok()?;
            Some(if is_push { step.letter() } else { step.letter().to_ascii_lowercase() })
        };
        route.moves().map_while(letter).collect()
    }

    /// Makes a move, and says whether it is a push.
    #[inline(always)]
    pub(super) fn step(&self, position: &mut [u8], step: Move) -> Result<bool, &'static str> {
        let Move::Go(dir) = step else { return Err("it is no step") };
        let next = self.floor.next(floor::player(position), dir);
        let (beyond, is_push) = (self.floor.next(next, dir), floor::has_box(position, next));
        if next == self.floor.wall() {
            return Err("a wall is in the way");
        } else if is_push && beyond == self.floor.wall() {
            return Err("the box is against a wall");
        } else if is_push && floor::has_box(position, beyond) {
            return Err("the box is against another");
        } else if is_push {
            [next, beyond].into_iter().for_each(|square| floor::toggle_box(position, square));
        }
        floor::set_player(position, next);
        Ok(is_push)
    }

    fn with_lurd(&self, from: &[u8], mut answer: Answer) -> Answer {
        if answer.cost().is_some() {
            let lurd = Fact::Moves(self.lurd_from(from, answer.route()));
            answer.evidence.get_or_insert_default().facts.push(("lurd", lurd));
        }
        answer
    }

    /// The usual symbol of each cell, row by row.
    pub(super) fn rows(&self) -> impl Iterator<Item = String> {
        let symbol = |&cell: &u8| match cell {
            0 => Some(' '),
            _ => KINDS.iter().find(|kind| kind.code == cell).map(Kind::symbol),
        };
        self.cells.chunks(self.size.0).map(move |row| row.iter().filter_map(symbol).collect())
    }
}

impl Playable for Warehouse {
    const HAS_WALKING: bool = true;
    type Position = Vec<u8>;
    type Fault = &'static str;

    fn start(&self) -> Vec<u8> {
        self.start.clone()
    }

    fn play(&self, from: &Vec<u8>, step: Move) -> Result<(Vec<u8>, u32), &'static str> {
        let mut next = from.clone();
        let is_push = self.step(&mut next, step)?;
        Ok((next, u32::from(is_push || self.metric == Metric::Moves)))
    }

    fn is_won(&self, position: &Vec<u8>) -> bool {
        floor::have_same_boxes(position, &self.finish)
    }

    fn differ_only_in_player(&self, one: &Vec<u8>, other: &Vec<u8>) -> bool {
        floor::have_same_boxes(one, other)
    }

    fn opening_cost(&self) -> Option<u32> {
        (self.metric == Metric::Pushes).then_some(0)
    }
}

impl Gridded for Warehouse {
    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn memory(&self) -> usize {
        self.cells.len() + 18 * self.floor.places.len()
    }

    /// Takes out a wall beside the floor, if the level stays closed, or a box with the goal under it.
    fn cleared(&self, cell: Cell) -> Option<Self> {
        let (at, mut cells) = (cell.index(self.size.0), self.cells.clone());
        let more_floor = match std::mem::take(&mut cells[at]) {
            WALL if !is_on_rim(cell, self.size) => 1,
            bits if bits == BOX | GOAL => 0,
            _ => return None,
        };
        let level = Self::new(self.size, cells, self.metric).ok()?;
        (level.floor.places.len() == self.floor.places.len() + more_floor).then_some(level)
    }
}

impl Drawable for Warehouse {
    fn scene(&self, position: &Vec<u8>) -> Scene {
        let is_floor = |cell: Cell| {
            self.floor.places.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
        };
        let tile = |cell: Cell| match self.cells[cell.index(self.size.0)] {
            WALL => &Tile::WALL,
            bits if bits & GOAL != 0 => &GOAL_TILE,
            _ if is_floor(cell) => &Tile::FLOOR,
            _ => &OUTSIDE,
        };
        let has = |cell: Cell, bit: u8| self.cells[cell.index(self.size.0)] & bit != 0;
        let decoration = Cell::all(self.size).filter(|&cell| has(cell, BOX) && !is_floor(cell));
        let boxes =
            floor::boxes(position).into_iter().map(|square| self.floor.places[usize::from(square)]);
        let piece = |cell| (cell, if has(cell, GOAL) { &STORED_BOX } else { &LOOSE_BOX });
        let player = self.cell(position).map(|cell| (cell, &Piece::PLAYER));
        Scene::new(self.size, tile).with_pieces(boxes.chain(decoration).map(piece).chain(player))
    }

    fn cell(&self, position: &Vec<u8>) -> Option<Cell> {
        Some(self.floor.places[usize::from(floor::player(position))])
    }
}

impl Described for Warehouse {
    const INFO: Info = Info {
        name: "sokoban",
        title: "Sokoban",
        about: "Sokoban: push every box onto a goal",
        welcome: "Push every box onto a goal. Paint walls, boxes and goals, and it is solved again.",
        guide: include_str!("guide.txt"),
    };

    fn cost_in_words(&self, cost: u128) -> String {
        match self.metric {
            Metric::Moves => counted(cost, "move"),
            Metric::Pushes => format!("{cost} push{}", if cost == 1 { "" } else { "es" }),
        }
    }

    fn route_in_words(&self, route: &Route) -> String {
        self.lurd(route)
    }

    /// The wall must stay closed, even behind a box.
    fn without_line(&self, line: Line) -> Option<Self> {
        let is_closed = |it: &Self| !it.floor.places.iter().any(|&cell| is_on_rim(cell, it.size));
        reread_without(self, line).filter(is_closed)
    }
}

impl Searchable for Warehouse {
    const PRUNES_DEAD_ENDS: bool = true;

    fn search(&self, _want: Want, budget: &Budget) -> Answer {
        self.with_lurd(&self.start, search::solve(self, &self.start, false, budget))
    }

    fn search_any(&self, budget: &Budget) -> Answer {
        self.with_lurd(&self.start, search::solve(self, &self.start, true, budget))
    }

    fn search_from(&self, from: &Vec<u8>, optimality: Optimality, budget: &Budget) -> Answer {
        self.with_lurd(from, search::solve(self, from, optimality == Optimality::Any, budget))
    }

    fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        let mut analysis = steps::survey(self, ask, budget);
        analysis.answer = self.with_lurd(&self.start, analysis.answer);
        analysis
    }
}

impl Verifiable for Warehouse {
    /// A count comes before its letter or its brackets.
    fn read_attempt(&self, moves: &str) -> Result<Attempt, MovesError> {
        let moves =
            String::from_iter(moves.chars().filter(|&c| !is_blank(c) && !",*\r\n".contains(c)));
        let letters =
            run_lengths::expand(&moves, MOST_MOVES.max(moves.len())).map_err(|fault| {
                MovesError(format!(
                    "in the moves, {fault}; a count comes before its letter, as in `3rU`"
                ))
            })?;
        match letters.chars().find(|c| !"LURDlurd←↑→↓".contains(*c)) {
            Some(other) => Err(MovesError(format!(
                "{other:?} is not a move; write l, u, r and d, in either case"
            ))),
            None => letters.parse().map(Attempt::new),
        }
    }

    /// A level that starts solved has solutions that stir it up and solve it again.
    fn plays_on_after_win(&self) -> bool {
        self.is_won(&self.start)
    }
}

impl Live for Warehouse {}

impl fmt::Display for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.metric == Metric::Pushes {
            writeln!(f, "metric: pushes")?;
        }
        self.rows().try_for_each(|row| match row.trim_end() {
            "" => writeln!(f, "-"),
            row => writeln!(f, "{row}"),
        })
    }
}
