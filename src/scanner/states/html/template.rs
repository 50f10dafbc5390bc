//! The states for text in a table that has `[code]`. They read what the standard's states read, and
//! look for code at every byte, which a plain parse must not pay for. `docs/templates.md` has the
//! rules.

use super::decode::Decoding;
use super::tag::StateTemplateTag;
use super::text::{StateMarkup, opens_markup};
use super::{Html, TextMode};
use crate::base::diagnostic::html as codes;
use crate::base::search::skip_blanks;
use crate::dtd::Dtd;
use crate::scanner::{Scanner, State, Step};
use crate::store::names::NameId;
use crate::store::reading::code::Site;
use crate::store::reading::code_search::{Found, Piece, Role};
use crate::store::reading::raw_text::RawText;
use crate::store::token::TokenKind;

/// Front matter is looked for after no more blanks than this.
const MOST_LEADING_BLANKS: usize = 256;

/// Text, up to markup or code.
pub(super) struct StateTemplateText;

impl State<Html> for StateTemplateText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        if let Some(element) = scanner.states.regions.foreign {
            return StateForeignText(element).handle(scanner, input);
        }
        let (bytes, start, mut end) = (input.as_bytes(), scanner.at, scanner.at);
        let first = (scanner.store.source().dropped == 0)
            .then(|| skip_blanks(&bytes[..bytes.len().min(MOST_LEADING_BLANKS)], 0));
        while end < input.len() {
            let mut search = scanner.search(input);
            end = match search.find(end, if Some(end) == first { Site::Start } else { Site::Text })
            {
                Found::Cut => return Step::Starved,
                Found::Piece(Piece { role: Role::Code { .. }, .. }) if end > start => break,
                Found::Piece(piece @ Piece { role: Role::Code { .. }, .. }) => {
                    let end = search.pass(piece);
                    let code = scanner.decode_around_code(input, start..end, Decoding::Raw);
                    return Step::Emit(scanner.emit(TokenKind::Code, code, end));
                }
                Found::Piece(piece) => search.pass(piece),
                Found::Nothing if bytes[end] != b'<' => {
                    search.next_suspect(end + 1, |it| it == b'<')
                }
                Found::Nothing => match scanner.opens_tag(input, end) {
                    None => return Step::Starved,
                    Some(false) if !opens_markup(bytes, end) => end + 1,
                    Some(_) if end > start => break,
                    Some(true) => return scanner.template_tag(input),
                    Some(false) => return StateMarkup.handle(scanner, input),
                },
            };
        }
        if end == start || (end == input.len() && !scanner.store.is_last()) {
            return Step::Starved;
        }
        let text = scanner.decode_around_code(input, start..end, Decoding::Text);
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
        Some(self.search(input).code_at(name, Site::Tag)?.is_some())
    }

    fn template_tag(&mut self, input: &str) -> Step {
        match StateTemplateTag.handle(self, input) {
            Step::Emit(tag) if self.follow_regions(tag, input).is_none() => Step::Starved,
            step => step,
        }
    }

    /// The offset of the end tag of `element`, whose text starts here and in which code hides tags.
    fn raw_text_end(&mut self, input: &str, element: NameId, site: Site) -> Option<usize> {
        let (names, start) = (self.store.names(), self.at);
        let (dtd, name): (Dtd, String) = (names.dtd().clone(), names.spelling(element).into());
        let mut raw = RawText::new(dtd.table(), &name, self.states.mode == TextMode::Script);
        let mut escape = start;
        let ends = |at: usize| {
            let byte = input.as_bytes()[at];
            if byte == b'<' && !raw.is_escaped() {
                escape = at;
            }
            matches!(byte, b'<' | b'>') && raw.ends_at(input, at)
        };
        let end = self.search(input).outside_code(start, site, ends)?;
        if end == input.len() && raw.is_escaped() {
            self.report(codes::EOF_IN_SCRIPT_HTML_COMMENT_LIKE_TEXT, input, escape);
        }
        Some(end)
    }
}

/// Raw text, in which code hides the element's end tag.
pub(super) struct StateTemplateRawText;

impl State<Html> for StateTemplateRawText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (site, decoding) = match scanner.states.mode {
            TextMode::Rcdata => (Site::Rcdata, Decoding::Rcdata),
            _ => (Site::RawText, Decoding::Raw),
        };
        let Some(end) = scanner.raw_text_end(input, scanner.states.element, site) else {
            return Step::Starved;
        };
        let text = scanner.decode_around_code(input, scanner.at..end, decoding);
        scanner.emit_raw_text(text, end)
    }
}

/// The content of this element, which is in another language, as in `<template lang="pug">`. The
/// element's row does not say so, and the text is marked as code so that no writer escapes it.
struct StateForeignText(NameId);

impl State<Html> for StateForeignText {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let Some(end) = scanner.raw_text_end(input, self.0, Site::RawText) else {
            return Step::Starved;
        };
        scanner.states.regions.foreign = None;
        let text = scanner.decode(input, scanner.at..end, Decoding::Raw);
        if !text.is_empty() {
            scanner.store.mark_code(text, 0..text.len());
        }
        scanner.emit_text(TokenKind::Text, text, end, false)
    }
}
