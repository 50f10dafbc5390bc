//! One document, as a job gets it.

use std::io::Write;
use std::path::Path;

use pleach::__private::methods::*;
use pleach::__private::{LARGE_PAGE, advise, omissions};
use pleach::check::Severity;
use pleach::files::{Doubt, Opened};
use pleach::{Code, Diagnostic, Document, Encoding, Error, Parser, Position};
use serde_json::{Map, Value};

use super::Output;
use crate::{Result, advice, console};

/// A document's bytes, where they came from, and how to parse them.
pub struct Input {
    opened: Opened,
    name: String,
    is_one_of_many: bool,
}

impl Input {
    pub(super) fn new(opened: Opened, are_many_files: bool, output: &mut Output<'_>) -> Input {
        let origin = opened.origin();
        let name = origin.url().map_or_else(|| origin.to_string(), str::to_owned);
        let is_one_of_many = are_many_files || origin.url().or(origin.part()).is_some();
        let input = Input { opened, name, is_one_of_many };
        input.warn(input.opened.origin().is_truncated().then_some(Doubt::Truncated), output);
        input
    }

    /// Fails if the memory for a large document cannot be had. A large page of a container also
    /// waits for its turn, and so has the memory to itself.
    pub(super) fn make_room(&self, output: &mut Output<'_>) -> Result<()> {
        if self.bytes().len() > LARGE_PAGE && self.is_unpacked() {
            output.wait_for_turn();
        }
        self.opened.check_room()
    }

    /// What results call it: its URL, or else its file and its part.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What errors and warnings call it: enough to find it again.
    pub fn place(&self) -> String {
        self.opened.origin().to_string()
    }

    /// The file that it is, or that holds it.
    pub fn file(&self) -> &str {
        self.opened.origin().file()
    }

    /// Where it was fetched from.
    pub fn url(&self) -> Option<&str> {
        self.opened.origin().url()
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

    /// Whether its bytes came out of a compressed file or a container.
    pub fn is_unpacked(&self) -> bool {
        self.opened.is_unpacked()
    }

    /// `None` for standard input, and for a page of a container.
    pub fn path(&self) -> Option<&Path> {
        self.opened.path()
    }

    pub fn parser(&self) -> &Parser {
        self.opened.parser()
    }

    /// How much a problem matters in this document. It is `None` if the project ignores the code.
    pub fn severity(&self, code: Code) -> Option<Severity> {
        self.opened.setup().severity(code)
    }

    pub fn bytes(&self) -> &[u8] {
        self.opened.bytes()
    }

    /// Whether output must say which document it is about.
    pub fn is_one_of_many(&self) -> bool {
        self.is_one_of_many
    }

    /// The fields by which a line of JSON names it.
    pub fn origin(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let origin = self.opened.origin();
        let all = [("file", Some(origin.file())), ("part", origin.part()), ("url", origin.url())];
        all.into_iter().filter_map(|(name, text)| Some((name, text?)))
    }

    /// The same, and for a page of a crawl its `status` and when it was `fetched`.
    pub fn members(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let origin = self.opened.origin();
        let status = origin.status().map(|status| ("status", status.into()));
        let fetched = origin.date().map(|date| ("fetched", date.into()));
        self.origin().map(|(name, text)| (name, text.into())).chain(status).chain(fetched)
    }

    /// An object with those members, and then a command's own.
    pub fn object(
        &self,
        own: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Map<String, Value> {
        self.members().chain(own).map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// Among many documents, says that this one follows.
    pub fn write_heading(&self, output: &mut Output<'_>) -> Result<()> {
        if self.is_one_of_many {
            writeln!(output, "==> {} <==", console::printable(self.name()))?;
        }
        Ok(())
    }

    /// Hands its bytes to the parser, and warns if the result is probably not what the user wants.
    pub fn parse(&mut self, output: &mut Output<'_>) -> Result<Document> {
        let document = self.opened.parse()?;
        self.warn_of_doubts(&document, output);
        Ok(document)
    }

    /// The same, but it keeps its bytes, and a template that is only part of a page is parsed as a
    /// fragment.
    pub fn parse_page_or_partial(&self, output: &mut Output<'_>) -> Result<Document> {
        let document = self.opened.setup().parse_page_or_partial(self.bytes())?;
        self.warn_of_doubts(&document, output);
        Ok(document)
    }

    /// Parses what a job has made of its bytes in the same way, and warns of nothing again.
    pub fn parse_revised(&self, bytes: &[u8]) -> Result<Document> {
        self.opened.setup().parse_page_or_partial(bytes)
    }

    /// The warnings of [`Input::parse`].
    pub fn warn_of_doubts(&self, document: &Document, output: &mut Output<'_>) {
        self.warn(self.opened.setup().doubts(document), output);
    }

    /// The same warning about the encoding, for a document that was read as a stream.
    pub fn warn_of_encoding(&self, encoding: Encoding, output: &mut Output<'_>) {
        self.warn(Doubt::of_encoding(encoding), output);
    }

    fn warn(&self, doubts: impl IntoIterator<Item = Doubt>, output: &mut Output<'_>) {
        for doubt in doubts {
            output.warn(format!("{}: {}", self.place(), advice::on_doubt(&doubt)));
        }
    }

    /// Warns of the repairs of XML, and of what the parser left out, once for each code.
    pub fn warn_of_omissions(&self, document: &Document, output: &mut Output<'_>) {
        for (first, at, more) in omissions(document) {
            let file =
                document.source_name(first.span()).map_or_else(|| self.place(), str::to_owned);
            output.warn(self.summary(&file, first, at, more));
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
        output.warn(self.summary(&self.place(), first, at, more));
    }

    /// A job's error, with the document's name and the flag that would have got past it.
    pub(super) fn explain(&self, error: Error) -> Error {
        let advice = match self.opened.setup().could_recover(&error) {
            true => " (--recover reads on)",
            false => "",
        };
        advise(error, advice).in_file(self.place())
    }

    fn summary(&self, file: &str, first: &Diagnostic, at: Option<Position>, more: u64) -> String {
        let advice = advice::on_diagnostic(first, self.parser().dtd().syntax());
        let at = at.map(|at| format!(":{at}")).unwrap_or_default();
        let rest = match (first.code().name(), more) {
            ("not-well-formed", 0) => " (repaired)".to_owned(),
            ("not-well-formed", _) => {
                format!(" (repaired, with {more} more; `pleach check --recover` lists them)")
            }
            (_, 0) => String::new(),
            _ => format!(" (and {more} more like it)"),
        };
        format!("{file}{at}: {}{advice}{rest}", first.message())
    }
}
