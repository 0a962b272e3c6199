//! PuzzleScript: any game written in that language.

mod board;
mod diagnostic;
mod names;
mod rule;
mod rules;
mod script;
mod text;
