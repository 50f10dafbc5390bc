//! Each format's own way of declaring its encoding.

use encoding_rs::{UTF_16BE, UTF_16LE};
use memchr::memmem;

use super::{Charset, charset_for, meta, ofx};
use crate::base::diagnostic::Position;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::Syntax;
use crate::dtd::table::Table;

/// The encoding that a document with this start declares.
pub(super) fn charset(head: &[u8], table: &Table) -> Result<Option<Charset>> {
    match head {
        [b'<', 0, b'?', 0, b'x', 0, ..] => return Ok(Some(UTF_16LE)),
        [0, b'<', 0, b'?', 0, b'x', ..] => return Ok(Some(UTF_16BE)),
        _ => {}
    }
    let in_xml_declaration =
        |head| xml_label(head).map(|it| declared(&String::from_utf8_lossy(it)));
    let declared = match table.syntax {
        Syntax::Html => meta::charset(head, table).or_else(|| in_xml_declaration(head)?.ok()),
        Syntax::Sgml if ofx::is_at_start(head) => ofx::charset(head),
        // Blanks before the declaration are a fault of their own.
        Syntax::Xml | Syntax::Sgml => in_xml_declaration(head.trim_ascii_start()).transpose()?,
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Ok(declared.map(|charset| if is_utf16(charset) { encoding_rs::UTF_8 } else { charset }))
}

/// By its byte order mark or its first `<` (XML 1.0, appendix F).
pub(super) fn is_utf32(head: &[u8]) -> bool {
    matches!(
        head,
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] | [b'<', 0, 0, 0, ..] | [0, 0, 0, b'<', ..]
    )
}

/// OFX 2 files use the names of OFX 1, and Java writes `_` for `-`.
fn declared(label: &str) -> Result<Charset> {
    let respelled = || match &*label.to_ascii_lowercase() {
        "usascii" => charset_for("us-ascii").ok(),
        other => charset_for(&other.replace('_', "-")).ok(),
    };
    charset_for(label)
        .or_else(|error| respelled().ok_or(error))
        .map_err(|error| error.at(Position::new(1, 1)))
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
