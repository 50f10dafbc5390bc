//! The HTML standard's serialization, with what is void or raw taken from the table.

mod layout;
mod template;

use self::layout::Layout;
use super::buffer::Buffer;
use super::{Format, Writer};
use crate::base::byte_set::ByteSet;
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::dtd::rule::{Facts, Rule};
use crate::store::reading::code::Site;
use crate::store::reading::comment_is_safe;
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
    } else if node.node_type() == NodeType::Code {
        out.push(value);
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

pub(super) fn is_html(node: Node<'_>) -> bool {
    node.document.dtd().syntax() == Syntax::Html
}

fn start_tag(node: Node<'_>, name: &str, out: &mut Buffer<'_>) {
    out.push_all(["<", name]);
    if has_code(node) {
        template::attributes(node, out)
    } else {
        attributes(node, out)
    }
    out.push(if closes_itself(node) { "/>" } else { ">" });
}

fn has_code(node: Node<'_>) -> bool {
    !node.document.dtd().table().code.is_empty()
}

fn attributes(node: Node<'_>, out: &mut Buffer<'_>) {
    for attribute in node.attributes() {
        out.push_all([" ", attribute.name(), "=\""]);
        match node.is_new_text(attribute.raw.value) {
            true => out.push_escaped(attribute.value(), &IN_EDITED_VALUE, escape),
            false => out.push_escaped(attribute.value(), &IN_VALUE, escape),
        }
        out.push("\"");
    }
}

/// A user's element stays in the head, or before the body, only if it is written `<name/>`.
fn closes_itself(node: Node<'_>) -> bool {
    node.traits().is_some_and(|own| own.rule == Rule::Added && own.facts.has(Facts::SELF_CLOSING))
        && node.first_child().is_none()
        && node.holds() == Holds::Markup
        && (is_in_head(node) || is_before_body(node))
}

fn is_before_body(node: Node<'_>) -> bool {
    node.traits().is_some_and(|own| own.facts.has(Facts::IMPLIES_NOTHING))
        && node.parent().is_some_and(|it| it.rule().is_none_or(|rule| rule == Rule::Root))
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
    let is_edited = node.is_new_text(text);
    // The parser drops a line end that comes first in these.
    if is_edited
        && value.starts_with('\n')
        && node.previous_sibling().is_none()
        && parent.and_then(Node::rule).is_some_and(Rule::drops_line_end)
    {
        out.push("\n");
    }
    if has_code(node) {
        let is_rcdata = parent.is_some_and(|parent| parent.holds() == Holds::Text);
        let site = if is_rcdata { Site::Rcdata } else { Site::Text };
        template::around_code(node, text, value, site, "", out);
    } else if is_edited {
        out.push_escaped(value, &IN_EDITED_TEXT, escape);
    } else {
        out.push_escaped(value, &IN_TEXT, escape);
    }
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
