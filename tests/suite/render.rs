//! `render`: what is in the pictures, and what is refused.

use std::fs;

use resvg::usvg::{Options, Tree, roxmltree};

use crate::program::kletka;

const COURSE: &str = "#####\n#@  #\n# # #\n#  o#\n#####\n";

/// The texts of a picture, which must be valid SVG.
#[track_caller]
fn texts(svg: &str) -> Vec<String> {
    Tree::from_str(svg, &Options::default()).unwrap();
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[track_caller]
fn assert_says(svg: &str, phrases: &[&str]) {
    let words = texts(svg).join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in {words:?}");
    }
}

#[test]
fn a_route_has_a_number_for_each_stroke_and_a_bare_level_has_none() {
    let numbers = |flags| {
        let svg = kletka(&format!("golf render levels/golf/example.txt {flags}"), "").ok();
        assert_says(&svg, &["Example", "Par: 8 strokes.", "water"]);
        texts(&svg).iter().filter_map(|text| text.parse().ok()).collect::<Vec<u32>>()
    };
    assert_eq!(numbers("-o -"), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(numbers("-o - --bare").is_empty());
}

#[test]
fn strokes_over_the_same_cells_take_different_lanes() {
    let svg = kletka("golf render -o - --moves RLRL", COURSE).ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let lanes = document
        .descendants()
        .filter_map(|node| node.attribute("cy").filter(|_| node.has_attribute("cx")));
    assert_eq!(lanes.collect::<std::collections::BTreeSet<_>>().len(), 4);
    assert_says(&svg, &["These moves do not win."]);
}

#[test]
fn each_view_says_what_it_found() {
    for (command, phrases) in [
        ("golf render levels/golf/example.txt -m R", &["Move 1 is illegal"][..]),
        ("golf render levels/golf/source.txt -l 3", &["Unsolvable"]),
        ("golf render levels/golf/source.txt -l 3 --analysis", &["Dead ends: 4 of 4 states."]),
        ("cube render levels/cube/judge.txt -l 1", &["Par: a sum of 5.", "0 near", "1 bottom"]),
        (
            "ghosts render levels/ghosts/mazes.txt -l 3 --analysis",
            &["the ghost's route", "escapes"],
        ),
        ("ghosts render levels/ghosts/plane.txt", &["5 levels", "5. Example 5"]),
        ("spiral render --rows 2 --cols 3", &["Spiral order, 2×3", "1 2 3 4 5 6"]),
    ] {
        assert_says(&kletka(&format!("{command} -o -"), "").ok(), phrases);
    }
    assert_says(&kletka("spiral render -o - --ccw", "a,<b>\nc,d").ok(), &["a c d <b>"]);
}

#[test]
fn a_title_stays_text() {
    let title =
        |title: &str| texts(&kletka("golf render -o -", format!("; {title}\n{COURSE}")).ok());
    assert_eq!(title("</text><b>&'Лёд\u{1b}\u{ffff}")[0], "</text><b>&'Лёд\u{fffd}\u{fffd}");
    let long = title(&"&".repeat(5000)).remove(0);
    assert!(long.ends_with("&…") && long.len() < 60, "{long}");
}

#[test]
fn a_png_is_twice_the_size_of_the_svg_and_has_its_title_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str, title: &str| {
        let path = folder.path().join(name);
        let run =
            kletka(&format!("golf render -f json --title {title} -o {}", path.display()), COURSE);
        let size = ["width", "height"].map(|side| run.json()[0][side].as_u64().unwrap() as u32);
        (size, fs::read(path).unwrap())
    };
    let ((small, _), (large, png)) = (draw("a.svg", "Лёд"), draw("a.PNG", "Лёд"));
    let pixels = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    assert_eq!([pixels.width(), pixels.height()], large);
    assert_eq!(small.map(|side| 2 * side), large);
    assert!(png != draw("b.png", "Дом").1);
}

#[test]
fn a_sheet_keeps_the_levels_around_an_invalid_one() {
    let run = kletka("golf render -o -", format!("{COURSE}\n####\n#@ #\n####\n\n{COURSE}"));
    assert_eq!(run.code, 2, "{}", run.err);
    assert_says(&run.out, &["Level 1 Par: 2", "Level 2 Invalid", "Level 3 Par: 2"]);
}

#[test]
fn a_stopped_search_is_drawn_as_stopped() {
    let run = kletka("cube render levels/cube/paint.txt -l 2 --max-states 5 -o -", "");
    assert_eq!(run.code, 3);
    assert!(run.err.contains("--max-states"), "{}", run.err);
    assert_says(&run.out, &["Search stopped"]);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (wide, many) = (format!("@{}o", ".".repeat(511)), format!("{COURSE}\n").repeat(201));
    for (command, name, input, cause) in [
        ("cube render", "a.png", &*wide, "at most 512 cells"),
        ("golf render", "a.svg", &many, "200 levels"),
        ("golf render -m R", "a.svg", &many, "--level"),
        ("golf render -m Q", "a.svg", COURSE, "--moves"),
        ("golf render -l 2", "a.svg", COURSE, "no level 2"),
        ("golf render", "a.jpg", COURSE, ".svg, .png or .gif"),
        ("golf render --max-memory 6MiB", "a.png", COURSE, "--max-memory"),
        ("ghosts render levels/ghosts/plane.txt --analysis", "a.svg", "", "open plane"),
        ("spiral render --rows 4294967296 --cols 4294967296", "a.svg", "", "at most 512 cells"),
        ("spiral render --rows 0 --cols 3", "a.svg", "", "no cells"),
    ] {
        let run = kletka(&format!("{command} -o {}", folder.path().join(name).display()), input);
        assert!(run.code == 2 && run.err.contains(cause), "{command}: {}", run.err);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let path = folder.path().join("course.svg");
    fs::write(&path, COURSE).unwrap();
    assert_eq!(kletka(&format!("golf render {0} -o {0}", path.display()), "").code, 2);
    assert_eq!(fs::read_to_string(path).unwrap(), COURSE);
}
