//! Real templates, each with its language's extension.

use std::collections::HashSet;

use pleach::{Document, Kind, NodeType, Parser, Token, Tokenizer};

use crate::common::{files, shared};
use crate::table;

/// Each extension, with delimiters to look for by a plain search that shares nothing with it.
pub const LANGUAGES: &[(&str, &[(&str, &str)])] = &[
    ("jinja", &[("{{", "}}"), ("{%", "%}"), ("{#", "#}")]),
    ("liquid", &[("{{", "}}"), ("{%", "%}")]),
    ("handlebars", &[("{{", "}}")]),
    ("go", &[("{{", "}}")]),
    ("erb", &[("<%", "%>")]),
    ("ejs", &[("<%", "%>")]),
    ("php", &[("<?", "?>")]),
    ("jsp", &[("<%", "%>"), ("${", "}")]),
    ("svelte", &[("{", "}")]),
    ("vue", &[("{{", "}}")]),
    ("angular", &[("{{", "}}"), ("@if", "{"), ("@else", "{"), ("@for", "{"), ("@let", ";")]),
    ("email", &[("{{", "}}"), ("<![if", "]>"), ("<![endif", "]")]),
];

/// A whole page is read as one, and any other file as a fragment.
fn parse(extension: &str, text: &str) -> Document {
    let is_whole = ["<html", "<head>", "<body"].iter().any(|tag| text.contains(tag));
    Parser::new(&table(extension)).fragment(!is_whole).parse(text).unwrap()
}

fn faults(extension: &str, delimiters: &[(&str, &str)], text: &str) -> Vec<String> {
    let (document, mut faults) = (parse(extension, text), Vec::new());
    let (written, nodes) = (document.root().html(), document.root().descendants());
    for (open, close) in delimiters {
        for node in nodes.clone().filter(|node| node.node_type() == NodeType::Text) {
            let parent = node.parent().unwrap();
            let is_raw = parent.kind() == Some(Kind::Script)
                || matches!(parent.name(), Some("title" | "textarea"));
            if !is_raw && [node.source(), node.value()].iter().all(|it| it.unwrap().contains(open))
            {
                faults.push(format!(
                    "`{open}` is left in text on line {}",
                    node.position().unwrap().line()
                ));
            }
        }
        for (start, _) in text.match_indices(open) {
            let rest = &text[start..];
            let piece = &rest[..rest.find(close).map_or(rest.len(), |end| end + close.len())];
            if !written.contains(&piece.replace("\r\n", "\n")) {
                faults.push(format!("{piece:?} is changed"));
            }
        }
    }
    let elements = nodes.filter(|node| node.is_element());
    let starts: HashSet<u64> = elements.filter_map(|node| Some(node.span()?.start())).collect();
    let mut tokens = Tokenizer::new(&table(extension), text).unwrap();
    while let Some(token) = tokens.next_token() {
        if let Token::Start(tag) = token
            && !starts.contains(&tag.span().unwrap().start())
        {
            faults.push(format!(
                "`<{}>` of line {} is dropped",
                tag.name(),
                tag.position().unwrap().line()
            ));
        }
    }
    faults
}

#[test]
#[ignore = "needs ../shared"]
fn code_stays_whole_and_every_start_tag_is_in_the_tree() {
    let (mut found, mut count) = (Vec::new(), 0);
    for (extension, delimiters) in LANGUAGES {
        for path in files(&shared(&format!("templates/{extension}")), "") {
            let text = std::fs::read_to_string(&path).unwrap();
            let name = path.file_name().unwrap().to_string_lossy();
            let faults = faults(extension, delimiters, text.trim_start_matches('\u{FEFF}'));
            found.extend(faults.iter().map(|fault| format!("{extension}/{name}: {fault}")));
            count += 1;
        }
    }
    assert_eq!(count, 232);
    assert_eq!(found, [""; 0], "{}", found.join("\n"));
}
