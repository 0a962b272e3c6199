//! `generate`: levels made to order.

mod destination;

use std::fmt::Display;

use kletka_core::design::{
    Difficulty, Fillable, GridPuzzle, Order, OrderError, OwnSketches, Placement, Refill,
    Refillable, Rejections, Shortfall, Sketch, Template, Titled, Written, blank_sketch, counted,
};
use kletka_core::grid::{Entry, Levels as _, ReadError, SKETCHES, Source, printable};
use kletka_search::Budget;
use serde::Serialize;

use crate::{Error, Input, no_such_level};
use destination::Destination;

/// What new levels are made from.
pub enum Start {
    /// A sketch of this size in which every cell is free, with these options.
    Blank((usize, usize), Vec<(String, String)>),
    /// A sketch with `?` cells. Its par stands in for an order's.
    Sketch(Input),
    /// A level of a game, of which some cells are filled with so many of each object.
    Region(Input, Refill),
}

/// The request for new levels.
pub struct Generate {
    /// What they are made from.
    pub start: Start,
    /// What they must be like.
    pub order: Order,
    /// If it is set, the start is a level, and they differ from it in at most so many cells.
    pub vary: Option<usize>,
    /// A file's text to add them to. None of its levels is made again.
    pub append_to: Option<String>,
}

/// The reply to an order.
#[derive(Clone, Debug, Default)]
pub struct NewLevels {
    /// By rising par.
    pub levels: Vec<NewLevel>,
    /// All of them, as a file that reads back.
    pub text: String,
    /// Why there are fewer than were asked for, if there are.
    pub shortfall: Option<Shortfall>,
    /// What was wrong with the other drafts.
    pub rejections: Rejections,
}

impl NewLevels {
    /// What stands for the levels in JSON, if there are none.
    pub fn none_found(&self) -> Option<serde_json::Value> {
        let by = match self.shortfall {
            Some(Shortfall::Stopped(by)) => crate::limit_name(by),
            _ => "effort",
        };
        let json = || serde_json::json!({ "status": "stopped", "stopped_by": by, "rejected": self.rejections });
        self.levels.is_empty().then(json)
    }
}

/// A level that meets an order.
#[derive(Clone, Debug, Serialize)]
pub struct NewLevel {
    level: usize,
    title: String,
    status: &'static str,
    /// Its par.
    pub cost: u64,
    /// Its difficulty, if one was ordered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// A shortest solution.
    pub moves: String,
    /// Its rows, under any options.
    pub text: String,
}

/// Why an order gave no levels at all.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    /// The text to start from is wrong.
    #[error(transparent)]
    Unread(#[from] ReadError),
    /// It is proved that no level meets it, for this reason.
    #[error("no such level exists: {0}")]
    Impossible(String),
    /// It makes no sense.
    #[error(transparent)]
    Refused(#[from] Error),
}

impl From<String> for GenerateError {
    fn from(sentence: String) -> Self {
        Self::Refused(sentence.into())
    }
}

impl From<OrderError> for GenerateError {
    fn from(error: OrderError) -> Self {
        match error {
            OrderError::Impossible(why) => Self::Impossible(why),
            senseless => senseless.to_string().into(),
        }
    }
}

/// A puzzle's way to make levels.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    /// Whether it takes [`Start::Region`]. If not, it takes the others.
    pub fills_regions: bool,
    generate: fn(Generate, &Budget) -> Result<NewLevels, GenerateError>,
}

impl Generator {
    pub(crate) fn of_sketches<P: GridPuzzle>() -> Self {
        Self { fills_regions: false, generate: from_sketch::<P> }
    }

    pub(crate) fn of_own_sketches<P: OwnSketches>() -> Self {
        Self { fills_regions: false, generate: from_own_sketch::<P> }
    }

    pub(crate) fn of_regions<P: Refillable>() -> Self {
        Self { fills_regions: true, generate: in_region::<P> }
    }

    /// Makes levels. The budget is used as by [`Sketch::generate`].
    ///
    /// # Errors
    ///
    /// If the search cannot begin, or it is proved that it would find nothing.
    pub fn generate(&self, request: Generate, budget: &Budget) -> Result<NewLevels, GenerateError> {
        (self.generate)(request, budget)
    }
}

