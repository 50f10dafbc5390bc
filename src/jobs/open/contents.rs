//! A file as the documents that it holds: itself, or the pages of a container.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::bytes::ByteSource;
use super::container::{Container, Parts, Wanted};
use super::opener::Opener;
use super::origin::UNNAMED_FILE;
use super::unread::{Stored, Unread};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::dtd::Syntax;
use crate::input::compression::Decompressed;
use crate::input::compression::inflaters::Inflaters;

/// A container holds many strangers' pages, of which one must not take the memory from the rest.
const PAGE_SIZE: u64 = 128 << 20;

/// The documents of one file, in order. A part that cannot be read gives an error, and those after
/// it still follow.
pub struct Contents {
    name: String,
    inner: Inner,
}

#[allow(clippy::large_enum_variant, reason = "each thread holds one")]
enum Inner {
    One(Option<Unread>),
    Many { container: Container, syntax: Syntax, parts: Parts, inflaters: Option<Inflaters> },
}

impl Opener<'_> {
    /// The documents of a file, compressed or not.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is packed in a format that is not supported.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Contents, Error> {
        let path = path.as_ref();
        let in_file = |error| Error::from(error).in_file(path.display().to_string());
        let file = File::open(path).map_err(in_file)?;
        let size = file.metadata().map_err(in_file)?.len();
        self.open_reader(file, Some(path), size)
    }

    /// As [`Opener::open`], for bytes from any source. `path` is their file's name if they have
    /// one, and `size` their number or else zero.
    ///
    /// # Errors
    ///
    /// As [`Opener::open`].
    pub fn open_reader(
        &self,
        reader: impl Read + Send + 'static,
        path: Option<&Path>,
        size: u64,
    ) -> Result<Contents, Error> {
        let name = path.map_or_else(|| UNNAMED_FILE.into(), |path| path.display().to_string());
        match self.inner(Box::new(reader), &name, path, size) {
            Ok(inner) => Ok(Contents { name, inner }),
            Err(error) => Err(error.in_file(name)),
        }
    }

    fn inner(
        &self,
        reader: ByteSource,
        name: &str,
        path: Option<&Path>,
        size: u64,
    ) -> Result<Inner> {
        let options = self.options();
        let mut content = Decompressed::of_any_format(reader)?;
        let html_key = options.html_key.as_deref().unwrap_or("html");
        let Some(container) = Container::of(path, &mut content, html_key) else {
            content.refuse_unread_format()?;
            let size = if content.is_compressed() { 0 } else { size };
            let (name, path) = (name.into(), path.map(Path::to_owned));
            return Ok(Inner::One(Some(Unread(Stored::File { name, path, content, size }))));
        };
        let syntax = self.syntax_in(path)?;
        let wanted = Wanted {
            syntax,
            statuses: options.statuses.clone(),
            page_size: options.limits.chosen(Limit::Size).unwrap_or(PAGE_SIZE),
            file_size: options.limits.get(Limit::Size),
            html_key: html_key.into(),
            url_key: options.url_key.clone().unwrap_or_else(|| "url".into()),
        };
        let inflaters = content.inflaters();
        Ok(Inner::Many { container, syntax, parts: container.parts(content, wanted)?, inflaters })
    }
}

impl Contents {
    /// The sort of file, if it is not simply one document.
    pub fn container(&self) -> Option<Container> {
        match self.inner {
            Inner::One(_) => None,
            Inner::Many { container, .. } => Some(container),
        }
    }

    /// From now on, has so many threads inflate a container that is gzipped in many members.
    pub(crate) fn inflate_on(&self, threads: usize) {
        if let Inner::Many { inflaters: Some(inflaters), .. } = &self.inner {
            inflaters.set(threads);
        }
    }

    /// What to tell the user about a container that has given nothing.
    pub(crate) fn lack(&self) -> Option<String> {
        let Inner::Many { container, syntax, .. } = self.inner else { return None };
        Some(container.lack(&syntax.name().to_uppercase()))
    }
}

impl Iterator for Contents {
    type Item = Result<Unread, Error>;

    fn next(&mut self) -> Option<Result<Unread, Error>> {
        match &mut self.inner {
            Inner::One(only) => only.take().map(Ok),
            Inner::Many { parts, .. } => Some(match parts.next()? {
                Ok(mut part) => {
                    part.origin.file.clone_from(&self.name);
                    Ok(Unread(Stored::Part(part)))
                }
                Err(error) => Err(error.in_file(&self.name)),
            }),
        }
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contents").field("file", &self.name).finish_non_exhaustive()
    }
}
