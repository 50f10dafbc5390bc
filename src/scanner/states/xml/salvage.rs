//! Loose rules, by which markup that is not well formed is read a second time.
//!
//! Each rule takes what the author most likely meant. If that is not markup, the `<` is text.

use std::collections::HashSet;

use super::markup::{CDATA, COMMENT};
use super::{Xml, position_of, skip_blanks};
use crate::input::characters::{is_blank, leading_name};
use crate::scanner::{Scanner, Step};
use crate::store::reading::tags::xml::{LooseTag, NoTag, loose_attributes, next_angle};
use crate::store::token::{RawAttribute, RawToken, Slice, TokenKind};

impl Scanner<Xml> {
    /// Returns `step`, unless its state abandoned faulty markup, which is then read loosely.
    #[inline(never)]
    pub(super) fn or_salvage(&mut self, step: Step, input: &str) -> Step {
        let Some((at, cause)) = self.states.fault.take() else { return step };
        let step = self.fault(at, cause).map(|()| match &input.as_bytes()[self.start + 1..] {
            [] | [b'!'] => self.run_out(input),
            [b'/', ..] => self.loose_end_tag(input),
            [b'?', ..] => self.loose_instruction(input),
            [b'!', ..] => self.loose_declaration(input),
            _ => self.loose_start_tag(input),
        });
        self.settle(step)
    }

    fn less_than_as_text(&mut self, input: &str) -> Step {
        let range = self.start..self.start + 1;
        let text = self.slice(input, range.clone());
        Step::Emit(self.finish(TokenKind::Text, text, range.end))
    }

    /// Drops a tag that the end of the text cuts short, unless a stream has more to come.
    fn run_out(&mut self, input: &str) -> Step {
        self.at = input.len();
        if self.is_whole() { Step::Continue } else { Step::Starved }
    }

    /// Reads `<!`. An unclosed comment or CDATA section takes the rest. A declaration is a comment.
    fn loose_declaration(&mut self, input: &str) -> Step {
        let rest = &input[self.start..];
        let literals = [(COMMENT, "-->", TokenKind::Comment), (CDATA, "]]>", TokenKind::Cdata)];
        for (opener, closer, kind) in literals {
            let start = self.start + opener.len();
            if rest.starts_with(opener) {
                return match position_of(closer, input, start) {
                    Some(end) => self.emit_literal(kind, input, start..end, end + closer.len()),
                    None if !self.is_whole() => Step::Starved,
                    None => self.emit_literal(kind, input, start..input.len(), input.len()),
                };
            } else if opener.starts_with(rest) {
                return self.run_out(input);
            }
        }
        let (start, end) = (self.start + 2, next_angle(input, self.start + 2));
        match input.as_bytes().get(end) {
            _ if leading_name(&input[start..]).is_empty() => self.less_than_as_text(input),
            Some(b'>') => self.emit_literal(TokenKind::Comment, input, start..end, end + 1),
            None if !self.is_whole() => Step::Starved,
            _ => self.less_than_as_text(input),
        }
    }

    /// Reads a processing instruction up to the first `>`. An XML declaration is dropped.
    fn loose_instruction(&mut self, input: &str) -> Step {
        let start = self.start + 2;
        let (name, end) = (leading_name(&input[start..]), next_angle(input, start));
        let target = start..start + name.len();
        match input.as_bytes().get(end) {
            None if !self.is_whole() || target.end == end => self.run_out(input),
            Some(b'>') if name.eq_ignore_ascii_case("xml") => {
                self.at = end + 1;
                Step::Continue
            }
            Some(b'>') if !name.is_empty() => {
                let from = skip_blanks(input.as_bytes(), target.end);
                let data = from..from + input[from..end].trim_end_matches('?').len();
                self.emit_instruction(input, target, data, end + 1)
            }
            _ => self.less_than_as_text(input),
        }
    }

    /// Reads an end tag up to the next `>`, or only through its name if a `<` comes first.
    fn loose_end_tag(&mut self, input: &str) -> Step {
        let name = leading_name(&input[self.start + 2..]);
        let after_name = self.start + 2 + name.len();
        let angle = next_angle(input, after_name);
        let end = match input.as_bytes().get(angle) {
            None if !self.is_whole() || angle == after_name => return self.run_out(input),
            _ if name.is_empty() => return self.less_than_as_text(input),
            Some(b'>') => angle + 1,
            _ => after_name,
        };
        let name = self.store.names_mut().learn(name);
        Step::Emit(RawToken { name, ..self.finish(TokenKind::EndTag, Slice::EMPTY, end) })
    }

    /// Reads a start tag. The first of a repeated attribute counts, as it does in HTML.
    fn loose_start_tag(&mut self, input: &str) -> Step {
        let name = leading_name(&input[self.start + 1..]);
        let after_name = self.start + 1 + name.len();
        let is_name = |&next: &u8| !name.is_empty() && (is_blank(next) || b"/>".contains(&next));
        let tag = match input.as_bytes().get(after_name).is_none_or(is_name) {
            true => loose_attributes(input, after_name, self.is_whole()),
            false => Err(NoTag::IsText),
        };
        let LooseTag { attributes, oddity, end } = match tag {
            Ok(tag) => tag,
            Err(NoTag::IsText) => return self.less_than_as_text(input),
            Err(NoTag::RunsOut) => return self.run_out(input),
        };
        let (first, mut seen) = (self.store.attribute_count(), HashSet::new());
        (self.states.first_decoded, self.states.has_prefixes) = (self.store.decoded_len(), true);
        for (name, value) in attributes.into_iter().filter(|it| seen.insert(&input[it.0.clone()])) {
            let name = self.slice(input, name);
            match self.normalize(input, value) {
                Ok(value) => self.store.push_attribute(RawAttribute::new(name, value)),
                Err(error) => return self.settle(Err(error)),
            }
        }
        let (name, data) = (self.store.names_mut().learn(name), self.store.attributes_since(first));
        Step::Emit(RawToken { name, oddity, ..self.finish(TokenKind::StartTag, data, end) })
    }
}
