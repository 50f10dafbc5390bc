//! Finds the URLs in text, which GFM makes links of whatever is escaped in them (GFM 6.9).

use std::ops::Range;

use super::Inline;
use crate::output::markdown::escape::{self, could_be_reference};

const STARTS: [&str; 4] = ["https://", "http://", "ftp://", "www."];

/// A longer URL is not continued, because each piece writes it all again.
const LONGEST_OPEN_URL: usize = 2048;

/// A URL at the very end of the text, which the next node's text may continue.
pub(super) struct OpenUrl {
    /// Its Markdown's place in the text, and what was written there.
    place: Range<usize>,
    words: String,
    /// How many marks there were, and how many open styles.
    styles: (usize, usize),
}

impl Inline<'_> {
    pub(super) fn push_words_and_urls(&mut self, words: &str, is_whole: bool) {
        let styles = (self.marks.len(), self.written.len());
        let open = self
            .open_url
            .take()
            .filter(|it| it.place.end == self.text.len() && it.styles == styles);
        let joined = open.map(|open| {
            self.text.truncate(open.place.start);
            while self.markup.pop_if(|markup| markup.whole.start >= open.place.start).is_some() {}
            open.words + words
        });
        let mut rest = joined.as_deref().unwrap_or(words);
        while let Some(place) = find(rest) {
            self.push_words(&rest[..place.start], false);
            let (start, word) = (self.text.len(), &rest[place.start..]);
            self.push_url(&rest[place.clone()]);
            rest = &rest[place.end..];
            if !is_whole && word.len() <= LONGEST_OPEN_URL && !rest.contains([' ', '/']) {
                self.push_words(std::mem::take(&mut rest), false);
                let (place, words) = (start..self.text.len(), word.to_owned());
                self.open_url = Some(OpenUrl { place, words, styles });
            }
        }
        self.push_words(rest, is_whole);
    }

    /// Writes a URL of the text as a link, in which nothing needs an escape.
    fn push_url(&mut self, url: &str) {
        let (start, follows_bang) = (self.text.len(), self.text.ends_with('!'));
        self.push_words(url, true);
        let (is_escaped, has_scheme) =
            (self.text.len() - start > url.len(), !url.starts_with("www."));
        if has_scheme && (is_escaped || self.options.links) {
            self.text.truncate(start);
            self.text.extend(["<", url, ">"]);
        } else if is_escaped && self.options.links && !follows_bang {
            self.text.insert(start, '[');
            self.text.push(']');
            escape::push_destination(&mut self.text, &format!("http://{url}"));
        } else {
            return;
        }
        self.note_markup(start, None);
    }
}

/// The place of the first URL in the text.
fn find(text: &str) -> Option<Range<usize>> {
    let mut from = 0;
    loop {
        let start = from + memchr::memchr3(b'h', b'f', b'w', &text.as_bytes()[from..])?;
        from = start + 1;
        let Some(scheme) = STARTS.iter().find(|scheme| text[start..].starts_with(**scheme)) else {
            continue;
        };
        let rest = &text[start + scheme.len()..];
        let is_in_word = text[..start].ends_with(|each: char| each.is_ascii_alphanumeric());
        if !is_in_word && rest.starts_with(char::is_alphanumeric) {
            return Some(start..start + scheme.len() + length(rest));
        }
    }
}

/// How far a URL goes from its host on. The punctuation at its end belongs to the sentence.
fn length(text: &str) -> usize {
    let (mut is_in_path, mut brackets, mut end) = (false, 0_usize, 0);
    let is_ascii_host = text.starts_with(|each: char| each.is_ascii());
    for (at, each) in text.char_indices() {
        is_in_path |= each == '/';
        match each {
            '(' | '[' => brackets += 1,
            ')' | ']' if brackets > 0 => (brackets, end) = (brackets - 1, at + 1),
            ')' | ']' | '<' | '>' | '"' | '`' | '|' | '\\' => break,
            // Readers differ on whether a character reference in a link is read.
            '&' if could_be_reference(&text[at + 1..]) => break,
            '?' | '!' | '.' | ',' | ':' | ';' | '*' | '\'' => {}
            _ if each.is_ascii_graphic() => end = at + 1,
            // In a script without blanks, the sentence goes on right after the host.
            _ if each.is_alphanumeric() && (is_in_path || !is_ascii_host || each < '\u{250}') => {
                end = at + each.len_utf8();
            }
            _ => break,
        }
    }
    end
}
