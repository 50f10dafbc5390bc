//! CSS as parsel reads it: with `::text` and `::attr()`, and matched from the context on down.

use std::borrow::Cow;
use std::ops::ControlFlow;

use crate::base::error::{Cause, ErrorKind, Result};
use crate::jobs::records::source::outside_brackets;
use crate::query::css::relative::Relative;
use crate::query::xpath::{Item, Value, XPath};
use crate::tree::Node;

#[derive(Debug, thiserror::Error)]
#[error("a selector may end in `::text` or `::attr(NAME)`, not in `{0}`")]
struct UnknownEnding(String);

impl Cause for UnknownEnding {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Selector
    }
}

/// Each selector of a list, with the path from its elements to what its ending asks for.
pub struct Css(Vec<(Relative, Option<XPath>)>);

impl Css {
    pub fn new(text: &str) -> Result<Css> {
        let commas = outside_brackets(text).filter(|&(_, byte)| byte == b',').map(|(at, _)| at);
        let mut start = 0;
        let members = commas
            .chain([text.len()])
            .map(|end| &text[std::mem::replace(&mut start, end + 1)..end]);
        members.map(member).collect::<Result<_>>().map(Css)
    }

    /// The text with each `prefix|name` written as the document's root has that namespace.
    pub fn with_prefixes_of<'t, 'n>(
        element: Node<'_>,
        text: &'t str,
        uri_of: impl Fn(&str) -> Option<&'n str>,
    ) -> Cow<'t, str> {
        let (mut new, mut from) = (String::new(), 0);
        for (at, _) in text.match_indices('|').filter(|&(at, _)| !text[at..].starts_with("|=")) {
            let start = text[..at].trim_end_matches(is_in_name).len();
            let Some(uri) = uri_of(&text[start..at]) else { continue };
            let root = element.document().root_element();
            let declared =
                root.into_iter().flat_map(Node::declared_prefixes).find(|it| it.1 == uri);
            let prefix = declared.map_or(&text[start..at], |(prefix, _)| prefix);
            new.extend([&text[from..start], prefix, if prefix.is_empty() { "" } else { "\\:" }]);
            from = at + 1;
        }
        if from == 0 { text.into() } else { (new + &text[from..]).into() }
    }

    /// The matches in and under `context`, in document order.
    pub fn select<'a>(&self, context: Node<'a>) -> Result<Vec<Item<'a>>> {
        let mut all = Vec::new();
        for (selector, ending) in &self.0 {
            let mut found: Vec<Item<'a>> = Vec::new();
            let _ = selector.in_document_order::<()>(context, true, |element| {
                let is_named = element.tag().is_some_and(|tag| selector.names_as_written(tag));
                found.extend(is_named.then_some(Item::from(element)));
                ControlFlow::Continue(())
            });
            if let Some(ending) = ending.as_ref().filter(|_| !found.is_empty()) {
                let (mut evaluator, top) =
                    (ending.evaluator(context.document())?, context.document().root());
                found = match evaluator.set("found", found).evaluate(top)? {
                    Value::Nodes(items) => items,
                    _ => Vec::new(),
                };
            }
            all.append(&mut found);
        }
        if self.0.len() > 1 {
            all.sort_by(Item::compare);
            all.dedup();
        }
        Ok(all)
    }
}

fn member(text: &str) -> Result<(Relative, Option<XPath>)> {
    let text = text.trim();
    let at = outside_brackets(text).find(|&(at, _)| text[at..].starts_with("::"));
    let (selector, ending) = text.split_at(at.map_or(text.len(), |(at, _)| at));
    if ending.is_empty() {
        // An empty selector is an error here, and not the context.
        let text = if selector.is_empty() { ",".into() } else { in_standard_css(selector) };
        return Ok((Relative::new(&text)?, None));
    }
    let argument = ending.strip_prefix("::attr(").and_then(|rest| rest.strip_suffix(')'));
    let name = argument.map(|name| name.trim().trim_matches(['"', '\'']).replace('\\', ""));
    let step = match name {
        Some(name) if name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name) => {
            format!("@{name}")
        }
        Some(name) if !name.is_empty() && !name.contains(['\'', ' ']) => {
            format!("@*[name() = '{name}']")
        }
        None if ending == "::text" => "text()".to_owned(),
        _ => return Err(UnknownEnding(ending.into()).into()),
    };
    // To parsel, `p ::text` and `p *::text` both reach the texts of `p` itself too.
    let bare = selector.strip_suffix('*').unwrap_or(selector);
    let has_combinator = bare.trim_end().ends_with(['>', '+', '~']);
    let (selector, axis) = match bare.trim_end() {
        _ if has_combinator => (format!("{bare}*"), "/"),
        start if start.is_empty() || start.len() < bare.len() => (start.to_owned(), "//"),
        _ => (selector.to_owned(), "/"),
    };
    let path = XPath::new(&format!("$found{axis}{step}"))?;
    Ok((Relative::new(&in_standard_css(&selector))?, Some(path)))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

/// Rewrites `#1` and `[a!=b]`, which are not CSS, and `:checked`, which goes by attributes alone.
fn in_standard_css(mut rest: &str) -> String {
    let (mut new, mut bracket, mut quote) = (String::new(), None, None);
    let mut is_negated = false;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let (piece, length): (Cow<'_, str>, _) = match first {
            '\\' => {
                let length = 1 + after.chars().next().map_or(0, char::len_utf8);
                (rest[..length].into(), length)
            }
            _ if quote.is_some() || matches!(first, '"' | '\'') => {
                quote = quote.xor(Some(first)).or(quote.filter(|&open| open != first));
                (rest[..first.len_utf8()].into(), first.len_utf8())
            }
            '#' if after.starts_with(|each: char| each.is_ascii_digit()) => {
                (format!("#\\3{} ", &after[..1]).into(), 2)
            }
            '!' if after.starts_with('=')
                && let Some(start) = bracket.take() =>
            {
                new.insert_str(start, ":not(");
                is_negated = true;
                ("".into(), 1)
            }
            ']' if std::mem::take(&mut is_negated) => ("])".into(), 1),
            ':' if after.starts_with("checked") => (":is([selected], [checked])".into(), 8),
            _ => {
                bracket = if first == '[' { Some(new.len()) } else { bracket };
                (rest[..first.len_utf8()].into(), first.len_utf8())
            }
        };
        new.push_str(&piece);
        rest = &rest[length..];
    }
    new
}
