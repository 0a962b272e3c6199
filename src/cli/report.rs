//! Text on its way to standard output and standard error, and the exit code that goes with it.

use std::fmt::{self, Write as _};
use std::io::{self, Write as _};

use anstyle::{AnsiColor, Style};
use kletka_service::Grade;
use serde::Serialize;

use super::allocator;
pub(crate) use kletka_core::grid::printable;
use kletka_core::grid::{Notice, Place, ReadError};

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const UNSURE: Style = AnsiColor::Yellow.on_default().bold();

/// The exit code for a limit that came first.
pub(super) const STOPPED: u8 = 3;

pub(crate) fn exit_code(grade: Grade) -> u8 {
    match grade {
        Grade::Answered => 0,
        Grade::Fault => 1,
        Grade::BadInput => 2,
        Grade::Stopped => STOPPED,
    }
}

/// What ends a command early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Message(String),
    /// The reader of our output has all that it wants.
    #[error("the output was closed")]
    ClosedPipe,
}

impl From<kletka_service::Error> for Failure {
    fn from(error: kletka_service::Error) -> Self {
        Self::new(error)
    }
}

impl Failure {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::Message(message.to_string())
    }

    pub(crate) fn announce(self) -> Grade {
        let Self::Message(message) = self else { return Grade::Answered };
        let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
        Grade::BadInput
    }
}

/// Output that is put together first and printed later, in its turn.
#[derive(Debug, Default)]
pub(crate) struct Report {
    out: Vec<u8>,
    /// Messages for standard error, each with the length of `out` when it arose.
    remarks: Vec<(usize, String)>,
    exit: Grade,
}

impl fmt::Write for Report {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

impl Report {
    pub(crate) fn of(text: String) -> Self {
        Self { out: text.into_bytes(), ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.out.len()
    }

    /// Adds a line of output.
    pub(crate) fn line(&mut self, line: fmt::Arguments) {
        let _ = self.write_fmt(line);
        self.out.push(b'\n');
    }

    /// Adds a line of JSON.
    pub(crate) fn json(&mut self, value: &impl Serialize) {
        serde_json::to_writer(&mut self.out, value).expect("our values have string keys");
        self.out.push(b'\n');
    }

    /// Where to add whole lines for standard output, for a batch of levels at once.
    pub(crate) fn lines_in_bulk(&mut self) -> &mut Vec<u8> {
        allocator::keep_heap_for_batches();
        &mut self.out
    }

    /// Adds a line for standard error.
    pub(crate) fn remark(&mut self, line: fmt::Arguments) {
        self.remarks.push((self.out.len(), format!("{line}\n")));
    }

    /// Adds an error or a warning about a file, or about a flag if its place is in no line.
    pub(crate) fn notice(&mut self, file: &str, Notice { place, is_error, message }: &Notice) {
        let (style, kind) = if *is_error { (BAD, "error") } else { (UNSURE, "warning") };
        let place = match place {
            Place { line: 0, .. } => String::new(),
            Place { line, column } => format!("{STRONG}{file}:{line}:{column}:{STRONG:#} "),
        };
        self.remark(format_args!("{place}{style}{kind}:{style:#} {}", printable(message)));
    }

    /// Adds an error in a file, in the form that editors can jump to.
    pub(crate) fn read_error(&mut self, file: &str, error: &ReadError) {
        self.exit_with(Grade::BadInput);
        if error.is_among_notices() {
            return;
        }
        let (line, column) = (error.line(), error.column());
        self.remark(format_args!(
            "{STRONG}{file}:{line}:{column}:{STRONG:#} {BAD}error:{BAD:#} {}\n  {STRONG}help:{STRONG:#} {}",
            error.cause(),
            error.remedy(),
        ));
    }

    pub(crate) fn exit_with(&mut self, exit: Grade) {
        self.exit = self.exit.max(exit);
    }

    /// As [`print`](Self::print), but a reader that stops early cannot turn a fault into a pass.
    pub(crate) fn print_if_read(self, styled: bool) -> Result<Grade, Failure> {
        let exit = self.exit;
        match self.print(styled) {
            Err(Failure::ClosedPipe) => Ok(exit),
            printed => printed,
        }
    }

    /// Prints it all. If the output is `styled`, its colours go only where they are wanted.
    pub(crate) fn print(self, styled: bool) -> Result<Grade, Failure> {
        let print = |bytes: &[u8]| match styled {
            true => anstream::stdout().write_all(bytes),
            false => io::stdout().write_all(bytes),
        };
        let print_all = || {
            let mut printed = 0;
            for (place, remark) in &self.remarks {
                print(&self.out[printed..*place])?;
                printed = *place;
                let _ = anstream::stderr().write_all(remark.as_bytes());
            }
            print(&self.out[printed..])?;
            io::stdout().flush()
        };
        match print_all() {
            Ok(()) => Ok(self.exit),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::ClosedPipe),
            Err(error) => Err(Failure::new(format!("cannot write the output: {error}"))),
        }
    }
}
