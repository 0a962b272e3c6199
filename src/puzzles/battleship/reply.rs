//! The answer to a shot.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// The answer to a shot. As text it is `miss`, `hit` or `sunk N`.
///
/// It is also read in Russian: `мимо`, `ранил` or `попал`, and `убил N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    /// No ship is there.
    Miss,
    /// A ship is there. Where sinkings are announced, it is still afloat.
    Hit,
    /// That was the last cell of a ship of this length.
    Sunk(usize),
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(length) => write!(f, "sunk {length}"),
        }
    }
}

impl FromStr for Reply {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.to_lowercase();
        let reply = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["miss" | "мимо"] => Some(Self::Miss),
            ["hit" | "ранил" | "ранен" | "попал"] => Some(Self::Hit),
            [word @ ("sunk" | "убил" | "убит" | "потопил")] => {
                return Err(Error::new(format!(
                    "`{word}` needs the ship's length, as in `{word} 3`"
                )));
            }
            ["sunk" | "убил" | "убит" | "потопил", length] => {
                length.parse().ok().filter(|&length| length > 0).map(Self::Sunk)
            }
            _ => None,
        };
        reply.ok_or_else(|| {
            Error::new(format!("{:?} is not a reply; give miss, hit or sunk N", text.trim()))
        })
    }
}
