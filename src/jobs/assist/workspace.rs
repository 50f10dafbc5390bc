//! The projects of the files that an editor has open.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::base::error::{Error, Result};
use crate::jobs::open::watch::Watch;
use crate::jobs::open::{Opener, Options, Project};

/// Makes drafts by the nearest `pleach.toml` of each file. It reads each table once, so make a new
/// one when it [is stale](Workspace::is_stale).
#[derive(Debug)]
pub struct Workspace {
    options: Options,
    uses_projects: bool,
    /// By the folder of the project, if there is one.
    openers: HashMap<Option<PathBuf>, Result<Opener<'static>>>,
}

impl Workspace {
    /// The options win over every project's.
    pub fn new(options: Options, uses_projects: bool) -> Workspace {
        // XML is seldom well formed while it is being typed.
        let mut options = options.validate(true).recover(true);
        options.watch = Watch::started();
        options.table_files().for_each(|path| options.watch.note(&path));
        Workspace { options, uses_projects, openers: HashMap::new() }
    }

    /// Whether a `pleach.toml`, a table file or a DTD has come, gone or changed since it was used.
    pub fn is_stale(&self) -> bool {
        self.options.watch.has_changed()
    }

    /// Parses the text of the file at `path`, which need not be saved. A path without a folder only
    /// gives an ending, and is in no project.
    ///
    /// # Errors
    ///
    /// If the project or a table has a mistake, or the text is past a limit.
    pub fn draft(&mut self, path: &Path, text: &str) -> Result<Draft, Error> {
        let (options, watch) = (&self.options, &self.options.watch);
        let folder = path.parent().filter(|folder| self.uses_projects && folder.is_absolute());
        let home = folder.and_then(|folder| Project::folder_of(folder, watch));
        let opener = self.openers.entry(home).or_insert_with_key(|home| {
            let project = home.as_deref().map(|home| Project::read(home, watch)).transpose()?;
            Ok(Opener::new(options.clone()).project(project))
        });
        let opener = opener.as_ref().map_err(Clone::clone)?;
        Draft::new(opener.for_file(Some(path), text.as_bytes())?, text)
    }
}
