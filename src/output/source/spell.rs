//! Writes nodes that have no place in the source. What has been moved keeps its own spelling.

use std::ops::Range;

use super::{Draft, Patch, in_order};
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::dtd::rule::Rule;
use crate::store::code::Quotes;
use crate::store::token::Slice;
use crate::tree::markup::Holds;
use crate::tree::{Edge, Node, NodeType};

impl Draft<'_> {
    /// A node, with all inside it.
    pub(super) fn spell(&self, top: Node<'_>) -> Result<String> {
        if let Some(range) = self.intact_range(top) {
            return Ok(self.original.text[range].to_owned());
        }
        let mut out = String::new();
        for edge in top.walk() {
            match edge {
                Edge::Enter(node) if node.is_element() => out += &self.start_tag(node)?,
                Edge::Leave(node) if node.is_element() => out += &self.end_tag(node),
                Edge::Enter(node) => match self.intact_range(node) {
                    Some(range) => out += &self.original.text[range],
                    None => out += &self.leaf(node),
                },
                Edge::Leave(_) => {}
            }
        }
        Ok(out)
    }

    /// Where a node was written, if that text by itself still stands for it.
    fn intact_range(&self, top: Node<'_>) -> Option<Range<usize>> {
        let (original, range) = (self.original, self.original.range(top.id)?);
        let is_intact = |node: Node<'_>| {
            original.arena.get(node.id).is_some_and(|old| {
                let (new, start) = (node.data(), old.extent.start as usize);
                !original.is_changed(node.id)
                    && old.first_child == new.first_child
                    && (node == top || old.next == new.next)
                    && (node == top || old.extent.is_none() || range.contains(&start))
            })
        };
        let stands_alone = match top.node_type() {
            NodeType::Element => original.end_tag(top.id).is_some(),
            // Text may have been joined across other nodes' tags.
            NodeType::Text => {
                !original.is_read_otherwise(top)
                    && range.end == top.data().extent.end as usize
                    && !original.text[range.clone()].contains('<')
            }
            _ => true,
        };
        (stands_alone && is_intact(top) && top.descendants().all(is_intact)).then_some(range)
    }

    fn start_tag(&self, element: Node<'_>) -> Result<String> {
        let mut out = String::new();
        let close = if self.closes_itself(element) { "/>" } else { ">" };
        if let Some(tag) = self.original.start_tag(element.id) {
            let mut patches = Vec::new();
            self.patch_start_tag(element, &tag, &mut patches)?;
            out = self.patched(tag.name.start - 1..tag.close.start, patches);
            let is_void = self.original.holds(element.data().label) == Holds::Nothing;
            out += if is_void { &self.original.text[tag.close] } else { close };
        } else {
            out.extend(["<", self.spelling(element.name().unwrap_or_default())]);
            let escapes = self.escapes.in_tag(element.name().unwrap_or_default());
            for attribute in element.attributes() {
                let (raw, store) = (attribute.raw, &element.document.store);
                out.extend([" ", attribute.name()]);
                if store.writing_of(raw.name).quotes != Quotes::NoValue || !raw.value.is_empty() {
                    let value = self.around_code(raw.value, |text| escapes.value(text, '"'));
                    out.extend(["=\"", &value, "\""]);
                }
            }
            out += close;
        }
        Ok(out)
    }

    fn end_tag(&self, element: Node<'_>) -> String {
        if self.closes_itself(element) {
            return String::new();
        }
        match self.original.end_tag(element.id).filter(|tag| tag.len() > "</>".len()) {
            Some(tag) => self.patched(tag, Vec::from_iter(self.patch_end_tag(element))),
            None => self.new_end_tag(element),
        }
    }

    pub(super) fn new_end_tag(&self, element: Node<'_>) -> String {
        if self.original.holds(element.data().label) == Holds::Nothing {
            return String::new();
        }
        let tag = self.original.start_tag(element.id).filter(|_| self.new_name(element).is_none());
        let written = tag.map(|tag| &self.original.text[tag.name]).filter(|name| !name.is_empty());
        format!(
            "</{}>",
            written.unwrap_or_else(|| self.spelling(element.name().unwrap_or_default()))
        )
    }

    fn closes_itself(&self, element: Node<'_>) -> bool {
        let is_new_xml =
            !self.original.has(element.id) && self.original.table().syntax == Syntax::Xml;
        element.first_child().is_none()
            && (is_new_xml || self.original.self_closing(element.id).is_some())
    }

    /// A node that holds no others, as the tree has it.
    pub(super) fn leaf(&self, node: Node<'_>) -> String {
        let value = node.value().unwrap_or_default();
        let holds = node.parent().map(|parent| self.original.holds(parent.data().label));
        if let Some(instruction) = node.as_instruction() {
            let close = if self.original.table().syntax == Syntax::Sgml { ">" } else { "?>" };
            return self.escapes.verbatim(&format!(
                "<?{} {}{close}",
                instruction.target(),
                instruction.data()
            ));
        }
        match node.node_type() {
            NodeType::Text if holds != Some(Holds::RawText) => {
                self.kept_line_end(node)
                    + &self.around_code(node.data().data.text(), |text| self.escapes.text(text))
            }
            NodeType::Comment => format!("<!--{}-->", self.escapes.verbatim(value)),
            _ => self.escapes.verbatim(value),
        }
    }

    /// A line end to be dropped in place of the first of this text, unless the source has one.
    pub(super) fn kept_line_end(&self, text: Node<'_>) -> String {
        let original = self.original;
        let parent = text.parent().filter(|_| text.previous_sibling().is_none());
        let needs_one = text.value().is_some_and(|value| value.starts_with('\n'))
            && parent.is_some_and(|parent| {
                let has_one = !original.record.arrivals.contains_key(&parent.id)
                    && original.content_start(parent.id)
                        > original.start_tag(parent.id).map(|tag| tag.close.end);
                original.is_html() && parent.rule().is_some_and(Rule::drops_line_end) && !has_one
            });
        if needs_one { self.escapes.line_end.to_owned() } else { String::new() }
    }

    /// Escapes all but the code.
    pub(super) fn around_code(&self, slice: Slice, escape: impl Fn(&str) -> String) -> String {
        let store = &self.original.document.store;
        let (text, mut out, mut done) = (store.text(slice), String::new(), 0);
        for piece in store.code_in(slice) {
            out += &escape(text.get(done..piece.start).unwrap_or_default());
            done = piece.end;
            out += &self.escapes.verbatim(text.get(piece).unwrap_or_default());
        }
        out + &escape(text.get(done..).unwrap_or_default())
    }

    fn patched(&self, range: Range<usize>, patches: Vec<Patch>) -> String {
        let (mut out, mut done) = (String::new(), range.start);
        for patch in in_order(patches) {
            out.extend([&self.original.text[done..patch.range.start], &patch.text]);
            done = patch.range.end;
        }
        out + &self.original.text[done.min(range.end)..range.end]
    }
}
