//! `pleach.Document`: the root node, and what is known of the whole.

use pleach::{Format, Writer};
use pyo3::prelude::*;

use super::Node;
use crate::error::{Report, Result};
use crate::fork;

/// A parsed document or fragment. It is the node that holds all others.
///
/// `bytes(document)` is its `source` in the encoding that it was read in.
#[pyclass(frozen, extends = Node, module = "pleach")]
pub struct Document;

type This<'py> = Bound<'py, Document>;

fn root<'a>(this: &'a This<'_>) -> &'a Node {
    this.as_super().get()
}

#[pymethods]
impl Document {
    /// The first element at the top, such as `html`.
    #[getter]
    fn root<'py>(this: &This<'py>) -> PyResult<Option<Bound<'py, Node>>> {
        root(this).step(this.py(), |node| node.document().root_element())
    }

    /// The rules that it was parsed by: "html", "xml" or "sgml".
    #[getter]
    fn syntax(this: &This<'_>) -> &'static str {
        root(this).read(|node| node.document().dtd().syntax().name())
    }

    /// The encoding that its bytes were read in, or None if it was parsed from a str.
    #[getter]
    fn encoding(this: &This<'_>) -> Option<&'static str> {
        root(this).read(|node| Some(node.document().encoding()?.name()))
    }

    /// The URL that it was parsed with.
    #[getter]
    fn url(this: &This<'_>) -> Option<String> {
        root(this).tree.get().origin.url.clone()
    }

    /// The name, public identifier and system identifier of its DOCTYPE, if it has one.
    #[getter]
    fn doctype(this: &This<'_>) -> Option<(Option<String>, Option<String>, Option<String>)> {
        root(this).read(|node| {
            let it = node.children().find_map(pleach::Node::as_doctype)?;
            Some(
                [it.name(), it.public_id(), it.system_id()].map(|part| part.map(Into::into)).into(),
            )
        })
    }

    /// What the parser repaired in XML or left out, such as an entity that it may not read.
    #[getter]
    fn diagnostics(this: &This<'_>) -> Vec<Report> {
        root(this).read(|node| Report::all(node.document().diagnostics(), node.document()))
    }

    /// A list of every repair that the parser made and every breach of the table, in source order.
    fn check(this: &This<'_>) -> Result<Vec<Report>> {
        let tree = root(this).tree.get();
        Ok(fork::detach(this.py(), || tree.check())?)
    }

    /// The file with those of `check`'s problems repaired whose repair cannot change what a browser
    /// shows. No other byte changes.
    fn fixed_bytes(this: &This<'_>) -> Result<Vec<u8>> {
        let tree = root(this).tree.get();
        Ok(fork::detach(this.py(), || tree.fixed_bytes())?)
    }

    /// A new element of this document, with no place yet.
    fn create_element<'py>(this: &This<'py>, name: String) -> Result<Bound<'py, Node>> {
        let (py, root) = (this.py(), root(this));
        let made =
            root.tree.get().change_attributes(py, |document| document.create_element(&name))?;
        Ok(root.relative(py, made)?)
    }

    /// Makes its URLs absolute, by its `<base>` and by `url` or else the URL it was parsed with.
    #[pyo3(signature = (url = None))]
    fn resolve_urls(this: &This<'_>, url: Option<String>) -> Result<()> {
        let (url, tree) = (url.or_else(|| Document::url(this)), root(this).tree.get());
        Ok(tree.change_attributes(this.py(), |document| document.resolve_urls(url.as_deref()))?)
    }

    fn __bytes__(this: &This<'_>) -> Result<Vec<u8>> {
        let (py, root, mut bytes) = (this.py(), root(this), Vec::new());
        root.keep_source(py)?;
        root.work(py, |node| Writer::new(Format::Source).write(node, &mut bytes))?;
        Ok(bytes)
    }

    fn __repr__(this: &This<'_>) -> String {
        let elements =
            root(this).read(|node| node.descendants().filter(|it| it.is_element()).count());
        let plural = if elements == 1 { "" } else { "s" };
        format!("<pleach.Document of {}, {elements} element{plural}>", Document::syntax(this))
    }
}
