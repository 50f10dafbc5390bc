//! `pleach wiki`

mod filter;
mod line;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pleach::layers::mediawiki::{self, Dump};
use pleach::{Dtd, Error};

use self::filter::{Filter, FilterOptions};
use self::line::Content;
use crate::batch::{file_name, is_standard_input};
use crate::console::{self, TextGuard};
use crate::streamed::{self, StreamOptions};
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Wiki {
    /// A dump, plain or compressed, or a folder of its parts; none, or `-`, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,

    /// What to write of each revision
    #[arg(long, value_name = "WHAT", default_value = "wikitext", ignore_case = true)]
    content: Content,

    /// A table file that says what more templates show in `--content text`; repeatable
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    #[command(flatten)]
    filter: FilterOptions,

    /// A multistream dump's index, to fetch each --title without reading the rest
    #[arg(long, value_name = "FILE", requires = "title", value_hint = ValueHint::FilePath)]
    index: Option<PathBuf>,

    #[command(flatten)]
    options: StreamOptions,
}

impl Wiki {
    pub fn run(&self) -> Result<Status> {
        let mut out = TextGuard::new().around(console::stdout());
        let table = self.table()?;
        let mut missing: Vec<&str> = self.filter.title.iter().map(String::as_str).collect();
        let mut has_failures = false;
        for file in self.options.files(std::slice::from_ref(&self.file))? {
            let absent = file.and_then(|file| {
                self.write(&file, &table, &mut out).map_err(|error| error.in_file(file_name(&file)))
            });
            out.flush()?;
            match absent.map(HashSet::<&str>::from_iter) {
                Ok(absent) => missing.retain(|title| absent.contains(title)),
                Err(error) if console::is_closed_pipe(&error) => return Err(error),
                Err(error) => {
                    console::error(&error);
                    has_failures = true;
                }
            }
        }
        if has_failures {
            return Ok(Status::Failed);
        }
        for title in &missing {
            self.options.warn(format_args!("no page has the title {title:?}"));
        }
        Ok(if missing.is_empty() { Status::Success } else { Status::Negative })
    }

    fn table(&self) -> Result<Dtd> {
        self.templates.iter().try_fold(Dtd::builtin("wikitext")?, |table, path| {
            let extended = table.extend_toml_file(path)?;
            if !extended.elements().eq(table.elements()) {
                let error = wrong_usage("--templates reads only [wiki_template], and no rows");
                return Err(error.in_file(file_name(path)));
            }
            Ok(extended)
        })
    }

    /// Returns the titles that were asked for and not found.
    fn write(&self, file: &Path, table: &Dtd, out: &mut impl Write) -> Result<Vec<&str>> {
        let progress = self.progress_bar(file);
        let shares_screen = io::stdout().is_terminal();
        let mut dump =
            Dump::with_parser(&self.options.parsers()?(file), self.open(file, &progress)?)?;
        let mut filter = Filter::new(&self.filter, dump.site())?;
        let dialect = dump.site().dialect().templates(table);
        let mut line = Vec::new();
        while let Some(page) = dump.next_page()? {
            if !filter.admits_page(&page, dump.site()) {
                continue;
            }
            while let Some(revision) = dump.next_revision()? {
                if !filter.admits_revision(&page, &revision) {
                    continue;
                }
                line.clear();
                line::write(&page, &revision, self.content, &dialect, &mut line)?;
                if shares_screen {
                    progress.suspend(|| out.write_all(&line).and_then(|()| out.flush()))?;
                } else {
                    out.write_all(&line)?;
                }
            }
        }
        Ok(filter.missing_titles())
    }

    fn open(&self, file: &Path, progress: &ProgressBar) -> Result<Box<dyn Read>> {
        let Some(index) = &self.index else {
            return Ok(Box::new(progress.wrap_read(streamed::open(file)?)));
        };
        if is_standard_input(file) || self.file.is_dir() {
            return Err(wrong_usage("with --index the dump must be a file"));
        }
        let in_index = |error: Error| error.in_file(file_name(index));
        let index = progress.wrap_read(streamed::open(index).map_err(in_index)?);
        Ok(Box::new(mediawiki::excerpt(File::open(file)?, index, self.filter.title.clone())?))
    }

    /// Counts the bytes of the file that is read through. It shows only on a terminal.
    fn progress_bar(&self, file: &Path) -> ProgressBar {
        if self.options.quiet {
            return ProgressBar::hidden();
        }
        let (bar, template) = match size_of_file(self.index.as_deref().unwrap_or(file)) {
            Some(size) => (
                ProgressBar::new(size),
                "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{elapsed_precise} {bytes}, {bytes_per_sec}"),
        };
        let style = ProgressStyle::with_template(template);
        bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear)
    }
}

/// A pipe has none.
fn size_of_file(path: &Path) -> Option<u64> {
    let path = if is_standard_input(path) { Path::new("/dev/stdin") } else { path };
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len())
}
