//! `--format github`: the workflow commands `::error` and `::warning` of GitHub Actions.

use super::problem::{Problem, portable};
use crate::console::printable;

pub fn annotation(problem: &Problem<'_>, file: &str) -> String {
    let (start, end) = (problem.position, problem.end);
    // GitHub takes columns only for an annotation that has one line.
    let columns = match start.line() == end.line() {
        true => format!(",col={},endColumn={}", start.column(), end.column()),
        false => String::new(),
    };
    format!(
        "::{} file={},line={},endLine={}{columns},title={}::{}",
        problem.severity.name(),
        escape(&portable(file)).replace(':', "%3A").replace(',', "%2C"),
        start.line(),
        end.line(),
        problem.code,
        escape(problem.message),
    )
}

/// The runner decodes these three, so no text can end the command and start another.
fn escape(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}
