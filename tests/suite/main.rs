//! The `kletka` program, run as a user runs it. One test binary, so that it links once.
#![cfg(feature = "cli")]

mod analysis;
mod battleship;
mod calc;
mod check;
mod corpus;
mod design_bench;
mod fleets;
mod generating;
mod ghosts;
mod known_answers;
mod limits;
mod machine;
mod misreads;
mod notices;
mod odds;
mod own_rules;
mod plain_profile;
mod play;
mod program;
mod puzzlescript;
mod release;
mod render;
mod shipped;
mod sokoban;
mod solving;
mod spiral;
#[cfg(unix)]
mod terminal;
mod tiled;
#[cfg(unix)]
mod writing;
