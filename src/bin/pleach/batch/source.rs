//! One file, as the documents that it holds: itself, or the pages in a WARC file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach::{Error, ErrorKind, Limit, Syntax, warc};

use super::input::{Input, Settings};
use super::progress::Share;
use super::{Output, paths};
use crate::Result;
use crate::compression::{self, Reader};

const WARC_MAGIC: &[u8] = b"WARC/";

/// A file with more to give.
pub enum Source {
    Unopened { path: PathBuf, settings: Arc<Settings>, share: Share },
    Archive(Archive),
    Failed(Error),
}

pub struct Archive {
    path: PathBuf,
    settings: Arc<Settings>,
    responses: warc::Reader<'static>,
    has_given_any: bool,
}

/// A document whose reading and decoding need nothing more from its source.
pub struct Unread {
    path: PathBuf,
    settings: Arc<Settings>,
    content: Content,
}

enum Content {
    /// The size is zero where it is not known.
    File(Reader, u64),
    Response(warc::Response),
    /// An archive has ended.
    End {
        had_documents: bool,
    },
}

impl Source {
    /// The next document, and the source again unless that was its last.
    pub fn next(self) -> (Result<Unread>, Option<Source>) {
        match self {
            Source::Archive(archive) => archive.next(),
            Source::Failed(error) => (Err(error), None),
            Source::Unopened { path, settings, share } => match open(&path, share) {
                Ok(Opened::Document(reader, size)) => {
                    (Ok(Unread { path, settings, content: Content::File(reader, size) }), None)
                }
                Ok(Opened::Archive(responses)) => Archive::new(path, settings, responses).next(),
                Err(error) => (Err(error.in_file(paths::name(&path))), None),
            },
        }
    }
}

enum Opened {
    Document(Reader, u64),
    Archive(warc::Reader<'static>),
}

/// Goes by the first bytes, since standard input has no ending.
fn open(path: &Path, share: Share) -> Result<Opened> {
    let (reader, size): (Reader, u64) = if paths::is_standard_input(path) {
        (Box::new(share.track(io::stdin(), 0)), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(share.track(file, size)), size)
    };
    let (is_gzip, reader) = compression::gunzip(reader)?;
    let size = if is_gzip { 0 } else { size };
    let name = paths::name(path).to_ascii_lowercase();
    let (start, reader) = compression::peek(reader)?;
    if start.starts_with(WARC_MAGIC) || name.ends_with(".warc") || name.ends_with(".warc.gz") {
        Ok(Opened::Archive(warc::Reader::new(reader)?))
    } else {
        Ok(Opened::Document(reader, size))
    }
}

impl Archive {
    fn new(path: PathBuf, settings: Arc<Settings>, responses: warc::Reader<'static>) -> Archive {
        let syntax = settings.syntax;
        let responses = responses
            .max_size(settings.parser.limit_on(Limit::Size))
            .media_types(move |media_type| is_document(media_type, syntax));
        Archive { path, settings, responses, has_given_any: false }
    }

    fn next(mut self) -> (Result<Unread>, Option<Source>) {
        let (path, settings) = (self.path.clone(), Arc::clone(&self.settings));
        let Some(response) = self.responses.next() else {
            let content = Content::End { had_documents: self.has_given_any };
            return (Ok(Unread { path, settings, content }), None);
        };
        self.has_given_any = true;
        let unread = match response {
            Ok(response) => Ok(Unread { path, settings, content: Content::Response(response) }),
            Err(error) => Err(error.in_file(paths::name(&path))),
        };
        (unread, Some(Source::Archive(self)))
    }
}

/// Of a response with no type, only the body can tell.
fn is_document(media_type: &str, syntax: Syntax) -> bool {
    match syntax {
        _ if media_type.is_empty() => true,
        Syntax::Xml => media_type.ends_with("/xml") || media_type.ends_with("+xml"),
        Syntax::Sgml => media_type == "text/html" || media_type.ends_with("/sgml"),
        _ => matches!(media_type, "text/html" | "application/xhtml+xml"),
    }
}

impl Unread {
    /// `None` if it turns out to be no document.
    pub fn read(self, output: &mut Output<'_>) -> Result<Option<Input>> {
        let Unread { path, settings, content } = self;
        match content {
            Content::File(reader, size) => {
                let bytes = read_at_most(settings.parser.limit_on(Limit::Size), reader, size);
                let bytes = bytes.map_err(|error| error.in_file(paths::name(&path)))?;
                Ok(Some(Input::from_file(&path, bytes, settings)))
            }
            Content::Response(response) => {
                let input = Input::from_response(&path, &response, settings)?;
                if let Some(input) = input.as_ref().filter(|_| response.is_truncated()) {
                    output.warn(format!("{}: the crawler stored only its start", input.place()));
                }
                Ok(input)
            }
            Content::End { had_documents: true } => Ok(None),
            Content::End { had_documents: false } => {
                let (name, syntax) = (paths::name(&path), settings.syntax.name().to_uppercase());
                output.warn(format!("{name}: no record here is an HTTP response with {syntax}"));
                Ok(None)
            }
        }
    }
}

fn read_at_most(most: u64, reader: Reader, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= most {
        bytes.try_reserve_exact(size as usize).map_err(io::Error::from)?;
        reader.take(most + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > most {
        let message = format!("past the limit of {most} bytes");
        return Err(Error::new(ErrorKind::Limit(Limit::Size), message));
    }
    Ok(bytes)
}
