//! `generate`.

pub(super) mod region;

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Arg, Args, Command, ValueHint, value_parser};
use kletka_core::design::{Difficulty, Order, Shortfall, counted};
use kletka_core::grid::names_in;
use kletka_service::values::{parse_difficulties, parse_pars, parse_size};
use kletka_service::{Generate, GenerateError, Grade, NewLevels, Registered, Start, limit_name};
use serde_json::{Value, json};

use super::args::{Format, Limits};
use super::input::Input;
use super::progress::Display;
use super::puzzle::{Invocation, level_flags, parsed, with};
use super::report::{BAD, Failure, Report, UNSURE};
use crate::output::Output;

#[derive(Args, Debug)]
struct SketchArgs {
    /// Columns and rows, a golf course's border included
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    #[arg(required_unless_present = "from", conflicts_with = "from")]
    size: Option<(usize, usize)>,

    /// Fill in the `?` cells of this sketch; `-` is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    from: Option<PathBuf>,

    /// Which sketch of the file, counted from 1
    #[arg(long, short, value_name = "N", conflicts_with = "size")]
    level: Option<NonZeroUsize>,
}

/// What the levels must be like, and where they go.
#[derive(Args, Debug)]
struct OrderArgs {
    /// The par, or a range such as 8-12 to spread the levels over [default: the sketch's, or one
    /// that suits the size]
    #[arg(long, value_name = "N", value_parser = parse_pars, allow_negative_numbers = true)]
    par: Option<RangeInclusive<u64>>,

    /// The difficulty that `analyze` gives, or a range such as 2-6 to spread the levels over
    #[arg(long, value_name = "D", value_parser = parse_difficulties, conflicts_with = "hardest")]
    difficulty: Option<RangeInclusive<Difficulty>>,
    /// Only levels that cannot be won without these mechanics [default: those that the sketch needs]
    #[arg(long, value_name = "NAME")]
    needs: Vec<String>,
    /// Only levels in which no win can use these mechanics
    #[arg(long, value_name = "NAME")]
    never: Vec<String>,
    /// Make levels that differ from the one in --from in at most so many cells
    #[arg(long, value_name = "CELLS", num_args = 0..=1, default_missing_value = "4", requires = "from")]
    vary: Option<NonZeroUsize>,
    /// The highest par that can be found with the effort
    #[arg(long, conflicts_with = "par")]
    hardest: bool,

    /// Only levels with exactly one shortest solution
    #[arg(long)]
    unique: bool,

    /// Only levels in which the player can never get stuck
    #[arg(long)]
    no_dead_ends: bool,

    /// How many levels
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: usize,

    /// The same seed gives the same levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The most work to do; 100 takes a second or two of one core [default: 280, and 20 a level]
    #[arg(long, value_name = "N")]
    effort: Option<NonZeroU64>,

    /// How to print the levels
    #[arg(long, short, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,

    /// Write the levels to this file
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Add the levels to those in that file, and repeat none of them
    #[arg(long, requires = "output", conflicts_with = "format")]
    append: bool,

    #[command(flatten)]
    limits: Limits,
}

pub(super) fn flags(command: Command, puzzle: &Registered) -> Command {
    let counts = puzzle.countable.iter().map(|kind| {
        let flag = Arg::new(kind.name).long(kind.name).help(kind.help);
        flag.value_name("N").value_parser(value_parser!(usize))
    });
    let command = order_flags(with::<SketchArgs>(command));
    level_flags(command.next_help_heading("Counts of cells").args(counts), puzzle)
}

fn order_flags(command: Command) -> Command {
    with::<OrderArgs>(command)
        .mut_arg("timeout", |flag| flag.help("Stop after this long, with the levels found so far"))
        .mut_arg("max_states", |flag| flag.help("Give up on a draft whose search passes this"))
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let (own, args): (SketchArgs, OrderArgs) = (parsed(call.matches)?, parsed(call.matches)?);
    let output = args.output(own.from.as_deref())?;
    let (start, file) = match own.size {
        Some(size) => (Start::Blank(size, call.level_options()), String::new()),
        None => {
            let input = call.levels_in(
                Input::open(own.from.as_deref())?,
                own.level,
                &args.limits.for_service(),
            )?;
            let file = input.name.clone();
            (Start::Sketch(input), file)
        }
    };
    args.carry_out(call, start, &file, output)
}

