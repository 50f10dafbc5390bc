//! `pleach check`

mod codes;
mod github;
mod problem;
mod sarif;
mod snippet;

use std::io::Write;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use annotate_snippets::Renderer;
use pleach::check::Severity;
use pleach::{Code, Diagnostic, Document, fix};

use self::problem::Problem;
use crate::batch::{Input, Inputs, Output};
use crate::console::{Color, TextGuard};
use crate::options::ParseOptions;
use crate::rewrite::{Rewriter, counted, say};
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
#[command(mut_arg("no_gitignore", |flag| flag.hide(false)))]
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

    /// Make the repairs that cannot change what a browser shows, and report what is left
    #[arg(long)]
    fix: bool,

    /// Print those repairs as a unified diff, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,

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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Each with the source around it
    Snippet,
    /// One line for each, as editors read them
    Short,
    /// One line of JSON for each
    #[value(alias = "jsonl")]
    Json,
    /// Annotations for a GitHub Actions workflow
    Github,
    /// One SARIF 2.1.0 log
    Sarif,
}

fn code(name: &str) -> Result<Code, String> {
    Code::from_name(name.trim()).ok_or_else(|| "no such code; --list-codes shows them".into())
}

impl Check {
    pub fn run(&self) -> Result<Status> {
        if self.list_codes {
            return codes::list();
        } else if let Some(code) = self.explain {
            return codes::explain(code);
        }
        let is_for_people = matches!(self.format, Style::Snippet | Style::Short);
        if self.fix && !self.diff && self.inputs.has_standard_input() {
            if self.inputs.are_many() {
                return Err(wrong_usage("--fix takes either files or standard input"));
            } else if !is_for_people {
                return Err(wrong_usage("--fix prints standard input, and so takes no --format"));
            }
        }
        let reporter = Reporter {
            check: self,
            renderer: if self.color.is_on() { Renderer::styled() } else { Renderer::plain() },
            guard: TextGuard::new(),
            log: sarif::Log::default(),
            rewriter: (self.fix || self.diff).then(|| Rewriter::new(&self.inputs)),
            fixes: AtomicU64::new(0),
        };
        let tally = self.inputs.of_project().run(
            &self.options.validating(),
            |parser| {
                let parser = parser.keep_source(reporter.rewriter.is_some());
                parser.diagnostics(true).pedantic(self.pedantic).ignore(self.ignore.clone())
            },
            |input, output| reporter.check(input, output),
        )?;
        let status =
            tally.status(if tally.found == 0 { Status::Success } else { Status::Negative });
        if let Some(rewriter) = reporter.rewriter.as_ref().filter(|_| !self.inputs.quiet) {
            let fixes = counted(reporter.fixes.load(Relaxed), "fix", "fixes");
            say(format!("{fixes}; {}", rewriter.sum_up(self.diff)));
        }
        if self.format == Style::Sarif {
            reporter.log.write(status != Status::Failed)?;
        }
        Ok(status)
    }
}

struct Reporter<'a> {
    check: &'a Check,
    renderer: Renderer,
    guard: TextGuard,
    log: sarif::Log,
    /// It is there with `--fix` or `--diff`.
    rewriter: Option<Rewriter>,
    fixes: AtomicU64,
}

impl Reporter<'_> {
    fn check(&self, input: &Input, output: &mut Output<'_>) -> Result<()> {
        let Some(rewriter) = &self.rewriter else {
            let document = self.parse(input, output)?;
            return document.map_or(Ok(()), |it| self.report_all(&it.check()?, &it, input, output));
        };
        let Some(file) = rewriter.claim(input, output)? else { return Ok(()) };
        let prints_document = input.path().is_none() && !self.check.diff;
        let Some(document) = self.parse(input, output)? else {
            let bytes = if prints_document { input.bytes() } else { &[] };
            return Ok(self.guard.around(output).write_all(bytes)?);
        };
        let mut problems = document.check()?;
        problems.retain(|problem| self.severity(problem.code(), input).is_some());
        let fixes = fix::find(&document, &problems)?;
        let fixed = fix::apply(&document, &fixes)?;
        if self.check.diff {
            file.diff(&fixed, output)?;
        } else if prints_document {
            file.print(&fixed, output)?;
        } else {
            file.replace(&fixed)?;
        }
        self.fixes.fetch_add(fixes.len() as u64, Relaxed);
        if self.check.diff || fixes.is_empty() {
            return self.report_all(&problems, &document, input, output);
        }
        // What is left is reported where it now stands.
        let revised = input.parse_revised(&fixed)?;
        self.report_all(&revised.check()?, &revised, input, output)
    }

    /// Gives `None` for a document that is not well formed, which it reports.
    fn parse(&self, input: &Input, output: &mut Output<'_>) -> Result<Option<Document>> {
        input.parse_page_or_partial(output).map(Some).or_else(|error| {
            match Problem::of_error(&error, input.bytes()) {
                Some(problem) => self.report(problem, input, output).map(|()| None),
                None => Err(error),
            }
        })
    }

    fn report_all(
        &self,
        problems: &[Diagnostic],
        document: &Document,
        input: &Input,
        output: &mut Output<'_>,
    ) -> Result<()> {
        problems.iter().try_for_each(|diagnostic| {
            self.report(Problem::of_diagnostic(diagnostic, document), input, output)
        })
    }

    /// `None` if the flags or the project's settings leave the code out.
    fn severity(&self, code: Code, input: &Input) -> Option<Severity> {
        input.severity(code).filter(|_| !self.check.ignore.contains(&code))
    }

    fn report(
        &self,
        mut problem: Problem<'_>,
        input: &Input,
        output: &mut Output<'_>,
    ) -> Result<()> {
        let Some(severity) = self.severity(problem.code, input) else { return Ok(()) };
        problem.severity = severity;
        if problem.severity == Severity::Error || self.check.strict {
            output.found(1);
        }
        let file = problem.entity.unwrap_or(input.name());
        match self.check.format {
            _ if self.check.diff => {}
            // Standard output has the document itself.
            _ if self.check.fix && input.path().is_none() => output.warn(problem.short(file)),
            Style::Snippet => {
                writeln!(output, "{}\n", snippet::render(&self.renderer, &problem, file))?;
            }
            Style::Short => writeln!(output, "{}", problem.short(file))?,
            Style::Json => {
                let line = problem.json(input).to_string() + "\n";
                self.guard.around(output).write_all(line.as_bytes())?;
            }
            Style::Github => writeln!(output, "{}", github::annotation(&problem, file))?,
            Style::Sarif => self.log.add(&problem, input),
        }
        Ok(())
    }
}
