//! Text in which only the element's own end tag is markup.

use memchr::{memchr, memchr2, memchr3};

use super::Html;
use super::decode::Decoding;
use crate::base::diagnostic::html as codes;
use crate::scanner::{Scanner, State, Step};
use crate::store::reading::raw_text::RawText;
use crate::store::token::Slice;

/// §13.2.5.2, with §13.2.5.9 to §13.2.5.11 for its end tag.
pub(super) struct StateRcdata;

impl State<Html> for StateRcdata {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        scanner.raw_text(input, Decoding::Rcdata, false)
    }
}

/// §13.2.5.3, with §13.2.5.12 to §13.2.5.14 for its end tag.
pub(super) struct StateRawText;

impl State<Html> for StateRawText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        scanner.raw_text(input, Decoding::Raw, false)
    }
}

/// §13.2.5.4, with §13.2.5.15 to §13.2.5.31 for its end tag and its escapes.
pub(super) struct StateScript;

impl State<Html> for StateScript {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        scanner.raw_text(input, Decoding::Raw, true)
    }
}

/// §13.2.5.5
pub(super) struct StatePlainText;

impl State<Html> for StatePlainText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        if !scanner.store.is_last() {
            return Step::Starved;
        }
        let text = scanner.decode(input, scanner.at..input.len(), Decoding::Raw);
        scanner.emit_raw_text(text, input.len())
    }
}

impl Scanner<Html> {
    #[inline(never)]
    fn raw_text(&mut self, input: &str, decoding: Decoding, is_script: bool) -> Step {
        let (bytes, names) = (input.as_bytes(), self.store.names());
        let mut raw = RawText::new(names.table(), names.spelling(self.states.element), is_script);
        // Whether the text so far is known to need no decoding.
        let mut is_plain = decoding == Decoding::Raw;
        let (start, mut end, mut escape) = (self.at, self.at, self.at);
        loop {
            let (rest, was_escaped) = (&bytes[end..], raw.is_escaped());
            is_plain &= !was_escaped;
            let found = match (was_escaped, is_plain) {
                (true, _) => memchr2(b'<', b'>', rest),
                (_, true) => memchr3(b'<', b'\r', 0, rest),
                _ => memchr(b'<', rest),
            };
            end += found.unwrap_or(rest.len());
            match bytes.get(end) {
                None if !self.store.is_last() => return Step::Starved,
                None => break,
                Some(b'\r' | 0) => is_plain = false,
                Some(_) if raw.ends_at(input, end) => break,
                Some(_) if !was_escaped => escape = end,
                Some(_) => {}
            }
            end += 1;
        }
        if end == input.len() && raw.is_escaped() {
            self.report(codes::EOF_IN_SCRIPT_HTML_COMMENT_LIKE_TEXT, input, escape);
        }
        let text = if is_plain {
            Slice::new(start, end)
        } else {
            self.decode(input, start..end, decoding)
        };
        self.emit_raw_text(text, end)
    }
}
