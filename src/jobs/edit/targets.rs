//! Finds the tags to edit.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::base::error::Result;
use crate::output::source::holes::merged;
use crate::output::source::original::Original;
use crate::parser::Parser;
use crate::query::css::Selector;
use crate::tree::arena::{Id, Label};
use crate::tree::{Document, Node};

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

/// The document, and its targets in order.
pub(super) fn find(
    selector: &Selector,
    parser: &Parser,
    bytes: &[u8],
) -> Result<(Document, Vec<Target>)> {
    let search = |parser: Parser| -> Result<_> {
        let document = parser.keep_source(true).parse_bytes(bytes)?;
        let opened = with_open_templates(&document);
        let targets = targets(&Original::of(&document)?, selector.select(opened.root()));
        Ok((document, targets))
    };
    let whole = search(parser.clone())?;
    if parser.is_for_fragments() || !whole.0.is_partial() {
        return Ok(whole);
    }
    // A selector such as `body > p` needs the elements that a fragment lacks.
    let fragment = search(parser.clone().fragment(true))?;
    Ok(if fragment.1.is_empty() && !whole.1.is_empty() { whole } else { fragment })
}

/// The same nodes, with each `template` as an ordinary element, so that a search enters it.
fn with_open_templates(document: &Document) -> Cow<'_, Document> {
    let (mut opened, mut ordinary) = (Cow::Borrowed(document), HashMap::new());
    for template in document.root().descendants().filter(|node| node.is_template()) {
        let Some(name) = template.data().label.name() else { continue };
        let Document { store, arena, .. } = opened.to_mut();
        let twin = ordinary.entry(name).or_insert_with(|| store.names_mut().ordinary_twin(name));
        arena[template.id].label = Label::element(*twin);
    }
    opened
}

/// In order: a stretch of the source that holds each target's start tag, and little more.
pub(super) type StartTags = Vec<Range<usize>>;

pub(super) fn start_tags(document: &Document, targets: &[Target]) -> StartTags {
    let tag = |target: &Target| document.arena.around_start_tag(target.element);
    merged(targets.iter().map(tag).filter(|tag| !tag.is_empty()).collect())
}

fn targets<'a>(original: &Original<'_>, matches: impl Iterator<Item = Node<'a>>) -> Vec<Target> {
    let matches: Vec<Id> = matches.map(|node| node.id).collect();
    let has_copies = matches.iter().any(|&id| original.may_have_copies(id));
    let origins = if has_copies { origins(original) } else { Vec::new() };
    let mut copies: HashMap<Id, Option<Vec<Id>>> = HashMap::new();
    for &(copy, origin) in &origins {
        copies.entry(origin).or_default().get_or_insert_default().push(copy);
    }
    let origins: HashMap<Id, Id> = origins.into_iter().collect();
    let target = |id| {
        let element = origins.get(&id).copied().unwrap_or(id);
        let copies = copies.get_mut(&element).map_or(Some(Vec::new()), Option::take)?;
        Some(Target { element, copies })
    };
    matches.into_iter().filter_map(target).collect()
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
