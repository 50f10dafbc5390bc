//! The canonical form in which the W3C suite gives its expected trees.

use pleach::{Document, Edge, Node, NodeType};

pub fn form(document: &Document) -> String {
    let each = document.root().walk().map(|edge| match edge {
        Edge::Enter(node) => opening(node),
        Edge::Leave(node) => node.name().map(|name| format!("</{name}>")).unwrap_or_default(),
    });
    each.collect()
}

fn opening(node: Node<'_>) -> String {
    if let Some(name) = node.name() {
        let mut attributes: Vec<_> = node.attributes().collect();
        attributes.sort_by_key(|attribute| attribute.name());
        let each = attributes.iter().map(|it| format!(" {}=\"{}\"", it.name(), escape(it.value())));
        format!("<{name}{}>", each.collect::<String>())
    } else if let Some(instruction) = node.as_instruction() {
        format!("<?{} {}?>", instruction.target(), instruction.data())
    } else {
        node.value().filter(|_| node.node_type() == NodeType::Text).map(escape).unwrap_or_default()
    }
}

fn escape(text: &str) -> String {
    let each = text.chars().map(|character| match character {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    });
    each.collect()
}
