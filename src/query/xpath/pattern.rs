//! Regular expressions. Scrapers write them for Python, and the `regex` crate runs them.

use std::borrow::Cow;

use regex::{Captures, Regex, RegexBuilder};

use super::fault::XPathFault;

/// The sizes, in bytes, within which a pattern is tried in turn. The one that suffices says how
/// long compiling has taken.
const SIZES: [usize; 3] = [64 << 10, 1 << 20, 10 << 20];

/// How many bytes of a compiled pattern take as long to build as one step of work.
const BYTES_PER_STEP: usize = 32;

/// How many characters of a pattern are tried against one byte in the time of one step of work.
const TRIES_PER_STEP: usize = 16;

pub(crate) struct Pattern {
    regex: Regex,
    /// How many of its characters can be waiting for the same byte of a text.
    width: usize,
    has_dollar: bool,
    /// Whether the flag `g` asks to replace every match.
    is_global: bool,
    /// The steps of work that compiling it took.
    pub cost: usize,
}

impl Pattern {
    /// `flags` are EXSLT's.
    pub fn new(text: &str, flags: &str) -> Result<Pattern, XPathFault> {
        if let Some(unknown) = flags.chars().find(|&flag| !"gimsx".contains(flag)) {
            return Err(XPathFault::PatternFlag(unknown));
        }
        let respelled = Respelled::of(text);
        let mut builder = RegexBuilder::new(&respelled.text);
        builder.case_insensitive(flags.contains('i')).multi_line(flags.contains('m'));
        builder.dot_matches_new_line(flags.contains('s')).ignore_whitespace(flags.contains('x'));
        let (mut built, mut cost) = (Err(regex::Error::CompiledTooBig(0)), text.len());
        for size in SIZES {
            if matches!(built, Err(regex::Error::CompiledTooBig(_))) {
                (built, cost) = (builder.size_limit(size).build(), cost + size / BYTES_PER_STEP);
            }
        }
        let regex = built.map_err(|error| {
            // The lines before the last one draw the pattern.
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            XPathFault::Pattern(cause.to_owned())
        })?;
        let (width, has_dollar) = (respelled.group.width(), respelled.has_dollar);
        Ok(Pattern { regex, width, has_dollar, is_global: flags.contains('g'), cost })
    }

    /// The most steps of work that one search of this text can take.
    pub fn cost_on(&self, text: &str) -> usize {
        text.len().saturating_mul(self.width) / TRIES_PER_STEP
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(self.subject(text))
    }

    /// For each match: its first group that took part or, if the pattern has none, all of it.
    ///
    /// # Errors
    ///
    /// If one search may take more than the document's [`Limit::Work`].
    #[cfg(feature = "select")]
    pub fn parts<'t>(
        &self,
        text: &'t str,
        document: &crate::tree::Document,
    ) -> crate::base::error::Result<impl Iterator<Item = &'t str>> {
        use crate::base::{error::Error, limits::Limit};

        let most = document.store.limits().after(Limit::Work, document.arena.len() as u64);
        if self.cost_on(text) as u64 > most {
            return Err(Error::limit(Limit::Work, most));
        }
        Ok(self.regex.captures_iter(self.subject(text)).filter_map(|groups| {
            let first = groups.iter().skip(usize::from(groups.len() > 1)).flatten().next();
            first.map(|group| group.as_str())
        }))
    }

    /// Replaces the first match, or all of them under the flag `g`. In `with`, `\1` is a group.
    /// `may_search` is told the cost of each search, and may end the job.
    pub fn replace(&self, text: &str, with: &str, may_search: impl Fn(usize) -> bool) -> String {
        let (mut replaced, mut from) = (String::new(), 0);
        if !may_search(self.cost_on(text)) {
            return replaced;
        }
        let matches = self.regex.captures_iter(self.subject(text));
        for groups in matches.take(if self.is_global { usize::MAX } else { 1 }) {
            let (whole, before) = (groups.get_match(), replaced.len());
            replaced.push_str(&text[from..whole.start()]);
            from = whole.end();
            for piece in expand(with, &groups) {
                if !may_search(1 + piece.len()) {
                    return replaced;
                }
                replaced.push_str(&piece);
            }
            // A search may read on to the end before it settles for a short match.
            if !may_search(replaced.len() - before + (text.len() - from) / TRIES_PER_STEP / 16) {
                break;
            }
        }
        replaced + &text[from..]
    }

    /// In Python, `$` also matches before a line break that ends the text.
    fn subject<'t>(&self, text: &'t str) -> &'t str {
        let line = text.strip_suffix('\n').filter(|_| self.has_dollar);
        line.filter(|_| !self.regex.is_match(text)).unwrap_or(text)
    }
}

/// The pieces of a replacement, with Python's `\1`, `\g<name>`, `\n`, `\t` and `\\` filled in.
fn expand<'t>(mut rest: &'t str, groups: &Captures<'t>) -> impl Iterator<Item = Cow<'t, str>> {
    let group = |name: &str| {
        let found = name.parse().map_or_else(|_| groups.name(name), |number| groups.get(number));
        found.map_or("", |found| found.as_str())
    };
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let named = rest.strip_prefix("\\g<").and_then(|after| after.split_once('>'));
        let (piece, length) = match (rest.as_bytes(), named) {
            (_, Some((name, _))) => (group(name), name.len() + 4),
            ([b'\\', b'1'..=b'9', b'0'..=b'9', ..], _) => (group(&rest[1..3]), 3),
            ([b'\\', b'1'..=b'9', ..], _) => (group(&rest[1..2]), 2),
            ([b'\\', b'n', ..], _) => ("\n", 2),
            ([b'\\', b't', ..], _) => ("\t", 2),
            ([b'\\', b'\\', ..], _) => ("\\", 2),
            _ => (&rest[..first.len_utf8()], first.len_utf8()),
        };
        rest = &rest[length..];
        Some(piece.into())
    })
}

