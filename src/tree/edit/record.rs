//! What a document keeps so that it can be written as its source, with its edits.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::base::error::Result;
use crate::tree::Document;
use crate::tree::arena::{Arena, Id};

/// Parses bytes as the document's own were parsed.
type Reread = dyn Fn(&[u8]) -> Result<Document> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Record {
    pub parse: Arc<Parse>,
    /// The nodes that an edit has put in a place.
    pub arrivals: HashMap<Id, Anchor>,
}

/// What no edit changes.
pub(crate) struct Parse {
    /// The tree before any edit.
    pub arena: Arena,
    pub input: Input,
    /// The first in the file, which new text takes.
    pub line_end: &'static str,
    /// It holds a parser, which no parse changes.
    pub reread: AssertUnwindSafe<Box<Reread>>,
}

/// What the parser was given.
pub(crate) enum Input {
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

impl Document {
    pub(crate) fn start_record(&mut self, input: Input, reread: Box<Reread>) {
        let bytes = self.store.source().text.as_bytes();
        let line_end = match memchr::memchr2(b'\r', b'\n', bytes).map(|at| &bytes[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let parse =
            Parse { arena: self.arena.clone(), input, line_end, reread: AssertUnwindSafe(reread) };
        self.record = Some(Record { parse: Arc::new(parse), arrivals: HashMap::new() });
    }
}

impl Record {
    pub(super) fn arrived(&mut self, nodes: impl Iterator<Item = Id>, anchor: Anchor) {
        let anchor = match anchor {
            Anchor::InPlaceOf(old) => self.arrivals.get(&old).copied().unwrap_or(anchor),
            _ => anchor,
        };
        self.arrivals.extend(nodes.map(|id| (id, anchor)));
    }

    /// Takes back a node's arrival: new nodes were put around it, and its source is in its place.
    #[cfg(feature = "edit")]
    pub(super) fn stays(&mut self, id: Id) {
        self.arrivals.remove(&id);
    }
}
