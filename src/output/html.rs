//! The HTML standard's serialization, with what is void or raw taken from the table.

use super::buffer::{Buffer, ByteSet};
use super::{Format, Writer};
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::{Kind, Syntax};
use crate::error::Result;
use crate::reading::comment_is_safe;
use crate::tree::markup::{Holds, raw_text_is_safe};
use crate::tree::{Edge, Node, NodeType};

// 0xC2 starts a no-break space.
const IN_TEXT: ByteSet = ByteSet::of(b"&<>\xC2");
const IN_VALUE: ByteSet = ByteSet::of(b"&<>\xC2\"");
// The standard leaves a CR as it is, and it is read back as LF. A user's text must survive.
const IN_EDITED_VALUE: ByteSet = ByteSet::of(b"&<>\xC2\"\r");
const IN_EDITED_TEXT: ByteSet = ByteSet::of(b"&<>\xC2\r");
const TAG_END: ByteSet = ByteSet::of(b">");
const ANGLES: ByteSet = ByteSet::of(b"<>");

pub(super) fn of<'a>(mut nodes: impl Iterator<Item = Node<'a>>) -> String {
    let options = Writer::new(Format::Html);
    Buffer::collect(|out| nodes.try_for_each(|node| write(&options, node, out)))
        .expect("only a stream can fail")
}

pub(super) fn write(options: &Writer, top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let mut layout = options.pretty.then(|| Layout::around(top));
    let (mut walk, mut depth) = (top.walk(), 0);
    // In a tree of another syntax: the open elements that change how HTML reads their content.
    let mut unusual = 0;
    let is_unusual = |node: Node<'_>| usize::from(!is_html(node) && node.changes_reading());
    while let Some(edge) = walk.next() {
        match edge {
            Edge::Enter(node) => {
                let value = node.value().unwrap_or_default();
                let value = layout.as_mut().map_or(value, |layout| layout.enter(node, value, out));
                enter(node, value, unusual, out);
                unusual += is_unusual(node);
                if depth == options.depth {
                    walk.skip_children();
                }
                depth += 1;
            }
            Edge::Leave(node) => {
                depth -= 1;
                unusual -= is_unusual(node);
                if let Some(name) = node.name() {
                    layout.iter_mut().for_each(|layout| layout.leave(node, out));
                    if node.holds() != Holds::Nothing && !closes_itself(node) {
                        out.push_all(["</", name, ">"]);
                    }
                }
                out.spill()?;
            }
        }
    }
    Ok(())
}

fn enter(node: Node<'_>, value: &str, unusual: usize, out: &mut Buffer<'_>) {
    if let Some(name) = node.name() {
        start_tag(node, name, out);
    } else if node.node_type() == NodeType::Text {
        text(node, value, unusual, out);
    } else if let Some(doctype) = node.as_doctype() {
        out.push_all(["<!DOCTYPE ", doctype.name().unwrap_or_default(), ">"]);
    } else if let Some(instruction) = node.as_instruction() {
        // XML allows a `>` here and at the start of a comment, where it would end them in HTML.
        out.push_all(["<?", instruction.target(), " "]);
        out.push_escaped(
            instruction.data(),
            if is_html(node) { &TAG_END } else { &ANGLES },
            escape,
        );
        out.push("?>");
    } else if node.node_type() == NodeType::Comment {
        out.push("<!--");
        if is_html(node) || (unusual == 0 && comment_is_safe(value)) {
            out.push(value);
        } else {
            out.push_escaped(value, &ANGLES, escape);
        }
        out.push("-->");
    }
}

fn is_html(node: Node<'_>) -> bool {
    node.document.dtd().syntax() == Syntax::Html
}

fn start_tag(node: Node<'_>, name: &str, out: &mut Buffer<'_>) {
    out.push_all(["<", name]);
    for attribute in node.attributes() {
        out.push_all([" ", attribute.name(), "=\""]);
        let is_edited = node.is_new_text(attribute.raw.value);
        out.push_escaped(
            attribute.value(),
            if is_edited { &IN_EDITED_VALUE } else { &IN_VALUE },
            escape,
        );
        out.push("\"");
    }
    out.push(if closes_itself(node) { "/>" } else { ">" });
}

