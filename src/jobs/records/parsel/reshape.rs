//! Undoes what a browser does to a page and lxml does not, so that a path such as `//table/tr`
//! finds what it finds in Scrapy.

use std::collections::HashMap;

use super::markup::FLAGS;
use crate::base::error::Result;
use crate::dtd::{Dtd, Kind};
use crate::jobs::change::links::Place;
use crate::parser::Parser;
use crate::tree::arena::Label;
use crate::tree::{Document, Node, NodeId, NodeType, QuirksMode};

const UNKNOWN_TO_BE_EMPTY: &str = "source";

pub(super) fn parse_html(text: &str) -> Result<Document> {
    let parser = Parser::new(&Dtd::html());
    let mut document = parser.parse(text)?;
    if document.dropped_table_parts() && document.root_element().is_some_and(Node::is_implied) {
        document = in_a_body(parser.fragment(true).parse(document.original_text())?)?;
    }
    // In quirks mode, a class would match in any letter case.
    document.findings.quirks_mode = QuirksMode::NoQuirks;
    make_ordinary(&mut document, |node| node.is_template());
    name_flags(&mut document);
    refill_head(&mut document)?;
    unwrap_implied(&mut document)?;
    refill_forms(&mut document)?;
    fill_sources(&mut document)?;
    Ok(document)
}

/// Rows with no table, as a script fetches them.
fn in_a_body(mut fragment: Document) -> Result<Document> {
    let nodes: Vec<NodeId> = fragment.root().children().map(Node::id).collect();
    let [html, body] = [fragment.create_element("html")?, fragment.create_element("body")?];
    fragment.insert(Place::LastIn(fragment.root().id()), html)?;
    fragment.insert(Place::LastIn(html), body)?;
    nodes.into_iter().try_for_each(|node| fragment.insert(Place::LastIn(body), node))?;
    Ok(fragment)
}

/// Makes each element that passes the test an ordinary one, which may hold anything and hides nothing.
fn make_ordinary(document: &mut Document, test: impl Fn(&Node<'_>) -> bool) -> Vec<NodeId> {
    let named = |node: Node<'_>| Some((node.id(), node.data().label.name()?));
    let elements: Vec<_> = document.all_nodes().filter(test).filter_map(named).collect();
    let mut twins = HashMap::new();
    for &(element, name) in &elements {
        let names = document.store.names_mut();
        let twin = twins.entry(name).or_insert_with(|| names.ordinary_twin(name));
        document.arena[element.0].label = Label::element(*twin);
    }
    elements.into_iter().map(|(element, _)| element).collect()
}

/// To libxml2 a `source` that is not closed holds all that follows it in its parent, so spiders
/// write `source/img`.
fn fill_sources(document: &mut Document) -> Result<()> {
    let Some(name) = document.store.names().find(UNKNOWN_TO_BE_EMPTY) else { return Ok(()) };
    let sources = make_ordinary(document, |node| node.data().label.name() == Some(name));
    for source in sources.into_iter().rev() {
        let element = document.known(source)?;
        let end = element.data().extent.end as usize;
        let (tag, after) = document.original_text().split_at_checked(end).unwrap_or_default();
        let end_tag = after.trim_ascii_start().strip_prefix("</");
        if tag.ends_with("/>") || end_tag.is_some_and(|it| it.starts_with(UNKNOWN_TO_BE_EMPTY)) {
            continue;
        }
        let later: Vec<NodeId> = element.next_siblings().map(Node::id).collect();
        later.into_iter().try_for_each(|node| document.insert(Place::LastIn(source), node))?;
    }
    Ok(())
}

fn name_flags(document: &mut Document) {
    let store = &mut document.store;
    for place in 0..store.attribute_count() {
        let raw = store.attribute_at(place);
        if raw.value.is_empty() && FLAGS.contains(&store.text(raw.name)) {
            store.attribute_at_mut(place).value = raw.name;
        }
    }
}

/// Takes out each element that nobody wrote, but for the root and the parts of it that hold something.
fn unwrap_implied(document: &mut Document) -> Result<()> {
    let root = document.root_element();
    let is_kept = |node: Node<'_>| {
        Some(node) == root || node.parent() == root && node.first_child().is_some()
    };
    let all = document.all_nodes();
    let implied =
        all.filter(|node| node.is_implied() && node.is_element() && node.parent().is_some());
    let unwanted: Vec<NodeId> = implied.filter(|&node| !is_kept(node)).map(Node::id).collect();
    unwanted.into_iter().try_for_each(|element| document.unwrap(element))
}

/// To a browser with no scripts, an image in the head's `noscript` ends the head.
fn refill_head(document: &mut Document) -> Result<()> {
    let elements = document.root_element().into_iter().flat_map(Node::children);
    let parts: Vec<_> = elements.filter(|node| node.is_element()).take(2).collect();
    let &[head, body] = &parts[..] else {
        return Ok(());
    };
    let Some(fallback) =
        head.last_child().filter(|node| node.is_script_fallback() && body.is_implied())
    else {
        return Ok(());
    };
    let start = |node: Node<'_>| node.data().extent.start as usize;
    let end_tag = format!("</{}", fallback.name().unwrap_or_default());
    let rest = document.original_text().get(start(fallback)..).unwrap_or_default();
    let Some(end) = rest.find(&end_tag).map(|at| start(fallback) + at) else { return Ok(()) };
    let belongs_in_head = |node: Node<'_>| match node.kind() {
        Some(kind) => matches!(kind, Kind::Metadata | Kind::Script) || node.is_script_fallback(),
        None => {
            node.node_type() != NodeType::Text
                || node.value().is_some_and(|it| it.trim_ascii().is_empty())
        }
    };
    let home = |node| {
        if start(node) < end { Some(fallback) } else { belongs_in_head(node).then_some(head) }
    };
    let moves: Vec<_> =
        body.children().map_while(|node| Some((home(node)?.id(), node.id()))).collect();
    moves.into_iter().try_for_each(|(home, node)| document.insert(Place::LastIn(home), node))
}

/// A browser leaves a form between the rows of a table empty, and puts its content after it.
fn refill_forms(document: &mut Document) -> Result<()> {
    let written = &document.findings.form_pointers;
    if written.is_empty() {
        return Ok(());
    }
    let (is_empty, mut moves) = (|node: &Node<'_>| node.first_child().is_none(), Vec::new());
    for form in document.all_nodes().filter(is_empty).filter(|it| it.kind() == Some(Kind::Form)) {
        if let Ok(place) = written.binary_search_by_key(&form.data().extent.start, |it| it.start) {
            let is_inside = |node: &Node<'_>| node.data().extent.start < written[place].end;
            moves.extend(form.next_siblings().take_while(is_inside).map(|it| (form.id(), it.id())));
        }
    }
    moves.into_iter().try_for_each(|(form, node)| document.insert(Place::LastIn(form), node))
}
