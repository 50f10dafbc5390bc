//! Walks a dump, a page and a revision at a time.

use std::fmt;
use std::io::Read;

use super::{Page, Revision, SiteInfo, elements};
use crate::files::Decompressed;
use crate::stream::Reader;
use crate::{Dtd, Error, Parser};

/// A dump that is being read. Its memory does not grow with the dump, nor with a page's history.
///
/// The streams of a multistream bzip2 file are decoded on all cores. After an error, it is at its end.
pub struct Dump<R> {
    reader: Reader<Decompressed<R>>,
    site: SiteInfo,
    place: Stage,
    /// The title of the page that is open or was last, for errors.
    last_title: Option<String>,
}

/// What the reader has just passed.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    PageStart,
    RevisionStart,
    RevisionEnd,
    PageEnd,
    End,
}

impl<R: Read> Dump<R> {
    /// Reads the site information from plain or [compressed](Decompressed) input.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Data`](crate::ErrorKind::Data) if the input is XML but no dump, and otherwise as [`Dump::next_page`].
    pub fn new(input: R) -> Result<Self, Error> {
        Self::with_parser(&Parser::new(&Dtd::xml()), input)
    }

    /// As [`Dump::new`], with the limits and encoding of a parser for XML.
    ///
    /// # Errors
    ///
    /// As [`Dump::new`].
    pub fn with_parser(parser: &Parser, input: R) -> Result<Self, Error> {
        let mut reader = parser.stream(Decompressed::new(input)?)?;
        let site = elements::root(&mut reader)?;
        let mut dump = Self { reader, site, place: Stage::PageEnd, last_title: None };
        dump.find_page()?;
        Ok(dump)
    }

    /// What the dump says about its wiki.
    pub fn site(&self) -> &SiteInfo {
        &self.site
    }

    /// The next page. Revisions of the one before that were not asked for are passed over.
    ///
    /// # Errors
    ///
    /// If the input is truncated, damaged or not well formed. The error says at which page.
    pub fn next_page(&mut self) -> Result<Option<Page>, Error> {
        self.read_page().map_err(|error| self.stop(error))
    }

    /// The next revision of the page that [`Dump::next_page`] last gave.
    ///
    /// # Errors
    ///
    /// As [`Dump::next_page`].
    pub fn next_revision(&mut self) -> Result<Option<Revision>, Error> {
        self.read_revision().map_err(|error| self.stop(error))
    }

    fn read_page(&mut self) -> Result<Option<Page>, Error> {
        if self.place == Stage::RevisionStart {
            self.reader.skip()?;
            self.place = Stage::RevisionEnd;
        }
        if self.place == Stage::RevisionEnd {
            self.reader.skip()?;
            self.place = Stage::PageEnd;
        }
        if self.place == Stage::PageEnd {
            self.find_page()?;
        }
        if self.place == Stage::End {
            return Ok(None);
        }
        let (page, has_revision) = elements::page_head(&mut self.reader)?;
        self.place = if has_revision { Stage::RevisionStart } else { Stage::PageEnd };
        self.last_title = Some(page.title.clone());
        Ok(Some(page))
    }

    fn find_page(&mut self) -> Result<(), Error> {
        while let Some(tag) = self.reader.next_child()? {
            match tag.local_name() {
                "page" => {
                    self.place = Stage::PageStart;
                    return Ok(());
                }
                "siteinfo" => elements::site_info(&mut self.reader, &mut self.site)?,
                _ => self.reader.skip()?,
            }
        }
        self.place = Stage::End;
        // Anything after the root, such as a second dump, is an error and must not go unseen.
        self.reader.next_child().map(drop)
    }

    fn read_revision(&mut self) -> Result<Option<Revision>, Error> {
        while self.place == Stage::RevisionEnd {
            match self.reader.next_child()?.map(|tag| tag.local_name()) {
                Some("revision") => self.place = Stage::RevisionStart,
                Some(_) => self.reader.skip()?,
                None => self.place = Stage::PageEnd,
            }
        }
        if self.place != Stage::RevisionStart {
            return Ok(None);
        }
        self.place = Stage::RevisionEnd;
        elements::revision(&mut self.reader).map(Some)
    }

    /// Ends the reading, and adds the page to the error.
    fn stop(&mut self, error: Error) -> Error {
        let is_in_page = matches!(self.place, Stage::RevisionStart | Stage::RevisionEnd);
        self.place = Stage::End;
        let page = match &self.last_title {
            Some(title) if is_in_page => format!("in the page {title:?}"),
            Some(title) => format!("after the page {title:?}"),
            None => "in the first page".to_owned(),
        };
        let stopped = Error::new(error.kind(), format!("stopped {page}: {}", error.message()));
        error.position().or(self.reader.position()).into_iter().fold(stopped, Error::at)
    }
}

impl<R> fmt::Debug for Dump<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dump").field("site", &self.site).finish_non_exhaustive()
    }
}
