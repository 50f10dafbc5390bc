//! One document, as a job gets it.

use std::sync::Arc;

use pleach::{Document, Parser};

use super::Output;
use crate::Result;

/// A document's bytes, where they came from, and the parser for them.
pub struct Input {
    pub(super) file: String,
    pub(super) bytes: Vec<u8>,
    pub(super) parser: Arc<Parser>,
    pub(super) is_one_of_many: bool,
    #[allow(dead_code)]
    pub(super) is_fragment: bool,
}

impl Input {
    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.file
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
        std::iter::once(("file", self.file.as_str()))
    }

    /// Parses it, and warns if the result is probably not what the user wants.
    pub fn parse(&self, output: &mut Output<'_>) -> Result<Document> {
        let document = self.parser.parse_bytes(&self.bytes)?;
        let mut warn = |message: &str| output.warn(format!("{}: {message}", self.name()));
        if let Some(encoding) = document.encoding() {
            let name = encoding.name();
            if encoding.looks_like_utf8() {
                warn(&format!(
                    "read as {name}, as it declares, but it looks like UTF-8; try --encoding utf-8"
                ));
            } else if encoding.is_malformed() {
                warn(&format!(
                    "some bytes are not valid {name} and became U+FFFD; \
                     if it is in another encoding, name that with --encoding"
                ));
            }
        }
        Ok(document)
    }
}
