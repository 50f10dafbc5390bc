//! The pages of a WARC file, behind `pleach.read_warc`.

use std::sync::{Mutex, PoisonError};

use pleach::Error;
use pleach::warc::{Reader, Response};
use pyo3::prelude::*;

use crate::error::Result;
use crate::input::{Input, Raised};

#[pyclass(module = "pleach._native")]
pub struct Responses {
    /// Only `&mut self` reaches it. The mutex makes it `Sync`, as a class must be.
    reader: Mutex<Reader<'static>>,
    raised: Raised,
}

/// The fields of a `pleach.Page`.
#[derive(IntoPyObject)]
struct Page {
    url: String,
    status: u16,
    date: Option<String>,
    media_type: String,
    charset: Option<String>,
    truncated: bool,
    body: Vec<u8>,
}

#[pymethods]
impl Responses {
    #[new]
    fn new(
        input: &mut Input,
        media_types: Option<Vec<String>>,
        max_size: u64,
    ) -> Result<Responses> {
        let (content, raised) = input.take()?;
        let reader = Reader::from(content).max_size(max_size).media_types(move |own| {
            media_types.as_ref().is_none_or(|all| all.iter().any(|it| it.eq_ignore_ascii_case(own)))
        });
        Ok(Responses { reader: Mutex::new(reader), raised })
    }

    /// The next page, or None at the end. After a damaged record's error, the others still follow.
    fn read(&mut self, py: Python<'_>) -> Result<Option<Page>> {
        let reader = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.raised.first(py.detach(|| reader.next().map(|response| page(&response?)).transpose()))
    }
}

fn page(response: &Response) -> Result<Page, Error> {
    let in_page = |error: Error| Error::new(error.kind(), format!("{}: {error}", response.url()));
    Ok(Page {
        url: response.url().to_owned(),
        status: response.status(),
        date: response.field("WARC-Date").map(str::to_owned),
        media_type: response.media_type().to_owned(),
        charset: response.charset().map(str::to_owned),
        truncated: response.is_truncated(),
        body: response.body().map_err(in_page)?.into_owned(),
    })
}
