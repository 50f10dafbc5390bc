//! What a document's start says that it is.

use super::FileType;
use crate::input::characters::leading_name;
use crate::input::{SNIFF_LENGTH, ofx, xml_declaration};

/// XML or OFX, by a declaration or a header. XHTML starts as XML does, but its root is `html`.
pub(super) fn file_type(start: &[u8]) -> Option<FileType> {
    declared_type(start).filter(|&file_type| file_type != FileType::Xhtml)
}

#[cfg(feature = "toml")]
pub(super) fn is_declared_xhtml(start: &[u8]) -> bool {
    declared_type(start) == Some(FileType::Xhtml)
}

fn declared_type(start: &[u8]) -> Option<FileType> {
    // Most pages start with a tag or a DOCTYPE, and are spared the decoding.
    if matches!(start.trim_ascii_start(), [b'<', b'!' | b'a'..=b'z', ..]) {
        return None;
    }
    // Both are written in ASCII, unless a byte order mark says otherwise.
    let text = encoding_rs::UTF_8.decode(&start[..start.len().min(SNIFF_LENGTH)]).0;
    let text = text.trim_ascii_start();
    if ofx::is_at_start(text.as_bytes()) || text.starts_with("<?OFX") {
        return Some(FileType::Ofx);
    }
    // PHP's users put `<?xml encoding="utf-8" ?>` before HTML. With no version it is no declaration.
    let is_declared =
        xml_declaration::is_at_start(text) && text.split_once('>')?.0.contains("version");
    Some(match root_name(text).filter(|_| is_declared)? {
        "OFX" => FileType::Ofx,
        root if root.rsplit(':').next()?.eq_ignore_ascii_case("html") => FileType::Xhtml,
        _ => FileType::Xml,
    })
}

/// The name in the DOCTYPE or the first tag, past comments and processing instructions.
fn root_name(mut text: &str) -> Option<&str> {
    const DOCTYPE: &str = "!DOCTYPE";
    loop {
        text = text.trim_ascii_start().strip_prefix('<')?;
        text = match text.split_at_checked(DOCTYPE.len()) {
            _ if text.starts_with('?') => text.split_once("?>")?.1,
            _ if text.starts_with("!--") => text.split_once("-->")?.1,
            Some((word, rest)) if word.eq_ignore_ascii_case(DOCTYPE) => {
                text = rest.trim_ascii_start();
                break;
            }
            _ => break,
        };
    }
    Some(leading_name(text)).filter(|name| !name.is_empty())
}
