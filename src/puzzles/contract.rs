//! One suite for every registered puzzle.

use std::path::Path;

use crate::design::{
    Ask, Game, GridPuzzle, Puzzle, Request, Route, Want, assert_matches_brute_force, replay,
    search_plainly,
};
use crate::grid::Pack;
use crate::puzzles::{Visitor, visit_all};
use crate::search::{Budget, Verdict};

/// Gives the contract suite its levels.
pub(crate) trait Sample {
    /// The text of a random legal level, small enough for the plain search.
    fn sample(rng: &mut fastrand::Rng) -> String;
}

/// A width or height: tiny, or next to a size at which words, tiles or vectors fill up.
pub(super) fn awkward_length(rng: &mut fastrand::Rng) -> usize {
    rng.choice([3, 5, 7, 7, 11, 15, 15, 31, 63, 127]).unwrap() + rng.usize(..4)
}

/// Rows of cells drawn from `cells` by weight, with each of `marks` put on an inner cell of its own.
pub(super) fn random_grid(
    rng: &mut fastrand::Rng,
    (width, height): (usize, usize),
    cells: &[(char, usize)],
    border: Option<&str>,
    marks: &str,
) -> String {
    let bag: Vec<char> = cells.iter().flat_map(|&(cell, weight)| vec![cell; weight]).collect();
    let mut grid: Vec<Vec<char>> =
        (0..height).map(|_| (0..width).map(|_| bag[rng.usize(..bag.len())]).collect()).collect();
    let mut places: Vec<_> = (0..width * height).map(|at| (at % width, at / width)).collect();
    rng.shuffle(&mut places);
    for ((x, y), mark) in places.into_iter().zip(marks.chars()) {
        grid[y][x] = mark;
    }
    if let Some(border) = border {
        let mut rim = || char::from(border.as_bytes()[rng.usize(..border.len())]);
        grid = grid.into_iter().map(|row| [vec![rim()], row, vec![rim()]].concat()).collect();
        grid.insert(0, (0..width + 2).map(|_| rim()).collect());
        grid.push((0..width + 2).map(|_| rim()).collect());
    }
    grid.iter().map(|row| String::from_iter(row) + "\n").collect()
}

/// Asserts that a search gave the cost that the plain search gives, with moves that earn it.
pub(super) fn assert_matches_plain<G: Game>(level: &G, found: &Verdict<Route, u128>) {
    let plain = search_plainly(level, &Budget::default()).verdict;
    assert_eq!(found.clone().map(drop), plain.clone().map(drop), "\n{level}");
    for verdict in [found, &plain] {
        if let Verdict::Solved { cost, moves } = verdict {
            let replayed = replay(level, moves, |_| {});
            assert!(replayed.won && replayed.cost == *cost, "{moves} on\n{level}");
        }
    }
}

fn cost<G: Game>(level: &G) -> Verdict<(), u128> {
    level.search(Want::Cost, &Budget::default()).verdict.map(drop)
}

