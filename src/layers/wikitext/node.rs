//! A handle on one node.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::kind::Kind;
use super::stored::{Record, Stored};
use super::tags::{self, Tag};

/// One node of a [`Wikitext`](super::Wikitext). What its children are depends on its [`Kind`].
///
/// Children lie inside their parent and in order. The children of the root cover the whole source;
/// those of any other node cover all of it but its own delimiters.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    page: &'a Stored<'a>,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Stored(usize),
    Text(usize, usize),
}

impl<'a> Node<'a> {
    pub(super) fn stored(page: &'a Stored<'a>, index: usize) -> Self {
        Self { page, place: Place::Stored(index) }
    }

    pub(super) fn page(self) -> &'a Stored<'a> {
        self.page
    }

    fn record(self) -> Option<&'a Record> {
        match self.place {
            Place::Stored(index) => Some(&self.page.records[index]),
            Place::Text(..) => None,
        }
    }

    pub(super) fn tag(self) -> Option<Tag> {
        self.record()?.tag
    }

    /// Whether a node that can have a closing delimiter has one.
    pub(super) fn is_closed(self) -> bool {
        self.record().is_some_and(|record| record.inner.end < record.span.end)
    }

    /// What this node is.
    pub fn kind(self) -> Kind {
        self.record().map_or(Kind::Text, |record| record.kind)
    }

    /// The node's bytes in the source, delimiters included.
    pub fn span(self) -> Range<usize> {
        match self.place {
            Place::Stored(index) => self.page.records[index].span.clone(),
            Place::Text(start, end) => start..end,
        }
    }

    /// The node as it was written.
    pub fn source(self) -> &'a str {
        &self.page.source[self.span()]
    }

    /// The source of what the node holds: a heading's title, a link's label, a parameter's value,
    /// the inside of a tag. It is empty for templates and lists, which hold only nodes.
    pub fn content(self) -> &'a str {
        let inner = self.record().map_or(self.span(), |record| record.inner.clone());
        &self.page.source[inner]
    }

    /// The nodes directly inside this one.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        Children::of(self)
    }

    /// All nodes inside this one, in source order, outer before inner.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut open = vec![Children::of(self)];
        std::iter::from_fn(move || {
            loop {
                if let Some(node) = open.last_mut()?.next() {
                    open.push(Children::of(node));
                    return Some(node);
                }
                open.pop();
            }
        })
    }

    /// The name of a template, argument or named parameter as written, without the white space
    /// around it; or that of a tag, in lower case. A parser function's name runs to the first `|`.
    pub fn name(self) -> Option<&'a str> {
        self.tag().map(Tag::name).or_else(|| self.leading(Kind::Name))
    }

    /// The page or URL that a link leads to, as written, with any `#fragment`.
    pub fn target(self) -> Option<&'a str> {
        self.leading(Kind::Target)
    }

    /// The parameters of a template with their names. Those without one count from `"1"`.
    pub fn parameters(self) -> impl Iterator<Item = (Cow<'a, str>, Node<'a>)> {
        let mut position = 0usize;
        let parameters = self.children().filter(|child| child.kind() == Kind::Parameter);
        parameters.map(move |parameter| match parameter.name() {
            Some(name) => (name.into(), parameter),
            None => {
                position += 1;
                (position.to_string().into(), parameter)
            }
        })
    }

    /// The parameter with this name or number. Of several, the last one counts, as in MediaWiki.
    pub fn parameter(self, name: &str) -> Option<Node<'a>> {
        let matching = self.parameters().filter(|(other, _)| other == name);
        matching.last().map(|(_, parameter)| parameter)
    }

    /// The value of an attribute of a tag or a part of a table, as written, without its quotes.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let attributes = tags::attributes(self.leading(Kind::Attributes)?);
        let matching = attributes.filter(|(other, _)| other.eq_ignore_ascii_case(name));
        matching.last().map(|(_, value)| value)
    }

    /// The source of the first child, if it is of this kind.
    fn leading(self, kind: Kind) -> Option<&'a str> {
        let child = self.children().next().filter(|child| child.kind() == kind)?;
        Some(child.source().trim())
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.kind(), self.span())
    }
}

/// The stored children of a node, and the text between them.
#[derive(Clone)]
pub(super) struct Children<'a> {
    page: &'a Stored<'a>,
    records: Range<usize>,
    /// The part of the parent's content that is not yet delivered.
    rest: Range<usize>,
}

impl<'a> Children<'a> {
    pub fn of(parent: Node<'a>) -> Self {
        let page = parent.page;
        let (records, rest) = match parent.place {
            Place::Stored(index) => {
                let record = &page.records[index];
                (index + 1..record.after, record.inner.clone())
            }
            Place::Text(..) => (0..0, 0..0),
        };
        Self { page, records, rest }
    }

    /// Without the text before this place in the source.
    pub fn starting_at(self, start: usize) -> Self {
        Self { rest: start..self.rest.end, ..self }
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let page = self.page;
        let record = page.records[self.records.clone()].first();
        let text_end = record.map_or(self.rest.end, |next| next.span.start.min(self.rest.end));
        if self.rest.start < text_end {
            let start = std::mem::replace(&mut self.rest.start, text_end);
            return Some(Node { page, place: Place::Text(start, text_end) });
        }
        let record = record?;
        self.rest.start = self.rest.start.max(record.span.end);
        let index = std::mem::replace(&mut self.records.start, record.after);
        Some(Node::stored(page, index))
    }
}
