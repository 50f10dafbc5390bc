//! Each packed format, by its first bytes.

/// How much of the input a decoder is given at a time.
pub(super) const BUFFER_SIZE: usize = 64 << 10;

/// How many bytes [`Compression::of`] and [`is_warc`] look at.
pub(super) const MAGIC_LENGTH: usize = 16;

/// How many [`unread_format`] looks at. A tar file's magic follows its first name.
pub(super) const LONG_MAGIC_LENGTH: usize = 265;

/// The first bytes of a bzip2 block, and of the end of a stream.
pub(super) const BZIP2_BLOCK: &[u8] = b"1AY&SY";
const BZIP2_END: &[u8] = b"\x17\x72\x45\x38\x50\x90";

/// A compression that can be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Bzip2,
    Zstd,
}

impl Compression {
    pub fn of(start: &[u8]) -> Option<Compression> {
        match start {
            [0x1F, 0x8B, ..] => Some(Compression::Gzip),
            // Text could start with these four, so what follows them must fit too.
            [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..] => [BZIP2_BLOCK, BZIP2_END]
                .iter()
                .any(|magic| magic.iter().zip(rest).all(|(wanted, byte)| wanted == byte))
                .then_some(Compression::Bzip2),
            // A frame, or a skippable one (RFC 8878, 3.1).
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Compression::Gzip => "gzip",
            Compression::Bzip2 => "bzip2",
            Compression::Zstd => "zstd",
        }
    }
}

pub(crate) fn is_warc(start: &[u8]) -> bool {
    start.starts_with(b"WARC/")
}

/// What a file is, if its format holds documents but has to be unpacked by another program.
pub(super) fn unread_format(start: &[u8]) -> Option<&'static str> {
    const FORMATS: [(&str, usize, &[u8]); 11] = [
        ("packed with lzma", 0, b"\x5D\0\0"),
        ("packed with xz", 0, b"\xFD7zXZ\0"),
        ("a zip file", 0, b"PK\x03\x04"),
        ("packed with 7z", 0, b"7z\xBC\xAF\x27\x1C"),
        ("a RAR file", 0, b"Rar!\x1A\x07"),
        ("packed with LZ4", 0, b"\x04\x22\x4D\x18"),
        ("packed with lzip", 0, b"LZIP\x01"),
        ("packed with Unix compress", 0, b"\x1F\x9D"),
        ("an ARC file, the forerunner of WARC", 0, b"filedesc://"),
        ("a tar file", 257, b"ustar\0"),
        ("a tar file", 257, b"ustar  \0"),
    ];
    let is_there = |at: usize, magic| start.get(at..).is_some_and(|rest| rest.starts_with(magic));
    FORMATS.iter().find(|&&(_, at, magic)| is_there(at, magic)).map(|&(name, ..)| name)
}
