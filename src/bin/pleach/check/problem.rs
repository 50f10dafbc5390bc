//! One problem, with all that a format may say of it.

use std::ops::Range;
use std::path::MAIN_SEPARATOR;

use pleach::__private::methods::*;
use pleach::check::Severity;
use pleach::{Code, Diagnostic, Document, Error, ErrorKind, Position};
use serde_json::Value;

use crate::batch::Input;
use crate::console::printable;

/// A diagnostic, or the error that ended a parse.
pub struct Problem<'a> {
    pub code: Code,
    pub severity: Severity,
    pub message: &'a str,
    /// The file of the external entity that it is in, if it is not in the document itself.
    pub entity: Option<&'a str>,
    pub position: Position,
    /// The position just past it.
    pub end: Position,
    /// The whole text that it is in, and its place there.
    pub source: Option<(&'a str, Range<usize>)>,
    /// A second place in that text, with its line and a note on it.
    pub related: Option<(Range<usize>, Position, &'a str)>,
}

impl<'a> Problem<'a> {
    pub fn of_diagnostic(diagnostic: &'a Diagnostic, document: &'a Document) -> Problem<'a> {
        let span = diagnostic.span();
        let related = diagnostic.related().filter(|(other, _)| other.source() == span.source());
        let position = document.position(span).unwrap_or(Position::new(1, 1));
        Problem {
            code: diagnostic.code(),
            severity: diagnostic.severity(),
            message: diagnostic.message(),
            entity: document.source_name(span),
            position,
            end: document.end_position(span).unwrap_or(position),
            source: document.source_text(span).map(|text| (text, span.offsets())),
            related: related
                .and_then(|(at, note)| Some((at.offsets(), document.position(at)?, note))),
        }
    }

    /// `None` if the error is no fault of the document's markup.
    pub fn of_error(error: &'a Error, bytes: &'a [u8]) -> Option<Problem<'a>> {
        let is_of_markup = matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Encoding);
        let position = error.position().filter(|_| is_of_markup)?;
        let is_as_read = |text: &&str| error.file().is_none() && !text.contains('\0');
        let text = str::from_utf8(bytes).ok().filter(is_as_read);
        let source = text.map(|text| text.trim_start_matches('\u{FEFF}')).map(|text| {
            let at = offset_of(position, text);
            (text, at..at)
        });
        let (code, message) = (Code::from_name("not-well-formed")?, error.message());
        let (severity, entity, end) = (code.severity(), error.file(), position);
        Some(Problem { code, severity, message, entity, position, end, source, related: None })
    }

    /// `FILE:LINE:COLUMN: MESSAGE [CODE]`, as editors read it.
    pub fn short(&self, file: &str) -> String {
        let mark = if self.severity == Severity::Error { "" } else { "warning: " };
        printable(&format!("{file}:{}: {mark}{} [{}]", self.position, self.message, self.code))
    }

    pub fn json(&self, input: &Input) -> Value {
        let range = self.source.as_ref().map(|(_, range)| range);
        let own = [
            ("entity", Value::from(self.entity)),
            ("line", self.position.line().into()),
            ("column", self.position.column().into()),
            ("start", range.map(|range| range.start).into()),
            ("end", range.map(|range| range.end).into()),
            ("code", self.code.name().into()),
            ("message", self.message.into()),
            ("severity", self.severity.name().into()),
        ];
        input.object(own).into()
    }
}

/// A file's name as a repository has it: with `/` between its parts, and no `./` before them.
pub fn portable(file: &str) -> String {
    file.replace(MAIN_SEPARATOR, "/").trim_start_matches("./").to_owned()
}

fn offset_of(position: Position, text: &str) -> usize {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    let mut starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1));
    let start = starts.nth(position.line().saturating_sub(1) as usize).unwrap_or(text.len());
    let column = text[start..].char_indices().nth(position.column().saturating_sub(1) as usize);
    column.map_or(text.len(), |(at, _)| start + at)
}
