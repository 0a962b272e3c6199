use super::*;
use kletka_core::contract::{awkward_length, random_grid};

kletka_core::contract_tests!(Board, sample);

fn sample(rng: &mut fastrand::Rng) -> String {
    let most = rng.choice([0, 1, 6, 20, 1000, 1_000_000]).unwrap();
    let faces = [(); 6].map(|()| rng.u32(..=most).to_string()).join(" ");
    let mut size = [awkward_length(rng), rng.usize(1..18)];
    rng.shuffle(&mut size);
    let cells = [('.', 10), ('*', rng.usize(..9)), ('#', rng.usize(..6))];
    let grid = random_grid(rng, size.into(), &cells, None, "@o");
    let [start, goal] = [(); 2].map(|()| format!("{}{}", rng.char('a'..='h'), rng.u8(1..=8)));
    let glue: Vec<_> = (0..rng.u8(1..4)).map(|_| *rng.choice(&Side::NAMES).unwrap()).collect();
    let glue = format!(
        "glue: {}\nsticks: {}\n",
        glue.join(" "),
        rng.choice(["stars", "everywhere"]).unwrap()
    );
    let faces_line = if rng.u8(..4) == 0 { String::new() } else { format!("faces: {faces}\n") };
    match rng.u8(..60) {
        0 => format!(
            "rules: paint\n{faces_line}{}",
            random_grid(rng, (4, 2), &[('*', 1)], None, "@.")
        ),
        1..10 => format!("{start} {goal} {faces}\n"),
        10..35 => faces_line + &glue + &grid,
        _ => faces_line + &grid,
    }
}

#[test]
fn paint_on_a_board_too_large_for_a_word_equals_the_plain_search() {
    let text = format!("rules: paint\n@***.....\n...***...\n{}", ".........\n".repeat(4));
    let board: Board = text.parse().unwrap();
    let answer = board.search(Want::Moves, &Budget::default());
    assert_eq!(answer.verdict.cost(), Some(6));
    kletka_core::contract::assert_matches_plain(&board, &answer.verdict);
}

#[test]
fn the_guided_search_equals_the_plain_one() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let board: Board = sample(&mut rng).parse().unwrap();
        let Objective::Reach(goal) = board.objective else { continue };
        let outcome = Meter::run(&Budget::default(), |meter| guided::search(&board, goal, meter));
        kletka_core::contract::assert_matches_plain(&board, &Answer::new(outcome).verdict);
    }
}

#[test]
fn a_large_board_has_one_cost_whichever_search_finishes() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut finished_by_guidance = 0;
    for faces in ["1 6 2 3 5 4", "0 7 0 3 9 1", "1 1000000 37 512 250 801", "0 0 0 0 0 0"] {
        for walls in [0, 2] {
            let grid = random_grid(&mut rng, (200, 170), &[('.', 10), ('#', walls)], None, "@o");
            let board: Board = format!("faces: {faces}\n{grid}").parse().unwrap();
            let Objective::Reach(goal) = board.objective else { unreachable!() };
            let budget = Budget::default();
            let plain = Meter::run(&budget, |meter| rolls::search(&board, goal, Want::Cost, meter));
            let chosen = board.search(Want::Moves, &budget);
            assert_eq!(chosen.verdict.cost(), plain.verdict.cost().map(u128::from), "{faces}");
            let stopped = board.search(Want::Cost, &Budget::default().max_states(200));
            if let (Verdict::Stopped { at_least, .. }, Some(cost)) =
                (stopped.verdict, chosen.cost())
            {
                assert!(at_least <= cost, "{faces}");
            }
            finished_by_guidance += usize::from(chosen.states < plain.states / 4);
        }
    }
    assert!((1..8).contains(&finished_by_guidance));
}

#[test]
fn poses_form_the_rotation_group() {
    let mut slots = std::collections::HashSet::new();
    for pose in Pose::all() {
        assert!(slots.insert((pose.is_odd(), pose.slot())) && pose.slot() < 12);
        for dir in Dir::ALL {
            assert_eq!(pose.rolled(dir).rolled(dir.opposite()), pose);
            assert_ne!(pose.rolled(dir).is_odd(), pose.is_odd());
        }
    }
    assert_eq!(
        Dir::ALL.map(|dir| Pose::START.rolled(dir).bottom()),
        [Side::Far, Side::Near, Side::Left, Side::Right]
    );
}
