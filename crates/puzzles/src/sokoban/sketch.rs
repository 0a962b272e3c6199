//! Levels made to order.

use super::collection::{Collection, Written};
use super::rows::FREE;
use super::warehouse::{BOX, GOAL, MOST_BOXES, Metric, PLAYER, WALL, Warehouse};
use kletka_core::design::{
    Amount, Countable, Draft, Fillable, Order, OwnSketches, Playable, Template,
};
use kletka_core::grid::{Cell, Entry, ReadError};

const BOXES: &str = "boxes";
const USUAL_BOXES: usize = 2;

impl OwnSketches for Warehouse {
    const BORDER: char = '#';

    fn sketches(
        text: &str,
        options: &[(String, String)],
        order: &mut Order,
    ) -> Result<Vec<Entry<(Template, Metric)>>, ReadError> {
        let (mut collection, boxes) =
            (Collection::new(text.as_bytes(), options)?, take_boxes(order));
        let sketch = |Written { entry, metric, .. }| {
            let Entry { number, title, par, level, .. } = entry;
            let template = level.and_then(|drawing| {
                let template = template(drawing.size, &drawing.cells, boxes);
                template.map_err(|(cell, cause, remedy)| drawing.place(cell).error(cause, remedy))
            });
            Entry::new(number, title, par, template.map(|template| (template, metric)))
        };
        Ok(std::iter::from_fn(|| collection.next_written()).map(sketch).collect())
    }
}

/// The count of boxes goes with as many goals, so the template sees to it.
pub(super) fn take_boxes(order: &mut Order) -> Option<usize> {
    order.cells.extract_if(.., |(name, _)| name == BOXES).last().map(|(_, count)| count)
}

/// Cells of which some are [`FREE`], with the player, boxes and goals that they lack.
pub(super) fn template(
    size: (usize, usize),
    cells: &[u8],
    boxes: Option<usize>,
) -> Result<Template, super::warehouse::Fault> {
    let count = |bit: u8| cells.iter().filter(|&cell| cell & bit != 0).count();
    let drawn = count(BOX).max(count(GOAL));
    let boxes = boxes.unwrap_or(if drawn > 0 { drawn } else { USUAL_BOXES });
    if !(drawn.max(1)..=MOST_BOXES).contains(&boxes) {
        let cause = format!("this cannot become a level with {boxes} boxes");
        return Err((Cell::default(), cause, "ask for 1 to 1,000, and no fewer than are drawn"));
    }
    let lacking = [(PLAYER, 1), (BOX, boxes), (GOAL, boxes)];
    let missing = lacking
        .into_iter()
        .flat_map(|(bit, all): (u8, usize)| vec![bit; all.saturating_sub(count(bit))]);
    let free = Vec::from_iter(Cell::all(size).filter(|cell| cells[cell.index(size.0)] == FREE));
    let tiles = Vec::from_iter(cells.iter().map(|cell| cell & !FREE));
    // The walls that are drawn must close the level by themselves, around every free cell.
    for first in free.iter().take(1).chain(free.last()) {
        let mut bare = Vec::from_iter(tiles.iter().map(|cell| cell & WALL));
        bare[first.index(size.0)] = PLAYER;
        Warehouse::new(size, bare, Metric::Moves)?;
    }
    Ok(Template {
        size,
        tiles,
        free,
        missing: missing.collect(),
        is_bordered: true,
        ..Template::default()
    })
}

impl Fillable for Warehouse {
    const MOST_STATES: u64 = 100_000;
    const WEIGHT: u64 = 15;
    const COUNTABLE: &'static [Countable] = &[
        Countable {
            name: BOXES,
            help: "This many boxes, and as many goals [default: as drawn, or 2]",
            tile: BOX,
            is_barrier: false,
            usually: Amount::Number(0),
        },
        Countable {
            name: "walls",
            help: "Exactly this many walls inside the border",
            tile: WALL,
            is_barrier: true,
            usually: Amount::Share(25),
        },
    ];

    type Setting = Metric;

    /// A draft that is no level, as one with a box outside its walls, stands for one that is solved.
    fn build(metric: &Metric, draft: &Draft) -> Self {
        let level = Self::new(draft.size(), draft.tiles().to_vec(), *metric);
        level.unwrap_or_else(|_| "###\n#@#\n###".parse().expect("it is a level"))
    }

    fn is_already_met(&self) -> bool {
        self.is_won(&self.start)
    }

    fn highest_par(_metric: &Metric, _cells: u64) -> Option<u64> {
        None
    }
}
