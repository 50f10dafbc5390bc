//! The sink that builds a tree.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Document;
use super::arena::{Arena, Id, Label, NONE, ROOT};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::store::Store;
use crate::store::sink::findings::Findings;
use crate::store::sink::{Insertion, Repairs, Sink};
use crate::store::token::{Extent, RawAttribute, RawToken, Slice, TokenKind};

/// The spare capacity kept for one token's nodes, so that the array does not double by itself.
const HEADROOM: usize = 16;

pub(crate) struct TreeBuilder {
    arena: Arena,
    most_nodes: u64,
    /// The number of nodes at which to look at the limits and the array's capacity again.
    next_check: usize,
    /// Text that came in pieces. It is written to the store once, at the end, to stay linear.
    joined: BTreeMap<Id, String>,
    /// The attributes of elements that repeated tags added to. They too are stored at the end.
    merged: BTreeMap<Id, IndexMap<String, RawAttribute>>,
}

/// Estimates the number of tags from the `<` in an eighth of the source. Text that is dense with
/// `<` may hold no tag at all, so the estimate has a ceiling.
fn estimate_tags(source: &[u8]) -> usize {
    const SAMPLE: usize = 1024;
    const LEAST_BYTES_PER_TAG: usize = 32;
    let samples = source.chunks(SAMPLE).step_by(8);
    let count: usize = samples.map(|sample| memchr::memchr_iter(b'<', sample).count()).sum();
    (8 * count).min(source.len() / LEAST_BYTES_PER_TAG)
}

impl TreeBuilder {
    pub fn new(store: &mut Store) -> TreeBuilder {
        // An ordinary page has a few more nodes than tags, and fewer attributes.
        let tags = estimate_tags(store.source().text.as_bytes());
        store.reserve_attributes(tags * 2 / 3);
        TreeBuilder::reusing(Arena::new(tags + tags / 8 + 2 * HEADROOM, Extent::NONE), store)
    }

    /// Builds in the memory of an earlier tree.
    pub fn reusing(mut arena: Arena, store: &Store) -> TreeBuilder {
        arena.restart(Extent::new(0, store.source().text.len()));
        let mut builder = TreeBuilder {
            arena,
            most_nodes: 0,
            next_check: 0,
            joined: BTreeMap::new(),
            merged: BTreeMap::new(),
        };
        builder.plan_next_check(store);
        builder
    }

    fn plan_next_check(&mut self, store: &Store) {
        let most = store.limits().after(Limit::Nodes, store.bytes_seen());
        self.most_nodes = most.min(u64::from(u32::MAX / 2));
        self.next_check =
            self.arena.capacity().saturating_sub(HEADROOM).min(self.most_nodes as usize + 1);
    }

    fn check_limits(&mut self, store: &Store) -> Result<()> {
        self.plan_next_check(store);
        // The root is not one of the document's nodes.
        if self.arena.len() as u64 - 1 > self.most_nodes {
            return Err(Error::limit(Limit::Nodes, self.most_nodes));
        }
        store.check_limits()
    }

    pub fn finish(mut self, mut store: Store, findings: Findings) -> Result<Document> {
        for (id, text) in std::mem::take(&mut self.joined) {
            self.arena[id].data = store.write(&text).into();
        }
        for (id, attributes) in std::mem::take(&mut self.merged) {
            self.arena[id].data = store.push_attributes(attributes.into_values()).into();
        }
        self.check_limits(&store)?;
        store.sort_diagnostics();
        Ok(Document::new(store, self.arena, findings))
    }

    #[inline(always)]
    fn add(&mut self, place: Insertion<Id>, label: Label, token: &RawToken) -> Id {
        match place {
            Insertion::In(parent) => self.arena.push_child(parent, label, token.data, token.extent),
            Insertion::Before(sibling) => self.add_before(sibling, label, token.by_field()),
        }
    }

    #[cold]
    fn add_before(&mut self, sibling: Id, label: Label, token: RawToken) -> Id {
        let id = self.arena.create(label, token.data, token.extent);
        self.arena.insert_before(sibling, id);
        id
    }

    #[inline(never)]
    fn join(&mut self, store: &Store, id: Id, text: RawToken) {
        let node = &mut self.arena[id];
        node.extent.end = node.extent.end.max(text.extent.end);
        let (own, added) = (node.data.text(), text.data.text());
        if let Some(joined) = self.joined.get_mut(&id) {
            joined.push_str(store.text(added));
        } else if own.end == added.start && store.is_verbatim(own) == store.is_verbatim(added) {
            node.data = Slice { end: added.end, ..own }.into();
        } else {
            self.joined.insert(id, [store.text(own), store.text(added)].concat());
        }
    }

