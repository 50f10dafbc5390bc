//! Well-formed XML from a tree of any syntax. What XML cannot hold is changed as the HTML standard
//! suggests under "coercing an HTML DOM into an infoset".

mod prefixes;
mod scope;
mod spell;
mod tags;

use self::spell::{IN_LITERAL, coerce, replace_forbidden, write_text};
use self::tags::{Tags, is_xml};
use super::Writer;
use super::buffer::Buffer;
use super::html::is_html;
use crate::base::error::{Error, Result};
use crate::dtd::Kind;
use crate::input::characters::is_blank;
use crate::store::view::Doctype;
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
    tags: Tags<'a>,
}

impl<'a> State<'a> {
    fn new(options: &'a Writer, top: Node<'a>, is_document: bool) -> State<'a> {
        State { options, is_document, open: Vec::new(), tags: Tags::under(top) }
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
        self.tags.start_tag(root, self.open.len(), out)?;
        out.push(">");
        self.open.push(false);
        for node in top.children().skip_while(is_prolog).take_while(|_| self.options.depth > 1) {
            match node == root {
                true => root.children().try_for_each(|child| self.write(child, out))?,
                false => self.write(node, out)?,
            }
        }
        out.push_all(["</", &self.tags.element_name(root), ">"]);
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
        if node.is_element() && !is_one_tag(node) {
            if has_lines {
                self.new_line(out);
            }
            out.push_all(["</", &self.tags.element_name(node), ">"]);
        }
        self.tags.leave(self.open.len());
    }

    fn new_line(&self, out: &mut Buffer<'_>) {
        out.new_line(self.open.len() - usize::from(self.is_document));
    }

    fn opening(&mut self, node: Node<'a>, out: &mut Buffer<'_>) -> Result<()> {
        if node.is_element() {
            self.tags.start_tag(node, self.open.len(), out)?;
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
