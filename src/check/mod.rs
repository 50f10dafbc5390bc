//! Holds a tree against its table, and explains what it finds. [`Document::check`] is the way in.

mod attributes;
mod comments;
#[cfg(feature = "conformance")]
pub(crate) mod conformance;
mod declarations;
#[cfg(feature = "conformance")]
mod explanation;
#[cfg(feature = "conformance")]
mod files;
mod ids;
#[cfg(feature = "toml")]
pub(crate) mod language;
#[cfg(feature = "cli")]
pub(crate) mod offers;
mod paragraphs;
mod partial;
#[cfg(feature = "toml")]
pub(crate) mod paths;
pub(crate) mod placement;
mod prefixes;
mod report;
#[cfg(feature = "conformance")]
mod rules;
mod structure;
pub(crate) mod tags;
mod together;
#[cfg(feature = "conformance")]
mod types;
mod values;
pub(crate) mod written;

use self::attributes::AttributeCheck;
#[cfg(feature = "conformance")]
pub use self::explanation::Explanation;
use self::report::Report;
use self::structure::StructureCheck;
use self::together::Together;
use crate::base::diagnostic::Diagnostic;
pub use crate::base::diagnostic::Severity;
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Limit;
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
    /// With the feature `conformance`, it also applies the types of value and the rules that the
    /// table has, and some problems are only [warnings](Severity).
    ///
    /// A template is checked along its branches, and a comment `pleach-ignore CODE` takes that code
    /// away from the next tag.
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
        let mut problems = match self.dtd().has_code() {
            #[cfg(feature = "toml")]
            true if self.revision.edits == 0 && self.store.source().dropped == 0 => {
                paths::check(self)?
            }
            _ => self.check_tree(&Together::new(self))?,
        };
        comments::apply(self, &mut problems)?;
        let most = self.store.limits().get(Limit::Diagnostics);
        if problems.len() as u64 > most {
            Err(Error::limit(Limit::Diagnostics, most))
        } else {
            Ok(problems)
        }
    }

    /// The problems of this tree, whichever of a template's branches it has.
    fn check_tree(&self, together: &Together<'_>) -> Result<Vec<Diagnostic>, Error> {
        let mut report = Report::new(self);
        paragraphs::explain(self, report.problems_mut());
        declarations::check(self, &mut report);
        #[cfg(feature = "conformance")]
        let subject = rules::Rulebook::of(self.dtd())?
            .map(|book| conformance::Subject::new(self, book, together));
        #[cfg(feature = "conformance")]
        let prefixes = subject.as_ref().map_or(&[][..], |it| &it.book.prefixes);
        #[cfg(not(feature = "conformance"))]
        let prefixes = &[];
        let mut attributes = AttributeCheck::new(self, together);
        let mut structure =
            (self.dtd().syntax() != Syntax::Sgml).then(|| StructureCheck::new(self, prefixes));

        // A template's content is a document of its own, with its own IDs and no ancestors.
        let mut scopes = vec![self.root()];
        while let Some(scope) = scopes.pop() {
            #[cfg(feature = "conformance")]
            let mut rules =
                subject.as_ref().map(|it| conformance::ConformanceCheck::new(it, scope));
            for top in scope.children() {
                let mut walk = top.walk();
                while let Some(edge) = walk.next() {
                    if let Some(structure) = &mut structure {
                        structure.visit(edge, &mut report);
                    }
                    #[cfg(feature = "conformance")]
                    rules.iter_mut().for_each(|rules| rules.visit(edge, &mut report));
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
            #[cfg(feature = "conformance")]
            rules.into_iter().for_each(|rules| rules.finish(&mut report));
        }
        report.finish()
    }
}

/// Whether no attribute or ID of an SGML document breaches the table.
pub(crate) fn has_sound_attributes(document: &Document) -> bool {
    let together = Together::new(document);
    let (mut report, mut attributes) =
        (Report::new(document), AttributeCheck::new(document, &together));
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

#[cfg(feature = "conformance")]
pub(crate) fn verify_section(dtd: &crate::dtd::Dtd) -> Result<(), Error> {
    rules::Rulebook::of(dtd).map(drop)
}

/// Whether a value is one that an attribute of `dtd` declares: by its values, its type and its
/// other constraints. No rule of `[check]` is applied, and no reference is followed.
#[cfg(feature = "clean")]
pub(crate) fn accepts(
    dtd: &crate::dtd::Dtd,
    attribute: &crate::dtd::attribute::AttributeData,
    value: &str,
) -> bool {
    let meets = |constraint: &str| {
        let book = rules::Rulebook::of(dtd).ok()??;
        let id = *book.constraints.get(constraint)?;
        Some(types::passes(&book.types.judge_attribute(id, &attribute.name, value)))
    };
    let declared = values::Declared::new(attribute, dtd.table());
    values::Values::new(dtd.table()).wanted(&declared, value).is_none()
        && attribute.constraint.as_deref().is_none_or(|it| meets(it) == Some(true))
}
