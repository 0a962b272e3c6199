//! Random games, on which the solver must equal the plain engine.

use super::batch::LevelRules;
use super::bound::Bounds;
use super::deadlock::Deadlocks;
use super::dice::DRAW_BITS;
use super::foresight::Foresight;
use super::key::Layout;
use super::learning::Learner;
use super::model::Model;
use super::needs::Needs;
use super::program::{Program, Reading};
use super::strides::Stride;
use super::win::{Method, Searches};
use super::*;
use crate::rule::Command;
use crate::stepwise::Stepwise;
use crate::{GameFile, Level, turn};
use kletka_core::contract::{assert_matches_brute_force, random_grid};
use kletka_core::design::{Ask, Extra, Move, Playable, Searchable, Want, replay, search_plainly};
use kletka_search::graph::{Graph, Reach};
use kletka_search::tuned::{self, Anytime, Best};
use kletka_search::{BatchRules, Expansion};

const HEAD: &str = "OBJECTS\n\nBackground .\nblack\n\nTarget T\nred\n\nDust D\ngrey\n\n\
    Player P\nwhite\n\nWall #\nbrown\n\nCrate C\norange\n\nBall B\nblue\n\nMist M\ngreen\n\n\
    Fog F\ngreen\n\nRock R\nbrown\n\n\
    LEGEND\n\nThing = Crate or Ball\nStone = Wall or Rock\nHaze = Mist or Fog\nSolid = Stone or Thing\nAnything = Thing or Dust or Mist\n\
    * = Crate and Target\n\nSOUNDS\n\n\
    COLLISIONLAYERS\n\nBackground\nTarget, Dust\nPlayer, Wall, Rock, Crate, Ball\nMist, Fog\n\nRULES\n\n";

const FAMILIAR: &[&str] = &[
    "[ > Player | Thing ] -> [ > Player | > Thing ]",
    "[ > Player | Crate ] -> [ > Player | > Crate ]",
    "[ > Thing | Thing ] -> [ > Thing | > Thing ]",
    "[ < Player | Crate ] -> [ < Player | < Crate ]",
    "[ > Player | Crate | no Solid ] -> [ | Player | Crate ]",
    "[ > Player | ... | Ball ] -> [ | ... | Player ]",
    "[ > Player ] [ Ball ] -> [ > Player ] [ > Ball ]",
    "rigid [ > Player | Crate ] -> [ > Player | > Crate ]\n+ rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]",
    "down [ stationary Ball | no Solid no Player ] -> [ down Ball | ] again",
    "late [ Player no Target ] -> [ Player Dust ]",
    "late [ Crate | Crate ] -> [ | ]",
    "[ > Player | Crate ] -> [ > Player | ]",
    "late [ Player Target ] -> [ Player Target Mist ]",
    "late [ Crate Target ] -> [ Ball Target ]",
    "[ > Player ] -> [ > Player Mist ] again",
    "[ Mist | no Mist ] -> [ | Mist ]",
    "[ > Player | Stone ] -> [ > Player | Rock ]",
    "[ Fog ] -> [ ] again\n[ Mist ] -> [ Fog ] again",
    "[ > Player | Wall ] -> [ Player | Wall ] again\n[ > Player | Wall ] -> [ Player | Rock ]",
    "[ stationary Player ] [ Ball ] -> [ Player ] [ right Ball ]",
    "[ > Player | Crate Mist ] -> [ > Player | > Crate > Mist ]",
    DEADLY_STONE,
];

const DEADLY_STONE: &str = "[ > Player | Stone ] -> [ | Stone ]";

/// Rules that call on chance: for scenery, for play, or for both.
const CHANCY: &[&str] = &[
    "random [ no Haze no Stone ] -> [ random Haze ]",
    "[ > Player no Haze ] -> [ > Player random Haze ]",
    "[ > Player | Stone ] -> [ > Player | random Stone ]",
    "[ Wall ] -> [ random Stone ]",
    "[ stationary Haze ] -> [ randomdir Haze ]",
    "random [ Haze ] -> [ ] again",
    "random [ Mist ] -> [ Fog ]\n+ [ Crate Target ] -> [ Ball Target ]",
    "random [ > Player | Crate ] -> [ > Player | > Crate ]",
    "random [ action Player ] [ Thing ] -> [ Player ] [ up Thing ]",
    "[ stationary Ball ] -> [ randomdir Ball ]",
    "[ action Player | Thing ] -> [ Player | random Thing ]",
    "[ Dust no Player ] -> [ random Dust random Fog ]",
    "[ Mist Player ] -> cancel sfx0",
];

