//! Reading the levels of an input.

use std::io::Read;

use super::report::Failure;
use crate::grid::{Pack, Readable};

/// The levels of a text, with the `options` that were given as flags, each within `memory`.
pub(super) fn pack<P: Readable>(
    text: impl Read + Send + 'static,
    options: &[(&str, String)],
    memory: usize,
) -> Result<Pack<'static, P>, Failure> {
    let pack = Pack::new(text).max_memory(memory);
    options
        .iter()
        .try_fold(pack, |pack, (key, value)| pack.option(key, value))
        .map_err(Failure::new)
}
