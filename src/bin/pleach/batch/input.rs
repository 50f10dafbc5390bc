//! One document, as a job gets it.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use pleach::files::Choice;
use pleach::{Diagnostic, Document, Encoding, Error, ErrorKind, Parser, Position, Syntax, warc};
use serde_json::Value;

use super::settings::{Reading, Settings};
use super::{Output, doubts, paths};
use crate::Result;

/// A document's bytes, where they came from, and how to parse them.
pub struct Input {
    file: String,
    path: PathBuf,
    fetch: Option<Fetch>,
    pub(super) bytes: Vec<u8>,
    is_unpacked: bool,
    is_one_of_many: bool,
    reading: Reading,
}

/// What a WARC record says of its page.
struct Fetch {
    url: String,
    status: u16,
    date: Option<String>,
}

impl Input {
    pub(super) fn from_file(
        path: &Path,
        bytes: Vec<u8>,
        is_unpacked: bool,
        settings: &Settings<'_>,
    ) -> Result<Input> {
        let mut reading = settings.reading_of(settings.options.choose(path), &bytes)?;
        if !paths::is_standard_input(path) {
            reading.parser = reading.parser.location(path);
        }
        let (file, is_one_of_many) = (paths::name(path), settings.are_many);
        Ok(Input {
            file,
            path: path.into(),
            fetch: None,
            bytes,
            is_unpacked,
            is_one_of_many,
            reading,
        })
    }

    pub(super) fn from_response(
        archive: &Path,
        response: &warc::Response,
        bytes: Vec<u8>,
        settings: &Settings<'_>,
    ) -> Result<Input> {
        let served = settings.options.overrule(Choice::by_media_type(response.media_type()));
        let mut reading = settings.reading_of(served, &bytes)?;
        // `--encoding` comes before a server's charset.
        let charset = response.charset().filter(|_| settings.options.encoding.is_none());
        reading.parser =
            charset.into_iter().fold(reading.parser.url(response.url()), Parser::encoding);
        let fetch = Some(Fetch {
            url: response.url().to_owned(),
            status: response.status(),
            date: response.field("WARC-Date").map(str::to_owned),
        });
        let (file, path) = (paths::name(archive), archive.into());
        Ok(Input { file, path, fetch, bytes, is_unpacked: true, is_one_of_many: true, reading })
    }

    /// What results call it: its URL, or else its file.
    pub fn name(&self) -> &str {
        self.url().unwrap_or(&self.file)
    }

    /// What errors and warnings call it: enough to find it again.
    pub fn place(&self) -> String {
        self.url().map_or_else(|| self.file.clone(), |url| format!("{}: {url}", self.file))
    }

    /// Where a crawler fetched it from.
    pub fn url(&self) -> Option<&str> {
        self.fetch.as_ref().map(|fetch| &*fetch.url)
    }

    /// The same, if links can be resolved against it. Crawlers also store URLs that do not parse.
    pub fn base_url(&self, output: &mut Output<'_>) -> Option<&str> {
        let url = self.url()?;
        if url::Url::parse(url).is_err() {
            output.warn(format!("{}: its URL does not parse, and is no base", self.place()));
            return None;
        }
        Some(url)
    }

