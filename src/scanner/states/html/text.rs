//! Text between tags, and what a `<` in it opens.

use super::Html;
use super::decode::Decoding;
use super::markup::{StateBogusComment, StateDeclaration, StateInstruction};
use super::tag::StateTag;
use crate::base::diagnostic::html as codes;
use crate::base::search::{equal, find, find_far, peek};
use crate::scanner::{Scanner, State, Step};
use crate::store::token::{Slice, TokenKind};

/// §13.2.5.1, data, with the tags of §13.2.5.6 and §13.2.5.7.
pub(super) struct StateText;

impl State<Html> for StateText {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, at) = (input.as_bytes(), scanner.at);
        let start = match peek(bytes, at) {
            Some([b'<', letter, _]) if letter.is_ascii_alphabetic() => {
                return StateTag::<false>.handle(scanner, input);
            }
            Some([b'<', b'/', letter]) if letter.is_ascii_alphabetic() => {
                return StateTag::<true>.handle(scanner, input);
            }
            Some([b'<', ..]) | None => return StateMarkup.handle(scanner, input).unpacked(),
            // Most text with a CR has only this leading one, so skipping it saves a copy.
            Some([b'\r', b'\n', _]) => at + 1,
            _ => at,
        };
        let end = find_far(bytes, start, |lanes| {
            equal(lanes, b'<') | equal(lanes, b'&') | equal(lanes, b'\r') | equal(lanes, 0)
        });
        if opens_markup(bytes, end) {
            return Step::Emit(scanner.emit(TokenKind::Text, Slice::new(start, end), end));
        }
        StateMixedText.handle(scanner, input).unpacked()
    }
}

/// The bytes that can open markup after a `<`. A table is quicker than comparisons, whose branches
/// the processor cannot predict.
static OPENERS: [bool; 256] = {
    let (mut openers, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        openers[byte as usize] = byte.is_ascii_alphabetic() || matches!(byte, b'/' | b'!' | b'?');
        byte += 1;
    }
    openers
};

#[inline(always)]
pub(super) fn opens_markup(bytes: &[u8], at: usize) -> bool {
    match peek(bytes, at) {
        Some(&[b'<', next, after]) => OPENERS[usize::from(next)] && [next, after] != *b"/>",
        Some(_) => false,
        None => {
            matches!(bytes.get(at..), Some(&[b'<', next]) if OPENERS[usize::from(next)] && next != b'/')
        }
    }
}

/// §13.2.5.1, for a run that is not a plain stretch of the source: it holds a reference, a CR, a
/// NUL, or a `<` that opens nothing.
struct StateMixedText;

impl State<Html> for StateMixedText {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let (mut end, mut has_nul) = (start, false);
        loop {
            end = find(bytes, end, |lanes| equal(lanes, b'<') | equal(lanes, 0));
            match bytes.get(end) {
                None if !scanner.store.is_last() => return Step::Starved,
                None => break,
                Some(_) if opens_markup(bytes, end) => break,
                Some(&byte) => has_nul |= byte == 0,
            }
            end += 1;
        }
        let text = scanner.decode(input, start..end, Decoding::Text);
        scanner.emit_text(TokenKind::Text, text, end, has_nul)
    }
}

/// §13.2.5.6 and §13.2.5.7: at a `<` that opens no tag, or at the last bytes of the input.
pub(super) struct StateMarkup;

impl State<Html> for StateMarkup {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, at) = (input.as_bytes(), scanner.at);
        if at >= bytes.len() {
            return Step::Starved;
        }
        if !opens_markup(bytes, at) {
            return StateMixedText.handle(scanner, input);
        }
        scanner.at += 2;
        match bytes[at + 1] {
            b'!' => StateDeclaration.handle(scanner, input),
            b'?' => StateInstruction.handle(scanner, input),
            letter if letter.is_ascii_alphabetic() => scanner.abandon(input, codes::EOF_IN_TAG),
            _ => {
                scanner.report(codes::INVALID_FIRST_CHARACTER_OF_TAG_NAME, input, at + 2);
                StateBogusComment.handle(scanner, input)
            }
        }
    }
}
