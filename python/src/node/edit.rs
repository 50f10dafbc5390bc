//! The methods that change a tree.

use pleach::__private::binding::Content;
use pleach::{Document, Error, ErrorKind, Place};
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::Node;
use crate::error::Result;

#[pymethods]
impl Node {
    fn __setitem__(&self, name: String, value: &Bound<'_, PyAny>) -> Result<()> {
        let (py, tree) = (value.py(), self.tree.get());
        if let Some(raw) = markup_of(value)? {
            return Ok(tree.change_attributes(py, |it| it.set_raw_attribute(self.id, &name, &raw))?);
        }
        let text: String = value.extract()?;
        Ok(tree.change_attributes(py, |it| it.set_attribute(self.id, &name, &text))?)
    }

    fn __delitem__(&self, py: Python<'_>, name: String) -> Result<()> {
        if !self.__contains__(&name) {
            return Err(PyKeyError::new_err(name).into());
        }
        self.tree.get().change_attributes(py, |it| it.remove_attribute(self.id, &name))?;
        Ok(())
    }

    /// Takes it out, with all inside it. It can still be read, and be inserted again.
    fn remove(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, |document| document.remove(self.id))
    }

    /// Takes an element out, and leaves what it holds in its place.
    fn unwrap(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, |document| document.unwrap(self.id))
    }

    /// Gives an element another name.
    fn rename(&self, py: Python<'_>, name: String) -> Result<()> {
        self.edit(py, |document| document.rename(self.id, &name))
    }

    /// Makes this text all that it holds. The text never becomes markup.
    fn set_text(&self, py: Python<'_>, text: String) -> Result<()> {
        self.edit(py, |document| document.set_text(self.id, &text))
    }

    /// Parses HTML that you trust, and makes it all that the node holds.
    fn set_inner_html(&self, py: Python<'_>, html: String) -> Result<()> {
        self.edit(py, |document| document.set_inner_html(self.id, &html))
    }

    /// Adds a node of this document, text, or `pleach.Markup` after its last child.
    fn append(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Place::LastIn(self.id), content)
    }

    /// Adds a node of this document, text, or `pleach.Markup` before its first child.
    fn prepend(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Place::FirstIn(self.id), content)
    }

    /// Puts a node of this document, text, or `pleach.Markup` just before it.
    fn insert_before(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Place::Before(self.id), content)
    }

    /// Puts a node of this document, text, or `pleach.Markup` just after it.
    fn insert_after(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        self.insert(Place::After(self.id), content)
    }

    /// Takes it out, and puts a node of this document, text, or `pleach.Markup` in its place.
    fn replace_with(&self, content: &Bound<'_, PyAny>) -> Result<()> {
        let (py, content) = (content.py(), self.content(content)?);
        self.edit(py, |document| content.replace(document, self.id))
    }
}

#[pymethods]
impl super::document::Document {
    /// The same as `bytes(document)`, but it goes ahead where the file may have been misread, or
    /// where the edits may break a template or change how the rest is read.
    fn forced_bytes(this: &Bound<'_, Self>) -> Result<Vec<u8>> {
        let (py, root) = (this.py(), this.as_super().get());
        root.keep_source(py)?;
        Ok(root.work(py, |node| pleach::edit::forced_source(node.document()))?)
    }
}

impl Node {
    fn edit(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut Document) -> Result<(), Error> + Send,
    ) -> Result<()> {
        Ok(self.tree.get().change(py, edit)?)
    }

    fn insert(&self, place: Place, content: &Bound<'_, PyAny>) -> Result<()> {
        let (py, content) = (content.py(), self.content(content)?);
        self.edit(py, |document| content.insert(document, place))
    }

    fn content(&self, object: &Bound<'_, PyAny>) -> Result<Content> {
        const STRANGER: &str =
            "the node belongs to another document; to copy it, give pleach.Markup(node.html)";
        if let Ok(node) = object.cast::<Node>().map(Bound::get) {
            let stranger = || Error::new(ErrorKind::Edit, STRANGER).into();
            node.tree.is(&self.tree).then_some(Content::Node(node.id)).ok_or_else(stranger)
        } else if let Some(markup) = markup_of(object)? {
            Ok(Content::Markup(markup))
        } else if object.is_instance_of::<PyString>() {
            Ok(Content::Text(object.extract()?))
        } else {
            Err(PyTypeError::new_err("the content must be a node, a str or a pleach.Markup").into())
        }
    }
}

/// Markup is whatever has `__html__`, as Jinja's and Django's safe strings do.
fn markup_of(object: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    if object.is_exact_instance_of::<PyString>() {
        return Ok(None);
    }
    object.getattr_opt("__html__")?.map(|html| html.call0()?.extract()).transpose()
}
