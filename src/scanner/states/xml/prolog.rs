//! What stands before and after the root element.

use super::markup::position_of;
use super::tag::StateOpen;
use super::{Mode, Xml, checked_character, skip_blanks};
use crate::input::xml_declaration::{self, Declaration};
use crate::scanner::{Scanner, State, Step};
use crate::search::{equal, find};
use crate::store::token::{Slice, TokenKind};

/// `XMLDecl?`
pub(super) struct StateStart;

impl State<Xml> for StateStart {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        if input.len() <= xml_declaration::OPENER.len() && !scanner.store.is_last() {
            return Step::Starved;
        }
        if xml_declaration::is_at_start(input) {
            if position_of("?>", input, 0).is_none() {
                return scanner.cut_short("the XML declaration");
            }
            match Declaration::of_document(input) {
                Ok(declaration) => {
                    scanner.states.references.is_standalone = declaration.is_standalone;
                    scanner.at = declaration.length;
                }
                Err((at, cause)) => return scanner.fail(at, cause),
            }
        }
        scanner.states.mode = Mode::Outside;
        Step::Continue
    }
}

/// `Misc*`, in which blanks are no token.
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
                let cause = checked_character(input, start).err();
                scanner.fail(start, cause.unwrap_or("text stands outside the root element".into()))
            }
        }
    }
}

/// `doctypedecl`. The token has only its extent: the reader of declarations takes it apart.
pub(super) struct StateDoctype;

impl State<Xml> for StateDoctype {
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let end = match end_of_doctype(input, scanner.at + 1) {
            Some(end) => end,
            // The reader can say what is amiss, which may be only a quote.
            None if scanner.store.is_last() => input.len(),
            None => return Step::Starved,
        };
        Step::Emit(scanner.finish(TokenKind::Doctype, Slice::EMPTY, end))
    }
}

/// The place after the first `>` that is in no literal, comment, instruction or subset.
fn end_of_doctype(input: &str, mut at: usize) -> Option<usize> {
    let (bytes, mut is_in_subset) = (input.as_bytes(), false);
    loop {
        at = find(bytes, at, |lanes| {
            let quotes = equal(lanes, b'"') | equal(lanes, b'\'');
            quotes
                | equal(lanes, b'<')
                | equal(lanes, b'>')
                | equal(lanes, b'[')
                | equal(lanes, b']')
        });
        at = match bytes.get(at..)? {
            [] => return None,
            [b'>', ..] if !is_in_subset => return Some(at + 1),
            [b'"' | b'\'', ..] => position_of(&input[at..=at], input, at + 1)? + 1,
            [b'<', b'!', b'-', b'-', ..] => position_of("-->", input, at + 4)? + 3,
            [b'<', b'?', ..] => position_of("?>", input, at + 2)? + 2,
            &[byte, ..] => {
                is_in_subset = byte == b'[' || (is_in_subset && byte != b']');
                at + 1
            }
        };
    }
}
