//! Finds the tags to edit.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

use super::refusal::Refusal;
use crate::base::diagnostic::Position;
use crate::base::error::Result;
use crate::check::language::written_in_code;
use crate::dtd::Dtd;
use crate::output::source::fault::at_node;
use crate::output::source::holes::merged;
use crate::output::source::original::Original;
use crate::parser::Parser;
use crate::query::css::Selector;
use crate::query::xpath::XPath;
use crate::tree::arena::{Id, Label};
use crate::tree::{Document, Node};

/// What finds the elements that an edit is for.
#[derive(Clone, Debug)]
pub(super) enum Finder {
    Css(Selector),
    XPath(XPath),
}

impl Finder {
    pub fn as_str(&self) -> &str {
        match self {
            Finder::Css(selector) => selector.as_str(),
            Finder::XPath(xpath) => xpath.as_str(),
        }
    }

    fn find(&self, document: &Document) -> Result<Vec<Id>> {
        match self {
            Finder::Css(selector) => {
                Ok(selector.select_preferred(document.root()).iter().map(|it| it.id).collect())
            }
            Finder::XPath(xpath) => {
                let items = xpath.select(document.root())?.into_iter();
                let elements = items.map(|it| it.as_node().filter(|node| node.is_element()));
                let ids: Option<_> = elements.map(|node| Some(node?.id)).collect();
                Ok(ids.ok_or(Refusal::NotElements)?)
            }
        }
    }
}

/// An element, with the copies that the parser made from its start tag.
pub(super) struct Target {
    pub element: Id,
    pub copies: Vec<Id>,
}

impl Target {
    pub fn all(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.element).chain(self.copies.iter().copied())
    }
}

/// A document, with the targets of each finder in document order.
pub(super) struct Found {
    pub document: Document,
    pub targets: Vec<Vec<Target>>,
}

impl Found {
    fn new(finders: &[&Finder], parser: Parser, bytes: &[u8]) -> Result<Found> {
        let document = parser.keep_source(true).parse_bytes(bytes)?;
        let (original, opened) = (Original::of(&document)?, with_open_templates(&document));
        let origins = OnceCell::new();
        let each = finders.iter().map(|it| Ok(targets(&original, it.find(&opened)?, &origins)));
        let targets = each.collect::<Result<_>>()?;
        Ok(Found { document, targets })
    }

    /// Parses a file as a whole page or, if it is only part of one, as a fragment.
    pub fn search(finders: &[&Finder], parser: &Parser, bytes: &[u8]) -> Result<Found> {
        let whole = Found::new(finders, parser.clone(), bytes)?;
        if parser.is_for_fragments() || !whole.document.is_partial() {
            return Ok(whole);
        }
        // A selector such as `body > p` needs the elements that a fragment lacks.
        let fragment = Found::new(finders, parser.clone().fragment(true), bytes)?;
        let is_empty = |found: &Found| found.targets.iter().all(Vec::is_empty);
        Ok(if is_empty(&fragment) && !is_empty(&whole) { whole } else { fragment })
    }

    /// By finder: where each target's start tag is written.
    fn starts(&self) -> Vec<Vec<u32>> {
        let extent = |target: &Target| self.document.arena[target.element].extent;
        let starts = |all: &Vec<Target>| {
            let written = all.iter().map(extent).filter(|extent| !extent.is_none());
            let mut starts = Vec::from_iter(written.map(|extent| extent.start));
            starts.sort_unstable();
            starts
        };
        self.targets.iter().map(starts).collect()
    }

