//! The B3-34 running the 1986 generator in an endless loop.

use std::time::Instant;

use kletka::calc::{Calculator, Key};

const STEPS: u64 = 50_000_000;

/// Prints the instructions a second of each run.
pub fn race(runs: usize) {
    let generator = "ИПВ 74 × ПС ИПД ÷ ПВ КИПВ ИПС ИПВ ИПД × - ПВ БП 00";
    let mut calculator = Calculator::default();
    for key in Key::parse_all(&format!("ПРГ {generator} АВТ 101 ПД 123 ПВ В/О С/П")).unwrap()
    {
        calculator.press(key);
    }
    for _ in 0..runs {
        let start = Instant::now();
        assert_eq!(calculator.run(STEPS), STEPS);
        println!("{}", STEPS as f64 / start.elapsed().as_secs_f64());
    }
}
