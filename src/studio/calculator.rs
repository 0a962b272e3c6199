//! The Calculator view. The page sends all that has been done since switching on.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::calc::{Angle, Calculator, Key, Listing};
use crate::puzzles::battleship::B334;
use crate::search::Budget;

/// Every request replays them all, and this many still leave the keys responsive.
const MAX_STEPS: u64 = 1_000_000;

#[derive(Deserialize)]
pub(super) struct Request {
    /// What the program memory held when the calculator was switched on.
    program: Program,
    history: Vec<Event>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Program {
    Listing(String),
    /// Part A of the game of 1986. Part B is keyed in when that first stops by itself.
    Game,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Event {
    Keys(String),
    /// A running program goes on for at most this many steps.
    Steps(u64),
}

pub(super) fn answer(request: Request, _: &Budget) -> Result<Value, String> {
    let (mut calculator, listing) = (Calculator::default(), request.program.listing()?);
    calculator.load(listing.codes());
    let mut is_dealing = matches!(request.program, Program::Game);
    if is_dealing {
        calculator = B334::with_part_a();
    }
    let mut steps = 0;
    for event in &request.history {
        match event {
            Event::Keys(names) => {
                let keys = Key::parse_all(names).map_err(|why| why.to_string())?;
                keys.into_iter().for_each(|key| calculator.press(key));
            }
            Event::Steps(most) if calculator.is_running() => {
                steps += calculator.run((MAX_STEPS - steps).min(*most));
                if is_dealing && !calculator.is_running() {
                    B334::key_in_part_b(&mut calculator);
                    is_dealing = false;
                }
            }
            Event::Steps(_) => {}
        }
    }
    Ok(json!({
        "display": calculator.display(),
        "stack": calculator.stack().map(|number| number.to_string()),
        "lastX": calculator.last_x().to_string(),
        "registers": calculator.registers().map(|number| number.to_string()),
        "codes": calculator.program().map(|code| format!("{code:02X}")).as_slice(),
        "mnemonics": Listing::steps(calculator.program()),
        "counter": calculator.counter().cell(),
        "angle": match calculator.angle() {
            Angle::Radians => "RAD",
            Angle::Degrees => "DEG",
            Angle::Grads => "GRD",
        },
        "running": calculator.is_running(),
        "programming": calculator.is_programming(),
        "dealing": is_dealing,
        "steps": steps,
        "stepsLeft": MAX_STEPS - steps,
        "warnings": listing.warnings(),
    }))
}

impl Program {
    fn listing(&self) -> Result<Listing, String> {
        match self {
            Self::Listing(text) if !text.trim().is_empty() => {
                text.parse::<Listing>().map_err(|why| why.to_string())
            }
            _ => Ok(Listing::default()),
        }
    }
}
