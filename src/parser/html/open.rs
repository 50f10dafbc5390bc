//! §13.2.4.2, the stack of open elements, on which every question takes constant time.
//!
//! The standard answers "is it in scope?" by walking down the stack. Here each name knows its
//! topmost element, and each element knows the nearest [`Bound`] of every sort beneath it, so the
//! walk is one comparison. Elements are linked, and keep their slot when others leave the middle.

use std::ops::{Index, IndexMut};

use wide::u32x8;

use crate::dtd::index::Traits;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::store::names::NameId;
use crate::store::reading::integration::Inside;
use crate::store::token::{Extent, RawToken};

pub(super) type Slot = u32;

/// The slot of the document, beneath all elements. As a link or a result, it means "none".
pub(super) const BOTTOM: Slot = 0;

#[derive(Clone, Copy)]
pub(super) struct Element<N> {
    pub node: N,
    pub name: NameId,
    pub traits: Traits,
    pub inside: Inside,
    /// Where the element's start tag is, or [`Extent::NONE`] if it was implied.
    pub extent: Extent,
    /// The element's entry in the list of active formatting elements, or 0.
    pub formatting: u32,
}

impl<N> Element<N> {
    #[inline]
    pub fn new(node: N, tag: &RawToken, traits: Traits, inside: Inside) -> Element<N> {
        Element { node, name: tag.name, traits, inside, extent: tag.extent, formatting: 0 }
    }
}

#[derive(Clone, Copy)]
struct Entry<N> {
    element: Element<N>,
    below: Slot,
    above: Slot,
    /// The nearest open elements of the same name, below and above this one.
    same_below: Slot,
    same_above: Slot,
    /// The element's height in the stack: its own slot, or that of the block it was moved above.
    rank: Slot,
    /// The element itself or, if it is transparent, the nearest one below it that is not.
    opaque: Slot,
    bounds: [Slot; Bound::COUNT],
}

pub(super) struct OpenElements<N> {
    entries: Vec<Entry<N>>,
    top: Slot,
    depth: u32,
    /// The topmost open element of each name, indexed by [`key`].
    topmost: Vec<Slot>,
}

#[inline]
fn key(identity: NameId, is_foreign: bool) -> usize {
    2 * identity as usize + usize::from(is_foreign)
}

impl<N: Copy> OpenElements<N> {
    pub fn new(document: N, names: usize) -> OpenElements<N> {
        let traits = Traits::new(NameId::MAX, Rule::Ordinary, Facts::NONE, false);
        let element = Element::new(document, &RawToken::implied(0), traits, Inside::Html);
        let mut entries = Vec::with_capacity(12);
        entries.push(Entry {
            element,
            below: BOTTOM,
            above: BOTTOM,
            same_below: BOTTOM,
            same_above: BOTTOM,
            rank: BOTTOM,
            opaque: BOTTOM,
            bounds: [BOTTOM; Bound::COUNT],
        });
        OpenElements { entries, top: BOTTOM, depth: 0, topmost: vec![BOTTOM; 2 * names] }
    }

    #[inline]
    fn entry(&self, slot: Slot) -> &Entry<N> {
        &self.entries[slot as usize]
    }

