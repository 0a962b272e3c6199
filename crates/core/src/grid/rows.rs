//! Reading the rows of a grid that is drawn, or written as separated fields.
//!
//! Most rows are clean: as wide as the first, all ASCII cells, and nothing after them.
//! [`take_clean_rows`] takes those straight from the input buffer, 32 bytes at a time.
//! It stops at anything else, and [`read_row`], which knows every rule and every error, takes
//! that one line.

use super::alphabet::Alphabet;
use super::classify::{Classifier, LANES, Portable};
use super::error::{Place, ReadError};
use super::layout::{Layout, Row};
use super::lines::{self, Line};
use super::text::{SLACK, Text, is_blank};
use super::{Cell, MAX_SIDE, Mark};

/// Reads rows up to the first line that is no row. Comments among them go to `comment`.
#[inline]
pub(super) fn read<'a>(
    text: &mut Text,
    alphabet: &'a Alphabet,
    memory: usize,
    mut comment: impl FnMut(&str, Place) -> Result<(), ReadError>,
) -> Result<Layout<'a>, ReadError> {
    let origin = text.place();
    let first = text.peek_start()?.unwrap_or_default();
    let (mut layout, separator) = if is_clean(first, alphabet) {
        (Layout::new(first.len(), origin, alphabet, memory), None)
    } else {
        let line = text.peek()?.unwrap_or_default();
        let separator = lines::separator(&line, alphabet);
        let (row, _) = split_row(&line, origin.line, separator, alphabet)?;
        (Layout::new(row.cells.len(), row.start, alphabet, memory), separator)
    };
    // Peeking buffers a whole line, so a clean row is never cut by the end of the buffer.
    while text.peek_start()?.is_some_and(|line| !line.is_empty()) {
        let place = text.place();
        if separator.is_none() && !alphabet.is_wide {
            take_clean_rows_fast(text, &mut layout);
        }
        if text.place() != place {
            continue;
        }
        let line = text.peek()?.unwrap_or_default();
        match lines::classify(&line, alphabet) {
            Line::Comment(remark) => comment(remark, place)?,
            Line::Words(words) if !lines::resembles_row(words, layout.planes.width(), alphabet) => {
                break;
            }
            Line::Empty | Line::Option(..) => break,
            Line::Words(_) | Line::Row => read_row(&line, place.line, separator, &mut layout)?,
        }
        text.advance();
    }
    layout.planes.trim();
    Ok(layout)
}

/// Writes a line for each row, and a symbol for each cell.
pub fn write(
    f: &mut std::fmt::Formatter<'_>,
    (width, height): (usize, usize),
    symbol: impl Fn(Cell) -> char,
) -> std::fmt::Result {
    (0..height as u32).try_for_each(|y| {
        let row: String = (0..width as u32).map(|x| symbol(Cell::new(x, y))).collect();
        writeln!(f, "{row}")
    })
}

/// Whether a line is ASCII cells alone, with no space at either end.
#[inline]
pub(super) fn is_clean(line: &[u8], alphabet: &Alphabet) -> bool {
    (1..=MAX_SIDE).contains(&line.len())
        && line[0] != b' '
        && line[line.len() - 1] != b' '
        && line.iter().all(|&byte| alphabet.byte(byte).is_some())
}

/// A line's cells, and the column of the first that is drawn as a space.
fn split_row(
    line: &str,
    number: usize,
    separator: Option<char>,
    alphabet: &Alphabet,
) -> Result<(Row, Option<usize>), ReadError> {
    let line = line.trim_start_matches('\u{feff}');
    let drawing = line.trim_matches(is_blank);
    let mut row = Row::new(Place::of(drawing, line, number));
    let mut first_space = None;
    if let Some(separator) = separator {
        for field in lines::fields(line, separator) {
            row.push(field, alphabet.word(field), alphabet, || Place::of(field, line, number))?;
        }
    } else {
        for (x, (at, c)) in drawing.char_indices().enumerate() {
            let symbol = &drawing[at..at + c.len_utf8()];
            row.push(symbol, alphabet.character(c), alphabet, || Place::of(symbol, line, number))?;
            first_space = first_space.or(c.is_whitespace().then_some(x));
        }
    }
    Ok((row, first_space))
}

fn read_row(
    line: &str,
    number: usize,
    separator: Option<char>,
    layout: &mut Layout,
) -> Result<(), ReadError> {
    let (row, space) = split_row(line, number, separator, layout.alphabet)?;
    let y = layout.planes.height();
    if separator.is_none() && row.start.column != layout.origin.column {
        let cause = format!(
            "the grid is ragged: row {} has {} cells from column {}, but row 1 (line {}) has {} \
             from column {}",
            y + 1,
            row.cells.len(),
            row.start.column,
            layout.origin.line,
            layout.planes.width(),
            layout.origin.column,
        );
        let remedy = format!(
            "indent every row alike. A space at the end of a row is no cell, and web pages \
             collapse runs of spaces, so write empty cells as {}",
            layout.empty_cell(),
        );
        return Err(row.start.error(cause, remedy));
    }
    layout.first_space = layout.first_space.or(space.map(|x| Cell::new(x as u32, y as u32)));
    layout.push(&row)
}

