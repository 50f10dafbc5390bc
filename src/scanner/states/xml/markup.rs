//! Comments, CDATA sections and processing instructions.

use std::ops::Range;

use super::doctype::StateDoctype;
use super::{Closer, Mode, Xml, position_of, skip_blanks, suspects};
use crate::base::error::Result;
use crate::base::search::find;
use crate::declarations::literal::with_line_feeds;
use crate::input::characters::leading_name;
use crate::scanner::{Scanner, State, Step};
use crate::store::token::{RawAttribute, Slice, TokenKind};

pub(super) const COMMENT: &str = "<!--";
pub(super) const CDATA: &str = "<![CDATA[";
const DOCTYPE: &str = "<!DOCTYPE";

/// The state at a `<!` or a `<?`.
pub(super) struct StateMarkup;

impl State<Xml> for StateMarkup {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let (rest, is_outside) = (&input[scanner.at..], scanner.states.mode == Mode::Outside);
        match rest {
            _ if rest.starts_with(COMMENT) => StateComment.handle(scanner, input),
            _ if rest.starts_with("<?") => StateInstruction.handle(scanner, input),
            _ if rest.starts_with(CDATA) && is_outside => {
                scanner.fail(scanner.at, "a CDATA section stands outside the root element")
            }
            _ if rest.starts_with(CDATA) => StateCdata.handle(scanner, input),
            _ if rest.starts_with(DOCTYPE) && is_outside => StateDoctype.handle(scanner, input),
            _ if rest.starts_with(DOCTYPE) => {
                scanner.fail(scanner.at, "a DOCTYPE stands inside an element")
            }
            _ if [COMMENT, CDATA, DOCTYPE].iter().any(|opener| opener.starts_with(rest)) => {
                scanner.cut_short("a tag")
            }
            _ => scanner.fail(scanner.at, "expected `--`, `[CDATA[` or `DOCTYPE` after `<!`"),
        }
    }
}

/// `Comment ::= '<!--' ((Char - '-') | ('-' (Char - '-')))* '-->'`
struct StateComment;

impl State<Xml> for StateComment {
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let start = scanner.at + COMMENT.len();
        let end = position_of("--", input, start).unwrap_or(input.len());
        match input.as_bytes().get(end + 2) {
            Some(b'>') => scanner.emit_literal(TokenKind::Comment, input, start..end, end + 3),
            Some(_) => scanner.fail(end, "a comment holds `--`"),
            None => scanner.cut_short("a comment"),
        }
    }
}

/// `CDSect ::= '<![CDATA[' (Char* - (Char* ']]>' Char*)) ']]>'`
struct StateCdata;

impl State<Xml> for StateCdata {
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let start = scanner.at + CDATA.len();
        match position_of("]]>", input, start) {
            Some(end) => scanner.emit_literal(TokenKind::Cdata, input, start..end, end + 3),
            None => scanner.cut_short("a CDATA section"),
        }
    }
}

/// `PI ::= '<?' PITarget (S (Char* - (Char* '?>' Char*)))? '?>'`
struct StateInstruction;

impl State<Xml> for StateInstruction {
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        const WHAT: &str = "a processing instruction";
        let start = scanner.at + 2;
        let name = leading_name(&input[start..]);
        let target = start..start + name.len();
        let (rest, after_blanks) =
            (&input[target.end..], skip_blanks(input.as_bytes(), target.end));
        if matches!(rest, "" | "?") {
            return scanner.cut_short(WHAT);
        } else if name.is_empty() {
            return scanner.unexpected(input, start, "a name", WHAT);
        } else if name == "xml" {
            return scanner.fail(scanner.at, "the XML declaration must stand at the very start");
        } else if name.eq_ignore_ascii_case("xml") {
            return scanner
                .fail(start, format!("`{name}` is reserved: write `<?xml` in lower case"));
        } else if after_blanks == target.end && !rest.starts_with("?>") {
            return scanner.unexpected(input, target.end, "a space or `?>`", WHAT);
        }
        match scanner.seek(Closer::Instruction, || position_of("?>", input, start)) {
            Some(end) => scanner.emit_instruction(input, target, after_blanks..end, end + 2),
            None => scanner.cut_short(WHAT),
        }
    }
}

impl Scanner<Xml> {
    pub(super) fn emit_instruction(
        &mut self,
        input: &str,
        target: Range<usize>,
        data: Range<usize>,
        end: usize,
    ) -> Step {
        let target = self.slice(input, target);
        let step = self.literal(input, data).map(|data| {
            let pair = self.store.push_attributes([RawAttribute::new(target, data)]);
            Step::Emit(self.finish(TokenKind::Instruction, pair, end))
        });
        self.settle(step)
    }

    /// Finishes a comment or a CDATA section, whose text is at `range`.
    pub(super) fn emit_literal(
        &mut self,
        kind: TokenKind,
        input: &str,
        range: Range<usize>,
        end: usize,
    ) -> Step {
        let step = self.literal(input, range).map(|text| Step::Emit(self.finish(kind, text, end)));
        self.settle(step)
    }

    /// Stores text that holds no markup, checking its characters and normalising its line ends.
    fn literal(&mut self, input: &str, range: Range<usize>) -> Result<Slice> {
        let (mut at, mut has_return) = (range.start, false);
        loop {
            at = find(&input.as_bytes()[..range.end], at, suspects);
            if at >= range.end {
                break;
            }
            has_return |= self.character(input, at)?.0 == '\r';
            at += 1;
        }
        if has_return && self.states.entities.has_raw_line_ends() {
            return Ok(self.store.write(&with_line_feeds(&input[range])));
        }
        Ok(self.slice(input, range))
    }
}
