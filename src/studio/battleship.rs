//! The Battleship view: a game or a sheet of paper, replayed from its shots.

use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::battleship::calculators::seat;
use crate::cli::battleship::computer::{Computer, Strength};
use crate::cli::battleship::placing::scatter_singles;
use crate::cli::battleship::play::{Opponent, Side};
use crate::cli::battleship::setup::{Preset, Setup};
use crate::grid::Cell;
use crate::puzzles::battleship::hint::Suspects;
use crate::puzzles::battleship::{
    Chart, Estimate, Fleet, Odds, OddsError, Player, Referee, Reply, Rules, Shooter, Strategy,
    Target,
};
use crate::search::Budget;

/// After this long, a count gives way to an estimate from so many samples.
const COUNTING_TIME: Duration = Duration::from_secs(3);
const SAMPLES: u64 = 20_000;

#[derive(Deserialize)]
pub(super) struct Request {
    setup: Setup,
    table: Table,
    #[serde(default)]
    want: Want,
}

/// Odds and hints may be slow, so they are asked for apart from the boards.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Want {
    #[default]
    Boards,
    Odds,
    Hint,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Table {
    Game(Game),
    /// The shots of a game on paper, each with its reply.
    Paper(Vec<([u32; 2], String)>),
}

#[derive(Deserialize)]
struct Game {
    seed: u64,
    strength: Strength,
    first: Side,
    /// The player's fleet, as it is typed; if empty, one is dealt.
    ships: String,
    yours: Vec<[u32; 2]>,
    /// The computer's shots so far, which spare it thinking of each again.
    its: Vec<[u32; 2]>,
}

pub(super) fn answer(request: Request, budget: &Budget) -> Result<Value, String> {
    let Request { setup, table, want } = request;
    let rules = setup.rules().map_err(sentence)?;
    match table {
        Table::Game(game) => game.answer(&setup, &rules, want, budget),
        Table::Paper(shots) => advise(&rules, &shots, want, budget),
    }
}

impl Game {
    fn answer(
        &self,
        setup: &Setup,
        rules: &Rules,
        want: Want,
        budget: &Budget,
    ) -> Result<Value, String> {
        let (mut opponent, fleet) = self.deal(setup, rules, budget)?;
        let mut referee = Referee::new(fleet);
        let (mut yours, mut its) = (Chart::new(rules), Chart::new(rules));
        let mut turn = self.first;
        // A calculator's state depends on its aiming, so it cannot be told what it shot.
        let known = if setup.is_of_1986() { &[][..] } else { &self.its };
        while yours.cells_afloat() > 0 && its.cells_afloat() > 0 {
            let (shot, reply, chart, next) = match turn {
                Side::You => {
                    let Some(&shot) = self.yours.get(yours.shots().len()) else { break };
                    let shot = on_board(rules, shot)?;
                    (shot, opponent.answer(shot), &mut yours, Side::Opponent)
                }
                Side::Opponent => {
                    let shot = match known.get(its.shots().len()) {
                        Some(&shot) => on_board(rules, shot)?,
                        None => opponent.aim(),
                    };
                    let reply = referee.answer(shot);
                    opponent.learn(shot, reply);
                    (shot, reply, &mut its, Side::You)
                }
            };
            chart.record(shot, reply).map_err(sentence)?;
            if rules.ends_turn(reply) && chart.cells_afloat() > 0 {
                turn = next;
            }
        }
        let winner = (yours.cells_afloat() == 0 || its.cells_afloat() == 0).then_some(turn);

        match (want, setup.preset) {
            (Want::Hint, _) if winner.is_some() => Err("the game is over".to_owned()),
            (Want::Hint, _) => Ok(json!({ "hint": opponent.hint(&yours, &its) })),
            (Want::Odds, Preset::B334) => Ok(suspect(Suspects::b3_34(), rules, &yours, &its)),
            (Want::Odds, Preset::B321) => Ok(suspect(Suspects::b3_21(), rules, &yours, &its)),
            (Want::Odds, _) => odds(rules, &yours, budget),
            (Want::Boards, _) => {
                // The page is told of no ship that the player could not have seen.
                let seen = opponent.fleet().ships().iter().filter(|ship| {
                    winner.is_some() || ship.cells().all(|cell| yours.reply_at(cell).is_some())
                });
                let own = referee.fleet().ships().iter();
                Ok(json!({
                    "grid": grid(rules),
                    "opponent": opponent.name(),
                    "enemy": board(rules, &yours, seen.map(|ship| ship.ends())),
                    "own": board(rules, &its, own.map(|ship| ship.ends())),
                    "fleet": referee.fleet().to_string(),
                    "winner": winner,
                }))
            }
        }
    }

