//! Input as lines, through a buffer of bounded size.

use std::io::{self, Read};

use super::Notice;
use super::error::{Place, ReadError, Severity};

/// The longest line that is read whole. A row of the widest grid fits, in any alphabet.
pub(super) const MAX_LINE: usize = 1 << 20;

/// Readable bytes that follow the buffered text, so that vector loads may overshoot.
pub(super) const SLACK: usize = 64;

/// Small enough to stay in the cache between the read and the parse.
const CHUNK: usize = 1 << 16;

/// Enough of a file to tell its format by.
const HEAD: usize = 1 << 15;

/// Enough for the few lines under a grid.
const AHEAD: usize = 512;

/// The part of a line, or the small levels, that a chunk may end in without the buffer growing.
const USUALLY_LEFT: usize = 1 << 12;

const ALIGNMENT: usize = 64;

/// Bytes as UTF-8 with no byte-order mark. After such a mark, they may be UTF-16.
pub fn decoded(bytes: impl Read) -> impl Read {
    decoder(bytes, false)
}

/// Unless it `keeps_faults`, bad bytes after the mark of UTF-8 are replaced.
#[cfg(not(target_os = "unknown"))]
fn decoder(bytes: impl Read, keeps_faults: bool) -> impl Read {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(keeps_faults).strip_bom(true).build(bytes)
}

/// In a browser all text comes decoded, and the decoder's tables would be a tenth of the download.
#[cfg(target_os = "unknown")]
fn decoder(bytes: impl Read, _keeps_faults: bool) -> impl Read {
    use io::BufRead;
    let (mut text, mark) = (io::BufReader::new(bytes), "\u{feff}".as_bytes());
    if text.fill_buf().is_ok_and(|head| head.starts_with(mark)) {
        text.consume(mark.len());
    }
    text
}

/// Whether a character changes the order in which the rest of its line is shown.
pub fn reorders(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || reorders(c);
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if steers(c) {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

/// Whether `c` is white space, or as good as: a stray byte-order mark, or DOS's end of file.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}')
}

/// Whether a line opens or closes a block of Markdown, with at most the name of a language.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_matches(is_blank);
    let Some(mark) = ["```", "~~~"].into_iter().find(|mark| line.starts_with(mark)) else {
        return false;
    };
    let language = line.trim_start_matches(&mark[..1]).trim_start();
    let is_name = language.chars().all(|c| c.is_ascii_alphanumeric() || "+#-".contains(c));
    is_name && language.chars().next().is_none_or(|first| first.is_ascii_alphabetic())
}

