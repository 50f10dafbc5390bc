//! A document before and after its bytes are read.

use std::borrow::Cow;
use std::fmt;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::bytes::{ByteSource, read_at_most};
use super::container::{Body, Part};
use super::error::OpenError;
use super::opener::Opener;
use super::origin::{Origin, UNNAMED_FILE};
use super::setup::Setup;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::input::compression::Decompressed;
use crate::parser::Parser;
use crate::tree::Document;

/// A document that is larger than this is parsed only if there is memory for it.
pub const LARGE_PAGE: usize = 4 << 20;

/// A document that [`Contents`](super::Contents) has found. Reading and decoding it need nothing
/// more from its file's other documents, so any thread can do that.
pub struct Unread(pub(super) Stored);

#[allow(clippy::large_enum_variant, reason = "each thread holds one")]
pub(super) enum Stored {
    /// A file that is one document. The size is zero where it is not known.
    File {
        name: String,
        path: Option<PathBuf>,
        content: Decompressed<ByteSource>,
        size: u64,
    },
    Part(Part),
}

/// A document's bytes, with where they came from and how to parse them.
#[derive(Debug)]
pub struct Opened {
    origin: Origin,
    path: Option<PathBuf>,
    bytes: Vec<u8>,
    is_unpacked: bool,
    setup: Setup,
}

impl Unread {
    /// About how many bytes of memory it takes while it waits.
    pub(crate) fn bytes_held(&self) -> u64 {
        match &self.0 {
            Stored::File { .. } => 0,
            Stored::Part(Part { body: Body::Response(response), .. }) => response.stored_length(),
            Stored::Part(Part { body: Body::Bytes(bytes) | Body::Text(bytes), .. }) => {
                bytes.len() as u64
            }
        }
    }

    /// Reads all its bytes. It gives `None` for a response that has no type, and turns out not to
    /// start as markup does.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged or past [`Limit::Size`], or as [`Opener::for_file`].
    pub fn read(self, opener: &Opener<'_>) -> Result<Option<Opened>, Error> {
        match self.0 {
            Stored::File { name, path, content, size } => {
                let is_unpacked = content.is_compressed();
                let bytes = read_at_most(opener.options().limits.get(Limit::Size), content, size);
                let opened =
                    bytes.and_then(|it| Opened::of_file(opener, &name, path, it, is_unpacked));
                opened.map(Some).map_err(|error| error.in_file(name))
            }
            Stored::Part(part) => {
                let place = part.origin.to_string();
                Opened::of_part(opener, part).map_err(|error| error.in_file(place))
            }
        }
    }

    /// As [`Unread::read`], for [`Parser::stream`]. The bytes come from the reader, and
    /// [`Opened::bytes`] lacks them.
    ///
    /// # Errors
    ///
    /// As [`Unread::read`].
    pub fn stream(self, opener: &Opener<'_>) -> Result<Option<(Opened, ByteSource)>, Error> {
        let Stored::File { name, path, mut content, .. } = self.0 else {
            return Ok(self.read(opener)?.map(|mut opened| {
                let bytes: ByteSource = Box::new(Cursor::new(std::mem::take(&mut opened.bytes)));
                (opened, bytes)
            }));
        };
        let (is_unpacked, start) = (content.is_compressed(), content.peek().to_vec());
        let opened = Opened::of_file(opener, &name, path, start, is_unpacked);
        let opened = Opened { bytes: Vec::new(), ..opened.map_err(|error| error.in_file(name))? };
        Ok(Some((opened, Box::new(content))))
    }
}

impl fmt::Debug for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unread").finish_non_exhaustive()
    }
}

impl Opened {
    fn of_file(
        opener: &Opener<'_>,
        name: &str,
        path: Option<PathBuf>,
        bytes: Vec<u8>,
        is_unpacked: bool,
    ) -> Result<Opened> {
        let setup = opener.for_file(path.as_deref(), &bytes)?;
        let origin = Origin { file: name.into(), ..Origin::default() };
        Ok(Opened { origin, path, bytes, is_unpacked, setup })
    }

    fn of_part(opener: &Opener<'_>, Part { origin, body }: Part) -> Result<Option<Opened>> {
        let is_text = matches!(body, Body::Text(_));
        let bytes = match body {
            Body::Bytes(bytes) | Body::Text(bytes) => bytes,
            Body::Response(response) => match response.body()? {
                Cow::Owned(decoded) => decoded,
                Cow::Borrowed(_) => response.into_stored(),
            },
        };
        let start = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes).trim_ascii_start();
        if origin.media_type.is_empty() && !start.starts_with(b"<") {
            return Ok(None);
        }
        let file = Some(Path::new(&origin.file)).filter(|_| origin.file != UNNAMED_FILE);
        let mut setup =
            opener.for_part(file, &origin.media_type, origin.charset(), origin.url(), &bytes)?;
        if is_text {
            // JSON has decoded it already, so not even the user's label applies.
            setup.parser = setup.parser.encoding("utf-8");
        }
        Ok(Some(Opened { origin, path: None, bytes, is_unpacked: true, setup }))
    }

    /// Where it came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The file that is this document. A page of a container has none.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether its bytes came out of a compressed file or a container.
    pub(crate) fn is_unpacked(&self) -> bool {
        self.is_unpacked
    }

    /// Its bytes, until [`Opened::parse`] takes them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How it is to be parsed.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The parser of its [`Opened::setup`].
    pub fn parser(&self) -> &Parser {
        &self.setup.parser
    }

    /// Hands its bytes to the parser. [`Setup::doubts`] says whether the tree may be misread.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_bytes`].
    pub fn parse(&mut self) -> Result<Document, Error> {
        self.setup.parser.parse_vec(std::mem::take(&mut self.bytes))
    }

    /// Fails if the memory that its tree and a job's output would take cannot be had. A failure in
    /// the midst of the work would end the process, and the other documents with it.
    ///
    /// # Errors
    ///
    /// [`std::io::ErrorKind::OutOfMemory`].
    pub(crate) fn check_room(&self) -> Result<(), Error> {
        if self.bytes.len() <= LARGE_PAGE {
            return Ok(());
        }
        let count = |byte| memchr::memchr_iter(byte, &self.bytes).count();
        let end_tags = memchr::memmem::find_iter(&self.bytes, "</").count();
        let parts = [(self.bytes.len(), 3), (count(b'<') - end_tags, 128), (count(b'='), 32)];
        let needed = parts.iter().map(|&(count, bytes)| count as u64 * bytes).sum::<u64>();
        let mut room = Vec::<u8>::new();
        let reserved = room.try_reserve_exact(needed.try_into().unwrap_or(usize::MAX));
        // An allocation that nothing uses may be optimised away.
        std::hint::black_box(room);
        reserved.map_err(|_| {
            match self.origin.part.is_some() || self.origin.url.is_some() {
                true => OpenError::PageOutgrowsMemory(self.bytes.len()),
                false => OpenError::FileOutgrowsMemory,
            }
            .into()
        })
    }
}
