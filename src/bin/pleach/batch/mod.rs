//! Runs one job on each of many documents: on all cores, in the input's order, in bounded memory.

mod documents;
mod input;
mod output;
mod paths;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use clap::ValueHint;
use pleach::Parser;

use self::documents::{Documents, Unread};
pub use self::input::Input;
use self::output::Outbox;
pub use self::output::Output;
pub use self::paths::{is_standard_input, name as file_name};
use crate::options::ParseOptions;
use crate::{Result, Status};

/// Which documents to read.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Inputs {
    /// Documents, folders or WARC files, plain or gzipped; none, or `-`, is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// Also read the files that this one lists, one on each line; `-` is standard input
    #[arg(long, value_name = "LIST", value_hint = ValueHint::FilePath)]
    files_from: Option<PathBuf>,

    /// How many documents to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// What a run came to.
#[derive(Clone, Copy, Default)]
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
    /// Calls `job` on each document. What it writes appears in the input's order. Its error is
    /// reported under the document's name, and the rest go on.
    ///
    /// `configure` has the last word on each parser.
    pub fn run(
        &self,
        options: &ParseOptions,
        configure: fn(Parser) -> Parser,
        job: impl Fn(&Input, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<Tally> {
        let jobs = self.jobs.or_else(|| thread::available_parallelism().ok());
        let helpers = if self.are_many() { jobs.map_or(0, |jobs| jobs.get() - 1) } else { 0 };
        let documents = Documents::new(self, options, configure)?;
        let outbox = Outbox::new(helpers + 1);
        let queue = Mutex::new(documents.enumerate());
        let work = || {
            while !outbox.is_closed() {
                let Some((turn, unread)) = lock(&queue).next() else { break };
                let mut output = outbox.open(turn);
                let result = unread.and_then(Unread::read).and_then(|input| {
                    job(&input, &mut output).map_err(|error| error.in_file(input.name()))
                });
                output.finish(result);
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, those that there are do its share.
            let _ = (0..helpers)
                .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
            work();
        });
        outbox.finish()
    }

    /// Whether the arguments can name more than one file.
    fn are_many(&self) -> bool {
        self.files.len() > 1 || self.files_from.is_some() || self.files.iter().any(|f| f.is_dir())
    }
}

/// A thread's panic ends the run when the scope does, so until then its lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
