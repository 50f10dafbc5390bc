//! Changes what is read from a document, but not what selectors find in it.

use std::sync::Arc;

use super::cut::Cut;
use super::query::{Found, Match};
use crate::base::error::{Error, Result};
use crate::query::css::Selector;
use crate::tree::{Document, Node, NodeId};

/// Elements to leave out, and URLs to make absolute.
///
/// Selectors still see the document as it was parsed. So a removal moves no `:nth-child`, and
/// `a[href^='/']` finds a link whose URL is then read as an absolute one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Cleanup {
    pub(super) unwanted: Vec<Selector>,
    /// The document's own URL.
    location: Option<Arc<str>>,
    pub(super) resolves_urls: bool,
}

impl Cleanup {
    /// One that changes nothing.
    pub fn new() -> Cleanup {
        Cleanup::default()
    }

    /// Leaves out the elements that match, with all inside them.
    pub fn remove(mut self, selector: Selector) -> Cleanup {
        self.unwanted.push(selector);
        self
    }

    /// Makes URLs absolute, as [`Document::resolve_urls`] does.
    #[cfg(feature = "url")]
    pub fn resolve_urls(self, location: Option<&str>) -> Cleanup {
        Cleanup { resolves_urls: true, ..self.location(location) }
    }

    /// Gives the document's own URL to the fields that end in `::url`, and changes nothing else.
    #[cfg(feature = "url")]
    pub fn location(self, location: Option<&str>) -> Cleanup {
        Cleanup { location: location.map(Arc::from), ..self }
    }

    /// Makes the changes, in a copy of the document if there are any.
    ///
    /// # Errors
    ///
    /// If the location is not an absolute URL.
    pub fn apply<'a>(&self, document: &'a Document) -> Result<Cleaned<'a>, Error> {
        let unwanted = self.unwanted.iter().flat_map(|selector| selector.select(document.root()));
        self.apply_without(document, &unwanted.map(Node::id).collect::<Vec<_>>())
    }

    /// Takes the URL of a `<base>` that stood before `document` as that document's own.
    #[cfg(feature = "url")]
    pub(super) fn rebase(&mut self, document: &Document, base: &str) -> Result<()> {
        let base = document.base_url(self.location.as_deref())?.resolve(base);
        // HTML §4.2.3: these are never a base.
        let is_usable = |url: &String| !url.starts_with("data:") && !url.starts_with("javascript:");
        self.location = base.filter(is_usable).map(Arc::from).or(self.location.take());
        Ok(())
    }

    /// As [`Cleanup::apply`], once the unwanted elements are known.
    #[inline]
    pub(super) fn apply_without<'a>(
        &self,
        parsed: &'a Document,
        unwanted: &[NodeId],
    ) -> Result<Cleaned<'a>> {
        let mut cleaned = Cleaned { location: self.location.clone(), ..Cleaned::from(parsed) };
        if !unwanted.is_empty() {
            let changed = cleaned.changed.insert(Box::new(parsed.clone()));
            unwanted.iter().try_for_each(|&id| changed.remove(id))?;
            cleaned.is_removed = vec![true; parsed.arena.len()];
            for node in std::iter::once(changed.root()).chain(changed.root().descendants()) {
                cleaned.is_removed[node.id as usize] = false;
            }
        }
        #[cfg(feature = "url")]
        if self.resolves_urls {
            let changed = cleaned.changed.get_or_insert_with(|| Box::new(parsed.clone()));
            changed.resolve_urls(self.location.as_deref())?;
        }
        Ok(cleaned)
    }
}

/// A document as it was parsed, to be searched, and as a [`Cleanup`] left it, to be read.
#[derive(Debug)]
pub struct Cleaned<'a> {
    pub(super) parsed: &'a Document,
    changed: Option<Box<Document>>,
    /// By node. It is empty if none is.
    is_removed: Vec<bool>,
    cut: Option<Box<Cut>>,
    /// The document's own URL.
    pub(super) location: Option<Arc<str>>,
    /// The language that held around a match of a stream.
    pub(super) outer_language: Option<Arc<str>>,
}

impl<'a> From<&'a Document> for Cleaned<'a> {
    fn from(parsed: &'a Document) -> Cleaned<'a> {
        let (cut, is_removed) = (Cut::of(parsed), Vec::new());
        Cleaned { parsed, changed: None, is_removed, cut, location: None, outer_language: None }
    }
}

impl Cleaned<'_> {
    /// Makes sure that no record can be missing from the end of the document.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Syntax`](crate::ErrorKind::Syntax), if the input of repaired XML or of SGML
    /// ends inside an element that needs its end tag.
    pub fn check_whole(&self) -> Result<(), Error> {
        self.cut.as_ref().map_or(Ok(()), |cut| Err(cut.error()))
    }

    /// Whether the input goes on to the end of this match. In a document that is cut short, no
    /// computed value counts as whole.
    pub fn is_whole(&self, found: &Match<'_>) -> bool {
        let Some(cut) = &self.cut else { return true };
        match found.0 {
            Found::Node(node) => !cut.runs_through(node),
            #[cfg(feature = "xpath")]
            Found::Leaf(item) => !item.as_node().is_some_and(|node| cut.runs_through(node)),
            #[cfg(feature = "xpath")]
            Found::Value(_) => false,
        }
    }

    #[inline]
    pub(super) fn check_whole_of(&self, found: &Match<'_>) -> Result<()> {
        if self.is_whole(found) { Ok(()) } else { self.check_whole() }
    }

    /// What has become of a match in the parsed document; `None` if it is left out.
    pub fn get<'c>(&'c self, found: &Match<'c>) -> Option<Match<'c>> {
        Some(Match(match &found.0 {
            Found::Node(node) => Found::Node(self.node(*node)?),
            #[cfg(feature = "xpath")]
            Found::Leaf(item) => {
                let (node, attribute) = (self.node(item.node())?, item.as_attribute());
                let changed = attribute.filter(|_| self.changed.is_some());
                let value = changed.and_then(|own| node.attribute(own.name()));
                value.map_or(Found::Leaf(*item), |text| {
                    Found::Value(super::Value::Text(text.into()))
                })
            }
            #[cfg(feature = "xpath")]
            Found::Value(value) => Found::Value(value.clone()),
        }))
    }

    #[inline]
    pub(super) fn node<'c>(&'c self, node: Node<'c>) -> Option<Node<'c>> {
        let Some(changed) = &self.changed else { return Some(node) };
        changed.get(node.id()).filter(|_| self.is_removed.get(node.id as usize) != Some(&true))
    }
}
