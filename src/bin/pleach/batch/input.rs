//! One document, as a job gets it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use pleach::{Document, Parser, Syntax, warc};
use serde_json::Value;

use super::{Output, paths};
use crate::Result;

/// What the files of one type share.
pub(super) struct Settings {
    pub parser: Parser,
    pub syntax: Syntax,
    /// Whether `--syntax` or `--dtd` was given.
    pub has_syntax: bool,
    pub are_many: bool,
    /// Those of a WARC file's pages that are wanted, or none for all.
    pub statuses: Vec<u16>,
    pub max_page_size: u64,
    pub is_fragment: bool,
    /// Whether `--encoding` was given, which comes before a server's charset.
    pub has_encoding: bool,
}

/// A document's bytes, where they came from, and how to parse them.
pub struct Input {
    file: String,
    path: PathBuf,
    fetch: Option<Fetch>,
    bytes: Vec<u8>,
    is_compressed: bool,
    parser: Parser,
    settings: Arc<Settings>,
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
        is_compressed: bool,
        settings: Arc<Settings>,
    ) -> Input {
        let parser = settings.parser.clone();
        let parser = if paths::is_standard_input(path) { parser } else { parser.location(path) };
        Input {
            file: paths::name(path),
            path: path.into(),
            fetch: None,
            bytes,
            is_compressed,
            parser,
            settings,
        }
    }

    /// `None` if the response has no type, and does not start as markup does.
    pub(super) fn from_response(
        archive: &Path,
        response: &warc::Response,
        settings: Arc<Settings>,
    ) -> Result<Option<Input>> {
        let charset = response.charset().filter(|_| !settings.has_encoding);
        let parser = charset.into_iter().fold(settings.parser.clone(), Parser::encoding);
        let fetch = Some(Fetch {
            url: response.url().to_owned(),
            status: response.status(),
            date: response.field("WARC-Date").map(str::to_owned),
        });
        let (file, bytes) = (paths::name(archive), Vec::new());
        let mut input = Input {
            file,
            path: archive.into(),
            fetch,
            bytes,
            is_compressed: false,
            parser,
            settings,
        };
        input.bytes = body(response).map_err(|error| error.in_file(input.place()))?;
        let text = input.bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&input.bytes);
        let is_document =
            !response.media_type().is_empty() || text.trim_ascii_start().starts_with(b"<");
        Ok(is_document.then_some(input))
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
    #[allow(dead_code)]
    pub fn base_url(&self, output: &mut Output<'_>) -> Option<&str> {
        let url = self.url()?;
        if url::Url::parse(url).is_err() {
            output.warn(format!("{}: its URL does not parse, and is no base", self.place()));
            return None;
        }
        Some(url)
    }

    /// Whether its bytes came out of a compressed file or a WARC file.
    #[allow(dead_code)]
    pub fn is_unpacked(&self) -> bool {
        self.is_compressed || self.fetch.is_some()
    }

    /// `None` for standard input.
    #[allow(dead_code)]
    pub fn path(&self) -> Option<&Path> {
        Some(&*self.path).filter(|path| !paths::is_standard_input(path))
    }

    #[allow(dead_code)]
    pub fn parser(&self) -> &Parser {
        &self.parser
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether output must say which document it is about.
    pub fn is_one_of_many(&self) -> bool {
        self.settings.are_many || self.fetch.is_some()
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

    /// Parses it, and warns if the result is probably not what the user wants.
    pub fn parse(&self, output: &mut Output<'_>) -> Result<Document> {
        let document = self.parser.parse_bytes(&self.bytes)?;
        let doubt_about_bytes = doubt_about_encoding(&document);
        let doubt_about_tags =
            self.doubt_about_syntax(&document).or_else(|| self.doubt_about_tags(&document));
        for doubt in doubt_about_bytes.into_iter().chain(doubt_about_tags) {
            output.warn(format!("{}: {doubt}", self.place()));
        }
        Ok(document)
    }

    /// A parser that was not asked for diagnostics still reports what it left out of the tree,
    /// such as an entity that it may not read. This warns of the first of each code.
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
            let position = document.position(first.span()).map(|at| format!(":{at}"));
            let others = (more > 0).then(|| format!(" (and {more} more like it)"));
            let [position, others] = [position, others].map(Option::unwrap_or_default);
            output.warn(format!("{file}{position}: {}{others}", first.message()));
        }
    }

    /// XHTML also starts as XML does, but it has its root's start tag.
    fn doubt_about_syntax(&self, document: &Document) -> Option<String> {
        if self.settings.has_syntax
            || self.settings.syntax != Syntax::Html
            || !document.root_element()?.is_implied()
        {
            return None;
        }
        let start = document.root().source()?.trim_ascii_start();
        let (_, format, flag) =
            [("OFXHEADER", "OFX", "--dtd ofx"), ("<?xml", "XML", "--syntax xml")]
                .into_iter()
                .find(|(sign, ..)| start.starts_with(sign))?;
        Some(format!("this looks like {format}, but was parsed as HTML; try {flag}"))
    }

    fn doubt_about_tags(&self, document: &Document) -> Option<String> {
        let doubt = "tags such as <tr> were dropped, since no table holds them; try --fragment";
        (document.dropped_table_parts() && !self.settings.is_fragment).then(|| doubt.to_owned())
    }
}

/// A copy that there is no memory for is an error, like any other fault of one page.
fn body(response: &warc::Response) -> Result<Vec<u8>> {
    match response.body()? {
        Cow::Owned(decoded) => Ok(decoded),
        Cow::Borrowed(stored) => {
            let mut copy = Vec::new();
            copy.try_reserve_exact(stored.len()).map_err(std::io::Error::from)?;
            copy.extend_from_slice(stored);
            Ok(copy)
        }
    }
}

fn doubt_about_encoding(document: &Document) -> Option<String> {
    let encoding = document.encoding()?;
    let name = encoding.name();
    let text = document.root().source().unwrap_or_default();
    if let [0, _, 0, _, ..] | [_, 0, _, 0, ..] = text.as_bytes() {
        let label = if text.starts_with('\0') { "utf-16be" } else { "utf-16le" };
        Some(format!("it looks like UTF-16 with no byte order mark; try --encoding {label}"))
    } else if encoding.looks_like_utf8() {
        Some(format!(
            "read as {name}, as it declares, but it looks like UTF-8; try --encoding utf-8"
        ))
    } else if encoding.is_malformed() {
        Some(format!(
            "some bytes are not valid {name} and became U+FFFD; \
             if it is in another encoding, name that with --encoding"
        ))
    } else {
        None
    }
}
