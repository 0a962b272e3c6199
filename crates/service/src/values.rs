//! The values of options, as people type them. An error says what to give instead.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use kletka_core::design::{Difficulty, Region};
use kletka_core::grid::Cell;

/// Columns and rows, such as `12x10`.
pub fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
    size.ok_or("give the columns and the rows, such as 12x10")
}

/// A number, or two with a dash between them.
fn parse_range<T: FromStr>(text: &str) -> Option<RangeInclusive<T>> {
    let ends = ["..=", "..", "-", "–"].into_iter().find_map(|dash| text.split_once(dash));
    let (low, high) = ends.unwrap_or((text, text));
    Some(low.trim().parse().ok()?..=high.trim().parse().ok()?)
}

/// A par, or a range of them.
pub fn parse_pars(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    parse_range(text).ok_or("give a number or a range, such as 10 or 8-12")
}

/// A range of difficulties, or those near one.
pub fn parse_difficulties(text: &str) -> Result<RangeInclusive<Difficulty>, &'static str> {
    /// No level has exactly the difficulty of a single number.
    const LEEWAY: f64 = 0.25;
    let range = parse_range::<f64>(text)
        .filter(|it| [it.start(), it.end()].iter().all(|end| (0.0..1000.0).contains(*end)));
    let (low, high) = range.ok_or("give a number or a range, such as 3.5 or 2-6")?.into_inner();
    let leeway = if low == high { LEEWAY } else { 0.0 };
    Ok(Difficulty::new(low - leeway)..=Difficulty::new(high + leeway))
}

/// A corner and a size, such as `1,1,5,4`.
pub fn parse_region(text: &str) -> Result<Region, &'static str> {
    let numbers: Result<Vec<u32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x, y, width, height]) = numbers.as_deref() else {
        return Err("give the column, row, width and height, such as 1,1,5,4");
    };
    Ok(Region { corner: Cell::new(x, y), size: (width as usize, height as usize) })
}

/// A name with a number or a range, such as `Wall=2-5`.
pub fn parse_count(text: &str) -> Result<(String, RangeInclusive<usize>), &'static str> {
    let parts = text.rsplit_once('=');
    let count = parts.and_then(|(name, count)| {
        Some((
            name.trim().into(),
            parse_range(count).filter(|it: &RangeInclusive<usize>| !it.is_empty())?,
        ))
    });
    count.ok_or("give names with numbers or ranges, such as 'Wall=2-5,Crate=2'")
}

/// An amount of memory, such as `512MiB`.
pub fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::parse_size(text).map_err(|_| "give a size, such as 512MiB or 4GB")?;
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}

/// A time, such as `0.5` or `10s`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 10 or 0.5")
}
