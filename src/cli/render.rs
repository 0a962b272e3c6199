//! `render`.

use std::path::Path;

use clap::Args;
use kletka_core::design::View;
use kletka_service::{Grade, Render, Reply, Steps};

use super::args::PackArgs;
use super::input::Input;
use super::pack;
use super::picture_file::{PictureArgs, PictureFile};
use super::present::{before_search, explain, in_words};
use super::puzzle::{Invocation, parsed};
use super::report::{Failure, Report, UNSURE};

#[derive(Args, Debug)]
pub(super) struct RenderArgs {
    #[command(flatten)]
    destination: PictureArgs,

    /// Draw the level without its solution
    #[arg(long, group = "view")]
    bare: bool,

    /// Draw these moves in place of a solution
    #[arg(long, short, group = "view")]
    moves: Option<String>,

    /// Draw distances to the goal, dead ends and the first trap
    #[arg(long, group = "view")]
    analysis: bool,
    /// Draw a panel for each event; a .gif always shows them in turn
    #[arg(long, conflicts_with = "bare")]
    steps: bool,
    /// Draw the steps into the first trap in place of a solution's
    #[arg(long, group = "view")]
    trap: bool,
}

impl RenderArgs {
    fn view(&self) -> View<'_> {
        match &self.moves {
            Some(moves) => View::Attempt(moves),
            None if self.bare => View::Bare,
            None if self.analysis || self.trap => View::Analysis,
            None => View::Solution,
        }
    }
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let (args, own): (PackArgs, RenderArgs) = (parsed(call.matches)?, parsed(call.matches)?);
    let destination = PictureFile::new(&own.destination, [args.file.as_deref()])?;
    let (input, limits) = (Input::open(args.file.as_deref())?, args.limits.for_service());
    let stem =
        args.file.as_deref().filter(|&file| !Input::is_stdin(Some(file))).and_then(Path::file_stem);
    let pack_name =
        stem.map_or(call.puzzle.info.name.into(), |stem| stem.to_string_lossy()).into_owned();
    let steps = if destination.is_animated() {
        Some(Steps::Frames)
    } else {
        (own.steps || own.trap).then_some(Steps::Panels)
    };
    let request =
        Render { view: own.view(), title: own.destination.title.clone(), pack_name, steps };
    let (file, mut report) = (input.name.clone(), Report::default());
    let rendered = pack::open(call, input, args.level, &limits)?.render(request, &limits)?;
    for Reply { level, outcome, .. } in rendered.levels {
        let cause = match outcome {
            Ok(None) => continue,
            Ok(Some(limit)) => in_words(limit),
            Err(obstacle) if let Some(by) = obstacle.stopped_by() => {
                format!("{}: {}", in_words(by), before_search(by))
            }
            Err(obstacle) => {
                explain(level, &obstacle, &file, &mut report);
                continue;
            }
        };
        report.remark(format_args!("Level {level}: {UNSURE}stopped{UNSURE:#} by {cause}."));
        report.exit_with(Grade::Stopped);
    }
    let grade = report.print(false)?;
    if rendered.pictures.is_empty() {
        return Ok(grade);
    }
    Ok(grade.max(destination.show(rendered.pictures, args.format, limits.memory)?))
}
