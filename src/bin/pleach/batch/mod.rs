//! Runs one job on each of many documents: on all cores, in the input's order, in bounded memory.

mod globs;
mod input;
mod output;
mod paths;
mod progress;
mod queue;
mod screen;
mod source;

use std::io::Read;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use clap::ValueHint;
use pleach::__private::methods::*;
use pleach::files::{Opener, Options, Unread};
use pleach::{Parser, stream};

pub use self::globs::Globs;
pub use self::input::Input;
use self::output::Outbox;
pub use self::output::Output;
pub use self::paths::{expand, is_standard_input, name as file_name};
use self::progress::Progress;
use self::queue::{Job, Queue};
use self::source::Drawn;
use crate::options::ParseOptions;
use crate::{Result, Status};

/// The bytes of a document that is read as a stream.
pub type Bytes = Box<dyn Read + Send>;

/// Which documents to read.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Inputs {
    /// Documents, folders, or files that hold pages (WARC, MHTML, mail, HAR, JSON Lines, EPUB), plain
    /// or compressed; none, or `-`, is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    globs: Globs,

    /// In folders, also read what git ignores
    #[arg(long, hide = true)]
    no_gitignore: bool,

    #[arg(skip)]
    heeds_git: bool,

    /// Of a crawl or a log, read only the pages with these HTTP statuses (repeatable, or with commas)
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u16).range(100..=999))]
    status: Vec<u16>,

    /// The key that holds the page in each line of a JSON Lines file [default: html]
    #[arg(long, value_name = "KEY")]
    html_key: Option<String>,

    /// The key that holds the page's URL there [default: url]
    #[arg(long, value_name = "KEY")]
    url_key: Option<String>,

    /// Also read the files that this one lists, one on each line; `-` is standard input
    #[arg(long, value_name = "LIST", value_hint = ValueHint::FilePath)]
    files_from: Option<PathBuf>,

    /// The names in the list end with NULs, as `find -print0` writes them
    #[arg(short = '0', long, requires = "files_from")]
    null: bool,

    /// How many documents to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    /// Print no warnings and no progress
    #[arg(short, long)]
    pub quiet: bool,
}

/// What a run came to.
#[derive(Clone, Copy)]
pub struct Tally {
    /// The sum of what the jobs gave to [`Output::found`].
    pub found: u64,
    has_failures: bool,
}

impl Tally {
    /// `otherwise`, unless some document could not be done.
    pub fn status(self, otherwise: Status) -> Status {
        if self.has_failures { Status::Failed } else { otherwise }
    }
}

impl Inputs {
    /// The same inputs, for a command that works on a project's own files. Its folders give nothing
    /// that git ignores. The other commands read all, since scraped pages are often ignored.
    pub fn of_project(&self) -> Inputs {
        Inputs { heeds_git: !self.no_gitignore, ..self.clone() }
    }

    /// Calls `job` on each document. What it writes appears in the input's order. Its error is
    /// reported under the document's name, and the rest go on.
    ///
    /// `configure` has the last word on each parser.
    pub fn run(
        &self,
        options: &ParseOptions,
        configure: impl Fn(Parser) -> Parser + Send + Sync,
        job: impl Fn(&mut Input, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<Tally> {
        let are_many = self.are_many();
        self.run_each(options, configure, |unread, opener, output| {
            let Some(opened) = unread.read(opener)? else { return Ok(()) };
            let mut input = Input::new(opened, are_many, output);
            input
                .make_room(output)
                .and_then(|()| job(&mut input, output))
                .map_err(|error| input.explain(error))
        })
    }

    /// As [`Inputs::run`], but the job reads a stream, and no file is held in memory.
    pub fn run_streamed(
        &self,
        options: &ParseOptions,
        job: impl Fn(&Input, stream::Reader<Bytes>, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<Tally> {
        self.run_opened(options, |input, bytes, output| {
            job(input, input.parser().stream(bytes)?, output)
        })
    }

    /// As [`Inputs::run`], but the job reads the bytes itself. [`Input::bytes`] lacks them.
    pub fn run_opened(
        &self,
        options: &ParseOptions,
        job: impl Fn(&Input, Bytes, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<Tally> {
        let are_many = self.are_many();
        self.run_each(options, std::convert::identity, |unread, opener, output| {
            let Some((opened, bytes)) = unread.stream(opener)? else { return Ok(()) };
            let input = Input::new(opened, are_many, output);
            job(&input, bytes, output).map_err(|error| input.explain(error))
        })
    }

    fn run_each(
        &self,
        options: &ParseOptions,
        configure: impl Fn(Parser) -> Parser + Send + Sync,
        task: impl Fn(Unread, &Opener<'_>, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<Tally> {
        let (project, paths) = (options.table.project.find()?, paths::list(self)?);
        let options = self.status.iter().copied().fold(options.options()?, Options::status);
        let options = self.html_key.iter().fold(options, Options::html_key);
        let options = self.url_key.iter().fold(options, Options::url_key);
        let opener = Opener::configuring(options, configure).project(project);
        paths.iter().flatten().try_for_each(|path| opener.verify(path))?;
        let progress = Progress::new(paths.len(), !self.quiet);
        let threads = self.threads();
        let queue = Queue::new(paths, threads, progress.meter());
        let outbox = Outbox::new(threads, progress, self.quiet);
        let work_from = |first: Option<Job>| {
            let rest = std::iter::from_fn(|| queue.next(&outbox, &opener));
            for Job { turn, next_turn, document } in first.into_iter().chain(rest) {
                let mut output = outbox.open(turn);
                let result = document.and_then(|drawn| match drawn {
                    Drawn::Document(unread) => task(unread, &opener, &mut output),
                    Drawn::End => Ok(()),
                    Drawn::Nothing(lack) => {
                        let status =
                            if self.status.is_empty() { "" } else { " and such a --status" };
                        output.warn(lack + status);
                        Ok(())
                    }
                });
                output.finish(result, next_turn);
            }
        };
        thread::scope(|scope| {
            // Only an open file shows whether it is one document, which needs no more threads.
            let first = queue.next(&outbox, &opener);
            let spawn =
                |_| thread::Builder::new().spawn_scoped(scope, || work_from(None)).map(drop);
            if !queue.is_empty() {
                // If the system refuses a thread, those that there are do its share.
                let _ = (1..threads).try_for_each(spawn);
            }
            work_from(first);
        });
        outbox.finish()
    }

    fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Whether standard input is among the documents.
    pub fn has_standard_input(&self) -> bool {
        (self.files.is_empty() && self.files_from.is_none())
            || self.files.iter().any(|file| is_standard_input(file))
    }

    /// Whether the arguments can name more than one file.
    pub fn are_many(&self) -> bool {
        self.files.len() > 1 || self.files_from.is_some() || self.files.iter().any(|f| f.is_dir())
    }
}

/// A thread's panic ends the run when the scope does, so until then its lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
