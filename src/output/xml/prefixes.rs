//! The prefixes of HTML and SGML, where `xmlns:epub` is an attribute like any other.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::dtd::Syntax;
use crate::input::characters::{
    XML_NAMESPACE, XMLNS_NAMESPACE, continues_name, split_qualified, starts_name,
};
use crate::store::view::Attribute;
use crate::tree::Node;

/// What the source has declared at one point. A name keeps its prefix only if that is declared.
pub(super) struct Prefixes<'a> {
    top: Node<'a>,
    /// For each prefix, its namespaces on the open elements, the innermost last.
    inner: HashMap<&'a str, Vec<&'a str>>,
    /// The depth and the prefix of each of those declarations.
    open: Vec<(usize, &'a str)>,
    /// The declarations above what is being written, once a name has needed them.
    outer: OnceCell<HashMap<&'a str, &'a str>>,
}

impl<'a> Prefixes<'a> {
    pub fn under(top: Node<'a>) -> Prefixes<'a> {
        Prefixes { top, inner: HashMap::new(), open: Vec::new(), outer: OnceCell::new() }
    }

    pub fn enter(&mut self, element: Node<'a>, depth: usize) {
        if element.document.dtd().syntax() != Syntax::Xml {
            for (prefix, uri) in element.attributes().filter_map(declaration) {
                self.inner.entry(prefix).or_default().push(uri);
                self.open.push((depth, prefix));
            }
        }
    }

    pub fn leave(&mut self, depth: usize) {
        while let Some((_, prefix)) = self.open.pop_if(|open| open.0 == depth) {
            self.inner.get_mut(prefix).and_then(Vec::pop);
        }
    }

    /// The prefix of a name, its namespace and its local part, if the prefix is declared.
    pub fn resolve(&self, name: &'a str) -> Option<(&'a str, &'a str, &'a str)> {
        let (Some(prefix), local) = split_qualified(name)? else { return None };
        if self.top.document.dtd().syntax() == Syntax::Xml {
            return None;
        }
        let outer = || {
            let all = self.outer.get_or_init(|| {
                let holders = std::iter::once(self.top).chain(self.top.ancestors());
                let nearest_first = holders.flat_map(Node::attributes).filter_map(declaration);
                nearest_first.collect::<Vec<_>>().into_iter().rev().collect()
            });
            all.get(prefix)
        };
        let uri = self.inner.get(prefix).and_then(|uris| uris.last()).or_else(outer)?;
        local.chars().all(continues_name).then_some((prefix, uri, local))
    }
}

/// The prefix and the namespace, if XML would allow the attribute as their declaration
/// (Namespaces in XML 1.0, section 3).
pub(super) fn declaration(attribute: Attribute<'_>) -> Option<(&str, &str)> {
    let (prefix, uri) = (attribute.name().strip_prefix("xmlns:")?, attribute.value());
    let is_name = prefix.starts_with(starts_name)
        && prefix.chars().all(|each| each != ':' && continues_name(each));
    let is_reserved =
        matches!(prefix, "xml" | "xmlns") || matches!(uri, "" | XML_NAMESPACE | XMLNS_NAMESPACE);
    (is_name && !is_reserved).then_some((prefix, uri))
}
