//! The parsed page.

use std::fmt;
use std::ops::Range;

use super::tags::Tag;
use super::{Kind, Node};

/// A node as it is stored. Records are in source order, outer before inner.
///
/// Text has no records: it is whatever the children leave uncovered of `inner`.
#[derive(Clone)]
pub(super) struct Record {
    pub kind: Kind,
    pub tag: Option<Tag>,
    pub span: Range<usize>,
    pub inner: Range<usize>,
    /// The index of the first record that is not inside this one.
    pub after: usize,
}

/// A parsed page, which borrows its source.
#[derive(Clone)]
pub struct Wikitext<'a> {
    pub(super) source: &'a str,
    pub(super) records: Vec<Record>,
}

impl<'a> Wikitext<'a> {
    pub(super) fn new(source: &'a str, records: Vec<Record>) -> Self {
        Self { source, records }
    }

    /// The node that spans the whole page.
    pub fn root(&self) -> Node<'_> {
        Node::stored(self, 0)
    }

    /// The page as plain text. See [`Node::prose`].
    pub fn prose(&self) -> String {
        self.root().prose()
    }

    /// The page that this one redirects to.
    pub fn redirect(&self) -> Option<&str> {
        let first = self.root().children().find(|node| node.kind() != Kind::Text)?;
        let link = (first.kind() == Kind::Redirect).then(|| first.children().next())??;
        link.target()
    }

    /// Every template and parser function, in source order, outer before inner.
    pub fn templates(&self) -> impl Iterator<Item = Node<'_>> {
        self.all(|kind| matches!(kind, Kind::Template | Kind::ParserFunction))
    }

    /// Every link in double brackets: to pages, files, categories and other languages.
    pub fn wikilinks(&self) -> impl Iterator<Item = Node<'_>> {
        self.all(|kind| {
            matches!(kind, Kind::Link | Kind::File | Kind::Category | Kind::LanguageLink)
        })
    }

    /// Every URL, bracketed or bare.
    pub fn external_links(&self) -> impl Iterator<Item = Node<'_>> {
        self.all(|kind| kind == Kind::ExternalLink)
    }

    /// Every heading.
    pub fn headings(&self) -> impl Iterator<Item = Node<'_>> {
        self.all(|kind| matches!(kind, Kind::Heading(_)))
    }

    fn all(&self, wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = Node<'_>> {
        (0..self.records.len())
            .filter(move |&index| wanted(self.records[index].kind))
            .map(|index| Node::stored(self, index))
    }
}

impl fmt::Debug for Wikitext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.root().descendants()).finish()
    }
}
