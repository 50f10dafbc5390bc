//! Documents from strings, bytes and files.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pleach::Limit;
use pleach::files::{Choice, Decompressed};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::error::{Failure, Result};
use crate::node::Node;
use crate::origin::{Markup, Origin};
use crate::parser::{FILE_TYPES, Parser};
use crate::text::Copied;
use crate::tree::{SMALL, Tree};

/// Each read takes the GIL, which a busy thread is slow to give up.
const READ_SIZE: usize = 256 * 1024;

/// Parses a str, bytes, or all of an `Input`.
#[pyfunction]
pub fn parse<'py>(
    parser: Py<Parser>,
    data: &Bound<'py, PyAny>,
    url: Option<String>,
    path: Option<PathBuf>,
) -> Result<Bound<'py, Node>> {
    let (py, origin) = (data.py(), Origin { parser, url, path });
    let tree = if let Ok(bytes) = data.cast::<PyBytes>().map(|bytes| bytes.as_bytes()) {
        sized(py, bytes.len(), || Tree::parse(origin, Markup::Bytes(bytes.into())))?
    } else if let Ok(text) = data.cast::<PyString>() {
        let text = Copied::of(text)?;
        sized(py, text.len(), || Tree::parse(origin, Markup::Text(text.into_string())))?
    } else {
        let (content, raised) =
            data.extract::<PyRefMut<'_, Input>>().map_err(PyErr::from)?.take()?;
        let (most, mut bytes) = (origin.parser.get().inner.limit_on(Limit::Size), Vec::new());
        raised.first(py.detach(|| {
            content.take(most + 1).read_to_end(&mut bytes)?;
            Tree::parse(origin, Markup::Bytes(bytes.into()))
        }))?
    };
    let root = tree.root;
    Ok(Node::object(&Bound::new(py, tree)?, root)?)
}

/// Does a job on so many bytes, without the GIL if they are many.
fn sized<T: Send>(py: Python<'_>, size: usize, job: impl FnOnce() -> T + Send) -> T {
    if size < SMALL { job() } else { py.detach(job) }
}

/// The type of a document that a server sent, and whether to repair it.
#[pyfunction]
pub fn choose(media_type: &str, body: &[u8]) -> (&'static str, bool) {
    named(Choice::by_media_type(media_type).unwrap_or_else(|| Choice::new(None, body)))
}

fn named(choice: Choice) -> (&'static str, bool) {
    let own = FILE_TYPES.iter().find(|&&(_, file_type)| file_type == choice.file_type());
    (own.unwrap_or(&FILE_TYPES[0]).0, choice.recovers())
}

pub type Content = Decompressed<BufReader<File>>;

/// The content of a binary file, compressed or not. One reader takes it.
#[pyclass(module = "pleach._native")]
pub struct Input {
    content: Mutex<Option<Content>>,
    raised: Raised,
    /// The file's type, and whether to repair it.
    #[pyo3(get)]
    choice: (&'static str, bool),
}

#[pymethods]
impl Input {
    #[new]
    fn new(py: Python<'_>, read: Py<PyAny>, path: Option<PathBuf>) -> Result<Input> {
        let raised = Raised::default();
        let file = BufReader::with_capacity(READ_SIZE, File { read, raised: raised.clone() });
        let (choice, content) = raised.first(py.detach(|| {
            let mut content = Decompressed::new(file)?;
            // To look ahead in a WARC file would hide where its first members end.
            let choice = match content.peek().starts_with(b"WARC/") {
                true => ("warc", false),
                false => named(Choice::new(path.as_deref(), content.peek())),
            };
            Ok((choice, content))
        }))?;
        Ok(Input { content: Mutex::new(Some(content)), raised, choice })
    }
}

impl Input {
    pub fn take(&mut self) -> PyResult<(Content, Raised)> {
        let content = self.content.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        let content = content.ok_or_else(|| PyValueError::new_err("the input has been read"))?;
        Ok((content, self.raised.clone()))
    }
}

/// Holds the exception that Python raised during a read, while the library unwinds from it.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// Runs Python code for a reader, after the handlers of any signals, such as Ctrl-C.
    pub fn catch<T>(&self, job: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
        Python::attach(|py| py.check_signals().and_then(|()| job(py))).map_err(|error| {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            io::Error::other("the file could not be read")
        })
    }

    /// The result, with that exception in the place of the error that it led to.
    pub fn first<T>(&self, result: Result<T, pleach::Error>) -> Result<T> {
        result.map_err(|error| {
            let raised = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
            raised.map_or_else(|| error.into(), Failure::from)
        })
    }
}

/// A Python file, by its `read` method.
pub struct File {
    read: Py<PyAny>,
    raised: Raised,
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.raised.catch(|py| {
            let data = self.read.bind(py).call1((buffer.len(),))?;
            if data.is_instance_of::<PyString>() {
                return Err(PyTypeError::new_err(
                    "the file must be opened in binary mode, as 'rb'",
                ));
            }
            let bytes: std::borrow::Cow<'_, [u8]> = data.extract()?;
            let too_many = || PyValueError::new_err("the file gave more bytes than were asked for");
            buffer.get_mut(..bytes.len()).ok_or_else(too_many)?.copy_from_slice(&bytes);
            Ok(bytes.len())
        })
    }
}
