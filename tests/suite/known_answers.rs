//! Golf and the cube against the corpus.

use crate::corpus;
use crate::program::kletka;

#[test]
fn golf() {
    for case in corpus::cases("golf.jsonl") {
        let course = corpus::grid(&case);
        let answer = &kletka("golf solve -f json", &course).json()[0];
        assert_eq!(answer["cost"], case["expected"], "{course}");
        if let Some(moves) = answer["moves"].as_str() {
            kletka(&format!("golf verify --optimal --moves {moves}"), &course).ok();
        }
    }
}

#[test]
fn cube() {
    for case in corpus::cases("cube.jsonl") {
        let input = case["input"].as_str().unwrap();
        let answer = kletka("cube solve -f answer", input).ok();
        assert!(answer.starts_with(&format!("{} ", case["expected"])), "{answer}");
        for route in [Some(answer.trim()), case["published_route"].as_str()].into_iter().flatten() {
            kletka(&format!("cube verify --optimal --moves {}", route.replace(' ', ",")), input)
                .ok();
        }
    }
}

#[test]
fn courses_whose_spaces_a_web_page_collapsed_are_told_so() {
    let Some(page) = corpus::text("sources/ice-golf.txt") else { return };
    let between = |from: &str, to: &str| &page[page.find(from).unwrap()..page.find(to).unwrap()];
    let run = kletka(
        "golf solve -f answer",
        [between("Входные данные:", "Ball (Start"), between("Курс № 1", "Ответы")].join("\n"),
    );
    assert_eq!(run.out, "invalid\n2\ninvalid\n3\ninvalid\ninvalid\n");
    assert_eq!(run.err.matches("collapse runs of spaces").count(), 4);
}