/// A rule made of random parts. Many do not compile.
fn random_rule(rng: &mut fastrand::Rng) -> String {
    let prefix =
        *rng.choice(&["", "", "", "late", "rigid", "+", "horizontal", "up", "left"]).unwrap();
    let word = |rng: &mut fastrand::Rng| {
        let pushes = ["", "", "", "no", ">", "<", "^", "moving", "stationary", "action"];
        let names =
            ["Player", "Player", "Crate", "Ball", "Thing", "Target", "Dust", "Mist", "Anything"];
        format!(
            "{} {} ",
            pushes[rng.usize(..if prefix == "late" { 4 } else { pushes.len() })],
            names[rng.usize(..names.len())]
        )
    };
    let (mut left, mut right) = (String::new(), String::new());
    for _ in 0..[1, 1, 1, 2][rng.usize(..4)] {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for slot in 0..rng.usize(1..=3) {
            if slot > 0 && rng.u8(..4) == 0 {
                before.push("...".to_owned());
                after.push("...".to_owned());
            }
            let tested: String = (0..[0, 1, 1, 1, 2][rng.usize(..5)]).map(|_| word(rng)).collect();
            after.push(
                [tested.clone(), word(rng), String::new(), tested.clone() + &word(rng)]
                    [rng.usize(..4)]
                .clone(),
            );
            before.push(tested);
        }
        left += &format!("[ {} ]", before.join(" | "));
        right += &format!("[ {} ]", after.join(" | "));
    }
    let command =
        rng.choice(["", "", "", "", "", "", "again", "again", "cancel", "restart", "win"]);
    format!("{prefix} {left} -> {right} {}", command.unwrap())
}

fn random_level(rng: &mut fastrand::Rng) -> (String, Level) {
    random_level_with(&[""], rng)
}

/// With one of these rules among its own.
fn random_level_with(extra: &[&str], rng: &mut fastrand::Rng) -> (String, Level) {
    loop {
        let mut rule = || {
            if rng.bool() {
                random_rule(rng)
            } else {
                FAMILIAR[rng.usize(..FAMILIAR.len())].to_owned()
            }
        };
        let [a, b, c] = [rule(), rule(), rule()];
        let rules = match rng.u8(..5) {
            0 => format!("{a}\nstartloop\n{b}\n{c}\nendloop"),
            1 | 2 => format!("{}\n{a}", FAMILIAR[0]),
            _ => format!("{a}\n{b}\n{c}"),
        };
        let extra = rng.choice(extra).unwrap();
        let rules =
            if rng.bool() { format!("{extra}\n{rules}") } else { format!("{rules}\n{extra}") };
        let prelude = [
            "",
            "realtime_interval 1",
            "noaction",
            "require_player_movement",
            "run_rules_on_level_start",
        ];
        let conditions = [
            "all Target on Crate",
            "all Crate on Target",
            "all Target on Thing",
            "some Player on Target",
            "some Ball on Target",
            "no Crate",
            "all Target on Mist",
            "all Anything on Target",
            "no Thing on Dust",
            "no Ball\nall Player on Target",
        ];
        let (width, height) = (rng.usize(2..=5), rng.usize(2..=4));
        let mut cells: Vec<_> = "PTC.B#M..#.D.C.T..M*".chars().take(width * height).collect();
        rng.shuffle(&mut cells);
        let rows: Vec<_> = cells.chunks(width).map(String::from_iter).collect();
        let text = format!(
            "{}\n\n{HEAD}{rules}\n\nWINCONDITIONS\n\n{}\n\nLEVELS\n\n{}\n",
            rng.choice(prelude).unwrap(),
            rng.choice(conditions).unwrap(),
            rows.join("\n"),
        );
        let game = GameFile::compile(&text);
        let is_sound = game.diagnostics().iter().all(|it| it.severity == crate::Severity::Warning);
        match &game.levels()[..] {
            [level]
                if is_sound && is_brief(level) && suits(&level.script, &level.start().position) =>
            {
                return (text, level.clone());
            }
            _ => {}
        }
    }
}

