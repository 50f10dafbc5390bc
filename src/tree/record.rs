//! What a document keeps so that it can be written as its source, with its edits.

use std::collections::{HashMap, HashSet};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::declarations::Resolver;
use crate::dtd::Dtd;
use crate::tree::arena::{Arena, Id};

#[derive(Clone)]
pub(crate) struct Record {
    pub parse: Arc<Parse>,
    /// The nodes that an edit has put in a place.
    pub arrivals: HashMap<Id, Anchor>,
    /// The nodes whose content an edit has replaced as a whole.
    pub emptied: HashSet<Id>,
}

/// What no edit changes.
pub(crate) struct Parse {
    /// The tree before any edit.
    pub arena: Arena,
    pub input: KeptInput,
    pub settings: Settings,
}

/// The parser's options that shape the tree, where the document does not have them itself.
pub(crate) struct Settings {
    /// The table without the document's own declarations.
    pub dtd: Dtd,
    pub fragment: bool,
    pub context: Option<String>,
    pub recover: bool,
    /// It is only ever asked for files, so no panic can leave it half changed.
    pub resolver: AssertUnwindSafe<Option<Arc<dyn Resolver>>>,
    pub location: Option<Arc<str>>,
}

/// What the parser was given.
pub(crate) enum KeptInput {
    /// The document's text in UTF-8, after a byte order mark or not.
    Text {
        has_mark: bool,
    },
    Bytes(Vec<u8>),
}

/// What a new node is written beside. Between two nodes there can be bytes that are in neither.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Previous,
    Next,
    InPlaceOf(Id),
}

impl Record {
    pub fn arrived(&mut self, nodes: impl Iterator<Item = Id>, anchor: Anchor) {
        let anchor = match anchor {
            Anchor::InPlaceOf(old) => self.arrivals.get(&old).copied().unwrap_or(anchor),
            _ => anchor,
        };
        self.arrivals.extend(nodes.map(|id| (id, anchor)));
    }
}
