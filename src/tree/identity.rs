//! Tells a document's nodes from those of every other.

use std::sync::atomic::{AtomicU32, Ordering};

use super::arena::Id;

/// Marks the nodes that one document made. It repeats only after four billion documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stamp(u32);

impl Stamp {
    fn fresh() -> Stamp {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Stamp(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Names a node without borrowing its document. It stays valid through edits, and in a clone of
/// the document that is made while the node exists. Any other document refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) Id, pub(super) Stamp);

/// Which document made each node. A clone shares the nodes so far, but none that is made later.
pub(crate) struct Lineage {
    parsed: Stamp,
    /// For each clone in this document's ancestry that made nodes, its first id and its stamp.
    later: Vec<(Id, Stamp)>,
    own: Stamp,
}

impl Lineage {
    pub fn new() -> Lineage {
        let own = Stamp::fresh();
        Lineage { parsed: own, later: Vec::new(), own }
    }

    #[inline]
    pub fn id_of(&self, id: Id) -> NodeId {
        let makers = &self.later[..self.later.partition_point(|&(first, _)| first <= id)];
        NodeId(id, makers.last().map_or(self.parsed, |&(_, stamp)| stamp))
    }

    /// Records that an edit of this document has made the node `id`.
    pub fn made(&mut self, id: Id) {
        if self.id_of(id).1 != self.own {
            self.later.push((id, self.own));
        }
    }
}

impl Clone for Lineage {
    fn clone(&self) -> Lineage {
        Lineage { parsed: self.parsed, later: self.later.clone(), own: Stamp::fresh() }
    }
}
