//! The matches of a stream, behind `pleach.iterparse`.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pleach::records::Documents;
use pyo3::prelude::*;

use crate::error::{Report, Result};
use crate::held::{Held, Spare};
use crate::input::{Content, Input, Raised};
use crate::node::Node;
use crate::origin::{Kept, Origin};
use crate::parser::Parser;
use crate::queries::Search;
use crate::tree::Tree;

/// The longest that Ctrl-C goes unheard.
const PATIENCE: Duration = Duration::from_millis(100);

#[pyclass(module = "pleach._native")]
pub struct Matches {
    /// Only `&mut self` reaches it. The mutex makes it `Sync`, as a class must be.
    documents: Mutex<Documents<Interruptible>>,
    raised: Raised,
    origin: Origin,
    spare: Arc<Spare>,
}

#[pymethods]
impl Matches {
    #[new]
    fn new(
        py: Python<'_>,
        parser: Py<Parser>,
        input: &mut Input,
        query: Search,
        url: Option<String>,
        path: Option<PathBuf>,
    ) -> Result<Matches> {
        let origin = Origin { parser, url, path };
        let (query, (content, raised)) = (query.query()?, input.take()?);
        let content = Interruptible { content, raised: raised.clone(), heard: Instant::now() };
        let documents = py.detach(|| Documents::new(origin.parser().stream(content)?, &query));
        Ok(Matches {
            documents: Mutex::new(raised.first(documents)?),
            raised,
            origin,
            spare: Arc::default(),
        })
    }

    fn __iter__(this: Bound<'_, Matches>) -> Bound<'_, Matches> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, Node>>> {
        let documents = self.documents.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(dropped) = self.spare.replace(None) {
            documents.reuse(*dropped);
        }
        let spare = Arc::downgrade(&self.spare);
        let next = py.detach(|| documents.next().map(|next| Ok(Held::new(next?, spare))));
        let Some(document) = self.raised.first(next.transpose())? else { return Ok(None) };
        let element = document.root_element().unwrap_or(document.root()).id();
        let Origin { parser, url, path } = &self.origin;
        let origin = Origin { parser: parser.clone_ref(py), url: url.clone(), path: path.clone() };
        let tree = Bound::new(py, Tree::new(origin, document, Kept::Streamed))?;
        Ok(Some(Node::object(&tree, element)?))
    }

    /// The first diagnostic of each code so far.
    #[getter]
    fn diagnostics(&mut self) -> Vec<Report> {
        let notices = self.documents.get_mut().unwrap_or_else(PoisonError::into_inner).notices();
        notices.map(|notice| Report::new(notice.diagnostic(), notice.position())).collect()
    }
}

/// Hears signals even where one read of a compressed file gives gigabytes.
struct Interruptible {
    content: Content,
    raised: Raised,
    heard: Instant,
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.heard.elapsed() > PATIENCE {
            self.raised.catch(|_| Ok(()))?;
            self.heard = Instant::now();
        }
        self.content.read(buffer)
    }
}