    #[inline]
    fn entry_mut(&mut self, slot: Slot) -> &mut Entry<N> {
        &mut self.entries[slot as usize]
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The element that new nodes go into.
    #[inline]
    pub fn top(&self) -> Slot {
        self.top
    }

    /// What the standard calls the current node: the top, seen through transparent elements.
    #[inline]
    pub fn current(&self) -> Slot {
        self.opaque(self.top)
    }

    #[inline]
    pub fn opaque(&self, slot: Slot) -> Slot {
        self.entry(slot).opaque
    }

    pub fn below(&self, slot: Slot) -> Slot {
        self.entry(slot).below
    }

    pub fn above(&self, slot: Slot) -> Option<Slot> {
        (slot != self.top).then(|| self.entry(slot).above)
    }

    pub fn same_below(&self, slot: Slot) -> Slot {
        self.entry(slot).same_below
    }

    /// The topmost element that counts as this name.
    #[inline]
    pub fn named(&self, identity: NameId, is_foreign: bool) -> Slot {
        self.topmost.get(key(identity, is_foreign)).copied().unwrap_or(BOTTOM)
    }

    #[inline]
    pub fn nearest(&self, bound: Bound) -> Slot {
        self.entry(self.top).bounds[bound as usize]
    }

    /// Whether `slot` is an element that stands no lower than `other`.
    #[inline]
    pub fn reaches(&self, slot: Slot, other: Slot) -> bool {
        slot != BOTTOM && self.entry(slot).rank >= other
    }

    /// "Has an element in scope": returns `slot` if it is an element with no such bound above it.
    #[inline]
    pub fn within(&self, slot: Slot, bound: Bound) -> Option<Slot> {
        self.reaches(slot, self.nearest(bound)).then_some(slot)
    }

    #[inline(always)]
    pub fn push(&mut self, element: Element<N>) -> Slot {
        let (below, traits) = (self.top, element.traits);
        let under = &mut self.entries[below as usize];
        let slot = under.rank + 1;
        under.above = slot;
        let opaque = if traits.facts.has(Facts::TRANSPARENT) { under.opaque } else { slot };
        let bits = u32x8::from([1, 2, 4, 8, 16, 32, 64, 128]);
        let is_bound = (u32x8::splat(traits.bounds.into()) & bits).simd_eq(bits);
        let bounds = is_bound.select(u32x8::splat(slot), u32x8::from(under.bounds)).to_array();

        let key = key(traits.identity, traits.is_foreign());
        if key >= self.topmost.len() {
            self.make_room_for(key);
        }
        let same_below = std::mem::replace(&mut self.topmost[key], slot);
        self.entry_mut(same_below).same_above = slot;

        self.entries.truncate(slot as usize);
        self.entries.push(Entry {
            element,
            below,
            above: BOTTOM,
            same_below,
            same_above: BOTTOM,
            rank: slot,
            opaque,
            bounds,
        });
        (self.top, self.depth) = (slot, self.depth + 1);
        slot
    }

    #[cold]
    fn make_room_for(&mut self, key: usize) {
        self.topmost.resize(key + 64, BOTTOM);
    }

    /// Pops the top element. Its slot can still be read until the next push.
    #[inline(always)]
    pub fn pop(&mut self) -> Slot {
        let slot = self.top;
        let &Entry { element: Element { traits, .. }, below, same_below, .. } = self.entry(slot);
        if let Some(topmost) = self.topmost.get_mut(key(traits.identity, traits.is_foreign())) {
            *topmost = same_below;
            (self.top, self.depth) = (below, self.depth - 1);
        }
        slot
    }

    /// Removes an element from any position in the stack.
    pub fn remove(&mut self, slot: Slot) {
        if slot == self.top {
            self.pop();
            return;
        }
        let Entry { element: Element { traits, .. }, same_below, same_above, .. } =
            *self.entry(slot);
        let topmost = &mut self.topmost[key(traits.identity, traits.is_foreign())];
        if *topmost == slot {
            *topmost = same_below;
        } else {
            self.entry_mut(same_above).same_below = same_below;
            self.entry_mut(same_below).same_above = same_above;
        }
        self.unlink(slot);
        self.depth -= 1;
    }

    /// Unlinks an element that is not the top, and redirects the links that point to it.
    fn unlink(&mut self, slot: Slot) {
        let Entry { below, above, .. } = *self.entry(slot);
        self.entry_mut(below).above = above;
        self.entry_mut(above).below = below;

        // Elements far above can link only to a removed `form`, `head` or `a`, and the next of
        // those opens above them all. So this loop does not keep revisiting the same elements.
        let under = *self.entry(below);
        let mut next = Some(above);
        while let Some(place) = next {
            let entry = self.entry_mut(place);
            let links = entry
                .bounds
                .iter_mut()
                .zip(under.bounds)
                .chain([(&mut entry.opaque, under.opaque)]);
            let changed = links
                .filter(|(link, _)| **link == slot)
                .map(|(link, beneath)| *link = beneath)
                .count();
            next = self.above(place).filter(|_| changed > 0);
        }
    }

    /// Moves a formatting element to just above `block`. It must not pass one of the same name.
    pub fn move_above(&mut self, slot: Slot, block: Slot) {
        self.unlink(slot);
        let Entry { above, rank, bounds, .. } = *self.entry(block);
        let entry = self.entry_mut(slot);
        (entry.below, entry.above, entry.rank, entry.bounds) = (block, above, rank, bounds);
        self.entry_mut(block).above = slot;
        if block == self.top {
            self.top = slot;
        } else {
            self.entry_mut(above).below = slot;
        }
    }
}

impl<N> Index<Slot> for OpenElements<N> {
    type Output = Element<N>;

    #[inline]
    fn index(&self, slot: Slot) -> &Element<N> {
        &self.entries[slot as usize].element
    }
}

impl<N> IndexMut<Slot> for OpenElements<N> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Element<N> {
        &mut self.entries[slot as usize].element
    }
}
