//! The adoption agency: the end tag of a formatting element that overlaps others.

use super::formatting::EntryId;
use super::open::{BOTTOM, Slot};
use super::{Class, HtmlParser, Token};
use crate::diagnostic::html as codes;
use crate::dtd::rule::{Bound, Facts};
use crate::sink::{Place, Repairs};
use crate::store::token::Extent;

/// How many blocks a formatting element is carried into.
const MOST_BLOCKS: usize = 8;
/// How many elements beneath each block keep their formatting.
const MOST_KEPT: usize = 3;

impl<K: Repairs> HtmlParser<K> {
    /// Ends the formatting element that `tag` names.
    #[inline(always)]
    pub(super) fn adopt(&mut self, tag: &Token) {
        let top = &self.open[self.open.top()];
        let (entry, is_end_tag) = (top.formatting, matches!(tag.class, Class::End(_)));
        if is_end_tag && top.name == tag.raw.name && self.formatting.last() == Some(entry) {
            self.unlist(entry);
            self.close_top(tag.raw.extent);
        } else {
            self.adopt_overlapping(tag);
        }
    }

    #[inline(never)]
    fn adopt_overlapping(&mut self, tag: &Token) {
        let (current, identity) = (self.open.current(), tag.traits.identity);
        if self.open.named(identity, false) == current && self.open[current].formatting == 0 {
            return self.close_for(tag, current);
        }
        for round in 0..MOST_BLOCKS {
            let Some(entry) = self.formatting.last_named(identity) else {
                return self.end_other(tag);
            };
            let slot = self.formatting[entry].slot;
            if slot == BOTTOM {
                self.unlist(entry);
                return self.report_misnested(tag);
            }
            if self.open.within(slot, Bound::Scope).is_none() {
                return self.report_misnested(tag);
            }
            let mut inside =
                std::iter::successors(self.open.above(slot), |&inner| self.open.above(inner));
            let Some(block) =
                inside.find(|&inner| self.open[inner].traits.facts.has(Facts::SPECIAL))
            else {
                self.unlist(entry);
                return self.close_for(tag, slot);
            };
            if round == 0 {
                self.report_misnested(tag);
            }
            self.carry_into(block, slot, entry);
        }
    }

    fn report_misnested(&mut self, tag: &Token) {
        self.report_tag(
            codes::MISNESTED_FORMATTING,
            "`",
            tag.raw.name,
            "` overlaps another element",
        );
    }

    /// Moves `block` out of the formatting element at `slot`, and goes on with a copy of that
    /// inside it.
    fn carry_into(&mut self, block: Slot, slot: Slot, entry: EntryId) {
        let before_block = if K::FORGETS { self.extent } else { self.open[block].extent }.before();
        let end = if before_block.is_none() { self.extent.before() } else { before_block };
        let (mut carried, mut bookmark) = (self.open[block].node, None);
        let mut between = self.open.below(block);
        for count in 1.. {
            if between == slot {
                break;
            }
            let (next, listed) = (self.open.below(between), self.open[between].formatting);
            if listed != 0 && count <= MOST_KEPT {
                bookmark.get_or_insert(listed);
                let copy = self.replace_by_copy(between, end);
                self.sink.move_to(&mut self.scanner.store, carried, Place::In(copy));
                carried = copy;
            } else {
                if listed != 0 {
                    self.unlist(listed);
                }
                self.close_alone(between, end);
            }
            between = next;
        }
        let place = self.place_in(self.open.below(slot));
        self.sink.move_to(&mut self.scanner.store, carried, place);

        let (copy, block_node) = (self.replace_by_copy(slot, end), self.open[block].node);
        self.sink.move_children(block_node, copy);
        self.sink.move_to(&mut self.scanner.store, copy, Place::In(block_node));
        if let Some(bookmark) = bookmark {
            self.formatting.move_after(entry, bookmark);
        }
        self.open.move_above(slot, block);
    }

    /// Ends a listed element, and has a new one like it take over its slot.
    fn replace_by_copy(&mut self, slot: Slot, end: Extent) -> K::Node {
        let element = &mut self.open[slot];
        let tag = self.formatting.tag(element.formatting, &mut self.scanner.store);
        self.sink.close(&mut self.scanner.store, element.node, end);
        (element.node, element.extent) = (self.sink.create(&tag), Extent::NONE);
        element.node
    }

    /// A link cannot hold another, so a new one ends the last.
    #[cold]
    pub(super) fn end_earlier_anchor(&mut self, tag: &Token, entry: EntryId) {
        let slot = self.formatting[entry].slot;
        let node = self.open[slot].node;
        self.adopt_overlapping(tag);
        if slot != BOTTOM && self.formatting[entry].slot == slot && self.open[slot].node == node {
            self.unlist(entry);
            self.close_alone(slot, self.extent.before());
        }
    }
}
