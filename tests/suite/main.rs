//! The `kletka` program, run as a user runs it. One test binary, so that it links once.
#![cfg(feature = "cli")]

mod battleship;
mod calc;
mod corpus;
mod fleets;
mod generating;
mod ghosts;
mod known_answers;
mod machine;
mod odds;
mod plain_profile;
mod program;
mod solving;
mod spiral;
