//! The spiral's verbs. A list is worked out as it is written, so its size costs no memory.

mod columns;
mod fence;
mod lists;
mod matrix;
mod places;
mod render;
mod shape;
#[cfg(test)]
mod tests;
mod view;

pub use columns::Separator;
pub use lists::{
    CellsReply, FillReply, FillRequest, ReadReply, ReadRequest, Value, cells, fill, read,
};
pub use matrix::Source;
pub use places::{AtRequest, IndexRequest, Place, at, index};
pub use render::{RenderRequest, Subject, render};
pub use shape::{Heading, Shape, Size};
pub use view::{ViewReply, ViewRequest, view};
