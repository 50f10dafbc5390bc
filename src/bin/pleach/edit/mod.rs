//! `pleach edit`

mod actions;
mod diff;
mod replace;

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use pleach::records::Query;
use pleach::{Error, ErrorKind, Selector};

use self::actions::Actions;
use crate::batch::{Input, Inputs, Output, is_standard_input};
use crate::console::{self, TextGuard};
use crate::options::ParseOptions;
use crate::unmatched::{Hint, Unmatched, quote};
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
#[command(
    mut_arg("files", |files| files.help("Files or folders; none, or `-`, is standard input")),
    mut_arg("status", |status| status.hide(true))
)]
pub struct Edit {
    /// A CSS selector, such as 'img:not([loading])'
    selector: String,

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

/// What the jobs have done so far.
struct Progress {
    query: Query,
    unmatched: Unmatched,
    read: AtomicU64,
    changed: AtomicU64,
    /// Two names can lead to one file, which must be edited once.
    seen: Mutex<HashSet<PathBuf>>,
}

impl Progress {
    fn new(query: Query) -> Progress {
        let (read, changed, seen) = Default::default();
        Progress { query, unmatched: Unmatched::new(0), read, changed, seen }
    }
}

impl Edit {
    pub fn run(&self) -> Result<Status> {
        let selector = Selector::new(&self.selector)
            .map_err(|error| quote("selector", &self.selector, &error))?;
        let edit = self.actions.on(selector.clone());
        self.check_usage()?;
        let progress = Progress::new(selector.into());
        let tally = self.inputs.run(&self.options, std::convert::identity, |input, output| {
            self.edit_one(&edit, input, output, &progress)
        })?;
        if !self.inputs.quiet {
            progress.unmatched.warnings(&progress.query, None).for_each(console::warning);
            self.sum_up(tally.found, &progress);
        }
        Ok(tally.status(if tally.found == 0 { Status::Negative } else { Status::Success }))
    }

    fn check_usage(&self) -> Result<()> {
        let (files, are_many) = (&self.inputs.files, self.inputs.are_many());
        if self.in_place
            && ((files.is_empty() && !are_many) || files.iter().any(|file| is_standard_input(file)))
        {
            Err(wrong_usage("--in-place needs files, and cannot replace standard input"))
        } else if are_many && !self.in_place && !self.diff {
            Err(wrong_usage("many files need --diff or --in-place"))
        } else {
            Ok(())
        }
    }

    fn edit_one(
        &self,
        edit: &pleach::edit::Edit,
        input: &Input,
        output: &mut Output<'_>,
        progress: &Progress,
    ) -> Result<()> {
        // The file itself, and not a link to it.
        let real_path = input.path().and_then(|path| path.canonicalize().ok());
        let mut seen = progress.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if real_path.clone().is_some_and(|path| !seen.insert(path)) {
            return Ok(());
        }
        drop(seen);
        progress.read.fetch_add(1, Relaxed);
        if input.is_unpacked() {
            return Err(wrong_usage("a compressed or WARC file cannot be edited; unpack it first"));
        }
        let edited = edit.apply(input.parser(), input.bytes()).map_err(with_advice)?;
        input.warn_of_doubts(edited.document(), output);
        input.warn_of_omissions(edited.document(), output);
        let Progress { query, unmatched, .. } = progress;
        match edited.matches() {
            0 => unmatched.found_nothing(input, || Hint::of(query, edited.document())),
            _ => unmatched.found_something(),
        }
        let mut out = TextGuard::new().around(&mut *output);
        if !self.diff && !self.in_place {
            out.write_all(edited.bytes())?;
        } else if edited.is_changed() && self.diff {
            out.write_all(&diff::unified(real_path.as_deref(), input.bytes(), edited.bytes()))?;
        } else if edited.is_changed() {
            replace::atomically(real_path.as_deref(), edited.bytes())?;
        }
        progress.changed.fetch_add(edited.is_changed().into(), Relaxed);
        output.found(edited.matches());
        Ok(())
    }

    fn sum_up(&self, matches: u64, progress: &Progress) {
        let count = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let (matches, read) = (count(matches, "match", "matches"), progress.read.load(Relaxed));
        let (files, changed) = (count(read, "file", "files"), progress.changed.load(Relaxed));
        let verb = if self.diff { "would change" } else { "changed" };
        // There is nowhere left to report a failure of standard error.
        let _ = writeln!(std::io::stderr(), "pleach: {matches}; {changed} of {files} {verb}");
    }
}

fn with_advice(error: Error) -> Error {
    if error.kind() != ErrorKind::Risk {
        return error;
    }
    let advised = Error::new(error.kind(), format!("{} (--force goes ahead)", error.message()));
    error.position().into_iter().fold(advised, Error::at)
}
