//! One file, as the documents that it holds: itself, or the pages in a WARC file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach::files::Decompressed;
use pleach::{Error, ErrorKind, Limit, Syntax, warc};

use super::input::{Input, Settings};
use super::progress::Share;
use super::{Output, paths};
use crate::Result;

type Reader = Decompressed<Box<dyn Read + Send>>;

/// A page of a crawl that is larger than this gets the memory to itself.
const LARGE_PAGE: usize = 4 << 20;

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
    let (reader, size): (Box<dyn Read + Send>, u64) = if paths::is_standard_input(path) {
        (Box::new(share.track(io::stdin(), 0)), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(share.track(file, size)), size)
    };
    let mut reader = Decompressed::new(reader)?;
    let size = if reader.is_compressed() { 0 } else { size };
    let name = paths::name(path).to_ascii_lowercase();
    if reader.is_warc() || name.ends_with(".warc") || name.ends_with(".warc.gz") {
        Ok(Opened::Archive(reader.into()))
    } else {
        Ok(Opened::Document(reader, size))
    }
}

impl Archive {
    fn new(path: PathBuf, settings: Arc<Settings>, responses: warc::Reader<'static>) -> Archive {
        let (syntax, statuses) = (settings.syntax, settings.statuses.clone());
        let responses = responses
            .max_size(settings.max_page_size)
            .resources(true)
            .statuses(move |status| statuses.is_empty() || statuses.contains(&status))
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
                let is_compressed = reader.is_compressed();
                let bytes = read_at_most(settings.parser.limit_on(Limit::Size), reader, size);
                let bytes = bytes.map_err(|error| error.in_file(paths::name(&path)))?;
                Ok(Some(Input::from_file(&path, bytes, is_compressed, settings)))
            }
            Content::Response(response) => {
                let Some(input) = Input::from_response(&path, &response, settings)? else {
                    return Ok(None);
                };
                if response.is_truncated() {
                    output.warn(format!("{}: the crawler stored only its start", input.place()));
                }
                drop(response);
                if input.bytes().len() > LARGE_PAGE {
                    output.wait_for_turn();
                    check_room(input.bytes()).map_err(|error| error.in_file(input.place()))?;
                }
                Ok(Some(input))
            }
            Content::End { had_documents: true } => Ok(None),
            Content::End { had_documents: false } => {
                let (name, syntax) = (paths::name(&path), settings.syntax.name().to_uppercase());
                let status = if settings.statuses.is_empty() { "" } else { " and such a --status" };
                let lack = format!("no record here is an HTTP response with {syntax}{status}");
                output.warn(format!("{name}: {lack}"));
                Ok(None)
            }
        }
    }
}

/// Fails if the memory that a page's tree and output would take cannot be had. A failure in the
/// midst of the work would end the process, and the other pages with it.
fn check_room(page: &[u8]) -> Result<()> {
    let count = |byte| memchr::memchr_iter(byte, page).count();
    let parts = [(page.len(), 4), (count(b'<'), 128), (count(b'='), 32)];
    let needed = parts.iter().map(|&(count, bytes)| count as u64 * bytes).sum::<u64>();
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(needed.try_into().unwrap_or(usize::MAX));
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(room);
    reserved.map_err(|_| {
        let message = format!("there is not enough memory for a page of {} bytes", page.len());
        Error::new(ErrorKind::Io(io::ErrorKind::OutOfMemory), message)
    })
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
