//! The options of each verb that is put to levels, and its answers.

use kletka_core::design::View;
use kletka_core::design::saved::Saved;
use kletka_core::grid::NO_GOAL;
use serde_json::{Value, json};

use super::{Answers, Work};
use crate::{
    Analyze, Check, Checklist, Error, Finding, GraphEvents, Obstacle, Render, Reply, Roam,
    RuleTally, Simplify, Solve, Steps, Verify, limit_name,
};

pub(super) fn solve(work: &mut Work) -> Result<Answers, Error> {
    let options = &mut work.options;
    let request = Solve {
        any: options.switch("any")?,
        after: options.joined("after", ""),
        never: options.names("never"),
        cost_only: false,
    };
    let levels = work.levels()?;
    work.ask(levels, &request)
}

pub(super) fn verify(work: &mut Work) -> Result<Answers, Error> {
    let (moves, optimal) = (work.options.joined("moves", ""), work.options.switch("optimal")?);
    let levels = work.levels()?;
    work.ask(
        levels,
        &Verify { moves: moves.ok_or_else(|| Error::new("`verify` needs `moves`"))?, optimal },
    )
}

pub(super) fn analyze(work: &mut Work) -> Result<Answers, Error> {
    let options = &mut work.options;
    let request = Analyze {
        brief: options.switch("brief")?,
        solutions: options.number("solutions")?,
        redundant: options.switch("redundant")?,
        map: options.switch("map")?,
        ..Analyze::default()
    };
    if request.solutions > Some(Analyze::MOST_SOLUTIONS) {
        return Err(Error::new(format!("`solutions` can be at most {}", Analyze::MOST_SOLUTIONS)));
    }
    let has_figures =
        request.brief || request.redundant || request.map || request.solutions.is_some();
    let (roam, dot) = (options.switch("roam")?, options.switch("dot")?);
    // Elsewhere `rules` may be an option of the puzzle's own.
    let rules = work.puzzle.try_rules().is_some() && options.switch("rules")?;
    if [has_figures, roam, dot, rules].into_iter().filter(|&is_asked| is_asked).count() > 1 {
        return Err(Error::new("`roam`, `dot` and `rules` each go with no other kind of analysis"));
    } else if roam {
        let mut input = work.input()?;
        input.options.push((NO_GOAL.to_owned(), String::new()));
        return work.ask(work.open(input)?, &Roam);
    } else if dot {
        return graph_events(work);
    } else if rules {
        return try_rules(work);
    }
    let levels = work.levels()?;
    work.ask(levels, &request)
}

