//! Holds a tree against its table.

mod attributes;
mod declarations;
mod ids;
#[cfg(feature = "toml")]
pub(crate) mod language;
mod placement;
mod report;
mod structure;
mod values;

use self::attributes::AttributeCheck;
use self::report::Report;
use self::structure::StructureCheck;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, ErrorKind};
use crate::dtd::Syntax;
use crate::tree::{Document, Edge};

impl Document {
    /// Every repair that the parser made and every breach of the table, in source order.
    ///
    /// ```
    /// use pleach::{Dtd, Parser};
    ///
    /// let parser = Parser::new(&Dtd::html()).fragment(true).diagnostics(true);
    /// let problems = parser.parse("<ul><p>Tea</ul></b>")?.check()?;
    /// let codes: Vec<&str> = problems.iter().map(|problem| problem.code().name()).collect();
    /// assert_eq!(codes, ["element-not-allowed", "dropped-end-tag"]);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// It judges the tree as it now stands, and gives a node that an edit added the span of an
    /// element around it. SGML's content models are the exception: the parser follows them, so they
    /// say nothing of edits.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if the document was parsed without
    /// [`Parser::diagnostics`](crate::Parser::diagnostics), since the repairs would be missing.
    /// [`ErrorKind::Limit`] past [`Limit::Diagnostics`](crate::Limit::Diagnostics).
    pub fn check(&self) -> Result<Vec<Diagnostic>, Error> {
        if !self.store.wants_diagnostics() {
            let message = "to be checked, a document must be parsed with `diagnostics(true)`";
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let mut report = Report::new(self);
        declarations::check(self, &mut report);
        let mut attributes = AttributeCheck::new(self);
        let mut structure =
            (self.dtd().syntax() != Syntax::Sgml).then(|| StructureCheck::new(self));

        // A template's content is a document of its own, with its own IDs and no ancestors.
        let mut scopes = vec![self.root()];
        while let Some(scope) = scopes.pop() {
            for top in scope.children() {
                let mut walk = top.walk();
                while let Some(edge) = walk.next() {
                    if let Some(structure) = &mut structure {
                        structure.visit(edge, &mut report);
                    }
                    let Edge::Enter(node) = edge else { continue };
                    attributes.visit(node, &mut report);
                    if node.is_template() {
                        scopes.push(node);
                        walk.skip_children();
                    }
                    report.check_limit()?;
                }
            }
            attributes.end_scope(&mut report);
        }
        report.finish()
    }
}

/// Whether no attribute or ID of an SGML document breaches the table.
pub(crate) fn has_sound_attributes(document: &Document) -> bool {
    let (mut report, mut attributes) = (Report::new(document), AttributeCheck::new(document));
    let is_sound = |report: &Report<'_>| report.len() == document.diagnostics().len();
    for element in document.root().descendants().filter(|node| node.is_element()) {
        attributes.visit(element, &mut report);
        if !is_sound(&report) {
            return false;
        }
    }
    attributes.end_scope(&mut report);
    is_sound(&report)
}

pub(crate) fn verify_section(_: &crate::Dtd) -> Result<(), crate::Error> {
    Ok(())
}
