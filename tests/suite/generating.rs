//! `generate`.

use crate::program::kletka;

#[test]
fn a_pack_reads_back_with_its_pars_spread_over_the_range() {
    for puzzle in ["golf", "cube", "ghosts"] {
        let order = format!("{puzzle} generate --size 8x7 --par 5-8 --count 4 --unique");
        let pack = kletka(&order, "").ok();
        let solved = kletka(&format!("{puzzle} solve --format json"), &pack).json();
        let listed = kletka(&format!("{order} --format json --threads 1"), "").json();
        assert_eq!((solved.len(), listed.len()), (4, 4));
        for ((par, solved), listed) in (5..).zip(solved).zip(listed) {
            assert_eq!((&solved["cost"], &listed["cost"]), (&par.into(), &par.into()));
            assert_eq!(solved["title"], listed["title"]);
            assert!(pack.contains(&format!("par: {par}\n{}", listed["text"].as_str().unwrap())));
        }
    }
}

#[test]
fn a_sketch_is_read_as_any_level_is() {
    let sketch = "; Pond\npar: 4\n#######\n#@????#\n#??~??#\n#?????#\n#######\n";
    let pack = kletka("golf generate --from -", sketch).ok();
    assert!(pack.starts_with("; Pond 1\npar: 4\n#######\n#@"), "{pack}");
    let saved = format!("\u{feff}{}", sketch.replace('\n', "\r\n"));
    assert_eq!(kletka("golf generate --from -", saved).ok(), pack);
    let slip = kletka("golf generate --from -", sketch.replace('~', "!"));
    assert!(slip.code == 2 && slip.err.contains("<stdin>:5:4"), "{}", slip.err);
    assert_eq!(kletka("golf solve", sketch).code, 2);
}

#[test]
fn each_way_to_fail_has_its_exit_code_and_its_reason() {
    for (args, input, code, reason) in [
        ("golf generate --size 5x5 --walls 8", "", 1, "do not fit into 9 free cells"),
        ("golf generate --size 5x5 --par 9", "", 1, "no par is above 8"),
        ("golf generate --size 4x4 --par 3", "", 1, "every way"),
        ("golf generate --from - --walls 0", "#####\n#?#?#\n#####", 1, "the sketch has 1"),
        ("cube generate --size 3x3 --rules paint --stars 5", "", 1, "takes 6 stars"),
        ("golf generate --size 12x12 --par 90 --effort 1", "", 3, "Found 0 of 1 level"),
        ("golf generate --size 12x12 --par 90 --timeout 0", "", 3, "--timeout"),
        ("cube generate --size 2x1 --count 2", "", 3, "no others"),
        ("golf generate --size 9999999x9", "", 2, "3 to 256"),
        ("golf generate --size 9x9 --par 9-3", "", 2, "lower to the higher"),
        ("golf generate --size 9x9 --count 0", "", 2, "count"),
        ("cube generate --size 5x5 --stars 3", "", 2, "mean nothing"),
        ("ghosts generate --size 5x5 --no-dead-ends", "", 2, "adversaries"),
        ("ghosts generate --from -", "ghosts = [[1,0]], target = [0,1]", 2, "no cells"),
        ("cube generate --from -", "e2 e3 0 8 1 2 1 1", 2, "no cells"),
        ("cube generate --from -", "@??\n\n??o\n", 2, "--level"),
    ] {
        let run = kletka(args, input);
        assert!(run.code == code && run.err.contains(reason), "{args}: {} {}", run.code, run.err);
    }
}

#[test]
fn a_file_is_written_but_never_over_the_sketch() {
    let folder = tempfile::tempdir().unwrap();
    let [sketch, pack] = ["sketch", "pack"].map(|name| folder.path().join(name));
    std::fs::write(&sketch, "@??o\n").unwrap();
    let order = format!("cube generate --from {}", sketch.display());
    assert_eq!(kletka(&format!("{order} -o {}", sketch.display()), "").code, 2);
    assert_eq!(kletka(&format!("{order} -o {}", pack.display()), "").ok(), "");
    assert_eq!(std::fs::read_to_string(pack).unwrap(), "; Level 1\npar: 3\n@..o\n");
}

#[test]
fn the_graded_packs_are_what_their_commands_make() {
    for puzzle in ["golf", "cube", "ghosts"] {
        let path = format!("{}/levels/{puzzle}/graded.txt", env!("CARGO_MANIFEST_DIR"));
        let pack = std::fs::read_to_string(path).unwrap();
        let command = pack.lines().find_map(|line| line.strip_prefix("; kletka ")).unwrap();
        assert!(pack.ends_with(&kletka(command, "").ok()), "{puzzle}");
    }
}
