//! Tokens to structure, by the rules of the table's syntax.

mod doctype;
pub(crate) mod html;
mod keep;
mod sgml;
pub(crate) mod xml;

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use self::html::{Context, HtmlParser};
use self::sgml::SgmlRules;
pub use self::xml::Identifiers;
use self::xml::XmlRules;
use crate::base::diagnostic::Code;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{Limit, Limits};
use crate::declarations::Resolver;
use crate::dtd::{Dtd, Syntax};
use crate::input::{self, Charset, Decoded};
use crate::store::Store;
use crate::store::sink::{Progress, Repairs, Rules};
use crate::store::sources::Source;
use crate::tree::Document;
use crate::tree::builder::TreeBuilder;

/// Parses a document with a table and options. One parser can serve many documents and threads.
///
/// ```
/// use pleach::{Dtd, Parser};
///
/// let parser = Parser::new(&Dtd::html()).fragment(true);
/// let doc = parser.parse_bytes(b"<tr><td>caf\xC3\xA9")?;
/// assert_eq!(doc.root_element().unwrap().name(), Some("tr"));
/// assert_eq!(doc.encoding().unwrap().name(), "UTF-8");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Parser {
    pub(crate) dtd: Dtd,
    pub(crate) limits: Limits,
    diagnostics: bool,
    ignored: Vec<Code>,
    pub(crate) scripting: bool,
    encoding: Option<String>,
    fragment: bool,
    context: Option<String>,
    pub(crate) namespaces: bool,
    recover: bool,
    url: Option<Arc<str>>,
    pedantic: bool,
    keeps_source: bool,
    resolver: Option<Arc<dyn Resolver>>,
    pub(crate) location: Option<Arc<str>>,
}

/// A parser for today's HTML.
impl Default for Parser {
    fn default() -> Parser {
        Parser::new(&Dtd::html())
    }
}

impl Parser {
    /// A parser for the table's syntax, with every option at its default.
    pub fn new(dtd: &Dtd) -> Parser {
        Parser {
            dtd: dtd.clone(),
            limits: Limits::default(),
            diagnostics: false,
            ignored: Vec::new(),
            scripting: false,
            encoding: None,
            fragment: false,
            context: None,
            namespaces: true,
            recover: false,
            url: None,
            pedantic: false,
            keeps_source: false,
            resolver: None,
            location: None,
        }
    }

    /// Whether to record each repair. Off by default, and then it costs nothing.
    pub fn diagnostics(mut self, wanted: bool) -> Parser {
        self.diagnostics = wanted;
        self
    }

    /// Leaves these codes out of the diagnostics and of [`Document::check`]. They then do not count
    /// toward [`Limit::Diagnostics`].
    pub fn ignore(mut self, codes: impl IntoIterator<Item = Code>) -> Parser {
        self.ignored.extend(codes);
        self
    }

    /// Whether to read `noscript` as text, as a browser with scripts does. Off by default.
    pub fn scripting(mut self, enabled: bool) -> Parser {
        self.scripting = enabled;
        self
    }

    /// Reads bytes in this encoding, whatever the document declares, unless they start with a byte
    /// order mark. An unknown label is an error when bytes are parsed.
    pub fn encoding(mut self, label: impl Into<String>) -> Parser {
        self.encoding = Some(label.into());
        self
    }

    /// Whether the input is a fragment of HTML: any, a bare `<tr>` included. Its nodes stand
    /// directly under the root.
    pub fn fragment(mut self, is_fragment: bool) -> Parser {
        self.fragment = is_fragment;
        self
    }

    /// Parses a fragment of HTML as the content of this element, such as `td` or `svg path`.
    pub fn context(mut self, element: impl Into<String>) -> Parser {
        self.context = Some(element.into());
        self
    }

    /// Whether XML's names have namespaces. On by default. Without them, `:` is a letter like any
    /// other, and `xmlns` an ordinary attribute.
    pub fn namespaces(mut self, enabled: bool) -> Parser {
        self.namespaces = enabled;
        self
    }

