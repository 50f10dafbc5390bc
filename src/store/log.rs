//! The diagnostics of a document.

use std::fmt;

use super::Store;
use super::token::Extent;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;

#[derive(Clone)]
pub(super) struct Log {
    is_wanted: bool,
    entries: Vec<Diagnostic>,
    most: u64,
    ignored: Vec<Code>,
    /// Ignored diagnostics that are kept so that a check does not report their consequences.
    explanations: Vec<Diagnostic>,
}

impl Log {
    pub fn new(is_wanted: bool, most: u64) -> Log {
        Log { is_wanted, entries: Vec::new(), most, ignored: Vec::new(), explanations: Vec::new() }
    }

    fn is_full(&self) -> bool {
        self.entries.len() as u64 > self.most
    }

    pub fn forget_explanations(&mut self) {
        self.explanations.clear();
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
        let span = self.span(extent).unwrap_or(Span::new(0, self.source().dropped, 0));
        if !self.ignores(code) && !self.log.is_full() {
            self.log.entries.push(Diagnostic::new(code, span, message));
        } else if self.ignores(code) && (code.places_node() || code.is_loss()) {
            self.log.explanations.push(Diagnostic::new(code, span, None));
        }
    }

    pub fn ignore(&mut self, codes: &[Code]) {
        self.log.ignored.extend_from_slice(codes);
    }

    pub fn ignored(&self) -> &[Code] {
        &self.log.ignored
    }

    pub fn ignores(&self, code: Code) -> bool {
        self.log.ignored.contains(&code)
    }

    /// The diagnostics, then the ignored ones that explain something that a check would find.
    pub fn diagnostics_with_explanations(&self) -> impl Iterator<Item = &Diagnostic> {
        self.log.entries.iter().chain(&self.log.explanations)
    }

    /// Takes over diagnostics that another store recorded.
    pub fn adopt_diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        self.log.entries.extend_from_slice(diagnostics);
    }

    /// Drops all diagnostics but the first `count`.
    #[inline]
    pub fn truncate_diagnostics(&mut self, count: usize) {
        self.log.entries.truncate(count);
    }

    /// Puts the diagnostics in source order.
    pub fn sort_diagnostics(&mut self) {
        self.log.entries.sort_by_key(|each| (each.span().source(), each.span().start()));
    }
}
