//! A revision as a line of JSON.

use std::borrow::Cow;
use std::io;

use pleach::layers::mediawiki::{Page, Revision};
use pleach::layers::wikitext::{Dialect, Kind, Node, Wikitext};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Content {
    /// The source, in `text`
    Wikitext,
    /// Prose without markup, in `text`
    Text,
    /// The source, with `templates`, `wikilinks`, `external_links` and `headings`
    Structure,
}

pub fn write(
    page: &Page,
    revision: &Revision,
    content: Content,
    dialect: &Dialect,
    line: &mut Vec<u8>,
) -> io::Result<()> {
    let wikitext = revision.text().filter(|_| revision.is_wikitext());
    let parse = || dialect.parse(wikitext.unwrap_or_default());
    let text: Option<Cow<str>> = match wikitext {
        Some(_) if content == Content::Text => Some(parse().prose().into()),
        _ => revision.text().map(Cow::from),
    };
    let redirect: Option<Cow<str>> = match page.redirect() {
        // Early schemas mark a redirect without naming its target.
        Some("") => Some(parse().redirect().unwrap_or_default().to_owned().into()),
        target => target.map(Cow::from),
    };
    let mut fields = json!({
        "title": page.title(),
        "ns": page.namespace(),
        "id": page.id(),
        "redirect": redirect,
        "revision_id": revision.id(),
        "timestamp": revision.timestamp(),
        "text": text,
    });
    if content == Content::Structure {
        add_structure(&parse(), &mut fields);
    }
    serde_json::to_writer(&mut *line, &fields)?;
    line.push(b'\n');
    Ok(())
}

fn add_structure(page: &Wikitext, fields: &mut Value) {
    let template = |node: Node| {
        let parameters: Value = node.parameters().map(|(name, _)| name).collect();
        Value::from(vec![node.name().into(), parameters])
    };
    let heading = |node: Node| match node.kind() {
        Kind::Heading(level) => Some(json!([level, node.content().trim()])),
        _ => None,
    };
    fields["templates"] = page.templates().map(template).collect();
    fields["wikilinks"] = page.wikilinks().map(Node::target).collect();
    fields["external_links"] = page.external_links().map(Node::target).collect();
    fields["headings"] = page.headings().filter_map(heading).collect();
}
