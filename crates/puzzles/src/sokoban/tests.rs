use super::collection::Collection;
use super::distances::{Measure, Sense, Sides};
use super::search::Searches;
use super::*;
use kletka_core::contract::{Rng, random_grid};
use kletka_core::design::{Puzzle, Route, Searchable, replay, search_plainly};
use kletka_search::Budget;
use kletka_search::tuned::{Anytime, Best, Meter};

fn sample_with(rng: &mut Rng, size: (usize, usize), pieces: &[&str]) -> String {
    let (pieces, metric) =
        (*rng.choice(pieces).unwrap(), rng.choice(["", "metric: pushes\n"]).unwrap());
    format!("{metric}{}", random_grid(rng, size, &[(' ', 6), ('#', 1)], Some("#"), pieces))
}

fn sample(rng: &mut Rng) -> String {
    let size = (rng.usize(3..5), rng.usize(3..5));
    sample_with(rng, size, &["@$.", "+$", "@$.*", "@$$.."])
}

kletka_core::contract_tests!(rules of Warehouse, sample);

/// A level of 5×5 around its player, which is its own mirror image and may have more symmetries.
fn symmetric(rng: &mut Rng) -> Warehouse {
    let (mirrors_y, transposes) = (rng.bool(), rng.bool());
    let metric = rng.choice(["", "", "metric: pushes\n"]).unwrap();
    loop {
        let symbols = [(); 15].map(|()| char::from(*rng.choice(b"        #$.*").unwrap()));
        let symbol =
            |x: usize, y: usize| match (x.min(6 - x), if mirrors_y { y.min(6 - y) } else { y }) {
                (3, 3) => '@',
                (0, _) | (_, 0 | 6) => '#',
                (x, y) if mirrors_y && transposes => symbols[3 * x.min(y) + x.max(y) - 4],
                (x, y) => symbols[3 * y + x - 4],
            };
        let row = |y| String::from_iter((0..7).map(|x| symbol(x, y)).chain(['\n']));
        let rows = String::from_iter((0..7).map(row));
        if let Ok(level) = format!("{metric}{rows}").parse::<Warehouse>()
            && (1..=4).contains(&level.floor.goals().count())
        {
            return level;
        }
    }
}

/// The level with a start that is made by pulls from its goals, and so can be won.
fn pulled(level: Warehouse, rng: &mut Rng) -> Warehouse {
    let (ground, mut position) = (&level.floor, level.finish.clone());
    for _ in 0..300 {
        let (dir, player) =
            (*rng.choice(&kletka_core::grid::Dir::ALL).unwrap(), floor::player(&position));
        let (next, behind) = (ground.next(player, dir), ground.next(player, dir.opposite()));
        if next != ground.wall() && !floor::has_box(&position, next) {
            floor::set_player(&mut position, next);
            if floor::has_box(&position, behind) {
                [behind, player].into_iter().for_each(|it| floor::toggle_box(&mut position, it));
            }
        }
    }
    Warehouse { start: position, ..level }
}

#[test]
fn each_method_proves_the_plain_cost_and_each_sense_finds_a_win() {
    let (rng, budget, mut solved) = (&mut Rng::with_seed(1), Budget::default(), 0);
    for round in 0..400 {
        let level = match round % 5 {
            0 => sample_with(rng, (5, 4), &["@$$$...", "@$$..*"]).parse().unwrap(),
            1 => symmetric(rng),
            2 => pulled(symmetric(rng), rng),
            _ => pulled(sample_with(rng, (5, 4), &["@***", "@****"]).parse().unwrap(), rng),
        };
        let (plain, meter) =
            (search_plainly(&level, &budget).verdict.cost(), &mut Meter::new(&budget).unwrap());
        let sides = Sides::new(&level.floor, meter).unwrap();
        let searches = Searches::new(&level, &level.start, &sides);
        let cost = |pushes: Vec<_>| {
            let replayed = replay(&level, &Route::from_steps(searches.moves(&pushes)), |_| {});
            assert!(replayed.won && replayed.cost == searches.cost(&pushes).into(), "{level:?}");
            replayed.cost
        };
        for method in searches.methods().filter(|_| plain != Some(0)) {
            let mut under = |ceiling| {
                let best = Best::of_proof(searches.prove_by(method, ceiling, meter).unwrap());
                best.map(|best| cost(best.moves))
            };
            let least = plain.map_or(9, |cost| cost as u64);
            assert_eq!(
                [u64::MAX, least + 1, least].map(&mut under),
                [plain, plain, None],
                "{method:?}\n{level}"
            );
        }
        for sense in [Sense::Forward, Sense::Backward].into_iter().filter(|_| plain != Some(0)) {
            let any = searches.win_in(sense, round % 2 == 0, meter).unwrap();
            assert_eq!(any.map(cost).is_some(), plain.is_some(), "{sense:?} {level:?}");
        }
        assert_eq!(level.search_any(&budget).verdict.cost(), plain);
        solved += usize::from(plain > Some(4));
    }
    assert!(solved > 60, "{solved}");
}