/// Rules that never settle are tried too, but only where the plain engine can afford them.
fn is_brief(level: &Level) -> bool {
    let loops = !level.script.early.loops.is_empty() || !level.script.late.loops.is_empty();
    let repeats = level
        .script
        .early
        .rules()
        .chain(level.script.late.rules())
        .any(|rule| rule.commands.contains(&Command::Again));
    !(loops && (repeats || level.board.cells() > 6))
        && level.unsearchable().is_none()
        && !level.start().position.won
}

fn rounds(usual: usize) -> usize {
    std::env::var("KLETKA_FUZZ").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// Whether the plain engine's first moves all end, and so are quick.
fn settles(level: &Level) -> bool {
    let start = level.start().position;
    let endless = |&push| {
        turn::play(&level.script, &start, Some(push), &Default::default())
            == Err(turn::Fault::Endless)
    };
    !content::PUSHES.iter().any(endless)
}

/// Runs a test on the whole game, under its seed if it has chance.
fn with_whole(level: &Level, budget: &Budget, test: impl FnOnce(&Model, &mut Meter)) {
    let (start, meter) = (level.start().position, &mut Meter::new(budget).unwrap());
    let foresight = &Foresight::new(&level.script, &start.board, meter).unwrap();
    let reading = Reading { chance: start.chance(), has_ticks: true, ..Reading::default() };
    let program = Program::new(foresight, &start.board, reading, meter).unwrap();
    test(
        &Model { foresight, program, board: &start.board, is_reduced: false, has_chance: false },
        meter,
    );
}

/// How many draws lead from one position to a later one.
fn draws_between(from: &Position, to: &Position) -> usize {
    let Some(mut chance) = from.chance() else { return 0 };
    let is_later = |_: &usize| {
        let is_there = Some(chance) == to.chance();
        chance.fraction();
        is_there
    };
    (0..).find(is_later).unwrap()
}

#[test]
fn a_batch_of_moves_equals_the_plain_moves() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..rounds(250) {
        let (text, level) =
            random_level_with(if round % 2 == 0 { &[""] } else { CHANCY }, &mut rng);
        let start = level.start().position;
        with_whole(&level, &Budget::default(), |Model { foresight, program, .. }, meter| {
            let none = Deadlocks::NONE;
            let rules = LevelRules::with_full_keys(program, &none);
            let key = |at: &Position| {
                let layout = Layout::new(
                    foresight,
                    &program.table.objects,
                    &at.board,
                    start.chance().is_some(),
                );
                let (mut key, draws) = (layout.start, draws_between(&start, at));
                key[0] |= u8::from(at.won);
                for (bit, digit) in layout.draws.zip(0..DRAW_BITS) {
                    key[bit / 8] |= ((draws >> digit & 1) as u8) << (bit % 8);
                }
                key
            };
            let (mut positions, mut expected, mut parents) =
                (vec![start.clone()], Vec::new(), Vec::new());
            let mut is_partial = false;
            for parent in 0..12 {
                let from = positions[rng.usize(positions.len() / 2..positions.len())].clone();
                parents.push(key(&from));
                for &step in Level::MOVES {
                    let Ok(outcome) = level.perform(&from, step, &Default::default()) else {
                        continue;
                    };
                    is_partial |= outcome.fault == Some(turn::Fault::Endless);
                    if outcome.fault.is_none() && outcome.position != from {
                        expected.push((parent, step, key(&outcome.position)));
                        positions.extend(Some(outcome.position).filter(|to| !to.won));
                    }
                }
                if is_partial {
                    break;
                }
            }
            let (mut found, scratch) = (Vec::new(), &mut rules.scratch(meter.watch()));
            let expansion = rules.expand(scratch, &mut parents, |parent, step: Move, key, _| {
                found.push((parent, step, key.clone()));
            });
            assert!(
                found == expected && (expansion == Ok(Expansion::Incomplete)) == is_partial,
                "{text}"
            );
        });
    }
}