/// A user's element stays in the head only if it is written `<name/>`.
fn closes_itself(node: Node<'_>) -> bool {
    node.traits().is_some_and(|own| own.rule == Rule::Added && own.facts.has(Facts::SELF_CLOSING))
        && node.first_child().is_none()
        && node.holds() == Holds::Markup
        && is_in_head(node)
}

fn is_in_head(node: Node<'_>) -> bool {
    node.parent().and_then(Node::rule) == Some(Rule::Head)
}

fn text(node: Node<'_>, value: &str, unusual: usize, out: &mut Buffer<'_>) {
    let (parent, text) = (node.parent(), node.data().data.text());
    if let Some(parent) = parent.filter(|parent| parent.holds() == Holds::RawText)
        && match is_html(node) {
            // An element that the parser supplied had no start tag to make its text raw.
            true => parent.is_implied() == node.is_implied() || node.is_new_text(text),
            false => unusual == 1 && node.is_only_child() && raw_text_is_safe(parent, value),
        }
    {
        return out.push(value);
    }
    if !node.is_new_text(text) {
        return out.push_escaped(value, &IN_TEXT, escape);
    }
    // The parser drops a line end that comes first in these.
    if value.starts_with('\n')
        && node.previous_sibling().is_none()
        && matches!(parent.and_then(Node::rule), Some(Rule::Preformatted | Rule::TextArea))
    {
        out.push("\n");
    }
    out.push_escaped(value, &IN_EDITED_TEXT, escape);
}

fn escape(character: char, out: &mut Buffer<'_>) {
    match character {
        '&' => out.push("&amp;"),
        '<' => out.push("&lt;"),
        '>' => out.push("&gt;"),
        '"' => out.push("&quot;"),
        '\r' => out.push("&#13;"),
        '\u{A0}' => out.push("&nbsp;"),
        _ => out.push_char(character),
    }
}

/// Breaks lines beside the elements that are not hText, where a browser shows no blanks.
struct Layout {
    /// For each open block: whether a line has been started in it.
    open: Vec<bool>,
    /// How many of the open elements keep their blanks.
    verbatim: usize,
    is_after_block: bool,
    has_written: bool,
}

impl Layout {
    fn around(top: Node<'_>) -> Layout {
        let verbatim = usize::from(top.parent().is_some_and(keeps_blanks));
        Layout { open: Vec::new(), verbatim, is_after_block: false, has_written: false }
    }

    /// Starts a line if the node needs one, and gives what is left of its text.
    fn enter<'v>(&mut self, node: Node<'_>, mut value: &'v str, out: &mut Buffer<'_>) -> &'v str {
        if self.verbatim == 0 && node.node_type() != NodeType::Document {
            if node.node_type() == NodeType::Text {
                let is_edge = |sibling: Option<_>| sibling.or(node.parent()).is_some_and(is_block);
                if is_edge(node.previous_sibling()) {
                    value = value.trim_ascii_start();
                }
                if is_edge(node.next_sibling()) {
                    value = value.trim_ascii_end();
                }
                if value.is_empty() {
                    return value;
                }
            }
            if self.has_written && (self.is_after_block || is_block(node)) {
                out.new_line(self.open.len());
                self.open.last_mut().into_iter().for_each(|has_lines| *has_lines = true);
            }
            (self.has_written, self.is_after_block) = (true, node.as_doctype().is_some());
            if node.is_element() && is_block(node) {
                self.open.push(false);
            }
        }
        self.verbatim += usize::from(keeps_blanks(node));
        value
    }

    fn leave(&mut self, element: Node<'_>, out: &mut Buffer<'_>) {
        self.verbatim -= usize::from(keeps_blanks(element));
        self.is_after_block = self.verbatim == 0 && is_block(element);
        if self.is_after_block && self.open.pop() == Some(true) {
            out.new_line(self.open.len());
        }
    }
}

fn is_block(node: Node<'_>) -> bool {
    match node.node_type() {
        NodeType::Text => false,
        NodeType::Doctype => true,
        _ => !node.is_htext() || is_in_head(node),
    }
}

fn keeps_blanks(node: Node<'_>) -> bool {
    matches!(node.holds(), Holds::RawText | Holds::Text)
        || matches!(node.kind(), Some(Kind::Preformatted | Kind::Script))
}