#[test]
fn the_trials_of_the_methods_go_alike_on_any_number_of_threads() {
    let rows = "##########\n#@       #\n# $ $ $  #\n#  $ $ $ #\n#        #\n#        #\n#. .  . .#\n#.      .#\n##########";
    let level: Warehouse = rows.parse().unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let answer = level.solve(&Budget::default().max_states(50_000).threads(threads));
        (answer.verdict, answer.states)
    });
    assert!(one.0.stopped_by().is_some(), "{one:?}");
    assert_eq!(one, three);
}

#[test]
fn no_position_that_can_be_won_is_taken_for_a_lost_pattern() {
    let (rng, budget, mut lost) = (&mut Rng::with_seed(2), Budget::default(), 0);
    for _ in 0..1500 {
        let level: Warehouse = sample_with(rng, (4, 4), &["@$$..**", "@$.***"]).parse().unwrap();
        let (meter, goals) =
            (&mut Meter::new(&budget).unwrap(), Vec::from_iter(level.floor.goals()));
        let sides = Sides::new(&level.floor, meter).unwrap();
        let distances = distances::Distances::new(
            &level.floor,
            &sides,
            (Sense::Forward, Measure::Nearest),
            &goals,
            meter,
        )
        .unwrap();
        let mut yard = yard::Yard::new(&level.floor);
        yard.lay_out(&level.start);
        yard.walk_from(floor::player(&level.start));
        let mut corrals = corrals::Corrals::new(&yard, &distances.is_dead);
        corrals.credit = 1 << 20;
        if corrals.is_lost(&yard, 1 << 20) {
            assert_eq!(search_plainly(&level, &budget).verdict.cost(), None, "{level}");
            lost += 1;
        }
    }
    assert!(lost > 100, "{lost}");
}

const LEVEL: &str = " #####\n##@ .#\n# $* #\n######\n";

fn titles(text: &str) -> Vec<Option<String>> {
    let entries = Collection::new(text.as_bytes(), &[]).unwrap();
    entries
        .inspect(|entry| assert!(entry.level.is_ok(), "{:?}", entry.level))
        .map(|it| it.title)
        .collect()
}

#[test]
fn every_spelling_of_a_level_is_the_same_level() {
    let level: Warehouse = LEVEL.parse().unwrap();
    for text in [
        LEVEL.replace('\n', "\r\n"),
        LEVEL.replace(' ', "-"),
        LEVEL.replace(' ', "\u{a0}"),
        LEVEL.replace(' ', "_").replace('@', "p").replace('$', "b").replace('*', "B"),
        LEVEL.lines().map(|row| format!("\t{row}  \n")).collect(),
        "-5#|2#@-.#|#-$*-#|3(2(#))".to_owned(),
        "-5#|2#@-.#|\n#-$*-#|6#|".to_owned(),
        format!("\u{feff}:: #####\n:: # @ #\n\n#1\n-----\n{LEVEL}Title: One\n\nSolution\n2(lR)\n"),
        format!("```\n{LEVEL}```"),
        level.to_string(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&level), "{text}");
    }
}

