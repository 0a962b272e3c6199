//! A game that has compiled: every name resolved, and every rule expanded.

use super::board::Board;
use super::names::Names;
use super::rule::Phase;
use kletka_core::grid::{Cell, Place};
use kletka_core::scene::Screen;

/// An object's place in [`Script::objects`].
pub(crate) type Id = usize;

/// A layer's place in [`Script::layers`], from the bottom.
pub(crate) type Layer = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub(crate) prelude: Prelude,
    /// In the order in which they are drawn: by layer, and as listed within it.
    pub objects: Vec<Object>,
    /// The members of each. An object that is listed twice is a member of the later.
    pub(crate) layers: Vec<Vec<Id>>,
    pub names: Names,
    pub player: Selector,
    /// What lies under a cell that has nothing on this object's layer.
    pub(crate) background: Id,
    /// The characters that levels are written in, each with its objects.
    pub(crate) glyphs: Vec<(char, Vec<Id>)>,
    /// The rules that run before movement.
    pub(crate) early: Phase,
    pub(crate) late: Phase,
    /// All must hold for a win. With none, only the `win` command wins.
    pub(crate) conditions: Vec<Condition>,
    pub stages: Vec<Stage>,
    /// The lines of the rules section with their numbers, and without their comments.
    pub(crate) rule_lines: Vec<(usize, String)>,
    /// The names that comments give to rules, each with the lines of those.
    pub(crate) mechanics: Vec<(String, Vec<usize>)>,
}

impl Script {
    /// Its levels, without the messages between them.
    pub(crate) fn maps(&self) -> impl Iterator<Item = &Map> {
        self.stages
            .iter()
            .filter_map(|stage| if let Stage::Map(map) = stage { Some(map) } else { None })
    }

    /// Of several players, the first in reading order.
    pub(crate) fn first_player(&self, board: &Board) -> Option<Cell> {
        Cell::all(board.size()).find(|cell| self.player.selects(board, cell.index(board.size().0)))
    }

    /// Whether an object is on the background's layer.
    pub(crate) fn is_background(&self, object: Id) -> bool {
        self.objects[object].layer == self.objects[self.background].layer
    }
}

/// The settings that bear on play or on pictures.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Prelude {
    pub title: Option<String>,
    pub(crate) background_colour: Colour,
    pub(crate) run_rules_on_level_start: bool,
    pub(crate) require_player_movement: bool,
    pub(crate) no_action: bool,
    pub(crate) no_undo: bool,
    pub(crate) no_restart: bool,
    /// From `flickscreen` or `zoomscreen`.
    pub(crate) screen: Option<Screen>,
    /// The seconds between the turns that a real-time game takes by itself.
    pub realtime_interval: Option<f64>,
}

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// In lower case.
    pub name: String,
    /// The last layer that lists it.
    pub layer: Layer,
    /// Row by row, with `None` where it is transparent.
    pub(crate) sprite: [[Option<Colour>; 5]; 5],
}

/// A question about a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selector {
    pub objects: Vec<Id>,
    /// Whether the cell must hold all of them, as for an aggregate, or just one.
    pub all: bool,
}

/// A win condition, such as `all Target on Crate`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub(crate) line: usize,
    pub(crate) quantifier: Quantifier,
    pub subject: Selector,
    /// Without `on`, this selects any object at all.
    pub on: Selector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantifier {
    No,
    Some,
    All,
}

/// An entry of the levels section.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Message(String),
    Map(Map),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// With the background filled in, and before any rule has run.
    pub board: Board,
    /// The line of its first row, from 1.
    pub line: usize,
    /// The line of its last row.
    pub last_line: usize,
    /// The mechanics that a `(needs: NAME)` comment above it claims.
    pub needs: Vec<String>,
    /// Its `?` cells, if it was read as a sketch.
    pub free: Vec<Cell>,
    /// A comment right above it, other than its par.
    pub title: Option<String>,
    /// What a `(par: N)` comment above it claims.
    pub par: Option<u64>,
    /// Whether a comment above it says that it has no way to win.
    pub is_meant_unwinnable: bool,
    /// Where it has a character that stands for nothing. The editor loads only a part of it then.
    pub fault: Option<Place>,
}

/// The numbers of some objects, layers or the like, each once and in rising order.
pub(crate) fn distinct(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
