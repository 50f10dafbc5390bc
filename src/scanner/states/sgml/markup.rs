//! Comments, processing instructions and marked sections.

use memchr::memmem;

use super::{Lexeme, Sgml, State, skip_separators};
use crate::base::diagnostic::sgml as codes;
use crate::declarations::{Status, ignored_length};
use crate::scanner::Scanner;

/// instruction = "<?" text ">"
pub(super) struct StateInstruction;

impl State for StateInstruction {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        let start = scanner.at + 2;
        let end = scanner.skip_past(input, start, ">", "a processing instruction");
        scanner.finish_around(Lexeme::Instruction, start..end, scanner.at)
    }
}

/// At a `<!` that no keyword follows, which starts a comment declaration or a marked section.
pub(super) struct StateDeclaration;

impl State for StateDeclaration {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        if input[scanner.at..].starts_with("<![") {
            StateSection.handle(scanner, input)
        } else {
            StateComment.handle(scanner, input)
        }
    }
}

/// comment declaration = "<!" ("--" text "--" blanks)* ">"
struct StateComment;

impl State for StateComment {
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        scanner.at += 2;
        let start = scanner.at + if input[scanner.at..].starts_with('>') { 0 } else { 2 };
        let mut end = start;
        while input[scanner.at..].starts_with("--") {
            end = scanner.skip_past(input, scanner.at + 2, "--", "a comment");
            scanner.at = skip_separators(input.as_bytes(), scanner.at);
        }
        if input[scanner.at..].starts_with('>') {
            scanner.at += 1;
        } else if end < input.len() {
            let cause = "`--` ends a comment, so `>` must follow it";
            scanner.fault_at(codes::BAD_MARKUP, end..end + 2, cause);
            let close = scanner.skip_past(input, scanner.at, ">", "a comment");
            end = start + input[start..close].trim_end_matches('-').len();
        }
        scanner.finish_around(Lexeme::Comment, start..end, scanner.at)
    }
}

/// section = "<![" (keyword | "%" name ";" | comment)* "["
struct StateSection;

impl State for StateSection {
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        let mut status = Status::Include;
        scanner.at += 3;
        loop {
            scanner.at = skip_separators(input.as_bytes(), scanner.at);
            if input[scanner.at..].starts_with("--") {
                scanner.skip_past(input, scanner.at + 2, "--", "a comment");
            } else if let Some(next) = scanner.section_keywords(input) {
                status = status.max(next);
            } else {
                break;
            }
        }
        if !input[scanner.at..].starts_with('[') {
            let cause = "expected a keyword such as `CDATA`, and `[`";
            scanner.fault_at(codes::BAD_MARKUP, scanner.start..scanner.at, cause);
            let end = scanner.skip_past(input, scanner.at, ">", "a marked section");
            return scanner.finish_around(Lexeme::Comment, scanner.start + 2..end, scanner.at);
        }
        scanner.at += 1;
        if status == Status::Ignore {
            let length = ignored_length(&input[scanner.at..]);
            let end = length.map_or(input.len(), |length| scanner.at + length);
            scanner.skip_past(input, end, "]]>", "a marked section");
        }
        scanner.states.details.status = status;
        Lexeme::Section
    }
}

impl Scanner<Sgml> {
    /// Moves past the first `mark` from `from` on, and returns its offset, or else the text's end.
    pub fn skip_past(&mut self, input: &str, from: usize, mark: &str, what: &str) -> usize {
        if let Some(length) = memmem::find(&input.as_bytes()[from..], mark.as_bytes()) {
            self.at = from + length + mark.len();
            return from + length;
        }
        let message = format!("{what} lacks its closing `{mark}`");
        self.fault_at(codes::BAD_MARKUP, self.start..self.start + 2, &message);
        self.at = input.len();
        self.at
    }

    /// Reads a status keyword, or a reference to a parameter entity that holds some.
    fn section_keywords(&mut self, input: &str) -> Option<Status> {
        let is_reference = input[self.at..].starts_with('%');
        let start = self.at + usize::from(is_reference);
        let end = self.name_end(input, start)?;
        self.at = end + usize::from(is_reference && input[end..].starts_with(';'));
        let name = &input[start..end];
        let status = if is_reference {
            let declared = self.store.names().table().declarations.as_ref();
            let name = self.states.concrete.fold_entity(name);
            declared.and_then(|declared| declared.parameters.get(&*name)).and_then(|entity| {
                let known = self.states.statuses.entry(name.into_owned());
                *known.or_insert_with(|| Status::of(&entity.text))
            })
        } else {
            Status::of(name)
        };
        if status.is_none() {
            let cause = "this is no keyword of a marked section, nor an entity that stands for one";
            self.fault_at(codes::BAD_MARKUP, start..end, cause);
        }
        status.or(Some(Status::Include))
    }
}
