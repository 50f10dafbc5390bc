//! Comments, CDATA sections and processing instructions.

use memchr::{memchr, memchr_iter, memmem};

use super::decode::Decoding;
use super::doctype::StateDoctype;
use super::{Html, TextMode};
use crate::base::diagnostic::html as codes;
use crate::base::search::{has_word, skip, skip_blanks};
use crate::scanner::{Scanner, State, Step};
use crate::store::reading::code::Site;
use crate::store::reading::{CommentEnd, comment_end};
use crate::store::token::{Extent, RawAttribute, Slice, TokenKind};

impl Scanner<Html> {
    /// The offset of the next `>`, or of the document's end. `None` if the window ends first.
    pub(super) fn closing_angle(&self, input: &str) -> Option<usize> {
        let found = memchr(b'>', &input.as_bytes()[self.at..]).map(|length| self.at + length);
        found.or(self.store.is_last().then_some(input.len()))
    }
}

/// §13.2.5.42, markup declaration open: after `<!`.
pub(super) struct StateDeclaration;

impl State<Html> for StateDeclaration {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let rest = &input[scanner.at..];
        if rest.starts_with("--") {
            scanner.at += "--".len();
            return StateComment.handle(scanner, input);
        }
        if has_word(rest.as_bytes(), 0, b"doctype") {
            scanner.at += "doctype".len();
            return StateDoctype.handle(scanner, input);
        }
        let is_cdata = rest.starts_with("[CDATA[");
        if is_cdata && (scanner.states.is_foreign || scanner.store.names().table().cdata_sections) {
            scanner.at += "[CDATA[".len();
            return StateCdata.handle(scanner, input);
        }
        let code =
            if is_cdata { codes::CDATA_IN_HTML_CONTENT } else { codes::INCORRECTLY_OPENED_COMMENT };
        scanner.store.report(code, Extent::new(scanner.start, scanner.at));
        StateBogusComment.handle(scanner, input)
    }
}

/// §13.2.5.43 to §13.2.5.52: after `<!--`.
struct StateComment;

impl State<Html> for StateComment {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (start, rest) = (scanner.at, &input[scanner.at..]);
        let end_at = |at: usize| Some((at, comment_end(&rest.as_bytes()[..at])?));
        let close = if scanner.has_code() {
            let ends = |at: usize| input.as_bytes()[at] == b'>' && end_at(at - start).is_some();
            let Some(at) = scanner.search(input).outside_code(start, Site::Comment, ends) else {
                return Step::Starved;
            };
            end_at(at - start).filter(|_| at < input.len())
        } else {
            memchr_iter(b'>', rest.as_bytes()).find_map(end_at)
        };
        let (length, whole, error) = match close {
            Some((at, (length, end))) => {
                let error = match end {
                    CommentEnd::Proper => None,
                    CommentEnd::Abrupt => Some(codes::ABRUPT_CLOSING_OF_EMPTY_COMMENT),
                    CommentEnd::WithBang => Some(codes::INCORRECTLY_CLOSED_COMMENT),
                };
                (length, at + 1, error)
            }
            None if !scanner.store.is_last() => return Step::Starved,
            None => {
                let text = ["--!", "--", "-"].iter().find_map(|close| rest.strip_suffix(close));
                (text.unwrap_or(rest).len(), rest.len(), Some(codes::EOF_IN_COMMENT))
            }
        };
        if scanner.store.wants_diagnostics() {
            let openings = memmem::find_iter(&rest.as_bytes()[..whole], b"<!--");
            for at in
                openings.filter(|at| rest.as_bytes().get(at + 4).is_some_and(|&next| next != b'>'))
            {
                scanner
                    .store
                    .report(codes::NESTED_COMMENT, Extent::new(start + at, start + at + 4));
            }
        }
        if let Some(code) = error {
            scanner.store.report(code, Extent::new(scanner.start, start + whole));
        }
        let text = scanner.decode_around_code(input, start..start + length, Decoding::Raw);
        Step::Emit(scanner.emit(TokenKind::Comment, text, start + whole))
    }
}

/// §13.2.5.41: in markup that HTML does not have, and reads as a comment up to the next `>`.
pub(super) struct StateBogusComment;

impl State<Html> for StateBogusComment {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let Some(end) = scanner.closing_angle(input) else { return Step::Starved };
        let text = scanner.decode(input, scanner.at..end, Decoding::Raw);
        Step::Emit(scanner.emit(TokenKind::Comment, text, input.len().min(end + 1)))
    }
}

/// §13.2.5.69 to §13.2.5.71: after `<![CDATA[`.
pub(super) struct StateCdata;

impl State<Html> for StateCdata {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (start, rest) = (scanner.at, &input.as_bytes()[scanner.at..]);
        let close = if scanner.has_code() {
            let closes = |at: usize| input.as_bytes()[at..].starts_with(b"]]>");
            let at = scanner.search(input).outside_code(start, Site::RawText, closes);
            at.filter(|&at| at < input.len())
        } else {
            memmem::find(rest, b"]]>").map(|length| start + length)
        };
        let (end, after) = match close {
            Some(end) => (end, end + "]]>".len()),
            None if !scanner.store.is_last() => return Step::Starved,
            None => {
                scanner.store.report(codes::EOF_IN_CDATA, Extent::new(scanner.start, start));
                (input.len(), input.len())
            }
        };
        scanner.states.mode = TextMode::Data;
        let text = scanner.decode_around_code(input, start..end, Decoding::Cdata);
        scanner.emit_text(TokenKind::Cdata, text, after, input[start..end].contains('\0'))
    }
}

/// §13.2.5.72 to §13.2.5.76: after `<?`.
pub(super) struct StateInstruction;

impl State<Html> for StateInstruction {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let Some(close) = scanner.closing_angle(input) else { return Step::Starved };
        let end =
            skip(bytes, start, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        let target = &input[start..end];
        let error = match (bytes.get(start), bytes.get(end)) {
            (Some(&first), _) if !first.is_ascii_alphabetic() && first != b'_' => {
                Some(codes::INVALID_FIRST_CHARACTER_OF_PROCESSING_INSTRUCTION_TARGET)
            }
            (_, None) => None,
            (_, Some(next)) if !next.is_ascii_whitespace() && !matches!(next, b'?' | b'>') => {
                Some(codes::INVALID_PROCESSING_INSTRUCTION_TARGET)
            }
            _ => {
                let is_reserved =
                    ["xml", "xml-stylesheet"].iter().any(|name| name.eq_ignore_ascii_case(target));
                is_reserved.then_some(codes::DISALLOWED_PROCESSING_INSTRUCTION_TARGET)
            }
        };
        if let Some(code) = error {
            scanner.store.report(code, Extent::new(scanner.start, end));
            scanner.at = start - "?".len();
            return StateBogusComment.handle(scanner, input);
        }
        if close == input.len() {
            return scanner.abandon(input, codes::EOF_IN_PROCESSING_INSTRUCTION);
        }
        let data = skip_blanks(bytes, end)..close - usize::from(bytes[close - 1] == b'?');
        let data = scanner.decode(input, data, Decoding::Raw);
        let pair = scanner.store.push_attributes([RawAttribute::new(Slice::new(start, end), data)]);
        Step::Emit(scanner.emit(TokenKind::Instruction, pair, close + 1))
    }
}
