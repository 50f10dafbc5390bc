//! `pleach.toml`: how each file of a project is read and checked.

mod file;
mod root;
mod section;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::root::Root;
use self::section::Section;
use super::options::Options;
use super::tables::TableSource;
use super::watch::Watch;
use crate::base::error::{Error, Result};

const FILE_NAME: &str = "pleach.toml";

/// What marks the root of a repository. In a work tree or a submodule, `.git` is a file.
const REPOSITORY_MARKS: [&str; 3] = [".git", ".hg", ".jj"];

/// A `pleach.toml`, with the table files that it names. [`Opener::project`](super::Opener::project) puts it to use.
///
/// It may be a stranger's, so it can set no limit, and can have no file read outside its folder.
#[derive(Clone, Debug)]
pub struct Project(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    root: Root,
    sections: Vec<Section>,
    /// The sections name these by their places, so that each is held once.
    tables: Vec<TableSource>,
}

impl Project {
    /// Reads the nearest `pleach.toml` in this folder or above it, up to the repository's root.
    ///
    /// # Errors
    ///
    /// If the file has a mistake, or names a file that is missing or outside its folder. The error
    /// has the line.
    pub fn find(folder: impl AsRef<Path>) -> Result<Option<Project>, Error> {
        let watch = Watch::default();
        let folder = Project::folder_of(folder.as_ref(), &watch);
        folder.map(|folder| Project::read(&folder, &watch)).transpose()
    }

    /// The folder whose `pleach.toml` governs this one.
    pub(crate) fn folder_of(start: &Path, watch: &Watch) -> Option<PathBuf> {
        let start = start.canonicalize().or_else(|_| std::path::absolute(start)).ok()?;
        for folder in start.ancestors().take_while(|&it| it == start || !is_shared(it)) {
            let file = folder.join(FILE_NAME);
            watch.note(&file);
            if file.symlink_metadata().is_ok() {
                return Some(folder.into());
            } else if REPOSITORY_MARKS.iter().any(|mark| folder.join(mark).exists()) {
                break;
            }
        }
        None
    }

    pub(crate) fn read(folder: &Path, watch: &Watch) -> Result<Project> {
        let read = || {
            let root = Root::new(folder, watch)?;
            let (sections, tables) = file::read(&root.text(FILE_NAME, file::LARGEST)?, &root)?;
            Ok(Project(Arc::new(Parts { root, sections, tables })))
        };
        read().map_err(|error: Error| error.in_file(folder.join(FILE_NAME).display().to_string()))
    }

    /// The places of the sections that match a file.
    pub(super) fn sections_for(&self, file: &Path) -> Vec<usize> {
        let Some(within) = self.0.root.within(file) else { return Vec::new() };
        (0..self.0.sections.len()).filter(|&it| self.0.sections[it].matches(&within)).collect()
    }

    /// The user's own options, with what these sections add to them.
    pub(super) fn beneath(&self, own: &Options, places: &[usize]) -> Options {
        let Parts { root, sections, tables } = &*self.0;
        let joined = places.iter().fold(Section::default(), |all, &it| all.join(&sections[it]));
        joined.beneath(own.clone(), tables, root.path())
    }
}

/// Whether any user may put a file in the folder, as in `/tmp`. Such a file is not our user's choice.
#[cfg(unix)]
fn is_shared(folder: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    const STICKY_AND_OPEN: u32 = 0o1002;
    folder.metadata().is_ok_and(|it| it.permissions().mode() & STICKY_AND_OPEN == STICKY_AND_OPEN)
}

#[cfg(not(unix))]
fn is_shared(_: &Path) -> bool {
    false
}
