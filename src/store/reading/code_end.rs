//! Where a piece of code ends: at the first closer that is in no string, bracket or comment.

use memchr::memchr2_iter;

use crate::base::search::skip;
use crate::dtd::Str;
use crate::dtd::code::{CodeData, Pair};

/// A `/` with no partner within so many bytes starts no regular expression.
const LONGEST_REGEX: usize = 500;

pub(super) fn stands(mark: &str, bytes: &[u8], at: usize) -> bool {
    bytes[at..].starts_with(mark.as_bytes())
}

/// The end of the longest of these marks at `at`.
pub(super) fn end_of_any(marks: &[Str], bytes: &[u8], at: usize) -> Option<usize> {
    marks.iter().filter(|mark| stands(mark, bytes, at)).map(|mark| at + mark.len()).max()
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(super) fn ends_line(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// What follows the opener of a directive.
pub(super) enum Call {
    /// A name that ends at `end`. The search for a parenthesis went as far as `seen`.
    Bare { end: usize, seen: usize },
    /// A name, and arguments that start here.
    Arguments(usize),
}

pub(super) fn call(code: &CodeData, bytes: &[u8], at: usize) -> Call {
    let end = skip(bytes, at, is_in_word);
    let seen = skip(bytes, end, |byte| byte == b' ' || byte == b'\t');
    match code.brackets.first().filter(|pair| stands(&pair.open, bytes, seen)) {
        Some(pair) => Call::Arguments(seen + pair.open.len()),
        None => Call::Bare { end, seen },
    }
}

/// The end of a directive whose arguments start at `start`.
pub(super) fn arguments(code: &CodeData, text: &str, start: usize, is_last: bool) -> Option<usize> {
    let closers = std::slice::from_ref(&code.brackets.first()?.close);
    Inside { code, closers, bytes: text.as_bytes(), start, is_last }.end()
}

/// The end of the code whose opener ends at `start`. `None` if the text ends first.
pub(super) fn piece(code: &CodeData, text: &str, start: usize, is_last: bool) -> Option<usize> {
    Inside { code, closers: &code.close, bytes: text.as_bytes(), start, is_last }.end()
}

/// Each method gives the offset after what it passes, or `None` if the text ends first.
struct Inside<'a> {
    code: &'a CodeData,
    closers: &'a [Str],
    bytes: &'a [u8],
    start: usize,
    is_last: bool,
}

impl Inside<'_> {
    fn end(&self) -> Option<usize> {
        let Inside { code, bytes, start: mut at, .. } = *self;
        // For each open bracket: whether it is the `${` of a JavaScript template string.
        let mut open: Vec<bool> = Vec::new();
        while at <= bytes.len() {
            let starts = |pair: &&Pair| stands(&pair.open, bytes, at);
            let is_nested = !open.is_empty();
            let ends = |pair: &&Pair| is_nested && stands(&pair.close, bytes, at);
            let heredoc = code.heredoc.as_ref().filter(|mark| stands(mark, bytes, at));
            at = if let Some(end) = end_of_any(self.closers, bytes, at).filter(|_| !is_nested) {
                return Some(end);
            } else if code.javascript
                && let end = self.javascript(at, &mut open)?
                && end > at
            {
                end
            } else if let Some(comment) = code.comments.iter().find(starts) {
                self.comment(comment, at, !is_nested)?
            } else if let Some(mark) = heredoc {
                self.heredoc(at + mark.len())?
            } else if let Some(start) = end_of_any(&code.strings, bytes, at) {
                self.closing(start, |end| bytes[end..].starts_with(&bytes[at..start]))? + start - at
            } else if let Some(bracket) = code.brackets.iter().find(ends) {
                open.pop();
                at + bracket.close.len()
            } else if let Some(bracket) = code.brackets.iter().find(starts) {
                open.push(false);
                at + bracket.open.len()
            } else {
                at + 1
            };
        }
        None
    }

    /// The first offset that `closes` picks and that no backslash escapes.
    fn closing(&self, mut at: usize, closes: impl Fn(usize) -> bool) -> Option<usize> {
        while let Some(&byte) = self.bytes.get(at) {
            if closes(at) {
                return Some(at);
            }
            at += if byte == b'\\' { 2 } else { 1 };
        }
        None
    }

    /// In PHP, a comment that runs to the end of its line also stops before a closer.
    fn comment(&self, comment: &Pair, at: usize, may_close: bool) -> Option<usize> {
        let (bytes, mut inside) = (self.bytes, at + comment.open.len()..self.bytes.len());
        if comment.close != "\n" {
            return Some(
                inside.find(|&at| stands(&comment.close, bytes, at))? + comment.close.len(),
            );
        }
        let yields = may_close && !self.code.javascript;
        inside.find(|&at| {
            ends_line(bytes[at]) || (yields && end_of_any(self.closers, bytes, at).is_some())
        })
    }

    /// After `<<<`: a word, perhaps in quotes, and the lines up to one that starts with that word.
    fn heredoc(&self, at: usize) -> Option<usize> {
        let bytes = self.bytes;
        let start = skip(bytes, at, |byte| b" \t\"'".contains(&byte));
        let word = &bytes[start..skip(bytes, start, is_in_word)];
        if word.is_empty() {
            return Some(at);
        }
        memchr2_iter(b'\n', b'\r', &bytes[start..]).find_map(|line| {
            let first = skip(bytes, start + line + 1, |byte| byte == b' ' || byte == b'\t');
            let end = skip(bytes, first, is_in_word);
            (&bytes[first..end] == word).then_some(end)
        })
    }

    /// Passes what JavaScript reads in a way of its own. It gives `at` if there is no such thing.
    /// Markup may stand in the code, so a quote or a `//` in its text must do no harm.
    fn javascript(&self, at: usize, open: &mut Vec<bool>) -> Option<usize> {
        let (bytes, before) = (self.bytes, &self.bytes[self.start..at]);
        Some(match bytes[at..] {
            [b'\\', _, ..] => at + 2,
            [b':', b'/', b'/', ..] => at + 3,
            [b'"' | b'\'', ..] if before.last().is_some_and(|&byte| is_in_word(byte)) => at + 1,
            [quote @ (b'"' | b'\''), ..] => {
                match self.closing(at + 1, |end| bytes[end] == quote || ends_line(bytes[end])) {
                    Some(end) if bytes[end] == quote => end + 1,
                    None if !self.is_last => return None,
                    _ => at + 1,
                }
            }
            [b'`', ..] => self.template_string(at + 1, open)?,
            [b'}', ..] if open.pop_if(|is_in_string| *is_in_string).is_some() => {
                self.template_string(at + 1, open)?
            }
            [b'/', next, ..] if !b"/*>".contains(&next) && expects_value(before) => {
                self.regex(at + 1)?
            }
            _ => at,
        })
    }

    /// Passes the rest of a template string, or as much as comes before its next `${`.
    fn template_string(&self, at: usize, open: &mut Vec<bool>) -> Option<usize> {
        let end = self.closing(at, |at| self.bytes[at] == b'`' || stands("${", self.bytes, at))?;
        let is_over = self.bytes[end] == b'`';
        open.extend((!is_over).then_some(true));
        Some(end + if is_over { 1 } else { 2 })
    }

    /// Passes a regular expression that goes on at `start`, or nothing if its line ends first.
    fn regex(&self, start: usize) -> Option<usize> {
        let (mut at, mut is_in_class) = (start, false);
        while at < start + LONGEST_REGEX {
            match self.bytes.get(at) {
                None if !self.is_last => return None,
                None | Some(b'\n' | b'\r') => break,
                Some(b'/') if !is_in_class => return Some(at + 1),
                Some(b'\\') => at += 1,
                Some(&bracket @ (b'[' | b']')) => is_in_class = bracket == b'[',
                Some(_) => {}
            }
            at += 1;
        }
        Some(start)
    }
}

/// Whether a `/` after this code starts a value, and so cannot be a division.
fn expects_value(before: &[u8]) -> bool {
    let before = before.trim_ascii_end();
    before.ends_with(b"=>") || before.last().is_some_and(|byte| b"(,=:[!&|?;".contains(byte))
}
