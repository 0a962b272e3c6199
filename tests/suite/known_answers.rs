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

#[test]
fn painted_cube() {
    for case in corpus::cases("paint-cube.jsonl") {
        let mut board = corpus::grid(&case);
        let [row, column] = [0, 1].map(|axis| case["start"][axis].as_u64().unwrap() as usize);
        let start = row * (board.find('\n').unwrap() + 1) + column;
        assert_eq!(&board[start..=start], ".");
        board.replace_range(start..=start, "@");
        let answer = &kletka("cube solve --rules paint -f json", &board).json()[0];
        assert_eq!(answer["cost"], case["expected"], "{board}");
        for moves in
            [&answer["moves"], &case["moves"]].into_iter().filter_map(|moves| moves.as_str())
        {
            kletka(&format!("cube verify --rules paint --max-states 1 --moves {moves}"), &board)
                .ok();
        }
    }
}

#[test]
fn glue_is_named_by_where_it_starts() {
    // One roll right puts the right face down, and a second the top.
    for (options, board, answer) in [
        ("glue: right", "@*o", "-1"),
        ("glue: top", "@*o", "2"),
        ("glue: top\nsticks: everywhere", "@*o", "-1"),
        ("glue: Bottom, left\nsticks: everywhere\nfaces: 0 0 4 2 1 0", "@*o", "7"),
    ] {
        assert_eq!(
            kletka("cube solve -f answer", format!("{options}\n{board}")).ok().trim(),
            answer,
            "{options}"
        );
    }
    assert!(
        kletka("cube verify --glue right --moves RR", "@*o").out.contains("would stick at 1,0")
    );
}
