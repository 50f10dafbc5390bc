//! The files of a folder that hold documents.

use std::io;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::{DirEntry, WalkDir};

use super::container::Container;
use super::ending::Ending;
use super::error::OpenError;
use crate::base::error::{Error, Result};

/// Picks the files of a folder: those with the ending of a document, or those that match patterns.
///
/// Hidden files and folders are passed over. So are links to folders, which can lead to the same
/// files in countless ways.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Picker {
    wanted: Vec<GlobMatcher>,
    excluded: Vec<GlobMatcher>,
}

/// What a [`Picker`] found in one folder.
#[derive(Debug)]
pub struct Picked {
    files: Vec<Result<PathBuf>>,
    passed_over: u64,
}

impl Picked {
    /// How many files and links were left out for lack of a document's ending.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }
}

/// The files in order of name, with an error in the place of what could not be listed. A folder
/// that gives no file gives an error.
impl IntoIterator for Picked {
    type Item = Result<PathBuf, Error>;
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.files.into_iter()
    }
}

impl Picker {
    /// One that goes by endings.
    pub fn new() -> Picker {
        Picker::default()
    }

    /// Picks the files that match this pattern, in any letter case, or with `!` leaves them out.
    /// As in `.gitignore`, a pattern with no `/` before its end matches a name at any depth.
    ///
    /// # Errors
    ///
    /// If the pattern is malformed.
    pub fn glob(mut self, text: &str) -> Result<Picker, Error> {
        let pattern = text.strip_prefix('!').unwrap_or(text).trim_end_matches('/');
        let pattern = match pattern.contains('/') {
            true => pattern.trim_start_matches("./").trim_start_matches('/').to_owned(),
            false => format!("**/{pattern}"),
        };
        let glob =
            GlobBuilder::new(&pattern).literal_separator(true).case_insensitive(true).build();
        let glob = glob.map_err(|error| OpenError::BadPattern {
            pattern: text.into(),
            cause: error.kind().to_string(),
        })?;
        let list = if text.starts_with('!') { &mut self.excluded } else { &mut self.wanted };
        list.push(glob.compile_matcher());
        Ok(self)
    }

    /// The files under a folder.
    pub fn pick(&self, folder: impl AsRef<Path>) -> Picked {
        let holds_documents =
            |file: &Path| Ending::of(file).is_document || Container::by_ending(file).is_some();
        self.pick_where(folder, holds_documents)
    }

    /// As [`Picker::pick`], for a job that reads only some documents. Without patterns,
    /// `has_ending` says which files it takes.
    pub(crate) fn pick_where(
        &self,
        folder: impl AsRef<Path>,
        has_ending: impl Fn(&Path) -> bool,
    ) -> Picked {
        let folder = folder.as_ref();
        let matches = |globs: &[GlobMatcher], entry: &DirEntry| {
            let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            globs.iter().any(|glob| glob.is_match(within))
        };
        let is_wanted = |entry: &DirEntry| match self.wanted.is_empty() {
            true => has_ending(entry.path()),
            false => matches(&self.wanted, entry),
        };
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !(is_hidden || matches(&self.excluded, entry))
        });
        let (mut files, mut others) = (Vec::new(), 0);
        for entry in entries {
            match entry {
                Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => {}
                Ok(entry) if !is_wanted(&entry) || !is_file(&entry) => others += 1,
                Ok(entry) => files.push(Ok(entry.into_path())),
                Err(error) => files.push(Err(io::Error::from(error).into())),
            }
        }
        let passed_over = if self.wanted.is_empty() && !files.is_empty() { others } else { 0 };
        if files.is_empty() {
            let cause =
                if self.wanted.is_empty() { OpenError::NoDocuments } else { OpenError::NoMatches };
            files.push(Err(Error::from(cause).in_file(folder.display().to_string())));
        }
        Picked { files, passed_over }
    }
}

fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_file() || entry.path().is_file()
}
