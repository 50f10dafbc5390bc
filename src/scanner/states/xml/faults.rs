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
    pub fn meet(self, store: &mut Store, extent: Extent, cause: impl Into<Error>) -> Result<()> {
        if self == Faults::Fatal {
            return Err(store.locate(cause.into(), extent));
        }
        // A caller who wants no diagnostics must not run into the limit on their number.
        let has_room =
            (store.diagnostics().len() as u64) < store.limits().get(Limit::Diagnostics) / 2;
        if has_room || store.wants_diagnostics() {
            store.record(NOT_WELL_FORMED, extent, Some(cause.into().message().to_owned()));
        }
        Ok(())
    }
}

impl Scanner<Xml> {
    /// Calls [`Faults::meet`] for a fault at the offset `at` of the current text.
    #[cold]
    pub(super) fn fault(&mut self, at: usize, cause: impl Into<String>) -> Result<()> {
        let cause = Error::new(ErrorKind::Syntax, cause);
        match self.states.faults {
            Faults::Fatal => Err(self.locate(cause, at)),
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

    /// Abandons the current markup. The caller must pass the result to [`Scanner::or_salvage`].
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

    /// Handles text that ends inside `what`: a stream asks for more, and otherwise it is a fault.
    #[cold]
    pub(super) fn cut_short(&mut self, what: &str) -> Step {
        let whole = if self.states.mode == Mode::Entity { "entity" } else { "input" };
        if !self.is_whole() {
            return Step::Starved;
        }
        self.fail(self.start, format!("the {whole} ends inside {what}"))
    }

    /// Fails because the construct `what` needs `wanted` at the offset `at`.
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
