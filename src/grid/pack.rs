//! A pack: levels one after another, each under its title and options.

use std::io::Read;
use std::marker::PhantomData;

use super::alphabet::Alphabet;
use super::error::{Place, ReadError, Severity, quoted};
use super::header::{self, Line};
use super::layout::{Layout, not_a_cell};
use super::options::{Key, Options};
use super::{Cell, Kind, MAX_SIDE, SmallGrid, Text, json, rows, small};

/// The most text that may pass without a level being read from it: comments, empty lines,
/// or the rest of a level that is past a limit. It is what ends endless input.
const MAX_IDLE_BYTES: u64 = 16 << 20;

/// How a puzzle's levels are written.
pub struct Format {
    /// The kinds of cell, the empty one first.
    pub(crate) kinds: &'static [Kind],
    pub(crate) keys: &'static [Key],
    /// Whether a line begins a level in a form of the puzzle's own, which is no grid.
    pub(crate) own_form: fn(&str) -> bool,
}

/// A level that can be read from a pack. Not exported, which seals the traits built on it.
pub trait Readable: Sized {
    const FORMAT: Format;

    /// Reads one level, from its first line to its last.
    fn read(body: Body) -> Result<Self, ReadError>;

    /// If the puzzle has one, a quick way to the level that [`read`](Self::read) would make of
    /// a small grid, its start and its goal, with no options set.
    const FROM_SMALL: Option<fn(SmallGrid, [Cell; 2]) -> Self> = None;
}

/// A level's text, after its title and options.
pub struct Body<'a, 'text> {
    pub(crate) options: &'a Options,
    /// The input, for a level in the puzzle's own form.
    pub(crate) text: &'a mut Text<'text>,
    form: Form,
    alphabet: &'a Alphabet,
    memory: usize,
    title: &'a mut Option<String>,
    /// A title on the line right above, which may yet turn out to be a mistyped row.
    words_above: Option<(String, Place)>,
    /// Set once the level's last line has been taken.
    finished: &'a mut bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Rows,
    Json,
    Own,
}

impl<'a> Body<'a, '_> {
    /// Whether [`Format::own_form`] claimed the first line. Its reader must take that line,
    /// and on an error, all that belongs to the level.
    #[inline]
    pub(crate) fn is_own_form(&self) -> bool {
        self.form == Form::Own
    }

    #[inline]
    pub(crate) fn grid(self) -> Result<Layout<'a>, ReadError> {
        let mut remarks = 0;
        let layout = match self.form {
            Form::Json => json::read(self.text, self.alphabet, self.memory)?,
            _ => rows::read(self.text, self.alphabet, self.memory, |remark, place| {
                keep_first(self.title, remark);
                remarks += remark.len() as u64 + 2;
                check_idle(remarks, place)
            })?,
        };
        *self.finished = true;
        if let Some((words, place)) = self.words_above
            && header::resembles_row(&words, layout.planes.width(), self.alphabet)
            && let Some((x, c)) =
                words.chars().enumerate().find(|&(_, c)| self.alphabet.character(c).is_none())
        {
            let fault =
                not_a_cell(&c.to_string(), Place::new(place.line, place.column + x), self.alphabet);
            let remedy = format!("{}; if this line is a title, start it with `;`", fault.remedy());
            return Err(Place::new(fault.line(), fault.column()).error(fault.cause(), remedy));
        }
        Ok(layout)
    }
}

/// One level of a pack, or the reason why it could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<L> {
    /// Its place in the pack, from 1.
    pub number: usize,
    /// Its first comment.
    pub title: Option<String>,
    /// What its `par:` line claims.
    pub par: Option<u64>,
    /// The level.
    pub level: Result<L, ReadError>,
}

/// The levels of a pack, read one at a time. A bad level does not end it.
///
/// ```
/// use kletka::grid::Pack;
/// use kletka::puzzles::golf::Course;
///
/// let text = "; Open pond\n@_o\n\n; Typing slip\n@_!_o\n";
/// let mut pack = Pack::<Course>::new(text.as_bytes()).option("edge", "wall")?;
/// assert!(pack.next().unwrap().level.is_ok());
/// assert_eq!(pack.next().unwrap().level.unwrap_err().line(), 5);
/// # Ok::<(), kletka::grid::ReadError>(())
/// ```
pub struct Pack<'a, L> {
    text: Text<'a>,
    defaults: Options,
    alphabet: Alphabet,
    memory: usize,
    count: usize,
    /// Whether the current line comes right after a level, with no empty line between.
    after_level: bool,
    ended: bool,
    level: PhantomData<fn() -> L>,
}

/// The lines above a level.
#[derive(Default)]
struct Header {
    title: Option<String>,
    options: Options,
    /// The alphabet under the level's own legend.
    alphabet: Option<Box<Alphabet>>,
    words_above: Option<(String, Place)>,
    /// The first line that makes no sense unless a level follows.
    needs_level: Option<(String, Place)>,
    fault: Option<ReadError>,
}

