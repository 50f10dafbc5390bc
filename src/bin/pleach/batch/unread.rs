//! Reads a document's bytes, if there is room for them.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use pleach::files::Decompressed;
use pleach::{Error, ErrorKind, Limit, Syntax, warc};

use super::input::Input;
use super::settings::Settings;
use super::{Output, paths};
use crate::Result;

/// The bytes of a document that is read as a stream.
pub type Bytes = Box<dyn Read + Send>;

/// A page of a crawl that is larger than this gets the memory to itself.
const LARGE_PAGE: usize = 4 << 20;

/// What a source gave, whose reading and decoding need nothing more from that.
#[allow(clippy::large_enum_variant, reason = "each thread holds one")]
pub enum Unread {
    /// The size is zero where it is not known.
    File {
        path: PathBuf,
        reader: Decompressed<Bytes>,
        size: u64,
    },
    Page {
        path: PathBuf,
        response: warc::Response,
    },
    /// An archive has ended.
    End,
    NoPages {
        path: PathBuf,
        syntax: Syntax,
    },
}

impl Unread {
    pub(super) fn bytes_held(&self) -> u64 {
        let Unread::Page { response, .. } = self else { return 0 };
        response.field("Content-Length").and_then(|length| length.parse().ok()).unwrap_or(u64::MAX)
    }

    /// `None` if it turns out to be no document.
    pub(super) fn read(
        self,
        settings: &Settings<'_>,
        output: &mut Output<'_>,
    ) -> Result<Option<Input>> {
        match self {
            Unread::File { path, reader, size } => {
                let is_compressed = reader.is_compressed();
                read_at_most(settings.options.max_size(), reader, size)
                    .map_err(with_cure)
                    .and_then(|bytes| Input::from_file(&path, bytes, is_compressed, settings))
                    .map(Some)
                    .map_err(|error| error.in_file(paths::name(&path)))
            }
            Unread::Page { path, response } => {
                let place = format!("{}: {}", paths::name(&path), response.url());
                read_page(&path, response, settings, output).map_err(|error| error.in_file(place))
            }
            Unread::End => Ok(None),
            Unread::NoPages { path, syntax } => {
                let (name, syntax) = (paths::name(&path), syntax.name().to_uppercase());
                let status = if settings.statuses.is_empty() { "" } else { " and such a --status" };
                let lack = format!("no record here is an HTTP response with {syntax}{status}");
                output.warn(format!("{name}: {lack}"));
                Ok(None)
            }
        }
    }

    /// As [`Unread::read`], but the input holds at most the start of the bytes, which follow whole.
    pub(super) fn open(
        self,
        settings: &Settings<'_>,
        output: &mut Output<'_>,
    ) -> Result<Option<(Input, Bytes)>> {
        let Unread::File { path, mut reader, .. } = self else {
            return Ok(self.read(settings, output)?.map(|mut input| {
                let bytes: Bytes = Box::new(Cursor::new(std::mem::take(&mut input.bytes)));
                (input, bytes)
            }));
        };
        let input =
            Input::from_file(&path, reader.peek().to_vec(), reader.is_compressed(), settings);
        Ok(Some((input.map_err(|error| error.in_file(paths::name(&path)))?, Box::new(reader))))
    }
}

fn with_cure(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Limit(_) | ErrorKind::Io(io::ErrorKind::OutOfMemory) => {
            Error::new(error.kind(), format!("{error}; `select --stream` reads a file of any size"))
        }
        _ => error,
    }
}

/// `None` if the response has no type, and does not start as markup does.
fn read_page(
    archive: &Path,
    response: warc::Response,
    settings: &Settings<'_>,
    output: &mut Output<'_>,
) -> Result<Option<Input>> {
    let bytes = match response.body()? {
        Cow::Owned(decoded) => decoded,
        Cow::Borrowed(stored) => read_at_most(u64::from(u32::MAX), stored, stored.len() as u64)?,
    };
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    if response.media_type().is_empty() && !text.trim_ascii_start().starts_with(b"<") {
        return Ok(None);
    }
    let input = Input::from_response(archive, &response, bytes, settings)?;
    if response.is_truncated() {
        output.warn(format!("{}: the crawler stored only its start", input.place()));
    }
    drop(response);
    if input.bytes().len() > LARGE_PAGE {
        output.wait_for_turn();
        check_room(input.bytes())?;
    }
    Ok(Some(input))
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

fn read_at_most(most: u64, reader: impl Read, size: u64) -> Result<Vec<u8>> {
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
