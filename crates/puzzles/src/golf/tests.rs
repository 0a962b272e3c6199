use super::*;
use kletka_core::contract::{assert_matches_plain, awkward_length, random_grid};
use kletka_core::grid::{Entry, Levels};

kletka_core::contract_tests!(Course, sample);

fn sample(rng: &mut fastrand::Rng) -> String {
    let size = (awkward_length(rng) - 2, awkward_length(rng) - 1);
    let mut share = |most| rng.choice([0, 1, most / 4, most]).unwrap();
    let rest = [('#', share(40)), ('.', share(40)), ('~', share(12))];
    let cells = |ice| [&[(ice, 100)], &rest[..]].concat();
    match rng.choice(["wall", "water", "", "", ""]).unwrap() {
        "" => {
            let border = rng.choice(["#", "#", "##~"]);
            random_grid(rng, size, &cells(' '), border, "@o")
        }
        edge => format!("edge: {edge}\n{}", random_grid(rng, size, &cells('_'), None, "@o")),
    }
}

#[test]
fn each_tuned_search_equals_the_plain_one_on_any_course() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut longest = 0;
    for _ in 0..1000 {
        let course: Course = sample(&mut rng).parse().unwrap();
        let (width, height) = course.size();
        let mut planes = Planes::new(width, height);
        for cell in
            (0..width * height).map(|at| Cell::new((at % width) as u32, (at / width) as u32))
        {
            planes.set(cell, course.ground(cell) as u8);
        }
        let planes = planes.fenced(course.edge().unwrap_or(Ground::Wall) as u8);
        let [ball, hole] = [course.ball, course.hole].map(|cell| Cell::new(cell.x + 1, cell.y + 1));
        let rink = Rink { planes: &planes, ball, hole };
        let mut check = |search: &dyn Fn(&mut Meter) -> Metered<Dir>| {
            let answer = Answer::new(Meter::run(&Budget::default(), search));
            assert_matches_plain(&course, &answer.verdict);
            longest = longest.max(answer.verdict.cost().unwrap_or(0));
        };
        let portable = tile::Portable::default();
        check(&|meter| slides::search(rink, Want::Moves, meter));
        check(&|meter| wave::search(rink, Want::Moves, meter));
        check(
            &|meter| tile::with_cells!(none => wave::search_with(none, rink, Want::Moves, meter)),
        );
        check(&|meter| wave::search_with(portable, rink, Want::Moves, meter));
        if let Some(grid) = planes.to_small() {
            check(&|meter| small::search_with(portable, &grid, [&ball, &hole], Want::Moves, meter));
        }
    }
    assert!(longest > 32, "some solutions span several of the layers that the wave keeps");
}

#[test]
fn a_cave_in_a_small_maze_is_proved_walled_off_with_no_search() {
    let cell = |x: usize, y: usize| match (x, y) {
        (1, 1) => '@',
        (63, 63) => 'o',
        (1..=60, 1 | 3 | 5) | (1, 2 | 4) => ' ',
        _ => '#',
    };
    let rows = (0..65).map(|y| String::from_iter((0..65).map(|x| cell(x, y))) + "\n");
    let course: Course = String::from_iter(rows).parse().unwrap();
    let answer = course.search(Want::Cost, &Budget::default().max_states(1));
    assert_eq!((answer.verdict, answer.states), (Verdict::Unsolvable, 1));
}

#[test]
fn a_hole_is_walled_off_just_if_a_flood_does_not_reach_it() {
    let (mut rng, mut walled_off) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..3000 {
        let size = (rng.usize(15..19), rng.usize(1..12));
        let cells = [(' ', 6), ('#', rng.usize(..6)), ('.', 1), ('~', 1)];
        let course: Course = random_grid(&mut rng, size, &cells, Some("#~"), "@o").parse().unwrap();
        let Terrain::Large(planes) = &course.terrain else { unreachable!() };
        let (mut flooded, mut waiting) = (std::collections::HashSet::new(), vec![course.ball]);
        while let Some(cell) = waiting.pop() {
            if matches!(course.ground(cell), Ground::Ice | Ground::Sand) && flooded.insert(cell) {
                waiting.extend(Dir::ALL.into_iter().filter_map(|dir| planes.step(cell, dir)));
            }
        }
        let is_walled_off =
            Rink { planes, ball: course.ball, hole: course.hole }.is_walled_off(1000);
        assert_eq!(is_walled_off, !flooded.contains(&course.hole), "\n{course}");
        walled_off += usize::from(is_walled_off);
    }
    assert!((500..2500).contains(&walled_off), "{walled_off}");
}

