//! `pleach check`

use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use pleach::check::{Explanation, Severity};
use pleach::{Code, Diagnostic, Document, Error, ErrorKind, Position, Span};
use serde_json::{Map, Value};

use crate::batch::{Input, Inputs, Output};
use crate::console::{self, Color, TextGuard};
use crate::options::ParseOptions;
use crate::{Result, Status};

/// How many characters a snippet shows on each side of a problem, and of the problem itself. A
/// minified page is one line, which must not be printed whole for each of its problems.
const SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Check {
    /// How to write the problems
    #[arg(short, long, ignore_case = true, default_value = "snippet")]
    format: Style,

    /// Say nothing of problems with these codes (repeatable, or with commas)
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    ignore: Vec<Code>,

    /// Also point out what is legal but seldom meant: an SGML tag that only the next `<` closes,
    /// and XML with no DTD
    #[arg(long)]
    pedantic: bool,

    /// Give status 1 for warnings too
    #[arg(long)]
    strict: bool,

    /// List every code with its meaning, and check nothing
    #[arg(long, exclusive = true)]
    list_codes: bool,

    /// Give the rule behind a code, with an example, and check nothing
    #[arg(long, value_name = "CODE", value_parser = code, exclusive = true)]
    explain: Option<Code>,

    #[command(flatten)]
    color: Color,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// Each with the source around it
    Snippet,
    /// One line for each, as editors read them
    Short,
    /// One line of JSON for each
    #[value(alias = "jsonl")]
    Json,
}

fn code(name: &str) -> Result<Code, String> {
    Code::from_name(name.trim()).ok_or_else(|| "no such code; --list-codes shows them".into())
}

impl Check {
    pub fn run(&self) -> Result<Status> {
        if self.list_codes {
            return list_codes();
        } else if let Some(code) = self.explain {
            return explain(code);
        }
        let renderer = if self.color.is_on() { Renderer::styled() } else { Renderer::plain() };
        let reporter = Reporter { check: self, renderer, guard: TextGuard::new() };
        let tally = self.inputs.run(
            &self.options.validating(),
            |parser| parser.diagnostics(true).pedantic(self.pedantic).ignore(self.ignore.clone()),
            |input, output| reporter.check(input, output),
        )?;
        Ok(tally.status(if tally.found == 0 { Status::Success } else { Status::Negative }))
    }
}

fn list_codes() -> Result<Status> {
    let mut out = console::stdout();
    for code in Code::all() {
        let mark = if code.severity() == Severity::Warning { " (a warning)" } else { "" };
        writeln!(out, "{:<32}  {}{mark}", code.name(), code.summary())?;
    }
    out.flush()?;
    Ok(Status::Success)
}

fn explain(code: Code) -> Result<Status> {
    let (mut out, explanation) = (console::stdout(), Explanation::of(code)?);
    writeln!(out, "{}[{code}]: {}\n", code.severity().name(), code.summary())?;
    writeln!(out, "{}\n\nSee {}.", explanation.rule(), explanation.section())?;
    let examples = explanation.example().map(|(wrong, right)| [("Wrong", wrong), ("Right", right)]);
    let table = explanation.table().map(|text| ("With this table file", text));
    for (title, text) in table.into_iter().chain(examples.into_iter().flatten()) {
        writeln!(out, "\n{title}:")?;
        text.split('\n').try_for_each(|line| writeln!(out, "    {}", console::printable(line)))?;
    }
    out.flush()?;
    Ok(Status::Success)
}

/// A diagnostic, or the error that ended a parse.
struct Problem<'a> {
    code: Code,
    message: &'a str,
    /// The file of the external entity that it is in, if it is not in the document itself.
    entity: Option<&'a str>,
    position: Position,
    /// The whole text that it is in, and its place there.
    source: Option<(&'a str, Range<usize>)>,
    /// A second place in that text, with its line and a note on it.
    related: Option<(Range<usize>, Position, &'a str)>,
}

impl<'a> Problem<'a> {
    fn of_diagnostic(diagnostic: &'a Diagnostic, document: &'a Document) -> Problem<'a> {
        let span = diagnostic.span();
        let range = |span: Span| span.start() as usize..span.end() as usize;
        let related = diagnostic.related().filter(|(other, _)| other.source() == span.source());
        Problem {
            code: diagnostic.code(),
            message: diagnostic.message(),
            entity: document.source_name(span),
            position: document.position(span).unwrap_or(Position::new(1, 1)),
            source: document.source_text(span).map(|text| (text, range(span))),
            related: related.and_then(|(at, note)| Some((range(at), document.position(at)?, note))),
        }
    }

    /// `None` if the error is no fault of the document's markup.
    fn of_error(error: &'a Error, bytes: &'a [u8]) -> Option<Problem<'a>> {
        let is_of_markup = matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Encoding);
        let position = error.position().filter(|_| is_of_markup)?;
        let is_as_read = |text: &&str| error.file().is_none() && !text.contains('\0');
        let text = str::from_utf8(bytes).ok().filter(is_as_read);
        let source = text.map(|text| text.trim_start_matches('\u{FEFF}')).map(|text| {
            let at = offset_of(position, text);
            (text, at..at)
        });
        let (code, message) = (Code::from_name("not-well-formed")?, error.message());
        Some(Problem { code, message, entity: error.file(), position, source, related: None })
    }
}

