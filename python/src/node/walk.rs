//! The nodes around a node.

use std::sync::{Arc, Mutex};

use pleach::NodeId;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Node;
use crate::cursor::{Cursor, Direction, Wanted};
use crate::tree::{Tree, lock};

type Relative<'py> = PyResult<Option<Bound<'py, Node>>>;

#[pymethods]
impl Node {
    /// The document that it belongs to.
    #[getter]
    fn document<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Node>> {
        self.relative(py, self.tree.get().root)
    }

    /// The node that holds it. The document and a removed node have None.
    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> Relative<'py> {
        self.step(py, |node| node.parent())
    }

    /// The node after it in its parent, which may be text.
    #[getter]
    fn next_sibling<'py>(&self, py: Python<'py>) -> Relative<'py> {
        self.step(py, |node| node.next_sibling())
    }

    /// The node before it in its parent, which may be text.
    #[getter]
    fn previous_sibling<'py>(&self, py: Python<'py>) -> Relative<'py> {
        self.step(py, |node| node.previous_sibling())
    }

    /// The first element after it in its parent.
    #[getter]
    fn next_element_sibling<'py>(&self, py: Python<'py>) -> Relative<'py> {
        self.step(py, |node| node.next_siblings().find(|each| each.is_element()))
    }

    /// The last element before it in its parent.
    #[getter]
    fn previous_element_sibling<'py>(&self, py: Python<'py>) -> Relative<'py> {
        self.step(py, |node| node.previous_siblings().find(|each| each.is_element()))
    }

    /// A list of the nodes that it holds, text and comments too.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, Node>>> {
        self.relatives(py, self.read(|node| ids(node.children())))
    }

    /// An iterator over its parent, that node's parent, and so on up to the document.
    #[getter]
    fn ancestors(&self, py: Python<'_>) -> Nodes {
        self.iterator(py, Direction::Up, Wanted::Nodes)
    }

    /// An iterator over the nodes after it in its parent.
    #[getter]
    fn next_siblings(&self, py: Python<'_>) -> Nodes {
        self.iterator(py, Direction::Forward, Wanted::Nodes)
    }

    /// An iterator over the nodes before it in its parent, the nearest first.
    #[getter]
    fn previous_siblings(&self, py: Python<'_>) -> Nodes {
        self.iterator(py, Direction::Backward, Wanted::Nodes)
    }

    /// An iterator over all the nodes under it, in document order.
    #[getter]
    fn descendants(&self, py: Python<'_>) -> Nodes {
        self.iterator(py, Direction::Down, Wanted::Nodes)
    }

    /// An iterator over the elements under it, or over those with one of these exact names.
    #[pyo3(signature = (*names))]
    fn elements(&self, names: &Bound<'_, PyTuple>) -> PyResult<Nodes> {
        Ok(self.iterator(names.py(), Direction::Down, Wanted::Elements(names.extract()?)))
    }
}

impl Node {
    pub(super) fn step<'py>(
        &self,
        py: Python<'py>,
        step: impl FnOnce(pleach::Node<'_>) -> Option<pleach::Node<'_>>,
    ) -> Relative<'py> {
        self.read(|node| step(node).map(pleach::Node::id))
            .map(|id| self.relative(py, id))
            .transpose()
    }

    fn iterator(&self, py: Python<'_>, direction: Direction, wanted: Wanted) -> Nodes {
        let cursor = self.tree.get().begin(Cursor::new(self.id, direction, wanted));
        Nodes { tree: self.tree.clone_ref(py), cursor }
    }
}

pub(super) fn ids<'a>(nodes: impl Iterator<Item = pleach::Node<'a>>) -> Vec<NodeId> {
    nodes.map(pleach::Node::id).collect()
}

/// Gives the nodes that were there when it was made, whatever edits come after.
#[pyclass(frozen, module = "pleach._native")]
pub struct Nodes {
    tree: Py<Tree>,
    cursor: Arc<Mutex<Cursor>>,
}

#[pymethods]
impl Nodes {
    fn __iter__(this: Bound<'_, Nodes>) -> Bound<'_, Nodes> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> Relative<'py> {
        let mut id = lock(&self.cursor).found.pop_front();
        if id.is_none() {
            // An edit locks the tree before a cursor, and so must this.
            let (state, mut cursor) = (self.tree.get().state(), lock(&self.cursor));
            cursor.find_more(&state.document);
            id = cursor.found.pop_front();
        }
        id.map(|id| Node::object(self.tree.bind(py), id)).transpose()
    }
}
