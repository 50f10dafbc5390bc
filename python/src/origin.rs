//! Where a document came from, which is enough to parse it again.

use std::borrow::Cow;

use pleach::files::Setup;
use pleach::{Document, Error};
use pyo3::prelude::*;

use crate::opener::Opener;

const MARK: &str = "\u{FEFF}";

/// How a document is parsed.
pub struct Origin {
    pub opener: Py<Opener>,
    pub setup: Setup,
    pub url: Option<String>,
}

/// What a document is made from.
pub enum Markup<'a> {
    Text(String),
    Bytes(Cow<'a, [u8]>),
}

/// What a document needs beside its own text, to know its input.
pub enum Kept {
    /// Its text is its input, after a byte order mark or not.
    Text {
        has_mark: bool,
    },
    Bytes(Vec<u8>),
    /// It has no input of its own, as a match of a stream has none.
    Nothing,
}

impl Origin {
    pub fn parser(&self) -> pleach::Parser {
        self.url.iter().fold(self.setup.parser().clone(), |parser, url| parser.url(url))
    }
}

impl Markup<'_> {
    pub fn parse(self, parser: &pleach::Parser) -> Result<(Document, Kept), Error> {
        match self {
            Markup::Text(text) => {
                let kept = Kept::Text { has_mark: text.starts_with(MARK) };
                Ok((parser.parse_string(text)?, kept))
            }
            Markup::Bytes(bytes) => {
                let document = parser.parse_bytes(&bytes)?;
                let kept = Kept::of(&document, bytes);
                Ok((document, kept))
            }
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Markup::Text(text) => text.as_bytes(),
            Markup::Bytes(bytes) => bytes,
        }
    }
}

impl Kept {
    pub fn of(document: &Document, input: Cow<'_, [u8]>) -> Kept {
        match document.encoding().is_none_or(|it| it.name() == "UTF-8" && !it.is_malformed()) {
            true => Kept::Text { has_mark: input.starts_with(MARK.as_bytes()) },
            false => Kept::Bytes(input.into()),
        }
    }

    /// What `document` was parsed from.
    pub fn markup(&self, document: &Document) -> Option<Markup<'_>> {
        Some(match *self {
            Kept::Text { has_mark } => {
                let text = [if has_mark { MARK } else { "" }, document.original_text()].concat();
                match document.encoding() {
                    Some(_) => Markup::Bytes(text.into_bytes().into()),
                    None => Markup::Text(text),
                }
            }
            Kept::Bytes(ref bytes) => Markup::Bytes(bytes.into()),
            Kept::Nothing => return None,
        })
    }
}
