//! Reads the `.dat` files of the tree-construction suite, and others in their format.

#![allow(dead_code, reason = "each target uses some of it")]

use std::path::Path;

use pleach::{Document, Dtd, Format, Parser};

#[derive(Clone, Debug)]
pub struct Case {
    pub data: String,
    pub context: Option<String>,
    pub scripting: Option<bool>,
    /// The lines under `#errors`.
    pub errors: Vec<String>,
    pub tree: String,
}

pub fn cases(path: &Path) -> Vec<Case> {
    let text = format!("\n\n{}", std::fs::read_to_string(path).unwrap());
    text.split("\n\n#data\n").skip(1).map(case).collect()
}

fn case(text: &str) -> Case {
    let (data, rest) = text
        .strip_prefix("#errors\n")
        .map(|rest| ("", rest))
        .or(text.split_once("\n#errors\n"))
        .unwrap();
    let (options, tree) = rest.split_once("#document\n").unwrap();
    let flag = [("#script-on\n", true), ("#script-off\n", false)]
        .into_iter()
        .find(|(flag, _)| options.contains(flag));
    Case {
        data: data.into(),
        context: options
            .split_once("#document-fragment\n")
            .map(|(_, rest)| rest.lines().next().unwrap().into()),
        errors: options.lines().take_while(|line| !line.starts_with('#')).map(Into::into).collect(),
        scripting: flag.map(|(_, enabled)| enabled),
        tree: tree
            .lines()
            .next()
            .map_or(String::new(), |_| format!("{}\n", tree.trim_end_matches('\n'))),
    }
}

impl Case {
    /// One for each scripting mode that the case holds in.
    pub fn parsers(&self, dtd: &Dtd) -> Vec<Parser> {
        let parser = self.context.iter().fold(Parser::new(dtd), Parser::context);
        let modes = self.scripting.map_or(vec![false, true], |enabled| vec![enabled]);
        modes.into_iter().map(|enabled| parser.clone().scripting(enabled)).collect()
    }
}

pub fn dump(document: &Document) -> String {
    document.root().render(Format::Test).unwrap()
}

/// Checks that every link has its way back, and that every span is in the source.
pub fn assert_sound(document: &Document) {
    for node in std::iter::once(document.root()).chain(document.root().descendants()) {
        let children: Vec<_> = node.children().collect();
        assert!(children.iter().all(|child| child.parent() == Some(node)));
        assert_eq!(node.last_child(), children.last().copied());
        let before = std::iter::once(None).chain(children.iter().copied().map(Some));
        assert!(
            children.iter().zip(before).all(|(child, before)| child.previous_sibling() == before)
        );
        assert_eq!(node.span().is_some(), node.source().is_some(), "{node:?} at {:?}", node.span());
        assert_eq!(node.span().is_none(), node.is_implied());
    }
    for diagnostic in document.diagnostics() {
        assert!(document.source(diagnostic.span()).is_some(), "{diagnostic:?}");
    }
}
