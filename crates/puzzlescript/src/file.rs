//! A game's file: its text, what is wrong with it, and its levels.

use std::io::Read;
use std::sync::Arc;

use super::diagnostic::{Diagnostic, Diagnostics, Severity};
use super::level::Level;
use super::script::{Script, Stage};
use super::text::{self, Marks};
use kletka_core::grid::{Entry, Key, Levels, Notice, Place, ReadError, SKETCHES, Source};
use kletka_search::{Budget, Limit, Meter};

/// A game after compiling: its errors and warnings and, if it can be run, its levels.
#[derive(Clone, Debug)]
pub struct GameFile {
    script: Option<Arc<Script>>,
    diagnostics: Vec<Diagnostic>,
    seed: Arc<str>,
    move_budget: Budget,
    /// About the bytes that it holds.
    memory: usize,
}

impl GameFile {
    /// Compiles the text of a game, as the PuzzleScript editor saves it.
    pub fn compile(source: &str) -> Self {
        Self::compile_within(source, &Budget::default()).expect("the budget has no limit")
    }

    /// As [`compile`](Self::compile), within a budget's time and memory. They also bound each move
    /// of its levels that is made outside a search.
    ///
    /// # Errors
    ///
    /// With the limit that came first.
    pub fn compile_within(source: &str, budget: &Budget) -> Result<Self, Limit> {
        Self::compile_as(source, Marks::Wrong, budget)
    }

    pub(crate) fn compile_as(source: &str, marks: Marks, budget: &Budget) -> Result<Self, Limit> {
        let mut meter = Meter::new(budget)?;
        let (script, diagnostics) =
            text::compile_within(source.trim_start_matches('\u{feff}'), marks, &mut meter)?;
        // Half of what was claimed was needed only on the way.
        let memory = (budget.memory() - meter.memory_left()) / 2;
        let (script, seed) = (script.map(Arc::new), "0".into());
        Ok(Self { script, diagnostics, seed, move_budget: budget.clone(), memory })
    }

    /// Sets the seed from which each level's random rules draw. It is `0` unless set.
    #[must_use]
    pub fn seed(self, seed: &str) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// The errors and warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The levels in order, without the messages between them. A game has none if its errors
    /// are more than PuzzleScript's editor forgives. A level that is drawn wrongly is left out.
    pub fn levels(&self) -> Vec<Level> {
        self.entries().into_iter().filter_map(|entry| entry.level.ok()).collect()
    }

    pub(crate) fn script(&self) -> Option<&Script> {
        self.script.as_deref()
    }

    pub(crate) fn notices(&self) -> Vec<Notice> {
        self.diagnostics.iter().map(notice).collect()
    }

    pub(crate) fn entries(&self) -> Vec<Entry<Level>> {
        let Some(script) = &self.script else { return Vec::new() };
        let maps = script.stages.iter().enumerate().filter_map(|(stage, entry)| match entry {
            Stage::Map(map) => Some((stage, map)),
            Stage::Message(_) => None,
        });
        let entries = (1..).zip(maps).map(|(number, (stage, map))| {
            let (script, seed) = (Arc::clone(script), Arc::clone(&self.seed));
            let level = match map.fault {
                None => {
                    Ok(Level::new(script, stage, map.board.clone(), seed, self.move_budget.clone()))
                }
                Some(place) => Err(place.error(
                    "this level has a character that stands for no objects",
                    "add it to the legend",
                )),
            };
            Entry::new(number, map.title.clone(), map.par, level).needing(map.needs.clone())
        });
        entries.collect()
    }
}

/// The levels of a game that has been read whole.
pub struct Contents {
    entries: std::vec::IntoIter<Entry<Level>>,
    notices: Vec<Notice>,
    memory: usize,
}

impl Contents {
    /// Where there is no level, one entry stands for the game and gives its first error.
    fn new(mut entries: Vec<Entry<Level>>, mut notices: Vec<Notice>) -> Self {
        if entries.is_empty() && !notices.iter().any(|notice| notice.is_error) {
            notices.push(error(Place::new(1, 1), "the game has no level; draw one under LEVELS"));
        }
        if let Some(first) = notices.iter().find(|it| it.is_error).filter(|_| entries.is_empty()) {
            entries = vec![refusal(first, &notices)];
        }
        Self { entries: entries.into_iter(), notices, memory: 0 }
    }

