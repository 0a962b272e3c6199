//! Each cell's chance of a hit, as a picture. The numbers say all that the colours do.

use anstyle::{AnsiColor, Style};

use crate::cli::report::{BAD, FAINT, STRONG};
use crate::grid::Cell;
use crate::puzzles::battleship::{Reply, Rules};

pub(super) const LEGEND: &str = "Chances of a hit, in percent. X is a hit, o a miss.";

/// From cold to hot.
const SHADES: [AnsiColor; 4] =
    [AnsiColor::Blue, AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::BrightRed];

/// The picture, without a final newline, with the best shot in brackets.
pub(super) fn draw(
    rules: &Rules,
    shots: &[(Cell, Reply)],
    chance: impl Fn(Cell) -> f64,
    best: Option<Cell>,
) -> String {
    let (notation, width) = (rules.notation(), rules.width() as u32);
    let reply_at = |cell| shots.iter().find(|(shot, _)| *shot == cell).map(|&(_, reply)| reply);
    let hottest =
        rules.cells().filter(|&cell| reply_at(cell).is_none()).map(&chance).fold(0.0, f64::max);
    let look = |cell| match (reply_at(cell), chance(cell)) {
        (Some(Reply::Miss), _) => ("o".to_owned(), Style::new()),
        (Some(_), _) => ("X".to_owned(), BAD),
        (None, 0.0) => ("·".to_owned(), FAINT),
        (None, chance) => {
            let shade = (chance / hottest * SHADES.len() as f64) as usize;
            (percent(chance), SHADES[shade.min(SHADES.len() - 1)].on_default())
        }
    };

    let labels: String = (0..width).map(|x| format!(" {:>3}", notation.column(x))).collect();
    let mut lines = vec![format!("  {labels}")];
    for y in 0..rules.height() as u32 {
        let mut line = format!("{:>2}", notation.row(y));
        let mut after_best = false;
        for cell in (0..width).map(|x| Cell::new(x, y)) {
            let (text, style) = look(cell);
            let is_best = best == Some(cell);
            let gap = " ".repeat(4 - text.chars().count() - usize::from(is_best || after_best));
            line += &match is_best {
                true => format!("{gap}{STRONG}[{text}]{STRONG:#}"),
                false => format!("{gap}{style}{text}{style:#}"),
            };
            after_best = is_best;
        }
        lines.push(line);
    }
    lines.join("\n")
}

/// Whole percents, of which 100 is kept for certainty.
fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 => "<1".to_owned(),
        100.0 if chance < 1.0 => ">99".to_owned(),
        percent => percent.to_string(),
    }
}
