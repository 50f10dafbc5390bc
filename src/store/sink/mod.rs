//! The few operations by which a parser reports structure. A tree is one sink, a stream the other.

pub(crate) mod findings;

use self::findings::Findings;
use crate::base::error::Result;
use crate::dtd::quirks::QuirksMode;
use crate::store::Store;
use crate::store::token::{Extent, RawToken};

/// Where a node is inserted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Insertion<N> {
    /// After the children of this node.
    In(N),
    /// Before this table, which cannot hold the node. HTML calls that foster parenting.
    Before(N),
}

pub(crate) trait Sink: Send + 'static {
    type Node: Copy + PartialEq + Send;

    /// Whether the store is emptied between two calls of [`Rules::advance`].
    const FORGETS: bool;

    /// The document, which holds all else.
    fn root(&self) -> Self::Node;

    /// Starts an element.
    fn open(
        &mut self,
        store: &mut Store,
        place: Insertion<Self::Node>,
        tag: &RawToken,
    ) -> Self::Node;

    /// Ends an element. `end` is its end tag or, if it has none, the empty extent where it ends.
    fn close(&mut self, store: &mut Store, element: Self::Node, end: Extent);

    /// Adds text or a CDATA section, which must not be empty.
    fn text(&mut self, store: &mut Store, place: Insertion<Self::Node>, text: &RawToken);

    /// Adds a comment, a DOCTYPE or a processing instruction.
    fn leaf(&mut self, store: &mut Store, place: Insertion<Self::Node>, token: &RawToken);

    /// Whether the parser must call [`Sink::attend`]. It asks after each token.
    fn needs_attention(&self, store: &Store) -> bool;

    /// Checks the limits. `true` asks the parser to stop for now, with [`Progress::Paused`].
    fn attend(&mut self, store: &Store, token: Extent) -> Result<bool>;
}

/// The ways in which the HTML standard changes what it has already built.
pub(crate) trait Repairs: Sink {
    /// Creates an element that has no parent yet.
    fn create(&mut self, tag: &RawToken) -> Self::Node;

    fn move_to(&mut self, store: &mut Store, node: Self::Node, place: Insertion<Self::Node>);

    fn move_children(&mut self, from: Self::Node, to: Self::Node);

    /// Replaces the children of `to` by copies of those of `from`.
    fn copy_children(&mut self, store: &mut Store, from: Self::Node, to: Self::Node);

    fn remove(&mut self, store: &mut Store, node: Self::Node);

    /// Gives an element those of the tag's attributes that it lacks.
    fn merge_attributes(&mut self, store: &mut Store, element: Self::Node, tag: &RawToken);
}

/// Why a parser stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The parser needs more input than a stream's window holds.
    Starved,
    /// The sink asked the parser to pause.
    Paused,
    /// The document has ended, and every element is closed.
    Done,
}

/// A parser at work on one document, by the rules of one syntax.
pub(crate) trait Rules<K: Sink>: Send {
    /// Parses on from where it stopped.
    fn advance(&mut self) -> Result<Progress>;

    /// Returns how many bytes of a stream's window can be dropped, and counts offsets from there.
    fn release_window(&mut self) -> usize;

    fn parts(&self) -> (&Store, &K);

    fn parts_mut(&mut self) -> (&mut Store, &mut K);

    /// The quirks mode that the document's DOCTYPE, or its lack of one, has set.
    fn quirks_mode(&self) -> QuirksMode {
        QuirksMode::NoQuirks
    }

    /// See [`Findings::open_at_end`].
    fn open_at_end(&self) -> usize {
        0
    }

    fn into_parts(self: Box<Self>) -> (Store, K, Findings);
}
