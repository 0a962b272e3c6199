//! Reading the levels of a `.xsb` or `.sok` file, one at a time.

use std::io::Read;
use std::str::FromStr;

use super::notes::{self, Notes};
use super::rows::{self, Drawing, Kind, Line, MOST_SIDE};
use super::warehouse::{KINDS, Metric, Warehouse};
use kletka_core::grid::{
    Entry, Key, Levels, NO_GOAL, Notice, Place, ReadError, Shape, Source, Text, is_blank, is_fence,
};
use kletka_search::Budget;

/// The most lines between two boards, and the most characters that are kept of each.
const MOST_NOTES: usize = 10_000;
const LONGEST_NOTE: usize = 200;

/// The levels of a file.
pub struct Collection<'a> {
    text: Text<'a>,
    /// For the levels that state none.
    metric: Option<Metric>,
    stray_metric: Option<Place>,
    /// The next board with its heading, once the lines before it have been read.
    ahead: Option<Result<(Notes, Board), ReadError>>,
    count: usize,
    /// The first character that is not UTF-8 is told of once.
    warning: Option<Notice>,
    has_warned: bool,
}

/// A board's cells, and the first of the lines that speak of it.
type Board = (Result<Drawing, ReadError>, usize);

/// A level as it is written, which may be a sketch.
pub(super) struct Written {
    pub(super) entry: Entry<Drawing>,
    pub(super) metric: Metric,
    /// From 0.
    pub(super) first_line: usize,
}

impl<'a> Collection<'a> {
    pub(super) fn new(
        text: impl Read + Send + 'a,
        options: &[(String, String)],
    ) -> Result<Self, ReadError> {
        let mut metric = None;
        for (key, value) in options.iter().filter(|(key, _)| key != NO_GOAL) {
            if key != "metric" {
                return Err(
                    Place::default().error(format!("Sokoban has no {key:?}"), "it has `metric`")
                );
            }
            metric = Some(notes::metric(value, Place::default())?);
        }
        Ok(Self {
            text: Text::new(text),
            metric,
            stray_metric: None,
            ahead: None,
            count: 0,
            warning: None,
            has_warned: false,
        })
    }

    /// Reads up to the end of the next board. The lines before it that are not its heading go to the
    /// level `above`.
    fn advance(&mut self, above: Option<&mut Notes>) -> Result<Option<(Notes, Board)>, ReadError> {
        let (mut gap, mut run) = (Vec::<Line>::new(), Vec::<(Line, Kind)>::new());
        let note = |(number, line): Line| {
            (number, line.trim_matches(is_blank).chars().take(LONGEST_NOTE).collect())
        };
        loop {
            let place = self.text.place();
            let line = self.text.peek()?.map(|line| (place.line, line.into_owned()));
            let kind = line.as_ref().map_or(Kind::Other, |(_, line)| rows::kind(line));
            if line.as_ref().is_some_and(|(_, line)| line.starts_with("::")) {
                self.text.advance();
                continue;
            }
            let is_whole = |line: &str| line.contains('|') && line.contains(['@', '+', 'p', 'P']);
            let begins_another = run.iter().any(|((_, it), _)| is_whole(it))
                && line.as_ref().is_some_and(|(_, it)| is_whole(it));
            if kind == Kind::Other || begins_another {
                let first = run.iter().position(|(_, kind)| *kind != Kind::Rule).unwrap_or(0);
                run.truncate(
                    run.iter()
                        .rposition(|(_, kind)| *kind != Kind::Rule)
                        .map_or(0, |last| last + 1),
                );
                // A line of walls by itself is a ruler.
                let is_board = run.iter().any(|((_, line), kind)| {
                    *kind == Kind::Row && run.len() > first + 1
                        || line.contains('@')
                        || *kind == Kind::Row && line.contains(['|', '$', '+'])
                });
                if is_board {
                    run.drain(..first);
                    break;
                }
                gap.extend(run.drain(..).map(|((number, _), _)| (number, String::new())));
            }
            let Some(line) = line else { break };
            self.text.advance();
            if let Some(warning) =
                Notice::of_garbled(&line.1, place.line).filter(|_| !self.has_warned)
            {
                (self.warning, self.has_warned) = (Some(warning), true);
            }
            match kind {
                _ if gap.len() + run.len() > MOST_NOTES => {
                    return Err(place.error(
                        "no level has ended in 10,000 lines",
                        "check that this is the right file",
                    ));
                }

                Kind::Other if is_fence(line.1.trim()) => gap.push((line.0, String::new())),
                Kind::Other => gap.push(note(line)),
                // Enough is kept to show that a level is too large.
                _ if run.len() > MOST_SIDE + 1 => {}
                _ if !run.is_empty() && line.1.len() > 8 * MOST_SIDE => {
                    run.push(((line.0, "#".repeat(MOST_SIDE + 1)), kind))
                }
                _ => run.push((line, kind)),
            }
        }
        let rows = Vec::from_iter(run.into_iter().map(|(line, _)| line));
        if rows.is_empty() && above.is_none() {
            return Err(no_level(&gap));
        }
        let start =
            if rows.is_empty() { gap.len() } else { notes::heading_start(&gap, above.as_deref()) };
        let ((footer, heading), is_first) = (gap.split_at(start), above.is_none());
        if is_first {
            self.stray_metric = notes::stray_metric(footer, heading);
        }
        above.into_iter().for_each(|above| above.read_footer(footer));
        let Some(&(top, _)) = heading.first().or(rows.first()) else { return Ok(None) };
        Ok(Some((Notes::of_heading(heading, is_first), (Drawing::new(&rows), top - 1))))
    }

