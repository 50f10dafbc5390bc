//! The pages of folders and containers, behind `pleach.read_pages` and `pleach.read_warc`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pleach::Error;
use pleach::files::{Opened, Picker};
use pleach::warc::{Reader, Response};
use pyo3::prelude::*;

use crate::error::Result;
use crate::input::{File, OpenFile, Raised};

/// The fields of a `pleach.Page`.
#[derive(IntoPyObject)]
struct Page {
    url: Option<String>,
    status: Option<u16>,
    date: Option<String>,
    media_type: String,
    charset: Option<String>,
    truncated: bool,
    body: Vec<u8>,
    part: Option<String>,
}

/// The files of a folder that hold documents, or that match the patterns.
#[pyfunction]
pub fn list_folder(py: Python<'_>, folder: PathBuf, globs: Vec<String>) -> Result<Vec<OsString>> {
    let picker = globs.iter().try_fold(Picker::new(), |picker, glob| picker.glob(glob))?;
    let files =
        || picker.pick(&folder).into_iter().map(|path| Ok(path?.into_os_string())).collect();
    Ok(py.detach::<Result<_, Error>, _>(files)?)
}

#[pymethods]
impl OpenFile {
    /// The next page, or None at the end. After a damaged part's error, the others still follow.
    fn read(&mut self, py: Python<'_>) -> Result<Option<Page>> {
        let contents = self.contents.get_mut().unwrap_or_else(PoisonError::into_inner);
        let opener = &self.opener.get().inner;
        let next = || contents.find_map(|unread| unread.and_then(|it| it.read(opener)).transpose());
        Ok(self.raised.first(py.detach(next).transpose())?.map(Page::from))
    }
}

impl From<Opened> for Page {
    fn from(opened: Opened) -> Page {
        let origin = opened.origin();
        Page {
            url: origin.url().map(str::to_owned),
            status: origin.status(),
            date: origin.date().map(str::to_owned),
            media_type: origin.media_type().to_owned(),
            charset: origin.charset().map(str::to_owned),
            truncated: origin.is_truncated(),
            body: opened.bytes().to_vec(),
            part: origin.part().map(str::to_owned),
        }
    }
}

/// The responses of a WARC file, of any media type.
#[pyclass(module = "pleach._native")]
pub struct Responses {
    /// Only `&mut self` reaches it. The mutex makes it `Sync`, as a class must be.
    reader: Mutex<Reader<'static>>,
    raised: Raised,
}

#[pymethods]
impl Responses {
    #[new]
    fn new(
        py: Python<'_>,
        read: Py<PyAny>,
        media_types: Option<Vec<String>>,
        max_size: u64,
    ) -> Result<Responses> {
        let (file, raised) = File::buffered(read);
        let reader = raised.first(py.detach(|| Reader::new(file)))?.max_size(max_size);
        let reader = reader.media_types(move |own| {
            media_types.as_ref().is_none_or(|all| all.iter().any(|it| it.eq_ignore_ascii_case(own)))
        });
        Ok(Responses { reader: Mutex::new(reader), raised })
    }

    /// As `OpenFile.read`.
    fn read(&mut self, py: Python<'_>) -> Result<Option<Page>> {
        let reader = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.raised.first(py.detach(|| reader.next().map(|response| page(&response?)).transpose()))
    }
}

fn page(response: &Response) -> Result<Page, Error> {
    let in_page = |error: Error| Error::new(error.kind(), format!("{}: {error}", response.url()));
    Ok(Page {
        url: Some(response.url().to_owned()),
        status: Some(response.status()),
        date: response.field("WARC-Date").map(str::to_owned),
        media_type: response.media_type().to_owned(),
        charset: response.charset().map(str::to_owned),
        truncated: response.is_truncated(),
        body: response.body().map_err(in_page)?.into_owned(),
        part: None,
    })
}
