//! What can be told of a condition without running it: whether it is the same as another, its
//! opposite, or about the same things.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::dtd::{List, Str};

/// Only so many of a condition's names are kept, so that comparing two takes constant time.
const MOST_NAMES: usize = 24;

/// The words of a language's conditions.
#[derive(Default)]
pub(super) struct Words {
    pub negations: List<Str>,
    /// Those that name no value, such as `and`.
    pub keywords: List<Str>,
}

#[derive(Debug)]
pub(crate) struct Condition {
    /// A condition shares this with its opposite.
    pub subject: u64,
    pub is_negated: bool,
    /// The names that it reads, such as `user.age`.
    pub names: Vec<u64>,
    /// The same, and what each is a part of, such as `user`.
    pub stems: Vec<u64>,
}

impl Condition {
    /// `keyword` starts the statement, and `test` is the rest, with no blanks but between words.
    pub(super) fn new(keyword: &[u8], test: &[u8], words: &Words) -> Condition {
        let Words { negations, keywords } = words;
        let mut is_negated = negations.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(keyword));
        let mut test =
            unwrapped(test.strip_suffix(b"{").or(test.strip_suffix(b":")).unwrap_or(test));
        if let Some(operand) = negations.iter().find_map(|word| negated(test, word.as_bytes())) {
            (test, is_negated) = (operand, !is_negated);
        }
        let is_keyword =
            |name: &[u8]| keywords.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(name));
        // Where a string is all that names something, as in `@error('email')`, its words count.
        let bare = without_strings(test);
        let read = if names_in(&bare).all(is_keyword) { test } else { &bare };
        let own = names_in(read).filter(|name| !is_keyword(name)).take(MOST_NAMES).map(|name| {
            // `items.length` is about `items` itself, and so bears on `items.forEach`.
            let dot = memchr::memrchr(b'.', name).filter(|&at| is_keyword(&name[at + 1..]));
            &name[..dot.unwrap_or(name.len())]
        });
        let stems = own.clone().flat_map(|name| {
            let ends = (1..name.len()).filter(|&at| !is_in_word(name[at])).take(4);
            ends.chain([name.len()]).map(|end| fingerprint(&name[..end]))
        });
        Condition {
            subject: fingerprint(if test.is_empty() { keyword } else { test }),
            is_negated,
            names: own.clone().map(fingerprint).collect(),
            stems: stems.collect(),
        }
    }

    /// Whether two different conditions may depend on each other, as `n == 1` and `n == 2` do.
    pub fn bears_on(&self, other: &Condition) -> bool {
        let reads = |one: &Condition, other: &Condition| {
            one.names.iter().any(|name| other.stems.contains(name))
        };
        reads(self, other)
            || reads(other, self)
            || (self.names.is_empty() && other.names.is_empty())
    }

    /// Whether it reads one of the names that [`assigned_in`] gave.
    pub fn reads(&self, is_among: impl Fn(&u64) -> bool) -> bool {
        self.stems.iter().any(is_among)
    }
}

/// The names that stand before a lone `=` or a `:=` in a piece of code.
pub(crate) fn assigned_in(code: &str) -> impl Iterator<Item = u64> {
    let code = code.as_bytes();
    let is_lone = move |&at: &usize| !matches!(code.get(at + 1), Some(b'=' | b'>'));
    memchr::memchr_iter(b'=', code).filter(is_lone).filter_map(move |at| {
        let before = code[..at].strip_suffix(b":").unwrap_or(&code[..at]).trim_ascii_end();
        let length = before.iter().rev().take_while(|&&byte| is_in_name(byte)).count();
        names_in(&before[before.len() - length..]).next().map(fingerprint)
    })
}

/// What `word` negates, if that is all of the test.
fn negated<'t>(test: &'t [u8], word: &[u8]) -> Option<&'t [u8]> {
    let rest = test.strip_prefix(word)?;
    let splits_word = word.last().is_some_and(|&it| is_in_word(it))
        && rest.first().is_some_and(|&it| is_in_word(it));
    let rest = rest.trim_ascii_start();
    let is_whole = unwrapped(rest).len() < rest.len() || !rest.iter().any(|it| b" &|".contains(it));
    (is_whole && !splits_word).then(|| unwrapped(rest))
}

/// The text without a pair of parentheses that holds all of it.
fn unwrapped(text: &[u8]) -> &[u8] {
    let Some(inside) = text.strip_prefix(b"(").and_then(|it| it.strip_suffix(b")")) else {
        return text;
    };
    let deeper = |depth: usize, byte: &u8| match byte {
        b'(' => Some(depth + 1),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    };
    if inside.iter().try_fold(0, deeper).is_some() { inside } else { text }
}

/// The text with blanks for its strings, but for those that may hold code, as `"${a}"` does.
fn without_strings(text: &[u8]) -> Vec<u8> {
    let (mut bare, mut open, mut bytes) = (text.to_vec(), None, text.iter().enumerate());
    while let Some((at, &byte)) = bytes.next() {
        match open {
            None if b"\"'`".contains(&byte) => open = Some(at),
            Some(_) if byte == b'\\' => _ = bytes.next(),
            Some(start) if byte == text[start] => {
                if !text[start..at].iter().any(|it| b"${".contains(it)) {
                    bare[start..at].fill(b' ');
                }
                open = None;
            }
            _ => {}
        }
    }
    bare
}

/// Paths such as `a.b` and `a->b`, without the signs that some languages put before them.
fn names_in(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| !is_in_name(byte)).filter_map(|run| {
        let start = run.iter().position(|&byte| is_in_word(byte))?;
        let end = run.iter().rposition(|&byte| is_in_word(byte))?;
        Some(&run[start..=end]).filter(|name| !name[0].is_ascii_digit())
    })
}

fn is_in_name(byte: u8) -> bool {
    is_in_word(byte) || b".->".contains(&byte)
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn fingerprint(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
