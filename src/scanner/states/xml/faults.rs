//! What becomes of a breach of well-formedness: an error, or a diagnostic and a repair.

use super::{Mode, Xml};
use crate::base::diagnostic::table::NOT_WELL_FORMED;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::Limit;
use crate::input::characters;
use crate::scanner::{Scanner, Step};
use crate::store::Store;
use crate::store::token::Extent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Faults {
    Fatal,
    Repaired,
}

impl Faults {
    pub fn are_repaired(self) -> bool {
        self == Faults::Repaired
    }

    /// Fails, or else records the fault, which the caller then repairs.
    #[cold]
    pub fn meet(self, store: &mut Store, extent: Extent, cause: impl Into<String>) -> Result<()> {
        if self == Faults::Fatal {
            return Err(ill_formed(store, extent, cause));
        }
        // One who asked for no diagnostics is not refused the document for having too many.
        let has_room =
            (store.diagnostics().len() as u64) < store.limits().get(Limit::Diagnostics) / 2;
        if has_room || store.wants_diagnostics() {
            store.record(NOT_WELL_FORMED, extent, Some(cause.into()));
        }
        Ok(())
    }
}

#[cold]
pub(crate) fn ill_formed(store: &Store, extent: Extent, message: impl Into<String>) -> Error {
    store.locate(Error::new(ErrorKind::Syntax, message), extent)
}

impl Scanner<Xml> {
    /// As [`Faults::meet`], at a place in the text in hand.
    #[cold]
    pub(super) fn fault(&mut self, at: usize, cause: impl Into<String>) -> Result<()> {
        match self.states.faults {
            Faults::Fatal => Err(self.locate(Error::new(ErrorKind::Syntax, cause), at)),
            faults => faults.meet(&mut self.store, self.states.entities.extent(at..at), cause),
        }
    }

    /// Reports each U+FFFD so far that stands for bytes that did not decode. It may be anywhere,
    /// even in a name.
    #[inline]
    pub fn report_replacements(&mut self) -> Result<()> {
        while let Some(at) = self.store.next_replacement()
            && at < self.at
            && self.states.entities.depth() == 0
        {
            self.store.drop_replacement();
            self.fault(at, "the bytes here are not valid in the document's encoding")?;
        }
        Ok(())
    }

    /// Gives up the markup in hand. [`Scanner::or_salvage`] must follow.
    #[cold]
    pub(super) fn fail(&mut self, at: usize, cause: impl Into<String>) -> Step {
        match self.states.faults {
            Faults::Fatal => self.states.failure = self.fault(at, cause).err(),
            Faults::Repaired => self.states.fault = Some((at, cause.into())),
        }
        Step::Failed
    }

    pub(super) fn settle(&mut self, outcome: Result<Step>) -> Step {
        outcome.unwrap_or_else(|error| {
            self.states.failure = Some(error);
            Step::Failed
        })
    }

    /// The input runs out inside `what`.
    #[cold]
    pub(super) fn cut_short(&mut self, what: &str) -> Step {
        let whole = if self.states.mode == Mode::Entity { "entity" } else { "input" };
        if !self.is_whole() {
            return Step::Starved;
        }
        self.fail(self.start, format!("the {whole} ends inside {what}"))
    }

    /// Inside `what`, the text at `at` is not what the grammar wants.
    #[cold]
    pub(super) fn unexpected(&mut self, input: &str, at: usize, wanted: &str, what: &str) -> Step {
        match input.get(at..).and_then(|rest| rest.chars().next()) {
            None => self.cut_short(what),
            Some(found) if !characters::is_allowed(found) => {
                self.fail(at, characters::forbidden(found))
            }
            Some(found) => {
                let found = match found {
                    ' ' => "a space".to_owned(),
                    '\'' | '"' | '\\' => format!("`{found}`"),
                    _ => format!("`{}`", found.escape_debug()),
                };
                self.fail(at, format!("expected {wanted} in {what}, but found {found}"))
            }
        }
    }
}
