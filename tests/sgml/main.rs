//! SGML: its rules, its tables, and agreement with OpenSP.

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;

mod corpus;
mod files;
mod hostile;
mod opensp;
mod random;
mod recovery;
mod rules;
mod streams;
mod tables;

use pleach::{Document, Dtd, Edge, Format, NodeType, Parser, Syntax};

fn parser() -> Parser {
    Parser::new(&Dtd::new(Syntax::Sgml)).diagnostics(true)
}

fn parse(text: &str) -> Document {
    parser().parse(text).unwrap()
}

fn esis(text: &str) -> String {
    parse(text).root().render(Format::Esis).unwrap()
}

/// Elements, attributes and text, as in `a[id=X](b("text") c())`.
fn outline(document: &Document) -> String {
    let mut outline = String::new();
    for edge in document.root().walk() {
        match edge {
            Edge::Enter(node) if node.is_element() => {
                outline += &format!(" {}", node.name().unwrap().to_lowercase());
                for attribute in node.attributes() {
                    outline +=
                        &format!("[{}={}]", attribute.name().to_lowercase(), attribute.value());
                }
                outline += "(";
            }
            Edge::Enter(node) if node.node_type() == NodeType::Text => {
                outline += &format!(" {:?}", node.value().unwrap());
            }
            Edge::Leave(node) if node.is_element() => outline += ")",
            _ => {}
        }
    }
    outline.trim_start().replace("( ", "(")
}

fn codes(document: &Document) -> Vec<&'static str> {
    document.check().unwrap().iter().map(|problem| problem.code().name()).collect()
}
