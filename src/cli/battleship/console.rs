//! A conversation in lines, the same on a terminal and over a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};

use crate::cli::report::{Failure, Report, UNSURE, printable};

/// More than any fleet takes to write. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;

pub(super) fn say(text: impl Display) -> Result<(), Failure> {
    Report::of(format!("{text}\n")).print(true).map(drop)
}

/// Says what is wrong with the last line, before asking again.
pub(super) fn object(why: impl Display) -> Result<(), Failure> {
    say(format_args!("{UNSURE}Try again:{UNSURE:#} {}", printable(&why.to_string())))
}

/// The next line, trimmed; `None` once the input ends or says `quit`.
pub(super) fn ask(prompt: &str) -> Result<Option<String>, Failure> {
    // Only a terminal's echo ends the prompt's line, and a program on a pipe waits for whole ones.
    let echoed = io::stdin().is_terminal() && io::stdout().is_terminal();
    Report::of(format!("{prompt}{}", if echoed { ' ' } else { '\n' })).print(true)?;

    let Some(line) = next_line()? else {
        if echoed {
            say("")?;
        }
        return Ok(None);
    };
    let quits = ["quit", "q", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word));
    Ok((!quits).then_some(line))
}

/// The next line of standard input, trimmed.
pub(super) fn next_line() -> Result<Option<String>, Failure> {
    read_line(&mut io::stdin().lock())
        .map_err(|error| Failure::new(format!("cannot read <stdin>: {error}")))
}

/// The next line, trimmed; `None` at the end.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if line.is_empty() {
        return Ok(None);
    }
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&line);
    Ok(Some(line.trim_start_matches('\u{feff}').trim().to_owned()))
}
