//! `<!DOCTYPE name PUBLIC "public" "system">`

use super::Html;
use super::decode::Decoding;
use crate::base::diagnostic::{Code, html as codes};
use crate::base::search::{has_word, skip, skip_blanks};
use crate::scanner::{Scanner, State, Step};
use crate::store::token::{Oddity, RawAttribute, RawToken, Slice, TokenKind};

/// §13.2.5.53 to §13.2.5.68: after `<!DOCTYPE`. The first `>` ends it, even inside quotes.
pub(super) struct StateDoctype;

impl State<Html> for StateDoctype {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let Some(close) = scanner.closing_angle(input) else { return Step::Starved };
        let mut doctype = Doctype {
            text: &input[..close],
            is_cut_short: close == input.len(),
            name: Slice::NONE,
            identifiers: [Slice::NONE; 2],
            scanner,
        };
        let forces_quirks = doctype.read().inspect_err(|&code| doctype.report(code)).is_err();
        let Doctype { name, identifiers: [public, system], .. } = doctype;
        // What is left is dropped, but its NULs are errors all the same.
        scanner.decode(input, scanner.at..close, Decoding::Raw);
        let parts = [RawAttribute::new(name, Slice::NONE), RawAttribute::new(public, system)];
        let data = scanner.store.push_attributes(parts);
        let token = scanner.emit(TokenKind::Doctype, data, input.len().min(close + 1));
        Step::Emit(RawToken { oddity: Oddity::ForcesQuirks.when(forces_quirks), ..token })
    }
}

/// One of the two identifiers, and the standard's codes for what can be wrong with it.
struct Identifier {
    place: usize,
    keyword: &'static [u8],
    no_blank_after_keyword: Code,
    missing: Code,
    unquoted: Code,
    unfinished: Code,
}

const PUBLIC: Identifier = Identifier {
    place: 0,
    keyword: b"public",
    no_blank_after_keyword: codes::MISSING_WHITESPACE_AFTER_DOCTYPE_PUBLIC_KEYWORD,
    missing: codes::MISSING_DOCTYPE_PUBLIC_IDENTIFIER,
    unquoted: codes::MISSING_QUOTE_BEFORE_DOCTYPE_PUBLIC_IDENTIFIER,
    unfinished: codes::ABRUPT_DOCTYPE_PUBLIC_IDENTIFIER,
};

const SYSTEM: Identifier = Identifier {
    place: 1,
    keyword: b"system",
    no_blank_after_keyword: codes::MISSING_WHITESPACE_AFTER_DOCTYPE_SYSTEM_KEYWORD,
    missing: codes::MISSING_DOCTYPE_SYSTEM_IDENTIFIER,
    unquoted: codes::MISSING_QUOTE_BEFORE_DOCTYPE_SYSTEM_IDENTIFIER,
    unfinished: codes::ABRUPT_DOCTYPE_SYSTEM_IDENTIFIER,
};

/// A DOCTYPE as it is read. An error that ends the reading forces quirks mode.
struct Doctype<'a> {
    scanner: &'a mut Scanner<Html>,
    /// The input up to the `>`.
    text: &'a str,
    is_cut_short: bool,
    name: Slice,
    identifiers: [Slice; 2],
}

impl Doctype<'_> {
    fn report(&mut self, code: Code) {
        self.scanner.report(code, self.text, self.scanner.at);
    }

    /// The error for having reached the end too soon.
    fn ended(&self, code: Code) -> Code {
        if self.is_cut_short { codes::EOF_IN_DOCTYPE } else { code }
    }

    /// The next byte past any blanks, and whether there were some.
    fn peek(&mut self) -> (Option<u8>, bool) {
        let before = self.scanner.at;
        self.scanner.at = skip_blanks(self.text.as_bytes(), before);
        (self.text.as_bytes().get(self.scanner.at).copied(), self.scanner.at > before)
    }

    fn is_finished(&self) -> Result<bool, Code> {
        let at_end = skip_blanks(self.text.as_bytes(), self.scanner.at) == self.text.len();
        if at_end && self.is_cut_short { Err(codes::EOF_IN_DOCTYPE) } else { Ok(at_end) }
    }

    /// doctype = name ("PUBLIC" quoted quoted? | "SYSTEM" quoted)?
    fn read(&mut self) -> Result<(), Code> {
        self.read_name()?;
        if self.is_finished()? {
            return Ok(());
        }
        self.peek();
        let is_next =
            |each: &&Identifier| has_word(self.text.as_bytes(), self.scanner.at, each.keyword);
        let first = [&PUBLIC, &SYSTEM].into_iter().find(is_next);
        let first = first.ok_or(codes::INVALID_CHARACTER_SEQUENCE_AFTER_DOCTYPE_NAME)?;
        self.scanner.at += first.keyword.len();
        self.read_identifier(first, first.no_blank_after_keyword)?;
        if first.place == PUBLIC.place && !self.is_finished()? {
            self.read_identifier(
                &SYSTEM,
                codes::MISSING_WHITESPACE_BETWEEN_DOCTYPE_PUBLIC_AND_SYSTEM_IDENTIFIERS,
            )?;
        }
        if !self.is_finished()? {
            self.peek();
            self.report(codes::UNEXPECTED_CHARACTER_AFTER_DOCTYPE_SYSTEM_IDENTIFIER);
        }
        Ok(())
    }

    fn read_name(&mut self) -> Result<(), Code> {
        match self.peek() {
            (None, _) => return Err(self.ended(codes::MISSING_DOCTYPE_NAME)),
            (_, false) => self.report(codes::MISSING_WHITESPACE_BEFORE_DOCTYPE_NAME),
            _ => {}
        }
        let start = self.scanner.at;
        self.scanner.at = skip(self.text.as_bytes(), start, |byte| !byte.is_ascii_whitespace());
        let name = self.scanner.decode(self.text, start..self.scanner.at, Decoding::Raw);
        let name = self.scanner.store.text(name).to_ascii_lowercase();
        self.name = self.scanner.store.write(&name);
        Ok(())
    }

    fn read_identifier(&mut self, identifier: &Identifier, no_blank: Code) -> Result<(), Code> {
        let quote = match self.peek() {
            (None, _) => return Err(self.ended(identifier.missing)),
            (Some(quote @ (b'"' | b'\'')), follows_blank) => {
                if !follows_blank {
                    self.report(no_blank);
                }
                quote
            }
            _ => return Err(identifier.unquoted),
        };
        let start = self.scanner.at + 1;
        let end = skip(self.text.as_bytes(), start, |byte| byte != quote);
        self.identifiers[identifier.place] =
            self.scanner.decode(self.text, start..end, Decoding::Raw);
        self.scanner.at = self.text.len().min(end + 1);
        if end == self.text.len() { Err(self.ended(identifier.unfinished)) } else { Ok(()) }
    }
}
