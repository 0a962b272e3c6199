//! The studio's view: a game or a sheet of paper, replayed from its shots.

use std::time::Duration;

use kletka_battleship::{Adviser, CellReader, Chart, Estimate, Game, Odds, OddsError, Player};
use kletka_battleship::{Rules, Setup, Ship, Side, Strategy, Strength};
use kletka_core::grid::Cell;
use kletka_search::Budget;
use serde::{Deserialize, Serialize};

use crate::Error;

/// After this long, a count gives way to an estimate from so many samples.
const COUNTING_TIME: Duration = Duration::from_secs(3);
const SAMPLES: u64 = 20_000;

/// All that has happened, and what is to be shown of it. A cell is `[x, y]`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipRequest"))]
pub struct ViewRequest {
    setup: Setup,
    table: Table,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Want>", optional))]
    want: Want,
}

/// Odds and hints may be slow, so they are asked for apart from the boards.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipWant"))]
#[serde(rename_all = "lowercase")]
enum Want {
    #[default]
    Boards,
    Odds,
    Hint,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipTable"))]
#[serde(rename_all = "lowercase")]
enum Table {
    Game(GameSoFar),
    /// The shots of a game on paper, each with its reply.
    Paper(Vec<([u32; 2], String)>),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipGame"))]
struct GameSoFar {
    #[cfg_attr(test, ts(type = "number"))]
    seed: u64,
    strength: Strength,
    first: Side,
    /// The player's fleet, as it is typed; if empty, one is dealt.
    ships: String,
    yours: Vec<[u32; 2]>,
    /// The computer's shots so far, which spare it thinking of each again.
    its: Vec<[u32; 2]>,
}

/// What was wanted, for the page to draw.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipReply"))]
pub struct ViewReply(Shown);

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipShown"))]
#[serde(untagged)]
enum Shown {
    Game {
        grid: Grid,
        opponent: &'static str,
        enemy: Board,
        own: Board,
        fleet: String,
        winner: Option<Side>,
    },
    Paper {
        grid: Grid,
        enemy: Board,
        advice: Option<[u32; 2]>,
        replies: Vec<String>,
    },
    /// Each cell's chance, row by row, and the number of fleets unless it is an estimate.
    Odds {
        chances: Vec<f64>,
        fleets: Option<String>,
    },
    Hint {
        hint: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipGrid"))]
#[serde(rename_all = "camelCase")]
struct Grid {
    columns: Vec<char>,
    #[cfg_attr(test, ts(type = "number[]"))]
    rows: Vec<u64>,
    names: Vec<String>,
    hit_shoots_again: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipBoard"))]
struct Board {
    shots: Vec<([u32; 2], String)>,
    /// The ends of each ship that the player may see.
    ships: Vec<[[u32; 2]; 2]>,
    afloat: Vec<usize>,
}

/// Replays the shots, and lets the opponent take its turn.
pub fn view(request: ViewRequest, budget: &Budget) -> Result<ViewReply, Error> {
    let ViewRequest { setup, table, want } = request;
    Ok(ViewReply(match table {
        Table::Game(so_far) => show_game(&so_far.replay(&setup, budget)?, want, budget)?,
        Table::Paper(shots) => show_paper(&setup.rules()?, &shots, want, budget)?,
    }))
}

impl GameSoFar {
    fn replay(&self, setup: &Setup, budget: &Budget) -> Result<Game, Error> {
        let mut game =
            Game::deal(setup, self.strength, &self.seed.to_string(), self.first, budget)?;
        if !self.ships.trim().is_empty() {
            game.place(self.ships.trim(), &mut CellReader::new(game.rules()))?;
        }
        let mut yours = self.yours.iter().map(cell);
        // A calculator's state depends on its aiming, so it cannot be told what it shot.
        let mut its = self.its.iter().map(cell).filter(|_| !setup.is_of_1986());
        while let Some(turn) = game.turn() {
            if turn == Side::You {
                let Some(shot) = yours.next() else { break };
                game.shoot(shot)?;
            } else {
                let shot = its.next().unwrap_or_else(|| game.aim());
                game.receive(shot)?;
            }
        }
        Ok(game)
    }
}

fn show_game(game: &Game, want: Want, budget: &Budget) -> Result<Shown, Error> {
    let (yours, winner) = (game.shots_by(Side::You), game.winner());
    match want {
        Want::Hint if winner.is_some() => Err(Error::new("the game is over")),
        Want::Hint => Ok(Shown::Hint { hint: game.hint() }),
        Want::Odds => match game.suspects() {
            Some(left) => Ok(heat(yours, |cell| left.chance(cell), Some(left.count().to_string()))),
            None => odds(yours, budget),
        },
        Want::Boards => {
            // The page is told of no ship that the player could not have seen.
            let seen = if winner.is_some() {
                game.its_fleet().ships().to_vec()
            } else {
                yours.located_ships()
            };
            let own = game.your_fleet().expect("it was dealt or typed");
            Ok(Shown::Game {
                grid: grid(game.rules()),
                opponent: game.opponent_name(),
                enemy: board(yours, &seen),
                own: board(game.shots_by(Side::Opponent), own.ships()),
                fleet: own.to_string(),
                winner,
            })
        }
    }
}

fn show_paper(
    rules: &Rules,
    shots: &[([u32; 2], String)],
    want: Want,
    budget: &Budget,
) -> Result<Shown, Error> {
    let mut chart = Chart::new(rules);
    if shots.is_empty() && chart.is_impossible() {
        return Err(Error::new(OddsError::Impossible { shot: None }));
    }
    for (index, (shot, reply)) in shots.iter().enumerate() {
        // The earlier ones were checked when they were the last.
        let record = if index + 1 == shots.len() { Chart::record_checked } else { Chart::record };
        record(&mut chart, cell(shot), reply.parse()?)?;
    }
    if matches!(want, Want::Odds) {
        return odds(&chart, budget);
    }
    let mut adviser = Adviser::new(chart.clone(), Player::new(rules, Strategy::Strongest, 1));
    Ok(Shown::Paper {
        grid: grid(rules),
        enemy: board(&chart, &chart.located_ships()),
        advice: (chart.cells_afloat() > 0).then(|| pair(adviser.aim())),
        replies: chart.possible_replies().map(|reply| reply.to_string()).collect(),
    })
}

fn odds(chart: &Chart, budget: &Budget) -> Result<Shown, Error> {
    let (rules, shots) = (chart.rules(), chart.shots());
    let shown = match Odds::count(rules, shots, &budget.clone().timeout(COUNTING_TIME)) {
        Err(OddsError::Stopped(_)) => Estimate::sample(rules, shots, SAMPLES, 1, budget)
            .map(|estimate| heat(chart, |cell| estimate.chance(cell), None)),
        counted => counted
            .map(|odds| heat(chart, |cell| odds.chance(cell), Some(odds.fleets().to_string()))),
    };
    shown.map_err(Error::new)
}

fn heat(chart: &Chart, chance: impl Fn(Cell) -> f64, fleets: Option<String>) -> Shown {
    Shown::Odds { chances: chart.rules().cells().map(chance).collect(), fleets }
}

fn grid(rules: &Rules) -> Grid {
    let notation = rules.notation();
    Grid {
        columns: (0..rules.width() as u32).map(|x| notation.column(x)).collect(),
        rows: (0..rules.height() as u32).map(|y| notation.row(y)).collect(),
        names: rules.cells().map(|cell| notation.name(cell)).collect(),
        hit_shoots_again: rules.hit_shoots_again(),
    }
}

fn board<'a>(chart: &Chart, ships: impl IntoIterator<Item = &'a Ship>) -> Board {
    Board {
        shots: chart.shots().iter().map(|&(shot, reply)| (pair(shot), reply.to_string())).collect(),
        ships: ships.into_iter().map(|ship| ship.ends().map(pair)).collect(),
        // Where sinkings are not announced, every ship is a single cell.
        afloat: match chart.rules().announces_sinking() {
            true => chart.ships_afloat(),
            false => vec![1; chart.cells_afloat()],
        },
    }
}

fn cell(&[x, y]: &[u32; 2]) -> Cell {
    Cell::new(x, y)
}

fn pair(cell: Cell) -> [u32; 2] {
    [cell.x, cell.y]
}
