//! `-{zh-hans:茶叶;zh-hant:茶葉}-`, by which a page is written in several scripts at once.

use std::ops::Range;

use memchr::memmem;

use super::words;

/// A longer one is taken for text, which keeps the search for its end linear.
const LONGEST: usize = 2048;

/// Places in the page's source.
#[derive(Clone)]
pub struct Conversion {
    pub whole: Range<usize>,
    /// The first variant.
    pub shown: Range<usize>,
}

impl Conversion {
    /// The one that starts with the `-{` at `start`.
    pub fn at(source: &str, start: usize) -> Option<Conversion> {
        let inside = start + "-{".len();
        let nearby = &source.as_bytes()[inside..source.len().min(inside + LONGEST)];
        let end = inside + memmem::find(nearby, b"}-")?;
        let body = &source[inside..end];
        let is_flags = |flags: &str| {
            flags.bytes().all(|byte| byte.is_ascii_alphabetic() || b" ;-".contains(&byte))
        };
        let (flags, rules) =
            body.split_once('|').filter(|(flags, _)| is_flags(flags)).unwrap_or(("", body));
        let has = |any: &[&str]| flags.split(';').any(|flag| any.contains(&flag.trim()));
        let from = end - rules.len();
        let shown = match first_variant(rules) {
            // These set a rule or the title, and show nothing.
            _ if has(&["H", "T", "-"]) => end..end,
            Some(variant) if !has(&["R"]) => from + variant.start..from + variant.end,
            _ => from..end,
        };
        Some(Conversion { whole: start..end + "}-".len(), shown })
    }

    pub fn hides(&self, at: usize) -> bool {
        self.whole.contains(&at) && !self.shown.contains(&at)
    }
}

/// The text of the first of `code:text;` or `from=>code:text;`.
fn first_variant(rules: &str) -> Option<Range<usize>> {
    let start = after_code(rules)?;
    let ends_rule = |&at: &usize| {
        let rest = &rules[at + 1..];
        rest.trim().is_empty() || after_code(rest).is_some()
    };
    let mut semicolons = rules[start..].match_indices(';').map(|(at, _)| start + at);
    let text = rules[start..semicolons.find(ends_rule).unwrap_or(rules.len())].trim_end();
    Some(start + text.len() - text.trim_start().len()..start + text.len())
}

/// The place after the colon, if the rule starts with a language code.
fn after_code(rule: &str) -> Option<usize> {
    let colon = rule.find([':', ';']).filter(|&at| rule[at..].starts_with(':'))?;
    let code = rule[..colon].rsplit("=>").next()?.trim().to_ascii_lowercase();
    words::is_language_code(&code).then_some(colon + 1)
}