fn from_sketch<P: GridPuzzle>(
    Generate { start, mut order, vary, append_to }: Generate,
    budget: &Budget,
) -> Result<NewLevels, GenerateError> {
    let options = match &start {
        Start::Blank(_, options) | Start::Sketch(Input { options, .. }) => options.clone(),
        Start::Region(..) => Vec::new(),
    };
    let legend = options.iter().find(|(key, _)| key == "legend").map(|(_, legend)| legend.clone());
    let (sketch, title) = match start {
        Start::Blank(size, options) => {
            // A blank sketch is drawn in the usual symbols.
            let options = options.iter().filter(|(key, _)| key != "legend");
            let options = Vec::from_iter(options.map(|(key, value)| (&key[..], &value[..])));
            (Sketch::<P>::blank(size, &options).map_err(|error| error.explanation())?, None)
        }
        Start::Sketch(Input { name, reader, options, level: wanted, warn, .. }) => {
            let mut pack = Sketch::<P>::levels(reader, &options, budget).map_err(Error::new)?;
            let chosen = choose(&mut pack, &name, wanted, &mut order);
            pack.take_warnings().into_iter().for_each(warn);
            chosen?
        }
        Start::Region(..) => return Err(NO_REGIONS.to_owned().into()),
    };
    let spell = |rows: String| match &legend {
        Some(legend) => P::FORMAT.respell(&rows, legend).map_err(|error| error.explanation()),
        None => Ok(rows),
    };
    // A wrong legend is found before the work.
    spell(String::new())?;
    let (mut template, setting) = sketch.into_parts();
    loosen::<P>(&mut template, &setting, vary)?;
    let file = Destination { earlier: append_to.as_deref(), options: &options, title };
    file.fill::<P>(&template, &setting, order, budget, |levels| {
        after(file.earlier, as_pack(levels, spell))
    })
}

const NO_REGIONS: &str = "this puzzle fills in sketches, not regions";

fn loosen<P: Fillable>(
    template: &mut Template,
    setting: &P::Setting,
    vary: Option<usize>,
) -> Result<(), String> {
    match vary {
        Some(_) if !template.free.is_empty() || !template.missing.is_empty() => {
            return Err(
                "only a whole level can be varied, with no `?` and nothing missing".to_owned()
            );
        }
        Some(most_changes) => template.loosen::<P>(setting, most_changes),
        None => {}
    }
    Ok(())
}

/// The sketch that is wanted of the text with this name, and its title. Its claims go into the order.
fn choose<S>(
    sketches: &mut impl Iterator<Item = Entry<S>>,
    name: &str,
    wanted: Option<usize>,
    order: &mut Order,
) -> Result<(S, Option<String>), GenerateError> {
    let number = wanted.unwrap_or(1);
    let entry = number.checked_sub(1).and_then(|before| sketches.nth(before));
    let Entry { level, title, par, needs, .. } =
        entry.ok_or(format!("{name} has no sketch number {number}"))?;
    let sketch = level?;
    if wanted.is_none() && sketches.next().is_some() {
        return Err(format!("{name} has more than one sketch; pick one with --level").into());
    }
    let par = par.filter(|_| !order.hardest && order.difficulty.is_none());
    order.par = order.par.take().or(par.map(|par| par..=par));
    inherit(needs, order);
    Ok((sketch, title))
}

/// An order that names no mechanic takes those that its sketch needs.
fn inherit(needs: Vec<String>, order: &mut Order) {
    if order.needs.is_empty() && order.never.is_empty() {
        order.needs = needs;
    }
}

/// Each level under its title and claims, with its text put through `spell`.
pub(crate) fn as_pack<P: Display>(
    levels: &[Titled<P>],
    spell: impl Fn(String) -> Result<String, String>,
) -> Result<Written, String> {
    let mut written = Written::default();
    for Titled { title, par, needs, level } in levels {
        let gap = if written.each.is_empty() { "" } else { "\n" };
        let title =
            title.as_ref().map(|title| format!("; {}\n", printable(title))).unwrap_or_default();
        let par = par.map(|par| format!("par: {par}\n")).unwrap_or_default();
        let needs =
            if needs.is_empty() { String::new() } else { format!("needs: {}\n", needs.join(", ")) };
        let rows = spell(level.to_string())?;
        written.whole.extend([gap, &title, &par, &needs, &rows]);
        written.each.push(rows);
    }
    Ok(written)
}

