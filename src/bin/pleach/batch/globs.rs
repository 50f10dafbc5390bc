//! Which of a folder's files are read.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};

/// What a folder gives without `--glob`, with or without `.gz`.
const ENDINGS: [&str; 10] =
    ["html", "htm", "xhtml", "shtml", "warc", "xml", "sgml", "sgm", "ofx", "qfx"];

#[derive(clap::Args)]
pub struct Globs {
    /// Read the files of a folder that match this, such as '*.php'; '!vendor' leaves out what
    /// matches (repeatable)
    #[arg(long, value_name = "PATTERN", value_parser = Glob::parse)]
    glob: Vec<Glob>,
}

/// The value of one `--glob`.
#[derive(Clone)]
struct Glob {
    matcher: GlobMatcher,
    is_exclusion: bool,
}

impl Glob {
    /// As in `.gitignore`, a pattern with no `/` before its end matches a name at any depth.
    fn parse(text: &str) -> Result<Glob, String> {
        let pattern = text.strip_prefix('!').unwrap_or(text).trim_end_matches('/');
        let pattern = match pattern.contains('/') {
            true => pattern.trim_start_matches("./").trim_start_matches('/').to_owned(),
            false => format!("**/{pattern}"),
        };
        let glob =
            GlobBuilder::new(&pattern).literal_separator(true).case_insensitive(true).build();
        let matcher = glob.map_err(|error| error.kind().to_string())?.compile_matcher();
        Ok(Glob { matcher, is_exclusion: text.starts_with('!') })
    }
}

/// Paths are relative to the folder.
impl Globs {
    /// Whether patterns, and not endings, say what is wanted.
    pub fn has_patterns(&self) -> bool {
        self.glob.iter().any(|glob| !glob.is_exclusion)
    }

    /// Of a file or a folder.
    pub fn excludes(&self, path: &Path) -> bool {
        self.glob.iter().any(|glob| glob.is_exclusion && glob.matcher.is_match(path))
    }

    pub fn wants(&self, file: &Path) -> bool {
        if self.has_patterns() {
            return self.glob.iter().any(|glob| !glob.is_exclusion && glob.matcher.is_match(file));
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let parts = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.');
        parts.is_some_and(|(_, ending)| ENDINGS.contains(&ending))
    }
}
