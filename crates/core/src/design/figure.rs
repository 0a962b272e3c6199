//! What a picture of a level shows, and what its caption says.

use super::picture::{MOST_MOVES, picture};
use super::verify::verify;
use super::{
    Analysis, Ask, MovesError, Puzzle, Question, Route, Verification, Want, counted, replay,
};
use crate::scene::svg::{Card, Figure};
use kletka_search::{Budget, Limit, Verdict};

/// What is drawn on a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View<'a> {
    /// Nothing.
    Bare,
    /// A shortest solution.
    Solution,
    /// These moves.
    Attempt(&'a str),
    /// Distances to the goal, dead ends and the first trap.
    Analysis,
}

/// A level ready to be drawn.
pub struct Illustration {
    /// Its picture and words.
    pub card: Card,
    /// The limit that stopped its search, if one did.
    pub stopped_by: Option<Limit>,
    /// The moves that it is about: the solution, the attempt or the first trap.
    pub route: Route,
}

/// Searches a level as far as a view needs, and draws it.
pub fn illustrate<G: Puzzle>(
    level: &G,
    title: String,
    claimed_par: Option<u64>,
    view: View,
    budget: &Budget,
) -> Result<Illustration, MovesError> {
    let (unsearchable, mut route) = (level.unsearchable(), Route::NONE);
    let under =
        |seed: Option<&str>| Vec::from_iter(seed.map(|it| format!("Under the seed {it:?}.")));
    let (figure, verdict, remarks) = match view {
        View::Bare | View::Solution if unsearchable.is_some() => {
            let verdict = Verdict::Stopped { at_least: 0, by: Limit::Cancelled };
            (Figure::new(level.scene(&level.start())), verdict, Vec::new())
        }
        View::Bare => {
            let answer = level.search(Want::Cost, budget);
            let mut scene = level.scene(&level.start());
            scene.hide_hints();
            (Figure::new(scene), answer.verdict.clone().map(drop), under(answer.seed()))
        }
        View::Solution => {
            let answer = level.search(Want::Moves, budget);
            let evidence = answer.evidence.as_deref();
            let mut figure = Figure::new(picture(level, answer.route(), evidence, false));
            let mut remarks =
                Vec::from_iter(evidence.map(|it| it.words.clone()).filter(|it| !it.is_empty()));
            remarks.extend(follow(level, answer.route(), &mut figure));
            route = answer.route().clone();
            (figure, answer.verdict.map(drop), remarks)
        }
        View::Attempt(moves) => {
            let found = verify(level, moves, budget)?;
            let mut figure =
                Figure::new(picture(level, found.played(), None, found.judged && !found.wins));
            let mut remarks =
                [vec![judgement(level, &found)], under(found.seed.as_deref())].concat();
            remarks.extend(follow(level, found.played(), &mut figure));
            route = found.played().clone();
            (figure, found.shortest, remarks)
        }
        View::Analysis => {
            let traps = level.declines(Question::DeadEnds).is_none();
            let analysis = level.survey(Ask { traps, map: true, ..Ask::COUNTS }, budget);
            let verdict = analysis.answer.verdict.clone().map(drop);
            let mut remarks = [findings(&analysis), under(analysis.answer.seed())].concat();
            route =
                analysis.traps.as_ref().and_then(|it| it.first_trap.clone()).unwrap_or_default();
            let figure = map(level, analysis);
            let avatar = figure.scene.avatar.as_ref().filter(|_| verdict.cost().is_some());
            remarks.extend(avatar.map(|avatar| avatar.map_caption.to_owned()));
            (figure, verdict, remarks)
        }
    };
    if let Some(why) = unsearchable {
        let caption = [vec![format!("No par: {why}.")], remarks].concat();
        return Ok(Illustration {
            card: Card { title, caption, figure: Some(figure) },
            stopped_by: None,
            route,
        });
    }
    let mut caption = vec![match verdict {
        Verdict::Solved { cost, .. } => format!("Par: {}.", level.cost_in_words(cost)),
        Verdict::Unsolvable => "Unsolvable: no sequence of moves wins.".to_owned(),
        Verdict::Stopped { at_least, .. } => {
            format!(
                "Search stopped: the par, if any, is at least {}.",
                level.cost_in_words(at_least)
            )
        }
    }];
    let is_wrong =
        |&par: &u64| verdict.stopped_by().is_none() && verdict.cost() != Some(par.into());
    caption.extend(
        claimed_par.filter(is_wrong).map(|par| format!("The file says that par is {par}.")),
    );
    caption.extend(remarks);
    Ok(Illustration {
        card: Card { title, caption, figure: Some(figure) },
        stopped_by: verdict.stopped_by(),
        route,
    })
}

/// Spells a route out if it is short, and notes an avatar's stamps along it.
fn follow<G: Puzzle>(level: &G, route: &Route, figure: &mut Figure) -> Option<String> {
    const MOST_SPELLED: u128 = 120;
    if route.len() > MOST_MOVES as u128 {
        return Some(format!("Only the first {MOST_MOVES} moves are drawn."));
    }
    if route.is_empty() || route.len() > MOST_SPELLED {
        return None;
    }
    if figure.scene.avatar.is_some() {
        replay(level, route, |position| {
            let avatar = level.scene(position).avatar.unwrap_or_default();
            figure.stamps.push(avatar.stamp);
            figure.stamp_tiles.extend(avatar.tiles);
        });
    }
    let letters: Vec<_> = route.moves().map(|step| step.letter().to_string()).collect();
    Some(format!("Moves: {}", letters.join(" ")))
}

fn judgement<G: Puzzle>(level: &G, found: &Verification) -> String {
    let cost = level.cost_in_words(found.cost);
    match (&found.illegal, found.claimed_cost) {
        _ if !found.judged => "These moves could not be judged within the limits.".to_owned(),
        (Some(illegal), _) => format!("Move {} is illegal: {}.", illegal.number, illegal.reason),
        _ if found.wins => format!("These moves win with {cost}."),
        (_, Some(claim)) if claim != found.cost => format!("These moves take {cost}, not {claim}."),
        _ => "These moves do not win.".to_owned(),
    }
}

fn map<G: Puzzle>(level: &G, analysis: Analysis) -> Figure {
    let evidence = analysis.answer.evidence.as_deref();
    let mut figure = Figure::new(picture(level, &Route::default(), evidence, false));
    analysis.annotate(&mut figure.scene);
    let start = level.cell(&level.start()).map(|cell| cell.index(figure.scene.width));
    if let Some(note) = start.and_then(|start| figure.scene.notes.get_mut(start)) {
        let opening = level.opening_cost().map_or(0, u64::from);
        note.distance = analysis.answer.verdict.cost().map(|par| par as u64 - opening);
    }
    if let Some(trap) = analysis.traps.and_then(|traps| traps.first_trap) {
        figure.trap = picture(level, &trap, None, false).routes.swap_remove(0);
    }
    figure
}

fn findings(analysis: &Analysis) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(traps) = &analysis.traps {
        let reachable = counted(traps.reachable.into(), "state");
        sentences.push(format!("Dead ends: {} of {reachable}.", traps.dead_ends));
    }
    if let (Some(count), Some(_)) = (&analysis.optimal_solutions, analysis.answer.verdict.cost()) {
        sentences.push(format!("Shortest solutions: {count}."));
    }
    sentences.extend(analysis.answer.evidence.as_ref().map(|evidence| evidence.words.clone()));
    sentences
}
