//! The library's errors and diagnostics, as the classes of `pleach._errors`.

use std::io;

use pleach::{Diagnostic, Document, ErrorKind, Position};
use pyo3::prelude::*;

pyo3::import_exception!(pleach._errors, Error);
pyo3::import_exception!(pleach._errors, EditError);
pyo3::import_exception!(pleach._errors, LimitError);
pyo3::import_exception!(pleach._errors, OutputError);
pyo3::import_exception!(pleach._errors, ParseError);
pyo3::import_exception!(pleach._errors, SelectorError);
pyo3::import_exception!(pleach._errors, TableError);

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// What `?` makes of an error of the library's or of Python's. It needs no GIL.
pub struct Failure(PyErr);

impl From<pleach::Error> for Failure {
    fn from(error: pleach::Error) -> Failure {
        use io::ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof};

        let error = crate::advice::on_error(error);
        let (line, column) = error.position().map(|at| (at.line(), at.column())).unzip();
        let parts = (error.message().to_owned(), error.file().map(str::to_owned), line, column);
        Failure(match error.kind() {
            // These come from a decompressor.
            ErrorKind::Io(InvalidData | InvalidInput | Other | UnexpectedEof) => {
                ParseError::new_err(parts)
            }
            ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
            ErrorKind::Syntax | ErrorKind::Encoding | ErrorKind::Unsupported => {
                ParseError::new_err(parts)
            }
            ErrorKind::Limit(_) => LimitError::new_err(parts),
            ErrorKind::Table => TableError::new_err(parts),
            ErrorKind::Selector => SelectorError::new_err(parts),
            ErrorKind::Edit | ErrorKind::Risk => EditError::new_err(parts),
            ErrorKind::Output => OutputError::new_err(parts),
            _ => Error::new_err(parts),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}

/// A diagnostic that has outlived its document. Python gets it as a `pleach.Diagnostic`.
pub struct Report {
    diagnostic: Diagnostic,
    position: Option<Position>,
    file: Option<String>,
}

impl Report {
    pub fn new(diagnostic: &Diagnostic, position: Option<Position>) -> Report {
        Report { diagnostic: diagnostic.clone(), position, file: None }
    }

    pub fn all(diagnostics: &[Diagnostic], document: &Document) -> Vec<Report> {
        let report = |each: &Diagnostic| Report {
            file: document.source_name(each.span()).map(str::to_owned),
            ..Report::new(each, document.position(each.span()))
        };
        diagnostics.iter().map(report).collect()
    }
}

impl<'py> IntoPyObject<'py> for Report {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Report { diagnostic, position, file } = self;
        let (line, column) = position.map(|at| (at.line(), at.column())).unzip();
        let (code, severity) = (diagnostic.code().name(), diagnostic.severity().name());
        let parts = (code, diagnostic.message(), line, column, file, severity);
        py.import("pleach._errors")?.call_method1("Diagnostic", parts)
    }
}
