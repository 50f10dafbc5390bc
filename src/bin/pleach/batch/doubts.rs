//! Signs that a document was not read as its user meant.

use pleach::files::{Choice, FileType};
use pleach::{Document, Encoding, EncodingSource, Node, Syntax};

use super::settings::Reading;

/// At most one doubt about the bytes, and one about the tags.
pub(super) fn about(document: &Document, reading: &Reading) -> impl Iterator<Item = String> {
    let bytes = about_utf16(document).or_else(|| about_encoding(document.encoding()?));
    let tags = (reading.syntax == Syntax::Html).then(|| {
        let syntax = about_syntax(document).filter(|_| !reading.is_by_flag);
        let rows = || about_rows(document).filter(|_| !reading.is_fragment);
        syntax.or_else(|| about_raw_text(document)).or_else(rows)
    });
    bytes.into_iter().chain(tags.flatten())
}

fn about_utf16(document: &Document) -> Option<String> {
    let label = match document.root().source()?.as_bytes() {
        [0, _, 0, _, ..] => "utf-16be",
        [_, 0, _, 0, ..] => "utf-16le",
        _ => return None,
    };
    Some(format!("it looks like UTF-16 with no byte order mark; try --encoding {label}"))
}

pub(super) fn about_encoding(encoding: Encoding) -> Option<String> {
    let name = encoding.name();
    Some(if encoding.looks_like_utf8() {
        format!("read as {name}, as it declares, but it looks like UTF-8; try --encoding utf-8")
    } else if encoding.is_malformed() {
        format!(
            "some bytes are not valid {name} and became U+FFFD; \
             if it is in another encoding, name that with --encoding"
        )
    } else if encoding.source() == EncodingSource::Guess && name != "UTF-8" {
        format!(
            "it declares no encoding, and {name} is a guess; name the right one with --encoding"
        )
    } else {
        return None;
    })
}

/// An ending or a server has said HTML, but the content does not.
fn about_syntax(document: &Document) -> Option<String> {
    document.root_element().filter(|root| root.is_implied())?;
    let (format, flag) = match Choice::by_content(document.root().source()?.as_bytes())?.file_type()
    {
        FileType::Ofx => ("OFX", "--dtd ofx"),
        _ => ("XML", "--syntax xml"),
    };
    Some(format!("this looks like {format}, but was parsed as HTML; try {flag}"))
}

/// XHTML writes `<title/>` and `<script/>`, after which HTML takes markup for their text. Such an
/// element stands in the head, or else has taken all that follows it.
fn about_raw_text(document: &Document) -> Option<String> {
    let root = document.root_element()?;
    let in_head = root.children().take(1).flat_map(Node::children);
    let last_ones = std::iter::successors(Some(root), |node| node.last_child());
    let element = in_head.chain(last_ones).find(|&node| has_taken_markup(node) == Some(true))?;
    Some(format!(
        "`<{}/>` on line {} does not end in HTML, and took the markup after it for its text; \
         if this is XHTML, give it the ending .xhtml or try --syntax xml --extend xhtml",
        element.name()?,
        element.position()?.line()
    ))
}

fn has_taken_markup(element: Node<'_>) -> Option<bool> {
    let text = element.first_child().filter(|child| !child.is_element())?;
    let tag_length = text.span()?.start().checked_sub(element.span()?.start())?;
    Some(
        element.source()?.get(..tag_length as usize)?.ends_with("/>")
            && matches!(&*element.row()?.content(), "cdata" | "rcdata")
            && text.value()?.contains('<'),
    )
}

fn about_rows(document: &Document) -> Option<String> {
    let doubt = "tags such as <tr> were dropped, since no table holds them; try --fragment";
    document.dropped_table_parts().then(|| doubt.to_owned())
}
