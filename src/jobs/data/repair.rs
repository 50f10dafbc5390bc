//! JSON as sites write it, made into JSON as it is specified.

use std::fmt::Write;

use crate::dtd::Dtd;
use crate::store::view::Token;
use crate::stream::tokenizer::Tokenizer;

/// What stands around a block to hide it from old browsers or from XML.
const WRAPPERS: [&str; 4] = ["<!--", "-->", "<![CDATA[", "]]>"];

/// Leaves out comments, wrappers and needless commas, supplies commas that are missing between
/// lines, and escapes what a string may not hold. Values at the top are parted only by blanks.
pub(super) fn repair(mut rest: &str) -> String {
    let (mut json, mut depth) = (String::with_capacity(rest.len()), 0_usize);
    // Whether a value has just ended, so that a comma is due if another begins.
    let mut is_after_value = false;
    while let Some(first) = rest.chars().next() {
        if let Some(after) = after_comment(rest) {
            rest = after;
            continue;
        }
        let (token, after) = rest.split_at(first.len_utf8());
        if first.is_whitespace() || first.is_control() || matches!(first, ',' | ';' | '\u{FEFF}') {
            rest = after;
            continue;
        }
        if is_after_value && !matches!(first, ':' | '}' | ']') {
            json.push(if depth > 0 { ',' } else { ' ' });
        }
        is_after_value = !matches!(first, ':' | '{' | '[');
        rest = match first {
            '"' | '\'' => string(after, first, &mut json),
            // A bracket too many at the end closes nothing.
            '}' | ']' if depth == 0 => after,
            '{' | '[' | '}' | ']' | ':' => {
                // A template leaves a value out where it has none.
                if json.ends_with(':') && first == '}' {
                    json += "null";
                }
                depth += usize::from(matches!(first, '{' | '['));
                depth -= usize::from(matches!(first, '}' | ']'));
                json += token;
                after
            }
            _ => {
                let is_end = |c: char| c.is_whitespace() || ",:{}[]\"/".contains(c);
                let length = token.len() + after.find(is_end).unwrap_or(after.len());
                json += &rest[..length];
                &rest[length..]
            }
        };
        if first == ':' && rest.trim_start().starts_with(',') {
            json += "null";
            is_after_value = true;
        }
    }
    json
}

fn after_comment(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("/*") {
        return Some(rest.split_once("*/").map_or("", |(_, after)| after));
    }
    let unwrapped = |text| WRAPPERS.iter().find_map(|it| str::strip_prefix(text, it));
    match text.strip_prefix("//") {
        // A minifier may have joined `//<![CDATA[` to the line that follows it.
        Some(rest) => unwrapped(rest.trim_start_matches(' '))
            .or_else(|| Some(rest.split_once('\n').map_or("", |(_, after)| after))),
        None => unwrapped(text),
    }
}

/// Copies a string from after its opening quote, and returns what follows it.
fn string<'t>(text: &'t str, quote: char, json: &mut String) -> &'t str {
    json.push('"');
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        match character {
            _ if character == quote && ends_string(rest) => {
                json.push('"');
                return rest;
            }
            '"' => *json += "\\\"",
            '\\' => characters = escape(rest, json).chars(),
            ..' ' => _ = write!(json, "\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    ""
}

/// Whether a quote before this text ends its string, as one around a word inside it does not.
fn ends_string(text: &str) -> bool {
    let next = text.trim_start();
    let is_on_next_line = text[..text.len() - next.len()].contains('\n');
    let starts_value = |text: &str| {
        let is_word = ["true", "false", "null", "//", "/*"].iter().any(|it| text.starts_with(it));
        is_word || text.starts_with(|c: char| "\"'{}[],-".contains(c) || c.is_ascii_digit())
    };
    match next.strip_prefix([',', ':']) {
        Some(after) => starts_value(after.trim_start()),
        None => {
            next.is_empty()
                || ["}", "]", "//", "/*"].iter().any(|it| next.starts_with(it))
                || (is_on_next_line && next.starts_with('"'))
        }
    }
}

/// Copies what follows a backslash as a sound escape, and returns the rest.
fn escape<'t>(text: &'t str, json: &mut String) -> &'t str {
    let unit = |text: &str| {
        let digits = text.strip_prefix('u')?.get(..4).filter(|it| !it.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let length = match (text.chars().next(), unit(text)) {
        (_, Some(0xD800..=0xDBFF))
            if matches!(text[5..].strip_prefix('\\').and_then(unit), Some(0xDC00..=0xDFFF)) =>
        {
            11
        }
        // Half of a surrogate pair is left where a text was cut short.
        (_, Some(0xD800..=0xDFFF)) => {
            json.push(char::REPLACEMENT_CHARACTER);
            return &text[5..];
        }
        (_, Some(_)) => 5,
        (Some('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't'), _) => 1,
        (Some('\''), _) => {
            json.push('\'');
            return &text[1..];
        }
        (Some(mark), _) if mark.is_ascii_punctuation() => return text,
        _ => {
            *json += "\\\\";
            return text;
        }
    };
    json.extend(["\\", &text[..length]]);
    &text[length..]
}

/// A text with its character references read as in an attribute, where `?a=1&copy=2` stays whole.
pub(super) fn decode_references(text: String) -> String {
    if !text.split_once('&').is_some_and(|(_, rest)| rest.contains(';')) {
        return text;
    }
    let tag = format!("<a b=\"{}\">", text.replace('"', "&quot;").replace('\r', "&#13;"));
    let decoded = Tokenizer::new(&Dtd::html(), &tag).ok().and_then(|mut tokens| {
        let Token::Start(tag) = tokens.next_token()? else { return None };
        tag.attribute("b").map(str::to_owned)
    });
    decoded.unwrap_or(text)
}