    fn stopped(by: Limit) -> Self {
        let level = Err(Place::new(1, 1).stopped(by).among_notices());
        Self::new(vec![Entry::new(1, None, None, level)], Vec::new())
    }
}

fn notice(found: &Diagnostic) -> Notice {
    let (place, message) = (Place::new(found.line, found.column), found.message.clone());
    Notice { place, is_error: found.severity == Severity::Error, message }
}

/// The one entry that stands for a game that is not run, because of this one of its errors.
fn refusal(cause: &Notice, all: &[Notice]) -> Entry<Level> {
    let rest = match all.iter().filter(|notice| notice.is_error).count() {
        1 => "this is the game's only error".to_owned(),
        count @ ..=Diagnostics::FORGIVEN => format!("this is one of the game's {count} errors"),
        count => format!("this is one of the game's {count} errors, which are too many to run it"),
    };
    Entry::new(1, None, None, Err(cause.place.error(&cause.message, rest).among_notices()))
}

fn error(place: Place, message: impl Into<String>) -> Notice {
    Notice { place, is_error: true, message: message.into() }
}

/// Reads UTF-8, or UTF-16 with a byte-order mark.
fn decode(text: impl Read) -> Result<String, Notice> {
    let (mut bytes, top) = (Vec::new(), Place::new(1, 1));
    let decoded = kletka_core::grid::decoded(text);
    let read = decoded.take(text::SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| error(top, format!("cannot read the game: {cause}")))?
        > text::SOURCE_BYTES
    {
        return Err(error(top, "a game may have at most 4 MiB of text; is this the right file?"));
    }
    String::from_utf8(bytes).map_err(|fault| {
        let good = String::from_utf8_lossy(&fault.as_bytes()[..fault.utf8_error().valid_up_to()]);
        let column = good.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let place = Place::new(good.matches('\n').count() + 1, column);
        error(place, "this is not UTF-8 text; save the game as UTF-8")
    })
}

impl Source for Level {
    const KEYS: &'static [Key] = &[];
    const SEEDED: bool = true;
    const FORGIVES: bool = true;
    const IS_READ_WHOLE: bool = true;

    type Levels<'a> = Contents;

    fn levels<'a>(
        text: impl Read + Send + 'a,
        options: &[(String, String)],
        budget: &Budget,
    ) -> Result<Contents, ReadError> {
        let seeds = options.iter().filter(|(key, _)| key == "seed");
        let source = match decode(text) {
            Ok(source) => source,
            Err(notice) => return Ok(Contents::new(Vec::new(), vec![notice])),
        };
        let marks =
            if options.iter().any(|(key, _)| key == SKETCHES) { Marks::Free } else { Marks::Wrong };
        Ok(GameFile::compile_as(&source, marks, budget).map_or_else(Contents::stopped, |game| {
            let game = seeds.fold(game, |game, (_, seed)| game.seed(seed));
            let notices = Notice::of_garbled(&source, 1).into_iter().chain(game.notices());
            let (mut entries, notices) = (game.entries(), Vec::from_iter(notices));
            if let Some(fatal) = game.diagnostics.iter().find(|found| found.is_fatal) {
                entries = vec![refusal(&notice(fatal), &notices)];
            }
            Contents { memory: game.memory, ..Contents::new(entries, notices) }
        }))
    }
}

impl Iterator for Contents {
    type Item = Entry<Level>;

    fn next(&mut self) -> Option<Entry<Level>> {
        self.entries.next()
    }
}

impl Levels<Level> for Contents {
    fn is_ready(&self) -> bool {
        true
    }

    fn is_finished(&self) -> bool {
        self.entries.len() == 0
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }

    fn refuse_errors(&mut self) {
        if let Some(first) = self.notices.iter().find(|notice| notice.is_error) {
            self.entries = vec![refusal(first, &self.notices)].into_iter();
        }
    }

    fn shared_memory(&self) -> usize {
        self.memory
    }
}
