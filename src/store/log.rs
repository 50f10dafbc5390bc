//! The diagnostics of a document.

use std::fmt;

use super::Store;
use super::token::Extent;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::{Error, Result};
use crate::limits::Limit;

#[derive(Clone)]
pub(super) struct Log {
    is_wanted: bool,
    entries: Vec<Diagnostic>,
    most: u64,
}

impl Log {
    pub fn new(is_wanted: bool, most: u64) -> Log {
        Log { is_wanted, entries: Vec::new(), most }
    }

    fn is_full(&self) -> bool {
        self.entries.len() as u64 > self.most
    }

    pub fn check_limit(&self) -> Result<()> {
        if self.is_full() { Err(Error::limit(Limit::Diagnostics, self.most)) } else { Ok(()) }
    }
}

impl Store {
    #[inline]
    pub fn wants_diagnostics(&self) -> bool {
        self.log.is_wanted
    }

    #[inline]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.log.entries
    }

    /// Records a problem that its code's summary describes.
    #[inline]
    pub fn report(&mut self, code: Code, extent: Extent) {
        if self.log.is_wanted {
            self.record(code, extent, None);
        }
    }

    /// Records a problem. `message` runs only if diagnostics are wanted.
    #[inline]
    pub fn report_with<M: fmt::Display>(
        &mut self,
        code: Code,
        extent: Extent,
        message: impl FnOnce(&Store) -> M,
    ) {
        if self.log.is_wanted && !self.log.is_full() {
            self.record(code, extent, Some(message(self).to_string()));
        }
    }

    /// Records a problem whether or not diagnostics are wanted.
    #[cold]
    #[inline(never)]
    pub fn record(&mut self, code: Code, extent: Extent, message: Option<String>) {
        if !self.log.is_full() {
            let span = self.span(extent).unwrap_or(Span::new(0, self.source().dropped, 0));
            self.log.entries.push(Diagnostic::new(code, span, message));
        }
    }

    /// Takes over diagnostics that another store recorded.
    pub fn adopt_diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        self.log.entries.extend_from_slice(diagnostics);
    }

    /// Forgets all but the first `count`.
    #[inline]
    pub fn truncate_diagnostics(&mut self, count: usize) {
        self.log.entries.truncate(count);
    }

    /// Puts the diagnostics in source order.
    pub fn sort_diagnostics(&mut self) {
        self.log.entries.sort_by_key(|each| (each.span().source(), each.span().start()));
    }
}
