//! Bytes to text: compressed input, which encoding a document is in, and a window over a stream.

pub(crate) mod characters;
#[cfg(feature = "compression")]
pub(crate) mod compression;
mod declared;
mod meta;
pub(crate) mod ofx;
mod window;
pub(crate) mod xml_declaration;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use crate::diagnostic::LineCounter;
use crate::dtd::Syntax;
use crate::dtd::table::Table;
use crate::error::{Error, ErrorKind, Result};
pub(crate) use window::Decoder;

/// How far into a document a declaration of its encoding is looked for.
pub(crate) const SNIFF_LENGTH: usize = 64 * 1024;

pub(crate) type Charset = &'static encoding_rs::Encoding;

/// The encoding that a document's bytes were read in, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: Charset,
    source: EncodingSource,
    is_malformed: bool,
    looks_like_utf8: bool,
}

/// What decided an [`Encoding`], in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncodingSource {
    /// A byte order mark.
    ByteOrderMark,
    /// The label that the caller gave.
    Label,
    /// The document's own declaration, such as `<meta charset>`.
    Declaration,
    /// Nothing named one: a guess from the bytes or, for XML, UTF-8.
    Guess,
}

impl Encoding {
    /// The name in the Encoding Standard, such as `windows-1252`.
    pub fn name(self) -> &'static str {
        self.charset.name()
    }

    /// What decided it.
    pub fn source(self) -> EncodingSource {
        self.source
    }

    /// Whether some bytes are not valid in it, and were read as U+FFFD.
    pub fn is_malformed(self) -> bool {
        self.is_malformed
    }

    /// Whether the document declares a legacy encoding, though its bytes are plainly UTF-8.
    pub fn looks_like_utf8(self) -> bool {
        self.looks_like_utf8
    }

    /// Also gives the length of the byte order mark. `is_whole` says that no bytes follow.
    fn of(
        bytes: &[u8],
        is_whole: bool,
        table: &Table,
        label: Option<Charset>,
    ) -> Result<(Encoding, usize)> {
        let head = &bytes[..bytes.len().min(SNIFF_LENGTH)];
        let mark = encoding_rs::Encoding::for_bom(bytes);
        let (charset, source) = if let Some((charset, _)) = mark {
            (charset, EncodingSource::ByteOrderMark)
        } else if let Some(charset) = label {
            (charset, EncodingSource::Label)
        } else if let Some(charset) = declared::charset(head, table)? {
            (charset, EncodingSource::Declaration)
        } else if table.syntax == Syntax::Xml {
            (UTF_8, EncodingSource::Guess)
        } else {
            (guess(bytes, is_whole), EncodingSource::Guess)
        };
        if table.syntax == Syntax::Xml && label.is_none() {
            declared::check_agreement(head, charset)?;
        }
        let looks_like_utf8 = source == EncodingSource::Declaration
            && charset != UTF_8
            && !bytes.is_ascii()
            && is_utf8(bytes, is_whole);
        let encoding = Encoding { charset, source, is_malformed: false, looks_like_utf8 };
        Ok((encoding, mark.map_or(0, |(_, length)| length)))
    }

    fn malformed(self) -> Error {
        Error::new(ErrorKind::Encoding, format!("the bytes here are not valid {}", self.name()))
    }
}

/// The encoding that a caller's label names.
pub(crate) fn charset_for(label: &str) -> Result<Charset> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Error::new(ErrorKind::Encoding, format!("unknown encoding `{label}`")))
}

/// Unless `is_whole`, the last character may be cut short.
fn is_utf8(bytes: &[u8], is_whole: bool) -> bool {
    let error = simdutf8::compat::from_utf8(bytes).err();
    error.is_none_or(|error| !is_whole && error.error_len().is_none())
}

fn guess(bytes: &[u8], is_whole: bool) -> Charset {
    // The detector is slow past the first byte outside ASCII, and this much settles it.
    let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SNIFF_LENGTH);
    let (bytes, is_whole) = (&bytes[..end], is_whole && end == bytes.len());
    if is_utf8(bytes, is_whole) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

/// A whole document or entity as text. Only in XML are malformed bytes an error. Bytes
/// that are owned and in UTF-8 become the text without a copy.
pub(crate) fn decode<'a>(
    bytes: impl Into<Cow<'a, [u8]>>,
    table: &Table,
    label: Option<Charset>,
) -> Result<(String, Encoding)> {
    let mut bytes = bytes.into();
    let (mut encoding, mark_length) = Encoding::of(&bytes, true, table, label)?;
    if encoding.charset == UTF_8 {
        match into_utf8(bytes, mark_length) {
            Ok(text) => return Ok((text, encoding)),
            Err(malformed) => bytes = malformed,
        }
    }
    let (text, is_malformed) = encoding.charset.decode_without_bom_handling(&bytes[mark_length..]);
    if is_malformed && table.syntax == Syntax::Xml {
        let mut sound = String::with_capacity(text.len() + 4);
        let mut decoder = encoding.charset.new_decoder_without_bom_handling();
        let _ =
            decoder.decode_to_string_without_replacement(&bytes[mark_length..], &mut sound, true);
        return Err(encoding
            .malformed()
            .at(LineCounter::default().after(sound.as_bytes()).position()));
    }
    encoding.is_malformed = is_malformed;
    Ok((text.into_owned(), encoding))
}

/// The text after the byte order mark, or else the bytes again.
fn into_utf8(bytes: Cow<'_, [u8]>, mark_length: usize) -> Result<String, Cow<'_, [u8]>> {
    match bytes {
        Cow::Borrowed(all) => {
            simdutf8::basic::from_utf8(&all[mark_length..]).map(str::to_owned).or(Err(bytes))
        }
        Cow::Owned(all) => {
            let mut text = String::from_utf8(all).map_err(|error| error.into_bytes())?;
            text.drain(..mark_length);
            Ok(text)
        }
    }
}
