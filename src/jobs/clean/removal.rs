//! The list of what cleaning took out.

use std::fmt;

use crate::base::diagnostic::Position;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::store::token::Extent;
use crate::store::view::Attribute;
use crate::tree::Node;

/// The sort of a [`Removal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Removed {
    /// An element, with all that it held.
    Element,
    /// An element's tags. What it held is cleaned in its turn.
    Tags,
    /// An element's tags, which are shown as text.
    Escaped,
    /// An attribute.
    Attribute,
    /// A part of an attribute's value, such as one class or one declaration.
    Value,
    /// A comment or a processing instruction.
    Comment,
}

impl Removed {
    /// Its name in lower case, as JSON and Python have it.
    pub fn name(self) -> &'static str {
        match self {
            Removed::Element => "element",
            Removed::Tags => "tags",
            Removed::Escaped => "escaped",
            Removed::Attribute => "attribute",
            Removed::Value => "value",
            Removed::Comment => "comment",
        }
    }
}

/// One thing that a policy took out. It displays as a sentence, without its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    what: Removed,
    element: Option<String>,
    attribute: Option<String>,
    position: Option<Position>,
}

impl Removal {
    /// What was taken out.
    pub fn what(&self) -> Removed {
        self.what
    }

    /// The name of the element. A comment has none.
    pub fn element(&self) -> Option<&str> {
        self.element.as_deref()
    }

    /// The name of the attribute, if the element itself stays.
    pub fn attribute(&self) -> Option<&str> {
        self.attribute.as_deref()
    }

    /// Where it starts in the input, if it was written there.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (element, attribute) = (self.element().unwrap_or(""), self.attribute().unwrap_or(""));
        match self.what {
            Removed::Element => write!(f, "removed `<{element}>` with its content"),
            Removed::Tags => write!(f, "removed the tags of `<{element}>`"),
            Removed::Escaped => write!(f, "escaped the tags of `<{element}>`"),
            Removed::Attribute => write!(f, "removed `{attribute}` from `<{element}>`"),
            Removed::Value => write!(f, "removed a part of `{attribute}` from `<{element}>`"),
            Removed::Comment => f.write_str("removed a comment"),
        }
    }
}

/// Adds to the list, unless the node is only the parser's: a part that it supplied, or a copy of a
/// formatting element that is listed already.
#[cold]
pub(super) fn note(
    list: &mut Vec<Removal>,
    what: Removed,
    node: Node<'_>,
    attribute: Option<Attribute<'_>>,
) -> Result<()> {
    let is_copy = node.rule().is_some_and(|rule| rule.is_formatting());
    if node.is_implied() && (is_copy || attribute.is_none()) {
        return Ok(());
    }
    let store = &node.document.store;
    let most = store.limits().get(Limit::Diagnostics);
    if list.len() as u64 >= most {
        return Err(Error::limit(Limit::Diagnostics, most));
    }
    // A name that was written with capitals has no place of its own, but its value may have one.
    let parts = attribute.iter().flat_map(|attribute| [attribute.raw.name, attribute.raw.value]);
    let written = parts.into_iter().find(|&part| store.is_verbatim(part) && !part.is_empty());
    let span = written.and_then(|part| store.span(Extent { start: part.start, end: part.end }));
    list.push(Removal {
        what,
        element: node.name().map(str::to_owned),
        attribute: attribute.map(|attribute| attribute.name().to_owned()),
        position: span.or(node.span()).and_then(|span| store.position(span)),
    });
    Ok(())
}