fn take_clean_rows_fast(text: &mut Text, layout: &mut Layout) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = kletka_search::cpu::avx2() {
        return kletka_search::cpu::with_avx2(
            simd,
            #[inline(always)]
            || take_clean_rows(simd, text, layout),
        );
    }
    take_clean_rows(Portable, text, layout);
}

#[inline(always)]
fn take_clean_rows(classifier: impl Classifier, text: &mut Text, layout: &mut Layout) {
    let (indent, width) = (layout.origin.column - 1, layout.planes.width());
    let (first_row, bytes) = (layout.planes.height(), text.buffered());
    let available = bytes.len() - SLACK;
    let (mut y, mut at) = (first_row, 0);
    layout.note_line(text.place().line);
    while y < layout.max_height && at + indent + width < available {
        let (lead, row) = bytes[at..].split_at(indent);
        let ending = match &bytes[at + indent + width..available] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => break,
        };
        if lead.iter().any(|&byte| byte != b' ') || row[0] == b' ' || row[width - 1] == b' ' {
            break;
        }
        if y == layout.planes.height() {
            // Several rows at a time, since a small level is mostly this call.
            layout.planes.set_height(layout.max_height.min(y + width.min(16)));
        }
        let before = (layout.marks, layout.first_space);
        if !take_clean_row(classifier, row, y, layout) {
            (layout.marks, layout.first_space) = before;
            break;
        }
        at += indent + width + ending;
        y += 1;
    }
    layout.planes.set_height(y);
    text.skip(y - first_row, at);
}

/// Writes row `y` from the start of `row`, or gives up on a fault.
#[inline(always)]
fn take_clean_row(classifier: impl Classifier, row: &[u8], y: usize, layout: &mut Layout) -> bool {
    let (alphabet, width) = (layout.alphabet, layout.planes.width());
    let [low, high] = layout.planes.row_mut(y);
    let (chunks, _) = row[..width.next_multiple_of(LANES)].as_chunks::<LANES>();
    let outputs = low.as_chunks_mut::<4>().0.iter_mut().zip(high.as_chunks_mut::<4>().0);
    for (index, (chunk, (low, high))) in chunks.iter().zip(outputs).enumerate() {
        let x = index * LANES;
        let inside = u32::MAX >> (x + LANES).saturating_sub(width);
        let cell = |mask: u32| Cell::new(x as u32 + mask.trailing_zeros(), y as u32);
        let masks = classifier.classify(&alphabet.tables, chunk);
        [*low, *high] =
            [(masks.planes[0] & inside).to_le_bytes(), (masks.planes[1] & inside).to_le_bytes()];
        if layout.first_space.is_none() && masks.spaces & inside != 0 {
            layout.first_space = Some(cell(masks.spaces));
        }
        let mut unusual = masks.unusual & inside;
        while unusual != 0 {
            let kind = alphabet.byte(chunk[unusual.trailing_zeros() as usize % LANES]);
            let Some(mark) = kind.and_then(|kind| kind.mark) else { return false };
            if mark == Mark::Free || layout.marks[mark as usize].replace(cell(unusual)).is_some() {
                return false;
            }
            unusual &= unusual - 1;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Kind;

    const KINDS: &[Kind] = &[
        Kind::terrain("ice", "_ ", 0),
        Kind::terrain("wall", "#", 1),
        Kind::terrain("water", "~", 3),
        Kind::terrain("ball", "@", 0).marked(Mark::Start),
        Kind::terrain("hole", "o", 2).marked(Mark::Goal),
    ];

    #[test]
    fn clean_rows_are_read_as_any_row_would_be() {
        let alphabet = Alphabet::new(&crate::grid::Format::new(KINDS, &[]), &[]);
        let mut rng = fastrand::Rng::with_seed(11);
        let mut valid = 0;
        for _ in 0..1500 {
            let width = rng.choice([2, 8, 16, 32, 64, 128]).unwrap() + rng.usize(..3);
            let mut rows: Vec<Vec<char>> = (0..rng.usize(2..20))
                .map(|_| {
                    (0..width)
                        .map(|x| {
                            rng.choice(
                                "#~_ "
                                    .chars()
                                    .take(if x % (width - 1) == 0 { 3 } else { 4 })
                                    .collect::<Vec<_>>(),
                            )
                            .unwrap()
                        })
                        .collect()
                })
                .collect();
            for _ in 0..rng.usize(..4) {
                let y = rng.usize(1..rows.len());
                rows[y][rng.usize(1..width)] =
                    rng.choice(['@', 'o', '@', 'o', '!', ' ', '\u{a0}']).unwrap();
            }
            let indent = " ".repeat(rng.usize(..2));
            let lines: Vec<String> =
                rows.iter().map(|row| format!("{indent}{}", String::from_iter(row))).collect();

            let mut plain =
                Layout::new(width, Place::new(1, 1 + indent.len()), &alphabet, usize::MAX);
            let result = (1..)
                .zip(&lines)
                .try_for_each(|(number, line)| read_row(line, number, None, &mut plain));
            let source = lines.join(["\n", "\r\n"][rng.usize(..2)]);
            let fast =
                read(&mut Text::new(source.as_bytes()), &alphabet, usize::MAX, |_, _| Ok(()));
            let essence = |layout: Layout| (layout.planes, layout.marks, layout.first_space);
            valid += usize::from(result.is_ok());
            assert_eq!(fast.map(essence), result.map(|()| essence(plain)));
        }
        assert!((500..1400).contains(&valid));
    }
}