/// A Python pattern in the crate's spelling, where the same text would mean something else.
#[derive(Default)]
struct Respelled {
    text: String,
    has_dollar: bool,
    group: Group,
    outer: Vec<Group>,
}

/// The width of a group so far. A repetition counts as all its copies.
#[derive(Default)]
struct Group {
    branches: usize,
    /// Branches of plain characters are searched as one trie, so only the longest counts.
    longest_word: usize,
    branch: usize,
    is_more_than_word: bool,
    last_atom: usize,
}

impl Group {
    fn add(&mut self, atom: usize, is_plain: bool) {
        (self.branch, self.last_atom) = (self.branch.saturating_add(atom), atom);
        self.is_more_than_word |= !is_plain;
    }

    fn end_branch(&mut self) {
        let branch = std::mem::take(&mut self.branch);
        match std::mem::take(&mut self.is_more_than_word) {
            true => self.branches = self.branches.saturating_add(branch),
            false => self.longest_word = self.longest_word.max(branch),
        }
    }

    fn width(mut self) -> usize {
        self.end_branch();
        self.branches.saturating_add(self.longest_word)
    }
}

impl Respelled {
    fn of(mut rest: &str) -> Respelled {
        let mut new = Respelled::default();
        while let Some(first) = rest.chars().next() {
            rest = &rest[first.len_utf8()..];
            match first {
                '\\' => {
                    new.group.add(1, !rest.starts_with(char::is_alphanumeric));
                    new.escape(&mut rest);
                }
                '[' => new.class(&mut rest),
                '{' => new.brace(&mut rest),
                _ => new.symbol(first),
            }
        }
        new
    }

    fn symbol(&mut self, symbol: char) {
        self.text.push(symbol);
        self.has_dollar |= symbol == '$';
        match symbol {
            '(' => self.outer.push(std::mem::take(&mut self.group)),
            ')' if let Some(outer) = self.outer.pop() => {
                let inner = std::mem::replace(&mut self.group, outer);
                self.group.add(inner.width(), false);
            }
            '|' => self.group.end_branch(),
            '*' | '+' | '?' => self.group.is_more_than_word = true,
            _ => self.group.add(1, symbol != '.'),
        }
    }

    /// After a backslash. To the crate, `\<` and `\>` are the edges of a word.
    fn escape(&mut self, rest: &mut &str) {
        let Some(first) = rest.chars().next() else { return self.text.push('\\') };
        let has_braces = "pPxu".contains(first) && rest[1..].starts_with('{');
        let closing = has_braces.then(|| rest.find('}')).flatten();
        let escaped;
        (escaped, *rest) = rest.split_at(closing.map_or(first.len_utf8(), |at| at + 1));
        match first {
            'Z' => self.text.push_str("\\z"),
            '<' | '>' | '\u{80}'.. => self.text.push(first),
            _ => self.text.extend(["\\", escaped]),
        }
    }

    /// After a `[`. The crate has classes inside classes, and operators between them.
    fn class(&mut self, rest: &mut &str) {
        self.group.add(1, false);
        self.text.push('[');
        if let Some(after) = rest.strip_prefix('^') {
            self.text.push('^');
            *rest = after;
        }
        let start = rest.len();
        while let Some(first) = rest.chars().next() {
            let is_first = rest.len() == start;
            *rest = &rest[first.len_utf8()..];
            let names_class = |rest: &str| {
                let name = rest.strip_prefix(':').unwrap_or_default();
                name.trim_start_matches(char::is_alphabetic).starts_with(":]")
            };
            match first {
                ']' if !is_first => return self.text.push(']'),
                '\\' => self.escape(rest),
                '[' if names_class(rest)
                    && let Some((name, after)) = rest.split_once(']') =>
                {
                    self.text.extend(["[", name, "]"]);
                    *rest = after;
                }
                '[' | ']' | '&' | '~' | ' ' | '#' => self.text.extend(['\\', first]),
                '-' if self.text.ends_with('-') => self.text.push_str("\\-"),
                _ => self.text.push(first),
            }
        }
    }

    /// After a `{`. In Python, one that starts no repetition stands for itself.
    fn brace(&mut self, rest: &mut &str) {
        let after = rest.trim_start_matches(|each: char| each.is_ascii_digit() || each == ',');
        let bounds = &rest[..rest.len() - after.len()];
        if bounds.is_empty() || !after.starts_with('}') {
            self.group.add(1, true);
            return self.text.push_str("\\{");
        }
        self.text.extend([if bounds.starts_with(',') { "{0" } else { "{" }, bounds, "}"]);
        let copies = bounds.split(',').filter_map(|bound| bound.parse::<usize>().ok()).max();
        let more = copies.unwrap_or(1).saturating_sub(1);
        self.group.add(self.group.last_atom.saturating_mul(more), false);
        *rest = &after[1..];
    }
}
