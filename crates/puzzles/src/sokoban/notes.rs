//! The lines between boards: which level each speaks of, and what it says.

use super::rows::Line;
use super::warehouse::Metric;
use kletka_core::grid::{Place, ReadError, is_blank, par_in_title, quoted};

/// What is said of one level.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) title: Option<String>,
    pub(super) par: Option<u64>,
    pub(super) metric: Option<Metric>,
    pub(super) fault: Option<ReadError>,
    /// Whether the title is from a `Title:` line of its own heading.
    has_keyed_title: bool,
    /// Whether it has a title from above, which is not just the end of the collection's own notes.
    has_sure_title: bool,
}

pub(super) fn metric(word: &str, place: Place) -> Result<Metric, ReadError> {
    match word.trim().to_lowercase().as_str() {
        "moves" => Ok(Metric::Moves),
        "pushes" => Ok(Metric::Pushes),
        _ => {
            Err(place.error(format!("{} is no metric", quoted(word)), "write `moves` or `pushes`"))
        }
    }
}

/// The first words of the usual keys. Any other line with a colon may be a title.
const KEYS: &str = "author collection comment copyright date description difficulty e email homepage \
    http https metric moves needs par pushes set solution solver title web";

/// The key of a `Key: value` line, in lower case, and its value.
fn keyed(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim().to_lowercase();
    let is_key = KEYS.split(' ').any(|known| key.split([' ', '-', '_']).next() == Some(known));
    is_key.then(|| (key, value.trim_matches(is_blank)))
}

/// The words of a line that could be a title, as a saved solution or a ruler could not.
fn as_title(line: &str) -> Option<&str> {
    let words = line.trim_start_matches(';').trim_matches(is_blank);
    let is_moves = |c: char| c.is_ascii_digit() || "lurdLURD()".contains(c);
    let is_solution =
        words.len() > 4 && words.contains(['L', 'U', 'R', 'D']) && words.chars().all(is_moves);
    (words.contains(char::is_alphanumeric) && keyed(words).is_none() && !is_solution)
        .then_some(words)
}

/// The place of a metric that stands apart above the first board, as if it were meant for all.
pub(super) fn stray_metric(notes: &[Line], heading: &[Line]) -> Option<Place> {
    let is_apart = heading.last().is_some_and(|(_, line)| line.is_empty())
        && heading.iter().all(|(_, line)| as_title(line).is_none());
    let mut lines = notes.iter().chain(if is_apart { heading } else { &[] });
    let (number, _) =
        lines.find(|(_, line)| keyed(line).is_some_and(|(key, _)| key == "metric"))?;
    Some(Place::new(*number, 1))
}

/// Where the heading of the next level begins, among the lines between it and the level `above`.
pub(super) fn heading_start(gap: &[Line], above: Option<&Notes>) -> usize {
    let end = gap.iter().rposition(|(_, line)| !line.is_empty()).map_or(0, |last| last + 1);
    let first =
        gap[..end].iter().rposition(|(_, line)| line.is_empty()).map_or(0, |blank| blank + 1);
    let (block, is_on_next) = (&gap[first..end], end == gap.len());
    let Some(above) = above.filter(|_| !block.is_empty()) else { return first };
    let is_own_key = |(_, line): &Line| {
        keyed(line).is_some_and(|(key, _)| ["par", "metric", "needs"].contains(&&*key))
    };
    let is_comment = |(_, line): &Line| line.starts_with(';');
    let is_heading = match (first == 0, is_on_next) {
        (true, true) => {
            return block.iter().rposition(|(_, it)| as_title(it).is_some()).unwrap_or(end);
        }
        (true, false) => above.has_sure_title && block.iter().all(is_comment),
        (false, true) => true,
        (false, false) => {
            above.has_keyed_title || keyed(&block[0].1).is_none() || block.iter().all(is_own_key)
        }
    };
    if is_heading { first } else { end }
}

impl Notes {
    /// From the lines above a board. Those of the first board may be the collection's own.
    pub(super) fn of_heading(lines: &[Line], is_first: bool) -> Self {
        let mut notes = Self::default();
        notes.read_keys(lines);
        notes.has_keyed_title = notes.title.is_some() && !is_first;
        let is_apart = lines.last().is_some_and(|(_, line)| line.is_empty());
        let is_prose =
            lines.iter().filter(|(_, it)| as_title(it).is_some() && !it.starts_with(';')).count()
                > 1;
        let is_saved = lines
            .first()
            .is_some_and(|(_, it)| it.starts_with("Solution") || it.starts_with("Snapshot"));
        let mut titles = lines.iter().rev().filter_map(|(_, line)| as_title(line));
        let title = titles.next().filter(|_| !(is_apart && (is_prose || is_saved)));
        if !notes.has_keyed_title {
            notes.title = title.map(str::to_owned).or(notes.title);
        }
        let is_numbered = |title: &str| {
            title.split(' ').any(|word| word.parse::<u32>().is_ok()) && title.len() < 24
        };
        notes.has_sure_title =
            notes.title.as_deref().is_some_and(|it| !is_first || is_numbered(it));
        notes
    }

    /// Adds the lines below the board.
    pub(super) fn read_footer(&mut self, lines: &[Line]) {
        let comment =
            lines.first().filter(|(_, line)| line.starts_with(';') && !self.has_sure_title);
        self.title =
            comment.and_then(|(_, it)| as_title(it)).map(str::to_owned).or(self.title.take());
        self.read_keys(lines);
        self.par = self.par.or_else(|| par_in_title(self.title.as_ref()?));
    }

    fn read_keys(&mut self, lines: &[Line]) {
        for (number, line) in lines.iter().rev() {
            let (Some((key, value)), place) = (keyed(line), Place::new(*number, 1)) else {
                continue;
            };
            let read = match key.as_str() {
                "title" if !self.has_keyed_title && !value.is_empty() => {
                    self.title = Some(value.to_owned());
                    Ok(())
                }
                "metric" => metric(value, place).map(|metric| self.metric = Some(metric)),
                "par" => value
                    .trim_end_matches(" moves")
                    .parse()
                    .map(|par| self.par = Some(par))
                    .map_err(|_| {
                        place.error(format!("{} is no par", quoted(value)), "write a whole number")
                    }),
                "needs" => Err(place.error("Sokoban has no mechanics to need", "remove this line")),
                _ => Ok(()),
            };
            self.fault = read.err().or(self.fault.take());
        }
    }
}
