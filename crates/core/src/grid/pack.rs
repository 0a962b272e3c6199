//! A pack: levels one after another, each under its title and options.

use std::io::Read;
use std::marker::PhantomData;

use super::alphabet::Alphabet;
use super::body::{Body, Claim, Form, Readable};
use super::error::{Place, ReadError, Severity};
use super::foreign::Foreign;
use super::header::Header;
use super::lines::{self, Line};
use super::options::Options;
use super::{FromSmall, Levels, MAX_SIDE, Notice, SmallLevel, Text, json, rows, small};

/// The most text that may pass without a level being read from it: comments, empty lines,
/// or the rest of a level that is past a limit. It is what ends endless input.
const MAX_IDLE_BYTES: u64 = 16 << 20;

/// One level of a pack, or the reason why it could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<L> {
    /// Its place in the pack, from 1.
    pub number: usize,
    /// Its first comment.
    pub title: Option<String>,
    /// What its `par:` line claims, or else its title.
    pub par: Option<u64>,
    /// The mechanics that its `needs:` line says every win uses.
    pub needs: Vec<String>,
    /// The level.
    pub level: Result<L, ReadError>,
}

impl<L> Entry<L> {
    /// An entry, with its fields in their order.
    pub fn new(
        number: usize,
        title: Option<String>,
        par: Option<u64>,
        level: Result<L, ReadError>,
    ) -> Self {
        Self { number, title, par, needs: Vec::new(), level }
    }

    /// The same entry with a claim to need these mechanics.
    #[must_use]
    pub fn needing(self, needs: Vec<String>) -> Self {
        Self { needs, ..self }
    }

    /// The same entry with its level converted.
    pub fn map<M>(self, convert: impl FnOnce(L) -> M) -> Entry<M> {
        Entry::new(self.number, self.title, self.par, self.level.map(convert)).needing(self.needs)
    }
}

/// The levels of a pack, read one at a time. A bad level does not end it.
///
/// ```
/// use kletka_core::grid::Pack;
/// use kletka_puzzles::golf::Course;
///
/// let text = "; Open pond\n@_o\n\n; Typing slip\n@_!_o\n";
/// let mut pack = Pack::<Course>::new(text.as_bytes()).option("edge", "wall")?;
/// assert!(pack.next().unwrap().level.is_ok());
/// assert_eq!(pack.next().unwrap().level.unwrap_err().line(), 5);
/// # Ok::<(), kletka_core::grid::ReadError>(())
/// ```
pub struct Pack<'a, L> {
    text: Text<'a>,
    defaults: Options,
    alphabet: Alphabet,
    memory: usize,
    count: usize,
    /// Whether the current line comes right after a level, with no empty line between.
    after_level: bool,
    /// An option that stands apart above the first level, as if it were meant for all.
    preamble: Option<(&'static str, Place)>,
    ended: bool,
    warnings: Vec<Notice>,
    has_warned_of_encoding: bool,
    pub(super) needs_no_goal: bool,
    /// Room for the short way to read into.
    small: Vec<SmallLevel>,
    level: PhantomData<fn() -> L>,
}

