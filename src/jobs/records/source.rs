//! Reads the text of a CSS field: a selector, and endings that say what to take from its match.

use std::sync::OnceLock;

use super::fault::RecordFault;
use crate::base::diagnostic::LineCounter;
use crate::base::error::{Error, Result};
use crate::query::css::reach::first_looking_outside;
use crate::query::css::relative::Relative;
#[cfg(feature = "xpath")]
use crate::query::xpath::pattern::Pattern;

pub(super) struct CssField {
    pub selector: Relative,
    pub text: Box<str>,
    pub content: Content,
    /// `::re()`, which takes a part of the content.
    #[cfg(feature = "xpath")]
    pub pattern: Option<Pattern>,
    pub finish: Finish,
    /// The two answers of [`CssField::looking_outside`], which a stream asks for each record.
    outside: [OnceLock<Option<String>>; 2],
}

/// What is read from the element.
pub(super) enum Content {
    Attribute(Box<str>),
    Text,
    OwnText,
    Raw,
    Html,
    Markdown,
    /// What it links to or shows, made absolute.
    #[cfg(feature = "url")]
    Target,
}

/// What the text is made into at last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    Text,
    Number,
    #[cfg(feature = "url")]
    Url,
}

impl CssField {
    pub fn new(text: &str) -> Result<CssField> {
        let text_of_selector = &text[..start_of_ending(text)];
        let mut field = CssField {
            selector: Relative::new(text_of_selector)?,
            text: text.into(),
            content: Content::Text,
            #[cfg(feature = "xpath")]
            pattern: None,
            finish: Finish::Text,
            outside: Default::default(),
        };
        let (mut at, end) = (text_of_selector.len(), text.trim_end().len());
        while at < end {
            let place = || LineCounter::default().after(&text.as_bytes()[..at]).position();
            let added = field.add_ending(&text[at..end], at == text_of_selector.len());
            at += added.map_err(|error| error.at(place()))?;
        }
        Ok(field)
    }

    pub fn selector_text(&self) -> &str {
        &self.text[..start_of_ending(&self.text)]
    }

    /// As [`first_looking_outside`].
    pub fn looking_outside(&self, has_parent: bool) -> Option<&str> {
        let find = || first_looking_outside(self.selector_text(), has_parent);
        self.outside[usize::from(has_parent)].get_or_init(find).as_deref()
    }

    /// Takes the ending that starts `rest`, and gives its length.
    fn add_ending(&mut self, rest: &str, is_first: bool) -> Result<usize> {
        let is_pattern = rest.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("::re("));
        let length = match is_pattern {
            true => 5 + length_of_pattern(&rest[5..]).ok_or(RecordFault::UnclosedPattern)? + 1,
            false => rest.match_indices("::").find(|&(at, _)| at > 0).map_or(rest.len(), |it| it.0),
        };
        let ending = &rest[..length];
        let misplaced = || Error::from(RecordFault::MisplacedEnding(ending.into()));
        if self.finish != Finish::Text {
            return Err(misplaced());
        }
        let content = match ending.to_ascii_lowercase().as_str() {
            _ if let Some(name) = ending.strip_prefix('@') => attribute(name)?,
            "::text" => Content::Text,
            "::own-text" => Content::OwnText,
            "::raw" => Content::Raw,
            "::html" => Content::Html,
            "::markdown" => Content::Markdown,
            #[cfg(feature = "url")]
            "::url" if is_first => Content::Target,
            #[cfg(feature = "url")]
            "::url" => return Ok(self.finish_as(Finish::Url, length)),
            #[cfg(not(feature = "url"))]
            "::url" => {
                return Err(RecordFault::NeedsFeature { ending: "url", feature: "url" }.into());
            }
            "::number" => return Ok(self.finish_as(Finish::Number, length)),
            #[cfg(feature = "xpath")]
            _ if is_pattern => {
                let pattern = Pattern::new(&ending[5..length - 1], "")?;
                return self.pattern.replace(pattern).map_or(Ok(length), |_| Err(misplaced()));
            }
            #[cfg(not(feature = "xpath"))]
            _ if is_pattern => {
                return Err(RecordFault::NeedsFeature { ending: "re", feature: "xpath" }.into());
            }
            _ => return Err(RecordFault::UnknownEnding(ending.into()).into()),
        };
        self.content = content;
        if is_first { Ok(length) } else { Err(misplaced()) }
    }

    fn finish_as(&mut self, finish: Finish, length: usize) -> usize {
        self.finish = finish;
        length
    }

    #[cfg(feature = "url")]
    pub fn reads_urls(&self) -> bool {
        matches!(self.content, Content::Target) || self.finish == Finish::Url
    }
}

fn attribute(name: &str) -> Result<Content> {
    if name.is_empty() || name.contains([' ', '\t', '\n', ',']) {
        return Err(RecordFault::AttributeName.into());
    }
    // A selector needs `xml\:lang`, so people write that here too.
    Ok(Content::Attribute(name.replace('\\', "").into()))
}

/// The first `@` or `::` that is not escaped, quoted or in brackets.
fn start_of_ending(text: &str) -> usize {
    let mut outside = outside_brackets(text);
    let ending = outside.find(|&(at, byte)| byte == b'@' || text[at..].starts_with("::"));
    ending.map_or(text.len(), |(at, _)| at)
}

/// The ASCII characters of a selector that are not escaped, quoted or in brackets, with their
/// places. An opening bracket is among them.
pub(super) fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut bytes, mut depth, mut quote) = (text.bytes().enumerate(), 0_usize, None);
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = bytes.next()?;
            let is_outside = depth == 0 && quote.is_none() && byte.is_ascii();
            match byte {
                _ if quote.is_some() && byte != b'\\' => _ = quote.take_if(|quote| *quote == byte),
                b'\\' => _ = bytes.next(),
                b'"' | b'\'' => quote = Some(byte),
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if is_outside {
                return Some((at, byte));
            }
        }
    })
}

/// Up to the `)` that closes a regular expression.
fn length_of_pattern(text: &str) -> Option<usize> {
    let (mut bytes, mut depth, mut class) = (text.bytes().enumerate(), 0_usize, None);
    while let Some((at, byte)) = bytes.next() {
        match (byte, class) {
            (b'\\', _) => _ = bytes.next(),
            // A `]` that comes first in a class stands for itself.
            (b']', Some(start)) if !matches!(&text[start..at], "[" | "[^") => class = None,
            (_, Some(_)) => {}
            (b'[', _) => class = Some(at),
            (b'(', _) => depth += 1,
            (b')', _) if depth == 0 => return Some(at),
            (b')', _) => depth -= 1,
            _ => {}
        }
    }
    None
}
