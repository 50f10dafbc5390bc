//! One file, as the threads take turns to draw its documents from it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use pleach::__private::methods::*;
use pleach::Error;
use pleach::files::{Contents, Opener, Unread};

use super::paths;
use super::progress::Share;
use crate::Result;

/// A file with more to give.
#[allow(clippy::large_enum_variant, reason = "each thread holds one")]
pub enum Source {
    Unopened { path: PathBuf, share: Share },
    Container(Contents),
    Failed(Error),
}

/// What one turn draws from a source.
#[allow(clippy::large_enum_variant, reason = "each thread holds one")]
pub enum Drawn {
    Document(Unread),
    /// A container has ended.
    End,
    /// A container has ended without a document. It holds the warning that says so.
    Nothing(String),
}

/// What was drawn, and the source again unless that was its last.
type Next = (Result<Drawn>, Option<Source>);

impl Source {
    pub(super) fn next(self, opener: &Opener<'_>) -> Next {
        match self {
            Source::Container(contents) => draw(contents, |_| Drawn::End),
            Source::Failed(error) => (Err(error), None),
            Source::Unopened { path, share } => match open(&path, share, opener) {
                Ok(contents) => draw(contents, |empty| {
                    let lack = empty.lack().unwrap_or_default();
                    Drawn::Nothing(format!("{}: {lack}", paths::name(&path)))
                }),
                Err(error) => (Err(error.in_file(paths::name(&path))), None),
            },
        }
    }
}

fn open(path: &Path, share: Share, opener: &Opener<'_>) -> Result<Contents> {
    if paths::is_standard_input(path) {
        return opener.open_reader(share.track(io::stdin(), 0), None, 0);
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    opener.open_reader(share.track(file, size), Some(path), size)
}

fn draw(mut contents: Contents, at_end: impl FnOnce(&Contents) -> Drawn) -> Next {
    let Some(next) = contents.next() else { return (Ok(at_end(&contents)), None) };
    let rest = contents.container().map(|_| Source::Container(contents));
    (next.map(Drawn::Document), rest)
}
