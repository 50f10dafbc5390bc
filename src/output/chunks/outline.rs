//! Where in its document a chunk stands: under which title and headings, and near which ID.

use std::sync::Arc;

use crate::dtd::rule::Rule;
use crate::dtd::{Kind, Syntax};
use crate::output::flow::conventions::{ID_ATTRIBUTES, TITLE_ELEMENTS};
use crate::output::flow::printable;
use crate::tree::shown::NEARBY_ANCESTORS;
use crate::tree::{Document, Node};

/// Each chunk repeats its title, headings and anchor, so they must be short for linear output.
const LONGEST_LABEL: usize = 256;
/// How many nodes of a document are searched for its title.
const NODES_BEFORE_TITLE: usize = 10_000;
/// How many nodes in a heading, and how many wrappers around it, are searched for its ID.
const NEARBY_NODES: usize = 8;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Section {
    pub headings: Vec<String>,
    pub anchor: Option<String>,
}

/// The headings that are in force, each with its level.
#[derive(Default)]
pub(super) struct Outline(Vec<(u8, Arc<Section>)>);

impl Outline {
    pub fn enter(&mut self, level: u8, text: &str, element: Option<Node<'_>>) {
        while self.0.pop_if(|(outer, _)| *outer >= level).is_some() {}
        let outer = self.0.last().map(|(_, section)| &**section);
        let mut headings = outer.map(|section| section.headings.clone()).unwrap_or_default();
        headings.push(shortened(text));
        let own = element.and_then(heading_id).map(str::to_owned);
        let anchor = own.or_else(|| outer?.anchor.clone());
        self.0.push((level, Arc::new(Section { headings, anchor })));
    }

    pub fn level(&self) -> u8 {
        self.0.last().map_or(0, |(level, _)| *level)
    }

    /// The section of a block. Where no heading has an ID, one around the block serves.
    pub fn section(&self, near: Node<'_>) -> Arc<Section> {
        let section = self.0.last().map(|(_, section)| section.clone()).unwrap_or_default();
        let around = || {
            let mut all = std::iter::once(near).chain(near.ancestors().take(NEARBY_ANCESTORS));
            all.find_map(|node| id(node).filter(|_| !node.is_htext()))
        };
        match section.anchor.is_none().then(around).flatten() {
            Some(id) => {
                Arc::new(Section { headings: section.headings.clone(), anchor: Some(id.into()) })
            }
            None => section,
        }
    }
}

/// A document's title: that of an HTML page, or else its first heading.
pub fn title(document: &Document) -> Option<String> {
    let is_title = |node: &Node<'_>| {
        node.kind() == Some(Kind::Metadata)
            && node.name().is_some_and(|name| TITLE_ELEMENTS.has(name))
            && node
                .parent()
                .is_some_and(|parent| parent.rule() == Some(Rule::Head) || !parent.is_htext())
    };
    let is_heading = |node: &Node<'_>| node.kind() == Some(Kind::Heading);
    let first = |is: &dyn Fn(&Node<'_>) -> bool| {
        let found = document.root().live_descendants().take(NODES_BEFORE_TITLE).find(is)?;
        Some(shortened(&found.text_line())).filter(|text| !text.is_empty())
    };
    first(&is_title).or_else(|| first(&is_heading))
}

pub(super) fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_LABEL).map(printable).collect()
}

/// The ID on a heading, in it, on an empty element before it, or on the section that it starts.
fn heading_id(heading: Node<'_>) -> Option<&str> {
    let mut inside = std::iter::once(heading).chain(heading.descendants().take(NEARBY_NODES));
    // A section may have a label or metadata before its title, but no paragraph.
    let is_first = |node: &Node<'_>| {
        let mut before = node.previous_siblings().filter(|node| node.is_content());
        let is_slight = |node: Node<'_>| {
            node.is_element() && (node.is_htext() || node.kind() == Some(Kind::Metadata))
        };
        before.by_ref().take(NEARBY_NODES).all(is_slight) && before.next().is_none()
    };
    let sections =
        std::iter::successors(Some(heading), |node| node.parent().filter(|_| is_first(node)));
    let before = heading.previous_siblings().find(|node| node.is_content());
    let marker = before.filter(|node| node.content().next().is_none());
    let section = sections.clone().nth(1).and_then(id);
    (id(heading).or(section).or_else(|| inside.find_map(id)))
        .or_else(|| id(marker?))
        .or_else(|| sections.take(NEARBY_NODES).find_map(id))
}

fn id(element: Node<'_>) -> Option<&str> {
    let declared = || element.document.dtd().table().id_attributes(element.row_data());
    let is_html = element.document.dtd().syntax() == Syntax::Html;
    let name =
        || element.attribute("name").filter(|_| is_html && element.kind() == Some(Kind::Link));
    (ID_ATTRIBUTES.values(element).next())
        .or_else(|| declared().find_map(|name| element.attribute(name)))
        .or_else(name)
        .filter(|id| (1..=LONGEST_LABEL).contains(&id.len()))
}