#[test]
fn an_answer_without_a_seed_is_the_plain_one_under_every_seed() {
    let (mut rng, small) = (fastrand::Rng::with_seed(4), Budget::default().max_states(150));
    let (mut seedless, mut seeded) = (0, 0);
    for _ in 0..rounds(200) {
        let (text, level) = random_level_with(CHANCY, &mut rng);
        if !settles(&level) {
            continue;
        }
        let answer = level.search(Want::Moves, &small);
        let counted = level.survey(Ask::COUNTS, &small).answer;
        for seed in ["0", "a", "b", "c"] {
            let level = level.under_seed(seed).unwrap();
            let plain = Stepwise::new(&level, &level.start().position).solve(&small).verdict;
            for answer in
                [&answer, &counted].into_iter().filter(|it| it.seed().is_none_or(|own| own == seed))
            {
                let wins = replay(&level, answer.route(), |_| {}).won;
                let agrees = match (&answer.verdict, &plain) {
                    (Verdict::Solved { cost, .. }, Verdict::Stopped { at_least, .. }) => {
                        wins && at_least <= cost
                    }
                    (Verdict::Solved { cost, .. }, plain) => wins && plain.cost() == Some(*cost),
                    (Verdict::Unsolvable, plain) => plain.cost().is_none(),
                    (Verdict::Stopped { at_least, .. }, plain) => {
                        plain.cost().is_none_or(|cost| *at_least <= cost)
                    }
                };
                assert!(agrees, "{answer:?}\n{plain:?} under {seed}\n{text}");
            }
        }
        if answer.verdict.cost().is_some() {
            *if answer.seed().is_some() { &mut seeded } else { &mut seedless } += 1;
        }
    }
    assert!(seedless > 10 && seeded > 3, "{seedless} {seeded}");
}

#[test]
fn pruning_changes_no_answer_and_no_count() {
    let (mut rng, small) = (fastrand::Rng::with_seed(2), Budget::default().max_states(300));
    let (mut solved, mut pruned) = (0, 0);
    for _ in 0..rounds(250) {
        let (text, level) = random_level(&mut rng);
        let ask = Ask { traps: true, map: true, list: 3, extra: Extra::Assessment };
        let analysis = level.survey(ask, &small);
        if analysis.answer.verdict.stopped_by().is_some() || analysis.answer.evidence.is_some() {
            continue;
        }
        let answer = level.search(Want::Moves, &small);
        assert_eq!(
            answer.verdict.clone().map(drop),
            search_plainly(&level, &Budget::default()).verdict.map(drop),
            "{text}"
        );
        assert_eq!(
            replay(&level, answer.route(), |_| {}).won,
            answer.verdict.cost().is_some(),
            "{text}"
        );
        // The counts leave out ticks that change only scenery.
        if level.script.prelude.realtime_interval.is_none() {
            assert_matches_brute_force(&level, ask, &analysis);
        }
        solved += usize::from(answer.verdict.cost().is_some());
        pruned += usize::from(
            answer.verdict == Verdict::Unsolvable && answer.states < analysis.answer.states,
        );
    }
    assert!(solved > 20 && pruned > 20, "{solved} {pruned}");
}

#[test]
fn every_method_finds_the_cost_of_the_unpruned_search() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(3), Budget::default().max_states(3000));
    let (mut walked, mut bounded) = (0, 0);
    for _ in 0..rounds(600) {
        let (text, level) = random_level(&mut rng);
        with_whole(&level, &budget, |model, meter| {
            let (none, searches) = (Deadlocks::NONE, Searches::new(model));
            let plain = tuned::par_bfs(&LevelRules::with_full_keys(&model.program, &none), meter);
            let Some(plain) = plain.ok().filter(|_| !meter.left_out) else { return };
            let wins_in = |strides: &[Stride]| {
                let replayed = replay(&level, &Route::from_steps(searches.moves(strides)), |_| {});
                assert!(replayed.won && replayed.cost == searches.cost(strides).into(), "{text}");
                searches.cost(strides)
            };
            let unlimited = Budget::default().max_states(100_000);
            let meter = &mut Meter::new(&unlimited).unwrap();
            for method in [Method::BreadthFirst, Method::Bounded, Method::InStrides] {
                let verdict = searches.prove_by(method, i64::MAX, u64::MAX, meter);
                let best = Best::of_proof(verdict.unwrap().unwrap()).map(|best| best.moves);
                assert_eq!(best.as_deref().map(wins_in), plain.cost(), "{method:?}\n{text}");
                walked += usize::from(best.iter().flatten().any(|stride| stride.cost() > 1));
            }
            let first = searches.first_win(meter).unwrap();
            let shortest = first.map(|first| searches.shorten(&first, 1 << 16, meter).unwrap());
            assert_eq!(shortest.as_deref().map(wins_in), plain.cost(), "{text}");
            let bounds = Bounds::new(&Needs::all(model.foresight), model, meter).unwrap();
            bounded += usize::from(plain.cost().is_some() && !bounds.is_empty());
        });
    }
    assert!(walked > 10 && bounded > 10, "{walked} {bounded}");
}

