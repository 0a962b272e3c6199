//! A level's options. A puzzle declares its keys as data, and both the `key: value` lines
//! and the command line's flags come from that.

use super::alphabet::Legend;
use super::error::{Place, ReadError, quoted};
use super::{Cell, Kind, Notice};

/// An option that a puzzle takes.
#[derive(Debug)]
pub struct Key {
    /// Its key in a file, and its flag.
    pub name: &'static str,
    /// The values that it takes.
    pub shape: Shape,
    /// What it does, as a line of help.
    pub help: &'static str,
}

/// The values that a key takes.
#[derive(Debug)]
pub enum Shape {
    /// Exactly `count` whole numbers, none above `max`.
    Numbers {
        /// How many.
        count: usize,
        /// The highest.
        max: u64,
    },
    /// `X,Y`, or with the axes named in any order: `row=4,column=0`.
    Point,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One or more of these words.
    Choices(&'static [&'static str]),
    /// `kind=symbol` pairs for these kinds.
    Legend(&'static [Kind]),
    /// Names, with commas between them.
    Names,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// Numbers, or the places of the chosen words in their list.
    Numbers(Vec<u64>),
    /// A point in brackets, which programs write in either order.
    Pair(Vec<u64>),
    Legend(Legend),
    Names(Vec<String>),
}

impl Shape {
    /// How a value is written, for help and messages.
    pub fn pattern(&self) -> String {
        match self {
            Self::Numbers { count, .. } => vec!["N"; *count].join(" "),
            Self::Point => "X,Y".to_owned(),
            Self::Choice(words) => words.join("|"),
            Self::Choices(words) => words.join("|") + " …",
            Self::Legend(_) => "KIND=SYMBOL,…".to_owned(),
            Self::Names => "NAME,…".to_owned(),
        }
    }

    /// A value, or what is wrong with it.
    pub(super) fn parse(&self, text: &str) -> Result<Value, String> {
        // One kind of separator, or `1,000 2` would be three numbers.
        let list = text.trim_matches(|c: char| c.is_whitespace() || ",;()[]".contains(c));
        let fields: Vec<_> = match list.contains([',', '/']) {
            true => list.split([',', '/']).map(str::trim).collect(),
            false => list.split_whitespace().collect(),
        };
        let numbers = |count: usize, max: u64| {
            let number = |field: &&str| {
                let parsed = field.parse().ok().filter(|&number| number <= max);
                parsed.ok_or_else(|| {
                    format!("{} is not a whole number from 0 to {max}", quoted(field))
                })
            };
            let numbers = fields.iter().map(number).collect::<Result<Vec<u64>, _>>()?;
            match numbers.len() {
                found if found == count => Ok(Value::Numbers(numbers)),
                found => Err(format!("it takes {count} number(s), not {found}")),
            }
        };
        match *self {
            Self::Numbers { count, max } => numbers(count, max),
            Self::Point => match with_named_axes(&fields) {
                Some(point) => self.parse(&point?),
                None => Ok(match numbers(2, super::MAX_SIDE as u64 - 1)? {
                    Value::Numbers(xy) if text.contains(['[', '(']) && xy[0] != xy[1] => {
                        Value::Pair(xy)
                    }
                    plain => plain,
                }),
            },
            Self::Choice(words) => Ok(Value::Numbers(vec![choose(words, list)?])),
            Self::Choices(_) | Self::Names if fields.is_empty() => Err("it is empty".to_owned()),
            Self::Names => Ok(Value::Names(names_in(list))),
            Self::Choices(words) => {
                let chosen = fields
                    .iter()
                    .flat_map(|field| field.split_whitespace())
                    .map(|word| choose(words, word));
                chosen.collect::<Result<_, _>>().map(Value::Numbers)
            }
            Self::Legend(kinds) => parse_legend(kinds, text).map(Value::Legend),
        }
    }
}

/// `X,Y`, for a point whose fields name their axes.
fn with_named_axes(fields: &[&str]) -> Option<Result<String, String>> {
    const NAMES: [&[&str]; 2] = [&["x", "c", "col", "column"], &["y", "r", "row"]];
    let text = fields.join(" ").to_lowercase();
    let words = Vec::from_iter(text.split([' ', '=', ':']).filter(|word| !word.is_empty()));
    words.first().filter(|word| word.starts_with(char::is_alphabetic))?;
    let number = |names: &[&str]| Some(words.chunks_exact(2).find(|it| names.contains(&it[0]))?[1]);
    Some(match NAMES.map(number) {
        [Some(x), Some(y)] if words.len() == 4 => Ok(format!("{x},{y}")),
        _ => Err("name both axes, as in `row=4,column=0`, or neither".to_owned()),
    })
}

fn choose(words: &[&str], word: &str) -> Result<u64, String> {
    let place = words.iter().position(|known| known.eq_ignore_ascii_case(word));
    place
        .map(|place| place as u64)
        .ok_or_else(|| format!("{} is not one of {}", quoted(word), words.join(", ")))
}

fn parse_legend(kinds: &'static [Kind], text: &str) -> Result<Legend, String> {
    const MOST_SYMBOLS: usize = 256;
    let names: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
    let mut legend = Legend::new();
    for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
        let (name, symbol) =
            pair.split_once('=').ok_or_else(|| format!("{} has no `=`", quoted(pair)))?;
        let kind = &kinds[choose(&names, name.trim())? as usize];
        let symbol = match symbol.trim() {
            "" => " ",
            symbol => symbol,
        };
        if symbol.starts_with(';') || symbol.contains(char::is_control) {
            return Err(format!("{} cannot be a cell", quoted(symbol)));
        }
        if let Some((other, _)) = legend.iter().find(|(_, taken)| taken == symbol) {
            return Err(format!(
                "{} stands for both {} and {}",
                quoted(symbol),
                other.name,
                kind.name
            ));
        }
        if legend.len() == MOST_SYMBOLS {
            return Err(format!("it has more than {MOST_SYMBOLS} symbols"));
        }
        legend.push((kind, symbol.to_owned()));
    }
    Ok(legend)
}

