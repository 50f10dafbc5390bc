//! `pleach.Node`: what a node is. Each file beside this one adds a group of methods.

mod document;
mod edit;
mod pickle;
mod search;
mod suggest;
mod walk;
mod write;

use std::hash::BuildHasher;

use pleach::__private::binding::type_name;
use pleach::NodeId;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};
use rustc_hash::FxBuildHasher;

pub use self::document::Document;
pub use self::walk::Nodes;
use crate::tree::Tree;

/// How many characters of a node its `repr` shows.
const SHOWN: usize = 60;

/// An element, a run of text, a comment or another node of a document.
///
/// It keeps its document alive, and stays usable after it is removed. Two objects for the same
/// node are equal.
#[pyclass(frozen, subclass, mapping, module = "pleach")]
pub struct Node {
    pub tree: Py<Tree>,
    id: NodeId,
}

type Text<'py> = Option<Bound<'py, PyString>>;

#[pymethods]
impl Node {
    /// "element", "text", "comment", "doctype", "instruction", "code" or "document".
    #[getter]
    fn r#type(&self) -> &'static str {
        self.read(type_name)
    }

    /// An element's name, with its prefix if it has one. Other nodes have None.
    #[getter]
    fn name<'py>(&self, py: Python<'py>) -> Text<'py> {
        self.string(py, |node| node.name())
    }

    /// An element's name without its prefix.
    #[getter]
    fn local_name<'py>(&self, py: Python<'py>) -> Text<'py> {
        self.string(py, |node| node.local_name())
    }

    /// The URI of an element's namespace.
    #[getter]
    fn namespace<'py>(&self, py: Python<'py>) -> Text<'py> {
        self.string(py, |node| node.namespace())
    }

    /// The target of a processing instruction, whose data is its `text`.
    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> Text<'py> {
        self.string(py, |node| Some(node.as_instruction()?.target()))
    }

    /// The attributes in source order, as a dict. To change it is to change the element.
    #[getter]
    fn attrs<'py>(this: &Bound<'py, Node>) -> PyResult<Bound<'py, PyDict>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = this.py();
        let pairs: Vec<_> = this.get().read(|node| {
            let pairs = node.attributes().map(|each| [each.name(), each.value()]);
            pairs.map(|pair| pair.map(|text| PyString::new(py, text))).collect()
        });
        let attrs = CLASS.import(py, "pleach._values", "Attributes")?.call0()?;
        attrs.setattr(pyo3::intern!(py, "_element"), this)?;
        let attrs = attrs.cast_into::<PyDict>()?;
        pairs.into_iter().try_for_each(|[name, value]| attrs.set_item(name, value))?;
        Ok(attrs)
    }

    /// The value of an attribute, or `default`. Letter case matters only in XML.
    #[pyo3(signature = (name, default = None))]
    fn get<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        default: Option<Bound<'py, PyAny>>,
    ) -> Option<Bound<'py, PyAny>> {
        self.string(py, |node| node.attribute(name)).map(Bound::into_any).or(default)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyString>> {
        let value = self.string(py, |node| node.attribute(name));
        value.ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, name: &str) -> bool {
        self.read(|node| node.attribute(name).is_some())
    }

    /// The line on which it starts, from 1. A node that was implied or added has None.
    #[getter]
    fn line(&self) -> Option<u64> {
        self.read(|node| Some(node.position()?.line()))
    }

    /// The character of that line at which it starts, from 1.
    #[getter]
    fn column(&self) -> Option<u64> {
        self.read(|node| Some(node.position()?.column()))
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.id == other.id && self.tree.is(&other.tree)
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(self.id)
    }

    fn __repr__(&self) -> String {
        let own = self.read(|node| match (node.name(), node.value()) {
            (Some(name), _) => {
                let attributes = node.attributes().take(SHOWN);
                let each = attributes.map(|it| format!(" {}={}", it.name(), quoted(it.value())));
                format!("<{}>", shortened(&(name.to_owned() + &each.collect::<String>())))
            }
            (_, Some(text)) => format!("{} {}", type_name(node), quoted(text)),
            _ => type_name(node).to_owned(),
        });
        let line = self.line().map(|line| format!(" at line {line}")).unwrap_or_default();
        format!("<pleach.Node {own}{line}>")
    }
}

impl Node {
    /// The Python object for a node. That of the root is a `Document`.
    pub fn object<'py>(tree: &Bound<'py, Tree>, id: NodeId) -> PyResult<Bound<'py, Node>> {
        let node = Node { tree: tree.clone().unbind(), id };
        if id != tree.get().root {
            return Bound::new(tree.py(), node);
        }
        let document = PyClassInitializer::from(node).add_subclass(Document);
        Ok(Bound::new(tree.py(), document)?.into_super())
    }

    /// The object for another node of its tree.
    fn relative<'py>(&self, py: Python<'py>, id: NodeId) -> PyResult<Bound<'py, Node>> {
        Node::object(self.tree.bind(py), id)
    }

    fn relatives<'py>(&self, py: Python<'py>, ids: Vec<NodeId>) -> PyResult<Vec<Bound<'py, Node>>> {
        ids.into_iter().map(|id| self.relative(py, id)).collect()
    }

    /// Does a quick job under the tree's lock.
    #[inline]
    fn read<T>(&self, job: impl FnOnce(pleach::Node<'_>) -> T) -> T {
        job(self.tree.get().state().node(self.id))
    }

    /// Does a job whose time grows with what the node holds.
    pub fn work<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(pleach::Node<'_>) -> T + Send,
    ) -> T {
        self.tree.get().work(py, [self.id; 2], job)
    }

    fn string<'py>(
        &self,
        py: Python<'py>,
        part: impl FnOnce(pleach::Node<'_>) -> Option<&str>,
    ) -> Text<'py> {
        self.read(|node| part(node).map(|text| PyString::new(py, text)))
    }
}

fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(SHOWN)
        .map_or_else(|| text.into(), |(at, _)| format!("{}...", &text[..at]))
}

fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text))
}
