//! Decompression, chosen by a file's first bytes.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::multistream::ParallelBzip2;

/// The content of plain, gzip or bzip2 input.
pub fn decompress<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut magic = Vec::new();
    input.by_ref().take(6).read_to_end(&mut magic)?;
    let input = Cursor::new(magic.clone()).chain(input);
    let unsupported = |format| {
        let message = format!("this is a {format} file; unpack it, or pipe in its content");
        Err(io::Error::new(io::ErrorKind::Unsupported, message))
    };
    match magic[..] {
        [0x1F, 0x8B, ..] => Ok(Box::new(MultiGzDecoder::new(input))),
        [b'B', b'Z', b'h', ..] => Ok(Box::new(ParallelBzip2::new(input))),
        [b'7', b'z', 0xBC, 0xAF, ..] => unsupported("7z"),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => unsupported("xz"),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => unsupported("zstd"),
        [b'P', b'K', 3, 4, ..] => unsupported("zip"),
        _ => Ok(Box::new(input)),
    }
}
