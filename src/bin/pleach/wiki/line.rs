//! A revision as a line of JSON.

use std::borrow::Cow;
use std::io;

use pleach::layers::mediawiki::{Page, Revision};
use pleach::layers::wikitext::{Dialect, Kind, Node, Wikitext};
use serde_json::{Value, json};

/// A value holds the templates inside it, so with no bound the output could be quadratic.
const DEEPEST_VALUES: usize = 40;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Content {
    /// The source, in `text`
    Wikitext,
    /// Prose without markup, in `text`
    Text,
    /// The source, with `templates`, `wikilinks`, `external_links`, `headings` and `template_values`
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
    fields["template_values"] = template_values(page).collect();
}

/// For each template, its parameters' sources by name.
fn template_values<'a>(page: &'a Wikitext<'a>) -> impl Iterator<Item = Value> {
    let mut outer_ends: Vec<usize> = Vec::new();
    page.templates().map(move |node| {
        while outer_ends.pop_if(|end| *end <= node.span().start).is_some() {}
        outer_ends.push(node.span().end);
        if outer_ends.len() > DEEPEST_VALUES {
            return Value::Null;
        }
        node.parameters().map(|(name, value)| (name, value.content().trim())).collect()
    })
}
