//! Reading the levels of an input.

use std::io::Read;

use super::report::{BAD, Failure, Report, STRONG, UNSURE, printable};
use crate::grid::{Levels, Notice, Place, Source};

/// The levels of a text, with the `options` that were given as flags, each within `memory`.
/// What is wrong with the `file` as a whole is printed at once.
pub(super) fn open<P: Source>(
    text: impl Read + Send + 'static,
    file: &str,
    options: &[(&str, String)],
    memory: usize,
) -> Result<P::Levels<'static>, Failure> {
    let levels = P::levels(text, options, memory).map_err(Failure::new)?;
    let mut report = Report::default();
    for Notice { place: Place { line, column }, is_error, message } in levels.notices() {
        let (style, kind) = if *is_error { (BAD, "error") } else { (UNSURE, "warning") };
        report.remark(format_args!(
            "{STRONG}{file}:{line}:{column}:{STRONG:#} {style}{kind}:{style:#} {}",
            printable(message)
        ));
    }
    report.print(false)?;
    Ok(levels)
}
