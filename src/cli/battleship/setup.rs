//! The flags that choose the rules.

use clap::{Args, ValueEnum};
use serde::Deserialize;

use crate::cli::report::Failure;
use crate::puzzles::battleship::{Notation, Rules, Strategy, Touch};

/// The default of `--max-states`: rules that are hopeless to count stop instead of running on.
pub(super) const MAX_STATES: u64 = 3_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Preset {
    /// Ships of 5 4 3 3 2 that may touch
    Classic,
    /// Ships of 4 3 3 2 2 2 1 1 1 1 that may not touch; a hit earns another shot
    Russian,
    /// Eight single cells; the program of 1986 on an emulated calculator
    #[value(name = "b3-34")]
    #[serde(rename = "b3-34")]
    B334,
    /// Seven single cells; written from the same article's rules
    #[value(name = "b3-21")]
    #[serde(rename = "b3-21")]
    B321,
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Contact {
    /// Side by side
    Yes,
    /// Only corner to corner
    Corners,
    /// Not at all
    No,
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Letters {
    Latin,
    Cyrillic,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum PlayerName {
    /// Any untried cell
    Random,
    /// At random on a lattice, then around a hit
    Hunt,
    /// The cell that the most placements of single ships cover
    Density,
    /// The cell that the most whole fleets cover
    Exact,
    /// The best play that kletka has
    Strongest,
}

impl From<PlayerName> for Strategy {
    fn from(name: PlayerName) -> Self {
        match name {
            PlayerName::Random => Self::Random,
            PlayerName::Hunt => Self::Hunt,
            PlayerName::Density => Self::Density,
            PlayerName::Exact => Self::Exact,
            PlayerName::Strongest => Self::Strongest,
        }
    }
}

#[derive(Args, Debug, Deserialize)]
#[command(next_help_heading = "Rules")]
pub(crate) struct Setup {
    /// Which game
    #[arg(long = "rules", value_name = "RULES", value_enum, ignore_case = true, default_value_t = Preset::Classic)]
    pub(crate) preset: Preset,

    /// Another board: columns, then rows
    #[arg(long, value_name = "WxH", value_parser = parse_board)]
    size: Option<(usize, usize)>,

    /// Other ships, by their lengths, such as 3,2,2
    #[arg(long, value_name = "LENGTHS", value_parser = parse_lengths)]
    fleet: Option<Lengths>,

    /// Whether ships may touch
    #[arg(long, value_enum, ignore_case = true)]
    touch: Option<Contact>,

    /// The letters to print; either kind is read [default: latin]
    #[arg(long, value_enum, ignore_case = true)]
    letters: Option<Letters>,
}

#[derive(Clone, Debug, Deserialize)]
struct Lengths(Vec<usize>);

impl Setup {
    pub(crate) fn is_of_1986(&self) -> bool {
        matches!(self.preset, Preset::B334 | Preset::B321)
    }

    fn is_custom(&self) -> bool {
        self.size.is_some() || self.fleet.is_some() || self.touch.is_some()
    }

    pub(super) fn name(&self) -> String {
        if self.is_custom() { "custom".to_owned() } else { name_of(self.preset) }
    }

    pub(crate) fn rules(&self) -> Result<Rules, Failure> {
        let preset = match self.preset {
            Preset::Classic => Rules::classic(),
            Preset::Russian => Rules::russian(),
            _ if self.is_custom() || self.letters.is_some() => {
                return Err(Failure::new(
                    "the games of 1986 are fixed; --size, --fleet, --touch and --letters go with \
                     --rules classic or russian",
                ));
            }
            Preset::B334 => return Ok(Rules::b3_34()),
            Preset::B321 => return Ok(Rules::b3_21()),
        };
        let (width, height) = self.size.unwrap_or((preset.width(), preset.height()));
        let ships = self.fleet.as_ref().map_or(preset.ships(), |lengths| &lengths.0);
        let touch = match self.touch {
            None => preset.touch(),
            Some(Contact::Yes) => Touch::Yes,
            Some(Contact::Corners) => Touch::Corners,
            Some(Contact::No) => Touch::No,
        };
        let notation = match self.letters {
            None | Some(Letters::Latin) => Notation::Latin,
            Some(Letters::Cyrillic) => Notation::Cyrillic,
        };
        Rules::new(width, height, ships, touch)
            .and_then(|rules| rules.with_notation(notation))
            .map(|rules| rules.with_hit_shoots_again(preset.hit_shoots_again()))
            .map_err(Failure::new)
    }
}

/// A value as it is typed after its flag.
pub(super) fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("none is hidden").get_name().to_owned()
}

fn parse_board(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×', 'х', 'Х']);
    let sides = sides.and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
    sides.ok_or("give columns and rows, such as 8x6")
}

fn parse_lengths(text: &str) -> Result<Lengths, &'static str> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let lengths = words.map(str::parse).collect::<Result<_, _>>();
    lengths.map(Lengths).map_err(|_| "give the ships' lengths, such as 3,2,2")
}
