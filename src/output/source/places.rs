//! Where each of the parser's nodes was written. What came from an external entity, or was implied,
//! has no place.

use std::iter::successors;
use std::ops::Range;

use super::original::Original;
use crate::base::search::{ends_name, skip};
use crate::check::written::{WrittenAttribute, WrittenTag};
use crate::dtd::Syntax;
use crate::dtd::rule::{Facts, Rule};
use crate::store::names::NameId;
use crate::tree::arena::{Id, Label, NONE, ROOT};
use crate::tree::markup::Holds;

/// An end tag is looked for in so many bytes, which keeps the search linear in a deep tree.
const LONGEST_END_TAG: usize = 1024;

impl Original<'_> {
    /// Where the end tags of the body and the root start. They close nothing, so the blanks after
    /// them join whatever is open.
    pub fn late(&self) -> usize {
        *self.late.get_or_init(|| self.first_late_tag().unwrap_or(self.text.len()))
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

    pub fn range(&self, id: Id) -> Option<Range<usize>> {
        let node = self.arena.get(id)?;
        let mut start = node.extent.start as usize;
        if node.label == Label::TEXT {
            if start >= self.late() {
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
                && extent.start as usize >= self.late()
                && self.arena[id].label != Label::TEXT);
        Some(if is_past_late { end } else { end.min(self.late()) })
    }

    pub fn has_start_tag(&self, id: Id) -> bool {
        WrittenTag::is_at(self.text, self.arena[id].extent.start as usize)
    }

    pub fn start_tag(&self, id: Id) -> Option<WrittenTag> {
        let parsed = self.arena.get(id)?;
        let within = self.arena.around_start_tag(id);
        WrittenTag::read(self.document.node(id)?, Some(parsed), self.text, within)
    }

    /// Where an element's start tag has this attribute. Each branch of a template may write it.
    pub fn places_of(&self, id: Id, tag: &WrittenTag, name: &str) -> Vec<usize> {
        let row = self.name(id).and_then(|name| self.document.store.names().row(name));
        let is_named =
            |&at: &usize| tag.attributes[at].is_named(name, self.text, self.table(), row);
        (0..tag.attributes.len()).filter(is_named).collect()
    }

    /// Whether an attribute is written as its value alone, as SGML allows, and Svelte in `{alt}`.
    pub fn lacks_name(&self, attribute: &WrittenAttribute) -> bool {
        attribute.is_shorthand || (attribute.value.is_none() && !self.is_html())
    }

    pub fn start_tag_range(&self, id: Id) -> Option<Range<usize>> {
        self.start_tag(id).map(|tag| tag.name.start - 1..tag.close.end)
    }

    /// Whether a line end that comes first in this element is no part of it.
    pub fn drops_line_end(&self, id: Id) -> bool {
        self.rule(id).is_some_and(Rule::drops_line_end)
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

    /// Whether an element's start tag ends with a `/>` that does not end the element.
    pub fn has_ignored_slash(&self, id: Id) -> bool {
        self.holds(self.arena[id].label) != Holds::Nothing
            && self.start_tag(id).is_some_and(|tag| tag.close.len() == 2)
            && self.self_closing(id).is_none()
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
        let id = Some(id).filter(|_| self.table().syntax == Syntax::Sgml)?;
        let last = self.end(id)?.checked_sub(1)?;
        let close = self.start_tag(id)?.close;
        (&self.text[close.clone()] == "/"
            && last >= close.end
            && self.text.as_bytes()[last] == b'/')
            .then_some(last)
    }
}
