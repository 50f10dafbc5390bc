//! The adoption agency algorithm of §13.2.6.4.7: the end tag of a formatting element, which may
//! overlap others. The steps have the standard's numbers.

use super::formatting::EntryId;
use super::open::{BOTTOM, Slot};
use super::{HtmlParser, Token};
use crate::base::diagnostic::html as codes;
use crate::dtd::rule::{Bound, Facts};
use crate::store::sink::{Insertion, Repairs};
use crate::store::token::Extent;

/// The limit of the outer loop (step 4.1): how many blocks a formatting element is carried into.
const MOST_BLOCKS: usize = 8;
/// How many elements beneath each block stay in the formatting list (step 4.13.4).
const MOST_KEPT: usize = 3;

impl<K: Repairs> HtmlParser<K> {
    /// Ends the formatting element that `tag` names.
    pub(super) fn adoption_agency(&mut self, tag: &Token) {
        // 1. The subject is the tag's name.
        let (current, subject) = (self.open.current(), tag.traits.identity);
        // 2. If the current node has that name and is not in the formatting list, just pop it.
        if self.open.named(subject, false) == current && self.open[current].formatting == 0 {
            return self.close_for(tag, current);
        }
        // 3, 4.1 and 4.2. The outer loop.
        for round in 0..MOST_BLOCKS {
            // 4.3. The formatting element is the last of that name since the last marker.
            let Some(entry) = self.formatting.last_named(subject) else {
                return self.end_other(tag);
            };
            let slot = self.formatting[entry].slot;
            // 4.4. The formatting element is not on the stack of open elements.
            if slot == BOTTOM {
                self.unlist(entry);
                return self.report_misnested(tag);
            }
            // 4.5. The formatting element is not in scope.
            if self.open.within(slot, Bound::Scope).is_none() {
                return self.report_misnested(tag);
            }
            // 4.7. The furthest block is the outermost special element inside it.
            let mut inside =
                std::iter::successors(self.open.above(slot), |&inner| self.open.above(inner));
            let is_special = |&inner: &Slot| self.open[inner].traits.facts.has(Facts::SPECIAL);
            let Some(block) = inside.find(is_special) else {
                // 4.8. There is no furthest block. Each element left unclosed reports 4.6's error.
                self.unlist(entry);
                return self.close_for(tag, slot);
            };
            // 4.6. The formatting element is not the current node, which is a parse error.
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

    /// Steps 4.9 to 4.19: moves `block` out of the formatting element at `slot`, and wraps the
    /// block's children in a copy of that element.
    fn carry_into(&mut self, block: Slot, slot: Slot, entry: EntryId) {
        let before_block = if K::FORGETS { self.extent } else { self.open[block].extent }.before();
        let end = if before_block.is_none() { self.extent.before() } else { before_block };
        // 4.10 and 4.11. `carried` is the standard's "last node", and `between` is its "node".
        let (mut carried, mut bookmark) = (self.open[block].node, None);
        let mut between = self.open.below(block);
        // 4.12 and 4.13. The inner loop.
        for count in 1.. {
            // 4.13.3. The loop ends at the formatting element.
            if between == slot {
                break;
            }
            let (next, listed) = (self.open.below(between), self.open[between].formatting);
            if listed != 0 && count <= MOST_KEPT {
                // 4.13.6 to 4.13.9. A copy replaces the node, and takes the last node as its child.
                bookmark.get_or_insert(listed);
                let copy = self.replace_by_copy(between, end);
                self.sink.move_to(&mut self.scanner.store, carried, Insertion::In(copy));
                carried = copy;
            } else {
                // 4.13.4 and 4.13.5. The node leaves the formatting list and the stack.
                if listed != 0 {
                    self.unlist(listed);
                }
                self.close_alone(between, end);
            }
            between = next;
        }
        // 4.9 and 4.14. The last node goes into the common ancestor.
        let place = self.place_in(self.open.below(slot));
        self.sink.move_to(&mut self.scanner.store, carried, place);

        // 4.15 to 4.17. A copy of the formatting element takes the block's children.
        let (copy, block_node) = (self.replace_by_copy(slot, end), self.open[block].node);
        self.sink.move_children(block_node, copy);
        self.sink.move_to(&mut self.scanner.store, copy, Insertion::In(block_node));
        // 4.18 and 4.19. The copy takes its place on the list and on the stack.
        if let Some(bookmark) = bookmark {
            self.formatting.move_after(entry, bookmark);
        }
        self.open.move_above(slot, block);
    }

    /// Closes the formatting element at `slot`, and puts a new copy of it in the same slot.
    fn replace_by_copy(&mut self, slot: Slot, end: Extent) -> K::Node {
        let element = &mut self.open[slot];
        let tag = self.formatting.tag(element.formatting, &mut self.scanner.store);
        self.sink.close(&mut self.scanner.store, element.node, end);
        (element.node, element.extent) = (self.sink.create(&tag), Extent::NONE);
        element.node
    }

    /// Closes the `a` that is still in the formatting list when another starts: links cannot nest.
    #[cold]
    pub(super) fn end_earlier_anchor(&mut self, tag: &Token, entry: EntryId) {
        let slot = self.formatting[entry].slot;
        let node = self.open[slot].node;
        self.adoption_agency(tag);
        if slot != BOTTOM && self.formatting[entry].slot == slot && self.open[slot].node == node {
            self.unlist(entry);
            self.close_alone(slot, self.extent.before());
        }
    }
}
