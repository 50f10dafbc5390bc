//! Each format's own way of declaring its encoding.

use encoding_rs::{UTF_16BE, UTF_16LE};
use memchr::memmem;

use super::{Charset, charset_for, meta};
use crate::dtd::Syntax;
use crate::dtd::table::Table;
use crate::error::Result;

/// The encoding that a document with this start declares.
pub(super) fn charset(head: &[u8], table: &Table) -> Result<Option<Charset>> {
    match head {
        [b'<', 0, b'?', 0, b'x', 0, ..] => return Ok(Some(UTF_16LE)),
        [0, b'<', 0, b'?', 0, b'x', ..] => return Ok(Some(UTF_16BE)),
        _ => {}
    }
    let in_xml_declaration =
        || xml_label(head).map(|label| charset_for(&String::from_utf8_lossy(label)));
    let declared = match table.syntax {
        Syntax::Html => meta::charset(head, table).or_else(|| in_xml_declaration()?.ok()),
        Syntax::Xml | Syntax::Sgml => in_xml_declaration().transpose()?,
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Ok(declared.map(|charset| {
        if charset == UTF_16LE || charset == UTF_16BE { encoding_rs::UTF_8 } else { charset }
    }))
}

/// "<?xml" ... "encoding" S? "=" S? quoted
fn xml_label(head: &[u8]) -> Option<&[u8]> {
    let declaration = head.strip_prefix(b"<?xml")?;
    let declaration = &declaration[..memchr::memchr(b'>', declaration)?];
    let rest = &declaration[memmem::find(declaration, b"encoding")? + b"encoding".len()..];
    let (&quote, rest) =
        rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start().split_first()?;
    let length = memchr::memchr(quote, rest).filter(|_| matches!(quote, b'"' | b'\''))?;
    Some(&rest[..length])
}
