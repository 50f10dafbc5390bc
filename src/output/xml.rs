//! Well-formed XML from a tree of any syntax. What XML cannot hold is changed as the HTML standard
//! suggests under "coercing an HTML DOM into an infoset".

mod prefixes;
mod scope;
mod spell;

use std::borrow::Cow;
use std::collections::HashSet;

use self::prefixes::Prefixes;
use self::scope::Scope;
use self::spell::{IN_LITERAL, coerce, is_plain, replace_forbidden, write_attribute, write_text};
use super::Writer;
use super::buffer::Buffer;
use super::failure::Unwritable;
use crate::base::error::{Error, Result};
use crate::base::search::first_repeat;
use crate::dtd::{Kind, Syntax};
use crate::input::characters::{XMLNS_NAMESPACE, is_blank, split_qualified};
use crate::store::view::{Attribute, Doctype};
use crate::tree::markup::Holds;
use crate::tree::{Edge, Node, NodeType};

pub(super) fn write(options: &Writer, top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let root = root_of(top);
    let is_document = root.is_some();
    if is_document {
        out.push(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    }
    let mut state = State::new(options, top, is_document);
    match root {
        Some(root) if top.children().any(|node| is_stray(node, root)) => {
            state.write_gathered(top, root, out)?;
        }
        _ => state.write(top, out)?,
    }
    out.push("\n");
    Ok(())
}

/// The element that is to be the root, if the output is a whole document and not just content.
fn root_of(top: Node<'_>) -> Option<Node<'_>> {
    let is_whole = top.node_type() == NodeType::Document;
    let root = top.children().take_while(|_| is_whole).find(|node| node.is_element())?;
    // In HTML, only a fragment has more beside it.
    (!is_html(top) || !top.children().any(|node| is_stray(node, root))).then_some(root)
}

/// Whether XML has no place for it beside the root.
fn is_stray(node: Node<'_>, root: Node<'_>) -> bool {
    has_words(node) || (node.is_element() && node != root)
}

struct State<'a> {
    options: &'a Writer,
    /// Whether the output is a whole document, and not just content.
    is_document: bool,
    /// For each open node: whether its children each get a line.
    open: Vec<bool>,
    scope: Scope<'a>,
    prefixes: Prefixes<'a>,
}

impl<'a> State<'a> {
    fn new(options: &'a Writer, top: Node<'a>, is_document: bool) -> State<'a> {
        let (scope, prefixes) = (Scope::under(top), Prefixes::under(top));
        State { options, is_document, open: Vec::new(), scope, prefixes }
    }

    fn write(&mut self, top: Node<'a>, out: &mut Buffer<'_>) -> Result<()> {
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node.node_type() == NodeType::Text => {
                    if self.open.last() != Some(&true) {
                        write_text(node.value().unwrap_or_default(), out);
                    }
                    walk.next();
                }
                Edge::Enter(node) => {
                    if self.open.len() == self.options.depth.max(usize::from(self.is_document)) {
                        walk.skip_children();
                    }
                    self.enter(node, out)?;
                }
                Edge::Leave(node) => self.leave(node, out),
            }
            out.spill()?;
        }
        Ok(())
    }

    /// Writes a document whose root takes in what stands beside it, in the same order.
    fn write_gathered(
        &mut self,
        top: Node<'a>,
        root: Node<'a>,
        out: &mut Buffer<'_>,
    ) -> Result<()> {
        let is_prolog = |node: &Node<'_>| !node.is_element() && !has_words(*node);
        self.enter(top, out)?;
        top.children().take_while(is_prolog).try_for_each(|node| self.write(node, out))?;
        self.new_line(out);
        self.start_tag(root, out)?;
        out.push(">");
        self.open.push(false);
        for node in top.children().skip_while(is_prolog).take_while(|_| self.options.depth > 1) {
            match node == root {
                true => root.children().try_for_each(|child| self.write(child, out))?,
                false => self.write(node, out)?,
            }
        }
        out.push_all(["</", &self.element_name(root), ">"]);
        Ok(())
    }

    fn enter(&mut self, node: Node<'a>, out: &mut Buffer<'_>) -> Result<()> {
        let has_line = self.open.last() == Some(&true);
        let is_left_out = node.node_type() == NodeType::Doctype
            && !(self.is_document && has_line && is_first_of_prolog(node));
        if !is_left_out {
            if has_line {
                self.new_line(out);
            }
            self.opening(node, out)?;
        }
        let may_indent = self.options.pretty && (has_line || self.open.is_empty());
        self.open.push(match node.node_type() {
            NodeType::Document => self.is_document,
            _ => may_indent && self.open.len() < self.options.depth && ignores_blanks(node),
        });
        Ok(())
    }

    fn leave(&mut self, node: Node<'a>, out: &mut Buffer<'_>) {
        let has_lines = self.open.pop() == Some(true);
        self.scope.leave(self.open.len());
        if node.is_element() && !is_one_tag(node) {
            if has_lines {
                self.new_line(out);
            }
            out.push_all(["</", &self.element_name(node), ">"]);
        }
        self.prefixes.leave(self.open.len());
    }

    fn new_line(&self, out: &mut Buffer<'_>) {
        out.new_line(self.open.len() - usize::from(self.is_document));
    }

    fn opening(&mut self, node: Node<'a>, out: &mut Buffer<'_>) -> Result<()> {
        if node.is_element() {
            self.start_tag(node, out)?;
            if is_one_tag(node) {
                out.push("/>")
            } else {
                out.push(">")
            }
            return Ok(());
        }
        let value = node.value().unwrap_or_default();
        if is_text(node) {
            write_text(value, out);
        } else if node.node_type() == NodeType::Comment {
            // Twice, as the first pass leaves two hyphens of `---` together.
            let text = value.replace("--", "- -").replace("--", "- -");
            out.push("<!--");
            out.push_escaped(&text, &IN_LITERAL, replace_forbidden);
            out.push(if text.ends_with('-') { " -->" } else { "-->" });
        } else if let Some(instruction) = node.as_instruction() {
            let (target, data) = (instruction.target(), instruction.data());
            let target = coerce(target, is_xml(node), target.eq_ignore_ascii_case("xml"));
            out.push_all(["<?", &target, if data.is_empty() { "" } else { " " }]);
            out.push_escaped(&data.replace("?>", "? >"), &IN_LITERAL, replace_forbidden);
            out.push("?>");
        } else if let Some(doctype) = node.as_doctype() {
            write_doctype(node, doctype, out);
        }
        Ok(())
    }

    /// Writes all of a start tag but its end.
    fn start_tag(&mut self, element: Node<'a>, out: &mut Buffer<'_>) -> Result<()> {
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
        let depth = self.open.len();
        self.prefixes.enter(element, depth);
        let (name, attributes) = (self.element_name(element), self.attributes(element));
        if let Some((repeat, _)) = first_repeat(&attributes, |(name, _)| name) {
            let (element, name) = (name.into_owned(), repeat.to_string());
            return Err(Unwritable::SameName { element, name }.into());
        }
        out.push_all(["<", &name]);
        for (_, attribute) in &attributes {
            if attribute.namespace() == Some(XMLNS_NAMESPACE) {
                let prefix = attribute.name().split_once(':').map_or("", |(_, prefix)| prefix);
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
    fn element_name(&self, element: Node<'a>) -> Cow<'a, str> {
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
            self.scope.bind(prefix, uri, self.open.len());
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

fn is_xml(node: Node<'_>) -> bool {
    node.document.dtd().syntax() == Syntax::Xml
}

fn is_html(node: Node<'_>) -> bool {
    node.document.dtd().syntax() == Syntax::Html
}

/// An HTML element that may have content keeps its end tag, so that a browser reads it too.
fn is_one_tag(element: Node<'_>) -> bool {
    element.first_child().is_none() && (!is_html(element) || element.holds() == Holds::Nothing)
}

fn is_first_of_prolog(doctype: Node<'_>) -> bool {
    let is_rival = |node: Node<'_>| node.is_element() || node.as_doctype().is_some();
    doctype.parent().is_some_and(|parent| parent.node_type() == NodeType::Document)
        && !doctype.previous_siblings().any(is_rival)
}

/// XML has no place for a template's code, so it is written as text.
fn is_text(node: Node<'_>) -> bool {
    matches!(node.node_type(), NodeType::Text | NodeType::Code)
}

fn has_words(node: Node<'_>) -> bool {
    is_text(node) && !node.value().unwrap_or_default().bytes().all(is_blank)
}

/// Whether the element holds other nodes, between which blanks have no meaning.
fn ignores_blanks(element: Node<'_>) -> bool {
    let is_inline = |node: Node<'_>| is_html(node) && node.is_element() && node.is_htext();
    element.children().any(|child| child.node_type() != NodeType::Text)
        && !element.children().any(|child| has_words(child) || is_inline(child))
        && element.attribute("xml:space") != Some("preserve")
        && element.kind() != Some(Kind::Preformatted)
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

/// Only an XML document's DTD is of use to a reader of XML.
fn write_doctype(node: Node<'_>, doctype: Doctype<'_>, out: &mut Buffer<'_>) {
    out.push_all(["<!DOCTYPE ", &coerce(doctype.name().unwrap_or_default(), is_xml(node), false)]);
    if let Some(system) = doctype.system_id().filter(|_| is_xml(node)) {
        match doctype.public_id() {
            Some(public) => out.push_all([" PUBLIC \"", public, "\" "]),
            None => out.push(" SYSTEM "),
        }
        let quote = if system.contains('"') { "'" } else { "\"" };
        out.push_all([quote, system, quote]);
    }
    if let Some(subset) = doctype.internal_subset().filter(|_| is_xml(node)) {
        out.push_all([" [", subset, "]"]);
    }
    out.push(">");
}

/// Writing it out.
impl Node<'_> {
    /// All under it as XML. Each child declares the namespaces that it uses.
    ///
    /// # Errors
    ///
    /// As [`Node::render`].
    pub fn inner_xml(self) -> Result<String, Error> {
        let options = Writer::new(super::Format::Xml);
        let mut state = State::new(&options, self, false);
        Buffer::collect(|out| self.children().try_for_each(|child| state.write(child, out)))
    }
}
