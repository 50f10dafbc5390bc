//! The namespace declarations that stand outside a node.

use std::sync::Arc;

use super::Node;
use crate::input::characters::XMLNS_NAMESPACE;
use crate::store::view::{Attribute, Tag};

/// An `xmlns` attribute that has outlived its tag.
#[derive(Clone)]
pub(crate) struct Declaration {
    /// How many elements stood above the one that had it.
    pub depth: usize,
    /// Empty for the default namespace.
    pub prefix: Arc<str>,
    pub uri: Arc<str>,
}

impl Declaration {
    pub fn all_of(tag: Tag<'_>, depth: usize) -> impl Iterator<Item = Declaration> {
        let declared = tag.attributes().filter_map(declared);
        declared.map(move |(prefix, uri)| Declaration {
            depth,
            prefix: prefix.into(),
            uri: uri.into(),
        })
    }
}

/// The prefix that an attribute declares, with its URI.
fn declared(attribute: Attribute<'_>) -> Option<(&str, &str)> {
    let prefix = || attribute.name().split_once(':').unwrap_or_default().1;
    (attribute.namespace() == Some(XMLNS_NAMESPACE)).then(|| (prefix(), attribute.value()))
}

/// What stood above an element that was taken from a stream.
#[derive(Clone, Default)]
pub(crate) struct Inherited {
    /// The outermost first.
    pub declarations: Option<Arc<[Declaration]>>,
    /// Whether a query is to take its prefixes from the stream's root, and not from this element.
    #[cfg_attr(not(feature = "xpath"), allow(dead_code))]
    pub has_other_root: bool,
}

impl Inherited {
    fn all(&self) -> &[Declaration] {
        self.declarations.as_deref().unwrap_or_default()
    }
}

impl<'a> Node<'a> {
    /// Each prefix that it or an ancestor declares, with its URI, the nearest first. In a document
    /// that was taken from a stream, the ancestors that it had there count too.
    pub(crate) fn declared_prefixes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let attributes = std::iter::once(self).chain(self.ancestors()).flat_map(Node::attributes);
        let inherited = self.document.inherited.all().iter().rev();
        attributes.filter_map(declared).chain(inherited.map(|each| (&*each.prefix, &*each.uri)))
    }
}

#[cfg(feature = "xpath")]
impl super::Document {
    /// The URI that the root gives a prefix.
    pub(crate) fn root_namespace(&self, prefix: &str) -> Option<&str> {
        if self.inherited.has_other_root {
            let mut of_root = self.inherited.all().iter().take_while(|each| each.depth == 0);
            return of_root.find(|each| &*each.prefix == prefix).map(|each| &*each.uri);
        }
        let mut declared = self.root_element()?.declared_prefixes();
        declared.find(|&(own, _)| own == prefix).map(|(_, uri)| uri)
    }
}
