//! Each format's own way of declaring its encoding.

use encoding_rs::{UTF_16BE, UTF_16LE};
use memchr::memmem;

use super::{Charset, charset_for, meta, ofx};
use crate::diagnostic::Position;
use crate::dtd::Syntax;
use crate::dtd::table::Table;
use crate::error::{Error, ErrorKind, Result};

/// The encoding that a document with this start declares.
pub(super) fn charset(head: &[u8], table: &Table) -> Result<Option<Charset>> {
    match head {
        [b'<', 0, b'?', 0, b'x', 0, ..] => return Ok(Some(UTF_16LE)),
        [0, b'<', 0, b'?', 0, b'x', ..] => return Ok(Some(UTF_16BE)),
        _ => {}
    }
    let in_xml_declaration = || xml_label(head).map(|it| declared(&String::from_utf8_lossy(it)));
    let declared = match table.syntax {
        Syntax::Html => meta::charset(head, table).or_else(|| in_xml_declaration()?.ok()),
        Syntax::Sgml if ofx::is_at_start(head) => ofx::charset(head),
        Syntax::Xml | Syntax::Sgml => in_xml_declaration().transpose()?,
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Ok(declared.map(|charset| if is_utf16(charset) { encoding_rs::UTF_8 } else { charset }))
}

fn declared(label: &str) -> Result<Charset> {
    charset_for(label).map_err(|error| error.at(Position::new(1, 1)))
}

fn is_utf16(charset: Charset) -> bool {
    charset == UTF_16LE || charset == UTF_16BE
}

/// In XML it is an error to declare another encoding than the one that the first bytes show.
pub(super) fn check_agreement(head: &[u8], actual: Charset) -> Result<()> {
    const LONGEST_DECLARATION: usize = 512;
    let start = actual.decode_with_bom_removal(&head[..head.len().min(LONGEST_DECLARATION)]).0;
    let Some(label) = xml_label(start.as_bytes()).map(String::from_utf8_lossy) else {
        return Ok(());
    };
    let declared = declared(&label)?;
    if declared == actual || (is_utf16(declared) && is_utf16(actual)) {
        return Ok(());
    }
    let cause = match encoding_rs::Encoding::for_bom(head) {
        Some(_) => format!("its byte order mark says {}", actual.name()),
        None => "its bytes are not in that encoding".to_owned(),
    };
    let message = format!("the document declares `{label}`, but {cause}");
    Err(Error::new(ErrorKind::Encoding, message).at(Position::new(1, 1)))
}

/// "<?xml" ... "encoding" S? "=" S? quoted
fn xml_label(head: &[u8]) -> Option<&[u8]> {
    let declaration = head.strip_prefix(b"<?xml")?;
    declaration.first().filter(|byte| byte.is_ascii_whitespace())?;
    let declaration = &declaration[..memchr::memchr(b'>', declaration)?];
    let rest = &declaration[memmem::find(declaration, b"encoding")? + b"encoding".len()..];
    let (&quote, rest) =
        rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start().split_first()?;
    let length = memchr::memchr(quote, rest).filter(|_| matches!(quote, b'"' | b'\''))?;
    Some(&rest[..length])
}