    /// Appends a copy of one node to `parent`. The copy is not in the source, so it has no extent.
    fn copy(&mut self, id: Id, parent: Id) -> Id {
        let copy =
            self.arena.push_child(parent, self.arena[id].label, self.arena[id].data, Extent::NONE);
        if let Some(text) = self.joined.get(&id) {
            self.joined.insert(copy, text.clone());
        }
        copy
    }
}

impl Sink for TreeBuilder {
    type Node = Id;

    const FORGETS: bool = false;

    fn root(&self) -> Id {
        ROOT
    }

    #[inline(always)]
    fn open(&mut self, _: &mut Store, place: Insertion<Id>, tag: &RawToken) -> Id {
        self.add(place, Label::element(tag.name), tag)
    }

    #[inline]
    fn close(&mut self, _: &mut Store, element: Id, end: Extent) {
        self.arena[element].extent.end = end.end;
    }

    #[inline(always)]
    fn text(&mut self, store: &mut Store, place: Insertion<Id>, text: &RawToken) {
        let before = match place {
            Insertion::In(parent) => self.arena.last_child(parent),
            Insertion::Before(sibling) => self.arena.previous_sibling(sibling),
        };
        if self.arena.get(before).is_some_and(|node| node.label == Label::TEXT) {
            self.join(store, before, text.by_field());
        } else {
            self.add(place, Label::TEXT, text);
        }
    }

    fn leaf(&mut self, _: &mut Store, place: Insertion<Id>, token: &RawToken) {
        let label = match token.kind {
            TokenKind::Doctype if token.forces_quirks() => Label::BROKEN_DOCTYPE,
            TokenKind::Doctype => Label::DOCTYPE,
            TokenKind::Instruction => Label::INSTRUCTION,
            TokenKind::Code => Label::CODE,
            _ => Label::COMMENT,
        };
        self.add(place, label, token);
    }

    #[inline]
    fn needs_attention(&self, _: &Store) -> bool {
        self.arena.len() > self.next_check
    }

    /// Grows the array to what the rest of the source will need at the density so far.
    #[cold]
    #[inline(never)]
    fn attend(&mut self, store: &Store, token: Extent) -> Result<bool> {
        self.check_limits(store).map_err(|error| store.locate(error, token))?;
        let (nodes, read) = (self.arena.len() as u64, u64::from(token.end).max(1));
        let expected = nodes * (store.source().text.len() as u64).saturating_sub(read) / read;
        self.arena.reserve(expected.clamp(nodes / 16, nodes / 2) as usize + 2 * HEADROOM)?;
        self.plan_next_check(store);
        Ok(false)
    }
}

impl Repairs for TreeBuilder {
    fn create(&mut self, tag: &RawToken) -> Id {
        self.arena.create(Label::element(tag.name), tag.data, tag.extent)
    }

    fn move_to(&mut self, _: &mut Store, node: Id, place: Insertion<Id>) {
        match place {
            Insertion::In(parent) => self.arena.append(parent, node),
            Insertion::Before(sibling) => self.arena.insert_before(sibling, node),
        }
    }

    fn move_children(&mut self, from: Id, to: Id) {
        while self.arena[from].first_child != NONE {
            self.arena.append(to, self.arena[from].first_child);
        }
    }

    fn copy_children(&mut self, _: &mut Store, from: Id, to: Id) {
        // The copies gather elsewhere first, since either node may be inside the other.
        let holder = self.copy(from, ROOT);
        self.arena.detach(holder);
        let mut open = vec![(from, holder)];
        let mut id = self.arena[from].first_child;
        while id != NONE && self.arena.len() as u64 - 1 <= self.most_nodes {
            while open.pop_if(|(original, _)| *original != self.arena[id].parent).is_some() {}
            let parent = open.last().map_or(holder, |&(_, copy)| copy);
            open.push((id, self.copy(id, parent)));
            id = self.arena.following(id, from);
        }
        self.arena.detach_children(to);
        self.move_children(holder, to);
    }

    fn remove(&mut self, _: &mut Store, node: Id) {
        self.arena.detach(node);
    }

    fn merge_attributes(&mut self, store: &mut Store, element: Id, tag: &RawToken) {
        let by_name = |attribute: &RawAttribute| {
            (store.names().table().key(store.text(attribute.name)).into_owned(), *attribute)
        };
        let own = store.attributes(self.arena[element].data.attributes());
        let all = self.merged.entry(element).or_insert_with(|| own.iter().map(by_name).collect());
        for (name, attribute) in store.attributes(tag.data.attributes()).iter().map(by_name) {
            all.entry(name).or_insert(attribute);
        }
    }
}
