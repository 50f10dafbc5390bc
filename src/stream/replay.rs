//! Builds a document from a recording, in the memory of the last one if that was only lent.

use super::recording::{Piece, Recording, Take, has_attributes};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::store::Store;
use crate::store::names::{NameId, Names};
use crate::store::sink::findings::Findings;
use crate::store::sink::{Insertion, Sink};
use crate::store::sources::Source;
use crate::store::token::{Extent, RawAttribute, RawToken, Slice, TokenKind};

use crate::tree::arena::{Arena, Id};
use crate::tree::builder::TreeBuilder;
use crate::tree::{Document, NodeId};

/// Bytes that are copied again and count as one more node.
const BYTES_PER_NODE: usize = 64;

#[derive(Default)]
pub(super) struct Replay {
    /// The last document, unless it was given away.
    last: Option<Document>,
    /// Those of the document in the making, and of the last one that was given away before it.
    names: NameMap,
    spare_names: NameMap,
    /// Counts the documents that began with no names.
    series: u64,
    outer: Vec<Id>,
    /// The nodes that were built more than once, for elements taken inside others.
    repeated: u64,
}

/// What the stream's names are in one document's memory.
#[derive(Default)]
struct NameMap {
    /// By a name of the stream's: the last series that used it, and its id there.
    ids: Vec<(u64, NameId)>,
    series: u64,
    /// The root of the document that was given away with these names.
    owner: Option<NodeId>,
}

impl Replay {
    /// Gives the last document away.
    pub fn give(&mut self) -> Option<Document> {
        let document = self.last.take()?;
        self.names.owner = Some(document.root().id());
        std::mem::swap(&mut self.names, &mut self.spare_names);
        Some(document)
    }

    /// Builds the next document in this one's memory, if it is one of the last two that were given.
    #[cfg(feature = "select")]
    pub fn take_back(&mut self, document: Document) {
        // A small document should not carry all the names of a long stream.
        const MOST_NAMES: usize = 256;

        let root = Some(document.root().id());
        let is_as_built = document.revision.edits == 0 && document.arena.len() == document.parsed;
        if self.last.is_some() || !is_as_built || document.store.names().added() > MOST_NAMES {
            return;
        }
        if self.spare_names.owner == root {
            std::mem::swap(&mut self.names, &mut self.spare_names);
        }
        if self.names.owner == root {
            self.last = Some(document);
        }
    }

    /// Counts work that the input's size does not bound toward [`Limit::Nodes`].
    pub fn repeat(&mut self, stream: &Store, nodes: usize) -> Result<()> {
        self.repeated += nodes as u64;
        let most = stream.limits().after(Limit::Nodes, stream.bytes_seen());
        if self.repeated > most { Err(Error::limit(Limit::Nodes, most)) } else { Ok(()) }
    }

    pub fn build(
        &mut self,
        recording: &Recording,
        take: &Take,
        stream: &Store,
        findings: Findings,
    ) -> Result<&mut Document> {
        let Take { start, end, .. } = take;
        let (source, copies) = (
            recording.source_of(take, stream.source()),
            &recording.copies[start.copies..end.copies],
        );
        let tokens = &recording.tokens[start.tokens..end.tokens];
        if take.depth > 0 {
            let bytes = source[0].len() + source[1].len() + copies.len();
            let nodes = tokens.iter().filter(|token| token.kind != TokenKind::EndTag).count();
            self.repeat(stream, nodes + bytes / BYTES_PER_NODE)?;
        }
        let (mut store, arena) = self.memory(stream, tokens.len());
        store.hold_excerpt(source, recording.origin + u64::from(start.source), take.lines_before);
        store.adopt_diagnostics(&recording.diagnostics[start.diagnostics..end.diagnostics]);
        let first_copy = store.write(copies).start.wrapping_sub(start.copies as u32);
        let moved = |Piece { slice, is_copy }| {
            let shift = if is_copy { first_copy } else { start.source.wrapping_neg() };
            Slice { start: slice.start.wrapping_add(shift), end: slice.end.wrapping_add(shift) }
        };

        for &slice in within(&recording.code, take, |&slice| slice) {
            store.mark_code(moved(Piece { slice, is_copy: true }), 0..slice.len());
        }
        for &(slice, writing) in within(&recording.writings, take, |each| each.0) {
            store.note_writing(moved(Piece { slice, is_copy: true }), writing);
        }

        let mut builder = TreeBuilder::reusing(arena, &store);
        let (mut parent, mut last) = (builder.root(), Extent::new(0, 0));
        self.outer.clear();
        for recorded in tokens {
            let mut token = RawToken::new(recorded.kind, moved(recorded.data), Extent::NONE);
            if !recorded.extent.is_none() && recorded.extent.start >= start.source {
                let Extent { start: from, end: to } = recorded.extent;
                last = Extent { start: from - start.source, end: to - start.source };
                token.extent = last;
            }
            if has_attributes(token.kind) {
                let first = store.attribute_count();
                for &(name, value, namespace) in &recording.attributes[recorded.data.slice.range()]
                {
                    let namespace = store.copy_namespace(namespace, stream.names());
                    let (name, value) = (moved(name), moved(value));
                    store.push_attribute(RawAttribute { name, value, namespace });
                }
                token.data = store.attributes_since(first).into();
            }
            match token.kind {
                TokenKind::StartTag => {
                    token.name = self.name(recorded.name, stream.names(), &mut store);
                    self.outer.push(parent);
                    parent = builder.open(&mut store, Insertion::In(parent), &token);
                }
                TokenKind::EndTag => {
                    builder.close(&mut store, parent, last);
                    parent = self.outer.pop().unwrap_or(parent);
                }
                TokenKind::Text | TokenKind::Cdata if token.data.is_empty() => {}
                TokenKind::Text | TokenKind::Cdata => {
                    builder.text(&mut store, Insertion::In(parent), &token);
                }
                _ => builder.leaf(&mut store, Insertion::In(parent), &token),
            }
        }
        Ok(self.last.insert(builder.finish(store, findings)?))
    }

    fn memory(&mut self, stream: &Store, tokens: usize) -> (Store, Arena) {
        if let Some(Document { store, arena, .. }) = self.last.take() {
            return (store, arena);
        }
        self.series += 1;
        (self.names.series, self.names.owner) = (self.series, None);
        let (dtd, limits) = (stream.names().dtd().clone(), stream.limits().clone());
        let mut store = Store::new(Source::default(), dtd, limits, false);
        // That it has any shows that the XML was read with namespaces.
        store.copy_namespace(1, stream.names());
        (store, Arena::new(tokens + 1, Extent::NONE))
    }

    /// A small document gets only the names that it uses, however many the stream has met.
    #[inline]
    fn name(&mut self, name: NameId, from: &Names, to: &mut Store) -> NameId {
        match self.names.ids.get(name as usize) {
            Some(&(series, known)) if series == self.names.series => known,
            _ => self.new_name(name, from, to),
        }
    }

    #[inline(never)]
    fn new_name(&mut self, name: NameId, from: &Names, to: &mut Store) -> NameId {
        let copy = to.copy_name(name, from);
        self.names.ids.resize(from.len(), (0, 0));
        self.names.ids[name as usize] = (self.names.series, copy);
        copy
    }
}

/// Those of the marks that are on the element's copies.
fn within<'a, T>(marks: &'a [T], take: &Take, copy: impl Fn(&T) -> Slice) -> &'a [T] {
    let before = |limit: usize| marks.partition_point(|each| (copy(each).start as usize) < limit);
    &marks[before(take.start.copies)..before(take.end.copies)]
}
