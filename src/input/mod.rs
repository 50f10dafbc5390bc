//! Bytes to text: compressed input, which encoding a document is in, and a window over a stream.

pub(crate) mod characters;
#[cfg(feature = "compression")]
pub(crate) mod compression;
mod declared;
mod guess;
mod meta;
pub(crate) mod ofx;
mod window;
pub(crate) mod xml_declaration;

use std::borrow::Cow;

use encoding_rs::{DecoderResult, UTF_8};

use self::guess::Known;
use crate::base::diagnostic::LineCounter;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::Syntax;
use crate::dtd::table::Table;
pub(crate) use window::Decoder;

/// How far into a document a declaration of its encoding is looked for.
pub(crate) const SNIFF_LENGTH: usize = 64 * 1024;

/// Up to here, a check by vectors and a copy are quicker than the standard library's check in place.
const LONGEST_COPIED: usize = 1 << 20;

pub(crate) type Charset = &'static encoding_rs::Encoding;

/// What a caller has to say about the decoding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub label: Option<Charset>,
    /// Where the document came from, which makes some encodings likelier than others.
    pub url: Option<&'a str>,
    /// Whether XML may have malformed bytes, and a declaration that is unknown or wrong.
    pub recovers: bool,
}

/// A whole document or entity as text.
pub(crate) struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    pub repairs: Repairs,
}

/// What would have been errors in XML, had the caller not asked to recover.
#[derive(Default)]
pub(crate) struct Repairs {
    /// Why the declared encoding was not used.
    pub declaration: Option<Error>,
    /// The place in the text of each U+FFFD that stands for malformed bytes.
    pub replacements: Vec<usize>,
}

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

    /// Also gives the length of the byte order mark.
    fn of(
        bytes: &[u8],
        known: Known,
        table: &Table,
        Options { label, url, recovers }: Options<'_>,
        repairs: &mut Repairs,
    ) -> Result<(Encoding, usize)> {
        let head = &bytes[..bytes.len().min(SNIFF_LENGTH)];
        let mark = encoding_rs::Encoding::for_bom(bytes);
        if declared::is_utf32(head) && (mark.is_some() || label.is_none()) {
            let message = "this is UTF-32, which is not supported; convert it to UTF-8";
            return Err(Error::new(ErrorKind::Encoding, message));
        }
        let unless_recovering = |error| if recovers { Ok(None) } else { Err(error) };
        let (charset, source) = if let Some((charset, _)) = mark {
            (charset, EncodingSource::ByteOrderMark)
        } else if let Some(charset) = label {
            (charset, EncodingSource::Label)
        } else if let Some(charset) = declared::charset(head, table).or_else(unless_recovering)? {
            (charset, EncodingSource::Declaration)
        } else if table.syntax == Syntax::Xml {
            (UTF_8, EncodingSource::Guess)
        } else {
            (guess::charset(bytes, known, url), EncodingSource::Guess)
        };
        if table.syntax == Syntax::Xml && label.is_none() {
            match declared::check_agreement(head, charset) {
                Err(error) if !recovers => return Err(error),
                checked => repairs.declaration = checked.err(),
            }
        }
        let looks_like_utf8 = source == EncodingSource::Declaration
            && charset != UTF_8
            && !bytes.is_ascii()
            && guess::is_utf8(bytes, known);
        let encoding = Encoding { charset, source, is_malformed: false, looks_like_utf8 };
        Ok((encoding, mark.map_or(0, |(_, length)| length)))
    }

    /// Whether these bytes are the same text in it as in UTF-8.
    fn reads_as_utf8(self, text: &str) -> bool {
        self.charset == UTF_8 || self.charset.is_ascii_compatible() && text.is_ascii()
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

/// Only in XML are malformed bytes an error. Large owned bytes in UTF-8 are not copied.
pub(crate) fn decode(bytes: Cow<'_, [u8]>, table: &Table, options: Options<'_>) -> Result<Decoded> {
    let (mut repairs, utf8) = (Repairs::default(), into_utf8(bytes));
    let (bytes, known) = match &utf8 {
        Ok(text) => (text.as_bytes(), Known::WholeUtf8),
        Err(bytes) => (&**bytes, Known::Whole),
    };
    let (mut encoding, mark_length) = Encoding::of(bytes, known, table, options, &mut repairs)?;
    let bytes = match utf8 {
        Ok(mut text) if encoding.reads_as_utf8(&text) => {
            text.drain(..mark_length);
            return Ok(Decoded { text, encoding, repairs });
        }
        Ok(text) => text.into_bytes().into(),
        Err(bytes) => bytes,
    };
    let (text, is_malformed) = encoding.charset.decode_without_bom_handling(&bytes[mark_length..]);
    encoding.is_malformed = is_malformed;
    if is_malformed && table.syntax == Syntax::Xml {
        let mut places = replacements(&bytes[mark_length..], encoding.charset);
        if !options.recovers {
            let before = &text.as_bytes()[..places.next().unwrap_or_default()];
            return Err(encoding.malformed().at(LineCounter::default().after(before).position()));
        }
        repairs.replacements = places.collect();
    }
    Ok(Decoded { text: text.into_owned(), encoding, repairs })
}

/// The place in the decoded text of each U+FFFD that stands for malformed bytes.
fn replacements(mut bytes: &[u8], charset: Charset) -> impl Iterator<Item = usize> {
    let (mut decoder, mut room, mut length) =
        (charset.new_decoder_without_bom_handling(), [0; 1024], 0);
    std::iter::from_fn(move || {
        loop {
            let (outcome, used, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut room, true);
            (bytes, length) = (&bytes[used..], length + written);
            match outcome {
                DecoderResult::InputEmpty => return None,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    let place = length;
                    length += char::REPLACEMENT_CHARACTER.len_utf8();
                    return Some(place);
                }
            }
        }
    })
}

/// The bytes as text, or else as they were.
fn into_utf8(bytes: Cow<'_, [u8]>) -> Result<String, Cow<'_, [u8]>> {
    match bytes {
        Cow::Owned(all) if all.len() > LONGEST_COPIED => {
            String::from_utf8(all).map_err(|error| error.into_bytes().into())
        }
        _ => simdutf8::compat::from_utf8(&bytes).map(str::to_owned).or(Err(bytes)),
    }
}
