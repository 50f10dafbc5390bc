//! The `pleach` command, run for real.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/warc.rs"]
mod records;

mod crawl;
mod dump;
mod failures;
mod many;
mod select;
#[cfg(target_os = "linux")]
mod terminal;

use std::fs;

use tempfile::TempDir;

/// A folder of files, in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn pleach(&self, words: &str) -> cli::Run {
        let mut run = pleach(words);
        run.command.current_dir(self.0.path());
        run
    }
}

/// The command, with the arguments that blanks part.
fn pleach(words: &str) -> cli::Run {
    cli::pleach(words.split_whitespace())
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
