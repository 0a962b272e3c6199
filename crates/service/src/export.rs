//! `export`: a pack as a PuzzleScript game.

use kletka_core::design::{Exportable, Puzzle, Want};
use kletka_puzzlescript::{GAME_CELLS, GameFile, LEVEL_CELLS, Severity, entry};
use kletka_search::Verdict;

use crate::{Error, Levels, Limits, Obstacle, Reply};

/// A puzzle's way to become a PuzzleScript game.
#[derive(Clone, Copy, Debug)]
pub struct Exporter(fn(Levels, &Limits) -> Result<Exported, Error>);

/// The reply to an export.
#[derive(Clone, Debug)]
pub struct Exported {
    /// `None` if some level could not be read.
    pub game: Option<String>,
    /// For each level, the search for the par that it is given.
    pub levels: Vec<Reply<Verdict<(), u128>>>,
}

impl Exporter {
    pub(crate) fn of<P: Puzzle + Exportable>() -> Self {
        Self(export::<P>)
    }

    /// Writes levels of its puzzle as a game, each with the par that a search finds.
    ///
    /// # Errors
    ///
    /// If the game would pass the limits on what can be read.
    pub fn export(&self, levels: Levels, limits: &Limits) -> Result<Exported, Error> {
        self.0(levels, limits)
    }
}

fn export<P: Puzzle + Exportable>(pack: Levels, limits: &Limits) -> Result<Exported, Error> {
    let budget = limits.budget(limits.memory / 2);
    let (mut levels, mut kept, mut section, mut all_cells) =
        (Vec::new(), Vec::new(), String::new(), 0);
    for found in pack {
        let number = found.number;
        let outcome = match found.level {
            Ok(any) => {
                let level = any.as_type::<P>();
                all_cells += level.puzzlescript_cells();
                if level.puzzlescript_cells() > LEVEL_CELLS || all_cells > GAME_CELLS {
                    return Err(Error::new(format!(
                        "level {number} does not fit: a PuzzleScript level may have {LEVEL_CELLS} \
                         cells, and a game {GAME_CELLS}"
                    )));
                }
                let exported = level.as_exported();
                let verdict = exported
                    .as_ref()
                    .unwrap_or(level)
                    .search(Want::Cost, &budget)
                    .verdict
                    .map(drop);
                let title =
                    found.title.clone().unwrap_or_else(|| format!("{} {number}", P::LEVEL_NOUN));
                section += &entry(
                    &title,
                    // A game tests for a win only after a move.
                    verdict.cost().filter(|&par| par > 0).map(|par| par as u64),
                    &[],
                    &level.puzzlescript_rows(),
                );
                kept.push(any);
                Ok(verdict)
            }
            Err(error) => Err(Obstacle::Unread(error)),
        };
        levels.push(Reply { level: number, title: found.title, par: found.par, outcome });
    }
    if kept.len() < levels.len() {
        return Ok(Exported { game: None, levels });
    }
    let game = P::puzzlescript_rules(&Vec::from_iter(kept.iter().map(|any| any.as_type::<P>())))
        + &section;
    match GameFile::compile(&game).diagnostics().iter().find(|it| it.severity == Severity::Error) {
        Some(error) => Err(Error::new(format!("the game would not load: {}", error.message))),
        None => Ok(Exported { game: Some(game), levels }),
    }
}