fn offset_of(position: Position, text: &str) -> usize {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    let mut starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1));
    let start = starts.nth(position.line().saturating_sub(1) as usize).unwrap_or(text.len());
    let column = text[start..].char_indices().nth(position.column().saturating_sub(1) as usize);
    column.map_or(text.len(), |(at, _)| start + at)
}

struct Reporter<'a> {
    check: &'a Check,
    renderer: Renderer,
    guard: TextGuard,
}

impl Reporter<'_> {
    fn check(&self, input: &Input, output: &mut Output<'_>) -> Result<()> {
        match input.parse_page_or_partial(output) {
            Ok(document) => document.check()?.iter().try_for_each(|diagnostic| {
                self.report(&Problem::of_diagnostic(diagnostic, &document), input, output)
            }),
            Err(error) => match Problem::of_error(&error, input.bytes()) {
                Some(problem) => self.report(&problem, input, output),
                None => Err(error),
            },
        }
    }

    fn report(&self, problem: &Problem<'_>, input: &Input, output: &mut Output<'_>) -> Result<()> {
        if self.check.ignore.contains(&problem.code) {
            return Ok(());
        }
        let is_error = problem.code.severity() == Severity::Error;
        if is_error || self.check.strict {
            output.found(1);
        }
        let file = console::printable(problem.entity.unwrap_or(input.name()));
        let message = console::printable(problem.message);
        match self.check.format {
            Style::Snippet => writeln!(output, "{}\n", self.snippet(problem, &file, &message))?,
            Style::Short => {
                let mark = if is_error { "" } else { "warning: " };
                writeln!(
                    output,
                    "{file}:{}: {mark}{message} [{}]",
                    problem.position, problem.code
                )?;
            }
            Style::Json => {
                let line = json(problem, input).to_string() + "\n";
                self.guard.around(output).write_all(line.as_bytes())?;
            }
        }
        Ok(())
    }

    fn snippet(&self, problem: &Problem<'_>, file: &str, message: &str) -> String {
        let (line, column) = (problem.position.line() as usize, problem.position.column() as usize);
        let shown = problem.source.clone().and_then(|(text, range)| excerpt(text, range));
        let snippet = shown.map(|(text, range)| {
            Snippet::source(text).line_start(line).annotation(AnnotationKind::Primary.span(range))
        });
        let level = match problem.code.severity() {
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
        let Some(snippet) = snippet else { return self.renderer.render(&[head]) };
        // A snippet that names its file would count columns from its own start. So it gets a group
        // of its own, and the spacer line between the groups is dropped.
        let text = self
            .renderer
            .render(&[head, Group::with_level(level).element(snippet).elements(related)]);
        let mut lines: Vec<&str> = text.lines().collect();
        lines.remove(2);
        // The second snippet has no file to name either, which leaves its heading empty.
        if let Some(place) =
            lines.iter().rposition(|line| line.contains(":::") && !line.contains('|'))
            && problem.related.is_some()
        {
            lines.remove(place);
        }
        lines.join("\n")
    }
}

fn json(problem: &Problem<'_>, input: &Input) -> Value {
    let range = problem.source.as_ref().map(|(_, range)| range);
    let own = [
        ("entity", Value::from(problem.entity)),
        ("line", problem.position.line().into()),
        ("column", problem.position.column().into()),
        ("start", range.map(|range| range.start).into()),
        ("end", range.map(|range| range.end).into()),
        ("code", problem.code.name().into()),
        ("message", problem.message.into()),
        ("severity", problem.code.severity().name().into()),
    ];
    let members = input.members().chain(own);
    members.map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>().into()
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
