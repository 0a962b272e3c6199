//! `solve` and `verify`, packs, limits and bad input.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::program::{PROGRAM, kletka};

const POND: &str = "####\n# @#\n#o~#\n####\n";
const LEGEND: &str = "ice=0,wall=1,sand=2,hole=3,water=4";

/// An open field of sand, with the ball and the hole in opposite corners.
fn beach(side: usize) -> String {
    let sand = ".".repeat(side - 1);
    format!("edge: wall\n@{sand}\n{}{sand}o\n", format!(".{sand}\n").repeat(side - 2))
}

#[test]
fn the_source_courses_have_their_answers() {
    assert_eq!(
        kletka("golf solve levels/golf/source.txt -f answer", "").ok(),
        "8\n2\n-1\n3\n2\n-1\n"
    );
    assert_eq!(kletka("golf solve levels/golf/source.txt -f answer --level 4", "").ok(), "3\n");
    assert_eq!(
        kletka("cube solve -f answer", "E2\r\n e3 0 8\n\n1 2\t1 1").ok(),
        "5 e2 d2 d1 e1 e2 e3\n"
    );
}

#[test]
fn output_for_people() {
    insta::assert_snapshot!(
        [
            kletka("golf solve levels/golf/example.txt", "").out,
            kletka("golf verify levels/golf/example.txt --moves URDD", "").out,
            kletka("cube solve levels/cube/judge.txt -l 1", "").out,
        ]
        .join("\n")
    );
}

#[test]
fn json_has_the_fields_of_the_contract() {
    let pack = format!("; \"Pond\"\n{POND}\n###\n#@#\n###\n#o#\n###\n\n#@\n\n{}", beach(99));
    let run = kletka("golf solve -f json --max-states 100", &pack);
    assert_eq!(run.code, 2);
    let [solved, unsolvable, invalid, stopped] = &run.json()[..] else { panic!("{}", run.out) };
    assert_eq!((&solved["level"], &solved["title"]), (&1.into(), &"\"Pond\"".into()));
    assert_eq!(
        (&solved["status"], &solved["cost"], &solved["moves"]),
        (&"solved".into(), &2.into(), &"LD".into())
    );
    assert_eq!((&unsolvable["status"], &unsolvable["states"]), (&"unsolvable".into(), &1.into()));
    assert_eq!((&invalid["status"], &invalid["line"]), (&"invalid".into(), &13.into()));
    assert_eq!(stopped["status"], "stopped");
    assert!((1..=196).contains(&stopped["at_least"].as_u64().unwrap()));
}

#[test]
fn small_courses_among_others_are_answered_as_if_one_by_one() {
    let mut rng = fastrand::Rng::with_seed(4);
    let levels = (0..3000).map(|_| {
        let cells = [(' ', 9), ('#', 2), ('.', 1), ('~', 1)];
        let size = if rng.u8(..50) == 0 { (17, 4) } else { (6, rng.usize(5..7)) };
        let grid = kletka::contract::random_grid(&mut rng, size, &cells, Some("#"), "@o");
        match rng.u8(..60) {
            0 => format!("; Titled\n{grid}"),
            1 => grid.replace('o', "@"),
            _ => grid,
        }
    });
    let pack = Vec::from_iter(levels).join("\n");
    for format in ["answer", "json"] {
        // A limit that a small course could reach has each searched alone.
        let [together, alone] = ["", " --max-states 200"]
            .map(|limit| kletka(&format!("golf solve -f {format}{limit}"), &pack));
        assert_eq!((together.code, together.out.lines().count()), (2, 3000));
        assert_eq!((together.out, together.err), (alone.out, alone.err));
    }
}

#[test]
fn each_limit_exits_3() {
    for limit in ["--max-states 10", "--timeout 0", "--max-memory 1MiB", "--max-memory 1KiB"] {
        let run = kletka(&format!("golf solve -f answer {limit}"), beach(900));
        assert_eq!((run.code, run.out.as_str()), (3, "?\n"), "{limit}");
    }
}

#[test]
fn a_level_too_large_for_its_share_of_memory_is_run_alone() {
    let pack = [beach(1000), beach(9), beach(1000)].join("\n");
    assert_eq!(
        kletka("golf solve -f answer --threads 32 --max-memory 16MiB", pack).ok(),
        "1998\n16\n1998\n"
    );
}