    /// Fails if other tags would match had `/>` ended each element, as it does in XML.
    pub fn check_slashes(&self, finders: &[&Finder], parser: &Parser, bytes: &[u8]) -> Result<()> {
        let original = Original::of(&self.document)?;
        let took_content = |node: &Node<'_>| {
            let start = node.first_child().map(|first| first.data().extent.start as usize);
            let before = start.and_then(|start| original.text.as_bytes().get(..start));
            before.is_some_and(|it| it.ends_with(b"/>")) && original.has_ignored_slash(node.id)
        };
        let first = original.is_html().then(|| self.document.all_nodes().find(took_content));
        let Some(first) = first.flatten() else { return Ok(()) };
        let mut as_xml = parser.clone();
        as_xml.dtd = with_self_closing(parser.dtd());
        if Found::search(finders, &as_xml, bytes)?.starts() == self.starts() {
            return Ok(());
        }
        Err(at_node(first, Refusal::SlashDecidesMatches(original.spelling(first.id).to_owned())))
    }

    /// Where elements that the finders ask for seem to be written inside a template's code.
    pub fn in_code(&self, finders: &[&Finder]) -> Vec<Position> {
        written_in_code(&self.document, |root| {
            let opened = with_open_templates(root.document);
            let all = finders.iter().flat_map(|finder| finder.find(&opened).unwrap_or_default());
            BTreeSet::from_iter(all).into_iter().map(|id| root.document.at(id)).collect()
        })
    }

    /// In order: a stretch of the source that holds each target's start tag, and little more.
    pub fn start_tags(&self) -> Vec<Range<usize>> {
        let tag = |target: &Target| self.document.arena.around_start_tag(target.element);
        merged(self.targets.iter().flatten().map(tag).filter(|tag| !tag.is_empty()).collect())
    }
}

fn with_self_closing(dtd: &Dtd) -> Dtd {
    #[derive(Default)]
    struct SelfClosing(OnceLock<Dtd>);

    let make = || {
        let mut table = dtd.table().clone();
        table.self_closing = true;
        Dtd::from_table(table)
    };
    dtd.memo::<SelfClosing>().0.get_or_init(make).clone()
}

/// The same nodes, with each `template` as an ordinary element, so that a search enters it.
fn with_open_templates(document: &Document) -> Cow<'_, Document> {
    let (mut opened, mut ordinary) = (Cow::Borrowed(document), HashMap::new());
    for template in document.all_nodes().filter(|node| node.is_template()) {
        let Some(name) = template.data().label.name() else { continue };
        let Document { store, arena, .. } = opened.to_mut();
        let twin = ordinary.entry(name).or_insert_with(|| store.names_mut().ordinary_twin(name));
        arena[template.id].label = Label::element(*twin);
    }
    opened
}

/// By copy, the element that it was made from; and by such an element, its copies.
type Copies = (HashMap<Id, Id>, HashMap<Id, Vec<Id>>);

fn targets(original: &Original<'_>, matches: Vec<Id>, known: &OnceCell<Copies>) -> Vec<Target> {
    if !matches.iter().any(|&id| original.may_have_copies(id)) {
        return matches.into_iter().map(|element| Target { element, copies: Vec::new() }).collect();
    }
    let (origins, copies) = known.get_or_init(|| {
        let (origins, mut copies) = (origins(original), HashMap::<Id, Vec<Id>>::new());
        origins.iter().for_each(|&(copy, origin)| copies.entry(origin).or_default().push(copy));
        (origins.into_iter().collect(), copies)
    });
    let mut seen = HashSet::new();
    let elements = matches.into_iter().map(|id| origins.get(&id).copied().unwrap_or(id));
    let target =
        |element| Target { element, copies: copies.get(&element).cloned().unwrap_or_default() };
    elements.filter(|&element| seen.insert(element)).map(target).collect()
}

/// Each copy, with the last element before it that is like it and lacks its end tag.
fn origins(original: &Original<'_>) -> Vec<(Id, Id)> {
    let (mut latest, mut origins) = (HashMap::new(), Vec::new());
    for id in 0..original.arena.len() as Id {
        let Some(likeness) = original.likeness(id) else { continue };
        if original.is_copy(id) {
            origins.extend(latest.get(&likeness).map(|&origin| (id, origin)));
        } else if original.may_have_copies(id)
            && (likeness.1.is_some() || original.end_tag(id).is_none())
        {
            latest.insert(likeness, id);
        }
    }
    origins
}
