//! A level with a region left open, for the generator to fill with objects.
//!
//! A tile is a place in a list of stacks of objects. Whatever goes into the region is a piece
//! with an exact count, and tile 0 is the bare ground between the pieces.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::board::Board;
use super::level::Level;
use super::names::Meaning;
use super::script::{Id, Script};
use kletka_core::design::{
    Countable, Draft, Fillable, Original, Placement, Playable, Refill, Refillable, Region, START,
    Symmetry, Template, Titled, Written, counted, inside_walls,
};
use kletka_core::grid::{Cell, Dir};

/// What all levels from one sketch share.
pub struct Setting {
    frame: Level,
    /// The objects of each tile, in rising order.
    stacks: Vec<Vec<Id>>,
}

impl Setting {
    fn tile(&mut self, mut stack: Vec<Id>) -> Result<u8, String> {
        stack.sort_unstable();
        let place = self.stacks.iter().position(|known| *known == stack).unwrap_or_else(|| {
            self.stacks.push(stack);
            self.stacks.len() - 1
        });
        let tile = u8::try_from(place).ok().filter(|&tile| tile < START);
        tile.ok_or_else(|| format!("a level to generate from has at most {START} kinds of cell"))
    }
}

impl Refillable for Level {
    fn open(&self, refill: &Refill) -> Result<(Template, Setting), String> {
        open(self, refill)
    }

    fn rewrite(
        source: &str,
        levels: &[Titled<Self>],
        placement: Placement,
    ) -> Result<Written, String> {
        super::writing::with_levels(source, levels, placement).map_err(str::to_owned)
    }
}

/// The region, or else the `?` cells, or else those inside the walls. A wall is the thing that keeps
/// the player out and is commonest in the outer ring.
fn free_cells(frame: &Level, region: Option<Region>) -> Result<Vec<Cell>, String> {
    let (script, board, size) = (&*frame.script, &frame.board, frame.board.size());
    match (region, frame.map().map_or(&[][..], |map| &map.free)) {
        (Some(region), []) => return region.check(size).map(|()| region.cells().collect()),
        (Some(_), _) => {
            return Err("the level's `?` cells are what is filled; leave out the region".into());
        }
        (None, []) => {}
        (None, marked) => return Ok(marked.to_vec()),
    }
    let is_obstacle = |object: &Id| {
        let is_rival = |&player: &Id| script.objects[player].layer == script.objects[*object].layer;
        !script.player.objects.contains(object) && script.player.objects.iter().any(is_rival)
    };
    let rim = Cell::all(size)
        .filter(|cell| Dir::ALL.iter().any(|&dir| cell.step(dir, size.0, size.1).is_none()));
    let wall =
        commonest(rim.flat_map(|cell| board.objects(cell.index(size.0))).filter(is_obstacle));
    let players = Vec::from_iter(
        Cell::all(size).filter(|cell| script.player.selects(board, cell.index(size.0))),
    );
    let inside = inside_walls(
        size,
        |cell| wall.is_some_and(|it| board.has(cell.index(size.0), it)),
        &players,
    );
    match inside.is_empty() {
        true => Err("the level has no cells inside its outer ring; name a region".into()),
        false => Ok(inside),
    }
}

