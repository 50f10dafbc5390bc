//! Reads the text of a CSS field: a selector, and an ending that says what to take from its match.

use crate::base::diagnostic::LineCounter;
use crate::base::error::{Error, ErrorKind, Result};
use crate::query::css::relative::Relative;

pub(super) struct CssField {
    pub selector: Relative,
    pub text: Box<str>,
    pub ending: Ending,
}

pub(super) enum Ending {
    Attribute(Box<str>),
    Text,
    Raw,
    Html,
    Markdown,
}

impl CssField {
    pub fn new(text: &str) -> Result<CssField> {
        let (selector, ending) = text.split_at(start_of_ending(text));
        let ending = read_ending(ending.trim_end()).map_err(|message| {
            let position = LineCounter::default().after(selector.as_bytes()).position();
            Error::new(ErrorKind::Selector, message).at(position)
        })?;
        Ok(CssField { selector: Relative::new(selector)?, text: text.into(), ending })
    }

    pub fn selector_text(&self) -> &str {
        &self.text[..start_of_ending(&self.text)]
    }
}

/// The first `@` or `::` that is not escaped, quoted or in brackets.
fn start_of_ending(text: &str) -> usize {
    let (mut bytes, mut depth, mut quote) = (text.bytes().enumerate(), 0_usize, None);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            _ if quote.is_some() => _ = quote.take_if(|quote| *quote == byte),
            b'"' | b'\'' => quote = Some(byte),
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b'@' if depth == 0 => return at,
            b':' if depth == 0 && text[at..].starts_with("::") => return at,
            _ => {}
        }
    }
    text.len()
}

fn read_ending(ending: &str) -> Result<Ending, String> {
    if let Some(name) = ending.strip_prefix('@') {
        if name.is_empty() || name.contains([' ', '\t', '\n', ',']) || name.contains("::") {
            return Err("expected the name of one attribute after `@`, and nothing more".into());
        }
        // A selector needs `xml\:lang`, so people write that here too.
        return Ok(Ending::Attribute(name.replace('\\', "").into()));
    }
    match ending.to_ascii_lowercase().as_str() {
        "" | "::text" => Ok(Ending::Text),
        "::raw" => Ok(Ending::Raw),
        "::html" => Ok(Ending::Html),
        "::markdown" => Ok(Ending::Markdown),
        _ => Err(format!(
            "a field ends in `@NAME`, `::text`, `::raw`, `::html` or `::markdown`, not `{ending}`"
        )),
    }
}
