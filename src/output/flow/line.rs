//! The text of one paragraph, as it is put together.

use crate::base::byte_set::{ByteSet, without_indent};
use crate::base::search::{Lanes, at_most, equal};

#[derive(Default)]
pub(crate) struct Line {
    pub text: String,
    /// Whether blanks have come since the last word.
    pub has_blank: bool,
}

impl Line {
    pub fn push_collapsed(&mut self, mut text: &str) {
        loop {
            let rest = without_indent(text);
            self.has_blank |= rest.len() < text.len();
            if rest.is_empty() {
                return;
            }
            let words;
            (words, text) = rest.split_at(collapsed_length(rest.as_bytes()));
            self.push_verbatim(words);
        }
    }

    #[inline]
    pub fn push_verbatim(&mut self, text: &str) {
        if std::mem::take(&mut self.has_blank)
            && !self.text.is_empty()
            && !self.text.ends_with('\n')
        {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    pub fn push_break(&mut self) {
        self.text.push('\n');
    }

    fn make_printable(&mut self) {
        // 0xC2 starts the controls above ASCII.
        const SUSPECTS: ByteSet = ByteSet::of(b"\x7F\xC2").and_ascii_controls().without(b"\n\t");
        let mut rest = self.text.as_str();
        while let Some((_, character, after)) = SUSPECTS.split(rest) {
            if character.is_control() {
                self.text = self.text.chars().map(printable).collect();
                return;
            }
            rest = after;
        }
    }

    pub fn into_trimmed(mut self) -> String {
        self.make_printable();
        let trimmed = self.text.trim();
        if trimmed.len() == self.text.len() { self.text } else { trimmed.to_owned() }
    }

    #[inline]
    pub fn finish(&mut self, is_verbatim: bool) -> &str {
        if self.text.is_empty() { "" } else { self.finish_words(is_verbatim) }
    }

    fn finish_words(&mut self, is_verbatim: bool) -> &str {
        self.make_printable();
        match &self.text {
            text if text.trim_start().is_empty() => "",
            text if is_verbatim => text.strip_suffix('\n').unwrap_or(text),
            text => text.trim_matches('\n'),
        }
    }
}

/// How far the text goes on as words with single spaces between them.
#[inline]
fn collapsed_length(bytes: &[u8]) -> usize {
    let ends_words = |at: usize| match bytes[at] {
        b' ' => bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace),
        byte => byte.is_ascii_whitespace(),
    };
    let mut at = 0;
    while at < bytes.len() {
        if let Some(window) = bytes[at..].first_chunk::<17>() {
            let lanes =
                |from: usize| Lanes::from_array(std::array::from_fn(|it| window[from + it]));
            let (own, next) = (lanes(0), lanes(1));
            let suspects = at_most(own, b' ') & (!equal(own, b' ') | at_most(next, b' '));
            let plain = (suspects.to_bitmask() as u16).trailing_zeros() as usize;
            at += plain;
            if plain == 16 {
                continue;
            }
        }
        if bytes[at] <= b' ' && ends_words(at) {
            break;
        }
        at += 1;
    }
    at
}

/// Keeps a page's text from driving the terminal that shows it.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        '\r' | '\x0C' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
