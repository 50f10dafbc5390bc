//! The sections of a table file that belong to a job. The table keeps them, and does not read them.

use super::Str;

/// One file's share of a section. Those of later files go on top of those of earlier ones.
#[doc(hidden)]
#[derive(Clone)]
pub struct Section {
    pub name: Str,
    /// TOML text that has `name` as a top-level key. It is the whole file, so that the job can give
    /// the line of a mistake.
    pub text: Str,
}
