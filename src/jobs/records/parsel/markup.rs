//! Writes a node as lxml does.

use std::cell::LazyCell;
use std::collections::HashSet;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::output::Format;
use crate::tree::markup::Holds;
use crate::tree::{Edge, Node, NodeType};

/// To libxml2, the value of each of these attributes is its name, and is not written.
pub(super) const FLAGS: [&str; 13] = [
    "checked", "compact", "declare", "defer", "disabled", "ismap", "multiple", "nohref",
    "noresize", "noshade", "nowrap", "readonly", "selected",
];

/// The attributes that libxml2 takes for URLs, and what it escapes in them beside non-ASCII text.
const URLS: [&str; 3] = ["href", "src", "action"];
const ESCAPED_IN_URLS: &AsciiSet = &CONTROLS.add(b' ');

pub fn markup(top: Node<'_>) -> Result<String> {
    if top.document().dtd().syntax() == Syntax::Xml {
        return top.render(Format::Xml).map(|xml| xml.trim_end_matches('\n').to_owned());
    }
    let mut out = String::new();
    for edge in top.walk() {
        match edge {
            Edge::Enter(node) if let Some(name) = node.name() => start_tag(node, name, &mut out),
            Edge::Enter(node) => {
                let text = node.value().unwrap_or_default();
                match node.node_type() {
                    NodeType::Text
                        if node.parent().is_some_and(|it| it.holds() == Holds::RawText) =>
                    {
                        out.push_str(text);
                    }
                    NodeType::Text => push_escaped(text, &mut out),
                    _ => out.push_str(&node.html()),
                }
            }
            // libxml2 leaves out the end tag of an empty item.
            Edge::Leave(node) if node.name() == Some("li") && node.first_child().is_none() => {}
            Edge::Leave(node)
                if node.holds() != Holds::Nothing
                    && let Some(name) = node.name() =>
            {
                out.push_str("</");
                push_name(name, &mut out);
                out.push('>');
            }
            Edge::Leave(_) => {}
        }
    }
    Ok(out)
}

fn start_tag(element: Node<'_>, name: &str, out: &mut String) {
    out.push('<');
    push_name(name, out);
    let bare = LazyCell::new(|| written_bare(element));
    for attribute in element.attributes() {
        let (name, mut value) = (attribute.name(), attribute.value());
        out.push(' ');
        push_name(name, out);
        if FLAGS.contains(&name) || value.is_empty() && bare.contains(&name.to_ascii_lowercase()) {
            continue;
        }
        let url: std::borrow::Cow<'_, str>;
        if URLS.contains(&name) || name == "name" && element.name() == Some("a") {
            url = utf8_percent_encode(value.trim_ascii_start(), ESCAPED_IN_URLS).into();
            value = &url;
        }
        let quote = if value.contains('"') && !value.contains('\'') { "'" } else { "\"" };
        out.extend(["=", quote]);
        for (place, part) in value.split(quote).enumerate() {
            out.push_str(if place > 0 { "&quot;" } else { "" });
            push_escaped(part, out);
        }
        out.push_str(quote);
    }
    out.push('>');
}

/// The names in the start tag that no `=` follows, in lower case. The tree does not tell `a` from
/// `a=""`.
fn written_bare(element: Node<'_>) -> HashSet<String> {
    let source = element.source().unwrap_or_default();
    let written = element.written_tag().into_iter().flat_map(|tag| tag.attributes);
    let bare = written.filter(|attribute| attribute.value.is_none());
    bare.map(|attribute| source[attribute.name].to_ascii_lowercase()).collect()
}

/// libxml2 has no capitals, even in SVG.
fn push_name(name: &str, out: &mut String) {
    let start = out.len();
    out.push_str(name);
    out[start..].make_ascii_lowercase();
}

fn push_escaped(mut text: &str, out: &mut String) {
    while let Some(at) = memchr::memchr3(b'&', b'<', b'>', text.as_bytes()) {
        let reference = match text.as_bytes()[at] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            _ => "&gt;",
        };
        out.extend([&text[..at], reference]);
        text = &text[at + 1..];
    }
    out.push_str(text);
}
