//! The HTML parts of a mail (RFC 2045 and 2046), or of a page that was saved as MHTML (RFC 2557).

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{HeaderName, MessageParser, MessagePart, MimeHeaders, PartType};

use super::part::{Body, Part, PartError, Parts, Wanted};
use crate::base::error::Result;
use crate::input::charset_for;
use crate::input::compression::Decompressed;
use crate::jobs::open::bytes::{ByteSource, read_at_most};
use crate::jobs::open::origin::Origin;

/// The parser keeps about a hundred bytes for each header, however short its line is.
const MOST_LINES: usize = 5_000_000;

/// How many forwarded messages may be encoded inside one another. RFC 2046 §5.2.1 allows none.
const MOST_ENCODED: usize = 3;

/// Whether the bytes start with a header (RFC 5322 §2.2) that has a field of MIME's.
pub(super) fn is_at_start(start: &[u8]) -> bool {
    let lines = start.split(|&byte| byte == b'\n').take_while(|line| !line.trim_ascii().is_empty());
    // A mailbox puts a line of its own before each message.
    let lines = lines.skip_while(|line| line.starts_with(b"From "));
    let names = lines.filter(|line| !line[0].is_ascii_whitespace()).map_while(|line| {
        let name = &line[..memchr::memchr(b':', line)?];
        name.iter()
            .all(|&byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
            .then_some(name)
    });
    let is_mime = |name: &[u8]| {
        name.eq_ignore_ascii_case(b"mime-version") || name.eq_ignore_ascii_case(b"content-type")
    };
    names.into_iter().any(is_mime)
}

pub(super) fn parts(content: Decompressed<ByteSource>, wanted: &Wanted) -> Result<Parts> {
    let bytes = read_at_most(wanted.page_size, content, 0)?;
    // Only an editor saves a message with a byte order mark, and it then holds text throughout.
    let mut bytes = match encoding_rs::Encoding::for_bom(&bytes) {
        Some(_) => encoding_rs::UTF_8.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    };
    // Old Macs end a line with CR alone.
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let mut search = Search { wanted, found: Vec::new(), leaves: 0 };
    search.message(&bytes, 0)?;
    Ok(Box::new(search.found.into_iter()))
}

struct Search<'a> {
    wanted: &'a Wanted,
    found: Vec<Result<Part>>,
    /// How many parts have been seen that hold no others.
    leaves: u64,
}

impl Search<'_> {
    /// `depth` counts the encoded messages around this one.
    fn message(&mut self, raw: &[u8], depth: usize) -> Result<()> {
        let raw = raw.trim_ascii_start();
        if memchr::memchr_iter(b'\n', raw).count() > MOST_LINES {
            return Err(PartError::TooManyLines(MOST_LINES).into());
        }
        // The parser is kept from decoding, because its text would ignore the encoding that a saved
        // page declares in `<meta>`, and most bytes of a message are pictures that nobody wants.
        let parser = MessageParser::new().with_mime_headers().default_header_ignore();
        let parser = parser.ignore_header(HeaderName::ContentTransferEncoding);
        // A forwarded message is a part of another. Each is taken apart here, so that not even
        // dropping them recurses.
        let mut open = vec![parser.parse(raw).ok_or(PartError::NotMime)?.parts.into_iter()];
        while let Some(parts) = open.last_mut() {
            let Some(mut part) = parts.next() else {
                open.pop();
                continue;
            };
            let (inner, is_encoded) =
                (std::mem::take(&mut part.body), decoder(&part, raw).is_some());
            if is_encoded && part.is_content_type("message", "rfc822") {
                let bytes = decoded(&part, raw).and_then(|bytes| match depth < MOST_ENCODED {
                    true => self.message(&bytes, depth + 1),
                    false => Err(PartError::DamagedEncoding("nesting").into()),
                });
                self.found
                    .extend(bytes.err().map(|error| Err(error.within("a forwarded message"))));
            }
            match inner {
                PartType::Message(inner) => open.push(inner.parts.into_iter()),
                PartType::Multipart(_) => {}
                _ => self.leaf(&part, raw),
            }
        }
        Ok(())
    }

    fn leaf(&mut self, part: &MessagePart<'_>, raw: &[u8]) {
        self.leaves += 1;
        let Some(content_type) = part.content_type() else { return };
        let subtype = content_type.subtype().unwrap_or_default();
        let charset = content_type.attribute("charset").filter(|label| charset_for(label).is_ok());
        let origin = Origin {
            part: Some(format!("part {}", self.leaves)),
            // A long URL is folded over lines (RFC 2557 §4.4.2).
            url: part.content_location().map(|url| url.split_ascii_whitespace().collect()),
            media_type: format!("{}/{subtype}", content_type.ctype()).to_ascii_lowercase(),
            charset: charset.map(str::to_owned),
            ..Origin::default()
        };
        if self.wanted.has_type(&origin.media_type) {
            let bytes = match part.is_encoding_problem {
                true => Err(PartError::CutShort.into()),
                false => decoded(part, raw),
            };
            self.found.push(self.wanted.part(origin, bytes.map(Body::Bytes)));
        }
    }
}

type Decode = fn(&[u8]) -> Option<Vec<u8>>;

/// The name of the part's transfer encoding and the function that undoes it, if it has one.
fn decoder(part: &MessagePart<'_>, raw: &[u8]) -> Option<(&'static str, Decode)> {
    let header = part.headers.iter().find(|it| it.name == HeaderName::ContentTransferEncoding)?;
    let value = raw.get(header.offset_start as usize..header.offset_end as usize)?.trim_ascii();
    let all = [("base64", unbase as Decode), ("quoted-printable", unquote)];
    all.into_iter().find(|(name, _)| value.eq_ignore_ascii_case(name.as_bytes()))
}

fn decoded(part: &MessagePart<'_>, raw: &[u8]) -> Result<Vec<u8>> {
    let stored = raw.get(part.offset_body as usize..part.offset_end as usize).unwrap_or_default();
    match decoder(part, raw) {
        Some((name, decode)) => Ok(decode(stored).ok_or(PartError::DamagedEncoding(name))?),
        None => Ok(stored.to_vec()),
    }
}

/// Undoes base64. The parser reads an encoded message as if it were plain, and so may have taken
/// the boundary after it for a part of it.
fn unbase(stored: &[u8]) -> Option<Vec<u8>> {
    base64_decode(&stored[..memchr::memmem::find(stored, b"\n--").unwrap_or(stored.len())])
}

/// Undoes quoted-printable. An `=` that starts no escape stands for itself, as RFC 2045 §6.7 advises.
fn unquote(stored: &[u8]) -> Option<Vec<u8>> {
    let mut pieces = stored.split(|&byte| byte == b'=');
    let mut strict = pieces.next()?.to_vec();
    for piece in pieces {
        let is_escape = piece.get(..2).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
        let breaks_line = piece.iter().find(|byte| !b" \t\r".contains(byte)) == Some(&b'\n');
        strict.extend_from_slice(if is_escape || breaks_line { b"=" } else { b"=3D" });
        strict.extend_from_slice(piece);
    }
    quoted_printable_decode(&strict)
}
