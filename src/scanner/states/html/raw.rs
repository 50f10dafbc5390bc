//! Text in which only the element's own end tag is markup.

use memchr::{memchr, memchr2, memchr3};

use super::decode::Decoding;
use super::tag::ends_name;
use super::{Html, TextMode};
use crate::diagnostic::html as codes;
use crate::dtd::rule::Rule;
use crate::scanner::{Scanner, State, Step};
use crate::search::{has_word, skip};
use crate::store::token::{Slice, TokenKind};

pub(super) struct StateRcdata;

impl State<Html> for StateRcdata {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let mut run = Run { at: scanner.at, is_plain: false };
        run.skip_to_end_tag(scanner, input.as_bytes());
        run.finish(scanner, input, Decoding::Rcdata)
    }
}

pub(super) struct StateRawText;

impl State<Html> for StateRawText {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let mut run = Run { at: scanner.at, is_plain: true };
        run.skip_to_end_tag(scanner, input.as_bytes());
        run.finish(scanner, input, Decoding::Raw)
    }
}

pub(super) struct StatePlainText;

impl State<Html> for StatePlainText {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        Run { at: input.len(), is_plain: false }.finish(scanner, input, Decoding::Raw)
    }
}

pub(super) struct StateScript;

impl State<Html> for StateScript {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let bytes = input.as_bytes();
        let mut run = Run { at: scanner.at, is_plain: true };
        while run.skip_to_angle(bytes) && !scanner.is_end_tag(bytes, run.at) {
            if bytes[run.at..].starts_with(b"<!--") {
                run = Run { at: scanner.skip_escaped(input, run.at), is_plain: false };
            } else {
                run.at += 1;
            }
        }
        run.finish(scanner, input, Decoding::Raw)
    }
}

/// The search for the end of some raw text.
struct Run {
    at: usize,
    /// Whether the text so far is known to need no decoding.
    is_plain: bool,
}

impl Run {
    /// `false` at the end of the input.
    #[inline]
    fn skip_to_angle(&mut self, bytes: &[u8]) -> bool {
        loop {
            let rest = &bytes[self.at..];
            let found =
                if self.is_plain { memchr3(b'<', b'\r', 0, rest) } else { memchr(b'<', rest) };
            self.at += found.unwrap_or(rest.len());
            match bytes.get(self.at) {
                None => return false,
                Some(b'<') => return true,
                Some(_) => self.is_plain = false,
            }
        }
    }

    fn skip_to_end_tag(&mut self, scanner: &Scanner<Html>, bytes: &[u8]) {
        while self.skip_to_angle(bytes) && !scanner.is_end_tag(bytes, self.at) {
            self.at += 1;
        }
    }

    fn finish(self, scanner: &mut Scanner<Html>, input: &str, decoding: Decoding) -> Step {
        if self.at == input.len() && !scanner.store.is_last() {
            return Step::Starved;
        }
        let (start, end) = (scanner.at, self.at);
        let text = if self.is_plain {
            Slice::new(start, end)
        } else {
            scanner.decode(input, start..end, decoding)
        };
        scanner.states.mode = TextMode::Data;
        scanner.emit_text(TokenKind::Text, text, end, false)
    }
}

impl Scanner<Html> {
    /// Whether the `<` at `at` starts the end tag of the element in hand.
    #[inline]
    fn is_end_tag(&self, bytes: &[u8], at: usize) -> bool {
        bytes.get(at + 1) == Some(&b'/') && {
            let name = self.store.names().spelling(self.states.element).as_bytes();
            let after = bytes.get(at + 2 + name.len());
            !name.is_empty()
                && after.is_some_and(|&byte| ends_name(byte))
                && has_word(bytes, at + 2, name)
        }
    }

    /// Whether the name of a script element, and nothing more, stands at `at`.
    fn names_script(&self, input: &str, at: usize) -> bool {
        let (bytes, table) = (input.as_bytes(), self.store.names().table());
        let end = skip(bytes, at, |byte| !ends_name(byte) && byte != b'<');
        bytes.get(end).is_some_and(|&byte| ends_name(byte))
            && table.find(&input[at..end]).is_some_and(|row| table.row(row).rule == Rule::Script)
    }

    /// From a script's `<!--` to just past its `-->`, or to the end tag that ends the script first.
    /// In between, a script's start tag hides the next end tag.
    fn skip_escaped(&mut self, input: &str, start: usize) -> usize {
        let bytes = input.as_bytes();
        let (mut at, mut is_hidden) = (start + 1, false);
        while let Some(found) = memchr2(b'<', b'>', &bytes[at..]) {
            at += found;
            match bytes[at] {
                b'>' if bytes[..at].ends_with(b"--") => return at + 1,
                b'>' => {}
                _ if is_hidden => {
                    is_hidden = !(has_word(bytes, at, b"</") && self.names_script(input, at + 2))
                }
                _ if self.is_end_tag(bytes, at) => return at,
                _ => is_hidden = self.names_script(input, at + 1),
            }
            at += 1;
        }
        self.report(codes::EOF_IN_SCRIPT_HTML_COMMENT_LIKE_TEXT, input, start);
        input.len()
    }
}
