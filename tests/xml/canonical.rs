//! The canonical form in which the W3C suite gives its expected trees.

use pleach::{Doctype, Document, Edge, Instruction, Node, NodeType};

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
        write_instruction(instruction)
    } else if let Some(doctype) = node.as_doctype() {
        doctype.instructions().map(write_instruction).chain(write_notations(doctype)).collect()
    } else {
        node.value().filter(|_| node.node_type() == NodeType::Text).map(escape).unwrap_or_default()
    }
}

fn write_instruction(instruction: Instruction<'_>) -> String {
    format!("<?{} {}?>", instruction.target(), instruction.data())
}

fn write_notations(doctype: Doctype<'_>) -> Option<String> {
    let mut notations: Vec<_> = doctype.notations().collect();
    notations.sort_by_key(|notation| notation.name());
    let lines = notations.iter().map(|notation| {
        let keyword = if notation.public_id().is_some() { "PUBLIC" } else { "SYSTEM" };
        let ids = notation.public_id().into_iter().chain(notation.system_id());
        let ids: String = ids.map(|id| format!(" '{id}'")).collect();
        format!("<!NOTATION {} {keyword}{ids}>\n", notation.name())
    });
    let lines: String = lines.collect();
    (!lines.is_empty()).then(|| format!("<!DOCTYPE {} [\n{lines}]>\n", doctype.name().unwrap()))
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
