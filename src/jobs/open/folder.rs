//! The files of a folder that hold documents.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::container::Container;
use super::ending::Ending;
use super::error::OpenError;
use super::pattern::Patterns;
use crate::base::error::{Error, ErrorKind, Result};

/// Picks the files of a folder: those with the ending of a document, or those that match patterns.
///
/// Hidden files and folders are passed over. So are links to folders, which can lead to the same
/// files in countless ways.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Picker {
    patterns: Patterns,
    heeds_git: bool,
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
        self.patterns.add(text)?;
        Ok(self)
    }

    /// Whether to pass over what git ignores, in a folder that is in a repository. Off by default.
    pub fn gitignore(self, heeds_git: bool) -> Picker {
        Picker { heeds_git, ..self }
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
        let (mut files, others) = self.walk(folder, &has_ending, self.heeds_git);
        let has_patterns = self.patterns.want_any();
        let passed_over = if has_patterns || files.is_empty() { 0 } else { others };
        if files.is_empty() {
            let cause = match has_patterns {
                _ if self.heeds_git && !self.walk(folder, &has_ending, false).0.is_empty() => {
                    OpenError::OnlyIgnored
                }
                true => OpenError::NoMatches,
                false => OpenError::NoDocuments,
            };
            files.push(Err(Error::from(cause).in_file(folder.display().to_string())));
        }
        Picked { files, passed_over }
    }

    /// The files that are wanted, and the number of the others.
    fn walk(
        &self,
        folder: &Path,
        has_ending: &dyn Fn(&Path) -> bool,
        heeds_git: bool,
    ) -> (Vec<Result<PathBuf>>, u64) {
        let is_wanted = |entry: &DirEntry| match self.patterns.want_any() {
            true => self.patterns.want(within(folder, entry)),
            false => has_ending(entry.path()),
        };
        let (patterns, top) = (self.patterns.clone(), folder.to_owned());
        let mut walk = WalkBuilder::new(folder);
        walk.standard_filters(false).parents(heeds_git).sort_by_file_name(Ord::cmp);
        walk.git_ignore(heeds_git).git_exclude(heeds_git).git_global(heeds_git);
        walk.filter_entry(move |entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !(is_hidden || patterns.exclude(within(&top, entry)))
        });
        let (mut files, mut others) = (Vec::new(), 0);
        for entry in walk.build() {
            match entry {
                Ok(entry)
                    if entry.file_type().is_some_and(|it| it.is_dir()) || entry.depth() == 0 => {}
                Ok(entry) if !is_wanted(&entry) || !is_file(&entry) => others += 1,
                Ok(entry) => files.push(Ok(entry.into_path())),
                // Any other error is about a pattern in a `.gitignore`, which git passes over too.
                Err(error) => {
                    files.extend(error.io_error().map(|cause| {
                        Err(Error::new(ErrorKind::Io(cause.kind()), cause.to_string()))
                    }))
                }
            }
        }
        (files, others)
    }
}

fn within<'a>(folder: &Path, entry: &'a DirEntry) -> &'a Path {
    entry.path().strip_prefix(folder).unwrap_or(entry.path())
}

fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|it| it.is_file()) || entry.path().is_file()
}
