//! The HTML standard's search of undecoded bytes for the element that declares their encoding.

use encoding_rs::{Encoding, WINDOWS_1252, X_USER_DEFINED};
use memchr::memmem;

use super::Charset;
use crate::base::search::{ends_name, find_tag, has_word};
use crate::dtd::rule::Facts;
use crate::dtd::table::Table;

/// How far the standard's own search goes. It does not know raw text from markup.
const PRESCAN_LENGTH: usize = 1024;

/// A real element decides. Failing that, so does one that an early script only spells out.
pub(super) fn charset(head: &[u8], table: &Table) -> Option<Charset> {
    if !may_declare(head, table) {
        return None;
    }
    let start = &head[..head.len().min(PRESCAN_LENGTH)];
    search(head, table, Facts::CDATA | Facts::RCDATA).or_else(|| search(start, table, Facts::NONE))
}

/// Whether some `<` starts a tag that declares an encoding, wherever that stands. Most pages
/// that declare nothing are spared the reading of their every tag.
fn may_declare(head: &[u8], table: &Table) -> bool {
    let rows = table.rows.iter().zip(&table.index().traits);
    let mut declarers = rows.filter(|(_, traits)| traits.facts.has(Facts::DECLARES_ENCODING));
    declarers.any(|(row, _)| {
        let mut read_up_to = 0;
        starts_of(row.name.as_bytes(), head).any(|at| {
            // A tag inside the last one is left to the full search, which reads no byte twice.
            let mut rest = Bytes(&head[at..]);
            let may = at < read_up_to || rest.tag(table, Facts::NONE) != Some(None);
            read_up_to = head.len() - rest.0.len();
            may
        })
    })
}

/// The place of each `<` before `name`, in any letter case.
fn starts_of(name: &[u8], head: &[u8]) -> impl Iterator<Item = usize> {
    let letter = name.first().copied().unwrap_or_default();
    let next = move |from: usize| find_tag(head, from, letter);
    std::iter::successors(next(0), move |&at| next(at + 1))
        .filter(|&at| has_word(head, at + 1, name))
}

/// Passes over the content of elements that have any of the facts `opaque`.
fn search(head: &[u8], table: &Table, opaque: Facts) -> Option<Charset> {
    let mut rest = Bytes(head);
    loop {
        rest.skip_to(|byte| byte == b'<')?;
        match rest.0 {
            [_, b'!', b'-', b'-', ..] => {
                rest.0 = &rest.0[2 + memmem::find(&rest.0[2..], b"-->")?..]
            }
            [_, letter, ..] | [_, b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                if let Some(charset) = rest.tag(table, opaque)? {
                    return Some(if charset == X_USER_DEFINED { WINDOWS_1252 } else { charset });
                }
            }
            [_, b'!' | b'/' | b'?', ..] => _ = rest.skip_to(|byte| byte == b'>')?,
            _ => rest.0 = &rest.0[1..],
        }
    }
}

/// The bytes still to search. A method gives `None` when they run out.
struct Bytes<'a>(&'a [u8]);

type Attribute<'a> = (&'a [u8], &'a [u8]);

impl<'a> Bytes<'a> {
    fn skip_to(&mut self, stop: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        self.skip_from(0, stop)
    }

    fn skip_from(&mut self, start: usize, stop: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let length = start + self.0.get(start..)?.iter().position(|&byte| stop(byte))?;
        self.0.split_off(..length)
    }

    fn tag(&mut self, table: &Table, opaque: Facts) -> Option<Option<Charset>> {
        let name = &self.skip_from(2, ends_name)?[1..];
        let row = str::from_utf8(name).ok().and_then(|name| table.find(name));
        let facts = row.map_or(Facts::NONE, |row| table.index().traits[row as usize].facts);
        let mut attributes = Vec::new();
        while let Some(attribute) = self.attribute()? {
            attributes.push(attribute);
        }
        if facts.has(opaque) {
            let end = memmem::find_iter(self.0, b"</").find(|at| has_word(self.0, at + 2, name));
            self.0 = &self.0[end.unwrap_or(self.0.len())..];
        }
        Some(declared_by(&attributes).filter(|_| facts.has(Facts::DECLARES_ENCODING)))
    }

    /// The next attribute of a tag, if it has one more.
    fn attribute(&mut self) -> Option<Option<Attribute<'a>>> {
        self.skip_to(|byte| !byte.is_ascii_whitespace() && byte != b'/')?;
        if self.0[0] == b'>' {
            return Some(None);
        }
        let name = self.skip_from(1, |byte| ends_name(byte) || byte == b'=')?;
        let Some(rest) = self.0.trim_ascii_start().strip_prefix(b"=") else {
            return Some(Some((name, b"")));
        };
        self.0 = rest.trim_ascii_start();
        let value = match *self.0.first()? {
            quote @ (b'"' | b'\'') => {
                let value = &self.skip_from(1, |byte| byte == quote)?[1..];
                self.0 = &self.0[1..];
                value
            }
            _ => self.skip_to(|byte| byte.is_ascii_whitespace() || byte == b'>')?,
        };
        Some(Some((name, value)))
    }
}

fn declared_by(attributes: &[Attribute<'_>]) -> Option<Charset> {
    let value = |wanted: &[u8]| {
        attributes
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|&(_, value)| value)
    };
    if let Some(label) = value(b"charset") {
        return Encoding::for_label(label);
    }
    value(b"http-equiv").filter(|pragma| pragma.eq_ignore_ascii_case(b"content-type"))?;
    in_content_type(&value(b"content")?.to_ascii_lowercase())
}

/// "charset" S? "=" S? (quoted | label)
fn in_content_type(content: &[u8]) -> Option<Charset> {
    let after_name =
        |at: usize| content[at + b"charset".len()..].trim_ascii_start().strip_prefix(b"=");
    let rest = memmem::find_iter(content, b"charset").find_map(after_name)?.trim_ascii_start();
    Encoding::for_label(match rest.split_first()? {
        (&quote @ (b'"' | b'\''), quoted) => &quoted[..memchr::memchr(quote, quoted)?],
        _ => rest.split(|&byte| byte.is_ascii_whitespace() || byte == b';').next()?,
    })
}
