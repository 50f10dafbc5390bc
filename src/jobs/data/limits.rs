//! How much a page may declare. Shared and nested values could otherwise outgrow any memory.

use crate::base::error::{Cause, ErrorKind, Result};

/// The most bytes that a page's data may take, in memory or as JSON.
pub(super) const MOST_BYTES: usize = 256 << 20;
/// What a value is taken to cost in memory, apart from its text.
pub(super) const VALUE_BYTES: usize = 256;
/// The most items and lists inside one another.
pub(super) const MOST_DEPTH: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(super) enum Excess {
    #[error("the data that the page declares is past the limit of {} MiB", MOST_BYTES >> 20)]
    Bytes,
    #[error("the data that the page declares is past the limit of {MOST_DEPTH} nested items")]
    Depth,
}

impl Cause for Excess {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Data
    }
}

/// The bytes that are left. A step of work that makes nothing counts as one.
pub(super) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or(Excess::Bytes)?;
        Ok(())
    }
}