impl<'a, L: Readable> Pack<'a, L> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            text: Text::new(source),
            defaults: Options::default(),
            alphabet: Alphabet::new(&L::FORMAT, &[]),
            memory: usize::MAX,
            count: 0,
            after_level: false,
            preamble: None,
            ended: false,
            warnings: Vec::new(),
            has_warned_of_encoding: false,
            needs_no_goal: false,
            small: Vec::new(),
            level: PhantomData,
        }
    }

    /// Sets an option for every level that has no `key: value` line of its own for it.
    ///
    /// # Errors
    ///
    /// If the puzzle has no such key, or the value does not suit it.
    pub fn option(mut self, key: &str, value: &str) -> Result<Self, ReadError> {
        self.defaults.set(L::FORMAT.keys, (key, Place::default()), (value, Place::default()))?;
        self.warnings = self.defaults.doubts().collect();
        if let Some(legend) = self.defaults.legend() {
            self.alphabet = Alphabet::new(&L::FORMAT, legend);
        }
        Ok(self)
    }

    /// Gives up on a level that would take more than this many bytes to hold.
    #[must_use]
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The line, from 1, that reading has come to.
    pub fn line(&self) -> usize {
        self.text.place().line
    }

    /// The only level of a text.
    pub fn single(text: &'a str) -> Result<L, ReadError> {
        let mut pack = Self::new(text.as_bytes());
        let level = pack.next().expect("even an empty pack has an entry").level?;
        let rest = pack.text.place();
        match pack.next() {
            Some(_) => {
                Err(rest.error("there is more than one level here", "read them as a `Pack`"))
            }
            None => Ok(level),
        }
    }

    /// Reads up to the first line of a level, and says what form that level has.
    #[inline]
    fn read_header(&mut self, header: &mut Header) -> Result<Option<Form>, ReadError> {
        let start = self.text.offset();
        // A title that an empty line parts from the level gives way to a nearer one.
        let mut earlier_title = None;
        let form = loop {
            let place = self.text.place();
            check_idle(self.text.offset() - start, place)?;
            let alphabet = header.alphabet.as_deref().unwrap_or(&self.alphabet);
            let is_empty = match self.text.peek_start()? {
                None => break None,
                Some([]) => true,
                Some(line) if rows::is_clean(line, alphabet) => break Some(Form::Rows),
                Some(line) => {
                    let is_json = json::begins(line, alphabet);
                    match lines::claim(line, &L::FORMAT) {
                        Claim::Level => break Some(Form::Own),
                        Claim::Remark => self.text.peek().map(|_| false)?,
                        Claim::None if is_json => break Some(Form::Json),
                        Claim::None => {
                            let line = self.text.peek()?.unwrap_or_default();
                            match lines::classify(&line, alphabet) {
                                Line::Empty => true,
                                Line::Row => break Some(Form::Rows),
                                kind => {
                                    header.take(kind, &line, place.line, &L::FORMAT);
                                    false
                                }
                            }
                        }
                    }
                }
            };
            self.text.advance();
            if is_empty {
                // What hangs under one grid was not meant for the next.
                if std::mem::take(&mut self.after_level) && header.needs_level.is_some() {
                    break None;
                }
                if let Some(place) = header.labelled {
                    let remedy = "put it right above or right under its grid";
                    header.fault.get_or_insert(place.error("this point stands apart", remedy));
                }
                earlier_title = header.title.take().or(earlier_title);
                header.apart = header.options.first_written();
                (header.words_above, header.par) = (None, None);
            }
        };
        if let Some((key, place)) =
            header.apart.filter(|_| header.title.is_some() && earlier_title.is_some())
        {
            let cause = format!("`{key}` stands under a title that has no grid");
            header.fault.get_or_insert(place.error(cause, "put it right above its level"));
        }
        header.title = header.title.take().or(earlier_title);
        Ok(form)
    }

    #[inline(never)]
    fn read_entry(&mut self) -> Option<Entry<L>> {
        let mut header = Header::default();
        let mut level = self.read_level(&mut header);
        if let Some(Err(fault)) = &mut level
            && fault.stopped_by().is_none()
            && self.count == 1
            && let Some(foreign) = Foreign::of(&self.text.head(), fault.line())
        {
            *fault = foreign.explain(fault);
        }
        if let Some(Ok(_)) = level.as_ref().filter(|_| !self.has_warned_of_encoding) {
            self.has_warned_of_encoding = self.text.garbled.is_some();
            self.warnings.extend(self.text.garbled.clone());
        }
        self.ended |=
            level.as_ref().is_none_or(|level| level.as_ref().is_err_and(ReadError::ends_input));
        Some(Entry {
            number: self.count,
            par: header
                .options
                .par()
                .or(header.par)
                .or_else(|| lines::par_in_title(header.title.as_ref()?)),
            needs: header.options.needs(),
            title: header.title,
            level: level?,
        })
    }

    #[inline]
    fn read_level(&mut self, header: &mut Header) -> Option<Result<L, ReadError>> {
        let form = match self.read_header(header) {
            Ok(Some(form)) => form,
            Ok(None) => return self.without_level(header).map(Err),
            Err(fault) => return Some(Err(fault)),
        };
        self.warnings.extend(header.options.doubts());
        header.options.fill_from(&self.defaults);
        if self.count == 1 {
            self.preamble = header.apart;
        } else if let Some((key, Place { line, .. })) =
            self.preamble.filter(|(key, _)| form != Form::Own && !header.options.has(key))
        {
            header.fault.get_or_insert(self.text.place().error(
                format!("`{key}` on line {line} stands apart, but sets only the first level, not this one"),
                format!("give --{key} to set it for all, or move it right above the level that it is for"),
            ));
        }
        let mut finished = form == Form::Own;
        let level = L::read(Body {
            options: &header.options,
            text: &mut self.text,
            form,
            keys: L::FORMAT.keys,
            warnings: &mut self.warnings,
            alphabet: header.alphabet.as_deref().unwrap_or(&self.alphabet),
            memory: self.memory,
            title: &mut header.title,
            words_above: header.words_above.take(),
            finished: &mut finished,
            needs_no_goal: self.needs_no_goal,
        });
        self.after_level = true;
        if let Err(fault) = &level {
            self.ended = fault.ends_input() || !finished && !self.skip_rest_of_level(fault, header);
        }
        let level = header.fault.take().map_or(level, Err);
        Some(level.map_err(|fault| if self.ended { fault.and_no_more() } else { fault }))
    }

    /// Passes over what is left of a bad level. False if it has no end within the limits.
    fn skip_rest_of_level(&mut self, fault: &ReadError, header: &Header) -> bool {
        let alphabet = header.alphabet.as_deref().unwrap_or(&self.alphabet);
        let (first_line, mut excess) = (self.text.place().line, 0);
        while excess <= MAX_IDLE_BYTES {
            let number = self.text.place().line;
            let Ok(line) = self.text.peek_start() else { return false };
            let Some(line) = line else { return true };
            if line.len() > MAX_SIDE || number - first_line > MAX_SIDE {
                excess += line.len() as u64 + 1;
            }
            let is_fault = number <= fault.line();
            if !is_fault && json::begins(line, alphabet) && line.starts_with(b"[[") {
                return true;
            }
            if !rows::is_clean(line, alphabet) {
                let Ok(Some(line)) = self.text.peek() else { return false };
                match lines::classify(&line, alphabet) {
                    Line::Empty | Line::Option(..) if !is_fault => return true,
                    Line::Words(words) if !is_fault && lines::is_prose(words) => return true,
                    _ => {}
                }
            }
            self.text.advance();
        }
        false
    }

    /// The error, if any, for a header with no level under it.
    fn without_level(&self, header: &mut Header) -> Option<ReadError> {
        let remedy = format!(
            "titles and options go above a grid, and other remarks start with `;`. The cells are {}",
            header.alphabet.as_deref().unwrap_or(&self.alphabet).describe_all(),
        );
        match header.needs_level.take() {
            Some((line, place)) => {
                Some(place.error(format!("{line} is not a row, and no level follows it"), remedy))
            }
            None if self.count == 1 => {
                Some(Place::new(1, 1).error("there is no level in this input", remedy))
            }
            None => None,
        }
    }
}

