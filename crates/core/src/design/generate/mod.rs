//! Making levels to order, by local search.
//!
//! A [`Sketch`] says which cells are free, and an [`Order`] what the levels must be like. The
//! free cells are filled at random and then changed one or two at a time, towards the par that
//! is wanted. A sketch with few fillings has them all tried instead, which can prove that no
//! level exists. Every choice is made with seeded integers, so a seed always means the same.

mod attempts;
mod climb;
mod exhaust;
mod finds;
mod order;
mod original;
mod palette;
mod region;
mod rejections;
mod score;
mod sketch;
mod symmetry;
pub(crate) mod twin;

use std::ops::RangeInclusive;

use web_time::Instant;

pub use order::{Batch, Generated, Order, OrderError, Shortfall};
pub use original::Original;
pub use palette::{Amount, Countable};
pub use region::{Placement, Refill, Refillable, Region, Titled, Written, inside_walls};
pub use rejections::{Rejection, Rejections};
pub use score::{Score, Scorer, Target};
pub use sketch::Sketch;
pub use sketch::{Draft, GOAL, START, Template, blank_sketch};
pub use symmetry::Symmetry;

use super::{GridPuzzle, Puzzle, Question, Want, forbid};
use crate::grid::{Body, Entry, ReadError, Readable};
use finds::Finds;
use kletka_search::{Budget, Limit, Meter};
use palette::Palette;

/// A puzzle whose sketches are written as its levels are.
pub trait Sketchable: Fillable + Readable {
    /// Reads a sketch: a level's text, with `?` as one more kind of cell.
    ///
    /// # Errors
    ///
    /// If it is no legal sketch.
    fn read_sketch(body: Body) -> Result<(Template, Self::Setting), ReadError>;

    /// The symbol that surrounds a blank sketch with these options, if one does.
    fn border(_options: &[(&str, &str)]) -> Option<char> {
        None
    }
}

/// A puzzle with files of its own kind, in which `?` marks the cells to fill in.
pub trait OwnSketches: Fillable {
    /// The symbol that surrounds a blank sketch.
    const BORDER: char;

    /// The sketches of a text. It takes out of the order any counts that they already keep to.
    ///
    /// # Errors
    ///
    /// If an option is wrong.
    #[expect(clippy::type_complexity, reason = "a name would say no more")]
    fn sketches(
        text: &str,
        options: &[(String, String)],
        order: &mut Order,
    ) -> Result<Vec<Entry<(Template, Self::Setting)>>, ReadError>;
}

/// What a puzzle must say about itself to have levels generated.
pub trait Fillable: Puzzle {
    /// A draft with more states than this is passed over, so that no one step takes long.
    const MOST_STATES: u64 = 4_000_000;

    /// About how many times as long as a built-in puzzle's its search takes for each state.
    const WEIGHT: u64 = 1;

    /// The kinds of cell that a `?` may become, besides the empty one, whose code is 0.
    const COUNTABLE: &'static [Countable];

    /// What all levels from one sketch share, besides the cells that are drawn.
    type Setting: Send + Sync;

    /// How much of a kind there is to be when an order does not say.
    fn amount(_setting: &Self::Setting, kind: &Countable) -> Amount {
        kind.usually
    }

    /// The level that a draft draws.
    fn build(setting: &Self::Setting, draft: &Draft) -> Self;

    /// Whether the goal is met before any move, even if it takes a move to be told so.
    fn is_already_met(&self) -> bool {
        false
    }

    /// A par that no level can pass if the player can stand on only this many cells.
    fn highest_par(_setting: &Self::Setting, cells: u64) -> Option<u64> {
        Some(cells.saturating_sub(1))
    }

    /// About what one move costs.
    fn grain(_setting: &Self::Setting) -> u64 {
        1
    }

    /// Whether a level is the same puzzle with its cells turned and its setting left alone.
    fn is_symmetric(_setting: &Self::Setting, _turn: Symmetry) -> bool {
        true
    }

    /// How far the hazards of a level with this par are from mattering. The search lowers it
    /// where it can, but never turns a level down for it.
    fn slack(&self, _par: u64, _budget: &Budget) -> u64 {
        0
    }

    /// Something faster than building and surveying every draft.
    fn tuned_scorer(_setting: &Self::Setting, _canvas: &Template) -> Option<Box<dyn Scorer>> {
        None
    }
}

/// An order that has been checked against its sketch.
struct Job<'a, P: Fillable> {
    template: &'a Template,
    setting: &'a P::Setting,
    order: &'a Order,
    /// The measures that will do.
    measures: RangeInclusive<u64>,
    palette: Palette,
    budget: &'a Budget,
    began: Instant,
    /// How many drafts may be judged at once.
    workers: usize,
}

impl<P: Fillable> Job<'_, P> {
    /// The budget for judging one draft, unless the time is up.
    fn left(&self) -> Result<Budget, Limit> {
        let left = self.budget.less(self.began.elapsed(), 0)?;
        Meter::new(&left)?;
        Ok(left.for_one_of(self.workers, P::MOST_STATES))
    }

    fn target(&self, par: u64) -> Target {
        let Order { unique, no_dead_ends, .. } = *self.order;
        let grain = if self.order.difficulty.is_some() {
            order::DIFFICULTY_GRAIN
        } else {
            P::grain(self.setting)
        };
        Target { par, unique, no_dead_ends, grain }
    }

    fn tuned_scorer(&self) -> Option<Box<dyn Scorer>> {
        let suits = self.order.is_plain() && self.template.original.is_none();
        P::tuned_scorer(self.setting, self.template).filter(|_| suits)
    }
}

