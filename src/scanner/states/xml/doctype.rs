//! Finds where a document type declaration ends.

use super::{Closer, Xml, position_of};
use crate::base::search::{equal, find};
use crate::scanner::{Scanner, State, Step};
use crate::store::token::{Slice, TokenKind};

/// `doctypedecl`. The token has only its extent: the reader of declarations takes it apart.
pub(super) struct StateDoctype;

impl State<Xml> for StateDoctype {
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let start = scanner.at + 1;
        let end = match scanner.seek(Closer::Doctype, || end_of_doctype(input, start)) {
            Some(end) => end,
            None if scanner.states.faults.are_repaired() => {
                return scanner.cut_short("the DOCTYPE");
            }
            // The DTD reader can name the fault better, which may be only a missing quote.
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