fn read<P: Puzzle>(text: &str) -> P {
    let mut entries = Vec::from_iter(P::levels(text.as_bytes(), &[], usize::MAX).unwrap());
    assert_eq!(entries.len(), 1, "{text}");
    entries.remove(0).level.unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// Defines a test that runs its body for each puzzle, or for each that is read from packs.
macro_rules! for_each_puzzle {
    ($name:ident, $rounds:literal, |$rng:ident, $text:ident, $level:ident: $puzzle:ident| $body:block) => {
        for_each_puzzle!(@ $name, $rounds, Puzzle [Level], $rng, $text, $level, $puzzle, $body);
    };
    (in packs: $name:ident, $rounds:literal, |$rng:ident, $text:ident, $level:ident: $puzzle:ident| $body:block) => {
        for_each_puzzle!(@ $name, $rounds, GridPuzzle [], $rng, $text, $level, $puzzle, $body);
    };
    (@ $name:ident, $rounds:literal, $kind:ident [$($scripted:ident)?],
        $rng:ident, $text:ident, $level:ident, $puzzle:ident, $body:block) => {
        #[test]
        fn $name() {
            fn check<$puzzle: $kind + Sample>() {
                let $rng = &mut fastrand::Rng::with_seed(line!().into());
                for _ in 0..$rounds {
                    let $text = $puzzle::sample($rng);
                    let $level: $puzzle = read(&$text);
                    $body
                }
            }
            struct Check;
            impl Visitor for Check {
                fn visit<P: GridPuzzle + Sample>(&mut self) {
                    check::<P>();
                }

                fn visit_puzzlescript(&mut self) {
                    $(check::<super::puzzlescript::$scripted>();)?
                }
            }
            visit_all(&mut Check);
        }
    };
}

for_each_puzzle!(in packs: a_level_reads_back_from_its_own_text, 200, |rng, text, level: P| {
    assert_eq!(read::<P>(&level.to_string()), level);
});

for_each_puzzle!(the_tuned_search_equals_the_plain_one, 400, |rng, text, level: P| {
    let answer = level.solve(&Budget::default());
    assert_matches_plain(&level, &answer.verdict);
    assert_eq!(cost(&level), answer.verdict.clone().map(drop));
    if let Verdict::Solved { moves, .. } = answer.verdict {
        let spelled: String = moves.moves().map(|step| step.letter()).collect();
        assert_eq!(level.verify(&spelled, &Budget::default()).unwrap().optimal(), Some(true));
    }
});

for_each_puzzle!(a_search_from_any_position_equals_the_plain_one, 150, |rng, text, level: P| {
    let mut at = level.start();
    for _ in 0..rng.usize(..12) {
        let next = level.play(&at, *rng.choice(P::MOVES).unwrap()).ok().map(|(next, _)| next);
        at = next.filter(|next| !level.is_won(next)).unwrap_or(at);
    }
    let cost_of = |verdict: Verdict<Route, ()>| {
        verdict.map(|moves| {
            let (end, cost) = moves.moves().fold((at.clone(), 0), |(from, cost), step| {
                let (to, paid) = level.play(&from, step).ok().expect("a solution is legal");
                (to, cost + u64::from(paid))
            });
            assert!(level.is_won(&end), "{moves} on\n{text}");
            cost
        })
    };
    if !level.is_won(&at) {
        let plain = crate::design::resume_plainly(&level, &at, &Budget::default());
        assert_eq!(cost_of(level.search_from(&at, &Budget::default())), cost_of(plain), "{text}");
    }
});

for_each_puzzle!(hints_win_from_wherever_play_has_strayed, 60, |rng, text, level: P| {
    use crate::design::{Outlook, Session};
    let par = cost(&level).cost();
    let Ok(mut session) = Session::new(level.into(), None) else { continue };
    for strays in [rng.usize(1..8), 0] {
        session.restart();
        session.ponder(&Budget::default());
        for _ in 0..strays {
            let _ = session.play(*rng.choice(P::MOVES).unwrap());
            session.ponder(&Budget::default());
        }
        let can_win = matches!(session.outlook(), Outlook::Winnable | Outlook::Won);
        while let Some((step, _)) = session.hint() {
            session.play(step).unwrap();
        }
        assert_eq!(*session.outlook() == Outlook::Won, can_win, "{text}");
    }
    assert_eq!((*session.outlook() == Outlook::Won).then(|| session.cost()), par, "{text}");
});

for_each_puzzle!(a_stopped_search_gives_a_true_bound, 300, |rng, text, level: P| {
    let truth = cost(&level);
    let states = Budget::default().max_states(rng.u64(..200));
    for budget in [states, Budget::default().max_memory(rng.usize(..20_000))] {
        match level.search(Want::Moves, &budget).verdict.map(drop) {
            Verdict::Stopped { at_least, .. } => {
                assert!(truth.cost().is_none_or(|cost| at_least <= cost))
            }
            verdict => assert_eq!(verdict, truth),
        }
    }
});

for_each_puzzle!(the_analysis_equals_brute_force, 150, |rng, text, level: P| {
    let budget = Budget::default().max_states(1500);
    for ask in
        [Ask::COUNTS, Ask { traps: true, map: true, list: 5 }, Ask { traps: false, ..Ask::COUNTS }]
    {
        let analysis = level.survey(ask, &budget);
        match analysis.answer.verdict {
            _ if level.declines(Request::Analyze).is_some() => {}
            Verdict::Stopped { at_least, .. } => {
                assert!(cost(&level).cost().is_none_or(|cost| at_least <= cost));
                assert_eq!((analysis.optimal_solutions, analysis.traps), (None, None));
            }
            _ => assert_matches_brute_force(&level, ask, &analysis),
        }
    }
});

for_each_puzzle!(in packs: the_way_a_file_is_saved_changes_nothing, 60, |rng, text, level: P| {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let each_line =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into_bytes();
    let variants: [Vec<u8>; 12] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        text.trim_end().into(),
        format!("\n \n{text}\n\t\n\n").into(),
        text.replace(' ', "\u{a0}").into(),
        format!("Course #1 (2 strokes)\n\n; A remark\nPAR : 3\n{text}; The end").into(),
        each_line(|line| format!("    {line}\n")),
        each_line(|line| format!("\t{line}\n")),
        each_line(|line| format!("{line}{}\n", " ".repeat(line.len() % 3))),
    ];
    for (number, variant) in variants.iter().enumerate() {
        let levels: Vec<_> =
            Pack::<P>::new(Trickle(variant, rng.usize(1..200))).map(|entry| entry.level).collect();
        assert!(
            matches!(&levels[..], [Ok(read)] if *read == level),
            "variant {number} of\n{text}\n{levels:?}"
        );
    }
});

