//! Applies patches to the bytes that the text was read from. The others are never decoded and
//! encoded again, which would change those that are malformed or have two spellings.

use std::borrow::Cow;

use encoding_rs::{Decoder, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use super::Patch;
use super::original::Original;
use super::repertoire::Repertoire;
use crate::input::Charset;
use crate::tree::record::KeptInput;

const MARK: &str = "\u{FEFF}";

pub(super) struct Encoded {
    pub bytes: Vec<u8>,
    /// Whether the bytes are sure to be read as the patched text.
    pub is_plain: bool,
    /// The first character that the encoding lacks. Each is written as a reference.
    pub lacked: Option<char>,
}

pub(super) fn charset(original: &Original<'_>) -> Charset {
    let name = original.document.encoding().map(|encoding| encoding.name());
    name.and_then(|name| encoding_rs::Encoding::for_label(name.as_bytes())).unwrap_or(UTF_8)
}

pub(super) fn decoded(original: &Original<'_>, bytes: &[u8]) -> String {
    charset(original).decode_without_bom_handling(bytes).0.into_owned()
}

pub(super) fn unedited<'a>(original: &Original<'a>) -> Cow<'a, [u8]> {
    match &original.record.parse.input {
        KeptInput::Text { has_mark: false } => original.text.as_bytes().into(),
        KeptInput::Text { has_mark: true } => [MARK, original.text].concat().into_bytes().into(),
        KeptInput::Bytes(bytes) => bytes.into(),
    }
}

/// The patches are in order, and do not overlap.
pub(super) fn patched(original: &Original<'_>, patches: Vec<Patch>) -> Encoded {
    let (source, charset) = (unedited(original), charset(original));
    let mark = encoding_rs::Encoding::for_bom(&source).map_or(0, |(_, length)| length);
    let is_text = matches!(original.record.parse.input, KeptInput::Text { .. });
    let mut offsets = (!is_text).then(|| Offsets::new(&source[mark..], charset));
    let mut offset_of = |at| mark + offsets.as_mut().map_or(at, |offsets| offsets.advance_to(at));

    let added: usize = patches.iter().map(|patch| patch.text.len()).sum();
    let is_malformed = original.document.encoding().is_some_and(|it| it.is_malformed());
    let mut out = Encoded {
        bytes: Vec::with_capacity(source.len() + added),
        is_plain: !is_malformed && charset != ISO_2022_JP,
        lacked: None,
    };
    let (mut done, repertoire) = (0, Repertoire::of(original, charset));
    for patch in patches {
        let start = offset_of(patch.range.start).max(done);
        out.bytes.extend_from_slice(&source[done..start]);
        out.push(&patch.text, charset, repertoire);
        done = offset_of(patch.range.end).max(start);
    }
    out.bytes.extend_from_slice(&source[done..]);
    out
}

impl Encoded {
    fn push(&mut self, text: &str, charset: Charset, repertoire: Repertoire) {
        if charset == UTF_16LE || charset == UTF_16BE {
            let order = if charset == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return self.bytes.extend(text.encode_utf16().flat_map(order));
        }
        if (charset == UTF_8 && repertoire == Repertoire::All) || text.is_ascii() {
            return self.bytes.extend_from_slice(text.as_bytes());
        }
        for character in text.chars() {
            let own = character.to_string();
            let bytes = charset.encode(&own).0;
            // An encoder may write one character as another, as Shift_JIS writes ¥ as a backslash.
            if repertoire.has(character, &bytes)
                && charset.decode_without_bom_handling(&bytes).0 == own
            {
                self.bytes.extend_from_slice(&bytes);
            } else {
                self.bytes.extend(format!("&#{};", u32::from(character)).bytes());
                (self.is_plain, self.lacked) = (false, self.lacked.or(Some(character)));
            }
        }
    }
}

/// Turns offsets in the text into offsets in its bytes, by decoding those again.
struct Offsets<'a> {
    bytes: &'a [u8],
    decoder: Decoder,
    read: usize,
    /// The length of the text that has come of them.
    decoded: usize,
    scratch: String,
}

impl<'a> Offsets<'a> {
    /// No byte is decoded to more than this, even with what the decoder held back.
    const MOST_PER_BYTE: usize = 16;

    fn new(bytes: &'a [u8], charset: Charset) -> Offsets<'a> {
        let decoder = charset.new_decoder_without_bom_handling();
        Offsets { bytes, decoder, read: 0, decoded: 0, scratch: String::new() }
    }

    /// Offsets must be asked for in order.
    fn advance_to(&mut self, at: usize) -> usize {
        while self.decoded < at && self.read < self.bytes.len() {
            let length = ((at - self.decoded) / Self::MOST_PER_BYTE).clamp(1, 4096);
            let chunk = &self.bytes[self.read..self.bytes.len().min(self.read + length)];
            self.scratch.clear();
            self.scratch.reserve(Self::MOST_PER_BYTE * (chunk.len() + 1));
            self.read += self.decoder.decode_to_string(chunk, &mut self.scratch, false).1;
            self.decoded += self.scratch.len();
        }
        // A malformed sequence shows only with the delimiter after it, which is then read too.
        let unit = if self.decoder.encoding().is_ascii_compatible() { 1 } else { 2 };
        let offset = self.read.saturating_sub(self.decoded.saturating_sub(at) * unit);
        // New text must follow ISO-2022-JP's way back to ASCII.
        let back_to_ascii = b"\x1B(B";
        let is_shifted = self.decoder.encoding() == ISO_2022_JP
            && self.bytes[offset..].starts_with(back_to_ascii);
        if is_shifted { offset + back_to_ascii.len() } else { offset }
    }
}
