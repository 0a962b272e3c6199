//! The levels of one text, read as they are needed.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use kletka_core::design::{Puzzle, Searchable, ShortAnswer, Want, counted};
use kletka_core::grid::{self, Entry, Levels as _, Notice, ReadError};
use kletka_search::Budget;

use crate::{Error, Level, Limits};

/// A text of levels, and how it is to be read.
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its bytes.
    pub reader: Box<dyn Read + Send>,
    /// Whether reading may have to wait, as for a pipe.
    pub may_block: bool,
    /// Keys and values for the levels that do not set them.
    pub options: Vec<(String, String)>,
    /// Only this level, counted from 1.
    pub level: Option<usize>,
    /// Whether to refuse a text with errors that its reader would forgive.
    pub is_strict: bool,
    /// Is told of each doubt about a pack, as it is read.
    pub warn: Box<dyn Fn(Notice) + Send>,
}

impl Input {
    /// All the levels of a text that is at hand.
    pub fn text(text: impl Into<Vec<u8>>) -> Self {
        let (name, reader) = ("the text".to_owned(), Box::new(io::Cursor::new(text.into())));
        let (options, warn) = (Vec::new(), Box::new(drop));
        Self { name, reader, may_block: false, options, level: None, is_strict: false, warn }
    }

    /// All of a text of at most `limit` bytes.
    ///
    /// # Errors
    ///
    /// If it is longer, or is no text.
    pub fn read_text(self, limit: usize) -> Result<String, Error> {
        let mut text = String::new();
        let decoded = kletka_core::grid::decoded(self.reader);
        match decoded.take(limit as u64 + 1).read_to_string(&mut text) {
            Ok(length) if length <= limit => Ok(text),
            Ok(_) => Err(Error::new(format!(
                "{} is longer than the {limit} bytes that fit; raise --max-memory",
                self.name
            ))),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Err(Error::new(format!("{} is not UTF-8 text; save it as UTF-8", self.name)))
            }
            Err(error) => Err(Error::new(format!("cannot read {}: {error}", self.name))),
        }
    }
}

/// The levels that an [`Input`] asks for. A verb is put to them all by [`answer`](Self::answer).
pub struct Levels {
    pub(crate) name: String,
    pub(crate) stream: Box<dyn Stream>,
    pub(crate) gate: Arc<Gate>,
    pub(crate) wanted: Option<usize>,
}

impl Levels {
    /// What is wrong with the text as a whole.
    pub fn notices(&self) -> &[Notice] {
        self.stream.notices()
    }

    /// The limits for searches, beside what its levels share.
    pub(crate) fn leaving(&self, limits: &Limits) -> Limits {
        let memory = limits.memory.saturating_sub(self.stream.shared_memory());
        Limits { memory, ..limits.clone() }
    }

    /// For when all has been read.
    pub(crate) fn check_wanted_was_there(&self) -> Result<(), Error> {
        match self.wanted.filter(|&wanted| wanted > self.stream.seen()) {
            Some(wanted) => Err(no_such_level(wanted, &self.name, self.stream.seen())),
            None => Ok(()),
        }
    }
}

/// The error for asking for a level past the last of a text.
pub fn no_such_level(wanted: usize, name: &str, levels: usize) -> Error {
    Error::new(format!(
        "there is no level {wanted}: {name} has {}",
        counted(levels as u128, "level")
    ))
}

impl Iterator for Levels {
    type Item = Entry<Arc<dyn Level>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.stream.one()
    }
}

pub(crate) fn open<P: Puzzle>(input: Input, limits: &Limits) -> Result<Levels, Error> {
    let Input { name, reader, may_block, options, level: wanted, is_strict, warn } = input;
    let gate = Arc::<Gate>::default();
    // While a pack is read, its first levels are being searched.
    let budget = limits.budget(if P::IS_READ_WHOLE { limits.memory } else { limits.memory / 2 });
    let mut pack = P::levels(Gated(reader, Arc::clone(&gate)), &options, &budget)?;
    if is_strict {
        pack.refuse_errors();
    }
    let stream = Box::new(Reader::<P> { pack, wanted, may_block, warn, seen: 0, ended: false });
    Ok(Levels { name, stream, gate, wanted })
}

/// Keeps reading and searching within one limit on memory.
#[derive(Default)]
pub(crate) struct Gate {
    /// Held shared by a search within its share, and alone by one that may use everything.
    pub(crate) turn: RwLock<()>,
    /// The text that has gone into the batch being read.
    pub(crate) being_read: AtomicUsize,
}

/// Input that pauses while a search may use all the memory. It holds no lock while it waits for
/// a pipe, whose writer may itself be waiting for that search.
struct Gated(Box<dyn Read + Send>, Arc<Gate>);

impl Read for Gated {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let _turn = self.1.turn.read();
        self.1.being_read.fetch_add(count, Relaxed);
        Ok(count)
    }
}

