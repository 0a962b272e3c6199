//! Difficulty, mechanics, positions, `simplify`, storyboards and the orders that use them.

use serde_json::{Value, json};

use crate::corpus::WHOLE;
use crate::program::{kletka, kletka_in};

/// Only the sand lets the ball stop over the hole.
const SANDY: &str = "#######\n#@ .  #\n###o###\n#######\n";
/// A stroke down strands the ball.
const SINK: &str = "#####\n#@ o#\n# ###\n#   #\n## ##\n## ##\n#   #\n#####\n";
const TWO_BOXES: &str = "#######\n#     #\n# $ $ #\n#@. . #\n#######\n";

fn game(rules: &str, levels: &str) -> String {
    format!(
        "OBJECTS\n\nBackground .\nblack\n\nPlayer P\nwhite\n\nWall #\nbrown\n\nCrate *\norange\n\nGoal G\nyellow\n\n\
         LEGEND\n\nSOUNDS\n\nCOLLISIONLAYERS\n\nBackground\nGoal\nPlayer, Wall, Crate\n\nRULES\n\n{rules}\n\n\
         WINCONDITIONS\n\nall Goal on Player\n\nLEVELS\n\n{levels}"
    )
}

const PUSH: &str = "(mechanic: Push)\n[ > Player | Crate ] -> [ > Player | > Crate ]";
const LESSONS: &str = "(needs: push)\n#######\n#P.*..#\n####G##\n#######\n\n\
    (Lost)\n(needs: push)\n#######\n#P.*..#\n#.##G##\n#....##\n#######\n\nmessage Well done\n\n#####\n#P.G#\n##*##\n#####\n";

fn field(args: &str, input: &str, name: &str) -> Vec<Value> {
    kletka(&format!("{args} -f json"), input).json().iter().map(|it| it[name].clone()).collect()
}