#[test]
fn long_slides_among_few_obstacles_equal_plain_ones() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut solved = 0;
    for _ in 0..60 {
        let size = (rng.usize(190..260), rng.usize(190..260));
        // On either side of the number of obstacles up to which they are listed.
        let cells = [(' ', rng.usize(300..1500)), ('#', 5), ('.', rng.usize(..4)), ('~', 1)];
        let course: Course = random_grid(&mut rng, size, &cells, Some("#"), "@o").parse().unwrap();
        let Terrain::Large(planes) = &course.terrain else { unreachable!() };
        let rink = Rink { planes, ball: course.ball, hole: course.hole };
        let search = |meter: &mut Meter| slides::search(rink, Want::Moves, meter);
        let answer = Answer::new(Meter::run(&Budget::default(), search));
        assert_matches_plain(&course, &answer.verdict);
        solved += usize::from(answer.cost().is_some());
    }
    assert!(solved > 10, "{solved}");
}

#[test]
fn a_small_course_costs_the_same_from_both_ends_as_from_one() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(6), Budget::default());
    for _ in 0..5000 {
        let size = (rng.usize(2..=14), rng.usize(1..=14));
        let cells =
            [(' ', 20), ('#', rng.usize(..9)), ('.', rng.usize(..5)), ('~', rng.usize(..3))];
        let course: Course =
            random_grid(&mut rng, size, &cells, Some("###~"), "@o").parse().unwrap();
        let Terrain::Small(grid) = &course.terrain else { unreachable!() };
        let portable = Meter::run(&budget, |meter| {
            let marks = [&course.ball, &course.hole];
            small::search_with(tile::Portable::default(), grid, marks, Want::Cost, meter)
        });
        let expected = course.search(Want::Moves, &budget).cost();
        assert_eq!(course.search(Want::Cost, &budget).cost(), expected, "\n{course}");
        assert_eq!(Answer::new(portable).cost(), expected, "\n{course}");
    }
}

/// A corridor of sand with so many cells between the ball and the hole, which winds over 16×16.
fn winding(strokes: usize) -> String {
    let mut rows = [[b'#'; 16]; 16];
    for step in 0..=strokes {
        let (turns, along) = (step / 15, step % 15);
        let x = if turns % 2 == 0 { 1 + along.min(13) } else { 14 - along.min(13) };
        rows[1 + 2 * turns + along / 14][x] = [(0, b'@'), (strokes, b'o')]
            .into_iter()
            .find_map(|(at, mark)| (at == step).then_some(mark))
            .unwrap_or(b'.');
    }
    rows.map(|row| String::from_utf8(row.to_vec()).unwrap() + "\n").concat()
}

#[test]
fn courses_in_lanes_of_any_width_get_the_answers_that_each_gets_alone() {
    use pulp::WithSimd;
    let (mut rng, budget) = (fastrand::Rng::with_seed(8), Budget::default());
    let mut courses = Vec::from_iter((0..4000).map(|nth| {
        // Stretches of short courses follow tall ones, whose rows the tables still hold.
        let size = (rng.usize(2..=15), rng.usize(1..=[14, 3, 9][nth / 100 % 3]));
        let cells =
            [(' ', 20), ('#', rng.usize(..9)), ('.', rng.usize(..3).pow(4)), ('~', rng.usize(..3))];
        random_grid(&mut rng, size, &cells, Some("###~"), "@o").parse::<Course>().unwrap()
    }));
    courses.extend((30..36).map(|strokes| winding(strokes).parse::<Course>().unwrap()));
    let courses =
        Vec::from_iter(courses.iter().enumerate().map(|(nth, it)| (nth % 97 > 0).then_some(it)));
    for want in [Want::Moves, Want::Cost] {
        let together = || lanes::Together { courses: &courses, want };
        let answers = together().with_simd(pulp::Scalar128b);
        assert_eq!(answers, together().with_simd(pulp::Scalar512b));
        assert_eq!(answers, lanes::search(&courses, want, &budget));
        for (course, short) in courses.iter().zip(&answers) {
            let Some(course) = course else {
                assert_eq!(*short, None);
                continue;
            };
            let alone = course.search(Want::Moves, &budget);
            let Some(short) = short else {
                let is_long = alone.cost().is_none_or(|cost| cost > 32) && alone.states > 32;
                assert!(course.size().0 > 16 || is_long, "\n{course}");
                continue;
            };
            let moves = alone.route().moves().enumerate().map(|(nth, step)| {
                (Move::DIRECTIONS.iter().position(|&it| it == step).unwrap() as u64) << (2 * nth)
            });
            let moves = if want == Want::Moves { moves.sum() } else { 0 };
            let (cost, states) = (alone.cost().map(|cost| cost as u8), alone.states as u16);
            assert_eq!(*short, ShortAnswer { cost, states, moves }, "\n{course}");
        }
        let last = answers[4000..].iter().map(|short| short.and_then(|it| it.cost));
        assert_eq!(Vec::from_iter(last), [Some(30), Some(31), Some(32), None, None, None]);
    }
    assert!(lanes::search(&courses, Want::Cost, &budget.max_states(100)).is_empty());
}

