//! Telling the lines around a grid from its rows.

use std::cmp::Ordering;

use super::alphabet::Alphabet;
use super::options::{Key, Shape, find_key};
use super::text::is_blank;
use super::{Claim, Format};

/// What a line of a pack is.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Empty,
    /// The text after a `;`.
    Comment(&'a str),
    /// `key: value`.
    Option(&'a str, &'a str),
    /// A title, such as `Course #1 (2 strokes)`.
    Words(&'a str),
    /// A row, perhaps with a mistake in it.
    Row,
}

/// The characters that may separate the fields of a matrix row.
const SEPARATORS: [char; 4] = [',', ';', '\t', ' '];

/// What a puzzle makes of a line that is not a comment or one of its options.
pub(super) fn claim(line: &[u8], format: &Format) -> Claim {
    const ENOUGH: usize = 512;
    let start = String::from_utf8_lossy(&line[..line.len().min(ENOUGH)]);
    let start = start.trim_matches(is_blank);
    if start.starts_with(';') || option_without_colon(start, format.keys).is_some() {
        return Claim::None;
    }
    (format.own_form)(start)
}

pub(super) fn classify<'a>(line: &'a str, alphabet: &Alphabet) -> Line<'a> {
    let line = line.trim_matches(is_blank);
    let is_cell = |c| alphabet.character(c).is_some();
    // A spreadsheet quotes a title or an option that has a comma in it.
    let quoted =
        line.trim_end_matches(SEPARATORS).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let line =
        quoted.filter(|inner| !inner.contains('"') && !inner.chars().all(is_cell)).unwrap_or(line);
    let lacks_first_field = line.starts_with(';')
        && fields(line, ';').any(|field| !field.is_empty())
        && !line.contains(' ')
        && fields(line, ';').all(|field| field.is_empty() || alphabet.word(field).is_some());
    // A spreadsheet saves an empty row as its separators alone.
    let is_empty_row = line.chars().all(|c| SEPARATORS.contains(&c)) && line != ";";
    if is_empty_row || line.starts_with("```") {
        Line::Empty
    } else if lacks_first_field {
        Line::Row
    } else if let Some(comment) = line.strip_prefix(';') {
        Line::Comment(comment.trim_start_matches(';').trim_matches(is_blank))
    } else if line.chars().all(is_cell) || separator(line, alphabet).is_some() {
        Line::Row
    } else if let Some((key, value)) = key_and_value(line) {
        Line::Option(key, value)
    } else if is_words(line, is_cell) {
        Line::Words(line)
    } else {
        Line::Row
    }
}

/// The parts of `key: value`.
pub(super) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_end();
    let is_key = key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
    is_key.then(|| (key, value.trim_start()))
}

/// The parts of a line such as `Ball (Start-Position): 1/9`, which gives a point under a longer
/// name than its key.
pub(super) fn labelled_point<'a>(
    line: &'a str,
    keys: &'static [Key],
) -> Option<(&'a str, &'a str)> {
    let (label, value) = line.trim_matches(is_blank).split_once(':')?;
    let (name, remark) = label.split_once([' ', '('])?;
    let key = find_key(keys, name).filter(|key| matches!(key.shape, Shape::Point))?;
    // Any other remark may mean another order of the axes, or another first number.
    const HARMLESS: &str = "start starting end final position pos point cell location at";
    let remark =
        remark.to_lowercase().replace("x/y", "pos").replace("x,y", "pos").replace("x, y", "pos");
    let mut words = remark.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_harmless = words.all(|word| HARMLESS.split(' ').any(|known| known == word));
    let is_point = !remark.trim().is_empty() && is_harmless && key.shape.parse(value).is_ok();
    is_point.then(|| (name, value.trim_start()))
}

