//! Content: data, record boundaries, references, and the delimiters that lead to other states.

use super::entities::Origin;
use super::markup::{StateDeclaration, StateInstruction};
use super::records::LineEnds;
use super::short_references::{MapId, is_blank};
use super::tag::{StateEndTag, StateStartTag};
use super::{Lexeme, Mode, Sgml, State, skip_separators};
use crate::base::diagnostic::sgml as codes;
use crate::base::search::{Lanes, at_most, equal, find, skip};
use crate::declarations::literal::Reference;
use crate::scanner::Scanner;

/// The state in which every token starts.
pub(super) struct StateText;

impl State for StateText {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        let (bytes, states) = (input.as_bytes(), &mut scanner.states);
        let mode = states.section.unwrap_or(states.context.mode);
        let has_markup = matches!(mode, Mode::Elements | Mode::Mixed);
        let map = states.context.map.filter(|_| has_markup);
        if mode == Mode::Elements && map.is_none() {
            states.frame.records.is_at_start = false;
            scanner.at = skip_separators(bytes, scanner.at);
            scanner.start = scanner.at;
        }
        let (at, frame) = (scanner.at, &scanner.states.frame);
        // A file's last line end starts no record.
        let is_internal = matches!(frame.origin, Origin::Reference(_));
        if frame.records.is_at_start && (at < bytes.len() || is_internal) {
            return StateData { mode, map }.handle(scanner, input);
        }
        let delimited = match bytes.get(at) {
            None => return Lexeme::End,
            Some(b'<') if has_markup => open(scanner, input),
            Some(b'<') => end_of_raw_text(scanner, input),
            Some(b'&') if mode != Mode::Cdata => reference(scanner, input),
            Some(b']' | b'/') => other_delimiter(scanner, bytes, has_markup),
            Some(_) => None,
        };
        delimited.unwrap_or_else(|| StateData { mode, map }.handle(scanner, input))
    }
}

/// Scans the markup that a `<` starts, or gives `None` if the `<` is data.
#[inline(always)]
fn open(scanner: &mut Scanner<Sgml>, input: &str) -> Option<Lexeme> {
    let (at, concrete) = (scanner.at, &scanner.states.concrete);
    match &input.as_bytes()[at + 1..] {
        [b'/', ..] => end_tag(scanner, input),
        [b'?', ..] => Some(StateInstruction.handle(scanner, input)),
        [b'!', b'-', b'-', ..] | [b'!', b'[' | b'>', ..] => {
            Some(StateDeclaration.handle(scanner, input))
        }
        [b'!', ..] => {
            let end = scanner.name_end(input, at + 2)?;
            Some(scanner.finish_around(Lexeme::Declaration, at + 2..end, end))
        }
        [b'>', ..] if concrete.shortens_tags && scanner.states.is_from_dtd => {
            scanner.states.details.specifications.clear();
            scanner.states.details.close = super::Close::Plain;
            Some(scanner.finish_tag(Lexeme::StartTag, None, at + 2))
        }
        _ => Some(StateStartTag(scanner.name_end(input, at + 1)?).handle(scanner, input)),
    }
}

#[inline(always)]
fn end_tag(scanner: &mut Scanner<Sgml>, input: &str) -> Option<Lexeme> {
    let at = scanner.at + 2;
    if let Some(end) = scanner.name_end(input, at) {
        return Some(StateEndTag(end).handle(scanner, input));
    }
    let is_empty = input[at..].starts_with('>') && scanner.states.concrete.shortens_tags;
    is_empty.then(|| scanner.finish_tag(Lexeme::EndTag, None, at + 1))
}

fn end_of_raw_text(scanner: &mut Scanner<Sgml>, input: &str) -> Option<Lexeme> {
    let may_end = scanner.states.section.is_none() && !scanner.states.frame.is_raw;
    if may_end && input[scanner.at..].starts_with("</") { end_tag(scanner, input) } else { None }
}

fn other_delimiter(scanner: &mut Scanner<Sgml>, bytes: &[u8], has_markup: bool) -> Option<Lexeme> {
    let (at, states) = (scanner.at, &scanner.states);
    let is_in_section = states.section.is_some();
    match &bytes[at..] {
        _ if states.frame.is_raw => None,
        [b']', b']', b'>', ..] if has_markup || is_in_section => {
            Some(scanner.finish(Lexeme::SectionEnd, at + 3))
        }
        [b'/', ..] if states.context.has_null_end && !is_in_section => {
            Some(scanner.finish(Lexeme::NullEndTag, at + 1))
        }
        _ => None,
    }
}

/// reference = "&" (name | "#" number | "#" function) (";" | record end)?
fn reference(scanner: &mut Scanner<Sgml>, input: &str) -> Option<Lexeme> {
    let (at, concrete) = (scanner.at, &scanner.states.concrete);
    // What looks like data at the end of a stream's window may be a reference cut short.
    scanner.states.reach = skip(input.as_bytes(), at + 2, |byte| byte.is_ascii_alphanumeric());
    let (reference, length) = match Reference::at(&input[at..], concrete, false) {
        Ok(found) => found,
        Err(error) => {
            scanner.fault_at(codes::BAD_CHARACTER, at..at + 2, error.message());
            return None;
        }
    };
    let (lexeme, character) = match reference {
        Reference::None => return None,
        Reference::Entity(name) => {
            scanner.states.details.inner = at + 1..at + 1 + name.len();
            (Lexeme::Reference, '&')
        }
        Reference::Function(character) => (Lexeme::Function, character),
        Reference::Number(character) if concrete.unused.has_all_from(character) => {
            scanner.foreign_character(character, at..at + length);
            (Lexeme::Character, character)
        }
        Reference::Number(unused) if concrete.unused.has(unused) => {
            (Lexeme::UnusedCharacter, unused)
        }
        Reference::Number(character) => (Lexeme::Character, character),
    };
    scanner.states.details.character = character;
    let (written, records) = (&input[at..at + length], &mut scanner.states.frame.records);
    let close = written.trim_end_matches(['\r', '\n']).len();
    records.is_at_start = written.ends_with('\n')
        || records.line_ends.record_end(&written.as_bytes()[close..]) == Some((1, true));
    Some(scanner.finish(lexeme, at + length))
}

