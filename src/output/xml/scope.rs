//! The namespace declarations in force at one point of the output.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::dtd::Syntax;
use crate::input::characters::{XML_NAMESPACE, continues_name, starts_name};
use crate::tree::{Node, NodeType};

pub(super) struct Scope<'a> {
    /// The namespace of the names with no prefix, about which every element asks.
    default: &'a str,
    /// The namespace of each prefix.
    bound: HashMap<&'a str, &'a str>,
    /// For each declaration: its element's depth, its prefix, and what that stood for before.
    hidden: Vec<(usize, &'a str, &'a str)>,
    /// What is being written, if declarations may stand above it.
    top: Option<Node<'a>>,
    /// Those declarations, once a value seems to use one.
    outer: OnceCell<HashMap<&'a str, &'a str>>,
}

impl<'a> Scope<'a> {
    pub fn under(top: Node<'a>) -> Scope<'a> {
        let document = top.document();
        let is_part = top.is_element() || document.outer.is_some();
        let top = Some(top).filter(|_| is_part && document.dtd().syntax() == Syntax::Xml);
        Scope {
            default: "",
            bound: HashMap::new(),
            hidden: Vec::new(),
            top,
            outer: OnceCell::new(),
        }
    }

    pub fn bind(&mut self, prefix: &'a str, uri: &'a str, depth: usize) {
        let before = self.replace(prefix, uri);
        self.hidden.push((depth, prefix, before));
    }

    fn replace(&mut self, prefix: &'a str, uri: &'a str) -> &'a str {
        match prefix {
            "" => std::mem::replace(&mut self.default, uri),
            _ => self.bound.insert(prefix, uri).unwrap_or_default(),
        }
    }

    /// Whether no declaration can stand above what is being written.
    pub fn is_whole(&self) -> bool {
        self.top.is_none()
    }

    /// Whether the prefix must be declared in order to stand for this namespace.
    #[inline]
    pub fn lacks(&self, prefix: &str, uri: &str) -> bool {
        let bound = if prefix.is_empty() { Some(&self.default) } else { self.bound.get(prefix) };
        let bound = bound.copied().unwrap_or_default();
        !std::ptr::eq(bound, uri) && bound != uri && uri != XML_NAMESPACE
    }

    #[inline]
    pub fn leave(&mut self, depth: usize) {
        while let Some((_, prefix, before)) = self.hidden.pop_if(|hidden| hidden.0 == depth) {
            self.replace(prefix, before);
        }
    }

    /// The declarations above what is being written that the element's values and text need, as
    /// `xsi:type="q:Price"` needs that of `q`.
    pub fn outer_used_by(&self, element: Node<'a>) -> Vec<(&'a str, &'a str)> {
        let Some(top) = self.top else { return Vec::new() };
        let texts = element.children().filter(|child| child.node_type() == NodeType::Text);
        let values =
            element.attributes().map(|own| own.value()).chain(texts.filter_map(Node::value));
        let unbound = values
            .flat_map(prefixes_in)
            .filter(|prefix| self.bound.get(prefix).is_none_or(|uri| uri.is_empty()));
        let declared = |prefix| {
            let outer = self.outer.get_or_init(|| {
                let nearest_first: Vec<_> = top.declared_prefixes().collect();
                nearest_first.into_iter().rev().collect()
            });
            Some((prefix, *outer.get(prefix)?))
        };
        unbound.filter_map(declared).collect()
    }
}

/// The part before the colon of all that is written as a qualified name.
fn prefixes_in(text: &str) -> impl Iterator<Item = &str> {
    let in_part = |character| character != ':' && continues_name(character);
    let colons = memchr::memchr_iter(b':', text.as_bytes());
    let before_names = colons
        .filter(move |&at| text[at + 1..].starts_with(|next| in_part(next) && starts_name(next)));
    let prefixes =
        before_names.map(move |at| &text[text[..at].trim_end_matches(in_part).len()..at]);
    prefixes.filter(|prefix| !prefix.is_empty())
}
