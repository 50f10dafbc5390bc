//! A selector that finds a node.

use pyo3::prelude::*;

use super::Node;

#[pymethods]
impl Node {
    /// A short CSS selector that finds this element in its document, and nothing else.
    ///
    /// It is None for a node that is no element, that was removed, or that is in a template.
    fn selector(&self, py: Python<'_>) -> Option<String> {
        // The time goes with the whole document, however small the node is.
        let root = self.read(|node| node.document().root().id());
        self.tree.get().work(py, [self.id, root], |node| node.selector())
    }
}
