//! The nodes that the latest edits have touched.
//!
//! A search that remembers much about a document reads this to learn what it must forget. Nothing
//! is recorded until one has asked for it.

use std::collections::VecDeque;

use super::arena::Id;
use super::{Document, Node};

/// After more changes than this, it is no dearer to search anew than to go through them.
const MOST_CHANGES: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Change {
    /// The document's count of edits, with this one.
    edits: u64,
    pub node: Id,
    /// Whether the node or an ancestor was moved or renamed. Otherwise its attributes changed.
    pub is_move: bool,
}

#[derive(Clone)]
pub(crate) struct Journal {
    /// It holds every change that came after so many edits.
    start: u64,
    changes: VecDeque<Change>,
}

impl Document {
    /// Has changes recorded from now on, and gives the count of edits so far.
    pub(crate) fn watch(&self) -> u64 {
        let start = self.revision.edits;
        self.journal.get_or_init(|| Box::new(Journal { start, changes: VecDeque::new() }));
        start
    }

    /// The changes since [`Document::watch`] gave this count, unless some have been forgotten.
    pub(crate) fn changes_since(&self, edits: u64) -> Option<impl Iterator<Item = &Change>> {
        let changes = &self.journal.get().filter(|journal| journal.start <= edits)?.changes;
        Some(changes.range(changes.partition_point(|change| change.edits <= edits)..))
    }

    /// Records that the latest edit changes an element's attributes, or moves all under a node.
    pub(crate) fn record_change(&mut self, top: Id, is_move: bool) {
        let Some(mut journal) = self.journal.take() else { return };
        let (top, edits) = (Node { document: self, id: top }, self.revision.edits);
        for node in std::iter::once(top).chain(top.descendants().take_while(|_| is_move)) {
            journal.changes.push_back(Change { edits, node: node.id, is_move });
            if journal.changes.len() > MOST_CHANGES {
                journal.start = journal.changes.pop_front().map_or(edits, |oldest| oldest.edits);
                if journal.start == edits {
                    // The edit is too large to record, and the next ones are too until someone asks.
                    return;
                }
            }
        }
        self.journal = journal.into();
    }
}
