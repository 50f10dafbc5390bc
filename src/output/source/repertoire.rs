//! Which characters can be written as bytes that all of a file's readers take.
//!
//! The Encoding Standard reads many labels as a vendor's larger set: `GB2312` as GBK, `ISO-8859-1`
//! as windows-1252. Browsers do the same, but other parsers of XML and SGML keep to the set that the
//! label names. A character that is left out here is written as a reference, which is always safe.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8};

use super::original::Original;
use crate::input::Charset;

/// The standards and their vendors disagree on which bytes stand for these.
const DISPUTED: &str = "～∥－￠￡￢＼―·—‧";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repertoire {
    All,
    Ascii,
    /// A part of ISO 8859, which has no characters from 0x80 to 0x9F.
    Iso8859,
    Gb2312,
    /// GB 2312, and every unified ideograph.
    Gbk,
    KsX1001,
    ShiftJis,
    /// JIS X 0208, as EUC-JP and ISO-2022-JP write it.
    JisX0208,
    Big5,
}

impl Repertoire {
    pub fn of(original: &Original<'_>, charset: Charset) -> Repertoire {
        if is_mislabelled(original, charset) {
            return Repertoire::Ascii;
        }
        let declaration = original.text.trim_start().strip_prefix("<?xml");
        let declaration = declaration.and_then(|it| it.split('>').next()).unwrap_or_default();
        let says = |word| declaration.to_ascii_lowercase().contains(word);
        let vendors_number = charset.name().strip_prefix("windows-");
        match charset {
            _ if original.is_html() => Repertoire::All,
            _ if vendors_number.is_some() && says("ascii") => Repertoire::Ascii,
            _ if vendors_number.is_some_and(|number| !says(number) && is_for_iso(number)) => {
                Repertoire::Iso8859
            }
            _ if charset == GBK && says("gbk") => Repertoire::Gbk,
            _ if charset == GBK => Repertoire::Gb2312,
            _ if charset == EUC_KR => Repertoire::KsX1001,
            _ if charset == SHIFT_JIS => Repertoire::ShiftJis,
            _ if charset == EUC_JP || charset == ISO_2022_JP => Repertoire::JisX0208,
            _ if charset == BIG5 => Repertoire::Big5,
            _ => Repertoire::All,
        }
    }

    /// `bytes` are the character in the file's encoding.
    pub fn has(self, character: char, bytes: &[u8]) -> bool {
        match (self, bytes) {
            (Repertoire::All, _) => true,
            _ if character.is_ascii() => true,
            (Repertoire::Iso8859, [byte]) => *byte >= 0xA0,
            _ if DISPUTED.contains(character) => false,
            (Repertoire::Gbk, _) if ('\u{4E00}'..='\u{9FA5}').contains(&character) => true,
            (Repertoire::Gb2312 | Repertoire::Gbk, _) => {
                matches!(bytes, [0xA1 | 0xA3..=0xA5 | 0xA7 | 0xB0..=0xF7, 0xA1..=0xFE])
            }
            (Repertoire::KsX1001, [0xA2, 0xE6..=0xFE]) => false,
            (Repertoire::KsX1001, _) => matches!(bytes, [0xA1..=0xFE, 0xA1..=0xFE]),
            (Repertoire::ShiftJis, _) => {
                matches!(bytes, [0xA1..=0xDF] | [0x81..=0x84 | 0x88..=0x9F | 0xE0..=0xEA, _])
            }
            (Repertoire::JisX0208, _) => matches!(
                *EUC_JP.encode(character.encode_utf8(&mut [0; 4])).0,
                [0xA1..=0xA8 | 0xB0..=0xF4, _]
            ),
            (Repertoire::Big5, _) => matches!(
                bytes,
                [0xA1, 0x40..=0x7E] | [0xA4..=0xC5 | 0xC9..=0xF8, _] | [0xC6, ..=0x7E] | [0xF9, ..=0xD5]
            ),
            (Repertoire::Ascii | Repertoire::Iso8859, _) => false,
        }
    }
}

/// Whether the Encoding Standard also gives this code page the labels of a part of ISO 8859.
fn is_for_iso(number: &str) -> bool {
    matches!(number, "1252" | "1254" | "874")
}

/// Whether the bytes seem to be in another encoding than the one that they were read in. Only
/// ASCII is then the same to every reader.
fn is_mislabelled(original: &Original<'_>, charset: Charset) -> bool {
    let is_unread = |each: char| each.is_ascii() || each == char::REPLACEMENT_CHARACTER;
    original.document.encoding().is_some_and(|it| {
        it.looks_like_utf8()
            || (charset == UTF_8 && it.is_malformed() && original.text.chars().all(is_unread))
    })
}
