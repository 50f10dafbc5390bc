//! Real templates, each with its language's extension.

use std::collections::HashSet;
use std::path::PathBuf;

use pleach::template::{BlockKind, Branches};
use pleach::{Document, Kind, NodeType, Parser, Token, Tokenizer};

use crate::common::{files, shared};
use crate::{edit, source, table};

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
    ("blade", &[("{{", "}}"), ("{!!", "!!}"), ("@if", ")"), ("@foreach", ")"), ("@endif", "f")]),
    ("smarty", &[("{$", "}"), ("{if", "}"), ("{/", "}"), ("{*", "*}")]),
    ("astro", &[("{", "}")]),
    ("thymeleaf", &[("[[", "]]")]),
    ("django", &[("{%", "%}"), ("{#", "#}")]),
    ("email", &[("{{", "}}"), ("<![if", "]>"), ("<![endif", "]")]),
];

/// Django's files are in Jinja's folder, beside Twig's and Sphinx's.
fn real_files(extension: &str) -> Vec<PathBuf> {
    match extension {
        "django" => {
            let mut all = files(&shared("templates/jinja"), "html");
            all.retain(|path| !path.to_string_lossy().contains("sphinx"));
            all
        }
        _ => files(&shared(&format!("templates/{extension}")), ""),
    }
}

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
        for path in real_files(extension) {
            let text = std::fs::read_to_string(&path).unwrap();
            let name = path.file_name().unwrap().to_string_lossy();
            let faults = faults(extension, delimiters, text.trim_start_matches('\u{FEFF}'));
            found.extend(faults.iter().map(|fault| format!("{extension}/{name}: {fault}")));
            count += 1;
        }
    }
    assert_eq!(count, 312);
    assert_eq!(found, [""; 0], "{}", found.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn every_block_is_closed() {
    let (mut broken, mut count) = (Vec::new(), 0);
    for (extension, _) in LANGUAGES {
        for path in real_files(extension) {
            let document = parse(extension, &std::fs::read_to_string(&path).unwrap());
            for block in Branches::of(&document).blocks() {
                count += 1;
                if block.kind() == BlockKind::Broken {
                    let condition = block.branches().next().unwrap().condition();
                    broken.push(format!("{}: {condition}", path.display()));
                }
            }
        }
    }
    assert_eq!(broken, [""; 0], "{}", broken.join("\n"));
    assert!(count > 1000, "{count}");
}

#[test]
#[ignore = "needs ../shared"]
fn each_comes_back_unchanged_and_takes_an_attribute_on_each_tag() {
    const ADDED: &str = r#" data-tea="1""#;
    for extension in ["blade", "smarty", "astro", "thymeleaf", "django"] {
        let parser = Parser::new(&table(extension));
        for path in real_files(extension) {
            let (text, name) = (std::fs::read_to_string(&path).unwrap(), path.display());
            let document = parser.clone().keep_source(true).parse_bytes(text.as_bytes()).unwrap();
            assert!(source(&document) == text, "{name}");

            let mut tokens = Tokenizer::new(parser.dtd(), &text).unwrap();
            let mut tags = 0;
            while let Some(token) = tokens.next_token() {
                tags += usize::from(matches!(token, Token::Start(_)));
            }
            // Without force, an element that the parser supplied would be refused.
            let change = edit("*").set("data-tea", "1").force(true);
            if tags > 0 {
                let edited = change.apply(&parser, text.as_bytes());
                let edited = edited.unwrap_or_else(|error| panic!("{name}: {error}"));
                let edited = std::str::from_utf8(edited.bytes()).unwrap();
                assert_eq!(edited.matches(ADDED).count(), tags, "{name}");
                assert!(edited.replace(ADDED, "") == text, "{name}");
            }
        }
    }
}
