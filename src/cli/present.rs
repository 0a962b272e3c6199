//! The parts of a level's report that every verb shares.

use kletka_core::design::{Evidence, Route};
use kletka_core::scene::{Scene, terminal};
use kletka_search::Limit;
use kletka_service::{Finding, Grade, Level, Obstacle, Reply, limit_name};
use serde::Serialize;

use super::args::Format;
use super::report::{BAD, Report, STRONG, UNSURE, printable};

/// The columns and lines that a picture may take.
#[derive(Clone, Copy)]
pub(super) struct Space(pub(super) usize, usize);

impl Space {
    pub(super) fn of_terminal() -> Self {
        // A picture may be somewhat taller than the window, which scrolls, but never wider.
        const LINES: usize = 66;
        let window = terminal_size::terminal_size_of(std::io::stdout());
        window.map_or(Self(132, LINES), |(columns, lines)| {
            Self(columns.0.into(), LINES.max(lines.0.into()))
        })
    }

    /// The columns and rows of the largest board that fits.
    pub(super) fn board(self) -> (usize, usize) {
        terminal::largest_board(self.0, self.1)
    }

    pub(super) fn fits(self, (width, height): (usize, usize)) -> bool {
        width <= self.board().0 && height <= self.board().1
    }

    /// Draws a level with a route on it as far as that is legal, or says that it does not fit.
    /// The route's end is marked if it is `faulty`.
    pub(super) fn draw(
        self,
        level: &dyn Level,
        route: &Route,
        evidence: Option<&Evidence>,
        faulty: bool,
        report: &mut Report,
    ) {
        self.draw_scene(level, || Some(level.picture(route, evidence, faulty)), report);
    }

    /// Draws a scene of a level, which is only made if it fits.
    pub(super) fn draw_scene(
        self,
        level: &dyn Level,
        scene: impl FnOnce() -> Option<Scene>,
        report: &mut Report,
    ) {
        match self.fits(level.size()).then(scene).flatten() {
            Some(scene) => {
                report.line(format_args!("{}", terminal::draw(&scene).trim_end_matches('\n')))
            }
            None => report.line(format_args!("It is too large to draw here.")),
        }
    }
}

/// Writes a reply as JSON, or says why it has no finding. If there is one, and it is wanted in
/// another format, that is left to the caller.
#[inline]
pub(super) fn write_unless_worded<'a, F: Finding + Serialize>(
    reply: &'a Reply<F>,
    format: Format,
    file: &str,
    report: &mut Report,
) -> Option<&'a F> {
    report.exit_with(reply.grade());
    warn(reply, report);
    match &reply.outcome {
        Ok(_) if format == Format::Json => report.json(reply),
        Ok(finding) => return Some(finding),
        Err(obstacle) => write_obstacle(reply, obstacle, format, file, report),
    }
    None
}

/// Says on standard error why a player may not get what a reply says.
#[inline]
pub(super) fn warn<F: Finding>(reply: &Reply<F>, report: &mut Report) {
    if let Some(warning) = reply.outcome.as_ref().ok().and_then(F::warning) {
        report.remark(format_args!("{UNSURE}warning:{UNSURE:#} level {}: {warning}", reply.level));
    }
}

/// A limit as it is named after `Stopped by`.
pub(super) fn in_words(limit: Limit) -> String {
    match limit {
        Limit::Cancelled => "Ctrl-C".to_owned(),
        Limit::Endless => "a move that the rules never finish".to_owned(),
        _ => format!("--{}", limit_name(limit)),
    }
}

/// What it means that a limit came before any search.
pub(super) fn before_search(limit: Limit) -> &'static str {
    match limit {
        Limit::Memory => "the level or its rules do not fit",
        _ => "the level could not be started in time",
    }
}

pub(super) fn write_heading<F>(reply: &Reply<F>, report: &mut Report) {
    let gap = if reply.level > 1 { "\n" } else { "" };
    let title =
        reply.title.as_ref().map(|title| format!(": {}", printable(title))).unwrap_or_default();
    report.line(format_args!("{gap}{STRONG}Level {}{title}{STRONG:#}", reply.level));
}

/// Writes what stands in the output for a level with no finding, and explains it.
pub(super) fn write_obstacle<F>(
    reply: &Reply<F>,
    obstacle: &Obstacle,
    format: Format,
    file: &str,
    report: &mut Report,
) {
    report.exit_with(obstacle.grade());
    match format {
        Format::Answer if obstacle.stopped_by().is_some() => report.line(format_args!("?")),
        Format::Answer => report.line(format_args!("{}", obstacle.status())),
        Format::Json => report.json(&reply.headed(obstacle.status(), obstacle)),
        Format::Human => {
            write_heading(reply, report);
            match obstacle {
                _ if let Some(by) = obstacle.stopped_by() => report.line(format_args!(
                    "{UNSURE}Stopped{UNSURE:#} by {}: {}.",
                    in_words(by),
                    before_search(by)
                )),
                Obstacle::Unsupported(_) => report.line(format_args!("{BAD}Unsupported.{BAD:#}")),
                _ => report.line(format_args!("{BAD}Invalid.{BAD:#}")),
            }
        }
    }
    explain(reply.level, obstacle, file, report);
}

/// Says on standard error what is wrong with the input of a level.
pub(super) fn explain(level: usize, obstacle: &Obstacle, file: &str, report: &mut Report) {
    match obstacle {
        Obstacle::Unread(error) if error.stopped_by().is_some() => return,
        Obstacle::Stopped(_) => return,
        Obstacle::Unread(error) => report.read_error(file, error),
        Obstacle::BadMoves(error) => report.remark(format_args!("{BAD}error:{BAD:#} {error}")),
        Obstacle::Unsupported(why) => {
            report.remark(format_args!("{BAD}error:{BAD:#} level {level}: {}", printable(why)));
        }
    }
    report.exit_with(Grade::BadInput);
}
