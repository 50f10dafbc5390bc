//! What all the documents of a run share, and the parser for each type of file.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;

use pleach::files::{Choice, FileType};
use pleach::{Parser, Syntax};

use super::lock;
use crate::Result;
use crate::options::ParseOptions;

pub(super) struct Settings<'a> {
    pub options: &'a ParseOptions,
    pub are_many: bool,
    /// Those of a WARC file's pages that are wanted, or none for all.
    pub statuses: &'a [u16],
    pub configure: &'a (dyn Fn(Parser) -> Parser + Sync),
    /// A table is loaded when a file first needs it.
    pub readings: Mutex<HashMap<Choice, Result<Reading>>>,
}

/// How the files of one type are parsed.
#[derive(Clone)]
pub(super) struct Reading {
    pub parser: Parser,
    pub syntax: Syntax,
    pub recovers: bool,
    /// Whether the user chose the syntax.
    pub is_by_flag: bool,
    pub is_fragment: bool,
}

impl Settings<'_> {
    /// Fails if no table loads for this file, so that wrong options are reported once, and first.
    pub fn prepare(&self, path: &Path) -> Result<()> {
        let Some(choice) = self.options.choose(path) else {
            let as_other =
                |error| match [FileType::Xml, FileType::Ofx].map(|it| self.reading(it.into())) {
                    [Err(_), Err(_)] => Err(error),
                    _ => Ok(()),
                };
            return self.reading(Choice::default()).map(drop).or_else(as_other);
        };
        self.reading(choice).map(drop)
    }

    /// `chosen` comes before what the content's `start` shows.
    pub fn reading_of(&self, chosen: Option<Choice>, start: &[u8]) -> Result<Reading> {
        self.reading(chosen.or_else(|| Choice::by_content(start)).unwrap_or_default())
    }

    /// A type that was only inferred gives way to HTML if the extensions fit only that.
    pub fn reading(&self, choice: Choice) -> Result<Reading> {
        let mut readings = lock(&self.readings);
        let reading = readings.entry(choice).or_insert_with(|| match self.load(choice) {
            Err(error) if choice.recovers() => self.load(Choice::default()).or(Err(error)),
            loaded => loaded,
        });
        reading.clone()
    }

    fn load(&self, choice: Choice) -> Result<Reading> {
        let dtd = self.options.table.load(choice.file_type())?;
        let recovers = choice.recovers() || self.options.recovers();
        let parser = (self.configure)(self.options.parser(&dtd)?.recover(recovers));
        let (is_by_flag, is_fragment) =
            (self.options.table.has_syntax(), self.options.is_fragment());
        Ok(Reading { parser, syntax: dtd.syntax(), recovers, is_by_flag, is_fragment })
    }
}