impl<L: Readable> Pack<'_, L> {
    /// How to make small levels, unless an option could change what a grid means.
    #[inline(always)]
    fn short_way(&self) -> Option<FromSmall<L>> {
        L::FROM_SMALL.filter(|_| !self.ended && self.defaults.is_empty() && self.preamble.is_none())
    }
}

impl<L: Readable> Iterator for Pack<'_, L> {
    type Item = Entry<L>;

    /// The next level. An input with no level gives one entry, which says so.
    #[inline(always)]
    fn next(&mut self) -> Option<Entry<L>> {
        if self.ended {
            return None;
        }
        self.count += 1;
        let mut one = [SmallLevel::default()];
        if let Some(make) = self.short_way()
            && small::take(&mut self.text, &self.alphabet, &mut one) == 1
        {
            return Some(Entry::new(self.count, None, None, Ok((make.level)(one[0]))));
        }
        self.read_entry()
    }
}

impl<L: Readable> Levels<L> for Pack<'_, L> {
    #[inline]
    fn take_small(&mut self, entries: &mut Vec<Entry<L>>, most: usize) {
        /// Few enough to be still in the cache when their entries are made.
        const AT_ONCE: usize = 64;
        let Some(make) = self.short_way() else { return };
        let end = self.count + most;
        while self.count < end {
            let room = AT_ONCE.min(end - self.count);
            self.small.resize(self.small.len().max(room), SmallLevel::default());
            let taken = small::take(&mut self.text, &self.alphabet, &mut self.small[..room]);
            (make.add_entries)(&self.small[..taken], self.count + 1, entries);
            self.count += taken;
            if taken < room {
                return;
            }
        }
    }

    fn is_ready(&self) -> bool {
        self.text.is_exhausted() || self.text.at_hand() >= 4096
    }

    fn take_warnings(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.warnings)
    }

    fn is_finished(&self) -> bool {
        self.ended || self.text.is_exhausted() && self.text.at_hand() == 0
    }
}

/// Refuses input that has gone on for too long with no level in it.
#[inline]
pub fn check_idle(bytes: u64, place: Place) -> Result<(), ReadError> {
    if bytes <= MAX_IDLE_BYTES {
        return Ok(());
    }
    let cause = "more than 16 MiB of text has passed with no level in it";
    Err(place.error(cause, "check that this is the right file").with(Severity::Input))
}
