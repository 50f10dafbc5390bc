//! The format of the html5lib tree-construction suite.

use super::Writer;
use super::buffer::Buffer;
use crate::base::error::Result;
use crate::store::names::NamespaceId;
use crate::tree::{Edge, Node, NodeType};

pub(super) fn write(options: &Writer, top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let (mut depth, mut indent) = (0, 0);
    let mut attributes = Vec::new();
    let mut walk = top.walk();
    while let Some(edge) = walk.next() {
        match edge {
            Edge::Enter(node) => {
                if node.node_type() != NodeType::Document {
                    start_line(indent, out);
                    describe(node, out);
                }
                write_attributes(node, indent + 1, &mut attributes, out);
                if node.is_template() {
                    start_line(indent + 1, out);
                    out.push("content\n");
                }
                if depth == options.depth {
                    walk.skip_children();
                }
                (depth, indent) = (depth + 1, indent + levels(node));
                out.spill()?;
            }
            Edge::Leave(node) => (depth, indent) = (depth - 1, indent - levels(node)),
        }
    }
    Ok(())
}

/// How much further in than the node its children stand.
fn levels(node: Node<'_>) -> usize {
    usize::from(node.is_element()) + usize::from(node.is_template())
}

fn start_line(indent: usize, out: &mut Buffer<'_>) {
    out.push("| ");
    out.push_spaces(2 * indent);
}

/// The parts of a name: the table's name for its namespace, a blank, and the local name.
fn designate<'a>(
    node: Node<'a>,
    namespace: NamespaceId,
    name: &'a str,
    local_name: &'a str,
) -> [&'a str; 3] {
    let designator = node.document.store.names().namespace_name(namespace);
    designator.map_or(["", "", name], |designator| [designator, " ", local_name])
}

fn describe(node: Node<'_>, out: &mut Buffer<'_>) {
    if let Some(tag) = node.tag() {
        let namespace = tag.store.names().namespace(tag.token.name);
        out.push("<");
        out.push_all(designate(node, namespace, tag.name(), tag.local_name()));
        out.push(">\n");
    } else if let Some(doctype) = node.as_doctype() {
        out.push_all(["<!DOCTYPE ", doctype.name().unwrap_or_default()]);
        match [doctype.public_id(), doctype.system_id()].map(Option::unwrap_or_default) {
            ["", ""] => out.push(">\n"),
            [public, system] => out.push_all([" \"", public, "\" \"", system, "\">\n"]),
        }
    } else if let Some(instruction) = node.as_instruction() {
        out.push_all(["<?", instruction.target(), " ", instruction.data(), "?>\n"]);
    } else if node.node_type() == NodeType::Comment {
        out.push_all(["<!-- ", node.value().unwrap_or_default(), " -->\n"]);
    } else if node.node_type() == NodeType::Code {
        out.push_all(["code ", node.value().unwrap_or_default(), "\n"]);
    } else {
        out.push_all(["\"", node.value().unwrap_or_default(), "\"\n"]);
    }
}

fn write_attributes<'a>(
    node: Node<'a>,
    indent: usize,
    sorted: &mut Vec<([&'a str; 3], &'a str)>,
    out: &mut Buffer<'_>,
) {
    sorted.extend(node.attributes().map(|each| {
        (designate(node, each.raw.namespace, each.name(), each.local_name()), each.value())
    }));
    let units = |name: [&'a str; 3]| name.into_iter().flat_map(str::encode_utf16);
    sorted.sort_by(|one, other| units(one.0).cmp(units(other.0)));
    for (name, value) in sorted.drain(..) {
        start_line(indent, out);
        out.push_all(name);
        out.push_all(["=\"", value, "\"\n"]);
    }
}
