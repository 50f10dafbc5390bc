//! A document as it was parsed, and where each of its nodes was written.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::iter::successors;
use std::ops::Range;

use crate::dtd::Syntax;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::error::{Error, ErrorKind, Result};
use crate::reading::ends_name;
use crate::search::skip;
use crate::store::names::NameId;
use crate::tree::arena::{Arena, Id, Label, NONE, ROOT};
use crate::tree::edit::record::Record;
use crate::tree::markup::Holds;
use crate::tree::written::WrittenTag;
use crate::tree::{Document, Node};

/// An end tag is looked for in so many bytes, which keeps the search linear in a deep tree.
const LONGEST_END_TAG: usize = 1024;

/// An element's name and attributes, which the parser's copies of it share.
pub(crate) type Likeness = (NameId, Range<usize>);

pub(crate) struct Original<'a> {
    /// As it is now. Only its text and names are as they were.
    pub document: &'a Document,
    pub record: &'a Record,
    pub arena: &'a Arena,
    pub text: &'a str,
    /// Where the end tags of the body and the root start. They close nothing, so the blanks after
    /// them join whatever is open.
    pub late: usize,
    implied: OnceCell<HashSet<Likeness>>,
}

impl<'a> Original<'a> {
    pub fn of(document: &'a Document) -> Result<Original<'a>> {
        let record = document.record.as_ref().ok_or_else(|| {
            let message = "the source was not kept: parse with `Parser::keep_source`";
            Error::new(ErrorKind::Usage, message)
        })?;
        let (arena, text) = (&record.parse.arena, &document.store.source().text);
        let (late, implied) = (text.len(), OnceCell::new());
        let mut original = Original { document, record, arena, text, late, implied };
        original.late = original.first_late_tag().unwrap_or(late);
        Ok(original)
    }

    fn first_late_tag(&self) -> Option<usize> {
        // Comments may follow either, but no element.
        let last_with = |rule, parent| {
            let earlier = |&id: &Id| self.has(id).then(|| self.arena.previous_sibling(id));
            let children = successors(Some(self.arena.last_child(parent)), earlier);
            let last = children.take_while(|&id| id != NONE).find(|&id| self.name(id).is_some());
            last.filter(|&id| self.rule(id) == Some(rule))
        };
        let root = last_with(Rule::Root, ROOT)?;
        let body = last_with(Rule::Body, root).and_then(|body| self.end_tag(body));
        Some(body.or_else(|| self.end_tag(root))?.start)
    }

    pub fn table(&self) -> &'a Table {
        self.document.dtd().table()
    }

    pub fn is_html(&self) -> bool {
        self.table().syntax == Syntax::Html
    }

    /// Whether the parser made this node.
    pub fn has(&self, id: Id) -> bool {
        (id as usize) < self.arena.len()
    }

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
        successors(following(&ROOT), following)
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
        Some((self.name(id)?, if attributes.is_empty() { 0..0 } else { attributes.places() }))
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
    pub fn is_read_otherwise(&self, node: Node<'_>) -> bool {
        let holds = |arena: &Arena| arena.get(arena[node.id].parent).map(|it| self.holds(it.label));
        node.data().label == Label::TEXT && holds(self.arena) != holds(&self.document.arena)
    }
}