impl<P: GridPuzzle> Sketch<P> {
    /// Fills in the sketch in as many different ways as the order asks for.
    ///
    /// The budget's time and memory are for the whole order, and its states for each draft. Its
    /// progress reports count drafts as `states`, and give the highest par so far as `at_least`.
    ///
    /// ```
    /// use kletka_core::design::{Order, Sketch};
    /// use kletka_puzzles::golf::Course;
    /// use kletka_search::Budget;
    ///
    /// let sketch = Sketch::<Course>::blank((10, 10), &[])?;
    /// let mut order = Order::default();
    /// (order.par, order.unique) = (Some(12..=12), true);
    /// let batch = sketch.generate(&order, &Budget::default())?;
    /// assert_eq!(batch.levels[0].par, 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the order makes no sense for the puzzle, or it is proved that no level meets it.
    pub fn generate(&self, order: &Order, budget: &Budget) -> Result<Batch<P>, OrderError> {
        fill(&self.template, &self.setting, order, budget)
    }

    /// Its cells, and what all levels from it share.
    pub fn into_parts(self) -> (Template, P::Setting) {
        (self.template, self.setting)
    }
}

/// [`Sketch::generate`], for a template from anywhere.
pub fn fill<P: Fillable>(
    template: &Template,
    setting: &P::Setting,
    order: &Order,
    budget: &Budget,
) -> Result<Batch<P>, OrderError> {
    order.check(template.tiles.len())?;
    let palette = Palette::new::<P>(template, setting, order)?;
    let sample = P::build(setting, &template.filled(&palette.any_filling(template)));
    // A level is held as itself, as drafts that tell its repeats, and as text.
    let each = 1024 + 2 * size_of::<P>() + sample.memory() + 6 * template.tiles.len();
    let (wanted, count) = (order.count, order.count.min(budget.memory() / 4 * 3 / each).max(1));
    let memory = budget.memory();
    let mut order = Order { count, ..order.clone() };
    template.original.iter().for_each(|it| order.exclude(&P::build(setting, it.draft())));
    let order = &order;
    let budget = &budget.clone().max_memory(budget.memory().saturating_sub((count - 1) * each));
    let (measures, workers) = (order.measures().unwrap_or(order.pars()), order.threads);
    let mut job = Job::<P> {
        template,
        setting,
        order,
        measures,
        palette,
        budget,
        began: Instant::now(),
        workers,
    };
    if job.tuned_scorer().is_none() {
        // Threads must not starve a draft that one thread would have had the memory for.
        job.workers = workers.min(memory / score::MOST_BYTES);
    }
    if !order.is_plain() {
        order
            .needs
            .iter()
            .chain(&order.never)
            .try_for_each(|name| forbid(&sample, &[name]).map(drop))
            .map_err(OrderError::Senseless)?;
    }
    if let Some(why) = sample.declines(Question::DeadEnds).filter(|_| order.difficulty.is_some()) {
        return Err(OrderError::Senseless(format!("there is no difficulty to measure: {why}")));
    }

    if let Some(why) = sample.declines(Question::DeadEnds).filter(|_| order.no_dead_ends) {
        return Err(OrderError::Senseless(why));
    }
    if *order.pars().end() == 0 && sample.opening_cost().is_none() {
        return Err(OrderError::Impossible("a level takes at least one move".to_owned()));
    }
    let highest = P::highest_par(setting, job.palette.standing_room);
    if let Some(highest) = highest.filter(|highest| highest < order.pars().start()) {
        let why = format!("with so few cells to move on, no par is above {highest}");
        return Err(OrderError::Impossible(why));
    }

    let (width, height) = template.size;
    let usual = (width + height) as u64 / 2 * P::grain(setting);
    let par_of = |it: &Original| {
        P::build(setting, it.draft()).search(Want::Cost, &job.left().ok()?).verdict.cost()
    };
    let usual = template.original.as_ref().and_then(par_of).map_or(usual, |par| par as u64);
    let mut finds = Finds::new(order, usual, highest.filter(|_| order.difficulty.is_none()));
    let can_be_listed = template.original.is_none() && template.spare.is_empty();
    let shortfall =
        match can_be_listed.then(|| exhaust::fillings(&job.palette, template.free.len())).flatten()
        {
            Some(fillings) => exhaust::try_all(&job, fillings, &mut finds),
            None => attempts::run(&job, &mut finds),
        };
    let rejections = std::mem::take(&mut finds.rejections);
    let levels = finds.into_levels();
    if levels.is_empty() && shortfall == Shortfall::NoMore {
        let why = "every way to fill in the free cells was tried, and none will do";
        let reasons =
            if rejections.total() > 0 { format!(": {rejections}") } else { String::new() };
        return Err(OrderError::Impossible(why.to_owned() + &reasons));
    }
    let shortfall =
        if levels.len() < count { shortfall } else { Shortfall::Stopped(Limit::Memory) };
    Ok(Batch { shortfall: (levels.len() < wanted).then_some(shortfall), levels, rejections })
}
