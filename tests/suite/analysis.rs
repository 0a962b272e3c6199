//! `analyze`, as a designer runs it.

use serde_json::json;

use crate::program::kletka;

const POND: &str = "; Pond\n#######\n#@   .#\n#   # #\n#   ~o#\n#.~   #\n#~#####\n";
/// After a stroke up or down, the ball never again stops in line with the hole.
const TRAP: &str = "; Trap\n######\n#### #\n#o  @#\n#### #\n######\n\n";

#[test]
fn the_fields_of_the_contract() {
    let found =
        kletka("golf analyze -f json", "#####\n#@  #\n#  o#\n#####\n\n#####\n#@#o#\n#####\n")
            .json();
    let fields = |level: usize| {
        ["status", "optimal_solutions", "reachable", "dead_ends", "first_trap"]
            .map(|name| found[level][name].clone())
    };
    assert_eq!(fields(0), [json!("solved"), json!("2"), json!(3), json!(0), json!(null)]);
    assert_eq!(fields(1), [json!("unsolvable"), json!("0"), json!(1), json!(1), json!("")]);
}

#[test]
fn solutions_a_map_and_redundant_cells_on_request() {
    let course = "######\n#@  o#\n# #  #\n######\n";
    let found = &kletka("golf analyze -f json --solutions 9 --map --redundant", course).json()[0];
    assert_eq!(found["solutions"], json!(["R"]));
    assert_eq!(found["distances"][1], json!([null, 1, null, null, 0, null]));
    assert_eq!(found["untouched_cells"], json!([[1, 2], [3, 2], [4, 2]]));
    assert_eq!(found["redundant_cells"], json!([[2, 2]]));
}

#[test]
fn a_pack_in_words_ends_with_its_table() {
    insta::assert_snapshot!(
        kletka("golf analyze --redundant --solutions 3", format!("{TRAP}{POND}")).ok()
    );
}

#[test]
fn a_stopped_analysis_gives_no_counts() {
    let run = kletka("golf analyze -f json --max-states 1", POND);
    assert_eq!((run.code, &run.json()[0]["status"]), (3, &json!("stopped")));
    assert!(run.json()[0].get("dead_ends").is_none());
}

#[test]
fn ghosts_get_an_escape_map_and_no_state_counts() {
    let found = &kletka("ghosts analyze -f json", "@..#\n.o.#\n...#\n...G\n").json()[0];
    assert_eq!(found["escape_map"], json!(["+++#", "+++#", "+++#", "+++."]));
    assert_eq!((&found["optimal_solutions"], found.get("reachable")), (&json!("2"), None));
    let plane = kletka("ghosts analyze -f json", "ghosts = [[5,0]], target = [0,1]");
    assert_eq!((plane.code, &plane.json()[0]["status"]), (2, &json!("unsupported")));
}
