//! The registry of puzzles, and a typed request and reply for every verb. A front end turns its
//! input into a request, and the reply into words; as JSON, a reply is what `kletka` prints.
//!
//! ```
//! use kletka_service::{Input, Limits, Registry, Solve};
//!
//! let (registry, limits) = (Registry::builtin(), Limits::default());
//! let levels = registry.get("golf")?.open(Input::text("####\n# @#\n#o~#\n####"), &limits)?;
//! let replies = levels.answer(&Solve::default(), &limits)?;
//! let json = serde_json::to_value(&replies[0])?;
//! assert_eq!((&json["status"], &json["moves"]), (&"solved".into(), &"LD".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | Ask about each level | [`Levels::answer`] with [`Solve`], [`Verify`], [`Analyze`], [`Roam`], [`GraphEvents`], [`TryRules`], [`TraceRules`] or [`Check`] |
//! | Compare with saved answers | [`Checklist`] |
//! | Draw | [`Levels::render`] |
//! | Play | [`Level::session`] |
//! | Make levels | [`Generator::generate`] |
//! | Make levels smaller | [`Simplifier::simplify`] |
//! | Write a PuzzleScript game | [`Exporter::export`] |
//! | Serve another language, with every verb by its name | [`call`] |
//! | Serve an editor | [`editor`], or [`routes`] for its requests by name |

mod allowance;
mod analyze;
pub mod battleship;
pub mod calculator;
pub mod call;
mod check;
pub mod editor;
mod export;
mod generate;
mod grade;
mod level;
mod levels;
mod limits;
#[cfg(test)]
mod page_types;
mod pipeline;
mod registry;
mod render;
mod reply;
mod roam;
pub mod routes;
mod rules;
mod simplify;
mod solve;
pub mod spiral;
pub mod values;
mod verify;

pub use analyze::{Analyze, Analyzed};
pub use check::{Check, Checked, CheckedLevel, Checklist, Comparison, Inspected, MissingLevel};
pub use export::{Exported, Exporter};
pub use generate::{Generate, GenerateError, Generator, NewLevel, NewLevels, Start};
pub use grade::{Error, Grade};
pub use level::Level;
pub use levels::{Input, Levels, no_such_level};
pub use limits::{Limits, limit_name};
pub use pipeline::{Activity, Sink};
pub use registry::{Registered, Registration, Registry};
pub use render::{Render, Rendered, Steps};
pub use reply::{Claims, Finding, Obstacle, Reply, Verb};
pub use roam::{Explored, GraphEvents, Roam};
pub use rules::{RuleTally, RulesTraced, RulesTried, TraceRules, TryRules};
pub use simplify::{Simplifier, Simplify, SmallerLevel, SmallerLevels};
pub use solve::{Solution, Solve};
pub use verify::{Judgement, Verify};
