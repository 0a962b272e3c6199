//! The studio's view. The page sends all that has been done since switching on.

use kletka_battleship::B334;
use kletka_battleship::calc::{Angle, Calculator, Key, Listing};
use kletka_search::Budget;
use serde::{Deserialize, Serialize};

use super::hex;
use crate::Error;

/// Every request replays them all, and this many still leave the keys responsive.
const MAX_STEPS: u64 = 1_000_000;

/// All that has been done since switching on.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CalculatorRequest"))]
pub struct ViewRequest {
    /// What the program memory held when the calculator was switched on.
    program: Program,
    history: Vec<Event>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CalculatorProgram"))]
#[serde(rename_all = "lowercase")]
enum Program {
    Listing(String),
    /// Part A of the game of 1986. Part B is keyed in when that first stops by itself.
    Game,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CalculatorEvent"))]
#[serde(untagged)]
enum Event {
    Keys(String),
    /// A listing is keyed in. The stack, the registers and the angle switch stay as they are.
    Load {
        load: String,
    },
    /// A running program goes on for at most this many steps.
    Steps(#[cfg_attr(test, ts(type = "number"))] u64),
}

/// The calculator, for the page to draw.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CalculatorReply"))]
#[serde(rename_all = "camelCase")]
pub struct ViewReply {
    display: String,
    stack: [String; 4],
    last_x: String,
    registers: Vec<String>,
    codes: Vec<String>,
    mnemonics: Vec<String>,
    counter: usize,
    angle: &'static str,
    running: bool,
    programming: bool,
    /// F or K, if it has been pressed and waits for the next key.
    shift: Option<&'static str>,
    /// Whether part A of the game has yet to stop.
    dealing: bool,
    steps: u32,
    steps_left: u32,
    warnings: Vec<String>,
}

/// Replays the keys and the steps.
pub fn view(request: ViewRequest, _: &Budget) -> Result<ViewReply, Error> {
    let read = |text: &str| {
        if text.trim().is_empty() {
            Ok(Listing::default())
        } else {
            text.parse().map_err(Error::new)
        }
    };
    let mut listing = read(if let Program::Listing(text) = &request.program { text } else { "" })?;
    let mut is_dealing = matches!(request.program, Program::Game);
    let mut calculator = if is_dealing { B334::with_part_a() } else { Calculator::from(&listing) };
    let mut steps = 0;
    for event in &request.history {
        match event {
            Event::Keys(names) => {
                let keys = Key::parse_all(names).map_err(Error::new)?;
                keys.into_iter().for_each(|key| calculator.press(key));
            }
            Event::Load { load } => {
                (listing, is_dealing) = (read(load)?, false);
                let stop = if calculator.is_running() { "RUN " } else { "" };
                let keys = Key::parse_all(&format!("{stop}F NEG RTN")).expect("those are keys");
                keys.into_iter().for_each(|key| calculator.press(key));
                calculator.load(Calculator::from(&listing).program());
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
    Ok(ViewReply {
        display: calculator.display(),
        stack: calculator.stack().map(|number| number.to_string()),
        last_x: calculator.last_x().to_string(),
        registers: calculator.registers().map(|number| number.to_string()).into(),
        codes: hex(calculator.program()),
        mnemonics: Listing::steps(calculator.program()),
        counter: calculator.counter().cell(),
        angle: match calculator.angle() {
            Angle::Radians => "RAD",
            Angle::Degrees => "DEG",
            Angle::Grads => "GRD",
        },
        running: calculator.is_running(),
        programming: calculator.is_programming(),
        shift: calculator.shift().map(|key| if key == Key::F { "F" } else { "K" }),
        dealing: is_dealing,
        steps: steps as u32,
        steps_left: (MAX_STEPS - steps) as u32,
        warnings: listing.warnings().to_vec(),
    })
}