impl OrderArgs {
    /// Adding to a file loses nothing, so that may be the one that the levels are made `from`.
    fn output(&self, from: Option<&Path>) -> Result<Option<Output>, Failure> {
        if self.append && self.output.as_deref() == Some(Path::new("-")) {
            return Err(Failure::new("--append needs a file to add to, not `-`"));
        }
        Ok(Output::for_text(self.output.as_deref(), from.filter(|_| !self.append).map(Some))?)
    }

    /// The text of the file to add to, if there is one.
    fn earlier_text(&self) -> Result<Option<String>, Failure> {
        let path = self.output.as_deref().filter(|path| self.append && path.is_file());
        path.map(|path| {
            Input::open(Some(path))?.read_text((self.limits.memory() / 64).min(16 << 20))
        })
        .transpose()
    }

    fn order(&self, call: Invocation) -> Order {
        let count_of = |name: &str| Some((name.to_owned(), *call.matches.get_one(name)?));
        let mut order = Order::default();
        (order.par, order.hardest) = (self.par.clone(), self.hardest);
        (order.unique, order.no_dead_ends) = (self.unique, self.no_dead_ends);
        (order.count, order.seed, order.difficulty) =
            (self.count, self.seed, self.difficulty.clone());
        [order.needs, order.never] =
            [&self.needs, &self.never].map(|names| names_in(&names.join(",")));
        (order.effort, order.threads) = (self.effort.map(u64::from), self.limits.threads());
        order.cells = call.puzzle.countable.iter().filter_map(|kind| count_of(kind.name)).collect();
        order
    }

    /// `file` is the name of the text that it starts from.
    fn carry_out(
        &self,
        call: Invocation,
        start: Start,
        file: &str,
        output: Option<Output>,
    ) -> Result<Grade, Failure> {
        let (display, mut report) = (Display::of_drafts(), Report::default());
        let budget = display.follow(self.limits.for_service()).budget(self.limits.memory());
        let (order, generator) =
            (self.order(call), call.puzzle.generator.expect("it has this verb"));
        let tell = |outcome: Value, report: &mut Report| {
            if self.format == Format::Json {
                report.json(&outcome);
            }
        };
        let request = Generate {
            start,
            order: order.clone(),
            vary: self.vary.map(usize::from),
            append_to: self.earlier_text()?,
        };
        match display.during(|| Some(0), || generator.generate(request, &budget)) {
            Ok(new) => {
                match output {
                    // A search that found nothing leaves an earlier file as it is.
                    _ if let Some(outcome) = new.none_found() => tell(outcome, &mut report),
                    Some(output) => output.write(in_format(&new, self.format).as_bytes())?,
                    None => report = Report::of(in_format(&new, self.format)),
                }
                explain_shortfall(&new, &order, &mut report);
            }
            Err(GenerateError::Impossible(why)) => {
                tell(json!({ "status": "impossible", "reason": why }), &mut report);
                report.remark(format_args!("{BAD}Impossible:{BAD:#} {why}."));
                report.exit_with(Grade::Fault);
            }
            Err(GenerateError::Unread(error)) => report.read_error(file, &error),
            Err(GenerateError::Refused(error)) => return Err(error.into()),
        }
        report.print(false)
    }
}

fn in_format(new: &NewLevels, format: Format) -> String {
    let json = |level| serde_json::to_string(level).expect("it has string keys") + "\n";
    match format {
        Format::Human => new.text.clone(),
        Format::Answer => new.levels.iter().map(|level| level.cost.to_string() + "\n").collect(),
        Format::Json => new.levels.iter().map(json).collect(),
    }
}

fn explain_shortfall(batch: &NewLevels, order: &Order, report: &mut Report) {
    let why = match batch.shortfall {
        None => return,
        Some(Shortfall::NoMore) => "there are no others, turns and mirror images aside".to_owned(),
        Some(Shortfall::Stopped(by)) => format!("stopped by --{}", limit_name(by)),
        Some(_) => {
            format!("stopped by --effort {}. Raise it, or ask for less", order.effort())
        }
    };
    let (found, wanted) = (batch.levels.len(), counted(order.count as u128, "level"));
    report.remark(format_args!("{UNSURE}Found {found} of {wanted}:{UNSURE:#} {why}."));
    if batch.rejections.total() > 0 {
        report.remark(format_args!(
            "Of {} turned down, {}.",
            counted(batch.rejections.total().into(), "draft"),
            batch.rejections
        ));
    }
    report.exit_with(Grade::Stopped);
}