impl<'a, L: Readable> Pack<'a, L> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            text: Text::new(source),
            defaults: Options::default(),
            alphabet: Alphabet::new(L::FORMAT.kinds, &[]),
            memory: usize::MAX,
            count: 0,
            after_level: false,
            ended: false,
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
        if let Some(legend) = self.defaults.legend() {
            self.alphabet = Alphabet::new(L::FORMAT.kinds, legend);
        }
        Ok(self)
    }

    /// Gives up on a level that would take more than this many bytes to hold.
    #[must_use]
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Whether the next level has probably arrived, so that asking for it will not wait on
    /// a pipe.
    pub(crate) fn is_ready(&self) -> bool {
        self.text.is_exhausted() || self.text.at_hand() >= 4096
    }

    /// Whether it is already known that no level follows.
    pub(crate) fn is_finished(&self) -> bool {
        self.ended || self.text.is_exhausted() && self.text.at_hand() == 0
    }

    /// The only level of a text.
    pub(crate) fn single(text: &'a str) -> Result<L, ReadError> {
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
                Some(line) if json::begins(line, alphabet) => break Some(Form::Json),
                Some(_) => {
                    let line = self.text.peek()?.unwrap_or_default();
                    match header::classify(&line, alphabet) {
                        Line::Empty => true,
                        Line::Words(_) | Line::Row if (L::FORMAT.own_form)(&line) => {
                            break Some(Form::Own);
                        }
                        Line::Row => break Some(Form::Rows),
                        kind => {
                            header.take(kind, &line, place.line, &L::FORMAT);
                            false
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
                earlier_title = header.title.take().or(earlier_title);
                header.words_above = None;
            }
        };
        header.title = header.title.take().or(earlier_title);
        Ok(form)
    }

    #[inline(never)]
    fn read_entry(&mut self) -> Option<Entry<L>> {
        let mut header = Header::default();
        let level = self.read_level(&mut header);
        self.ended |=
            level.as_ref().is_none_or(|level| level.as_ref().is_err_and(ReadError::ends_input));
        Some(Entry {
            number: self.count,
            par: header.options.par(),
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
        header.options.fill_from(&self.defaults);
        let mut finished = form == Form::Own;
        let level = L::read(Body {
            options: &header.options,
            text: &mut self.text,
            form,
            alphabet: header.alphabet.as_deref().unwrap_or(&self.alphabet),
            memory: self.memory,
            title: &mut header.title,
            words_above: header.words_above.take(),
            finished: &mut finished,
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
                match header::classify(&line, alphabet) {
                    Line::Empty | Line::Option(..) if !is_fault => return true,
                    Line::Words(words) if !is_fault && header::is_prose(words) => return true,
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

impl Header {
    /// Takes a comment, a title or an option.
    fn take(&mut self, kind: Line, line: &str, number: usize, format: &Format) {
        let place = |part| Place::of(part, line, number);
        self.words_above = None;
        let (first, result) = match kind {
            Line::Comment(remark) => return keep_first(&mut self.title, remark),
            // A label such as `Input:`.
            Line::Option(label, "") if super::options::find_key(format.keys, label).is_none() => {
                keep_first(&mut self.title, label);
                (label, Ok(()))
            }
            Line::Option(key, value) => {
                (key, self.options.set(format.keys, (key, place(key)), (value, place(value))))
            }
            Line::Words(words) => {
                keep_first(&mut self.title, words);
                self.words_above = Some((words.to_owned(), place(words)));
                let slip = header::option_without_colon(words, format.keys).map(|key| {
                    let remedy = format!("write `{key}: …`, or start a title with `;`");
                    place(words).error(format!("`{key}` has no colon after it"), remedy)
                });
                (words, slip.map_or(Ok(()), Err))
            }
            Line::Empty | Line::Row => return,
        };
        self.needs_level.get_or_insert_with(|| (quoted(line.trim()), place(first)));
        if self.fault.is_none() {
            self.fault = result.err();
        }
        if self.alphabet.is_none() {
            self.alphabet =
                self.options.legend().map(|legend| Box::new(Alphabet::new(format.kinds, legend)));
        }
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
        if let Some(build) = L::FROM_SMALL
            && self.defaults.is_empty()
            && let Some((grid, marks)) = small::take(&mut self.text, &self.alphabet)
        {
            return Some(Entry {
                number: self.count,
                title: None,
                par: None,
                level: Ok(build(grid, marks)),
            });
        }
        self.read_entry()
    }
}

fn keep_first(title: &mut Option<String>, remark: &str) {
    if title.is_none() && !remark.is_empty() {
        *title = Some(remark.replace('\u{a0}', " "));
    }
}

/// Refuses input that has gone on for too long with no level in it.
#[inline]
pub(crate) fn check_idle(bytes: u64, place: Place) -> Result<(), ReadError> {
    if bytes <= MAX_IDLE_BYTES {
        return Ok(());
    }
    let cause = "more than 16 MiB of text has passed with no level in it";
    Err(place.error(cause, "check that this is the right file").with(Severity::Input))
}
