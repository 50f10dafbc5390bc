//! Writes start tags, with the names and the declarations of namespaces that XML needs.

use std::borrow::Cow;
use std::collections::HashSet;

use super::prefixes::{self, Prefixes};
use super::scope::Scope;
use super::spell::{coerce, is_plain, write_attribute};
use crate::base::error::Result;
use crate::base::search::first_repeat;
use crate::dtd::Syntax;
use crate::input::characters::{XMLNS_NAMESPACE, split_qualified};
use crate::output::buffer::Buffer;
use crate::output::failure::Unwritable;
use crate::output::html::is_html;
use crate::store::view::Attribute;
use crate::tree::Node;
use crate::tree::prefixes::declared_prefix;

pub(super) struct Tags<'a> {
    scope: Scope<'a>,
    prefixes: Prefixes<'a>,
    /// How many nodes are open around the tag that is being written.
    depth: usize,
}

impl<'a> Tags<'a> {
    pub fn under(top: Node<'a>) -> Tags<'a> {
        Tags { scope: Scope::under(top), prefixes: Prefixes::under(top), depth: 0 }
    }

    /// Forgets what the element at this depth declared, once its end tag is written.
    #[inline]
    pub fn leave(&mut self, depth: usize) {
        self.scope.leave(depth);
        self.prefixes.leave(depth);
    }

    /// Writes all of a start tag but its end.
    pub fn start_tag(
        &mut self,
        element: Node<'a>,
        depth: usize,
        out: &mut Buffer<'_>,
    ) -> Result<()> {
        self.depth = depth;
        if !self.scope.is_whole() || !has_plain_names(element) {
            return self.start_tag_with_care(element, out);
        }
        out.push_all(["<", element.name().unwrap_or_default()]);
        self.declare_own(element, out);
        element.attributes().for_each(|it| write_attribute(it.name(), it.value(), out));
        Ok(())
    }

    /// As `start_tag`, where names may have prefixes or characters that XML does not allow.
    fn start_tag_with_care(&mut self, element: Node<'a>, out: &mut Buffer<'_>) -> Result<()> {
        let depth = self.depth;
        self.prefixes.enter(element, depth);
        let (name, attributes) = (self.element_name(element), self.attributes(element));
        if let Some((repeat, _)) = first_repeat(&attributes, |(name, _)| name) {
            let (element, name) = (name.into_owned(), repeat.to_string());
            return Err(Unwritable::SameName { element, name }.into());
        }
        out.push_all(["<", &name]);
        for (_, attribute) in &attributes {
            if let Some(prefix) = declared_prefix(*attribute) {
                self.scope.bind(prefix, attribute.value(), depth);
            }
        }
        self.declare_own(element, out);
        for (prefix, uri) in self.scope.outer_used_by(element) {
            self.declare(prefix, uri, out);
        }
        for (name, attribute) in &attributes {
            if let Some(uri) = attribute.namespace().filter(|&uri| uri != XMLNS_NAMESPACE) {
                self.declare(prefix_of(attribute.name()), uri, out);
            }
            write_attribute(name, attribute.value(), out);
        }
        if !is_xml(element) {
            self.declare_as_written(element, out);
        }
        Ok(())
    }

    /// Declares the namespace of the element's own name.
    #[inline]
    fn declare_own(&mut self, element: Node<'a>, out: &mut Buffer<'_>) {
        // An element that an edit added takes the namespace of its surroundings.
        let is_parsed = (element.id as usize) < element.document.parsed;
        if let Some(namespace) = element.namespace().or(is_parsed.then_some("")) {
            let has_prefixes = is_xml(element) && !namespace.is_empty();
            let prefix = if has_prefixes { element.name().map_or("", prefix_of) } else { "" };
            self.declare(prefix, namespace, out);
        }
    }

    #[inline]
    pub fn element_name(&self, element: Node<'a>) -> Cow<'a, str> {
        let name = element.name().unwrap_or_default();
        if is_plain(name) {
            return name.into();
        }
        coerce(name, is_xml(element) || self.prefixes.resolve(name).is_some(), false)
    }

    /// The attributes to write, each with its name in XML.
    fn attributes(&self, element: Node<'a>) -> Vec<(Cow<'a, str>, Attribute<'a>)> {
        // Two prefixes may stand for one namespace, in which no name may come twice.
        let mut taken: Option<HashSet<(&str, &str)>> = None;
        let qualified = |it: Attribute<'a>| Some((it.namespace()?, split_qualified(it.name())?.1));
        let named = element.attributes().filter_map(|attribute| {
            let declared = self.prefixes.resolve(attribute.name());
            let is_declared = declared.is_some_and(|(_, uri, local)| {
                let own = || element.attributes().filter_map(qualified).collect();
                taken.get_or_insert_with(own).insert((uri, local))
            });
            Some((attribute_name(element, attribute, is_declared)?, attribute))
        });
        named.collect()
    }

    /// Outside XML, declares the prefixes that the element declares or uses.
    fn declare_as_written(&mut self, element: Node<'a>, out: &mut Buffer<'_>) {
        let plain = element.attributes().filter(|attribute| attribute.namespace().is_none());
        let names = element.name().into_iter().chain(plain.clone().map(|it| it.name()));
        let used = names.filter_map(|name| self.prefixes.resolve(name));
        let used = used.map(|(prefix, uri, _)| (prefix, uri));
        let wanted: Vec<_> = plain.filter_map(prefixes::declaration).chain(used).collect();
        // HTML fixes the namespace of a few names, such as `xlink:href`, whatever is declared.
        let foreign = element.attributes().filter(|it| it.namespace().is_some());
        let fixed: Vec<_> = foreign.map(|it| prefix_of(it.name())).collect();
        for (prefix, uri) in wanted {
            if !fixed.contains(&prefix) {
                self.declare(prefix, uri, out);
            }
        }
    }

    /// Writes a declaration, unless one is in force.
    fn declare(&mut self, prefix: &'a str, uri: &'a str, out: &mut Buffer<'_>) {
        if self.scope.lacks(prefix, uri) {
            self.scope.bind(prefix, uri, self.depth);
            let colon = if prefix.is_empty() { "" } else { ":" };
            write_attribute(&["xmlns", colon, prefix].concat(), uri, out);
        }
    }
}

/// Whether a tag's names can all be written as they are, and none declares a namespace.
#[inline]
fn has_plain_names(element: Node<'_>) -> bool {
    // Names that share a bit may be the same, which only a closer look can tell.
    let mut seen = 0_u64;
    let is_new = |name: &str| {
        let ends = name.bytes().next().zip(name.bytes().next_back()).unwrap_or_default();
        let bit = 1 << ((7 * name.len() + 3 * usize::from(ends.0) + usize::from(ends.1)) % 64);
        let is_new = seen & bit == 0;
        seen |= bit;
        is_new && is_plain(name) && name != "xmlns"
    };
    element.name().is_some_and(is_plain) && element.attributes().map(|it| it.name()).all(is_new)
}

fn prefix_of(name: &str) -> &str {
    name.split_once(':').map_or("", |(prefix, _)| prefix)
}

pub(super) fn is_xml(node: Node<'_>) -> bool {
    node.document.dtd().syntax() == Syntax::Xml
}

/// `None` for a declaration outside XML: the writer makes those that are needed.
fn attribute_name<'a>(
    element: Node<'a>,
    attribute: Attribute<'a>,
    is_declared: bool,
) -> Option<Cow<'a, str>> {
    let (name, namespace) = (attribute.name(), attribute.namespace());
    if is_html(element) && (name == "xmlns" || namespace == Some(XMLNS_NAMESPACE)) {
        return None;
    }
    if !is_xml(element) && prefixes::declaration(attribute).is_some() {
        return None;
    }
    let has_prefix = is_declared
        || namespace.is_some()
        || matches!(split_qualified(name), Some((Some("xml"), _)));
    Some(coerce(name, is_xml(element) || has_prefix, !is_xml(element) && name == "xmlns"))
}
