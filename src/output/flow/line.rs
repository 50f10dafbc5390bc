//! The text of one paragraph, as it is put together.

use crate::base::search::skip_blanks;

#[derive(Default)]
pub(crate) struct Line {
    pub text: String,
    /// Whether blanks have come since the last word.
    pub has_blank: bool,
}

impl Line {
    pub fn push_collapsed(&mut self, text: &str) {
        let rest = &text[skip_blanks(text.as_bytes(), 0)..];
        self.has_blank |= rest.len() < text.len();
        let words = rest.trim_ascii_end();
        if words.is_empty() {
            return;
        }
        if is_collapsed(words) {
            self.push_verbatim(words);
        } else {
            for word in words.split_ascii_whitespace() {
                self.push_verbatim(word);
                self.has_blank = true;
            }
        }
        self.has_blank = words.len() < rest.len();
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
        let is_suspect =
            |byte: u8| (byte < 0x20 && byte != b'\n') | (byte == 0x7F) | (byte == 0xC2);
        if self.text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
            self.text = self.text.chars().map(printable).collect();
        }
    }

    pub fn into_trimmed(mut self) -> String {
        self.make_printable();
        let trimmed = self.text.trim();
        if trimmed.len() == self.text.len() { self.text } else { trimmed.to_owned() }
    }

    pub fn finish(&mut self, is_verbatim: bool) -> &str {
        if self.text.is_empty() {
            return "";
        }
        self.make_printable();
        match &self.text {
            text if text.trim_start().is_empty() => "",
            text if is_verbatim => text.strip_suffix('\n').unwrap_or(text),
            text => text.trim_matches('\n'),
        }
    }
}

/// Whether its only blanks are single spaces. With no early exit, this vectorises.
fn is_collapsed(words: &str) -> bool {
    let neighbours = words.as_bytes().iter().zip(words.as_bytes().get(1..).unwrap_or_default());
    !neighbours
        .fold(false, |any, (&one, &next)| any | (one < b' ') | ((one == b' ') & (next == b' ')))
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
