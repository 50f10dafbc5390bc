//! Finds where a page shows an example's value, and the ending that reads it there.

use super::content::Print;
use super::outline::Page;
use super::words::Sign;
use crate::dtd::Kind;
use crate::jobs::records::{Cleaned, Fields, Value};
use crate::tree::Node;

/// How many places are kept for one value.
const MOST: usize = 24;
/// The longest text, and the most elements, in which a value is sought as a part.
const LONGEST_TEXT: usize = 400;
const MOST_ELEMENTS: usize = 16;

pub(super) struct Sighting {
    pub place: usize,
    pub ending: String,
    /// How unlikely it is that the user meant this one.
    pub doubt: f32,
}

/// The likeliest places first.
pub(super) fn sightings(page: Page<'_>, value: &str) -> Vec<Sighting> {
    let wanted = Print::of(value);
    // A later headline may be part of a post or an advertisement, which another page lacks.
    let headline = page.elements.iter().find(|it| it.signs.has(Sign::Headline));
    let (headline_end, mut all) = (headline.map_or(0, |it| it.end), Vec::new());
    for place in 1..page.elements.len() {
        let Some((ending, doubt)) = reading(page, place, value, wanted) else { continue };
        let element = page.at(place);
        let surroundings = match () {
            () if page.is_in_headline(place) => f32::from(u8::from(place >= headline_end)) / 2.0,
            () if element.is_mute => 5.0,
            () => 1.0 + 4.0 * (1.3 - element.standing) + f32::from(u8::from(element.is_hidden)),
        };
        // Of several wrappers around the same text, the one with the safest mark wins.
        let risk = element.marks.first().map_or(0.0, |&mark| page.mark(mark).1);
        // Another page's headline need not have the same link or emphasis in it.
        let risk = if element.signs.has(Sign::Headline) { risk - 1.0 } else { risk };
        all.push(Sighting { place, ending, doubt: doubt + surroundings + risk / 10.0 });
    }
    all.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
    all.truncate(MOST);
    all
}

/// The ending with which an element may give the value, and the doubt that goes with it.
fn reading(page: Page<'_>, place: usize, value: &str, wanted: Print) -> Option<(String, f32)> {
    let (element, node) = (page.at(place), page.node(place));
    if element.content.text == wanted {
        return Some((String::new(), 0.0));
    }
    if element.own_text == wanted {
        return Some(("::own-text".to_owned(), 0.5));
    }
    let has_url = matches!(node.kind(), Some(Kind::Link | Kind::Image));
    if has_url && gives(node, "::url", value) {
        return Some(("::url".to_owned(), 0.0));
    }
    if let Some(attribute) = node.attributes().find(|it| it.value().trim() == value) {
        return Some((format!("@{}", attribute.name()), 3.0));
    }
    let is_small =
        element.content.text.length < LONGEST_TEXT && page.extent(place).len() < MOST_ELEMENTS;
    if !is_small || element.content.text.length < wanted.length.min(2) {
        return None;
    }
    let may_be_number = element.content.has_digit && value.parse::<f64>().is_ok();
    if may_be_number && element.content.text.length < 30 && gives(node, "::number", value) {
        return Some(("::number".to_owned(), 0.5));
    }
    let text = (element.own_text.length > 0).then(|| node.text_line())?;
    Some((pattern(&text, value)?, 6.0))
}

/// A `::re()` that takes `value` out of `text`, by the words on either side of it.
fn pattern(text: &str, value: &str) -> Option<String> {
    let (before, after) = text.split_once(value)?;
    if before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric) {
        return None;
    }
    let word = |word: Option<&str>, edge: &str| {
        // Numbers beside the value differ from record to record.
        let escape = |word: &str| {
            let parts: Vec<_> =
                word.split(|it: char| it.is_ascii_digit()).map(regex::escape).collect();
            let mut pattern = parts.join(r"\d+");
            while pattern.contains(r"\d+\d+") {
                pattern = pattern.replace(r"\d+\d+", r"\d+");
            }
            pattern
        };
        word.map_or_else(|| edge.to_owned(), escape)
    };
    let gap = |is_blank: bool| if is_blank { r"\s+" } else { "" };
    let (open, close) =
        (gap(before.ends_with(char::is_whitespace)), gap(after.starts_with(char::is_whitespace)));
    let inner =
        if value.contains(char::is_whitespace) || after.is_empty() { ".+?" } else { r"\S+" };
    let (before, after) = (before.split_whitespace().next_back(), after.split_whitespace().next());
    let end = format!("{close}{}", word(after, "$"));
    // Another page may have nothing to add after a bar or a dash.
    let is_separator =
        !close.is_empty() && after.is_some_and(|it| !it.contains(char::is_alphanumeric));
    let end = if is_separator { format!("(?:{end}|$)") } else { end };
    Some(format!("::re({}{open}({inner}){end})", word(before, "^")))
}

/// Whether `select` would read `value` from `record` with this field.
pub(super) fn gives(record: Node<'_>, field: &str, value: &str) -> bool {
    let document = Cleaned::from(record.document());
    let read = Fields::new().css("it", field).and_then(|it| it.extractor(&document).record(record));
    read.is_ok_and(|read| match &read.values()[0] {
        Value::Number(number) => value.parse() == Ok(*number),
        Value::Text(url) if field.ends_with("::url") => is_same_url(url, value),
        Value::Text(text) => Print::of(text) == Print::of(value),
        _ => false,
    })
}

/// A browser shows a link as absolute, while a saved page may not know its own address.
fn is_same_url(read: &str, example: &str) -> bool {
    let resolves = |whole: &str, relative: &str| {
        let Ok(whole) = url::Url::parse(whole) else { return false };
        let path = relative.trim_start_matches(['.', '/']);
        let is_place = !path.is_empty() && !path.starts_with(['#', '?']);
        let is_tail = whole.as_str().strip_suffix(path).is_some_and(|start| start.ends_with('/'));
        is_place && (is_tail || whole.join(relative).is_ok_and(|it| it == whole))
    };
    read == example
        || resolves(example, read)
        || (example.starts_with('/') && resolves(read, example))
}