/// The names of a list with commas, in lower case and with single spaces.
pub fn names_in(list: &str) -> Vec<String> {
    let names = list.split(',').map(|name| Vec::from_iter(name.split_whitespace()).join(" "));
    names.filter(|name| !name.is_empty()).map(|name| name.to_lowercase()).collect()
}

/// The options that every puzzle's levels may have.
const NEEDS: Key =
    Key { name: "needs", shape: Shape::Names, help: "The mechanics that every win uses" };
const PAR: Key = Key {
    name: "par",
    shape: Shape::Numbers { count: 1, max: u64::MAX },
    help: "The cost of a shortest solution",
};

/// The key with this name, in any letter case.
pub(super) fn find_key(keys: &'static [Key], name: &str) -> Option<&'static Key> {
    keys.iter().chain([&PAR, &NEEDS]).find(|key| key.name.eq_ignore_ascii_case(name))
}

/// Values for some keys.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(&'static str, Value, Place)>);

impl Options {
    /// Checks a `name: text` pair and adds it.
    pub(super) fn set(
        &mut self,
        keys: &'static [Key],
        (name, name_place): (&str, Place),
        (text, place): (&str, Place),
    ) -> Result<(), ReadError> {
        let key = find_key(keys, name).ok_or_else(|| unknown_key(keys, name, name_place))?;
        if self.find(key.name).is_some() {
            return Err(
                name_place.error(format!("`{}` is set twice", key.name), "keep one of them")
            );
        }
        let value = key.shape.parse(text).map_err(|fault| {
            let remedy = format!("write it as {}", key.shape.pattern());
            place.error(format!("bad value for `{}`: {fault}", key.name), remedy)
        })?;
        self.0.push((key.name, value, place));
        Ok(())
    }

    /// Adds the values of `defaults` for keys that have none.
    #[inline]
    pub(super) fn fill_from(&mut self, defaults: &Self) {
        for setting in &defaults.0 {
            if self.find(setting.0).is_none() {
                self.0.push(setting.clone());
            }
        }
    }

    #[inline]
    fn find(&self, name: &str) -> Option<(&Value, Place)> {
        self.0.iter().find(|(key, ..)| *key == name).map(|(_, value, place)| (value, *place))
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first key that the level's own lines set, its claims aside, and where.
    pub fn first_written(&self) -> Option<(&'static str, Place)> {
        let written = self
            .0
            .iter()
            .find(|(name, _, place)| ![PAR.name, NEEDS.name].contains(name) && place.line > 0);
        written.map(|&(name, _, place)| (name, place))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A key's numbers, or the places of its chosen words.
    #[inline]
    pub fn numbers(&self, name: &str) -> Option<&[u64]> {
        match self.find(name)? {
            (Value::Numbers(numbers) | Value::Pair(numbers), _) => Some(numbers),
            (Value::Legend(_) | Value::Names(_), _) => None,
        }
    }

    /// The place of the chosen word in the key's list.
    #[inline]
    pub fn choice(&self, name: &str) -> Option<usize> {
        Some(self.numbers(name)?[0] as usize)
    }

    /// A key's point.
    #[inline]
    pub fn point(&self, name: &str) -> Option<Cell> {
        self.numbers(name).map(|xy| Cell::new(xy[0] as u32, xy[1] as u32))
    }

    #[inline]
    pub(super) fn par(&self) -> Option<u64> {
        Some(self.numbers(PAR.name)?[0])
    }

    #[inline]
    pub(super) fn needs(&self) -> Vec<String> {
        if let Some((Value::Names(names), _)) = self.find(NEEDS.name) {
            names.clone()
        } else {
            Vec::new()
        }
    }

    #[inline]
    pub(super) fn legend(&self) -> Option<&Legend> {
        self.0.iter().find_map(|(_, value, _)| match value {
            Value::Legend(legend) => Some(legend),
            Value::Numbers(_) | Value::Pair(_) | Value::Names(_) => None,
        })
    }

    /// A warning for each point that may have been meant the other way round.
    pub(super) fn doubts(&self) -> impl Iterator<Item = Notice> {
        self.0.iter().filter_map(|(name, value, place)| {
            let Value::Pair(xy) = value else { return None };
            let (x, y) = (xy[0], xy[1]);
            let message = format!(
                "the {name}'s [{x},{y}] is read as [column, row]. If it is [row, column], write \
                 `row={x},column={y}`; if it is right, `column={x},row={y}`"
            );
            Some(Notice::warning(*place, message))
        })
    }

    /// The line that sets a key, unless the value came from outside the file.
    pub fn place(&self, name: &str) -> Option<Place> {
        self.find(name).map(|(_, place)| place).filter(|place| place.line > 0)
    }
}

fn unknown_key(keys: &'static [Key], name: &str, place: Place) -> ReadError {
    let names = || keys.iter().chain([&PAR, &NEEDS]).map(|key| key.name);
    let nearest =
        crate::spelling::nearest(&name.to_lowercase(), names()).map_or(PAR.name, |(_, name)| name);
    // Few levels have `needs`, so it is listed only where it may be meant.
    let listed = names().filter(|&name| name != NEEDS.name || name == nearest);
    let remedy = format!(
        "the nearest is `{nearest}`, out of {}. A title or a comment starts with `;`",
        Vec::from_iter(listed).join(", "),
    );
    place.error(format!("unknown key {}", quoted(name)), remedy)
}
