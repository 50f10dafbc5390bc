//! The states for a table that has `[code]`. They read what the standard's states read, and look
//! for code at every byte, which a plain parse must not pay for. `docs/templates.md` has the rules.

mod tag;

use self::tag::StateTemplateTag;
use super::decode::Decoding;
use super::text::{StateMarkup, opens_markup};
use super::{Html, TextMode};
use crate::dtd::Dtd;
use crate::scanner::{Scanner, State, Step};
use crate::store::reading::code::{Found, Site};
use crate::store::reading::raw_text::RawText;
use crate::store::token::TokenKind;

/// Text, up to markup or code.
pub(super) struct StateTemplateText;

impl State<Html> for StateTemplateText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (start, mut end) = (scanner.at, scanner.at);
        while end < input.len() {
            let is_first = end == 0 && scanner.store.source().dropped == 0;
            end = match scanner.code_at(input, end, if is_first { Site::Start } else { Site::Text })
            {
                Found::Cut => return Step::Starved,
                Found::Unclosed(after) => scanner.pass_unclosed(end, after),
                Found::Code(_) if end > start => break,
                Found::Code(piece) => {
                    let end = scanner.pass_code(start, piece);
                    let code = scanner.decode_around_code(input, start..end, Decoding::Raw);
                    return Step::Emit(scanner.emit(TokenKind::Code, code, end));
                }
                Found::Nothing if input.as_bytes()[end] != b'<' => end + 1,
                Found::Nothing => match scanner.opens_tag(input, end) {
                    None => return Step::Starved,
                    Some(false) if !opens_markup(input.as_bytes(), end) => end + 1,
                    Some(_) if end > start => break,
                    Some(true) => return StateTemplateTag.handle(scanner, input),
                    Some(false) => return StateMarkup.handle(scanner, input),
                },
            };
        }
        if end == start || (end == input.len() && !scanner.store.is_last()) {
            return Step::Starved;
        }
        let text = scanner.decode(input, start..end, Decoding::Text);
        scanner.emit_text(TokenKind::Text, text, end, input[start..end].contains('\0'))
    }
}

impl Scanner<Html> {
    /// Whether a name, or code that stands for one, follows the `<` or `</` at `at`.
    fn opens_tag(&mut self, input: &str, at: usize) -> Option<bool> {
        let name = at + if input[at..].starts_with("</") { 2 } else { 1 };
        if input.as_bytes().get(name).is_some_and(u8::is_ascii_alphabetic) {
            return Some(true);
        }
        match self.code_at(input, name, Site::Tag) {
            Found::Cut => None,
            found => Some(matches!(found, Found::Code(_))),
        }
    }
}

/// Raw text, in which code hides the element's end tag.
pub(super) struct StateTemplateRawText;

impl State<Html> for StateTemplateRawText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (names, mode, start) = (scanner.store.names(), scanner.states.mode, scanner.at);
        let (dtd, name): (Dtd, String) =
            (names.dtd().clone(), names.spelling(scanner.states.element).into());
        let mut raw = RawText::new(dtd.table(), &name, mode == TextMode::Script);
        let (site, decoding) = match mode {
            TextMode::Rcdata => (Site::Rcdata, Decoding::Rcdata),
            _ => (Site::RawText, Decoding::Raw),
        };
        let ends =
            |at: usize| matches!(input.as_bytes()[at], b'<' | b'>') && raw.ends_at(input, at);
        let Some(end) = scanner.find_outside_code(input, start, site, ends) else {
            return Step::Starved;
        };
        let text = scanner.decode_around_code(input, start..end, decoding);
        scanner.emit_raw_text(text, end)
    }
}