/// Places in the text. What came from an external entity, or was not written, has none.
impl Original<'_> {
    pub fn range(&self, id: Id) -> Option<Range<usize>> {
        let node = self.arena.get(id)?;
        let mut start = node.extent.start as usize;
        if node.label == Label::TEXT {
            if start >= self.late {
                return None;
            }
            let is_first = self.arena.get(node.parent).is_some_and(|it| it.first_child == id);
            if is_first && self.drops_line_end(node.parent) {
                start = start.max(self.content_start(node.parent).unwrap_or(0));
            }
        }
        Some(start..self.end(id)?).filter(|range| self.text.get(range.clone()).is_some())
    }

    /// An element that was implied has an end too.
    pub fn end(&self, id: Id) -> Option<usize> {
        let extent = self.arena.get(id)?.extent;
        let end = Some(extent.end as usize).filter(|&end| self.text.is_char_boundary(end))?;
        let is_past_late = id == ROOT
            || matches!(self.rule(id), Some(Rule::Root | Rule::Body))
            || (!extent.is_none()
                && extent.start as usize >= self.late
                && self.arena[id].label != Label::TEXT);
        Some(if is_past_late { end } else { end.min(self.late) })
    }

    pub fn start_tag(&self, id: Id) -> Option<WrittenTag> {
        let parsed = self.arena.get(id)?;
        // Code that is never closed must not be searched to the end of the file for each tag.
        let inside = self.arena.get(parsed.first_child).map(|first| first.extent.start);
        let end = inside
            .filter(|&at| at > parsed.extent.start)
            .unwrap_or(u32::MAX)
            .min(parsed.extent.end);
        let text = self
            .text
            .get(..end as usize)
            .filter(|_| !self.table().code.is_empty())
            .unwrap_or(self.text);
        WrittenTag::read(self.document.node(id)?, Some(parsed), text, parsed.extent.start as usize)
    }

    pub fn start_tag_range(&self, id: Id) -> Option<Range<usize>> {
        self.start_tag(id).map(|tag| tag.name.start - 1..tag.close.end)
    }

    /// Whether a line end that comes first in this element is no part of it.
    pub fn drops_line_end(&self, id: Id) -> bool {
        self.rule(id).is_some_and(drops_line_end)
    }

    pub fn content_start(&self, id: Id) -> Option<usize> {
        let end = self.start_tag(id)?.close.end;
        Some(match self.text.as_bytes()[end..] {
            [b'\r', b'\n', ..] if self.drops_line_end(id) => end + 2,
            [b'\r' | b'\n', ..] if self.drops_line_end(id) => end + 1,
            _ => end,
        })
    }

    /// The `/>` by which an element's start tag also ends it.
    pub fn self_closing(&self, id: Id) -> Option<Range<usize>> {
        let (node, traits) = (self.arena.get(id)?, self.traits(id)?);
        let may_close =
            !self.is_html() || traits.is_foreign() || traits.facts.has(Facts::SELF_CLOSING);
        let close = Some(id)
            .filter(|_| may_close && node.first_child == NONE)
            .and_then(|id| self.start_tag(id))?
            .close;
        (close.len() == 2 && close.end == node.extent.end as usize).then_some(close)
    }

    pub fn end_tag(&self, id: Id) -> Option<Range<usize>> {
        let (extent, name) = (self.arena.get(id)?.extent, self.name(id)?);
        let text = self.text.get(..extent.end as usize)?;
        let earliest = text.len().saturating_sub(LONGEST_END_TAG);
        let earliest =
            if extent.is_none() { earliest } else { earliest.max(extent.start as usize + 1) };
        let tail = text.as_bytes().get(earliest..)?;
        let named = memchr::memrchr_iter(b'/', tail)
            .find(|&at| tail[..at].ends_with(b"<"))
            .map(|at| earliest + at - 1)
            .filter(|&at| self.is_end_tag(&text[at..], name));
        let start = named.or_else(|| self.null_end_tag(id))?;
        // It may be the end of what the element holds last.
        let last = |&id: &Id| self.arena.get(id).map(|_| self.arena.last_child(id));
        let inside = successors(last(&id), last).map_while(|id| self.arena.get(id));
        let mut sharing_end = inside.take_while(|inner| inner.extent.end == extent.end);
        let is_taken = sharing_end.any(|inner| {
            inner.label.name().is_none_or(|name| self.is_end_tag(&text[start..], name))
        });
        (!is_taken).then_some(start..text.len())
    }

    /// Whether all of `text` is one tag that can end an element of this name.
    fn is_end_tag(&self, text: &str, name: NameId) -> bool {
        let Some(written) = self.end_tag_name(text, name).map(|range| &text[range]) else {
            return false;
        };
        let names = self.document.store.names();
        let rest = text[2 + written.len()..].trim_ascii();
        let is_whole = match self.table().syntax {
            Syntax::Sgml => matches!(rest, "" | ">"),
            _ => rest.find('>').is_some_and(|at| at + 1 == rest.len()),
        };
        let is_heading = |name| names.traits(name).rule == Rule::Heading;
        is_whole
            && (self.table().key(written) == self.table().key(names.spelling(name))
                || (written.is_empty() && self.table().syntax == Syntax::Sgml)
                || (is_heading(name) && self.table().find(written).is_some_and(is_heading)))
    }

    /// The name in what may be the end tag of a `name`. SGML may leave it out.
    pub fn end_tag_name(&self, tag: &str, name: NameId) -> Option<Range<usize>> {
        let (rest, names) = (tag.strip_prefix("</")?, self.document.store.names());
        // Code in a name can hold any character.
        let own =
            Some(names.spelling(name)).filter(|own| rest.starts_with(own)).map_or(0, str::len);
        Some(2..2 + skip(rest.as_bytes(), own, |byte| !ends_name(byte)))
    }

    /// SGML's `<tt/text/`.
    fn null_end_tag(&self, id: Id) -> Option<usize> {
        let last = self.end(id).filter(|_| self.table().syntax == Syntax::Sgml)?.checked_sub(1)?;
        let close = self.start_tag(id)?.close;
        (&self.text[close.clone()] == "/"
            && last >= close.end
            && self.text.as_bytes()[last] == b'/')
            .then_some(last)
    }
}

pub(super) fn drops_line_end(rule: Rule) -> bool {
    matches!(rule, Rule::Preformatted | Rule::TextArea)
}
