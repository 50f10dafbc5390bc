//! Helpers for all the test targets.

#![allow(dead_code, reason = "each target uses some of them")]

use std::path::{Path, PathBuf};

/// A file or folder of the outside test data, which must be there.
pub fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "{} is missing: this test needs the outside data", path.display());
    path
}

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(path)
}

/// The files in a folder that have this ending, in order. There is at least one.
pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> =
        entries.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    assert!(!paths.is_empty(), "no {ending} file in {}", folder.display());
    paths.sort();
    paths
}
