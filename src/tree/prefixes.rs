//! The namespace declarations and base URLs that a node inherits from the elements above it.

use std::sync::Arc;

use super::{Document, Node};
use crate::input::characters::XMLNS_NAMESPACE;
use crate::store::view::{Attribute, Tag};

/// The attribute that gives an element and its content another base URL (XML Base §3).
pub(crate) const XML_BASE: &str = "xml:base";

/// A copy of an `xmlns` or `xml:base` attribute, which a stream keeps after it has dropped the tag.
#[derive(Clone)]
pub(crate) struct Declaration {
    /// The depth of the element that had the attribute. The root's is 0.
    pub depth: usize,
    /// The prefix, which is empty for the default namespace. `xml:base` declares none.
    pub prefix: Option<Arc<str>>,
    pub uri: Arc<str>,
}

impl Declaration {
    pub fn all_of(tag: Tag<'_>, depth: usize) -> impl Iterator<Item = Declaration> {
        // A stream asks this of every tag, so most attributes are ruled out by two numbers.
        let may_declare =
            |each: &Attribute<'_>| each.raw.namespace != 0 || each.raw.name.len() == XML_BASE.len();
        tag.attributes().filter(may_declare).filter_map(move |attribute| {
            let prefix = declared_prefix(attribute).map(Arc::from);
            (prefix.is_some() || attribute.name() == XML_BASE).then(|| Declaration {
                depth,
                prefix,
                uri: attribute.value().into(),
            })
        })
    }
}

/// The prefix that an `xmlns` attribute declares, which is empty for the default namespace.
pub(crate) fn declared_prefix(attribute: Attribute<'_>) -> Option<&str> {
    let prefix = || attribute.name().split_once(':').unwrap_or_default().1;
    (attribute.namespace() == Some(XMLNS_NAMESPACE)).then(prefix)
}

impl Document {
    /// The declarations of the ancestors that the root had in a stream, the outermost first.
    pub(crate) fn outer_declarations(&self) -> &[Declaration] {
        self.outer.as_deref().unwrap_or_default()
    }
}

impl<'a> Node<'a> {
    /// Each prefix that the node or an ancestor declares, with its URI, the nearest first. In a
    /// document that was taken from a stream, the ancestors that it had there count too.
    pub(crate) fn declared_prefixes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let attributes = std::iter::once(self).chain(self.ancestors()).flat_map(Node::attributes);
        let own = attributes.filter_map(|each| Some((declared_prefix(each)?, each.value())));
        let outer = self.document.outer_declarations().iter().rev();
        own.chain(outer.filter_map(|each| Some((each.prefix.as_deref()?, &*each.uri))))
    }
}
