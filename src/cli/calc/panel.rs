//! The calculator, drawn as text.

use crate::calc::{Angle, Calculator, Listing};
use crate::cli::report::{FAINT, GOOD, STRONG};

/// The registers stand in two columns of this many.
const ROWS: usize = 7;

/// The display, the stack and the registers.
pub(super) fn state(calculator: &Calculator) -> String {
    let rows: Vec<_> = memory(calculator).iter().map(|row| row.trim_end().to_owned()).collect();
    format!("{}\n{}\n", display(calculator), rows.join("\n"))
}

/// The same, beside the steps around the counter.
pub(super) fn state_and_program(calculator: &Calculator) -> String {
    let steps = Listing::steps(calculator.program());
    let current = calculator.counter().cell();
    let first = current.saturating_sub(ROWS / 2).min(steps.len() - ROWS);
    let mut text = display(calculator) + "\n";
    for (cell, row) in (first..).zip(memory(calculator)) {
        let step = &steps[cell];
        text += &match cell == current {
            true => format!("{row}{STRONG}> {cell:02}  {step}{STRONG:#}\n"),
            false => format!("{row}  {FAINT}{cell:02}{FAINT:#}  {step}\n"),
        };
    }
    text
}

fn display(calculator: &Calculator) -> String {
    let angle = match calculator.angle() {
        Angle::Radians => "radians",
        Angle::Degrees => "degrees",
        Angle::Grads => "grads",
    };
    let mode = match (calculator.is_running(), calculator.is_programming()) {
        (true, _) => ", running",
        (_, true) => ", program mode",
        _ => "",
    };
    let (digits, counter, edge) = (calculator.display(), calculator.counter(), "─".repeat(15));
    format!("┌{edge}┐\n│ {GOOD}{digits:<13}{GOOD:#} │  counter {counter}, {angle}{mode}\n└{edge}┘")
}

/// Rows of equal width.
fn memory(calculator: &Calculator) -> Vec<String> {
    let [x, y, z, t] = calculator.stack();
    let stack = [("T", t), ("Z", z), ("Y", y), ("X", x), ("X1", calculator.last_x())];
    let registers = calculator.registers();
    let register = |index: usize| format!("R{index:X} {}", registers[index]);
    let row = |row: usize| {
        let level = stack.get(row).map(|(name, number)| format!("{name:<2} {number}"));
        format!(
            " {:<20}{:<20}{:<20}",
            level.unwrap_or_default(),
            register(row),
            register(row + ROWS)
        )
    };
    (0..ROWS).map(row).collect()
}
