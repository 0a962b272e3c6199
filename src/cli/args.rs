//! Flags that many commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};
use kletka_service::values::{parse_bytes, parse_seconds};

use super::allocator::PROGRAM;
use crate::search::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// The answer in words, with a picture where it fits
    Human,
    /// One bare line a level, as the original problem prints it
    Answer,
    /// One object a level, a line each
    Json,
}

/// Which levels to work on, and how to report them.
#[derive(Args, Debug)]
pub(super) struct PackArgs {
    /// The levels; standard input if this is missing or `-`
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: Option<PathBuf>,

    /// How to print the results
    #[arg(long, short, value_enum, ignore_case = true, default_value_t = Format::Human)]
    pub(super) format: Format,

    /// Only this level, counted from 1
    #[arg(long, short, value_name = "N")]
    pub(super) level: Option<NonZeroUsize>,

    #[command(flatten)]
    pub(super) limits: Limits,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Limits")]
pub(super) struct Limits {
    /// Stop each level's search after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub(super) timeout: Option<Duration>,

    /// Stop each level's search once it has reached more states than this
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,

    /// Keep the whole process under this much memory
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_bytes)]
    max_memory: usize,

    /// Use this many cores [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Limits {
    /// Time and states. Memory is shared out by whoever runs the searches.
    pub(super) fn budget(&self) -> Budget {
        let budget = Budget::default().max_states(self.max_states.unwrap_or(u64::MAX));
        self.timeout.into_iter().fold(budget, Budget::timeout)
    }

    pub(super) fn for_service(&self) -> kletka_service::Limits {
        let (timeout, max_states) = (self.timeout, self.max_states);
        let (memory, threads) = (self.memory(), self.threads());
        kletka_service::Limits { timeout, max_states, memory, threads, ..Default::default() }
    }

    /// The memory for levels and searches, after the program's own code and buffers.
    pub(super) fn memory(&self) -> usize {
        const BUFFERS: usize = 2 << 20;
        self.max_memory - (PROGRAM + BUFFERS).min(self.max_memory / 4 * 3)
    }

    pub(super) fn threads(&self) -> usize {
        const MOST: usize = 256;
        // A thread's stack and batches need room too.
        const BYTES_EACH: usize = 4 << 20;
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(MOST)
            .min(self.memory() / BYTES_EACH)
            .max(1)
    }

    /// Gives up the other threads and some memory, for something large that each would hold.
    pub(super) fn set_aside(&mut self, bytes: usize) {
        self.threads = NonZeroUsize::new(1);
        self.max_memory = self.max_memory.saturating_sub(bytes);
    }
}
