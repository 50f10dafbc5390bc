//! One state of a document's text, parsed.

use std::cell::OnceCell;

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::{Error, Result};
use crate::jobs::fix::{self, Fix};
use crate::jobs::open::Setup;
use crate::parser::Parser;
use crate::tree::Document;

/// A text that may be unfinished. Offsets count from past its byte order mark.
#[derive(Debug)]
pub struct Draft {
    setup: Setup,
    pub(super) document: Document,
    problems: OnceCell<Result<Vec<Diagnostic>>>,
    fixes: OnceCell<Result<Vec<Fix>>>,
}

impl Draft {
    pub(super) fn new(setup: Setup, text: &str) -> Result<Draft> {
        let document = setup.parse_text(text, |parser| parser.diagnostics(true))?;
        Ok(Draft { setup, document, problems: OnceCell::new(), fixes: OnceCell::new() })
    }

    /// Its tree.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What `check` would report, each with the severity that the project gives it.
    ///
    /// # Errors
    ///
    /// As [`Document::check`].
    pub fn problems(&self) -> Result<Vec<(&Diagnostic, Severity)>, Error> {
        let all =
            self.problems.get_or_init(|| self.document.check()).as_ref().map_err(Clone::clone)?;
        Ok(all.iter().filter_map(|problem| Some((problem, self.severity(problem)?))).collect())
    }

    /// How much a problem matters here. It is `None` if the project ignores its code.
    pub fn severity(&self, problem: &Diagnostic) -> Option<Severity> {
        self.setup.severity(problem.code())
    }

    /// The repairs that `check --fix` would make. They cost several parses, and so are kept.
    ///
    /// # Errors
    ///
    /// As [`Document::check`].
    pub fn fixes(&self) -> Result<&[Fix], Error> {
        let find = || {
            let keep = |parser: Parser| parser.diagnostics(true).keep_source(true);
            let problems = Vec::from_iter(self.problems()?.into_iter().map(|(it, _)| it.clone()));
            fix::find(&self.setup.parse_text(self.text(), keep)?, &problems)
        };
        self.fixes.get_or_init(find).as_deref().map_err(Clone::clone)
    }

    pub(super) fn text(&self) -> &str {
        self.document.original_text()
    }

    /// Parses another text as this one was parsed. One that cannot be parsed has nothing to offer.
    pub(super) fn variant(&self, text: &str) -> Option<Document> {
        self.setup.parse_text(text, std::convert::identity).ok()
    }
}
