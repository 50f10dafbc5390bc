//! The matches of a stream, behind `pleach.iterparse`.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pleach::__private::binding::Kept;
use pleach::__private::methods::*;
use pleach::files::Doubt;
use pleach::records::Documents;
use pyo3::prelude::*;

use crate::advice;
use crate::error::{Report, Result};
use crate::held::{Held, Spare};
use crate::input::{OpenFile, Raised};
use crate::node::Node;
use crate::origin::Origin;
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
        input: &mut OpenFile,
        query: Search,
        url: Option<String>,
    ) -> Result<Matches> {
        let (query, unread) = (query.query()?, input.only_document(py)?);
        let (opener, raised) = (input.opener.clone_ref(py), input.raised.clone());
        let opened = raised.first(py.detach(|| unread.stream(&opener.get().inner)))?;
        let (opened, content) = opened.ok_or_else(OpenFile::lack)?;
        let url = url.or_else(|| opened.origin().url().map(str::to_owned));
        let origin = Origin { opener, setup: opened.setup().clone(), url };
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
        let Origin { opener, setup, url } = &self.origin;
        let origin =
            Origin { opener: opener.clone_ref(py), setup: setup.clone(), url: url.clone() };
        let tree = Bound::new(py, Tree::new(origin, document, Kept::Nothing))?;
        Ok(Some(Node::object(&tree, element)?))
    }

    /// The doubt about the encoding, if there is one so far.
    #[getter]
    fn doubts(&mut self) -> Vec<String> {
        let encoding = self.documents.get_mut().unwrap_or_else(PoisonError::into_inner).encoding();
        Doubt::of_encoding(encoding).into_iter().map(advice::on_doubt).collect()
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
    content: Box<dyn Read + Send>,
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
