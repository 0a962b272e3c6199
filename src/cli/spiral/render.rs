//! `kletka spiral render`: a picture of the order.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use kletka_service::Grade;
use kletka_service::spiral::{RenderRequest, Subject, render};

use super::SourceArgs;
use super::shape::ShapeArgs;
use crate::cli::args::Format;
use crate::cli::picture_file::{PictureArgs, PictureFile};
use crate::cli::report::Failure;

#[derive(Args, Debug)]
pub(super) struct RenderArgs {
    /// A matrix, as for `read`; standard input if this and --rows are missing
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["rows", "cols"])]
    file: Option<PathBuf>,

    /// The height of a matrix of 1, 2, 3...
    #[arg(long, value_name = "R", requires = "cols")]
    rows: Option<usize>,

    /// Its width
    #[arg(long, value_name = "C", requires = "rows")]
    cols: Option<usize>,

    #[command(flatten)]
    destination: PictureArgs,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    shape: ShapeArgs,
}

pub(super) fn run(args: RenderArgs, format: Format) -> Result<Grade, Failure> {
    let file = args.file.as_deref();
    let destination = PictureFile::new(&args.destination, args.rows.is_none().then_some(file))?;
    let matrix = match args.rows.zip(args.cols) {
        Some((rows, cols)) => Subject::Counting(rows, cols),
        None => Subject::Given(args.source.load(file)?),
    };
    let request = RenderRequest { matrix, title: args.destination.title, shape: args.shape.into() };
    let memory = args.source.memory.max_memory;
    destination.show(vec![render(request)?], format, memory)
}
