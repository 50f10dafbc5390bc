//! What the commands share that read their XML as a stream.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use pleach::files::Decompressed;
use pleach::{Dtd, Parser};

use crate::Result;
use crate::batch::{self, Globs, is_standard_input};
use crate::options::LimitOptions;

pub type Reader = Box<dyn Read + Send>;

#[derive(clap::Args)]
pub struct StreamOptions {
    /// Read the bytes in this encoding, whatever the document declares
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,

    #[command(flatten)]
    globs: Globs,

    /// Print no warnings and no progress
    #[arg(short, long)]
    pub quiet: bool,

    #[command(flatten)]
    limits: LimitOptions,
}

impl StreamOptions {
    pub fn parser(&self) -> Parser {
        self.limits.apply(self.encoding.iter().fold(Parser::new(&Dtd::xml()), Parser::encoding))
    }

    /// The files that the arguments name, with those of each folder.
    pub fn files(&self, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
        batch::expand(named.to_vec(), &self.globs, self.quiet).into_iter().collect()
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            crate::console::warning(message);
        }
    }
}

pub fn open(path: &Path) -> Result<Reader> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// As [`open`], for a file that may be compressed.
pub fn open_unpacked(path: &Path) -> Result<Decompressed<Reader>> {
    Decompressed::new(open(path)?)
}