/// The par that a title states, as in `Par 5` or `Hole 3 (par: 5)`.
pub fn par_in_title(title: &str) -> Option<u64> {
    let title = title.to_lowercase();
    let mut pars = title.match_indices("par").filter_map(|(at, word)| {
        let rest =
            title[at + word.len()..].trim_start_matches(|c| is_blank(c) || ":=#-–—".contains(c));
        let (digits, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        // Not `spar 5`, `par 3s`, `par 8-12` or `par 2.5`.
        let goes_on = tail.starts_with(char::is_alphabetic)
            || (tail.strip_prefix(['-', '–', '.', ',', '/']))
                .is_some_and(|more| more.starts_with(|c: char| c.is_ascii_digit()));
        // Nor `was par 5 before`.
        let is_in_prose = title[..at].trim_end().ends_with(char::is_alphabetic)
            && tail.trim_start().starts_with(char::is_alphabetic);
        digits
            .parse()
            .ok()
            .filter(|_| !goes_on && !is_in_prose && !title[..at].ends_with(char::is_alphanumeric))
    });
    pars.next().filter(|_| pars.next().is_none())
}

/// The par that a line under a title states, if it says nothing else. `; par: 5` is an option that
/// has been commented out.
pub(super) fn par_alone(line: &str) -> Option<u64> {
    let letters = line.chars().filter(|&c| c.is_alphabetic() || c == ':').count();
    par_in_title(line).filter(|_| letters == "par".len())
}

/// A row with one wrong character must not pass for a title, or the level would lose it unseen.
/// So a title needs a real word, or else at least as many strange letters and digits as cells.
fn is_words(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER;
    let strange = line.chars().filter(|&c| is_letter(c) && !is_cell(c)).count();
    let cells = line.chars().filter(|&c| !c.is_whitespace() && is_cell(c)).count();
    has_word(line, is_cell) || strange >= cells.max(1)
}

/// Whether some run of letters and digits has two different ones that are not cells.
fn has_word(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    line.split(|c: char| !c.is_alphanumeric()).any(|word| {
        let mut strange = word.chars().filter(|&c| !is_cell(c));
        strange.next().is_some_and(|first| strange.any(|c| c != first))
    })
}

/// Whether words are surely a title, even in the middle of rows that made no sense.
pub(super) fn is_prose(words: &str) -> bool {
    words.starts_with(char::is_alphabetic) && words.contains(' ')
}

/// Whether a line that reads as words could as well be a mistyped row of this width.
pub(super) fn resembles_row(words: &str, width: usize, alphabet: &Alphabet) -> bool {
    let is_cell = |c| alphabet.character(c).is_some();
    let is_drawing = |c: char| !c.is_alphabetic() && !is_blank(c) && is_cell(c);
    let front = || words.chars().take(width);
    match words.chars().count().cmp(&width) {
        Ordering::Less => false,
        Ordering::Equal => {
            !has_word(words, is_cell) || !words.contains(' ') && front().any(is_drawing)
        }
        // A row with a remark after it.
        Ordering::Greater => width > 1 && front().all(is_cell) && front().any(is_drawing),
    }
}

/// The key of a line such as `edge wall` or `Edge = wall`, which was surely meant as an option.
pub(super) fn option_without_colon(words: &str, keys: &'static [Key]) -> Option<&'static str> {
    // `glued faces: right`: a key that has gained a word.
    if let Some((label, value)) = words.split_once(':') {
        let is_meant = |key: &&Key| {
            label.to_lowercase().contains(key.name)
                && !value.trim().is_empty()
                && key.shape.parse(value).is_ok()
        };
        if let Some(key) =
            keys.iter().find(is_meant).filter(|key| !label.trim().eq_ignore_ascii_case(key.name))
        {
            return Some(key.name);
        }
    }
    let (name, rest) = words.split_at(words.find([' ', '\t', '=', '：'])?);
    let key = find_key(keys, name)?;
    let value = rest.trim_start().strip_prefix(['=', '：']);
    // `Par 3` is a fine title for a golf course, and claims that par too. `Needs work` is one as well.
    let is_title = value.is_none() && ["par", "needs"].contains(&key.name);
    (!is_title && key.shape.parse(value.unwrap_or(rest)).is_ok()).then_some(key.name)
}

/// The separator of a line that is a matrix row: one whose fields are mostly cells.
pub(super) fn separator(line: &str, alphabet: &Alphabet) -> Option<char> {
    let line = line.trim_matches(is_blank);
    let separator = SEPARATORS.into_iter().find(|&c| line.contains(c))?;
    let is_cell = |field: &&str| alphabet.word(field).is_some();
    // Spaces separate numbers alone: `. . o` is more likely a drawing with gaps in it.
    let numeric = || line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    if alphabet.character(separator).is_some() || separator == ' ' && !numeric() {
        return None;
    }
    let cells = fields(line, separator).filter(is_cell).count();
    (2 * cells > fields(line, separator).count()).then_some(separator)
}

/// The fields of a matrix row, unquoted, each a slice of `line`. No symbol holds a separator,
/// so quotes never hide one.
pub(super) fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let row = line.trim_matches(is_blank).trim_end_matches(separator);
    let filled = row.split(separator).filter(move |field| separator != ' ' || !field.is_empty());
    filled.map(|field| {
        let bare = field.trim_matches(is_blank);
        let unquoted = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        unquoted.unwrap_or(if field == " " { field } else { bare })
    })
}
