//! Cells, directions, and the text that levels are written in.
//!
//! `docs/reference.md` describes that text. Reading it is the same for every puzzle:
//! the lines above a level give its title and options, and the grid streams into two bit
//! planes, so that the text of a large level is never held in memory.

mod alphabet;
mod body;
mod cell;
mod classify;
mod error;
mod flood;
mod footer;
mod foreign;
mod header;
mod inline;
mod json;
mod layout;
mod legend;
mod lines;
mod options;
mod pack;
mod planes;
mod rows;
mod small;
mod source;
mod text;
mod transpose;

pub use alphabet::{Kind, Mark};
pub use body::{Body, Claim, Format, FromSmall, Readable};
pub use cell::{Cell, Dir};
pub use error::ReadError;
pub use error::{Place, quoted};
pub use flood::Flood;
pub use layout::Layout;
pub use lines::par_in_title;
pub use options::{Key, Options, Shape, names_in};
pub use pack::check_idle;
pub use pack::{Entry, Pack};
pub use planes::Planes;
pub use rows::write as write_rows;
pub use small::{SmallGrid, SmallLevel, Tile};
pub use source::{Levels, NO_GOAL, Notice, SKETCHES, Source};
pub use text::{Text, decoded, is_blank, is_fence, printable, reorders};
pub use transpose::transpose_bytes;

/// The most cells along either side of a grid.
pub const MAX_SIDE: usize = 32_768;
