//! Where a document came from. That is enough to make it again, in this process or another.

use std::borrow::Cow;
use std::path::PathBuf;

use pleach::{Document, Error, ErrorKind, Format, Syntax};
use pyo3::prelude::*;

use crate::parser::Parser;

/// How a document is parsed.
pub struct Origin {
    pub parser: Py<Parser>,
    pub url: Option<String>,
    pub path: Option<PathBuf>,
}

/// What a document is made from.
#[derive(Clone)]
pub enum Markup<'a> {
    Text(String),
    Bytes(Cow<'a, [u8]>),
    /// A match of a stream, written out, with the element whose content it is read as.
    Match(String, Option<String>),
}

/// What a document needs beside its own text, to know its input.
pub enum Kept {
    /// Nothing but whether a byte order mark came first.
    Text {
        has_mark: bool,
    },
    Bytes(Vec<u8>),
    /// It is a match of a stream, and was never parsed alone.
    Streamed,
}

const MARK: &str = "\u{FEFF}";

/// What a match of an HTML stream may have stood in, as far as that changes how it is read.
const CONTEXTS: [&str; 4] = ["template", "html", "svg svg", "math math"];

impl Origin {
    pub fn parser(&self) -> pleach::Parser {
        let parser = self.url.iter().fold(self.parser.get().inner.clone(), |it, url| it.url(url));
        self.path.iter().fold(parser, pleach::Parser::location)
    }

    /// Markup that gives the same tree as this match of a stream.
    pub fn excerpt(&self, document: &Document) -> Result<Markup<'static>, Error> {
        let (text, contexts) = match document.dtd().syntax() {
            Syntax::Html => (document.root().html(), &CONTEXTS[..]),
            Syntax::Xml => (document.root().render(Format::Xml)?, &[][..]),
            _ => (document.original_text().to_owned(), &[][..]),
        };
        let contexts = contexts.iter().map(|&context| Some(context.to_owned())).chain([None]);
        let mut all = contexts.map(|context| Markup::Match(text.clone(), context));
        let is_same = |markup: &Markup<'_>| {
            let parsed = markup.clone().parse(&self.parser());
            parsed.is_ok_and(|(copy, _)| outline(&copy).eq(outline(document)))
        };
        let lost = "this match of a stream is another tree when it is parsed alone: use its `xml`";
        all.find(is_same).ok_or_else(|| Error::new(ErrorKind::Output, lost))
    }
}

/// Each node's name, namespace, text and number of children, which together fix the tree's shape.
fn outline(document: &Document) -> impl Iterator<Item = ([Option<&str>; 3], usize)> {
    let nodes = document.root().descendants();
    nodes.map(|node| ([node.name(), node.namespace(), node.value()], node.children().count()))
}

impl Markup<'_> {
    pub fn parse(self, parser: &pleach::Parser) -> Result<(Document, Kept), Error> {
        match self {
            Markup::Text(text) => {
                let kept = Kept::Text { has_mark: text.starts_with(MARK) };
                Ok((parser.parse_string(text)?, kept))
            }
            Markup::Bytes(bytes) => {
                let (document, has_mark) =
                    (parser.parse_bytes(&bytes)?, bytes.starts_with(MARK.as_bytes()));
                let is_text = document
                    .encoding()
                    .is_some_and(|it| it.name() == "UTF-8" && !it.is_malformed());
                let kept =
                    if is_text { Kept::Text { has_mark } } else { Kept::Bytes(bytes.into()) };
                Ok((document, kept))
            }
            Markup::Match(text, context) => {
                let parser = context.into_iter().fold(parser.clone(), pleach::Parser::context);
                let mut document = parser.parse_string(text)?;
                // A `body` comes with a `head`, and a `head` with a `body`.
                let implied = document.root().children().filter(|node| node.is_implied());
                let implied: Vec<_> = implied.map(pleach::Node::id).collect();
                implied.into_iter().try_for_each(|node| document.remove(node))?;
                Ok((document, Kept::Streamed))
            }
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Markup::Text(text) | Markup::Match(text, _) => text.as_bytes(),
            Markup::Bytes(bytes) => bytes,
        }
    }
}

impl Kept {
    /// What `document` was parsed from; `None` for a match of a stream.
    pub fn markup(&self, document: &Document) -> Option<Markup<'static>> {
        Some(match *self {
            Kept::Text { has_mark } => {
                let text = [if has_mark { MARK } else { "" }, document.original_text()].concat();
                match document.encoding() {
                    Some(_) => Markup::Bytes(text.into_bytes().into()),
                    None => Markup::Text(text),
                }
            }
            Kept::Bytes(ref bytes) => Markup::Bytes(bytes.clone().into()),
            Kept::Streamed => return None,
        })
    }
}
