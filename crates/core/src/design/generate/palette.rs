//! Which tiles go into the free cells, and how many of each.

use super::{Fillable, GOAL, Order, OrderError, START, Template};
use crate::design::counted;
use crate::grid::Cell;

/// A kind of cell that an order may count.
///
/// Its name becomes a flag of `generate`, so it must differ from those that the verb has already.
pub struct Countable {
    /// Its name in an order, and its flag.
    pub name: &'static str,
    /// The help of that flag.
    pub help: &'static str,
    /// Its code.
    pub tile: u8,
    /// Whether the player can never stand on it.
    pub is_barrier: bool,
    /// How much there is when an order does not say.
    pub usually: Amount,
}

impl Countable {
    /// The cells with this code, of which there are usually so many in a hundred.
    pub const fn share(name: &'static str, tile: u8, share: usize) -> Self {
        let help = "Exactly this many of these cells";
        Self { name, help, tile, is_barrier: false, usually: Amount::Share(share) }
    }
}

/// How much of a kind there is when an order does not count it.
#[derive(Clone, Copy)]
pub enum Amount {
    /// As much as suits the search, which tends to this many cells in a hundred.
    Share(usize),
    /// This many, or as many as are drawn if those are more.
    Number(usize),
    /// As [`Number`](Self::Number), and with fewer no level can be won.
    Needed(usize),
    /// None, and asking for some makes no sense, for this reason.
    Useless(&'static str),
}

/// What a sketch's free cells are filled from.
pub(super) struct Palette {
    /// Tiles that each go into exactly one cell, with equal ones together.
    pub(super) pieces: Vec<u8>,
    /// A hundred tiles, in their usual shares, for the other cells.
    pub(super) lottery: Vec<u8>,
    /// The different tiles in the lottery.
    pub(super) choices: Vec<u8>,
    /// The most cells that are not barriers.
    pub(super) standing_room: u64,
}

impl Palette {
    pub(super) fn new<P: Fillable>(
        template: &Template,
        setting: &P::Setting,
        order: &Order,
    ) -> Result<Self, OrderError> {
        let is_known = |name: &str| P::COUNTABLE.iter().any(|kind| kind.name == name);
        if let Some((name, _)) = order.cells.iter().find(|(name, _)| !is_known(name)) {
            return Err(OrderError::Senseless(format!("{} has no {name:?}", P::INFO.name)));
        }
        let (mut pieces, mut lottery) = (template.missing.clone(), Vec::new());
        for kind @ &Countable { name, tile, .. } in P::COUNTABLE {
            let asked =
                order.cells.iter().find(|(asked, _)| asked == name).map(|&(_, count)| count);
            let drawn =
                template.drawn(tile) + template.missing.iter().filter(|&&it| it == tile).count();
            let more = match (asked, P::amount(setting, kind)) {
                (Some(count), _) if count < drawn => {
                    let why = format!("the count of {name} is {count}, and the sketch has {drawn}");
                    return Err(OrderError::Impossible(why));
                }
                (Some(count), Amount::Useless(why)) if count > drawn => {
                    return Err(OrderError::Senseless(why.to_owned()));
                }
                (Some(count), Amount::Needed(least)) if count < least => {
                    return Err(OrderError::Impossible(format!("a win takes {least} {name}")));
                }
                (Some(count), _) => count - drawn,
                (None, Amount::Number(count) | Amount::Needed(count)) => {
                    count.saturating_sub(drawn)
                }
                (None, Amount::Useless(_)) => 0,
                (None, Amount::Share(share)) => {
                    lottery.resize(lottery.len() + share, tile);
                    0
                }
            };
            // One too many proves the point, however large the count.
            pieces.resize(pieces.len() + more.min(template.free.len() + 1), tile);
        }
        if pieces.len() > template.free.len() {
            return Err(OrderError::Impossible(crowding(template)));
        }
        lottery.resize(100, 0);
        let mut choices = lottery.clone();
        choices.dedup();
        let is_barrier =
            |&&tile: &&u8| P::COUNTABLE.iter().any(|it| it.tile == tile && it.is_barrier);
        let barriers = template.tiles.iter().chain(&pieces).filter(is_barrier).count();
        Ok(Self {
            pieces,
            lottery,
            choices,
            standing_room: (template.tiles.len() - barriers) as u64,
        })
    }

    pub(super) fn any_filling(&self, template: &Template) -> Vec<(Cell, u8)> {
        template.free.iter().copied().zip(self.pieces.iter().copied()).collect()
    }
}

fn crowding(template: &Template) -> String {
    let marks = match template.missing[..] {
        [START, GOAL] => "the start, the goal and ",
        [START] => "the start and ",
        [GOAL] => "the goal and ",
        _ => "",
    };
    let room = counted(template.free.len() as u128, "free cell");
    format!("{marks}the counted cells do not fit into {room}")
}
