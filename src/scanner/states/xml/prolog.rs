//! What stands before and after the root element.

use super::references::Context;
use super::tag::StateOpen;
use super::{Mode, Xml, skip_blanks};
use crate::base::error::Result;
use crate::input::characters::{forbidden, is_allowed, is_blank};
use crate::input::xml_declaration::{self, Declaration};
use crate::scanner::{Scanner, State, Step};
use crate::store::token::TokenKind;

/// `XMLDecl?`, at the very start of the document.
pub(super) struct StateStart;

impl State<Xml> for StateStart {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        if input.len() <= xml_declaration::OPENER.len() && !scanner.store.is_last() {
            return Step::Starved;
        }
        let step = match xml_declaration::is_at_start(input) {
            true => StateDeclaration.handle(scanner, input),
            false => Step::Continue,
        };
        let step = scanner.or_salvage(step, input);
        if !matches!(step, Step::Starved) {
            scanner.states.mode = Mode::Outside;
        }
        step
    }
}

/// `XMLDecl`, for which no token is emitted.
struct StateDeclaration;

impl State<Xml> for StateDeclaration {
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        if !input.contains('>') {
            return scanner.cut_short("the XML declaration");
        }
        match Declaration::of_document(input) {
            Ok(declaration) => {
                scanner.states.references.is_standalone = declaration.is_standalone;
                scanner.at = declaration.length;
                Step::Continue
            }
            Err((at, cause)) => scanner.fail(at, cause),
        }
    }
}

/// `Misc*`, before or after the root element. Blanks there are skipped.
pub(super) struct StateOutside;

impl State<Xml> for StateOutside {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        scanner.at = skip_blanks(bytes, start);
        match bytes.get(start) {
            _ if scanner.at > start => Step::Continue,
            None => Step::Starved,
            Some(b'<') => StateOpen.handle(scanner, input),
            Some(_) => {
                let step = scanner.stray_text(input);
                scanner.settle(step)
            }
        }
    }
}

impl Scanner<Xml> {
    /// Handles text outside the root. Recovery keeps it, unless it is only padding such as NULs.
    #[cold]
    fn stray_text(&mut self, input: &str) -> Result<Step> {
        let rest = &input[self.start..];
        match rest.chars().next().filter(|&first| !is_allowed(first)) {
            Some(first) => self.fault(self.start, forbidden(first))?,
            None => self.fault(self.start, "text stands outside the root element")?,
        }
        let Some(length) = rest.find('<').or(self.is_whole().then_some(rest.len())) else {
            return Ok(Step::Starved);
        };
        let (end, mark) = (self.start + length, self.store.decoded_len());
        let is_padding =
            |it: char| !is_allowed(it) || it == '\u{FEFF}' || it.try_into().is_ok_and(is_blank);
        if rest[..length].chars().all(is_padding) {
            self.at = end;
            return Ok(Step::Continue);
        }
        while self.at < end {
            self.at = self.copy_text(input, self.at, Context::Outside)?;
        }
        Ok(Step::Emit(self.finish(TokenKind::Text, self.store.decoded_since(mark), end)))
    }
}
