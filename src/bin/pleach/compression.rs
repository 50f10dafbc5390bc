//! Compressed input, known by its first bytes.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

pub type Reader = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1F\x8B\x08";

const UNREAD: [(&str, &[u8]); 4] = [
    ("bzip2", b"BZh91AY&SY"),
    ("xz", b"\xFD7zXZ\0"),
    ("zip", b"PK\x03\x04"),
    ("zstd", b"\x28\xB5\x2F\xFD"),
];

/// The name of a compression that has to be undone first.
pub fn unread_format(start: &[u8]) -> Option<&'static str> {
    UNREAD.iter().find(|(_, magic)| start.starts_with(magic)).map(|&(name, _)| name)
}

/// The first few bytes, and a reader that still has them.
pub fn peek(mut reader: Reader) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::new();
    reader.by_ref().take(16).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

/// Whether the input is gzip, and its content either way.
pub fn gunzip(reader: Reader) -> io::Result<(bool, Reader)> {
    Ok(match peek(reader)? {
        (start, reader) if start.starts_with(GZIP) => {
            (true, Box::new(Gunzip(MultiGzDecoder::new(reader))))
        }
        (_, reader) => (false, reader),
    })
}

/// Says in its errors that they are about gzip.
struct Gunzip(MultiGzDecoder<Reader>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error: io::Error| io::Error::new(error.kind(), format!("gzip: {error}"));
        self.0.read(buffer).map_err(explain)
    }
}
