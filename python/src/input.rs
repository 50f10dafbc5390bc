//! Python's binary files, as the library reads them.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pleach::files::{Contents, Unread};
use pleach::{Error, ErrorKind};
use pyo3::exceptions::{PyRuntimeError, PyStopIteration, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::{Failure, Result};
use crate::opener::Opener;

/// Each read takes the GIL, which a busy thread is slow to give up.
const READ_SIZE: usize = 256 * 1024;

/// The documents of a binary file, compressed or not.
#[pyclass(module = "pleach._native")]
pub struct OpenFile {
    pub opener: Py<Opener>,
    /// Only `&mut self` reaches it. The mutex makes it `Sync`, as a class must be.
    pub contents: Mutex<Contents>,
    pub raised: Raised,
}

#[pymethods]
impl OpenFile {
    #[new]
    fn new(
        py: Python<'_>,
        opener: Py<Opener>,
        read: Py<PyAny>,
        path: Option<PathBuf>,
    ) -> Result<OpenFile> {
        let (file, raised) = File::buffered(read);
        let contents = py.detach(|| opener.get().inner.open_reader(file, path.as_deref(), 0));
        Ok(OpenFile { contents: Mutex::new(raised.first(contents)?), opener, raised })
    }
}

impl OpenFile {
    /// The file itself, or the only page of a mail, a book or another small container.
    pub fn only_document(&mut self, py: Python<'_>) -> Result<Unread> {
        let contents = self.contents.get_mut().unwrap_or_else(PoisonError::into_inner);
        let is_crawl = contents.container() == Some(pleach::files::Container::Warc);
        self.raised.first(py.detach(|| match (contents.next(), contents.next()) {
            _ if is_crawl => Err(many("this is a WARC file; read its pages with pleach.read_warc")),
            (Some(only), None) => only,
            (Some(_), Some(_)) => Err(many("this holds several pages; use pleach.read_pages")),
            (None, _) => Err(OpenFile::lack()),
        }))
    }

    pub fn lack() -> Error {
        Error::new(ErrorKind::Syntax, "this file holds no page")
    }
}

fn many(message: &str) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

/// Holds the exception that Python raised during a read, while the library unwinds from it.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// Runs Python code for a reader, after the handlers of any signals, such as Ctrl-C.
    pub fn catch<T>(&self, job: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
        let run = |py: Python<'_>| {
            py.check_signals().and_then(|()| job(py)).map_err(|error| unmistakable(py, error))
        };
        Python::attach(run).map_err(|error| {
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

/// A `StopIteration` would end the caller's loop as if the file were whole (PEP 479).
fn unmistakable(py: Python<'_>, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyStopIteration>(py) {
        return error;
    }
    let outer = PyRuntimeError::new_err("the file's `read` raised StopIteration");
    outer.set_cause(py, Some(error));
    outer
}

/// A Python file, by a weak reference to its `read` method. The garbage collector cannot see a
/// strong one here, and so could never free a file that refers to its own reader.
pub struct File {
    read: Py<PyAny>,
    raised: Raised,
}

impl File {
    pub fn buffered(read: Py<PyAny>) -> (BufReader<File>, Raised) {
        let raised = Raised::default();
        (BufReader::with_capacity(READ_SIZE, File { read, raised: raised.clone() }), raised)
    }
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