#[test]
fn answers_come_in_order_on_any_number_of_threads() {
    let sides: Vec<usize> = (0..3000).map(|level| 2 + level * level % 41).collect();
    let pack = sides.iter().map(|&side| beach(side)).collect::<Vec<_>>().join("\n");
    let expected: String = sides.iter().map(|side| format!("{}\n", 2 * side - 2)).collect();
    for threads in [1, 2, 7] {
        assert_eq!(
            kletka(&format!("golf solve -f answer --threads {threads}"), &pack).ok(),
            expected
        );
    }
}

#[test]
fn a_pipe_is_answered_level_by_level_and_may_close() {
    let mut child = Command::new(PROGRAM)
        .args(["golf", "solve", "-f", "answer", "--max-memory", "16MiB"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for _ in 0..3 {
        writeln!(input, "{POND}").unwrap();
        assert_eq!((&mut output).lines().next().unwrap().unwrap(), "2");
    }
    // This one outgrows its thread's share of memory while another thread waits on the pipe.
    writeln!(input, "{}", beach(900)).unwrap();
    assert_eq!((&mut output).lines().next().unwrap().unwrap(), "1798");
    drop(output);
    while writeln!(input, "{POND}").is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert!(end.status.success() && end.stderr.is_empty());
}

#[test]
fn a_course_may_be_a_matrix() {
    for matrix in [
        "[[1,1,1,1],[1,0,0,1],[1,3,4,1],[1,1,1,1]]",
        "[\r\n [1, 1, 1, 1],\r\n [1.0, \"0\", 0, 1],\r\n \"1341\",\r\n [1, 1, 1, 1]\r\n]\r\n",
        "1,1,1,1\n1,0,0,1\n1,3,4,1\n1,1,1,1\n,,,\n",
        "a;b;c;d\n1;1;1;1;\n\"1\";0;0;1;\n1; 3; 4; 1;\n1;1;1;1;\n",
        "1\t1\t1\t1\n1\t0\t0\t1\n1\t3\t4\t1\n1\t1\t1\t1\n",
        " 1 1 1 1\n 1 0 0 1\n 1 3 4 1\n 1 1 1 1\n",
        "```\ngrid = [[1,1,1,1],[1,0,0,1],\n[1,3,4,1],[1,1,1,1]]\n```",
        "1111\n1001\n1341\n1111\n",
    ] {
        assert_eq!(
            kletka(&format!("golf solve -f answer --legend {LEGEND} --ball 2,1"), matrix).ok(),
            "2\n",
            "{matrix}"
        );
    }
    let emoji = "legend: wall=🧱, water=🌊\nhole: 1,2\n🧱🧱🧱🧱\n🧱 @🧱\n🧱 🌊🧱\n🧱🧱🧱🧱";
    assert_eq!(kletka("golf solve -f answer", emoji).ok(), "2\n");
}

#[test]
fn verify_judges_moves() {
    let board = "e2 e3 0 8 1 2 1 1";
    for (puzzle, level, moves, plain, optimal, reason) in [
        ("golf", POND, "ld", 0, 0, ""),
        ("golf", POND, "LRLD", 0, 1, ""),
        ("golf", POND, "L", 1, 1, "not won"),
        ("golf", POND, "LL", 1, 1, "move 2 (L) fails: the ball at 1,1 is against a wall"),
        ("golf", POND, "D", 1, 1, "water"),
        ("golf", POND, "LDU", 1, 1, "already won"),
        ("golf", POND, "L?", 2, 2, "not a move"),
        ("cube", board, "5,e2,d2,d1,e1,e2,e3", 0, 0, ""),
        ("cube", board, "LDRU2", 0, 0, ""),
        ("cube", board, "E2,E3", 0, 1, ""),
        ("cube", board, "e2,e3,e4,e3", 0, 1, ""),
        ("cube", board, "5,e2,e3", 1, 1, "costs 9, not 5"),
        ("cube", board, "d2,e2,e3", 1, 1, "begin on the start square"),
        ("cube", board, "e2,d3,e3", 1, 1, "not next to e2"),
        ("cube", board, "DD", 1, 1, "edge"),
    ] {
        let run = kletka(&format!("{puzzle} verify -f json --moves {moves}"), level);
        assert!(run.code == plain && run.out.contains(reason), "{moves}: {}", run.out);
        assert_eq!(
            kletka(&format!("{puzzle} verify --optimal --moves {moves}"), level).code,
            optimal,
            "{moves}"
        );
    }
    let stopped = kletka("golf verify -f json --optimal --moves R98D98 --max-states 5", beach(99));
    assert_eq!(
        (stopped.code, &stopped.json()[0]["wins"], stopped.json()[0]["optimal"].is_null()),
        (3, &true.into(), true)
    );
}

#[test]
fn each_fault_has_a_place_a_cause_and_a_remedy() {
    let faults = [
        ("golf", ""),
        ("golf", "#####\n#@ #\n# o #\n#####"),
        ("golf", "####\n #@o#\n####"),
        ("golf", "####\n#@ #\n####"),
        ("golf", "#####\n#@o@#\n#####"),
        ("golf", "####\n#@о#\n####"),
        ("golf", "#####\n#@\to#\n#####"),
        ("golf", "@__o"),
        ("golf", "edge: wall\n@  o"),
        ("golf", "egde: wall\n@__o"),
        ("golf", "edge: lava\n@__o"),
        ("golf", "edge wall\n@__o"),
        ("golf", "ball: 0,0\n####\n# o#\n####"),
        ("golf", "legend: ice=0,wall=1\n[[1,1],\n [1,7]]"),
        ("golf", "[[\"#\"],\n oops]"),
        ("golf", "####\n#@o#\n####\npar: 1\n"),
        ("cube", "..x..\n@...o"),
        ("cube", ".ab..\n@...o"),
        ("cube", "XXX\n@#o"),
        ("cube", ".... ; top row\n@.#o"),
        ("cube", "faces 0 8 1 2 1 1\n@..o"),
        ("cube", "faces: 1,000 2 3 4 5\n@..o"),
        ("cube", "faces: 0 8 1 2 1 1\n\n; A\n@..o\n\n; B\n@..o"),
        ("cube", "; A\nfaces: 0 8 1 2 1 1\n\n; B\n@..o"),
        ("cube", ".;.;.\n;.;.\n@;#;o"),
        ("cube", "Case 1: e2 e3 0 8 1 2 1 1\ne2 e4 0 8 1 2 1 1"),
        ("cube", "@. .o"),
        ("cube", "faces: 1 2 3 4 5 1000001\n@o"),
        ("cube", "e2 e9 0 8 1 2 1 1"),
        ("cube", "e2 e3 0 8 1 2 1\na1 a2 1 1 1 1 1 1"),
        ("cube", "e2 e3 0 8 1 2 1 1 7"),
    ];
    let messages = faults.map(|(puzzle, text)| {
        let run = kletka(&format!("{puzzle} solve -f answer"), text);
        assert_eq!(run.code, 2, "{text}");
        format!("{text:?}\n{}", run.err)
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn levels_after_a_bad_one_are_answered() {
    let too_wide = "#".repeat(32_769);
    let pack =
        format!("Course 1\n####\n#@#\n####\nCourse 2\n{POND}\n{too_wide}\n{too_wide}\n\n{POND}");
    let run = kletka("golf solve -f answer", pack);
    assert_eq!((run.code, run.out.as_str()), (2, "invalid\n2\ninvalid\n2\n"));
}

#[test]
fn endless_input_is_refused() {
    for (puzzle, first, again) in [
        ("golf", "", "#"),
        ("golf", "", "###\n"),
        ("golf", "", "\n"),
        ("golf", "", "; and so on\n"),
        ("golf", "###\n", ";\n"),
        ("golf", "[[", "\"#\","),
        ("golf", "[[\"", "#"),
        ("cube", "e2 e3", "\n"),
        ("cube", "", "\0"),
    ] {
        let mut command = Command::new(PROGRAM);
        let mut child = command
            .args([puzzle, "solve"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut input, more) = (child.stdin.take().unwrap(), again.repeat(1 << 14));
        input.write_all(first.as_bytes()).unwrap();
        let refused = (0..2000).any(|_| input.write_all(more.as_bytes()).is_err());
        drop(input);
        assert_eq!((refused, child.wait().unwrap().code()), (true, Some(2)), "{first}{again}");
    }
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let run = Command::new(PROGRAM)
        .args(["golf", "solve", "levels/golf/example.txt"])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    assert!(run.stdout.contains(&0x1b), "colour is there when asked for");
    assert!(
        kletka("golf solve", format!("; \x1b[2J\x07hi\n{POND}"))
            .ok()
            .starts_with("Level 1: \u{fffd}[2J\u{fffd}hi\n")
    );
}

#[test]
fn help_and_completions_know_each_puzzles_options() {
    assert!(kletka("golf solve --help", "").ok().contains("--legend"));
    assert!(kletka("completions bash", "").ok().contains("--faces"));
    assert_eq!(kletka("golf solve no-such-file", "").code, 2);
    assert_eq!(kletka("golf solve --level 2", POND).code, 2);
}