/// UTF-8 text with a current line. Lines end with LF, CRLF or CR.
pub struct Text<'a> {
    source: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`.
    start: usize,
    end: usize,
    exhausted: bool,
    /// The number of the current line, and how much of it has been taken byte by byte.
    place: Place,
    /// The current line's length, without and with its ending, once it has been found.
    line: Option<(usize, usize)>,
    /// Bytes that the source has given.
    received: u64,
    /// The first [`HEAD`] of them.
    head: Vec<u8>,
    /// Whether the last read was a large one, as from a file and not from an idle pipe.
    is_flowing: bool,
    /// Where the first character that could not be decoded is.
    pub(super) garbled: Option<Notice>,
}

impl<'a> Text<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: Box::new(decoder(source, true)),
            buffer: vec![0; SLACK],
            start: 0,
            end: 0,
            exhausted: false,
            place: Place::new(1, 1),
            line: None,
            received: 0,
            head: Vec::new(),
            is_flowing: false,
            garbled: None,
        }
    }

    /// Where the unread text begins.
    pub fn place(&self) -> Place {
        self.place
    }

    /// How many bytes have been taken.
    pub fn offset(&self) -> u64 {
        self.received - self.at_hand() as u64
    }

    /// How much can be taken without waiting for the source.
    pub(super) fn at_hand(&self) -> usize {
        self.end - self.start
    }

    /// Whether the source has given all that it has.
    pub(super) fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The unread text that is buffered, followed by [`SLACK`] bytes that mean nothing.
    #[inline(always)]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end + SLACK]
    }

    /// Takes whole lines that were read from [`buffered`](Self::buffered).
    #[inline(always)]
    pub(super) fn skip(&mut self, lines: usize, bytes: usize) {
        if lines > 0 {
            self.start += bytes;
            self.place = Place::new(self.place.line + lines, 1);
            self.line = None;
        }
    }

    /// The current line, or its first [`MAX_LINE`] bytes and more if it is longer.
    #[inline]
    pub(super) fn peek_start(&mut self) -> Result<Option<&[u8]>, ReadError> {
        if self.line.is_none() {
            self.line = match self.buffer[self.start..self.end] {
                [b'\n', ..] => Some((0, 1)),
                _ => self.find_line()?,
            };
        }
        Ok(self.line.map(|(length, _)| &self.buffer[self.start..][..length]))
    }

    /// The current line, or `None` at the end of the input.
    pub fn peek(&mut self) -> Result<Option<std::borrow::Cow<'_, str>>, ReadError> {
        let place = self.place;
        let Some(length) = self.peek_start()?.map(<[u8]>::len) else { return Ok(None) };
        if length > MAX_LINE {
            let remedy =
                "a grid has at most 32,768 cells a side; check that this is the right file";
            return Err(place
                .error("this line is longer than 1 MiB", remedy)
                .with(Severity::Input));
        }
        let line = String::from_utf8_lossy(&self.buffer[self.start..][..length]);
        if self.garbled.is_none() {
            self.garbled = Notice::of_garbled(&line, place.line);
        }
        Ok(Some(line))
    }

    /// The next few lines, as far as they can be had without waiting on a pipe.
    pub(super) fn ahead(&mut self) -> &[u8] {
        if self.is_flowing {
            self.wait_for_more();
        }
        &self.buffer[self.start..][..self.at_hand().min(AHEAD)]
    }

    /// Reads on, if that can add to [`ahead`](Self::ahead). A failure comes back at the next read.
    pub(super) fn wait_for_more(&mut self) -> bool {
        self.at_hand() < AHEAD && !self.exhausted && self.refill().is_ok()
    }

    /// Whether the text ends within [`ahead`](Self::ahead).
    pub(super) fn is_all_ahead(&self) -> bool {
        self.exhausted && self.at_hand() <= AHEAD
    }

    /// The start of the text, as far as it has been read.
    pub(super) fn head(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.head)
    }

    /// Takes the line that was last peeked at.
    #[inline]
    pub fn advance(&mut self) {
        if let Some((_, with_ending)) = self.line {
            self.skip(1, with_ending);
        }
    }

    fn find_line(&mut self) -> Result<Option<(usize, usize)>, ReadError> {
        let mut searched = 0;
        loop {
            let unread = &self.buffer[self.start..self.end];
            let ending = memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|at| at + searched);
            match ending.map(|at| (at, &unread[at..])) {
                Some((at, [b'\r', b'\n', ..])) => return Ok(Some((at, at + 2))),
                // The LF of a CRLF may be in the next chunk.
                Some((at, [b'\r'])) if !self.exhausted => searched = at,
                Some((at, _)) => return Ok(Some((at, at + 1))),
                None if unread.is_empty() && self.exhausted => return Ok(None),
                None if self.exhausted || unread.len() > MAX_LINE => {
                    return Ok(Some((unread.len(), unread.len())));
                }
                None => searched = unread.len(),
            }
            self.refill().map_err(|error| {
                let cause = format!("cannot read the input: {error}");
                self.place.error(cause, "check the file").with(Severity::Input)
            })?;
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        // What is left is moved to end at an aligned address, because the kernel's copy into a
        // misaligned buffer can be several times slower.
        let left = self.end - self.start;
        if self.buffer.len() < left + ALIGNMENT + CHUNK + SLACK {
            self.buffer.resize(2 * left.max(USUALLY_LEFT) + ALIGNMENT + CHUNK + SLACK, 0);
        }
        let start = (self.buffer.as_ptr().addr() + left).wrapping_neg() % ALIGNMENT;
        self.buffer.copy_within(self.start..self.end, start);
        (self.start, self.end) = (start, start + left);
        let room = self.end + CHUNK;
        let count = self.source.read(&mut self.buffer[self.end..room])?;
        self.head.extend_from_slice(&self.buffer[self.end..][..count.min(HEAD - self.head.len())]);
        self.end += count;
        self.received += count as u64;
        (self.exhausted, self.is_flowing) = (count == 0, count > CHUNK / 2);
        Ok(())
    }

    /// Takes the start of the line that was last peeked at.
    pub(super) fn skip_within_line(&mut self, bytes: usize) {
        self.place.column +=
            String::from_utf8_lossy(&self.buffer[self.start..][..bytes]).chars().count();
        self.start += bytes;
        self.line = None;
    }

    /// Takes one byte, for forms in which lines mean nothing. A no-break space gives a space.
    pub(super) fn next_byte(&mut self) -> io::Result<Option<u8>> {
        while !self.exhausted && matches!(self.buffer[self.start..self.end], [] | [b'\r' | 0xC2]) {
            self.refill()?;
        }
        let (byte, ends_line) = match self.buffer[self.start..self.end] {
            [] => return Ok(None),
            [0xC2, 0xA0, ..] => {
                self.start += 1;
                (b' ', false)
            }
            [b'\r', b'\n', ..] => (b'\r', false),
            [byte, ..] => (byte, matches!(byte, b'\n' | b'\r')),
        };
        self.start += 1;
        self.line = None;
        if ends_line {
            self.place = Place::new(self.place.line + 1, 1);
        } else {
            let continues_a_character = byte & 0xC0 == 0x80;
            self.place.column += usize::from(!continues_a_character);
        }
        Ok(Some(byte))
    }
}
