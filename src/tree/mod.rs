//! A document as a tree.

pub(crate) mod arena;
pub(crate) mod builder;
mod identity;
mod journal;
pub(crate) mod markup;
mod node;
pub(crate) mod order;
pub(crate) mod prefixes;
pub(crate) mod record;
pub(crate) mod shown;
pub(crate) mod views;
mod walk;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use self::arena::NodeType;
use self::arena::{Arena, Id, ROOT};
use self::identity::Lineage;
pub use self::identity::NodeId;
use self::journal::Journal;
pub use self::node::Node;
use self::order::Order;
use self::record::Record;
use self::views::Owners;
pub use self::walk::{Edge, Walk};
use crate::base::diagnostic::{Diagnostic, Position, Span};
use crate::base::memo::Memo;
use crate::dtd::Dtd;
pub use crate::dtd::quirks::QuirksMode;
use crate::dtd::rule::{Facts, Rule};
use crate::input::Encoding;
use crate::store::Store;
use crate::store::sink::findings::Findings;

/// A parsed document or fragment. It owns its text, and hands out [`Node`]s that borrow it.
///
/// ```
/// let doc = pleach::parse("<dl><dt>Tea<dd>Hot")?;
/// let names: Vec<&str> = doc.root().descendants().filter_map(|node| node.name()).collect();
/// assert_eq!(names, ["html", "head", "body", "dl", "dt", "dd"]);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone)]
pub struct Document {
    pub(crate) store: Store,
    pub(crate) arena: Arena,
    pub(crate) findings: Findings,
    /// How many nodes the parser made. Edits add more.
    pub(crate) parsed: usize,
    /// How many attributes may belong to several elements, and so are copied before an edit.
    pub(crate) shared_attributes: usize,
    /// The address at which the parser's text ends.
    pub(crate) parsed_text: usize,
    pub(crate) encoding: Option<Encoding>,
    /// Whether it was parsed as a browser with scripts would.
    pub(crate) scripting: bool,
    /// Whether it was parsed with XML's namespaces.
    pub(crate) has_namespaces: bool,
    /// Only if the parser was asked to keep the source.
    pub(crate) record: Option<Record>,
    /// Worked out when a form is first asked for its fields, and again after an edit.
    pub(crate) owners: OnceLock<Owners>,
    pub(crate) revision: Revision,
    pub(crate) journal: OnceLock<Box<Journal>>,
    pub(crate) lineage: Lineage,
    pub(crate) order: Order,
    /// The `xmlns` and `xml:base` attributes that stood above an element that was taken from a
    /// stream, the outermost first. Any other document has `None`.
    pub(crate) outer: Option<Arc<[prefixes::Declaration]>>,
    pub(crate) memo: Memo,
    lasting_memo: Memo,
}

/// Counts that change with a document, for whatever remembers answers about it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Revision {
    /// Grows with each edit that moves, adds, removes or renames a node.
    pub moves: u64,
    /// Grows with every edit.
    pub edits: u64,
}

impl Document {
    pub(crate) fn new(store: Store, arena: Arena, findings: Findings) -> Document {
        Document {
            parsed: arena.len(),
            shared_attributes: store.attribute_count(),
            parsed_text: store.next_address(),
            store,
            arena,
            findings,
            encoding: None,
            scripting: false,
            has_namespaces: true,
            record: None,
            owners: OnceLock::new(),
            revision: Revision::default(),
            journal: OnceLock::new(),
            lineage: Lineage::new(),
            order: Order::default(),
            outer: None,
            memo: Memo::new(),
            lasting_memo: Memo::new(),
        }
    }

    /// What a job has worked out from the tree. It starts as `T::default()`, and again after each
    /// edit.
    pub(crate) fn memo<T: Default + Send + Sync + 'static>(&self) -> &T {
        self.memo.get()
    }

    /// As [`Document::memo`], but edits leave it alone. The job compares [`Revision`]s to learn
    /// what still holds.
    pub(crate) fn lasting_memo<T: Default + Send + Sync + 'static>(&self) -> &T {
        self.lasting_memo.get()
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> Option<Node<'_>> {
        self.arena.get(id).map(|_| Node { document: self, id })
    }

    /// The node that holds all others.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        Node { document: self, id: ROOT }
    }

    /// The first element at the top, or the `html` that follows a template's tags such as `<c:set>`.
    pub fn root_element(&self) -> Option<Node<'_>> {
        let mut elements = self.root().children().filter(|node| node.is_element()).peekable();
        let first = *elements.peek()?;
        let is_content =
            |node: &Node<'_>| node.traits().is_some_and(|it| !it.facts.has(Facts::IMPLIES_NOTHING));
        elements.find(is_content).filter(|node| node.rule() == Some(Rule::Root)).or(Some(first))
    }

    /// The node with this id; `None` if the id is from another document.
    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        self.node(id.0).filter(|node| node.id() == id)
    }

    #[inline]
    pub(crate) fn id_of(&self, id: Id) -> NodeId {
        self.lineage.id_of(id)
    }

    /// The table that it was parsed by, with what its own DTD declares.
    pub fn dtd(&self) -> &Dtd {
        self.store.names().dtd()
    }

    /// The encoding that its bytes were read in; `None` if it was parsed from text.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// The mode that a browser would lay it out in.
    pub fn quirks_mode(&self) -> QuirksMode {
        self.findings.quirks_mode
    }

    /// Whether tags such as `<tr>` were dropped from input that has no table, which suggests that
    /// it is a [fragment](crate::Parser::fragment).
    pub fn dropped_table_parts(&self) -> bool {
        self.findings.dropped_table_parts
    }

    /// The repairs that the parser made, in source order, if
    /// [`Parser::diagnostics`](crate::Parser::diagnostics) asked for them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.store.diagnostics()
    }

    /// The line and column at which a span starts.
    pub fn position(&self, span: Span) -> Option<Position> {
        self.store.position(span)
    }

    /// The line and column just past a span.
    pub(crate) fn end_position(&self, span: Span) -> Option<Position> {
        self.position(Span::new(span.source() as u32, span.end(), span.end()))
    }

    /// The text that it was parsed from, decoded and without a byte order mark. No edit changes it.
    pub fn original_text(&self) -> &str {
        &self.store.source().text
    }

    /// The text that a span covers, as it was written.
    pub fn source(&self, span: Span) -> Option<&str> {
        self.store.source_of(span)?.get(span.start(), span.end())
    }

    /// The whole text that a span points into: the document's, or an external entity's.
    pub fn source_text(&self, span: Span) -> Option<&str> {
        Some(&self.store.source_of(span)?.text)
    }

    /// The file of the external entity that a span points into; `None` for the document itself.
    pub fn source_name(&self, span: Span) -> Option<&str> {
        self.store.source_of(span)?.name.as_deref()
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("syntax", &self.dtd().syntax())
            .field("nodes", &self.arena.len())
            .finish_non_exhaustive()
    }
}
