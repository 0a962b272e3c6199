//! The corpus of known answers. Most of it belongs to others, so it lies outside the project,
//! in `../shared`, and the tests that read it are skipped where it is absent.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

/// A file under `../shared`, or `None` after saying that the test is skipped.
pub fn text(file: &str) -> Option<String> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !shared.join("corpus").is_dir() {
        // Not `eprintln!`, which the test runner would swallow.
        let _ = writeln!(std::io::stderr(), "skipped: ../shared/{file} is absent");
        return None;
    }
    Some(std::fs::read_to_string(shared.join(file)).unwrap())
}

/// The cases of a file in the corpus; none if the corpus is absent.
pub fn cases(file: &str) -> Vec<Value> {
    let lines = text(&format!("corpus/{file}")).unwrap_or_default();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A case's rows as a level.
pub fn grid(case: &Value) -> String {
    case["grid"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{}\n", row.as_str().unwrap()))
        .collect()
}
