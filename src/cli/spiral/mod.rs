//! `kletka spiral`: its verbs and their flags.

mod list;
mod render;
mod shape;
mod walk;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, ValueHint};
use kletka_service::Grade;
use kletka_service::spiral::{self, AtRequest, FillRequest, IndexRequest, Place, ReadRequest};
use kletka_service::spiral::{Separator, Source};

use super::allocator::PROGRAM;
use super::args::Format;
use super::choices::{format_flag, one_of, with_verbs};
use super::input::Input;
use super::report::{Failure, Report};
use kletka_service::values::parse_bytes;
use shape::{ShapeArgs, SizeArgs};

const GUIDE: &str = "\
Rows, columns and places in the order all count from 0. A side has at most
4294967296 cells.

Examples:
  echo '[[1,2,3],[4,5,6],[7,8,9]]' | kletka spiral read
  kletka spiral read levels/spiral/matrix.csv --corner bottom-right --counterclockwise
  kletka spiral fill --rows 3 --cols 4
  kletka spiral fill --rows 2 --cols 3 --values a,b,c,d --pad .
  kletka spiral at --rows 1000000 --cols 1000000 123456789012
  kletka spiral index --rows 3 --cols 4 1 2
  kletka spiral cells --rows 5 --cols 6 --start 1,4
  kletka spiral render --rows 5 --cols 7 -o -
  kletka spiral walk levels/spiral/rooms.txt";

#[derive(Debug, Subcommand)]
enum Verb {
    /// List a matrix in spiral order
    Read {
        /// JSON, `matrix = ...`, CSV or columns of text; standard input if missing or `-`
        #[arg(value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
        #[command(flatten)]
        source: SourceArgs,
        #[command(flatten)]
        shape: ShapeArgs,
    },
    /// Lay 1, 2, 3... or given values out in a spiral
    Fill(Fill),
    /// Print the row and column of a place in the order
    At {
        #[command(flatten)]
        size: SizeArgs,
        /// The place in the order, from 0
        k: u64,
    },
    /// Print the place of a cell in the order
    Index {
        #[command(flatten)]
        size: SizeArgs,
        /// The cell's row, from 0
        row: u64,
        /// The cell's column, from 0
        col: u64,
    },
    /// List the row and column of every cell in order
    Cells {
        #[command(flatten)]
        size: SizeArgs,
    },
    /// Walk a room with obstacles, and report the route and the tiles missed
    Walk(walk::WalkArgs),
    /// Draw the order as SVG or PNG
    Render(render::RenderArgs),
}

#[derive(Args, Debug)]
struct Fill {
    /// A file of values, or `-` for standard input [default: 1, 2, 3...]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The values themselves, such as 3,0,2 or '[3,0,2]'
    #[arg(long, value_name = "LIST", conflicts_with = "file", allow_hyphen_values = true)]
    values: Option<String>,

    /// What fills the cells after the last value
    #[arg(long, value_name = "TEXT", default_value = "-1", allow_hyphen_values = true)]
    pad: String,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    size: SizeArgs,
}

#[derive(Args, Debug)]
struct SourceArgs {
    /// What parts the cells of a row [default: whichever one fits]
    #[arg(long, value_parser = separators(), ignore_case = true)]
    separator: Option<Separator>,

    #[command(flatten)]
    memory: Memory,
}

#[derive(Args, Debug)]
struct Memory {
    /// The memory to stay under; an input may take up to a sixteenth of it
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_bytes)]
    max_memory: usize,
}

fn separators() -> impl TypedValueParser<Value = Separator> {
    let marks = [("tab", "\t"), ("semicolon", ";"), ("comma", ","), ("space", " ")];
    one_of(marks.map(|(name, mark)| PossibleValue::new(name).alias(mark)))
}

impl Memory {
    /// A cell of one character takes several times that, once it is quoted and indexed.
    fn for_input(&self) -> usize {
        (self.max_memory - PROGRAM.min(self.max_memory / 2)) / 16
    }
}

impl SourceArgs {
    fn load(&self, file: Option<&Path>) -> Result<Source, Failure> {
        let input = Input::open(file)?;
        Ok(self.named(input.name.clone(), input.read_text(self.memory.for_input())?))
    }

    fn named(&self, name: String, text: String) -> Source {
        Source { name: Some(name), text, separator: self.separator }
    }
}

pub(super) const ABOUT: &str = "Read and fill matrices in spiral order, and walk rooms";

pub(super) fn command() -> Command {
    with_verbs::<Verb>("spiral", GUIDE).arg(format_flag())
}

pub(super) fn run(matches: &ArgMatches) -> Result<Grade, Failure> {
    let format = *matches.get_one::<Format>("format").expect("it has a default");
    match Verb::from_arg_matches(matches).map_err(Failure::new)? {
        Verb::Read { file, source, shape } => {
            let matrix = source.load(file.as_deref())?;
            list::print_read(&spiral::read(ReadRequest { matrix, shape: shape.into() })?, format)
        }
        Verb::Fill(Fill { file, values, pad, source, size }) => {
            let values = values.map(|text| Ok(source.named("--values".to_owned(), text)));
            let values = values.or_else(|| Some(source.load(Some(&file?)))).transpose()?;
            let request = FillRequest { size: size.into(), values, pad: Some(pad) };
            list::print_filled(&spiral::fill(request)?, format)
        }
        Verb::At { size, k } => {
            let place = spiral::at(AtRequest { size: size.into(), k })?;
            print_place(&place, &format!("{} {}", place.row, place.col), format)
        }
        Verb::Index { size, row, col } => {
            let place = spiral::index(IndexRequest { size: size.into(), row, col })?;
            print_place(&place, &place.index.to_string(), format)
        }
        Verb::Cells { size } => list::print_cells(&spiral::cells(size.into())?, format),
        Verb::Walk(args) => walk::run(&args, format),
        Verb::Render(args) => render::run(args, format),
    }
}

fn print_place(place: &Place, answer: &str, format: Format) -> Result<Grade, Failure> {
    let mut report = Report::default();
    match format {
        Format::Json => report.json(place),
        _ => report.line(format_args!("{answer}")),
    }
    report.print(false)
}
