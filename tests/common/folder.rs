//! Runs the command among files that a test has made.

#![allow(dead_code, reason = "each target uses some of them")]

use std::fs;

use tempfile::TempDir;

use crate::cli;

/// A folder of files, in which commands run.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn pleach(&self, words: &str) -> cli::Run {
        let mut run = pleach(words);
        run.command.current_dir(self.0.path());
        run
    }
}

/// The command, with the arguments that blanks part.
pub fn pleach(words: &str) -> cli::Run {
    cli::pleach(words.split_whitespace())
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
