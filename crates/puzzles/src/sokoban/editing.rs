//! Collections in the editor.

use super::collection::Collection;
use super::rows::{Drawing, FREE};
use super::sketch::{take_boxes, template};
use super::warehouse::{KINDS, PLAYER, WALL, Warehouse};
use kletka_core::design::{Batch, Brush, Editable, Order, Outline, Placed, fill};
use kletka_core::grid::{Cell, Kind, Notice};
use kletka_search::Budget;

impl Editable for Warehouse {
    fn outline(text: &str) -> Outline<Self> {
        let mut collection = Collection::new(text.as_bytes(), &[]).expect("it has no options");
        let (mut outline, end) = (
            Outline::new(Brush::palette(KINDS.iter().chain([&Kind::FREE]))),
            text.split('\n').count(),
        );
        while let Some(written) = collection.next_written() {
            let (drawing, first) = (written.entry.level.as_ref().ok(), written.first_line);
            if let Some(above) = outline.levels.last_mut() {
                above.lines.end = first.max(above.lines.start);
                above.own_lines = above.lines.clone();
            }
            if outline.turns_away(first) {
                break;
            }
            let is_sketch = drawing.is_some_and(|it| it.cells.contains(&FREE));
            let (rows, entry) = (drawing.and_then(Drawing::rows), written.level());
            outline
                .notices
                .extend(entry.level.as_ref().err().filter(|_| !is_sketch).map(Notice::from));
            outline.levels.push(Placed { entry, lines: first..end, own_lines: first..end, rows });
        }
        outline
    }

    fn painted(_: &[&str], level: &Placed<Self>, cell: Cell, symbol: char) -> Option<Self> {
        let level = level.entry.level.as_ref().ok()?;
        let bits = KINDS.iter().find(|kind| kind.symbols.contains(symbol))?.code;
        let mut cells = Vec::from_iter(level.cells.iter().map(|old| old & !(bits & PLAYER)));
        *cells.get_mut(cell.index(level.size.0))? = bits;
        Self::new(level.size, cells, level.metric).ok()
    }

    /// A level that is no sketch keeps its outline and its number of boxes.
    fn replacements(
        text: &str,
        level: &Placed<Self>,
        mut order: Order,
        budget: &Budget,
    ) -> Result<Batch<Self>, String> {
        let mut collection = Collection::new(text.as_bytes(), &[]).expect("it has no options");
        let written = std::iter::from_fn(|| collection.next_written()).nth(level.entry.number - 1);
        let written = written.ok_or("there is no such level")?;
        let Drawing { size, mut cells, .. } =
            written.entry.level.map_err(|error| error.explanation())?;
        let mut boxes = take_boxes(&mut order);
        if !cells.contains(&FREE) {
            let floor = &level.entry.level.as_ref().map_err(|error| error.explanation())?.floor;
            boxes = boxes.or(Some(floor.goals().count().max(1)));
            cells.iter_mut().for_each(|cell| *cell &= WALL);
            floor.places.iter().for_each(|cell| cells[cell.index(size.0)] = FREE);
        }
        let template = template(size, &cells, boxes)
            .map_err(|(_, cause, remedy)| format!("{cause}; {remedy}"))?;
        fill::<Self>(&template, &written.metric, &order, budget).map_err(|error| error.to_string())
    }
}
