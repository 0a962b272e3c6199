//! Entrants for the races that go through the library. `library.py` runs and times them.

mod analysis;
mod calculator;
mod courses;
mod ghosts;
mod odds;
mod robots;
mod spiral;
mod tune;

use kletka::puzzles::battleship::Rules;

const USAGE: &str = "usage: library-race robots <kletka SEED STATE THREADS|pathfinding SEED STATE|survey SEED> | tune <classic|russian> SEED ROUNDS SCATTER | spiral SEED RUNS | analysis FILE RUNS | ghosts FILE | calculator RUNS | odds <classic|russian> RUNS | courses <rejection SEED PAR SECONDS|kletka SEED PAR COUNT>";

fn rules(name: &str) -> Result<Rules, &'static str> {
    match name {
        "classic" => Ok(Rules::classic()),
        "russian" => Ok(Rules::russian()),
        _ => Err(USAGE),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["robots", "survey", seed] => robots::survey(seed.parse()?),
        ["robots", "kletka", seed, goal, threads] => {
            robots::with_kletka(seed.parse()?, goal.parse()?, threads.parse()?)
        }
        ["robots", "pathfinding", seed, goal] => {
            robots::with_pathfinding(seed.parse()?, goal.parse()?)
        }
        ["spiral", seed, runs] => spiral::race(seed.parse()?, runs.parse()?),
        ["analysis", file, runs] => analysis::race(&std::fs::read_to_string(file)?, runs.parse()?),
        ["ghosts", file] => {
            println!("{}", ghosts::with_array(&std::fs::read_to_string(file)?).ok_or("bad maze")?)
        }
        ["calculator", runs] => calculator::race(runs.parse()?),
        ["odds", name, runs] => odds::race(&rules(name)?, runs.parse()?),
        ["tune", name, seed, rounds, scatter] => {
            tune::run(&rules(name)?, seed.parse()?, rounds.parse()?, scatter.parse()?)
        }
        ["courses", "rejection", seed, par, seconds] => {
            courses::by_rejection(seed.parse()?, par.parse()?, seconds.parse()?)
        }
        ["courses", "kletka", seed, par, count] => {
            courses::with_kletka(seed.parse()?, par.parse()?, count.parse()?)
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