    /// The opponent, and the player's fleet.
    fn deal(
        &self,
        setup: &Setup,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<(Box<dyn Opponent>, Fleet), String> {
        let (opponent, dealt): (Box<dyn Opponent>, _) = if setup.is_of_1986() {
            let seed = self.seed.to_string();
            (seat(setup.preset, &seed, false).map_err(sentence)?, scatter_singles(rules, &seed))
        } else {
            let (computer, dealt) =
                Computer::deal(rules, self.strength, self.seed, budget).map_err(sentence)?;
            (Box::new(computer), dealt)
        };
        match self.ships.trim() {
            "" => Ok((opponent, dealt)),
            typed => Ok((opponent, Fleet::parse(rules, typed).map_err(sentence)?)),
        }
    }
}

fn advise(
    rules: &Rules,
    shots: &[([u32; 2], String)],
    want: Want,
    budget: &Budget,
) -> Result<Value, String> {
    let mut chart = Chart::new(rules);
    if shots.is_empty() && chart.is_impossible() {
        return Err(sentence(OddsError::Impossible { shot: None }));
    }
    for (index, (shot, reply)) in shots.iter().enumerate() {
        // The earlier ones were checked when they were the last.
        let record = if index + 1 == shots.len() { Chart::record_checked } else { Chart::record };
        let reply = reply.parse::<Reply>().map_err(sentence)?;
        record(&mut chart, on_board(rules, *shot)?, reply).map_err(sentence)?;
    }
    if matches!(want, Want::Odds) {
        return odds(rules, &chart, budget);
    }
    let mut adviser = Player::new(rules, Strategy::Strongest, 1);
    chart.shots().iter().for_each(|&(shot, reply)| adviser.learn(shot, reply));
    let mut lengths = chart.ships_afloat();
    lengths.dedup();
    let replies = [Reply::Miss, Reply::Hit].into_iter().chain(lengths.into_iter().map(Reply::Sunk));
    let replies = replies.filter(|&reply| chart.objection(reply).is_none());
    Ok(json!({
        "grid": grid(rules),
        "enemy": board(rules, &chart, std::iter::empty()),
        "advice": (chart.cells_afloat() > 0).then(|| pair(adviser.aim())),
        "replies": replies.map(sentence).collect::<Vec<_>>(),
    }))
}

fn odds(rules: &Rules, chart: &Chart, budget: &Budget) -> Result<Value, String> {
    let shots = chart.shots();
    match Odds::count(rules, shots, &budget.clone().timeout(COUNTING_TIME)) {
        Ok(odds) => Ok(heat(rules, |cell| odds.chance(cell), Some(odds.fleets().to_string()))),
        Err(OddsError::Stopped(_)) => {
            let estimate = Estimate::sample(rules, shots, SAMPLES, 1, budget).map_err(sentence)?;
            Ok(heat(rules, |cell| estimate.chance(cell), None))
        }
        Err(why) => Err(sentence(why)),
    }
}

/// The odds against a calculator, which can deal only a hundred fleets.
fn suspect(suspects: Suspects, rules: &Rules, yours: &Chart, its: &Chart) -> Value {
    let suspects = suspects.fitting(yours, its.shots().first().map(|&(shot, _)| shot));
    let fleets = suspects.fleets().len();
    let covering = |cell| suspects.fleets().filter(|fleet| fleet.ship_at(cell).is_some()).count();
    heat(rules, |cell| covering(cell) as f64 / fleets.max(1) as f64, Some(fleets.to_string()))
}

/// Each cell's chance, row by row, and the number of fleets unless it is an estimate.
fn heat(rules: &Rules, chance: impl Fn(Cell) -> f64, fleets: Option<String>) -> Value {
    json!({ "chances": rules.cells().map(chance).collect::<Vec<_>>(), "fleets": fleets })
}

fn grid(rules: &Rules) -> Value {
    let notation = rules.notation();
    json!({
        "columns": (0..rules.width() as u32).map(|x| notation.column(x)).collect::<Vec<_>>(),
        "rows": (0..rules.height() as u32).map(|y| notation.row(y)).collect::<Vec<_>>(),
        "names": rules.cells().map(|cell| notation.name(cell)).collect::<Vec<_>>(),
        "hitShootsAgain": rules.hit_shoots_again(),
    })
}

fn board(rules: &Rules, chart: &Chart, ships: impl Iterator<Item = [Cell; 2]>) -> Value {
    let shots = chart.shots().iter().map(|&(shot, reply)| (pair(shot), reply.to_string()));
    json!({
        "shots": shots.collect::<Vec<_>>(),
        "ships": ships.map(|ends| ends.map(pair)).collect::<Vec<_>>(),
        // Where sinkings are not announced, every ship is a single cell.
        "afloat": match rules.announces_sinking() {
            true => chart.ships_afloat(),
            false => vec![1; chart.cells_afloat()],
        },
    })
}

fn on_board(rules: &Rules, [x, y]: [u32; 2]) -> Result<Cell, String> {
    let cell = Cell::new(x, y);
    rules.contains(cell).then_some(cell).ok_or_else(|| format!("{cell} is off the board"))
}

fn pair(cell: Cell) -> [u32; 2] {
    [cell.x, cell.y]
}

fn sentence(text: impl Display) -> String {
    text.to_string()
}
