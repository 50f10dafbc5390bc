//! A node as text, in each format.

use pleach::{Error, ErrorKind, Format, Writer};
use pyo3::prelude::*;

use super::Node;
use crate::error::Result;

#[pymethods]
impl Node {
    /// All the text in it, joined as it stands. For a comment, the comment's own.
    #[getter]
    fn text(&self, py: Python<'_>) -> String {
        self.work(py, |node| {
            let own = node.value().or_else(|| Some(node.as_instruction()?.data()));
            own.map_or_else(|| node.text(), str::to_owned)
        })
    }

    /// The text that a reader sees, on one line, with one space for each break or run of blanks.
    #[getter]
    fn text_line(&self, py: Python<'_>) -> String {
        self.work(py, |node| node.text_line())
    }

    /// It and all under it as HTML.
    #[getter]
    fn html(&self, py: Python<'_>) -> String {
        self.work(py, |node| node.html())
    }

    /// All under it as HTML.
    #[getter]
    fn inner_html(&self, py: Python<'_>) -> String {
        self.work(py, |node| node.inner_html())
    }

    /// It and all under it as well-formed XML.
    #[getter]
    fn xml(&self, py: Python<'_>) -> Result<String> {
        Ok(self.work(py, |node| node.render(Format::Xml))?)
    }

    /// It and all under it as Markdown.
    #[getter]
    fn markdown(&self, py: Python<'_>) -> Result<String> {
        Ok(self.work(py, |node| node.render(Format::Markdown))?)
    }

    /// It as it was written, but for what has been edited. An implied element is given its tags.
    #[getter]
    fn source(&self, py: Python<'_>) -> Result<String> {
        let state = self.tree.get().state();
        let written = match state.node(self.id) {
            _ if state.is_edited() => None,
            node if node == state.document.root() => Some(state.document.original_text()),
            node => node.source(),
        };
        if let Some(text) = written {
            return Ok(text.to_owned());
        }
        drop(state);
        self.keep_source(py)?;
        Ok(self.work(py, |node| node.render(Format::Source))?)
    }

    /// It in a format: "text", "markdown", "html", "xml", "json", "csv", "tree", "esis" or "source".
    ///
    /// `pretty` indents HTML, XML and JSON. `visible` leaves hidden blocks out of text, Markdown
    /// and CSV.
    #[pyo3(signature = (format, *, pretty = false, visible = false))]
    fn render(&self, py: Python<'_>, format: &str, pretty: bool, visible: bool) -> Result<String> {
        let writer = match format.parse()? {
            Format::Source => return self.source(py),
            format => Writer::new(format).pretty(pretty).visible(visible),
        };
        Ok(self.work(py, |node| writer.render(node))?)
    }

    fn __str__(&self, py: Python<'_>) -> Result<String> {
        match self.read(|node| node.document().dtd().syntax()) {
            pleach::Syntax::Html => Ok(self.html(py)),
            _ => self.xml(py),
        }
    }
}

impl Node {
    /// Prepares its document for [`Format::Source`].
    pub(super) fn keep_source(&self, py: Python<'_>) -> Result<(), Error> {
        let tree = self.tree.get();
        if !tree.state().has_input() {
            let message = "a match of a stream cannot be written back: use its `xml` or `html`";
            return Err(Error::new(ErrorKind::Output, message));
        }
        tree.keep_source(py)
    }
}
