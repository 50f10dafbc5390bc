//! What every other room stands on: spans, diagnostics, limits, errors and searches of short runs.

#[cfg(library)]
pub(crate) mod byte_set;
pub(crate) mod diagnostic;
pub(crate) mod error;
pub(crate) mod limits;
pub(crate) mod memo;
#[cfg(library)]
pub(crate) mod search;
