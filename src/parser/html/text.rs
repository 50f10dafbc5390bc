//! Handles text a run at a time, where the standard has a token for each character.

use super::{HtmlParser, Token};
use crate::base::diagnostic::html as codes;
use crate::base::search::skip_blanks;
use crate::store::sink::Repairs;
use crate::store::token::{Oddity, RawToken, Slice};

impl<K: Repairs> HtmlParser<K> {
    #[inline]
    pub(super) fn insert_text(&mut self, text: &RawToken) {
        let place = self.place_in(self.open.top());
        self.sink.text(&mut self.scanner.store, place, text);
    }

    pub(super) fn text_in_body(&mut self, mut text: RawToken) {
        if text.holds_nul() {
            text = self.without_nuls(text);
        }
        if text.data.is_empty() {
            return;
        }
        self.reconstruct_formatting();
        self.insert_text(&text);
        if self.frameset_ok {
            self.frameset_ok = self.is_blank(text.data.text());
        }
    }

    fn leading_blanks(&self, text: Slice) -> usize {
        skip_blanks(self.scanner.store.text(text).as_bytes(), 0)
    }

    pub(super) fn is_blank(&self, text: Slice) -> bool {
        self.leading_blanks(text) == text.len()
    }

    /// Returns the token with its text changed by `change`. The new text may be empty.
    pub(super) fn rewritten(
        &mut self,
        text: RawToken,
        change: impl FnOnce(&str) -> String,
    ) -> RawToken {
        let changed = change(self.scanner.store.text(text.data.text()));
        RawToken { data: self.scanner.store.write(&changed).into(), oddity: Oddity::None, ..text }
    }

    #[cold]
    pub(super) fn without_nuls(&mut self, text: RawToken) -> RawToken {
        self.rewritten(text, |text| text.replace('\0', ""))
    }

    /// Takes the blanks off the start of a text token.
    pub(super) fn split_blanks(&mut self, text: &mut RawToken) -> Option<RawToken> {
        let length = self.leading_blanks(text.data.text());
        if length == 0 {
            return None;
        }
        let mut blanks = RawToken { oddity: Oddity::None, ..*text };
        let (start, rest) = text.data.text().split_at(length);
        (blanks.data, text.data) = (start.into(), rest.into());
        if !text.data.is_empty() {
            let source = self.scanner.store.source().text.as_bytes();
            text.extent.start = skip_blanks(source, text.extent.start as usize) as u32;
            (blanks.extent.end, self.extent) = (text.extent.start, text.extent);
        }
        Some(blanks)
    }

    /// Inserts the blanks at the start of a text token, and says whether they were all of it.
    pub(super) fn insert_blanks(&mut self, token: &mut Token) -> bool {
        if let Some(blanks) = self.split_blanks(&mut token.raw) {
            self.insert_text(&blanks);
        }
        token.raw.data.is_empty()
    }

    /// Drops the blanks at the start of a text token, and says whether they were all of it.
    pub(super) fn drop_blanks(&mut self, token: &mut Token) -> bool {
        self.split_blanks(&mut token.raw);
        token.raw.data.is_empty()
    }

    /// The blanks of a text token, if it has any. The rest is dropped.
    pub(super) fn only_blanks(&mut self, text: RawToken) -> Option<RawToken> {
        if self.is_blank(text.data.text()) {
            return Some(text);
        }
        self.report(codes::DROPPED_TEXT);
        let blanks =
            self.rewritten(text, |text| text.chars().filter(char::is_ascii_whitespace).collect());
        (!blanks.data.is_empty()).then_some(blanks)
    }

    /// Drops the line feed that follows a tag such as `<pre>`, and says whether any text is left.
    #[cold]
    pub(super) fn drop_leading_newline(&mut self, text: &mut RawToken) -> bool {
        if self.scanner.store.text(text.data.text()).starts_with('\n') {
            text.data = text.data.text().split_at(1).1.into();
            if self.scanner.store.is_verbatim(text.data.text()) && !text.data.is_empty() {
                text.extent.start = text.data.text().start;
            }
        }
        !text.data.is_empty()
    }
}
