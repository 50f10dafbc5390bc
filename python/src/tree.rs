//! A document that many nodes and threads share.
//!
//! One lock guards it. Whoever holds that lock runs no Python code and never waits for the GIL, so
//! it is safe to wait for the lock with the GIL held. Under it, make no Python object but a string:
//! a container can start the garbage collector, and with it any `__del__`.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, Weak};

use pleach::{Document, Error, ErrorKind, Node, NodeId};
use pyo3::prelude::*;

use crate::error::Report;
use crate::held::Held;
use crate::history::{Edit, History, Log};
use crate::origin::{Kept, Markup, Origin};

/// Work on fewer bytes keeps the GIL. It takes microseconds, and to get the GIL back from a busy
/// thread takes milliseconds.
pub const SMALL: usize = 2048;

#[pyclass(frozen, module = "pleach._native")]
pub struct Tree {
    pub origin: Origin,
    pub root: NodeId,
    state: RwLock<State>,
}

pub struct State {
    pub document: Held,
    kept: Kept,
    /// From the first edit, or the first call that needs what edits do.
    history: Option<History>,
    /// A match of a stream, as it was before its history began.
    unedited: Option<Box<Document>>,
}

impl Tree {
    pub fn new(origin: Origin, document: Held, kept: Kept) -> Tree {
        let root = document.root().id();
        let state = State { document, kept, history: None, unedited: None };
        Tree { origin, root, state: RwLock::new(state) }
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
        py.detach(|| job(self.state().node(node)))
    }

    /// Does a job that needs the history, and lets other threads run if it must wait for the tree.
    pub fn change<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut History, &mut Document) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let run = |state: &mut State| {
            let (history, document) = state.begin_history(&self.origin)?;
            job(history, document)
        };
        if let Ok(mut state) = self.state.try_write() {
            return run(&mut state);
        }
        py.detach(|| run(&mut self.state.write().unwrap_or_else(PoisonError::into_inner)))
    }

    pub fn edit(&self, py: Python<'_>, node: NodeId, edit: Edit) -> Result<Vec<NodeId>, Error> {
        self.change(py, |history, document| history.apply(document, node, edit))
    }

    /// What it takes, beside its origin, to make the tree again.
    pub fn snapshot(&self) -> Result<(Markup<'static>, Log), Error> {
        let state = self.state();
        let markup = match state.kept.markup(&state.document) {
            Some(markup) => markup,
            None => self.origin.excerpt(state.unedited.as_deref().unwrap_or(&state.document))?,
        };
        Ok((markup, state.log().to_vec()))
    }

    /// An ordinary parse spends nothing on diagnostics, so this makes the tree again with them.
    pub fn check(&self) -> Result<Vec<Report>, Error> {
        if self.state().is_streamed() {
            return Err(Error::new(ErrorKind::Usage, "only a whole document can be checked"));
        }
        let (markup, log) = self.snapshot()?;
        let (mut document, _) = markup.parse(&self.origin.parser().diagnostics(true))?;
        History::new(&document).replay(&mut document, log)?;
        Ok(Report::all(&document.check()?, &document))
    }
}

impl State {
    /// `id` is that of a `pleach.Node` on this tree.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.document.get(id).expect("a node stays in its document through every edit")
    }

    pub fn is_streamed(&self) -> bool {
        matches!(self.kept, Kept::Streamed)
    }

    pub fn log(&self) -> &[(usize, Edit)] {
        self.history.as_ref().map_or(&[], |history| &history.log)
    }

    /// About how many bytes a node holds.
    fn size(&self, id: NodeId) -> usize {
        let written = self.node(id).span().map(|span| (span.end() - span.start()) as usize);
        written.unwrap_or_else(|| self.document.original_text().len() + 64 * self.log().len())
    }

    fn begin_history(&mut self, origin: &Origin) -> Result<(&mut History, &mut Document), Error> {
        let State { document, kept, history, unedited } = self;
        if history.is_none() {
            match kept.markup(document) {
                Some(input) => origin.parser().keep_source_of(document, input.as_bytes())?,
                None => *unedited = Some(Box::new(Document::clone(document))),
            }
        }
        Ok((history.get_or_insert_with(|| History::new(document)), document))
    }
}
