//! A document that many nodes and threads share.
//!
//! One lock guards it. Whoever holds that lock runs no Python code and never waits for the GIL, so
//! it is safe to wait for the lock with the GIL held. Under it, make no Python object but a string:
//! a container can start the garbage collector, and with it any `__del__`.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, RwLockReadGuard, Weak};

use indexmap::IndexSet;
use pleach::__private::binding::{Kept, Markup};
use pleach::{Document, Error, Node, NodeId};
use pyo3::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::cursor::Cursor;
use crate::error::Report;
use crate::fork;
use crate::held::Held;
use crate::origin::Origin;

/// Work on fewer bytes keeps the GIL. It takes microseconds, and to get the GIL back from a busy
/// thread takes milliseconds.
pub const SMALL: usize = 2048;

#[pyclass(frozen, module = "pleach._native")]
pub struct Tree {
    pub origin: Origin,
    pub root: NodeId,
    state: RwLock<State>,
    /// The loops that have begun since the last edit that could move a node.
    cursors: Mutex<Vec<Weak<Mutex<Cursor>>>>,
}

pub struct State {
    pub document: Held,
    kept: Kept,
    /// Whether the document keeps what it needs to be written as its source.
    has_record: bool,
    edits: usize,
    /// The root and all under it, in document order. A pickle names a node by its place here.
    order: OnceLock<IndexSet<NodeId, FxBuildHasher>>,
}

/// A panic in one call leaves no cursor half changed, so the lock is as good as before.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tree {
    pub fn new(origin: Origin, document: Held, kept: Kept) -> Tree {
        let root = document.root().id();
        let state = State { document, kept, has_record: false, edits: 0, order: OnceLock::new() };
        Tree { origin, root, state: RwLock::new(state), cursors: Mutex::default() }
    }

    pub fn parse(origin: Origin, markup: Markup<'_>) -> Result<Tree, Error> {
        let (document, kept) = markup.parse(&origin.parser())?;
        Ok(Tree::new(origin, Held::new(document, Weak::new()), kept))
    }

    pub fn state(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does a job on a node, without the GIL if there is much in `scope`.
    pub fn work<T: Send>(
        &self,
        py: Python<'_>,
        [node, scope]: [NodeId; 2],
        job: impl FnOnce(Node<'_>) -> T + Send,
    ) -> T {
        let state = self.state();
        if state.size(scope) < SMALL {
            return job(state.node(node));
        }
        drop(state);
        fork::detach(py, || job(self.state().node(node)))
    }

    /// Makes an edit.
    pub fn change<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut Document) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.change_attributes(py, |document| {
            let cursors = std::mem::take(&mut *lock(&self.cursors));
            cursors.iter().filter_map(Weak::upgrade).for_each(|it| lock(&it).find_all(document));
            edit(document)
        })
    }

    /// As [`Tree::change`], for an edit that changes no node's place or name. The loops that are
    /// under way can then stay lazy.
    pub fn change_attributes<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut Document) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.write(py, |state| {
            (state.edits, state.order) = (state.edits + 1, OnceLock::new());
            edit(&mut state.document)
        })
    }

    /// Has the document keep what it needs to be written as its source.
    pub fn keep_source(&self, py: Python<'_>) -> Result<(), Error> {
        self.write(py, |_| Ok(()))
    }

    /// Lets other threads run if it must wait for the tree.
    fn write<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut State) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let run = |state: &mut State| {
            if !state.has_record {
                state.kept.keep_source(&self.origin.parser(), &mut state.document)?;
            }
            state.has_record = true;
            job(state)
        };
        if let Ok(mut state) = self.state.try_write() {
            return run(&mut state);
        }
        fork::detach(py, || run(&mut self.state.write().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Begins a loop over its nodes.
    pub fn begin(&self, cursor: Cursor) -> Arc<Mutex<Cursor>> {
        let (cursor, mut all) = (Arc::new(Mutex::new(cursor)), lock(&self.cursors));
        if all.len() == all.capacity() {
            all.retain(|other| other.strong_count() > 0);
            let live = all.len();
            all.reserve(live);
        }
        all.push(Arc::downgrade(&cursor));
        cursor
    }

    pub fn check(&self) -> Result<Vec<Report>, Error> {
        let (state, parser) = (self.state(), self.origin.parser());
        let document = state.kept.with_diagnostics(parser, &state.document, state.is_edited())?;
        Ok(Report::all(&document.check()?, &document))
    }

    /// The input with the harmless repairs made. As `check` does, this parses it again.
    pub fn fixed_bytes(&self) -> Result<Vec<u8>, Error> {
        let (state, parser) = (self.state(), self.origin.parser().keep_source(true));
        let document = state.kept.with_diagnostics(parser, &state.document, state.is_edited())?;
        pleach::fix::apply(&document, &pleach::fix::find(&document, &document.check()?)?)
    }
}

impl State {
    /// `id` is that of a `pleach.Node` on this tree.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.document.get(id).expect("a node stays in its document through every edit")
    }

    pub fn has_input(&self) -> bool {
        !matches!(self.kept, Kept::Nothing)
    }

    /// What the document was parsed from.
    pub fn input(&self) -> Option<Markup<'_>> {
        self.kept.markup(&self.document)
    }

    pub fn is_edited(&self) -> bool {
        self.edits > 0
    }

    pub fn order(&self) -> &IndexSet<NodeId, FxBuildHasher> {
        let root = self.document.root();
        self.order
            .get_or_init(|| [root].into_iter().chain(root.descendants()).map(Node::id).collect())
    }

    /// About how many bytes a node holds.
    fn size(&self, id: NodeId) -> usize {
        let written = self.node(id).span().map(|span| (span.end() - span.start()) as usize);
        written.unwrap_or_else(|| self.document.original_text().len() + 64 * self.edits)
    }
}