/// A reader of any puzzle's levels.
pub(crate) trait Stream: Send {
    fn notices(&self) -> &[Notice];

    fn refuse_errors(&mut self);

    fn shared_memory(&self) -> usize;

    /// The number of the last level that was read, wanted or not.
    fn seen(&self) -> usize;

    fn has_ended(&self) -> bool;

    fn one(&mut self) -> Option<Entry<Arc<dyn Level>>>;

    /// Up to `size` levels, or fewer if they pass `room` bytes, and the bytes that they hold.
    fn batch(&mut self, size: usize, room: usize) -> Option<(Box<dyn Batch>, usize)>;
}

/// Levels side by side, so that a small one needs no allocation of its own.
pub(crate) trait Batch {
    fn count(&self) -> usize;

    /// The number of its first level. The others follow with no gap.
    fn first_number(&self) -> usize;

    /// As [`Searchable::take_answered`].
    fn take_answered(&mut self, want: Want, budget: &Budget) -> Vec<Option<ShortAnswer>>;

    fn for_each(&mut self, places: Range<usize>, visit: &mut Visit);
}

pub(crate) type Visit<'a> = dyn FnMut(Heading, Result<&dyn Level, &ReadError>) + 'a;

/// An [`Entry`] but for its level.
pub(crate) struct Heading<'a> {
    pub(crate) number: usize,
    pub(crate) title: &'a mut Option<String>,
    pub(crate) par: Option<u64>,
    pub(crate) needs: &'a [String],
}

impl<P: Puzzle> Batch for Vec<Entry<P>> {
    fn count(&self) -> usize {
        self.len()
    }

    fn first_number(&self) -> usize {
        self[0].number
    }

    fn take_answered(&mut self, want: Want, budget: &Budget) -> Vec<Option<ShortAnswer>> {
        Searchable::take_answered(self, want, budget)
    }

    fn for_each(&mut self, places: Range<usize>, visit: &mut Visit) {
        for Entry { number, title, par, needs, level, .. } in &mut self[places] {
            let heading = Heading { number: *number, title, par: *par, needs };
            visit(heading, level.as_ref().map(|level| level as _));
        }
    }
}

struct Reader<P: Puzzle> {
    pack: P::Levels<'static>,
    wanted: Option<usize>,
    may_block: bool,
    warn: Box<dyn Fn(Notice) + Send>,
    seen: usize,
    ended: bool,
}

impl<P: Puzzle> Stream for Reader<P> {
    fn notices(&self) -> &[Notice] {
        grid::Levels::notices(&self.pack)
    }

    fn refuse_errors(&mut self) {
        self.pack.refuse_errors();
    }

    fn shared_memory(&self) -> usize {
        self.pack.shared_memory()
    }

    fn seen(&self) -> usize {
        self.seen
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn one(&mut self) -> Option<Entry<Arc<dyn Level>>> {
        Some(self.read(1, 0).0.pop()?.map(|level| Arc::new(level) as _))
    }

    fn batch(&mut self, size: usize, room: usize) -> Option<(Box<dyn Batch>, usize)> {
        let (entries, bytes) = self.read(size, room);
        (!entries.is_empty()).then(|| (Box::new(entries) as _, bytes))
    }
}

impl<P: Puzzle> Reader<P> {
    #[inline(never)]
    fn read(&mut self, size: usize, room: usize) -> (Vec<Entry<P>>, usize) {
        let (mut entries, mut bytes) = (Vec::with_capacity(size), 0);
        while !self.ended {
            if self.wanted.is_none() {
                let most = size - entries.len();
                self.pack.take_small(&mut entries, most);
                self.seen = entries.last().map_or(self.seen, |entry| entry.number);
                let would_wait = self.may_block && !self.pack.is_ready() && !entries.is_empty();
                if entries.len() == size || would_wait {
                    break;
                }
            }
            let Some(entry) = self.pack.next() else {
                self.ended = true;
                break;
            };
            // It is looked at in its place, which spares a small level a copy.
            let entry = entries.push_mut(entry);
            let fault = entry.level.as_ref().err();
            if let Some(wanted) = self.wanted
                && fault.is_some_and(ReadError::is_among_notices)
            {
                entry.number = wanted;
            }
            self.seen = entry.number;
            let is_wanted = self.wanted.map(|wanted| wanted == entry.number);
            self.ended = is_wanted == Some(true) || self.pack.is_finished();
            if is_wanted == Some(false) && !fault.is_some_and(ReadError::ends_input) {
                entries.pop();
                continue;
            }
            bytes += entry.level.as_ref().map_or(0, Level::memory)
                + entry.title.as_ref().map_or(0, String::len);
            if entries.len() == size || bytes > room || self.may_block && !self.pack.is_ready() {
                break;
            }
        }
        self.pack.take_warnings().into_iter().for_each(&self.warn);
        (entries, bytes)
    }
}
