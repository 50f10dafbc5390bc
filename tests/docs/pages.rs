//! Finds and reads the project's files.

use std::path::{Path, PathBuf};

/// The checkout, or the copy of the released manual that `.ci/manual` names.
pub fn root() -> PathBuf {
    std::env::var_os("PLEACH_MANUAL").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into()).into()
}

/// The text of a file, by its path from the root.
pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// The pages under `docs/`.
pub fn manual() -> Vec<PathBuf> {
    crate::common::files(&root().join("docs"), ".md")
}

/// The manual, and the pages at the root.
pub fn all() -> Vec<PathBuf> {
    [manual(), crate::common::files(&root(), ".md")].concat()
}
