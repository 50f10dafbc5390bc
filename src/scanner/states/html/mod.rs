//! The HTML standard's tokenizer, §13.2.5. The numbers in this module are its sections: a state
//! here consumes a whole run, and so stands for several of the standard's.

mod attributes;
mod code;
mod decode;
mod doctype;
mod markup;
mod raw;
mod regions;
mod tag;
mod template;
mod text;

use self::markup::StateCdata;
use self::raw::{StatePlainText, StateRawText, StateRcdata, StateScript};
use self::template::{StateTemplateRawText, StateTemplateText};
use self::text::StateText;
use crate::base::diagnostic::{Code, html as codes};
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::scanner::{Scanner, State, States, Step};
use crate::store::names::NameId;
use crate::store::reading::code_search::CodeFinder;
use crate::store::token::{Extent, Oddity, Payload, RawToken, Slice, TokenKind};

/// How the HTML tokenizer reads the text between tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextMode {
    /// Text with tags and references.
    #[default]
    Data,
    /// Text with references, up to the element's end tag.
    Rcdata,
    /// Text up to the element's end tag.
    RawText,
    /// As `RawText`, but `<!--` can hide an end tag.
    Script,
    /// Text up to the end of the input.
    PlainText,
    /// Text up to `]]>`.
    Cdata,
}

impl TextMode {
    /// The mode after a start tag.
    pub(crate) fn of(traits: Traits, is_self_closing: bool) -> TextMode {
        let Traits { facts, rule, .. } = traits;
        if !facts.has(Facts::CDATA | Facts::RCDATA)
            || (is_self_closing && facts.has(Facts::SELF_CLOSING))
        {
            return TextMode::Data;
        }
        match rule {
            _ if facts.has(Facts::RCDATA) => TextMode::Rcdata,
            Rule::Script => TextMode::Script,
            Rule::RestIsText => TextMode::PlainText,
            _ => TextMode::RawText,
        }
    }
}

#[derive(Default)]
pub(crate) struct Html {
    /// The mode decides which state the next token starts in.
    mode: TextMode,
    /// Whether the next token starts in [`StateText`], with no code to find and no faults to report.
    is_plain: bool,
    /// The element whose end tag ends raw text.
    element: NameId,
    /// Whether the parser is in foreign content, which has CDATA sections.
    pub is_foreign: bool,
    tag: tag::PendingTag,
    code: CodeFinder,
    regions: regions::Regions,
}

impl Html {
    pub fn enter(&mut self, mode: TextMode, element: NameId) {
        (self.mode, self.element) = (mode, element);
        self.is_plain &= mode == TextMode::Data;
    }
}

impl States for Html {
    #[inline(always)]
    fn handle(scanner: &mut Scanner<Html>, input: &str) -> Step {
        if scanner.states.is_plain {
            StateText.handle(scanner, input)
        } else {
            scanner.handle_in_any_mode(input).unpacked()
        }
    }
}

impl Scanner<Html> {
    #[inline(never)]
    fn handle_in_any_mode(&mut self, input: &str) -> Step {
        let (has_code, raw_block) = (self.has_code(), self.states.code.raw_block);
        self.states.code.dropped = self.store.source().dropped;
        let step = match self.states.mode {
            TextMode::Data if has_code => StateTemplateText.handle(self, input),
            TextMode::Rcdata | TextMode::RawText | TextMode::Script if has_code => {
                StateTemplateRawText.handle(self, input)
            }
            TextMode::Data => StateText.handle(self, input),
            TextMode::Rcdata => StateRcdata.handle(self, input),
            TextMode::RawText => StateRawText.handle(self, input),
            TextMode::Script => StateScript.handle(self, input),
            TextMode::PlainText => StatePlainText.handle(self, input),
            TextMode::Cdata => StateCdata.handle(self, input),
        };
        self.states.code.passed.clear();
        if matches!(step, Step::Starved) {
            self.states.code.raw_block = raw_block;
        }
        if self.store.wants_diagnostics() {
            self.report_characters(input);
        }
        self.states.is_plain =
            self.states.mode == TextMode::Data && !has_code && !self.store.wants_diagnostics();
        step
    }

    /// Finishes the current token just before `end`.
    #[inline]
    fn emit(&mut self, kind: TokenKind, data: impl Into<Payload>, end: usize) -> RawToken {
        self.at = end;
        RawToken::new(kind, data, Extent::new(self.start, end))
    }

    /// As [`Self::emit`], but empty text is no token.
    #[inline]
    fn emit_text(&mut self, kind: TokenKind, data: Slice, end: usize, has_nul: bool) -> Step {
        let token =
            RawToken { oddity: Oddity::HoldsNul.when(has_nul), ..self.emit(kind, data, end) };
        if data.is_empty() { Step::Continue } else { Step::Emit(token) }
    }

    fn emit_raw_text(&mut self, text: Slice, end: usize) -> Step {
        self.states.mode = TextMode::Data;
        self.emit_text(TokenKind::Text, text, end, false)
    }

    /// Asks for more input or, at the end of the document, drops the unfinished markup.
    #[cold]
    fn abandon(&mut self, input: &str, code: Code) -> Step {
        if !self.store.is_last() {
            return Step::Starved;
        }
        self.at = input.len();
        self.store.report(code, Extent::new(self.start, self.at));
        Step::Continue
    }

    /// Reports the character at `at`.
    #[inline]
    fn report(&mut self, code: Code, input: &str, at: usize) {
        if self.store.wants_diagnostics() {
            self.store.record(code, Extent::new(at, input.ceil_char_boundary(at + 1)), None);
        }
    }

    /// §13.2.3.5: reports the characters just consumed that no document may hold.
    #[cold]
    #[inline(never)]
    fn report_characters(&mut self, input: &str) {
        let start = self.start;
        for (at, character) in input.get(start..self.at).unwrap_or_default().char_indices() {
            if character.is_control() && !character.is_ascii_whitespace() && character != '\0' {
                self.report(codes::CONTROL_CHARACTER_IN_INPUT_STREAM, input, start + at);
            } else if decode::is_noncharacter(character) {
                self.report(codes::NONCHARACTER_IN_INPUT_STREAM, input, start + at);
            }
        }
    }
}
