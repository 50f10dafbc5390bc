//! A response's media type and charset, from its `Content-Type` headers.

use crate::input::charset_for;

/// The essence in lower case, which is empty if there is none, and the charset if that names an
/// encoding. This is "extract a MIME type" of the Fetch Standard (§3.5): the last type counts, and
/// inherits the charset of an earlier header with the same type.
pub(super) fn extract<'a>(headers: impl Iterator<Item = &'a str>) -> (String, Option<String>) {
    let (mut essence, mut inherited, mut charset) = (String::new(), None, None);
    for (own_essence, own_charset) in headers.flat_map(|it| split(it, ',')).filter_map(parse) {
        if own_essence != essence {
            (essence, inherited) = (own_essence, own_charset);
        }
        charset = own_charset.or(inherited);
    }
    (essence, charset.filter(|label| charset_for(label).is_ok()).map(str::to_owned))
}

/// The pieces between those separators that stand outside double quotes.
fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    text.split(move |each| {
        is_quoted ^= each == '"' && !is_escaped;
        is_escaped = is_quoted && each == '\\' && !is_escaped;
        each == separator && !is_quoted
    })
}

/// MIME Sniffing §4.4. Servers also write a blank in place of the `;`, and single quotes.
fn parse(value: &str) -> Option<(String, Option<&str>)> {
    let value = value.trim_ascii();
    let (essence, parameters) = value.split_once([';', ' ']).unwrap_or((value, ""));
    let (kind, subtype) = essence.split_once('/')?;
    let charset = split(parameters, ';').find_map(|parameter| {
        let (name, label) = parameter.split_once('=')?;
        let is_charset = name.trim_ascii().eq_ignore_ascii_case("charset");
        is_charset.then(|| label.trim_ascii().trim_matches(['"', '\'']))
    });
    let is_type = !kind.is_empty() && !subtype.is_empty() && essence != "*/*";
    is_type.then(|| (essence.to_ascii_lowercase(), charset))
}
