//! Patterns for the paths of files, as `--glob` and `pleach.toml` write them.

use std::path::Path;

use globset::{GlobBuilder, GlobSet};

use super::error::OpenError;

/// The compiler of patterns recurses on their braces, so their length has a bound.
const LONGEST: usize = 1024;

/// The patterns that pick paths, and those with `!` that leave paths out.
#[derive(Clone, Debug, Default)]
pub(super) struct Patterns {
    wanted: Vec<GlobSet>,
    excluded: Vec<GlobSet>,
}

impl Patterns {
    /// Letter case does not count. As in `.gitignore`, a pattern with no `/` before its end matches
    /// a name at any depth.
    pub fn add(&mut self, text: &str) -> Result<(), OpenError> {
        let fault = |cause: String| OpenError::BadPattern { pattern: format!("{text:.80}"), cause };
        if text.len() > LONGEST {
            return Err(fault(format!("it is longer than {LONGEST} bytes")));
        }
        let pattern = text.strip_prefix('!').unwrap_or(text).trim_end_matches('/');
        let pattern = match pattern.contains('/') {
            true => pattern.trim_start_matches("./").trim_start_matches('/').to_owned(),
            false => format!("**/{pattern}"),
        };
        let glob =
            GlobBuilder::new(&pattern).literal_separator(true).case_insensitive(true).build();
        let set = glob.and_then(|glob| GlobSet::builder().add(glob).build());
        let list = if text.starts_with('!') { &mut self.excluded } else { &mut self.wanted };
        list.push(set.map_err(|error| fault(error.kind().to_string()))?);
        Ok(())
    }

    /// Whether some pattern is without `!`.
    pub fn want_any(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn want(&self, path: &Path) -> bool {
        self.wanted.iter().any(|glob| glob.is_match(path))
    }

    pub fn exclude(&self, path: &Path) -> bool {
        self.excluded.iter().any(|glob| glob.is_match(path))
    }
}