#[test]
fn the_analysis_in_registers_equals_brute_force() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut most = 0;
    for _ in 0..800 {
        let size = (rng.usize(2..=14), rng.usize(1..=14));
        let cells =
            [(' ', 12), ('#', rng.usize(..5)), ('.', rng.usize(..4).pow(5)), ('~', rng.usize(..2))];
        let course: Course =
            random_grid(&mut rng, size, &cells, Some("###~"), "@o").parse().unwrap();
        let Terrain::Small(grid) = course.terrain else { unreachable!() };
        let analysis = course.survey(Ask::COUNTS, &Budget::default());
        kletka_core::contract::assert_matches_brute_force(&course, Ask::COUNTS, &analysis);
        let portable = tile::Portable::default();
        assert_eq!(survey::small::survey_with(portable, &grid, course.ball, course.hole), analysis);
        let ask = Ask { extra: kletka_core::design::Extra::Assessment, ..Ask::COUNTS };
        let plain = kletka_core::design::survey_plainly(&course, ask, &Budget::default());
        let quick = course.survey(ask, &Budget::default());
        kletka_core::contract::assert_matches_brute_force(&course, ask, &quick);
        let [plain, quick] = [plain, quick].map(|it| it.details.unwrap());
        assert_eq!(quick.winning_moves, plain.winning_moves, "\n{course}");
        assert_eq!(quick.assessment.unwrap().difficulty, plain.assessment.unwrap().difficulty);
        most = most.max(analysis.optimal_solutions.unwrap().to_u128().unwrap());
    }
    assert!(most > 200, "{most}");
}

#[test]
fn the_short_way_through_a_pack_reads_what_the_long_way_does() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut text = String::new();
    let mut size = (1, 2);
    for _ in 0..3000 {
        if rng.u8(..3) == 0 {
            size = (rng.usize(1..17), rng.usize(2..17));
        }
        let mut level = random_grid(
            &mut rng,
            size,
            &[(' ', 5), ('#', 1), ('.', 1), ('~', 1)],
            Some("#~"),
            "@o",
        );
        if rng.u8(..4) == 0 {
            let at = rng.usize(..level.len());
            level.replace_range(
                at..=at,
                rng.choice(["", " ", "@", "O", "x", "\n", "\r", "##", ";"]).unwrap(),
            );
        }
        text += &(level + "\n");
    }
    for text in [text.replace('\n', "\r\n"), text] {
        let pack = || kletka_core::grid::Pack::<Course>::new(text.as_bytes());
        // Any option rules out the short way, and this one changes nothing else.
        let essence = |entry: Entry<Course>| (entry.number, entry.title, entry.level);
        let long_way = Vec::from_iter(pack().option("legend", "wall=#").unwrap().map(essence));
        assert!(pack().map(essence).eq(long_way.iter().cloned()));
        let (mut pack, mut entries, mut in_runs) = (pack(), Vec::new(), 0);
        while let Some(entry) = pack.next() {
            entries.push(entry);
            let before = entries.len();
            pack.take_small(&mut entries, rng.usize(..100));
            in_runs += entries.len() - before;
        }
        assert!(in_runs > 500, "{in_runs}");
        assert!(entries.into_iter().map(essence).eq(long_way));
    }
}
