//! A draft's problems, as the protocol has them.

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    Position, Range,
};
use pleach::Error;
use pleach::check::Severity;

use super::buffer::Page;
use crate::console::printable;
use crate::{Result, advice};

/// Editors slow down under many more than this.
const MOST: usize = 1000;

pub fn all(page: &Page<'_>) -> Result<Vec<Diagnostic>> {
    let mut problems = page.draft.problems()?;
    let more = problems.len().saturating_sub(MOST);
    if more > 0 {
        problems.sort_by_key(|&(_, severity)| severity != Severity::Error);
    }
    let shown = problems.iter().take(MOST).map(|(problem, severity)| one(page, problem, *severity));
    let note = || {
        plain(
            Range::default(),
            DiagnosticSeverity::INFORMATION,
            &format!("{more} more problems are not shown; `pleach check` lists them all"),
        )
    };
    Ok(shown.chain((more > 0).then(note)).collect())
}

pub fn one(page: &Page<'_>, problem: &pleach::Diagnostic, severity: Severity) -> Diagnostic {
    let (document, span) = (page.draft.document(), problem.span());
    let message =
        problem.message().to_owned() + advice::on_diagnostic(problem, document.dtd().syntax());
    let (range, message) = match document.source_name(span).zip(document.position(span)) {
        Some((entity, position)) => (Range::default(), format!("{entity}:{position}: {message}")),
        None => (page.text.span(span), message),
    };
    let related = problem.related().filter(|(span, _)| span.source() == 0).map(|(span, note)| {
        let location = Location::new(page.uri.clone(), page.text.span(span));
        vec![DiagnosticRelatedInformation { location, message: printable(note) }]
    });
    let severity = if severity == Severity::Error {
        DiagnosticSeverity::ERROR
    } else {
        DiagnosticSeverity::WARNING
    };
    Diagnostic {
        code: Some(NumberOrString::String(problem.code().name().into())),
        related_information: related,
        ..plain(range, severity, &message)
    }
}

/// Says why a document has not been checked, so that it does not look sound.
pub fn of_error(error: &Error) -> Diagnostic {
    let line = error.position().map_or(0, |at| at.line().saturating_sub(1) as u32);
    let whole_line =
        |line: u32| Range::new(Position::new(line, 0), Position::new(line.saturating_add(1), 0));
    let file = error
        .file()
        .and_then(|file| url::Url::from_file_path(std::path::absolute(file).ok()?).ok());
    let related = file.and_then(|url| url.as_str().parse().ok()).map(|uri| {
        let location = Location::new(uri, whole_line(line));
        vec![DiagnosticRelatedInformation { location, message: printable(error.message()) }]
    });
    let range = whole_line(if error.file().is_some() { 0 } else { line });
    let message = format!("not checked: {error}{}", advice::on_error(error));
    Diagnostic { related_information: related, ..plain(range, DiagnosticSeverity::ERROR, &message) }
}

fn plain(range: Range, severity: DiagnosticSeverity, message: &str) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        source: Some("pleach".into()),
        message: printable(message),
        ..Diagnostic::default()
    }
}