    /// Whether its bytes came out of a compressed file or a WARC file.
    pub fn is_unpacked(&self) -> bool {
        self.is_unpacked
    }

    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        Some(&*self.path).filter(|path| !paths::is_standard_input(path))
    }

    pub fn parser(&self) -> &Parser {
        &self.reading.parser
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether output must say which document it is about.
    pub fn is_one_of_many(&self) -> bool {
        self.is_one_of_many
    }

    /// The fields by which a line of JSON names it.
    pub fn origin(&self) -> impl Iterator<Item = (&'static str, &str)> {
        std::iter::once(("file", self.file.as_str())).chain(self.url().map(|url| ("url", url)))
    }

    /// The same, and for a page of a crawl its `status` and when it was `fetched`.
    pub fn members(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let fetch = self.fetch.iter().flat_map(|Fetch { status, date, .. }| {
            let fetched = date.as_deref().map(|date| ("fetched", date.into()));
            std::iter::once(("status", Value::from(*status))).chain(fetched)
        });
        self.origin().map(|(name, text)| (name, text.into())).chain(fetch)
    }

    /// Hands its bytes to the parser, and warns if the result is probably not what the user wants.
    pub fn parse(&mut self, output: &mut Output<'_>) -> Result<Document> {
        let document = self.reading.parser.parse_vec(std::mem::take(&mut self.bytes))?;
        self.warn_of_doubts(&document, output);
        Ok(document)
    }

    /// The same, but it keeps its bytes, and a template that is only part of a page is parsed as a fragment.
    pub fn parse_page_or_partial(&self, output: &mut Output<'_>) -> Result<Document> {
        let mut document = self.parser().parse_bytes(&self.bytes)?;
        if document.dtd().has_code() && !self.reading.is_fragment && document.is_partial() {
            document = self.parser().clone().fragment(true).parse_bytes(&self.bytes)?;
        }
        self.warn_of_doubts(&document, output);
        Ok(document)
    }

    /// The warnings of [`Input::parse`].
    pub fn warn_of_doubts(&self, document: &Document, output: &mut Output<'_>) {
        for doubt in doubts::about(document, &self.reading) {
            output.warn(format!("{}: {doubt}", self.place()));
        }
    }

    /// The same warning about the encoding, for a document that was read as a stream.
    pub fn warn_of_encoding(&self, encoding: Encoding, output: &mut Output<'_>) {
        if let Some(doubt) = doubts::about_encoding(encoding) {
            output.warn(format!("{}: {doubt}", self.place()));
        }
    }

    /// A parser that was not asked for diagnostics still reports its repairs of XML, and what it
    /// left out, such as an entity that it may not read. This warns of the first of each code.
    pub fn warn_of_omissions(&self, document: &Document, output: &mut Output<'_>) {
        let mut by_code = IndexMap::new();
        for omission in document.diagnostics() {
            by_code
                .entry(omission.code())
                .and_modify(|(_, more)| *more += 1)
                .or_insert((omission, 0));
        }
        for (first, more) in by_code.into_values() {
            let file =
                document.source_name(first.span()).map_or_else(|| self.place(), str::to_owned);
            output.warn(summary(&file, first, document.position(first.span()), more));
        }
    }

    /// One such warning: of the first diagnostic of its code, and how many more there were.
    pub fn warn_of(
        &self,
        first: &Diagnostic,
        at: Option<Position>,
        more: u64,
        output: &mut Output<'_>,
    ) {
        output.warn(summary(&self.place(), first, at, more));
    }

    /// A job's error, with the document's name and the flag that would have got past it.
    pub(super) fn explain(&self, error: Error) -> Error {
        let is_fault = matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Encoding);
        let is_strict = self.reading.syntax == Syntax::Xml && !self.reading.recovers;
        let Some(at) = error.position().filter(|_| is_fault && is_strict) else {
            return error.in_file(self.place());
        };
        let file = error.file().map_or_else(|| self.place(), str::to_owned);
        Error::new(error.kind(), format!("{} (--recover reads on)", error.message()))
            .at(at)
            .in_file(file)
    }
}

fn summary(file: &str, first: &Diagnostic, at: Option<Position>, more: u64) -> String {
    let at = at.map(|at| format!(":{at}")).unwrap_or_default();
    let rest = match (first.code().name(), more) {
        ("not-well-formed", 0) => " (repaired)".to_owned(),
        ("not-well-formed", _) => {
            format!(" (repaired, with {more} more; `pleach check --recover` lists them)")
        }
        (_, 0) => String::new(),
        _ => format!(" (and {more} more like it)"),
    };
    format!("{file}{at}: {}{rest}", first.message())
}
