//! `read`, `fill` and `cells`. A value is given as JSON spells it, so no number is ever converted.

use std::ops::Deref;

use arrayvec::ArrayString;
use kletka_core::design::write_number;
use kletka_core::grid::Cell;
use kletka_puzzles::spiral::Spiral;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::matrix::{Matrix, Rows, Source};
use super::shape::{Shape, Size};
use crate::Error;

/// A matrix to list in spiral order.
#[derive(Debug, Deserialize)]
pub struct ReadRequest {
    /// The matrix.
    pub matrix: Source,
    /// The way through it.
    #[serde(flatten)]
    pub shape: Shape,
}

/// A matrix in spiral order. As JSON it is an array.
#[derive(Debug)]
pub struct ReadReply {
    spiral: Spiral,
    matrix: Matrix,
}

/// Reads a matrix.
pub fn read(request: ReadRequest) -> Result<ReadReply, Error> {
    let matrix = request.matrix.parse(Rows::Equal)?;
    let spiral = request.shape.spiral(matrix.rows() as u64, matrix.cols() as u64)?;
    Ok(ReadReply { spiral, matrix })
}

impl ReadReply {
    /// The values, in order.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.spiral.cells().map(|cell| self.matrix.get(cell.index(self.matrix.cols())))
    }

    /// Text that was left out, or what looks like a spreadsheet's leftovers but was read as data.
    pub fn warning(&self) -> Option<String> {
        let oddity =
            self.matrix.oddity().map(|it| format!("{it}; it is read as part of the matrix"));
        let all: Vec<_> = self.matrix.warning.clone().into_iter().chain(oddity).collect();
        (!all.is_empty()).then(|| all.join("; "))
    }
}

/// Values to lay out in a spiral.
#[derive(Debug, Deserialize)]
pub struct FillRequest {
    /// The spiral.
    #[serde(flatten)]
    pub size: Size,
    /// 1, 2, 3... if they are missing.
    pub values: Option<Source>,
    /// What fills the cells after the last value; -1 if it is missing.
    pub pad: Option<String>,
}

/// A filled matrix. As JSON it is an array of rows.
#[derive(Debug)]
pub struct FillReply {
    spiral: Spiral,
    /// The values and then the padding, unless it counts.
    values: Option<Matrix>,
}

/// What is in a cell of a filled matrix, as JSON spells it.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// One of the values that were given, or the padding.
    Given(&'a str),
    /// The cell's place in the spiral, from 1.
    Counted(ArrayString<20>),
}

impl Deref for Value<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Given(text) => text,
            Self::Counted(digits) => digits,
        }
    }
}

/// Fills a matrix.
pub fn fill(request: FillRequest) -> Result<FillReply, Error> {
    let spiral = request.size.spiral()?;
    let mut values = request.values.map(|source| source.parse(Rows::Any)).transpose()?;
    if let Some(values) = &mut values {
        let (count, area) = (values.len(), spiral.area());
        if count as u128 > area {
            return Err(Error::new(format!(
                "there are {count} values for {area} cells; raise --rows or --cols"
            )));
        }
        values.push_text(request.pad.as_deref().unwrap_or("-1"));
    }
    Ok(FillReply { spiral, values })
}

impl FillReply {
    /// The values, row by row.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'_>>> {
        let place = |x, y| self.spiral.index(Cell::new(x as u32, y as u32)).expect("it is inside");
        let row = move |y| (0..self.spiral.cols()).map(move |x| self.value(place(x, y).into()));
        (0..self.spiral.rows()).map(row)
    }

    /// What was wrong with the text around the values.
    pub fn warning(&self) -> Option<&str> {
        self.values.as_ref()?.warning.as_deref()
    }

    /// Some of the values, among which is the longest.
    pub fn longest_values(&self) -> impl Iterator<Item = Value<'_>> {
        let area = self.spiral.area();
        let places = match &self.values {
            Some(values) => 0..area.min(values.len() as u128),
            None => area.saturating_sub(1)..area,
        };
        places.map(|place| self.value(place))
    }

    #[inline]
    fn value(&self, place: u128) -> Value<'_> {
        match &self.values {
            Some(values) => Value::Given(values.get(place.min(values.len() as u128 - 1) as usize)),
            None => {
                let mut digits = ArrayString::new();
                write_number(place + 1, &mut digits).expect("no spiral has more cells");
                Value::Counted(digits)
            }
        }
    }
}

/// The cells in order. As JSON it is an array of `[row, col]`.
#[derive(Debug)]
pub struct CellsReply(pub Spiral);

/// Lists the cells.
pub fn cells(request: Size) -> Result<CellsReply, Error> {
    request.spiral().map(CellsReply)
}

impl Serialize for ReadReply {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.values().map(raw))
    }
}

impl Serialize for FillReply {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows().map(|row| row.map(|it| raw(&it)).collect::<Vec<_>>()))
    }
}

impl Serialize for CellsReply {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.cells().map(|cell| [cell.y, cell.x]))
    }
}

fn raw(spelling: &str) -> Box<RawValue> {
    RawValue::from_string(spelling.into()).expect("a matrix holds JSON")
}
