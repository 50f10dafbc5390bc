//! The one place that recognises compressed input. Each format is decoded by its library.

mod ahead;
pub(crate) mod format;
pub(crate) mod inflaters;
pub(crate) mod members;
mod multistream;
mod peek;

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use self::format::{BUFFER_SIZE, Compression, LONG_MAGIC_LENGTH, MAGIC_LENGTH};
#[cfg(feature = "warc")]
use self::inflaters::Inflaters;
use self::inflaters::ParallelGzip;
use self::members::{Members, Zstd};
use self::multistream::ParallelBzip2;
use self::peek::Peekable;
use super::SNIFF_LENGTH;
use crate::base::error::{Cause, Error, ErrorKind, Result};

/// Content that another program has to unpack.
#[derive(Debug, thiserror::Error)]
enum StillPacked {
    #[error("this is {0}; unpack it first")]
    Format(&'static str),
    #[error("this is packed a third time, with {0}; unpack it first")]
    ThirdTime(&'static str),
}

impl Cause for StillPacked {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Unsupported
    }
}

/// Reads the content of plain, gzip, bzip2 or zstd input, which is known by its first bytes.
///
/// The input needs no buffer. It may be compressed twice, as a server does to a `.gz` file. The
/// streams of a multistream bzip2 file are decoded on all cores.
///
/// ```no_run
/// use pleach::files::Decompressed;
/// use pleach::{Dtd, Parser};
///
/// let doc = Parser::new(&Dtd::xml()).parse_reader(Decompressed::open("sitemap.xml.gz")?)?;
/// # Ok::<(), pleach::Error>(())
/// ```
pub struct Decompressed<R>(Peekable<Layer<Layer<R>>>);

impl Decompressed<File> {
    /// Opens a file.
    ///
    /// # Errors
    ///
    /// As [`Decompressed::new`], with the file's name.
    pub fn open(path: impl AsRef<Path>) -> Result<Decompressed<File>, Error> {
        let opened = File::open(&path).map_err(Error::from).and_then(Decompressed::new);
        opened.map_err(|error| error.in_file(path.as_ref().display().to_string()))
    }
}

impl<R: Read> Decompressed<R> {
    /// Reads the first few bytes, to learn the format. Damage shows later, as a failed read.
    ///
    /// # Errors
    ///
    /// If the first read fails, or [`ErrorKind::Unsupported`] with the name of a format that is not
    /// read, such as xz, zip or tar.
    pub fn new(input: R) -> Result<Decompressed<R>, Error> {
        let mut content = Decompressed::of_any_format(input)?;
        content.refuse_unread_format()?;
        Ok(content)
    }

    pub(crate) fn of_any_format(input: R) -> Result<Decompressed<R>> {
        let mut input = Peekable::new(input);
        input.peek(MAGIC_LENGTH);
        input.check_start()?;
        Ok(Decompressed(Peekable::new(Layer::of(Peekable::new(Layer::of(input))))))
    }

    pub(crate) fn refuse_unread_format(&mut self) -> Result<()> {
        // Looking further into a WARC file would hide where its first members end.
        if self.is_warc() {
            return Ok(());
        }
        let start = self.0.peek(LONG_MAGIC_LENGTH);
        match (format::unread_format(start), Compression::of(start)) {
            (Some(format), _) => Err(StillPacked::Format(format).into()),
            (_, Some(again)) => Err(StillPacked::ThirdTime(again.name()).into()),
            (None, None) => Ok(()),
        }
    }

    /// Whether the content differs from the input.
    #[cfg(feature = "files")]
    pub(crate) fn is_compressed(&self) -> bool {
        !matches!(&self.0.rest, Layer::Plain(outer) if matches!(outer.rest, Layer::Plain(_)))
    }

    /// Whether the content starts as a WARC file does. Ask before reading.
    pub(crate) fn is_warc(&mut self) -> bool {
        format::is_warc(self.0.peek(MAGIC_LENGTH))
    }

    /// The next 64 KB of the content, or all that is left. They are still to be read.
    pub fn peek(&mut self) -> &[u8] {
        self.0.peek(SNIFF_LENGTH)
    }

    /// How many gzip members or zstd frames lie before the bytes that the last read gave.
    #[cfg(feature = "warc")]
    pub(crate) fn members_passed(&self) -> u64 {
        match &self.0.rest {
            Layer::Plain(outer) => outer.rest.members_passed(),
            inner => inner.members_passed(),
        }
    }

    /// What says how many threads inflate the members, if they are gzip's.
    #[cfg(feature = "warc")]
    pub(crate) fn inflaters(&self) -> Option<Inflaters> {
        match &self.0.rest {
            Layer::Plain(outer) => outer.rest.inflaters(),
            inner => inner.inflaters(),
        }
    }
}

impl<R: Read> Read for Decompressed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> fmt::Debug for Decompressed<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decompressed").finish_non_exhaustive()
    }
}

/// Undoes one compression, if there is one.
enum Layer<R> {
    Plain(Peekable<R>),
    Gzip(Box<Members<ParallelGzip<Peekable<R>>>>),
    Bzip2(Box<ParallelBzip2<Peekable<R>>>),
    Zstd(Box<Members<Zstd<BufReader<Peekable<R>>>>>),
}

impl<R: Read> Layer<R> {
    fn of(mut input: Peekable<R>) -> Layer<R> {
        match Compression::of(input.peek(MAGIC_LENGTH)) {
            None => Layer::Plain(input),
            Some(Compression::Gzip) => {
                Layer::Gzip(Box::new(Members::new(ParallelGzip::new(input), false)))
            }
            Some(Compression::Bzip2) => Layer::Bzip2(Box::new(ParallelBzip2::new(input))),
            Some(Compression::Zstd) => {
                let input = BufReader::with_capacity(BUFFER_SIZE, input);
                Layer::Zstd(Box::new(Members::new(Zstd::new(input), false)))
            }
        }
    }

    #[cfg(feature = "warc")]
    fn members_passed(&self) -> u64 {
        match self {
            Layer::Gzip(members) => members.count,
            Layer::Zstd(members) => members.count,
            Layer::Plain(_) | Layer::Bzip2(_) => 0,
        }
    }

    #[cfg(feature = "warc")]
    fn inflaters(&self) -> Option<Inflaters> {
        let Layer::Gzip(members) = self else { return None };
        Some(members.decoder.inflaters.clone())
    }
}

impl<R: Read> Read for Layer<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (prefix, read) = match self {
            Layer::Plain(input) => return input.read(buffer),
            Layer::Gzip(input) => ("gzip: ", input.read(buffer)),
            Layer::Bzip2(input) => ("", input.read(buffer)),
            Layer::Zstd(input) => ("zstd: ", input.read(buffer)),
        };
        read.map_err(|error| explain(prefix, error))
    }
}

/// Puts a decoder's complaint in the user's terms.
fn explain(prefix: &str, error: io::Error) -> io::Error {
    let fault = match error.kind() {
        io::ErrorKind::UnexpectedEof => "truncated".to_owned(),
        io::ErrorKind::InvalidInput => format!("damaged ({error})"),
        _ => return error,
    };
    io::Error::new(error.kind(), format!("{prefix}the compressed data is {fault}"))
}
