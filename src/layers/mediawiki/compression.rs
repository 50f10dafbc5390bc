//! Decompression, chosen by a file's first bytes.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::multistream::{ParallelBzip2, Whole};
use crate::{Error, ErrorKind};

/// The content of plain, gzip or bzip2 input.
pub enum Decompressed<R> {
    Plain(Whole<R>),
    Gzip(Box<MultiGzDecoder<Whole<R>>>),
    Bzip2(ParallelBzip2<Whole<R>>),
}

impl<R: Read> Decompressed<R> {
    pub fn new(mut input: R) -> Result<Self, Error> {
        let mut magic = Vec::new();
        input.by_ref().take(6).read_to_end(&mut magic)?;
        let input = Cursor::new(magic.clone()).chain(input);
        let unsupported = |format| {
            let message =
                format!("this file is packed with {format}; unpack it, or pipe in its content");
            Err(Error::new(ErrorKind::Unsupported, message))
        };
        match magic[..] {
            [0x1F, 0x8B, ..] => Ok(Self::Gzip(Box::new(MultiGzDecoder::new(input)))),
            [b'B', b'Z', b'h', ..] => Ok(Self::Bzip2(ParallelBzip2::new(input))),
            [b'7', b'z', 0xBC, 0xAF, ..] => unsupported("7z"),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => unsupported("xz"),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => unsupported("zstd"),
            [b'P', b'K', 3, 4, ..] => unsupported("zip"),
            _ => Ok(Self::Plain(input)),
        }
    }
}

impl<R: Read> Read for Decompressed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer).map_err(explain),
            Self::Bzip2(input) => input.read(buffer).map_err(explain),
        }
    }
}

/// Puts a decoder's complaint in the user's terms.
pub fn explain(error: io::Error) -> io::Error {
    let message = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the compressed data is truncated".to_owned(),
        io::ErrorKind::InvalidInput => format!("the compressed data is damaged ({error})"),
        _ => return error,
    };
    io::Error::new(error.kind(), message)
}