/// A pack after an earlier one.
fn after(earlier: Option<&str>, pack: Result<Written, String>) -> Result<Written, String> {
    let Some(earlier) = earlier.filter(|text| !text.trim().is_empty()) else { return pack };
    let gap = if earlier.ends_with('\n') { "\n" } else { "\n\n" };
    pack.map(|pack| Written { whole: earlier.replace("\r\n", "\n") + gap + &pack.whole, ..pack })
}

fn from_own_sketch<P: OwnSketches>(
    Generate { start, mut order, vary, append_to }: Generate,
    budget: &Budget,
) -> Result<NewLevels, GenerateError> {
    let is_blank = matches!(start, Start::Blank(..));
    let input = match start {
        Start::Blank(size, options) => {
            let text = blank_sketch(size, Some(P::BORDER)).map_err(|error| error.explanation())?;
            Input { options, ..Input::text(text) }
        }
        Start::Sketch(input) => input,
        Start::Region(..) => return Err(NO_REGIONS.to_owned().into()),
    };
    let (name, options, wanted) = (input.name.clone(), input.options.clone(), input.level);
    let text = input.read_text((budget.memory() / 64).min(1 << 20))?;
    let sketches = &mut P::sketches(&text, &options, &mut order)?.into_iter();
    let ((mut template, setting), title) = match choose(sketches, &name, wanted, &mut order) {
        Err(GenerateError::Unread(error)) if is_blank => return Err(error.explanation().into()),
        chosen => chosen?,
    };
    loosen::<P>(&mut template, &setting, vary)?;
    let file = Destination { earlier: append_to.as_deref(), options: &options, title };
    file.fill::<P>(&template, &setting, order, budget, |levels| {
        after(file.earlier, as_pack(levels, Ok))
    })
}

fn in_region<P: Refillable>(
    Generate { start, mut order, vary, append_to }: Generate,
    budget: &Budget,
) -> Result<NewLevels, GenerateError> {
    let Start::Region(input, refill) = start else {
        return Err("this puzzle fills in regions, not sketches".to_owned().into());
    };
    let (name, wanted, is_strict) = (input.name.clone(), input.level, input.is_strict);
    let source = input.read_text((budget.memory() / 4).min(16 << 20))?;
    let options = &[(SKETCHES.to_owned(), String::new())];
    let mut levels = P::levels(source.as_bytes(), options, budget)?;
    if is_strict {
        levels.refuse_errors();
    }
    let mut entries = Vec::from_iter(levels);
    let mut errors = entries.iter().filter_map(|entry| entry.level.as_ref().err());
    if let Some(error) = errors.find(|error| error.is_among_notices()) {
        let by = error.stopped_by().ok_or_else(|| error.clone())?;
        return Ok(NewLevels { shortfall: Some(Shortfall::Stopped(by)), ..NewLevels::default() });
    }
    let Entry { level, title, needs, .. } = match (wanted, entries.len()) {
        (None, all @ 2..) => {
            return Err(format!(
                "{name} has {}; pick one with --level",
                counted(all as u128, "level")
            )
            .into());
        }
        (Some(number), all) if !(1..=all).contains(&number) => {
            return Err(no_such_level(number, &name, all).into());
        }
        _ => entries.swap_remove(wanted.map_or(0, |number| number - 1)),
    };
    let frame = level?;
    if let Err(by) = frame.prepare(budget) {
        return Ok(NewLevels { shortfall: Some(Shortfall::Stopped(by)), ..NewLevels::default() });
    }
    if let Some(why) = frame.unsearchable() {
        return Err(format!("no levels can be generated: {why}").into());
    }
    inherit(needs, &mut order);
    let (template, setting) = frame.open(&Refill { most_changes: vary, ..refill })?;
    let file = Destination {
        earlier: append_to.as_deref().filter(|text| !text.trim().is_empty()),
        options,
        title,
    };
    file.fill(&template, &setting, order, budget, |levels| match file.earlier {
        Some(game) => P::rewrite(game, levels, Placement::After),
        None => P::rewrite(&source, levels, Placement::Instead),
    })
}
