//! A document as it was parsed.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::iter::successors;
use std::sync::OnceLock;

use super::fault::Fault;
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::input::EncodingSource;
use crate::parser::Parser;
use crate::store::names::NameId;
use crate::tree::arena::{Arena, Id, Label, NONE, ROOT};
use crate::tree::markup::Holds;
use crate::tree::record::Record;
use crate::tree::{Document, Node};

/// An element's name and attributes, which the parser's copies of it share.
pub(crate) type Likeness = (NameId, Option<(u32, u32)>);

pub(crate) struct Original<'a> {
    /// As it is now. Only its text and names are as they were.
    pub document: &'a Document,
    pub record: &'a Record,
    pub arena: &'a Arena,
    pub text: &'a str,
    /// The first line end in the file, which new text takes.
    pub line_end: &'static str,
    pub(super) late: OnceCell<usize>,
    order: OnceCell<Vec<Id>>,
    implied: OnceCell<BTreeSet<Likeness>>,
}

impl<'a> Original<'a> {
    pub fn of(document: &'a Document) -> Result<Original<'a>> {
        let record = document.record.as_ref().ok_or(Fault::NotKept)?;
        let (arena, text) = (&record.parse.arena, &document.store.source().text);
        let line_end = document.lasting_memo::<LineEnd>().0.get_or_init(|| first_line_end(text));
        Ok(Original {
            line_end,
            document,
            record,
            arena,
            text,
            late: OnceCell::new(),
            order: OnceCell::new(),
            implied: OnceCell::new(),
        })
    }

    /// Parses other bytes as the document's own were parsed.
    pub fn reread(&self, bytes: &[u8]) -> Result<Document> {
        let parser = Parser::like_that_of(self.document, &self.record.parse.settings);
        // Only an encoding that the document declares may change, as an edit may change that.
        let label = match self.document.encoding() {
            None => Some("UTF-8"),
            Some(it) => Some(it.name()).filter(|_| it.source() != EncodingSource::Declaration),
        };
        label.into_iter().fold(parser, Parser::encoding).keep_source(true).parse_bytes(bytes)
    }

    pub fn table(&self) -> &'a Table {
        self.document.dtd().table()
    }

    pub fn is_html(&self) -> bool {
        self.table().syntax == Syntax::Html
    }

    /// Whether the parser made this node.
    #[inline]
    pub fn has(&self, id: Id) -> bool {
        (id as usize) < self.arena.len()
    }

    #[inline]
    pub fn name(&self, id: Id) -> Option<NameId> {
        self.arena.get(id)?.label.name()
    }

    pub fn traits(&self, id: Id) -> Option<Traits> {
        Some(self.document.store.names().traits(self.name(id)?))
    }

    pub fn rule(&self, id: Id) -> Option<Rule> {
        self.traits(id).filter(|_| self.is_html()).map(|traits| traits.rule)
    }

    /// All its nodes but the root, in document order.
    pub fn nodes(&self) -> impl Iterator<Item = Id> {
        let following = |&id: &Id| Some(self.arena.following(id, ROOT)).filter(|&id| id != NONE);
        let list = || {
            let mut order = Vec::with_capacity(self.arena.len());
            order.extend(successors(following(&ROOT), following));
            order
        };
        self.order.get_or_init(list).iter().copied()
    }

    /// Those whose name, attributes or text an edit has set, as they are now.
    pub fn changed(&self) -> impl Iterator<Item = Node<'a>> {
        let ids = (0..self.arena.len() as Id).filter(|&id| self.is_changed(id));
        ids.map(|id| Node { document: self.document, id })
    }

    #[inline]
    pub fn is_changed(&self, id: Id) -> bool {
        let (old, new) = (&self.arena[id], &self.document.arena[id]);
        old.label != new.label || old.data != new.data
    }

    pub fn likeness(&self, id: Id) -> Option<Likeness> {
        let attributes = self.arena[id].data.attributes();
        Some((
            self.name(id)?,
            (!attributes.is_empty()).then_some((attributes.start, attributes.end)),
        ))
    }

    /// An element's name as it was parsed.
    pub fn spelling(&self, id: Id) -> &'a str {
        self.name(id).map_or("", |name| self.document.store.names().spelling(name))
    }

    /// For an element that has no start tag in the text.
    pub fn why_unwritten(&self, id: Id) -> Fault {
        let is_implied = self.is_html() || self.arena[id].extent.is_none();
        Fault::Unwritten { name: self.spelling(id).to_owned(), is_implied }
    }

    /// Whether the parser may have made copies of this element.
    pub fn may_have_copies(&self, id: Id) -> bool {
        let implied = self.implied.get_or_init(|| {
            let ids = (0..self.arena.len() as Id).filter(|&id| self.arena[id].extent.is_none());
            ids.filter_map(|id| self.likeness(id)).collect()
        });
        self.likeness(id).is_some_and(|likeness| implied.contains(&likeness))
    }

    /// Whether it repeats the start tag of another, as reopened formatting does.
    pub fn is_copy(&self, id: Id) -> bool {
        self.arena[id].extent.is_none()
            && self.rule(id).is_some_and(|rule| {
                let has_attributes = !self.arena[id].data.is_empty();
                rule.is_formatting() || (has_attributes && !matches!(rule, Rule::Root | Rule::Body))
            })
    }

    /// How what stands in an element with this label is read.
    pub fn holds(&self, label: Label) -> Holds {
        let traits = label.name().map(|name| self.document.store.names().traits(name));
        let traits = traits.filter(|own| !own.is_foreign() || own.rule == Rule::Added);
        match traits.filter(|_| self.table().syntax != Syntax::Xml) {
            Some(own) if own.facts.has(Facts::VOID) => Holds::Nothing,
            Some(own) if own.facts.has(Facts::CDATA) => Holds::RawText,
            Some(own) if own.rule == Rule::ScriptFallback && self.document.scripting => {
                Holds::RawText
            }
            Some(own) if own.facts.has(Facts::RCDATA) => Holds::Text,
            _ => Holds::Markup,
        }
    }

    /// Whether a text node now stands where its source would be read in another way.
    #[inline]
    pub fn is_read_otherwise(&self, node: Node<'_>) -> bool {
        let parent = |arena: &Arena| arena.get(arena[node.id].parent).map(|it| it.label);
        let holds = |label: Option<Label>| label.map(|label| self.holds(label));
        node.data().label == Label::TEXT && {
            let (old, new) = (parent(self.arena), parent(&self.document.arena));
            old != new && holds(old) != holds(new)
        }
    }
}

#[derive(Default)]
struct LineEnd(OnceLock<&'static str>);

fn first_line_end(text: &str) -> &'static str {
    let bytes = text.as_bytes();
    match memchr::memchr2(b'\r', b'\n', bytes).map(|at| &bytes[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
