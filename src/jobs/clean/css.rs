//! Cleans the CSS in attributes. What stays is written anew from its tokens, so that no escape,
//! comment or open bracket can mean more to a browser than it did here.

use std::borrow::Cow;

use cssparser::{Delimiter, ParseError, Parser, Token, serialize_string};

use super::baseline::{BASELINE, lists};
use super::urls::{Purpose, Urls};
use crate::output::flow::declarations;

type Parsed<T = ()> = Result<T, ParseError<()>>;

/// The declarations of a `style` attribute that may stay, and whether that is all of them.
pub(super) fn clean_declarations(text: &str, urls: &Urls<'_>) -> (String, bool) {
    let (mut parser, mut kept, mut is_whole) = (Parser::new(text), String::new(), true);
    while !parser.is_exhausted() {
        let declaration =
            parser.parse_until_after(Delimiter::Semicolon, |it| declaration(it, urls));
        match declaration {
            Ok(Some((name, value))) => {
                kept.extend([
                    if kept.is_empty() { "" } else { "; " },
                    &name,
                    ": ",
                    value.trim_ascii(),
                ]);
            }
            Ok(None) => {}
            Err(_) => is_whole = false,
        }
    }
    (kept, is_whole)
}

/// A property and its value; `None` if nothing stands before the `;`.
fn declaration(parser: &mut Parser<'_>, urls: &Urls<'_>) -> Parsed<Option<(String, String)>> {
    if parser.is_exhausted() {
        return Ok(None);
    }
    let name = parser.expect_ident()?.to_ascii_lowercase();
    let covers = |pattern: &str| match pattern.strip_suffix('*') {
        Some(start) => name.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start)),
        None => pattern.eq_ignore_ascii_case(&name),
    };
    let is_plain = name.trim_start_matches('-').starts_with(|it: char| it.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    require(is_plain && urls.settings.style_properties.iter().any(|pattern| covers(pattern)))?;
    parser.expect_colon()?;
    let mut value = Rewrite { urls, text: String::new(), has_new_url: false };
    value.tokens(parser)?;
    require(!value.text.trim_ascii().is_empty())?;
    Ok(Some((name, value.text)))
}

/// The value of an attribute such as SVG's `fill`, or `None` if it must go.
pub(super) fn clean_value<'v>(text: &'v str, urls: &Urls<'_>) -> Option<Cow<'v, str>> {
    // Without a bracket there is no function, and so no URL.
    if !text.contains('(') {
        return Some(text.into());
    }
    // Where any URL may stay as it is, nothing depends on understanding the rest of the value.
    if urls.are_free() {
        let lower = text.to_ascii_lowercase();
        let names_script = BASELINE.script_schemes.iter().any(|scheme| lower.contains(&**scheme));
        return (!names_script).then_some(text.into());
    }
    let mut value = Rewrite { urls, text: String::new(), has_new_url: false };
    value.tokens(&mut Parser::new(text)).ok()?;
    Some(if value.has_new_url { value.text.into() } else { text.into() })
}

/// Whether a `style` takes its element out of the line that it stands in.
pub(super) fn leaves_line(style: &str) -> bool {
    let mut displays = declarations(style).filter(|(name, _)| name.eq_ignore_ascii_case("display"));
    displays.any(|(_, value)| {
        // Neither `!important` nor a comment is a part of the keyword.
        let keyword = value.split(['!', '/']).next().unwrap_or_default();
        !keyword.trim_ascii().eq_ignore_ascii_case("inline")
    })
}

fn require(condition: bool) -> Parsed {
    if condition { Ok(()) } else { Err(ParseError::custom(())) }
}

/// One value, as far as it has been written.
struct Rewrite<'a> {
    urls: &'a Urls<'a>,
    text: String,
    has_new_url: bool,
}

impl Rewrite<'_> {
    /// Fails at a token that could fetch or run something. The parser limits how deep brackets
    /// nest, which bounds the recursion.
    fn tokens(&mut self, parser: &mut Parser<'_>) -> Parsed {
        loop {
            let start = parser.position();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
                return Ok(());
            };
            let written = parser.slice_from(start);
            match token {
                Token::WhiteSpace(_) | Token::Comment(_) if self.text.ends_with(' ') => {}
                Token::WhiteSpace(_) | Token::Comment(_) => self.text.push(' '),
                Token::QuotedString(string) => self.string(&string),
                Token::UnquotedUrl(url) => self.url(&url)?,
                Token::Function(name) if name.eq_ignore_ascii_case("url") => {
                    self.url(&parser.parse_nested_block(|it| Ok(it.expect_string_cloned()?))?)?;
                }
                Token::Function(name) if lists(&BASELINE.css_functions, &name) => {
                    self.verbatim(written)?;
                    self.block(parser)?;
                }
                Token::ParenthesisBlock => {
                    self.verbatim(written)?;
                    self.block(parser)?;
                }
                Token::Ident(_)
                | Token::Hash(_)
                | Token::IDHash(_)
                | Token::Number { .. }
                | Token::Percentage { .. }
                | Token::Dimension { .. }
                | Token::Comma
                | Token::Delim('/' | '+' | '-' | '*' | '!') => self.verbatim(written)?,
                _ => return require(false),
            }
        }
    }

    fn verbatim(&mut self, written: &str) -> Parsed {
        self.text += written;
        require(!written.contains(['\\', '\0']))
    }

    fn block(&mut self, parser: &mut Parser<'_>) -> Parsed {
        parser.parse_nested_block(|inside| self.tokens(inside))?;
        self.text.push(')');
        Ok(())
    }

    fn string(&mut self, string: &str) {
        serialize_string(string, &mut self.text).expect("a string takes all that is written");
    }

    fn url(&mut self, url: &str) -> Parsed {
        let clean = self.urls.clean(url, Purpose::Source).ok_or_else(|| ParseError::custom(()))?;
        self.has_new_url |= clean != url;
        self.text += "url(";
        self.string(&clean);
        self.text.push(')');
        Ok(())
    }
}
