//! A tree pickles as its input, its options and its edits, and a node as its tree and its number.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};

use super::Node;
use crate::error::Result;
use crate::history::Log;
use crate::origin::{Markup, Origin};
use crate::parser::Parser;
use crate::tree::Tree;

#[pymethods]
impl Tree {
    #[new]
    fn restore(
        parser: Py<Parser>,
        url: Option<String>,
        path: Option<PathBuf>,
        data: &Bound<'_, PyAny>,
        log: &str,
    ) -> Result<Tree> {
        let markup = if let Ok(bytes) = data.cast::<PyBytes>() {
            Markup::Bytes(bytes.as_bytes().into())
        } else if let Ok((text, context)) = data.extract() {
            Markup::Match(text, context)
        } else {
            Markup::Text(data.extract()?)
        };
        let log: Log = serde_json::from_str(log).map_err(damaged)?;
        let tree = data.py().detach(|| Tree::parse(Origin { parser, url, path }, markup))?;
        if !log.is_empty() {
            tree.change(data.py(), |history, document| history.replay(document, log))?;
        }
        Ok(tree)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Result<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let (markup, log) = py.detach(|| self.snapshot())?;
        let data = match markup {
            Markup::Text(text) => text.into_bound_py_any(py)?,
            Markup::Bytes(bytes) => PyBytes::new(py, &bytes).into_any(),
            Markup::Match(text, context) => (text, context).into_bound_py_any(py)?,
        };
        let Origin { parser, url, path } = &self.origin;
        let log = serde_json::to_string(&log).map_err(damaged)?;
        Ok((
            py.get_type::<Tree>(),
            (parser, url, path.as_deref().map(|it| it.as_os_str()), data, log).into_pyobject(py)?,
        ))
    }

    fn node<'py>(this: &Bound<'py, Tree>, number: usize) -> Result<Bound<'py, Node>> {
        let id = match number {
            0 => this.get().root,
            _ => this.get().change(this.py(), |history, _| history.node(number))?,
        };
        Ok(Node::object(this, id)?)
    }
}

#[pymethods]
impl Node {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let number = match self.tree.get() {
            tree if tree.root == self.id => 0,
            tree => tree.change(py, |history, _| history.number(self.id))?,
        };
        Ok((py.get_type::<Tree>().getattr("node")?, (&self.tree, number).into_pyobject(py)?))
    }

    /// A copy that shared its tree would be the same node, so each copy is a deep one.
    fn __copy__<'py>(this: &Bound<'py, Node>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("copy")?.call_method1("deepcopy", (this,))
    }
}

fn damaged(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(format!("the document's edits cannot be carried: {error}"))
}