fn level_of(rules: &str, condition: &str, rows: &str) -> Level {
    let text = format!("{HEAD}{rules}\n\nWINCONDITIONS\n\n{condition}\n\nLEVELS\n\n{rows}\n");
    GameFile::compile(&text).levels()[0].clone()
}

#[test]
fn no_state_that_can_be_won_has_a_learned_pattern() {
    let (mut rng, budget, mut lost) = (fastrand::Rng::with_seed(5), Budget::default(), 0);
    let ways =
        [FAMILIAR[0], FAMILIAR[1], FAMILIAR[3], "[ > Player | Crate ] -> [ > Player | ^ Crate ]"];
    for _ in 0..rounds(400) {
        let other = [rng.choice(FAMILIAR).unwrap(), DEADLY_STONE, ""][rng.usize(..3)];
        let rules = format!("{}\n{other}", rng.choice(ways).unwrap());
        let condition =
            rng.choice(["all Target on Crate", "all Crate on Target", "all Target on Thing"]);
        let (size, pieces) =
            ((rng.usize(3..6), 4), rng.choice(["PCCTT", "PC*T", "PCBTT", "PC**T"]));
        let rows = random_grid(&mut rng, size, &[('.', 6), ('#', 1)], None, pieces.unwrap());
        let level = level_of(&rules, condition.unwrap(), &rows);
        with_whole(&level, &budget, |model, meter| {
            let (none, searches) = (Deadlocks::NONE, Searches::new(model));
            let rules = LevelRules::with_full_keys(&model.program, &none);
            for game in searches.small_games(meter).unwrap() {
                let Ok(graph) = Graph::explore(&rules, Reach::All, meter) else { return };
                let (distances, mut learner) =
                    (graph.distances(meter).unwrap(), Learner::new(game));
                let (mut batch, mut keys) =
                    (rules.scratch(meter.watch()), vec![rules.initial(); 16]);
                for first in (0..graph.states()).step_by(16).take(100) {
                    let ids = first..graph.states().min(first + 16);
                    ids.clone().zip(&mut keys).for_each(|(id, key)| graph.load(id, key));
                    let lanes = batch.load(&keys[..ids.len()]);
                    learner.credit = 1 << 20;
                    for lane in learner.lost(&batch.engine.planes, lanes).ones() {
                        assert_eq!(distances.cost(first + lane as u32), None, "{level}\n{rows}");
                        lost += usize::from(distances.cost(0).is_some());
                    }
                }
            }
        });
    }
    assert!(lost > 1000, "{lost}");
}

#[test]
fn a_pull_that_kills_the_player_may_still_win() {
    let rules = format!("{}\n[ > Player | Rock ] -> [ | Rock ]", FAMILIAR[3]);
    let level = level_of(&rules, "all Target on Crate", "#.CTR\n###P#");
    with_whole(&level, &Budget::default(), |model, meter| {
        let searches = Searches::new(model);
        assert_eq!(searches.small_games(meter).unwrap().len(), 1);
        let (game, mut area) = (&searches.small_games(meter).unwrap()[0], Default::default());
        assert!(!game.is_lost(7, &[4], &mut area, &mut 0));
    });
    assert_eq!(level.search(Want::Cost, &Budget::default()).verdict.cost(), Some(2));
}

#[test]
fn crates_that_hold_each_other_against_a_wall_are_not_searched_past() {
    let level = level_of(FAMILIAR[1], "all Target on Crate", ".T.CC.T.\n........\n...P....");
    let answer = level.search(Want::Cost, &Budget::default());
    assert_eq!((answer.verdict, answer.states), (Verdict::Unsolvable, 1));
}

#[test]
fn a_push_of_two_layers_at_once_does_not_raise_the_bound() {
    let rules = "[ > Player | Crate Mist ] -> [ > Player | > Crate > Mist ]";
    let text = format!(
        "{}{rules}\n\nWINCONDITIONS\n\nall Load on Target\n\nLEVELS\n\nPL....T\n",
        HEAD.replace("* =", "Load = Crate or Mist\nL = Crate and Mist\n* =")
    );
    let level = GameFile::compile(&text).levels()[0].clone();
    with_whole(&level, &Budget::default(), |model, meter| {
        let verdict = Searches::new(model).prove_by(Method::Bounded, i64::MAX, 6, meter);
        assert_eq!(verdict.unwrap().unwrap().cost(), Some(5));
    });
}

