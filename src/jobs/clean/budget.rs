//! Bounds the work that a small input can multiply.

use std::cell::Cell;

use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::tree::Document;

/// Counts the bytes that are cleaned although the input does not hold them: the attributes of each
/// element that the parser opened again, and what a base adds to URLs.
pub(super) struct Budget {
    spent: Cell<u64>,
    most: u64,
}

impl Budget {
    pub fn new(document: &Document) -> Budget {
        let read = document.original_text().len() as u64;
        Budget { spent: Cell::new(0), most: document.store.limits().after(Limit::Expansion, read) }
    }

    pub fn spend(&self, bytes: usize) {
        self.spent.set(self.spent.get().saturating_add(bytes as u64));
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        match self.spent.get() > self.most {
            true => Err(Error::limit(Limit::Expansion, self.most)),
            false => Ok(()),
        }
    }
}