impl Answers {
    /// For a verb whose findings have no JSON on the command line. `describe` gives a status and fields.
    fn describing<F>(
        replies: &[Reply<F>],
        describe: impl Fn(&Reply<F>, &F) -> (&'static str, Value),
    ) -> Self {
        let mut answers = Self::default();
        for reply in replies {
            let of_obstacle = |it: &Obstacle| (it.status(), json!(it));
            let (status, fields) =
                reply.outcome.as_ref().map_or_else(of_obstacle, |it| describe(reply, it));
            answers.add(reply.headed(status, fields));
        }
        answers
    }
}

fn graph_events(work: &mut Work) -> Result<Answers, Error> {
    let replies = work.levels()?.answer(&GraphEvents, &work.limits)?;
    Ok(Answers::describing(&replies, |reply, found| {
        let title = reply.title.clone().unwrap_or_else(|| format!("Level {}", reply.level));
        let dot = found.event_graph().map(|graph| graph.dot(&title));
        (found.status(), json!({ "dot": dot, "stopped_by": found.stopped_by().map(limit_name) }))
    }))
}

fn try_rules(work: &mut Work) -> Result<Answers, Error> {
    let request = work.puzzle.try_rules().ok_or_else(|| work.lacks("rules to take out"))?;
    let (mut answers, mut tally) = (Answers::default(), RuleTally::default());
    for reply in work.levels()?.answer(&request, &work.limits)? {
        tally.add(reply.outcome.as_ref().ok().map(|tried| &tried.0));
        answers.add(reply);
    }
    if tally.levels > 0 {
        answers.add(tally);
    }
    Ok(answers)
}

/// The text is the answers to save, and `against` takes such a text.
pub(super) fn check(work: &mut Work) -> Result<Answers, Error> {
    let options = &mut work.options;
    let request = Check {
        unique: options.switch("unique")?,
        no_dead_ends: options.switch("no_dead_ends")?,
        seeds: options.positive("seeds")?.unwrap_or(1),
    };
    if request.seeds > Check::MOST_SEEDS {
        return Err(Error::new(format!("`seeds` can be at most {}", Check::MOST_SEEDS)));
    }
    let (file, earlier) = (options.text("file").unwrap_or_default(), options.text("against"));
    let earlier = earlier.map(|text| text.parse::<Saved>().map_err(Error::new)).transpose()?;
    let mut list = Checklist::new(work.puzzle.info.name);
    if earlier.as_ref().is_some_and(|it| it.puzzle != list.today().puzzle) {
        return Err(Error::new("`against` has the answers of another puzzle"));
    }
    let mut input = work.input()?;
    if earlier.is_some() && input.level.is_some() {
        return Err(Error::new("`against` compares a whole pack, so it does not go with `level`"));
    }
    if work.puzzle.is_seeded && input.options.iter().all(|(key, _)| key != "seed") {
        let seed = earlier.as_ref().and_then(Saved::seed);
        input.options.extend(seed.map(|seed| ("seed".to_owned(), seed.to_owned())));
    }
    let is_whole = input.level.is_none();
    let replies = work.open(input)?.answer(&request, &work.limits)?;
    let is_whole = is_whole && replies.iter().all(|reply| reply.outcome.is_ok());
    list.add(file, replies);
    let mut answers =
        Answers { text: is_whole.then(|| list.today().to_string()), ..Answers::default() };
    let comparison = earlier.as_ref().map_or_else(|| list.alone(), |saved| list.compare(saved));
    comparison.levels.iter().for_each(|level| answers.add(level));
    comparison.missing.iter().for_each(|level| answers.add(level));
    Ok(answers)
}

pub(super) fn simplify(work: &mut Work) -> Result<Answers, Error> {
    let options = &mut work.options;
    let request = Simplify {
        unique: options.switch("unique")?,
        no_dead_ends: options.switch("no_dead_ends")?,
        needs: options.names("needs"),
    };
    let smaller = work.puzzle.simplifier.simplify(work.input()?, &request, &work.limits)?;
    work.warn(&smaller.notices);
    let mut answers = Answers { text: smaller.text, ..Answers::default() };
    smaller.levels.iter().for_each(|reply| answers.add(reply));
    Ok(answers)
}

/// The text is SVG.
pub(super) fn render(work: &mut Work) -> Result<Answers, Error> {
    let options = &mut work.options;
    let (moves, trap) = (options.joined("moves", ""), options.switch("trap")?);
    let view = match (&moves, options.switch("bare")?, options.switch("analysis")? || trap) {
        (None, false, false) => View::Solution,
        (Some(moves), false, false) => View::Attempt(moves),
        (None, true, false) => View::Bare,
        (None, false, true) => View::Analysis,
        _ => return Err(Error::new("give only one of `moves`, `bare`, and `analysis` or `trap`")),
    };
    let steps = (options.switch("steps")? || trap).then_some(Steps::Panels);
    if steps.is_some() && matches!(view, View::Bare) {
        return Err(Error::new("a `bare` picture has no `steps`"));
    }
    let request = Render {
        view,
        title: options.text("title"),
        pack_name: work.puzzle.info.name.to_owned(),
        steps,
    };
    let mut rendered = work.levels()?.render(request, &work.limits)?;
    let answers = Answers::describing(&rendered.levels, |_, stopped_by| match *stopped_by {
        Some(limit) => ("stopped", json!({ "stopped_by": limit_name(limit) })),
        None => ("drawn", json!({})),
    });
    Ok(Answers { text: rendered.pictures.pop().map(|picture| picture.svg), ..answers })
}

/// The text is the game.
pub(super) fn export(work: &mut Work) -> Result<Answers, Error> {
    let exporter = work.puzzle.exporter.ok_or_else(|| work.lacks("`export`"))?;
    work.options.read(("to", ","), |to| {
        (to == "puzzlescript").then_some(()).ok_or("give `puzzlescript`")
    })?;
    let exported = exporter.export(work.levels()?, &work.limits)?;
    let answers = Answers::describing(&exported.levels, |_, verdict| {
        (crate::reply::status(verdict), json!({ "cost": verdict.cost() }))
    });
    Ok(Answers { text: exported.game, ..answers })
}
