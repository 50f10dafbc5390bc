//! A node as text, in each format.

use pleach::__private::binding;
use pleach::__private::methods::*;
use pleach::chunks::Chunk;
use pleach::{Error, ErrorKind, Format, Writer};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Node;
use crate::error::Result;

#[pymethods]
impl Node {
    /// All the text in it, joined as it stands. For a comment, the comment's own.
    #[getter]
    fn text(&self, py: Python<'_>) -> String {
        self.work(py, binding::text_of)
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
        if !state.is_edited()
            && let Some(text) = binding::as_written(state.node(self.id))
        {
            return Ok(text.to_owned());
        }
        drop(state);
        self.keep_source(py)?;
        Ok(self.work(py, |node| node.render(Format::Source))?)
    }

    /// It in a format: "text", "markdown", "html", "xml", "json", "csv", "tree", "esis" or "source".
    ///
    /// `pretty` indents HTML, XML and JSON. `visible` leaves hidden blocks out of text, Markdown
    /// and CSV. Markdown can go without `links` or `images`, and `front_matter` starts it or text
    /// with the title and the source as YAML.
    #[pyo3(signature = (
        format, *, pretty = false, visible = false, links = true, images = true, front_matter = false
    ))]
    #[allow(clippy::too_many_arguments, reason = "each is a keyword in Python")]
    fn render(
        &self,
        py: Python<'_>,
        format: &str,
        pretty: bool,
        visible: bool,
        links: bool,
        images: bool,
        front_matter: bool,
    ) -> Result<String> {
        let mut writer = match format.parse()? {
            Format::Source => return self.source(py),
            format => {
                Writer::new(format).pretty(pretty).visible(visible).links(links).images(images)
            }
        };
        if front_matter {
            let origin = self.file_and_url();
            let origin = origin.each_ref().map(Option::as_deref);
            writer =
                self.work(py, |node| binding::with_front_matter(writer, node.document(), origin));
        }
        Ok(self.work(py, |node| writer.render(node))?)
    }

    /// Its Markdown or text in pieces of at most `size` characters.
    ///
    /// Each is a dict with `file`, `url`, `title`, `headings`, `anchor`, `line` and `text`.
    #[pyo3(signature = (size, format = "markdown", *, visible = false, links = true, images = true))]
    fn chunks<'py>(
        &self,
        py: Python<'py>,
        size: usize,
        format: &str,
        visible: bool,
        links: bool,
        images: bool,
    ) -> Result<Vec<Bound<'py, PyDict>>> {
        let writer = Writer::new(format.parse()?).visible(visible).links(links).images(images);
        let chunks = self.work(py, |node| writer.chunks(node, size))?;
        Ok(self.chunk_dicts(py, &chunks, None)?)
    }

    fn __str__(&self, py: Python<'_>) -> Result<String> {
        match self.read(|node| node.document().dtd().syntax()) {
            pleach::Syntax::Html => Ok(self.html(py)),
            _ => self.xml(py),
        }
    }
}

impl Node {
    fn file_and_url(&self) -> [Option<String>; 2] {
        let origin = &self.tree.get().origin;
        [origin.setup.file().map(str::to_owned), origin.url.clone()]
    }

    /// Chunks of its document as the command writes them. `url` comes before the document's own.
    pub fn chunk_dicts<'py>(
        &self,
        py: Python<'py>,
        chunks: &[Chunk],
        url: Option<&str>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let [file, own_url] = self.file_and_url();
        let (file, url) = (file.into_pyobject(py)?, url.or(own_url.as_deref()).into_pyobject(py)?);
        let dict = |chunk: &Chunk| {
            let dict = PyDict::new(py);
            dict.set_item("file", &file)?;
            dict.set_item("url", &url)?;
            dict.set_item("title", chunk.title())?;
            dict.set_item("headings", chunk.headings())?;
            dict.set_item("anchor", chunk.anchor())?;
            dict.set_item("line", chunk.line())?;
            dict.set_item("text", chunk.text())?;
            Ok(dict)
        };
        chunks.iter().map(dict).collect()
    }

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