    pub(super) fn next_written(&mut self) -> Option<Written> {
        if self.count == 0 {
            self.ahead = self.advance(None).transpose();
        }
        let ahead = self.ahead.take()?;
        self.count += 1;
        let (mut notes, (drawing, first_line)) = match ahead {
            Ok((mut notes, board)) => {
                self.ahead = self.advance(Some(&mut notes)).transpose();
                (notes, board)
            }
            Err(error) => (Notes::default(), (Err(error), 0)),
        };
        let metric = notes.metric.or(self.metric);
        let doubt = self.stray_metric.filter(|_| metric.is_none()).map(|place| {
            let cause = format!("this metric stands apart, and does not set level {}", self.count);
            place.error(cause, "give --metric to set it for all, or move it right above its level")
        });
        let drawing = notes.fault.take().or(doubt).map_or(drawing, Err);
        let entry = Entry::new(self.count, notes.title, notes.par, drawing);
        Some(Written { entry, metric: metric.unwrap_or(Metric::Moves), first_line })
    }
}

fn no_level(lines: &[Line]) -> ReadError {
    let place = Place::new(1, 1);
    match lines.iter().any(|(_, line)| line.contains("<SokobanLevels")) {
        true => {
            place.error("this is a collection in XML, as in a .slc file", "save it as .sok or .xsb")
        }
        false => place.error("there is no level here", "draw one with `#`, `$`, `.` and `@`"),
    }
}

impl Written {
    pub(super) fn level(self) -> Entry<Warehouse> {
        let Entry { number, title, par, level, .. } = self.entry;
        Entry::new(number, title, par, level.and_then(|drawing| drawing.level(self.metric)))
    }
}

impl Iterator for Collection<'_> {
    type Item = Entry<Warehouse>;

    fn next(&mut self) -> Option<Entry<Warehouse>> {
        self.next_written().map(Written::level)
    }
}

impl Levels<Warehouse> for Collection<'_> {
    fn is_ready(&self) -> bool {
        false
    }

    fn is_finished(&self) -> bool {
        self.count > 0 && self.ahead.is_none()
    }

    fn take_warnings(&mut self) -> Vec<Notice> {
        Vec::from_iter(self.warning.take())
    }
}

impl Source for Warehouse {
    const KEYS: &'static [Key] = &[Key {
        name: "metric",
        shape: Shape::Choice(&["moves", "pushes"]),
        help: "What the cost counts [default: moves]",
    }];

    const CELLS: &'static [kletka_core::grid::Kind] = KINDS;
    type Levels<'a> = Collection<'a>;

    fn levels<'a>(
        text: impl Read + Send + 'a,
        options: &[(String, String)],
        _budget: &Budget,
    ) -> Result<Collection<'a>, ReadError> {
        Collection::new(text, options)
    }
}

impl FromStr for Warehouse {
    type Err = ReadError;

    /// Reads a text that holds exactly one level.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut levels = Collection::new(text.as_bytes(), &[])?;
        let level = levels.next().expect("even an empty file has an entry").level?;
        match levels.next_written() {
            Some(second) => {
                Err(Place::new(second.first_line + 1, 1)
                    .error("this is a second level", "give one"))
            }
            None => Ok(level),
        }
    }
}