#[test]
fn events_leave_out_walking_and_brief_leaves_out_the_figures() {
    let found = &kletka("sokoban analyze -f json", TWO_BOXES).json()[0];
    assert_eq!(
        (&found["cost"], &found["events"], &found["distinct_solutions"]),
        (&json!(8), &json!(2), &json!("1"))
    );
    let brief = &kletka("sokoban analyze -f json --brief", TWO_BOXES).json()[0];
    assert!(["events", "luck", "difficulty"].iter().all(|name| brief.get(name).is_none()));
    let exported = kletka("sokoban export --to puzzlescript", TWO_BOXES).ok();
    let same = &kletka("puzzlescript analyze -f json", exported).json()[0];
    assert_eq!((&same["events"], &same["difficulty"]), (&found["events"], &found["difficulty"]));
    assert!((same["luck"].as_f64().unwrap() - found["luck"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn a_stopped_analysis_keeps_the_par() {
    for limit in ["", " --timeout 60"] {
        let run = kletka(&format!("sokoban analyze -f json --max-states 1200{limit}"), TWO_BOXES);
        let found = &run.json()[0];
        assert_eq!(
            (run.code, &found["status"], &found["cost"], &found["events"]),
            (3, &json!("stopped"), &json!(8), &json!(2))
        );
    }
}

#[test]
fn a_level_that_has_lost_its_lesson_fails() {
    let run = kletka("puzzlescript check -f json", game(PUSH, LESSONS));
    let faults = Vec::from_iter(run.json().iter().map(|it| it["faults"].clone()));
    let lost = json!([{ "fault": "not_needed", "mechanic": "push", "moves": "DDRRRU" }]);
    assert_eq!((run.code, faults), (1, vec![json!([]), lost, json!([])]));
    assert_eq!(
        field("puzzlescript solve --never push", &game(PUSH, LESSONS), "cost"),
        [json!(null), json!(6), json!(2)]
    );
    assert_eq!(kletka("golf check", format!("needs: sand\n{SANDY}")).code, 0);
    assert_eq!(kletka("golf check", format!("needs: sand\n{SINK}")).code, 1);
    assert_eq!(kletka("golf check", format!("Needs work\n{SINK}")).code, 0);
    let slip = kletka("golf check", format!("needs: snad\n{SANDY}"));
    assert!(slip.code == 2 && slip.err.contains("the mechanics are `sand`"), "{}", slip.err);
}

#[test]
fn a_game_has_one_table_of_its_mechanics() {
    let usages = ["needs", "may_use", "cannot_use"].map(|usage| json!({ "push": usage }));
    assert_eq!(field("puzzlescript analyze", &game(PUSH, LESSONS), "mechanics"), usages);
    assert!(
        kletka("puzzlescript analyze --table", game(PUSH, LESSONS)).ok().contains("push   ● ○ ·")
    );
}

#[test]
fn a_hint_is_for_what_remains() {
    let found = &kletka("golf solve --after R -f json", SANDY).json()[0];
    assert_eq!((&found["cost"], &found["moves"]), (&json!(1), &json!("D")));
    assert_eq!(field("golf solve --after R --never sand", SANDY, "cost"), [1]);
    assert_eq!(field("golf solve --after RD", SANDY, "cost"), [0]);
    assert_eq!(field("sokoban solve --after uuR", TWO_BOXES, "cost"), [5]);
    assert_eq!(kletka("cube solve --after U -f answer", "e2 e3 0 8 1 2 1 1").ok(), "0\n");
    let illegal = kletka("golf solve --after U", SANDY);
    assert!(illegal.code == 2 && illegal.err.contains("move 1 (U) fails"), "{}", illegal.err);
}

#[test]
fn verify_gives_the_board_after_the_moves() {
    assert_eq!(
        field("sokoban verify -m uurD", TWO_BOXES, "board"),
        [json!(["#######", "#-----#", "#-@-$-#", "#-*-.-#", "#######"])]
    );
}

#[test]
fn a_place_with_no_goal_is_roamed() {
    let found = &kletka("golf analyze --roam -f json", "######\n#### #\n#@   #\n#### #\n######\n")
        .json()[0];
    assert_eq!(
        (&found["reachable"], &found["dead_ends"], &found["first_trap"]),
        (&json!(4), &json!(2), &json!("RU"))
    );
    assert_eq!(field("cube analyze --roam", "@.\n..\n", "dead_ends"), [0]);
}

#[test]
fn the_graph_of_events_keeps_a_title_as_text() {
    insta::assert_snapshot!(
        kletka("sokoban analyze --dot", "; \"A\\B\"\n######\n#@ $.#\n######\n").ok()
    );
}

#[test]
fn simplifying_keeps_the_par_and_the_lesson() {
    let course =
        "; Pond\nneeds: sand\n#########\n#@  .  ##\n#~#   ~ #\n#   o . #\n#  #    #\n#########\n";
    let smaller = kletka("golf simplify", course).out;
    assert!(
        smaller.len() < course.len() && smaller.starts_with("; Pond\nneeds: sand\n"),
        "{smaller}"
    );
    assert_eq!(kletka("golf check", &smaller).code, 0);
    let smaller = kletka("puzzlescript simplify -l 1", game(PUSH, LESSONS)).out;
    assert!(smaller.contains("message Well done") && !smaller.contains("####G##"), "{smaller}");
    assert_eq!(kletka("puzzlescript check -l 1", &smaller).code, 0);
}

#[test]
fn a_storyboard_has_a_panel_for_each_event() {
    let svg = kletka("sokoban render --steps -o -", TWO_BOXES).ok();
    assert!(svg.contains("Event 1") && svg.contains("Event 2: won") && !svg.contains("Event 3"));
    assert!(
        kletka("sokoban render --trap -o -", TWO_BOXES)
            .ok()
            .contains("fewest moves into a dead end")
    );
    let folder = tempfile::tempdir().unwrap();
    kletka_in(folder.path(), "sokoban render -o steps.gif".split(' '), TWO_BOXES).ok();
    let mut gif =
        gif::Decoder::new(std::fs::File::open(folder.path().join("steps.gif")).unwrap()).unwrap();
    assert_eq!(std::iter::from_fn(|| gif.read_next_frame().unwrap().map(drop)).count(), 3);
}

#[test]
fn generated_levels_rise_in_difficulty_and_teach() {
    let pack = kletka("golf generate --size 8x8 --difficulty 1-3 --needs sand -n 3", "").ok();
    let difficulties = Vec::from_iter(
        field("golf analyze", &pack, "difficulty").iter().map(|it| it.as_f64().unwrap()),
    );
    assert!(
        difficulties.is_sorted()
            && (1.0..1.5).contains(&difficulties[0])
            && (2.5..=3.0).contains(&difficulties[2]),
        "{difficulties:?}"
    );
    assert_eq!(field("golf analyze", &pack, "mechanics"), vec![json!({ "sand": "needs" }); 3]);
    let pack = kletka("golf generate --size 8x8 --sand 3 --never sand", "").ok();
    assert_eq!(field("golf analyze", &pack, "mechanics"), [json!({ "sand": "cannot_use" })]);
}

#[test]
fn variants_differ_in_a_few_cells() {
    for (puzzle, level) in [("golf", SINK), ("sokoban", TWO_BOXES)] {
        let variants = field(&format!("{puzzle} generate --from - --vary 2 -n 3"), level, "text");
        assert_eq!(variants.len(), 3);
        for text in variants {
            let changes =
                text.as_str().unwrap().chars().zip(level.chars()).filter(|(a, b)| a != b).count();
            assert!((1..=2).contains(&changes), "{text}");
        }
    }
}

#[test]
fn appending_repeats_no_level_and_keeps_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, first) = (folder.path().join("pack.txt"), "; Mine\r\n####\r\n#@o#\r\n####");
    std::fs::write(&path, first).unwrap();
    for _ in 0..2 {
        kletka_in(folder.path(), "golf generate --size 6x6 -o pack.txt --append".split(' '), "")
            .ok();
    }
    let pack = std::fs::read_to_string(&path).unwrap();
    assert!(pack.starts_with(first));
    assert_eq!(field("golf check", &pack, "title"), ["Mine", "Level 2", "Level 3"]);
    let rows = Vec::from_iter(pack.split("par:").map(|it| it.split(';').next().unwrap().trim()));
    assert_ne!(rows[1], rows[2]);
}

#[test]
fn a_game_is_filled_in_where_it_is_marked_or_inside_its_walls() {
    let sketch = game(PUSH, "#######\n#P????#\n#?????#\n#????G#\n#######\n");
    for text in field(
        "puzzlescript generate --from - --objects Wall=2-5,Crate=1 --needs push --par 6-8 -n 3",
        &sketch,
        "text",
    ) {
        let walls = text.as_str().unwrap().matches('#').count() - 20;
        assert!((2..=5).contains(&walls) && text.as_str().unwrap().contains("\n#p"), "{text}");
    }
    let bent = game(PUSH, "..####\n###.G#\n#P.*.#\n######\n");
    for text in field("puzzlescript generate --from - -n 3", &bent, "text") {
        assert!(text.as_str().unwrap().starts_with("..####\n###"), "{text}");
    }
}

#[test]
fn an_order_that_is_not_met_says_why() {
    let run = kletka("golf generate --size 9x9 --needs sand --sand 0 --effort 1", "");
    assert!(
        run.code == 3 && run.err.contains("could be won without a needed mechanic"),
        "{}",
        run.err
    );
}

#[test]
#[ignore = "needs the whole corpus"]
fn difficulty_agrees_with_how_often_people_failed() {
    let ranks = |values: Vec<f64>| {
        Vec::from_iter(values.iter().map(|own| {
            values.iter().map(|it| f64::from(it < own) + f64::from(it <= own)).sum::<f64>()
        }))
    };
    // The benchmark has all the levels. Without the largest, which are hard, the figure is lower.
    let cases = WHOLE.cases("sokoban/played.jsonl");
    let rows = |case: &Value| {
        String::from_iter(
            case["rows"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| format!("{}\n", row.as_str().unwrap())),
        )
    };
    let found = field(
        "sokoban analyze --max-states 100000",
        &Vec::from_iter(cases.iter().map(rows)).join("\n"),
        "difficulty",
    );
    let failed =
        |case: &Value| 1.0 - case["solved"].as_f64().unwrap() / case["played"].as_f64().unwrap();
    let (ours, theirs): (Vec<_>, Vec<_>) = found
        .iter()
        .zip(&cases)
        .filter_map(|(it, case)| Some((it.as_f64()?, failed(case))))
        .unzip();
    let (count, ours, theirs) = (ours.len() as f64, ranks(ours), ranks(theirs));
    let product = |one: &[f64], other: &[f64]| {
        one.iter().zip(other).map(|(a, b)| (a - count) * (b - count)).sum::<f64>()
    };
    let correlation =
        product(&ours, &theirs) / (product(&ours, &ours) * product(&theirs, &theirs)).sqrt();
    assert!(count > 170.0 && correlation > 0.64, "{correlation} on {count}");
}

#[test]
fn simplifying_changes_only_rows() {
    let pack = ":: Credits\r\n\r\n#######\r\n#@$.  #\r\n#######\r\nTitle: One\r\nAuthor: Us\r\n";
    let smaller = kletka("sokoban simplify", pack).out;
    assert_eq!(smaller, pack.replace("#######", "#####").replace(".  #", ".#"));
    assert_eq!(field("sokoban analyze --redundant", &smaller, "redundant_cells"), [json!([])]);
    let matrix = kletka("golf simplify", "; A\n; Kept?\n[\"#####\", \"#@ o#\", \"#####\"]\n");
    assert!(matrix.err.contains("no comments") && matrix.out.ends_with("\n@o\n"), "{}", matrix.out);
}

#[test]
fn a_turned_level_is_not_appended() {
    let folder = tempfile::tempdir().unwrap();
    let order = "golf generate --size 5x4 --par 3 --sand 0 --water 0 -n 100 -o a.txt";
    let [first, second] = [order.to_owned(), format!("{order} --append")].map(|args| {
        crate::program::kletka_in(folder.path(), args.split(' '), "");
        std::fs::read_to_string(folder.path().join("a.txt")).unwrap()
    });
    assert!(first.contains("par: 3") && first == second, "{second}");
}

#[test]
fn a_line_can_be_needed_in_a_game_that_names_nothing() {
    let rule = "[ > Player | Crate ] -> [ > Player | > Crate ]";
    let plain = game(rule, LESSONS);
    let line = plain.lines().position(|line| line == rule).unwrap() + 1;
    let claimed = plain.replace("(needs: push)", &format!("(needs: line {line})"));
    assert_eq!(field("puzzlescript check", &claimed, "passed"), [true, false, true]);
}

#[test]
fn a_simplified_warehouse_stays_closed_and_keeps_its_par() {
    let pack = std::fs::read_to_string("levels/sokoban/graded.txt").unwrap();
    let smaller = kletka("sokoban simplify", &pack).out;
    assert_eq!(field("sokoban solve", &smaller, "cost"), field("sokoban solve", &pack, "cost"));
    let room = kletka("sokoban simplify", "#######\n#     #\n#@$ . #\n#     #\n#######\n").out;
    assert_eq!(room, "######\n#@$ .#\n######\n");
}
