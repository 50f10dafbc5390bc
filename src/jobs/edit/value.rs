//! An attribute's value both as it is read and as it is written, so that a change to one part
//! leaves the spelling of the rest alone.

use std::ops::Range;

use crate::dtd::table::Table;
use crate::output::code::code_in;
use crate::output::source::escape::Escapes;
use crate::store::reading::code::Site;

#[derive(Clone, Default)]
pub(super) struct Spelled {
    /// With its references decoded, but for those in what was given raw.
    pub text: String,
    pub written: String,
    /// The parts of `text` that are a template's code.
    pub code: Vec<Range<usize>>,
}

/// How new text is written in one value.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub table: &'a Table,
    pub escapes: Escapes<'a>,
    pub quote: char,
    pub is_raw: bool,
}

impl Pen<'_> {
    /// A value in which these parts are code. If the pen is raw, the text itself says which are.
    pub fn spell(self, text: &str, code: &[Range<usize>]) -> Spelled {
        let (mut value, mut done) = (Spelled::default(), 0);
        for piece in code.iter().filter(|_| !self.is_raw) {
            value.push(&text[done..piece.start], self);
            value.code.push(piece.clone());
            value.text += &text[piece.clone()];
            value.written += &self.escapes.verbatim(&text[piece.clone()]);
            done = piece.end;
        }
        value.push(&text[done..], self);
        value
    }
}

impl Spelled {
    pub fn push(&mut self, text: &str, pen: Pen<'_>) {
        if pen.is_raw {
            let (start, code) = (self.text.len(), code_in(pen.table, text, Site::Value));
            self.code.extend(code.map(|piece| start + piece.start..start + piece.end));
            self.written += text;
        } else {
            self.written += &pen.escapes.value(text, pen.quote);
        }
        self.text += text;
    }

    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(|piece| &self.text[piece.clone()])
    }

    /// How many more pieces of code a reader would find in it than it is meant to have.
    pub fn stray_code(&self, table: &Table) -> usize {
        code_in(table, &self.written, Site::Value).count().saturating_sub(self.code.len())
    }
}

/// Makes a new value of parts of an old one, and of new text.
pub(super) struct Rewriter<'a> {
    old: &'a Spelled,
    /// By offset in the old text: the offset in its spelling. `None` if that is not known.
    offsets: Option<Vec<usize>>,
    pen: Pen<'a>,
    pub new: Spelled,
}

impl<'a> Rewriter<'a> {
    pub fn new(old: &'a Spelled, pen: Pen<'a>) -> Rewriter<'a> {
        Rewriter { old, offsets: align(&old.text, &old.written), pen, new: Spelled::default() }
    }

    /// `range` is in the old text, and cuts no piece of code.
    pub fn keep(&mut self, range: Range<usize>) {
        let (old, new) = (self.old, &mut self.new);
        let first = old.code.partition_point(|piece| piece.start < range.start);
        let inside = old.code[first..].iter().take_while(|piece| piece.end <= range.end);
        let code = Vec::from_iter(inside.map(|it| it.start - range.start..it.end - range.start));
        let (text, start) = (&old.text[range.clone()], new.text.len());
        match &self.offsets {
            Some(at) => new.written += &old.written[at[range.start]..at[range.end]],
            None => new.written += &Pen { is_raw: false, ..self.pen }.spell(text, &code).written,
        }
        new.code.extend(code.into_iter().map(|piece| start + piece.start..start + piece.end));
        new.text += text;
    }

    pub fn write(&mut self, text: &str) {
        self.new.push(text, self.pen);
    }
}

/// Finds where each character of a text is in its spelling. It fails where a reference stands for
/// other than one character, as an entity of XML may.
fn align(text: &str, written: &str) -> Option<Vec<usize>> {
    let (mut offsets, mut at) = (Vec::with_capacity(text.len() + 1), 0);
    for (start, character) in text.char_indices() {
        offsets.resize(start + character.len_utf8(), at);
        let (rest, next) = (&written[at..], written[at..].chars().next()?);
        at += match reference_at(rest) {
            Some(reference) if !text[start..].starts_with(reference) => reference.len(),
            _ if rest.starts_with("\r\n") && character != '\r' => 2,
            _ if next == character || (next.is_whitespace() && character.is_whitespace()) => {
                next.len_utf8()
            }
            _ => return None,
        };
    }
    offsets.push(at);
    (at == written.len()).then_some(offsets)
}

/// What may be a character reference at the start of a text.
fn reference_at(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('&')?;
    let rest = rest.trim_start_matches(|each: char| each == '#' || each.is_ascii_alphanumeric());
    Some(&text[..text.len() - rest.strip_prefix(';').unwrap_or(rest).len()])
}
