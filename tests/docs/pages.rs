//! Finds and reads the project's files.

use std::path::{Path, PathBuf};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The text of a file, by its path from the root.
pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The pages under `docs/`.
pub fn manual() -> Vec<PathBuf> {
    crate::common::files(&Path::new(ROOT).join("docs"), ".md")
}

/// The manual and the README.
pub fn all() -> Vec<PathBuf> {
    [manual(), vec![Path::new(ROOT).join("README.md")]].concat()
}