/// A pipe that gives a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        let most = out.len().min(self.1);
        self.0.read(&mut out[..most])
    }
}

/// Pieces of every format, for the fuzzer to splice in.
const SPLINTERS: &[&str] = &[
    "\n",
    "\n\n",
    "\r",
    " ",
    "\t",
    "\u{a0}",
    "\u{feff}",
    ";",
    ":",
    ",",
    "=",
    "\"",
    "[",
    "]",
    "[[",
    "]]",
    "{",
    "}",
    "#",
    "@",
    "o",
    "_",
    "*",
    "é",
    "я",
    "\0",
    "0",
    "-1",
    "1e9",
    "99999999999999999999",
    "e2",
    "par: ",
    "a b\n",
    "edge: water\n",
    "ball: 1,1\n",
    "legend: ice=0,wall=1,hole=я\n",
    "[[1,0,\"@\"],\"1я0\"]\n",
    "1,0,1\n",
    "G",
    "glue: top\n",
    "rules: paint\n",
    "target = ",
    "ghosts = ",
    "Output: ",
];

for_each_puzzle!(in packs: damaged_text_is_answered_or_refused, 150, |rng, text, _level: P| {
    let mut bytes = format!("{text}\n{text}").into_bytes();
    let rounds = std::env::var("KLETKA_FUZZ").map_or(12, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        if round % 12 == 11 {
            bytes = text.clone().into_bytes();
        }
        // Most of a format's variety is near its start.
        let reach = [40, bytes.len()][rng.usize(..2)].min(bytes.len());
        let at = rng.usize(..=reach);
        let cut = at..bytes.len().min(at + rng.choice([0, 0, 1, 1, 5, 400]).unwrap());
        bytes.splice(cut, rng.choice(SPLINTERS).unwrap().bytes());
        for (count, entry) in Pack::<P>::new(&bytes[..]).enumerate() {
            assert!(count <= bytes.len(), "the reader must move on");
            match entry.level {
                Ok(level) => {
                    assert_eq!(read::<P>(&level.to_string()), level);
                    let moves: String = (0..3)
                        .map(|_| {
                            *rng.choice(&["U", "d2", "R", " ", "W9", "x", "e3", "7", "→"]).unwrap()
                        })
                        .collect();
                    let _ = level.verify(&moves, &Budget::default().max_states(50));
                }
                Err(error) => assert!(
                    error.line() > 0 && !error.to_string().contains(char::is_control),
                    "{error}"
                ),
            }
        }
    }
});

#[test]
fn the_levels_that_ship_have_the_par_that_they_claim() {
    struct Check;
    impl Visitor for Check {
        fn visit<P: GridPuzzle + Sample>(&mut self) {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(P::INFO.name);
            for file in std::fs::read_dir(folder).unwrap() {
                for entry in Pack::<P>::new(std::fs::File::open(file.unwrap().path()).unwrap()) {
                    let cost = cost(&entry.level.unwrap()).cost();
                    assert_eq!(cost, entry.par.map(u128::from), "{:?}", entry.title);
                }
            }
        }

        /// No pack holds its levels.
        fn visit_puzzlescript(&mut self) {}
    }
    visit_all(&mut Check);
}
