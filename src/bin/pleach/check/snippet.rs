//! `--format snippet`: each problem in its line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use pleach::check::Severity;

use super::problem::Problem;
use crate::console;

/// How many characters a snippet shows on each side of a problem, and of the problem itself. A
/// minified page is one line, which must not be printed whole for each of its problems.
const SHOWN: usize = 50;

pub fn render(renderer: &Renderer, problem: &Problem<'_>, file: &str) -> String {
    let (file, message) = (console::printable(file), console::printable(problem.message));
    let (line, column) = (problem.position.line() as usize, problem.position.column() as usize);
    let shown = problem.source.clone().and_then(|(text, range)| excerpt(text, range));
    let snippet = shown.map(|(text, range)| {
        Snippet::source(text).line_start(line).annotation(AnnotationKind::Primary.span(range))
    });
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        _ => Level::WARNING,
    };
    let related = problem.related.clone().and_then(|(range, position, note)| {
        let (text, range) = excerpt(problem.source.as_ref()?.0, range)?;
        let mark = AnnotationKind::Context.span(range).label(console::printable(note));
        Some(Snippet::source(text).line_start(position.line() as usize).annotation(mark))
    });
    let title = level.clone().primary_title(message).id(problem.code.name());
    let head = title.element(Origin::path(file).line(line).char_column(column));
    let Some(snippet) = snippet else { return renderer.render(&[head]) };
    // A snippet that names its file would count columns from its own start. So it gets a group
    // of its own, and the spacer line between the groups is dropped.
    let text =
        renderer.render(&[head, Group::with_level(level).element(snippet).elements(related)]);
    let mut lines: Vec<&str> = text.lines().collect();
    lines.remove(2);
    // The second snippet has no file to name either, which leaves its heading empty.
    if let Some(place) = lines.iter().rposition(|line| line.contains(":::") && !line.contains('|'))
        && problem.related.is_some()
    {
        lines.remove(place);
    }
    lines.join("\n")
}

/// The part of a line around the start of `range`, fit for a terminal, and the range within it.
fn excerpt(text: &str, range: Range<usize>) -> Option<(String, Range<usize>)> {
    let (before, rest) = text.split_at_checked(range.start)?;
    let mut shown: String = to_line_end(before.chars().rev(), SHOWN).into_iter().rev().collect();
    let marked = rest.get(..range.len()).unwrap_or_default().chars().take(SHOWN).count();
    let rest = to_line_end(rest.chars(), marked + SHOWN);
    let (marked, after) = rest.split_at(marked.min(rest.len()));
    let start = shown.len();
    shown.extend(marked);
    let end = shown.len();
    shown.extend(after);
    Some((shown, start..end))
}

/// At most `most` characters, with dots in place of any more before the line ends.
fn to_line_end(characters: impl Iterator<Item = char>, most: usize) -> Vec<char> {
    let mut line = characters.take_while(|&c| c != '\n' && c != '\r');
    // The renderer has pictures for the controls of ASCII, and passes the others on.
    let safe = |c: char| if c.is_control() && !c.is_ascii() { '\u{FFFD}' } else { c };
    let mut shown: Vec<char> = line.by_ref().take(most).map(safe).collect();
    if shown.len() == most && line.next().is_some() {
        shown.extend("...".chars());
    }
    shown
}