#[test]
fn a_title_goes_to_the_level_that_it_is_meant_for() {
    for text in [
        format!("; A set\n; by a model\n;\n; A\n\n{LEVEL}\n; B\n\n{LEVEL}"),
        format!("; A\n{LEVEL}; B\n{LEVEL}"),
        format!("; A set\n\n{LEVEL}; A\n; Copyright: C\n\n{LEVEL}; B\n; Copyright: C\n"),
        format!("{LEVEL}; A\n\n{LEVEL}; B\n"),
        format!("Title: A set\n\n{LEVEL}Title: A\nAuthor: C\n\n{LEVEL}\nTitle: B\n"),
        format!("Title: A\n{LEVEL}\nTitle: B\n{LEVEL}"),
        format!("A set\n\nA\n\n{LEVEL}\nSolution\nrrDDlL\n\nB\n\n{LEVEL}"),
    ] {
        assert_eq!(titles(&text), ["A", "B"].map(|it| Some(it.to_owned())), "{text}");
    }
}

#[test]
fn what_is_outside_the_walls_is_decoration_and_what_is_walled_in_is_not() {
    let cost =
        |text: &str| text.parse::<Warehouse>().unwrap().solve(&Budget::default()).verdict.cost();
    assert_eq!(cost("$ #####\n  #@$.# .$\n  #####\n-\n $ $"), Some(1));
    assert_eq!(cost("#########\n#@$.#$#.#\n#########"), None);
    assert_eq!(cost("####\n#@*#\n####"), Some(0));
}

#[test]
fn a_line_that_would_be_passed_over_is_an_error() {
    let board = "#######\n#@ $ .#\n#######\n";
    let costs = |text: String| {
        let levels = Collection::new(text.as_bytes(), &[]).unwrap();
        Vec::from_iter(levels.map(|it| it.level.ok()?.solve(&Budget::default()).cost()))
    };
    assert_eq!(costs(format!("Metric: pushes\n\n; A\n{board}\n{board}")), [None, None]);
    assert_eq!(costs(format!("Metric: pushes\n\n{board}\n{board}")), [Some(2), None]);
    assert_eq!(costs(format!("; A\nMetric: pushes\n\n{board}\n{board}")), [Some(2), Some(3)]);
    for claim in ["; A\nneeds: push\n", "Needs: push\n; A\n"] {
        assert!(format!("{claim}{board}").parse::<Warehouse>().is_err());
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, place, cause) in [
        ("#####\n#@x.#\n#####", (2, 3), "is not a cell"),
        ("#####\n#.$@ \n#####", (2, 5), "walk out"),
        ("#####\n#@$$#\n#####", (1, 1), "2 boxes and 0 goals"),
        ("#####\n#@$+#\n#####", (2, 4), "second player"),
        ("5#|#@$.#|5(#", (1, 1), "brackets"),
        ("999(999(999#))|#@#", (1, 1), "too large"),
        ("Nothing", (1, 1), "no level"),
        ("6#|#@x$.#|6#", (1, 1), "is not a cell"),
        ("****\n*@ *\n**-*", (3, 3), "walk out"),
    ] {
        let error = text.parse::<Warehouse>().unwrap_err();
        assert!(
            (error.line(), error.column()) == place && error.cause().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn damaged_text_is_answered_or_refused() {
    let rng = &mut Rng::with_seed(3);
    let splinters = [
        "\n", "\n\n", "|", "(", ")", "9", "0", "-", "\t", "?", "@", "é", "Title: ", "par: ", "::",
        ";",
    ];
    for _ in 0..3000 {
        let mut text = Vec::from_iter(format!("{}\n{}", sample(rng), sample(rng)).chars());
        for _ in 0..3 {
            let at = rng.usize(..text.len());
            text.splice(at..at + rng.usize(..2), rng.choice(splinters).unwrap().chars());
        }
        for entry in Collection::new(String::from_iter(text).as_bytes(), &[]).unwrap() {
            match entry.level {
                Ok(level) => assert_eq!(
                    level.to_string().parse::<Warehouse>().unwrap().floor.places.len(),
                    level.floor.places.len()
                ),
                Err(error) => assert!(error.line() > 0, "{error}"),
            }
        }
    }
}

#[test]
fn a_count_comes_before_its_letter() {
    let level: Warehouse = "#######\n#@  $.#\n#######".parse().unwrap();
    for moves in ["3r", "rrR", "2(r)\nR", "2(rl)3R"] {
        assert!(level.verify(moves, &Budget::default()).unwrap().wins, "{moves}");
    }
    assert!(level.verify("r3", &Budget::default()).is_err());
    assert_eq!(level.lurd(level.solve(&Budget::default()).route()), "rrR");
}
