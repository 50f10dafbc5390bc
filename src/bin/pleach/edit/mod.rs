//! `pleach edit`

mod actions;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pleach::__private::advise;
use pleach::__private::binding::undeclared_prefix;
use pleach::edit::{Refusal, Rules};
use pleach::records::Query;
use pleach::{Error, ErrorKind, Selector, xpath};

use self::actions::{Actions, name_and_value};
use crate::batch::{Input, Inputs, Output};
use crate::console;
use crate::options::ParseOptions;
use crate::rewrite::{Rewriter, counted, say};
use crate::unmatched::{Hint, Unmatched, explain, quote, warn_of_matches_in_code};
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
#[command(
    mut_arg("files", |files| files.help("Files or folders; none, or `-`, is standard input")),
    mut_arg("no_gitignore", |flag| flag.hide(false)),
    mut_arg("status", |status| status.hide(true))
)]
pub struct Edit {
    /// A CSS selector, such as 'img:not([loading])'
    #[arg(required_unless_present = "rules")]
    selector: Option<PathBuf>,

    /// The selector is XPath, such as '//dependency[artifactId="h2"]/version'
    #[arg(short, long)]
    xpath: bool,

    /// Give an XPath prefix its namespace (repeatable)
    #[arg(long, value_name = "PREFIX=URI", requires = "xpath", value_parser = name_and_value)]
    namespace: Vec<(String, String)>,

    #[command(flatten)]
    actions: Actions,

    /// Print a unified diff that `git apply` takes, and change nothing
    #[arg(long, help_heading = "Output", conflicts_with = "in_place")]
    diff: bool,

    /// Replace each file that changes
    #[arg(short, long, help_heading = "Output")]
    in_place: bool,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

/// What the jobs share, and what they have done so far.
struct Run {
    rules: Rules,
    /// The selector of the command line. A rules file has none.
    query: Option<Query>,
    rewriter: Rewriter,
    unmatched: Unmatched,
    matches: Vec<AtomicU64>,
}

impl Edit {
    pub fn run(mut self) -> Result<Status> {
        let (rules, query) = self.rules()?;
        self.check_usage()?;
        let matches = rules.selectors().map(|_| AtomicU64::new(0)).collect();
        let (rewriter, unmatched) = (Rewriter::new(&self.inputs), Unmatched::new(0));
        let run = Run { rules, query, rewriter, unmatched, matches };
        let tally = self.inputs.of_project().run(
            &self.options,
            std::convert::identity,
            |input, output| self.edit_one(input, output, &run),
        )?;
        if !self.inputs.quiet {
            let warnings = run.query.iter().flat_map(|query| run.unmatched.warnings(query, None));
            warnings.for_each(console::warning);
            self.sum_up(tally.found, &run);
        }
        Ok(tally.status(if tally.found == 0 { Status::Negative } else { Status::Success }))
    }

    fn rules(&mut self) -> Result<(Rules, Option<Query>)> {
        if let Some(file) = self.actions.rules() {
            // With no selector to give, the first argument is a file like the rest.
            self.inputs.files.splice(..0, self.selector.take());
            return Ok((Rules::from_toml_file(file)?.force(self.actions.force), None));
        }
        let text = self.selector.as_deref().and_then(Path::to_str);
        let text = text.ok_or_else(|| wrong_usage("the selector is not in UTF-8"))?;
        let names = self.namespace.iter();
        let options =
            names.fold(xpath::Options::new(), |all, (prefix, uri)| all.namespace(prefix, uri));
        let compile = || match self.xpath {
            true => Ok((
                pleach::edit::Edit::xpath(options.compile(text)?),
                Query::xpath(text, &options)?,
            )),
            false => Selector::new(text).map(|it| (pleach::edit::Edit::new(it.clone()), it.into())),
        };
        let (edit, query) = compile().map_err(|error| {
            let is_xpath = !self.xpath && text.contains('/') && options.compile(text).is_ok();
            let error = quote("selector", text, &error);
            if is_xpath { advise(error, " (XPath needs -x)") } else { error }
        })?;
        Ok((Rules::from_iter([self.actions.add_to(edit)?]), Some(query)))
    }

    fn check_usage(&self) -> Result<()> {
        if self.in_place && self.inputs.has_standard_input() {
            Err(wrong_usage("--in-place needs files, and cannot replace standard input"))
        } else if self.inputs.are_many() && !self.in_place && !self.diff {
            Err(wrong_usage("many files need --diff or --in-place"))
        } else {
            Ok(())
        }
    }

    fn edit_one(&self, input: &Input, output: &mut Output<'_>, run: &Run) -> Result<()> {
        let Some(file) = run.rewriter.claim(input, output)? else { return Ok(()) };
        let edited = run.rules.apply(input.parser(), input.bytes());
        let edited = edited.map_err(|error| with_advice(error, run.query.as_ref()))?;
        input.warn_of_doubts(edited.document(), output);
        input.warn_of_omissions(edited.document(), output);
        warn_of_matches_in_code(run.query.as_ref(), edited.missed_in_code(), input, output);
        match edited.matches() {
            0 => run
                .unmatched
                .found_nothing(input, || Hint::of(run.query.as_ref()?, edited.document())),
            _ => run.unmatched.found_something(),
        }
        if self.diff {
            file.diff(edited.bytes(), output)?;
        } else if self.in_place {
            file.replace(edited.bytes())?;
        } else {
            file.print(edited.bytes(), output)?;
        }
        for (total, &count) in run.matches.iter().zip(edited.matches_by_rule()) {
            total.fetch_add(count as u64, Relaxed);
        }
        output.found(edited.matches());
        Ok(())
    }

    fn sum_up(&self, matches: u64, run: &Run) {
        let rules = run.rules.selectors().zip(&run.matches).filter(|_| run.query.is_none());
        for (number, (selector, matches)) in (1..).zip(rules) {
            let (matches, selector) =
                (matches.load(Relaxed), Vec::from_iter(selector.split_whitespace()));
            say(format!(
                "rule {number}, `{:.60}`: {}",
                selector.join(" "),
                counted(matches, "match", "matches")
            ));
        }
        let matches = counted(matches, "match", "matches");
        say(format!("{matches}; {}", run.rewriter.sum_up(self.diff)));
    }
}

fn with_advice(error: Error, query: Option<&Query>) -> Error {
    let advice = match (error.typed(), error.kind()) {
        (Some(Refusal::UnnamedLanguage(name)), _) => {
            format!(" (name its language, as in --extend {name}; --force goes ahead)")
        }
        (_, ErrorKind::Risk) => " (--force goes ahead)".to_owned(),
        (_, ErrorKind::Selector) if let Some(query) = query => return explain(query, error),
        (_, ErrorKind::Selector) => return in_rule(&error),
        _ => return error,
    };
    advise(error, &advice)
}

/// Leaves out the position, which is in a rule's expression and would pass for one in the file.
fn in_rule(error: &Error) -> Error {
    let advice = undeclared_prefix(error).map_or("", |_| "; bind it under [namespaces]");
    Error::new(error.kind(), format!("in a rule's XPath: {}{advice}", error.message()))
}
