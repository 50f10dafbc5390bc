//! Each link inside the project leads to a file, and to a heading in it.

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::pages::{self, root};

/// The anchors that GitHub gives a page's headings.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut anchors, mut is_inside) = (Vec::<String>::new(), false);
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => {
                anchors.push(String::new());
                is_inside = true;
            }
            Event::End(TagEnd::Heading(_)) => is_inside = false,
            Event::Text(text) | Event::Code(text) if is_inside => {
                let text = text.to_lowercase().replace(' ', "-");
                let kept = text.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_');
                anchors.last_mut().unwrap().extend(kept);
            }
            _ => {}
        }
    }
    anchors
}

/// The links of a page in this folder that lead nowhere.
fn broken_links(folder: &Path, markdown: &str) -> Vec<String> {
    let resolves = |link: &str| match link.split_once('#') {
        None => folder.join(link).exists(),
        Some(("", anchor)) => anchors(markdown).contains(&anchor.to_owned()),
        Some((file, anchor)) => std::fs::read_to_string(folder.join(file))
            .is_ok_and(|target| anchors(&target).contains(&anchor.to_owned())),
    };
    let links = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    links.filter(|link| !link.contains("://") && !resolves(link)).map(String::from).collect()
}

#[test]
fn every_link_resolves() {
    let mut reports = Vec::new();
    for page in pages::all() {
        let broken = broken_links(page.parent().unwrap(), &pages::read(&page));
        reports.extend(broken.iter().map(|link| format!("{}: {link}", page.display())));
    }
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn a_broken_link_is_caught() {
    let page = "## A site's `dtd`\n\
        [a](#a-sites-dtd) [b](#none) [c](README.md#pleach) [d](README.md#none) ![e](none.svg)";
    assert_eq!(broken_links(&root(), page), ["#none", "README.md#none", "none.svg"]);
}