/// Scans what is not a general delimiter: a short reference, a record boundary, blanks or data.
struct StateData {
    mode: Mode,
    map: Option<MapId>,
}

impl State for StateData {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        let (bytes, at) = (input.as_bytes(), scanner.at);
        if let Some(lexeme) = self.map.and_then(|map| short_reference(scanner, bytes, map)) {
            return lexeme;
        }
        let records = &mut scanner.states.frame.records;
        let (lexeme, end) = if std::mem::take(&mut records.is_at_start) {
            (Lexeme::RecordStart, at)
        } else if let Some((length, starts)) = records.line_ends.record_end(&bytes[at..]) {
            records.is_at_start = starts;
            (Lexeme::RecordEnd, at + length)
        } else if records.line_ends.is_record_start(bytes[at]) {
            (Lexeme::RecordStart, at + 1)
        } else if self.mode == Mode::Elements && is_blank(bytes[at]) {
            (Lexeme::Separator, skip(bytes, at, is_blank).min(records.plain_until).max(at + 1))
        } else {
            let end = self.run_end(scanner, input);
            if scanner.states.concrete.is_declared && !bytes[at..end].is_ascii() {
                scanner.check_characters(&input[at..end]);
            }
            return scanner.finish(Lexeme::Data, end);
        };
        scanner.finish(if self.mode == Mode::Elements { Lexeme::Separator } else { lexeme }, end)
    }
}

impl StateData {
    /// Finds the end of a run of data. Its first character is data, whatever it is.
    #[inline(always)]
    fn run_end(&self, scanner: &mut Scanner<Sgml>, input: &str) -> usize {
        let (bytes, at) = (input.as_bytes(), scanner.at);
        if bytes[at] < b' ' && bytes[at] != b'\t' {
            scanner.fault_at(codes::BAD_CHARACTER, at..at + 1, "SGML allows no control character");
        }
        let states = &scanner.states;
        let from = input.ceil_char_boundary(at + 1);
        if let Some(map) = self.map {
            let plain = &bytes[..states.frame.records.plain_until.min(bytes.len())];
            let from = skip(plain, from, |byte| byte >= b' ' || byte == b'\t');
            return states.maps.get(map).run_end(bytes, from, states.frame.records);
        }
        let slash = if states.context.has_null_end { b'/' } else { b'<' };
        let line_feed =
            if states.frame.records.line_ends == LineEnds::CrLf { b'\t' } else { b'\n' };
        let end = find(bytes, from, |lanes: Lanes| {
            let controls = at_most(lanes, 0x1F) & !(equal(lanes, b'\t') | equal(lanes, line_feed));
            equal(lanes, b'<')
                | equal(lanes, b'&')
                | equal(lanes, b']')
                | equal(lanes, slash)
                | controls
        });
        // Whether the last record end counts depends on what follows.
        end - usize::from(bytes[end - 1] == b'\n')
    }
}

impl Scanner<Sgml> {
    /// Consumes a record end after data, unless a short reference map could match it.
    #[inline(always)]
    pub fn take_record_end(&mut self, input: &str) -> bool {
        let line_ends = self.states.frame.records.line_ends;
        match line_ends.record_end(&input.as_bytes()[self.at..]) {
            Some((length, _)) if self.states.context.map.is_none() => self.at += length,
            _ => return false,
        }
        true
    }

    /// Reports the first character in `run` that is not in the document character set.
    fn check_characters(&mut self, run: &str) {
        let is_foreign =
            |&(_, it): &(usize, char)| !it.is_ascii() && self.states.concrete.unused.has(it);
        if let Some((offset, character)) = run.char_indices().find(is_foreign) {
            let start = self.at + offset;
            self.foreign_character(character, start..start + character.len_utf8());
        }
    }

    #[cold]
    fn foreign_character(&mut self, character: char, range: std::ops::Range<usize>) {
        self.fault(codes::BAD_CHARACTER, self.states.frame.extent(range), |_| {
            format!("U+{:04X} is not in the document's character set", u32::from(character))
        });
    }
}

#[inline(always)]
fn short_reference(scanner: &mut Scanner<Sgml>, bytes: &[u8], map: MapId) -> Option<Lexeme> {
    let (at, states) = (scanner.at, &mut scanner.states);
    let records = &mut states.frame.records;
    if at < records.plain_until || !states.maps.get(map).may_start(bytes, at, *records) {
        return None;
    }
    let found = states.maps.find(bytes, at, *records)?;
    if states.maps.get(map).entities[found.delimiter].is_none() {
        (records.plain_until, states.reach) = (found.end, found.end);
        return None;
    }
    (records.is_at_start, states.details.delimiter) = (found.is_at_start, found.delimiter);
    Some(scanner.finish(Lexeme::ShortReference, found.end))
}
