//! Whole documents from strings, bytes and files.

use std::path::PathBuf;

use pleach::__private::binding::Markup;
use pleach::__private::methods::*;
use pleach::__private::omissions;
use pleach::Error;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::error::{Report, Result};
use crate::input::OpenFile;
use crate::node::Node;
use crate::opener::Opener;
use crate::origin::Origin;
use crate::text::Copied;
use crate::tree::{SMALL, Tree};
use crate::{advice, fork};

/// A document, the doubts about it, and the first of each sort of repair or omission.
type Parsed<'py> = (Bound<'py, Node>, Vec<String>, Vec<Report>);

/// What is known of bytes that were taken out of a file.
#[derive(FromPyObject)]
pub enum Clue {
    File(PathBuf),
    /// The media type and the charset that a server or a container gave.
    Response(String, Option<String>),
}

/// Parses a str or bytes.
#[pyfunction]
pub fn parse<'py>(
    opener: Py<Opener>,
    data: &Bound<'py, PyAny>,
    url: Option<String>,
    clue: Option<Clue>,
) -> Result<Parsed<'py>> {
    let parse = |markup: Markup<'_>| {
        let (inner, bytes) = (&opener.get().inner, markup.as_bytes());
        let setup = match &clue {
            None => inner.for_markup(bytes),
            Some(Clue::File(path)) => inner.for_file(Some(path), bytes),
            Some(Clue::Response(media_type, charset)) => {
                inner.for_response(media_type, charset.as_deref(), None, bytes)
            }
        };
        setup.and_then(|setup| Tree::parse(Origin { opener, setup, url }, markup))
    };
    let py = data.py();
    let tree = if let Ok(bytes) = data.cast::<PyBytes>().map(|bytes| bytes.as_bytes()) {
        sized(py, bytes.len(), || parse(Markup::Bytes(bytes.into())))?
    } else {
        let text = Copied::of(data.cast::<PyString>().map_err(PyErr::from)?)?;
        sized(py, text.len(), || parse(Markup::Text(text.into_string())))?
    };
    finish(py, tree)
}

/// Parses the one document of a file.
#[pyfunction]
pub fn parse_file<'py>(
    py: Python<'py>,
    input: &mut OpenFile,
    url: Option<String>,
) -> Result<Parsed<'py>> {
    let (unread, opener) = (input.only_document(py)?, input.opener.clone_ref(py));
    let opened = input.raised.first(py.detach(|| unread.read(&opener.get().inner)))?;
    let opened = opened.ok_or_else(OpenFile::lack)?;
    let url = url.or_else(|| opened.origin().url().map(str::to_owned));
    let origin = Origin { opener, setup: opened.setup().clone(), url };
    let tree = fork::detach(py, || -> Result<Tree, Error> {
        opened.check_room()?;
        Tree::parse(origin, Markup::Bytes(opened.bytes().into()))
    });
    finish(py, tree?)
}

fn finish(py: Python<'_>, tree: Tree) -> Result<Parsed<'_>> {
    let state = tree.state();
    let doubts = tree.origin.setup.doubts(&state.document).map(advice::on_doubt).collect();
    let firsts = omissions(&state.document).into_iter().map(|(first, ..)| first.clone());
    let reports = Report::all(&firsts.collect::<Vec<_>>(), &state.document);
    drop(state);
    let root = tree.root;
    Ok((Node::object(&Bound::new(py, tree)?, root)?, doubts, reports))
}

/// Does a job on so many bytes, without the GIL if they are many.
fn sized<T: Send>(py: Python<'_>, size: usize, job: impl FnOnce() -> T + Send) -> T {
    if size < SMALL { job() } else { fork::detach(py, job) }
}
