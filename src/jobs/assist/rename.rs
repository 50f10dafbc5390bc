//! A tag's name, and its partner's.

use std::ops::Range;

use super::draft::Draft;
use super::tags::{TagNames, end_name, range_of};
use crate::base::error::{Cause, Error, ErrorKind};
use crate::check::language::Branches;
use crate::dtd::Syntax;
use crate::dtd::rule::Facts;
use crate::jobs::change::guard;
use crate::tree::Node;
use crate::tree::markup::Holds;

/// Why a tag is not renamed.
#[derive(Debug, thiserror::Error)]
enum Unpaired {
    #[error("`<{0}>` has no end tag that is surely its own")]
    NoEndTag(String),
    #[error(
        "the tags of `<{0}>` pair up by the template's branches, so one may have several partners"
    )]
    InBranches(String),
    #[error("code writes the name of this tag")]
    NamedByCode,
}

impl Cause for Unpaired {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Edit
    }
}

impl Draft {
    /// The tag's name at an offset and its partner's, in order. It is empty if no name is there.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Edit`] if the tag needs a partner, and it is not sure which that is.
    pub fn partners(&self, at: usize) -> Result<Vec<Range<usize>>, Error> {
        let Some(names) = TagNames::at(&self.document, at) else { return Ok(Vec::new()) };
        let (element, text) = (names.element, self.text());
        let name = || format!("{:.40}", &text[names.start.name.clone()]);
        let is_html = self.document.dtd().syntax() == Syntax::Html;
        let closes_itself = text[names.start.close.clone()].starts_with('/')
            && range_of(element).is_some_and(|range| range.end == names.start.close.end);
        let stands_alone = closes_itself
            || (is_html && element.holds() == Holds::Nothing)
            || element.row_data().is_some_and(|row| row.omit_end);
        if element.traits().is_some_and(|own| own.facts.has(Facts::NAMED_BY_CODE)) {
            Err(Unpaired::NamedByCode.into())
        } else if self.document.store.has_marks() && is_entangled(element) {
            Err(Unpaired::InBranches(name()).into())
        } else if names.end.is_none() && !stands_alone {
            Err(Unpaired::NoEndTag(name()).into())
        } else {
            Ok(names.ranges().collect())
        }
    }

    /// Fails unless a tag can have this name.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Edit`].
    pub fn verify_name(&self, name: &str) -> Result<(), Error> {
        guard::element_name(self.document.dtd().syntax(), name)
    }
}

/// Whether the element, or one of its name inside it, starts in one branch and ends in another. The
/// tree holds all branches at once, and has then given some end tag to the wrong start tag.
fn is_entangled(element: Node<'_>) -> bool {
    let branches = Branches::of(element.document);
    let mut namesakes =
        [element].into_iter().chain(element.descendants()).filter(|it| it.name() == element.name());
    let is_split = |(start, end): (Range<usize>, Range<usize>)| {
        branches.at(start.start) != branches.at(end.start)
    };
    namesakes.any(|it| range_of(it).zip(end_name(it)).is_some_and(is_split))
}