#[test]
fn scenery_that_may_never_settle_makes_an_answer_name_its_seed() {
    let draw = "[ Dust ] -> [ random Haze ] again";
    for (rules, has_seed) in
        [("[ Mist ] -> [ ] again", false), ("[ Mist | no Haze ] -> [ | Mist ] again", true)]
    {
        let level = level_of(&format!("{rules}\n{draw}"), "some Player on Target", "P..T\nD...");
        for seed in ["0", "1", "2", "3"] {
            let (level, small) =
                (level.under_seed(seed).unwrap(), Budget::default().max_states(99));
            for answer in
                [level.search(Want::Moves, &small), level.survey(Ask::COUNTS, &small).answer]
            {
                assert_eq!(answer.seed().is_some(), has_seed, "{rules} {answer:?}");
            }
        }
    }
}

#[test]
fn a_message_that_depends_on_chance_is_warned_of() {
    let rules =
        "late [ Player Target ] -> [ Player Target random Haze ]\nlate [ Fog ] -> message Fog";
    for seed in ["0", "1", "2", "3"] {
        let level = level_of(rules, "some Player on Target", "P.T").under_seed(seed).unwrap();
        assert!(level.search(Want::Moves, &Budget::default()).warning().is_some());
    }
}

#[test]
fn threads_change_no_cost() {
    let rows = "P......\n.C.C.C.\n.......\n.T.T..T\n.......";
    let level = level_of(FAMILIAR[1], "all Target on Crate", rows);
    let [one, three] =
        [1, 3].map(|threads| level.search(Want::Moves, &Budget::default().threads(threads)));
    assert!(one.verdict.cost().is_some(), "{one:?}");
    assert_eq!(one.verdict.cost(), three.verdict.cost());
}

#[test]
fn an_endless_loop_over_scenery_still_cuts_off_the_rules_after_it() {
    for (flip, flop) in [
        ("[ Wall ] -> [ Wall Mist ]", "[ Wall ] -> [ Wall no Mist ]"),
        ("[ Mist ] -> [ action Mist ]", "[ Mist ] -> [ stationary Mist ]"),
    ] {
        let rules = format!("startloop\n{flip}\n{flop}\nendloop\n[ > Player ] -> cancel");
        let level = level_of(&rules, "some Player on Target", "#PM.T");
        assert_eq!(level.search(Want::Cost, &Budget::default()).verdict.cost(), Some(3), "{rules}");
    }
}

#[test]
fn forbidding_a_rule_takes_away_just_the_moves_that_fire_it() {
    let (mut rng, small) = (fastrand::Rng::with_seed(11), Budget::default().max_states(300));
    let (mut taken, mut kept) = (0, 0);
    for _ in 0..rounds(300) {
        let (text, level) = random_level(&mut rng);
        let (script, watch) = (&level.script, &kletka_search::Watch::default());
        let Some(line) = rng.choice(script.acting_lines()) else { continue };
        let without = level.forbidding(&[&format!("line {line}")]).unwrap();
        // A try that is rolled back or cancelled fires rules, and uses none.
        let undoes =
            |rule: &crate::rule::Rule| rule.rigid || rule.commands.contains(&Command::Cancel);
        let is_plain = !script.is_random()
            && !script.prelude.require_player_movement
            && !script.early.rules().chain(script.late.rules()).any(undoes);
        let mut at = level.start().position;
        for _ in 0..if is_plain { 30 } else { 0 } {
            let step = *rng.choice(&Level::MOVES[..5]).unwrap();
            let Some(real) =
                level.perform(&at, step, watch).ok().filter(|it| it.fault.is_none() && !at.won)
            else {
                continue;
            };
            let guarded = without.perform(&at, step, watch).ok().filter(|it| it.fault.is_none());
            let expected = (!real.fired.contains(&line)).then_some(&real.position);
            assert_eq!(
                guarded.as_ref().map(|it| &it.position),
                expected,
                "line {line}, {step}\n{text}"
            );
            *if expected.is_some() { &mut kept } else { &mut taken } += 1;
            at = real.position;
        }
        let (fast, plain) = (
            without.search(Want::Moves, &small),
            Stepwise::new(&without, &without.start().position).solve(&small),
        );
        if level.unsearchable().is_none()
            && fast.verdict.stopped_by().or(plain.verdict.stopped_by()).is_none()
        {
            assert_eq!(fast.verdict.cost(), plain.verdict.cost(), "line {line}\n{text}");
        }
    }
    assert!(taken > 100 && kept > 100, "{taken} {kept}");
}
