//! The parsed page.

use std::fmt;

use super::kind::Kind;
use super::node::Node;
use super::stored::Stored;

/// A parsed page, which borrows its source.
#[derive(Clone)]
pub struct Wikitext<'a>(pub(super) Stored<'a>);

impl Wikitext<'_> {
    /// The node that spans the whole page.
    pub fn root(&self) -> Node<'_> {
        Node::stored(&self.0, 0)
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
        (0..self.0.records.len())
            .filter(move |&index| wanted(self.0.records[index].kind))
            .map(|index| Node::stored(&self.0, index))
    }
}

impl fmt::Debug for Wikitext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.root().descendants()).finish()
    }
}
