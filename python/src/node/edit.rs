//! The methods that change a tree.

use pleach::{Error, NodeId};
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::Node;
use crate::error::Result;
use crate::history::{Edit, History, Side};

#[pymethods]
impl Node {
    fn __setitem__(&self, py: Python<'_>, name: String, value: String) -> Result<()> {
        self.edit(py, Edit::SetAttribute(name, value))
    }

    fn __delitem__(&self, py: Python<'_>, name: String) -> Result<()> {
        if !self.__contains__(&name) {
            return Err(PyKeyError::new_err(name).into());
        }
        self.edit(py, Edit::RemoveAttribute(name))
    }

    /// Takes it out, with all inside it. It can still be read, and be inserted again.
    fn remove(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, Edit::Remove)
    }

    /// Takes an element out, and leaves what it holds in its place.
    fn unwrap(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, Edit::Unwrap)
    }

    /// Gives an element another name.
    fn rename(&self, py: Python<'_>, name: String) -> Result<()> {
        self.edit(py, Edit::Rename(name))
    }

    /// Makes this text all that it holds. The text never becomes markup.
    fn set_text(&self, py: Python<'_>, text: String) -> Result<()> {
        self.edit(py, Edit::SetText(text))
    }

    /// Parses HTML that you trust, and makes it all that the node holds.
    fn set_inner_html(&self, py: Python<'_>, html: String) -> Result<()> {
        self.edit(py, Edit::SetInnerHtml(html))
    }

    /// Adds a node of this document, text, or `pleach.Markup` after its last child.
    fn append(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Side::LastIn, content)
    }

    /// Adds a node of this document, text, or `pleach.Markup` before its first child.
    fn prepend(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Side::FirstIn, content)
    }

    /// Puts a node of this document, text, or `pleach.Markup` just before it.
    fn insert_before(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Side::Before, content)
    }

    /// Puts a node of this document, text, or `pleach.Markup` just after it.
    fn insert_after(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Side::After, content)
    }

    /// Takes it out, and puts a node of this document, text, or `pleach.Markup` in its place.
    fn replace_with(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        let (py, content, at) = (content.py(), Content::of(content)?, self.id);
        self.tree.get().change(py, |history, document| {
            let edit = match content {
                Content::Markup(markup) => {
                    history.apply(document, at, Edit::InsertMarkup(Side::Before, markup))?;
                    Edit::Remove
                }
                Content::Single(new) => Edit::Replace(new.number(history, document)?),
            };
            history.apply(document, at, edit)
        })?;
        Ok(())
    }
}

impl Node {
    pub(super) fn edit(&self, py: Python<'_>, edit: Edit) -> Result<()> {
        self.tree.get().edit(py, self.id, edit)?;
        Ok(())
    }

    fn insert(&self, side: Side, content: &Bound<'_, PyAny>) -> Result<()> {
        let (py, content) = (content.py(), Content::of(content)?);
        self.tree.get().change(py, |history, document| {
            let edit = match content {
                Content::Markup(markup) => Edit::InsertMarkup(side, markup),
                Content::Single(new) => Edit::Insert(side, new.number(history, document)?),
            };
            history.apply(document, self.id, edit)
        })?;
        Ok(())
    }
}

/// What an edit puts in a place.
enum Content {
    Single(Single),
    Markup(String),
}

enum Single {
    Node(NodeId),
    Text(String),
}

impl Content {
    /// Markup is whatever has `__html__`, as Jinja's and Django's safe strings do.
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Content> {
        if let Ok(node) = object.cast::<Node>() {
            Ok(Content::Single(Single::Node(node.get().id)))
        } else if let Some(html) = object.getattr_opt("__html__")? {
            html.call0()?.extract().map(Content::Markup)
        } else if object.is_instance_of::<PyString>() {
            Ok(Content::Single(Single::Text(object.extract()?)))
        } else {
            Err(PyTypeError::new_err("the content must be a node, a str or a pleach.Markup"))
        }
    }
}

impl Single {
    fn number(
        self,
        history: &mut History,
        document: &mut pleach::Document,
    ) -> Result<usize, Error> {
        let root = document.root().id();
        let node = match self {
            Single::Node(node) => node,
            Single::Text(text) => history.apply(document, root, Edit::CreateText(text))?[0],
        };
        history.number(node)
    }
}
