//! The options of `generate`, and its answers.

use std::num::NonZeroU64;

use kletka_core::design::{Order, Refill};
use kletka_core::grid::SKETCHES;
use serde_json::json;

use super::{Answers, NO_PANIC, Work};
use crate::values::{parse_count, parse_difficulties, parse_pars, parse_region, parse_size};
use crate::{Error, Generate, GenerateError, Input, Obstacle, Start};

/// The text is the whole pack or game, after that of `append` if it is given.
pub(super) fn generate(work: &mut Work) -> Result<Answers, Error> {
    let generator = work.puzzle.generator.ok_or_else(|| work.lacks("`generate`"))?;
    let (order, append_to) = (order(work)?, work.options.text("append"));
    let vary = work.options.positive("vary")?;
    let start = if generator.fills_regions { region(work)? } else { sketch(work)? };
    let (wanted, mut answers) = (order.count, Answers::default());
    let budget = work.limits.budget(work.limits.memory);
    match generator.generate(Generate { start, order, vary, append_to }, &budget) {
        Ok(new) if let Some(outcome) = new.none_found() => answers.add(outcome),
        Ok(new) => {
            new.levels.iter().for_each(|level| answers.add(level));
            let too_few = new
                .shortfall
                .map(|_| format!("only {} of {wanted} levels were found", new.levels.len()));
            work.warnings.lock().expect(NO_PANIC).extend(too_few);
            answers.text = Some(new.text);
        }
        Err(GenerateError::Impossible(why)) => {
            answers.add(json!({ "status": "impossible", "reason": why }))
        }
        Err(GenerateError::Unread(error)) => {
            let obstacle = Obstacle::Unread(error);
            let mut answer = json!(obstacle);
            answer["status"] = obstacle.status().into();
            answers.add(answer);
        }
        Err(GenerateError::Refused(error)) => return Err(error),
    }
    Ok(answers)
}

fn order(Work { options, puzzle, limits, .. }: &mut Work) -> Result<Order, Error> {
    let mut order = Order::default();
    order.par = options.read(("par", "-"), parse_pars)?;
    order.difficulty = options.read(("difficulty", "-"), parse_difficulties)?;
    (order.needs, order.never) = (options.names("needs"), options.names("never"));
    (order.hardest, order.unique) = (options.switch("hardest")?, options.switch("unique")?);
    (order.no_dead_ends, order.threads) = (options.switch("no_dead_ends")?, limits.threads);
    (order.count, order.seed) =
        (options.number("count")?.unwrap_or(1), options.number("seed")?.unwrap_or(0));
    order.effort = options.number::<NonZeroU64>("effort")?.map(u64::from);
    for kind in puzzle.countable {
        order.cells.extend(options.number(kind.name)?.map(|count| (kind.name.to_owned(), count)));
    }
    Ok(order)
}

fn sketch(work: &mut Work) -> Result<Start, Error> {
    let (size, has_sketch) =
        (work.options.read(("size", "x"), parse_size)?, !work.text.trim().is_empty());
    match (size, work.input()?) {
        (Some(size), input) if !has_sketch && input.level.is_none() => {
            Ok(Start::Blank(size, input.options))
        }
        (None, input) if has_sketch => Ok(Start::Sketch(input)),
        _ => Err(Error::new("give either a `size`, or a sketch and perhaps its `level`")),
    }
}

fn region(work: &mut Work) -> Result<Start, Error> {
    let options = vec![(SKETCHES.to_owned(), String::new())];
    // This is for the game's warnings.
    work.open(Input { options, ..Input::text(work.text.clone()) })?;
    let region = work.options.read(("region", ","), parse_region)?;
    let counts =
        work.options.read(("objects", ","), |text| text.split(',').map(parse_count).collect())?;
    Ok(Start::Region(
        work.input()?,
        Refill { region, counts: counts.unwrap_or_default(), ..Refill::default() },
    ))
}
