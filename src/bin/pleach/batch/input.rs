//! One document, as a job gets it.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use pleach::{Document, Parser, Syntax, warc};

use super::{Output, paths};
use crate::{Result, compression};

/// What the files of one type share.
pub(super) struct Settings {
    pub parser: Parser,
    pub syntax: Syntax,
    /// Whether `--syntax` or `--dtd` was given.
    pub has_syntax: bool,
    pub are_many: bool,
    pub is_fragment: bool,
    /// Whether `--encoding` was given, which comes before a server's charset.
    pub has_encoding: bool,
}

/// A document's bytes, where they came from, and how to parse them.
pub struct Input {
    file: String,
    url: Option<String>,
    bytes: Vec<u8>,
    parser: Parser,
    settings: Arc<Settings>,
}

impl Input {
    pub(super) fn from_file(path: &Path, bytes: Vec<u8>, settings: Arc<Settings>) -> Input {
        let parser = settings.parser.clone();
        let parser = if paths::is_standard_input(path) { parser } else { parser.location(path) };
        Input { file: paths::name(path), url: None, bytes, parser, settings }
    }

    /// `None` if the response has no type, and does not start as markup does.
    pub(super) fn from_response(
        archive: &Path,
        response: &warc::Response,
        settings: Arc<Settings>,
    ) -> Result<Option<Input>> {
        let charset = response.charset().filter(|_| !settings.has_encoding);
        let parser = charset.into_iter().fold(settings.parser.clone(), Parser::encoding);
        let url = Some(response.url().to_owned());
        let mut input =
            Input { file: paths::name(archive), url, bytes: Vec::new(), parser, settings };
        input.bytes = response.body().map_err(|error| error.in_file(input.place()))?.into_owned();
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
    pub(super) fn place(&self) -> String {
        self.url().map_or_else(|| self.file.clone(), |url| format!("{}: {url}", self.file))
    }

    /// Where a crawler fetched it from.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether output must say which document it is about.
    pub fn is_one_of_many(&self) -> bool {
        self.settings.are_many || self.url.is_some()
    }

    /// The fields by which a line of JSON names it.
    pub fn origin(&self) -> impl Iterator<Item = (&'static str, &str)> {
        std::iter::once(("file", self.file.as_str())).chain(self.url().map(|url| ("url", url)))
    }

    /// Parses it, and warns if the result is probably not what the user wants.
    pub fn parse(&self, output: &mut Output<'_>) -> Result<Document> {
        let document = self.parser.parse_bytes(&self.bytes)?;
        let doubt_about_bytes = self.doubt_about_file().or_else(|| doubt_about_encoding(&document));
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

    fn doubt_about_file(&self) -> Option<String> {
        let format = compression::unread_format(&self.bytes)?;
        Some(format!("this looks like a {format} file, and was parsed as it is; unpack it first"))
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