fn open(frame: &Level, refill: &Refill) -> Result<(Template, Setting), String> {
    let (script, board) = (&*frame.script, &frame.board);
    let (size, free) = (board.size(), free_cells(frame, refill.region)?);
    let stack_at = |cell: Cell| Vec::from_iter(board.objects(cell.index(size.0)));
    let grounds =
        free.iter().flat_map(|&cell| stack_at(cell)).filter(|&it| script.is_background(it));
    let floor = commonest(grounds).unwrap_or(script.background);
    let on_ground = |mut stack: Vec<Id>| {
        if !stack.iter().any(|&object| script.is_background(object)) {
            stack.push(floor);
        }
        stack
    };
    let mut setting = Setting { frame: frame.clone(), stacks: vec![vec![floor]] };
    let (mut pieces, mut named, mut asked) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut spare = Vec::new();
    for (name, count) in &refill.counts {
        let objects = objects_of(script, name)?;
        let tile = setting.tile(on_ground(objects.clone()))?;
        if tile == 0 {
            return Err(format!("{name:?} is the ground, which fills whatever cells are left"));
        } else if let Some(other) = asked.insert(tile, name) {
            return Err(format!("{other:?} and {name:?} are the same thing; count it once"));
        }
        // One too many proves that they do not fit, however large the count.
        pieces.resize(pieces.len() + (free.len() + 1).min(*count.start()), tile);
        spare
            .resize(spare.len() + free.len().min(count.end().saturating_sub(*count.start())), tile);
        named.extend(objects);
    }
    let is_sketch = frame.map().is_some_and(|map| !map.free.is_empty());
    if is_sketch && refill.counts.is_empty() {
        return Err(
            "say how many of each object the `?` cells are to hold, as in 'Wall=2-5,Crate=2'"
                .into(),
        );
    } else if is_sketch
        && script.first_player(board).is_none()
        && let &[player] = &script.player.objects[..]
        && !named.contains(&player)
    {
        pieces.push(setting.tile(on_ground(vec![player]))?);
    }
    let counted_by_name = pieces.len();
    for mut stack in free.iter().map(|&cell| stack_at(cell)) {
        stack.retain(|object| !named.contains(object));
        pieces.extend(Some(setting.tile(on_ground(stack))?).filter(|&tile| tile != 0));
    }
    if counted_by_name <= free.len() && pieces.len() > free.len() {
        let (room, kept) = (counted(free.len() as u128, "cell"), pieces.len() - counted_by_name);
        return Err(format!(
            "the region has {room}, and things that were not counted keep {kept} of them; \
             ask for fewer, or count those as 0"
        ));
    }
    pieces.sort_unstable();
    let tiles = Cell::all(size).map(|cell| setting.tile(stack_at(cell)));
    let tiles = tiles.collect::<Result<Vec<_>, _>>()?;
    let mut template =
        Template { size, tiles, free, missing: pieces, spare, ..Template::default() };
    template.original = refill.most_changes.map(|most| Original::new(&template, most));
    template.free.iter().for_each(|cell| template.tiles[cell.index(size.0)] = 0);
    Ok((template, setting))
}

fn commonest(objects: impl Iterator<Item = Id>) -> Option<Id> {
    let mut counts = BTreeMap::<Id, usize>::new();
    objects.for_each(|object| *counts.entry(object).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(object, _)| object)
}

fn objects_of(script: &Script, name: &str) -> Result<Vec<Id>, String> {
    let name_of = |&object: &Id| script.objects[object].name.as_str();
    match script.names.get(&name.to_lowercase()).map(|name| &name.meaning) {
        Some(Meaning::Object(object)) => Ok(vec![*object]),
        Some(Meaning::Aggregate(objects)) => Ok(objects.clone()),
        Some(Meaning::Property(objects)) => {
            let choices: Vec<_> = objects.iter().map(name_of).collect();
            Err(format!("{name:?} may be any of {}; count those by name", choices.join(", ")))
        }
        None => {
            let all: Vec<_> = script.objects.iter().map(|object| object.name.as_str()).collect();
            Err(format!("the game has no {name:?}; its objects are {}", all.join(", ")))
        }
    }
}

impl Fillable for Level {
    const COUNTABLE: &'static [Countable] = &[];
    const WEIGHT: u64 = 40;
    const MOST_STATES: u64 = 250_000;

    type Setting = Setting;

    fn build(setting: &Setting, draft: &Draft) -> Self {
        let frame = &setting.frame;
        let mut board = Board::new(frame.board.size(), frame.script.objects.len());
        for (cell, &tile) in draft.tiles().iter().enumerate() {
            let stack = &setting.stacks[usize::from(tile)];
            stack.iter().for_each(|&object| board.set(cell, object, true));
        }
        frame.altered(Arc::clone(&frame.script), board)
    }

    fn is_already_met(&self) -> bool {
        self.script.is_won(&self.start().position.board)
    }

    fn highest_par(_setting: &Setting, _cells: u64) -> Option<u64> {
        None
    }

    /// A rule may name an absolute direction, as gravity does.
    fn is_symmetric(_setting: &Setting, turn: Symmetry) -> bool {
        Dir::ALL.into_iter().all(|dir| turn.dir(dir) == dir)
    }
}