    /// Whether to repair XML that is not well formed, in trees and streams. Off by default. Each
    /// repair is a diagnostic with the code `not-well-formed`, even if none were asked for.
    ///
    /// ```
    /// let parser = pleach::Parser::new(&pleach::Dtd::xml()).recover(true);
    /// let doc = parser.parse("<a>Tea & <b>milk</a>")?;
    /// assert_eq!((&*doc.root().text(), doc.diagnostics().len()), ("Tea & milk", 2));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn recover(mut self, wanted: bool) -> Parser {
        self.recover = wanted;
        self
    }

    /// Where the document was fetched from. If its encoding has to be guessed, the top-level domain
    /// says which are likely.
    pub fn url(mut self, url: &str) -> Parser {
        self.url = Some(url.into());
        self
    }

    /// Whether the [diagnostics](Parser::diagnostics) also point out what SGML allows but is
    /// usually a typo: a tag that only the next `<` closes, as in `<idx<minor>`. In XML, they
    /// point out a document that declares no element, and so cannot be valid. Off by default.
    pub fn pedantic(mut self, wanted: bool) -> Parser {
        self.pedantic = wanted;
        self
    }

    /// Sets a limit to a fixed number.
    pub fn limit(mut self, limit: Limit, most: u64) -> Parser {
        self.limits.set(limit, most);
        self
    }

    /// The table that it parses by.
    pub fn dtd(&self) -> &Dtd {
        &self.dtd
    }

    /// Parses text.
    ///
    /// # Errors
    ///
    /// HTML fails only at a [`Limit`]. XML also fails if it is not well formed, unless the parser
    /// [recovers](Parser::recover), and SGML if it uses a feature that is not supported or its
    /// DOCTYPE cannot be read.
    pub fn parse(&self, text: &str) -> Result<Document, Error> {
        self.check_size(text.len())?;
        // A byte order mark survives `read_to_string`, and is no part of the document.
        let document =
            self.build(text.strip_prefix('\u{FEFF}').unwrap_or(text).to_owned(), None)?;
        Ok(self.with_record(document, text.as_bytes()))
    }

    /// As [`Parser::parse`], but the document keeps this string, and so needs no copy of it.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse`].
    pub fn parse_string(&self, mut text: String) -> Result<Document, Error> {
        if self.keeps_source {
            return self.parse(&text);
        }
        self.check_size(text.len())?;
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        self.build(text, None)
    }

    /// Parses bytes. Their encoding is that of a byte order mark, else of [`Parser::encoding`],
    /// else what the first 64 KB declare, else a guess.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse`], or [`ErrorKind::Encoding`].
    pub fn parse_bytes(&self, bytes: &[u8]) -> Result<Document, Error> {
        Ok(self.with_record(self.decode_and_build(bytes.into())?, bytes))
    }

    /// As [`Parser::parse_bytes`], but a large document in UTF-8 keeps these bytes, and so needs no
    /// copy of them.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_bytes`].
    pub fn parse_vec(&self, bytes: Vec<u8>) -> Result<Document, Error> {
        if self.keeps_source {
            self.parse_bytes(&bytes)
        } else {
            self.decode_and_build(bytes.into())
        }
    }

    fn decode_and_build(&self, bytes: Cow<'_, [u8]>) -> Result<Document> {
        self.check_size(bytes.len())?;
        let Decoded { text, encoding, repairs } =
            input::decode(bytes, self.dtd.table(), self.decoding()?)?;
        self.check_size(text.len())?;
        let mut document = self.build(text, Some(repairs))?;
        document.encoding = Some(encoding);
        Ok(document)
    }

    /// Reads to the end, or just past [`Limit::Size`], and parses the bytes.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_bytes`], or [`ErrorKind::Io`].
    pub fn parse_reader(&self, reader: impl Read) -> Result<Document, Error> {
        let mut bytes = Vec::new();
        reader.take(self.limits.get(Limit::Size) + 1).read_to_end(&mut bytes)?;
        self.parse_vec(bytes)
    }

    fn check_size(&self, length: usize) -> Result<()> {
        let most = self.limits.get(Limit::Size);
        if length as u64 > most { Err(Error::limit(Limit::Size, most)) } else { Ok(()) }
    }

    pub(crate) fn is_for_fragments(&self) -> bool {
        self.fragment || self.context.is_some()
    }

    pub(crate) fn charset(&self) -> Result<Option<Charset>> {
        self.encoding.as_deref().map(input::charset_for).transpose()
    }

    pub(crate) fn decoding(&self) -> Result<input::Options<'_>> {
        Ok(input::Options {
            label: self.charset()?,
            url: self.url.as_deref(),
            recovers: self.recover,
        })
    }

    pub(crate) fn store(&self, text: String) -> Store {
        let mut store =
            Store::new(Source::new(text), self.dtd.clone(), self.limits.clone(), self.diagnostics);
        store.ignore(&self.ignored);
        store
    }

    pub(crate) fn rules<K: Repairs>(&self, store: Store, sink: K) -> Result<Box<dyn Rules<K>>> {
        let syntax = self.dtd.syntax();
        if syntax != Syntax::Html && self.is_for_fragments() {
            return Err(Error::new(ErrorKind::Usage, "only HTML can be parsed as a fragment"));
        }
        if syntax == Syntax::Html {
            let whole = if self.fragment { Context::AnyFragment } else { Context::Document };
            let context = self.context.as_deref().map_or(whole, Context::Element);
            return Ok(HtmlParser::new(store, sink, self.scripting, context)?);
        }
        if syntax == Syntax::Xml {
            return Ok(Box::new(XmlRules::new(self, store, sink)));
        }
        Ok(Box::new(SgmlRules::new(self, store, sink)?))
    }

    fn build(&self, text: String, repairs: Option<input::Repairs>) -> Result<Document> {
        let mut store = self.store(text);
        if let Some(mut repairs) = repairs {
            store.take_repairs(&mut repairs);
        }
        let builder = TreeBuilder::new(&mut store);
        let mut rules = self.rules(store, builder)?;
        while rules.advance()? == Progress::Paused {}
        let (store, builder, findings) = rules.into_parts();
        let mut document = builder.finish(store, findings)?;
        document.findings.context.clone_from(&self.context);
        (document.scripting, document.has_namespaces) = (self.scripting, self.namespaces);
        Ok(document)
    }
}

/// Parses an HTML document into the tree that a browser builds.
///
/// ```
/// let doc = pleach::parse("<p>One<p>Two")?;
/// assert_eq!(doc.root().text(), "OneTwo");
/// # Ok::<(), pleach::Error>(())
/// ```
///
/// # Errors
///
/// Only at a [`Limit`].
pub fn parse(text: &str) -> Result<Document, Error> {
    Parser::new(&Dtd::html()).parse(text)
}
